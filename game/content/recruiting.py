"""From a scenario's figure and the catalogue to a recruit with all its numbers."""

from collections import Counter
from dataclasses import replace
from itertools import cycle, islice, zip_longest

from game.board.geometry import COMPASS
from game.content.catalogue import Catalogue
from game.content.folders import ASSETS
from game.content.names import Index, choose, folded, split_plus
from game.content.notation import HitDice, Roll
from game.content.profile import HitPoints, Profile, Recruit
from game.content.reading import Document, Location
from game.content.records import CharacterClass, Shield, Spell, Unit, Weapon, row
from game.content.scenario_form import FigureForm

UNARMOURED, FULL_MOVE = 10, 12
_FACINGS = Index(
    "facing",
    {name: i for i, name in enumerate(COMPASS)},
    {"".join(word[0] for word in name.split("-")): name for name in COMPASS},
)


class Recruiter:
    """Works out one figure. A faulty key is reported and passed over, so that the rest are checked too."""

    def __init__(
        self, form: FigureForm, unit: Unit, book: Catalogue, document: Document, at: Location
    ) -> None:
        self.form, self.unit, self.book = form, unit, book
        self.document, self.location = document, at
        self.calling = book.classes[unit.character_class] if unit.character_class else None
        self.level = 1 if form.level is None else form.level
        if self.calling:
            self.hit_dice = HitDice(self.level)
        else:  # a monster's level is its hit dice
            self.hit_dice = unit.hit_dice if form.level is None else replace(unit.hit_dice, dice=form.level)

    def recruit(self, name: str) -> Recruit:
        form, unit, tables = self.form, self.unit, self.book.tables
        temperament, facing = self.book.temperaments[unit.temperament], None
        with self.document.at(*self.location, "temperament"):
            temperament = self.book.temperaments[form.temperament or unit.temperament]
        with self.document.at(*self.location, "facing"):
            facing = _FACINGS[form.facing] if form.facing else None
        with self.document.at(*self.location, "advantage"):
            choose("advantage", form.advantage or "charge", ("charge", "shoot"))
        armour, ac, move = self._armour()
        shield = self._shield()
        weapons, ammo = self._weapons(shield)
        spells = self._spells()
        strength, percentile = form.strength
        strength_hit, strength_damage = (
            row(tables.exceptional_strength, percentile) if percentile else row(tables.strength, strength)
        )
        reaction, dexterity_ac = row(tables.dexterity, form.dexterity)
        profile = Profile(
            unit=unit.name,
            level=self.level if self.calling else None,
            hit_dice=self.hit_dice,
            size=unit.size,
            span=form.span or unit.span,
            move=move,
            ac=ac,
            armour=armour,
            shield=shield,
            weapons=weapons,
            to_hit=self._to_hit(),
            blows=row(self.calling.blows, self.level) if self.calling else 1,
            sweeps=bool(self.calling and self.calling.martial),
            saves=self._saves(temperament.mindless),
            strength=strength,
            strength_hit=strength_hit,
            strength_damage=strength_damage,
            weapon_damage=unit.weapon_damage,
            reaction=reaction,
            dexterity_ac=dexterity_ac,
            caster=bool(unit.spells),
            surprises_on=unit.surprises_on,
            surprised_on=unit.surprised_on,
            traits=unit.traits,
            temperament=temperament,
            hero=form.hero,
            leader=form.leader,
            hungry=form.hungry,
            lair=form.lair,
            look=self._look(),
        )
        return Recruit(name, profile, form.at, facing, self._hit_points(), spells, ammo)

    def _armour(self) -> tuple[str | None, int, int]:
        form, unit = self.form, self.unit
        worn = None
        ac, move = UNARMOURED if unit.ac is None else unit.ac, FULL_MOVE if unit.move is None else unit.move
        if given := form.armour or unit.armour:
            with self.document.at(*self.location, "armour"):
                name, plus = split_plus(given)
                armour = self.book.armour[name]
                worn, ac = armour.name, armour.ac - plus
                if armour.move < FULL_MOVE:  # magic armour is lighter
                    move = min(move, armour.move + (3 if plus else 0))
        return worn, ac if form.ac is None else form.ac, move if form.move is None else form.move

    def _shield(self) -> Shield | None:
        form = self.form
        dressed = form.armour is not None or form.ac is not None
        given = form.shield or (None if dressed else self.unit.shield)
        if given and folded(given) != "none":
            with self.document.at(*self.location, "shield"):
                name, plus = split_plus(given)
                return replace(self.book.shields[name], plus=plus)
        return None

    def _weapons(self, shield: Shield | None) -> tuple[tuple[Weapon, ...], tuple[tuple[str, int], ...]]:
        form, natural = self.form, self.unit.attack or self.book.weapons["fist"]
        carried: Counter[Weapon] = Counter()
        for i, given in enumerate(self.unit.weapons if form.weapons is None else form.weapons):
            with self.document.at(*self.location, "weapons", i):
                name, plus = split_plus(given)
                weapon = natural if folded(name) == folded(natural.name) else self.book.weapons[name]
                if shield and weapon.with_shield:
                    weapon = replace(
                        self.book.weapons[weapon.with_shield], name=weapon.name, length=weapon.length
                    )
                if not weapon.natural:
                    carried[replace(weapon, plus=plus)] += 1
        ammo = tuple(
            (weapon.title, weapon.ammo * number if form.ammo is None or weapon.melee else form.ammo)
            for weapon, number in carried.items()
            if weapon.ranges
        )
        return (*carried, natural), ammo

    def _spells(self) -> tuple[Spell, ...]:
        if self.form.spells is None:
            known = [self.book.spells[name] for name in self.unit.spells]
            return self._prepared(self.calling, known) if self.calling else tuple(known)
        spells = []
        for i, name in enumerate(self.form.spells):
            with self.document.at(*self.location, "spells", i):
                spells.append(self.book.spells[name])
        return tuple(spells)

    def _prepared(self, calling: CharacterClass, known: list[Spell]) -> tuple[Spell, ...]:
        """Fill each level's slots from the unit's list, going round it again if it is short."""
        prepared: list[Spell] = []
        slots = row(calling.slots, self.level) if self.level else ()
        bonus = row(calling.wisdom_slots, self.form.wisdom)[: len(slots)]
        for level, counts in enumerate(zip_longest(slots, bonus, fillvalue=0), 1):
            choices = [spell for spell in known if spell.lists.get(calling.name) == level]
            prepared += islice(cycle(choices), sum(counts))
        return tuple(prepared)

    def _to_hit(self) -> int:
        if self.calling and self.level:
            return row(self.calling.to_hit, self.level)
        dice = self.hit_dice
        return row(self.book.tables.monster_to_hit, HitDice(dice.dice + 1) if dice.plus > 3 else dice)

    def _saves(self, mindless: bool) -> tuple[int, ...]:
        if self.calling and self.level:
            return row(self.calling.saves, self.level)
        table, dice = self.book.classes[self.book.tables.monsters_save_as].saves, self.hit_dice
        level = 0 if dice.under_one else dice.dice + max(0, -(-dice.plus // 4))
        saves = row(table, level)
        return (saves[0], *row(table, -(-level // 2))[1:]) if mindless else saves

    def _hit_points(self) -> HitPoints:
        if self.form.hp:
            return HitPoints(Roll(0, 1, self.form.hp))
        each = row(self.book.tables.constitution, self.form.constitution)
        if self.calling and self.level:
            dice = min(self.level, self.calling.last_die)
            roll = Roll(dice, self.calling.hit_die, (self.level - dice) * self.calling.then)
            return HitPoints(roll, each[self.calling.martial])
        if self.hit_dice.dice:
            return HitPoints(Roll(self.hit_dice.dice, 8, self.hit_dice.plus), each[0])
        return HitPoints(self.unit.hit_points or Roll(1, 6), each[0])

    def _look(self) -> tuple[tuple[str, str], ...]:
        look = self.form.look.model_dump(exclude_none=True) if self.form.look else {}
        for slot in look.keys() & {"hat", "face"}:
            with self.document.at(*self.location, "look", slot):
                parts = sorted(
                    part.stem.partition("_")[2] for part in (ASSETS / "parts").glob(f"{slot}_*.svg")
                )
                look[slot] = choose(slot, look[slot], [*parts, "none"])
        return tuple(sorted(look.items()))
