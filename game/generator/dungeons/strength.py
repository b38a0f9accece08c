"""How strong a dungeon's groups are. It is a formula, since a trial of a whole dungeon takes too long."""

import math

from game.generator.options import DIFFICULTIES
from game.generator.recipe import Recipe
from game.generator.tables import skirmish_tables

_USUAL_PARTY, _USUAL_ROOMS = 4, 8


def total_strength(recipe: Recipe, party_value: float) -> float:
    """The value of one group that would wear the party down as much as all of them."""
    options, tables = recipe.options, skirmish_tables()
    form = tables.dungeon_strength
    usual = form.rules.get(options.rules, 1) * tables.goals[recipe.goal].dungeon_strength
    sizes = (options.party / _USUAL_PARTY) ** form.party * (options.rooms / _USUAL_ROOMS) ** form.rooms
    return float(party_value * usual * sizes * difficulty_factor(options.difficulty))


def difficulty_factor(difficulty: str) -> float:
    """The foes' strength, relative to that for an even chance."""
    chance = DIFFICULTIES[difficulty]
    return float(((1 - chance) / chance) ** (1 / skirmish_tables().dungeon_strength.steepness))


def shared_out(total: float, weights: list[float]) -> list[float]:
    """Groups that are met one at a time add up by their squares, as in Lanchester's law."""
    length = math.sqrt(math.fsum(each * each for each in weights))
    return [round(total * each / length, 3) for each in weights]
