"""Turns events into log lines that show every roll and sum. The terminal and the window both use it."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from game.battle import events as ev
from game.battle.components import DEAD_AT, Fate, Nerve, Status
from game.board.geometry import COMPASS
from game.content.notation import signed
from game.content.phrases import counted, listed, term, terms
from game.rules.manoeuvres.conditions import STOPPED
from game.rules.manoeuvres.shove_and_trip import EVEN
from game.text.monster_powers import shown_text

_MAX_DICE_SHOWN = 6
_MORALE = {"hold": "hold", "fall back": "fall back", "flee": "flee", "surrender": "give up"}
_USES = {"spell": "casts {}", "wand": "uses a {}", "potion": "drinks a {}", "turning": "tries to {}"}
_USES |= {"scroll": "reads a {}", "flask": "smashes the {}"}
_ATTACKS = {
    "melee": "strikes at {target}",
    "missile": "shoots at {target}",
    "flask": "throws at {target}",
    "stray": "shoots into the melee, and finds {target}",
    "opportunity": "takes an opening on {target}",
}


class Die(NamedTuple):
    sides: int
    face: int

    def __str__(self) -> str:
        return f"d{self.sides}[{self.face}]"


Breakdown = tuple[str | Die, ...]  # the dice and sums behind a result, shown in brackets


class LineKind(Enum):
    """What a line tells of, so that nothing has to read its words."""

    PLAIN = auto()
    TIMING = auto()  # a roll that only says when somebody acts
    HIT = auto()  # an attack or an attempt has worked
    WOUND = auto()
    LOSS = auto()  # a fall, a lost spell, or a failed defence
    RELIEF = auto()  # harm is escaped or mended


@dataclass(frozen=True, slots=True)
class LogLine:
    who: str
    action: str
    result: str = ""
    breakdown: Breakdown = ()
    minor: bool = False  # a detail that a short log can leave out
    kind: LineKind = LineKind.PLAIN
    reason: str = ""  # why it happened, in words
    plural: str = ""  # the action of several figures, if a run of such lines may become one

    def __str__(self) -> str:
        text = f"{self.who} {self.action}".strip() + (f": {self.result}" if self.result else "")
        details = ", ".join(filter(None, ["".join(map(str, self.breakdown)), self.reason]))
        return f"{text} ({details})" if details else text


def _dice(sides: int, faces: Iterable[int], bonus: int = 0) -> Breakdown:
    rolled = list(faces)
    if len(rolled) > _MAX_DICE_SHOWN:
        shown: list[str | Die] = [f"{len(rolled)} dice of {sides} sides: {' + '.join(map(str, rolled))}"]
    else:
        shown = [piece for face in rolled for piece in (" + ", Die(sides, face))][1:]
    total = f" = {sum(rolled) + bonus}" if bonus or len(rolled) > 1 else ""
    return (*shown, term(bonus) + total) if rolled else ()


def _hit_or_miss(who: str, action: str, hit: bool, working: Breakdown) -> LogLine:
    result, kind = ("hit", LineKind.HIT) if hit else ("miss", LineKind.PLAIN)
    return LogLine(who, action, result, working, kind=kind)


def _defence(who: str, action: str, success: str, worked: bool, working: Breakdown) -> LogLine:
    result, kind = (success, LineKind.RELIEF) if worked else ("fails", LineKind.LOSS)
    return LogLine(who, action, result, working, kind=kind)


def _attack(event: ev.RolledToHit, hidden: bool) -> LogLine:
    bonus = sum(number for _, number in event.bonuses)
    die: Breakdown = (Die(20, event.roll),)
    action = _ATTACKS[event.kind].format(target=event.target)
    if event.turned_over:
        die = ("the miss of ", Die(20, 20 - event.roll), f" turns over to {event.roll}")
        action = f"misses, and the shot strays at {event.target}"
    total = f"{terms(event.bonuses)} = {event.roll + bonus}" if event.bonuses else ""
    why = ", ".join(reason for reason, _ in event.ac_terms)
    needs = f", needs {event.needed + bonus} to hit armour class {event.ac}" + f" ({why})" * bool(why)
    return _hit_or_miss(event.who, action, event.hit, (*die, total + needs * (not hidden)))


def _manoeuvre(event: ev.Shoved | ev.Tripped) -> LogLine:
    bonus = sum(number for _, number in event.bonuses)
    total = f"{terms(event.bonuses)} = {event.roll + bonus}" if event.bonuses else ""
    working = (Die(20, event.roll), f"{total}, needs {EVEN}")
    action = f"tries to {event.name} {event.target}"
    if event.success:
        return LogLine(event.who, action, "succeeds", working, kind=LineKind.HIT)
    reason = "there is no room" if event.roll >= event.needed else "a 1 always fails" * (event.roll == 1)
    return LogLine(event.who, action, "fails", working, reason=reason)


def _two_dice(event: ev.RolledAccuracy | ev.RolledEvasion, hidden: bool) -> Breakdown:
    """A build's accuracy and evasion would give away its power."""
    return (*_dice(6, event.faces), f", needs {event.needed}" * (not hidden))


def _points_left(hp: int, hidden: bool) -> str:
    return "" if hidden else f"{counted(max(0, hp), 'hit point')} left"


def _damage(event: ev.Damaged, hidden: bool) -> LogLine:
    # A blow that slays outright has no dice, and its amount is the hit points that were left.
    untold = hidden and not event.faces and event.hp <= 0
    action = "takes a mortal wound" if untold else f"takes {event.amount}"
    left, working = _points_left(event.hp, hidden), _dice(event.sides, event.faces, event.bonus)
    return LogLine(event.who, action, left, working, kind=LineKind.WOUND, reason=event.note)


def _injury(event: ev.Injured, hidden: bool) -> LogLine:
    action = f"takes {event.amount}"
    if hidden:  # the dice, beside the amount, would give its resistance
        return LogLine(event.who, action, kind=LineKind.WOUND)
    added = event.each_die * len(event.faces)
    *dice, _ = _dice(event.sides, event.faces)
    total = sum(event.faces) + added - event.resistance
    sum_text = f"{term(added)}{term(-event.resistance, 'resistance')} = {total}".replace("-", "−")
    left = f"{max(0, event.hp)} power left"
    return LogLine(event.who, action, left, (*dice, sum_text), kind=LineKind.WOUND)


def _initiative(event: ev.InitiativeRolled | ev.ActionChanged, action: str, delay: int) -> LogLine:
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


def _morale(event: ev.MoraleChecked) -> LogLine:
    working: Breakdown = ()
    if event.roll is not None:
        total = event.roll + sum(number for _, number in event.modifiers)
        sum_text = f"{terms(event.modifiers)} = {total}" if event.modifiers else ""
        working = (Die(100, event.roll), f"{sum_text}, needs {event.score} or less")
    kind = LineKind.RELIEF if event.result == "hold" else LineKind.LOSS
    return LogLine(event.who, "must check morale", _MORALE[event.result], working, kind=kind)


def _duel(event: ev.PsionicAttack) -> LogLine:
    action, against = (
        f"attacks {event.target} with {event.attack}",
        f"against {event.defence or 'no defence'}",
    )
    if event.roll is None:
        return LogLine(event.who, action, reason=f"{against}: {event.target} loses {event.loss}")
    working = (Die(100, event.roll), f" {against}, kills on {event.chance} or less")
    return _hit_or_miss(event.who, action, event.roll <= event.chance, working)


def _turning_needs(entry: str) -> str:
    """The turning table has a number, a letter where no roll is needed, or a dash."""
    if entry.isdigit():
        return f"needs {entry}"
    return "cannot fail" if entry[:1].isalpha() else "cannot succeed"


def _sighting(event: ev.Sighted) -> LogLine:
    fate = event.figure[Status].fate
    if fate is Fate.PETRIFIED:
        return LogLine(event.who, "is found turned to stone")
    if fate is not Fate.FIGHTING:
        return LogLine(event.who, "is found fallen" if fate is Fate.DOWN else "is found to have surrendered")
    if event.again:
        return LogLine(event.who, "is seen again", minor=True)
    return LogLine(event.who, "is sighted", plural="are sighted")


def narrate(event: ev.Event, hidden: Container[str] = ()) -> LogLine | None:
    """`hidden` names the figures whose hit points and armour class the reader may not know."""
    match event:
        case ev.RolledToHit():
            return _attack(event, event.target in hidden)
        case ev.RolledAccuracy():
            action = _ATTACKS[event.kind].format(target=event.target)
            return _hit_or_miss(event.who, action, event.hit, _two_dice(event, event.who in hidden))
        case ev.RolledEvasion():
            working = _two_dice(event, event.who in hidden)
            return _defence(event.who, "defends", "evades", event.evaded, working)
        case ev.Injured():
            return _injury(event, event.who in hidden)
        case ev.RolledOff():
            return LogLine(event.who, "rolls for the first turn", str(event.roll), minor=True)
        case ev.TurnOrderSet():
            return LogLine(event.sides[0], "will play first", reason=f"then {', '.join(event.sides[1:])}")
        case ev.TurnStarted():
            return LogLine(event.who, "takes its turn", minor=True)
        case ev.Prepared(on=True):
            return LogLine(event.who, f"prepares to {event.advantage}")
        case ev.Prepared(wasted=True):
            return LogLine(event.who, f"wastes its preparation to {event.advantage}")
        case ev.FellShort():
            return LogLine(event.who, f"falls short of {event.target}")
        case ev.Damaged():
            return _damage(event, event.who in hidden)
        case ev.Healed():
            working = _dice(event.sides, event.faces, event.bonus)
            now = "" if event.who in hidden else f"now {counted(event.hp, 'hit point')}"
            return LogLine(event.who, f"is healed of {event.amount}", now, working, kind=LineKind.RELIEF)
        case ev.SaveRolled():
            working = (Die(20, event.roll), f", needs {event.needed}")
            return _defence(event.who, "rolls to save", "saves", event.saved, working)
        case ev.InitiativeRolled():
            return _initiative(event, "rolls initiative", 0)
        case ev.SideInitiativeRolled():
            working = (f"{event.roller} rolls " if event.roller else "", Die(6, event.roll))
            return LogLine(event.who, "will act", f"segment {event.score}", working, kind=LineKind.TIMING)
        case ev.Parrying(on=True):
            return LogLine(event.who, "parries")
        case ev.GuardChanged(on=True):
            return LogLine(event.who, "stands guard", plural="stand guard")
        case ev.Stopped():
            return LogLine(event.who, f"is stopped by {event.by}", kind=LineKind.LOSS)
        case ev.Shoved() | ev.Tripped():
            return _manoeuvre(event)
        case ev.PsionicAttack():
            return _duel(event)
        case ev.ActionChanged():
            return _initiative(event, f"changes to {event.using}", 1)
        case ev.MoraleChecked():
            return _morale(event)
        case ev.SurpriseRolled():
            result = f"loses {counted(event.segments, 'segment')}" if event.segments else "alert"
            return LogLine(event.who, "may be surprised", result, (Die(6, event.roll),))
        case ev.QuotaRolled():
            action = f"can affect {event.number}" + f" (of {event.up_to} hit dice or less)" * bool(
                event.up_to
            )
            return LogLine(event.who, action, "", _dice(event.sides, event.faces, event.bonus))
        case ev.Moved():
            return LogLine(event.who, f"moves to {list(event.to)}", minor=True)
        case ev.ActionHeld():
            return LogLine(event.who, "cannot act yet", reason=event.why)
        case ev.WeaponDrawn():
            return LogLine(event.who, f"readies the {event.weapon}", minor=True)
        case ev.Dropped():
            return LogLine(event.who, f"drops the {listed(event.items)}")
        case ev.Took(items=()):
            return LogLine(event.who, f"finds nothing to take{f' on {event.source}' * bool(event.source)}")
        case ev.Took(source=""):
            return LogLine(event.who, f"picks up the {listed(event.items)}")
        case ev.Took():
            return LogLine(event.who, f"takes the {listed(event.items)} from {event.source}")
        case ev.Gave():
            return LogLine(event.who, f"gives the {event.item} to {event.target}")
        case ev.Equipped():
            return LogLine(event.who, f"{'makes ready' if event.on else 'puts away'} the {event.item}")
        case ev.ThingLaid():
            return LogLine("", f"The {event.item} lies at {list(event.at)}", minor=True)
        case ev.CastingChanged(on=True):
            return LogLine(event.who, "begins a spell")
        case ev.Charging(on=True):
            return LogLine(event.who, "charges")
        case ev.SpellCast():
            return LogLine(event.who, _USES.get(event.kind, "uses {}").format(event.spell))
        case ev.ConcentrationChanged():
            action = f"{'concentrates' if event.on else 'stops concentrating'} on {event.spell}"
            return LogLine(event.who, action, reason=event.why)
        case ev.Called():
            return LogLine(event.who, f"will be answered in round {event.due}")
        case ev.Disbelieved():
            return LogLine(event.who, f"sees through {event.target}", "an illusion", kind=LineKind.RELIEF)
        case ev.CaughtInZone():
            return LogLine(event.who, f"is caught by the {event.zone}", kind=LineKind.LOSS)
        case ev.ZoneRemoved(waited=True):
            return LogLine("", f"The {event.zone} is gone", reason="both sides waited for it to end")
        case ev.ZoneRemoved():
            return LogLine("", f"The {event.zone} {'burns away' if event.burnt else 'is gone'}")
        case ev.ChangedSide():
            return LogLine(event.who, f"goes over to {event.side}")
        case ev.ImagesChanged():
            return LogLine(event.who, f"has {event.images or 'no'} image{'s' * (event.images != 1)}")
        case ev.FlightChanged():
            return LogLine(event.who, "takes wing" if event.on else "lands", minor=True)
        case ev.Drained():
            left = _points_left(event.hp, event.who in hidden)
            return LogLine(event.who, f"is drained to level {event.level}", left, kind=LineKind.WOUND)
        case ev.PowerShown():
            return LogLine(event.who, shown_text(event))
        case ev.Struggled():
            working = (Die(20, event.roll), f", needs {event.needed}")
            return _defence(event.who, "struggles", "breaks free", event.freed, working)
        case ev.Resized():
            return LogLine(
                event.who,
                "grows" if event.grew else "splits in two",
                _points_left(event.hp, event.who in hidden),
            )
        case ev.ShapeChanged():
            return LogLine(event.who, f"becomes a {event.shape}" if event.shape else "is itself again")
        case ev.AssassinationRolled():
            working = (Die(100, event.roll), f", needs {event.chance} or less" * (event.target not in hidden))
            result, kind = ("succeeds", LineKind.HIT) if event.success else ("fails", LineKind.PLAIN)
            return LogLine(event.who, f"tries to kill {event.target} outright", result, working, kind=kind)
        case ev.Dispelled():
            working = (Die(100, event.roll), f", needs {event.chance} or less")
            result, kind = ("ends", LineKind.HIT) if event.ended else ("fails", LineKind.LOSS)
            return LogLine(event.who, f"works against {event.what}", result, working, kind=kind)
        case ev.TurnUndeadRolled():
            working = (Die(20, event.roll), f", {_turning_needs(event.needed)}")
            return LogLine(event.who, f"confronts the {event.undead}", event.result, working)
        case ev.HitPointsLent():
            gains = f"gains {'some' if event.who in hidden else event.amount} hit points for a while"
            return LogLine(event.who, gains if event.amount > 0 else "is back to its own hit points")
        case ev.Absorbed():
            result = "it is used up" if event.used_up else f"it absorbs {event.amount}"
            return LogLine(event.who, f"is saved by the {event.item}", result, kind=LineKind.RELIEF)
        case ev.ThrownAtGround():
            working = Die(20, event.roll), f", needs {event.needed}"
            return _hit_or_miss(event.who, "throws at a spot on the ground", event.hit, working)
        case ev.Scattered():
            way = COMPASS[(event.roll - 1) % len(COMPASS)]
            return LogLine(event.who, f"sends the {event.flask} wide", f"to the {way}", (Die(8, event.roll),))
        case ev.MissileCaught():
            return LogLine(event.who, f"catches the {event.weapon}")
        case ev.SpellSpoiled():
            return LogLine(event.who, f"loses {event.spell}", "spoiled", kind=LineKind.LOSS)
        case ev.SpellLapsed():
            return LogLine(event.who, f"lets {event.spell} lapse", reason=event.why)
        case ev.ResistanceRolled():
            working = (Die(100, event.roll), f", needs {event.chance} or less")
            return _defence(event.who, f"may resist {event.spell}", "resists", event.resisted, working)
        case ev.EffectRolled():
            needs = f", needs {event.needs}" if event.needs and event.who not in hidden else ""
            return LogLine(event.who, event.what, event.result, (*_dice(event.sides, event.faces, 0), needs))
        case ev.Immune():
            return LogLine(event.who, f"is untouched by {event.spell}")
        case ev.ConditionChanged(quiet=False) if event.condition != STOPPED.name:  # its cause has a line
            state = "no longer " * (not event.on) + event.condition
            return LogLine(event.who, f"is {state}", plural=f"are {state}")
        case ev.Followed():
            return LogLine(event.who, f"{'turns with' if event.circling else 'follows'} {event.target}")
        case ev.DoorUsed():
            return LogLine(event.who, f"{'opens' if event.open else 'closes'} a door")
        case ev.Rallying():
            return LogLine(event.who, "calls on the others to stand")
        case ev.NerveChanged(nerve=Nerve.STEADY):
            return LogLine(event.who, "rallies", plural="rally")
        case ev.NerveChanged():
            return LogLine(event.who, f"is {event.nerve}", plural=f"are {event.nerve}")
        case ev.Fell():
            return LogLine(event.who, "falls", "down", kind=LineKind.LOSS)
        case ev.Dying() | ev.Bled():
            left = (
                ""
                if event.who in hidden
                else f"at {signed(event.hp) if event.hp else 0}, dead at {signed(DEAD_AT)}"
            )
            action = "is dying" if isinstance(event, ev.Dying) else "bleeds"
            return LogLine(event.who, action, left, kind=LineKind.LOSS)
        case ev.Tended():
            return LogLine(event.who, f"binds {event.target}'s wounds")
        case ev.Bound():
            return LogLine(event.who, "has stopped bleeding", "bound", kind=LineKind.RELIEF)
        case ev.Died():
            return LogLine(event.who, "dies", "dead", kind=LineKind.LOSS, reason=event.why)
        case ev.Regenerating():
            return LogLine(event.who, "is not dead, and its wounds will close")
        case ev.StruckFallen():
            return LogLine(event.who, f"uses the {event.weapon} on the fallen {event.target}")
        case ev.Rose():
            left = "" if event.who in hidden else counted(event.hp, "hit point")
            return LogLine(event.who, "rises again", left, kind=LineKind.RELIEF)
        case ev.Surrendered():
            return LogLine(event.who, "surrenders", plural="surrender")
        case ev.Petrified():
            return LogLine(event.who, "is a statue", "out of the fight", kind=LineKind.LOSS)
        case ev.LeftMap(vanished=True):
            return LogLine(event.who, "vanishes", plural="vanish")
        case ev.LeftMap():
            return LogLine(event.who, "escapes" if event.escaped else "leaves the field")
        case ev.Arrived() if event.how:
            return LogLine(event.who, event.how)
        case ev.Arrived(reinforcement=True):
            return LogLine(event.who, "arrives", plural="arrive")
        case ev.Arrived():
            ruling = "is changed" if event.ruling and event.who in hidden else event.ruling
            return LogLine(event.who, ruling or "is put on the table", reason="the referee's ruling")
        case ev.ArrivalDelayed():
            return LogLine(event.who, "cannot arrive yet", reason=event.why)
        case ev.Sighted():
            return _sighting(event)
        case ev.LostSight():
            return LogLine(event.who, "is lost from sight", minor=True)
        case ev.Conceded():
            return LogLine(event.who, "gives up the fight", reason=event.why)
        case ev.GoalProgressed():
            return LogLine(event.side, f"· {event.words}")
        case ev.OrderSkipped():
            return LogLine(event.who, "skips an order", reason=event.why)
        case ev.BattleEnded():
            verdict = f"Victory for {' and '.join(event.winners)}" if event.winner else "The battle is a draw"
            return LogLine("", verdict, reason=event.why)
    return None
