"""Whole battles, fought by the AI and recorded."""

from dataclasses import replace
from functools import cache

from game.content.scenario.scenario import parse_scenario
from game.match import library
from game.match.history import BattleHistory
from game.match.setup import Match

RULES = ("revised", "classic", "balanced")


def match_of(scenario, rules="revised", seed=1, **settings):
    """A shipped scenario's name, or a scenario's text."""
    read = (
        parse_scenario(scenario, "test", library.VOCABULARY)
        if "[map]" in scenario
        else library.load(scenario)
    )
    return Match(
        replace(read, rules=rules, options=read.options if rules == read.rules else {}), seed, **settings
    )


def play(history, rounds=100):
    """Players give no orders."""
    battle = history.battle
    while not battle.over and battle.clock.round <= rounds:
        for decision in list(battle.decisions):
            battle.ready(decision.side)
        history.step()
    return history


@cache
def fought(scenario, rules="revised", seed=1, fog=False):
    """It is shared between tests, so leave it as it is."""
    return play(
        BattleHistory(match_of(scenario, rules, seed, options={"fog": True} if fog else {}).with_ai_only())
    )
