"""A map with a secret looks and sounds just like its twin, which has wall, rock or floor in that place."""

from dataclasses import replace

import pygame
import pytest
from pygame import FRect

from game.battle.orders import Task
from game.board.layout import THEMES
from game.content.scenario.map_picture import MapPicture
from game.match.history import BattleHistory
from game.match.setup import Match
from game.saves.thumbnail import thumbnail_of
from game.window.art.image_cache import ImageCache
from game.window.gui.widgets import Button
from game.window.screens.replay.scene import ReplayScene
from game.window.screens.saves.thumbnails import draw_thumbnail
from game.window.screens.setup.briefing import draw_briefing, draw_unit_list
from game.window.screens.setup.deployment import DeploymentScene
from game.window.screens.setup.scenario_cards import draw_card
from game.window.screens.setup.scenario_list import ScenarioList
from tests.sweeps import sweep
from tests.window.player import Player
from tests.window.stage.dungeons import NORMAL, PASSAGE_DOOR, ROWS, dungeon, send
from tests.window.stage.test_dungeon import mat_of

NO_PASSAGE = (*ROWS[:4], ROWS[0], *ROWS[5:])
NO_VAULT = (*ROWS[:4], *[ROWS[0]] * 4)
WALL = [[9, 1], [9, 4]]
WALL_ENDS = [[[9, 1], [9, 2]], [[9, 3], [9, 4]]]
CHEST = {"at": [6, 1], "gold": 5}
AMBUSH = {"unit": "ogre", "group": "ambush", "arrives": "trigger", "at": [12, 2]}
_painter = ImageCache(background=False, cache=None)


def twins(theme="dungeon", rows=NO_PASSAGE):
    """The first has a secret of every kind."""
    secret = dungeon(
        theme=theme,
        walls=WALL_ENDS,
        doors=[{**PASSAGE_DOOR, "secret": True}, {"from": [9, 2], "to": [9, 3], "secret": True}],
        traps=[{"at": [7, 3], "kind": "pit"}],
        chests=[{**CHEST, "trap": "dart", "locked": True}],
        notes=[{"from": [1, 1], "to": [8, 3], "text": "The wall is hollow.", "secret": True}],
        foes=[AMBUSH],
        top={"triggers": [{"when": {"round": 90}, "arrive": "ambush"}]},
    )
    return secret, dungeon(rows, theme, walls=[WALL], chests=[CHEST])


@pytest.fixture
def painter(player):
    """A player whose pictures are really painted."""
    return Player(player.ui.screen, _painter)


def screen_of(player):
    return pygame.image.tobytes(player.ui.screen, "RGB")


def mats(player, scenarios, **settings):
    for scenario in scenarios:
        player.begin(scenario, **settings)
        player.battle.renderer.figure_renderer.clock = 0
        yield mat_of(player)


@pytest.mark.parametrize("theme", sweep(THEMES[1:3], THEMES))
@pytest.mark.parametrize("fog", [False, True])
def test_the_mat_shows_no_secret(painter, theme, fog):
    assert len(set(mats(painter, twins(theme), options={"fog": fog}))) == 1


@pytest.mark.parametrize("theme", sweep(THEMES[1:3], THEMES))
def test_under_fog_the_face_of_the_rock_does_not_show_a_room_behind_it(painter, theme):
    assert len(set(mats(painter, twins(theme, NO_VAULT), options={"fog": True}))) == 1


def test_a_scenarios_own_picture_gets_no_sill_for_a_secret_door(painter, tmp_path):
    pygame.image.save(pygame.Surface((200, 80)), path := tmp_path / "map.png")
    picture = MapPicture(str(path), (0, 0, 20, 8))
    assert len(set(mats(painter, [replace(each, picture=picture) for each in twins()]))) == 1


def test_the_referee_is_shown_every_secret(painter):
    painter.begin(twins()[0], referee=True)
    stage, pictures = painter.playback.stage, set()
    known = stage.features
    secrets = [key for key, each in known.items() if each.secret]
    for key in (None, *secrets):
        stage.features = {**known, key: replace(known[key], secret=False)} if key else known
        pictures.add(mat_of(painter))
    assert len(secrets) == 5 and len(pictures) == 6


@pytest.mark.parametrize("fog", [False, True])
def test_no_page_before_or_after_the_battle_shows_a_secret(painter, fog):
    context, pages, listing = painter.context, [], ScenarioList(False, print)
    for scenario in twins():
        match = Match(scenario, 1, options={"fog": fog})
        painter.ui.screen.fill("black")
        draw_briefing(context, match, FRect(0, 0, 800, 500))
        draw_unit_list(painter.ui, scenario.forces[1], FRect(0, 520, 400, 40), 0)
        draw_card(context, FRect(0, 580, 420, 70), scenario, listing, Button("", print), fog, {})
        draw_thumbnail(context, FRect(850, 0, 340, 180), thumbnail_of(BattleHistory(match)))
        pages.append(screen_of(painter))
    assert pages[0] == pages[1]


@pytest.mark.parametrize("fog", [False, True])
def test_deployment_shows_no_secret(painter, fog):
    pages = []
    for scenario in twins():
        party = replace(scenario.forces[0], zone=frozenset((x, 2) for x in range(1, 6)))
        painter.start(Match(replace(scenario, forces=(party, scenario.forces[1])), 1, options={"fog": fog}))
        painter.frames(3, 0)
        assert isinstance(painter.scene, DeploymentScene)
        pages.append(screen_of(painter))
    assert pages[0] == pages[1]


@pytest.mark.parametrize("fog", [False, True])
def test_a_walk_past_secrets_and_its_replay_look_and_sound_the_same(painter, monkeypatch, fog):
    monkeypatch.setattr("game.window.screens.battle.control.playback._FRAME_BUDGET", 60)
    seen = []
    for scenario in twins():
        record = []
        monkeypatch.setattr(painter.context.sound, "play", lambda *sound, to=record: to.append(sound))
        painter.begin(scenario, speed=NORMAL, options={"fog": fog})
        send(painter, Task.WALK, to=(8, 2))
        for _ in range(12):
            painter.frames(seconds=0.1)
            record.append(screen_of(painter))
        painter.show(ReplayScene(painter.context, painter.playback.history))
        for _ in range(12):
            painter.frames(seconds=0.1)
            record.append(screen_of(painter))
        seen.append(record)
    assert [a == b for a, b in zip(*seen, strict=True)] == [True] * len(seen[0])


def test_the_old_mat_stays_until_a_found_door_has_been_painted(painter, monkeypatch):
    painter.begin(twins()[0], speed=NORMAL)
    painter.frames(3)
    stage, camera = painter.playback.stage, painter.battle.renderer.camera
    referees = painter.playback.history.battle.dungeon.discoveries["REFEREE"].features

    def passage():
        mat_of(painter)
        return tuple(painter.ui.screen.get_at([int(each) for each in camera.pixel((4.5, 4.7))]))

    rock = passage()
    stage.features = {key: each for key, each in referees.items() if each.secret}
    with monkeypatch.context() as slow:
        slow.setattr(_painter, "get", lambda job: _painter.peek(job))
        stage.update(1)
        assert passage() == rock
    stage.update(0.25)
    half_way = passage()
    stage.update(1)
    assert len({rock, half_way, passage()}) == 3
