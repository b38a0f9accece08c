"""The weapons, spells and psionics with which a figure could defeat a foe. Temporary wards are ignored."""

from collections.abc import Iterable, Mapping

from game.battle.figure import Figure
from game.content.catalogue.profile import Profile
from game.content.catalogue.psionics import AttackMode, psionic_modes
from game.content.catalogue.records import Effect, Spell, Weapon
from game.rules import magic
from game.rules.magic.targets import works_on
from game.rules.weapon_immunity import can_harm


def weapons_against(own: Profile, ammo: Mapping[str, int], foe: Profile) -> list[Weapon]:
    return [each for each in own.weapons if ammo.get(each.title, 1) and can_harm(own, foe, each)]


def has_melee_against(figure: Figure, foe: Figure) -> bool:
    return any(each.melee for each in weapons_against(figure.profile, figure.gear.ammo, foe.profile))


def spells_against(own: Profile, spells: Iterable[Spell], foe: Profile) -> list[Spell]:
    harmful = filter(magic.is_harmful, spells)
    return [spell for spell in harmful if any(_defeats(spell, each, own, foe) for each in spell.effects)]


def modes_against(points: int, foe: Profile) -> list[AttackMode]:
    if not points or foe.temperament.mindless:
        return []
    affordable = (mode for mode in psionic_modes().attacks.entries.values() if mode.cost <= points)
    return [mode for mode in affordable if foe.psionic or points >= (mode.any_mind_from or points + 1)]


def _defeats(spell: Spell, effect: Effect, own: Profile, foe: Profile) -> bool:
    if effect.whom == "friends":
        return False
    if not works_on(spell, effect, foe):
        return bool(effect.if_spared and effect.if_spared.disables)
    return magic.kind_of(effect).can_defeat(effect, own.level_for(spell), foe)
