"""Applies an event to the stage, at the time that the director has cued it."""

from dataclasses import replace

from game.battle import events as ev
from game.battle.components import Fate, Nerve
from game.board.geometry import DIRECTIONS
from game.window.art.brush import GOLD, SKY
from game.window.stage.components import Actor, Seen
from game.window.stage.spawn_effects import happen, say
from game.window.stage.stage import Stage, holding

HEALING, MAGIC, ALARM = "#7fe08a", "#e6d6ff", "#ff9a86"
# Changes of an actor's own state, which playback does not pause for.
QUIET = (ev.Turned, ev.Reasoned, ev.Drew, ev.Chanting, ev.Charging, ev.Parrying, ev.Flew, ev.PipsLeft)
_NERVE_TEXT = {Nerve.STEADY: "rallies", Nerve.FALLING_BACK: "wavers", Nerve.FLEEING: "flees!"}
_EVENT_TEXT = {
    ev.Unharmed: "untouched",
    ev.Lapsed: "spell withheld",
    ev.FellShort: "falls short",
    ev.Held: "holds",
    ev.Rallying: "Stand fast!",
    ev.Caught: "catches it!",
}


def regenerates(event: ev.Event) -> bool:
    """Healing without dice. It comes every round, so it is shown briefly."""
    return isinstance(event, ev.Healed) and not event.faces


def survey(stage: Stage, event: ev.Surveyed) -> None:
    if stage.veil:
        stage.veil.change(event.gained, event.lost)
    for door, is_open in event.doors:
        stage.hinges[door].open = stage.hinges[door].openness = is_open
    for actor in map(stage.actors.get, event.forgotten):
        if actor and not actor.in_sight:
            actor.seen = Seen.NOWHERE


def quietly(actor: Actor, event: ev.Event) -> None:
    match event:
        case ev.Turned():
            actor.face(event.facing)
        case ev.Reasoned():
            actor.why = event.why
        case ev.Drew():
            actor.weapon = event.weapon
            actor.outfit = holding(actor.outfit, actor.profile.weapon(event.weapon))
        case ev.Chanting():
            actor.casting = event.on
        case ev.Charging():
            actor.charging = event.on
            if event.on:
                say(actor, "charge!", GOLD)
        case ev.Parrying():
            actor.parrying = event.on
        case ev.Flew():
            actor.flying = event.on
        case ev.PipsLeft() if actor.pips:
            actor.pips.attacks, actor.pips.defences = event.attacks, event.defences


def befall(stage: Stage, actor: Actor, event: ev.Event) -> None:
    motion = stage.motions[actor.name]
    match event:
        case ev.Damaged(amount=0):
            say(actor, "no harm")
            stage.sound("clatter", actor)
        case ev.Initiative():
            stage.sound("dice")
        case ev.Changed():
            stage.sound("die", actor)
        case ev.Prepared() if actor.pips:
            actor.pips.prepared = event.on
            if event.on or event.wasted:
                say(actor, f"ready to {event.advantage}" if event.on else "wasted", GOLD)
        case ev.Damaged():
            actor.hp, motion.flinch = min(actor.hp, event.hp), 1
            say(actor, f"−{event.amount}", "#ff5a40", big=True)
            happen(stage.chance, "wound", actor)
            stage.sound("hit", actor)
        case ev.Healed():
            actor.hp = event.hp
            say(actor, f"+{event.amount}", HEALING, big=not regenerates(event))
        case ev.Drained():
            actor.hp, actor.full, motion.flinch = event.hp, event.full, 1
            if actor.profile.level is not None:
                actor.profile = replace(actor.profile, level=event.level)
            say(actor, "a level drained!", ALARM)
            happen(stage.chance, "drained", actor)
            stage.sound("hex", actor)
        case ev.ChangedSide():
            actor.side, actor.livery = event.side, stage.liveries[event.side]
        case ev.Mirrored():
            if event.images < actor.images:
                happen(stage.chance, "shattered", actor)
            actor.images = event.images
        case ev.Dispelled(ended=True):
            say(actor, "dispelled", MAGIC)
            happen(stage.chance, "dispelled", actor)
        case ev.Afflicted():
            others = [each for each in actor.conditions if each != event.condition]
            actor.conditions, actor.helpless = others + [event.condition] * event.on, event.helpless
            say(actor, event.condition if event.on else f"no longer {event.condition}", MAGIC)
        case ev.Fell():
            actor.fate, motion.topple, motion.gesture = Fate.DOWN, 1, []
            stage.sound("fall", actor)
        case ev.Surrendered():
            actor.fate = Fate.SURRENDERED
            say(actor, "surrenders")
        case ev.Left():
            dx, dy = DIRECTIONS[actor.facing]
            actor.fate, motion.vanish = Fate.FLED, 1
            motion.route, motion.squares_a_second = [(actor.at[0] + dx, actor.at[1] + dy)], 2
        case ev.Shaken():
            actor.nerve = Nerve(event.nerve)
            say(actor, _NERVE_TEXT[actor.nerve], SKY if actor.nerve is Nerve.STEADY else GOLD)
        case ev.DoorWorked():
            stage.hinges[event.door].open = event.open
            stage.sound("door opens" if event.open else "door shuts", actor)
        case ev.Spoiled():
            say(actor, f"{event.spell} spoiled!", ALARM)
            happen(stage.chance, "spoiled", actor)
            stage.sound("fizzle", actor)
        case ev.Saved(saved=True):
            say(actor, "saves")
        case ev.Followed():
            say(actor, "turns" if event.circling else "follows")
        case ev.Rebuked():
            say(actor, "unheeded" if event.result == "unmoved" else "Begone!")
        case _ if type(event) in _EVENT_TEXT:
            say(actor, _EVENT_TEXT[type(event)])
