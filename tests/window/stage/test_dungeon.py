"""A dungeon's features are painted, animated and heard, and its party walks without a pause."""

import math
from itertools import pairwise, product
from typing import get_args

import pygame
import pytest

from game.battle import events as ev
from game.battle.components import Feature, FeatureKind, State
from game.battle.events import Check
from game.battle.orders import Task
from game.board.layout import THEMES
from game.content.catalogue.records.traps import TrapLook
from game.content.scenario.features import Block
from game.content.scenario.scenario import parse_scenario
from game.match.library import VOCABULARY
from game.window.stage.camera import Camera
from game.window.stage.director import direct
from game.window.stage.draw_features import draw_note
from game.window.stage.draw_goals import known_exits
from tests.match.recorded import RULES
from tests.support import scenario
from tests.window.stage.dungeons import GUARDHOUSE, NORMAL, PARTY, PASSAGE_DOOR, dungeon, send

FRAME = 1 / 60
DOOR, TRAP, CHEST, NOTE = FeatureKind
AT = (5, 2)
DEEDS = [
    ev.Tried("Hild", DOOR, State.STUCK, AT, 0),
    ev.Unlocked("Hild", DOOR, AT, "iron key", 0),
    ev.Unlocked("Hild", DOOR, AT, door=0),
    *(
        ev.Checked("Hild", what, 1, 2, 6, success, AT)
        for what, success in product((Check.PICK, Check.FORCE, Check.DISARM, Check.HIDE), (True, False))
    ),
    ev.Listened("Hild", 0, True),
    ev.Listened("Hild", 0, False),
    ev.Searched("Hild", AT, (AT, (6, 2))),
    ev.Found("Hild", TRAP, AT, "pit"),
    *(ev.TrapSprung("Hild", look, AT, look, (AT, (6, 2))) for look in get_args(TrapLook)),
    ev.LootTaken("Hild", 1200, tuple("abcdef"), AT),
    ev.LootTaken("Hild", 0, (), AT),
    ev.Roused("watch", "", "Party", ("Pip",)),
    ev.DoorSwung(0, True),
    ev.LightSpent("Hild", "torch", False),
]


def mat_of(player):
    renderer = player.battle.renderer
    renderer.draw_ground()
    renderer.draw_figures(0)
    renderer.finish()
    return pygame.image.tobytes(player.ui.screen.subsurface(renderer.camera.viewport), "RGB")


@pytest.mark.parametrize("theme", THEMES)
def test_every_state_of_every_feature_looks_different(player, theme):
    player.begin(dungeon(theme=theme, doors=[PASSAGE_DOOR]))
    stage, states = player.playback.stage, (State.ARMED, State.DISARMED, State.SPRUNG)
    features = [
        *(Feature(TRAP, 0, AT, state, look=look) for look in get_args(TrapLook) for state in states),
        *(Feature(TRAP, 0, AT, state, in_chest=True) for state in states[:2]),
        *(Feature(CHEST, 0, AT, state) for state in (State.FREE, State.LOCKED, State.EMPTY)),
        *(Feature(DOOR, 0, (4, 3), state) for state in (State.LOCKED, State.STUCK, State.BARRED)),
        Feature(DOOR, 0, (4, 3), secret=True),
        Feature(NOTE, 0, AT, to=AT),
    ]
    pictures = {mat_of(player)}
    for feature in features:
        stage.features = {(feature.kind, 0): feature}
        pictures.add(mat_of(player))
    assert len(pictures) == len(features) + 1


@pytest.mark.parametrize("reduced", [False, True])
def test_each_deed_is_seen_and_heard(player, reduced):
    player.context.settings.reduced_motion = reduced
    player.begin(dungeon(doors=[PASSAGE_DOOR]))
    stage = player.playback.stage
    for event in DEEDS:
        stage.skip()
        at_rest = mat_of(player)
        direct(stage, lambda event: None, [event])
        stage.update(0.2)
        assert stage.sounds and mat_of(player) != at_rest, event


def test_a_roll_that_only_a_referee_sees_takes_no_time_and_makes_no_sound(player):
    player.begin(dungeon())
    stage, hidden = player.playback.stage, (Check.LISTEN, Check.FIND_TRAP, Check.FIND_DOOR, Check.SPRING)
    direct(stage, lambda event: None, [ev.Checked("Hild", what, 1, 2, 6, False, AT) for what in hidden])
    stage.update(0)
    assert not stage.busy and not stage.sounds


def test_under_fog_a_door_is_heard_to_open_only_if_it_is_in_sight(player):
    doors = [PASSAGE_DOOR, {"from": [18, 1], "to": [18, 3]}]
    player.begin(dungeon(doors=doors), options={"fog": True})
    stage = player.playback.stage
    for door, expected in ((1, []), (0, ["door opens"])):
        stage.doors[door].open = False
        direct(stage, lambda event: None, [ev.SightChanged((), (), ((door, True),))])
        stage.update(0)
        assert list(stage.sounds) == expected and stage.doors[door].open


def test_a_looted_body_is_marked(player):
    player.begin(dungeon())
    stage = player.playback.stage
    pictures = []
    for event in (ev.Surrendered("Maud"), ev.LootTaken("Hild", 3, (), (2, 2), "Maud")):
        direct(stage, lambda event: None, [event])
        stage.skip()
        pictures.append(mat_of(player))
    assert pictures[0] != pictures[1]


def watch(player):
    """Where the party's figures are shown in each frame, until the game waits again."""
    frames = []
    while not frames or not player.playback.waiting:
        player.frames(seconds=FRAME)
        frames.append({name: player.playback.stage.actors[name].at for name in ("Hild", "Pip", "Maud")})
    return frames


@pytest.fixture
def fast_machine(monkeypatch):
    monkeypatch.setattr("game.window.screens.battle.control.playback._FRAME_BUDGET", math.inf)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("fog", [False, True])
def test_the_file_walks_together_at_an_even_pace(player, fast_machine, rules, fog):
    """A foe that is awake elsewhere makes the battle play out each round in full."""
    awake = [{"unit": "orc", "at": [17, 2]}]
    player.begin(dungeon(foes=awake, top={"rules": rules}), speed=NORMAL, options={"fog": fog})
    send(player, Task.WALK, to=(14, 2))
    frames = watch(player)
    for name in frames[0]:
        strides = [b[name][0] - a[name][0] for a, b in pairwise(frames)]
        moving = [i for i, stride in enumerate(strides) if stride]
        assert all(5 < stride / FRAME < 6 for stride in strides[moving[0] + 1 : moving[-1]])
    assert frames[-1] == {"Hild": (14, 2), "Pip": (13, 2), "Maud": (12, 2)}
    assert len(frames) * FRAME < 10 / 5 + 0.1


def test_two_friends_change_places_in_one_step(player, fast_machine):
    player.begin(dungeon(), speed=NORMAL)
    send(player, Task.WALK, to=(3, 2))
    frames = watch(player)
    assert all(math.isclose(each["Hild"][0] + each["Pip"][0], 7) for each in frames)
    assert frames[-1]["Hild"] == (3, 2) and len(frames) > 5


def test_a_search_of_ten_rounds_takes_about_a_second(player, fast_machine):
    player.begin(dungeon(party=[{**each, "at": [each["at"][0] + 2, 5]} for each in PARTY]), speed=NORMAL)
    send(player, Task.SEARCH, to=(5, 5))
    seconds, searches = len(watch(player)) * FRAME, {each.at for each in player.logged("search")}
    assert player.view.clock.round > 10 and 0.7 < seconds / len(searches) < 1.5


def test_a_found_secret_door_is_marked_until_it_is_open(player, monkeypatch):
    player.begin(dungeon(doors=[PASSAGE_DOOR]))
    stage, marks = player.playback.stage, []
    monkeypatch.setattr("game.window.stage.draw_features._mark", lambda *given: marks.append(given[2]))
    stage.features = {(DOOR, 0): Feature(DOOR, 0, (4, 3), secret=True)}
    mat_of(player)
    assert marks == ["secret"]
    stage.doors[0].open = True
    mat_of(player)
    assert marks == ["secret"]


def test_an_edge_to_escape_by_has_arrows_only_at_the_way_out_once_that_is_known(player):
    player.begin(parse_scenario(GUARDHOUSE, "test", VOCABULARY))
    stage, camera = player.playback.stage, player.battle.camera
    assert known_exits(camera, stage, "west") == {(0, 2)}
    stage.fog.explored.clear()
    assert known_exits(camera, stage, "west") == {(0, y) for y in range(8)}


def test_a_notes_outline_keeps_clear_of_its_rooms_walls_on_a_small_map():
    layout = scenario([], ["....."] * 5).layout
    camera, screen = Camera(layout), pygame.Surface((75, 75), pygame.SRCALPHA)
    camera.square, camera.origin, camera.viewport = 15, (0, 0), screen.get_rect()
    draw_note(screen, camera, layout, Block((0, 0), (4, 4)), outlined=True)
    drawn = [x for x in range(75) if screen.get_at((x, 45)).a]
    assert min(drawn) >= 3 and max(drawn) < 72
