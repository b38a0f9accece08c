"""The players' side: its heroes, its name, whoever it must protect, and where they stand."""

from game.board.layout import Layout, Square
from game.content.scenario.goals import GoalKind
from game.editing.scenario.draft import DraftFigure, DraftSide
from game.editing.scenario.features import block_keys
from game.generator.figure_value import recruit_from, valuer_for
from game.generator.formation import figure_at, place_in_ranks, zone_round
from game.generator.maps.map_builder import Box
from game.generator.party import generate_party, generate_ward
from game.generator.recipe import Recipe
from game.generator.tables import Keys, skirmish_tables

_HEROES_PER_LANTERN = 4


class Company:
    def __init__(self, recipe: Recipe, layout: Layout, start: Square, dark: bool = False) -> None:
        options, valuer = recipe.options, valuer_for(recipe.options.rules)
        party = generate_party(recipe.rng("party"), options.party, options.level, bool(options.rooms))
        self.value = sum(valuer.value(recruit_from(keys)) for keys, _ in party)
        self.leader, self.ward = str(party[0][0]["name"]), ""
        names = skirmish_tables().companies if len(party) > 1 else ["The Wanderer"]
        self.name = recipe.rng("company").choice(names).format(leader=self.leader)
        for keys, _ in party[::_HEROES_PER_LANTERN] if dark else ():
            keys["light"] = "lantern"
        if recipe.goal is GoalKind.PROTECT:
            party.append(generate_ward(recipe.rng("ward"), options.level))
            self.ward = party[-1][0]["name"]
        self.squares = place_in_ranks(layout, start, 1, [(rank, 1) for _, rank in party], set())
        self.zone: Box = zone_round(layout, self.squares)
        self._figures: tuple[DraftFigure, ...] = tuple(
            figure_at(keys, at) for (keys, _), at in zip(party, self.squares, strict=True)
        )

    def side(self, goals: list[Keys], deploys: bool) -> DraftSide:
        keys: Keys = {"name": self.name, "control": "human"}
        if deploys:
            keys["deploy"] = [block_keys(self.zone.squares[0], self.zone.squares[-1])]
        return DraftSide(keys | ({"goals": goals} if goals else {}), self._figures)
