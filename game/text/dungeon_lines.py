"""The log's lines for what is tried, found and taken in a dungeon."""

from game.battle import events as ev
from game.battle.components import FeatureKind
from game.battle.events import Check
from game.content.phrases import listed, some_listed
from game.text.log_line import Die, LineKind, LogLine

# For each check: what is tried, and the words for a success and a failure.
_CHECKS = {
    Check.PICK: ("tries to pick the lock", "it opens", "it holds"),
    Check.FORCE: ("tries to force the {}", "it gives way", "it holds"),
    Check.DISARM: ("tries to disarm the trap", "disarmed", "still set"),
    Check.HIDE: ("tries to hide", "hidden", "fails"),
    Check.CREEP: ("tries to make no sound", "silent", "fails"),
    Check.LISTEN: ("rolls to hear", "succeeds", "fails"),
    Check.FIND_TRAP: ("rolls to find a trap", "succeeds", "fails"),
    Check.FIND_DOOR: ("rolls to find a secret door", "succeeds", "fails"),
    Check.SPRING: ("touches a trap", "it springs", "it does not spring"),
}


def dungeon_line(event: ev.Event) -> LogLine | None:
    match event:
        case ev.Checked():
            return _check_line(event)
        case ev.Roused():
            who = some_listed(event.figures) if event.figures else event.group
            verb = "is" if len(event.figures) <= 1 else "are"
            return LogLine("", f"{who} {verb} roused", reason=event.why)
        case ev.Tried():
            return LogLine(event.who, f"tries the {event.what}", str(event.state), kind=LineKind.LOSS)
        case ev.Unlocked():
            action = f"unlocks the {event.what} with the {event.key}" if event.key else "lifts the bar"
            return LogLine(event.who, action)
        case ev.DoorSwung():
            return LogLine("", f"A door swings {'open' if event.open else 'shut'}")
        case ev.Searched():
            return LogLine(event.who, "searches", plural="search")
        case ev.Listened():
            result = "something is there" if event.heard else "nothing is heard"
            return LogLine(event.who, "listens at the door", result)
        case ev.Found():
            what = "a secret door" if event.what is FeatureKind.DOOR else "a trap"
            return LogLine(event.who, f"finds {what}", event.kind, kind=LineKind.HIT)
        case ev.TrapSprung():
            action = "goes into the open pit" if event.again else "springs a trap"
            return LogLine(event.who, action, event.kind, kind=LineKind.LOSS)
        case ev.TrapAttacked():
            result, kind = ("hit", LineKind.LOSS) if event.hit else ("miss", LineKind.RELIEF)
            return LogLine(
                event.who, f"is in the way of the {event.kind}", result, (Die(20, event.roll),), kind=kind
            )
        case ev.LootTaken():
            things = [f"{event.gold:,} gold"] * bool(event.gold) + list(event.items)
            action = f"searches {event.source}" if event.source else "opens the chest"
            if not things:
                return LogLine(event.who, action, "nothing", minor=bool(event.source))
            return LogLine(event.who, action, listed(things), kind=LineKind.HIT)
        case ev.Said():
            return LogLine("", event.text, kind=LineKind.STORY)
        case ev.LightSpent():
            action = f"lights the {event.item} afresh" if event.relit else f"has burnt out the {event.item}"
            return LogLine(event.who, action, kind=LineKind.PLAIN if event.relit else LineKind.LOSS)
        case ev.PartyStopped() if event.why:
            return LogLine("", event.why.removesuffix("."), minor=not event.done)
        case ev.FoesBeaten():
            return LogLine("", f"No foe is left. {event.side} may stay for the treasure", kind=LineKind.STORY)
    return None


def _check_line(event: ev.Checked) -> LogLine:
    action, success, failure = _CHECKS[event.what]
    working = Die(event.sides, event.roll), f", needs {event.needed} or less"
    is_good = event.success != (event.what is Check.SPRING)
    return LogLine(
        event.who,
        action.format("chest" if event.door is None else "door"),
        success if event.success else failure,
        working,
        kind=LineKind.HIT if is_good else LineKind.PLAIN,
    )
