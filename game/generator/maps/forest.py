"""Glades along a road, with a stream or a pond, and often a ruin."""

from random import Random

from game.board.layout import Ground, Square, edges_along
from game.generator.maps.map_builder import Box, GeneratedMap, MapBuilder, meander

_WILD = Ground.OPEN + Ground.TREE + Ground.ROUGH + Ground.ROCK


def generate(rng: Random, heroes: int) -> GeneratedMap:
    width, height = rng.randint(23, 26) + heroes // 4, rng.randint(14, 16) + heroes // 5
    builder = MapBuilder(rng, width, height, Ground.OPEN)
    road = meander(rng, builder.width, builder.height // 2 + rng.randint(-1, 1), 2)
    party, foes = (5, road[5]), (builder.width - 7, road[builder.width - 7])
    _woods(builder)
    for glade in (party, foes, (builder.width // 2, road[builder.width // 2])):
        builder.paint(builder.blob(glade, 4.6, 3.2 + heroes / 10), Ground.OPEN)
    side = rng.choice((-1, 1))  # of the road: a pond lies on this one, and a ruin on the other
    landmark = rng.choice(("ford", "pond"))
    if landmark == "ford":
        _stream(builder)
    else:
        _pond(builder, road, side)
    if rng.random() < 0.65 and _ruin(builder, road, -side):
        landmark = rng.choice((landmark, "ruin", "ruin"))
    for x, y in enumerate(road):
        builder.paint(((x, y), (x, road[max(0, x - 1)])), Ground.ROAD)
    return builder.finish("forest", party, foes, landmark, Ground.TREE)


def _woods(builder: MapBuilder) -> None:
    """Thick at the corners and the rim, with copses, brambles and boulders within."""
    rng, w, h = builder.rng, builder.width, builder.height
    for corner in ((0, 0), (w - 1, 0), (0, h - 1), (w - 1, h - 1)):
        builder.paint(builder.blob(corner, rng.uniform(2.5, 6), rng.uniform(2, 4.5)), Ground.TREE)
    for y in (0, 0, h - 1, h - 1):
        grove = builder.blob((rng.randrange(w), y), rng.uniform(1.5, 4), rng.uniform(1, 2.4))
        builder.paint(grove, Ground.TREE)
    inner = Box(2, 1, w - 2, h - 1)
    for _ in range(rng.randint(3, 5)):
        brambles = builder.blob(builder.random_square(inner), rng.uniform(1.2, 2.2), 1.2)
        builder.paint(brambles, Ground.ROUGH, Ground.OPEN)
    builder.paint([builder.random_square(inner) for _ in range(w * h // 22)], Ground.TREE, Ground.OPEN)
    if rng.random() < 0.5:
        crag = (rng.randrange(6, w - 6), rng.choice((1, h - 2)))
        builder.paint(builder.blob(crag, 2.6, 1.9), Ground.ROUGH)
        builder.paint(builder.blob(crag, 1.5, 1.1), Ground.ROCK)


def _stream(builder: MapBuilder) -> None:
    course = meander(builder.rng, builder.height, builder.width // 2 - 2, 1, straight=3)
    for y, x in enumerate(course):
        before = course[max(0, y - 1)]
        builder.paint(Box(min(x, before), y, max(x, before) + 2, y + 1).squares, Ground.WATER)
        if builder.rng.random() < 0.3:
            builder.paint([(x + builder.rng.choice((-1, 2)), y)], Ground.ROUGH, Ground.OPEN)


def _pond(builder: MapBuilder, road: list[int], side: int) -> None:
    x = builder.width // 2 + builder.rng.randint(-2, 0)
    middle: Square = (x, max(1, min(builder.height - 2, road[x] + 4 * side)))
    across, down = builder.rng.uniform(2.6, 3.8), builder.rng.uniform(1.7, 2.4)
    reeds = [each for each in builder.blob(middle, across + 1, down + 1) if builder.rng.random() < 0.45]
    builder.paint(builder.blob(middle, across + 1, down + 1), Ground.OPEN)
    builder.paint(reeds, Ground.ROUGH)
    lean = builder.rng.choice((-1, 1))  # two lobes, since a small oval comes out square
    builder.paint(builder.blob((x - lean, middle[1]), across - 0.6, down), Ground.WATER)
    builder.paint(builder.blob((x + 2 * lean, middle[1] + side), across - 0.8, down), Ground.WATER)


def _ruin(builder: MapBuilder, road: list[int], side: int) -> bool:
    """A whole back wall, broken sides, and a low front with a gap. Returns False if there is no room."""
    rng = builder.rng
    left = builder.width // 2 + rng.randint(2, 3)
    right = left + rng.randint(4, 6)
    verge = road[left - 1 : right + 1]
    front = min(verge) - 1 if side < 0 else max(verge) + 2
    back = max(1, min(builder.height - 1, front + side * rng.randint(3, 4)))
    if (back - front) * side < 3:
        return False
    box = Box(left, min(front, back), right, max(front, back))
    builder.paint(box.grown(1).squares, Ground.OPEN, _WILD)
    rear = list(edges_along((left, back), (right, back)))
    builder.low_walls.add(rear.pop(rng.randrange(1, len(rear) - 1)))
    builder.walls.update(rear)
    for x in (left, right):
        broken = front + side * rng.randint(1, 2)
        builder.walls.update(edges_along((x, back), (x, broken)))
        builder.low_walls.update(edges_along((x, broken), (x, front)))
    gap = rng.randint(left + 1, right - 3)
    for start, end in ((left, gap), (gap + 2, right)):
        builder.low_walls.update(edges_along((start, front), (end, front)))
    builder.paint([builder.random_square(box)], Ground.ROUGH)
    return True
