"""Walls, doors and ground from Tiled maps. Squares are 8 pixels."""

import random

import pytest
from PIL import Image

from game.board.layout import Door
from game.content.importers.detect_format import read_foreign_map as read
from game.content.importers.terrain_candidates import WallChoice
from game.content.scenario.map_reader import runs_of
from tests.content.importers.foreign_maps import (
    BLUE,
    FAULTS,
    RED,
    csv_layer,
    layer,
    picture_of,
    refusal,
    said,
    tile_sheet,
    tmj,
    tmx,
    written,
    xml_tileset,
)
from tests.sweeps import seeds

H, V, D = 0x80000000, 0x40000000, 0x20000000
SIX = 'width="6" height="6"'
WEST_SIDE = '<object width="1" height="8"/>'


def shaped(shapes, keys="", inner=""):
    return f'<tile id="0" {keys}>{inner}<objectgroup>{shapes}</objectgroup></tile>'


def flag(name, value="true"):
    return f'<properties><property name="{name}" type="bool" value="{value}"/></properties>'


def cell(gid, keys=""):
    """At (2, 3) on a map of six by six."""
    return csv_layer([gid * (n == 20) for n in range(36)], keys)


def objects(text, keys=""):
    return f"<objectgroup {keys}>{text}</objectgroup>"


def rock(found):
    return {(x, y) for y, row in enumerate(found.layout.rows) for x, each in enumerate(row) if each == "#"}


def test_thin_collision_shapes_are_edge_walls_on_the_side_that_they_are_flipped_to():
    found = read(FAULTS / "thin-collision.tmx")
    west, east, north, south = ((1, 1), (1, 2)), ((4, 1), (4, 2)), ((1, 3), (2, 3)), ((3, 4), (4, 4))
    assert not rock(found) and set(runs_of(found.layout.walls)) == {west, east, north, south}


@pytest.mark.parametrize(
    ("body", "keys", "inner", "squares"),
    [
        # The tile is 16 by 24, and its shape is its top left 8 by 8. From the cell it reaches up to (2, 1).
        (cell(1), "", "", {(2, 1)}),
        (cell(H | 1), "", "", {(3, 1)}),
        (cell(V | 1), "", "", {(2, 3)}),
        (cell(D | 1), "", "", {(2, 2)}),
        (cell(D | H | 1), "", "", {(4, 2)}),
        (cell(H | 1), "", '<tileoffset x="8" y="-8"/>', {(4, 0)}),
        ('<group offsetx="-4">' + cell(1, 'offsetx="-4" offsety="8"') + "</group>", "", "", {(1, 2)}),
        (cell(1, 'x="1" y="2"'), "", "", {(3, 3)}),
        (cell(1, 'visible="0" parallaxx="2"'), "", "", {(2, 1)}),
        (objects('<object gid="1" x="8" y="32"/>'), "", "", {(1, 1)}),
        (objects('<object gid="1" x="8" y="32"/>', 'visible="0"'), "", "", {(1, 1)}),
        (objects('<object gid="1" x="8" y="32"/>'), 'objectalignment="topleft"', "", {(1, 4)}),
        (objects('<object gid="1" x="8" y="32"/>'), 'objectalignment="bottom"', "", {(0, 1)}),
        (objects('<object gid="1" x="8" y="8" rotation="90"/>'), "", "", {(3, 1)}),
        (objects('<object gid="1" x="8" y="8" rotation="90"/>'), "", '<tileoffset x="8"/>', {(3, 2)}),
        (objects('<object gid="1" y="24" width="32" height="24"/>'), "", "", {(0, 0), (1, 0)}),
        (
            objects('<object gid="1" y="24" width="32" height="24"/>'),
            "",
            '<tileoffset x="4"/>',
            {(1, 0), (2, 0)},
        ),
        (
            objects('<object gid="1" y="24" width="32" height="24"/>'),
            'fillmode="preserve-aspect-fit"',
            "",
            {(1, 0)},
        ),
    ],
)
def test_a_shape_goes_where_its_tile_is_drawn(tmp_path, body, keys, inner, squares):
    Image.new("RGB", (40, 40), BLUE).save(tmp_path / "big.png")
    tile = shaped(
        '<object width="8" height="8"/>', 'x="5" y="7" width="16" height="24"', '<image source="big.png"/>'
    )
    found = read(tmx(tmp_path, body, SIX, f'<tileset firstgid="1" {keys}>{inner}{tile}</tileset>'))
    assert rock(found) == squares and not found.layout.walls


def test_a_shape_is_shrunk_with_a_tile_that_is_fitted_to_the_grid(tmp_path):
    """Its east side, 60 to 64 pixels across, is drawn at 7.5 to 8. The size is known without the picture."""
    tile = shaped(
        '<object x="60" width="4" height="64"/>', inner='<image source="lost.png" width="64" height="64"/>'
    )
    found = read(tmx(tmp_path, cell(1), SIX, f'<tileset firstgid="1" tilerendersize="grid">{tile}</tileset>'))
    assert not rock(found) and runs_of(found.layout.walls) == [((3, 3), (3, 4))]


@pytest.mark.parametrize("seed", seeds(30, 60))
def test_collision_shapes_land_where_the_tile_is_drawn(tmp_path, seed):
    """The tile is red under its shape, so a square is rock where the picture is red."""
    rng = random.Random(seed)
    width, height = rng.choice([32, 48]), rng.choice([32, 48])
    x, y = rng.randint(0, width - 20), rng.randint(0, height - 20)
    sheet = Image.new("RGB", (64, 64), BLUE)
    sheet.paste(RED, (x + 9, y + 5, x + 29, y + 25))
    sheet.save(tmp_path / "big.png")
    tile = {"id": 0, "image": "big.png", "x": 9, "y": 5, "width": width, "height": height}
    tile["objectgroup"] = {"objects": [{"x": x, "y": y, "width": 20, "height": 20}]}
    tileset = {
        "tiles": [tile],
        "tileoffset": {"x": rng.randint(-9, 9), "y": rng.randint(-9, 9)},
        "objectalignment": rng.choice(["", "topleft", "top", "center", "right", "bottomright"]),
        "fillmode": rng.choice(["stretch", "preserve-aspect-fit"]),
    }
    gid = rng.randrange(8) << 29 | 1
    thing = {"gid": gid, "x": 96, "y": 96, "rotation": rng.choice([0, 90, rng.uniform(0, 360)])}
    thing |= rng.choice([{}, {"width": rng.randint(36, 56), "height": rng.randint(36, 56)}])
    inner = (
        {"type": "objectgroup", "objects": [thing]}
        if seed % 2
        else layer("", [gid * (n == 300) for n in range(576)])
    )
    group = {
        "type": "group",
        "offsety": rng.uniform(-9, 9),
        "layers": [inner | {"offsetx": rng.uniform(-9, 9)}],
    }
    found = read(tmj(tmp_path, [group], (24, 24), tilesets=[tileset], backgroundcolor="#000000"))
    picture, red, unsure = picture_of(found), set(), set()
    side = picture.width // 24
    for at in ((x, y) for x in range(24) for y in range(24)):
        left, top = (n * side + side // 2 for n in at)
        near = {picture.getpixel((left + dx, top + dy)) == RED for dx in (-3, 3) for dy in (-3, 3)}
        (red if near == {True} else unsure if True in near else set()).add(at)
    assert red and red <= rock(found) <= red | unsure


@pytest.mark.parametrize(
    ("shape", "runs"),
    [
        ('<object y="3" width="8" height="2"/>', [((2, 3), (3, 3))]),
        ('<object><polyline points="8,0 8,8 0,8"/></object>', [((3, 3), (3, 4)), ((2, 4), (3, 4))]),
        ('<object x="8" width="8" height="1" rotation="90"/>', [((3, 3), (3, 4))]),
        ('<object y="7" width="8" height="1"><capsule/></object>', [((2, 4), (3, 4))]),
        ('<object template="side.tx" x="7"/>', [((3, 3), (3, 4))]),
        ('<object x="4" y="4"><point/></object>', []),
    ],
)
def test_thin_shapes_of_every_kind(tmp_path, shape, runs):
    written(tmp_path / "side.tx", f"<template>{WEST_SIDE}</template>")
    found = read(tmx(tmp_path, cell(1), SIX, xml_tileset(shaped(shape))))
    assert not rock(found) and set(runs_of(found.layout.walls)) == set(runs)


def test_a_thin_object_through_the_centres_of_squares_is_an_edge_wall(tmp_path):
    found = read(tmx(tmp_path, objects('<object y="11" width="24" height="2"/>', 'name="Walls"')))
    assert not rock(found) and runs_of(found.layout.walls) == [((0, 1), (3, 1))]


def test_a_capsule_is_round_at_its_ends_only(tmp_path):
    """Its radius is 16. The centre of a corner square is 17 from the centre of its end."""
    found = read(
        tmx(tmp_path, objects('<object type="wall" width="48" height="32"><capsule/></object>'), SIX)
    )
    assert found.layout.rows[:5] == (".####.", "######", "######", ".####.", "......")


def test_a_layer_of_walls_goes_by_its_tiles_shapes(tmp_path):
    found = read(tmx(tmp_path, cell(1, 'name="Walls"'), SIX, xml_tileset(shaped(WEST_SIDE))))
    assert not rock(found) and runs_of(found.layout.walls) == [((2, 3), (2, 4))]


def test_a_shape_that_blocks_nothing_is_reported_and_its_tile_can_still_be_chosen(tmp_path):
    found = read(tmx(tmp_path, cell(1), SIX, xml_tileset(shaped('<object width="2" height="2"/>'))))
    assert not rock(found) and "1 kind of tile left open" in said(found)
    for choice in (WallChoice(tiles=frozenset({1})), WallChoice(layers=frozenset({0}))):
        assert found.candidates.layout(choice).rows[3] == "..#..."


def test_a_wall_tile_with_no_shape_follows_its_offset(tmp_path):
    found = read(tmx(tmp_path, cell(1, 'name="Walls"'), SIX, xml_tileset('<tileoffset x="16" y="-8"/>')))
    assert rock(found) == {(4, 2)}


def test_a_door_hangs_where_its_thin_shape_is(tmp_path):
    found = read(
        tmx(tmp_path, cell(H | 1), SIX, xml_tileset(shaped(WEST_SIDE, 'type="Door"', flag("solid"))))
    )
    assert found.layout.doors == (Door((3, 3), (3, 4)),) and not found.layout.walls


def test_a_door_with_no_shape_hangs_in_line_with_thin_walls(tmp_path):
    tileset = xml_tileset(shaped(WEST_SIDE) + '<tile id="1" type="door"/>')
    body = csv_layer([4] * 8) + csv_layer([H | 1, 0, 2, 0, 2, 0, H | 1, 0])
    layout = read(tmx(tmp_path, body, 'width="2" height="4"', tileset)).layout
    assert layout.doors == (Door((1, 1), (1, 3)),)
    assert runs_of(layout.walls) == [((1, 0), (1, 1)), ((1, 3), (1, 4))]


def test_a_shape_can_be_water(tmp_path):
    found = read(
        tmx(tmp_path, cell(1), SIX, xml_tileset(shaped('<object class="Water" width="8" height="8"/>')))
    )
    assert found.layout.rows[3] == "..~..."


def test_shapes_that_would_take_endless_work_are_refused(tmp_path):
    tiles = [{"id": 0, "objectgroup": {"objects": [{"x": -900, "y": -900, "width": 1800, "height": 1800}]}}]
    assert "far more" in refusal(tmj(tmp_path, [layer("", [1] * 10_000, visible=False)], (100, 100), tiles))


# Names, classes and properties


def test_a_layer_of_walls_and_doors_is_wall():
    layout = read(FAULTS / "walls-and-doors.tmx").layout
    assert layout.rows == ("...", "###", "...") and not layout.doors


@pytest.mark.parametrize("name", ["Doors &amp; Walls", "wall_door", "WallsDoors", "Gates and obstacles"])
def test_in_such_a_layer_only_door_tiles_are_doors(tmp_path, name):
    body = csv_layer([4] * 6) + csv_layer([0, 0, 0, 2, 1, 2], f'name="{name}"')
    layout = read(tmx(tmp_path, body, tileset=xml_tileset('<tile id="0" type="wall door"/>'))).layout
    assert layout.rows == ("...", "#.#") and layout.doors == (Door((1, 1), (2, 1)),)


MEMBER = '<properties><property name="physics" type="class">{}</property></properties>'
TAGS = '<properties><property name="tags" type="list"><item value="wall"/></property></properties>'


@pytest.mark.parametrize(
    ("body", "keys", "inner", "is_wall"),
    [
        (f'<group class="Wall">{cell(1)}</group>', "", "", True),
        (f"<group>{flag('collides')}<group>{cell(1)}</group></group>", "", "", True),
        (cell(1), 'class="Wall"', "", True),
        (cell(1), 'name="Walls"', "", False),
        (cell(1), "", flag("solid"), True),
        (cell(1), "", flag("solid") + f'<tile id="0">{flag("solid", "false")}</tile>', False),
        (cell(1), "", f'<tile id="0">{MEMBER.format(flag("solid"))}</tile>', True),
        (cell(1), "", f'<tile id="0">{MEMBER.format(flag("solid", "false"))}</tile>', False),
        (cell(1), "", f'<tile id="0">{TAGS}</tile>', True),
        (cell(1), "", shaped(flag("solid")), True),
        (objects('<object gid="1" x="16" y="32"/>'), "", f'<tile id="0">{flag("solid")}</tile>', True),
        (
            objects(f'<object gid="1" x="16" y="32">{flag("solid", "false")}</object>'),
            "",
            shaped('<object width="8" height="8"/>', inner=flag("solid")),
            False,
        ),
    ],
)
def test_classes_and_properties_at_every_level(tmp_path, body, keys, inner, is_wall):
    assert rock(read(tmx(tmp_path, body, SIX, xml_tileset(inner, keys)))) == ({(2, 3)} if is_wall else set())


def test_a_terrain_called_water_is_water():
    assert read(FAULTS / "terrain-set.tmx").layout.rows == ("...", ".~.", "...")


def wangset(colours, ids, name="Land"):
    tiles = "".join(f'<wangtile tileid="{n}" wangid="{each}"/>' for n, each in enumerate(ids))
    return f'<wangsets><wangset name="{name}">{colours}{tiles}</wangset></wangsets>'


@pytest.mark.parametrize(
    "terrains",
    [
        # In each, the first tile is all water, the second is half water, and the third has less.
        wangset(
            '<wangcolor name="Grass"/><wangcolor name="Water"/>',
            ["0,2,0,2,0,2,0,2", "0,2,0,2,0,1,0,1", "0,2,0,1,0,1,0,1"],
        ),
        wangset(
            '<wangcolor name="Deep"/>', ["0,1,0,1,0,1,0,1", "0,1,0,1,0,0,0,0", "0,1,0,0,0,0,0,0"], "Water"
        ),
        wangset('<wangcolor name="Brook" class="Water"/>', ["1,0,1,0,1,0,1,0", "1,0,0,0,0,0,0,0"]),
        wangset(
            '<wangedgecolor name="Path"/><wangcornercolor name="Water"/><wangcornercolor name="Grass"/>',
            ["0x10101010", "0x20201010", "0x01010101"],
        ),
        '<terraintypes><terrain name="Grass"/><terrain name="Water"/></terraintypes>'
        '<tile id="0" terrain="1,1,1,1"/><tile id="1" terrain=",1,,1"/><tile id="2" terrain="0,0,0,1"/>',
    ],
    ids=["corners", "named set", "edges", "before 1.5", "terrain types"],
)
def test_terrains_old_and_new(tmp_path, terrains):
    found = read(tmx(tmp_path, csv_layer([1, 2, 3, 4, 4, 4]), tileset=xml_tileset(terrains)))
    assert found.layout.rows == ("~~.", "...")


def test_terrains_in_json_and_one_that_means_nothing(tmp_path):
    tiles = [{"tileid": n, "wangid": [0, n + 1] * 4} for n in range(2)]
    tileset = tile_sheet(tmp_path) | {
        "wangsets": [{"colors": [{"name": "Wall"}, {"name": "Lava"}], "wangtiles": tiles}],
        "terrains": [{"name": "River"}],
        "tiles": {"2": {"terrain": [0, 0, 0, -1]}},
    }
    found = read(tmj(tmp_path, [layer("", [1, 2, 3, 4, 4, 4])], tilesets=[tileset]))
    assert found.layout.rows == ("#.~", "...") and 'Terrains that are only drawn: "Lava".' in found.report
