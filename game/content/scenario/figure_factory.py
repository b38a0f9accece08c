"""Building a `Recruit` from a scenario's figure and the catalogue."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import repeat

from pydantic import ValidationError

from game.board.geometry import COMPASS
from game.board.layout import Square
from game.content.catalogue.builds import ADVANTAGES, Build, default_build
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.equipping import equipped, usable_spells
from game.content.catalogue.levels import add_strength, with_levels
from game.content.catalogue.monster_powers import with_monster_powers
from game.content.catalogue.profile import HitPoints, Profile, Recruit, changed, with_powers
from game.content.catalogue.records import Condition, Spell, Trait, Unit, Weapon, table_row
from game.content.catalogue.records.characters import ClassLevel, Race
from game.content.catalogue.token_picture import TokenPicture, read_token
from game.content.characters.classes import classes_of
from game.content.characters.powers import with_character
from game.content.characters.spell_slots import slots_by_list, usual_spells
from game.content.files.errors import quoted
from game.content.files.folders import ASSETS
from game.content.files.toml_reader import Location, TomlFile
from game.content.names import NameIndex, match_name, split_plus
from game.content.notation import HitDice, Roll, split_silver
from game.content.scenario.character_form import Character
from game.content.scenario.equipment import Equipment

_PLACING_KEYS = ("name", "count", "at", "arrives", "facing")
FACINGS = NameIndex(
    "facing",
    {name: i for i, name in enumerate(COMPASS)},
    {"".join(word[0] for word in name.split("-")): name for name in COMPASS},
)


@cache
def headwear_names(slot: str) -> tuple[str, ...]:
    """The valid values of a look's "hat" or "face"."""
    return "none", *sorted(part.stem.partition("_")[2] for part in (ASSETS / "parts").glob(f"{slot}_*.svg"))


def can_be_precast(spell: Spell) -> bool:
    lasting = [each.condition for each in spell.effects if each.kind == "condition"]
    return any(condition and not (condition.charmed or condition.petrifies) for condition in lasting)


def class_hit_points(classes: Sequence[ClassLevel], bonuses: tuple[int, int]) -> HitPoints | None:
    """`bonuses` are constitution's, for most classes and for martial ones. None with no level in any."""
    parts = []
    for own, level in ((each.character_class, each.level) for each in classes if each.level):
        dice = min(level, own.last_die)
        roll = Roll(dice + own.extra_dice, own.hit_die, (level - dice) * own.then)
        parts.append(HitPoints(roll, bonuses[own.martial]))
    return replace(parts[0], others=tuple(parts[1:])) if parts else None


def stored_keys(form: Character) -> str:
    keys = {key: value for key, value in form.file_keys().items() if key not in _PLACING_KEYS}
    return json.dumps(keys, separators=(",", ":"))


def character_of(recruit: Recruit) -> Character | None:
    """The character that the recruit was made from, or None if its save does not hold that."""
    try:
        return Character.model_validate_json(recruit.keys).model_copy(update={"name": recruit.name})
    except ValidationError:
        return None


class FigureFactory:
    """Builds one figure. A faulty key is reported and skipped, so that the rest are checked too."""

    def __init__(
        self, form: Character, unit: Unit, catalogue: Catalogue, file: TomlFile, at: Location
    ) -> None:
        self.form, self.catalogue, self._at = form, catalogue, partial(file.at, *at)
        self._folder = file.folder
        self.race = self._race(unit)
        self.unit = unit = self._with_race(unit)
        own = classes_of(catalogue, unit)
        levels = self._levels(max(1, len(own)))
        self.classes = tuple(map(ClassLevel, own, levels or repeat(1)))
        if self.classes:
            self.hit_dice = HitDice(max(each.level for each in self.classes))
        else:  # a monster's level is its hit dice
            self.hit_dice = replace(unit.hit_dice, dice=levels[0]) if levels else unit.hit_dice

    def _race(self, unit: Unit) -> Race | None:
        if self.form.race:
            with self._at("race"):
                return self.catalogue.races[self.form.race]
        return self.catalogue.races.get(self.catalogue.tables.usual_race) if unit.character_class else None

    def _with_race(self, unit: Unit) -> Unit:
        if not (race := self.race) or not (race.size or race.move is not None):
            return unit
        moves = [each for each in (unit.move, race.move) if each is not None]
        return replace(unit, size=race.size or unit.size, move=min(moves, default=None))

    def _levels(self, number: int) -> tuple[int, ...]:
        levels = self.form.levels
        if len(levels) > 1 and len(levels) != number:
            with self._at("level"):
                cure = "Write one number" + ", or one for each" * (number > 1)
                has = f"{number} classes" if number > 1 else "one level"
                raise ValueError(
                    f"there are {len(levels)} levels here, and {self.unit.name} has {has}. {cure}."
                )
        return levels if len(levels) == number else levels[:1] * number

    def recruit(self, name: str, at: Square = (0, 0)) -> Recruit:
        form, unit, tables = self.form, self.unit, self.catalogue.tables
        temperament, facing = self.catalogue.temperaments[unit.temperament], None
        with self._at("temperament"):
            temperament = self.catalogue.temperaments[form.temperament or unit.temperament]
        with self._at("facing"):
            facing = FACINGS[form.facing] if form.facing else None
        equipment = Equipment(form, unit, self.catalogue, self._at)
        _, ac, _, shield, weapons = equipment.arms
        abilities = self._abilities()
        spells = self._spells() + tuple(each for each in abilities if not each.aura)
        self._named_spells("spent", form.spent)  # only to check the names
        strength, percentile = form.strength
        reaction, dexterity_ac = table_row(tables.dexterity, form.dexterity)
        profile = Profile(
            unit=unit.name,
            level=self.hit_dice.dice if self.classes else None,
            hit_dice=self.hit_dice,
            size=unit.size,
            span=form.span or unit.span,
            move=equipment.move,
            ac=equipment.ac,
            armour=equipment.armour,
            shield=None,
            weapons=(equipment.natural,),
            sweeps=any(each.character_class.martial for each in self.classes),
            strength=strength,
            percentile=percentile,
            constitution=self.form.constitution,
            weapon_damage=unit.weapon_damage,
            reaction=reaction,
            dexterity=form.dexterity,
            dexterity_ac=dexterity_ac,
            caster=bool(unit.spells or slots_by_list(self.classes, form.wisdom)),
            surprises_on=unit.surprises_on,
            surprised_on=unit.surprised_on,
            traits=self._traits(),
            temperament=temperament,
            hero=form.hero,
            leader=form.leader,
            hungry=form.hungry,
            lair=form.lair,
            look=self._look(),
            token=self._token(),
            looks_like=unit.looks_like,
            character_class=unit.character_class,
            intelligence=form.intelligence or unit.intelligence,
            psionic=form.psionic,
            hurt_by=unit.hurt_by,
            regenerates=unit.regenerates,
            last_stand=unit.last_stand,
            catches=unit.catches,
            turned_as=unit.turned_as,
            build=self._build(weapons, ac - (1 + shield.plus if shield else 0), temperament.shoots),
            light=form.light,
            classes=self.classes,
            race=self.race.name if self.race and self.race.name != tables.usual_race else "",
            stealth=self.race.stealth if self.race else None,
            former_weapons=tuple(e.shape.attack for spell in spells for e in spell.effects if e.shape),
            specialism=self._specialism(),
            loyalty=table_row(tables.loyalty, form.charisma),
        )
        profile = with_monster_powers(profile, unit, abilities)
        profile = with_character(with_powers(profile, unit, unit.name), form, self.race, self.classes, tables)
        profile = changed(profile, infravision=self._infravision(profile))
        bare = add_strength(with_levels(profile), 0, self.catalogue)
        profile, owned = equipped(bare, equipment.possessions), equipment.possessions
        spells += usable_spells(profile, owned)
        hit_points, ammo, under = self._hit_points(), equipment.ammo, self._precast_spells()
        return Recruit(
            name,
            profile,
            at,
            facing,
            hit_points,
            spells,
            ammo,
            under,
            None,
            owned,
            bare,
            gold=form.gold,
            group=form.group or "",
            asleep=form.asleep,
            runner=form.runner,
            conditions=self._conditions(),
            keys=stored_keys(form),
        )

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
            if not self.classes:  # a monster has no slots
                return tuple(self.catalogue.spells[name] for name in self.unit.spells)
            usual = usual_spells(self.catalogue, self.unit, self.classes, self.form.wisdom)
            return tuple(map(self._class_version, usual))
        return self._named_spells("spells", self.form.spells)

    def _named_spells(self, key: str, names: Sequence[str]) -> tuple[Spell, ...]:
        spells = []
        for i, name in enumerate(names):
            with self._at(key, i):
                spell = self.catalogue.spells.find(name, "spell", lambda each: each.kind == "spell")
                spells.append(self._class_version(spell))
        return tuple(spells)

    def _abilities(self) -> tuple[Spell, ...]:
        """One entry for each use."""
        names = list(self.unit.abilities)
        for each in self.classes:
            for ability in each.character_class.abilities:
                if ability.from_level <= each.level and ability.spell not in self.unit.abilities:
                    names += [ability.spell] * ability.uses
        spells = [self.catalogue.spells[name] for name in names]
        return tuple(each for i, each in enumerate(spells) if not (each.at_will and each in spells[:i]))

    def _specialism(self) -> str:
        if self.form.specialism:
            with self._at("specialism"):
                return self.catalogue.weapons[split_silver(split_plus(self.form.specialism)[0])[0]].name
        return ""

    def _precast_spells(self) -> tuple[Spell, ...]:
        spells = []
        for i, name in enumerate(self.form.under):
            with self._at("under", i):
                spell = self._class_version(self.catalogue.spells.find(name, "spell", can_be_precast))
                if not can_be_precast(spell):
                    raise ValueError(f"{spell.name} cannot be cast on a figure before the battle.")
                spells.append(spell)
        return tuple(spells)

    def _conditions(self) -> tuple[Condition, ...]:
        found = {}
        for i, name in enumerate(self.form.conditions):
            with self._at("conditions", i):
                condition = self.catalogue.conditions.find(name, "condition", lambda x: x.can_carry_over)
                if not condition.can_carry_over:
                    cure = 'Name one such as "diseased", or put a spell in `under`'
                    raise ValueError(f"{quoted(condition.name)} is not harm that can last. {cure}.")
                found[condition.name] = condition
        return tuple(found.values())

    def _class_version(self, spell: Spell) -> Spell:
        """Of two classes that have the spell, the higher casts it."""
        for each in sorted(self.classes, key=lambda each: -each.level) if spell.versions else ():
            for name in (each.character_class.name, *each.character_class.spell_lists):
                # An ability that is also a class's spell stays the ability for one too junior to cast that.
                if spell.kind == "ability" and each.level < 2 * spell.lists.get(name, 0) - 1:
                    continue
                if name in spell.versions or name in spell.lists:
                    return spell.versions.get(name, spell)
        return spell

    def _traits(self) -> tuple[Trait, ...]:
        traits = [*self.unit.traits, *self.form.traits]
        for each in self.classes:
            traits += ["person", "martial"] if each.character_class.martial else ["person"]
        return tuple(dict.fromkeys(traits))

    def _infravision(self, profile: Profile) -> bool:
        given = self.form.infravision
        return (profile.infravision or "elf" in profile.traits) if given is None else given

    def _hit_points(self) -> HitPoints:
        if self.form.hp:
            return HitPoints(Roll(0, 1, self.form.full_hp), wounds=self.form.wounds)
        bonuses = table_row(self.catalogue.tables.constitution, self.form.constitution)
        if points := class_hit_points(self.classes, bonuses):
            return points
        if self.unit.hp:
            return HitPoints(Roll(0, 1, self.unit.hp))
        if self.hit_dice.dice and self.unit.hp_per_die:
            return HitPoints(Roll(0, 1, self.hit_dice.dice * self.unit.hp_per_die))
        if self.hit_dice.dice:
            return HitPoints(Roll(self.hit_dice.dice, 8, self.hit_dice.plus), bonuses[0])
        return HitPoints(self.unit.hit_points or Roll(1, 6), bonuses[0])

    def _token(self) -> TokenPicture | None:
        if self.form.token:
            with self._at("token"):
                return read_token(self._folder, self.form.token)
        return self.unit.token

    def _look(self) -> tuple[tuple[str, str], ...]:
        look = self.form.look.model_dump(exclude_none=True) if self.form.look else {}
        for slot in look.keys() & {"hat", "face"}:
            with self._at("look", slot):
                look[slot] = match_name(slot, look[slot], headwear_names(slot))
        if self.race and self.race.looks_like != self.catalogue.tables.usual_race:
            look["race"] = self.race.looks_like
        return tuple(sorted(look.items()))
