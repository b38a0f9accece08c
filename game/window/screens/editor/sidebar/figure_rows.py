"""The Figure tab's rows. Each row edits one key of every selected figure."""

from collections.abc import Callable
from functools import partial

from game.content.phrases import capital
from game.editing.warband.member import WarbandMember
from game.window.gui.stepper import clamped
from game.window.gui.widgets import Action, Button
from game.window.screens.editor.sidebar.form_column import FormColumn, Notes
from game.window.screens.editor.sidebar.selected_figures import SelectedFigures

GetValue = Callable[[WarbandMember], object]


class FigureRows:
    def __init__(self, column: FormColumn, selection: SelectedFigures) -> None:
        self.column, self.selection = column, selection

    @property
    def first(self) -> WarbandMember:
        return self.selection.members[0]

    def _reset_action(self, label: str, key: str) -> Action | None:
        """None if every figure already has the key's default."""
        usual = type(self.first.form).model_fields[key].default
        if all(getattr(each.form, key) == usual for each in self.selection.members):
            return None
        return partial(self.selection.edit, label, lambda each: each.change(**{key: usual}), False)

    def number(
        self,
        label: str,
        key: str,
        limits: tuple[int, int],
        value: Callable[[WarbandMember], int],
        tip: str,
        shown: GetValue | None = None,
        change: Callable[[WarbandMember, int], object] | None = None,
        stride: int = 1,
    ) -> None:
        """An arrow steps each figure from its own value."""
        selection, put = self.selection, change or (lambda each, new: each.change(**{key: new}))

        def step(by: int) -> None:
            selection.edit(label, lambda each: clamped(*limits, value(each), partial(put, each))(stride * by))

        def typed(new: int) -> None:
            selection.edit(label, lambda each: put(each, new))

        reset = self._reset_action(label, key)
        self.column.number(label, selection.shown(shown or value), limits, typed, tip, reset, step)

    def choice(self, key: str, notes: Notes, value: GetValue, tip: str, none: str = "") -> None:
        def change(new: str) -> None:
            self.selection.put(key, key, None if new == none else new)

        self.column.choice(key, notes, self.selection.shown(value), change, tip, self._reset_action(key, key))

    def switch(self, key: str, tip: str) -> Button:
        on = all(
            getattr(each.form, key) or getattr(each.profile, key, False) for each in self.selection.members
        )
        return Button(capital(key), partial(self.selection.put, key, key, not on), tip=tip, on=on)
