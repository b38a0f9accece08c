"""Chooses the sides and figures that roll their own dice."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

import pygame
from pygame import FRect

from game.content.phrases import some_listed
from game.match.real_dice import may_roll_own
from game.match.setup import Match
from game.window.art.brush import DIM
from game.window.gui.context import Context
from game.window.gui.dialogs import Dialog
from game.window.gui.lists import Scroller
from game.window.gui.responsive_layout import draw_dialog_buttons, split_columns
from game.window.gui.widgets import Action, Button

_ABOUT = "The game asks for the dice of those that you mark, and rolls the rest. Secret rolls stay its own."
_COLUMNS, _ROW, _MAX_ROWS = 4, 40, 10
Figures = Mapping[str, Sequence[str]]  # names, by side


def real_dice_button(own_dice: Sequence[str], choose: Action) -> Button:
    who = f"Now: {some_listed(own_dice, 6)}." if own_dice else "Now the game rolls for everyone."
    tip = f"Choose who rolls their own dice at the table. {who}"
    return Button("Real dice", choose, tip=tip, on=bool(own_dice))


def recruits_of(match: Match) -> Figures:
    return {force.name: [each.name for each in force.recruits] for force in match.scenario.forces}


class RollersDialog(Dialog):
    def __init__(
        self, context: Context, match: Match, figures: Figures, done: Callable[[tuple[str, ...]], object]
    ) -> None:
        super().__init__(context, "Who rolls their own dice?", frozen=True)
        self.figures = {side: figures[side] for side in may_roll_own(match) if figures.get(side)}
        self.marked = set(match.own_dice)
        self._list = Scroller(context.ui)
        self._rows = [
            (side, row)
            for side, names in self.figures.items()
            for row in ((), *(names[i : i + _COLUMNS] for i in range(0, len(names), _COLUMNS)))
        ]
        keep = Button("Done", lambda: done(tuple(sorted(self.marked))), pygame.K_RETURN, main=True)
        self._done = self.closing(keep)

    def _toggle_side(self, side: str) -> None:
        self.marked = (self.marked ^ {side}) - set(self.figures[side])

    def _toggle_figure(self, side: str, name: str) -> None:
        """Taking one out of a marked side marks the others one by one."""
        whole: Collection[str] = self.figures[side] if side in self.marked else ()
        self.marked = (self.marked - {side}).union(whole) ^ {name}

    def frame(self, seconds: float) -> None:
        ui, height = self.ui, _ROW * min(_MAX_ROWS, len(self._rows))
        rect = self.begin_panel(860, height + 200, self.title)
        ui.arrows_are_free = True
        ui.text(_ABOUT, rect.centerx, rect.top + 88, 18, DIM, "MediumItalic", 0.5, rect.w - 40)
        listing = FRect(rect.left + 30, rect.top + 108, rect.w - 60, height)
        for index, row in self._list.rows(listing, len(self._rows), _ROW):
            side, names = self._rows[index]
            row = row.move_to(h=_ROW - 5)
            if not names:
                key = pygame.K_1 + list(self.figures).index(side)
                button = Button(
                    f"All of {side}", partial(self._toggle_side, side), key, on=side in self.marked
                )
                ui.button(row, button, 19)
            for name, cell in zip(names, split_columns(row, _COLUMNS, 6), strict=False):
                is_on = not self.marked.isdisjoint((side, name))
                ui.button(cell, Button(name, partial(self._toggle_figure, side, name), on=is_on))
        draw_dialog_buttons(ui, [self.cancel, self._done], rect.centerx, rect.bottom - 70, 208, 46)
