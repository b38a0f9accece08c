"""The selected figures, wrapped as warband members so that the builder's edits apply to their keys."""

from collections.abc import Callable
from copy import copy
from typing import Any

from pydantic import ValidationError

from game.content.catalogue.catalogue import Catalogue
from game.content.scenario.character_form import LIGHTS
from game.content.scenario.form import FigureForm
from game.editing.scenario import figures, naming
from game.editing.scenario.draft import Keys, merge_keys
from game.editing.warband.member import WarbandMember
from game.window.screens.editor.sidebar.form_column import MIXED
from game.window.screens.editor.state import EditorState
from game.window.screens.sheet.edits import Edit

# Keys that default to the figure's unit or gear. "shield" is after "armour" and "ac", which set its default.
_OVERRIDES = (
    "level", "armour", "ac", "shield", "move", "span", "ammo", "spells", "intelligence", "temperament",
    "infravision", "build", "advantage",
)  # fmt: skip
_LIGHT_NAMES = {feet: name for name, feet in LIGHTS.items()}
_MAX_CACHED_MEMBERS = 3000


def _drop_redundant_keys(member: WarbandMember, touched: set[str]) -> None:
    """Remove each touched key that makes no difference to the figure."""
    if "weapons" in touched and member.weapons == list(member.unit.weapons):
        member.change(weapons=None)
    for key in _OVERRIDES:
        if key in touched or (key == "shield" and touched & {"armour", "ac"}):
            plain = copy(member)
            plain.change(**{key: None})
            if plain.recruit == member.recruit and (key != "ammo" or member.recruit.ammo):
                member.form = plain.form


def _changes(member: WarbandMember, edit: Edit) -> dict[str, Any]:
    """Only the keys that the edit changes, so that the rest stay as their author wrote them."""
    new = copy(member)
    edit(new)
    _drop_redundant_keys(new, {key for key, value in new.form if value != getattr(member.form, key)})
    before, after = member.form.file_keys(), new.form.file_keys()
    changes = {key: after.get(key) for key in (*after, *before) if before.get(key) != after.get(key)}
    return changes | ({"light": _LIGHT_NAMES.get(feet, feet)} if (feet := changes.get("light")) else {})


class SelectedFigures:
    def __init__(self, state: EditorState) -> None:
        self.state = state
        self.ids: tuple[int, ...] = ()
        self.sides: set[int] = set()
        self.members: list[WarbandMember] = []  # identical figures share one; unknown units have none
        self._catalogue: Catalogue | None = None
        self._cache: dict[str, WarbandMember | None] = {}
        self._refreshed_for: object = None

    def refresh(self) -> None:
        state = self.state
        if state.catalogue is not self._catalogue or len(self._cache) > _MAX_CACHED_MEMBERS:
            self._catalogue, self._cache, self._refreshed_for = state.catalogue, {}, None
        if self._refreshed_for != (seen := (state.draft.sides, frozenset(state.selected))):
            selected, self._refreshed_for = state.selected_figures, seen
            self.ids = tuple(figure.id for figure in selected)
            sides = enumerate(state.draft.sides)
            self.sides = {
                i for i, side in sides if any(figure.id in state.selected for figure in side.figures)
            }
            self.members = list(
                dict.fromkeys(filter(None, (self.member(figure.keys) for figure in selected)))
            )

    @property
    def variant(self) -> int:
        """The miniature variant of the first figure."""
        return self.state.variants.get(self.ids[0], 0) if self.ids else 0

    def member(self, keys: Keys) -> WarbandMember | None:
        keys = merge_keys(keys, {"at": [0, 0], "name": None})
        if (key := repr(keys)) not in self._cache:
            try:
                self._cache[key] = WarbandMember(
                    FigureForm.model_validate(keys), self.state.catalogue, self.state.document.folder
                )
            except ValueError:
                self._cache[key] = None
        return self._cache[key]

    def shown(self, value: Callable[[WarbandMember], object]) -> str:
        values = {str(value(member)) for member in self.members}
        return values.pop() if len(values) == 1 else MIXED

    def edit(self, name: str, edit: Edit, merge: bool = True, unknown: Keys | None = None) -> None:
        """`unknown` is the change for a figure whose unit is not in the catalogue."""
        self.refresh()
        changes: dict[WarbandMember | None, Keys] = {each: _changes(each, edit) for each in self.members}
        changes[None] = unknown or {}
        selected = [each.with_keys(changes[self.member(each.keys)]) for each in self.state.selected_figures]
        try:
            for keys in changes.values():
                FigureForm.model_validate(merge_keys({"unit": "any", "at": [0, 0]}, keys))
        except ValidationError:
            self.state.ui.notify("That would make a list or a name too long for a scenario.")
            return
        merge_key = (name, self.ids) if merge else None
        self.state.change(f"Change {name}", figures.update(self.state.draft, selected), merge_key)

    def rename(self, name: str) -> None:
        """Rename the first figure. Raises ValueError if the name is taken."""
        draft = naming.rename_figure(self.state.draft, self.ids[0], name)
        self.state.change("Rename figure", draft, ("name", self.ids))

    def put(self, name: str, key: str, value: object) -> None:
        self.edit(name, lambda member: member.change(**{key: value}))
