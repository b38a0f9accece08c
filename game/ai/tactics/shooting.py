"""Shooting and throwing: choosing the weapon and the target."""

from collections.abc import Sequence
from functools import partial

from game.ai.tactics import positioning
from game.ai.tactics.situation import GOAL_REASON, MAX_TARGETS, Orders, Situation, weapon_act
from game.battle.figure import Figure
from game.battle.orders import SHOOT, Act, Verb
from game.battle.state import BattleState
from game.board.geometry import MELEE_RANGE
from game.content.catalogue.records import Weapon
from game.rules import reach
from game.rules.attack import Attack, could_hit, out_of_reach
from game.rules.special_attacks import can_affect
from game.rules.weapon_immunity import immunity_reason

_MIN_SHOOTING_DISTANCE = 3  # segments of walking; nearer than this, a melee fighter does not stop to shoot


def bow(me: Situation) -> Weapon | None:
    """The weapon to shoot or throw. It does not throw away its last melee weapon of choice."""
    if not (weapon := reach.missile_weapon(me.figure)):
        return None
    figure, ammo = me.figure, me.figure.gear.ammo
    foe = None if me.can_hurt_anyone else me.foes[0]
    if foe and immunity_reason(figure, foe, weapon):
        others = (each for each in figure.profile.weapons if not each.melee and ammo[each.title])
        weapon = next((each for each in others if not immunity_reason(figure, foe, each)), weapon)
    if not weapon.melee:
        return weapon
    melee_weapons = (foe and me.weapons_against(foe)) or me.melee_weapons
    return weapon if ammo[weapon.title] > weapon.shots or weapon is not melee_weapons[0] else None


def shoot(me: Situation) -> Orders:
    weapon = bow(me)
    if not weapon or not _prefers_to_shoot(me, weapon) or not (act := shot_order(me, weapon)):
        return []
    target = me.view.figure(act.targets[0])
    return [act, *(positioning.take_cover(me, weapon, target) or positioning.fall_back(me) or me.halt())]


def parting_throw(me: Situation) -> Orders:
    weapon = reach.missile_weapon(me.figure)
    if not weapon or not weapon.thrown or not (target := _choose_target(me, weapon)):
        return []
    why = f"It means to run, so it threw its {weapon.name} at {target.name}."
    return [Act(me.name, Verb.SHOOT, (target.name,), weapon.title, why=why)]


def shot_order(me: Situation, weapon: Weapon) -> Act | None:
    if not (target := _choose_target(me, weapon)):
        return None
    if not me.temperament.careful and _endangers_friends(me.view, me.figure, target):
        reason = "without a thought for its friends in the way"
    elif target.name in me.goal_foes:
        reason = GOAL_REASON
    elif me.temperament.prey == "casters" and target.profile.caster:
        reason = "because casters come first"
    else:
        reason = "the nearest foe" if target is me.foes[0] else "the nearest foe that it had a clear shot at"
    for each in me.figure.profile.weapons if not me.figure.status.attacks else ():
        if (
            each.shot_from
            and each.rider
            and me.figure.gear.ammo[each.title]
            and can_affect(each.rider, target)
        ):
            weapon = each  # a slaying arrow, for the foe that it was made for
    action = f"threw its {weapon.name}" if weapon.thrown else "shot"
    why = f"It {action} at {target.name}, {reason}."
    return weapon_act(me.name, SHOOT, (target.name,), weapon.title, why)


def still_good(state: BattleState, figure: Figure, target: Figure, weapon: Weapon, careful: bool) -> bool:
    can_hit = target.fighting and _can_hit(state, figure, target, weapon)
    return can_hit and not (careful and _endangers_friends(state, figure, target))


def _prefers_to_shoot(me: Situation, weapon: Weapon) -> bool:
    figure = me.figure
    first_choice = figure.profile.weapons[0] is weapon and not weapon.melee
    if me.temperament.shoots or first_choice or not figure.steady or not figure.rate:
        return True
    return figure.gap_to(me.foes[0]) > _MIN_SHOOTING_DISTANCE * me.view.rules.pace(figure)


def _choose_target(me: Situation, weapon: Weapon) -> Figure | None:
    """Even a careless shooter takes a clear shot if there is one."""
    foes = me.foes[:MAX_TARGETS]
    if me.temperament.prey == "casters":
        foes.sort(key=lambda foe: (me.threat_rank(foe), not foe.status.casting, not foe.profile.caster))
    # Where orders bind, a friend may reach the target before the shot flies.
    if me.orders_bind and (approached := _approached(me)):
        foes.sort(key=lambda foe: (me.threat_rank(foe), foe.name in approached))
    if me.goal_foes:
        foes.sort(key=lambda foe: foe.name not in me.goal_foes)
    risky = []
    for foe in foes:
        if _endangers_friends(me.view, me.figure, foe):
            risky.append(foe)
        elif _can_hit(me.view, me.figure, foe, weapon):
            return foe
    return (
        None
        if me.temperament.careful
        else next((f for f in risky if _can_hit(me.view, me.figure, f, weapon)), None)
    )


def _approached(me: Situation) -> set[str | None]:
    return {go.target for f in me.view.friends(me.figure) if (go := me.view.movement(f).go)}


def _can_hit(state: BattleState, figure: Figure, foe: Figure, weapon: Weapon) -> bool:
    shot = Attack(figure, foe, weapon, shot=True)
    if foe.team == figure.team or out_of_reach(state, shot):
        return False
    return not immunity_reason(figure, foe, weapon, shot=True) and could_hit(state, shot)


def _endangers_friends(state: BattleState, figure: Figure, foe: Figure) -> bool:
    """A shot may hit anyone in the target's melee range. A charger moves before the shot flies."""
    if foe.status.charging and state.clock.segment >= state.plan(figure).now.score:
        beside = state.index.until_moved(("within a run", foe), partial(_within_a_run, state, foe))
    else:
        beside = reach.foes_in_range(state, foe) if foe.team != figure.team else reach.neighbours(state, foe)
    return bool(beside) and any(each.team == figure.team and each is not figure for each in beside)


def _within_a_run(state: BattleState, charger: Figure) -> Sequence[Figure]:
    run = state.rules.pace(charger) + MELEE_RANGE
    near = reach.FigureGroup(state, state.foes(charger)).within(charger, run)
    return [each for each in near if charger.gap_to(each) < run]
