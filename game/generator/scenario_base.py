"""The parts of a skirmish that its seed decides: everything but the enemies' strength."""

from functools import partial
from random import Random

from game.board.layout import Square
from game.content.phrases import capital
from game.content.scenario.form import FORMAT
from game.editing.scenario import to_toml
from game.editing.scenario.draft import Piece, ScenarioDraft, Side
from game.generator.difficulty_search import Search
from game.generator.enemy_band import Lineup, choose_band
from game.generator.figure_value import recruited, yardstick
from game.generator.formation import form_up
from game.generator.maps import THEMES
from game.generator.maps.map_builder import GeneratedMap
from game.generator.options import DIFFICULTIES, Wishes
from game.generator.party import raise_party
from game.generator.tables import Keys, lore


def _rng(seed: int, purpose: str) -> Random:
    """Each purpose has its own stream, so that a party of another level gets the same map."""
    return Random(f"{seed}|{purpose}")


def _theme(options: Wishes, seed: int) -> str:
    return options.theme or _rng(seed, "theme").choice(list(THEMES))


def site_of(options: Wishes, seed: int) -> GeneratedMap:
    return THEMES[_theme(options, seed)](_rng(seed, "map"), options.party)


class Setting:
    def __init__(self, options: Wishes, seed: int) -> None:
        self.wishes, self.seed, self.site = options, seed, site_of(options, seed)
        self.theme, rng_for = _theme(options, seed), partial(_rng, seed)
        party, valuer = raise_party(rng_for("party"), options.party, options.level), yardstick(options.rules)
        self.guess = sum(valuer.value(recruited(keys)) for keys, _ in party)
        first = Search(self.guess, DIFFICULTIES[options.difficulty]).best
        self.muster = choose_band(rng_for("band"), self.theme, options.party, options.level, first, valuer)

        rng, band, place = rng_for("words"), self.muster.band, lore().places[self.site.landmark]
        leader = party[0][0]["name"]
        names = {"leader": leader, "chief": self.muster.chief, "place": rng.choice(place.names)}
        self.company = rng.choice(lore().companies).format_map(names) if len(party) > 1 else "The Wanderer"
        self.title = capital(rng.choice(band.titles).format_map(names))
        self.briefing = f"{band.story.format_map(names)} {place.about}"

        self._taken: set[Square] = set()
        squares = form_up(self.site.layout, self.site.party, 1, [(rank, 1) for _, rank in party], self._taken)
        self._heroes = tuple(_piece(keys, at) for (keys, _), at in zip(party, squares, strict=True))

    def text(self, lineup: Lineup, strength: float) -> str:
        """The text of the scenario file."""
        foes = self.muster.figures(lineup, strength)
        ranks = [
            (2 * (not recruit.profile.weapons[0].melee) or int(not i and len(foes) > 3), recruit.profile.span)
            for i, (_, recruit) in enumerate(foes)
        ]
        squares = form_up(self.site.layout, self.site.foes, -1, ranks, set(self._taken))
        pieces = tuple(_piece(keys, at) for (keys, _), at in zip(foes, squares, strict=True))
        sides = (
            Side({"name": self.company, "control": "human"}, self._heroes),
            Side({"name": self.muster.band.name, "control": "instinct"}, pieces),
        )
        keys = {"format": FORMAT, "name": self.title, "briefing": self.briefing, "rules": self.wishes.rules}
        draft = ScenarioDraft(keys, {}, self.site.layout, (), sides)
        return f"# Made by: {self._command}\n{to_toml.fresh(draft)}"

    @property
    def _command(self) -> str:
        options = self.wishes
        return (
            f"telling-blow generate --seed {self.seed} --theme {self.theme} --party {options.party} "
            f"--level {options.level} --difficulty {options.difficulty} --rules {options.rules}"
        )


def _piece(keys: Keys, at: Square) -> Piece:
    first = {key: keys[key] for key in ("name", "unit", "level") if key in keys}
    return Piece(first | {"at": list(at)} | keys)
