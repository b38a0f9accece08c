"""Guessing what is a wall, a door, water or rough ground from the names and properties in a map."""

import re
from collections.abc import Iterable, Iterator, Sequence

from game.content.importers.terrain_candidates import TerrainKind
from game.content.importers.tiled.forms import FALSE_VALUES, Labelled, Tileset, WangSet

# Where several apply, the first wins.
_PATTERNS = {
    TerrainKind.DOOR: re.compile(r"doors?|gates?|doorways?"),
    TerrainKind.WALL: re.compile(
        r"walls?|colli[ds]\w*|solids?|block(s|ed|ing|ers?)?|obstacles?|impassable|unwalkable"
    ),
    TerrainKind.WATER: re.compile(r"water|rivers?"),
    TerrainKind.ROUGH: re.compile(r"rough|difficult"),
}
_EXCLUDING_WORDS = {"no", "non", "not", "shadow", "shadows", "floor", "decor", "decoration", "decorations"}
_NAME_KEYS = ("type", "terrain", "tags")  # properties whose value is read as a name
_PASSABLE_KEYS = ("walkable", "passable")
_COST_KEY = "movementcost"
Terrain = tuple[Labelled, TerrainKind | None]


def _words(text: str) -> list[str]:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200])
    return re.findall(r"[a-z]+", re.sub("[&+,]", " and ", text).lower())


def _name_kind(text: str, is_layer: bool = False) -> TerrainKind | None:
    words = _words(text) if text else []
    if not words or not _EXCLUDING_WORDS.isdisjoint(words):
        return None
    found = [kind for kind, pattern in _PATTERNS.items() if any(map(pattern.fullmatch, words))]
    # "Walls and doors" is mostly wall, but a tile called "wall door" is a door.
    if TerrainKind.WALL in found and ("walls" in words or "and" in words or (is_layer and "wall" in words)):
        return TerrainKind.WALL
    return found[0] if found else None


def _flag_kind(key: str) -> TerrainKind | None:
    return _name_kind(key.removeprefix("is"))


def first_kind(kinds: Iterable[TerrainKind | None]) -> TerrainKind | None:
    found = set(kinds)
    return next((kind for kind in _PATTERNS if kind in found), None)


def guess_kind(item: Labelled, is_layer: bool = False, by_name: bool = True) -> TerrainKind | None:
    if not ((properties := item.properties) or item.name or item.type or item.kind):
        return None
    names = [*(properties.get(key, "") for key in _NAME_KEYS), item.kind, item.type]
    classes = [_name_kind(name, is_layer) for name in names]
    if TerrainKind.DOOR in classes:  # a door is often solid too
        return TerrainKind.DOOR
    flagged = first_kind(_flag_kind(key) for key, value in properties.items() if value not in FALSE_VALUES)
    if kind := flagged or next(filter(None, classes), None) or _name_kind(item.name * by_name, is_layer):
        return kind
    if any(properties.get(key) in ("false", "0", "no") for key in _PASSABLE_KEYS):
        return TerrainKind.WALL
    cost = properties.get(_COST_KEY, "")
    return TerrainKind.ROUGH if re.fullmatch(r"\d{1,9}(\.\d*)?", cost) and float(cost) > 1 else None


def ruled_out(item: Labelled) -> set[TerrainKind | None]:
    """The kinds that it rules out, as with `collides = false`. That overrides what it would inherit."""
    false_keys = (key for key, value in item.properties.items() if value == "false")
    denied = {_flag_kind(key) for key in false_keys if len(_words(key.removeprefix("is"))) == 1}
    return denied | {TerrainKind.WALL for key in _PASSABLE_KEYS if item.properties.get(key) == "true"}


def unread_properties(item: Labelled) -> Iterator[str]:
    for key, value in item.properties.items():
        has_name = key in _NAME_KEYS and _name_kind(value)
        if not (_flag_kind(key) or key in (*_PASSABLE_KEYS, _COST_KEY) or has_name):
            yield key


def terrains_of(tileset: Tileset) -> dict[int, list[Terrain]]:
    """For each tile, the terrains that make up at least half of it."""
    found: dict[int, list[Terrain]] = {}

    def add(tile: int, parts: Sequence[int], terrains: Sequence[Terrain]) -> None:
        for index in sorted(set(parts)):
            if 0 <= index < len(terrains) and 2 * parts.count(index) >= len(parts):
                found.setdefault(tile, []).append(terrains[index])

    old = [(terrain, guess_kind(terrain)) for terrain in tileset.terrains]
    for tile in tileset.tiles:
        add(tile.id, tile.terrain, old)
    for wangset in tileset.wangsets:
        colours = _colours(wangset)
        # Before Tiled 1.5, edges had colours of their own, numbered apart from those of corners.
        first_edge = len(wangset.colors) + len(wangset.cornercolors) if wangset.edgecolors else 0
        for wangtile in wangset.wangtiles:
            corners = [number - 1 for number in wangtile.wangid[1::2]]
            edges = [first_edge + number - 1 for number in wangtile.wangid[::2] if number]
            # A corner with no terrain is bare ground, but an edge with none only means no path there.
            add(wangtile.tileid, edges + [n for n in corners if n >= 0] if edges else corners, colours)
    return found


def _colours(wangset: WangSet) -> list[Terrain]:
    """If no colour has a terrain kind of its own, they all take their set's."""
    colours = [(each, guess_kind(each)) for each in wangset.all_colours]
    if any(kind for _, kind in colours):
        return colours
    whole = guess_kind(wangset)
    return [(each, whole if _EXCLUDING_WORDS.isdisjoint(_words(each.name)) else None) for each, _ in colours]
