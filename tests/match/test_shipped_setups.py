"""The shipped scenarios' deployment zones, and the first battle."""

import re

import pytest

from game.board.board import initial_board
from game.board.line_of_sight import in_sight
from game.content.files.folders import ASSETS
from game.match import library
from game.match.deployment import movable
from game.match.difficulty import STARTER_SCENARIO
from tests.benchmarks import first_battle

POSTED = {"rescue": {"Ysolde"}, "wolves": {"Pip"}}  # by their stories, these cannot be moved


@pytest.mark.parametrize("name", library.shipped())
def test_a_zone_holds_its_side_and_wakes_no_more_sleepers_than_the_scenarios_own_placing(name):
    scenario = library.load(name)
    board = initial_board(scenario.layout)
    for force in (each for each in scenario.forces if each.zone):
        assert not scenario.surprise
        assert {each.name for each in force.starters} - set(movable(force)) == POSTED.get(name, set())
        foes = (each for other in scenario.forces if other is not force for each in other.starters)
        for sleeper in (each for each in foes if each.profile.lair):
            seen = {square for square in force.zone if in_sight(board, sleeper.at, square)}
            assert not seen or seen & {each.at for each in force.starters}, sleeper.name


def test_the_manual_says_who_has_a_zone():
    manual = (ASSETS.parent / "docs/playing/battles.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (every side|the first side|nobody).*? \| (.*) \|$", manual, re.M)
    told = {name: who for who, names in rows for name in re.findall("`(.*?)`", names)}
    assert told.keys() == library.shipped().keys()
    for name, who in told.items():
        first, *others = (bool(force.zone) for force in library.load(name).forces)
        assert (first, set(others)) == (who != "nobody", {who == "every side"}), name


def test_the_first_battle_rewards_following_its_briefing():
    seeds = range(20)
    assert (
        first_battle.wins(first_battle.follows_the_briefing, seeds) >= 17
    )  # a true 95% does 98 times in 100
    assert first_battle.wins(first_battle.clicks_the_nearest_foe, seeds) <= 12


def test_the_first_briefing_names_every_hero():
    scenario = library.load(STARTER_SCENARIO)
    assert {each.name for each in scenario.forces[0].recruits} == first_battle.BRIEFED.keys()
    assert all(name in scenario.briefing for name in first_battle.BRIEFED)
