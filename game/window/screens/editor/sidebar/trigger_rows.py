"""The Dungeon tab's rows that edit a trigger. Whatever it names is chosen from a list of what there is."""

from collections.abc import Callable
from functools import partial

from game.board.layout import Square
from game.content.names import folded
from game.content.phrases import counted
from game.content.scenario.form import TRIGGER
from game.editing.scenario import feature_names, features, figures, naming
from game.editing.scenario.draft import Keys, ScenarioDraft
from game.editing.scenario.features import FeatureRef, Kind
from game.window.gui.dialogs import Picker
from game.window.gui.lists import ListItem
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar.feature_rows import FeatureRows, place_label
from game.window.screens.editor.sidebar.form_column import without_last
from game.window.screens.editor.state import AreaRequest, EditorState

_WHENS = {
    "enters": ("A place is entered", "by any who do not live here"),
    "opens": ("A door or a chest is opened", "by anyone"),
    "falls": ("A figure falls", "or is taken"),
    "roused": ("A group is roused", "for any reason"),
    "round": ("A round begins", "exploring counts too"),
}
_ROUNDS, _FIRST_ROUND = (1, 10_000), 3
_NO_GROUPS = "There are no groups yet. Select some figures, and name their group under Figure."
# Gets the draft, in which the subject may have been given a name, and the answer.
_OnWhen = Callable[[ScenarioDraft, Keys], object]
_OnName = Callable[[ScenarioDraft, str], object]


def when_summary(when: Keys) -> str:
    words = {"opens": "{} is opened", "falls": "{} falls", "roused": "{} is roused", "round": "round {}"}
    if place := when.get("enters"):
        return "entering {}, {}".format(*place["from"])
    return next((words[key].format(value) for key, value in when.items()), "never")


class TriggerPickers:
    """The lists from which a trigger's cause and subjects are chosen."""

    def __init__(self, state: EditorState) -> None:
        self.state = state

    def _show(self, title: str, entries: list[ListItem], if_empty: str) -> None:
        if entries:
            Picker(self.state.context, title, entries).show()
        else:
            self.state.ui.notify(if_empty)

    def ask_when(self, answer: _OnWhen, now: Keys) -> None:
        entries = [
            ListItem(Button(title, partial(self.ask_subject, key, answer), on=key in now), note)
            for key, (title, note) in _WHENS.items()
        ]
        self._show("When does it fire?", entries, "")

    def ask_subject(self, key: str, answer: _OnWhen) -> None:
        def named(draft: ScenarioDraft, name: str) -> None:
            answer(draft, {key: name})

        def placed(start: Square, end: Square) -> None:
            answer(self.state.draft, {key: features.block_keys(start, end)})

        if key == "enters":
            self.state.request = AreaRequest("Drag out the place that sets it off.", placed)
        elif key == "opens":
            self.ask_lock("Which is opened?", named, Kind.DOOR, Kind.CHEST)
        elif key == "falls":
            self._ask_figure(named)
        elif key == "roused":
            self.ask_group("Which group is roused?", named)
        else:
            answer(self.state.draft, {key: _FIRST_ROUND})

    def ask_lock(self, title: str, answer: _OnName, *kinds: Kind) -> None:
        def choose(ref: FeatureRef) -> None:
            answer(*feature_names.with_lock_named(self.state.draft, ref))

        locks = sorted(features.each_of(self.state.draft, *kinds), key=lambda each: "name" not in each[1])
        entries = [
            ListItem(Button(features.title_of(ref, x), partial(choose, ref)), lock_summary(x))
            for ref, x in locks
        ]
        self._show(title, entries, "Put a door on the map first.")

    def ask_group(self, title: str, answer: _OnName) -> None:
        draft, entries = self.state.draft, []
        for group in feature_names.group_names(draft):
            ids = feature_names.group_members(draft, group)
            size = counted(sum(x.keys.get("count", 1) for x in draft.figures if x.id in ids), "figure")
            entries.append(ListItem(Button(group, partial(answer, draft, group)), size))
        self._show(title, entries, _NO_GROUPS)

    def _ask_figure(self, answer: _OnName) -> None:
        draft = self.state.draft
        names = naming.figure_names(draft, self.state.catalogue)
        entries = [
            ListItem(
                Button(names[x.id], partial(answer, draft, names[x.id])),
                f"{side.name} · at {x.at[0]}, {x.at[1]}",
            )
            for side in draft.sides
            for x in sorted(side.figures, key=lambda each: "name" not in each.keys)
            if len(names[x.id]) <= 80
        ]
        self._show("Who falls?", entries, "Place a figure on the mat first.")


def lock_summary(keys: Keys) -> str:
    return ", ".join(key for key in ("open", "secret", "locked", "stuck", "barred") if keys.get(key))


class TriggerRows(FeatureRows):
    def add_trigger(self) -> None:
        pickers, when, column = TriggerPickers(self.state), self.keys["when"], self.column
        key = next(iter(when), "")
        change = partial(pickers.ask_when, self._set_when, when)
        column.buttons(
            [Button(_WHENS[key][0] if key else "Choose", change, tip="Click to choose another cause.")],
            "when",
        )
        if key == "round":
            column.number("round", when[key], _ROUNDS, lambda new: self.put("when", {"round": new}))
        elif key:
            area = features.area_of(self.keys)
            ask = partial(pickers.ask_subject, key, self._set_when)
            tip = "Click, then drag it out on the mat." if area else "Click to choose another."
            column.buttons(
                [Button(place_label(area) if area else when[key], ask, tip=tip)], "place" if area else "which"
            )
        self._add_effect("rouse", "Rouses", "Rouse a group", partial(pickers.ask_group, "Rouse which group?"))
        self._add_effect(
            "arrive", "Brings on", "Bring a group", partial(pickers.ask_group, "Bring which group?")
        )
        self._add_effect(
            "open", "Opens", "Open a door", lambda x: pickers.ask_lock("Open which door?", x, Kind.DOOR)
        )

    def _set_when(self, draft: ScenarioDraft, when: Keys) -> None:
        self.edit("trigger", lambda _: features.with_keys(draft, self.ref, {"when": when}), False)

    def _add_effect(self, key: str, title: str, label: str, ask: Callable[[_OnName], object]) -> None:
        held = self.keys.get(key, [])

        def add(draft: ScenarioDraft, name: str) -> None:
            names = held if folded(name) in map(folded, held) else [*held, name]
            if key == "arrive":
                draft = _waiting_for_trigger(draft, name)
            self.edit("trigger", lambda _: features.with_keys(draft, self.ref, {key: names}), False)

        def remove(name: str) -> None:
            self.put(key, without_last(held, name), False)

        self.column.names(title, Button(label, partial(ask, add)), held, remove)


def _waiting_for_trigger(draft: ScenarioDraft, group: str) -> ScenarioDraft:
    """If nobody in the group waits to be brought on yet, they all do."""
    ids = feature_names.group_members(draft, group)
    if any(each.keys.get("arrives") == TRIGGER for each in draft.figures if each.id in ids):
        return draft
    return figures.with_keys(draft, ids, {"arrives": TRIGGER})
