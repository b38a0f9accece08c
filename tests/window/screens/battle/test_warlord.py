import multiprocessing
import threading
import time

import pytest

from game.ai import system
from game.match.setup import Match
from game.window.screens.battle import session
from game.window.screens.battle.curtain import Curtain
from game.workers.pool import WorkerPool
from tests.ai.arena import figure, scenario

ORCS = [figure("Orc", "orc", [4, 4], hp=40), figure("Bowman", "bandit", [2, 6], hp=40)]
PARTY = [figure("Ada", "fighter", [9, 4], hp=40)]
CONTROLS = {"A": "warlord", "B": "human"}


@pytest.fixture
def thoughts(monkeypatch):
    """The pictures that were thought about in this process."""
    seen, deliberate = [], system.search.best_orders
    monkeypatch.setattr(system.search, "best_orders", lambda *a: seen.append(a[0]) or deliberate(*a))
    system.search_cache.clear()
    yield seen
    session.ai_search.close()
    session.ai_search.join()


def begin(player, monkeypatch, rules, extra="", **settings):
    with monkeypatch.context() as patch:
        patch.setattr(player, "adopt", player._sit)
        patch.setattr(player.context.image_cache, "background", True)
        patch.setattr(
            player.context.image_cache, "get", lambda *_, **__: None
        )  # so that it starts no painters
        player.begin(scenario(ORCS, PARTY, extra=extra, rules=rules), **{"controls": CONTROLS, **settings})


def frames_until(player, done):
    """With a rest after each, as in the real loop."""
    deadline = time.monotonic() + 120
    while not done():
        assert time.monotonic() < deadline, (player.host.battle.clock, player.scene)
        if isinstance(player.scene, Curtain):
            player.key(" ")
        elif player.scene.playback.waiting:
            player.scene.playback.play_on()
        player.frames(seconds=0.1)
        time.sleep(0.002)


def play_a_round(player):
    """Nobody gives any orders."""
    battle = player.host.battle
    frames_until(player, lambda: battle.over or (battle.clock.round > 1 and battle.decisions))


def same_battle_in_place(player, rules):
    system.search_cache.clear()
    battle = Match(scenario(ORCS, PARTY, rules=rules), 1, CONTROLS).start()
    while not battle.over and (battle.clock.round < 2 or not battle.decisions):
        battle.ready("B")
        battle.step()
    return battle.events == player.host.battle.events


@pytest.mark.parametrize("rules", ["classic", "balanced"])
def test_it_thinks_in_a_worker_to_the_same_end_and_leaves_none_behind(player, monkeypatch, thoughts, rules):
    others = set(multiprocessing.active_children())
    loaded = threading.Event()
    monkeypatch.setattr(WorkerPool, "warm", lambda _: loaded.wait(120))
    begin(player, monkeypatch, rules)
    frames_until(player, lambda: player.battle.banner.text == session.THINKING_TEXT)
    loaded.set()
    play_a_round(player)
    assert not thoughts
    assert same_battle_in_place(player, rules)
    player.host.leave()
    session.ai_search.join()
    assert set(multiprocessing.active_children()) <= others


@pytest.mark.parametrize("settings", [{}, {"options": {"fog": True}}, {"referee": True}])
def test_it_thinks_in_a_worker_behind_the_curtain_and_for_a_referee(player, monkeypatch, thoughts, settings):
    third = f'[[sides]]\nname = "C"\nfigures = [{figure("Bea", "fighter", [9, 7], hp=40)}]'
    controls = {**CONTROLS, "C": "human"}
    begin(player, monkeypatch, "revised", third, controls=controls, **settings)
    play_a_round(player)
    assert system.search_cache
    assert not thoughts


def test_it_thinks_in_place_if_the_worker_is_lost(player, monkeypatch, thoughts):
    def lost(*_):
        raise OSError

    monkeypatch.setattr("game.workers.pool._Worker", lost)
    begin(player, monkeypatch, "revised")
    play_a_round(player)
    assert len(thoughts) == 1
    assert same_battle_in_place(player, "revised")


def test_a_window_without_workers_starts_none(player, thoughts):
    others = set(multiprocessing.active_children())
    player.begin(scenario(ORCS, PARTY), controls=CONTROLS)
    play_a_round(player)
    assert thoughts
    assert set(multiprocessing.active_children()) <= others
