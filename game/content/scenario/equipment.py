"""Reading a figure's armour, shield, weapons and items."""

from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.records import Shield, Spell, Unit, Weapon
from game.content.names import folded, split_plus
from game.content.notation import split_silver
from game.content.scenario.form import Character

UNARMOURED, FULL_MOVE = 10, 12


def _is_item(spell: Spell) -> bool:
    return spell.kind in ("wand", "potion")


class Equipment:
    """The gear that a figure names, or else its unit's. `at` reports a fault under one of its keys."""

    def __init__(
        self,
        form: Character,
        unit: Unit,
        catalogue: Catalogue,
        at: Callable[..., AbstractContextManager[None]],
    ) -> None:
        self.form, self.unit, self.catalogue, self._at = form, unit, catalogue, at

    def armour(self) -> tuple[str | None, int, int]:
        form, unit = self.form, self.unit
        worn = None
        ac, move = UNARMOURED if unit.ac is None else unit.ac, FULL_MOVE if unit.move is None else unit.move
        if given := form.armour or unit.armour:
            with self._at("armour"):
                name, plus = split_plus(given)
                armour = self.catalogue.armour[name]
                worn, ac = armour.name, armour.ac - plus
                if armour.move < FULL_MOVE:  # magic armour is lighter
                    move = min(move, armour.move + (3 if plus else 0))
        return worn, ac if form.ac is None else form.ac, move if form.move is None else form.move

    def shield(self) -> Shield | None:
        form = self.form
        has_own_armour = form.armour is not None or form.ac is not None
        given = form.shield or (None if has_own_armour else self.unit.shield)
        if given and folded(given) != "none":
            with self._at("shield"):
                name, plus = split_plus(given)
                return replace(self.catalogue.shields[name], plus=plus)
        return None

    def weapons(self, shield: Shield | None) -> tuple[tuple[Weapon, ...], tuple[tuple[str, int], ...]]:
        form, natural = self.form, self.unit.attack or self.catalogue.weapons["fist"]
        carried: Counter[Weapon] = Counter()
        for i, given in enumerate(self.unit.weapons if form.weapons is None else form.weapons):
            with self._at("weapons", i):
                name, plus = split_plus(given)
                name, silver = split_silver(name)
                weapon = natural if folded(name) == folded(natural.name) else self.catalogue.weapons[name]
                if shield and weapon.with_shield:
                    one_handed = self.catalogue.weapons[weapon.with_shield]
                    weapon = replace(one_handed, name=weapon.name, length=weapon.length)
                if not weapon.natural:
                    carried[replace(weapon, plus=plus or weapon.plus, silver=silver or weapon.silver)] += 1
        ammo = tuple(
            (weapon.title, weapon.ammo * number if form.ammo is None or weapon.melee else form.ammo)
            for weapon, number in carried.items()
            if weapon.ranges
        )
        return (*carried, natural), ammo

    def items(self) -> tuple[Spell, ...]:
        """Its wands and potions, with one entry for each use."""
        uses: list[Spell] = []
        for i, name in enumerate(self.form.items):
            with self._at("items", i):
                item = self.catalogue.spells.find(name, "wand or potion", _is_item)
                if not _is_item(item):
                    raise ValueError(f"{item.name} is not a wand or a potion. Put it under spells.")
                uses += [item] * (self.form.charges // item.charges if item.kind == "wand" else 1)
        return tuple(uses)
