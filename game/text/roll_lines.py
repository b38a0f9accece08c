"""The log's lines for rolls, with every die and sum."""

from collections.abc import Iterable

from game.battle import events as ev
from game.content.notation import signed
from game.content.phrases import counted, term, terms
from game.rules.manoeuvres.shove_and_trip import EVEN
from game.text.log_line import Breakdown, Die, LineKind, LogLine

_MAX_DICE_SHOWN = 6
_MORALE = {"hold": "hold", "fall back": "fall back", "flee": "flee", "surrender": "give up"}
ATTACK_VERBS = {
    "melee": "strikes at {target}",
    "missile": "shoots at {target}",
    "flask": "throws at {target}",
    "stray": "shoots into the melee, and finds {target}",
    "opportunity": "takes an opening on {target}",
}


def dice_breakdown(sides: int, faces: Iterable[int], bonus: int = 0) -> Breakdown:
    rolled = list(faces)
    if len(rolled) > _MAX_DICE_SHOWN:
        shown: list[str | Die] = [f"{len(rolled)} dice of {sides} sides: {' + '.join(map(str, rolled))}"]
    else:
        shown = [piece for face in rolled for piece in (" + ", Die(sides, face))][1:]
    total = f" = {sum(rolled) + bonus}" if bonus or len(rolled) > 1 else ""
    return (*shown, term(bonus) + total) if rolled else ()


def hit_or_miss(who: str, action: str, hit: bool, working: Breakdown) -> LogLine:
    result, kind = ("hit", LineKind.HIT) if hit else ("miss", LineKind.PLAIN)
    return LogLine(who, action, result, working, kind=kind)


def defence_line(who: str, action: str, success: str, worked: bool, working: Breakdown) -> LogLine:
    result, kind = (success, LineKind.RELIEF) if worked else ("fails", LineKind.LOSS)
    return LogLine(who, action, result, working, kind=kind)


def attack_line(event: ev.RolledToHit, hidden: bool) -> LogLine:
    bonus = sum(number for _, number in event.bonuses)
    die: Breakdown = (Die(20, event.roll),)
    action = ATTACK_VERBS[event.kind].format(target=event.target)
    if event.turned_over:
        die = ("the miss of ", Die(20, 20 - event.roll), f" turns over to {event.roll}")
        action = f"misses, and the shot strays at {event.target}"
    total = f"{terms(event.bonuses)} = {event.roll + bonus}" if event.bonuses else ""
    why = ", ".join(reason for reason, _ in event.ac_terms)
    needs = f", needs {event.needed + bonus} to hit armour class {event.ac}" + f" ({why})" * bool(why)
    return hit_or_miss(event.who, action, event.hit, (*die, total + needs * (not hidden)))


def manoeuvre_line(event: ev.Shoved | ev.Tripped) -> LogLine:
    bonus = sum(number for _, number in event.bonuses)
    total = f"{terms(event.bonuses)} = {event.roll + bonus}" if event.bonuses else ""
    working = (Die(20, event.roll), f"{total}, needs {EVEN}")
    action = f"tries to {event.name} {event.target}"
    if event.success:
        return LogLine(event.who, action, "succeeds", working, kind=LineKind.HIT)
    reason = "there is no room" if event.roll >= event.needed else "a 1 always fails" * (event.roll == 1)
    return LogLine(event.who, action, "fails", working, reason=reason)


def two_dice(event: ev.RolledAccuracy | ev.RolledEvasion, hidden: bool) -> Breakdown:
    """A build's accuracy and evasion would give away its power."""
    return (*dice_breakdown(6, event.faces), f", needs {event.needed}" * (not hidden))


def duration_dice(event: ev.ConditionChanged) -> Breakdown:
    bonus = event.rounds - sum(event.faces) * event.times
    if event.times == 1:
        return dice_breakdown(event.sides, event.faces, bonus)
    return (*dice_breakdown(event.sides, event.faces), f", × {event.times}{term(bonus)}")


def points_left(hp: int, hidden: bool) -> str:
    if hidden:
        return ""
    return f"down to {signed(hp)}" if hp < 0 else f"{counted(hp, 'hit point')} left"


def damage_line(event: ev.Damaged, hidden: bool) -> LogLine:
    # A blow that slays outright has no dice, and its amount is the hit points that were left.
    untold = hidden and not event.faces and event.hp <= 0
    action = "takes a mortal wound" if untold else f"takes {event.amount}"
    left, working = points_left(event.hp, hidden), dice_breakdown(event.sides, event.faces, event.bonus)
    return LogLine(event.who, action, left, working, kind=LineKind.WOUND, reason=event.note)


def injury_line(event: ev.Injured, hidden: bool) -> LogLine:
    action = f"takes {event.amount}"
    if hidden:  # the dice, beside the amount, would give its resistance
        return LogLine(event.who, action, kind=LineKind.WOUND)
    added = event.each_die * len(event.faces)
    *dice, _ = dice_breakdown(event.sides, event.faces)
    total = sum(event.faces) + added - event.resistance
    sum_text = f"{term(added)}{term(-event.resistance, 'resistance')} = {total}".replace("-", "−")
    left = f"{max(0, event.hp)} power left"
    return LogLine(event.who, action, left, (*dice, sum_text), kind=LineKind.WOUND)


def initiative_line(event: ev.InitiativeRolled | ev.ActionChanged, action: str, delay: int) -> LogLine:
    if not event.using:
        return LogLine(event.who, "has no action", breakdown=(Die(6, event.roll),), minor=True)
    total = event.roll + event.modifier + delay
    moved = f", {'so' if total > event.score else 'but waits for'} segment {event.score}" * (
        total != event.score
    )
    speed = term(event.modifier + event.quickened, event.using) + term(-event.quickened, "quick")
    sum_text = f"{speed}{term(delay, 'to change')} = {total}{moved}"
    working = (Die(6, event.roll), sum_text) if event.roll else ()
    return LogLine(event.who, action, f"segment {event.score}", working, kind=LineKind.TIMING)


def morale_line(event: ev.MoraleChecked) -> LogLine:
    working: Breakdown = ()
    if event.roll is not None:
        total = event.roll + sum(number for _, number in event.modifiers)
        sum_text = f"{terms(event.modifiers)} = {total}" if event.modifiers else ""
        working = (Die(100, event.roll), f"{sum_text}, needs {event.score} or less")
    kind = LineKind.RELIEF if event.result == "hold" else LineKind.LOSS
    return LogLine(group_title(event), "must check morale", _MORALE[event.result], working, kind=kind)


def psionic_line(event: ev.PsionicAttack) -> LogLine:
    action, against = (
        f"attacks {event.target} with {event.attack}",
        f"against {event.defence or 'no defence'}",
    )
    if event.roll is None:
        return LogLine(event.who, action, reason=f"{against}: {event.target} loses {event.loss}")
    working = (Die(100, event.roll), f" {against}, kills on {event.chance} or less")
    return hit_or_miss(event.who, action, event.roll <= event.chance, working)


def turning_needs(entry: str) -> str:
    """The turning table has a number, a letter where no roll is needed, or a dash."""
    if entry.isdigit():
        return f"needs {entry}"
    return "cannot fail" if entry[:1].isalpha() else "cannot succeed"


def group_title(event: ev.MoraleChecked | ev.SurpriseRolled) -> str:
    """Such as "Garrison (watch)", or the side alone."""
    return f"{event.who} ({event.group})" if event.group else event.who
