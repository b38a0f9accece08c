"""Where Tiled draws a tile. This places both its image and its collision shapes."""

import math
from dataclasses import dataclass

from game.content.importers.snapping import Point
from game.content.importers.tiled.cells import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from game.content.importers.tiled.forms import TiledObject, Tileset
from game.content.importers.tiled.loading import FlatLayer, TiledMap


def rotated(point: Point, degrees: float) -> Point:
    """Clockwise, about the origin."""
    if not degrees:
        return point
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


@dataclass(frozen=True, slots=True)
class TileTransform:
    """The tile is transposed, scaled and rotated about its centre, in that order. Lengths are in pixels."""

    tile_size: Point
    transposed: bool
    scale: Point  # negative along an axis that is flipped
    centre: Point  # on the map
    rotation: float = 0

    @property
    def size(self) -> Point:
        """The drawn size, before rotation."""
        width, height = self.tile_size[::-1] if self.transposed else self.tile_size
        return abs(width * self.scale[0]), abs(height * self.scale[1])

    def on_map(self, point: Point) -> Point:
        """`point` is measured from the top left of the tile's own picture."""
        x, y = point[0] - self.tile_size[0] / 2, point[1] - self.tile_size[1] / 2
        x, y = (y, x) if self.transposed else (x, y)
        x, y = rotated((x * self.scale[0], y * self.scale[1]), self.rotation)
        return self.centre[0] + x, self.centre[1] + y

    def outline(self) -> list[Point]:
        width, height = self.tile_size
        return list(map(self.on_map, ((0, 0), (width, 0), (width, height), (0, height), (0, 0))))


def of_cell(tiled: TiledMap, flat: FlatLayer, gid: int, tile_size: Point) -> TileTransform:
    """For a tile in cell (0, 0). A tile is anchored at the bottom left of its cell, however large it is."""
    tileset, grid = tiled.tileset_of(gid), (tiled.form.tilewidth, tiled.form.tileheight)
    box = grid if tileset.tilerendersize.lower() == "grid" else tile_size
    corner = flat.offset[0], flat.offset[1] + grid[1] - box[1]
    return _in_box(tileset, gid, tile_size, corner, box)


def of_object(tiled: TiledMap, flat: FlatLayer, obj: TiledObject, tile_size: Point) -> TileTransform:
    """A tile object is rotated about its anchor, which its tileset sets."""
    tileset = tiled.tileset_of(obj.gid)
    width, height = obj.width or tile_size[0], obj.height or tile_size[1]
    anchor = tileset.objectalignment.lower().replace("unspecified", "") or "bottomleft"
    left = 0 if "left" in anchor else -width if "right" in anchor else -width / 2
    top = 0 if "top" in anchor else -height if "bottom" in anchor else -height / 2
    upright = _in_box(tileset, obj.gid, tile_size, (left, top), (width, height))
    x, y = rotated(upright.centre, obj.rotation)
    centre = obj.x + flat.offset[0] + x, obj.y + flat.offset[1] + y
    return TileTransform(tile_size, upright.transposed, upright.scale, centre, obj.rotation)


def _in_box(tileset: Tileset, gid: int, tile_size: Point, corner: Point, box: Point) -> TileTransform:
    """The specification does not say how these combine. This is what Tiled's renderer does."""
    across, down = box[0] / tile_size[0], box[1] / tile_size[1]
    if tileset.fillmode.lower() == "preserve-aspect-fit":
        across = down = min(across, down)
    x, y = corner[0] + box[0] / 2, corner[1] + box[1] / 2
    if offset := tileset.tileoffset:  # it is scaled with the tile, but not flipped
        x, y = x + offset.x * across, y + offset.y * down
    if transposed := bool(gid & FLIP_DIAGONAL):  # the box keeps its bottom left corner
        shift = (box[1] - box[0]) / 2
        x, y, across, down = x + shift, y + shift, down, across
    scale = -across if gid & FLIP_X else across, -down if gid & FLIP_Y else down
    return TileTransform(tile_size, transposed, scale, (x, y))
