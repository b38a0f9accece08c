import io
import json
import random
import zipfile
from contextlib import suppress

import pytest
from PIL import Image

from game.content.files.errors import BadInput
from game.content.importers import is_for_importer, is_map, json_and_xml
from game.content.importers.detect_format import read_foreign_map as read
from game.content.scenario.scenario import parse_scenario
from game.editing.map_import import scenario_text
from game.match.library import VOCABULARY
from tests.content.importers.foreign_maps import (
    encoded,
    layer,
    points,
    portal,
    refusal,
    tmj,
    tmx,
    uvtt,
    written,
)
from tests.content.importers.test_one_page import one_page
from tests.content.importers.test_tiled import CELLS, RAW, packed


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


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_a_picture_that_cannot_be_read_is_named_whatever_its_name(tmp_path, kind):
    (path := tmp_path / "crypt.dd2vtt").write_bytes(encoded(Image.new("RGB", (9, 9)), kind))
    assert f"this is a {kind} " in refusal(path) and "as a PNG" in refusal(path)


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
    assert read(path).candidates.layers[0].name == name


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (path := tmp_path / "big.uvtt").open("wb") as file:
        file.truncate(json_and_xml.MAX_BYTES + 1)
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
