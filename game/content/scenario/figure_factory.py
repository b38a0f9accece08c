"""Building a `Recruit` from a scenario's figure and the catalogue."""

from dataclasses import replace
from functools import cache, partial
from itertools import cycle, islice, zip_longest

from game.board.geometry import COMPASS
from game.board.layout import Square
from game.content.catalogue.builds import ADVANTAGES, Build, default_build
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.equipping import equipped, usable_spells
from game.content.catalogue.levels import add_strength, at_level
from game.content.catalogue.profile import HitPoints, Profile, Recruit, with_powers
from game.content.catalogue.records import CharacterClass, Spell, Trait, Unit, Weapon, table_row
from game.content.files.folders import ASSETS
from game.content.files.toml_reader import Location, TomlFile
from game.content.names import NameIndex, match_name
from game.content.notation import HitDice, Roll
from game.content.scenario.equipment import Equipment
from game.content.scenario.form import Character

FACINGS = NameIndex(
    "facing",
    {name: i for i, name in enumerate(COMPASS)},
    {"".join(word[0] for word in name.split("-")): name for name in COMPASS},
)


@cache
def headwear_names(slot: str) -> tuple[str, ...]:
    """The valid values of a look's "hat" or "face"."""
    return "none", *sorted(part.stem.partition("_")[2] for part in (ASSETS / "parts").glob(f"{slot}_*.svg"))


def spell_slots(character_class: CharacterClass, level: int, wisdom: int) -> tuple[int, ...]:
    """The number of spells prepared at each spell level, starting with the first."""
    slots = table_row(character_class.slots, level) if level else ()
    bonus = table_row(character_class.wisdom_slots, wisdom)[: len(slots)]
    return tuple(map(sum, zip_longest(slots, bonus, fillvalue=0)))


def _can_be_precast(spell: Spell) -> bool:
    lasting = [each.condition for each in spell.effects if each.kind == "condition"]
    return any(condition and not condition.charmed for condition in lasting)


class FigureFactory:
    """Builds one figure. A faulty key is reported and skipped, so that the rest are checked too."""

    def __init__(
        self, form: Character, unit: Unit, catalogue: Catalogue, file: TomlFile, at: Location
    ) -> None:
        self.form, self.unit, self.catalogue = form, unit, catalogue
        self._at = partial(file.at, *at)
        self.character_class = catalogue.classes[unit.character_class] if unit.character_class else None
        self.level = 1 if form.level is None else form.level
        if self.character_class:
            self.hit_dice = HitDice(self.level)
        else:  # a monster's level is its hit dice
            self.hit_dice = unit.hit_dice if form.level is None else replace(unit.hit_dice, dice=form.level)

    def recruit(self, name: str, at: Square = (0, 0)) -> Recruit:
        form, unit, tables = self.form, self.unit, self.catalogue.tables
        temperament, facing = self.catalogue.temperaments[unit.temperament], None
        with self._at("temperament"):
            temperament = self.catalogue.temperaments[form.temperament or unit.temperament]
        with self._at("facing"):
            facing = FACINGS[form.facing] if form.facing else None
        equipment = Equipment(form, unit, self.catalogue, self._at)
        _, ac, _, shield, weapons = equipment.arms
        abilities = tuple(self.catalogue.spells[name] for name in unit.abilities)
        spells = self._spells() + abilities
        strength, percentile = form.strength
        reaction, dexterity_ac = table_row(tables.dexterity, form.dexterity)
        profile = Profile(
            unit=unit.name,
            level=self.level if self.character_class else None,
            hit_dice=self.hit_dice,
            size=unit.size,
            span=form.span or unit.span,
            move=equipment.move,
            ac=equipment.ac,
            armour=equipment.armour,
            shield=None,
            weapons=(equipment.natural,),
            sweeps=bool(self.character_class and self.character_class.martial),
            strength=strength,
            percentile=percentile,
            weapon_damage=unit.weapon_damage,
            reaction=reaction,
            dexterity_ac=dexterity_ac,
            caster=bool(unit.spells),
            surprises_on=unit.surprises_on,
            surprised_on=unit.surprised_on,
            traits=self._traits(),
            temperament=temperament,
            hero=form.hero,
            leader=form.leader,
            hungry=form.hungry,
            lair=form.lair,
            look=self._look(),
            looks_like=unit.looks_like,
            character_class=self.character_class.name if self.character_class else None,
            intelligence=form.intelligence or unit.intelligence,
            psionic=form.psionic,
            hurt_by=unit.hurt_by,
            regenerates=unit.regenerates,
            last_stand=unit.last_stand,
            catches=unit.catches,
            turned_as=unit.turned_as,
            build=self._build(weapons, ac - (1 + shield.plus if shield else 0), temperament.shoots),
            light=form.light,
        )
        profile = replace(with_powers(profile, unit, unit.name), infravision=self._infravision())
        bare = add_strength(at_level(profile, self.hit_dice.dice, self.catalogue), 0, self.catalogue)
        profile, owned = equipped(bare, equipment.possessions), equipment.possessions
        spells += usable_spells(profile, owned)
        hit_points, ammo, under = self._hit_points(), equipment.ammo, self._precast_spells()
        return Recruit(name, profile, at, facing, hit_points, spells, ammo, under, None, owned, bare)

    def _build(self, weapons: tuple[Weapon, ...], ac: int, shoots: bool) -> Build:
        form, unit = self.form, self.unit
        wizard = bool(unit.spells) and self.catalogue.temperaments[unit.temperament].keeps_back
        build = default_build(weapons, ac, self.hit_dice.dice, unit.size, shoots, wizard)
        advantage = build.advantage
        with self._at("advantage"):
            chosen = match_name("advantage", form.advantage or advantage, ADVANTAGES)
            advantage = ADVANTAGES[ADVANTAGES.index(chosen)]
        return Build.parse(form.build or build.name, advantage)

    def _spells(self) -> tuple[Spell, ...]:
        if self.form.spells is None:
            known = [self._class_version(self.catalogue.spells[name]) for name in self.unit.spells]
            return self._prepared_spells(known)
        spells = []
        for i, name in enumerate(self.form.spells):
            with self._at("spells", i):
                spell = self.catalogue.spells.find(name, "spell", lambda each: each.kind == "spell")
                spells.append(self._class_version(spell))
        return tuple(spells)

    def _prepared_spells(self, known: list[Spell]) -> tuple[Spell, ...]:
        """Fill each level's slots from the unit's list, repeating spells if the list is short.

        A level with no known spell is filled from the level below.
        """
        if not (character_class := self.character_class):  # a monster has no slots
            return tuple(known)
        prepared: list[Spell] = []
        choices: list[Spell] = []
        for level, count in enumerate(spell_slots(character_class, self.level, self.form.wisdom), 1):
            choices = [spell for spell in known if spell.lists.get(character_class.name) == level] or choices
            prepared += islice(cycle(choices), count)
        return tuple(prepared)

    def _precast_spells(self) -> tuple[Spell, ...]:
        spells = []
        for i, name in enumerate(self.form.under):
            with self._at("under", i):
                spell = self._class_version(self.catalogue.spells.find(name, "spell", _can_be_precast))
                if not _can_be_precast(spell):
                    raise ValueError(f"{spell.name} cannot be cast on a figure before the battle.")
                spells.append(spell)
        return tuple(spells)

    def _class_version(self, spell: Spell) -> Spell:
        return spell.versions.get(self.character_class.name, spell) if self.character_class else spell

    def _traits(self) -> tuple[Trait, ...]:
        traits = [*self.unit.traits, *self.form.traits]
        if self.character_class:
            traits += ["person", "martial"] if self.character_class.martial else ["person"]
        return tuple(dict.fromkeys(traits))

    def _infravision(self) -> bool:
        given = self.form.infravision
        return (self.unit.infravision or "elf" in self._traits()) if given is None else given

    def _hit_points(self) -> HitPoints:
        if self.form.hp:
            return HitPoints(Roll(0, 1, self.form.hp))
        bonuses = table_row(self.catalogue.tables.constitution, self.form.constitution)
        if self.character_class and self.level:
            dice = min(self.level, self.character_class.last_die)
            roll = Roll(dice, self.character_class.hit_die, (self.level - dice) * self.character_class.then)
            return HitPoints(roll, bonuses[self.character_class.martial])
        if self.hit_dice.dice and self.unit.hp_per_die:
            return HitPoints(Roll(0, 1, self.hit_dice.dice * self.unit.hp_per_die))
        if self.hit_dice.dice:
            return HitPoints(Roll(self.hit_dice.dice, 8, self.hit_dice.plus), bonuses[0])
        return HitPoints(self.unit.hit_points or Roll(1, 6), bonuses[0])

    def _look(self) -> tuple[tuple[str, str], ...]:
        look = self.form.look.model_dump(exclude_none=True) if self.form.look else {}
        for slot in look.keys() & {"hat", "face"}:
            with self._at("look", slot):
                look[slot] = match_name(slot, look[slot], headwear_names(slot))
        return tuple(sorted(look.items()))
