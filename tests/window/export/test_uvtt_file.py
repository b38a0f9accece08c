"""The game's own importer gets the same map back from an exported Universal VTT file."""

import base64
import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from game.board.layout import SOLID, Door, Layout, Light, edges_along
from game.content.importers.detect_format import read_foreign_map
from game.content.importers.uvtt import read_uvtt
from game.match import library
from game.window.export.players_copy import players_copy
from game.window.export.uvtt_file import uvtt_data
from tests.support import door, scenario
from tests.sweeps import seeds
from tests.window.export.maps import exported, guardhouse


def imported(original):
    return read_uvtt(json.loads(json.dumps(uvtt_data(original, 100))), Path("map.dd2vtt"))


def walls_of(layout):
    """Thin walls, and the edges of rock and of trees. A door makes an opening in them."""
    squares = [(x, y) for x in range(layout.width) for y in range(layout.height)]
    pairs = [(a, b) for a in squares for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if layout.contains(b)]
    grounds = {pair: set(map(layout.ground, pair)) for pair in pairs}
    outlines = {pair for pair, kinds in grounds.items() if len(kinds) > 1 and kinds & SOLID}
    return (layout.walls | outlines) - {edge for each in layout.doors for edge in each.edges}


def doors_of(layout):
    return sorted((sorted(each.edges), each.open) for each in layout.doors)


def assert_comes_back(original):
    back, layout = imported(original), original.layout
    assert (back.layout.width, back.layout.height) == (layout.width, layout.height)
    assert back.layout.walls == walls_of(layout)
    assert doors_of(back.layout) == doors_of(layout)
    assert (set(back.lights), back.dark) == (set(original.lights), original.dark)


def random_map(rng):
    width, height = rng.randint(1, 14), rng.randint(1, 14)

    def run():
        x, y = rng.randrange(width), rng.randrange(height)
        if rng.random() < 0.5:
            return (x, y := y + rng.randint(0, 1)), (min(width, x + rng.randint(1, 4)), y)
        return (x := x + rng.randint(0, 1), y), (x, min(height, y + rng.randint(1, 4)))

    rows = tuple("".join(rng.choices(".#T~,=", [8, 4, 1, 1, 1, 1], k=width)) for _ in range(height))
    doors, doorways = [], set()
    for _ in range(rng.randint(0, 8)):
        start, end = rng.sample(run(), 2)
        if doorways.isdisjoint(edges_along(start, end)):
            doors.append(
                Door(start, end, is_open := rng.random() < 0.4, secret=not is_open and rng.random() < 0.3)
            )
            doorways.update(doors[-1].edges)
    walls = {edge for _ in range(rng.randint(0, 20)) for edge in edges_along(*run())} - doorways
    floor = [(x, y) for y in range(height) for x in range(width) if rows[y][x] not in SOLID]
    lights = tuple(Light(at, rng.randint(5, 120)) for at in rng.sample(floor, min(4, len(floor))))
    layout = Layout(rows, "dungeon", frozenset(walls), doors=tuple(doors))
    return replace(scenario([]), layout=layout, lights=lights, dark=rng.random() < 0.5)


def test_random_maps_and_their_players_copies_come_back():
    for seed in seeds(150, 5000):
        assert_comes_back(original := random_map(Random(seed)))
        assert_comes_back(players_copy(original))


@pytest.mark.parametrize("name", library.shipped())
def test_every_shipped_map_comes_back(name):
    assert_comes_back(library.load(name))


def test_a_bent_door_comes_back_as_one_door():
    doors = [door([1, 1], [6, 5], via=[[5, 1], [5, 5]]), door([6, 5], [6, 6], True)]
    assert_comes_back(scenario([], doors=doors))


def test_the_file_has_the_picture_and_all_that_other_importers_read(tmp_path):
    original = replace(guardhouse(), lights=(Light((8, 2), 30),))
    (path := tmp_path / "map.dd2vtt").write_bytes(exported(original, ".dd2vtt").data)
    data = json.loads(path.read_text())
    assert base64.b64decode(data["image"], validate=True) == exported(original).data
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 24, "y": 8}, "pixels_per_grid": 10}
    assert (data["format"], data["resolution"]) == (0.3, size)
    assert data["portals"][0]["position"] == {"x": 7, "y": 2.5}
    assert {"position": {"x": 8.5, "y": 2.5}, "range": 6}.items() < data["lights"][0].items()
    back = read_foreign_map(path)
    assert back.picture
    assert doors_of(back.layout) == doors_of(original.layout)
