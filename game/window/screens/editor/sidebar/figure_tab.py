"""The Figure tab: everything that a file can say about the selected figures."""

from functools import partial

from pygame import FRect

from game.board.geometry import COMPASS
from game.content.catalogue.limits import MAX_LEVEL
from game.content.scenario.form import FigureForm
from game.editing.scenario import figures, naming
from game.editing.scenario.draft import merge_keys
from game.editing.warband.member import WarbandMember
from game.window.art.brush import CREAM, DIM, GOLD, PAPER
from game.window.gui.widgets import Button
from game.window.screens.builder.class_panel import LEVEL_TIP, MOST_HP, facts_of, hit_point_range
from game.window.screens.builder.layout import fullest
from game.window.screens.builder.panel_base import unit_notes
from game.window.screens.editor.sidebar.figure_rows import FigureRows
from game.window.screens.editor.sidebar.selected_figures import Selection
from game.window.screens.editor.sidebar.tab_base import Page, below
from game.window.screens.editor.state import EditorState, Tool

_ANY_WAY = "the nearest foe"
_ROLES = {
    "leader": "Sets its side's morale, can rally it, and is missed if it falls.",
    "hero": "Never checks morale.",
    "hungry": "An animal that does not lose heart for being hurt or outnumbered.",
    "lair": "Waits where it is until it is roused.",
}


def draw_figure(page: Page, rect: FRect, member: WarbandMember, side: int, variant: int = 0) -> None:
    """Its miniature, beside the numbers that it comes to."""
    ui, each = page.ui, (rect.w - 124) / 3
    ui.fill(rect, "#100b08", 6)
    ui.fill(FRect(rect.left + 4, rect.top + 4, 116, rect.h - 8), PAPER, 5)
    page.stand(member.profile, (rect.left + 62, rect.bottom - 24), 58, side, variant)
    facts = facts_of(member)
    for i, (value, name, tip) in enumerate([*facts[:5], facts[-1]]):
        cell = FRect(rect.left + 122 + i % 3 * each, rect.top + i // 3 * rect.h / 2, each, rect.h / 2)
        ui.spot(cell, tip=tip)
        ui.text(value, cell.centerx, cell.centery + 2, 23, CREAM, "ExtraBold", 0.5, each - 4)
        name = fullest(ui, (name.partition(",")[0], name.split()[-1]), each, 14)
        ui.text(name, cell.centerx, cell.centery + 20, 15, DIM, align=0.5, room=each - 2)


class Inspector(Page):
    def __init__(self, desk: EditorState) -> None:
        super().__init__(desk)
        self.chosen = Selection(desk)
        self.rows = FigureRows(self.column, self.chosen)

    def state(self) -> object:
        chosen, sheet = self.chosen, self.desk.sheet
        chosen.refresh()
        keys = merge_keys(self.desk.pieces[0].keys, {"at": None}) if len(chosen.ids) == 1 else None
        sides = [side.name for side in sheet.sides]
        return chosen.ids, chosen.sides, chosen.members, chosen.variant, keys, sides, sheet.keys

    def draw(self, rect: FRect) -> None:
        chosen, column = self.chosen, self.column
        if not chosen.ids:
            column.title("No figure is selected")
            column.note("With the Select tool, click a figure on the mat, or drag a box round several.")
            column.buttons([Button("Select figures", partial(self.desk.take_up, Tool.SELECT))])
            column.draw(rect)
            return
        self._name(FRect(rect.topleft, (rect.w, 38)))
        if chosen.members:
            draw_figure(
                self,
                FRect(rect.left, rect.top + 44, rect.w, 132),
                chosen.members[0],
                min(chosen.sides),
                chosen.variant,
            )
        side = min(chosen.sides) if len(chosen.sides) == 1 else None
        column.add(lambda row: self.side_buttons(row, side, self._transfer))
        self._unit()
        if chosen.members:
            self._common()
            self.rows.sections()
        else:
            column.note("There is no such unit. Choose another.")
        column.draw(below(rect, 186 if chosen.members else 48))

    def _name(self, rect: FRect) -> None:
        desk, ids = self.desk, self.chosen.ids
        if len(ids) > 1:
            self.ui.spot(rect, tip="So many are selected. The picture and its numbers are the first one's.")
            self.ui.text(f"{len(ids)} figures", rect.left, rect.centery + 8, 22, GOLD, "Title")
            self.ui.text(
                "A change is made to them all", rect.right, rect.centery + 7, 16, DIM, "MediumItalic", 1
            )
            return

        def rename(name: str) -> None:
            desk.change("Rename figure", naming.rename_figure(desk.sheet, ids[0], name), ("name", ids))

        tip = "With no name, it is called by its unit and a number."
        self.column.field(rect, "Name this figure", desk.pieces[0].keys.get("name", ""), rename, 21, tip=tip)

    def _transfer(self, side: int) -> None:
        desk = self.desk
        if side < len(desk.sheet.sides):
            desk.change("Change side", figures.change_side(desk.sheet, desk.selected, side))

    def _unit(self) -> None:
        chosen = self.chosen

        def become(unit: str) -> None:
            chosen.edit(
                "unit",
                lambda each: None if each.unit.name == unit else each.set_unit(unit, {}),
                unknown={"unit": unit},
            )

        shown = (
            chosen.shown(lambda each: each.unit.name) if chosen.members else self.desk.pieces[0].keys["unit"]
        )
        tip = "Another unit brings its own gear and spells."
        self.column.choice("unit", unit_notes(self.desk.book), shown, become, tip)

    def _common(self) -> None:
        rows, first = self.rows, self.chosen.members[0]
        rows.number(
            "level" if first.character_class else "hit dice",
            "level",
            (0, MAX_LEVEL),
            lambda each: each.level,
            LEVEL_TIP,
        )
        rows.number(
            "hit points",
            "hp",
            (1, MOST_HP),
            lambda each: each.form.hp or sum(hit_point_range(each.recruit.hit_points)) // 2,
            "Rolled for each battle, unless you fix them.",
            lambda each: each.form.hp or "Rolled",
        )
        self.column.buttons([rows.switch(role, tip) for role, tip in _ROLES.items()])
        tempers = {name: each.about for name, each in first.catalogue.temperaments.entries.items()}
        tip = f"How the AI plays it. {first.profile.temperament.about}"
        rows.choice("temperament", tempers, lambda each: each.profile.temperament.name, tip)
        rows.choice(
            "facing",
            dict.fromkeys((_ANY_WAY, *COMPASS), ""),
            lambda each: _ANY_WAY if each.recruit.facing is None else COMPASS[each.recruit.facing],
            "The way that it looks when the battle begins.",
            none=_ANY_WAY,
        )
        rows.number(
            "arrives",
            "arrives",
            (1, 10_000),
            _round,
            "A reinforcement stays off the mat until this round.",
            lambda each: f"In round {_round(each)}" if _round(each) > 1 else "At the start",
            lambda each, new: each.change(arrives=new if new > 1 else None),
        )


def _round(member: WarbandMember) -> int:
    assert isinstance(member.form, FigureForm)
    return member.form.arrives or 1
