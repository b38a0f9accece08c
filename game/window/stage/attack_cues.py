"""The cues for blows, shots and manoeuvres, and for the dice that decide them."""

import math
from collections.abc import Sequence

from game.battle import events as ev
from game.content.catalogue.records import Weapon
from game.window.art.brush import GOLD, SKY, Point
from game.window.art.miniatures import Pose
from game.window.stage import dice, reduced_motion, sound_cues, spawn_effects
from game.window.stage.components import Actor
from game.window.stage.effect_data import effect_data
from game.window.stage.schedule import Schedule
from game.window.stage.spawn_effects import float_text, play
from game.window.stage.spell_cues import anchors_between

WIND_UP, AIM = 0.22, 0.25
_SHOT_POSES = (Pose.AIM, AIM), (Pose.STRIKE, 0.25)
_MELEE_POSES = (Pose.WIND_UP, WIND_UP - 0.05), (Pose.STRIKE, 0.28)
_BOLT_ANIMATION = "magic missile"


def cue_attack(schedule: Schedule, actor: Actor, event: ev.Attacked) -> float:
    target, motion = schedule.stage.actors[event.target], schedule.stage.motions[actor.name]

    def gesture() -> None:
        motion.gesture = list(_SHOT_POSES if event.shot else _MELEE_POSES)
        motion.lunge = (0, 0) if event.shot else _lunge(actor, target)
        if event.kind == "opportunity":
            float_text(actor, "on guard!" if actor.guarding else "opening!", GOLD)
        if schedule.stage.reduced_motion:
            reduced_motion.spawn_arrow(actor.chest, target.chest)

    def miss() -> None:
        float_text(target, "stray misses" if event.kind == "stray" else "miss")
        schedule.stage.sound(sound_cues.miss_sound(actor, target, event), target)

    if isinstance(event, ev.RolledAccuracy):
        schedule.impact = max(schedule.now, schedule.walks_end)
        if not actor.numbers_hidden:  # the dice of its hits and misses would show the roll that it needs
            cue_throw(schedule, actor, event.faces, dice.ACCURACY)
    if event.kind == "stray":
        source, launch = schedule.last_aim, schedule.impact
    else:
        source = actor.chest
        launch = schedule.cue(schedule.reserve_start(actor, 0.5), gesture) + (AIM if event.shot else WIND_UP)
    schedule.impact, schedule.last_aim = launch, target.chest
    if event.shot and actor.profile.caster and not actor.profile.weapon(event.weapon).ranges:
        _cue_bolt(schedule, actor, target, launch)
    elif event.shot:
        _cue_shot(schedule, actor, target, event, source, launch)
    if not event.hit:
        schedule.cue(schedule.impact, miss)
    elif event.kind == "stray":
        schedule.cue(schedule.impact, lambda: float_text(target, "stray!", GOLD))
    return schedule.cue(schedule.impact, lambda: None, 0.35)


def cue_manoeuvre(schedule: Schedule, actor: Actor, event: ev.Shoved | ev.Tripped) -> float:
    target, motions = schedule.stage.actors[event.target], schedule.stage.motions

    def gesture() -> None:
        motions[actor.name].gesture, motions[actor.name].lunge = list(_MELEE_POSES), _lunge(actor, target)
        float_text(actor, f"{event.name}!", GOLD)
        if schedule.stage.reduced_motion:
            reduced_motion.spawn_arrow(actor.chest, target.chest)

    def land() -> None:
        motions[target.name].flinch = event.success
        schedule.stage.sound("fall" if event.success else "swish", target)
        if not event.success:
            float_text(target, "stands firm")

    schedule.impact = schedule.cue(schedule.reserve_start(actor, 0.5), gesture) + WIND_UP
    return schedule.cue(schedule.impact, land, 0.35)


def cue_evasion(schedule: Schedule, actor: Actor, event: ev.RolledEvasion) -> float:
    def outcome() -> None:
        schedule.stage.motions[actor.name].dodge = event.evaded
        if event.evaded:
            float_text(actor, "evades!", SKY)
            schedule.stage.sound("swish", actor)

    if not actor.numbers_hidden:
        cue_throw(schedule, actor, event.faces, dice.EVASION)
    return schedule.cue(schedule.impact, outcome, 0.5)


def cue_throw(
    schedule: Schedule, actor: Actor, faces: Sequence[int], style: dice.ThrowStyle, by: str = ""
) -> None:
    """Later cues wait until the dice come to rest. `by` rolls them, if the actor does not."""
    is_typed = schedule.stage.rolls_own(by or actor.name)
    schedule.cue(schedule.impact, lambda: dice.throw(actor, faces, *style, at_rest=is_typed))
    if is_typed:
        return
    for delay in sorted(set(dice.throw_delays(faces, style.exploding))):
        schedule.cue_sound(schedule.impact + delay, "die", actor)
    schedule.now = schedule.impact = schedule.impact + dice.throw_duration(faces, style.exploding)


def _cue_shot(
    schedule: Schedule, actor: Actor, target: Actor, event: ev.Attacked, source: Point, start: float
) -> None:
    kind, stray = _missile_of(actor.profile.weapon(event.weapon)), event.kind == "stray"
    sounds = effect_data().sounds_of(kind)

    def release() -> None:
        spawn_effects.launch(kind, source if stray else actor.chest, target.chest)
        if stray and schedule.stage.reduced_motion:
            reduced_motion.spawn_arrow(source, target.chest)

    schedule.cue(start, release)
    schedule.impact += spawn_effects.flight_time(source, target.chest)
    schedule.cue_sound(start, None if stray else sounds.leaves, actor)
    schedule.cue_sound(schedule.impact, sounds.lands, target)


def _cue_bolt(schedule: Schedule, actor: Actor, target: Actor, launch: float) -> None:
    """A caster with no missile weapon shoots a magic bolt."""
    animation = effect_data().animation(_BOLT_ANIMATION)
    travel = spawn_effects.travel_time(animation)
    schedule.cue(launch, lambda: play(schedule.stage.rng, animation, anchors_between(actor, target), travel))
    schedule.cue_sound(launch, effect_data().sounds_of(_BOLT_ANIMATION).leaves, actor)
    schedule.impact += travel


def _lunge(actor: Actor, target: Actor) -> Point:
    """How far an actor leans out of its square to reach another."""
    dx, dy = target.feet[0] - actor.feet[0], target.feet[1] - actor.feet[1]
    share = max(0.2, 1 - 1.1 / max(1, math.hypot(dx, dy)))
    return dx * share, dy * share


def _missile_of(weapon: Weapon) -> str:
    if not weapon.ranges:
        return "stone"
    if weapon.thrown and weapon.missile == "stone":
        return "rock"
    return "blade" if weapon.thrown and weapon.melee and weapon.length < 6 else weapon.missile
