"""A Tiled map's picture, and the report of what is left out. Squares are 8 pixels."""

import base64

import pytest
from PIL import Image

from game.content.importers.detect_format import read_foreign_map as read
from tests.content.importers.foreign_maps import (
    BLUE,
    FAULTS,
    GREEN,
    RED,
    WHITE,
    colour,
    csv_layer,
    encoded,
    layer,
    said,
    tile_sheet,
    tmj,
    tmx,
    written,
    xml_tileset,
)

BLACK = 0, 0, 0
ON_BLACK = 'width="3" height="2" backgroundcolor="#000000"'


def test_white_multiplied_over_a_map_changes_nothing():
    with Image.open(FAULTS / "t32.png") as sheet:
        ground, light = (sheet.convert("RGB").getpixel((x, 16)) for x in (16, 48))
    found = read(FAULTS / "multiply-layer.tmx")
    assert light == WHITE != ground and colour(found, 1.5, 1.5) == ground
    assert found.candidates.top_tiles[1, 1] == 1


@pytest.mark.parametrize(
    ("mode", "opacity", "levels"),
    [
        # SVG's formulas, for 0.2, 0.4, 0.8 beneath and 0.6, 0.2, 0.8 above.
        ("normal", 1, (0.6, 0.2, 0.8)),
        ("add", 1, (0.8, 0.6, 1)),
        ("add", 0.5, (0.5, 0.5, 1)),
        ("multiply", 1, (0.12, 0.08, 0.64)),
        ("multiply", 0.5, (0.16, 0.24, 0.72)),
        ("screen", 1, (0.68, 0.52, 0.96)),
        ("overlay", 1, (0.24, 0.16, 0.92)),
        ("darken", 1, (0.2, 0.2, 0.8)),
        ("lighten", 1, (0.6, 0.4, 0.8)),
        ("color-dodge", 1, (0.5, 0.5, 1)),
        ("color-burn", 1, (0, 0, 0.75)),
        ("hard-light", 1, (0.36, 0.16, 0.92)),
        ("soft-light", 1, (0.2496, 0.256, 0.8567)),
        ("difference", 1, (0.4, 0.2, 0)),
        ("exclusion", 1, (0.56, 0.44, 0.32)),
    ],
)
def test_blend_modes_on_every_kind_of_layer(tmp_path, mode, opacity, levels):
    Image.new("RGB", (8, 8), WHITE).save(tmp_path / "white.png")
    layers = [
        layer("", [4, 0, 0]),
        {"type": "objectgroup", "objects": [{"gid": 4, "x": 8, "y": 8}]},
        {"type": "imagelayer", "image": "white.png", "offsetx": 16, "offsety": -1},
    ]
    layers = [each | {"mode": mode, "opacity": opacity, "tintcolor": "#9933cc"} for each in layers]
    found = read(tmj(tmp_path, layers, (3, 1), backgroundcolor="#3366cc"))
    for x in range(3):
        assert colour(found, x + 0.2, 0.5) == pytest.approx([255 * level for level in levels], abs=2)
    assert not found.report


def test_an_objects_opacity_is_multiplied_by_its_layers_and_comes_from_its_template(tmp_path):
    written(tmp_path / "ghost.tx", '<template><object opacity="0.4"/></template>')
    things = '<object gid="1" y="8" opacity="0.8"/><object gid="1" x="8" y="8" template="ghost.tx"/>'
    found = read(tmx(tmp_path, f'<objectgroup opacity="0.5">{things}</objectgroup>', ON_BLACK))
    assert (colour(found, 0.5, 0.5), colour(found, 1.5, 0.5)) == ((102, 0, 0), (51, 0, 0))


def test_a_tile_that_keeps_its_aspect_is_centred(tmp_path):
    Image.new("RGB", (16, 32), GREEN).save(tmp_path / "tall.png")
    tileset = '<tileset firstgid="1" tilerendersize="grid" fillmode="preserve-aspect-fit">'
    tileset += '<tile id="0"><image source="tall.png"/></tile></tileset>'
    found = read(tmx(tmp_path, csv_layer([1, 0, 0, 0, 0, 0]), ON_BLACK, tileset))
    assert [colour(found, x, 0.05) for x in (0.2, 0.3, 0.7, 0.8)] == [BLACK, GREEN, GREEN, BLACK]


def test_an_object_is_rotated_before_the_map_is_stretched(tmp_path):
    """Squares are 8 by 4. Turned about (0, 0), an object of 8 by 16 reaches 16 east and 8 south."""
    things = [{"gid": 3, "width": 8, "height": 16, "rotation": 90}]
    layers = [{"type": "objectgroup", "objects": things}]
    found = read(tmj(tmp_path, layers, (3, 3), tileheight=4, backgroundcolor="#000000"))
    blue = {(x, y) for x in range(3) for y in range(3) if colour(found, x + 0.6, y + 0.6) == BLUE}
    assert blue == {(0, 0), (1, 0), (0, 1), (1, 1)}


def test_an_embedded_picture_in_an_old_image_layer(tmp_path):
    data = base64.b64encode(encoded(Image.new("RGB", (8, 8), RED))).decode()
    image = f'<image format="png"><data encoding="base64">\n{data}\n</data></image>'
    found = read(tmx(tmp_path, f'<imagelayer x="16" y="8">{image}</imagelayer>', ON_BLACK))
    assert (colour(found, 0.5, 0.5), colour(found, 2.5, 1.5)) == (BLACK, RED)


def test_each_file_from_outside_the_maps_folder_is_listed(tmp_path):
    tile_sheet(tmp_path, "private.png")
    written(tmp_path / "sets/set.tsj", tile_sheet(tmp_path / "sets"))
    written(tmp_path / "rock.tx", "<template><object/></template>")
    body = "".join(
        f'<imagelayer><image source="{n}"/></imagelayer>' for n in (tmp_path / "private.png", "tiles.png")
    )
    body += '<objectgroup><object gid="1" template="../rock.tx"/></objectgroup>'
    found = read(tmx(tmp_path / "maps", body, tileset='<tileset firstgid="1" source="../sets/set.tsj"/>'))
    listed = {line.partition("outside the map's folder: ")[2] for line in found.report} - {""}
    names = "private.png", "rock.tx", "sets/set.tsj", "sets/tiles.png"
    assert listed == {str((tmp_path / name).resolve()) for name in names}


FLOOR = csv_layer([1] * 6)


def test_text_is_kept_as_a_comment(tmp_path):
    found = read(
        tmx(tmp_path, '<objectgroup><object x="17" y="9"><text>A well</text></object></objectgroup>')
    )
    assert found.remarks == ("At [2, 1]: A well",) and "1 text object kept only as comments" in said(found)


@pytest.mark.parametrize(
    ("body", "loss"),
    [
        ('<group parallaxy="2"><imagelayer name="Sky"/></group>', 'without their parallax: "Sky"'),
        ('<imagelayer name="Glow" mode="hue"/>', 'blend mode, which is unknown or is a group\'s: "Glow"'),
        (f'<group name="Glow" mode="add">{FLOOR}</group>', 'is a group\'s: "Glow"'),
        (csv_layer([1] * 6, 'offsetx="8"'), "2 tiles dropped, for lying outside"),
        (csv_layer([1] * 6, 'opacity="0"'), "1 hidden layer"),
        ('<objectgroup><object gid="1" visible="0"/></objectgroup>', "1 hidden object"),
        ('<objectgroup><object type="door"><point/></object></objectgroup>', "1 point dropped"),
        (
            '<objectgroup name="Walls"><object width="2" height="2"/></objectgroup>',
            "1 object dropped, as too small",
        ),
        ('<properties><property name="music" value="a.ogg"/></properties>', 'properties dropped: "music"'),
        (
            '<objectgroup blur="3"><object><star/></object></objectgroup>',
            'attributes dropped: "blur", "star"',
        ),
        ('<imagelayer><image source="art/tiles.png"/></imagelayer>', '"art/tiles.png" is missing, so'),
    ],
)
def test_what_is_left_out_is_reported(tmp_path, body, loss):
    assert loss in said(read(tmx(tmp_path, body)))


@pytest.mark.parametrize(
    ("version", "warns"), [("1.9", False), ("1.12", False), ("1.13", True), ("2.0", True)]
)
def test_a_newer_format_is_reported(tmp_path, version, warns):
    assert ("the newest known is" in said(read(tmj(tmp_path, [], version=version)))) == warns


def test_a_map_that_loses_nothing_has_no_report(tmp_path):
    keys = 'width="3" height="2" version="1.10" tiledversion="1.11.2" nextlayerid="2" nextobjectid="1"'
    unused = (
        '<transformations hflip="1"/><tile id="3" probability="0.5"><animation><frame/></animation></tile>'
    )
    body = '<editorsettings><export format="json"/></editorsettings>' + csv_layer(
        [1] * 6, 'id="1" locked="1"'
    )
    assert read(tmx(tmp_path, body, keys, xml_tileset(unused, 'tilecount="4"'))).report == []
