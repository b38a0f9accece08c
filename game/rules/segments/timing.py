"""A figure's action, and when it is due."""

from collections.abc import Iterator

from game.battle.battle import Battle
from game.battle.components import NEVER, Plan, Timing
from game.battle.figure import Figure
from game.battle.orders import CAST, CHARGE, PSIONIC, SET, SHOOT, STRIKE, Act, Verb
from game.battle.state import BattleState
from game.content.catalogue.records import Weapon
from game.rules.magic import spell_of
from game.rules.simple_actions import SIMPLE_ACTIONS

WEAPON_VERBS = (STRIKE, SHOOT, CHARGE, SET)


def pending_act(state: BattleState, figure: Figure) -> Act | None:
    """The figure's action, if it is still to come this round."""
    return state.plan(figure).now.act if figure.able and not figure.status.spent else None


def pending_acts(battle: Battle, verb: Verb) -> Iterator[tuple[Figure, Act]]:
    for figure, plan in battle.fighting(Plan):
        if (act := plan.now.act) and act.verb is verb and not figure.status.spent and figure.able:
            yield figure, act


def label(act: Act) -> str:
    return act.using if act.using and act.verb not in SIMPLE_ACTIONS else act.verb.value


def title_of(act: Act) -> str:
    """An action's name on the track."""
    if act.guards:
        return "Protect" if act.ward else "Guard"
    return (label(act) if act.verb in (CAST, PSIONIC) else act.verb).capitalize()


def weapon_of(figure: Figure, act: Act) -> Weapon:
    assert act.using
    in_hand = figure.gear.in_hand
    return in_hand if in_hand.title == act.using else figure.profile.weapon(act.using)


def can_be_spoiled(state: BattleState, figure: Figure, act: Act | None) -> bool:
    return bool(act and act.verb is CAST and spell_of(state, figure, act).kind == "spell")


def strikes_last(figure: Figure, act: Act) -> bool:
    return act.guards or ("strikes-last" in figure.profile.traits and act.verb in WEAPON_VERBS)


def is_same_action(old: Act | None, new: Act) -> bool:
    return old is not None and old.verb is new.verb and old.using == new.using and old.guards == new.guards


def casting_left(state: BattleState, figure: Figure, act: Act) -> int:
    """In segments. Progress from earlier rounds, or from surprise, counts only toward the same spell."""
    plan = state.plan(figure)
    return spell_of(state, figure, act).time - plan.progress * is_same_action(plan.settled.act, act)


def surprise_score(state: BattleState, figure: Figure, act: Act) -> int:
    """In a segment of surprise anything lands at once, but for a spell or a wand that needs more."""
    unfinished = act.verb is CAST and casting_left(state, figure, act) > 1
    return NEVER if unfinished else state.clock.segment


def due_from(timing: Timing, attacks_made: int = 0) -> int:
    """The figure's own segment: the first in which its next blow, shot or spell may come."""
    due = timing.score if timing.score > timing.held else timing.held
    if timing.act and (spread := timing.act.spread):
        return max(due, spread[min(attacks_made, len(spread) - 1)])
    return due
