"""Turning undead. One d20 is read against each kind, and the weakest go first."""

from game.battle import events
from game.battle.figure import Figure
from game.battle.table import Table
from game.content.catalogue import catalogue
from game.content.notation import Roll
from game.content.profile import Profile
from game.content.records import Effect
from game.rules.exchange import Exchange
from game.rules.magic.aiming import Aim
from game.rules.magic.effects import impose
from game.rules.magic.victims import weakest_first
from game.rules.reach import sees

_MANY = Roll(1, 6, 6)  # for a starred entry
_SURE = {"T": 1, "D": 1, "D*": 1, "-": 21}


def turning_entry(level: int, profile: Profile) -> str:
    """As the table has it. One with no row of its own is read by its hit dice."""
    table = catalogue().tables.turning
    by_dice = list(table.values())[min(len(table), max(1, profile.hit_dice.dice)) - 1]
    entries = table.get(profile.turned_as or "", by_dice)
    return str(entries[min(level, len(entries)) - 1])


def roll_needed(aim: Aim, undead: Figure) -> int:
    entry = turning_entry(aim.level, undead.profile)
    return _SURE.get(entry) or int(entry)


def confronted(table: Table, aim: Aim) -> list[Figure]:
    """Those who could see the cleric at `aim.at`. In a forecast it may have yet to walk there."""
    standing = (each for each in weakest_first(aim) if not each.fleeing)
    if aim.spell.aim != "self" or aim.at == aim.caster.at:
        return [each for each in standing if sees(table, each, aim.caster)]
    return [each for each in standing if sees(table, aim.caster, each, aim.at)]


def how_many(aim: Aim, effect: Effect, undead: list[Figure]) -> Roll:
    return _MANY if turning_entry(aim.level, undead[0].profile) == "D*" else effect.dice


def turn(exchange: Exchange, aim: Aim, effect: Effect) -> None:
    battle, cleric = exchange.battle, aim.caster
    if not (undead := confronted(battle, aim)):
        return
    roll = battle.dice.roll(cleric.name, "effect", 20)
    for kind, one in {each.profile.unit: each for each in undead}.items():
        entry = turning_entry(aim.level, one.profile)
        result = "unmoved" if roll < roll_needed(aim, one) else "destroyed" if "D" in entry else "turned"
        battle.emit(events.Rebuked(cleric.name, kind, roll, entry, result))
    if not (cowed := [each for each in undead if roll >= roll_needed(aim, each)]):
        if aim.spell.at_will:  # one failure ends its attempts
            battle.counsel(cleric).spells.remove(aim.spell)
        return
    dice = how_many(aim, effect, cowed)
    faces = battle.dice.faces(cleric.name, "effect", dice)
    number, strongest = sum(faces) + dice.plus, str(cowed[-1].profile.hit_dice)
    battle.emit(events.Counted(cleric.name, strongest, number, dice.sides, faces, dice.plus))
    for each in cowed[:number]:
        if "D" in turning_entry(aim.level, each.profile):
            exchange.slay(each, cleric, "destroyed")
        else:
            impose(exchange, aim, effect, each)
