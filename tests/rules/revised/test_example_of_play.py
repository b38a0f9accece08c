"""The article's fight in the clearing, moment by moment."""

import pytest

from game.board.geometry import Arc, arc, direction
from tests.support import logged, replay

TELLING = {
    "attack": ("target", "kind", "roll", "hit"),
    "damage": ("amount", "hp"),
    "cast": ("spell",),
    "change": ("using", "score"),
    "follow": ("target", "circling"),
    "morale": ("result",),
    "down": (),
    "spoiled": (),
    "surrender": (),
    "skipped": (),
}


@pytest.fixture(scope="module")
def clearing():
    return replay("clearing", "clearing")


@pytest.fixture(scope="module")
def circling():
    return replay("clearing", "circling")


def moments(battle, round):
    return [
        (each.segment, each.name, each.who, *(getattr(each, key) for key in TELLING[each.name]))
        for each in battle.events
        if each.round == round and each.name in TELLING
    ]


def scores(battle, round):
    return {each.who: each.score for each in logged(battle, "initiative", round=round)}


def walk(battle, who, round):
    return {each.segment: each.to for each in logged(battle, "move", who, round=round)}


def test_the_scores_are_the_articles_and_the_charger_rolls_no_die(clearing):
    bandits = {f"Bandit {i}": score for i, score in enumerate((5, 7, 8, 9, 10, 9), 1)}
    assert scores(clearing, 1) == {"Boxx": 7, "Rizzomar": 2, **bandits}
    assert scores(clearing, 2) == {"Torum": 5, "Rizzomar": 7, "Boxx": 6, "Bandit 5": 8, "Bandit 6": 3}


def test_the_first_round(clearing):
    assert moments(clearing, 1) == [
        (2, "cast", "Rizzomar", "magic missile"),
        (2, "damage", "Bandit 2", 3, 0),
        (2, "damage", "Bandit 1", 2, 3),
        (2, "down", "Bandit 2"),
        (3, "change", "Bandit 3", "broadsword", 4 + 3 + 1),
        (4, "attack", "Torum", "Bandit 3", "melee", 15, True),
        (4, "damage", "Bandit 3", 2, 3),
        (4, "attack", "Torum", "Bandit 3", "melee", 13, True),
        (4, "damage", "Bandit 3", 3, 0),
        (4, "down", "Bandit 3"),
        (5, "attack", "Bandit 1", "Torum", "missile", 4, False),
        (5, "attack", "Bandit 1", "Bandit 4", "stray", 16, True),
        (5, "damage", "Bandit 4", 4, 0),
        (5, "down", "Bandit 4"),
        (6, "attack", "Bandit 5", "Torum", "opportunity", 3, False),
        (7, "attack", "Boxx", "Bandit 1", "missile", 19, True),
        (7, "damage", "Bandit 1", 3, 0),
        (7, "down", "Bandit 1"),
        (9, "attack", "Bandit 6", "Boxx", "missile", 19, True),
        (9, "damage", "Boxx", 4, 7),
        (0, "morale", "Bandits", "hold"),
    ]


def test_torum_runs_18_ft_a_segment_steps_away_and_comes_back(clearing):
    assert walk(clearing, "Torum", 1) == {
        1: (6, 7),
        2: (10, 7),
        3: (13, 7),
        4: (14, 7),
        6: (11, 7),
        10: (14, 7),
    }


def test_the_bandits_would_hold_35_times_in_100(clearing):
    check = logged(clearing, "morale")[0]
    assert check.score - sum(number for _, number in check.modifiers) == 35


def test_the_second_round(clearing):
    assert moments(clearing, 2) == [
        (3, "attack", "Bandit 6", "Torum", "melee", 16, True),
        (3, "damage", "Torum", 5, 10),
        (5, "attack", "Torum", "Bandit 6", "melee", 17, True),
        (5, "damage", "Bandit 6", 5, 0),
        (5, "down", "Bandit 6"),
        (6, "attack", "Boxx", "Bandit 5", "missile", 12, False),
        (6, "attack", "Boxx", "Rizzomar", "stray", 8, False),
        (7, "cast", "Rizzomar", "shield"),
        (8, "attack", "Bandit 5", "Rizzomar", "melee", 13, False),
        (0, "morale", "Bandits", "surrender"),
        (0, "surrender", "Bandit 5"),
    ]
    assert clearing.clock.winners == ("Heroes",)


def test_boxx_reaches_his_tree_in_segment_2_and_the_bandit_reaches_rizzomar_in_6(clearing):
    assert list(walk(clearing, "Boxx", 2)) == [1, 2]
    assert list(walk(clearing, "Bandit 5", 2)) == [4, 5, 6]


def test_it_is_the_shield_spell_that_saves_rizzomar(clearing):
    blow = logged(clearing, "attack", "Bandit 5", round=2)[0]
    assert 21 - 10 <= blow.roll < blow.needed == 21 - 4


def test_the_circling_begins_from_the_same_first_round(clearing, circling):
    assert moments(circling, 1) == moments(clearing, 1)


def test_the_faster_bandit_gets_behind_torum_though_torum_moves_in_answer(circling):
    facings = [
        each.facing
        for each in circling.events
        if each.name in ("move", "turn") and each.who == "Torum" and (each.round, each.segment) < (2, 2)
    ]
    sides = [arc(facings[-1], direction((14, 7), walk(circling, f"Bandit {i}", 2)[1])) for i in (5, 6)]
    assert sides == [Arc.REAR, Arc.FRONT]


def test_the_bandit_behind_takes_the_opening_and_has_no_attack_later(circling):
    assert moments(circling, 2) == [
        (1, "follow", "Torum", "Bandit 5", True),
        (2, "attack", "Bandit 5", "Torum", "opportunity", 5, False),
        (3, "attack", "Bandit 6", "Torum", "melee", 16, True),
        (3, "damage", "Torum", 5, 10),
        (5, "attack", "Torum", "Bandit 6", "melee", 17, True),
        (5, "damage", "Bandit 6", 5, 0),
        (5, "down", "Bandit 6"),
        (6, "attack", "Boxx", "Bandit 5", "missile", 12, False),
        (6, "attack", "Boxx", "Rizzomar", "stray", 8, False),
        (7, "cast", "Rizzomar", "shield"),
        (0, "morale", "Bandits", "surrender"),
        (0, "surrender", "Bandit 5"),
    ]
