"""What pointing at the mat shows: the card beside the mouse, and the threat of the foe under it."""

from dataclasses import dataclass
from functools import partial
from typing import Protocol

import pygame
from pygame import FRect

from game.analysis.danger.falling import Move, dangers_of
from game.analysis.danger.model_choice import model_of
from game.analysis.danger.reach import ThreatMap, threat_of, threat_of_all
from game.analysis.danger.round_model import Danger
from game.battle.components import Fate
from game.battle.figure import Figure
from game.content.phrases import some_listed
from game.window.art.brush import GOLD
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.control.click_orders import MouseTarget
from game.window.screens.battle.control.exploring.task_preview import TaskPreview
from game.window.screens.battle.control.order_preview import OrderPreview
from game.window.screens.battle.control.selection import FigureSelection
from game.window.screens.battle.hud.card_placement import CardRoom, Surroundings, place
from game.window.screens.battle.hud.card_rows import Detail
from game.window.screens.battle.hud.card_surroundings import MatGeometry
from game.window.screens.battle.hud.danger_rows import add_danger, add_foe_attacks
from game.window.screens.battle.hud.feature_rows import add_features, add_task
from game.window.screens.battle.hud.hover_intent import HoverIntent
from game.window.screens.battle.hud.incremental_task import IncrementalTask, TaskRunner
from game.window.screens.battle.hud.odds_card import HoverCard, forecast_ahead
from game.window.screens.battle.hud.order_overlay import OrderOverlay
from game.window.screens.battle.hud.threat_overlay import ThreatOverlay, draw_legend, legend_spots
from game.window.screens.battle.hud.weapon_choice import WeaponChoice
from game.window.stage.camera import Camera
from game.window.stage.components import Seen

_TIP = "Show where every known foe can be in each segment, and whom it could charge or shoot."


class HoverStyle(Protocol):
    """The parts of a `RoundStyle` that are needed here."""

    @property
    def overlay(self) -> type[OrderOverlay]: ...

    @property
    def hover_card(self) -> type[HoverCard]: ...


@dataclass(slots=True)
class _Shown:
    """A card, with all that it was made from."""

    key: object
    at: MouseTarget
    previews: list[OrderPreview]
    card: HoverCard
    weapons: WeaponChoice | None
    placed_for: object = None
    around: Surroundings | None = None
    spot: tuple[FRect, Detail] | None = None


class Hover:
    def __init__(self, ui: Ui, camera: Camera, selection: FigureSelection, style: HoverStyle) -> None:
        self.ui, self.camera, self.selection, self.style = ui, camera, selection, style
        self.playback, self.view = selection.playback, selection.view
        self.shows_all = False
        self.task: TaskPreview | None = None  # what a click would have an exploring party do
        self.threat: ThreatMap | None = None  # as drawn in this frame
        self._overlay = style.overlay(camera, selection)
        self._threat_overlay = ThreatOverlay(camera, self.playback.stage.actors)
        self.tasks = tasks = TaskRunner()
        self._one, self._all = IncrementalTask[ThreatMap](tasks), IncrementalTask[ThreatMap](tasks)
        self._danger = IncrementalTask[dict[str, Danger]](tasks)
        self._geometry = MatGeometry(ui, camera, self.playback.stage.actors)
        self._shown: _Shown | None = None
        self._weapons: tuple[object, WeaponChoice | None] = (None, None)
        self._approach = HoverIntent()

    @property
    def card(self) -> HoverCard | None:
        return self._shown.card if self._shown else None

    @property
    def card_rect(self) -> FRect | None:
        return self._shown.spot[0] if self._shown and self._shown.spot else None

    def buttons(self) -> list[Button]:
        """Its buttons for the corner of the screen."""
        return [Button("Danger", self._toggle, pygame.K_d, tip=_TIP, on=self.shows_all)]

    def _toggle(self) -> None:
        self.shows_all = not self.shows_all

    # On the ground.

    def draw_on_ground(self, screen: pygame.Surface, at: MouseTarget | None) -> None:
        self.threat = None
        if not self.playback.waiting:  # the stage lags behind the view
            return
        at = self._shown.at if self._shown and self._approach.holding else at
        own, revision = self._own_figure(), self.playback.revision
        pointed_at = self.view.figure(at.figure) if at and at.figure else None
        pointed_at = pointed_at if pointed_at and not pointed_at.lingers else None
        if pointed_at and own and pointed_at.opposes(own):
            start = partial(threat_of, self.view, pointed_at, self.selection.figures)
            self.threat = self._one.result((revision, pointed_at.name, own.name), start)
        elif self.shows_all and own:
            self.threat = self._all.result(
                (revision, own.identity.team), partial(threat_of_all, self.view, own)
            )
        if self.threat:
            # Over the ground the path changes too often for the numbers to make way for it.
            previews = self._shown.previews[:1] if self._shown and self._shown.at.figure else []
            route = {step.to for each in previews for step in each.steps}
            with self.ui.occasional_work():
                self._threat_overlay.update(self.threat, route)
            self._threat_overlay.draw(screen)
        if pointed_at and not (own and pointed_at.opposes(own)):
            self._overlay.draw_reach(screen, self.playback.stage.actors[pointed_at.name])

    def _own_figure(self) -> Figure | None:
        """Whose foes are shown: the selected figure's, or else the side's."""
        friends = (each for each in self.view.figures if each.fighting and self.view.is_friendly(each.side))
        return next(iter(self.selection.figures), None) or next(friends, None)

    # The card.

    def draw_card(self, at: MouseTarget | None, previews: list[OrderPreview], room: CardRoom) -> None:
        if self._is_held(at) and self._shown:
            at, previews = self._shown.at, self._shown.previews
        elif not at and len(previews) > 1:
            forecast_ahead(previews)
        self._shown = shown = self._make_card(at, previews) if at else None
        if shown and shown.card.rows:
            placed_for = self.camera.origin, self.camera.square, room, id(self.threat)
            if shown.placed_for != placed_for or not shown.spot:
                shown.around = self._surroundings(shown)
                shown.placed_for, shown.spot = placed_for, place(shown.card, shown.around, room)
            if shown.weapons:
                shown.weapons.rect = FRect()  # until they are drawn, since there may be no room for them
            shown.card.draw_at(*shown.spot)
        if self.threat and not self.selection.menu:  # an open menu lies over the mat's corners
            self._draw_legend(room)

    def _draw_legend(self, room: CardRoom) -> None:
        """In a corner, if there is one with no panel, no card and nothing that the card is about."""
        around = self._shown.around if self._shown else None
        about = [around.near, *around.about] if around else map(self.figure_rect, self.selection.selected)
        taken, others = [*room.panels, *self.ui.floating, *about], around.others if around else []
        if free := [each for each in legend_spots(room.within) if each.collidelist(taken) < 0]:
            draw_legend(
                self.ui,
                min(free, key=lambda each: len(each.collidelistall(others))),
                model_of(self.view.rules).move_name,
                bool(self.threat and self.threat.in_reach),
            )

    def _is_held(self, at: MouseTarget | None) -> bool:
        """A card with weapons to choose stays while the mouse is on them, or on its way to them."""
        shown = self._shown
        current = shown and self._weapons[0] == self._order_key(shown.at, shown.previews)
        usable = current and self.playback.takes_orders and not self.ui.cursor_on_mat
        goal = shown.weapons.rect if shown and shown.weapons and usable else None
        # The way may lead across the attacker, which is selected already and so needs no click.
        attacker = self.selection.selected
        others = self._geometry.bodies(but={shown.at.figure, *attacker}) if shown and goal else []
        on_figure = bool(at and at.figure and at.figure not in attacker)
        return self._approach.follow(self.ui.mouse, goal, on_figure, others)

    def _order_key(self, at: MouseTarget, previews: list[OrderPreview]) -> object:
        selection = self.selection
        orders = [each.intent for each in previews]
        return at.figure, orders, self.playback.revision, selection.mode, selection.menu, *selection.selected

    def _make_card(self, at: MouseTarget, previews: list[OrderPreview]) -> _Shown | None:
        view, playback, order_key = self.view, self.playback, self._order_key(at, previews)
        movers = [each for each in previews if not each.intent.refusal and each.steps]
        danger = self._danger_after(movers) if movers else None
        at = MouseTarget(view.figure(at.figure).at, at.figure) if at.figure and playback.waiting else at
        key = order_key, at, danger, playback.change_token, playback.waiting, self.ui.scale, self.task
        if self._shown and self._shown.key == key and playback.waiting:
            return self._shown
        if self._weapons[0] != order_key and self.ui.has_time_for("weapons"):
            with self.ui.occasional_work():
                choice = WeaponChoice(self.selection, at, previews[0]) if len(previews) == 1 else None
                self._weapons = order_key, choice if choice and choice.options else None
                forecast_ahead(previews)
        if self._weapons[0] != order_key or not self.ui.has_time_for("hover card"):
            return self._shown
        with self.ui.occasional_work():
            return _Shown(
                key, at, list(previews), self._fill_card(at, previews, movers, danger), self._weapons[1]
            )

    def _fill_card(
        self,
        at: MouseTarget,
        previews: list[OrderPreview],
        movers: list[OrderPreview],
        danger: dict[str, Danger] | None,
    ) -> HoverCard:
        view, playback = self.view, self.playback
        card, weapons = self.style.hover_card(self.ui, view, previews, None), self._weapons[1]
        if self.task:
            add_task(card, self.task)
        if weapons:
            with card.at_detail(Detail.IMPORTANT):
                weapons.add_to(card)
        if at.figure:
            card.add_figure(playback.stage.actors[at.figure], partial(self._add_attacks, card, at.figure))
        if movers:
            add_danger(card, view, danger, len(movers), in_group=len(previews) > 1)
        for actor in playback.stage.actors.values():
            if actor.seen is Seen.LAST and actor.fate is Fate.FIGHTING and actor.at == at.square:
                card.add_note(f"{actor.name} was last seen here.")
        square = playback.stage.actors[at.figure].at if at.figure else at.square
        if things := [each.item for each in playback.stage.things.values() if each.at == square]:
            card.gap(ruled=True)
            card.text(f"On the ground: {some_listed(things, 6)}.", 16, GOLD, "Bold")
            card.text("The Items menu picks it up.", 14)
        add_features(card, view, at, with_notes=playback.exploring or not card.rows)
        return card

    def _danger_after(self, movers: list[OrderPreview]) -> dict[str, Danger] | None:
        moves = (Move(self.view.figure(each.intent.who), each.intent.orders, each.steps) for each in movers)
        key = [each.intent for each in movers], self.playback.revision
        return self._danger.result(key, partial(dangers_of, self.view, moves))

    def _add_attacks(self, card: HoverCard, name: str, brief: bool) -> None:
        if not self.playback.waiting or not (own := self._own_figure()):
            return
        foe, selected = self.view.figure(name), self.selection.figures
        if foe.fighting and foe.opposes(own):
            figure = min(selected or self.view.foes(foe), key=foe.gap_to, default=None)
            catalogue = self.playback.history.match.scenario.catalogue
            add_foe_attacks(card, self.view, foe, figure, catalogue, brief)

    def figure_rect(self, name: str) -> FRect:
        return self._geometry.figure(name)

    def _surroundings(self, shown: _Shown) -> Surroundings:
        threat, labels = self.threat, self._threat_overlay.labelled if self.threat else []
        return self._geometry.surroundings(
            shown.at,
            shown.previews,
            {*self.selection.selected, *self._geometry.named_in(shown.card.lines)},
            threat.lanes if threat else [],
            labels,
            [*(self.task.path or ()), *self.task.area] if self.task else [],
        )
