"""The images that a map names or embeds, and the tiles that are cut from them."""

import functools
import math
import re
from pathlib import Path

from PIL import Image, ImageChops

from game.content.files import images
from game.content.importers.tiled.cells import ID_MASK
from game.content.importers.tiled.forms import ImageOwner
from game.content.importers.tiled.loading import TiledMap

_MAX_TOTAL_PIXELS = 150_000_000  # pixels, in all the pictures that a map names


def colour_of(text: str) -> tuple[int, int, int, int] | None:
    found = re.fullmatch(r"#?([0-9a-f]{2})?([0-9a-f]{6})", text.strip().lower())
    if not found:
        return None
    red, green, blue = bytes.fromhex(found[2])
    return red, green, blue, int(found[1] or "ff", 16)


class TileImages:
    def __init__(self, tiled: TiledMap) -> None:
        self.tiled = tiled
        self.faults: dict[str, None] = {}  # an ordered set
        self.unknown: set[int] = set()  # tiles that no tileset has
        self._total_pixels = 0
        self._image = functools.cache(self._load)

    def of(self, owner: ImageOwner, source: Path) -> Image.Image | None:
        """`source` is the file that names the image."""
        return self._image(source, owner.image, owner.imagedata, owner.transparentcolor)

    def tile(self, gid: int) -> Image.Image | None:
        """The tile's image, not flipped."""
        image, box = self._locate(gid)
        return image.crop(box) if image else None

    def tile_size(self, gid: int) -> tuple[int, int]:
        """If the tile's image is missing, the size that its tileset gives, or else the map's tile size."""
        tile, tileset, form = self.tiled.tile(gid), self.tiled.tileset_of(gid), self.tiled.form
        width, height = tileset.tilewidth or form.tilewidth, tileset.tileheight or form.tileheight
        if not (tile and tile.has_image):
            return width, height
        image, (left, top, right, bottom) = self._locate(gid)
        if image:
            return right - left, bottom - top
        return tile.width or tile.imagewidth or width, tile.height or tile.imageheight or height

    def _locate(self, gid: int) -> tuple[Image.Image | None, tuple[int, int, int, int]]:
        """The image that holds the tile, and the tile's box in it."""
        loaded, tile = self.tiled.loaded_tileset(gid), self.tiled.tile(gid)
        image, box = None, (0, 0, 0, 0)
        if loaded and tile and tile.has_image:
            if not (image := self.of(tile, loaded.source)):
                return None, box
            right, bottom = tile.x + (tile.width or image.width), tile.y + (tile.height or image.height)
            box = tile.x, tile.y, min(right, image.width), min(bottom, image.height)
        elif loaded and (tileset := loaded.tileset).has_image:
            if not (image := self.of(tileset, loaded.source)):
                return None, box
            w, h = self.tile_size(gid)
            margin, step_x, step_y = tileset.margin, w + tileset.spacing, h + tileset.spacing
            columns = tileset.columns or (image.width - margin + tileset.spacing) // step_x
            row, column = divmod((gid & ID_MASK) - loaded.first_gid, max(1, columns))
            x, y = margin + column * step_x, margin + row * step_y
            box = (x, y, x + w, y + h) if w * h <= images.MAX_PIXELS else box
        if not image or not (box[0] < min(box[2], image.width) and box[1] < min(box[3], image.height)):
            self.unknown.add(gid & ID_MASK)
            return None, box
        return image, box

    def _load(self, source: Path, name: str, embedded: str, transparent: str) -> Image.Image | None:
        try:
            if self._total_pixels > _MAX_TOTAL_PIXELS:
                raise ValueError("the map's pictures are too large together")
            image = images.decode_image(self._read_bytes(source, name, embedded)).convert("RGBA")
        except ValueError as error:
            which = f'"{name[-200:]}"' if name else f'inside "{source.name}"'
            self.faults[f"The picture {which} is left out: {error}."] = None
            return None
        self._total_pixels += math.prod(image.size)
        if key := colour_of(transparent):
            differences = ImageChops.difference(image, Image.new("RGBA", image.size, key)).split()[:3]
            kept = functools.reduce(ImageChops.lighter, differences).point(lambda level: 255 * (level > 0))
            image.putalpha(ImageChops.darker(image.getchannel("A"), kept))
        return image

    def _read_bytes(self, source: Path, name: str, embedded: str) -> bytes:
        if not name:
            return images.from_base64(embedded)
        if not (path := self.tiled.find(source, name)):
            raise ValueError("there is no such file")
        return images.picture_bytes(path)
