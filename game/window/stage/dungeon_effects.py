"""The animation, words and sound of each thing that is done in a dungeon, and how long it takes."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.battle import events as ev
from game.battle.components import FeatureKind
from game.battle.events import Check
from game.board.layout import Square
from game.window.art.brush import CREAM, GOLD, SKY, Point
from game.window.art.miniatures import Pose
from game.window.stage import reduced_motion
from game.window.stage.apply_events import ALARM, HEALING
from game.window.stage.components import Actor
from game.window.stage.effect_data import effect_data
from game.window.stage.spawn_effects import Anchors, float_text, float_text_at, play, square_centre
from game.window.stage.stage import Stage

_MAX_LOOT_LINES = 4
_LOOT_SECONDS = 2.2  # for which the names of treasure stay up
_LEAN = 0.25  # squares, toward what a figure forces
_BARGING, _HANDLING = ((Pose.RUN, 0.12), (Pose.STRIKE, 0.25)), ((Pose.CAST, 0.4),)


class EffectTiming(NamedTuple):
    results: float  # seconds until what follows from the event is shown
    lasts: float


class _Outcome(NamedTuple):
    words: str
    sound: str
    happening: str = ""
    is_rough: bool = False  # the figure throws itself at the thing


_TIMINGS: dict[type[ev.Event], EffectTiming] = {
    ev.Tried: EffectTiming(0.2, 0.45),
    ev.Unlocked: EffectTiming(0.45, 0.45),
    ev.Searched: EffectTiming(0.8, 0.8),
    ev.Listened: EffectTiming(0.8, 0.8),
    ev.Found: EffectTiming(0.1, 0.7),
    ev.TrapSprung: EffectTiming(0.3, 0.9),
    ev.TrapAttacked: EffectTiming(0, 0.35),
    ev.LootTaken: EffectTiming(0.15, 0.5),
    ev.Roused: EffectTiming(0, 0.5),
    ev.DoorSwung: EffectTiming(0.1, 0.3),
    ev.Checked: EffectTiming(0.5, 0.5),
    ev.LightSpent: EffectTiming(0, 0),
    ev.Said: EffectTiming(0, 0),
    ev.FoesBeaten: EffectTiming(0, 0),
}
# By what is rolled for, and whether it succeeded. The rolls that are not here show nothing.
_CHECKS = {
    (Check.PICK, True): _Outcome("picked!", "unlock", "picked"),
    (Check.PICK, False): _Outcome("the lock holds", "tinker", "picked"),
    (Check.FORCE, True): _Outcome("forced!", "splinter", "forced", True),
    (Check.FORCE, False): _Outcome("it holds", "barge", "rattled", True),
    (Check.DISARM, True): _Outcome("disarmed!", "unlock", "picked"),
    (Check.DISARM, False): _Outcome("not disarmed", "tinker", "picked"),
    (Check.HIDE, True): _Outcome("hides", "hush"),
    (Check.HIDE, False): _Outcome("fails to hide", "step"),
    (Check.CREEP, False): _Outcome("makes a noise!", "clatter"),
}


def timing_of(event: ev.Event) -> EffectTiming | None:
    """None for an event that is not a dungeon's."""
    match event:
        case ev.Checked() if (event.what, event.success) not in _CHECKS:
            return EffectTiming(0, 0)
        case ev.Checked(what=Check.FORCE, success=True):
            return EffectTiming(0.2, 0.5)  # the door gives at the blow
        case ev.TrapSprung(look="pit" | "spikes"):
            return EffectTiming(0.05, 0.9)
    return _TIMINGS.get(type(event))


def show(stage: Stage, event: ev.Event) -> None:
    """Call it from inside a cue."""
    match event:
        case ev.Roused():
            seen = [each for each in map(stage.actors.get, event.figures) if each and each.in_sight]
            if seen:
                _play(stage, "roused", [each.chest for each in seen])
                stage.sound("stir", seen[0])
        case ev.DoorSwung():
            stage.doors[event.door].open = event.open
            if at := stage.door_point(event.door):
                stage.sound(stage.door_sound(event.door), at=at)
        case ev.Said():
            stage.sound("page" if event.at else "omen")
        case ev.FoesBeaten():
            stage.sound("cleared")
        case _ if (actor := stage.actors.get(getattr(event, "who", ""))) and actor.in_sight:
            _show_deed(stage, actor, event)


def _show_deed(stage: Stage, actor: Actor, event: ev.Event) -> None:
    match event:
        case ev.Tried():
            _work_on(stage, actor, event, _Outcome(event.state.value, "rattle", "rattled"), GOLD)
        case ev.Unlocked(key=""):
            _work_on(stage, actor, event, _Outcome("lifts the bar", "clatter", "unbarred"))
        case ev.Unlocked():
            _work_on(stage, actor, event, _Outcome(event.key, "unlock", "unlocked"), GOLD)
        case ev.Checked() if outcome := _CHECKS.get((event.what, event.success)):
            _work_on(stage, actor, event, outcome, HEALING if event.success else CREAM)
        case ev.Listened():
            words, sound = ("hears something!", "murmur") if event.heard else ("hears nothing", "hush")
            _work_on(stage, actor, event, _Outcome(words, sound, "listened"), GOLD if event.heard else SKY)
        case ev.Searched():
            _play(stage, "searched", [square_centre(event.at)], event.area)
            stage.sound("rummage", actor)
        case ev.Found():
            at = _place_of(stage, actor, event)
            words = "a secret door!" if event.what is FeatureKind.DOOR else f"a trap: {event.kind}!"
            float_text_at((at[0], at[1] - 0.5), words, GOLD, seconds=_LOOT_SECONDS)
            _play(stage, "found", [at])
            stage.sound("discovery", at=at)
        case ev.TrapSprung():
            name, at = f"trap: {event.look}", square_centre(event.at)
            float_text(actor, f"{event.kind}!", ALARM)
            _play(stage, name, [at], event.area)
            stage.sound(effect_data().sounds_of(name).lands or "clatter", at=at)
        case ev.TrapAttacked(hit=False):
            stage.motions[actor.name].dodge = 1
            float_text(actor, "miss")
        case ev.LootTaken():
            _show_loot(stage, actor, event)
        case ev.LightSpent():
            float_text(actor, f"{event.item} lit afresh" if event.relit else f"{event.item} burns out", GOLD)
            _play(stage, "burnt out", [actor.chest])
            stage.sound("snuff", actor)


def _show_loot(stage: Stage, actor: Actor, event: ev.LootTaken) -> None:
    (x, y), lines = square_centre(event.at), [f"{event.gold:,} gold"] * bool(event.gold) + list(event.items)
    if event.source in stage.actors:
        stage.looted.add(event.source)
    if len(lines) > _MAX_LOOT_LINES:
        lines[_MAX_LOOT_LINES - 1 :] = [f"and {len(lines) - _MAX_LOOT_LINES + 1} more"]
    stage.motions[actor.name].gesture = list(_HANDLING)
    for line in reversed(lines or ["nothing"]):  # each goes above the last
        float_text_at((x, y - 0.4), line, GOLD if lines else CREAM, seconds=_LOOT_SECONDS)
    if event.gold:
        _play(stage, "looted", [(x, y)])
    stage.sound("coins" if event.gold else "clatter", actor)


def _place_of(stage: Stage, actor: Actor, event: ev.Event) -> Point:
    door, at = getattr(event, "door", None), getattr(event, "at", None)
    return (door is not None and stage.door_point(door)) or (square_centre(at) if at else actor.chest)


def _work_on(stage: Stage, actor: Actor, event: ev.Event, outcome: _Outcome, colour: str = CREAM) -> None:
    float_text(actor, outcome.words, colour)
    stage.sound(outcome.sound, actor)
    if outcome.happening:
        at = _place_of(stage, actor, event)
        stage.motions[actor.name].gesture = list(_BARGING if outcome.is_rough else _HANDLING)
        _lean(stage, actor, at)
        _play(stage, outcome.happening, [at])


def _lean(stage: Stage, actor: Actor, toward: Point) -> None:
    motion = stage.motions[actor.name]
    x, y = actor.middle()
    dx, dy = toward[0] - x, toward[1] - y
    far = max(_LEAN, math.hypot(dx, dy))
    motion.lunge = _LEAN * dx / far, _LEAN * dy / far


def _play(stage: Stage, name: str, places: Sequence[Point], area: tuple[Square, ...] = ()) -> None:
    animation = effect_data().happenings[name]
    play(stage.rng, animation, Anchors(places[0], places[0], places, area))
    if stage.reduced_motion:
        reduced_motion.spawn_icons(animation, places, area)
