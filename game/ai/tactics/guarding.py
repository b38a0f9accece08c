"""Standing guard in front of a frail friend, or protecting it, against foes who would run past."""

from game.ai.tactics import melee
from game.ai.tactics.situation import Orders, Situation, quiet_for
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import STRIKE, Act
from game.board.geometry import MELEE_RANGE
from game.rules import reach

_MAX_FOES = 8
_MAX_WARD_GAP = 30  # feet
_MAX_QUIET_ROUNDS = 1


def _is_frail(me: Situation, friend: Figure) -> bool:
    """A caster or a shooter that would not last as long in melee as this figure."""
    keeps_out = friend.profile.temperament.keeps_back or not friend.gear.in_hand.melee
    return friend.able and keeps_out and friend.health.hp < me.figure.health.hp


def _runners(me: Situation, ward: Figure) -> list[Figure]:
    """The foes that nobody holds, that pick their prey, and that could get to the friend this round."""
    view = me.view
    return [
        foe
        for foe in me.hurtable_foes[:_MAX_FOES]
        if foe.profile.temperament.prey != "nearest" and not foe.profile.temperament.shoots
        if not me.threat_rank(foe) and foe.steady and not reach.foes_in_range(view, foe)
        if foe.gap_to(ward) <= SEGMENTS * view.rules.pace(foe, charging=True) and me.sees(foe)
    ]


def shield_friend(me: Situation) -> Orders:
    """It guards where it stands if that is in the foe's way, and otherwise goes to the friend."""
    view, figure = me.view, me.figure
    if me.close_foes or me.unarmed or not figure.steady or quiet_for(view, _MAX_QUIET_ROUNDS):
        return []
    near = (each for each in view.friends(figure) if figure.gap_to(each) <= _MAX_WARD_GAP)
    ward = min((each for each in near if _is_frail(me, each)), key=lambda f: f.health.hp, default=None)
    if not ward or not (runners := _runners(me, ward)):
        return []
    foe = min(runners, key=ward.gap_to)
    weapon, detour = (
        melee.best_weapon(me, foe).title,
        foe.gap_to(figure) + figure.gap_to(ward) - foe.gap_to(ward),
    )
    if detour <= MELEE_RANGE and foe.gap_to(figure) < foe.gap_to(ward):
        why = f"It stands guard between {foe.name} and {ward.name}."
        act = Act(me.name, STRIKE, using=weapon, why=why, guards=True)
    else:
        why = f"It protects {ward.name} from {foe.name}."
        act = Act(me.name, STRIKE, using=weapon, why=why, guards=True, ward=ward.name)
    return [] if view.refusal(act) else [*me.halt(), act]


def update(me: Situation) -> Orders:
    """Once no foe is left to run past, it stops keeping its blow back."""
    if not me.assailants or not me.may_change or me.plan.intercepted:
        return []
    loose = (foe for foe in me.foes[:_MAX_FOES] if foe.rate and not reach.foes_in_range(me.view, foe))
    return [] if any(not me.threat_rank(foe) for foe in loose) else melee.fight(me)
