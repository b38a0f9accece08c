"""The chance to ignore a spell altogether: magic resistance, or a race's resistance to one danger."""

from fractions import Fraction
from math import prod

from game.battle import events
from game.battle.battle import Battle
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Spell
from game.rules.magic.effect_kind import is_harmful

RATED_LEVEL = 11  # the caster's level at which magic resistance is as listed
PER_LEVEL = 5


def chances(profile: Profile, spell: Spell, level: int) -> list[int]:
    """One percentage for each roll. A figure does not resist a spell that helps it."""
    if not (profile.magic_resistance or profile.resists) or not is_harmful(spell):
        return []
    found = [max((each.chance for each in profile.resists if spell.dangers & set(each.against)), default=0)]
    if profile.magic_resistance and spell.is_magic:
        found.insert(0, min(100, profile.magic_resistance + PER_LEVEL * (RATED_LEVEL - level)))
    return [each for each in found if each > 0]


def chance_to_resist(profile: Profile, spell: Spell, level: int) -> Fraction:
    fails = (Fraction(100 - each, 100) for each in chances(profile, spell, level))
    return 1 - prod(fails, start=Fraction(1))


def rolls_resistance(battle: Battle, figure: Figure, spell: Spell, level: int) -> bool:
    for chance in chances(figure.profile, spell, level):
        roll = battle.dice.roll(
            figure.name, "effect", 100, RollReason(f"resists {spell.apparent_name}", needs_at_most=chance)
        )
        battle.emit(events.ResistanceRolled(figure.name, spell.name, roll, chance, roll <= chance))
        if roll <= chance:
            return True
    return False
