"""From a command's flags to a match."""

import secrets
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from game.content.errors import BadInput, bad_input
from game.content.names import choose
from game.content.scenario import HUMAN, read_option
from game.match import library
from game.match.library import VOCABULARY
from game.match.setup import Match


@contextmanager
def _flag(name: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise bad_input(name, "", str(error)) from None


def match_from(asked: Namespace, window: bool = False) -> Match:
    with _flag("--rules"):
        rules = choose("rule set", asked.rules, VOCABULARY.rule_sets) if asked.rules is not None else None
    scenario = library.load(asked.scenario, rules)
    if problem := scenario.unplayable:
        raise BadInput([problem])
    options: dict[str, bool] = {}
    for text in asked.option:
        with _flag("--option"):
            name, equals, value = text.partition("=")
            options.update(
                [read_option(name, value if equals else True, list(VOCABULARY.rule_sets[scenario.rules]))]
            )
    controls: dict[str, str] = {}
    sides = [force.name for force in scenario.forces]
    # A level for one side outranks a level for all, in whichever order they come.
    for text in sorted(asked.ai, key=lambda each: "=" in each):
        with _flag("--ai"):
            side, equals, level = text.rpartition("=")
            everyone = [force.name for force in scenario.forces if not window or force.control != HUMAN]
            chosen = [side if side in sides else choose("side", side, sides)] if equals else everyone
            controls |= dict.fromkeys(chosen, choose("AI level", level, VOCABULARY.ai_levels))
    # With no window, the same command must print the same bytes.
    seed = asked.seed if asked.seed is not None else secrets.randbelow(10**6) if window else 0
    return Match(scenario, seed, controls, options)
