"""Edits to the kinds of trap that a scenario defines."""

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.limits import MAX_DEFINED
from game.content.library.reading import Library
from game.content.names import folded
from game.editing.scenario import feature_names, features
from game.editing.scenario.draft import Keys, ScenarioDraft, merge_keys
from game.editing.scenario.features import Kind


def own_kinds(draft: ScenarioDraft) -> Keys:
    kinds: Keys = draft.keys.get("traps", {})
    return kinds


def with_kind(draft: ScenarioDraft, name: str, keys: Keys | None) -> ScenarioDraft:
    return draft.with_keys({"traps": merge_keys(own_kinds(draft), {name: keys}) or None})


def copy_kind(
    draft: ScenarioDraft, catalogue: Catalogue, library: Library, base: str
) -> tuple[ScenarioDraft, str]:
    """Also returns the copy's name. Raises ValueError if there is no room for it."""
    own = {folded(name): keys for name, keys in own_kinds(draft).items()}
    if len(own) >= MAX_DEFINED:
        raise ValueError(f"The limit is {MAX_DEFINED} kinds of trap.")
    keys = own.get(folded(base)) or library.definitions.raw["traps"].rows[base].keys
    assert isinstance(keys, dict)  # or it would not be in the catalogue
    stem = f"custom {base.removeprefix('custom ')}"[:70].strip()
    name = feature_names.free_name(stem, [*own, *catalogue.traps.entries])
    return with_kind(draft, name, {key: value for key, value in keys.items() if folded(key) != "also"}), name


def _replace_uses(draft: ScenarioDraft, catalogue: Catalogue, old: str, new: str | None) -> ScenarioDraft:
    """With None, those traps are removed."""

    def is_old(name: str) -> bool:
        return folded(catalogue.traps.name_of(name) or name) == folded(old)

    def on_floor(trap: Keys) -> Keys | None:
        return trap if not is_old(trap["kind"]) else {**trap, "kind": new} if new else None

    def in_chest(chest: Keys) -> Keys:
        return merge_keys(chest, {"trap": new}) if "trap" in chest and is_old(chest["trap"]) else chest

    return features.change_all(features.change_all(draft, Kind.TRAP, on_floor), Kind.CHEST, in_chest)


def rename_kind(draft: ScenarioDraft, catalogue: Catalogue, old: str, new: str) -> ScenarioDraft:
    """Its traps take the new name too. Raises ValueError if the name will not do."""
    if not folded(new):
        raise ValueError("A kind of trap needs a name.")
    if folded(new) != folded(old) and (
        catalogue.traps.get(new) or folded(new) in map(folded, own_kinds(draft))
    ):
        raise ValueError("Another kind of trap has this name.")
    kinds = {new if name == old else name: keys for name, keys in own_kinds(draft).items()}
    return _replace_uses(draft, catalogue, old, new).with_keys({"traps": kinds})


def delete_kind(draft: ScenarioDraft, catalogue: Catalogue, library: Library, name: str) -> ScenarioDraft:
    """Its traps go with it, unless the game or the library has a kind of that name."""
    if not library.catalogue.traps.get(name):
        draft = _replace_uses(draft, catalogue, name, None)
    return with_kind(draft, name, None)
