"""The parts of a single fight that its seed decides: everything but the enemies' strength."""

from game.content.phrases import capital
from game.content.scenario.form import FORMAT
from game.content.scenario.goals import GoalKind
from game.editing.scenario import to_toml
from game.editing.scenario.draft import DraftSide, ScenarioDraft
from game.generator.company import Company
from game.generator.difficulty_search import StrengthSearch
from game.generator.enemy_band import Lineup, choose_band
from game.generator.figure_value import valuer_for
from game.generator.formation import clear_block, figure_at, place_in_ranks
from game.generator.goals import GoalFacts, goal_keys
from game.generator.maps import THEMES
from game.generator.maps.map_builder import GeneratedMap
from game.generator.options import DIFFICULTIES, SkirmishOptions
from game.generator.recipe import Recipe
from game.generator.tables import skirmish_tables

_ROUNDS_TO_LAST = 8


def generate_map(options: SkirmishOptions, seed: int) -> GeneratedMap:
    recipe = Recipe(options, seed)
    return THEMES[recipe.theme](recipe.rng("map"), options.party)


class ScenarioBase:
    def __init__(self, options: SkirmishOptions, seed: int) -> None:
        self.recipe = recipe = Recipe(options, seed)
        self.map, tables, valuer = generate_map(options, seed), skirmish_tables(), valuer_for(options.rules)
        self.company = Company(recipe, self.map.layout, self.map.party)
        goal = tables.goals[recipe.goal]
        self.guess = self.company.value * goal.fight_strength
        first = StrengthSearch(self.guess, DIFFICULTIES[options.difficulty]).best_strength
        self.enemies = choose_band(
            recipe.rng("band"),
            recipe.theme,
            options.party,
            options.level,
            first,
            valuer,
            self.company.can_face,
        )

        rng, band, place = recipe.rng("words"), self.enemies.band, tables.places[self.map.landmark]
        names = {
            "leader": self.company.leader,
            "ward": self.company.ward,
            "chief": self.enemies.chief,
            "place": rng.choice(place.names),
            "ground": place.ground,
        }
        self.title = capital(rng.choice(band.titles).format_map(names))
        sentences = (
            capital(each.format_map(names)) for each in (band.story, goal.fight, place.about) if each
        )
        self.briefing = " ".join(sentences)

        (west, _), (east, y) = self.map.party, self.map.foes
        ground = clear_block(self.map.layout, ((west + 2 * east) // 3, y))
        chief = capital(self.enemies.chief)
        facts = GoalFacts(chief, self.company.ward, options.party, ground, place.ground, _ROUNDS_TO_LAST)
        goals = [] if recipe.goal is GoalKind.ROUT else goal_keys(recipe.goal, facts)
        self._party = self.company.side(goals, deploys=True)

    def text(self, lineup: Lineup, strength: float) -> str:
        """The text of the scenario file."""
        foes = self.enemies.figures(lineup, strength)
        ranks = [
            (2 * (not recruit.profile.weapons[0].melee) or int(not i and len(foes) > 3), recruit.profile.span)
            for i, (_, recruit) in enumerate(foes)
        ]
        squares = place_in_ranks(self.map.layout, self.map.foes, -1, ranks, set(self.company.zone.squares))
        figures = tuple(figure_at(keys, at) for (keys, _), at in zip(foes, squares, strict=True))
        name = self.company.name_for(self.enemies.band)
        sides = (self._party, DraftSide({"name": name, "control": "instinct"}, figures))
        rules = self.recipe.options.rules
        keys = {"format": FORMAT, "name": self.title, "briefing": self.briefing, "rules": rules}
        keys |= self.company.definitions
        return self.recipe.heading + to_toml.dump(ScenarioDraft(keys, {}, self.map.layout, (), sides))
