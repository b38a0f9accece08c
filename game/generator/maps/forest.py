"""Glades along a road, with a stream or a pond, and often a ruin."""

from random import Random

from game.board.layout import Ground, Square, edges_along
from game.generator.maps.map_builder import Box, Plot, Site

_WILD = Ground.OPEN + Ground.TREE + Ground.ROUGH + Ground.ROCK


def draw(chance: Random, heroes: int) -> Site:
    plot = Plot(
        chance, chance.randint(23, 26) + heroes // 4, chance.randint(14, 16) + heroes // 5, Ground.OPEN
    )
    road = _meander(chance, plot.width, plot.height // 2 + chance.randint(-1, 1), 2)
    party, foes = (5, road[5]), (plot.width - 7, road[plot.width - 7])
    _woods(plot)
    for glade in (party, foes, (plot.width // 2, road[plot.width // 2])):
        plot.paint(plot.blob(glade, 4.6, 3.2 + heroes / 10), Ground.OPEN)
    side = chance.choice((-1, 1))  # of the road: a pond lies on this one, and a ruin on the other
    landmark = chance.choice(("ford", "pond"))
    if landmark == "ford":
        _stream(plot)
    else:
        _pond(plot, road, side)
    if chance.random() < 0.65 and _ruin(plot, road, -side):
        landmark = chance.choice((landmark, "ruin", "ruin"))
    for x, y in enumerate(road):
        plot.paint(((x, y), (x, road[max(0, x - 1)])), Ground.ROAD)
    return plot.site("forest", party, foes, landmark, Ground.TREE)


def _meander(chance: Random, length: int, middle: int, swing: int, straight: int = 4) -> list[int]:
    """A line that keeps near the middle, and bends a square at a time."""
    line: list[int] = []
    at, heading = middle + chance.randint(-swing, swing), chance.choice((-1, 1))
    while len(line) < length:
        line += [at] * chance.randint(straight - 1, straight + 2)
        if abs(at + heading - middle) > swing or chance.random() < 0.2:
            heading = -heading
        at += heading if abs(at + heading - middle) <= swing else 0
    return line[:length]


def _woods(plot: Plot) -> None:
    """Thick at the corners and the rim, with copses, brambles and boulders within."""
    chance, w, h = plot.chance, plot.width, plot.height
    for corner in ((0, 0), (w - 1, 0), (0, h - 1), (w - 1, h - 1)):
        plot.paint(plot.blob(corner, chance.uniform(2.5, 6), chance.uniform(2, 4.5)), Ground.TREE)
    for y in (0, 0, h - 1, h - 1):
        plot.paint(
            plot.blob((chance.randrange(w), y), chance.uniform(1.5, 4), chance.uniform(1, 2.4)), Ground.TREE
        )
    inner = Box(2, 1, w - 2, h - 1)
    for _ in range(chance.randint(3, 5)):
        plot.paint(plot.blob(plot.somewhere(inner), chance.uniform(1.2, 2.2), 1.2), Ground.ROUGH, Ground.OPEN)
    plot.paint([plot.somewhere(inner) for _ in range(w * h // 22)], Ground.TREE, Ground.OPEN)
    if chance.random() < 0.5:
        crag = (chance.randrange(6, w - 6), chance.choice((1, h - 2)))
        plot.paint(plot.blob(crag, 2.6, 1.9), Ground.ROUGH)
        plot.paint(plot.blob(crag, 1.5, 1.1), Ground.ROCK)


def _stream(plot: Plot) -> None:
    course = _meander(plot.chance, plot.height, plot.width // 2 - 2, 1, straight=3)
    for y, x in enumerate(course):
        before = course[max(0, y - 1)]
        plot.paint(Box(min(x, before), y, max(x, before) + 2, y + 1).squares, Ground.WATER)
        if plot.chance.random() < 0.3:
            plot.paint([(x + plot.chance.choice((-1, 2)), y)], Ground.ROUGH, Ground.OPEN)


def _pond(plot: Plot, road: list[int], side: int) -> None:
    x = plot.width // 2 + plot.chance.randint(-2, 0)
    middle: Square = (x, max(1, min(plot.height - 2, road[x] + 4 * side)))
    across, down = plot.chance.uniform(2.6, 3.8), plot.chance.uniform(1.7, 2.4)
    reeds = [each for each in plot.blob(middle, across + 1, down + 1) if plot.chance.random() < 0.45]
    plot.paint(plot.blob(middle, across + 1, down + 1), Ground.OPEN)
    plot.paint(reeds, Ground.ROUGH)
    lean = plot.chance.choice((-1, 1))  # two lobes, since a small oval comes out square
    plot.paint(plot.blob((x - lean, middle[1]), across - 0.6, down), Ground.WATER)
    plot.paint(plot.blob((x + 2 * lean, middle[1] + side), across - 0.8, down), Ground.WATER)


def _ruin(plot: Plot, road: list[int], side: int) -> bool:
    """Its back stands, its sides crumble towards the road, and its front is a low wall with a gap."""
    chance = plot.chance
    left = plot.width // 2 + chance.randint(2, 3)
    right = left + chance.randint(4, 6)
    verge = road[left - 1 : right + 1]
    front = min(verge) - 1 if side < 0 else max(verge) + 2
    back = max(1, min(plot.height - 1, front + side * chance.randint(3, 4)))
    if (back - front) * side < 3:
        return False
    box = Box(left, min(front, back), right, max(front, back))
    plot.paint(box.grown(1).squares, Ground.OPEN, _WILD)
    rear = list(edges_along((left, back), (right, back)))
    plot.low_walls.add(rear.pop(chance.randrange(1, len(rear) - 1)))
    plot.walls.update(rear)
    for x in (left, right):
        broken = front + side * chance.randint(1, 2)
        plot.walls.update(edges_along((x, back), (x, broken)))
        plot.low_walls.update(edges_along((x, broken), (x, front)))
    gap = chance.randint(left + 1, right - 3)
    plot.low_walls.update(
        edges_along((left, front), (gap, front)), edges_along((gap + 2, front), (right, front))
    )
    plot.paint([plot.somewhere(box)], Ground.ROUGH)
    return True
