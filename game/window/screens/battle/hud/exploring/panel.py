"""The panel that takes the track's place while the party explores: time, light and marching order."""

from collections.abc import Iterator
from functools import partial

import pygame
from pygame import FRect

from game.battle.inventory import Inventory
from game.battle.view import View
from game.content.phrases import counted
from game.rules.dungeon.finding import TURN
from game.window.art.brush import CREAM, DIM, GOLD, WOUND
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.control.exploring.leaving import gold_in_hand
from game.window.screens.battle.control.exploring.order_bar import TaskButton
from game.window.screens.battle.control.exploring.party_control import PartyControl

_LOW = TURN  # minutes of light, from which it is shown as a warning
_MAX_LIGHTS = 2
_MOVES = ((TaskButton.FORWARD, pygame.K_a, -1), (TaskButton.BACK, pygame.K_z, 1))
TIME_TIP = (
    "A round is a minute, and a turn is ten. Time spent on a task does not count toward the last round."
)


def duration_text(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return f"{hours} h {rest} min" if hours else f"{rest} min"


def lights_left(view: View) -> Iterator[tuple[str, int]]:
    """Each light of the side's that is burning, with its minutes left."""
    for figure in view.own:
        inventory = view.get(figure, Inventory) if figure.profile.holds_light else None
        for held in inventory.possessions if inventory else ():
            if held.item and held.item.burns and held.takes_a_hand and not held.stowed:
                yield f"{figure.name}'s {held.name}", held.item.burns - held.burnt


class ExploringPanel:
    def __init__(self, ui: Ui, party: PartyControl) -> None:
        self.ui, self.party, self.view = ui, party, party.view
        self.facts: list[tuple[str, str]] = []  # as last drawn, each with its colour

    def draw(self, rect: FRect) -> None:
        party = self.party
        self.facts, names = list(self._facts()), [each.name for each in party.everyone]
        state = self.facts, names, [each.name for each in party.file]
        self.ui.cached("exploring", rect, state, partial(self._draw, rect, names))

    def _facts(self) -> Iterator[tuple[str, str]]:
        view, everyone = self.view, self.party.everyone
        minutes = max(0, view.clock.round - 1)
        yield f"Time: {duration_text(minutes)} ({counted(minutes // TURN, 'turn')})", CREAM
        if view.party and view.party.in_dungeon:
            for name, left in sorted(lights_left(view), key=lambda each: -each[1])[:_MAX_LIGHTS]:
                yield f"{name}: {duration_text(left)} left", WOUND if left <= _LOW else CREAM
        if everyone and (gold := gold_in_hand(view, everyone[0].identity.team)):
            yield f"Gold carried: {gold:,}", GOLD

    def _draw(self, rect: FRect, names: list[str]) -> None:
        ui, left, middle = self.ui, rect.left + 18, rect.left + rect.w * 0.42
        ui.panel(rect)
        ui.text("Exploring", left, rect.top + 27, 17, GOLD, "Title")
        for i, (text, colour) in enumerate(self.facts):
            ui.text(text, left, rect.top + 50 + 21 * i, 17, colour, room=middle - left - 12)
        ui.hotspot(FRect(rect.left, rect.top, middle - rect.left, rect.h), tip=TIME_TIP)
        room, going = rect.right - middle - 16, {each.name for each in self.party.file}
        ui.text("Marching order", middle, rect.top + 27, 17, GOLD, "Title")
        order = ", ".join(name + " (stays)" * (name not in going) for name in names)
        ui.text(order, middle, rect.top + 50, 17, CREAM, "Bold", room=room)
        advice = "Drag a figure in the roster to move it. Select a thief to send it ahead alone."
        for i, line in enumerate(ui.wrap(advice, room, 15, "MediumItalic")[:2]):
            ui.text(line, middle, rect.top + 71 + 18 * i, 15, DIM, "MediumItalic")
        refusal = None if len(going) == 1 else "Select one figure, to move it in the marching order."
        for i, (id, key, places) in enumerate(_MOVES):
            tip = f"Move the selected figure one place {id.name.lower()} in the marching order."
            button = Button(
                id.name.capitalize(), partial(self.party.shift, places), key, None, tip, refusal, id=id
            )
            ui.button(FRect(middle + 104 * i, rect.bottom - 33, 100, 25), button, 15)
