"""The Sides tab: who plays each side, its allies, its deployment zone and its goals."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pygame import FRect

from game.ai.levels import FASTER_LEVEL
from game.content.names import UnknownName, match_name
from game.content.phrases import counted
from game.content.scenario.form import MAX_SIDES
from game.content.scenario.scenario import HUMAN
from game.content.scenario.warband import UniqueNames
from game.editing.scenario import naming
from game.editing.scenario.draft import DraftSide, Keys, ScenarioDraft
from game.match.library import VOCABULARY
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar.goal_rows import GoalRows
from game.window.screens.editor.sidebar.tab_base import Page, below
from game.window.screens.editor.state import Tool

_CONTROLS = {
    HUMAN: "a player",
    "instinct": "the AI, acting in character",
    "veteran": "the veteran AI, by the odds",
    "warlord": "the warlord AI, looking ahead",
    "random": "the AI, at random",
}
_ALONE = "on its own"


class SidesPage(Page):
    def state(self) -> object:
        desk = self.desk
        return [(side.id, side.keys, len(side.figures)) for side in desk.sheet.sides], desk.side, desk.tool

    def draw(self, rect: FRect) -> None:
        desk, column, sides = self.desk, self.column, self.desk.sheet.sides
        self.side_buttons(FRect(rect.topleft, (rect.w, 34)), desk.side, partial(setattr, desk, "side"))
        full = f"The limit is {MAX_SIDES} sides." if len(sides) >= MAX_SIDES else None
        buttons = [Button("Add a side", self._add, refusal=full)]
        if sides:
            side = sides[desk.side]
            remove = partial(self._edit, side, "Remove side", naming.remove_side)
            tip = f"With its {counted(len(side.figures), 'figure')}."
            few = "A battle needs two sides." if len(sides) <= 2 else None
            buttons.append(Button("Remove this side", remove, tip=tip, refusal=few))
        column.buttons(buttons)
        if sides:
            self._players(side)
            self._zone(side)
            GoalRows(desk, column, side).add()
        column.draw(below(rect, 42))

    def _edit(self, side: DraftSide, name: str, edit: Callable[[ScenarioDraft, int], ScenarioDraft]) -> None:
        for index, each in enumerate(self.desk.sheet.sides):
            if each.id == side.id:
                self.desk.change(name, edit(self.desk.sheet, index), (name, side.id))

    def _put(self, side: DraftSide, name: str, keys: Keys) -> None:
        self._edit(side, name, lambda sheet, index: sheet.with_side_keys(index, keys))

    def _add(self) -> None:
        sheet = self.desk.sheet
        if (count := len(sheet.sides)) < MAX_SIDES:
            name = UniqueNames(naming.names_in_use(sheet)).numbered("Side", count + 1)
            self.desk.change("Add side", sheet.with_side(count, DraftSide({"name": name})))
            self.desk.side = count

    def _players(self, side: DraftSide) -> None:
        column, sides, levels = self.column, self.desk.sheet.sides, VOCABULARY.ai_levels

        def rename(name: str) -> None:
            self._edit(side, "Rename side", lambda sheet, index: naming.rename_side(sheet, index, name))

        column.text("name", "Name this side", side.name, rename, "What the log and the goals call it.")
        control = side.keys.get("control", levels[0] if self.desk.side else HUMAN)
        with suppress(UnknownName):
            control = match_name("control", control, [HUMAN, *levels])
        column.choice(
            "played by",
            {each: _CONTROLS.get(each, "the AI") for each in (HUMAN, *levels)},
            control,
            lambda new: self._put(side, "Change control", {"control": new}),
            "A player, or one of the AI's minds. It can be changed before each battle.",
        )
        if control in FASTER_LEVEL:
            column.note(
                f"The {control} is too slow for the odds, so the {FASTER_LEVEL[control]} stands in there."
            )
        others = {f"With {each.name}": each.id for each in sides if each is not side}
        allies = [
            f"With {each.name}"
            for each in sides
            if each is not side and naming.team_of(each) == naming.team_of(side)
        ]

        def ally(choice: str) -> None:
            def edit(sheet: ScenarioDraft, index: int) -> ScenarioDraft:
                found = (i for i, each in enumerate(sheet.sides) if each.id == others.get(choice))
                return naming.set_ally(sheet, index, next(found, None))

            self._edit(side, "Change team", edit)

        tip = "Sides of one team are allies, and win together."
        column.choice(
            "team", dict.fromkeys([_ALONE, *others], ""), allies[-1] if allies else _ALONE, ally, tip
        )

    def _zone(self, side: DraftSide) -> None:
        desk, column, blocks = self.desk, self.column, side.keys.get("deploy", [])
        column.title("Deployment zone")
        column.note(
            f"In {counted(len(blocks), 'block')}. Its player may rearrange the figures there first."
            if blocks
            else "With none, its figures start just where you put them."
        )
        clear = partial(self._put, side, "Clear zone", {"deploy": None})
        column.buttons(
            [
                Button(
                    "Draw zone",
                    partial(desk.take_up, Tool.ZONE),
                    tip="Drag out blocks of squares on the mat.",
                    on=desk.tool is Tool.ZONE,
                ),
                Button("Clear zone", clear, refusal=None if blocks else "This side has no zone."),
            ]
        )
