import base64
import gzip
import io
import json
import math
import random
import struct
import zipfile
import zlib
from contextlib import suppress
from itertools import pairwise, permutations

import pytest
import zstandard
from PIL import Image

from game.board.layout import Door, Light
from game.content.errors import BadInput
from game.content.importing import files, is_for_importer, is_map, snapping
from game.content.importing.formats import read_foreign_map as read
from game.content.importing.marks import Choice
from game.content.maps import runs_of
from game.content.scenario import parse_scenario
from game.match.library import VOCABULARY
from game.workshop.importing import scenario_text
from tests.foreign_maps import (
    BLUE,
    FAULTS,
    GREEN,
    RED,
    WHITE,
    colour,
    encoded,
    layer,
    points,
    portal,
    refusal,
    said,
    tile_sheet,
    tmj,
    tmx,
    uvtt,
    written,
)

# Universal VTT


def test_the_origin_is_subtracted(tmp_path):
    found = read(uvtt(tmp_path, origin=(2, 2), walls=[[(2, 2), (3, 2)]]))
    assert runs_of(found.layout.walls) == [((0, 0), (1, 0))]


def test_a_wall_outside_is_clipped_with_a_warning(tmp_path):
    found = read(uvtt(tmp_path, (2, 2), walls=[[(5, 0), (5, 1)]], portals=[portal((7, 0), (7, 1))]))
    assert not found.layout.walls and not found.layout.doors
    assert "1 wall clipped" in said(found) and "1 portal dropped" in said(found)


@pytest.mark.parametrize("image", ["", "C:\\maps\\crypt.png", None, "AAAA", "é"])
def test_a_missing_picture_is_a_warning(tmp_path, image):
    found = read(uvtt(tmp_path, (33.0, 2.0), format=1.0, image=image))
    assert (found.layout.width, found.layout.height, found.picture) == (33, 2, None)
    assert "The picture is left out" in said(found)


def test_a_picture_by_path_comes_only_from_the_maps_folder(tmp_path):
    tile_sheet(tmp_path, "private.png")
    tile_sheet(tmp_path / "maps", "own.png")
    assert read(uvtt(tmp_path / "maps", image="D:\\art\\OWN.png")).picture
    assert not read(uvtt(tmp_path / "maps", image="../private.png")).picture
    assert not read(uvtt(tmp_path / "maps", image=str(tmp_path / "private.png"))).picture


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_told_by_its_bytes(tmp_path, kind):
    found = read(uvtt(tmp_path, picture=encoded(Image.new("RGB", (40, 40), BLUE), kind)))
    assert math.dist(colour(found, 2, 2), BLUE) < 8


def test_a_huge_picture_is_left_out_unread(tmp_path):
    png = bytearray(encoded(Image.new("RGB", (1, 1))))
    png[16:24] = struct.pack(">II", 60_000, 60_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    assert "60000 by 60000 pixels" in said(read(uvtt(tmp_path, picture=bytes(png))))


def test_a_portal_that_is_not_closed_is_an_open_door(tmp_path):
    found = read(uvtt(tmp_path, walls=[[(2, 0), (2, 4)]], portals=[portal((2, 1), (2, 3), closed=False)]))
    assert found.layout.doors == (Door((2, 1), (2, 3), True),)
    assert runs_of(found.layout.walls) == [((2, 0), (2, 1)), ((2, 3), (2, 4))]


def test_two_portals_in_one_place_are_one_door(tmp_path):
    found = read(uvtt(tmp_path, portals=[portal((1, 1), (2, 1)), portal((2, 1), (1, 1))]))
    assert found.layout.doors == (Door((1, 1), (2, 1)),)


def test_a_door_in_an_open_frame_is_one_shut_door():
    found = read(FAULTS / "frame-first.dd2vtt")
    assert found.layout.doors == (Door((2, 1), (2, 2)),)
    assert "1 portal merged" in said(found) and "left open" not in said(found)


def test_overlapping_portals_are_one_door_in_any_order(tmp_path):
    portals = [portal((0, 1), (2, 1), False), portal((1, 1), (3, 1)), portal((2, 1), (4, 1), False)]
    for order in permutations(portals):
        assert read(uvtt(tmp_path, portals=order)).layout.doors == (Door((0, 1), (4, 1)),)


def test_lights_that_are_merged_or_cut_and_a_picture_that_is_shrunk_are_reported(tmp_path, monkeypatch):
    monkeypatch.setattr("game.content.images.MOST_KEPT", 400)
    lights = [{"position": at, "range": 25} for at in points((1.2, 1.2), (1.8, 1.8))]
    report = said(read(uvtt(tmp_path, lights=lights, picture=encoded(Image.new("RGB", (40, 40))))))
    assert "1 light merged" in report and "2 lights cut to a reach of 120 feet" in report
    assert "shrunk to 20 by 20" in report


def test_a_portal_on_a_corner_gets_its_nearest_edge(tmp_path):
    assert read(uvtt(tmp_path, portals=[portal((1.7, 1), (2.45, 1))])).layout.doors == (Door((2, 1), (3, 1)),)


def test_objects_block_and_a_square_that_is_cut_off_is_reported(tmp_path):
    box = points((1.2, 1.2), (1.8, 1.2), (1.8, 1.8), (1.2, 1.8), (1.2, 1.8), (1.2, 1.2))
    found = read(uvtt(tmp_path, objects_line_of_sight=[box]))
    assert len(found.layout.walls) == 4 and "1 square cut off by walls on every side: [1, 1]" in said(found)


def test_lights(tmp_path):
    lights = [
        {"position": points(at)[0], "range": r} for at, r in (((3.5, 2.2), 4.7), ((2, 2), 99), ((0, 0), 1))
    ]
    found = read(uvtt(tmp_path, origin=(1, 1), lights=lights, environment={"ambient_light": "ff202020"}))
    assert found.lights == (Light((1, 1), 120), Light((2, 1), 25))
    assert found.dark and "1 light dropped" in said(found)


def meet(one, other):
    def parts(line, ends):
        (x0, y0), (x1, y1) = line
        return math.prod((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in ends) < 0

    return parts(one, other) and parts(other, one)


@pytest.mark.parametrize("seed", range(20))
def test_no_closed_wall_leaks(seed):
    """Whichever way it runs, even through centres, it parts the squares inside from those outside."""
    rng = random.Random(seed)
    ring = [(rng.randint(-2, 18) / 2, rng.randint(-2, 18) / 2) for _ in range(rng.randint(3, 7))]
    ring.append(ring[0])

    def inside(square):
        x, y = square[0] + 0.50017, square[1] + 0.50011
        angles = [math.atan2(b - y, a - x) for a, b in ring]
        turns = sum((angles[i + 1] - angles[i] + math.pi) % math.tau - math.pi for i in range(len(ring) - 1))
        return round(turns / math.tau) % 2

    squares = [(x, y) for x in range(8) for y in range(8)]
    edges = {edge for square in squares for edge in snapping.edges_round(square)}
    blocked = snapping.crossed(ring, (8, 8))
    assert blocked >= {(a, b) for a, b in edges if inside(a) != inside(b)}
    ways = {edge: [(x + 0.50017, y + 0.50011) for x, y in edge] for edge in edges}
    assert blocked == {edge for edge, way in ways.items() if any(meet(way, side) for side in pairwise(ring))}
    assert snapping.enclosed(ring, (8, 8)) == set(filter(inside, squares))


# One Page Dungeon


def one_page(folder):
    def door(x, y, dx, dy, kind):
        return {"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": kind}

    doors = [door(0, 0, 0, 1, 3), door(-1, 2, -1, 0, 6), door(3, 2, 1, 0, 0)]
    rects = [{"x": 0, "y": 1, "w": 3, "h": 3}, {"x": -6, "y": -2, "w": 5, "h": 5, "rotunda": True}]
    data = {
        "title": "The Well",
        "story": "It is deep.",
        "rects": rects + [{"x": d["x"], "y": d["y"], "w": 1, "h": 1} for d in doors],
        "doors": doors,
        "water": points((0, 3), (40, 40), (3, 3)),
        "columns": points((1, 2), (-3.5, 0.5)),
        "notes": [{"text": "A key.\n[map]", "ref": "1", "pos": {"x": 1.5, "y": 1.5}}],
    }
    return written(folder / "well.json", data)


def test_one_page_dungeon(tmp_path):
    found = read(one_page(tmp_path))
    assert found.layout.rows == (
        "#...######",
        ".....#####",
        "..T..#.###",
        ".....#.T.#",
        "#.........",
        "######~..#",
    )
    assert found.layout.doors == (Door((6, 4), (6, 5)),)
    assert (found.name, found.briefing) == ("The Well", "It is deep.")
    assert "1 secret door" in said(found) and "1 column moved" in said(found)
    assert scenario_text(found, None).startswith("# At [7, 3]: A key. [map]\n")


def room(folder, rects, columns, doors=(), **more):
    rects = [*rects, *((x, y, 1, 1) for x, y, _ in doors)]
    data = {
        "rects": [dict(zip("xywh", each, strict=True)) for each in rects],
        "doors": [{"x": x, "y": y, "dir": {"x": 0, "y": 1}, "type": kind} for x, y, kind in doors],
        "columns": points(*columns),
    }
    return read(written(folder / "hall.json", data | more))


def test_columns_on_corners_become_pillars_against_the_walls(tmp_path):
    found = room(tmp_path, [(0, 0, 5, 5)], [(1, 1), (4, 1), (1, 4), (4, 4)])
    assert found.layout.rows == ("T...T", ".....", ".....", ".....", "T...T")


def test_a_pillar_blocks_no_door_or_corridor(tmp_path):
    found = room(tmp_path, [(0, 1, 3, 3), (3, 2, 4, 1)], [(1.5, 1.4), (5, 2.5)], [(1, 0, 1)])
    assert found.layout.rows == ("#.#####", "T..####", ".......", "...####")
    assert "1 column dropped" in said(found)


@pytest.mark.parametrize("seed", range(20))
def test_pillars_never_part_the_floor(tmp_path, seed):
    rng = random.Random(seed)
    rects = [(0, 0, 5, 4), (5, rng.randrange(4), 2, 1), (7, 0, rng.randint(2, 5), 6)]
    columns = [(rng.randint(0, 24) / 2, rng.randint(0, 12) / 2) for _ in range(30)]
    rows = room(tmp_path, rects, columns).layout.rows
    floor = {(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each == "."}
    reached = [floor.pop()]
    for x, y in reached:
        reached += (beside := floor & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)})
        floor -= beside
    assert not floor and "T" in "".join(rows)


def test_what_a_one_page_dungeon_loses_is_reported(tmp_path):
    notes = [{"text": "a" * 501, "pos": {"x": 0, "y": 0}}]
    more = {"notes": notes, "story": "a" * 5001, "title": "a" * 81, "water": points((9, 9))}
    report = said(room(tmp_path, [(0, 1, 3, 1)], [], [(0, 0, 2), (2, 0, 5)], **more))
    for loss in (
        "1 archway",
        "1 special door",
        "1 square of water",
        "1 note cut",
        "story is cut",
        "title is cut",
    ):
        assert loss in report


# Tiled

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
        packed(zstandard.compress(RAW), "zstd"),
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
    assert found.marks.tiles[103] == {(1, 1)}
    assert (colour(found, 1.1, 1.1), colour(found, 1.9, 1.1)) == (RED, WHITE)


def test_a_tile_object_turns_clockwise_about_its_bottom_left(tmp_path):
    body = '<objectgroup><object gid="4" x="8" y="8" width="8" height="8" rotation="90"/></objectgroup>'
    found = read(tmx(tmp_path, body))
    assert found.marks.tiles[4] == {(1, 1)}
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
    assert colour(found, 2.5, 0.5) == BLUE and found.marks.tiles[52] == {(2, 0)}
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
    marks = read(tmj(tmp_path, [layer("Earth", [1] * 6), layer("Rooms", [0, 2, 0, 0, 2, 2])])).marks
    chosen = marks.toggled(Choice(), (0, 0))
    assert marks.layout(chosen).rows == ("#.#", "#..")
    assert marks.toggled(chosen, (2, 0)) == Choice()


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
    bomb = {"zlib": zlib, "zstd": zstandard}[kind].compress(bytes(10**7))
    assert "more than its 6 tiles" in refusal(tmx(tmp_path, f"<layer>{packed(bomb, kind)}</layer>"))


def test_endless_work_is_refused(tmp_path):
    things = [{"x": 0, "y": 0, "width": 2400, "height": 2400}] * 500
    assert "far more" in refusal(tmj(tmp_path, [{"type": "objectgroup", "objects": things}], (300, 300)))
    assert "far more" in refusal(uvtt(tmp_path, (300, 300), walls=[[(0, 0), (300, 300)] * 5000]))


# Any format


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "nothing in it"),
        ('{"rects": [', "line 1, column 12: this is not valid JSON"),
        ("<map><layer></map>", "not valid XML"),
        ('<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>', "entities"),
        ('<?xml version="1.0"?><!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>', "entities"),
        ('{"a":' * 1_000_000, "nested too deeply"),
        ("<map>" + "<group>" * 9000 + "</group>" * 9000 + "</map>", "nested too deeply"),
        ('{"name": "package"}', "not a map that can be imported"),
        ("<tileset/>", "a Tiled tileset, not a map"),
        ('{"resolution": {"map_size": {"x": 301, "y": 5}}}', "301 by 5 squares. The limit is 300"),
        ('{"resolution": {"map_size": {"x": NaN, "y": 5}}}', "resolution, map_size, x"),
        ('{"rects": [{"x": 0, "y": 0, "w": 99999999, "h": 99999999}]}', "The limit is 300"),
        ('{"rects": []}', "no squares"),
        ('<map width="5000" height="1" tilewidth="8" tileheight="8"/>', "The limit is 300"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals(tmp_path, text, fault):
    assert fault in refusal(written(tmp_path / "bad.json", text))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WebP", "GIF", "BMP", "TIFF", "PDF"])
def test_a_picture_is_called_one_whatever_its_name(tmp_path, kind):
    (path := tmp_path / "crypt.dd2vtt").write_bytes(encoded(Image.new("RGB", (9, 9)), kind))
    assert f"this is a {kind} " in refusal(path) and "`picture" in refusal(path)


def zipped(member):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(member, "{}")
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "kind", "cure"),
    [
        ("a.zip", zipped("a.tmx"), "a zip archive", "Unpack it"),
        ("a.tbsave", zipped("label.json"), "a saved battle", "`play`"),
        ("a.dam", zipped("map"), "a Dungeon Alchemist project", "Universal VTT"),
        ("a.svg", b'<?xml version="1.0"?>\n<svg/>', "an SVG picture", "as a PNG"),
        ("a.dungeondraft_map", b'{"header": {}, "world": {}}', "a Dungeondraft project", "Universal VTT"),
        ("a.json", b'{"header": {}, "world": {}}', "a Dungeondraft project", "Universal VTT"),
        ("a.wonderdraft_map", b"GCPF\0\0\xff\x81", "a Wonderdraft project", "as a PNG"),
        ("a.json", b'{"walls": [], "grid": 100}', "a scene for Foundry VTT", "Universal VTT"),
        ("a.json", b'{"tilewidth": 8, "tilecount": 1}', "a Tiled tileset", ".tmx"),
        ("a.tx", b"<template/>", "a Tiled template", ".tmx"),
        ("a.world", b'{"maps": []}', "a Tiled world", "that it lists"),
        ("a.tiled-project", b"{}", "a Tiled project", ".tmx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_named_with_what_to_do(tmp_path, name, data, kind, cure):
    (path := tmp_path / name).write_bytes(data)
    assert f"this is {kind}," in refusal(path) and cure in refusal(path)
    assert is_for_importer(path)


@pytest.mark.parametrize(
    ("declared", "actual", "name"),
    [
        ("windows-1251", "cp1251", "Стены"),
        ("ISO-8859-2", "iso8859-2", "Łuki"),
        ("UTF-8", "cp1252", "Forêt"),
        ("Shift_JIS", "ascii", "Trees"),
    ],
)
def test_xml_is_read_in_the_encoding_that_it_declares(tmp_path, declared, actual, name):
    path = tmx(tmp_path, f'<layer name="{name}">{packed(RAW)}</layer>')
    path.write_bytes(path.read_text("utf-8").replace("UTF-8", declared).encode(actual))
    assert read(path).marks.layers[0].name == name


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (path := tmp_path / "big.uvtt").open("wb") as file:
        file.truncate(files.MOST_BYTES + 1)
    assert "200 MB" in refusal(path)


def samples(folder):
    lights = [{"position": {"x": 1, "y": 1}, "range": 3}]
    things = [{"gid": 2, "x": 8, "y": 8, "width": 8, "height": 8, "rotation": 30}]
    things += [{"x": 1, "y": 1, "width": 9, "height": 2, "type": "door"}, {"polygon": points((0, 0), (9, 9))}]
    things += [{"capsule": True, "width": 9, "height": 4, "properties": [{"name": "a", "value": {"b": [1]}}]}]
    things += [{"text": {"text": "Well"}, "x": 3}]
    layers = [
        layer("Walls", CELLS, opacity=0.5, x=0),
        {"type": "objectgroup", "objects": things, "offsetx": 1},
    ]
    layers[1]["mode"] = "color-burn"
    tiles = [{"id": 1, "terrain": [0, 0, 0, -1], "objectgroup": {"objects": [{"width": 2, "height": 8}]}}]
    return [
        uvtt(folder, walls=[[(1, 0), (3, 4)]], portals=[portal((1, 1), (2, 2))], lights=lights),
        one_page(folder),
        tmj(folder, [*layers, {"type": "imagelayer", "image": "tiles.png", "repeatx": True}], tiles=tiles),
        tmx(folder, f'<layer name="Walls">{packed(RAW)}</layer>'),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_any_encoding_line_end_and_name(tmp_path, encoding):
    for path in samples(tmp_path):
        other = tmp_path / "MAP.TXT"
        other.write_bytes(("\n" + path.read_text()).replace("\n", "\r\n").encode(encoding))
        assert is_map(other) and read(other).layout == read(path).layout


@pytest.mark.parametrize("seed", range(6))
def test_a_garbled_map_is_refused_or_gives_a_valid_scenario(tmp_path, seed):
    rng, imported = random.Random(seed), 0
    rubbish = [None, -1, 0, 0.5, 3, 10**9, 10**30, -1e300, 1e-320, "", "x\0\ud800", [], {}, [[]], True]

    def slots(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from slots(node[key])

    for path in samples(tmp_path)[:3]:
        for _ in range(25):
            data = json.loads(path.read_text())
            for node, key in rng.sample(list(slots(data)), 2):
                node[key] = rng.choice(rubbish)
            found = None
            with suppress(BadInput):
                found = read(written(tmp_path / "garbled.json", data))
            if found:
                imported += 1
                assert parse_scenario(scenario_text(found, None), "", VOCABULARY).layout == found.layout
    assert imported


def test_an_object_beyond_an_infinite_maps_tiles_is_reported(tmp_path):
    path = tmp_path / "yard.tmx"
    path.write_text(
        '<map infinite="1" tilewidth="16" tileheight="16"><layer><data encoding="csv">'
        '<chunk x="-2" y="0" width="2" height="1">1,1</chunk></data></layer><objectgroup name="Walls">'
        '<object x="-32" y="0" width="16" height="16"/><object x="16" y="0" width="16" height="16"/>'
        "</objectgroup></map>"
    )
    found = read(path)
    assert found.layout.rows == ("#.",)
    assert "1 object dropped, for lying outside the map's tiles." in found.report
