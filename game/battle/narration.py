"""Events in words, with every roll and its sum. The terminal and the window's log both use it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from game.battle import events as ev
from game.battle.components import Fate, Status
from game.content.notation import signed

_MOST_DICE_SHOWN = 6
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


Working = tuple[str | Die, ...]


@dataclass(frozen=True, slots=True)
class Telling:
    who: str
    deed: str
    result: str = ""
    working: Working = ()
    minor: bool = False  # a detail that a short log can leave out

    def __str__(self) -> str:
        text = f"{self.who} {self.deed}".strip() + (f": {self.result}" if self.result else "")
        return f"{text} ({''.join(map(str, self.working))})" if self.working else text


def term(number: int, reason: str = "") -> str:
    return f" {signed(number)[0]} {abs(number)} {reason}".rstrip() if number else ""


def terms(parts: ev.Terms) -> str:
    return "".join(term(number, reason) for reason, number in parts)


def _dice(sides: int, faces: Iterable[int], bonus: int) -> Working:
    rolled = list(faces)
    if len(rolled) > _MOST_DICE_SHOWN:
        shown: list[str | Die] = [f"{len(rolled)}d{sides}: {' + '.join(map(str, rolled))}"]
    else:
        shown = [piece for face in rolled for piece in (" + ", Die(sides, face))][1:]
    total = f" = {sum(rolled) + bonus}"
    return (*shown, term(bonus) + total) if rolled else ()


def _attack(event: ev.RolledToHit) -> Telling:
    bonus = sum(number for _, number in event.bonuses)
    die: Working = (Die(20, event.roll),)
    deed = _ATTACKS[event.kind].format(target=event.target)
    if event.turned_over:
        die = (f"{event.roll} (20 − {20 - event.roll})",)
        deed = f"misses, and the shot strays at {event.target}"
    total = f"{terms(event.bonuses)} = {event.roll + bonus}" if event.bonuses else ""
    why = ", ".join(reason for reason, _ in event.ac_terms)
    armour = f"AC {event.ac}" + (f" ({why})" if why else "")
    working = (*die, f"{total} against {event.needed + bonus} for {armour}")
    return Telling(event.who, deed, "hit" if event.hit else "miss", working)


def _injury(event: ev.Injured) -> Telling:
    added = event.each_die * len(event.faces)
    *dice, _ = _dice(event.sides, event.faces, 0)
    total = sum(event.faces) + added - event.resistance
    sum_ = f"{term(added)}{term(-event.resistance, 'resistance')} = {total}".replace("-", "−")
    return Telling(event.who, f"takes {event.amount}", f"{max(0, event.hp)} power left", (*dice, sum_))


def _timing(event: ev.Initiative | ev.Changed, deed: str, delay: int) -> Telling:
    if not event.using:
        return Telling(event.who, "has no action", working=(Die(6, event.roll),), minor=True)
    total = event.roll + event.modifier + delay
    moved = f", so {event.score}" if total != event.score else ""
    speed = term(event.modifier + event.quickened, event.using) + term(-event.quickened, "quick")
    sum_ = f"{speed}{term(delay, 'to change')} = {total}{moved}"
    return Telling(
        event.who, deed, f"segment {event.score}", (Die(6, event.roll), sum_) if event.roll else ()
    )


def _morale(event: ev.MoraleChecked) -> Telling:
    working: Working = ()
    if event.roll is not None:
        total = event.roll + sum(number for _, number in event.modifiers)
        working = (Die(100, event.roll), f"{terms(event.modifiers)} = {total}, holds up to {event.score}")
    return Telling(event.who, "(morale)", _MORALE[event.result], working)


def _duel(event: ev.Duelled) -> Telling:
    deed, against = f"attacks {event.target} with {event.attack}", f"against {event.defence or 'no defence'}"
    if event.roll is None:
        return Telling(event.who, deed, "", (f"{against}: {event.target} loses {event.loss}",))
    working = (Die(100, event.roll), f" {against}, kills up to {event.chance}")
    return Telling(event.who, deed, "hit" if event.roll <= event.chance else "miss", working)


def _sighting(event: ev.Sighted) -> Telling:
    fate = event.figure[Status].fate
    if fate is not Fate.FIGHTING:
        return Telling(event.who, "is found fallen" if fate is Fate.DOWN else "is found to have surrendered")
    return Telling(event.who, "is seen again" if event.again else "is sighted", minor=event.again)


def _ending(event: ev.Ended) -> Telling:
    verdict = f"Victory for {' and '.join(event.winners)}" if event.winner else "The battle is a draw"
    return Telling("", verdict, working=(event.why,) if event.why else ())


def tell(event: ev.Event) -> Telling | None:
    match event:
        case ev.RolledToHit():
            return _attack(event)
        case ev.RolledAccuracy():
            deed = _ATTACKS[event.kind].format(target=event.target)
            working = (*_dice(6, event.faces, 0), f" against {event.needed}")
            return Telling(event.who, deed, "hit" if event.hit else "miss", working)
        case ev.RolledEvasion():
            working = (*_dice(6, event.faces, 0), f" against {event.needed}")
            return Telling(event.who, "defends", "evades" if event.evaded else "fails", working)
        case ev.Injured():
            return _injury(event)
        case ev.RolledOff():
            return Telling(event.who, "(roll-off)", str(event.roll), minor=True)
        case ev.TurnsSet():
            return Telling(event.sides[0], "(first turn)", working=(f"then {', '.join(event.sides[1:])}",))
        case ev.TurnBegan():
            return Telling(event.who, "takes its turn", minor=True)
        case ev.Prepared(on=True):
            return Telling(event.who, f"prepares to {event.advantage}")
        case ev.Prepared(wasted=True):
            return Telling(event.who, f"wastes its preparation to {event.advantage}")
        case ev.FellShort():
            return Telling(event.who, f"falls short of {event.target}")
        case ev.Damaged():
            note = (f"{', ' if event.faces else ''}{event.note}",) if event.note else ()
            working = _dice(event.sides, event.faces, event.bonus) + note
            return Telling(event.who, f"takes {event.amount}", f"{max(0, event.hp)} hp left", working)
        case ev.Healed():
            working = _dice(event.sides, event.faces, event.bonus)
            return Telling(event.who, f"is healed of {event.amount}", f"{event.hp} hp", working)
        case ev.Saved():
            working = (Die(20, event.roll), f" against {event.needed}")
            return Telling(event.who, "rolls to save", "saves" if event.saved else "fails", working)
        case ev.Initiative():
            return _timing(event, "rolls", 0)
        case ev.SideRolled():
            working = (f"{event.roller} rolls " if event.roller else "", Die(6, event.roll))
            return Telling(event.who, "(initiative)", f"segment {event.score}", working)
        case ev.Parrying(on=True):
            return Telling(event.who, "parries")
        case ev.Duelled():
            return _duel(event)
        case ev.Changed():
            return _timing(event, f"changes to {event.using}", 1)
        case ev.MoraleChecked():
            return _morale(event)
        case ev.Surprise():
            result = (
                f"loses {event.segments} segment{'s' * (event.segments > 1)}" if event.segments else "alert"
            )
            return Telling(event.who, "(surprise)", result, (Die(6, event.roll),))
        case ev.Counted():
            working = _dice(event.sides, event.faces, event.bonus)
            return Telling(
                event.who, f"can affect {event.number} (of {event.up_to} hit dice or less)", "", working
            )
        case ev.Moved():
            return Telling(event.who, f"moves to {list(event.to)}", minor=True)
        case ev.Held():
            return Telling(event.who, "cannot act yet", working=(event.why,))
        case ev.Drew():
            return Telling(event.who, f"readies the {event.weapon}", minor=True)
        case ev.Chanting(on=True):
            return Telling(event.who, "begins a spell")
        case ev.Charging(on=True):
            return Telling(event.who, "charges")
        case ev.Cast():
            return Telling(event.who, _USES.get(event.kind, "uses {}").format(event.spell))
        case ev.ZoneGone():
            return Telling("", f"The {event.zone} {'burns away' if event.burnt else 'is gone'}")
        case ev.ChangedSide():
            return Telling(event.who, f"goes over to {event.side}")
        case ev.Mirrored():
            return Telling(
                event.who, f"has {event.images or 'no'} {'image' if event.images == 1 else 'images'}"
            )
        case ev.Flew():
            return Telling(event.who, "takes wing" if event.on else "lands", minor=True)
        case ev.Drained():
            return Telling(event.who, f"is drained to level {event.level}", f"{max(0, event.hp)} hp left")
        case ev.Dispelled():
            working = (Die(100, event.roll), f", ends it up to {event.chance}")
            return Telling(
                event.who, f"works against {event.what}", "ends" if event.ended else "fails", working
            )
        case ev.Rebuked():
            working = (Die(20, event.roll), f" against {event.needed}")
            return Telling(event.who, f"confronts the {event.undead}", event.result, working)
        case ev.Caught():
            return Telling(event.who, f"catches the {event.weapon}")
        case ev.Spoiled():
            return Telling(event.who, f"loses {event.spell}", "spoiled")
        case ev.Lapsed():
            return Telling(event.who, f"lets {event.spell} lapse", working=(event.why,))
        case ev.Unharmed():
            return Telling(event.who, f"is untouched by {event.spell}")
        case ev.Afflicted():
            return Telling(event.who, f"is {'' if event.on else 'no longer '}{event.condition}")
        case ev.Followed():
            return Telling(event.who, f"{'turns with' if event.circling else 'follows'} {event.target}")
        case ev.DoorWorked():
            return Telling(event.who, f"{'opens' if event.open else 'closes'} a door")
        case ev.Rallying():
            return Telling(event.who, "calls on the others to stand")
        case ev.Shaken():
            return Telling(event.who, "rallies" if event.nerve == "steady" else f"is {event.nerve}")
        case ev.Fell():
            return Telling(event.who, "falls", "down")
        case ev.Surrendered():
            return Telling(event.who, "surrenders")
        case ev.Left():
            return Telling(event.who, "escapes" if event.escaped else "leaves the field")
        case ev.Arrived(reinforcement=True):
            return Telling(event.who, "arrives")
        case ev.Arrived():
            return Telling(
                event.who, event.ruling or "is put on the table", working=("the referee's ruling",)
            )
        case ev.Delayed():
            return Telling(event.who, "cannot arrive yet", working=(event.why,))
        case ev.Sighted():
            return _sighting(event)
        case ev.LostSight():
            return Telling(event.who, "is lost from sight", minor=True)
        case ev.Conceded():
            return Telling(event.who, "gives up the fight", working=(event.why,) if event.why else ())
        case ev.Progressed():
            return Telling(event.side, f"· {event.words}")
        case ev.Skipped():
            return Telling(event.who, "skips an order", working=(event.why,))
        case ev.Ended():
            return _ending(event)
    return None
