"""A chip for each of the player's figures, badged with what it has been told to do."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.battle.components import Fate
from game.rules.segments.timing import pending_act
from game.window.art.brush import GOLD, INK, SKY, oval, path
from game.window.art.miniatures import MiniatureRenderer
from game.window.gui import icons
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.control.selection import Selection
from game.window.screens.battle.hud.portrait_cache import Portraits
from game.window.stage.components import Actor

_ROW, _MOST, _MOST_ROWS = 16, 32, 3
_ACROSS, _DOWN = 33, 36
_BADGE = path(oval(9, 9, 8), INK, SKY, 1)


class Member(NamedTuple):
    name: str
    icon: str | None
    doing: str
    selected: bool


class Roster:
    def __init__(
        self, ui: Ui, miniatures: MiniatureRenderer, desk: Selection, pick: Callable[[str], None]
    ) -> None:
        self.ui, self.miniatures, self.desk, self._pick = ui, miniatures, desk, pick
        self.rect = FRect()  # as it was last drawn
        self._members: list[Member] = []
        self._portraits = Portraits(ui, miniatures)
        self._listed_for: object = None

    def draw(self, right: float) -> None:
        """In the top left corner, reaching no further than `right`."""
        seat = self.desk.seat
        across = max(1, min(_ROW, int((right - 22) / _ACROSS)))
        if self._listed_for != (moment := (seat.change_token, across, list(self.desk.selected))):
            self._listed_for = moment
            self._members = [self._member(actor) for actor in self._actors(min(_MOST, across * _MOST_ROWS))]
        count = len(self._members)
        self.rect = FRect(8, 4, 14 + _ACROSS * min(count, across), 8 + _DOWN * math.ceil(count / across))
        if count:
            self._portraits.keep("roster", self.rect, (self, self._members), partial(self._draw, across))

    def _actors(self, most: int) -> list[Actor]:
        seat = self.desk.seat
        sides = {side for side in seat.side_styles if seat.playing and seat.view.commands(side)}
        actors = [a for a in seat.stage.actors.values() if a.side in sides and a.fate is Fate.FIGHTING]
        if len(actors) > most:  # an army's is for its officers first
            actors.sort(key=lambda a: (not a.profile.leader, not a.profile.caster, -a.full))
        return actors[:most]

    def _member(self, actor: Actor) -> Member:
        view = self.desk.view
        figure, icon, doing = view.figure(actor.name), None, "no orders"
        if view.standing_orders(figure).delegated:
            icon, doing = "dice", "played by the AI"
        elif act := pending_act(view, figure):
            icon, doing = act.verb.value, f"{act.verb} {' and '.join(dict.fromkeys(act.targets))}".strip()
        elif view.movement(figure).go:
            icon, doing = "move", "moving"
        elif figure.status.spent:
            icon, doing = "tick", "has acted"
        return Member(actor.name, icon, doing, actor.name in self.desk.selected)

    def _draw(self, across: int) -> None:
        ui = self.ui
        ui.panel(self.rect)
        for i, (name, icon, doing, selected) in enumerate(self._members):
            x, y, actor = (
                31 + i % across * _ACROSS,
                26 + i // across * _DOWN,
                self.desk.seat.stage.actors[name],
            )
            if selected:
                ui.put(icons.disc(GOLD, ui.px(17)), x, y)
            ui.put(self.miniatures.chip(actor.outfit, ui.px(13), actor.side_style), x, y)
            if icon:
                ui.put(icons.drawing(_BADGE, 18, 18, ui.scale), x + 9, y + 10)
                ui.put(icons.icon(icon, GOLD, ui.px(11)), x + 9, y + 10)
            button = Button(name, partial(self._pick, name), tip=f"{name}: {doing}.")
            ui.spot(FRect(x - 16, y - 17, 32, 34), button)
