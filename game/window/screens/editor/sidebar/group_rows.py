"""The Figure tab's rows for a dungeon: the selected figures' group, how they wait, and what they carry."""

from functools import partial

from game.content.scenario.character_form import MAX_AMOUNT
from game.editing.scenario import feature_names
from game.editing.scenario.draft import ScenarioDraft
from game.editing.warband.member import WarbandMember
from game.window.gui.dialogs import Picker
from game.window.gui.lists import ListItem
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar.feature_rows import GOLD_STEP
from game.window.screens.editor.sidebar.figure_rows import FigureRows
from game.window.screens.editor.sidebar.form_column import without_last
from game.window.screens.editor.sidebar.trigger_rows import TriggerPickers

_SWITCHES = {
    "asleep": "It sleeps until it is woken, and can be crept past.",
    "runner": "Once it is roused, it goes to fetch another group.",
}


class GroupRows:
    def __init__(self, rows: FigureRows) -> None:
        self._rows, self._column, self._selection = rows, rows.column, rows.selection
        self._state = rows.selection.state

    def add(self) -> None:
        rows, column, state = self._rows, self._column, self._state
        column.title("In a dungeon")
        groups = {each.form.group or "" for each in self._selection.members}
        group = groups.pop() if len(groups) == 1 else ""
        tip = "A group is roused together. If all of it is selected, its triggers follow a new name."
        column.text("group", "Mixed" if groups else "Name its group", group, self._type_group, tip)
        join = partial(TriggerPickers(state).ask_group, "Join which group?", self._join)
        whole = partial(state.select, feature_names.group_members(state.draft, group))
        refusal = None if group else "These figures have no one group."
        column.buttons([Button("Join a group", join), Button("Select its group", whole, refusal=refusal)])
        column.buttons([rows.switch(key, tip) for key, tip in _SWITCHES.items()])
        tip = "What it carries, for whoever loots it."
        rows.number("gold", "gold", (0, MAX_AMOUNT), lambda each: each.form.gold, tip, stride=GOLD_STEP)
        tip = "The sheet adds any other item."
        column.names(
            "Carries", Button("Give a key", self._offer_keys, tip=tip), rows.first.form.items, self._take
        )

    def _type_group(self, name: str) -> None:
        """From the draft before the typing began, so that a half-typed name joins no other group."""
        state, merge_key = self._state, ("group", self._selection.ids)
        draft = feature_names.set_group(state.document.draft_before(merge_key), state.selected, name)
        state.change("Change group", draft, merge_key)

    def _join(self, draft: ScenarioDraft, group: str) -> None:
        self._state.change("Change group", feature_names.set_group(draft, self._state.selected, group))

    def _offer_keys(self) -> None:
        def give(key: str) -> None:
            self._selection.edit("items", lambda each: each.change(items=[*each.form.items, key]), False)

        if entries := [
            ListItem(Button(x, partial(give, x))) for x in feature_names.key_names(self._state.draft)
        ]:
            Picker(self._state.context, "Give which key?", entries).show()
        else:
            self._state.ui.notify("No lock has a key yet. Select a door or a chest, and name its key.")

    def _take(self, item: str) -> None:
        def take(member: WarbandMember) -> None:
            member.change(items=without_last(member.form.items, item))

        self._selection.edit("items", take, False)
