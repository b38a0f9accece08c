"""Draws a map's layers into one picture, as Tiled would show them."""

import functools
import math

from PIL import Image, ImageChops

from game.content.files import images
from game.content.files.errors import bad_input, quoted
from game.content.importers.tiled import blending, tile_transform
from game.content.importers.tiled.cells import NUMBER
from game.content.importers.tiled.forms import Thing
from game.content.importers.tiled.loading import Stratum, TiledMap
from game.content.importers.tiled.pictures import Pictures, colour_of
from game.content.importers.tiled.tile_transform import TileTransform

_SHARP = 64  # pixels a square. Small tiles are enlarged by whole steps towards it, so they stay crisp
_FINEST = 128
_MOST_DRAWN = 2_000_000_000  # pixels
_BLEND_COST = 8  # times that of a plain pixel
_VOID = (33, 26, 22)


class Easel:
    def __init__(self, tiled: TiledMap, pictures: Pictures) -> None:
        self.tiled, self._pictures, form = tiled, pictures, tiled.form
        most = min(_FINEST, math.isqrt(images.MOST_KEPT // math.prod(tiled.size)))
        own = max(form.tilewidth, form.tileheight)
        self._square = own * max(1, min(most, _SHARP) // own) if own <= most else most
        self._scale = self._square / form.tilewidth, self._square / form.tileheight
        size = tiled.size[0] * self._square, tiled.size[1] * self._square
        *colour, alpha = colour_of(form.backgroundcolor) or (0, 0, 0, 0)
        ground = tuple(round(a + (b - a) * alpha / 255) for a, b in zip(_VOID, colour, strict=True))
        self.picture = Image.new("RGB", size, ground)
        self.solid: set[int] = set()  # tiles that hide all beneath them
        self.drawn = 0  # pixels

    def draw(self) -> None:
        for stratum in self.tiled.strata:
            if stratum.visible and stratum.opacity:
                self._draw_cells(stratum)
                self._draw_image(stratum)
                things = [thing for thing in stratum.layer.objects if thing.gid and thing.visible]
                if stratum.layer.draworder.lower() == "topdown":
                    things.sort(key=lambda thing: thing.y)
                for thing in things:
                    self._draw_thing(stratum, thing)

    def _resized(self, image: Image.Image, width: float, height: float) -> Image.Image:
        w, h = max(1, round(width)), max(1, round(height))
        self._spend(w * h, most=images.MOST_SHOWN)
        return image.resize((w, h), Image.Resampling.NEAREST if w >= image.width else Image.Resampling.BOX)

    def _placed(self, tile: Image.Image, place: TileTransform) -> Image.Image:
        """Flipped, sized and rotated, at the picture's scale."""
        for wanted, flip in (
            (place.transposed, Image.Transpose.TRANSPOSE),
            (place.scale[0] < 0, Image.Transpose.FLIP_LEFT_RIGHT),
            (place.scale[1] < 0, Image.Transpose.FLIP_TOP_BOTTOM),
        ):
            tile = tile.transpose(flip) if wanted else tile
        (width, height), (across, down) = place.size, self._scale
        if not place.rotation % 360:
            return self._resized(tile, width * across, height * down)
        # Where the map's tiles are not square, the picture is stretched after the rotation.
        even = max(across, down)
        tile = self._resized(tile, width * even, height * even)
        self._spend(sum(tile.size) ** 2 // 2, most=images.MOST_SHOWN)
        tile = tile.rotate(-place.rotation, Image.Resampling.BILINEAR, expand=True)
        return self._resized(tile, tile.width * across / even, tile.height * down / even)

    def _spend(self, pixels: int, most: int = _MOST_DRAWN) -> None:
        self.drawn += pixels
        if pixels > most or self.drawn > _MOST_DRAWN:
            fault = "its tiles and pictures are far too large to draw. Hide some layers, or export a part."
            raise bad_input(str(self.tiled.path), "layers", fault)

    def _put(self, image: Image.Image, x: int, y: int, mode: str) -> None:
        if -image.width < x < self.picture.width and -image.height < y < self.picture.height:
            if mode in blending.MODES:
                self._spend(_BLEND_COST * max(256, image.width * image.height))
                blending.blend(self.picture, image, x, y, mode)
            else:
                self._spend(image.width * image.height)
                self.picture.paste(image, (x, y), image)

    def _draw_cells(self, stratum: Stratum) -> None:
        square, mode = self._square, stratum.layer.mode

        @functools.lru_cache(maxsize=4096)
        def stamp(gid: int) -> tuple[Image.Image, int, int] | None:
            if not (tile := self._pictures.tile(gid)):
                return None
            place = tile_transform.of_cell(self.tiled, stratum, gid, tile.size)
            image = _tinted(self._placed(tile, place), stratum)
            if min(image.size) >= square and image.getchannel("A").getextrema() == (255, 255):
                self.solid.add(gid & NUMBER)
            left, bottom = place.centre[0] - place.size[0] / 2, place.centre[1] + place.size[1] / 2
            return image, round(left * self._scale[0]), round(bottom * self._scale[1]) - image.height

        across, down = (-1 if word in self.tiled.form.renderorder.lower() else 1 for word in ("left", "up"))
        for x, y in sorted(stratum.cells, key=lambda at: (at[1] * down, at[0] * across)):
            if found := stamp(stratum.cells[x, y]):
                self._put(found[0], x * square + found[1], y * square + found[2], mode)

    def _draw_image(self, stratum: Stratum) -> None:
        layer = stratum.layer
        if not layer.has_image or not (image := self._pictures.of(layer, self.tiled.path)):
            return
        image = self._resized(image, image.width * self._scale[0], image.height * self._scale[1])
        image = _tinted(image, stratum)
        places = []
        for axis, repeats in enumerate((layer.repeatx, layer.repeaty)):
            start, step = round(stratum.offset[axis] * self._scale[axis]), image.size[axis]
            places.append(range(start % step - step, self.picture.size[axis], step) if repeats else [start])
        if len(places[0]) * len(places[1]) > 10**6:
            fault = f"The layer {quoted(layer.name)} is left out: its picture repeats too often."
            self._pictures.faults[fault] = None
            return
        for x in places[0]:
            for y in places[1]:
                self._put(image, x, y, layer.mode)

    def _draw_thing(self, stratum: Stratum, thing: Thing) -> None:
        if tile := self._pictures.tile(thing.gid):
            place = tile_transform.of_object(self.tiled, stratum, thing, tile.size)
            image = _tinted(self._placed(tile, place), stratum, thing.opacity)
            x, y = (round(place.centre[axis] * self._scale[axis] - image.size[axis] / 2) for axis in (0, 1))
            self._put(image, x, y, stratum.layer.mode)


def _tinted(image: Image.Image, stratum: Stratum, opacity: float = 1) -> Image.Image:
    opacity = stratum.opacity * max(0, min(1, opacity))
    fading = [(255, 255, 255, round(255 * opacity))] * (opacity < 1)
    for tint in [*filter(None, map(colour_of, stratum.tints)), *fading]:
        image = ImageChops.multiply(image, Image.new("RGBA", image.size, tint))
    return image
