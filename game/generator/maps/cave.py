"""A great cavern between two smaller ones, with a side tunnel that leads round."""

from random import Random

from game.board.layout import Ground
from game.generator.maps.map_builder import Box, GeneratedMap, MapBuilder, meander


def generate(rng: Random, heroes: int) -> GeneratedMap:
    width, height = rng.randint(25, 27) + heroes // 4, rng.randint(16, 17) + heroes // 5
    builder, side = MapBuilder(rng, width, height, Ground.ROCK), rng.choice((-1, 1))
    track = meander(rng, width, height // 2 - side, 1)
    party, foes, middle = ((x, track[x]) for x in (5, width - 7, width // 2 - 1))
    for chamber in (party, foes):
        builder.paint(builder.blob(chamber, 4.4, 3.2 + heroes / 8), Ground.OPEN)
    builder.paint(builder.blob((middle[0], middle[1] - side), 4.6, rng.uniform(3.8, 5)), Ground.OPEN)
    tunnel = meander(rng, width, height // 2 + side * (height // 2 - 3), 1, straight=3)
    for x in range(party[0], foes[0] + 2):
        ends = (tunnel[x], track[x]) if x in (party[0], foes[0], foes[0] + 1) else (tunnel[x], tunnel[x - 1])
        builder.paint(Box(x, min(ends), x + 1, max(ends) + 1 + (rng.random() < 0.5)).squares, Ground.OPEN)
    for row in (0, height - 1):
        builder.paint(Box(0, row, width, row + 1).squares, Ground.ROCK)
    for x, y in enumerate(track):
        builder.paint(Box(x, y - 1, x + 1, y + 2).squares, Ground.OPEN)
    inner, landmark = Box(party[0] + 2, 2, width - 3, height - 2), rng.choice(("lake", "stalagmites"))
    for _ in range(3):
        builder.paint(builder.blob(builder.random_square(inner), 1.8, 1.3), Ground.ROUGH, Ground.OPEN)
    if landmark == "lake":
        builder.paint(builder.blob((middle[0], middle[1] - 2 * side), 3.2, 2.6), Ground.WATER, Ground.OPEN)
    for _ in range(40 if landmark == "stalagmites" else 12):
        x, y = builder.random_square(inner)
        if y != track[x] and all(
            builder.ground[at] == Ground.OPEN for at in Box(x, y, x + 1, y + 1).grown(1).squares
        ):
            builder.paint([(x, y)], Ground.TREE)
    for x, y in enumerate(track):
        builder.paint(
            ((x, y), (x, track[max(0, x - 1)])), Ground.ROAD, Ground.OPEN + Ground.ROUGH + Ground.TREE
        )
    return builder.finish("cave", party, foes, landmark, Ground.ROCK)
