"""A map with its secret doors, and all that lies behind them, taken out."""

from collections.abc import Iterable, Set
from dataclasses import replace

from game.board.flood_fill import flood
from game.board.layout import SOLID, Edge, Ground, Layout, Square
from game.board.secret_doors import false_rock, secret_doors
from game.content.scenario.features import Block


def without_secret_rooms(layout: Layout, starts: Iterable[Square], grows_trees: bool) -> Layout:
    """Only what can be reached from `starts` without a secret door is left. The rest is rock.

    Sealed ground is filled even if no secret door leads to it, so that the filling proves nothing.
    With `grows_trees`, a secret place hedged by trees is filled with more, since rock would stand out.
    """
    secret = {edge for door in layout.doors if door.secret for edge in door.edges}
    barriers, squares = layout.walls | secret, Block((0, 0), (layout.width - 1, layout.height - 1)).squares
    floor = {at for at in squares if layout.ground(at) not in SOLID}
    open_to_all = _reach(floor.intersection(starts), floor, barriers) or _likely_public(layout, floor, secret)
    behind = _reach(open_to_all, floor, layout.walls) - open_to_all
    # Trees and pillars are seen, and seen past, though nobody can walk there.
    not_rock = {at for at in squares if layout.ground(at) != Ground.ROCK}
    shown = _reach(open_to_all, not_rock, barriers)
    woods = (part for part in _regions(not_rock - shown, barriers) if _has_tree_at_edge(layout, part))
    shown.update(*filter(behind.isdisjoint, woods))  # such as those outside a ruin's walls
    shown -= set() if grows_trees else behind
    shown -= {at for number in secret_doors(layout) for at in _doorway(layout, number, shown)}

    def letter(at: Square) -> str:
        return Ground.ROCK if at not in shown else Ground.TREE if at in behind else layout.ground(at)

    def stands_free(edge: Edge) -> bool:
        """A wall against rock bars nothing more, and might mark where a secret door is."""
        return all(at in shown and at not in behind for at in edge if layout.contains(at))

    public = shown - behind
    return Layout(
        tuple("".join(letter((x, y)) for x in range(layout.width)) for y in range(layout.height)),
        layout.theme,
        frozenset(filter(stands_free, barriers)),
        frozenset(filter(stands_free, layout.low_walls)),
        tuple(
            door.plain
            for door in layout.doors
            if not door.secret and not all(map(public.isdisjoint, door.edges))
        ),
    )


def _doorway(layout: Layout, number: int, shown: Set[Square]) -> tuple[Square, ...]:
    """A secret door's false rock. A passage that would end at the door in any case keeps its whole length."""
    if not (squares := false_rock(layout, number)):
        return ()
    (x, y), (last_x, last_y) = squares[0], squares[-1]
    beyond = next(at for at in layout.doors[number].edges[0] if at != (x, y))
    dx, dy = x - beyond[0], y - beyond[1]  # away from the door
    sides = (x + dx - abs(dy), y + dy - abs(dx)), (last_x + dx + abs(dy), last_y + dy + abs(dx))
    is_passage = all(layout.ground(at) == Ground.ROCK for at in sides)
    return () if is_passage and beyond not in shown else squares


def _reach(starts: Set[Square], ground: Set[Square], barriers: Set[Edge]) -> set[Square]:
    return flood(starts, ground.__contains__, barriers)


def _regions(ground: Set[Square], barriers: Set[Edge]) -> list[set[Square]]:
    regions, done = [], set[Square]()
    for at in sorted(ground):
        if at not in done:
            regions.append(_reach({at}, ground, barriers))
            done |= regions[-1]
    return regions


def _has_tree_at_edge(layout: Layout, part: Set[Square]) -> bool:
    at_edge = ((x, y) for x, y in part if x in (0, layout.width - 1) or y in (0, layout.height - 1))
    return Ground.TREE in map(layout.ground, at_edge)


def _likely_public(layout: Layout, floor: Set[Square], secret: Set[Edge]) -> set[Square]:
    """With no party to start from: of the parts that secret doors join, the one with a way off the map.

    If none has, or several have, it is the largest.
    """

    def rank(part: Set[Square]) -> tuple[bool, int]:
        outward = (
            ((x, y), (x + dx, y + dy)) for x, y in part for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
        )
        ways_out = (tuple(sorted(step)) for step in outward if not layout.contains(step[1]))
        return not barriers.issuperset(ways_out), len(part)

    barriers = layout.walls | secret
    joined = _regions(floor, layout.walls)
    return {at for whole in joined for at in max(_regions(whole, barriers), key=rank)}


def used_part(layout: Layout) -> Block:
    """All that is not rock, and one square round it. More rock than that would hint at a hidden room."""
    rows = [(y, row) for y, row in enumerate(layout.rows) if row.strip(Ground.ROCK)]
    if not rows:
        return Block((0, 0), (layout.width - 1, layout.height - 1))
    left = min(len(row) - len(row.lstrip(Ground.ROCK)) for _, row in rows)
    right = max(len(row.rstrip(Ground.ROCK)) for _, row in rows)
    end = min(right, layout.width - 1), min(rows[-1][0] + 1, layout.height - 1)
    return Block((max(0, left - 1), max(0, rows[0][0] - 1)), end)


def cropped(layout: Layout, part: Block) -> Layout:
    (left, top), (right, bottom) = part.start, part.to

    def moved(at: Square) -> Square:
        return at[0] - left, at[1] - top

    def within(corner: Square) -> Square:
        """A wide door may run on into the rock that is cut off."""
        return moved((min(max(corner[0], left), right + 1), min(max(corner[1], top), bottom + 1)))

    return replace(
        layout,
        rows=tuple(row[left : right + 1] for row in layout.rows[top : bottom + 1]),
        walls=frozenset((moved(a), moved(b)) for a, b in layout.walls),
        low_walls=frozenset((moved(a), moved(b)) for a, b in layout.low_walls),
        doors=tuple(door.moved(within) for door in layout.doors),
    )
