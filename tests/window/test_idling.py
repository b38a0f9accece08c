"""The frame loop sleeps when nothing changes, and only then."""

import math
from random import Random
from threading import Timer

import pygame
import pytest

from game.match.library import load
from game.match.setup import Match
from game.saves.listing import saved_battles
from game.saves.save_and_load import read_save
from game.window import display
from game.window.frame_pacer import FPS
from game.window.frame_requests import requests
from game.window.screens.result.scene import ResultScene
from game.workers import progress
from tests.sweeps import sweep
from tests.window.random_input import throw
from tests.window.screens.battle.players_table import Table, pixels
from tests.window.test_monkey import confined  # noqa: F401
from tests.window.ways_in import WAYS_IN, close, sides

STEP = 0.25  # seconds; a long frame, so that the ambient animations soon end


def state(player):
    history = player.context.scenes.battle
    return (
        player.scene,
        history and len(history.battle.events),
        pygame.image.tobytes(display.surface(), "RGBX"),
    )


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
def test_every_screen_comes_to_rest_and_then_has_nothing_to_draw(player, confined, request, scene):  # noqa: F811
    request.addfinalizer(lambda: close(player))
    WAYS_IN[scene](player)
    assert run_until_asleep(player)
    assert_stays_still(player)
    chance = Random(scene)
    for _ in range(sweep(0, 12)):
        for _ in range(5):
            throw(player, chance)
        player.post(pygame.MOUSEBUTTONUP, pos=player.ui.pointer, button=pygame.BUTTON_LEFT)
        player.post(pygame.WINDOWFOCUSLOST)
        if run_until_asleep(player):  # a replay or the AI may still be playing
            assert_stays_still(player)


def test_the_loop_does_not_sleep_until_the_ai_has_finished_its_battle(player):
    player.context.speed = 2
    controls = dict.fromkeys(sides("duel"), "instinct")
    player.start(Match(load("duel"), 1, controls=controls))
    assert run_until_asleep(player, most=1000)
    assert isinstance(player.scene, ResultScene)


def test_a_notice_is_slept_through_and_ends_on_time(player):
    player.key(pygame.K_F8)
    pacer, shown_for, frames = player.app.pacer, 1 / 30, 0
    while player.ui.notice:
        player.frames(seconds=(seconds := max(1 / 60, pacer.delay)))
        shown_for, frames = shown_for + seconds, frames + 1
    assert shown_for == pytest.approx(2.5 + len("Sound is off.") / 30, abs=0.02)
    assert frames < 45


def move_mouse():
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(5, 5), rel=(1, 1), buttons=(0, 0, 0)))


def sleep_until(pacer, action):
    """Returns the seconds that the next frame is to count."""
    pacer.delay, requests.woken = 600, False
    Timer(0.05, action).start()
    return pacer.wait()


@pytest.mark.parametrize("from_thread", [progress.report, move_mouse])
def test_a_result_or_input_ends_a_sleep(player, from_thread):
    assert run_until_asleep(player)
    assert sleep_until(player.app.pacer, from_thread) < 600


def test_the_time_slept_counts_for_a_timer_but_not_for_what_input_starts(player):
    pacer = player.app.pacer
    assert run_until_asleep(player)
    assert sleep_until(pacer, move_mouse) == 1 / FPS
    player.key(pygame.K_F8)
    player.frames(5, STEP)
    assert sleep_until(pacer, move_mouse) > 2 / FPS
    player.frames(seconds=5)
    assert not player.ui.notice and pygame.event.peek(pygame.MOUSEMOTION)
    assert pacer.wait() == 0
    player.frames(seconds=0)
    assert player.ui.pointer == (5, 5)


def minimise(player):
    player.post(pygame.WINDOWMINIMIZED, window=display.main_window())
    player.frames(4, STEP)


def test_minimising_stops_the_frames_and_saves_the_orders_given(player):
    player.begin("clearing")
    player.click("Bandit 1")
    assert player.playback.ordered
    minimise(player)
    assert player.app.pacer.dormant
    (save,) = saved_battles()
    assert read_save(save).battle.snapshot() == player.context.scenes.battle.battle.snapshot()
    player.post(pygame.WINDOWRESTORED, window=display.main_window())
    assert player.app.pacer.delay == 0


def test_minimising_keeps_the_editors_last_change(player):
    player.key("e")
    player.frames(seconds=1)
    player.drag((600, 300), (640, 300))
    player.post(pygame.WINDOWMINIMIZED, window=display.main_window())
    player.frames(3, 0.3)
    (writer := player.scene.file_actions.recovery_writer).wait()
    assert player.app.pacer.dormant and writer.path.exists()


def test_the_players_window_goes_on_while_the_main_one_is_minimised(player):
    table = Table()
    table.begin("clearing", speed=2, referee=True)
    table.open_window()
    minimise(table)
    assert run_until_asleep(table) and not table.app.pacer.dormant
    before = pixels(table.window.get_surface())
    table.post_in_window(pygame.MOUSEWHEEL, x=0, y=3)
    assert run_until_asleep(table)
    assert pixels(table.window.get_surface()) != before
    table.post_in_window(pygame.WINDOWMINIMIZED)
    table.frames(4, STEP)
    assert table.app.pacer.dormant


@pytest.mark.parametrize(("rel", "told"), [((0, 0), 0), ((3, 0), 1)])
def test_frames_stop_waiting_for_the_first_pictures_once_the_mouse_moves(player, monkeypatch, rel, told):
    """A window that opens under the mouse gets a motion of no length."""
    calls = []
    monkeypatch.setattr(player.context.image_cache, "favour_frames", lambda: calls.append(1))
    player.post(pygame.MOUSEMOTION, pos=(9, 9), rel=rel, buttons=(0, 0, 0))
    assert len(calls) == told
