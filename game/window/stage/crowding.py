"""Works out which figures would hide another, so that their miniatures can shrink."""

import math
from collections.abc import Iterable, Iterator

import esper

from game.battle.components import Fate
from game.window.stage.components import Actor, Crowding, Seen

SHRINK_SECONDS, GROW_SECONDS = 0.1, 0.2  # from one crowding to the next
GROW_DELAY = 0.8  # seconds with nobody moving, so that those who pass by do not make a figure pulse
_INTERVAL = 0.08  # seconds between looks at where everyone stands


def crowding_of(actors: Iterable[Actor]) -> Iterator[tuple[Actor, Crowding]]:
    """For each actor that stands in sight. One that is between squares counts as on the nearest."""
    standing = [(actor, round(actor.at[0]), round(actor.at[1])) for actor in _standing(actors)]
    taken = {(x + i, y + j) for actor, x, y in standing for i in range(actor.span) for j in range(actor.span)}
    for actor, x, y in standing:
        span = actor.span
        behind = [(x + i, y - j) for i in range(span) for j in range(1, 2 + actor.flying)]
        if not taken.isdisjoint(behind):
            yield actor, Crowding.IN_FRONT
        elif not taken.isdisjoint([(x + i, y + j) for i in (-1, span) for j in range(-1, span + 1)]):
            yield actor, Crowding.BESIDE
        else:
            in_column = any((x + i, y + span) in taken for i in range(span))
            yield actor, Crowding.BESIDE if in_column else Crowding.ALONE


def _standing(actors: Iterable[Actor]) -> list[Actor]:
    gone, visible = (Fate.DOWN, Fate.FLED), Seen.NOW  # an enum's member is slow to look up
    return [actor for actor in actors if actor.seen is visible and actor.fate not in gone]


class CrowdingSystem(esper.Processor):
    """Eases each actor's `crowding`. It shrinks at once, but grows only when all have come to rest."""

    def __init__(self) -> None:
        self._since_look, self._still_for = math.inf, 0.0
        self._places: object = None
        self._changing: list[tuple[Actor, Crowding]] = []

    def process(self, seconds: float) -> None:
        self._since_look += seconds
        if self._since_look >= _INTERVAL:
            self._look()
        self._still_for += seconds
        if not self._changing:
            return
        growth = max(0, min(seconds, self._still_for - GROW_DELAY)) / GROW_SECONDS
        for actor, wanted in self._changing:
            least, most = actor.crowding - growth, actor.crowding + seconds / SHRINK_SECONDS
            actor.crowding = max(least, min(most, wanted))
        self._changing = [(actor, wanted) for actor, wanted in self._changing if actor.crowding != wanted]

    def _look(self) -> None:
        actors = _standing(actor for _, actor in esper.get_component(Actor))
        places = [(a.name, round(a.at[0]), round(a.at[1]), a.span, a.flying) for a in actors]
        self._since_look = 0
        if places != self._places:
            self._places, self._still_for = places, 0
            self._changing = [pair for pair in crowding_of(actors) if pair[0].crowding != pair[1]]
