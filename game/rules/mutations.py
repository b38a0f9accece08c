"""Changes to a figure that several rules make. Each emits the event that shows it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from game.battle import components, events
from game.battle.battle import Battle
from game.battle.components import (
    Affliction,
    Carried,
    Carrying,
    Charmed,
    Fate,
    Flight,
    Guarding,
    Movement,
    Nerve,
    Phase,
    Recharging,
    RoundEffects,
    Shaped,
    Timing,
)
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.inventory import Inventory
from game.battle.orders import SHOVE_OR_TRIP, Go, Verb
from game.board.layout import Square
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.items import after_use, remove_use
from game.content.catalogue.levels import add_strength, with_levels
from game.content.catalogue.profile import in_shape, with_powers
from game.content.catalogue.records import Condition, Spell, Weapon, has_powers
from game.content.notation import Roll
from game.rules.monster_powers.remaining_attacks import with_present_attacks

_NEED_THEIR_TARGET = (Verb.CHARGE, Verb.PSIONIC, *SHOVE_OR_TRIP)


def roll_total(battle: Battle, roller: str, dice: Roll, what: str) -> int:
    return sum(battle.dice.faces(roller, "effect", dice, RollReason(f"rolls for {what}"))) + dice.plus


class Duration(NamedTuple):
    rounds: int
    sides: int
    faces: tuple[int, ...]
    times: int


def roll_duration(
    battle: Battle, roller: str, dice: Roll, fixed: int = 0, times: int = 1, on: str = ""
) -> Duration:
    why = RollReason("rolls for how long it lasts" + " on" * bool(on), on)
    faces = battle.dice.faces(roller, "effect", dice, why)
    return Duration(max(1, fixed + (sum(faces) + dice.plus) * times), dice.sides, faces, times)


def set_facing(battle: Battle, figure: Figure, facing: int) -> None:
    if figure.position.facing != facing:
        figure.position.facing = facing
        battle.emit(events.Turned(figure.name, facing))


def draw_weapon(battle: Battle, figure: Figure, weapon: Weapon) -> None:
    held = figure.gear.in_hand
    if held is not weapon and (
        held.name != weapon.name or held != weapon
    ):  # a whole weapon is slow to compare
        figure.gear.in_hand = weapon
        battle.emit(events.WeaponDrawn(figure.name, weapon.title))


def explain(battle: Battle, figure: Figure, why: str, baits: str | None = None) -> None:
    """Emit the reason for an action. Call this only as the action happens, or it gives the order away."""
    if why:
        plan = battle.plans[figure.name]
        plan.baited, last_reason = baits, plan if battle.fog else figure.status
        if why != last_reason.why:
            last_reason.why = why
            battle.emit(events.ReasonGiven(figure.name, why))


def use_up_spell(battle: Battle, figure: Figure, spell: Spell) -> None:
    spellbook = battle.get(figure, components.Spellbook)
    assert spellbook
    if spell.item and (inventory := battle.get(figure, Inventory)):
        inventory.possessions = tuple(after_use(inventory.possessions, spell))
    remove_use(spellbook.spells, spell)
    if spell.recharge:
        waiting = (battle.get(figure, Recharging) or Recharging()).due
        battle.add(figure, Recharging([*waiting, (spell, max(1, battle.clock.round) + spell.recharge)]))


def set_casting(battle: Battle, figure: Figure, on: bool) -> None:
    if figure.status.casting != on:
        figure.status.casting = on
        battle.emit(events.CastingChanged(figure.name, on))


def set_charging(battle: Battle, figure: Figure, on: bool) -> None:
    if figure.status.charging != on:
        battle.set_charging(figure, on)
        battle.emit(events.Charging(figure.name, on))


def set_parrying(battle: Battle, figure: Figure, on: bool) -> None:
    if figure.status.parrying != on:
        figure.status.parrying = on
        battle.emit(events.Parrying(figure.name, on))


def set_guarding(battle: Battle, figure: Figure, on: bool) -> None:
    if figure.guarding != on:
        if on:
            battle.add(figure, Guarding())
        else:
            battle.remove(figure, Guarding)
        battle.emit(events.GuardChanged(figure.name, on))


def set_flying(battle: Battle, figure: Figure, on: bool) -> None:
    if (flight := figure.components.get(Flight)) and flight.airborne != on:
        flight.airborne = on
        battle.emit(events.FlightChanged(figure.name, on))


def set_move(movement: Movement, go: Go | None) -> None:
    """Give a figure a move, or none. Unspent feet are kept only if the destination is the same."""
    old, movement.go = movement.go, go
    same = go and old and (go.to, go.target, go.door, go.leave) == (old.to, old.target, old.door, old.leave)
    if not same:
        movement.path, movement.heading_for, movement.feet, movement.stuck = [], None, 0, False
    elif go and go.way:  # its player has been shown a new one
        movement.path = []


def end_action(battle: Battle, figure: Figure) -> None:
    """End the figure's action for this round, whether it was made or lost."""
    status = figure.status
    status.spent = True
    battle.plans[figure.name].progress = 0
    if status.charging:
        set_move(battle.movement(figure), None)
    if status.casting or status.charging or status.parrying:
        set_casting(battle, figure, False)
        set_charging(battle, figure, False)
        set_parrying(battle, figure, False)


def report_steps(battle: Battle, figure: Figure, finished: bool) -> None:
    movement = battle.movements[figure.name]
    if movement.trail or movement.moved:
        report_all_steps(battle, (figure,), finished)


def report_all_steps(battle: Battle, figures: Iterable[Figure], finished: bool) -> None:
    event_type, moves = events.Moved if finished else events.Advanced, []
    for figure in figures:
        movement, position = battle.movements[figure.name], figure.position
        if movement.trail or (finished and movement.moved):
            trail, movement.trail, movement.moved = tuple(movement.trail), [], not finished
            moves.append(event_type(figure.name, position.at, trail, position.facing, position.span))
    if moves and battle.dungeon.parties and battle.clock.phase is Phase.EXPLORE:
        moves = [replace(each, marching=True) if isinstance(each, events.Moved) else each for each in moves]
    if moves:
        battle.emit_moves(moves)


def displace(battle: Battle, figure: Figure, to: Square, jump: bool = False) -> None:
    """Move a figure to a free square, other than by its own steps."""
    report_steps(battle, figure, finished=True)
    battle.move_figure(figure, to)
    movement = battle.movement(figure)
    movement.path, movement.feet, position = [], 0, figure.position
    battle.emit_moves([events.Moved(figure.name, to, (to,), position.facing, position.span, jump)])
    battle.notify_step(figure)


def interrupt_moves(battle: Battle, *fighters: Figure) -> None:
    """Report the steps so far, before a blow. Under fog, only the fighters': a pause would reveal them."""
    walkers = (figure for figure, movement in battle.query(Movement) if movement.trail)
    report_all_steps(battle, fighters if battle.fog else walkers, finished=False)


def cancel_orders(battle: Battle, figure: Figure) -> None:
    end_action(battle, figure)
    set_guarding(battle, figure, False)
    battle.plan(figure).now = Timing()
    set_move(battle.movement(figure), None)


def put_down(battle: Battle, carrier: Figure | None, dropped: bool = True) -> None:
    """Whoever the figure carries is left on its square."""
    if not (carrier and carrier.carrying):
        return
    report_steps(battle, carrier, finished=True)
    if body := battle.find_figure(carrier.carrying):
        battle.emit(events.LaidDown(carrier.name, body.name, carrier.at, dropped))
        battle.remove(body, Carried)
    battle.remove(carrier, Carrying)


def retire(battle: Battle, figure: Figure, fate: Fate) -> None:
    report_steps(battle, figure, finished=True)
    put_down(battle, figure)
    cancel_orders(battle, figure)
    set_flying(battle, figure, False)
    battle.retire(figure, fate)
    if fate is Fate.FLED:
        battle.emit(events.LeftMap(figure.name, figure.escaped, figure.summoned))
    elif fate is Fate.PETRIFIED:
        battle.emit(events.Petrified(figure.name))
    else:
        battle.emit(events.Fell(figure.name) if fate is Fate.DOWN else events.Surrendered(figure.name))


def set_nerve(battle: Battle, figure: Figure, nerve: Nerve, at_bay: bool = False) -> None:
    if figure.status.nerve is not nerve:
        battle.set_nerve(figure, nerve)
        set_guarding(battle, figure, False)
        if nerve is Nerve.FLEEING:
            end_action(battle, figure)
            put_down(battle, figure)
        set_move(battle.movement(figure), None)
        battle.emit(events.NerveChanged(figure.name, nerve.value, at_bay))


def heal(
    battle: Battle,
    figure: Figure,
    points: int,
    sides: int = 0,
    faces: tuple[int, ...] = (),
    by_power: bool = False,
) -> None:
    health = figure.health
    amount = max(0, min(sum(faces) + points, health.full - health.hp))
    health.hp += amount
    if regeneration := figure.components.get(components.Regeneration):
        regeneration.seared = min(regeneration.seared, health.full - health.hp)
    battle.emit(events.Healed(figure.name, amount, health.hp, sides, faces, points, by_power))


def lend_hit_points(battle: Battle, figure: Figure, points: int, unspent: int = 0) -> None:
    """Negative `points` take them back. Wounds came off them first, so it loses only the `unspent` ones."""
    health = figure.health
    health.full = max(1, health.full + points)
    health.hp = min(max(min(1, health.hp), health.hp + max(0, points) - unspent), health.full)
    if regeneration := figure.components.get(components.Regeneration):
        regeneration.seared = min(regeneration.seared, health.full - health.hp)
    battle.emit(events.HitPointsLent(figure.name, points, health.hp, health.full))


def rebuild_profile(figure: Figure) -> None:
    """Derive the profile from the figure's original one, with its present levels, strength and powers."""
    identity = figure.identity
    own = identity.own_profile = identity.own_profile or identity.profile
    profile = with_levels(own, figure.health.drained, figure.count("levels"))
    profile = add_strength(
        profile, figure.count("strength") - figure.count("lost strength"), default_catalogue()
    )
    for condition in filter(has_powers, figure.conditions):
        profile = with_powers(profile, condition, condition.name)
    shaped = figure.components.get(Shaped)
    profile = in_shape(profile, shaped.shape) if shaped else with_present_attacks(figure, profile)
    figure.profile = identity.profile = profile
    figure.refresh()
    if figure.gear.in_hand.natural:
        figure.gear.in_hand = profile.weapons[-1]


def change_side(battle: Battle, figure: Figure, side: str) -> None:
    """By a charm, or the end of one."""
    own = figure.own_side
    if battle.sides[side].team == battle.sides[own].team:
        side = own
    if side == own:
        battle.remove(figure, Charmed)
    else:
        battle.add(figure, Charmed(own))
    move_to_side(battle, figure, side)
    if side == own:  # a friend has charmed it back, which ends the first charm
        for affliction in [each for each in figure.status.afflictions if each.condition.charmed]:
            end_condition(battle, figure, affliction)


def move_to_side(battle: Battle, figure: Figure, side: str) -> None:
    """The figure drops its orders, and its new friends stop attacking it."""
    if side != figure.side:
        cancel_orders(battle, figure)
        put_down(battle, figure)
        battle.change_side(figure, side)
        battle.emit(events.ChangedSide(figure.name, side, figure.identity.team))
        for other in battle.figures:
            if other.fighting and not other.opposes(figure):
                _stop_targeting(battle, other, figure)


def _stop_targeting(battle: Battle, figure: Figure, friend: Figure) -> None:
    plan = battle.plan(figure)
    aimed = [each.act for each in (plan.now, plan.settled) if each.act and friend.name in each.act.targets]
    plan.now, plan.settled = (_without_target(each, friend.name) for each in (plan.now, plan.settled))
    if any(act.verb in _NEED_THEIR_TARGET for act in aimed):
        cancel_orders(battle, figure)


def _without_target(timing: Timing, name: str) -> Timing:
    act = timing.act
    if not act or name not in act.targets or act.verb in (Verb.CAST, *_NEED_THEIR_TARGET):
        return timing
    return replace(timing, act=replace(act, targets=tuple(each for each in act.targets if each != name)))


def add_condition(
    battle: Battle,
    figure: Figure,
    condition: Condition,
    rounds: int,
    *,
    level: int = 0,
    by: str | None = None,
    amount: int = 0,
    zone: int | None = None,
    from_ward: bool = False,
    rolled: Duration | None = None,
) -> None:
    """`rounds` counts this one. A repeat does not stack: the later end and the greater amount are kept."""
    status, until = figure.status, max(1, battle.clock.round) + rounds - 1
    if opposed := [each for each in status.afflictions if each.condition.name in condition.cancels]:
        for each in opposed:
            end_condition(battle, figure, each)
        return
    is_new = condition not in figure.conditions
    matching = (each for each in status.afflictions if (each.condition, each.zone) == (condition, zone))
    if same := next(matching, None):
        same.until, same.amount = max(same.until, until), max(same.amount, amount)
        same.level, same.by = level, by
    else:
        affliction = Affliction(condition, until, level, by, amount, zone, from_ward=from_ward)
        if condition.works_each_round:
            affliction.since = max(1, battle.clock.round)
            battle.add(figure, figure.components.get(RoundEffects) or RoundEffects())
        battle.set_afflictions(figure, (*status.afflictions, affliction))
    if condition.helpless or condition.uncontrolled:
        report_steps(battle, figure, finished=True)
        cancel_orders(battle, figure)
        put_down(battle, figure)
    elif condition.idle or (condition.witless and status.casting) or (status.charging and not figure.rate):
        end_action(battle, figure)
    if is_new:
        event = events.ConditionChanged(figure.name, condition.name, True, status.helpless, from_ward)
        if rolled and rolled.faces and rolled.sides > 1 and not (condition.lasting or condition.petrifies):
            event.rounds, event.sides, event.faces, event.times = rolled
        battle.emit(event)
    if condition.flees:
        set_nerve(battle, figure, Nerve.FLEEING)
    _refresh_counts(battle, figure, condition)
    if condition.petrifies and figure.fighting:
        retire(battle, figure, Fate.PETRIFIED)


def end_condition(battle: Battle, figure: Figure, affliction: Affliction) -> None:
    status, condition = figure.status, affliction.condition
    if affliction not in status.afflictions:
        return  # already ended by something else in the same exchange
    kept = list(status.afflictions)
    kept.remove(affliction)
    battle.set_afflictions(figure, tuple(kept))
    if condition not in figure.conditions:
        quiet = affliction.from_ward
        battle.emit(events.ConditionChanged(figure.name, condition.name, False, status.helpless, quiet))
    if affliction.lent:
        lend_hit_points(battle, figure, -affliction.lent, affliction.lent - affliction.spent)
    if condition.charmed and figure.charmed_from:
        change_side(battle, figure, figure.charmed_from)
    if condition.flees and not figure.panicked:
        battle.add(figure, components.WasPanicked())
        set_nerve(battle, figure, Nerve.STEADY)
    _refresh_counts(battle, figure, condition)


def _refresh_counts(battle: Battle, figure: Figure, condition: Condition) -> None:
    if condition.counts == "images":
        battle.emit(events.ImagesChanged(figure.name, figure.count("images")))
    elif condition.counts or condition.grips or has_powers(condition):
        rebuild_profile(figure)
        if condition.fly and Flight not in figure.components:
            battle.add(figure, Flight())


def lose_image(battle: Battle, figure: Figure) -> None:
    affliction = next(each for each in figure.status.afflictions if each.condition.counts == "images")
    affliction.amount -= 1
    if affliction.amount:
        _refresh_counts(battle, figure, affliction.condition)
    else:
        end_condition(battle, figure, affliction)


def leave_lair(battle: Battle, figure: Figure) -> None:
    if figure.in_lair:
        battle.remove(figure, components.Lair)


def reveal_attacker(battle: Battle, figure: Figure) -> None:
    """Attacking brings a figure out of its lair, and ends conditions such as invisibility."""
    if figure.in_lair:
        leave_lair(battle, figure)
    for affliction in figure.status.afflictions:
        if affliction.condition.ends_on_attack:
            end_condition(battle, figure, affliction)
