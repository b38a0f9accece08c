"""The replay and the result of a battle that is mostly exploring."""

from itertools import count, pairwise
from random import Random

import pygame
import pytest

from game.battle import events as ev
from game.battle.orders import Explore, Task
from game.battle.viewers import Spectator
from game.match.dungeon_summary import dungeon_sentences
from game.match.history import BattleHistory
from game.match.setup import Match
from game.match.statistics import EXPLORING, BattleStatistics
from game.window.gui.dialogs import MessageBox
from game.window.screens.battle.scene import BattleScene
from game.window.screens.replay.timeline import Timeline
from game.window.screens.result.figure_table import FigureTable
from tests.sweeps import seeds
from tests.window.screens.replay.test_replay import check_seeks, watch
from tests.window.stage.dungeons import PARTY, dungeon, explored_by_the_ai


@pytest.mark.parametrize("seed", seeds(6, 60))
def test_any_seek_shows_what_playing_straight_through_does(seed):
    for viewer in (Spectator.REFEREE, "Party", "Garrison"):
        check_seeks(explored_by_the_ai(seed), viewer, Random(seed))


def a_long_one():
    return next(each for each in map(explored_by_the_ai, count()) if each.battle.clock.explored > 40)


def test_only_the_rounds_of_fights_are_numbered_and_stopped_at(player):
    history = a_long_one()
    watch(player, history, "Party")
    replay, clock = player.scene.replay, history.battle.clock
    timeline, names = replay.timeline, []
    player.key(" ", pygame.K_HOME)
    while not timeline.finished:
        names.append(timeline.describe(timeline.position).split(" · ")[0])
        player.key("]")
    numbers = [int(name.split()[1]) for name in names if name.startswith("Round")]
    assert clock.explored > len(names) and "Exploring" in names
    assert ("Exploring", "Exploring") not in pairwise(names)
    assert numbers == sorted(set(numbers)) and numbers[-1] <= clock.round - clock.explored
    fights = replay.scrubber.fights()
    blows = (
        i for i, step in enumerate(timeline.steps) if any(isinstance(e, ev.Attacked) for e in step.events)
    )
    assert len(fights) > 1 and all(any(start <= i < end for start, end in fights) for i in blows)
    for _ in names:
        player.key("[")
    assert timeline.position == 0


def test_the_log_is_the_same_after_a_seek_as_after_playing_through(player):
    watch(player, a_long_one(), "Party")
    replay, logs = player.scene.replay, []
    player.key(" ")
    steps = len(replay.timeline.steps)
    for position in (0, steps // 3, steps // 2, steps):
        replay.seek(position)
        while not replay.timeline.finished:
            replay.step(1)
            replay.timeline.stage.skip()
        logs.append([each.line for each in replay.log.entries if each.heading])
    assert all(each == logs[0] for each in logs) and len(logs[0]) < a_long_one().battle.clock.explored


def test_exploring_is_taken_over_from_the_partys_last_order(player):
    watch(player, a_long_one(), "Party")
    replay = player.scene.replay
    task = [each for each in replay.timeline.rounds if each.exploring][-2]
    player.key(" ")
    replay.seek(task.start)
    player.press("Take over")
    player.press("As Party")
    player.adopt()
    assert isinstance(player.scene, BattleScene)
    assert player.view.clock.round == task.round_start.round and player.view.party.exploring


def after(scenario, *orders):
    history = BattleHistory(Match(scenario, 1))
    for order in (None, *orders):
        if order:
            history.battle.give(order)
        while not (history.battle.decisions or history.battle.over):
            history.step()
    return history


def test_ten_rounds_of_searching_are_one_step():
    party = [{**each, "at": [each["at"][0] + 2, 5]} for each in PARTY]
    timeline = Timeline(after(dungeon(party=party), Explore("Hild", Task.SEARCH, (5, 5))), "Party")
    searching = next(step for step in timeline.steps if any(isinstance(e, ev.Searched) for e in step.events))
    assert len({each.round for each in searching.events}) >= 10


def test_the_referees_view_of_an_unfinished_dungeon_is_shown_only_after_a_warning(player):
    watch(player, after(dungeon(traps=[{"at": [9, 1], "kind": "pit"}])), None)
    assert player.scene.replay.timeline.viewer == "Party" and not player.scene.replay.timeline.stage.features
    player.press("Referee")
    assert isinstance(player.scene, MessageBox)


def test_the_result_tells_of_the_treasure_and_of_the_foes_that_were_never_met():
    chest = {"at": [6, 2], "gold": 1200, "items": ["potion of healing"]}
    late = {"unit": "goblin", "count": 2, "group": "late", "arrives": "trigger", "at": [12, 2]}
    goal = {"when": {"round": 90}, "arrive": "late"}
    scenario = dungeon(chests=[chest], foes=[late], top={"triggers": [goal]})
    history = after(scenario, Explore("Hild", Task.LOOT, (6, 2)), Explore("Hild", Task.LEAVE))
    assert history.battle.over and dungeon_sentences(history) == [
        "Party carried off 1,200 gold and potion of healing.",
        "1 figure never stirred and 2 never arrived.",
    ]


def test_the_result_lists_the_foes_that_were_never_roused_after_the_others(player):
    history = after(dungeon(foes=[{"name": "Sentry", "unit": "goblin", "at": [17, 2]}]))
    rows = FigureTable(player.context, BattleStatistics(history), ["Orcs"]).rows
    assert [row.fate for row in rows[1:]] == ["standing", "never roused"]


def test_a_traps_damage_is_taken_but_not_dealt_and_exploring_is_one_point_of_the_chart():
    sure = {"sure": {"damage": "2d1", "springs_on": 6}}
    rows = ("#" * 20, "#" * 17 + "..#", "#" + "." * 14 + "#" * 5, "#" * 20)
    scenario = dungeon(rows, traps=[{"at": [9, 2], "kind": "sure"}], top={"traps": sure})
    walks = [Explore("Hild", Task.WALK, (x, 2)) for x in (6, 9)]
    statistics = BattleStatistics(after(scenario, *walks, Explore("Hild", Task.WALK, (6, 2))))
    hild, (start, end) = statistics.by_figure["Hild"], statistics.strength_by_round()[:2]
    assert (hild.taken, hild.dealt, hild.dealt_to_friends, hild.traps) == (2, 0, 0, 1)
    assert end.label == EXPLORING and start.strength["Party"] - end.strength["Party"] == 2
    assert start.strength["Orcs"] > 0  # a sleeper counts
