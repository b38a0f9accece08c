"""Reading a figure's armour, shield, weapons and items."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace

from game.content.catalogue import possessions
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.equipping import FULL_MOVE, UNARMOURED, arms_of
from game.content.catalogue.items import Possession, ammo_of
from game.content.catalogue.records import Unit
from game.content.names import UnknownName, folded, split_plus
from game.content.notation import split_charges, split_silver
from game.content.scenario.character_form import Character


class Equipment:
    """The gear that a figure names, or else its unit's. `at` reports a fault under one of its keys.

    `armour`, `ac`, `move` and `natural` are for its bare profile, to which `equipped` adds `possessions`.
    """

    def __init__(
        self,
        form: Character,
        unit: Unit,
        catalogue: Catalogue,
        at: Callable[..., AbstractContextManager[None]],
    ) -> None:
        self._form, self._unit, self._catalogue, self._at = form, unit, catalogue, at
        self.armour: str | None = None
        self.ac = next(each for each in (form.ac, unit.ac, UNARMOURED) if each is not None)
        self.move = next(each for each in (form.move, unit.move, FULL_MOVE) if each is not None)
        self.natural = unit.attack or catalogue.weapons["fist"]
        self.possessions = (*self._armour(), *self._shield(), *self._weapons(), *self._items(), *self._held())
        self.arms = arms_of(self.ac, self.move, (self.natural,), self.possessions)

    @property
    def ammo(self) -> tuple[tuple[str, int], ...]:
        given, weapons = self._form.ammo, [each.weapon for each in self.possessions if each.weapon]
        launchers = {each.title for each in weapons if not each.melee}
        numbers = {} if given is None else dict.fromkeys(launchers, given)
        for typed, number in self._form.shots.items():
            with self._at("shots", typed):
                weapon = possessions.weapon(self._catalogue, typed)
                if weapon.weapon and weapon.weapon.melee:
                    raise ValueError(f"{weapon.name} has no shots. List it under weapons once for each one.")
                numbers[weapon.name] = number
        return tuple((title, numbers.get(title, number)) for title, number in ammo_of(weapons).items())

    def _armour(self) -> Iterator[Possession]:
        """The figure's own `ac` and `move` take the place of the armour's."""
        form = self._form
        if given := form.armour or self._unit.armour:
            with self._at("armour"):
                worn = possessions.armour(self._catalogue, given)
                armour = worn.armour
                assert armour
                if form.ac is not None:
                    armour = replace(armour, ac=form.ac + armour.plus)
                if form.move is not None:
                    armour = replace(armour, move=FULL_MOVE)
                plain = self._catalogue.armour[armour.name]
                if plain.ac < UNARMOURED or plain.move < FULL_MOVE or plain.weight or armour.plus:
                    self.ac = UNARMOURED if self._unit.ac is None else self._unit.ac
                    yield replace(worn, armour=armour)
                else:  # there is nothing to take off
                    self.armour, self.ac = armour.name, armour.ac

    def _shield(self) -> Iterator[Possession]:
        form = self._form
        has_own_armour = form.armour is not None or form.ac is not None
        given = form.shield or (None if has_own_armour else self._unit.shield)
        if given and folded(given) != "none":
            with self._at("shield"):
                yield possessions.shield(self._catalogue, given)

    def _weapons(self) -> Iterator[Possession]:
        form = self._form
        for i, given in enumerate(self._unit.weapons if form.weapons is None else form.weapons):
            if folded(split_silver(split_plus(given)[0])[0]) != folded(self.natural.name):
                with self._at("weapons", i):
                    found = self._weapon_or_flask(given)
                    if not (found.weapon and found.weapon.natural):
                        yield found

    def _weapon_or_flask(self, given: str) -> Possession:
        if split_charges(given)[1] is not None and (found := possessions.find(self._catalogue, given)).weapon:
            return found
        try:
            return possessions.weapon(self._catalogue, given, self._form.charges)
        except UnknownName:
            if not (item := self._catalogue.items.get(given)):
                raise
        if item.use != "thrown":
            raise ValueError(f"{item.name} is not a weapon. Put it under items.")
        return possessions.find(self._catalogue, given)

    def _items(self) -> Iterator[Possession]:
        """Spare armour, a spare shield and an unlit light stay in the pack."""
        for i, given in enumerate(self._form.items):
            with self._at("items", i):
                found = possessions.find(self._catalogue, given, self._form.charges)
                yield replace(found, stowed=bool(found.armour or found.shield or found.takes_a_hand))

    def _held(self) -> Iterator[Possession]:
        if given := self._form.held:
            with self._at("held"):
                found = possessions.find(self._catalogue, given[0], self._form.charges)
                if given[1:]:
                    raise ValueError(
                        "the other hand is for a weapon. Name one light, and put the rest under items."
                    )
                if not found.takes_a_hand:
                    raise ValueError(f"{found.name} is not a light to hold. Put it under items or weapons.")
                yield found
