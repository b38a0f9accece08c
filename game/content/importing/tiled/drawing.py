"""Draws a map's layers into one picture, as Tiled would show them."""

import functools
import math
import re
from pathlib import Path

from PIL import Image, ImageChops

from game.content import images
from game.content.errors import bad_input, quoted
from game.content.importing.files import named_by
from game.content.importing.tiled.cells import FLIP_DIAGONAL, FLIP_X, FLIP_Y, NUMBER
from game.content.importing.tiled.forms import Thing
from game.content.importing.tiled.loading import Stratum, TiledMap
from game.content.importing.tiled.shapes import outline

_SHARP = 64  # pixels a square. Small tiles are enlarged by whole steps towards it, so they stay crisp
_FINEST = 128
_MOST_HELD = 150_000_000  # pixels, in all the pictures that a map names
_MOST_DRAWN = 2_000_000_000  # pixels
_VOID = (33, 26, 22, 255)
_FLIPS = (
    (FLIP_DIAGONAL, Image.Transpose.TRANSPOSE),
    (FLIP_X, Image.Transpose.FLIP_LEFT_RIGHT),
    (FLIP_Y, Image.Transpose.FLIP_TOP_BOTTOM),
)


def _colour(text: str) -> tuple[int, int, int, int] | None:
    found = re.fullmatch(r"#?([0-9a-f]{2})?([0-9a-f]{6})", text.strip().lower())
    if not found:
        return None
    red, green, blue = bytes.fromhex(found[2])
    return red, green, blue, int(found[1] or "ff", 16)


class Easel:
    def __init__(self, tiled: TiledMap) -> None:
        self.tiled, form = tiled, tiled.form
        most = min(_FINEST, math.isqrt(images.MOST_KEPT // math.prod(tiled.size)))
        own = max(form.tilewidth, form.tileheight)
        self._square = own * max(1, min(most, _SHARP) // own) if own <= most else most
        self._scale = self._square / form.tilewidth, self._square / form.tileheight
        size = tiled.size[0] * self._square, tiled.size[1] * self._square
        self.picture = Image.new("RGB", size, (_colour(form.backgroundcolor) or _VOID)[:3])
        self.faults: dict[str, None] = {}  # in the order in which they were met
        self.unknown: set[int] = set()  # tiles that no tileset has
        self.solid: set[int] = set()  # tiles that hide all beneath them
        self.drawn = 0  # pixels
        self._held = 0
        self._image = functools.cache(self._load)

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

    def _load(self, home: Path, name: str, clear: str) -> Image.Image | None:
        try:
            if not (path := named_by(home, name)):
                raise ValueError("there is no such file")
            if self._held > _MOST_HELD:
                raise ValueError("the map's pictures are too large together")
            image = images.decoded(images.picture_bytes(path)).convert("RGBA")
        except ValueError as error:
            self.faults[f'The picture "{name[-200:]}" is left out: {error}.'] = None
            return None
        self._held += math.prod(image.size)
        if key := _colour(clear):
            differences = ImageChops.difference(image, Image.new("RGBA", image.size, key)).split()[:3]
            kept = functools.reduce(ImageChops.lighter, differences).point(lambda level: 255 * (level > 0))
            image.putalpha(ImageChops.darker(image.getchannel("A"), kept))
        return image

    def _tile(self, gid: int) -> Image.Image | None:
        palette, tile = self.tiled.palette_of(gid), self.tiled.tile(gid)
        if palette and tile and tile.image:
            if not (image := self._image(palette.home, tile.image, "")):
                return None
            box = tile.x, tile.y, tile.x + (tile.width or image.width), tile.y + (tile.height or image.height)
        elif palette and (sheet := palette.tileset).image:
            if not (image := self._image(palette.home, sheet.image, sheet.transparentcolor)):
                return None
            w, h = (
                sheet.tilewidth or self.tiled.form.tilewidth,
                sheet.tileheight or self.tiled.form.tileheight,
            )
            columns = sheet.columns or (image.width - sheet.margin + sheet.spacing) // (w + sheet.spacing)
            row, column = divmod((gid & NUMBER) - palette.first, max(1, columns))
            x, y = sheet.margin + column * (w + sheet.spacing), sheet.margin + row * (h + sheet.spacing)
            box = x, y, x + w, y + h
        else:
            image, box = None, (0, 0, 0, 0)
        if not image or box[0] >= image.width or box[1] >= image.height:
            self.unknown.add(gid & NUMBER)
            return None
        cut = image.crop((box[0], box[1], min(box[2], image.width), min(box[3], image.height)))
        for flag, flip in _FLIPS:
            cut = cut.transpose(flip) if gid & flag else cut
        return cut

    def _dressed(self, image: Image.Image, size: tuple[float, float], stratum: Stratum) -> Image.Image:
        """At the picture's scale, with the layer's tint and opacity. `size` is in the map's pixels."""
        w, h = (max(1, round(size[axis] * self._scale[axis])) for axis in (0, 1))
        self._spend(w * h, most=images.MOST_SHOWN)
        image = image.resize((w, h), Image.Resampling.NEAREST if w >= image.width else Image.Resampling.BOX)
        fading = [(255, 255, 255, round(255 * stratum.opacity))] * (stratum.opacity < 1)
        for tint in [*filter(None, map(_colour, stratum.tints)), *fading]:
            image = ImageChops.multiply(image, Image.new("RGBA", image.size, tint))
        return image

    def _spend(self, pixels: int, most: int = _MOST_DRAWN) -> None:
        self.drawn += pixels
        if pixels > most or self.drawn > _MOST_DRAWN:
            fault = "its tiles and pictures are far too large to draw. Hide some layers, or export a part."
            raise bad_input(str(self.tiled.path), "layers", fault)

    def _put(self, image: Image.Image, x: int, y: int) -> None:
        if -image.width < x < self.picture.width and -image.height < y < self.picture.height:
            self._spend(image.width * image.height)
            self.picture.paste(image, (x, y), image)

    def _draw_cells(self, stratum: Stratum) -> None:
        form, square = self.tiled.form, self._square

        @functools.lru_cache(maxsize=4096)
        def stamp(gid: int) -> tuple[Image.Image, int, int] | None:
            """A tile stands on the bottom left of its cell, however large it is."""
            tile, palette = self._tile(gid), self.tiled.palette_of(gid)
            if not tile or not palette:
                return None
            fitted = palette.tileset.tilerendersize.lower() == "grid"
            image = self._dressed(tile, (form.tilewidth, form.tileheight) if fitted else tile.size, stratum)
            if min(image.size) >= square and image.getchannel("A").getextrema() == (255, 255):
                self.solid.add(gid & NUMBER)
            (x, y), nudge = stratum.offset, palette.tileset.tileoffset
            x, y = (x + nudge.x, y + nudge.y) if nudge else (x, y)
            return image, round(x * self._scale[0]), round(y * self._scale[1]) + square - image.height

        across, down = (-1 if word in form.renderorder.lower() else 1 for word in ("left", "up"))
        for x, y in sorted(stratum.cells, key=lambda at: (at[1] * down, at[0] * across)):
            if found := stamp(stratum.cells[x, y]):
                self._put(found[0], x * square + found[1], y * square + found[2])

    def _draw_image(self, stratum: Stratum) -> None:
        layer = stratum.layer
        if not layer.image or not (
            image := self._image(self.tiled.path, layer.image, layer.transparentcolor)
        ):
            return
        image = self._dressed(image, image.size, stratum)
        places = []
        for axis, repeats in enumerate((layer.repeatx, layer.repeaty)):
            start, step = round(stratum.offset[axis] * self._scale[axis]), image.size[axis]
            places.append(range(start % step - step, self.picture.size[axis], step) if repeats else [start])
        if len(places[0]) * len(places[1]) > 10**6:
            self.faults[f"The layer {quoted(layer.name)} is left out: its picture repeats too often."] = None
            return
        for x in places[0]:
            for y in places[1]:
                self._put(image, x, y)

    def _draw_thing(self, stratum: Stratum, thing: Thing) -> None:
        if not (tile := self._tile(thing.gid)):
            return
        thing.width, thing.height = thing.width or tile.width, thing.height or tile.height
        image = self._dressed(tile, (thing.width, thing.height), stratum)
        if thing.rotation % 360:
            self._spend(sum(image.size) ** 2 // 2, most=images.MOST_SHOWN)
            image = image.rotate(-thing.rotation, Image.Resampling.BILINEAR, expand=True)
        corners = outline(self.tiled, stratum, thing)[:4]
        x, y = (sum(corner[axis] for corner in corners) / 4 * self._scale[axis] for axis in (0, 1))
        self._put(image, round(x - image.width / 2), round(y - image.height / 2))
