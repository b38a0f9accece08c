"""Turns each event into a line of the log. The terminal and the window both use it."""

from collections.abc import Container

from game.battle import events as ev
from game.battle.components import DEAD_AT, Fate, Nerve, Status
from game.board.geometry import COMPASS
from game.content.notation import signed
from game.content.phrases import counted, listed
from game.rules.manoeuvres.conditions import STOPPED
from game.text.dungeon_lines import dungeon_line
from game.text.log_line import Die, LineKind, LogLine
from game.text.monster_powers import shown_text
from game.text.roll_lines import (
    ATTACK_VERBS,
    attack_line,
    damage_line,
    defence_line,
    dice_breakdown,
    duration_dice,
    group_title,
    hit_or_miss,
    initiative_line,
    injury_line,
    manoeuvre_line,
    morale_line,
    points_left,
    psionic_line,
    turning_needs,
    two_dice,
)
from game.text.ruling_lines import called_save_line, dice_line, ruling_line

_USES = {"spell": "casts {}", "wand": "uses a {}", "potion": "drinks a {}", "turning": "tries to {}"}
_USES |= {"scroll": "reads a {}", "flask": "smashes the {}"}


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
            return attack_line(event, event.target in hidden)
        case ev.RolledAccuracy():
            action = ATTACK_VERBS[event.kind].format(target=event.target)
            return hit_or_miss(event.who, action, event.hit, two_dice(event, event.who in hidden))
        case ev.RolledEvasion():
            working = two_dice(event, event.who in hidden)
            return defence_line(event.who, "defends", "evades", event.evaded, working)
        case ev.Injured():
            return injury_line(event, event.who in hidden)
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
            return damage_line(event, event.who in hidden)
        case ev.Healed():
            working = dice_breakdown(event.sides, event.faces, event.bonus)
            now = "" if event.who in hidden else f"now {counted(event.hp, 'hit point')}"
            return LogLine(event.who, f"is healed of {event.amount}", now, working, kind=LineKind.RELIEF)
        case ev.Ruled():
            return ruling_line(event)
        case ev.DiceRolled():
            return dice_line(event)
        case ev.SaveCalled():
            return called_save_line(event, event.who in hidden)
        case ev.SaveRolled():
            working = (Die(20, event.roll), f", needs {event.needed}")
            action = "rolls to save" + f" against {event.against}" * bool(event.against)
            return defence_line(event.who, action, "saves", event.saved, working)
        case ev.InitiativeRolled():
            return initiative_line(event, "rolls initiative", 0)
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
            return manoeuvre_line(event)
        case ev.PsionicAttack():
            return psionic_line(event)
        case ev.ActionChanged():
            return initiative_line(event, f"changes to {event.using}", 1)
        case ev.MoraleChecked():
            return morale_line(event)
        case ev.SurpriseRolled():
            result = f"loses {counted(event.segments, 'segment')}" if event.segments else "alert"
            return LogLine(group_title(event), "may be surprised", result, (Die(6, event.roll),))
        case ev.QuotaRolled():
            action = f"can affect {event.number}" + f" (of {event.up_to} hit dice or less)" * bool(
                event.up_to
            )
            return LogLine(event.who, action, "", dice_breakdown(event.sides, event.faces, event.bonus))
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
        case ev.SpellCast(reflected=False):  # a reflection has a line of its own
            return LogLine(event.who, _USES.get(event.kind, "uses {}").format(event.spell))
        case ev.ConcentrationChanged():
            action = f"{'concentrates' if event.on else 'stops concentrating'} on {event.spell}"
            return LogLine(event.who, action, reason=event.why)
        case ev.Called():
            return LogLine(event.who, f"has called for help, which will come in round {event.due}")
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
            left = points_left(event.hp, event.who in hidden)
            return LogLine(event.who, f"is drained to level {event.level}", left, kind=LineKind.WOUND)
        case ev.PowerShown():
            return LogLine(event.who, shown_text(event))
        case ev.Struggled():
            working = (Die(20, event.roll), f", needs {event.needed}")
            return defence_line(event.who, "struggles", "breaks free", event.freed, working)
        case ev.Resized():
            return LogLine(
                event.who,
                "grows" if event.grew else "splits in two",
                points_left(event.hp, event.who in hidden),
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
            working = (Die(20, event.roll), f", {turning_needs(event.needed)}")
            return LogLine(event.who, f"confronts the {event.undead}", event.result, working)
        case ev.HitPointsLent():
            gains = f"gains {'some' if event.who in hidden else event.amount} hit points for a while"
            return LogLine(event.who, gains if event.amount > 0 else "is back to its own hit points")
        case ev.Absorbed():
            result = "it is used up" if event.used_up else f"it absorbs {event.amount}"
            return LogLine(event.who, f"is saved by the {event.item}", result, kind=LineKind.RELIEF)
        case ev.ThrownAtGround():
            working = Die(20, event.roll), f", needs {event.needed}"
            return hit_or_miss(event.who, "throws at a spot on the ground", event.hit, working)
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
            return defence_line(event.who, f"may resist {event.spell}", "resists", event.resisted, working)
        case ev.EffectRolled():
            needs = f", needs {event.needs}" if event.needs and event.who not in hidden else ""
            return LogLine(
                event.who, event.what, event.result, (*dice_breakdown(event.sides, event.faces, 0), needs)
            )
        case ev.Immune():
            return LogLine(event.who, f"is untouched by {event.spell}")
        case ev.ConditionChanged(quiet=False) if event.condition != STOPPED.name:  # its cause has a line
            state = "no longer " * (not event.on) + event.condition
            if event.faces and event.who not in hidden:
                return LogLine(event.who, f"is {state}", counted(event.rounds, "round"), duration_dice(event))
            return LogLine(event.who, f"is {state}", plural=f"are {state}")
        case ev.Followed():
            return LogLine(event.who, f"{'turns with' if event.circling else 'follows'} {event.target}")
        case ev.DoorUsed():
            return LogLine(event.who, f"{'opens' if event.open else 'closes'} a door")
        case ev.Rallying():
            return LogLine(event.who, "calls on the others to stand")
        case ev.NerveChanged(at_bay=True):
            return LogLine(event.who, "is cornered, and turns at bay", plural="are cornered, and turn at bay")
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
        case ev.PickedUp():
            return LogLine(event.who, f"picks up {event.target}")
        case ev.LaidDown():
            return LogLine(
                event.who, f"drops {event.target}" if event.dropped else f"puts {event.target} down"
            )
        case ev.TakenOffMap():
            return LogLine(event.who, f"carries {event.target} off the field", kind=LineKind.RELIEF)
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
        case ev.RetreatOrdered():
            return LogLine(event.who, "will retreat" if event.on else "will fight on")
        case ev.GoalProgressed():
            return LogLine(event.side, f"· {event.words}")
        case ev.OrderSkipped():
            return LogLine(event.who, "skips an order", reason=event.why)
        case ev.PlayedOn():
            return LogLine("", "The battle goes on", reason="the referee's ruling")
        case ev.BattleEnded():
            verdict = f"Victory for {' and '.join(event.winners)}" if event.winner else "The battle is a draw"
            return LogLine("", verdict, reason=event.why)
    return dungeon_line(event)
