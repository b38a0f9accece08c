"""Dragging a figure up or down the roster, to set the marching order."""

import math
from collections.abc import Sequence

from pygame import FRect

from game.window.art.brush import GOLD, Point
from game.window.gui.widgets import Action, Ui
from game.window.screens.battle.control.exploring.party_control import PartyControl
from game.window.stage.camera import DRAG_THRESHOLD


class RosterDrag:
    def __init__(self, ui: Ui, party: PartyControl) -> None:
        self.ui, self.party = ui, party
        self._held: tuple[str, Point, Action] | None = None  # who, from where, and what a click would do
        self._cells: Sequence[tuple[FRect, str]] = ()

    @property
    def places(self) -> dict[str, int]:
        """Each figure's place in the marching order, from 0. Empty while the party is not exploring."""
        file = self.party.everyone if self.party.playback.exploring else []
        return {figure.name: place for place, figure in enumerate(file)}

    def press(self, name: str, click: Action) -> None:
        """Whether it is a click shows only when the button is let go."""
        self._held = name, self.ui.pointer, click

    def update(self) -> None:
        """Call in each frame, before anything is drawn."""
        if self._held and not self.ui.mouse_down:
            (name, _, click), target, self._held = self._held, self._target(), None
            if target:
                self.party.set_place(name, target[1])
            else:
                click()

    def draw(self, cells: Sequence[tuple[FRect, str]]) -> None:
        """Mark where the figure would go. `cells` are where each figure of the roster is."""
        self._cells = cells
        if self._held and (target := self._target()):
            self.ui.fill(target[0], GOLD, 4, 2)
            self.ui.tag(f"{self._held[0]} to place {target[1] + 1}", target[0])

    def _target(self) -> tuple[FRect, int] | None:
        """The cell nearest to the mouse, and its place. None unless a figure is being dragged."""
        ui, places = self.ui, self.places
        if (
            not self._held
            or self._held[0] not in places
            or math.dist(self._held[1], ui.pointer) <= DRAG_THRESHOLD
        ):
            return None
        file = ((rect, places[name]) for rect, name in self._cells if name in places)
        return min(file, key=lambda each: math.dist(each[0].center, ui.mouse), default=None)
