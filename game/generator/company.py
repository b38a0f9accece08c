"""The players' side: its heroes, its name, whoever it must protect, and where they stand."""

from game.board.geometry import footprint
from game.board.layout import Layout, Square
from game.content.scenario.goals import GoalKind
from game.content.scenario.warband import UniqueNames
from game.editing.scenario.draft import DraftFigure, DraftSide
from game.editing.scenario.features import block_keys
from game.generator.figure_value import recruit_from, valuer_for
from game.generator.formation import figure_at, place_in_ranks, zone_round
from game.generator.maps.map_builder import Box
from game.generator.own_party import OwnParty, reserved_names
from game.generator.party import generate_party, generate_ward
from game.generator.recipe import Recipe
from game.generator.tables import BandForm, Keys, skirmish_tables

_HEROES_PER_LANTERN = 4


class Company:
    def __init__(self, recipe: Recipe, layout: Layout, start: Square, dark: bool = False) -> None:
        options, valuer = recipe.options, valuer_for(recipe.options.rules)
        self._own: OwnParty | None = None
        self.ward = ""
        self.definitions: Keys = {}  # the tables that the scenario needs for it
        if warband := options.warband:
            self.name = UniqueNames(reserved_names()).claim(warband.name)
            self._own = own = OwnParty(warband, self.name)
            party, self.value, self.leader = own.figures, own.value(valuer), own.leader
            self.definitions = {name: rows for name, rows in warband.rows.items() if rows and name != "traps"}
            dark = dark and not own.has_light
        else:
            heroes = generate_party(recipe.rng("party"), options.party, options.level, bool(options.rooms))
            party = [(keys, rank, 1) for keys, rank in heroes]
            self.value = sum(valuer.value(recruit_from(keys)) for keys, _ in heroes)
            self.leader = str(heroes[0][0]["name"])
            names = skirmish_tables().companies if len(party) > 1 else ["The Wanderer"]
            self.name = recipe.rng("company").choice(names).format(leader=self.leader)
        for keys, *_ in party[::_HEROES_PER_LANTERN] if dark else ():
            keys["light"] = "lantern"
        if recipe.goal is GoalKind.PROTECT:
            party.append((*generate_ward(recipe.rng("ward"), options.level), 1))
            self.ward = party[-1][0]["name"]
        places = place_in_ranks(layout, start, 1, [(rank, span) for _, rank, span in party], set())
        placed = list(zip(party, places, strict=True))
        self.squares = [square for (*_, span), at in placed for square in footprint(at, span)]
        self.zone: Box = zone_round(layout, self.squares)
        self._figures: tuple[DraftFigure, ...] = tuple(figure_at(keys, at) for (keys, *_), at in placed)

    def can_face(self, band: BandForm) -> bool:
        """A generated party has the weapons for any band of its level, and the name of none."""
        return not self._own or (self._own.can_face(band) and self.name_for(band) == band.name)

    def name_for(self, band: BandForm) -> str:
        """The foes' side, which a warband or one of its figures may share a name with."""
        return UniqueNames([self.name, *(each.keys["name"] for each in self._figures)]).claim(band.name)

    def side(self, goals: list[Keys], deploys: bool) -> DraftSide:
        keys: Keys = {"name": self.name, "control": "human"}
        if deploys:
            keys["deploy"] = [block_keys(self.zone.squares[0], self.zone.squares[-1])]
        return DraftSide(keys | ({"goals": goals} if goals else {}), self._figures)
