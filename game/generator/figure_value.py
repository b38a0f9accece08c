"""A rough measure of what a figure is worth in a fight, and a way to make it worth a little more or less.

The measure only has to put bands in order of strength. Simulation does the rest.
"""

import json
import math
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, Protocol

from game.analysis.duel_table import duel_chance
from game.battle.ruleset import RuleSet
from game.content.catalogue.builds import BUILDS, LEVELS, Build
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.profile import Recruit
from game.content.files.toml_reader import TomlFile
from game.content.scenario.character_form import Character
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import FORMAT
from game.generator.tables import Keys
from game.match.library import RULE_SETS
from game.rules.balanced.build_numbers import WRITTEN, numbers

_USUAL_AC, _USUAL_TO_HIT = 4, 17


class Valuer(Protocol):
    def value(self, recruit: Recruit) -> float:
        """Two figures are worth twice as much as one."""

    def scaled(self, recruit: Recruit, factor: float) -> Keys:
        """The keys that multiply the figure's value by about this factor."""


def valuer_for(rules: str) -> Valuer:
    uses_builds = RULE_SETS[rules].build_numbers is not RuleSet.build_numbers
    return BuildValuer() if uses_builds else HitPointValuer()


def recruit_from(keys: Mapping[str, Any]) -> Recruit:
    return _recruit_from_json(json.dumps(keys))


@lru_cache(maxsize=1024)
def _recruit_from_json(keys: str) -> Recruit:
    content, file = default_catalogue(), TomlFile.from_data(json.loads(keys), "assets/skirmish")
    form = file.validate(Character, FORMAT)
    with file.at("unit"):
        recruit = FigureFactory(form, content.units[form.unit], content, file, ()).recruit(form.unit)
    file.raise_problems()
    return recruit


class HitPointValuer:
    """Value is the square root of damage dealt times damage survived, as in Lanchester's square law."""

    def value(self, recruit: Recruit) -> float:
        profile = recruit.profile
        weapon = next(each for each in profile.weapons if each.melee)
        mean_roll = sum(dice.mean for dice in (weapon.damage, *weapon.routine))
        blow = mean_roll + weapon.plus + profile.strength_damage
        hits = _hit_chance(profile.to_hit - _USUAL_AC - weapon.plus - profile.strength_hit)
        damage = blow * hits * profile.blows * (2 if weapon.every_rider else 1)
        damage += math.sqrt(len(recruit.spells) * profile.casting_level)
        exposure = _hit_chance(_USUAL_TO_HIT - profile.ac - profile.dexterity_ac + bool(profile.shield))
        return math.sqrt(damage * (recruit.hit_points.roll.mean - recruit.hit_points.wounds) / exposure)

    def scaled(self, recruit: Recruit, factor: float) -> Keys:
        """The hit points stay within what the figure's dice could give."""
        roll = recruit.hit_points.roll
        target = round(roll.mean * factor * factor)
        if roll.count:
            target = max(roll.count + roll.plus, min(roll.count * roll.sides + roll.plus, target))
        return {"hp": max(1, target)}


def _hit_chance(needed: int) -> float:
    return max(0.1, min(0.95, (21 - needed) / 20))


class BuildValuer:
    def value(self, recruit: Recruit) -> float:
        return _value_of(Build.parse(recruit.profile.build.name))

    def scaled(self, recruit: Recruit, factor: float) -> Keys:
        """A build within two steps of the one that the figure's gear suggests."""
        own, target = recruit.profile.build, self.value(recruit) * factor
        near = [each for each in BUILDS if _steps(each, own) <= 2]
        build = min(near, key=lambda each: abs(math.log(_value_of(each) / target)) + 0.02 * _steps(each, own))
        return {"build": build.name}


@cache
def _value_of(build: Build) -> float:
    chance = duel_chance(numbers(build, WRITTEN), numbers(Build(), WRITTEN))
    return math.pow(chance / (1 - chance), 0.25)


def _steps(one: Build, other: Build) -> int:
    pairs = ((one.damage, other.damage), (one.resistance, other.resistance), (one.skill, other.skill))
    return sum(abs(LEVELS.index(a) - LEVELS.index(b)) for a, b in pairs)
