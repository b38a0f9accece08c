"""Spells that stay on the mat, and what they do to whoever is in them."""

from collections.abc import Iterable
from functools import partial
from itertools import chain

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Affliction, Movement, Zone
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.orders import Go
from game.battle.state import BattleState
from game.board import areas
from game.board.board import Board
from game.board.geometry import around, direction, distance
from game.board.layout import Square
from game.board.paths import reachable_squares
from game.content.catalogue.records import Condition, Effect
from game.content.notation import Roll
from game.rules import mutations
from game.rules.exchange import Exchange
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_phrases import WHOLE_BATTLE
from game.rules.magic.resistance import rolls_resistance
from game.rules.magic.targets import is_meant_for, is_too_minor, save_needed, works_on
from game.rules.reach import squares_of
from game.rules.routes import is_vacant, walker_for

MIN_STRONG = 18  # strength; any large figure counts as this strong
QUICK_ESCAPE_STRENGTH = 17  # each point below this adds a round to the time held
LULL = 10  # rounds with nobody hurt, after which a barrier ends
_MAX_ESCAPE_FEET = 40.0
_BURNS = frozenset({"fire", "plain fire"})  # the dangers of a burning zone


def duration(battle: Battle, aim: Aim, effect: Effect) -> int:
    return roll_duration(battle, aim, effect).rounds


def roll_duration(battle: Battle, aim: Aim, effect: Effect, on: str = "") -> mutations.Duration:
    fixed = effect.rounds + effect.rounds_per_level * aim.level
    return mutations.roll_duration(battle, aim.caster.name, effect.rounds_dice, fixed, on=on)


def strength_of(figure: Figure) -> int:
    return MIN_STRONG if figure.profile.size == "large" else figure.profile.strength


def is_inside(zone: Zone, figure: Figure) -> bool:
    if zone.effect.low and figure.flying:
        return False
    return not zone.area.isdisjoint(figure.squares)


def touches(zone: Zone, squares: Iterable[Square]) -> bool:
    """No spell gets into a solid wall, so it is enough to reach a square beside one."""
    return not zone.area.isdisjoint(
        chain.from_iterable(around(at, 1) for at in squares) if zone.solid else squares
    )


def heading_of(aim: Aim) -> int:
    caster = aim.caster
    return caster.position.facing if aim.at == caster.at else direction(caster.at, aim.at)


def new_zone(battle: Battle, aim: Aim, effect: Effect) -> Zone:
    """A zone over the spell's area, which is not yet on the mat."""
    clock, rounds = battle.clock, duration(battle, aim, effect)
    clock.zones_laid += 1
    return Zone(
        clock.zones_laid, aim.spell, effect, aim.area, max(1, clock.round) + rounds - 1, aim.level,
        aim.caster.name, since=clock.round, heading=heading_of(aim), barrier=rounds >= WHOLE_BATTLE,
    )  # fmt: skip


def cancelled_by(state: BattleState, effect: Effect, squares: Iterable[Square]) -> list[Zone]:
    """The zones that a new one would end, and be ended by: light and darkness."""

    def cancels(one: Effect, other: Effect) -> bool:
        return bool(other.condition and other.condition.name in one.zone.cancels)

    opposed = (zone for zone in state.zones if cancels(effect, zone.effect) or cancels(zone.effect, effect))
    return [zone for zone in opposed if touches(zone, squares)]


def failed_save_condition(effect: Effect, figure: Figure) -> Condition | None:
    return effect.if_strong if effect.if_strong and strength_of(figure) >= MIN_STRONG else effect.condition


def create(exchange: Exchange, zone: Zone) -> None:
    battle = exchange.battle
    if opposed := cancelled_by(battle, zone.effect, zone.squares):
        for each in opposed:
            remove(battle, each)
        return
    battle.add_zone(zone)
    _emit_squares(battle, zone)
    for figure in battle.figures if zone.effect.condition else ():
        if figure.fighting and is_inside(zone, figure):
            _enter(exchange, zone, figure, driving=True)


def _emit_squares(battle: Battle, zone: Zone) -> None:
    battle.emit(events.ZoneAdded(zone.id, zone.name, zone.squares, zone.spell.show))
    for _, movement in battle.query(Movement) if zone.harms else ():
        movement.path = []  # it may now lead through the zone


def remove(battle: Battle, zone: Zone, burnt: bool = False, waited: bool = False) -> None:
    if zone in battle.zones:
        battle.remove_zone(zone)
        battle.emit(events.ZoneRemoved(zone.id, zone.name, zone.squares, burnt, waited))
        for figure in battle.figures:
            if figure.fighting and (affliction := _affliction_from(zone, figure)):
                _release(battle, zone, figure, affliction)


def ignited_by(state: BattleState, aim: Aim) -> list[tuple[Zone, Roll]]:
    """The zones that a fire spell would burn, each with the damage that its burning does."""
    return [
        (zone, zone.effect.burns) for zone in state.zones if zone.effect.burns and touches(zone, _flames(aim))
    ]


def _flames(aim: Aim) -> set[Square]:
    return {*aim.area, *(square for target in aim.targets for square in target.squares)}


def burn(exchange: Exchange, aim: Aim) -> None:
    battle, by = exchange.battle, aim.caster.name
    for zone, dice in ignited_by(battle, aim):
        for figure in battle.figures:
            if figure.fighting and is_inside(zone, figure) and _BURNS.isdisjoint(figure.profile.immune):
                faces, note = (
                    battle.dice.faces(by, "damage", dice, RollReason("rolls damage to", figure.name)),
                    f"the burning {zone.name}",
                )
                amount = sum(faces) + dice.plus
                damage = events.Damaged(figure.name, amount, 0, by, dice.sides, faces, dice.plus, note)
                exchange.wound(damage, "fire")
        exchange.defer(partial(remove, battle, zone, burnt=True))
    for zone in battle.zones:
        if zone.effect.zone.melts and touches(zone, _flames(aim)):
            exchange.defer(partial(remove, battle, zone))


def update_figure(battle: Battle, figure: Figure) -> None:
    """After a figure or a zone has moved, apply the zones that the figure has left or entered."""
    for zone in battle.zones:
        if not zone.effect.condition:
            continue
        affliction, inside = _affliction_from(zone, figure), is_inside(zone, figure)
        if affliction and not inside:
            mutations.report_steps(battle, figure, finished=False)
            _release(battle, zone, figure, affliction)
        elif inside and not affliction:
            exchange = Exchange(battle)
            _enter(exchange, zone, figure)
            exchange.settle()


def follow_figure(battle: Battle, zone: Zone) -> None:
    if zone.follows and zone.spell.area:
        at, feet = battle.figure(zone.follows).at, zone.spell.area.at_level(zone.level).feet
        _move(battle, zone, tuple(areas.burst(battle.board, at, feet)))


def drift(battle: Battle, zone: Zone) -> None:
    if zone.effect.zone.drift:
        _move(battle, zone, areas.drifted(battle.board, zone.squares, zone.heading, zone.effect.zone.drift))


def drift_path(
    board: Board, squares: tuple[Square, ...], heading: int, feet: int, rounds: int
) -> set[Square]:
    """The squares that a zone covers now, and will in so many more rounds."""
    path = set(squares)
    for _ in range(rounds if feet else 0):
        squares = areas.drifted(board, squares, heading, feet)
        path.update(squares)
    return path


def _move(battle: Battle, zone: Zone, squares: tuple[Square, ...]) -> None:
    if squares and squares != zone.squares:
        zone.squares = squares
        _emit_squares(battle, zone)
    elif not squares:
        zone.until = battle.clock.round


def _is_waited_out(battle: Battle, zone: Zone) -> bool:
    """Nobody would sit through the hundred rounds of a wall that keeps the sides apart."""
    if not (zone.barrier and battle.rules.ends_stalemates):
        return False
    return battle.clock.round - max(zone.since, *(each.health.hurt_in for each in battle.figures)) >= LULL


def end_round(battle: Battle, zone: Zone) -> None:
    """Remove the zone if it has expired, or else give the figures that it holds another chance."""
    if zone.until <= battle.clock.round or _is_waited_out(battle, zone):
        remove(battle, zone, waited=zone.until > battle.clock.round)
        return
    exchange = Exchange(battle)
    for figure in battle.figures:
        affliction = _affliction_from(zone, figure)
        if figure.fighting and affliction and affliction.until <= battle.clock.round:
            mutations.end_condition(battle, figure, affliction)
            if affliction.condition.renewed:
                _enter(exchange, zone, figure)
            else:
                _apply(battle, zone, figure, zone.effect.if_saved)
    exchange.settle()


def _affliction_from(zone: Zone, figure: Figure) -> Affliction | None:
    return next((each for each in figure.status.afflictions if each.zone == zone.id), None)


def _enter(exchange: Exchange, zone: Zone, figure: Figure, driving: bool = False) -> None:
    battle, effect = exchange.battle, zone.effect
    caster = battle.figure(zone.by)
    if not (works_on(zone.spell, effect, figure.profile) and is_meant_for(effect, caster, figure)):
        _apply(battle, zone, figure, effect.if_spared)
        return
    mutations.report_steps(battle, figure, finished=False)
    too_minor = is_too_minor(zone.spell, caster, figure)
    if zone.spell.save and (too_minor or rolls_resistance(battle, figure, zone.spell, zone.level)):
        spare(battle, zone, figure)
    elif exchange.saves(figure, save_needed(figure, zone.spell), f"the {zone.name}"):
        condition = effect.if_saved or untouched_in(zone)
        _apply(battle, zone, figure, condition)
        if driving and condition.drives_out:
            _drive_out(battle, zone, figure, condition)
    else:
        exchange.spoil_spells()
        held = effect.holds and effect.holds + max(0, QUICK_ESCAPE_STRENGTH - strength_of(figure))
        _apply(battle, zone, figure, failed_save_condition(effect, figure), held)


def untouched_in(zone: Zone) -> Condition:
    """It marks a figure that need not save again."""
    return Condition(f"in the {zone.name}")


def spare(battle: Battle, zone: Zone, figure: Figure) -> None:
    """The zone leaves the figure alone for as long as it stays inside."""
    _apply(battle, zone, figure, untouched_in(zone))


def _apply(battle: Battle, zone: Zone, figure: Figure, condition: Condition | None, rounds: int = 0) -> None:
    if condition and condition.name not in figure.profile.immune:
        # A save that is rolled again waits for the end of the next round, so that there is time to get out.
        rounds = 2 if condition.renewed else rounds or zone.until - max(1, battle.clock.round) + 1
        mutations.add_condition(battle, figure, condition, rounds, by=zone.by, zone=zone.id)


def _release(battle: Battle, zone: Zone, figure: Figure, affliction: Affliction) -> None:
    if zone.effect.lingers.count and affliction.condition == zone.effect.condition:
        affliction.zone = None
        affliction.until = battle.clock.round + mutations.roll_total(
            battle, figure.name, zone.effect.lingers, "how long it lingers"
        )
    else:
        mutations.end_condition(battle, figure, affliction)


def _drive_out(battle: Battle, zone: Zone, figure: Figure, condition: Condition) -> None:
    if not figure.rate or not figure.steady or figure.status.charging:
        return
    known = battle.known_to(figure)
    distances = reachable_squares(known.board, figure.at, _MAX_ESCAPE_FEET, walker_for(known, figure))
    inside, caster = set(zone.squares), battle.figure(zone.by)
    free = (at for at in distances if is_vacant(known, figure, at))
    if clear := [at for at in free if inside.isdisjoint(squares_of(known, figure, at))]:
        to = min(clear, key=lambda at: (distances[at], -distance(at, caster.at)))
        why = f"It is getting out of the {zone.name}."
        mutations.set_move(battle.movement(figure), Go(figure.name, to, wary=not condition.idle, why=why))
