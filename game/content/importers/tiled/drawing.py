"""Draws a map's layers into one picture, as Tiled would show them."""

import functools
import math

from PIL import Image, ImageChops

from game.content.files import images
from game.content.files.errors import bad_input, quoted
from game.content.importers.tiled import blending, tile_transform
from game.content.importers.tiled.cells import ID_MASK
from game.content.importers.tiled.forms import TiledObject
from game.content.importers.tiled.loading import FlatLayer, TiledMap
from game.content.importers.tiled.pictures import TileImages, colour_of
from game.content.importers.tiled.tile_transform import TileTransform

_CRISP_SQUARE = 64  # pixels a square; small tiles are enlarged towards it by whole factors
_MAX_SQUARE = 128
_MAX_DRAWN = 2_000_000_000  # pixels
_BLEND_COST = 8  # relative to a plain pixel
_BACKGROUND = (33, 26, 22)


class TiledRenderer:
    def __init__(self, tiled: TiledMap, pictures: TileImages) -> None:
        self.tiled, self._pictures, form = tiled, pictures, tiled.form
        limit = min(_MAX_SQUARE, math.isqrt(images.MAX_KEPT_PIXELS // math.prod(tiled.size)))
        tile_size = max(form.tilewidth, form.tileheight)
        zoom = max(1, min(limit, _CRISP_SQUARE) // tile_size)
        self._square = min(limit, tile_size * zoom)
        self._scale = self._square / form.tilewidth, self._square / form.tileheight
        size = tiled.size[0] * self._square, tiled.size[1] * self._square
        *colour, alpha = colour_of(form.backgroundcolor) or (0, 0, 0, 0)
        background = tuple(round(a + (b - a) * alpha / 255) for a, b in zip(_BACKGROUND, colour, strict=True))
        self.picture = Image.new("RGB", size, background)
        self.solid: set[int] = set()  # tiles that hide all beneath them
        self.drawn = 0  # pixels

    def draw(self) -> None:
        for flat in self.tiled.flat_layers:
            if flat.visible and flat.opacity:
                self._draw_cells(flat)
                self._draw_image(flat)
                objects = [obj for obj in flat.layer.objects if obj.gid and obj.visible]
                if flat.layer.draworder.lower() == "topdown":
                    objects.sort(key=lambda obj: obj.y)
                for obj in objects:
                    self._draw_object(flat, obj)

    def _resized(self, image: Image.Image, width: float, height: float) -> Image.Image:
        w, h = max(1, round(width)), max(1, round(height))
        self._count_pixels(w * h, limit=images.MAX_PIXELS)
        return image.resize((w, h), Image.Resampling.NEAREST if w >= image.width else Image.Resampling.BOX)

    def _transformed(self, tile: Image.Image, transform: TileTransform) -> Image.Image:
        """The tile flipped, resized and rotated, at the picture's scale."""
        for wanted, flip in (
            (transform.transposed, Image.Transpose.TRANSPOSE),
            (transform.scale[0] < 0, Image.Transpose.FLIP_LEFT_RIGHT),
            (transform.scale[1] < 0, Image.Transpose.FLIP_TOP_BOTTOM),
        ):
            tile = tile.transpose(flip) if wanted else tile
        (width, height), (across, down) = transform.size, self._scale
        if not transform.rotation % 360:
            return self._resized(tile, width * across, height * down)
        # Where the map's tiles are not square, the picture is stretched after the rotation.
        even = max(across, down)
        tile = self._resized(tile, width * even, height * even)
        self._count_pixels(sum(tile.size) ** 2 // 2, limit=images.MAX_PIXELS)
        tile = tile.rotate(-transform.rotation, Image.Resampling.BILINEAR, expand=True)
        return self._resized(tile, tile.width * across / even, tile.height * down / even)

    def _count_pixels(self, pixels: int, limit: int = _MAX_DRAWN) -> None:
        self.drawn += pixels
        if pixels > limit or self.drawn > _MAX_DRAWN:
            fault = "its tiles and pictures are far too large to draw. Hide some layers, or export a part."
            raise bad_input(self.tiled.path, "layers", fault)

    def _paste(self, image: Image.Image, x: int, y: int, mode: str) -> None:
        (width, height), (right, bottom) = image.size, self.picture.size
        if -width < x < right and -height < y < bottom:
            if mode in blending.MODES:
                self._count_pixels(_BLEND_COST * max(256, width * height))
                blending.blend(self.picture, image, x, y, mode)
            else:
                self._count_pixels(width * height)
                self.picture.paste(
                    image, (x, y, x + width, y + height), image if image.mode == "RGBA" else None
                )

    def _draw_cells(self, flat: FlatLayer) -> None:
        square, mode = self._square, flat.layer.mode

        @functools.lru_cache(maxsize=4096)
        def cell_image(gid: int) -> tuple[Image.Image, int, int] | None:
            if not (tile := self._pictures.tile(gid)):
                return None
            transform = tile_transform.of_cell(self.tiled, flat, gid, tile.size)
            image = _tinted(self._transformed(tile, transform), flat)
            if min(image.size) >= square and image.getchannel("A").getextrema() == (255, 255):
                self.solid.add(gid & ID_MASK)
                image = image if mode in blending.MODES else image.convert("RGB")  # pasted with no mask
            (x, y), (width, height) = transform.centre, transform.size
            left, bottom = x - width / 2, y + height / 2
            return image, round(left * self._scale[0]), round(bottom * self._scale[1]) - image.height

        across, down = (-1 if word in self.tiled.form.renderorder.lower() else 1 for word in ("left", "up"))
        for x, y in sorted(flat.cells, key=lambda at: (at[1] * down, at[0] * across)):
            if found := cell_image(flat.cells[x, y]):
                self._paste(found[0], x * square + found[1], y * square + found[2], mode)

    def _draw_image(self, flat: FlatLayer) -> None:
        layer = flat.layer
        if not layer.has_image or not (image := self._pictures.of(layer, self.tiled.path)):
            return
        image = self._resized(image, image.width * self._scale[0], image.height * self._scale[1])
        image = _tinted(image, flat)
        starts = []
        for axis, repeats in enumerate((layer.repeatx, layer.repeaty)):
            start, step = round(flat.offset[axis] * self._scale[axis]), image.size[axis]
            starts.append(range(start % step - step, self.picture.size[axis], step) if repeats else [start])
        if len(starts[0]) * len(starts[1]) > 10**6:
            fault = f"The layer {quoted(layer.name)} is left out: its picture repeats too often."
            self._pictures.faults[fault] = None
            return
        for x in starts[0]:
            for y in starts[1]:
                self._paste(image, x, y, layer.mode)

    def _draw_object(self, flat: FlatLayer, obj: TiledObject) -> None:
        if tile := self._pictures.tile(obj.gid):
            transform = tile_transform.of_object(self.tiled, flat, obj, tile.size)
            image = _tinted(self._transformed(tile, transform), flat, obj.opacity)
            x, y = (round(transform.centre[i] * self._scale[i] - image.size[i] / 2) for i in (0, 1))
            self._paste(image, x, y, flat.layer.mode)


def _tinted(image: Image.Image, flat: FlatLayer, opacity: float = 1) -> Image.Image:
    opacity = flat.opacity * max(0, min(1, opacity))
    fading = [(255, 255, 255, round(255 * opacity))] * (opacity < 1)
    for tint in [*filter(None, map(colour_of, flat.tints)), *fading]:
        image = ImageChops.multiply(image, Image.new("RGBA", image.size, tint))
    return image
