"""A track through drifts and firs, by a sheepfold or between two crags."""

from random import Random

from game.board.layout import Ground, edges_along
from game.generator.maps.map_builder import Box, GeneratedMap, MapBuilder, meander


def generate(rng: Random, heroes: int) -> GeneratedMap:
    width, height = rng.randint(23, 26) + heroes // 4, rng.randint(14, 16) + heroes // 5
    builder = MapBuilder(rng, width, height, Ground.OPEN)
    track, whole = meander(rng, width, height // 2, 1), Box(0, 0, width, height)
    party, foes, (x, y) = ((at, track[at]) for at in (5, width - 7, width // 2 - 1))
    for rim in (0, 0, 0, height - 1, height - 1, height - 1):
        builder.paint(builder.blob((rng.randrange(width), rim), rng.uniform(1.5, 4), 2), Ground.TREE)
    builder.paint([builder.random_square(whole) for _ in range(width * height // 35)], Ground.TREE)
    for _ in range(rng.randint(6, 8)):
        drift = builder.blob(builder.random_square(whole), rng.uniform(2, 3.5), 1.2)
        builder.paint(drift, Ground.ROUGH, Ground.OPEN)
    for camp in (party, foes):
        builder.paint(builder.blob(camp, 4, 2.8 + heroes / 10), Ground.OPEN)
    landmark = rng.choice(("pass", "fold"))
    if landmark == "pass":
        for side in (-1, 1):
            crag = (x + rng.randint(-1, 1), y + side * rng.randint(4, 5))
            builder.paint(builder.blob(crag, 3.6, 3), Ground.ROUGH, Ground.OPEN)
            builder.paint(builder.blob(crag, 2.6, 2), Ground.ROCK)
    else:
        top = y + rng.choice((-5, 3))
        _fold(builder, Box(x - 2, top, x + 3, top + 3), gate_row=top + 3 * (top < y))
    for column, row in enumerate(track):
        builder.paint(((column, row), (column, track[max(0, column - 1)])), Ground.ROAD)
    return builder.finish("snow", party, foes, landmark, Ground.TREE)


def _fold(builder: MapBuilder, box: Box, gate_row: int) -> None:
    builder.paint(box.grown(1).squares, Ground.OPEN)
    builder.low_walls.update(box.edges)
    builder.low_walls.difference_update(edges_along((box.left + 2, gate_row), (box.left + 3, gate_row)))
