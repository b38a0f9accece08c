"""Shows the sheet of a figure in a battle or a replay."""

from functools import partial

import pygame
from pygame import FRect

from game.battle.components import OwnSheet, Psionics
from game.battle.inventory import Inventory
from game.battle.view import View
from game.content.scenario.figure_factory import character_of
from game.content.scenario.scenario import Scenario
from game.editing.warband.gear import Piece
from game.rules.attack import front_ac
from game.window.gui.context import Context
from game.window.gui.lists import row_step
from game.window.gui.overlay import Overlay
from game.window.gui.widgets import Action, Button, Hotspot
from game.window.screens.battle.hud.figure_card import status_words
from game.window.screens.reference.gear_page import base_name
from game.window.screens.reference.scene import ReferenceScene
from game.window.screens.sheet.facts import SheetFacts
from game.window.screens.sheet.view import SheetView
from game.window.stage.components import Actor

_SIZE, _BUILD_HEIGHT = (1240, 830), 560  # a build has no gear or spells to list


def facts_of(view: View, actor: Actor, scenario: Scenario) -> SheetFacts:
    """The battle may be ahead of the stage, so whatever the actor has is taken from it."""
    figure = view.figure(actor.name)
    secrets, rules = view.sees_secrets_of(figure), view.rules
    present = figure.status.afflictions if actor.in_sight else ()
    afflictions = [each for each in present if each.condition.name in actor.conditions]
    timed = {each.condition.name for each in afflictions}
    unseen = ["out of sight, and shown as it was last seen"] * (not actor.in_sight)
    recruits = (each for force in scenario.forces for each in force.recruits)
    recruit = next((each for each in recruits if each.name == actor.name), None) if secrets else None
    if secrets and (sheet := view.get(figure, OwnSheet)):
        recruit = sheet.recruit
    inventory = view.get(figure, Inventory) if secrets else None
    pieces = [Piece(each) for each in inventory.possessions] if inventory else []
    return SheetFacts(
        name=actor.name,
        profile=figure.profile,
        outfit=actor.outfit,
        catalogue=scenario.catalogue,
        form=character_of(recruit) if recruit else None,
        pieces=pieces if secrets else None,
        gold=inventory.gold if inventory else 0,
        drained=figure.health.drained if actor.in_sight else 0,
        hp=actor.hp,
        full=actor.full,
        ac=front_ac(figure),
        pace=rules.pace(figure),
        side=actor.side,
        side_style=actor.side_style,
        in_hand=actor.weapon,
        speeds={each.title: rules.speed(figure, each) for each in figure.profile.weapons},
        ammo=figure.gear.ammo if actor.in_sight else {},
        spells=view.spells(figure) if secrets else None,
        psionics=view.get(figure, Psionics) if secrets else None,
        numbers=actor.numbers,
        round=view.clock.round,
        afflictions=afflictions,
        states=[*(word for word in status_words(view, actor) if word not in timed), *unseen],
        hidden=view.hides_numbers_of(actor.side),
    )


class SheetScene(Overlay):
    def __init__(
        self, context: Context, backdrop: Action, scenario: Scenario, view: View, actor: Actor
    ) -> None:
        super().__init__(context, backdrop)
        self._catalogue, self._unit = scenario.catalogue, actor.profile.unit
        self._key_group = self.ui.mat.key_group if self.ui.mat else None
        self.facts = facts_of(view, actor, scenario)
        self._view = SheetView(context, look_up=self._look_up)

    def _look_up(self, topic: str) -> None:
        found = topic if self._catalogue.items.get(topic) else base_name(topic)
        ReferenceScene(self.context, self.backdrop, self._catalogue, found).show()

    def capture_key(self, key: int) -> bool:
        """The key that opened the sheet closes it, however it is bound."""
        if closes := self.ui.keymap.translate(key, self._key_group) == pygame.K_x:
            self.close()
        return closes

    def handle(self, event: pygame.Event) -> None:
        self._view.notes.scroller.first += row_step(event)

    def frame(self, seconds: float) -> None:
        ui = self.ui
        height = _BUILD_HEIGHT if self.facts.numbers else _SIZE[1]
        rect = self.begin_panel(_SIZE[0], min(height, ui.area.h - 16), "")
        ui.hotspots[0] = Hotspot(ui.area, Button("Close", self.close))  # a click outside the panel
        self._view.draw(FRect(rect.left + 10, rect.top + 10, rect.w - 20, rect.h - 72), self.facts)
        names = self._unit.split("/")  # each class has its own page
        for i, name in enumerate(names):
            about = Button(
                f"Look up the {name}", partial(self._look_up, name), None if i else pygame.K_r, "book"
            )
            w = min(340, (rect.w - 264) / len(names) - 8)
            ui.button(FRect(rect.left + 28 + i * (w + 8), rect.bottom - 58, w, 42), about, 18)
        back = Button("Back", self.close, pygame.K_ESCAPE, main=True)
        ui.button(FRect(rect.right - 228, rect.bottom - 58, 200, 42), back, 18)
