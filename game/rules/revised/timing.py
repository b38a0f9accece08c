"""Scores: the segment in which each action lands."""

from game.battle.components import NEVER, SEGMENTS, Timing
from game.battle.figure import Figure
from game.battle.orders import Act, Verb
from game.battle.table import Table
from game.content.records import Weapon
from game.rules.magic import spell_of

WEAPON_VERBS = (Verb.STRIKE, Verb.SHOOT, Verb.CHARGE, Verb.SET)


def pace(figure: Figure) -> float:
    return 2.0 * figure.profile.move


def speed(weapon: Weapon) -> int:
    if weapon.natural:
        return 1
    return (weapon.factor + 1) // 2 if weapon.speed is None else weapon.speed


def weapon_modifier(figure: Figure, weapon: Weapon) -> int:
    return max(0, speed(weapon) - weapon.plus - max(0, figure.profile.reaction))


def weapon_of(figure: Figure, act: Act) -> Weapon:
    assert act.using
    in_hand = figure.gear.in_hand
    return in_hand if in_hand.title == act.using else figure.profile.weapon(act.using)


def casting_left(table: Table, figure: Figure, act: Act) -> int:
    """Segments. What was done in earlier rounds, or in the surprise, counts only toward the same spell."""
    plan = table.plan(figure)
    same = plan.settled.act and (plan.settled.act.verb, plan.settled.act.using) == (act.verb, act.using)
    return spell_of(table, figure, act).time - (plan.progress if same else 0)


def modifier(table: Table, figure: Figure, act: Act) -> int:
    if act.verb is Verb.CAST:
        return max(0, casting_left(table, figure, act) - max(0, figure.profile.reaction))
    return weapon_modifier(figure, weapon_of(figure, act)) if act.verb in WEAPON_VERBS else 0


def quickened(table: Table, figure: Figure, act: Act) -> int:
    """What dexterity and magic have taken off the modifier."""
    if act.verb is Verb.CAST:
        return casting_left(table, figure, act) - modifier(table, figure, act)
    return speed(weapon_of(figure, act)) - modifier(table, figure, act) if act.verb in WEAPON_VERBS else 0


def score(table: Table, figure: Figure, act: Act, die: int) -> int:
    """A charge's is only the earliest that it may land; it also has to arrive."""
    clock = table.clock
    if clock.round == 0:
        unfinished = act.verb is Verb.CAST and casting_left(table, figure, act) > 1
        return NEVER if unfinished else clock.segment
    if act.verb is Verb.CAST and spell_of(table, figure, act).time >= SEGMENTS:
        return SEGMENTS if casting_left(table, figure, act) <= SEGMENTS else NEVER
    return min(SEGMENTS, die + modifier(table, figure, act))


def is_new_target_only(old: Act | None, new: Act) -> bool:
    return old is not None and (old.verb, old.using) == (new.verb, new.using)


def changed_score(table: Table, figure: Figure, act: Act, die: int) -> int:
    """Another weapon or another kind of action costs a segment."""
    plain = score(table, figure, act, die)
    return NEVER if plain == NEVER else max(min(SEGMENTS, plain + 1), table.clock.segment + 1)


def due_from(timing: Timing, attacks_made: int = 0) -> int:
    """The figure's own segment: the first in which its next blow, shot or spell may come."""
    spread = timing.act.spread if timing.act else ()
    return max(timing.score, timing.held, spread[min(attacks_made, len(spread) - 1)] if spread else 0)


def pending(table: Table, figure: Figure) -> Act | None:
    """Its action, if that is still to come this round."""
    return table.plan(figure).now.act if not figure.status.spent and figure.able else None
