"""Shoving a foe back a square, and tripping it. Both set one figure's might against another's."""

from collections.abc import Container, Iterable, Set
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.battle import events
from game.battle.battle import Battle
from game.battle.dice import RollReason
from game.battle.events import Terms
from game.battle.figure import Figure
from game.battle.orders import SHOVE, TRIP, Act, Verb
from game.battle.state import BattleState
from game.board.geometry import DIRECTIONS, direction
from game.board.layout import Square
from game.rules import mutations, reach
from game.rules.exchange import Exchange
from game.rules.manoeuvres import conditions
from game.rules.routes import hazards, is_vacant

SPEED = 1  # under `revised`, as for a natural attack
EVEN = 11  # the roll needed against an equal
_HELP_BONUS, _MAX_HELPERS = 2, 2  # to a trip, for each other figure that is fighting the foe
_BY_SIZE = {"small": -5, "medium": 0, "large": 5}


class Contest(NamedTuple):
    needed: int  # on the bare die
    bonuses: Terms


def contest(state: BattleState, verb: Verb, figure: Figure, target: Figure) -> Contest:
    """A 1 always fails."""
    helpers = [each for each in reach.engaged_with(state, target) if each is not figure and verb is TRIP]
    terms = [
        ("size", _BY_SIZE[figure.profile.size] - _BY_SIZE[target.profile.size]),
        ("strength", _strength(figure) - _strength(target)),
        ("outnumbered", _HELP_BONUS * min(_MAX_HELPERS, len(helpers))),
        *((each.name, each.to_hit) for each in figure.conditions),
    ]
    bonuses = tuple((name, number) for name, number in terms if number)
    return Contest(max(2, EVEN - sum(number for _, number in bonuses)), bonuses)


def _strength(figure: Figure) -> int:
    """A monster has no strength score, so its hit dice count instead."""
    profile = figure.profile
    if profile.level is not None or profile.hit_dice.under_one:
        return profile.strength_damage
    return profile.strength_damage + profile.hit_dice.dice


def immunity(verb: Verb, target: Figure) -> str:
    """Why the manoeuvre cannot work on this foe, wherever the two stand, or "" if it can."""
    if any(each.intangible for each in target.conditions):
        return f"{target.name} has no solid body"
    if verb is SHOVE:
        return ""
    if target.can_fly:
        return f"{target.name} flies"
    return f"{target.name} is already down" if target.status.helpless or conditions.is_prone(target) else ""


def obstacle(state: BattleState, figure: Figure, act: Act, target: Figure, at: Square | None = None) -> str:
    """Why the manoeuvre cannot be made from the figure's square, or "" if it can."""
    if not target.opposes(figure):
        return f"{target.name} has changed sides"
    if why := immunity(act.verb, target):
        return why
    if act.verb is TRIP:
        in_reach = reach.within_blow(state, figure, target, reach.melee_weapon(figure), at)
        return "" if in_reach else f"{target.name} is out of reach"
    if not reach.in_contact(state, figure, target, at):
        return f"{target.name} is not in base contact"
    has_room = shoved_to(state, figure, act, target, at)
    return "" if has_room else f"{target.name} has no room behind it"


def shoved_to(
    state: BattleState,
    figure: Figure,
    act: Act,
    target: Figure,
    at: Square | None = None,
    taken: Set[Square] = frozenset(),
) -> Square | None:
    """Of the three squares behind it: the one ordered, or else one that is unsafe, or else the middle."""
    heading = direction(at or figure.at, target.at, reach.span_of(state, figure, at), target.position.span)
    steps, unsafe = state.board.steps(target.at, target.profile.span), hazards(state, target)
    offsets = (DIRECTIONS[(heading + turn) % len(DIRECTIONS)] for turn in (0, -1, 1))
    behind = ((target.at[0] + dx, target.at[1] + dy) for dx, dy in offsets)
    free = (to for to in behind if to in steps and steps[to].door is None and is_vacant(state, target, to))
    clear = (to for to in free if taken.isdisjoint(reach.squares_of(state, target, to)))
    return min(clear, key=lambda to: (to != act.to, to not in unsafe), default=None)


def attempt(
    exchange: Exchange, attempts: Iterable[tuple[Figure, Act, Figure]], acting: Container[Figure]
) -> None:
    """Roll simultaneous shoves and trips. Nobody is moved until all who are `acting` have acted."""
    battle, taken, shoved = exchange.battle, set[Square](), set[Figure]()
    for figure, act, target in attempts:
        battle.movement(figure).busy = True
        exchange.defer(partial(mutations.end_action, battle, figure))
        exchange.defer(partial(mutations.reveal_attacker, battle, figure))
        exchange.defer(partial(mutations.leave_lair, battle, target))
        needed, bonuses = contest(battle, act.verb, figure, target)
        roll = battle.dice.roll(
            figure.name,
            "hit",
            20,
            RollReason("tries to trip" if act.verb is TRIP else "tries to shove", target.name, needed),
        )
        if act.verb is TRIP:
            battle.emit(events.Tripped(figure.name, target.name, roll >= needed, roll, needed, bonuses))
            if roll >= needed:
                exchange.interrupt(target)
                has_acted = target.status.spent or target in acting
                exchange.defer_last(partial(conditions.knock_down, battle, target, figure, has_acted))
            continue
        moves = roll >= needed and target not in shoved
        known = battle.known_to(figure)
        aimed = replace(act, to=shoved_to(known, figure, act, target)) if known.features else act
        to = shoved_to(battle, figure, aimed, target, taken=taken) if moves else None
        battle.emit(events.Shoved(figure.name, target.name, to is not None, roll, needed, bonuses, to))
        if to:
            taken.update(reach.squares_of(battle, target, to))
            shoved.add(target)
            exchange.interrupt(target)
            exchange.defer_last(partial(_push, battle, figure, target, to))


def _push(battle: Battle, by: Figure, target: Figure, to: Square) -> None:
    conditions.stop(battle, target, by)
    mutations.displace(battle, target, to)
