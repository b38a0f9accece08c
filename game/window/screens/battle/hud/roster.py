"""A chip for each of the player's figures, with a badge for its orders."""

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
from game.window.screens.battle.control.selection import FigureSelection
from game.window.screens.battle.hud.portrait_cache import PortraitCache
from game.window.stage.components import Actor

_MAX_COLUMNS, _MAX_CHIPS, _MAX_ROWS = 16, 32, 3
_COLUMN_WIDTH, _ROW_HEIGHT = 33, 36
_BADGE = path(oval(9, 9, 8), INK, SKY, 1)


class RosterEntry(NamedTuple):
    name: str
    icon: str | None
    doing: str
    selected: bool


class Roster:
    def __init__(
        self, ui: Ui, miniatures: MiniatureRenderer, selection: FigureSelection, pick: Callable[[str], None]
    ) -> None:
        self.ui, self.miniatures, self.selection, self._pick = ui, miniatures, selection, pick
        self.rect = FRect()  # as it was last drawn
        self._entries: list[RosterEntry] = []
        self._portraits = PortraitCache(ui, miniatures)
        self._listed_for: object = None

    def draw(self, right: float) -> None:
        """Draw in the top left corner, reaching no further than `right`."""
        playback = self.selection.playback
        columns = max(1, min(_MAX_COLUMNS, int((right - 22) / _COLUMN_WIDTH)))
        if self._listed_for != (key := (playback.change_token, columns, list(self.selection.selected))):
            self._listed_for = key
            self._entries = list(map(self._entry, self._actors(min(_MAX_CHIPS, columns * _MAX_ROWS))))
        count, rows = len(self._entries), math.ceil(len(self._entries) / columns)
        self.rect = FRect(8, 4, 14 + _COLUMN_WIDTH * min(count, columns), 8 + _ROW_HEIGHT * rows)
        if count:
            self._portraits.keep("roster", self.rect, (self, self._entries), partial(self._draw, columns))

    def _actors(self, limit: int) -> list[Actor]:
        playback = self.selection.playback
        sides = {side for side in playback.side_styles if playback.controls(side)}
        actors = [a for a in playback.stage.actors.values() if a.side in sides and a.fate is Fate.FIGHTING]
        if len(actors) > limit:  # an army does not fit, so leaders and casters come first
            actors.sort(key=lambda a: (not a.profile.leader, not a.profile.caster, -a.full))
        return actors[:limit]

    def _entry(self, actor: Actor) -> RosterEntry:
        view = self.selection.view
        figure, icon, doing = view.figure(actor.name), None, "no orders"
        if view.standing_orders(figure).delegated:
            icon, doing = "dice", "played by the AI"
        elif act := pending_act(view, figure):
            icon, doing = act.verb.value, f"{act.verb} {' and '.join(dict.fromkeys(act.targets))}".strip()
        elif view.movement(figure).go:
            icon, doing = "move", "moving"
        elif figure.status.spent:
            icon, doing = "tick", "has acted"
        return RosterEntry(actor.name, icon, doing, actor.name in self.selection.selected)

    def _draw(self, columns: int) -> None:
        ui = self.ui
        ui.panel(self.rect)
        for i, (name, icon, doing, selected) in enumerate(self._entries):
            x, y = 31 + i % columns * _COLUMN_WIDTH, 26 + i // columns * _ROW_HEIGHT
            actor = self.selection.playback.stage.actors[name]
            if selected:
                ui.blit(icons.disc(GOLD, ui.px(17)), x, y)
            ui.blit(self.miniatures.chip(actor.outfit, ui.px(13), actor.side_style), x, y)
            if icon:
                ui.blit(icons.from_svg(_BADGE, 18, 18, ui.scale), x + 9, y + 10)
                ui.blit(icons.icon(icon, GOLD, ui.px(11)), x + 9, y + 10)
            button = Button(name, partial(self._pick, name), tip=f"{name}: {doing}.")
            ui.hotspot(FRect(x - 16, y - 17, 32, 34), button)
