"""Shooting and throwing: with what, and at whom."""

from collections.abc import Sequence
from functools import partial

from game.ai.tactics import positioning
from game.ai.tactics.situation import LOOKED_AT, WANTED, Orders, Situation, weapon_act
from game.battle.figure import Figure
from game.battle.orders import Act, Verb
from game.board.geometry import MELEE_RANGE
from game.content.catalogue.records import Weapon
from game.rules import reach
from game.rules.attack import Attack, could_hit, out_of_reach
from game.rules.weapon_immunity import proof_against

_FAR = 3  # segments' walk; nearer than this, one that likes melee does not stop to shoot


def bow(me: Situation) -> Weapon | None:
    """What it is willing to shoot or throw. It keeps the weapon that it means to fight with."""
    if not (weapon := reach.missile_weapon(me.figure)):
        return None
    figure, ammo = me.figure, me.figure.gear.ammo
    foe = None if me.can_hurt_anyone else me.foes[0]
    if foe and proof_against(figure, foe, weapon):
        others = (each for each in figure.profile.weapons if not each.melee and ammo[each.title])
        weapon = next((each for each in others if not proof_against(figure, foe, each)), weapon)
    if not weapon.melee:
        return weapon
    arms = (foe and me.arms_against(foe)) or me.melee_weapons
    return weapon if ammo[weapon.title] > weapon.shots or weapon is not arms[0] else None


def shoot(me: Situation) -> Orders:
    weapon = bow(me)
    if not weapon or not _inclined(me, weapon) or not (act := aim(me, weapon)):
        return []
    mark = me.view.figure(act.targets[0])
    return [act, *(positioning.take_cover(me, weapon, mark) or positioning.fall_back(me) or me.stopping())]


def parting_throw(me: Situation) -> Orders:
    weapon = reach.missile_weapon(me.figure)
    if not weapon or not weapon.thrown or not (mark := _mark(me, weapon)):
        return []
    why = f"It means to run, so it threw its {weapon.name} at {mark.name}."
    return [Act(me.name, Verb.SHOOT, (mark.name,), weapon.title, why=why)]


def aim(me: Situation, weapon: Weapon) -> Act | None:
    mark = _mark(me, weapon)
    if not mark:
        return None
    if not me.temperament.careful and _endangers_friends(me, mark):
        because = "without a thought for its friends in the way"
    elif mark.name in me.wanted:
        because = WANTED
    elif me.temperament.prey == "casters" and mark.profile.caster:
        because = "because casters come first"
    else:
        because = "the nearest foe" if mark is me.foes[0] else "the nearest foe that it had a clear shot at"
    deed = f"threw its {weapon.name}" if weapon.thrown else "shot"
    return weapon_act(
        me.name, Verb.SHOOT, (mark.name,), weapon.title, f"It {deed} at {mark.name}, {because}."
    )


def still_good(me: Situation, mark: Figure, weapon: Weapon) -> bool:
    if not mark.fighting or not _can_hit(me, mark, weapon):
        return False
    return not (me.temperament.careful and _endangers_friends(me, mark))


def _inclined(me: Situation, weapon: Weapon) -> bool:
    figure = me.figure
    first_choice = figure.profile.weapons[0] is weapon and not weapon.melee
    if me.temperament.shoots or first_choice or not figure.steady or not figure.rate:
        return True
    return figure.gap_to(me.foes[0]) > _FAR * me.view.rules.pace(figure)


def _mark(me: Situation, weapon: Weapon) -> Figure | None:
    """Even the careless take a clear shot where there is one."""
    foes = me.foes[:LOOKED_AT]
    if me.temperament.prey == "casters":
        foes.sort(key=lambda foe: (me.urgency(foe), not foe.status.casting, not foe.profile.caster))
    if me.committed:  # a friend may be upon its mark before the shot flies
        sought = {go.target for friend in me.view.friends(me.figure) if (go := me.view.movement(friend).go)}
        foes.sort(key=lambda foe: (me.urgency(foe), foe.name in sought))
    if me.wanted:
        foes.sort(key=lambda foe: foe.name not in me.wanted)
    risky = []
    for foe in foes:
        if _endangers_friends(me, foe):
            risky.append(foe)
        elif _can_hit(me, foe, weapon):
            return foe
    return None if me.temperament.careful else next((f for f in risky if _can_hit(me, f, weapon)), None)


def _can_hit(me: Situation, foe: Figure, weapon: Weapon) -> bool:
    shot = Attack(me.figure, foe, weapon, shot=True)
    if not foe.opposes(me.figure) or out_of_reach(me.view, shot):
        return False
    return not proof_against(me.figure, foe, weapon) and could_hit(me.view, shot)


def _endangers_friends(me: Situation, foe: Figure) -> bool:
    """A shot may find anyone in the target's melee range."""
    view, figure = me.view, me.figure
    if foe.status.charging and view.clock.segment >= me.plan.now.score:  # it moves before the shot flies
        beside = view.index.until_moved(("within a run", foe), partial(_within_a_run, me, foe))
    else:
        beside = reach.foes_in_range(view, foe) if foe.opposes(figure) else reach.neighbours(view, foe)
    team = figure.identity.team
    return bool(beside) and any(each.identity.team == team and each is not figure for each in beside)


def _within_a_run(me: Situation, charger: Figure) -> Sequence[Figure]:
    run = me.view.rules.pace(charger) + MELEE_RANGE
    near = reach.Company(me.view, me.view.foes(charger)).within(charger, run)
    return [each for each in near if charger.gap_to(each) < run]
