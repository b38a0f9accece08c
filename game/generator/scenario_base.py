"""The parts of a skirmish that its seed decides: everything but the enemies' strength."""

from functools import partial
from random import Random

from game.board.layout import Square
from game.content.phrases import capital
from game.content.scenario.form import FORMAT
from game.editing.scenario import to_toml
from game.editing.scenario.draft import DraftFigure, DraftSide, ScenarioDraft
from game.editing.scenario.terrain import block_keys
from game.generator.difficulty_search import StrengthSearch
from game.generator.enemy_band import Lineup, choose_band
from game.generator.figure_value import recruit_from, valuer_for
from game.generator.formation import place_in_ranks, zone_round
from game.generator.maps import THEMES
from game.generator.maps.map_builder import GeneratedMap
from game.generator.options import DIFFICULTIES, SkirmishOptions
from game.generator.party import generate_party
from game.generator.tables import Keys, skirmish_tables


def _rng(seed: int, purpose: str) -> Random:
    """Each purpose has its own stream, so that a party of another level gets the same map."""
    return Random(f"{seed}|{purpose}")


def _theme(options: SkirmishOptions, seed: int) -> str:
    return options.theme or _rng(seed, "theme").choice(list(THEMES))


def generate_map(options: SkirmishOptions, seed: int) -> GeneratedMap:
    return THEMES[_theme(options, seed)](_rng(seed, "map"), options.party)


class ScenarioBase:
    def __init__(self, options: SkirmishOptions, seed: int) -> None:
        self.options, self.seed, self.map = options, seed, generate_map(options, seed)
        self.theme, rng_for = _theme(options, seed), partial(_rng, seed)
        party, valuer = (
            generate_party(rng_for("party"), options.party, options.level),
            valuer_for(options.rules),
        )
        self.guess = sum(valuer.value(recruit_from(keys)) for keys, _ in party)
        first = StrengthSearch(self.guess, DIFFICULTIES[options.difficulty]).best_strength
        self.enemies = choose_band(rng_for("band"), self.theme, options.party, options.level, first, valuer)

        rng, band, place = rng_for("words"), self.enemies.band, skirmish_tables().places[self.map.landmark]
        leader = party[0][0]["name"]
        names = {"leader": leader, "chief": self.enemies.chief, "place": rng.choice(place.names)}
        self.company = (
            rng.choice(skirmish_tables().companies).format_map(names) if len(party) > 1 else "The Wanderer"
        )
        self.title = capital(rng.choice(band.titles).format_map(names))
        self.briefing = f"{band.story.format_map(names)} {place.about}"

        self._taken: set[Square] = set()
        squares = place_in_ranks(
            self.map.layout, self.map.party, 1, [(rank, 1) for _, rank in party], self._taken
        )
        self._heroes = tuple(_piece(keys, at) for (keys, _), at in zip(party, squares, strict=True))
        zone = zone_round(self.map.layout, squares)
        self._deploy = [block_keys(zone.squares[0], zone.squares[-1])]
        self._taken.update(zone.squares)  # no foe may stand in it

    def text(self, lineup: Lineup, strength: float) -> str:
        """The text of the scenario file."""
        foes = self.enemies.figures(lineup, strength)
        ranks = [
            (2 * (not recruit.profile.weapons[0].melee) or int(not i and len(foes) > 3), recruit.profile.span)
            for i, (_, recruit) in enumerate(foes)
        ]
        squares = place_in_ranks(self.map.layout, self.map.foes, -1, ranks, set(self._taken))
        pieces = tuple(_piece(keys, at) for (keys, _), at in zip(foes, squares, strict=True))
        sides = (
            DraftSide({"name": self.company, "control": "human", "deploy": self._deploy}, self._heroes),
            DraftSide({"name": self.enemies.band.name, "control": "instinct"}, pieces),
        )
        keys = {"format": FORMAT, "name": self.title, "briefing": self.briefing, "rules": self.options.rules}
        draft = ScenarioDraft(keys, {}, self.map.layout, (), sides)
        return f"# Made by: {self._command}\n{to_toml.dump(draft)}"

    @property
    def _command(self) -> str:
        options = self.options
        return (
            f"telling-blow generate --seed {self.seed} --theme {self.theme} --party {options.party} "
            f"--level {options.level} --difficulty {options.difficulty} --rules {options.rules}"
        )


def _piece(keys: Keys, at: Square) -> DraftFigure:
    first = {key: keys[key] for key in ("name", "unit", "level") if key in keys}
    return DraftFigure(first | {"at": list(at)} | keys)
