"""Getting to grips: charging, marching, or waiting for a foe that will come by itself."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from operator import attrgetter

from game.ai.tactics import (
    caution,
    getting_in_range,
    making_way,
    melee,
    positioning,
    searching,
    target_choice,
)
from game.ai.tactics.situation import JAMMED, Orders, Situation, quiet_for, weapon_act
from game.ai.tactics.target_choice import Quarry
from game.battle.components import LONG_AGO, SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Go, Verb
from game.battle.view import View
from game.battle.viewers import FogView
from game.board.geometry import SQUARE
from game.board.layout import Square
from game.board.paths import way
from game.rules import harm_sources, reach
from game.rules.reach import foes_in_range
from game.rules.routes import can_get_at, route, walker

_CHARGES_WITHIN = 6  # segments' run
_IS_ABLE = attrgetter("able")
_LONG_WAY_ROUND = 40  # feet more than the direct way
_WATCHED = 6  # foes
_RANK = 30  # feet within which drilled troops keep step


def close_in(me: Situation) -> Orders:
    if orders := making_way.give_way(me):
        return orders
    if not me.prey:
        return without_prey(me)
    chosen = target_choice.choose(me) if me.figure.rate else None
    if not chosen:
        return getting_in_range.seek(me) or search_on(me) or [melee.guard(me), *me.stopping()]
    weapon = melee.best_weapon(me, chosen.foe).title
    return (
        caution.await_spell(me, chosen.foe)
        or _await_charge(me, chosen.foe)
        or _charge(me, chosen, weapon)
        or caution.await_zone(me, chosen.foe)
        or go_for(me, chosen, weapon)
    )


def without_prey(me: Situation) -> Orders:
    """No blow of its own could hurt any foe."""
    return getting_in_range.seek(me) or search_on(me) or caution.keep_away(me) or getting_in_range.escort(me)


def search_on(me: Situation) -> Orders:
    """Under fog, one that can do nothing about the foes in sight looks for others."""
    if not (isinstance(me.view, FogView) and me.lull):
        return []
    # It does not wander off from a foe who is coming for it, which would only draw the fight out.
    astir = (
        foe for foe in me.foes[:_WATCHED] if not me.urgency(foe) and harm_sources.could_strike(foe, me.figure)
    )
    if any(foe.rate and can_get_at(me.view, foe, me.figure) for foe in astir):
        return []
    moves = [replace(go, searching=False, wary=False) for go in searching.move(me.view, me.figure)]
    return [*getting_in_range.on_guard(me), *moves] if moves else []


def go_for(me: Situation, chosen: Quarry, weapon: str | None) -> Orders:
    why = f"It went for {chosen.foe.name}, {chosen.because}."
    blow = weapon_act(me.name, Verb.STRIKE, (chosen.foe.name,), weapon, why)
    # One that cannot change its mind keeps its blow for whoever it meets.
    return [melee.guard(me, weapon) if me.committed and not me.close else blow, *_march(me, chosen)]


def is_left_alone(view: View, figure: Figure) -> bool:
    """It has had its blow, and nobody who can fight is left beside it."""
    if not figure.status.attacks or not figure.gear.in_hand.melee:
        return False
    return not any(map(_IS_ABLE, reach.foes_in_range(view, figure)))


def press_on(me: Situation) -> Orders:
    """One that is left alone makes for the next foe that is in the fight."""
    if me.foes[0].lurking:
        return []
    chosen = target_choice.choose(me)
    return _march(me, chosen) if chosen else []


def _await_charge(me: Situation, foe: Figure) -> Orders:
    """Only in the first round: troops that always waited would never meet a foe that waited too."""
    clock = me.view.clock
    if not (me.temperament.keeps_ranks and clock.round == 1 and clock.declaring):
        return []
    eager = foe.profile.temperament.charges and foe.gear.in_hand.melee and foe.status.charged_in == LONG_AGO
    return melee.brace(me) if eager and _a_run_away(me, foe, foe) else []


def _charge(me: Situation, chosen: Quarry, weapon: str) -> Orders:
    foe = chosen.foe
    # Where orders bind, to walk up is to give the foe the first blow, so all but the mindless run.
    willing = me.temperament.charges or (me.committed and not me.temperament.mindless)
    if not (willing and foe.able and not me.assailants and _a_run_away(me, foe, me.figure)):
        return []
    why = f"It charged {foe.name}, {'with nothing left to shoot' if _out_of_shot(me) else chosen.because}."
    charge = weapon_act(me.name, Verb.CHARGE, (foe.name,), weapon, why)
    return [] if me.view.refusal(charge) else [charge]


def _a_run_away(me: Situation, foe: Figure, runner: Figure) -> bool:
    pace = me.view.rules.pace
    run = SEGMENTS * pace(runner, charging=True) if me.committed else _CHARGES_WITHIN * pace(runner)
    return me.figure.gap_to(foe) <= run and me.sees(foe)


def strays(me: Situation, foe: Figure) -> bool:
    """Has a crowd in its way sent it off on a long way round?"""
    go = me.movement.go
    return bool(go and go.target) and _roundabout(me, foe, me.movement.path)


def _roundabout(me: Situation, foe: Figure, path: Sequence[Square]) -> bool:
    """It would only turn back when a gap opened, so it does better to wait its turn."""
    if SQUARE * len(path) <= me.figure.gap_to(foe) + _LONG_WAY_ROUND or not foes_in_range(me.view, foe):
        return False
    if quiet_for(me.view, JAMMED):  # no gap is going to open
        return False
    legs = walker(me.view, me.figure)
    direct = way(me.view.board, me.figure.at, foe.at, legs.span, legs.opens_doors) or path
    return SQUARE * (len(path) - len(direct)) > _LONG_WAY_ROUND


def _march(me: Situation, chosen: Quarry) -> Orders:
    foe = chosen.foe
    if caution.await_zone(me, foe):
        return me.stopping()
    if me.assailants and not any(map(me.arms_against, me.assailants)):
        why = f"It cannot hurt {me.assailants[0].name}, so it broke away to fight {foe.name}."
        return me.moving(Go(me.name, target=foe.name, backing=me.view.rules.backing_is_safe, why=why))
    if foes_in_range(me.view, foe) and _roundabout(me, foe, _route(me, foe)):
        why = f"It is waiting its turn to get at {foe.name}."
        return positioning.queue_up(me, foe, SQUARE, why) or me.stopping()
    rate = _rank_rate(me) if me.temperament.keeps_ranks else None
    if rate:
        why = f"It is advancing on {foe.name} in step with its rank."
    elif me.temperament.mindless:
        why = f"It walks at {foe.name} without a thought, as the mindless do."
    elif foe.fleeing:
        why = f"It is running down {foe.name}."
    elif _out_of_shot(me):
        why = f"It has nothing left to shoot, so it is closing on {foe.name}."
    else:
        why = f"It is closing on {foe.name}, {chosen.because}."
    if chosen.via and not me.movement.stuck:
        stage = Go(me.name, to=chosen.via, wary=True, rate=rate, why=why)
        if not me.view.refusal(stage):
            return [stage]
    return me.moving(Go(me.name, target=foe.name, wary=True, rate=rate, why=why))


def _route(me: Situation, foe: Figure) -> Sequence[Square]:
    return route(me.view, me.figure, Go(me.name, target=foe.name)) or ()


def _rank_rate(me: Situation) -> int | None:
    """The move rate of the slowest in its rank."""
    return next((ceil(friend.rate) for friend in me.rank_within(_RANK)), None)


def _out_of_shot(me: Situation) -> bool:
    bows = [weapon for weapon in me.figure.profile.weapons if not weapon.melee]
    return bool(bows) and not any(me.figure.gear.ammo[bow.title] for bow in bows)
