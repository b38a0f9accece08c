"""The pictures that a map names or holds, and the tiles that are cut from them."""

import functools
import math
import re
from pathlib import Path

from PIL import Image, ImageChops

from game.content.files import images
from game.content.importers.tiled.cells import NUMBER
from game.content.importers.tiled.forms import Pictured
from game.content.importers.tiled.loading import TiledMap

_MOST_HELD = 150_000_000  # pixels, in all the pictures that a map names


def colour_of(text: str) -> tuple[int, int, int, int] | None:
    found = re.fullmatch(r"#?([0-9a-f]{2})?([0-9a-f]{6})", text.strip().lower())
    if not found:
        return None
    red, green, blue = bytes.fromhex(found[2])
    return red, green, blue, int(found[1] or "ff", 16)


class Pictures:
    def __init__(self, tiled: TiledMap) -> None:
        self.tiled = tiled
        self.faults: dict[str, None] = {}  # in the order in which they were met
        self.unknown: set[int] = set()  # tiles that no tileset has
        self._held = 0
        self._image = functools.cache(self._load)

    def of(self, owner: Pictured, home: Path) -> Image.Image | None:
        """`home` is the file that names it."""
        return self._image(home, owner.image, owner.imagedata, owner.transparentcolor)

    def tile(self, gid: int) -> Image.Image | None:
        """Not flipped."""
        image, box = self._source(gid)
        return image.crop(box) if image else None

    def tile_size(self, gid: int) -> tuple[int, int]:
        """If its picture is missing, this is what its tileset says, or else a square."""
        tile, sheet, form = self.tiled.tile(gid), self.tiled.tileset_of(gid), self.tiled.form
        width, height = sheet.tilewidth or form.tilewidth, sheet.tileheight or form.tileheight
        if not (tile and tile.has_image):
            return width, height
        image, (left, top, right, bottom) = self._source(gid)
        if image:
            return right - left, bottom - top
        return tile.width or tile.imagewidth or width, tile.height or tile.imageheight or height

    def _source(self, gid: int) -> tuple[Image.Image | None, tuple[int, int, int, int]]:
        """The picture that it is in, and its place there."""
        palette, tile = self.tiled.palette_of(gid), self.tiled.tile(gid)
        image, box = None, (0, 0, 0, 0)
        if palette and tile and tile.has_image:
            if not (image := self.of(tile, palette.home)):
                return None, box
            right, bottom = tile.x + (tile.width or image.width), tile.y + (tile.height or image.height)
            box = tile.x, tile.y, min(right, image.width), min(bottom, image.height)
        elif palette and (sheet := palette.tileset).has_image:
            if not (image := self.of(sheet, palette.home)):
                return None, box
            w, h = self.tile_size(gid)
            columns = sheet.columns or (image.width - sheet.margin + sheet.spacing) // (w + sheet.spacing)
            row, column = divmod((gid & NUMBER) - palette.first, max(1, columns))
            x, y = sheet.margin + column * (w + sheet.spacing), sheet.margin + row * (h + sheet.spacing)
            box = (x, y, x + w, y + h) if w * h <= images.MOST_SHOWN else box
        if not image or not (box[0] < min(box[2], image.width) and box[1] < min(box[3], image.height)):
            self.unknown.add(gid & NUMBER)
            return None, box
        return image, box

    def _load(self, home: Path, name: str, embedded: str, clear: str) -> Image.Image | None:
        try:
            if self._held > _MOST_HELD:
                raise ValueError("the map's pictures are too large together")
            image = images.decoded(self._bytes(home, name, embedded)).convert("RGBA")
        except ValueError as error:
            which = f'"{name[-200:]}"' if name else f'inside "{home.name}"'
            self.faults[f"The picture {which} is left out: {error}."] = None
            return None
        self._held += math.prod(image.size)
        if key := colour_of(clear):
            differences = ImageChops.difference(image, Image.new("RGBA", image.size, key)).split()[:3]
            kept = functools.reduce(ImageChops.lighter, differences).point(lambda level: 255 * (level > 0))
            image.putalpha(ImageChops.darker(image.getchannel("A"), kept))
        return image

    def _bytes(self, home: Path, name: str, embedded: str) -> bytes:
        if not name:
            return images.from_base64(embedded)
        if not (path := self.tiled.find(home, name)):
            raise ValueError("there is no such file")
        return images.picture_bytes(path)
