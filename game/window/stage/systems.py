"""The esper processors that advance the stage in each frame."""

import math

import esper

from game.battle.components import Fate
from game.board.geometry import direction
from game.window.stage.components import Actor, Crowding, DoorSwing, Lifetime, Motion, ZoneOverlay
from game.window.stage.crowding import CrowdingSystem

ALTITUDE = 0.45  # squares
FLINCH_SECONDS, TOPPLE_SECONDS, VANISH_SECONDS, DOOR_SECONDS = 0.35, 0.4, 0.5, 0.3
CLIMB_SECONDS, ZONE_FADE_SECONDS, DODGE_SECONDS = 0.3, 0.6, 0.5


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


class AltitudeSystem(esper.Processor):
    def process(self, seconds: float) -> None:
        climb = ALTITUDE * seconds / CLIMB_SECONDS
        for _, actor in esper.get_component(Actor):
            if not (actor.flying or actor.altitude):
                continue
            # A flier comes down rather than hide the figure behind it.
            if actor.flying and actor.fate is not Fate.DOWN and actor.crowding <= Crowding.BESIDE:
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
    CrowdingSystem,
    AltitudeSystem,
    ZoneFadeSystem,
    DoorSwingSystem,
    LifetimeSystem,
)
