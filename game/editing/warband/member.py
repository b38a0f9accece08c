"""One figure of a warband, and the changes that the builder can make to it."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from random import Random

from game.content.catalogue.builds import Build
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.character_records import CharacterClass
from game.content.catalogue.records import Spell, Unit
from game.content.characters.classes import find_unit
from game.content.characters.spell_slots import slots_by_list
from game.content.files.toml_reader import TomlFile
from game.content.library.reading import user_library
from game.content.names import split_plus
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import Character, LookForm
from game.content.scenario.warband import warband_folder
from game.match.library import EFFECT_CHECKS

ABILITIES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
_UNIT_KEYS = (
    "hp",
    "ac",
    "armour",
    "shield",
    "move",
    "span",
    "weapons",
    "ammo",
    "shots",
    "spells",
    "temperament",
)
_PERCENTILES = (1, 51, 76, 91, 100)  # where each row of the table begins


def with_plus(gear: str, plus: int) -> str:
    name = split_plus(gear)[0]
    return f"{name} +{plus}" if plus and name != "none" else name


class WarbandMember:
    """`form` is what the file holds, and `recruit` is what a battle would build from that."""

    def __init__(self, form: Character, book: Catalogue | None = None, folder: Path | None = None) -> None:
        """`folder` has its token picture."""
        self._file = TomlFile("", "", folder or warband_folder())
        self.catalogue = book or user_library(EFFECT_CHECKS).catalogue
        self.form = form
        self.change()

    def change(self, **keys: object) -> None:
        self.form = self.form.model_copy(update=keys)
        factory = FigureFactory(self.form, self.unit, self.catalogue, self._file, ())
        self.recruit = factory.recruit(self.form.name or self.unit.name.capitalize())
        self.profile = self.recruit.profile

    @property
    def unit(self) -> Unit:
        return find_unit(self.catalogue, self.form.unit)

    @property
    def character_class(self) -> CharacterClass | None:
        return self.profile.classes[0].character_class if self.profile.classes else None

    @property
    def level(self) -> int:
        return self.profile.hit_dice.dice

    def rename(self, typed: str) -> None:
        self.change(name=" ".join(typed.split()) or None)

    def set_unit(self, unit: str, look: Mapping[str, str]) -> None:
        """Take the new unit's gear and spells, but keep the name, the abilities and any build."""
        keeps_level = self.character_class and find_unit(self.catalogue, unit).character_class
        level = max(self.form.levels, default=None) if keeps_level else None
        self.change(unit=unit, level=level, look=None, **dict.fromkeys(_UNIT_KEYS))
        self.update_look(look)
        if self.form.strength not in self.strengths:
            self.change(strength=(18, 0))

    def update_look(self, changes: Mapping[str, str]) -> None:
        if changes:
            worn = {key: value for key, value in self.profile.look if key in LookForm.model_fields}
            self.change(look=LookForm.model_validate(worn | dict(changes)))

    def set_build(self, build: Build) -> None:
        self.change(build=build.name, advantage=build.advantage)

    # Abilities.

    @property
    def strengths(self) -> list[tuple[int, int]]:
        """Only a fighter has exceptional strength."""
        exceptional = _PERCENTILES if "martial" in self.profile.traits else ()
        return [(score, 0) for score in range(3, 19)] + [(18, each) for each in exceptional]

    def step_strength(self, step: int) -> None:
        """Go to the next strength up (1) or down (-1)."""
        current = self.form.strength
        beyond = (new for new in self.strengths[::step] if (new > current if step > 0 else new < current))
        self.change(strength=next(beyond, current))

    def set_stats(self, **keys: object) -> None:
        """Change the level or abilities. Spells that no longer have a slot are dropped."""
        before = self.slots
        self.change(**keys)
        if self.form.spells is not None and sum(self.slots) < sum(before):
            kept: list[Spell] = []
            for spell in self.spells:
                if self._fit_slots([*kept, spell]):
                    kept.append(spell)
            self.prepare(kept)

    def roll_abilities(self, rng: Random) -> None:
        """The best three of 4d6 for each, in order."""
        scores = {name: sum(sorted(rng.randint(1, 6) for _ in range(4))[1:]) for name in ABILITIES}
        strength = scores.pop("strength")
        exceptional = strength == 18 and "martial" in self.profile.traits
        self.set_stats(strength=(strength, rng.randint(1, 100) if exceptional else 0), **scores)

    # Gear.

    @property
    def weapons(self) -> list[str]:
        return list(self.unit.weapons if self.form.weapons is None else self.form.weapons)

    @property
    def armour(self) -> str:
        plus = split_plus(self.form.armour or self.unit.armour or "")[1]
        return with_plus(self.profile.armour or "none", plus)

    @property
    def shield(self) -> str:
        shield = self.profile.shield
        return with_plus(shield.name, shield.plus) if shield else "none"

    def wield(self, weapon: str) -> None:
        """Replace the weapon in hand. Choosing fists or claws removes every weapon."""
        natural = weapon == self.profile.weapons[-1].name
        self.change(weapons=[] if natural else [weapon, *self.weapons[1:]])

    def wear(self, armour: str) -> None:
        # A file that names armour must name the shield too. Without armour, a monster has its own hide.
        hide = armour == "none" and not self.unit.armour
        self.change(armour=None if hide else armour, ac=None, shield=self.shield)

    # Spells.

    @property
    def slots(self) -> tuple[int, ...]:
        """Those of all its lists together."""
        rows = slots_by_list(self.profile.classes, self.form.wisdom).values()
        return tuple(map(sum, zip_longest(*rows, fillvalue=0)))

    @property
    def spells(self) -> list[Spell]:
        if self.form.spells is None:
            return [spell for spell in self.recruit.spells if spell.kind == "spell" and not spell.item]
        return [self.catalogue.spells[name] for name in self.form.spells]

    def level_of(self, spell: Spell) -> int:
        """0 if the spell is not on a list of its classes."""
        lists = self.catalogue.spells[spell.name].lists
        own = (name for each in self.profile.classes for name in each.character_class.spell_lists)
        return min((lists[name] for name in own if name in lists), default=0)

    def has_slot_for(self, spell: Spell) -> bool:
        return self._fit_slots([*self.spells, spell])

    def prepare(self, spells: Sequence[Spell]) -> None:
        self.change(spells=[spell.name for spell in sorted(spells, key=self.level_of)])

    def _fit_slots(self, spells: Sequence[Spell]) -> bool:
        """A spell may take a slot of a higher level."""
        levels, slots = [self.level_of(spell) for spell in spells], self.slots
        return all(sum(each >= n for each in levels) <= sum(slots[n - 1 :]) for n in levels if n)
