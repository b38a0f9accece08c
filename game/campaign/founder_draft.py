"""A founder that the player is making. Whatever is done to it, it stays within the book's limits."""

from collections.abc import Sequence
from itertools import permutations
from random import Random

from game.campaign import founding, hiring
from game.campaign.run import CampRefusal
from game.content.campaign.campaign import Campaign
from game.content.catalogue.records.characters import CharacterClass, Race, Score
from game.content.characters import allowances, rolling
from game.content.characters.by_the_book import SCORE_NAMES
from game.content.characters.classes import classes_of, find_unit
from game.content.phrases import capital, with_article
from game.content.scenario.character_form import Character
from game.generator.tables import skirmish_tables

_MAX_TRIES = 2000  # rolls, after which a class that asks too much is given the best scores
_KEPT_KEYS = ("name", "look", "leader")


class FounderDraft:
    def __init__(
        self, campaign: Campaign, seed: int, unit: str | None = None, taken: Sequence[str] = ()
    ) -> None:
        """Its name is none of `taken`."""
        self.campaign, self._catalogue, self._rng = campaign, campaign.catalogue(), Random(seed)
        rolled = rolling.roll_character(self._catalogue, seed, unit=unit, level=1)
        self.character = Character.model_validate(
            {"unit": rolled.unit} | hiring.name_and_look(self._rng, list(taken))
        )
        self.race = self._catalogue.races[rolled.race or self._catalogue.tables.usual_race]
        self._unit = rolled.unit
        self.rolls: dict[Score, int] = {}  # before its race's adjustments
        self.roll_again()

    @property
    def classes(self) -> Sequence[CharacterClass]:
        return classes_of(self._catalogue, find_unit(self._catalogue, self._unit))

    def units_allowed(self, race: Race) -> list[str]:
        """Its classes and then its multi-classes."""
        return [each.name for each in rolling.possible_units(self._catalogue, race, 1)]

    def change(self, **keys: object) -> None:
        """For its name, its looks and whether it leads."""
        self.character = self.character.model_copy(update=keys)

    def set_race_and_class(self, race: str, unit: str) -> None:
        """A class that the race may not have gives way to one that it may.

        The same rolls are arranged to suit. If they cannot be, they are rolled again.
        """
        if allowed := self.units_allowed(people := self._catalogue.races[race]):
            nearest = (each for each in (unit, *unit.split("/")) if each in allowed)
            self.race, self._unit = people, next(nearest, allowed[0])
            if self._arrange(list(self.rolls.values())):
                self._build()
            else:
                self.roll_again()

    def roll_again(self) -> None:
        """Until the rolls are good enough for its race and class."""
        if not any(self._arrange(rolling.roll_scores(self._rng)) for _ in range(_MAX_TRIES)):
            self.rolls = {key: max(12, self._least_roll(key)) for key in SCORE_NAMES}
        self._seed = self._rng.getrandbits(32)  # of its hit points, its gold and its gear
        self._build()

    def swap(self, one: Score, other: Score) -> None:
        """Raises CampRefusal if that would leave a score too low."""
        rolls = self.rolls | {one: self.rolls[other], other: self.rolls[one]}
        for key in (each for each in (one, other) if rolls[each] < self._least_roll(each)):
            least = allowances.score_range(self.race, self.classes, key)[0]
            who = capital(with_article(f"{self.race.name} {self._unit}"))
            raise CampRefusal(f"{who} needs {SCORE_NAMES[key]} {least} or more.")
        self.rolls = rolls
        self._build()

    def _least_roll(self, key: Score) -> int:
        return allowances.score_range(self.race, self.classes, key)[0] - self.race.adjust.get(key, 0)

    def _arrange(self, rolls: Sequence[int]) -> bool:
        """Put the best rolls where they matter most. Returns False if no order is allowed."""
        keys, best_first = rolling.scores_by_need(self.classes), sorted(rolls, reverse=True)
        least = [self._least_roll(key) for key in keys]

        def meets(order: Sequence[int], needs: Sequence[int]) -> bool:
            return all(roll >= need for roll, need in zip(order, needs, strict=True))

        if possible := meets(best_first, sorted(least, reverse=True)):
            order = next(each for each in permutations(best_first) if meets(each, least))
            self.rolls = dict(zip(keys, order, strict=True))
        return possible

    def _build(self) -> None:
        scores = {
            key: rolling.adjusted_score(self.race, self.classes, key, x) for key, x in self.rolls.items()
        }
        rolled = rolling.roll_character(
            self._catalogue, self._seed, self.race.name, self._unit, 1, scores=scores
        )
        kept = {key: getattr(self.character, key) for key in _KEPT_KEYS}
        first_level = rolled.model_copy(update=kept | {"spells": None})
        self.character = founding.at_starting_level(self.campaign, first_level, self._seed)


def first_drafts(campaign: Campaign, seed: int) -> list[FounderDraft]:
    """A balanced company, for the player to change. The first leads it."""
    rng, drafts = Random(seed), list[FounderDraft]()
    for unit in skirmish_tables().marching_order[: founding.USUAL_FOUNDERS]:
        taken = [each.character.name or "" for each in drafts]
        drafts.append(FounderDraft(campaign, rng.getrandbits(32), unit, taken))
    drafts[0].change(leader=True)
    return drafts
