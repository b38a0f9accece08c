"""A rough measure of what a figure is worth in a fight, and a way to make it worth a little more or less.

It only has to put bands in order of strength. Simulation does the rest.
"""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any, Protocol

from game.analysis.duel_table import duel
from game.battle.ruleset import RuleSet
from game.content.catalogue.builds import BUILDS, LEVELS, Build
from game.content.catalogue.catalogue import catalogue
from game.content.catalogue.profile import Recruit
from game.content.files.toml_reader import TomlFile
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import FORMAT, MemberForm
from game.generator.tables import Keys
from game.match.library import RULE_SETS
from game.rules.balanced.build_numbers import WRITTEN, numbers

_USUAL_AC, _USUAL_TO_HIT = 4, 17


class Yardstick(Protocol):
    def worth(self, recruit: Recruit) -> float:
        """Two figures are worth twice as much as one."""

    def scaled(self, recruit: Recruit, factor: float) -> Keys:
        """The keys that make it worth about so many times as much."""


def yardstick(rules: str) -> Yardstick:
    uses_builds = RULE_SETS[rules].numbers is not RuleSet.numbers
    return ByBuild() if uses_builds else ByHitPoints()


def recruited(keys: Mapping[str, Any]) -> Recruit:
    book, document = catalogue(), TomlFile.of(dict(keys), "skirmish.toml")
    form = document.fill(MemberForm, FORMAT)
    with document.at("unit"):
        recruit = FigureFactory(form, book.units[form.unit], book, document, ()).recruit(form.unit)
    document.finish()
    return recruit


class ByHitPoints:
    """The root of the harm that it deals times the harm that it can stand, as in Lanchester's square law."""

    def worth(self, recruit: Recruit) -> float:
        profile = recruit.profile
        weapon = next(each for each in profile.weapons if each.melee)
        blow = (
            sum(dice.mean for dice in (weapon.damage, *weapon.routine))
            + weapon.plus
            + profile.strength_damage
        )
        hits = _chance(profile.to_hit - _USUAL_AC - weapon.plus - profile.strength_hit)
        harm = blow * hits * profile.blows * (2 if weapon.rider else 1)
        harm += math.sqrt(len(recruit.spells) * profile.casting_level)
        hurt = _chance(_USUAL_TO_HIT - profile.ac - profile.dexterity_ac + bool(profile.shield))
        return math.sqrt(harm * recruit.hit_points.roll.mean / hurt)

    def scaled(self, recruit: Recruit, factor: float) -> Keys:
        """Never more or fewer than its dice could give."""
        roll = recruit.hit_points.roll
        wanted = round(roll.mean * factor * factor)
        if roll.count:
            wanted = max(roll.count + roll.plus, min(roll.count * roll.sides + roll.plus, wanted))
        return {"hp": max(1, wanted)}


def _chance(needed: int) -> float:
    return max(0.1, min(0.95, (21 - needed) / 20))


class ByBuild:
    def worth(self, recruit: Recruit) -> float:
        return _worth_of(Build.parse(recruit.profile.build.name))

    def scaled(self, recruit: Recruit, factor: float) -> Keys:
        """A build within two steps of the one that its gear suggests."""
        own, wanted = recruit.profile.build, self.worth(recruit) * factor
        near = [each for each in BUILDS if _steps(each, own) <= 2]
        build = min(near, key=lambda each: abs(math.log(_worth_of(each) / wanted)) + 0.02 * _steps(each, own))
        return {"build": build.name}


@cache
def _worth_of(build: Build) -> float:
    chance = duel(numbers(build, WRITTEN), numbers(Build(), WRITTEN))
    return math.pow(chance / (1 - chance), 0.25)


def _steps(one: Build, other: Build) -> int:
    pairs = ((one.damage, other.damage), (one.resistance, other.resistance), (one.skill, other.skill))
    return sum(abs(LEVELS.index(a) - LEVELS.index(b)) for a, b in pairs)
