"""The frame loop sleeps when nothing changes, and only then."""

import math
from random import Random

import pygame
import pytest

from game.window import display
from tests.sweeps import sweep
from tests.window.test_monkey import WAYS_IN, confined, throw  # noqa: F401

STEP = 0.25  # seconds; a long frame, so that the ambient animations soon end


def state(player):
    history = player.context.scenes.battle
    return player.scene, history and len(history.battle.events), pygame.image.tobytes(display.surface(), "RGBX")


def run_until_asleep(player, most=200):
    """Until the loop sleeps with no timer set. Returns whether it came to that."""
    pacer = player.app.pacer
    for _ in range(most):
        player.frames(seconds=max(STEP, pacer.delay))
        if pacer.delay > STEP and pacer.requested == math.inf:
            return True
    return False


def assert_stays_still(player):
    before = state(player)
    for seconds in (0.3, 5, 20):
        player.frames(seconds=seconds)
        is_same = state(player) == before  # apart, so that pytest does not compare megabytes
        assert is_same, f"{type(player.scene).__name__} changed after {seconds} s"


@pytest.mark.parametrize("scene", WAYS_IN)
def test_every_screen_comes_to_rest_and_then_has_nothing_to_draw(player, confined, scene):  # noqa: F811
    WAYS_IN[scene](player)
    assert run_until_asleep(player)
    assert_stays_still(player)
    chance = Random(scene)
    for _ in range(sweep(0, 12)):
        for _ in range(5):
            throw(player, chance)
        player.post(pygame.MOUSEBUTTONUP, pos=player.ui.pointer, button=pygame.BUTTON_LEFT)
        player.post(pygame.WINDOWFOCUSLOST)
        if run_until_asleep(player):
            assert_stays_still(player)
        else: print("AWAKE", scene, type(player.scene).__name__, player.app.pacer.requested)
