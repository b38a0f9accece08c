"""A door in a slanted wall is one door over several edges."""

import random
from dataclasses import replace

import pygame
import pytest

from game.board.board import board_of
from game.board.layout import Door, Layout
from game.content.files.errors import BadInput
from game.content.importers import snapping
from game.content.importers.detect_format import read_foreign_map as read
from game.content.scenario.scenario import parse_scenario
from game.editing.map_import import scenario_text
from game.editing.scenario import clipboard, terrain
from game.editing.scenario.draft import blank_draft
from game.match.library import VOCABULARY
from game.window.art.mat import doors
from tests.content.importers.foreign_maps import FAULTS, tmx

BENT = Door((1, 2), (2, 1), via=((1, 1),))


def test_a_slanted_portal_is_one_door_that_opens_at_once():
    layout = parse_scenario(scenario_text(read(FAULTS / "slanted-door.dd2vtt"), None), "", VOCABULARY).layout
    assert layout.doors == (BENT,)
    shut = board_of(layout, frozenset())
    assert shut.barriers - shut.with_door(0, True).barriers == {((0, 1), (1, 1)), ((1, 0), (1, 1))}


def test_so_is_a_rotated_door_in_tiled(tmp_path):
    door = '<object type="door" x="6" y="16" width="12" height="1" rotation="-45"/>'
    assert read(tmx(tmp_path, f"<objectgroup>{door}</objectgroup>")).layout.doors == (BENT,)


@pytest.mark.parametrize("seed", range(20))
def test_any_portal_is_one_door_on_the_edges_that_it_crosses(seed):
    rng = random.Random(seed)
    edges = snapping.doorway_edges(*[(rng.uniform(0, 8), rng.uniform(0, 8)) for _ in "ab"], (8, 8))
    (door,) = snapping.make_doors([(edges, False)])
    assert sorted(door.edges) == sorted(edges)


@pytest.mark.parametrize(
    ("via", "fault"), [("[1, 1]", "slanted"), ("[2, 0]", "doubles back"), ("[9, 0]", "off the map")]
)
def test_a_bad_bend_is_refused(via, fault):
    text = f'[map]\nrows = ["..", ".."]\ndoors = [{{ from = [0, 0], to = [1, 0], via = [{via}] }}]'
    with pytest.raises(BadInput, match=fault):
        parse_scenario(text, "", VOCABULARY)


def test_it_keeps_its_bend_when_it_is_copied_and_mirrored():
    draft = terrain.add_door(replace(blank_draft(), layout=Layout(("...",) * 3)), BENT)
    clip = clipboard.mirror(clipboard.copy_area(draft, ((0, 0), (2, 2))), 0, lambda *_: 1)
    assert clip.layout.doors == (Door((2, 2), (1, 1), via=((2, 1),)),)


def test_each_part_is_drawn(player):
    screen = pygame.Surface((192, 192), pygame.SRCALPHA)
    doors.draw(screen, (0, 0), 64, BENT, 0)
    assert [screen.get_at(at).a > 0 for at in ((64, 100), (100, 64), (128, 100), (100, 128))] == [1, 1, 0, 0]
