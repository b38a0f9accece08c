"""Battles from the whole catalogue are played to the end in the window, and its stage keeps up with them."""

from random import Random

import pygame
import pytest

from game.battle.view import View
from game.match.library import load
from game.match.setup import Match
from game.window.screens.battle.control import playback
from game.window.screens.result.scene import ResultScene
from game.window.stage.director import direct
from game.window.stage.stage import Stage
from tests.battle.random_battles import random_match
from tests.match.test_whole_catalogue import MONSTERS
from tests.rules.monsters.test_ai_uses_powers import arena
from tests.support import IN_SEGMENTS, TABLE_PARTY
from tests.sweeps import seeds
from tests.window.stage.test_stage import picture_of

FAST = len(playback.SPEEDS) - 2  # the last speed skips the animations
MAX_FRAMES = 1500
RARE = {
    237: "a summons during surprise",
    2001: "a summons in a replay",
    38: "a selected figure is charmed",
    2342: "a weapon is picked up in a replay",
}


@pytest.fixture(autouse=True)
def slow_machine(monkeypatch):
    """A frame is drawn between each step of the battle and its showing."""
    monkeypatch.setattr(playback, "_FRAME_BUDGET", -1)


@pytest.mark.parametrize("monster", MONSTERS)
def test_the_stage_follows_every_monster(player, monster):
    for seed in seeds(2, 20):
        battle = Match(arena(monster, IN_SEGMENTS[seed % 2]), seed).start()
        view, styles, bookmark = View(battle, "A"), {"A": 0, "B": 1}, 0
        stage = Stage(view, styles)
        while not battle.over:
            battle.step()
            batch, bookmark = view.events(bookmark)
            direct(stage, lambda event: None, batch)
            while stage.busy:
                stage.update(1)
        assert picture_of(stage) == picture_of(Stage(view, styles))


def play_to_the_end(player, scenario, seed, **settings):
    """The first side is handed to the AI, while the mouse points at figures and their sheets are opened."""
    rng, (own, *others) = Random(seed), [force.name for force in scenario.forces]
    controls = {own: "human"} | dict.fromkeys(others, "instinct")
    player.begin(scenario, seed, FAST, controls=controls, **settings)
    for _ in range(MAX_FRAMES):
        if isinstance(player.scene, ResultScene):
            return player.frames()
        if player.playback.waiting:
            player.hover(rng.choice(list(player.playback.stage.actors)))
            player.key("x")
            if player.scene is not player.battle:
                player.key(pygame.K_ESCAPE)
            if not player.view.rules.by_turns:  # there the game selects the next figure
                player.key("e")
            if not all(player.view.standing_orders(each).delegated for each in player.selection.figures):
                player.key("i")
            if not player.playback.exploring:  # there Space would take the party back
                player.key(" ")
        player.frames(seconds=0.5)
    raise AssertionError("the battle never ended")


def step_through_the_replay(player):
    """The card and the sheet of the last figure to do something are shown after each step."""
    player.press("Watch the replay")
    scene = player.scene
    timeline, camera = scene.replay.timeline, scene.replay.camera
    while not timeline.finished:
        player.key("n")
        player.frames(seconds=10)
        names = [getattr(each, "who", "") for each in timeline.steps[timeline.position - 1].events]
        if actors := [timeline.stage.actors[name] for name in names if name in timeline.stage.actors]:
            player.point(camera.pixel(actors[-1].chest))
            player.key("x")
            if player.scene is not scene:
                player.key(pygame.K_ESCAPE)


@pytest.mark.parametrize("seed", seeds(1, 6))
def test_the_table_party_plays_to_its_result(player, seed):
    play_to_the_end(player, load(str(TABLE_PARTY)), seed)
    assert any(each.who == "Fern" for each in player.logged("cast"))
    assert player.view.clock.winners and not player.app.crash_count


@pytest.mark.parametrize("seed", sorted({*seeds(1, 200), *RARE}))
def test_a_random_battle_plays_to_its_result_and_is_replayed(player, seed):
    play_to_the_end(player, random_match(seed).scenario, seed, options={"fog": seed % 3 == 0})
    step_through_the_replay(player)
    assert not player.app.crash_count
