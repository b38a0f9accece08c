"""The names of doors, chests, groups and keys. Whatever refers to one follows when it is renamed."""

from collections.abc import Iterable, Mapping, Set

from game.content.catalogue.catalogue import TABLES, Catalogue
from game.content.catalogue.raw_tables import Rows
from game.content.files.toml_reader import tidy_name
from game.content.names import folded
from game.content.scenario.feature_reader import rows_with_keys
from game.editing.scenario import features, figures
from game.editing.scenario.draft import Keys, ScenarioDraft
from game.editing.scenario.features import FeatureRef, Kind

# The keys of a trigger, and of its `when`, that name each kind of thing.
LOCK_KEYS, GROUP_KEYS = ("opens", "open"), ("roused", "rouse", "arrive")


def _unique(names: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in filter(None, names):
        first.setdefault(folded(name), name)
    return list(first.values())


def _checked(typed: str) -> str:
    try:
        return typed and tidy_name(typed)
    except ValueError as error:
        raise ValueError(f"This name {error}.") from None


def trigger_renamed(trigger: Keys, keys: Iterable[str], new_names: Mapping[str, str]) -> Keys:
    """`new_names` is by folded name."""
    changed = {**trigger, "when": dict(trigger["when"])}
    for key in keys:
        if key in trigger["when"]:
            changed["when"][key] = new_names.get(folded(old := trigger["when"][key]), old)
        elif key in trigger:
            changed[key] = list(dict.fromkeys(new_names.get(folded(each), each) for each in trigger[key]))
    return changed


def _rename_in_triggers(draft: ScenarioDraft, keys: Iterable[str], old: str, new: str) -> ScenarioDraft:
    return features.change_all(draft, Kind.TRIGGER, lambda x: trigger_renamed(x, keys, {folded(old): new}))


# Doors and chests.


def lock_names(draft: ScenarioDraft) -> list[str]:
    chests = (each.get("name", "") for each in features.of_kind(draft, Kind.CHEST))
    return list(filter(None, (*(door.name for door in draft.layout.doors), *chests)))


def free_name(stem: str, taken: Iterable[str]) -> str:
    used = set(map(folded, taken))
    names = (stem, *(f"{stem[:75].rstrip()} {number}" for number in range(2, len(used) + 3)))
    return next(name for name in names if folded(name) not in used)


def rename_lock(draft: ScenarioDraft, ref: FeatureRef, typed: str) -> ScenarioDraft:
    """For a door or a chest. Raises ValueError if the name is in use, or is empty and needed."""
    old, new = (features.keys_of(draft, ref) or {}).get("name", ""), _checked(typed)
    if new and folded(new) != folded(old) and folded(new) in map(folded, lock_names(draft)):
        raise ValueError("Another door or chest has this name.")
    followed = _rename_in_triggers(draft, LOCK_KEYS, old, new) if old else draft
    if not new and followed != draft:
        raise ValueError(f"A trigger names this {ref.kind.noun}, so it needs a name.")
    return features.with_keys(followed, ref, {"name": new or None})


def with_lock_named(draft: ScenarioDraft, ref: FeatureRef) -> tuple[ScenarioDraft, str]:
    """A door or a chest gets a name when a trigger first needs one. Also returns the name."""
    name = (features.keys_of(draft, ref) or {}).get("name") or free_name(ref.kind.noun, lock_names(draft))
    return features.with_keys(draft, ref, {"name": name}), name


# Groups.


def group_names(draft: ScenarioDraft) -> list[str]:
    return _unique(figure.keys.get("group", "") for figure in draft.figures)


def group_members(draft: ScenarioDraft, group: str) -> set[int]:
    return {x.id for x in draft.figures if "group" in x.keys and folded(x.keys["group"]) == folded(group)}


def set_group(draft: ScenarioDraft, ids: Set[int], typed: str) -> ScenarioDraft:
    """If a whole group joins, that is its new name, which its triggers take too."""
    new = _checked(typed)
    for old in group_names(draft) if new else ():
        if group_members(draft, old) <= ids:
            draft = _rename_in_triggers(draft, GROUP_KEYS, old, new)
    return figures.with_keys(draft, ids, {"group": new or None})


# Keys.


def key_names(draft: ScenarioDraft) -> list[str]:
    chests = (each.get("key", "") for each in features.of_kind(draft, Kind.CHEST))
    return _unique((*(door.key for door in draft.layout.doors), *chests))


def tables_with_keys(draft: ScenarioDraft, below: Catalogue) -> Rows:
    """The draft's own definitions, and an item for each key that is nothing else."""
    return rows_with_keys({table: draft.keys.get(table, {}) for table in TABLES}, key_names(draft), below)


def holds(keys: Keys, item: str) -> bool:
    """For a figure or a chest."""
    return folded(item) in map(folded, keys.get("items", ()))


def set_key(draft: ScenarioDraft, ref: FeatureRef, typed: str, below: Catalogue) -> ScenarioDraft:
    """If the old key was an item only for this lock, whoever has it gets the new one, or loses it."""
    old, new = (features.keys_of(draft, ref) or {}).get("key", ""), _checked(typed)
    changed = features.with_keys(draft, ref, {"key": new or None})
    was_item, is_item = (
        folded(old) in map(folded, tables_with_keys(each, below)["items"]) for each in (draft, changed)
    )
    if is_item or not was_item:
        return changed

    def exchanged(keys: Keys) -> Keys:
        items = [new if folded(each) == folded(old) else each for each in keys["items"]]
        return {"items": list(filter(None, items)) or None}

    for chest, keys in features.each_of(draft, Kind.CHEST):
        if holds(keys, old):
            changed = features.with_keys(changed, chest, exchanged(keys))
    return changed.change_figures(lambda x: x.with_keys(exchanged(x.keys)) if holds(x.keys, old) else x)


def move_item(draft: ScenarioDraft, item: str, holder: FeatureRef | int) -> ScenarioDraft:
    """Give it to a chest, or to the figure with this id, and take it from all others."""

    def changes(keys: Keys, owner: FeatureRef | int) -> Keys:
        others = [each for each in keys.get("items", ()) if folded(each) != folded(item)]
        return (
            {"items": others + [item] * (owner == holder) or None}
            if owner == holder or holds(keys, item)
            else {}
        )

    for chest, keys in features.each_of(draft, Kind.CHEST):
        draft = features.with_keys(draft, chest, changes(keys, chest))
    return draft.change_figures(lambda figure: figure.with_keys(changes(figure.keys, figure.id)))
