"""Turns events into log lines that show every roll and sum. The terminal and the window both use it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from game.battle import events as ev
from game.battle.components import Fate, Status
from game.content.phrases import counted, term, terms

_MAX_DICE_SHOWN = 6
_MORALE = {"hold": "hold", "fall back": "fall back", "flee": "flee", "surrender": "give up"}
_USES = {"spell": "casts {}", "wand": "uses a {}", "potion": "drinks a {}", "turning": "tries to {}"}
_ATTACKS = {
    "melee": "strikes at {target}",
    "missile": "shoots at {target}",
    "stray": "shoots into the melee, and finds {target}",
    "opportunity": "takes an opening on {target}",
}


class Die(NamedTuple):
    sides: int
    face: int

    def __str__(self) -> str:
        return f"d{self.sides}[{self.face}]"


Breakdown = tuple[str | Die, ...]  # the dice and sums behind a result, shown in brackets


@dataclass(frozen=True, slots=True)
class LogLine:
    who: str
    action: str
    result: str = ""
    breakdown: Breakdown = ()
    minor: bool = False  # a detail that a short log can leave out

    def __str__(self) -> str:
        text = f"{self.who} {self.action}".strip() + (f": {self.result}" if self.result else "")
        return f"{text} ({''.join(map(str, self.breakdown))})" if self.breakdown else text


def _dice(sides: int, faces: Iterable[int], bonus: int = 0) -> Breakdown:
    rolled = list(faces)
    if len(rolled) > _MAX_DICE_SHOWN:
        shown: list[str | Die] = [f"{len(rolled)}d{sides}: {' + '.join(map(str, rolled))}"]
    else:
        shown = [piece for face in rolled for piece in (" + ", Die(sides, face))][1:]
    total = f" = {sum(rolled) + bonus}"
    return (*shown, term(bonus) + total) if rolled else ()


def _attack(event: ev.RolledToHit) -> LogLine:
    bonus = sum(number for _, number in event.bonuses)
    die: Breakdown = (Die(20, event.roll),)
    action = _ATTACKS[event.kind].format(target=event.target)
    if event.turned_over:
        die = (f"{event.roll} (20 − {20 - event.roll})",)
        action = f"misses, and the shot strays at {event.target}"
    total = f"{terms(event.bonuses)} = {event.roll + bonus}" if event.bonuses else ""
    why = ", ".join(reason for reason, _ in event.ac_terms)
    armour = f"AC {event.ac}" + (f" ({why})" if why else "")
    working = (*die, f"{total} against {event.needed + bonus} for {armour}")
    return LogLine(event.who, action, "hit" if event.hit else "miss", working)


def _injury(event: ev.Injured) -> LogLine:
    added = event.each_die * len(event.faces)
    *dice, _ = _dice(event.sides, event.faces)
    total = sum(event.faces) + added - event.resistance
    sum_text = f"{term(added)}{term(-event.resistance, 'resistance')} = {total}".replace("-", "−")
    return LogLine(event.who, f"takes {event.amount}", f"{max(0, event.hp)} power left", (*dice, sum_text))


def _initiative(event: ev.InitiativeRolled | ev.ActionChanged, action: str, delay: int) -> LogLine:
    if not event.using:
        return LogLine(event.who, "has no action", breakdown=(Die(6, event.roll),), minor=True)
    total = event.roll + event.modifier + delay
    moved = f", so {event.score}" if total != event.score else ""
    speed = term(event.modifier + event.quickened, event.using) + term(-event.quickened, "quick")
    sum_text = f"{speed}{term(delay, 'to change')} = {total}{moved}"
    working = (Die(6, event.roll), sum_text) if event.roll else ()
    return LogLine(event.who, action, f"segment {event.score}", working)


def _morale(event: ev.MoraleChecked) -> LogLine:
    working: Breakdown = ()
    if event.roll is not None:
        total = event.roll + sum(number for _, number in event.modifiers)
        working = (Die(100, event.roll), f"{terms(event.modifiers)} = {total}, holds up to {event.score}")
    return LogLine(event.who, "(morale)", _MORALE[event.result], working)


def _duel(event: ev.PsionicAttack) -> LogLine:
    action, against = (
        f"attacks {event.target} with {event.attack}",
        f"against {event.defence or 'no defence'}",
    )
    if event.roll is None:
        return LogLine(event.who, action, "", (f"{against}: {event.target} loses {event.loss}",))
    working = (Die(100, event.roll), f" {against}, kills up to {event.chance}")
    return LogLine(event.who, action, "hit" if event.roll <= event.chance else "miss", working)


def _sighting(event: ev.Sighted) -> LogLine:
    fate = event.figure[Status].fate
    if fate is not Fate.FIGHTING:
        return LogLine(event.who, "is found fallen" if fate is Fate.DOWN else "is found to have surrendered")
    return LogLine(event.who, "is seen again" if event.again else "is sighted", minor=event.again)


def narrate(event: ev.Event) -> LogLine | None:
    match event:
        case ev.RolledToHit():
            return _attack(event)
        case ev.RolledAccuracy():
            action = _ATTACKS[event.kind].format(target=event.target)
            working = (*_dice(6, event.faces), f" against {event.needed}")
            return LogLine(event.who, action, "hit" if event.hit else "miss", working)
        case ev.RolledEvasion():
            working = (*_dice(6, event.faces), f" against {event.needed}")
            return LogLine(event.who, "defends", "evades" if event.evaded else "fails", working)
        case ev.Injured():
            return _injury(event)
        case ev.RolledOff():
            return LogLine(event.who, "(roll-off)", str(event.roll), minor=True)
        case ev.TurnOrderSet():
            return LogLine(event.sides[0], "(first turn)", breakdown=(f"then {', '.join(event.sides[1:])}",))
        case ev.TurnStarted():
            return LogLine(event.who, "takes its turn", minor=True)
        case ev.Prepared(on=True):
            return LogLine(event.who, f"prepares to {event.advantage}")
        case ev.Prepared(wasted=True):
            return LogLine(event.who, f"wastes its preparation to {event.advantage}")
        case ev.FellShort():
            return LogLine(event.who, f"falls short of {event.target}")
        case ev.Damaged():
            note = (f"{', ' if event.faces else ''}{event.note}",) if event.note else ()
            working = _dice(event.sides, event.faces, event.bonus) + note
            return LogLine(event.who, f"takes {event.amount}", f"{max(0, event.hp)} hp left", working)
        case ev.Healed():
            working = _dice(event.sides, event.faces, event.bonus)
            return LogLine(event.who, f"is healed of {event.amount}", f"{event.hp} hp", working)
        case ev.SaveRolled():
            working = (Die(20, event.roll), f" against {event.needed}")
            return LogLine(event.who, "rolls to save", "saves" if event.saved else "fails", working)
        case ev.InitiativeRolled():
            return _initiative(event, "rolls", 0)
        case ev.SideInitiativeRolled():
            working = (f"{event.roller} rolls " if event.roller else "", Die(6, event.roll))
            return LogLine(event.who, "(initiative)", f"segment {event.score}", working)
        case ev.Parrying(on=True):
            return LogLine(event.who, "parries")
        case ev.PsionicAttack():
            return _duel(event)
        case ev.ActionChanged():
            return _initiative(event, f"changes to {event.using}", 1)
        case ev.MoraleChecked():
            return _morale(event)
        case ev.SurpriseRolled():
            result = f"loses {counted(event.segments, 'segment')}" if event.segments else "alert"
            return LogLine(event.who, "(surprise)", result, (Die(6, event.roll),))
        case ev.QuotaRolled():
            action = f"can affect {event.number} (of {event.up_to} hit dice or less)"
            return LogLine(event.who, action, "", _dice(event.sides, event.faces, event.bonus))
        case ev.Moved():
            return LogLine(event.who, f"moves to {list(event.to)}", minor=True)
        case ev.ActionHeld():
            return LogLine(event.who, "cannot act yet", breakdown=(event.why,))
        case ev.WeaponDrawn():
            return LogLine(event.who, f"readies the {event.weapon}", minor=True)
        case ev.CastingChanged(on=True):
            return LogLine(event.who, "begins a spell")
        case ev.Charging(on=True):
            return LogLine(event.who, "charges")
        case ev.SpellCast():
            return LogLine(event.who, _USES.get(event.kind, "uses {}").format(event.spell))
        case ev.ZoneRemoved():
            return LogLine("", f"The {event.zone} {'burns away' if event.burnt else 'is gone'}")
        case ev.ChangedSide():
            return LogLine(event.who, f"goes over to {event.side}")
        case ev.ImagesChanged():
            return LogLine(event.who, f"has {event.images or 'no'} image{'s' * (event.images != 1)}")
        case ev.FlightChanged():
            return LogLine(event.who, "takes wing" if event.on else "lands", minor=True)
        case ev.Drained():
            return LogLine(event.who, f"is drained to level {event.level}", f"{max(0, event.hp)} hp left")
        case ev.Dispelled():
            working = (Die(100, event.roll), f", ends it up to {event.chance}")
            result = "ends" if event.ended else "fails"
            return LogLine(event.who, f"works against {event.what}", result, working)
        case ev.TurnUndeadRolled():
            working = (Die(20, event.roll), f" against {event.needed}")
            return LogLine(event.who, f"confronts the {event.undead}", event.result, working)
        case ev.MissileCaught():
            return LogLine(event.who, f"catches the {event.weapon}")
        case ev.SpellSpoiled():
            return LogLine(event.who, f"loses {event.spell}", "spoiled")
        case ev.SpellLapsed():
            return LogLine(event.who, f"lets {event.spell} lapse", breakdown=(event.why,))
        case ev.Immune():
            return LogLine(event.who, f"is untouched by {event.spell}")
        case ev.ConditionChanged():
            return LogLine(event.who, f"is {'' if event.on else 'no longer '}{event.condition}")
        case ev.Followed():
            return LogLine(event.who, f"{'turns with' if event.circling else 'follows'} {event.target}")
        case ev.DoorUsed():
            return LogLine(event.who, f"{'opens' if event.open else 'closes'} a door")
        case ev.Rallying():
            return LogLine(event.who, "calls on the others to stand")
        case ev.NerveChanged():
            return LogLine(event.who, "rallies" if event.nerve == "steady" else f"is {event.nerve}")
        case ev.Fell():
            return LogLine(event.who, "falls", "down")
        case ev.Surrendered():
            return LogLine(event.who, "surrenders")
        case ev.LeftMap():
            return LogLine(event.who, "escapes" if event.escaped else "leaves the field")
        case ev.Arrived(reinforcement=True):
            return LogLine(event.who, "arrives")
        case ev.Arrived():
            return LogLine(event.who, event.ruling or "is put on the table", "", ("the referee's ruling",))
        case ev.ArrivalDelayed():
            return LogLine(event.who, "cannot arrive yet", breakdown=(event.why,))
        case ev.Sighted():
            return _sighting(event)
        case ev.LostSight():
            return LogLine(event.who, "is lost from sight", minor=True)
        case ev.Conceded():
            return LogLine(event.who, "gives up the fight", breakdown=(event.why,) if event.why else ())
        case ev.GoalProgressed():
            return LogLine(event.side, f"· {event.words}")
        case ev.OrderSkipped():
            return LogLine(event.who, "skips an order", breakdown=(event.why,))
        case ev.BattleEnded():
            verdict = f"Victory for {' and '.join(event.winners)}" if event.winner else "The battle is a draw"
            return LogLine("", verdict, breakdown=(event.why,) if event.why else ())
    return None
