"""Copying and pasting traps, chests, notes and triggers, and the names of pasted doors."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from game.board.layout import Door
from game.content.names import folded
from game.editing.scenario import feature_names, features
from game.editing.scenario.draft import Keys, ScenarioDraft
from game.editing.scenario.features import ON_SQUARES, Kind
from game.editing.scenario.shapes import Area

Copied = tuple[tuple[Kind, Keys], ...]


def features_in(draft: ScenarioDraft, area: Area, doors: Iterable[Door]) -> Copied:
    """Those wholly inside, and the triggers that wait for one of its chests or of these doors."""
    every = [(ref.kind, keys) for ref, keys in features.each_of(draft, *ON_SQUARES)]
    inside = [(kind, keys) for kind, keys in every if features.lies_in(keys, area)]
    names = [door.name for door in doors] + [keys.get("name", "") for _, keys in inside]
    locks = set(map(folded, filter(None, names)))
    opened = [each for each in every if folded(each[1].get("when", {}).get("opens", "")) in locks]
    return tuple(inside + [each for each in opened if each not in inside])


def with_free_names(draft: ScenarioDraft, doors: Sequence[Door], copied: Copied) -> tuple[list[Door], Copied]:
    """A name that the draft has gets a number, and the copied triggers use the new one."""
    taken, new_names = feature_names.lock_names(draft), dict[str, str]()

    def claim(name: str) -> str:
        taken.append(new_names.setdefault(folded(name), feature_names.free_name(name, taken)))
        return taken[-1]

    named_doors = [replace(door, name=claim(door.name)) if door.name else door for door in doors]
    named = [(kind, {**x, "name": claim(x["name"])} if "name" in x else x) for kind, x in copied]
    return named_doors, tuple(
        (kind, feature_names.trigger_renamed(x, feature_names.LOCK_KEYS, new_names) if "when" in x else x)
        for kind, x in named
    )


def add_copies(draft: ScenarioDraft, copied: Copied, copy_for: Callable[[Keys], Keys]) -> ScenarioDraft:
    """`copy_for` brings the definitions along. A trigger that stayed behind in a cut is not doubled."""
    for kind in ON_SQUARES:
        old, size = features.of_kind(draft, kind), (draft.layout.width, draft.layout.height)
        landed = filter(None, (features.cropped(keys, *size) for each, keys in copied if each is kind))
        new = [keys for keys in landed if kind is not Kind.TRIGGER or keys not in old]
        draft = features.with_list(draft, kind, [*old, *copy_for({kind.value: new})[kind.value]])
    return draft
