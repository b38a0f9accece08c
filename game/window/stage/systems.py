"""The esper processors that advance the stage in each frame."""

import math

import esper

from game.battle.components import Fate
from game.board.geometry import direction
from game.window.stage.components import Actor, DoorSwing, Lifetime, Motion, Seen, ZoneOverlay

COLUMN_OFFSET, ALTITUDE = 0.2, 0.45  # squares
FLINCH_SECONDS, TOPPLE_SECONDS, VANISH_SECONDS, DOOR_SECONDS = 0.35, 0.4, 0.5, 0.3
CLIMB_SECONDS, ZONE_FADE_SECONDS, DODGE_SECONDS = 0.3, 0.6, 0.5
_MOVING_INTERVAL, _SETTLED_INTERVAL = 0.012, 0.1  # seconds


class WalkSystem(esper.Processor):
    def process(self, seconds: float) -> None:
        for _, (actor, motion) in esper.get_components(Actor, Motion):
            if not motion.route:
                continue
            remaining = seconds * motion.speed
            while motion.route and remaining > 0:
                (x, y), (to_x, to_y) = actor.at, motion.route[0]
                distance = math.hypot(to_x - x, to_y - y)
                if distance > 0.5:
                    actor.face(direction((0, 0), (round(to_x - x), round(to_y - y))))
                if distance <= remaining:
                    actor.at = motion.route.pop(0)
                else:
                    actor.at = x + (to_x - x) * remaining / distance, y + (to_y - y) * remaining / distance
                motion.walked += min(distance, remaining)
                remaining -= distance


class GestureSystem(esper.Processor):
    def process(self, seconds: float) -> None:
        for _, motion in esper.get_component(Motion):
            if not (motion.gesture or motion.flinch or motion.topple or motion.dodge or motion.vanish):
                continue
            motion.flinch = max(0, motion.flinch - seconds / FLINCH_SECONDS)
            motion.topple = max(0, motion.topple - seconds / TOPPLE_SECONDS)
            motion.dodge = max(0, motion.dodge - seconds / DODGE_SECONDS)
            motion.vanish = max(0, motion.vanish - seconds / VANISH_SECONDS)
            remaining = seconds
            while motion.gesture and remaining > 0:
                pose, duration = motion.gesture.pop(0)
                if duration > remaining:
                    motion.gesture.insert(0, (pose, duration - remaining))
                remaining -= duration


class ColumnOffsetSystem(esper.Processor):
    """Staggers actors that stand in a column. It visits every actor, so it runs only at intervals."""

    def __init__(self) -> None:
        self._elapsed, self._settled = 0.0, False

    def process(self, seconds: float) -> None:
        self._elapsed += seconds
        if self._elapsed >= (_SETTLED_INTERVAL if self._settled else _MOVING_INTERVAL):
            self._move_offsets(seconds if self._settled else self._elapsed)
            self._elapsed = 0

    def _move_offsets(self, seconds: float) -> None:
        self._settled = True
        fighting, visible = Fate.FIGHTING, Seen.NOW  # an enum's member is slow to look up
        actors = [a for _, a in esper.get_component(Actor) if a.fate is fighting and a.seen is visible]
        occupied = {actor.at for actor in actors}
        for actor in actors:
            x, y = actor.at
            in_column = (x, y - 1) in occupied or (x, y + 1) in occupied
            wanted = (COLUMN_OFFSET if y % 2 else -COLUMN_OFFSET) if in_column else 0
            if actor.offset_x != wanted:
                actor.offset_x += max(-seconds, min(seconds, wanted - actor.offset_x))
                self._settled = False


class AltitudeSystem(esper.Processor):
    def process(self, seconds: float) -> None:
        climb = ALTITUDE * seconds / CLIMB_SECONDS
        for _, actor in esper.get_component(Actor):
            if not (actor.flying or actor.altitude):
                continue
            if actor.flying and actor.fate is not Fate.DOWN:
                actor.altitude = min(ALTITUDE, actor.altitude + climb)
            else:
                actor.altitude = max(0, actor.altitude - climb)


class ZoneFadeSystem(esper.Processor):
    def process(self, seconds: float) -> None:
        for _, zone in esper.get_component(ZoneOverlay):
            zone.opacity = min(1, zone.opacity + seconds / ZONE_FADE_SECONDS)


class DoorSwingSystem(esper.Processor):
    def process(self, seconds: float) -> None:
        for _, door in esper.get_component(DoorSwing):
            step = seconds / DOOR_SECONDS
            door.openness = min(1, door.openness + step) if door.open else max(0, door.openness - step)


class LifetimeSystem(esper.Processor):
    def process(self, seconds: float) -> None:
        for entity, life in esper.get_component(Lifetime):
            life.age += seconds
            if life.age >= life.duration:
                esper.delete_entity(entity, immediate=True)


SYSTEMS = (
    WalkSystem,
    GestureSystem,
    ColumnOffsetSystem,
    AltitudeSystem,
    ZoneFadeSystem,
    DoorSwingSystem,
    LifetimeSystem,
)
