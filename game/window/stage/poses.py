"""An actor's pose in this frame, and its offset from its position."""

import math

from game.battle.components import Fate, Nerve
from game.window.art.brush import Point
from game.window.art.miniatures import Pose
from game.window.stage import draw_conditions
from game.window.stage.components import Actor, Motion

_HOP_HEIGHT = 0.1  # squares


def pose_of(actor: Actor, motion: Motion) -> Pose:
    if actor.fate is Fate.DOWN or actor.carrier:
        return Pose.HURT if motion.topple else Pose.DOWN
    if actor.fate is Fate.SURRENDERED:
        return Pose.SURRENDER
    imposed = [style.pose for style in draw_conditions.styles_of(actor) if style.pose]
    if Pose.PRONE in imposed and not actor.helpless:  # it fights and flinches where it lies
        return Pose.PRONE
    if motion.gesture:
        return motion.gesture[0][0]
    if motion.flinch:
        return Pose.HURT
    if actor.helpless:
        return imposed[0] if imposed else Pose.STAND
    if motion.route or actor.charging or actor.flying:
        return Pose.RUN
    if actor.casting:
        return Pose.CAST
    if actor.pips and actor.pips.prepared:
        bow = actor.profile.weapon(actor.weapon).ranges
        return Pose.WIND_UP if actor.profile.build.advantage == "charge" else Pose.AIM if bow else Pose.CAST
    return imposed[0] if imposed else Pose.STAND if actor.nerve is Nerve.STEADY else Pose.COWER


def pose_offset(pose: Pose, motion: Motion, clock: float) -> Point:
    """A lunge or a shiver, in squares."""
    if pose is Pose.STRIKE:
        return motion.lunge
    return (0.02 * math.sin(clock * 38), 0) if pose is Pose.COWER else (0, 0)


def hop_height(motion: Motion) -> float:
    """In squares. A miniature does not walk, but hops from square to square."""
    return _HOP_HEIGHT * abs(math.sin(math.pi * motion.walked)) if motion.route else 0
