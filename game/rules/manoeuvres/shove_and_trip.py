"""Shoving a foe back a square, and tripping it. Both set one figure's might against another's."""

from functools import partial
from typing import NamedTuple

from game.battle import events
from game.battle.battle import Battle
from game.battle.events import Terms
from game.battle.figure import Figure
from game.battle.orders import SHOVE, TRIP, Act, Verb
from game.battle.state import BattleState
from game.board.geometry import DIRECTIONS, direction
from game.board.layout import Square
from game.rules import mutations, reach
from game.rules.exchange import Exchange
from game.rules.manoeuvres.conditions import PRONE, PRONE_AND_IDLE, PRONE_ROUNDS, STOPPED, is_prone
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
    return f"{target.name} is already down" if target.status.helpless or is_prone(target) else ""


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
    has_room = shoved_to(state, target, heading(state, figure, target, at), act.to)
    return "" if has_room else f"{target.name} has no room behind it"


def heading(state: BattleState, figure: Figure, target: Figure, at: Square | None = None) -> int:
    return direction(at or figure.at, target.at, reach.span_of(state, figure, at), target.position.span)


def shoved_to(
    state: BattleState, target: Figure, heading: int, wanted: Square | None = None
) -> Square | None:
    """Of the three squares behind it: the one wanted, or else one in a web or cloud, or else the middle."""
    steps, unsafe = state.board.steps(target.at, target.profile.span), hazards(state, target)
    offsets = (DIRECTIONS[(heading + turn) % len(DIRECTIONS)] for turn in (0, -1, 1))
    behind = ((target.at[0] + dx, target.at[1] + dy) for dx, dy in offsets)
    free = (at for at in behind if at in steps and steps[at].door is None and is_vacant(state, target, at))
    return min(free, key=lambda at: (at != wanted, at not in unsafe), default=None)


def attempt(exchange: Exchange, figure: Figure, act: Act, target: Figure) -> None:
    """The odds are fixed now, but nobody is moved until every blow of the exchange has been rolled."""
    battle = exchange.battle
    battle.movement(figure).busy = True
    exchange.defer(partial(mutations.end_action, battle, figure))
    exchange.defer(partial(mutations.reveal_attacker, battle, figure))
    odds, way = contest(battle, act.verb, figure, target), heading(battle, figure, target)
    exchange.defer_last(partial(_resolve, battle, act, target, odds, way))


def _resolve(battle: Battle, act: Act, target: Figure, odds: Contest, way: int) -> None:
    roll = battle.dice.roll(act.who, "hit", 20)
    success = roll >= odds.needed
    if act.verb is SHOVE:
        to = shoved_to(battle, target, way, act.to) if success else None
        success = to is not None  # another shove may have filled the last free square
        battle.emit(events.Shoved(act.who, target.name, success, roll, odds.needed, odds.bonuses, to))
    else:
        to = None
        battle.emit(events.Tripped(act.who, target.name, success, roll, odds.needed, odds.bonuses))
    mutations.leave_lair(battle, target)
    if not success:
        return
    prone, exchange = PRONE_AND_IDLE if target.status.spent else PRONE, Exchange(battle)
    exchange.interrupt(target)
    exchange.settle()
    battle.movement(target).feet = 0
    if to:
        mutations.add_condition(battle, target, STOPPED, 1, by=act.who)
        _push(battle, target, to)
    else:
        mutations.add_condition(battle, target, prone, PRONE_ROUNDS, by=act.who)
        mutations.cancel_orders(battle, target)


def _push(battle: Battle, target: Figure, to: Square) -> None:
    movement = battle.movement(target)
    battle.move_figure(target, to)
    movement.path = []
    movement.trail.append(to)
    mutations.report_steps(battle, target, finished=True)
    battle.notify_step(target)
