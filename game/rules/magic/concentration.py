"""A spell that lasts only while its caster is unhurt, stands still and does nothing else.

What it keeps up is whatever the caster has made with it: zones, summoned figures and conditions.
"""

from dataclasses import dataclass

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Affliction, Zone
from game.battle.figure import Figure
from game.battle.world import Component
from game.content.catalogue.records import Spell
from game.rules import mutations, summoning
from game.rules.magic import zones


@dataclass(slots=True)
class Concentration(Component):
    tag = "concentration"
    spell: Spell
    since: int = 0  # the round in which it was cast
    just_cast: bool = True  # this round's action was the spell itself
    broken: str = ""  # why it will end, as soon as the present moves or blows are over


def begin(battle: Battle, caster: Figure, spell: Spell) -> None:
    if not spell.may_walk:
        mutations.set_move(battle.movement(caster), None)
    battle.add(caster, Concentration(spell, battle.clock.round))
    battle.emit(events.ConcentrationChanged(caster.name, spell.name, True), secret_of=caster)


def end(battle: Battle, caster: Figure, why: str) -> None:
    """Does nothing if the caster is not concentrating."""
    if not (concentration := battle.get(caster, Concentration)):
        return
    spell = concentration.spell
    battle.remove(caster, Concentration)
    battle.emit(events.ConcentrationChanged(caster.name, spell.name, False, why), secret_of=caster)
    last = battle.clock.round + spell.outlasts
    for zone in _zones(battle, caster, spell):
        zone.until = min(zone.until, last)
        if not spell.outlasts:
            zones.remove(battle, zone)
    for figure, affliction in _afflictions(battle, caster, spell):
        affliction.until = min(affliction.until, last)
        if not spell.outlasts:
            mutations.end_condition(battle, figure, affliction)
    for figure, held in summoning.summoned_by(battle, caster, spell.name):
        if held.unruly:
            summoning.set_free(battle, figure, held)
        elif spell.outlasts:
            held.until = min(held.until, last)
        else:
            summoning.vanish(battle, figure)


def keeps_anything_up(battle: Battle, caster: Figure, spell: Spell) -> bool:
    made = summoning.summoned_by(battle, caster, spell.name) or _zones(battle, caster, spell)
    return bool(made or _afflictions(battle, caster, spell))


def _zones(battle: Battle, caster: Figure, spell: Spell) -> list[Zone]:
    return [zone for zone in battle.zones if (zone.by, zone.name) == (caster.name, spell.name)]


def _afflictions(battle: Battle, caster: Figure, spell: Spell) -> list[tuple[Figure, Affliction]]:
    conditions = [each for effect in spell.effects for each in (effect.condition, effect.if_saved)]
    own = ((f, each) for f in battle.combatants for each in f.status.afflictions if each.by == caster.name)
    return [(f, each) for f, each in own if each.zone is None and each.condition in conditions]
