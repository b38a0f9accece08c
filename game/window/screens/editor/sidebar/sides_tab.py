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
from game.window.screens.editor.sidebar.tab_base import SidebarPage, below
from game.window.screens.editor.state import Tool

_CONTROLS = {
    HUMAN: "a player",
    "instinct": "the AI, acting in character",
    "veteran": "the veteran AI, by the odds",
    "warlord": "the warlord AI, looking ahead",
    "random": "the AI, at random",
}
_ALONE = "on its own"


class SidesTab(SidebarPage):
    def cache_key(self) -> object:
        state = self.state
        return [(side.id, side.keys, len(side.figures)) for side in state.draft.sides], state.side, state.tool

    def draw(self, rect: FRect) -> None:
        state, column, sides = self.state, self.column, self.state.draft.sides
        self.draw_side_buttons(rect.move_to(h=34), state.side, partial(setattr, state, "side"))
        full = f"The limit is {MAX_SIDES} sides." if len(sides) >= MAX_SIDES else None
        buttons = [Button("Add a side", self._add_side, refusal=full)]
        if sides:
            side = sides[state.side]
            remove = partial(self._edit, side, "Remove side", naming.remove_side)
            tip = f"With its {counted(len(side.figures), 'figure')}."
            too_few = "A battle needs two sides." if len(sides) <= 2 else None
            buttons.append(Button("Remove this side", remove, tip=tip, refusal=too_few))
        column.buttons(buttons)
        if sides:
            self._add_player_rows(side)
            self._add_zone_rows(side)
            GoalRows(state, column, side).add()
        column.draw(below(rect, 42))

    def _edit(self, side: DraftSide, name: str, edit: Callable[[ScenarioDraft, int], ScenarioDraft]) -> None:
        for index, each in enumerate(self.state.draft.sides):
            if each.id == side.id:
                self.state.change(name, edit(self.state.draft, index), (name, side.id))

    def _set_keys(self, side: DraftSide, name: str, keys: Keys) -> None:
        self._edit(side, name, lambda draft, index: draft.with_side_keys(index, keys))

    def _add_side(self) -> None:
        draft = self.state.draft
        if (count := len(draft.sides)) < MAX_SIDES:
            name = UniqueNames(naming.names_in_use(draft)).numbered("Side", count + 1)
            self.state.change("Add side", draft.with_side(count, DraftSide({"name": name})))
            self.state.side = count

    def _add_player_rows(self, side: DraftSide) -> None:
        column, sides, levels = self.column, self.state.draft.sides, VOCABULARY.ai_levels

        def rename(name: str) -> None:
            self._edit(side, "Rename side", lambda draft, index: naming.rename_side(draft, index, name))

        column.text("name", "Name this side", side.name, rename, "What the log and the goals call it.")
        control = side.keys.get("control", levels[0] if self.state.side else HUMAN)
        with suppress(UnknownName):
            control = match_name("control", control, [HUMAN, *levels])
        column.choice(
            "played by",
            {each: _CONTROLS.get(each, "the AI") for each in (HUMAN, *levels)},
            control,
            lambda new: self._set_keys(side, "Change control", {"control": new}),
            "A player, or one of the AI's minds. It can be changed before each battle.",
        )
        if control in FASTER_LEVEL:
            faster = FASTER_LEVEL[control]
            column.note(f"The {control} is too slow for the odds, so the {faster} stands in there.")
        others = {f"With {each.name}": each.id for each in sides if each is not side}
        allies = [each for each in sides if each is not side and naming.team_of(each) == naming.team_of(side)]

        def ally(choice: str) -> None:
            def edit(draft: ScenarioDraft, index: int) -> ScenarioDraft:
                found = (i for i, each in enumerate(draft.sides) if each.id == others.get(choice))
                return naming.set_ally(draft, index, next(found, None))

            self._edit(side, "Change team", edit)

        tip = "Sides of one team are allies, and win together."
        current = f"With {allies[-1].name}" if allies else _ALONE
        column.choice("team", dict.fromkeys([_ALONE, *others], ""), current, ally, tip)

    def _add_zone_rows(self, side: DraftSide) -> None:
        state, column, blocks = self.state, self.column, side.keys.get("deploy", [])
        column.title("Deployment zone")
        column.note(
            f"In {counted(len(blocks), 'block')}. Its player may rearrange the figures there first."
            if blocks
            else "With none, its figures start just where you put them."
        )
        clear = partial(self._set_keys, side, "Clear zone", {"deploy": None})
        tip = "Drag out blocks of squares on the mat."
        draw = Button("Draw zone", partial(state.set_tool, Tool.ZONE), tip=tip, on=state.tool is Tool.ZONE)
        no_zone = None if blocks else "This side has no zone."
        column.buttons([draw, Button("Clear zone", clear, refusal=no_zone)])
