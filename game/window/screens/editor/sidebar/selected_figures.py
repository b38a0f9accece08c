"""The selected figures as the builder's members, and the way back from a changed member to its keys."""

from collections.abc import Callable
from copy import copy
from typing import Any

from pydantic import ValidationError

from game.content.catalogue.catalogue import Catalogue
from game.content.scenario.form import LIGHTS, FigureForm
from game.editing.scenario import figures
from game.editing.scenario.draft import DraftFigure, Keys, merge_keys
from game.editing.warband.member import WarbandMember, keys_of
from game.window.screens.editor.sidebar.form_column import MIXED
from game.window.screens.editor.state import EditorState

Edit = Callable[[WarbandMember], object]
# With no key, these come from its unit or its gear. Shield follows armour and ac, on which its default rests.
_OVERRIDES = (
    "level", "armour", "ac", "shield", "move", "span", "ammo", "spells", "intelligence", "temperament",
    "infravision", "build", "advantage",
)  # fmt: skip
_LAMPS = {feet: name for name, feet in LIGHTS.items()}
_MOST_REMEMBERED = 3000


def _tidy(member: WarbandMember, touched: set[str]) -> None:
    """Take away each key without which it would be just the same."""
    if "weapons" in touched and member.weapons == list(member.unit.weapons):
        member.change(weapons=None)
    for key in _OVERRIDES:
        if key in touched or (key == "shield" and touched & {"armour", "ac"}):
            plain = copy(member)
            plain.change(**{key: None})
            if plain.recruit == member.recruit and (key != "ammo" or member.recruit.ammo):
                member.form = plain.form


def _changes(member: WarbandMember, edit: Edit) -> dict[str, Any]:
    """Only the keys that differ, so the rest stay as their author wrote them."""
    new = copy(member)
    edit(new)
    _tidy(new, {key for key, value in new.form if value != getattr(member.form, key)})
    before, after = keys_of(member.form), keys_of(new.form)
    changes = {key: after.get(key) for key in (*after, *before) if before.get(key) != after.get(key)}
    return changes | ({"light": _LAMPS.get(feet, feet)} if (feet := changes.get("light")) else {})


class Selection:
    def __init__(self, desk: EditorState) -> None:
        self.desk = desk
        self.ids: tuple[int, ...] = ()
        self.sides: set[int] = set()
        self.members: list[WarbandMember] = []  # one for all that are alike; none for a unit that is unknown
        self._book: Catalogue | None = None
        self._known: dict[str, WarbandMember | None] = {}
        self._seen: object = None

    def refresh(self) -> None:
        desk = self.desk
        if desk.book is not self._book or len(self._known) > _MOST_REMEMBERED:
            self._book, self._known, self._seen = desk.book, {}, None
        if self._seen != (seen := (desk.sheet.sides, frozenset(desk.selected))):
            pieces, self._seen = desk.pieces, seen
            self.ids = tuple(piece.id for piece in pieces)
            sides = enumerate(desk.sheet.sides)
            self.sides = {i for i, side in sides if any(piece.id in desk.selected for piece in side.figures)}
            self.members = list(dict.fromkeys(filter(None, (self.member(piece.keys) for piece in pieces))))

    @property
    def variant(self) -> int:
        """Of the first one's looks."""
        return self.desk.variants.get(self.ids[0], 0) if self.ids else 0

    def member(self, keys: Keys) -> WarbandMember | None:
        keys = merge_keys(keys, {"at": [0, 0], "name": None})
        if (key := repr(keys)) not in self._known:
            try:
                self._known[key] = WarbandMember(FigureForm.model_validate(keys), self.desk.book)
            except ValueError:
                self._known[key] = None
        return self._known[key]

    def shown(self, value: Callable[[WarbandMember], object]) -> str:
        values = {str(value(member)) for member in self.members}
        return values.pop() if len(values) == 1 else MIXED

    def edit(self, name: str, edit: Edit, joins: bool = True, unknown: Keys | None = None) -> None:
        """`unknown` is the change for a figure whose unit is not in the book."""
        self.refresh()
        changes: dict[WarbandMember | None, Keys] = {each: _changes(each, edit) for each in self.members}
        changes[None] = unknown or {}
        pieces: list[DraftFigure] = [
            each.with_keys(changes[self.member(each.keys)]) for each in self.desk.pieces
        ]
        try:
            for keys in changes.values():
                FigureForm.model_validate(merge_keys({"unit": "any", "at": [0, 0]}, keys))
        except ValidationError:
            self.desk.ui.say("That would make a list or a name too long for a scenario.")
            return
        self.desk.change(
            f"Change {name}", figures.update(self.desk.sheet, pieces), (name, self.ids) if joins else None
        )

    def put(self, name: str, key: str, value: object) -> None:
        self.edit(name, lambda member: member.change(**{key: value}))
