"""Building a `Match` from a command's flags."""

import os
import secrets
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from game.campaign.save_label import is_campaign_save
from game.cli.flag_values import as_flag_error
from game.cli.lookup import find_warband
from game.content.campaign.bundle import holds_campaign
from game.content.files.errors import BadInput, bad_input, quoted, warn_of
from game.content.files.file_kinds import is_campaign_data
from game.content.files.toml_reader import peek_toml
from game.content.importers import is_map
from game.content.library.reading import user_library
from game.content.names import match_name
from game.content.scenario.scenario import HUMAN, Scenario, read_option, read_scenario
from game.content.scenario.warband_placement import with_warband
from game.match.difficulty import default_side
from game.match.library import EFFECT_CHECKS, VOCABULARY
from game.match.real_dice import may_roll_own
from game.match.setup import Match
from game.saves.archive import is_save


def refuse_save(path: Path) -> None:
    if is_campaign_save(path):
        raise bad_input(path, "", "this is a saved campaign. `telling-blow campaign` opens it.")
    if is_save(path):
        fault = "this is a saved battle, not a scenario. `play`, `run` and `replay` open it."
        raise bad_input(path, "", fault)


def load_scenario(path: Path, rules: str | None = None) -> Scenario:
    refuse_save(path)
    warn_of(user_library(EFFECT_CHECKS).problems)
    try:
        return read_scenario(path, VOCABULARY, rules)
    except BadInput:
        if os.path.lexists(path) and is_map(path):
            fault = "this looks like another tool's map, not a scenario. `import` and `edit` open it."
            raise bad_input(path, "", fault) from None
        if holds_campaign(path) or (os.path.isfile(path) and is_campaign_data(peek_toml(path))):  # noqa: PTH113 (never raises)
            raise bad_input(path, "", "this is a campaign. `telling-blow campaign` opens it.") from None
        raise


def new_match(path: Path, args: Namespace, window: bool = False) -> Match:
    scenario = load_scenario(path, args.rules)
    if problem := scenario.unplayable:
        raise BadInput([problem])
    sides = [force.name for force in scenario.forces]
    if args.party is not None:
        scenario = with_warband(scenario, default_side(scenario), find_warband(args.party))
    # With no window, the same command must print the same bytes.
    seed = args.seed if args.seed is not None else secrets.randbelow(10**6) if window else 0
    match = Match(scenario, seed, options=_options(args, scenario))
    return replace(match, controls=_controls(args, match, window, sides))


def resumed_match(saved: Match, args: Namespace, window: bool = False) -> Match:
    """A saved match can continue with another seed or other AI levels, but only under its own rules."""
    scenario, cure = saved.scenario, "Leave the flag out, or start the scenario afresh."
    if args.party is not None:
        raise bad_input("--party", "", f"this battle was saved with its own figures. {cure}")
    if args.rules not in (None, scenario.rules):
        raise bad_input("--rules", "", f"this battle was saved under the {scenario.rules} rules. {cure}")
    chosen = {**VOCABULARY.rule_sets[scenario.rules], **scenario.options, **saved.options}
    for name, value in _options(args, scenario).items():
        if value != chosen[name]:
            raise bad_input("--option", "", f"this battle was saved with {name}={quoted(not value)}. {cure}")
    seed = saved.seed if args.seed is None else args.seed
    return replace(saved, seed=seed, controls={**saved.controls, **_controls(args, saved, window)})


def with_own_dice(match: Match, typed_names: Sequence[str]) -> Match:
    side_of = {each.name: force.name for force in match.scenario.forces for each in force.recruits}
    side_of |= {force.name: force.name for force in match.scenario.forces}
    with as_flag_error("--own-dice"):
        names = [
            each if each in side_of else match_name("side or figure", each, side_of) for each in typed_names
        ]
        for name in names:
            if side_of[name] not in may_roll_own(match):
                raise ValueError(
                    f"under fog, asking for the dice of {name} would give it away. Add --referee."
                )
    return replace(match, own_dice=tuple(dict.fromkeys((*match.own_dice, *names))))


def _options(args: Namespace, scenario: Scenario) -> dict[str, bool]:
    known = list(VOCABULARY.rule_sets[scenario.rules])
    given = (text.partition("=") for text in args.option)
    with as_flag_error("--option"):
        return dict(read_option(name, value if equals else True, known) for name, equals, value in given)


def _controls(args: Namespace, match: Match, window: bool, old_names: Sequence[str] = ()) -> dict[str, str]:
    """A side that a warband has replaced also answers to its name in `old_names`."""
    controls: dict[str, str] = {}
    forces = match.scenario.forces
    names = [force.name for force in forces]
    sides = dict(zip(old_names, names, strict=False)) | dict(zip(names, names, strict=True))
    everyone = [force.name for force in forces if not window or match.control(force) != HUMAN]
    # A level for one side overrides a level for all, in whichever order they are given.
    for text in sorted(args.ai, key=lambda each: "=" in each):
        with as_flag_error("--ai"):
            side, equals, level = text.rpartition("=")
            chosen = (
                [sides[side if side in sides else match_name("side", side, sides)]] if equals else everyone
            )
            controls |= dict.fromkeys(chosen, match_name("AI level", level, VOCABULARY.ai_levels))
    return controls
