"""The Dungeon tab's rows that edit a door, a trap, a chest or a note."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.limits import MAX_LISTED
from game.content.phrases import capital, some_listed
from game.content.scenario.character_form import MAX_AMOUNT
from game.editing.scenario import feature_names, features, naming
from game.editing.scenario.draft import Keys, ScenarioDraft
from game.editing.scenario.features import FeatureRef, Kind
from game.editing.scenario.shapes import Area
from game.window.gui.dialogs import Picker
from game.window.gui.lists import ListItem
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar.form_column import FormColumn, without_last
from game.window.screens.editor.state import AreaRequest, EditorState
from game.window.screens.sheet.gear_list import GearList

GOLD_STEP = 50
_FASTENINGS = {
    "secret": "It passes for wall until it is found.",
    "locked": "It opens to its key, to a thief or to force.",
    "stuck": "It must be forced, except by those who live here.",
    "barred": "The bar is lifted from its own side, or broken by the strong.",
}
_NOTE_KINDS = {
    "public": "The players read it when its place is first seen.",
    "secret": "Only a referee sees it.",
}
_NO_TRAP, _NO_SIDE = "none", "neither"


def trap_notes(catalogue: Catalogue, for_chest: bool = False) -> dict[str, str]:
    kinds = catalogue.traps.entries.items()
    return {name: each.about for name, each in kinds if not (for_chest and each.pit)}


def place_label(area: Area) -> str:
    return "From {}, {} to {}, {}".format(*area[0], *area[1])


class FeatureRows:
    """A button may be pressed after its feature has changed, so each edit reads the draft as it is then."""

    def __init__(self, state: EditorState, column: FormColumn, ref: FeatureRef) -> None:
        self.state, self.column, self.ref = state, column, ref

    @property
    def keys(self) -> Keys:
        return features.keys_of(self.state.draft, self.ref) or {}

    def edit(self, what: str, change: Callable[[ScenarioDraft], ScenarioDraft], merge: bool = True) -> None:
        if self.keys:
            merge_key = (self.ref, what) if merge else None
            self.state.change(f"Change {what}", change(self.state.draft), merge_key)

    def put(self, key: str, value: object, merge: bool = True, **more: object) -> None:
        changes = {key: value or None, **more}
        self.edit(key, lambda draft: features.with_keys(draft, self.ref, changes), merge)

    def switch(self, key: str, tip: str, **more: object) -> Button:
        on = bool(self.keys.get(key))
        return Button(capital(key), partial(self.put, key, not on, False, **more), tip=tip, on=on)

    def pick(self, title: str, entries: list[ListItem]) -> None:
        Picker(self.state.context, title, entries).show()

    def add_door(self) -> None:
        keys, column = self.keys, self.column
        self._add_name()
        is_open = self.switch("open", "It stands open as the battle begins.", **dict.fromkeys(_FASTENINGS))
        switches = {key: self.switch(key, tip, open=None) for key, tip in _FASTENINGS.items()}
        switches["locked"] = self._lock_switch(open=None)
        column.buttons([replace(is_open, label="Standing open"), switches.pop("secret")])
        column.buttons([*switches.values()])
        if barred := keys.get("barred"):
            start, end = keys["from"], keys.get("via", [keys["to"]])[0]
            sides = dict.fromkeys(
                ("west", "east") if start[0] == end[0] else ("north", "south"),
                "Anyone on that side can lift it.",
            )
            sides[_NO_SIDE] = "Nobody can lift it, so it must be broken."
            side = _NO_SIDE if barred is True else barred
            column.options("bar side", sides, side, lambda new: self.put("barred", new == _NO_SIDE or new))
        self._add_key()

    def add_trap(self) -> None:
        def choose(kind: str) -> None:
            self.state.trap_kind = kind
            self.put("kind", kind)

        notes, kind = trap_notes(self.state.catalogue), self.keys["kind"]
        kind = self.state.catalogue.traps.name_of(kind) or kind
        self.column.choice("kind", notes, kind, choose)
        self.column.note(notes.get(kind, "There is no such kind. Choose another."))

    def add_chest(self) -> None:
        keys, column, catalogue = self.keys, self.column, self.state.catalogue
        self._add_name()
        gold, put_gold = keys.get("gold", 0), partial(self.put, "gold")

        def step_gold(by: int) -> None:
            put_gold(max(0, min(MAX_AMOUNT, gold + GOLD_STEP * by)))

        column.number("gold", gold, (0, MAX_AMOUNT), put_gold, "In gold pieces.", step=step_gold)
        notes, trap = {_NO_TRAP: "", **trap_notes(catalogue, for_chest=True)}, keys.get("trap", _NO_TRAP)
        column.choice("trap", notes, trap, lambda new: self.put("trap", new != _NO_TRAP and new))
        column.buttons([self._lock_switch()], "lock")
        self._add_key()
        items = keys.get("items", [])
        gear = GearList(catalogue, lambda thing: self._add_item(thing.name))
        offer = partial(gear.show, self.state.context, "Add to the chest", self._contents)
        column.names(
            "Items",
            Button("Add item", offer),
            items,
            lambda x: self.put("items", without_last(items, x), False),
        )

    def _add_item(self, name: str) -> None:
        self.put("items", [*self.keys.get("items", []), name][:MAX_LISTED], False)

    def _contents(self) -> str:
        return f"It holds: {', '.join(self.keys.get('items', [])) or 'nothing'}."

    def add_note(self) -> None:
        self.add_place("Drag out the place that the note is for.")
        kind = "secret" if self.keys.get("secret") else "public"
        self.column.options("kind", _NOTE_KINDS, kind, lambda new: self.put("secret", new == "secret", False))
        self.column.note(_NOTE_KINDS[kind])

    def add_place(self, prompt: str) -> None:
        def answer(*corners: tuple[int, int]) -> None:
            self.edit(
                "place", lambda x: features.put(x, self.ref, features.with_area(self.keys, *corners)), False
            )

        if area := features.area_of(self.keys):
            ask = partial(setattr, self.state, "request", AreaRequest(prompt, answer))
            tip = "Its corners, by column and row. Click, then drag it out on the mat."
            self.column.buttons([Button(place_label(area), ask, tip=tip)], "place")

    def _add_name(self) -> None:
        def rename(name: str) -> None:
            self.edit("name", lambda draft: feature_names.rename_lock(draft, self.ref, name))

        hint, tip = f"Name this {self.ref.kind.noun}", "What triggers call it. They follow a new name."
        self.column.text("name", hint, self.keys.get("name", ""), rename, tip)

    # Locks and keys.

    def _lock_switch(self, **more: object) -> Button:
        """Whatever has a key is locked, so the key goes with the lock."""
        on = bool(self.keys.get("locked") or (self.keys.get("key") and not self.keys.get("open")))

        def toggle(draft: ScenarioDraft) -> ScenarioDraft:
            draft = self._with_key(draft, "") if on else draft
            return features.with_keys(draft, self.ref, {"locked": not on or None, **more})

        return Button("Locked", partial(self.edit, "lock", toggle, False), tip=_FASTENINGS["locked"], on=on)

    def _with_key(self, draft: ScenarioDraft, name: str) -> ScenarioDraft:
        return feature_names.set_key(draft, self.ref, name, self.state.library.catalogue)

    def _add_key(self) -> None:
        def set_key(name: str) -> None:
            """From the draft before the typing began, so that a half-typed name changes nothing else."""
            self.edit(
                "key", lambda _: self._with_key(self.state.document.draft_before((self.ref, "key")), name)
            )

        key, tip = self.keys.get("key", ""), "The item that unlocks it. Any name makes a new item."
        self.column.text("key", "Name its key", key, set_key, tip)
        if key:
            holders = [title for title, keys, _ in self._holders() if feature_names.holds(keys, key)]
            self.column.note(
                f"The key is with {some_listed(holders)}." if holders else "Nobody has the key yet."
            )
            tip = "Choose a figure or a chest. Whoever has it now loses it."
            self.column.buttons([Button("Give the key to…", self._offer_holders, tip=tip)])

    def _holders(self) -> list[tuple[str, Keys, FeatureRef | int]]:
        """Every figure and chest, with its title, its keys, and its id or its reference."""
        draft = self.state.draft
        names, chests = naming.figure_names(draft, self.state.catalogue), features.each_of(draft, Kind.CHEST)
        return [
            *((names[each.id], each.keys, each.id) for each in draft.figures),
            *((features.title_of(ref, keys), keys, ref) for ref, keys in chests),
        ]

    def _offer_holders(self) -> None:
        key = self.keys.get("key", "")

        def give(holder: FeatureRef | int) -> None:
            self.edit("key's holder", lambda draft: feature_names.move_item(draft, key, holder), False)

        entries = [
            ListItem(
                Button(title, partial(give, holder), on=feature_names.holds(keys, key)), keys.get("group", "")
            )
            for title, keys, holder in self._holders()
        ]
        self.pick("Who has the key?", entries)
