"""Getting into melee: charging, walking, or waiting for a foe that will come by itself."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from operator import attrgetter

from game.ai.tactics import caution, getting_in_range, making_way, melee, searching, target_choice
from game.ai.tactics.positioning import direct_path, move_toward, route_to
from game.ai.tactics.situation import JAM_ROUNDS, Orders, Situation, quiet_for, weapon_act
from game.ai.tactics.target_choice import ChosenFoe
from game.battle.components import LONG_AGO, SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Go, Verb
from game.battle.state import BattleState
from game.battle.viewers import FogView
from game.board.geometry import SQUARE
from game.board.layout import Square
from game.rules import harm_sources, reach
from game.rules.routes import can_engage

_MAX_CHARGE = 6  # segments of running
_IS_ABLE = attrgetter("able")
MAX_DETOUR = 40  # feet more than the direct path
_MAX_FOES = 6
_RANK_RADIUS = 30  # feet within which drilled troops keep step


def close_in(me: Situation) -> Orders:
    if orders := making_way.give_way(me):
        return orders
    if not me.hurtable_foes:
        return when_harmless(me)
    chosen = target_choice.choose(me) if me.figure.rate else None
    if not chosen:
        return (
            getting_in_range.move_into_range(me) or search_elsewhere(me) or [melee.strike_any(me), *me.halt()]
        )
    weapon = melee.best_weapon(me, chosen.foe).title
    return (
        caution.await_spell(me, chosen.foe)
        or _await_charge(me, chosen.foe)
        or _charge(me, chosen, weapon)
        or caution.await_zone(me, chosen.foe)
        or go_for(me, chosen, weapon)
    )


def when_harmless(me: Situation) -> Orders:
    """For a figure whose blows could hurt no foe."""
    orders = getting_in_range.move_into_range(me) or search_elsewhere(me)
    return orders or caution.keep_away(me) or getting_in_range.escort(me)


def search_elsewhere(me: Situation) -> Orders:
    """Under fog, a figure that can do nothing about the foes in sight looks for others."""
    if not (isinstance(me.view, FogView) and me.last_round_quiet):
        return []
    # To walk away from a foe that is coming for it would only prolong the fight.
    active = (foe for foe in me.foes[:_MAX_FOES] if not me.threat_rank(foe) and foe.rate)
    if any(
        harm_sources.has_melee_against(f, me.figure) and can_engage(me.view, f, me.figure) for f in active
    ):
        return []
    moves = [replace(go, searching=False, wary=False) for go in searching.move(me.view, me.figure)]
    return [*getting_in_range.on_guard(me), *moves] if moves else []


def go_for(me: Situation, chosen: ChosenFoe, weapon: str | None) -> Orders:
    why = f"It went for {chosen.foe.name}, {chosen.reason}."
    blow = weapon_act(me.name, Verb.STRIKE, (chosen.foe.name,), weapon, why)
    # Where orders bind, it saves its blow for whichever foe it meets.
    return [
        melee.strike_any(me, weapon) if me.orders_bind and not me.close_foes else blow,
        *_walk_to(me, chosen),
    ]


def is_left_alone(state: BattleState, figure: Figure) -> bool:
    """Has it struck in melee, with no able foe left in range?"""
    if not figure.status.attacks or not figure.gear.in_hand.melee:
        return False
    return not any(map(_IS_ABLE, reach.foes_in_range(state, figure)))


def move_to_next_foe(me: Situation) -> Orders:
    chosen = None if me.foes[0].in_lair else target_choice.choose(me)
    return _walk_to(me, chosen) if chosen else []


def _await_charge(me: Situation, foe: Figure) -> Orders:
    """Only in the first round: troops that always waited would never meet a foe that waited too."""
    clock = me.view.clock
    if not (me.temperament.keeps_ranks and clock.round == 1 and clock.declaring):
        return []
    eager = foe.profile.temperament.charges and foe.gear.in_hand.melee and foe.status.charged_in == LONG_AGO
    return melee.brace(me) if eager and _in_charge_range(me, foe, foe) else []


def _charge(me: Situation, chosen: ChosenFoe, weapon: str) -> Orders:
    foe = chosen.foe
    # Where orders bind, walking up gives the foe the first blow, so all but the mindless charge.
    willing = me.temperament.charges or (me.orders_bind and not me.temperament.mindless)
    if not (willing and foe.able and not me.assailants and _in_charge_range(me, foe, me.figure)):
        return []
    why = f"It charged {foe.name}, {'with nothing left to shoot' if _out_of_ammo(me) else chosen.reason}."
    charge = weapon_act(me.name, Verb.CHARGE, (foe.name,), weapon, why)
    return [] if me.view.refusal(charge) else [charge]


def _in_charge_range(me: Situation, foe: Figure, runner: Figure) -> bool:
    pace = me.view.rules.pace
    run = SEGMENTS * pace(runner, charging=True) if me.orders_bind else _MAX_CHARGE * pace(runner)
    return me.figure.gap_to(foe) <= run and me.sees(foe)


def is_on_long_detour(me: Situation, foe: Figure) -> bool:
    go = me.movement.go
    return bool(go and go.target) and _is_long_detour(me, foe, me.movement.path)


def _is_long_detour(me: Situation, foe: Figure, path: Sequence[Square]) -> bool:
    """It would only turn back when a gap opened, so it does better to wait."""
    if SQUARE * len(path) <= me.figure.gap_to(foe) + MAX_DETOUR or not reach.foes_in_range(me.view, foe):
        return False
    if quiet_for(me.view, JAM_ROUNDS):  # no gap is going to open
        return False
    direct = direct_path(me.view, me.figure, foe) or path
    return SQUARE * (len(path) - len(direct)) > MAX_DETOUR


def _walk_to(me: Situation, chosen: ChosenFoe) -> Orders:
    foe = chosen.foe
    if caution.await_zone(me, foe):
        return me.halt()
    if me.assailants and not any(map(me.weapons_against, me.assailants)):
        why = f"It cannot hurt {me.assailants[0].name}, so it broke away to fight {foe.name}."
        return me.move(Go(me.name, target=foe.name, backing=me.view.rules.backing_is_safe, why=why))
    if reach.foes_in_range(me.view, foe) and _is_long_detour(me, foe, route_to(me, foe)):
        why = f"It is waiting its turn to get at {foe.name}."
        return move_toward(me, foe, SQUARE, why) or me.halt()
    rate = None
    if me.temperament.keeps_ranks:
        rate = next((ceil(friend.rate) for friend in me.rank_mates_within(_RANK_RADIUS)), None)  # the slowest
    if rate:
        why = f"It is advancing on {foe.name} in step with its rank."
    elif me.temperament.mindless:
        why = f"It walks at {foe.name} without a thought, as the mindless do."
    elif foe.fleeing:
        why = f"It is running down {foe.name}."
    elif _out_of_ammo(me):
        why = f"It has nothing left to shoot, so it is closing on {foe.name}."
    else:
        why = f"It is closing on {foe.name}, {chosen.reason}."
    if chosen.waypoint and not me.movement.stuck:
        to_waypoint = Go(me.name, to=chosen.waypoint, wary=True, rate=rate, why=why)
        if not me.view.refusal(to_waypoint):
            return [to_waypoint]
    return me.move(Go(me.name, target=foe.name, wary=True, rate=rate, why=why))


def _out_of_ammo(me: Situation) -> bool:
    bows = [weapon for weapon in me.figure.profile.weapons if not weapon.melee]
    return bool(bows) and not any(me.figure.gear.ammo[bow.title] for bow in bows)
