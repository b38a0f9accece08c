"""What moves the stage on in each frame."""

import math

import esper

from game.battle.components import Fate
from game.board.geometry import direction
from game.window.stage.components import Actor, Hinge, Life, Motion, Patch, Seen

NUDGE, ALTITUDE = 0.2, 0.45  # squares
FLINCH_SECONDS, TOPPLE_SECONDS, VANISH_SECONDS, DOOR_SECONDS = 0.35, 0.4, 0.5, 0.3
CLIMB_SECONDS, SPREAD_SECONDS, DODGE_SECONDS = 0.3, 0.6, 0.5
_SLIVER, _GLANCE = 0.012, 0.1  # seconds


class Walking(esper.Processor):
    def process(self, seconds: float) -> None:
        for _, (actor, motion) in esper.get_components(Actor, Motion):
            if not motion.route:
                continue
            left = seconds * motion.squares_a_second
            while motion.route and left > 0:
                (x, y), (to_x, to_y) = actor.at, motion.route[0]
                far = math.hypot(to_x - x, to_y - y)
                if far > 0.5:
                    actor.face(direction((0, 0), (round(to_x - x), round(to_y - y))))
                if far <= left:
                    actor.at = motion.route.pop(0)
                else:
                    actor.at = x + (to_x - x) * left / far, y + (to_y - y) * left / far
                motion.walked += min(far, left)
                left -= far


class Gesturing(esper.Processor):
    def process(self, seconds: float) -> None:
        for _, motion in esper.get_component(Motion):
            if not (motion.gesture or motion.flinch or motion.topple or motion.dodge or motion.vanish):
                continue
            motion.flinch = max(0, motion.flinch - seconds / FLINCH_SECONDS)
            motion.topple = max(0, motion.topple - seconds / TOPPLE_SECONDS)
            motion.dodge = max(0, motion.dodge - seconds / DODGE_SECONDS)
            motion.vanish = max(0, motion.vanish - seconds / VANISH_SECONDS)
            left = seconds
            while motion.gesture and left > 0:
                pose, lasts = motion.gesture.pop(0)
                if lasts > left:
                    motion.gesture.insert(0, (pose, lasts - left))
                left -= lasts


class Jostling(esper.Processor):
    """It looks at everyone, so it lets slivers of time add up, and only glances at a settled crowd."""

    def __init__(self) -> None:
        self._owed, self._settled = 0.0, False

    def process(self, seconds: float) -> None:
        self._owed += seconds
        if self._owed >= (_GLANCE if self._settled else _SLIVER):
            self._jostle(seconds if self._settled else self._owed)
            self._owed = 0

    def _jostle(self, seconds: float) -> None:
        self._settled = True
        fighting, now = Fate.FIGHTING, Seen.NOW  # an enum's member is slow to look up
        actors = [
            each for _, each in esper.get_component(Actor) if each.fate is fighting and each.seen is now
        ]
        taken = {actor.at for actor in actors}
        for actor in actors:
            x, y = actor.at
            in_file = (x, y - 1) in taken or (x, y + 1) in taken
            wanted = (NUDGE if y % 2 else -NUDGE) if in_file else 0
            if actor.nudge != wanted:
                actor.nudge += max(-seconds, min(seconds, wanted - actor.nudge))
                self._settled = False


class Flying(esper.Processor):
    def process(self, seconds: float) -> None:
        climb = ALTITUDE * seconds / CLIMB_SECONDS
        for _, actor in esper.get_component(Actor):
            if not (actor.flying or actor.altitude):
                continue
            aloft = actor.flying and actor.fate is not Fate.DOWN
            actor.altitude = (
                min(ALTITUDE, actor.altitude + climb) if aloft else max(0, actor.altitude - climb)
            )


class Spreading(esper.Processor):
    def process(self, seconds: float) -> None:
        for _, patch in esper.get_component(Patch):
            patch.shown = min(1, patch.shown + seconds / SPREAD_SECONDS)


class Swinging(esper.Processor):
    def process(self, seconds: float) -> None:
        for _, hinge in esper.get_component(Hinge):
            turn = seconds / DOOR_SECONDS
            hinge.openness = min(1, hinge.openness + turn) if hinge.open else max(0, hinge.openness - turn)


class Ageing(esper.Processor):
    def process(self, seconds: float) -> None:
        for entity, life in esper.get_component(Life):
            life.age += seconds
            if life.age >= life.lasts:
                esper.delete_entity(entity, immediate=True)
