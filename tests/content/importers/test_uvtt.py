import math
import random
import struct
import zlib
from itertools import pairwise, permutations

import pytest
from PIL import Image

from game.board.layout import Door, Light
from game.content.importers import snapping
from game.content.importers.detect_format import read_foreign_map as read
from game.content.scenario.map_reader import runs_of
from tests.content.importers.foreign_maps import (
    BLUE,
    FAULTS,
    colour,
    encoded,
    points,
    portal,
    said,
    tile_sheet,
    uvtt,
)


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
    monkeypatch.setattr("game.content.files.images.MAX_KEPT_PIXELS", 400)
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
    blocked = snapping.crossed_edges(ring, (8, 8))
    assert blocked >= {(a, b) for a, b in edges if inside(a) != inside(b)}
    ways = {edge: [(x + 0.50017, y + 0.50011) for x, y in edge] for edge in edges}
    assert blocked == {edge for edge, way in ways.items() if any(meet(way, side) for side in pairwise(ring))}
    assert snapping.enclosed_squares(ring, (8, 8)) == set(filter(inside, squares))
