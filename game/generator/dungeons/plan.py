"""Which rooms a dungeon has, which are joined, and by what kind of door. Each room has a cell of a grid."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from random import Random

from game.generator.maps.map_builder import neighbours
from game.generator.tables import SiteForm

Cell = tuple[int, int]
Pair = frozenset[Cell]

_ROOMS_FOR_A_VAULT = 5
_ROOMS_FOR_A_SECOND_LOCK = 8
_CELLS_FOR_A_LONG_LOOP = 6  # with fewer, no loop reaches a third column
_SPARE_CELLS = 1.3  # cells in the grid for each room, so that the outline is ragged
_STUCK = 0.3  # of the doors that are not otherwise fastened


class Way(StrEnum):
    PASSAGE = "passage"
    OPEN = "open"  # a door that stands open
    DOOR = "door"
    STUCK = "stuck"
    LOCKED = "locked"
    BARRED = "barred"
    SECRET = "secret"


_FREE = frozenset({Way.PASSAGE, Way.OPEN, Way.DOOR, Way.STUCK})  # any party gets through these unaided


@dataclass(slots=True)
class Link:
    near: Cell  # the end that is nearer to the entrance
    far: Cell
    way: Way = Way.PASSAGE
    key: str = ""
    name: str = ""  # of its door


@dataclass(frozen=True, slots=True)
class FloorPlan:
    cells: tuple[Cell, ...]  # in order of their distance from the entrance
    links: tuple[Link, ...]
    last: Cell  # the chief's room, which has a way out to the east
    vault: Cell | None  # a dead end behind a secret or barred door

    @property
    def entry(self) -> Cell:
        return self.cells[0]

    @property
    def free_cells(self) -> list[Cell]:
        """Those that can be reached with no key, and by no secret or barred door."""
        pairs = [frozenset((each.near, each.far)) for each in self.links if each.way in _FREE]
        return list(_routes_from(self.entry, pairs))


def make_plan(rng: Random, rooms: int, site: SiteForm, is_siege: bool) -> FloorPlan:
    """Two routes that share no passage lead to the last room. In a siege, foes can walk both of them."""
    while not (found := _try_cells(rng, rooms)):
        pass
    cells, routes, vault = found
    entry, last = routes[0][0], routes[0][-1]
    main = [pair for route in routes for pair in _steps(route)]
    branches = _branches(rng, cells, main)
    spare = [pair for pair in _adjacent(cells) if pair not in main + branches]
    order = list(_routes_from(entry, main + branches))

    def links_of(pairs: Iterable[Pair]) -> list[Link]:
        ends = (sorted(pair, key=order.index) for pair in pairs)
        return [Link(near, far, _usual_way(rng, site, is_siege)) for near, far in ends]

    through, side, short_cuts = links_of(main), links_of(branches), links_of(spare)
    rng.shuffle(short_cuts)
    del short_cuts[1 + rooms // 5 :]
    # With no short cut and no vault, one of the two routes has the secret.
    hidden = short_cuts or ([] if vault else through[-1:])
    ways = [Way.SECRET, Way.BARRED] if not vault else rng.sample([Way.SECRET, Way.BARRED], 2)
    for link, way in zip(hidden, ways, strict=False):
        link.way = way
    _lock(rng, site, [] if is_siege else through, side, entry, last, rooms)
    links = through + side + short_cuts
    if vault:
        has_secret = any(each.way is Way.SECRET for each in links)
        way = Way.BARRED if has_secret and rng.random() < 0.5 else Way.SECRET
        beside = rng.choice([each for each in order if each in neighbours(vault) and each != entry])
        links.append(Link(beside, vault, way, name="vault door"))
    return FloorPlan((*order, *filter(None, [vault])), tuple(links), last, vault)


def _try_cells(rng: Random, rooms: int) -> tuple[list[Cell], list[list[Cell]], Cell | None] | None:
    """The cells but the vault's, the two routes, and the vault. None if this try will not do."""
    rows = 2 if rooms < 7 else 3 if rooms < 11 else 4
    columns = math.ceil(rooms * _SPARE_CELLS / rows)
    cells = [(0, rng.randrange(rows))]

    def free_beside(among: list[Cell]) -> list[Cell]:
        beside = {at for each in among for at in neighbours(each) if at not in cells}
        return sorted((x, y) for x, y in beside if 0 <= x < columns and 0 <= y < rows)

    has_vault = rooms >= _ROOMS_FOR_A_VAULT
    while len(cells) < rooms - has_vault:
        cells.append(rng.choice(free_beside(cells[-2:]) or free_beside(cells)))
    pairs = _adjacent(cells)
    rng.shuffle(pairs)
    *_, first = _routes_from(cells[0], pairs).values()
    last = first[-1]
    second = _routes_from(cells[0], [each for each in pairs if each not in _steps(first)]).get(last)
    vault = rng.choice(free_beside(cells[1:])) if has_vault else None
    is_shut_in = any(y == last[1] and x > last[0] for x, y in (*cells, vault or last))
    is_too_near = last[0] < max(cells)[0] and len(cells) >= _CELLS_FOR_A_LONG_LOOP
    if not second or is_shut_in or is_too_near:
        return None
    top = min(y for _, y in (*cells, vault or last))
    return None if top else (cells, [first, second], vault)


def _adjacent(cells: list[Cell]) -> list[Pair]:
    return [frozenset((a, b)) for a in cells for b in neighbours(a) if a < b and b in cells]


def _steps(route: list[Cell]) -> list[Pair]:
    return [frozenset(each) for each in pairwise(route)]


def _routes_from(start: Cell, pairs: Collection[Pair]) -> dict[Cell, list[Cell]]:
    """The shortest route to each cell that can be reached, the nearest first."""
    routes, queue = {start: [start]}, [start]
    for cell in queue:
        for other in (each for pair in pairs if cell in pair for each in pair if each not in routes):
            routes[other] = [*routes[cell], other]
            queue.append(other)
    return routes


def _branches(rng: Random, cells: list[Cell], main: list[Pair]) -> list[Pair]:
    """The passages that join every other room to the two routes."""
    joined, branches = {cell for pair in main for cell in pair}, []
    while choices := [pair for pair in _adjacent(cells) if len(pair & joined) == 1]:
        branches.append(rng.choice(choices))
        joined |= branches[-1]
    return branches


def _usual_way(rng: Random, site: SiteForm, is_siege: bool) -> Way:
    has_door, is_stuck = rng.random() < site.doors, rng.random() < _STUCK
    if not has_door:
        return Way.PASSAGE
    return Way.OPEN if is_siege else Way.STUCK if is_stuck else Way.DOOR


def _lock(
    rng: Random, site: SiteForm, through: list[Link], side: list[Link], entry: Cell, last: Cell, rooms: int
) -> None:
    """No door of the first room is locked, so there is always another room to keep a key in."""
    inner, outer = (
        [each for each in links if each.near != entry and each.way in _FREE] for links in (through, side)
    )
    to_chief = [each for each in inner if last in (each.near, each.far)]
    first = to_chief if rng.random() < 0.4 else rng.sample(inner, min(1, len(inner)))
    second = rng.sample(outer, min(1, len(outer))) if rooms >= _ROOMS_FOR_A_SECOND_LOCK or not first else []
    for links, key in zip((first, second), rng.sample(site.keys, 2), strict=True):
        for link in links:
            link.way, link.key = Way.LOCKED, key
