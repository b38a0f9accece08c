"""A paved way through the nave of a fallen church, or down a street of roofless houses."""

from random import Random

from game.board.layout import Ground, edges_along
from game.generator.maps.map_builder import Box, GeneratedMap, MapBuilder


def generate(rng: Random, heroes: int) -> GeneratedMap:
    width, height = rng.randint(24, 26) + heroes // 4, rng.randint(15, 16) + heroes // 5
    builder, way = MapBuilder(rng, width, height, Ground.OPEN), height // 2 - rng.randint(0, 1)
    for x in (0, width - 1):
        for y in (0, height - 1):
            builder.paint(builder.blob((x, y), rng.uniform(2.5, 5), rng.uniform(2, 3.5)), Ground.TREE)
    landmark = rng.choice(("nave", "street"))
    if landmark == "nave":
        nave = Box(9, way - 4, width - 3, way + 6)
        _building(builder, nave)
        for x in range(nave.left + 2, nave.right - 1, 3):
            for y in (way - 2, way + 3):
                builder.paint([(x, y)], Ground.TREE if rng.random() < 0.75 else Ground.ROUGH)
        for x in (nave.left, nave.right):
            _breach(builder, (x, way), (x, way + 2))
    else:
        for top, front in ((way - 5, way - 1), (way + 3, way + 3)):
            left = rng.randint(7, 9)
            while (right := left + rng.randint(4, 5)) < width - 2:
                _building(builder, Box(left, top, right, top + 4))
                _breach(builder, (left + 1, front), (left + 3, front))
                left = right + rng.randint(1, 2)
    for _ in range(rng.randint(4, 6)):
        heap = builder.random_square(Box(8, 1, width - 1, height - 1))
        builder.paint(builder.blob(heap, 1.5, 1.2), Ground.ROUGH, Ground.OPEN)
    builder.paint(Box(0, way, width, way + 2).squares, Ground.ROAD)
    return builder.finish("ruin", (5, way), (width - 7, way), landmark, Ground.ROCK)


def _building(builder: MapBuilder, box: Box) -> None:
    """Its walls are whole, low or gone, in stretches."""
    rng, edges = builder.rng, box.edges
    builder.paint(box.grown(1).squares, Ground.OPEN)
    while edges:
        length, state = rng.randint(2, 4), rng.random()
        stretch, edges = edges[:length], edges[length:]
        if state < 0.55:
            builder.walls.update(stretch)
        elif state < 0.85:
            builder.low_walls.update(stretch)
        else:
            builder.paint(stretch[0], Ground.ROUGH)


def _breach(builder: MapBuilder, start: tuple[int, int], end: tuple[int, int]) -> None:
    for walls in (builder.walls, builder.low_walls):
        walls.difference_update(edges_along(start, end))
