"""All of a skirmish that its seed alone decides: everything but the strength of the foes."""

from functools import partial
from random import Random

from game.board.layout import Square
from game.content.scenario.form import FORMAT
from game.editing.scenario import to_toml
from game.editing.scenario.draft import Piece, ScenarioDraft, Side
from game.generator.difficulty_search import Search
from game.generator.enemy_band import Roll, choose_band
from game.generator.figure_value import recruited, yardstick
from game.generator.formation import form_up
from game.generator.maps import THEMES
from game.generator.maps.map_builder import Site
from game.generator.options import DIFFICULTIES, Wishes
from game.generator.party import raise_party
from game.generator.tables import Keys, lore


def _chance(seed: int, purpose: str) -> Random:
    """A stream for each, so that a party of another level meets the same map."""
    return Random(f"{seed}|{purpose}")


def _theme(wishes: Wishes, seed: int) -> str:
    return wishes.theme or _chance(seed, "theme").choice(list(THEMES))


def site_of(wishes: Wishes, seed: int) -> Site:
    return THEMES[_theme(wishes, seed)](_chance(seed, "map"), wishes.party)


class Setting:
    def __init__(self, wishes: Wishes, seed: int) -> None:
        self.wishes, self.seed, self.site = wishes, seed, site_of(wishes, seed)
        self.theme, chance = _theme(wishes, seed), partial(_chance, seed)
        party, measure = raise_party(chance("party"), wishes.party, wishes.level), yardstick(wishes.rules)
        self.guess = sum(measure.worth(recruited(keys)) for keys, _ in party)
        first = Search(self.guess, DIFFICULTIES[wishes.difficulty]).best
        self.muster = choose_band(chance("band"), self.theme, wishes.party, wishes.level, first, measure)

        words, band, place = chance("words"), self.muster.band, lore().places[self.site.landmark]
        names = {
            "leader": party[0][0]["name"],
            "chief": self.muster.chief,
            "place": words.choice(place.names),
        }
        self.company = words.choice(lore().companies).format_map(names) if len(party) > 1 else "The Wanderer"
        title = words.choice(band.titles).format_map(names)
        self.title = title[0].upper() + title[1:]
        self.briefing = f"{band.story.format_map(names)} {place.about}"

        self._taken: set[Square] = set()
        places = form_up(self.site.layout, self.site.party, 1, [(rank, 1) for _, rank in party], self._taken)
        self._heroes = tuple(_piece(keys, at) for (keys, _), at in zip(party, places, strict=True))

    def text(self, roll: Roll, strength: float) -> str:
        """The scenario's file."""
        foes = self.muster.figures(roll, strength)
        ranks = [
            (2 * (not recruit.profile.weapons[0].melee) or int(not i and len(foes) > 3), recruit.profile.span)
            for i, (_, recruit) in enumerate(foes)
        ]
        places = form_up(self.site.layout, self.site.foes, -1, ranks, set(self._taken))
        pieces = tuple(_piece(keys, at) for (keys, _), at in zip(foes, places, strict=True))
        sides = (
            Side({"name": self.company, "control": "human"}, self._heroes),
            Side({"name": self.muster.band.name, "control": "instinct"}, pieces),
        )
        keys = {"format": FORMAT, "name": self.title, "briefing": self.briefing, "rules": self.wishes.rules}
        draft = ScenarioDraft(keys, {}, self.site.layout, (), sides)
        return f"# Made by: {self._command}\n{to_toml.fresh(draft)}"

    @property
    def _command(self) -> str:
        wishes = self.wishes
        return (
            f"telling-blow generate --seed {self.seed} --theme {self.theme} --party {wishes.party} "
            f"--level {wishes.level} --difficulty {wishes.difficulty} --rules {wishes.rules}"
        )


def _piece(keys: Keys, at: Square) -> Piece:
    first = {key: keys[key] for key in ("name", "unit", "level") if key in keys}
    return Piece(first | {"at": list(at)} | keys)
