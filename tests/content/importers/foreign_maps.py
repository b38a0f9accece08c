"""Small maps in other tools' formats."""

import base64
import io
import json

import pytest
from PIL import Image

from game.content.files.errors import BadInput
from game.content.importers.detect_format import read_foreign_map as read
from tests.support import SAMPLES

FAULTS = SAMPLES / "faults"
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def encoded(image, kind="PNG"):
    data = io.BytesIO()
    image.save(data, kind)
    return data.getvalue()


def picture_of(found):
    return Image.open(io.BytesIO(found.picture))


def said(found):
    return " ".join(found.report)


def colour(found, x, y):
    picture = picture_of(found)
    return picture.getpixel(
        (int(x * picture.width / found.layout.width), int(y * picture.height / found.layout.height))
    )


def refusal(path):
    with pytest.raises(BadInput) as caught:
        read(path)
    return str(caught.value)


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def portal(a, b, closed=True):
    return {"bounds": points(a, b), "closed": closed, "position": {"x": -9, "y": -9}}


def written(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(data if isinstance(data, str) else json.dumps(data), encoding="utf-8")
    return path


def uvtt(folder, size=(4, 4), origin=(0, 0), walls=(), picture=None, **more):
    resolution = {"map_origin": points(origin)[0], "map_size": points(size)[0], "pixels_per_grid": 70}
    image = base64.b64encode(picture).decode() if picture else ""
    lines = [points(*line) for line in walls]
    data = {"format": 0.3, "resolution": resolution, "line_of_sight": lines, "image": image, **more}
    return written(folder / "crypt.dd2vtt", data)


def tile_sheet(folder, name="tiles.png"):
    """Four tiles of 8 pixels, with a margin of 1 and a spacing of 2. The last has a red top right quarter."""
    sheet = Image.new("RGB", (40, 10))
    for i, colour in enumerate((RED, GREEN, BLUE, WHITE)):
        sheet.paste(colour, (1 + 10 * i, 1, 9 + 10 * i, 9))
    sheet.paste(RED, (35, 1, 39, 5))
    folder.mkdir(parents=True, exist_ok=True)
    sheet.save(folder / name)
    return {"tilewidth": 8, "tileheight": 8, "margin": 1, "spacing": 2, "image": name}


def layer(name, data, **more):
    return {"type": "tilelayer", "name": name, "data": data, **more}


def tmj(folder, layers, size=(3, 2), tiles=(), **more):
    tileset = {"firstgid": 1, **tile_sheet(folder), "tiles": list(tiles)}
    data = {"type": "map", "width": size[0], "height": size[1], "tilewidth": 8, "tileheight": 8}
    return written(folder / "keep.json", {**data, "tilesets": [tileset], "layers": layers, **more})


def tmx(folder, body, keys='width="3" height="2"', tileset=None):
    tile_sheet(folder)
    tileset = tileset or xml_tileset()
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<map {keys} tilewidth="8" tileheight="8">'
    return written(folder / "keep.tmx", f"{head}\n{tileset}\n{body}\n</map>")


def xml_tileset(inner="", keys=""):
    """For `tmx`: the four tiles of `tile_sheet`."""
    head = f'<tileset firstgid="1" tilewidth="8" tileheight="8" margin="1" spacing="2" {keys}>'
    return f'{head}<image source="tiles.png"/>{inner}</tileset>'


def csv_layer(cells, keys=""):
    return f'<layer {keys}><data encoding="csv">{",".join(map(str, cells))}</data></layer>'
