from dataclasses import replace
from random import Random

import pygame
import pytest

from game.battle.components import Fate
from game.window.screens.battle.scene import BattleScene
from game.window.stage.components import Seen
from tests.battle import random_battles
from tests.support import door, field, man, scenario
from tests.sweeps import seeds


def two_rooms(player):
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (6, 4))]},
        {"name": "Red", "control": "human", "figures": [man("Yew", (12, 4))]},
    ]
    walls, doors = [[(8, 0), (8, 4)], [(8, 5), (8, 10)]], [door((8, 4), (8, 5), True)]
    player.begin(scenario(sides, field(16, 10), walls, doors=doors, options={"fog": True}))


def brightness(player, square):
    return sum(player.ui.screen.get_at(player.pixel(square))[:3])


def test_ground_is_bright_in_sight_hazy_when_remembered_and_dark_till_explored(player):
    two_rooms(player)
    player.take_seat()
    player.wait()
    assert brightness(player, (10, 4)) > 400 > 100 > brightness(player, (10, 1))
    player.click((6, 8))
    for _ in range(2):
        player.press("Done")
        player.take_seat()
        player.wait()
    assert player.playback.viewer == "Blue"
    assert 400 > brightness(player, (10, 4)) > 100
    assert player.playback.stage.actors["Yew"].seen is Seen.LAST
    assert "Yew was last seen here" in player.hover((12, 4))


def check_stage(playback):
    view, stage = playback.view, playback.stage
    shown = {
        a.name: (a.at, a.hp, a.fate) for a in stage.actors.values() if a.in_sight and a.fate is not Fate.FLED
    }
    known = [each for each in view.figures if each.status.fate is not Fate.FLED]
    assert shown == {each.name: (each.at, each.health.hp, each.status.fate) for each in known}
    if survey := view.fog_info:
        assert (stage.fog.in_sight, stage.fog.explored) == (set(survey.in_sight), set(survey.explored))
        ghosts = {a.name: a.at for a in stage.actors.values() if a.seen is Seen.LAST}
        assert ghosts == {each.name: each.at for each in survey.last_seen}


@pytest.mark.parametrize("seed", seeds(3, 9))
def test_random_presses_under_fog_break_nothing_and_the_stage_shows_just_what_is_known(player, seed):
    rng, match = Random(seed), random_battles.random_match(seed)
    sides = [force.name for force in match.scenario.forces]
    controls = {side: "human" if i == 0 or seed % 3 else "instinct" for i, side in enumerate(sides)}
    setting = replace(match.scenario, options={**match.scenario.options, "fog": True})
    player.begin(setting, seed, speed=2, controls=controls, referee=seed % 3 == 2)
    keys = [*"     aceimqs12", pygame.K_RETURN, pygame.K_TAB, pygame.K_F2, pygame.K_F3, pygame.K_F4]
    for _ in range(150):
        scene = player.scene
        if isinstance(scene, BattleScene) and scene.playback.waiting:
            check_stage(scene.playback)
        if isinstance(scene, BattleScene) and rng.random() < 0.4:
            actor = rng.choice(list(scene.playback.stage.actors.values()))
            x, y = scene.camera.pixel(actor.chest)
            place = x + rng.choice([0, 0, 150, -150]), y + rng.choice([0, 0, 90])
            player.drag(place, place)
        elif scene is not player.menu:
            player.key(rng.choice(keys))
        player.frames(seconds=0.5)
