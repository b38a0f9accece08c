"""The traps in a dungeon's passages."""

from dataclasses import dataclass
from itertools import cycle

from game.board.layout import Square
from game.generator.dungeons.map_drawing import DungeonMap
from game.generator.dungeons.plan import Link, Way
from game.generator.recipe import Recipe
from game.generator.tables import TrapEntryForm, skirmish_tables

_ROOMS_PER_TRAP = 3


@dataclass(frozen=True, slots=True)
class FloorTrap:
    at: Square
    form: TrapEntryForm
    link: Link


def trap_kinds(recipe: Recipe) -> list[TrapEntryForm]:
    level = recipe.options.level
    return [
        each
        for each in skirmish_tables().traps
        if recipe.theme in each.themes and each.levels[0] <= level <= each.levels[1]
    ]


def lay_traps(recipe: Recipe, site: DungeonMap) -> list[FloorTrap]:
    """At most one to a passage, away from its ends. No kind is repeated until all have been used."""
    rng, kinds = recipe.rng("traps"), trap_kinds(recipe)
    passages = [each for each in site.passages if each.link.way is not Way.SECRET]
    chosen = rng.sample(passages, round(recipe.options.rooms / _ROOMS_PER_TRAP))
    return [
        FloorTrap(rng.choice(passage.squares[1:-1]), form, passage.link)
        for passage, form in zip(chosen, cycle(rng.sample(kinds, len(kinds))))
    ]
