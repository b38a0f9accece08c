"""Exploring in hotseat: who is asked for orders while the other player walks."""

import pygame
import pytest

from game.window.screens.battle.curtain import Curtain
from tests.support import unit
from tests.window.screens.battle.exploring import (
    RULES,
    places,
    vault,
)

FAR = (14, 2)
HUMANS = {"Party": "human", "Orcs": "human"}


def sit_down(player):
    if player.host.curtained:
        assert player.take_seat().startswith("Party")
    player.wait()


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("fog", [False, True])
def test_a_player_whose_figures_all_wait_is_not_asked_during_the_others_walk(player, rules, fog):
    player.begin(vault(rules, fog, foes=[unit("orc", "Sentry", [17, 2], lair=True)]), controls=HUMANS)
    sit_down(player)
    seat = player.scene
    for to in (FAR, (6, 1)):
        player.click(to)
        for _ in range(100):
            player.frames(seconds=0.1)
            assert player.scene is seat
        assert places(player)["Hild"] == to and player.playback.waiting


@pytest.mark.parametrize("rules", RULES)
def test_a_player_who_is_up_and_about_waits_once_for_the_whole_of_the_others_walk(player, rules):
    player.begin(vault(rules, True, foes=[unit("orc", "Sentry", [17, 2])]), controls=HUMANS)
    battle, seats = player.host.battle, []
    while player.curtain() and battle.figure("Hild").at != FAR:
        seats.append(player.take_seat().split(",")[0])
        player.wait()
        player.click(FAR) if seats[-1] == "Party" else player.key(" ")
    assert seats.count("Party") == 1 and len(seats) <= 3  # the other may have had the first turn


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("fog", [False, True])
def test_a_waiting_player_is_asked_as_soon_as_its_figures_are_roused(player, rules, fog):
    player.begin(vault(rules, fog, foes=[unit("orc", "Sentry", [6, 5], lair=True, hp=90)]), controls=HUMANS)
    sit_down(player)
    player.click((4, 6))
    for _ in range(400):
        player.frames(seconds=0.2)
        if isinstance(player.scene, Curtain):
            player.key(" ")
            continue
        playback = player.scene.playback
        if playback.decision and playback.viewer == "Orcs":
            break
        if playback.decision:
            player.key(pygame.K_RETURN if playback.view.clock.order else " ")
    assert playback.viewer == "Orcs" and not player.host.battle.figure("Sentry").in_lair
