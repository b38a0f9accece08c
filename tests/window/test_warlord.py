import multiprocessing
import time

import pytest

from game.ai import commander
from game.match.setup import Match
from game.window.scenes import host
from tests.ai.arena import figure, scenario

ORCS = [figure("Orc", "orc", [4, 4], hp=40), figure("Bowman", "bandit", [2, 6], hp=40)]
PARTY = [figure("Ada", "fighter", [9, 4], hp=40)]
CONTROLS = {"A": "warlord", "B": "human"}


@pytest.fixture
def thoughts(monkeypatch):
    """The pictures that were thought about in this process."""
    seen, deliberate = [], commander.search.deliberate
    monkeypatch.setattr(commander.search, "deliberate", lambda *a: seen.append(a[0]) or deliberate(*a))
    commander.forethought.clear()
    yield seen
    host.thinker.close()
    host.thinker.join()


def begin(player, monkeypatch, rules):
    with monkeypatch.context() as patch:
        patch.setattr(player, "adopt", player._sit)
        patch.setattr(player.app.studio, "background", True)
        patch.setattr(player.app.studio, "get", lambda *_, **__: None)  # so that it starts no painters
        player.begin(scenario(ORCS, PARTY, rules=rules), controls=CONTROLS)


def play_a_round(player):
    """The player gives no orders. Returns the banners that were shown."""
    banners, deadline = set(), time.monotonic() + 60
    while not player.seat.over and (player.view.clock.round < 2 or not player.seat.waiting):
        assert time.monotonic() < deadline, (player.view.clock, player.scene, player.seat.kept_waiting)
        if player.seat.waiting:
            player.seat.play_on()
        player.frames(seconds=0.1)
        banners.add(player.battle.news.text)
    return banners


def same_battle_in_place(player, rules):
    commander.forethought.clear()
    battle = Match(scenario(ORCS, PARTY, rules=rules), 1, CONTROLS).start()
    while not battle.over and (battle.clock.round < 2 or not battle.decisions):
        battle.ready("B")
        battle.step()
    return battle.events == player.host.battle.events


@pytest.mark.parametrize("rules", ["classic", "balanced"])
def test_it_thinks_in_a_worker_to_the_same_end_and_leaves_none_behind(player, monkeypatch, thoughts, rules):
    others = set(multiprocessing.active_children())
    begin(player, monkeypatch, rules)
    assert host.PONDERING in play_a_round(player)  # the worker has yet to load
    assert not thoughts
    assert same_battle_in_place(player, rules)
    player.host.leave()
    host.thinker.join()
    assert set(multiprocessing.active_children()) <= others


def test_it_thinks_in_place_if_the_worker_is_lost(player, monkeypatch, thoughts):
    def lost(*_):
        raise OSError

    monkeypatch.setattr("game.workshop.crew._Worker", lost)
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
