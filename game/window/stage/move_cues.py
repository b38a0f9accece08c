"""The cues for a figure's walk, and for a party's march."""

import math
from itertools import pairwise

from game.battle import events as ev
from game.window.stage import sound_cues
from game.window.stage.components import Actor
from game.window.stage.marching import MarchStep
from game.window.stage.schedule import Schedule

SECONDS_PER_SQUARE, MAX_WALK_SECONDS = 0.14, 0.7


def cue_walk(schedule: Schedule, actor: Actor, event: ev.Advanced) -> float:
    motion = schedule.stage.motions[actor.name]
    start = max(schedule.now, schedule.impact, schedule.free_at.get(actor.name, 0))
    distance = sum(math.dist(a, b) for a, b in pairwise(event.path)) + 1.4 * bool(event.path)
    duration = min(MAX_WALK_SECONDS, distance * SECONDS_PER_SQUARE)

    def depart() -> None:
        squares = sum(math.dist(a, b) for a, b in pairwise((actor.at, *event.path)))
        motion.route, motion.walked = list(event.path), 0
        motion.speed = squares / (duration or 1)
        if event.path:
            schedule.stage.sound(sound_cues.move_sound(actor, len(event.path)), actor)

    def arrive() -> None:
        motion.route, actor.at, actor.span = [], event.to, event.span
        actor.face(event.facing)

    schedule.cue(start, depart)
    schedule.free_at[actor.name] = schedule.cue(start + duration, arrive)
    schedule.walks_end = max(schedule.walks_end, start + duration)
    return start


def cue_march(schedule: Schedule, event: ev.Moved) -> float:
    step, free = schedule.march, schedule.free_at.get(event.who, 0)
    joins = step and event.who != step.leader and schedule.impact <= step.start
    if not (step and joins and free <= (step.end if event.who in step.moves else step.start)):
        step = schedule.march = MarchStep(
            schedule.stage, max(schedule.end, schedule.now, schedule.impact, free), event
        )
        schedule.cue(step.start, step.depart)
        schedule.walks_end = schedule.cue(step.end, step.arrive)
        schedule.stage.march_ends = schedule.stage.time + step.end
    step.moves.setdefault(event.who, []).append(event)
    schedule.free_at[event.who] = step.end
    return step.start
