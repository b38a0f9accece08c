"""What a figure has that could hurt a foe, or put it out of the fight. Passing wards do not count."""

from collections.abc import Iterable, Mapping

from game.battle.figure import Figure
from game.content.profile import Profile
from game.content.psionics import AttackMode, modes
from game.content.records import Condition, Effect, Spell, Weapon
from game.rules.magic.turning import turning_entry
from game.rules.magic.victims import works_on
from game.rules.proof import bites


def weapons_against(own: Profile, ammo: Mapping[str, int], foe: Profile) -> list[Weapon]:
    return [each for each in own.weapons if ammo.get(each.title, 1) and bites(own, foe, each)]


def could_strike(figure: Figure, foe: Figure) -> bool:
    return any(each.melee for each in weapons_against(figure.profile, figure.gear.ammo, foe.profile))


def spells_against(own: Profile, spells: Iterable[Spell], foe: Profile) -> list[Spell]:
    return [
        spell
        for spell in spells
        if spell.harmful and any(_defeats(spell, effect, own, foe) for effect in spell.effects)
    ]


def modes_against(own: Profile, points: int, foe: Profile) -> list[AttackMode]:
    if not own.psionic or foe.temperament.mindless:
        return []
    affordable = (mode for mode in modes().attacks.things.values() if mode.cost <= points)
    return [mode for mode in affordable if foe.psionic or points >= (mode.any_mind_from or points + 1)]


def disables(condition: Condition | None) -> bool:
    return bool(
        condition and (condition.charmed or condition.flees or (condition.helpless and not condition.brief))
    )


def _defeats(spell: Spell, effect: Effect, own: Profile, foe: Profile) -> bool:
    if effect.whom == "friends":
        return False
    if not works_on(spell, effect, foe):
        return disables(effect.if_spared)
    if effect.kind == "turn":
        return turning_entry(spell.cast_at or own.casting_level, foe) != "-"
    conditions = effect.condition, effect.if_saved, effect.if_strong
    return effect.kind in ("damage", "missiles") or bool(effect.burns) or any(map(disables, conditions))
