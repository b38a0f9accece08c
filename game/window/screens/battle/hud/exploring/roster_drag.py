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

    @property
    def places(self) -> dict[str, int]:
        """Each figure's place in the marching order, from 0. Empty while the party is not exploring."""
        file = self.party.everyone if self.party.playback.exploring else []
        return {figure.name: place for place, figure in enumerate(file)}

    def press(self, name: str, click: Action) -> None:
        """Whether it is a click shows only when the button is let go."""
        self._held = name, self.ui.pointer, click

    def update(self, cells: Sequence[tuple[FRect, str]]) -> None:
        """Call after the roster is drawn, with where each figure is. It marks where the figure would go."""
        if not self._held:
            return
        ui, places, (name, start, click) = self.ui, self.places, self._held
        file = [(rect, places[each]) for rect, each in cells if each in places]
        is_drag = name in places and file and math.dist(start, ui.pointer) > DRAG_THRESHOLD
        if not ui.mouse_down:
            self._held = None
        if not is_drag:
            if not ui.mouse_down:
                click()
            return
        rect, place = min(file, key=lambda each: math.dist(each[0].center, ui.mouse))
        if ui.mouse_down:
            ui.fill(rect, GOLD, 4, 2)
            ui.tag(f"{name} to place {place + 1}", rect)
        else:
            self.party.set_place(name, place)
