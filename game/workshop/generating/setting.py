"""All of a skirmish that its seed alone decides: everything but the strength of the foes."""

from functools import partial
from random import Random

from game.board.layout import Square
from game.content.scenario_form import FORMAT
from game.workshop.editing import inking
from game.workshop.editing.sheet import Piece, Sheet, Side
from game.workshop.generating.band import Roll, choose_band
from game.workshop.generating.lore import Keys, lore
from game.workshop.generating.maps import THEMES
from game.workshop.generating.maps.site import Site
from game.workshop.generating.matching import Search
from game.workshop.generating.party import raise_party
from game.workshop.generating.ranks import form_up
from game.workshop.generating.wishes import DIFFICULTIES, Wishes
from game.workshop.generating.worth import recruited, yardstick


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
        return f"# Made by: {self._command}\n{inking.fresh(Sheet(keys, {}, self.site.layout, (), sides))}"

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
