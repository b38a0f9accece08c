"""What is a wall, a door, water or rough ground, guessed from the names and properties that people use."""

import re
from collections.abc import Iterable, Iterator, Sequence

from game.content.importers.terrain_candidates import Meaning
from game.content.importers.tiled.forms import FALSE, Labelled, Tileset, WangSet

# Where several apply, the first wins.
_WORDS = {
    Meaning.DOOR: re.compile(r"doors?|gates?|doorways?"),
    Meaning.WALL: re.compile(
        r"walls?|colli[ds]\w*|solids?|block(s|ed|ing|ers?)?|obstacles?|impassable|unwalkable"
    ),
    Meaning.WATER: re.compile(r"water|rivers?"),
    Meaning.ROUGH: re.compile(r"rough|difficult"),
}
_NOT = {"no", "non", "not", "shadow", "shadows", "floor", "decor", "decoration", "decorations"}
_NAMING = ("type", "terrain", "tags")  # properties whose value is read as a name
_PASSABLE = ("walkable", "passable")
_COST = "movementcost"


def _words(text: str) -> list[str]:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200])
    return re.findall(r"[a-z]+", re.sub("[&+,]", " and ", text).lower())


def _named(text: str, is_layer: bool = False) -> Meaning | None:
    words = _words(text) if text else []
    if not words or not _NOT.isdisjoint(words):
        return None
    found = [meaning for meaning, pattern in _WORDS.items() if any(map(pattern.fullmatch, words))]
    # "Walls and doors" is mostly wall, but a tile called "wall door" is a door.
    if Meaning.WALL in found and ("walls" in words or "and" in words or (is_layer and "wall" in words)):
        return Meaning.WALL
    return found[0] if found else None


def _flag(key: str) -> Meaning | None:
    return _named(key.removeprefix("is"))


def _first(meanings: Iterable[Meaning | None]) -> Meaning | None:
    found = set(meanings)
    return next((meaning for meaning in _WORDS if meaning in found), None)


def meaning_of(each: Labelled, is_layer: bool = False, by_name: bool = True) -> Meaning | None:
    if not ((properties := each.properties) or each.name or each.type or each.kind):
        return None
    names = [*(properties.get(key, "") for key in _NAMING), each.kind, each.type]
    classes = [_named(name, is_layer) for name in names]
    if Meaning.DOOR in classes:  # a door is often solid too
        return Meaning.DOOR
    flagged = _first(_flag(key) for key, value in properties.items() if value not in FALSE)
    if meaning := flagged or next(filter(None, classes), None) or _named(each.name * by_name, is_layer):
        return meaning
    if any(properties.get(key) in ("false", "0", "no") for key in _PASSABLE):
        return Meaning.WALL
    cost = properties.get(_COST, "")
    return Meaning.ROUGH if re.fullmatch(r"\d{1,9}(\.\d*)?", cost) and float(cost) > 1 else None


def denied_by(each: Labelled) -> set[Meaning | None]:
    """What it says that it is not, as with `collides = false`. That overrides what it would inherit."""
    denied = {
        _flag(key)
        for key, value in each.properties.items()
        if value == "false" and len(_words(key.removeprefix("is"))) == 1
    }
    return denied | {Meaning.WALL for key in _PASSABLE if each.properties.get(key) == "true"}


def unread_properties(each: Labelled) -> Iterator[str]:
    for key, value in each.properties.items():
        if not (_flag(key) or key in (*_PASSABLE, _COST) or (key in _NAMING and _named(value))):
            yield key


def terrains_of(tileset: Tileset) -> dict[int, list[tuple[Labelled, Meaning | None]]]:
    """For each tile, the terrains that make up at least half of it."""
    found: dict[int, list[tuple[Labelled, Meaning | None]]] = {}

    def add(tile: int, parts: Sequence[int], terrains: Sequence[tuple[Labelled, Meaning | None]]) -> None:
        for index in sorted(set(parts)):
            if 0 <= index < len(terrains) and 2 * parts.count(index) >= len(parts):
                found.setdefault(tile, []).append(terrains[index])

    old = [(terrain, meaning_of(terrain)) for terrain in tileset.terrains]
    for tile in tileset.tiles:
        add(tile.id, tile.terrain, old)
    for wangset in tileset.wangsets:
        colours = _colours(wangset)
        # Before Tiled 1.5, edges had colours of their own, numbered apart from those of corners.
        first_edge = len(wangset.colors) + len(wangset.cornercolors) if wangset.edgecolors else 0
        for each in wangset.wangtiles:
            corners = [number - 1 for number in each.wangid[1::2]]
            edges = [first_edge + number - 1 for number in each.wangid[::2] if number]
            # A corner with no terrain is bare ground. An edge with none is only where a path does not go.
            add(each.tileid, edges + [n for n in corners if n >= 0] if edges else corners, colours)
    return found


def terrain_meaning(terrains: Iterable[tuple[Labelled, Meaning | None]]) -> Meaning | None:
    return _first(meaning for _, meaning in terrains)


def _colours(wangset: WangSet) -> list[tuple[Labelled, Meaning | None]]:
    """If none of them means anything, they mean what their set does."""
    colours = [(each, meaning_of(each)) for each in wangset.all_colours]
    if any(meaning for _, meaning in colours):
        return colours
    whole = meaning_of(wangset)
    return [(each, whole if _NOT.isdisjoint(_words(each.name)) else None) for each, _ in colours]
