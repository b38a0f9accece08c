"""The AI plays dungeons to the end in the window, and their replays are stepped through."""

import pytest

from game.battle.viewers import view_of
from game.match.library import load
from game.window.screens.result.scene import ResultScene
from game.window.stage.stage import Stage
from tests.battle.random_dungeons import dungeon_match
from tests.sweeps import seeds, sweep
from tests.window.stage.dungeons import random_guardhouse
from tests.window.stage.test_stage import picture_of
from tests.window.test_whole_catalogue import FAST, step_through_the_replay


def watch_to_the_end(player, scenario, seed, **settings):
    player.begin(
        scenario, seed, FAST, controls={force.name: "instinct" for force in scenario.forces}, **settings
    )
    shown, battle = player.playback, player.playback.history.battle
    rebuilt = Stage(view_of(battle, shown.viewer), shown.side_styles)
    assert picture_of(shown.stage) == picture_of(rebuilt) and shown.stage.features == rebuilt.features
    for _ in range(100):
        if isinstance(player.scene, ResultScene):
            break
        player.frames(seconds=0.5)
    player.frames()
    step_through_the_replay(player)
    assert not player.app.crash_count


@pytest.mark.parametrize("seed", seeds(3, 60))
def test_a_random_guardhouse_plays_to_its_result_and_is_replayed(player, seed):
    watch_to_the_end(player, random_guardhouse(seed), seed)


@pytest.mark.parametrize("seed", seeds(2, 100))
def test_a_random_dungeon_plays_to_its_result_and_is_replayed(player, seed):
    match = dungeon_match(seed, fog=seed % 4 in (1, 2))
    watch_to_the_end(player, match.scenario, seed, options=match.options)


@pytest.mark.parametrize("name", sweep(["cellars"], ["cellars", "greywater", "abbey", "beacon"]))
def test_a_shipped_dungeon_plays_to_its_result_and_is_replayed(player, name):
    watch_to_the_end(player, load(name), 1)
