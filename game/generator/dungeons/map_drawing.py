"""Draws a plan as a map: a room in each cell, and a passage for each link."""

from dataclasses import dataclass
from itertools import product
from random import Random

from game.board.layout import SOLID, Door, Ground, Layout, Square
from game.generator.dungeons.furnishing import furnish
from game.generator.dungeons.plan import Cell, FloorPlan, Link, Way
from game.generator.maps.map_builder import Box, MapBuilder, neighbours, reachable_squares
from game.generator.tables import RoomForm, SiteForm, skirmish_tables

_GAP = 5  # squares between the spaces of two cells, so that a fight is seldom heard in the next room
_BORDER = 2
_COMPASS = {(1, 0): "east", (-1, 0): "west", (0, 1): "south", (0, -1): "north"}


@dataclass(frozen=True, slots=True)
class Room:
    form: RoomForm
    box: Box
    floor: list[Square]  # where a figure or a chest may be put, which is in no doorway


@dataclass(frozen=True, slots=True)
class Passage:
    link: Link
    squares: list[Square]  # along its middle, from the near room to the far one


@dataclass(frozen=True, slots=True)
class DungeonMap:
    layout: Layout
    plan: FloorPlan
    rooms: dict[Cell, Room]
    passages: list[Passage]
    entrance: Square  # on the west edge
    back_way: Square  # on the east edge


def direction(start: Cell, end: Cell) -> str:
    return _COMPASS[end[0] - start[0], end[1] - start[1]]


def carve(rng: Random, plan: FloorPlan, theme: str, heroes: int) -> DungeonMap:
    return _Carver(rng, plan, theme, heroes).finish()


class _Carver:
    def __init__(self, rng: Random, plan: FloorPlan, theme: str, heroes: int) -> None:
        self.rng, self.plan, self.theme = rng, plan, theme
        self.site: SiteForm = skirmish_tables().sites[theme]
        extra = heroes // 6 + self.site.larger
        self.space = 8 + extra, 6 + extra
        self.least = 5 + extra, 4 + extra
        width, height = (
            (max(cell[axis] for cell in plan.cells) + 1) * (self.space[axis] + _GAP) - _GAP + 2 * _BORDER
            for axis in (0, 1)
        )
        self.builder = MapBuilder(rng, width, height, Ground(self.site.filling))
        self.boxes = {cell: self._box(cell) for cell in plan.cells}
        self.doorways: set[Square] = set()  # kept clear of furniture and figures

    def finish(self) -> DungeonMap:
        builder, plan = self.builder, self.plan
        self._vary_filling()
        for box in self.boxes.values():
            builder.paint(self._outline(box), Ground.OPEN)
        passages = [self._passage(link) for link in plan.links]
        entrance, back_way = self._way_out(plan.entry, -1), self._way_out(plan.last, 1)
        forms = self._room_forms()
        for cell, box in self.boxes.items():
            furnish(builder, box, forms[cell].furnishing, self.doorways)
        layout = builder.connected_layout(self.theme, entrance, Ground(self.site.filling))
        reached = set(reachable_squares(layout, entrance)) - self.doorways
        rooms = {
            cell: Room(forms[cell], box, [at for at in box.squares if at in reached])
            for cell, box in self.boxes.items()
        }
        return DungeonMap(layout, plan, rooms, passages, entrance, back_way)

    def _corner(self, cell: Cell, axis: int) -> int:
        return _BORDER + cell[axis] * (self.space[axis] + _GAP)

    def _box(self, cell: Cell) -> Box:
        sizes = [self.rng.randint(self.least[axis], self.space[axis]) for axis in (0, 1)]
        if cell == self.plan.last:
            sizes = list(self.space)
        elif cell == self.plan.vault:
            sizes = [4 + self.site.larger] * 2
        left, top = (
            self._corner(cell, axis) + self.rng.randint(0, self.space[axis] - sizes[axis]) for axis in (0, 1)
        )
        return Box(left, top, left + sizes[0], top + sizes[1])

    def _vary_filling(self) -> None:
        builder, whole = self.builder, Box(0, 0, self.builder.width, self.builder.height)
        other = Ground.ROCK if Ground(self.site.filling) is Ground.TREE else Ground.TREE
        for _ in range(round(self.site.patches * len(whole.squares) / 20)):
            across, down = self.rng.uniform(1.6, 3.4), self.rng.uniform(1.6, 2.8)
            builder.paint(builder.blob(builder.random_square(whole), across, down), other)
        for box in () if self.site.natural else self.boxes.values():
            builder.paint(box.grown(1).squares, Ground.ROCK)

    def _outline(self, box: Box) -> list[Square]:
        if self.site.natural:
            return self.builder.oval(box)
        corners = {(x, y) for x in (box.left, box.right - 1) for y in (box.top, box.bottom - 1)}
        is_rounded = box.bottom - box.top > 4 and self.rng.random() < 0.3
        return [at for at in box.squares if not (is_rounded and at in corners)]

    def _passage(self, link: Link) -> Passage:
        """Worked out as (along, across), so that the same steps serve for both directions."""
        rng, (first, second) = self.rng, sorted((link.near, link.far))
        axis = int(first[0] == second[0])

        def square(along: int, across: int) -> Square:
            return (across, along) if axis else (along, across)

        one, other = (self.boxes[cell].transposed if axis else self.boxes[cell] for cell in (first, second))
        start, end, is_wide = self._lanes(one, other, link)
        bend, step = self._corner(second, axis) - rng.randint(3, _GAP - 1), 1 if end >= start else -1
        line = [(along, start) for along in range(one.right, bend)]
        line += [(bend, across) for across in range(start, end + step, step)]
        line += [(along, end) for along in range(bend + 1, other.left)]
        inside = [(along, start) for along in range(one.middle[0], one.right)]
        inside += [(along, end) for along in range(other.left, other.middle[0] + 1)]
        for more_along, more_across in product(range(1 + is_wide), repeat=2):
            self._pave([square(along + more_along, across + more_across) for along, across in line], link)
            self._pave([square(along, across + more_across) for along, across in inside], link, True)
            self.doorways.update(
                square(along, across + more_across) for along, across in inside if along in _ends(one, other)
            )
        squares = [square(*each) for each in line]
        if link.way is Way.SECRET:  # it could be glimpsed between trees
            flanks = (at for each in squares for at in neighbours(each))
            self.builder.paint(flanks, Ground.ROCK, Ground.TREE)
        if link.way is Way.PASSAGE:
            self._roughen(squares)
        else:
            # A secret door is in the wall of the near room, and any other in that of the far one.
            in_first = (link.near == first) == (link.way is Way.SECRET)
            along, across, outside = (
                (one.right, start, one.right) if in_first else (other.left, end, other.left - 1)
            )
            beyond = across + 1 + is_wide
            self.builder.paint([square(outside, across - 1), square(outside, beyond)], Ground.ROCK)
            self.builder.doors.append(_door(link, square(along, across), square(along, beyond)))
        return Passage(link, squares if link.near == first else squares[::-1])

    def _lanes(self, one: Box, other: Box, link: Link) -> tuple[int, int, bool]:
        """The rows by which a passage leaves one box and enters the other, and whether it is two wide.

        One with no door bends, so that one room cannot be seen from the next.
        """
        is_wide = link.way is not Way.SECRET and self.rng.random() < self.site.wide
        pairs = list(product(*(range(box.top + 1, box.bottom - 1 - is_wide) for box in (one, other))))
        is_straight = link.way is not Way.PASSAGE and not self.site.natural and self.rng.random() < 0.7
        offset = 0 if is_straight else 2 + is_wide
        self.rng.shuffle(pairs)
        start, end = min(pairs, key=lambda pair: abs(abs(pair[0] - pair[1]) - offset))
        return start, end, is_wide

    def _pave(self, squares: list[Square], link: Link | None = None, is_in_room: bool = False) -> None:
        """No track leads to a secret door, and only a natural site has tracks across its rooms."""
        is_secret = link and link.way is Way.SECRET
        if self.site.tracks and not is_secret and (self.site.natural or not is_in_room):
            self.builder.paint(squares, Ground.ROAD)
        else:
            self.builder.paint(squares, Ground.OPEN, "".join(SOLID))

    def _roughen(self, squares: list[Square]) -> None:
        if self.site.natural:
            verge = [at for each in squares for at in neighbours(each) if self.rng.random() < 0.35]
            self.builder.paint(verge, Ground.OPEN, "".join(SOLID))

    def _way_out(self, cell: Cell, heading: int) -> Square:
        box, (x, y) = self.boxes[cell], self.boxes[cell].middle
        edge = self.builder.width - 1 if heading > 0 else 0
        self._pave([(along, y) for along in range(x, edge + heading, heading)])
        wall = box.right - 1 if heading > 0 else box.left
        beside = [(along, y - 1) for along in range(wall - heading, edge + heading, heading)]
        self.builder.paint(beside, Ground.ROAD if self.site.tracks and not self.site.natural else Ground.OPEN)
        self.doorways.update(((wall, y), (wall, y - 1)))
        return edge, y

    def _room_forms(self) -> dict[Cell, RoomForm]:
        suitable = [each for each in skirmish_tables().rooms if self.theme in each.themes]
        self.rng.shuffle(suitable)
        uses = {self.plan.entry: "entry", self.plan.last: "last", self.plan.vault: "vault"}
        forms = {}
        for cell in self.plan.cells:
            forms[cell] = next(each for each in suitable if each.use == uses.get(cell, "any"))
            suitable.remove(forms[cell])
        return forms


def _ends(one: Box, other: Box) -> tuple[int, ...]:
    return one.right - 2, one.right - 1, other.left, other.left + 1


def _door(link: Link, start: Square, end: Square) -> Door:
    """A bar is on the far side, so that the door gives a short way back."""
    way = link.way
    return Door(
        start,
        end,
        open=way is Way.OPEN,
        name=link.name if way is Way.BARRED else "",
        secret=way is Way.SECRET,
        locked=way is Way.LOCKED,
        stuck=way is Way.STUCK,
        barred=way is Way.BARRED,
        bar_side=direction(link.near, link.far) if way is Way.BARRED else "",
        key=link.key,
    )
