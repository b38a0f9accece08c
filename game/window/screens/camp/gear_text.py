"""Things and spells in words, and what a change of gear does to a member's numbers."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.campaign.fighting_numbers import FightingNumbers, WeaponNumbers
from game.content.catalogue.items import Possession
from game.content.catalogue.records import Spell
from game.content.phrases import capital
from game.text.effects import describe_riders
from game.text.spells import facts_text, spell_facts
from game.window.screens.sheet.choices import weapon_note
from game.window.screens.sheet.entries import describe_possession

_USE_ICONS = {"drunk": "potion", "thrown": "potion", "read": "book", "worn": "equip"}


class NumberChange(NamedTuple):
    label: str
    short: str  # the label, where there is little room
    before: str
    after: str
    gain: float  # over 0 if it is for the better

    @property
    def brief(self) -> str:
        return f"{self.short} {self.before} → {self.after}" if self.short else self.label


def tallied(names: Iterable[str]) -> list[str]:
    return [name + f" ×{number}" * (number > 1) for name, number in Counter(names).items()]


def spell_tip(spell: Spell) -> str:
    return f"{spell.about} {facts_text(spell_facts(spell))}".strip()


def thing_tip(thing: Possession) -> str:
    lines = [describe_possession(thing)]
    if weapon := thing.weapon:
        lines[:0] = f"Damage {weapon_note(weapon)}.", *describe_riders(weapon)
    if thing.use == "read":
        lines[:0] = (spell_tip(each) for each in thing.spells)
    return " ".join(dict.fromkeys(filter(None, lines))) or f"{capital(thing.name)}."


def thing_icon(thing: Possession) -> str:
    if thing.weapon:
        return "strike" if thing.weapon.melee else "shoot"
    if thing.armour or thing.shield:
        return "armour" if thing.armour else "parry"
    return _USE_ICONS.get(thing.use, "cast" if thing.spells else "items")


def _weapon_changes(what: str, old: WeaponNumbers | None, new: WeaponNumbers | None) -> list[NumberChange]:
    if not (old and new):
        gain = bool(new) - bool(old)
        return [NumberChange("Can shoot" if new else "Cannot shoot", "", "", "", gain)] * bool(gain)
    return [
        _change(f"Mean damage {what}", "Damage", old.damage, new.damage, 1),
        _change(f"Roll to hit {what}", "To hit", old.to_hit, new.to_hit, -1),
        _change(f"Attacks a round {what}", "Attacks", old.attacks, new.attacks, 1),
    ]


def _change(label: str, short: str, old: float, new: float, better: int) -> NumberChange:
    before, after = (f"{round(each, 1):g}".replace("-", "−") for each in (old, new))
    return NumberChange(label, short, before, after, (new - old) * better * (before != after))


def number_changes(old: FightingNumbers, new: FightingNumbers) -> list[NumberChange]:
    changes = [
        _change("Armour class", "Armour", old.ac, new.ac, -1),
        *_weapon_changes("in melee", old.melee, new.melee),
        *_weapon_changes("at range", old.missile, new.missile),
        _change("Move", "Move", old.move, new.move, 1),
        _change("Mean roll to save", "Saves", old.save, new.save, -1),
    ]
    return [each for each in changes if each.gain]
