"""Who felled each figure, and what killed it. The statistics and the fates both read this."""

from dataclasses import dataclass

from game.battle import events as ev
from game.battle.components import Fate, Status
from game.rules.dying import WOUNDS


@dataclass(slots=True)
class Fall:
    by: str  # who took its last hit point
    cause: str
    finished_by: str = ""  # who killed it as it lay, if that was someone else


def _dealer(wound: ev.Damaged) -> str:
    return wound.by * (wound.by != wound.who)


class FallTracker:
    def __init__(self) -> None:
        self.falls: dict[str, Fall] = {}  # of the figures that are down
        self._wounds: dict[str, list[ev.Damaged]] = {}  # from the one that took the last hit point

    def add(self, event: ev.Event) -> None:
        match event:
            case ev.Damaged() if event.hp <= 0 or event.who in self.falls:
                self._wounds.setdefault(event.who, []).append(event)
            case ev.Healed() if event.hp > 0:
                self._wounds.pop(event.who, None)
            case ev.Fell() if wounds := self._wounds.get(event.who):
                self.falls[event.who] = Fall(_dealer(wounds[0]), wounds[0].cause or WOUNDS)
            case ev.Dying() | ev.Regenerating():
                self._wounds.pop(event.who, None)  # it has survived these
            case ev.Died():
                self._add_death(event)
            case ev.Arrived() if event.figure[Status].fate is Fate.DOWN:
                pass  # a ruling has left it lying
            case ev.Rose() | ev.Arrived():
                self.falls.pop(event.who, None)
                self._wounds.pop(event.who, None)

    def _add_death(self, death: ev.Died) -> None:
        fall = self.falls.setdefault(death.who, Fall("", WOUNDS))
        wounds = (each for each in self._wounds.get(death.who, ()) if death.why in (WOUNDS, each.cause))
        if wound := next(wounds, None):
            fall.cause, fall.finished_by = wound.cause or WOUNDS, _dealer(wound) * (wound.by != fall.by)
        elif death.why != WOUNDS:
            fall.cause = death.why
