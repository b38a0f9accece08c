"""The Figure tab: the selected figures' place in the scenario. Their sheet has the rest."""

from functools import partial

from pygame import FRect

from game.board.geometry import COMPASS
from game.content.catalogue.limits import MAX_LEVEL
from game.content.scenario.character_form import MAX_COUNT, MAX_HIT_POINTS
from game.content.scenario.form import TRIGGER, FigureForm
from game.editing.scenario import figures
from game.editing.scenario.draft import merge_keys
from game.editing.warband.member import WarbandMember
from game.window.art.brush import CREAM, DIM, GOLD, PAPER
from game.window.gui.responsive_layout import fit_text
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar.figure_rows import FigureRows
from game.window.screens.editor.sidebar.figure_sheet import FigureSheetScene, SelectionEdits
from game.window.screens.editor.sidebar.group_rows import GroupRows
from game.window.screens.editor.sidebar.selected_figures import SelectedFigures
from game.window.screens.editor.sidebar.tab_base import SidebarPage, below
from game.window.screens.editor.state import EditorState, Tool
from game.window.screens.sheet.choices import LEVEL_TIP, unit_notes
from game.window.screens.sheet.facts import member_facts
from game.window.screens.sheet.numbers import combat_numbers, hit_point_range
from game.window.screens.sheet.view import ROLES

_DEFAULT_FACING = "the nearest foe"
_ROLES = ROLES | {"lair": "Waits where it is until it is roused."}


def draw_summary(page: SidebarPage, rect: FRect, member: WarbandMember, side: int, variant: int = 0) -> None:
    """Draw a figure's miniature beside its main statistics."""
    ui, width = page.ui, (rect.w - 124) / 3
    ui.fill(rect, "#100b08", 6)
    ui.fill(FRect(rect.left + 4, rect.top + 4, 116, rect.h - 8), PAPER, 5)
    page.add_miniature(member.profile, (rect.left + 62, rect.bottom - 24), 58, side, variant)
    for i, (value, name, tip, _) in enumerate(combat_numbers(member_facts(member))):
        cell = FRect(rect.left + 122 + i % 3 * width, rect.top + i // 3 * rect.h / 2, width, rect.h / 2)
        ui.hotspot(cell, tip=tip)
        ui.text(value, cell.centerx, cell.centery + 2, 23, CREAM, "ExtraBold", 0.5, width - 4)
        name = fit_text(ui, (name, name.split()[-1]), width, 14)
        ui.text(name, cell.centerx, cell.centery + 20, 15, DIM, align=0.5, room=width - 2)


class FigureTab(SidebarPage):
    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.selection = SelectedFigures(state)
        self.rows = FigureRows(self.column, self.selection)

    def cache_key(self) -> object:
        selection, state = self.selection, self.state
        selection.refresh()
        keys = merge_keys(state.selected_figures[0].keys, {"at": None}) if len(selection.ids) == 1 else None
        sides = [side.name for side in state.draft.sides]
        return (
            selection.ids,
            selection.sides,
            selection.members,
            selection.variant,
            keys,
            sides,
            state.draft.keys,
            state.definitions,
        )

    def draw(self, rect: FRect) -> None:
        selection, column = self.selection, self.column
        if not selection.ids:
            column.title("No figure is selected")
            column.note("With the Select tool, click a figure on the mat, or drag a box round several.")
            column.buttons([Button("Select figures", partial(self.state.set_tool, Tool.SELECT))])
            column.draw(rect)
            return
        self._draw_name(rect.move_to(h=38))
        if selection.members:
            card = FRect(rect.left, rect.top + 44, rect.w, 132)
            draw_summary(self, card, selection.members[0], min(selection.sides), selection.variant)
            tip = "Race, class, abilities, gear, spells, looks and the rest."
            column.buttons([Button("Character sheet", self._open_sheet, tip=tip, main=True)])
        side = min(selection.sides) if len(selection.sides) == 1 else None
        column.add(lambda row: self.draw_side_buttons(row, side, self._change_side))
        self._add_unit_row()
        if selection.members:
            self._add_main_rows()
        else:
            column.note("There is no such unit. Choose another.")
        column.draw(below(rect, 186 if selection.members else 48))

    def _draw_name(self, rect: FRect) -> None:
        state, ids = self.state, self.selection.ids
        if len(ids) > 1:
            self.ui.hotspot(
                rect, tip="So many are selected. The picture and its numbers are the first one's."
            )
            self.ui.text(f"{len(ids)} figures", rect.left, rect.centery + 8, 22, GOLD, "Title")
            note = "A change is made to them all"
            self.ui.text(note, rect.right, rect.centery + 7, 16, DIM, "MediumItalic", 1)
            return

        tip = "With no name, it is called by its unit and a number."
        name = state.selected_figures[0].keys.get("name", "")
        self.column.field(rect, "Name this figure", name, self.selection.rename, 21, tip=tip)

    def _open_sheet(self) -> None:
        FigureSheetScene(SelectionEdits(self.selection)).show()

    def _change_side(self, side: int) -> None:
        state = self.state
        if side < len(state.draft.sides):
            state.change("Change side", figures.change_side(state.draft, state.selected, side))

    def _add_unit_row(self) -> None:
        selection = self.selection

        def set_unit(unit: str) -> None:
            def edit(member: WarbandMember) -> None:
                if member.unit.name != unit:
                    member.set_unit(unit)

            selection.edit("unit", edit, unknown={"unit": unit})

        written = self.state.selected_figures[0].keys["unit"]
        shown = selection.shown(lambda each: each.unit.name) if selection.members else written
        tip = "Another unit brings its own gear and spells."
        self.column.choice("unit", unit_notes(self.state.catalogue), shown, set_unit, tip)

    def _add_main_rows(self) -> None:
        rows, first = self.rows, self.selection.members[0]
        label = "level" if first.profile.classes else "hit dice"
        rows.number(label, "level", (0, MAX_LEVEL), lambda each: each.level, LEVEL_TIP)
        tip = "Rolled for each battle, unless you fix them."
        rows.number(
            "hit points", "hp", (1, MAX_HIT_POINTS), _hit_points, tip, lambda each: each.form.hp or "Rolled"
        )
        tip = "How many of it there are. The others stand on the nearest free squares."
        rows.number("number", "count", (1, MAX_COUNT), lambda each: each.form.count, tip)
        self.column.buttons([rows.switch(role, tip) for role, tip in _ROLES.items()])
        temperaments = {name: each.about for name, each in first.catalogue.temperaments.entries.items()}
        tip = f"How the AI plays it. {first.profile.temperament.sentence}"
        rows.choice("temperament", temperaments, lambda each: each.profile.temperament.name, tip)
        facings = dict.fromkeys((_DEFAULT_FACING, *COMPASS), "")
        tip = "The way that it looks when the battle begins."
        rows.choice("facing", facings, _facing, tip, none=_DEFAULT_FACING)
        rows.number(
            "arrives",
            "arrives",
            (1, 10_000),
            _arrival_round,
            "A reinforcement stays off the mat until this round.",
            _arrival,
            lambda each, new: each.change(arrives=new if new > 1 else None),
        )
        waits = all(_arrives(each) == TRIGGER for each in self.selection.members)
        toggle = partial(self.selection.put, "arrival", "arrives", None if waits else TRIGGER)
        tip = "It stays off the mat until a trigger brings its group."
        self.column.buttons([Button("Wait for a trigger", toggle, tip=tip, on=waits)], " ")
        GroupRows(rows).add()


def _hit_points(member: WarbandMember) -> int:
    return member.form.full_hp or sum(hit_point_range(member.recruit.hit_points)) // 2


def _facing(member: WarbandMember) -> str:
    return _DEFAULT_FACING if member.recruit.facing is None else COMPASS[member.recruit.facing]


def _arrives(member: WarbandMember) -> int | str | None:
    assert isinstance(member.form, FigureForm)
    return member.form.arrives


def _arrival_round(member: WarbandMember) -> int:
    return arrives if isinstance(arrives := _arrives(member), int) else 1


def _arrival(member: WarbandMember) -> str:
    if _arrives(member) == TRIGGER:
        return "When brought"
    return f"In round {_arrival_round(member)}" if _arrival_round(member) > 1 else "At the start"
