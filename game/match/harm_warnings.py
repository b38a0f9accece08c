"""Warns a scenario's author that a side has nothing that can hurt a foe."""

from game.content.catalogue.profile import Profile, Recruit
from game.content.files.errors import Problem
from game.content.phrases import some_listed
from game.content.scenario.scenario import Scenario
from game.match.library import RULE_SETS
from game.rules import harm_sources
from game.rules.weapon_immunity import needed_against

_MAX_NAMED = 3


def invulnerable_foes(scenario: Scenario) -> dict[str, list[Recruit]]:
    """By side, the foes that no weapon, spell or power of its team can hurt. Reinforcements count."""
    if not RULE_SETS[scenario.rules].has_weapon_immunity:
        return {}
    found = {}
    for force in (each for each in scenario.forces if each.recruits):
        team = [each for other in scenario.forces if other.team == force.team for each in other.recruits]
        foes = [each for other in scenario.forces if other.team != force.team for each in other.recruits]
        profiles = {foe.profile for foe in foes if foe.profile.hurt_by}
        immune = {each for each in profiles if not any(_could_hurt(own, each) for own in team)}
        if immune:
            found[force.name] = [foe for foe in foes if foe.profile in immune]
    return found


def _could_hurt(recruit: Recruit, foe: Profile) -> bool:
    own = recruit.profile
    return bool(
        harm_sources.weapons_against(own, dict(recruit.ammo), foe)
        or harm_sources.spells_against(own, recruit.spells, foe)
        or harm_sources.modes_against(own.psionic, foe)
    )


def harm_warning_text(side: str, foes: list[Recruit]) -> str:
    names = some_listed((foe.name for foe in foes), _MAX_NAMED)
    needed = min((needed_against(foe.profile) for foe in foes), key=len)
    cure = f"a {needed} weapon, or a spell" if needed else "a spell or a flask that can"
    return f"{side} has nothing that can hurt {names}. Give it {cure}."


def harm_warnings(scenario: Scenario) -> list[Problem]:
    by_side = invulnerable_foes(scenario)
    return [Problem(scenario.source, "sides", harm_warning_text(*each)) for each in by_side.items()]
