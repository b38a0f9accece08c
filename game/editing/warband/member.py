"""One figure of a warband, and the changes that the builder can make to it."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from game.content.catalogue.builds import Build
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.equipping import UNARMOURED
from game.content.catalogue.records import Unit
from game.content.catalogue.records.characters import Race
from game.content.characters.by_the_book import SCORE_NAMES
from game.content.characters.classes import classes_of, find_unit
from game.content.characters.experience import least_experience
from game.content.characters.rolling import roll_character
from game.content.files.toml_reader import TomlFile
from game.content.library.reading import user_library
from game.content.names import split_plus
from game.content.scenario.character_form import Character, LookForm
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.warband import warband_folder
from game.match.library import EFFECT_CHECKS

_UNIT_KEYS = (
    "hp", "xp", "ac", "armour", "shield", "move", "span", "weapons", "ammo", "spells", "temperament",
    "shots", "specialism", "spent",
)  # fmt: skip
_ALWAYS_ROLLED = (*SCORE_NAMES.values(), "hp")
_ROLLED_UNLESS_CHOSEN = ("xp", "gold", "weapons", "armour", "shield", "spells")


def with_plus(gear: str, plus: int) -> str:
    name = split_plus(gear)[0]
    return f"{name} +{plus}" if plus and name != "none" else name


class WarbandMember:
    """`form` is what the file holds, and `recruit` is what a battle would build from that."""

    def __init__(self, form: Character, book: Catalogue | None = None, folder: Path | None = None) -> None:
        """`folder` has its token picture."""
        self.folder = folder or warband_folder()
        self._file = TomlFile("", "", self.folder)
        self.catalogue = book or user_library(EFFECT_CHECKS).catalogue
        self._last_roll: Character | None = None
        self.restore(form)

    def change(self, **keys: object) -> None:
        self.restore(self.form.model_copy(update=keys))

    def restore(self, form: Character) -> None:
        """If the form cannot be built, the member is left as it was."""
        unit = find_unit(self.catalogue, form.unit)
        factory = FigureFactory(form, unit, self.catalogue, self._file, ())
        self.recruit = factory.recruit(form.name or unit.name.capitalize())
        self.form, self.profile = form, self.recruit.profile
        self.race: Race | None = factory.race

    def parsed(self, key: str, typed: str) -> object:
        """What a field would hold if a file had this text for it. Raises ValueError."""
        name = Character.model_fields[key].alias or key
        try:
            form = Character.model_validate({"unit": self.form.unit, name: typed})
        except ValidationError as error:
            raise ValueError(typed) from error
        if len(form.levels) not in (0, 1, len(self.profile.classes)):
            raise ValueError(typed)
        return getattr(form, key)

    @property
    def unit(self) -> Unit:
        return find_unit(self.catalogue, self.form.unit)

    @property
    def level(self) -> int:
        return self.profile.hit_dice.dice

    def set_level(self, level: object) -> None:
        """Experience that was the least for the old level follows it."""
        follows = self.form.xp == least_experience(self.profile.classes)
        self.change(level=level, xp=None if follows else self.form.xp)

    def rename(self, typed: str) -> None:
        self.change(name=" ".join(typed.split()) or None)

    def set_unit(self, unit: str) -> None:
        """Take the new unit's gear and spells, but keep the name, the abilities, the items and any build."""
        classes = classes_of(self.catalogue, find_unit(self.catalogue, unit))
        level = max(self.form.levels, default=None) if self.profile.classes and classes else None
        race = self.form.race if classes else None
        usual = {key: Character.model_fields[key].default for key in _UNIT_KEYS}
        self.change(unit=unit, level=level, race=race, look=None, **usual)

    def set_race(self, name: str | None) -> None:
        """Its scores stay as they are. Only rolling adds a race's adjustments."""
        is_usual = self.profile.classes and name == self.catalogue.tables.usual_race
        self.change(race=None if is_usual else name)

    def roll(self, seed: int) -> None:
        """Roll its scores and hit points, and whatever else has not been set by hand."""
        if not (levels := [each.level for each in self.profile.classes]):
            return
        race = self.race.name if self.race else None
        rolled = roll_character(self.catalogue, seed, race, self.unit.name, max(levels), levels)
        earlier = Character(unit="any"), self._last_roll or rolled
        free = [
            key
            for key in _ROLLED_UNLESS_CHOSEN
            if any(getattr(self.form, key) == getattr(each, key) for each in earlier)
        ]
        self._last_roll = rolled
        self.change(**{key: getattr(rolled, key) for key in (*_ALWAYS_ROLLED, *free)})

    def roll_anew(self, seed: int) -> None:
        """Roll its race, class and level too."""
        self._last_roll = rolled = roll_character(self.catalogue, seed)
        self.set_unit(rolled.unit)
        keys = ("race", "level", "hero", *_ALWAYS_ROLLED, *_ROLLED_UNLESS_CHOSEN)
        self.change(**{key: getattr(rolled, key) for key in keys})

    def update_look(self, changes: Mapping[str, str]) -> None:
        if changes:
            worn = {key: value for key, value in self.profile.look if key in LookForm.model_fields}
            self.change(look=LookForm.model_validate(worn | dict(changes)))

    def set_build(self, build: Build) -> None:
        self.change(build=build.name, advantage=build.advantage)

    # Gear.

    @property
    def weapons(self) -> list[str]:
        return list(self.unit.weapons if self.form.weapons is None else self.form.weapons)

    @property
    def armour(self) -> str:
        plus = split_plus(self.form.armour or self.unit.armour or "")[1]
        return with_plus(self.profile.armour or "none", plus)

    @property
    def own_ac(self) -> int:
        """What the key `ac` stands for: its armour's or its hide's, before a shield, dexterity and items."""
        if self.form.ac is not None:
            return self.form.ac
        worn = (each.armour for each in self.recruit.possessions if each.armour and not each.stowed)
        hide = UNARMOURED if self.unit.ac is None else self.unit.ac
        return next((each.ac - each.plus for each in worn), hide)

    @property
    def shield(self) -> str:
        """Its profile would lack one while it holds a light."""
        return next(
            (each.name for each in self.recruit.possessions if each.shield and not each.stowed), "none"
        )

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
    def spells(self) -> list[str]:
        """Those that it has prepared, by the catalogue's names where it knows them."""
        if self.form.spells is None:
            return [each.name for each in self.recruit.spells if each.kind == "spell" and not each.item]
        return [self.catalogue.spells.name_of(name) or name for name in self.form.spells]

    def prepare(self, spell: str) -> None:
        """The first that is chosen replaces the usual ones. It takes the slot of one that is spent."""
        spent = list(self.form.spent)
        if spent:
            spent.remove(spell if spell in spent else spent[-1])
        self.change(spells=[*(self.form.spells or ()), spell], spent=spent)

    def forget(self, spell: str) -> None:
        if spell in (names := self.spells):
            del (typed := list(self.form.spells or names))[len(names) - 1 - names[::-1].index(spell)]
            self.change(spells=typed)
