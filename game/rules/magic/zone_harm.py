"""A zone that tries its spell's `in_zone` effects on whoever is in it."""

from dataclasses import replace
from functools import partial
from itertools import takewhile

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Zone
from game.battle.figure import Figure
from game.battle.state import BattleState
from game.board.layout import Square
from game.rules import mutations
from game.rules.exchange import Exchange
from game.rules.magic import heat, zones
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import kind_of
from game.rules.magic.targets import is_meant_for, rolls_save, works_on
from game.rules.reach import squares_of

_DREADED_SHARE = 0.2  # of a figure's hit points


def on_laying(exchange: Exchange, zone: Zone) -> None:
    """A snare or a trap spares those who are on it already."""
    inside = [each for each in exchange.battle.combatants if zones.is_inside(zone, each)]
    if zone.effect.zone.strikes == "each round":
        for figure in inside:
            _strike(exchange, zone, figure)
    else:
        zone.struck = tuple(each.name for each in inside)


def on_step(battle: Battle, zone: Zone, figure: Figure) -> None:
    """A stride through friends can cross a zone without ending in it, so the whole trail counts."""
    crossed = not zone.area.isdisjoint(battle.movement(figure).trail) and not (
        zone.effect.low and figure.flying
    )
    inside = zones.is_inside(zone, figure)
    if inside or crossed:
        exchange = Exchange(battle, indirect=True)
        _strike(exchange, zone, figure)
        exchange.settle()
    if not inside and zone.effect.zone.strikes != "each round":
        zone.struck = tuple(name for name in zone.struck if name != figure.name)


def end_round(battle: Battle, zone: Zone) -> None:
    if zone.effect.zone.strikes == "each round":
        exchange = Exchange(battle, indirect=True)
        on_laying(exchange, zone)
        heat.scorch(exchange, zone)
        exchange.settle()
        zone.struck = ()


def dreads(state: BattleState, figure: Figure, zone: Zone) -> bool:
    """Whether the AI keeps a figure out of a zone even if there is no way round.

    It does if the zone is its own side's, or could cost it dear. It takes its chance with a foe's trap.
    """
    low = zone.effect.low and figure.can_fly
    effects = [each for each in zone.spell.zone_effects if works_on(zone.spell, each, figure.profile)]
    if not zone.harms or low or not effects:
        return False
    if any(each.name == zone.by and not each.opposes(figure) for each in state.figures):
        return any(each.whom != "foes" for each in effects)
    if figure.profile.temperament.mindless or zone.effect.zone.strikes != "each round":
        return False
    damage = sum(each.dice.mean + each.per_level * zone.level for each in effects)
    return damage >= _DREADED_SHARE * figure.health.hp or any(each.kind != "damage" for each in effects)


def short_of_harm(state: BattleState, figure: Figure, path: list[Square]) -> list[Square]:
    """As much of a path as comes before a dreaded zone. A figure may always walk out of one."""
    dreaded: set[Square] = set()
    for zone in state.zones:
        if dreads(state, figure, zone) and not zones.is_inside(zone, figure):
            soon = zones.drift_path(state.board, zone.squares, zone.heading, zone.effect.zone.drift, 1)
            dreaded |= soon if soon.isdisjoint(figure.squares) else zone.area
            hot = heat.Heat.of(state.board, zone)
            if zone.effect.zone.heat:
                felt = dice.mean if (dice := hot.felt_by(figure)) else 0
                dreaded.update(at for at in path if (there := hot.dice_at(at)) and there.mean > felt)
    if not dreaded:
        return path
    return list(takewhile(lambda at: dreaded.isdisjoint(squares_of(state, figure, at)), path))


def _strike(exchange: Exchange, zone: Zone, figure: Figure) -> None:
    battle, spell = exchange.battle, replace(zone.spell, cast_at=zone.level)
    caster, runs = battle.figure(zone.by), figure.status.charging or figure.fleeing
    meant = (each for each in spell.effects if each.in_zone == "anyone" or (each.in_zone and runs))
    effects = [e for e in meant if is_meant_for(e, caster, figure) and works_on(spell, e, figure.profile)]
    if not effects or figure.name in zone.struck:
        return
    zone.struck += (figure.name,)
    mutations.report_steps(battle, figure, finished=False)
    battle.emit(events.CaughtInZone(figure.name, zone.name))
    if zone.effect.zone.strikes == "once":
        exchange.defer(partial(zones.remove, battle, zone))
    aim = Aim(caster, spell, figure.at, (figure,))
    if spell.save == "negates" and effects[1:]:  # one save is for all of them
        if rolls_save(exchange, aim, figure):
            return
        aim.spell = replace(spell, save=None)
    for effect in effects:
        kind_of(effect).apply(exchange, aim, effect)
