"""The cues for spells and psionic attacks, and for the zones that spells leave."""

import math
from collections.abc import Callable
from functools import partial
from statistics import fmean

from game.battle import events as ev
from game.window.art.brush import SKY, Point
from game.window.art.miniatures import Pose
from game.window.stage import apply_events, reduced_motion, spawn_effects
from game.window.stage.components import Actor
from game.window.stage.effect_data import Animation, effect_data
from game.window.stage.schedule import Schedule
from game.window.stage.spawn_effects import Anchors, play

CAST = 0.35
RESULT_DELAY = 0.25  # between a spell's landing and its results


def cue_cast(schedule: Schedule, actor: Actor, event: ev.SpellCast) -> float:
    def anchors() -> Anchors:
        targets = [schedule.stage.actors[name].chest for name in event.targets]
        aim = targets[0] if targets and not event.area else _area_centre(event)
        return Anchors(actor.chest, aim, targets, event.area, event.path)

    start = _cue_spell(schedule, actor, event.spell, event.show, anchors)
    prelude = effect_data().preludes[event.kind]
    schedule.cue(start, partial(spawn_effects.play_on, schedule.stage.rng, prelude, actor))
    return start


def cue_duel(schedule: Schedule, actor: Actor, event: ev.PsionicAttack) -> float:
    target = schedule.stage.actors[event.target]
    guard = effect_data().shows.get(event.defence or "", ())
    anchors = partial(anchors_between, actor, target)
    start = _cue_spell(schedule, actor, event.attack, event.attack, anchors, guard)
    result = (event.defence or "no defence") + f" −{event.loss}" * bool(event.loss)
    schedule.cue(schedule.impact, lambda: spawn_effects.caption(target, result, SKY))
    schedule.now = schedule.impact + 0.9  # a counter-attack would hide the caption
    return start


def cue_zone(schedule: Schedule, event: ev.ZoneAdded | ev.ZoneRemoved) -> float:
    def change() -> None:
        if isinstance(event, ev.ZoneAdded):
            schedule.stage.place_zone(event.id, event.show, event.squares)
            return
        schedule.stage.remove_zone(event.id)
        if event.burnt:
            anchors = Anchors((0, 0), (0, 0), area=event.squares)
            play(schedule.stage.rng, effect_data().happenings["burnt"], anchors)
            schedule.stage.sound("flame")

    return schedule.cue(schedule.in_order(event.id, max(schedule.impact, schedule.walks_end)), change)


def _cue_spell(
    schedule: Schedule,
    actor: Actor,
    name: str,
    show: str,
    anchors: Callable[[], Anchors],
    guard: Animation = (),
) -> float:
    """`anchors` is called only when its cue runs, since figures may move before then."""
    animation, sounds = guard + effect_data().animation(show), effect_data().sounds_of(show)
    travel = spawn_effects.travel_time(animation)

    def gesture() -> None:
        schedule.stage.motions[actor.name].gesture = [(Pose.CAST, CAST + 0.6)]
        spawn_effects.caption(actor, name, apply_events.MAGIC)

    def release() -> None:
        play(schedule.stage.rng, animation, anchors(), travel)
        if schedule.stage.reduced_motion:
            reduced_motion.spawn_spell(animation, anchors())

    def land() -> None:
        if sounds.lands:
            schedule.stage.sound(sounds.lands, actor, anchors().aim)

    start = schedule.cue(schedule.reserve_start(actor, CAST + 0.4), gesture)
    schedule.cue(start + CAST, release)
    schedule.cue_sound(start + CAST, sounds.leaves, actor)
    schedule.cue(start + CAST + travel, land)
    schedule.impact = schedule.cue(start + CAST + travel + RESULT_DELAY, lambda: None, 0.6)
    schedule.now = max(schedule.now, schedule.impact)
    return start


def anchors_between(actor: Actor, target: Actor) -> Anchors:
    return Anchors(actor.chest, target.chest, [target.chest])


def _area_centre(cast: ev.SpellCast) -> Point:
    """An area of even width has its centre on a corner of the square that was aimed at."""
    aimed = spawn_effects.square_centre(cast.at)
    xs, ys = zip(*map(spawn_effects.square_centre, cast.area or [cast.at]), strict=True)
    centre = fmean(xs), fmean(ys)
    return centre if math.dist(centre, aimed) < 1 else aimed
