"""Edits to a draft's doors, traps, chests, notes and triggers. Each is handled as its keys in the file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from game.board.layout import Square
from game.content.scenario.form import MAX_FEATURES, DoorForm
from game.content.scenario.map_reader import door_of
from game.editing.scenario.draft import Keys, ScenarioDraft, door_keys, merge_keys
from game.editing.scenario.shapes import Area, area_between, area_contains, shift

NEW_NOTE_TEXT = "Describe this place."  # a file cannot hold a note with no text


class Kind(StrEnum):
    """The value is the key of its list in the file."""

    DOOR = "doors"
    TRAP = "traps"
    CHEST = "chests"
    NOTE = "notes"
    TRIGGER = "triggers"

    @property
    def noun(self) -> str:
        return self.removesuffix("s")


ON_SQUARES = (Kind.TRAP, Kind.CHEST, Kind.NOTE, Kind.TRIGGER)  # a door is on edges, and is in the layout


class FeatureRef(NamedTuple):
    kind: Kind
    number: int  # its index in its list


def of_kind(draft: ScenarioDraft, kind: Kind) -> Sequence[Keys]:
    if kind is Kind.DOOR:
        return [door_keys(door) for door in draft.layout.doors]
    listed: Sequence[Keys] = (draft.keys if kind is Kind.TRIGGER else draft.map_keys).get(kind, ())
    return listed


def each_of(draft: ScenarioDraft, *kinds: Kind) -> Iterator[tuple[FeatureRef, Keys]]:
    for kind in kinds:
        for number, keys in enumerate(of_kind(draft, kind)):
            yield FeatureRef(kind, number), keys


def keys_of(draft: ScenarioDraft, ref: FeatureRef) -> Keys | None:
    """None if an edit has removed it."""
    if ref.kind is Kind.DOOR:
        return next(map(door_keys, draft.layout.doors[ref.number :]), None)
    return next(iter(of_kind(draft, ref.kind)[ref.number :]), None)


def with_list(draft: ScenarioDraft, kind: Kind, listed: Sequence[Keys]) -> ScenarioDraft:
    if list(listed) == list(of_kind(draft, kind)):
        return draft
    if kind is Kind.DOOR:
        doors = tuple(door_of(DoorForm.model_validate(keys)) for keys in listed)
        return replace(draft, layout=replace(draft.layout, doors=doors))
    changes = {kind.value: list(listed[:MAX_FEATURES]) or None}
    return draft.with_keys(changes) if kind is Kind.TRIGGER else draft.with_map_keys(changes)


def add(draft: ScenarioDraft, kind: Kind, keys: Keys) -> ScenarioDraft:
    return with_list(draft, kind, [*of_kind(draft, kind), keys])


def put(draft: ScenarioDraft, ref: FeatureRef, keys: Keys | None) -> ScenarioDraft:
    """With None, the feature is removed."""
    old = of_kind(draft, ref.kind)
    new = [] if keys is None or ref.number >= len(old) else [keys]
    return with_list(draft, ref.kind, [*old[: ref.number], *new, *old[ref.number + 1 :]])


def with_keys(draft: ScenarioDraft, ref: FeatureRef, changes: Keys) -> ScenarioDraft:
    return put(draft, ref, merge_keys(keys_of(draft, ref) or {}, changes))


def change_all(draft: ScenarioDraft, kind: Kind, change: Callable[[Keys], Keys | None]) -> ScenarioDraft:
    """A result of None removes the feature."""
    return with_list(draft, kind, [keys for keys in map(change, of_kind(draft, kind)) if keys is not None])


# Places.


def block_keys(start: Square, end: Square) -> dict[str, list[int]]:
    return {"from": list(map(min, start, end)), "to": list(map(max, start, end))}


def area_of(keys: Keys) -> Area | None:
    """The squares of anything but a door. Of triggers, only those that wait for an entry have any."""
    if "at" in keys:
        return area_between(keys["at"], keys["at"])
    block = keys["when"].get("enters") if "when" in keys else keys
    return area_between(block["from"], block["to"]) if block else None


def with_area(keys: Keys, start: Square, end: Square) -> Keys:
    if "at" in keys:
        return {**keys, "at": list(start)}
    block = block_keys(start, end)
    return {**keys, "when": {**keys["when"], "enters": block}} if "when" in keys else {**keys, **block}


def moved(keys: Keys, move: Callable[[Square], Square]) -> Keys:
    return with_area(keys, *map(move, area)) if (area := area_of(keys)) else keys


def lies_in(keys: Keys, area: Area) -> bool:
    own = area_of(keys)
    return bool(own and all(area_contains(area, end) for end in own))


def change_inside(draft: ScenarioDraft, area: Area, change: Callable[[Keys], Keys | None]) -> ScenarioDraft:
    """Change each feature on squares that lies wholly inside the area."""
    for kind in ON_SQUARES:
        draft = change_all(draft, kind, lambda keys: change(keys) if lies_in(keys, area) else keys)
    return draft


def cropped(keys: Keys, width: int, height: int) -> Keys | None:
    """The part of it that is on a map of this size."""
    if not (area := area_of(keys)):
        return keys
    (x0, y0), (x1, y1) = area
    if x1 < 0 or y1 < 0 or x0 >= width or y0 >= height:
        return None
    return with_area(keys, (max(0, x0), max(0, y0)), (min(width - 1, x1), min(height - 1, y1)))


def square_of(draft: ScenarioDraft, ref: FeatureRef) -> Square | None:
    """Where to look for it."""
    if (keys := keys_of(draft, ref)) is None:
        return None
    if ref.kind is Kind.DOOR:
        return next(at for at in draft.layout.doors[ref.number].edges[0][::-1] if draft.layout.contains(at))
    return area[0] if (area := area_of(keys)) else None


def at_square(draft: ScenarioDraft, at: Square, *kinds: Kind) -> list[FeatureRef]:
    areas = ((ref, area_of(keys)) for ref, keys in each_of(draft, *kinds))
    return [ref for ref, area in areas if area and area_contains(area, at)]


def move(draft: ScenarioDraft, ref: FeatureRef, by: Square) -> ScenarioDraft:
    """Nothing moves if it would leave the map."""
    if (keys := keys_of(draft, ref)) is None or by == (0, 0):
        return draft
    if ref.kind is Kind.DOOR:
        return _move_door(draft, ref.number, by)
    new, layout = moved(keys, partial(shift, by)), draft.layout
    return put(draft, ref, new) if lies_in(new, ((0, 0), (layout.width - 1, layout.height - 1))) else draft


def _move_door(draft: ScenarioDraft, number: int, by: Square) -> ScenarioDraft:
    """A door that moves into a wall leaves wall behind it. It does not move onto another door."""
    layout, old = draft.layout, draft.layout.doors[number]
    new, before, after = old.moved(partial(shift, by)), layout.doors[:number], layout.doors[number + 1 :]
    edges = set(new.edges)
    if any(edges.intersection(each.edges) for each in (*before, *after)):
        return draft
    if not all(layout.contains(a) or layout.contains(b) for a, b in edges):
        return draft
    walls = (layout.walls.union(old.edges) if edges & layout.walls else layout.walls) - edges
    layout = replace(layout, walls=walls, low_walls=layout.low_walls - edges, doors=(*before, new, *after))
    return replace(draft, layout=layout)


def title_of(ref: FeatureRef, keys: Keys) -> str:
    """Such as "Chest at 19, 6"."""
    if ref.kind is Kind.TRIGGER:
        return f"Trigger {ref.number + 1}"
    x, y = keys.get("at") or keys["from"]
    name = str(keys.get("name") or keys.get("kind") or ref.kind.noun)
    return f"{name[:1].upper()}{name[1:]} at {x}, {y}"
