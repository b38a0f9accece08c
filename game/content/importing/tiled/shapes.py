"""Where an object lies."""

import math

from game.content.importing.snapping import Point
from game.content.importing.tiled.forms import Thing
from game.content.importing.tiled.loading import Stratum, TiledMap

_ROUND = 24  # sides, for an ellipse


def outline(tiled: TiledMap, stratum: Stratum, thing: Thing) -> list[Point]:
    """In pixels. It ends where it begins, unless it is an open line. A box begins at its top left."""
    w, h = thing.width, thing.height
    if thing.polyline or thing.polygon:
        points = [(p.x, p.y) for p in thing.polyline or [*thing.polygon, thing.polygon[0]]]
    elif thing.ellipse:
        turns = (math.tau * (n % _ROUND) / _ROUND for n in range(_ROUND + 1))
        points = [(w / 2 * (1 + math.cos(turn)), h / 2 * (1 + math.sin(turn))) for turn in turns]
    else:
        x = y = 0.0
        if thing.gid and (palette := tiled.palette_of(thing.gid)):
            tileset = palette.tileset
            w, h = w or tileset.tilewidth, h or tileset.tileheight
            anchor = tileset.objectalignment.lower().replace("unspecified", "") or "bottomleft"
            x = 0 if "left" in anchor else -w if "right" in anchor else -w / 2
            y = 0 if "top" in anchor else -h if "bottom" in anchor else -h / 2
            if tileset.tileoffset:
                x, y = x + tileset.tileoffset.x, y + tileset.tileoffset.y
        points = [(x, y), (x + w, y), (x + w, y + h), (x, y + h), (x, y)]
    cos, sin = math.cos(math.radians(thing.rotation)), math.sin(math.radians(thing.rotation))
    left, top = thing.x + stratum.offset[0], thing.y + stratum.offset[1]
    return [(left + x * cos - y * sin, top + x * sin + y * cos) for x, y in points]
