import random
from contextlib import suppress
from functools import partial

import pytest

from game.battle.components import Phase
from game.battle.orders import Act, Refused, Verb
from game.match import referee
from game.match.action_runner import ActionRunner
from game.match.history import BattleHistory
from game.match.setup import Match
from game.match.undo import UndoKind
from game.saves.save_and_load import read_save
from tests.battle.random_battles import give_random_orders, log_of
from tests.match.random_rulings import random_ruling, ruled_match
from tests.saves.helpers import play_on, write_save
from tests.support import man, scenario
from tests.sweeps import seeds


def duel(rules):
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (4, 4))]},
        {"name": "Red", "control": "human", "figures": [man("Yew", (5, 4))]},
    ]
    history = BattleHistory(Match(scenario(sides, rules=rules, surprise=False), 1, referee=True))
    while not history.battle.decisions:
        history.step()
    return history


def play_round(history):
    battle, runner, round = history.battle, ActionRunner(history), history.battle.clock.round
    while battle.clock.round == round or not battle.decisions:
        runner.ready([each.side for each in battle.decisions], roll_now=False)
        history.step()


def attacks(history):
    return [each for each in history.battle.events if each.name == "attack"]


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_undo_passes_over_empty_segments_and_ends_at_the_orders(rules):
    history = duel(rules)
    assert not history.next_undo
    play_round(history)
    segments = sorted({each.segment for each in attacks(history)}, reverse=True)
    assert segments
    for segment in segments:
        history = history.undone(history.next_undo)
        clock = history.battle.clock
        assert (clock.round, clock.segment, clock.phase) == (1, segment, Phase.PLAN)
        assert all(each.segment < segment for each in attacks(history))
    history = history.undone(history.next_undo)
    assert history.battle.clock.declaring and [each.side for each in history.battle.decisions] == [
        "Blue",
        "Red",
    ]
    assert not history.next_undo


def test_by_turns_one_action_is_undone():
    history = duel("balanced")
    before = history.battle.snapshot()
    who, foe = ("Ash", "Yew") if history.battle.clock.turn_of == "Blue" else ("Yew", "Ash")
    ActionRunner(history).give(Act(who, Verb.STRIKE, (foe,)))
    for _ in range(4):
        history.step()
    assert len(attacks(history)) == 1
    assert history.undone(history.next_undo).battle.snapshot() == before


def test_a_refused_ruling_leaves_nothing_to_undo():
    history = duel("revised")
    with pytest.raises(Refused):
        ActionRunner(history).rule(partial(referee.move, name="Ash", to=(5, 4)))
    assert not history.next_undo


def test_a_loaded_battle_is_undone_by_rounds(tmp_path):
    write_save(tmp_path / "a.tbsave", play_on(duel("revised"), 1, segment=8))
    history = read_save(tmp_path / "a.tbsave")
    history = history.undone(history.next_undo)
    assert history.battle.clock.round == 2
    assert {each.round for each in attacks(history)} == {1}


@pytest.mark.parametrize("seed", seeds(16, 300))
def test_every_ruling_is_undone_exactly(seed, tmp_path):
    match = ruled_match(seed)
    rng, history, before = random.Random(seed), BattleHistory(match), []
    battle, runner = history.battle, ActionRunner(history)
    while not battle.over and battle.clock.round <= 2 and len(before) < 25:
        is_stop = battle.decisions or (battle.clock.phase is Phase.PLAN and rng.random() < 0.2)
        for _ in range(3 if is_stop else 0):
            state = battle.snapshot(), log_of(battle)
            with suppress(Refused):
                runner.rule(random_ruling(rng, match, battle))
                before.append(state)
        give_random_orders(battle)
        history.step()
    while before:
        point = history.next_undo
        history = history.undone(point)
        if point.kind is UndoKind.RULING:
            assert (history.battle.snapshot(), log_of(history.battle)) == before.pop()
    write_save(tmp_path / "a.tbsave", history)
    assert log_of(play_on(read_save(tmp_path / "a.tbsave"), 3).battle) == log_of(play_on(history, 3).battle)
