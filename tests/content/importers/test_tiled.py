import base64
import gzip
import struct
import zlib

import pytest
from PIL import Image

from game.board.layout import Door
from game.content.importers.detect_format import read_foreign_map as read
from game.content.importers.terrain_candidates import WallChoice
from game.content.importers.tiled.cells import zstd
from game.content.scenario.map_reader import runs_of
from tests.content.importers.foreign_maps import (
    BLUE,
    GREEN,
    RED,
    WHITE,
    colour,
    layer,
    points,
    refusal,
    said,
    tile_sheet,
    tmj,
    tmx,
    uvtt,
    written,
)

CELLS = [1, 2, 3, 0, 0x80000002, 1]
RAW = struct.pack("<6I", *CELLS)


def packed(data, compression=""):
    text = base64.b64encode(data).decode()
    return f'<data encoding="base64" compression="{compression}">\n  {text}\n </data>'


@pytest.mark.parametrize(
    "data",
    [
        '<data encoding="csv">\n1,2,3,\n0,2147483650,1\n</data>',
        "<data>" + "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in CELLS) + "</data>",
        packed(RAW),
        packed(zlib.compress(RAW), "zlib"),
        packed(gzip.compress(RAW), "gzip"),
        packed(zstd.compress(RAW), "zstd"),
    ],
    ids=["csv", "elements", "raw", "zlib", "gzip", "zstd"],
)
def test_every_encoding(tmp_path, data):
    found = read(tmx(tmp_path, f'<layer name="Walls" width="3" height="2">{data}</layer>'))
    assert found.layout.rows == ("###", ".##")
    assert [colour(found, *at) for at in ((0, 0), (1.99, 0.99), (2, 0), (1, 1))] == [RED, GREEN, BLUE, GREEN]


@pytest.mark.parametrize(
    ("flags", "corner"),
    [
        (0, (1, 0)),
        (8, (0, 0)),
        (4, (1, 1)),
        (2, (0, 1)),
        (10, (1, 1)),
        (12, (0, 1)),
        (6, (0, 0)),
        (1, (1, 0)),
    ],
)
def test_flips(tmp_path, flags, corner):
    found = read(tmj(tmp_path, [layer("Floor", [flags << 28 | 4])], (1, 1)))
    assert [(x, y) for x in (0, 1) for y in (0, 1) if colour(found, x * 0.9, y * 0.9) == RED] == [corner]


def test_a_chunk_above_the_origin_is_shifted(tmp_path):
    chunks = '<chunk x="-2" y="-16" width="2" height="2">1,0,0,0</chunk>'
    chunks += '<chunk x="0" y="-14" width="2" height="1">0,2</chunk>'
    body = f'<layer name="walls"><data encoding="csv">{chunks}</data></layer>'
    body += '<objectgroup name="Collision"><object x="0" y="-128" width="8" height="8"/></objectgroup>'
    found = read(tmx(tmp_path, body, 'width="900" height="900" infinite="1"'))
    assert found.layout.rows == ("#.#.", "....", "...#")


def test_a_flipped_tile_object(tmp_path):
    sets = '<tileset firstgid="100" tilewidth="8" tileheight="8" margin="1" spacing="2">'
    sets += '<image source="tiles.png"/></tileset>'
    body = '<objectgroup><object gid="2147483751" x="8" y="16" width="8" height="8"/></objectgroup>'
    found = read(tmx(tmp_path, body, tileset=sets))
    assert found.candidates.tiles[103] == {(1, 1)}
    assert (colour(found, 1.1, 1.1), colour(found, 1.9, 1.1)) == (RED, WHITE)


def test_a_tile_object_turns_clockwise_about_its_bottom_left(tmp_path):
    body = '<objectgroup><object gid="4" x="8" y="8" width="8" height="8" rotation="90"/></objectgroup>'
    found = read(tmx(tmp_path, body))
    assert found.candidates.tiles[4] == {(1, 1)}
    assert (colour(found, 1.8, 1.8), colour(found, 1.8, 1.2)) == (RED, WHITE)


def test_a_large_tile_stands_on_its_cell_and_takes_its_offsets(tmp_path):
    Image.new("RGB", (8, 16), GREEN).save(tmp_path / "tall.png")
    sets = '<tileset firstgid="1"><tileoffset x="8" y="0"/>'
    sets += '<tile id="0"><image source="tall.png"/></tile></tileset>'
    body = '<group offsetx="8"><layer><data encoding="csv">0,0,0,1,0,0</data></layer></group>'
    found = read(tmx(tmp_path, body, tileset=sets))
    assert [(x, y) for x in range(3) for y in range(2) if colour(found, x, y) == GREEN] == [(2, 0), (2, 1)]


def test_external_tilesets_and_templates(tmp_path):
    written(tmp_path / "sets/set.tsj", {**tile_sheet(tmp_path / "art"), "image": "..\\Art\\TILES.png"})
    template = '<template><tileset firstgid="1" source="set.tsj"/><object gid="3" type="Wall"/></template>'
    written(tmp_path / "sets/rock.tx", template)
    body = '<objectgroup><object template="../sets/rock.tx" x="16" y="8"/></objectgroup>'
    found = read(tmx(tmp_path / "maps", body, tileset='<tileset firstgid="50" source="../sets/set.tsj"/>'))
    assert colour(found, 2.5, 0.5) == BLUE and found.candidates.tiles[52] == {(2, 0)}
    assert found.layout.rows == ("..#", "...")


def test_the_guess(tmp_path):
    def tile(number, name, value):
        return {"id": number, "properties": [{"name": name, "value": value}]}

    tiles = [tile(1, "door", "true"), tile(2, "movementCost", 2), tile(3, "collides", False)]
    fence = {"x": 24, "y": 16, "polyline": points((0, 0), (0, 8))}
    layers = [
        layer("Floor", [4, 4, 4, 0, 4, 4, 4, 4, 3, 4, 4, 4]),
        layer("Furniture", [0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0]),
        layer("COLLIDABLE", [0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0], visible=False),
        layer("Wall shadows", [4] + [0] * 11),
        {"type": "group", "name": "Walls", "layers": [{"type": "objectgroup", "objects": [fence]}]},
    ]
    layout = read(tmj(tmp_path, layers, (4, 3), tiles)).layout
    assert layout.rows == ("...#", "#.#.", ",...")
    assert layout.doors == (Door((1, 1), (2, 1)),) and runs_of(layout.walls) == [((3, 2), (3, 3))]


def test_a_tile_is_a_wall_only_where_it_shows(tmp_path):
    marks = read(tmj(tmp_path, [layer("Earth", [1] * 6), layer("Rooms", [0, 2, 0, 0, 2, 2])])).candidates
    chosen = marks.toggled(WallChoice(), (0, 0))
    assert marks.layout(chosen).rows == ("#.#", "#..")
    assert marks.toggled(chosen, (2, 0)) == WallChoice()


@pytest.mark.parametrize("kind", ["hexagonal", "isometric", "staggered", "oblique"])
def test_other_grids_are_refused_by_name(tmp_path, kind):
    assert kind in refusal(tmj(tmp_path, [], orientation=kind))


def test_a_missing_tileset_is_refused_and_its_picture_is_reported(tmp_path):
    assert '"../lost.tsx" is missing' in refusal(tmx(tmp_path, "", tileset='<tileset source="../lost.tsx"/>'))
    path = tmj(tmp_path, [layer("Walls", CELLS)])
    (tmp_path / "tiles.png").unlink()
    found = read(path)
    assert '"tiles.png" is left out' in said(found) and not found.picture and found.layout.rows[0] == "###"


@pytest.mark.parametrize("kind", ["zlib", "zstd"])
def test_a_bomb_is_not_unpacked(tmp_path, kind):
    bomb = {"zlib": zlib, "zstd": zstd}[kind].compress(bytes(10**7))
    assert "more than its 6 tiles" in refusal(tmx(tmp_path, f"<layer>{packed(bomb, kind)}</layer>"))


def test_endless_work_is_refused(tmp_path):
    things = [{"x": 0, "y": 0, "width": 2400, "height": 2400}] * 500
    assert "far more" in refusal(tmj(tmp_path, [{"type": "objectgroup", "objects": things}], (300, 300)))
    assert "far more" in refusal(uvtt(tmp_path, (300, 300), walls=[[(0, 0), (300, 300)] * 5000]))
