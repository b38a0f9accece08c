"""Applies an event to the stage, at the time that the director has cued it."""

from dataclasses import replace

from game.battle import events as ev
from game.battle.components import Fate, Life, Nerve
from game.board.geometry import DIRECTIONS
from game.content.catalogue.levels import with_levels
from game.content.phrases import some_listed
from game.text.monster_powers import shown_text
from game.window.art.brush import GOLD, SKY
from game.window.art.miniatures import Pose
from game.window.stage.components import Actor, Seen
from game.window.stage.spawn_effects import float_text, play_named
from game.window.stage.stage import Stage, outfit_of, with_weapon

HEALING, MAGIC, ALARM = "#7fe08a", "#e6d6ff", "#ff9a86"
# Changes of an actor's own state, which playback does not pause for.
STATE_CHANGES = (
    ev.Turned,
    ev.ReasonGiven,
    ev.WeaponDrawn,
    ev.CastingChanged,
    ev.Charging,
    ev.Parrying,
    ev.GuardChanged,
    ev.FlightChanged,
    ev.TurnBudgetChanged,
)
_NERVE_TEXT = {Nerve.STEADY: "rallies", Nerve.FALLING_BACK: "wavers", Nerve.FLEEING: "flees!"}
_EVENT_TEXT = {
    ev.Immune: "untouched",
    ev.Disbelieved: "disbelieves!",
    ev.SpellLapsed: "spell withheld",
    ev.FellShort: "falls short",
    ev.ActionHeld: "holds",
    ev.Tended: "binds wounds",
    ev.Rallying: "Stand fast!",
    ev.Absorbed: "absorbed",
    ev.Scattered: "wide!",
    ev.MissileCaught: "catches it!",
}


def is_regeneration(event: ev.Event) -> bool:
    """Healing without dice. It comes every round, so it is shown briefly."""
    return isinstance(event, ev.Healed) and not (event.faces or event.by_power)


def update_fog(stage: Stage, event: ev.SightChanged) -> None:
    for door, is_open in event.doors:
        swing = stage.doors[door]
        is_seen_to_swing, swing.open = swing.open != is_open and stage.sees_door(door), is_open
        if is_seen_to_swing:  # by a trigger, or by someone behind it
            stage.sound(stage.door_sound(door), at=stage.door_point(door))
        else:
            swing.openness = is_open
    if stage.fog:
        stage.fog.change(event.gained, event.lost)
    for actor in map(stage.actors.get, event.forgotten):
        if actor and not actor.in_sight:
            actor.seen = Seen.NOWHERE


def refit(actor: Actor, event: ev.Refitted) -> None:
    """It keeps the weapons that it knew, since cues that are waiting may name them."""
    profile, actor.weapon = event.profile, event.weapon
    known = (*profile.former_weapons, *actor.profile.weapons, *actor.profile.former_weapons)
    actor.profile = replace(profile, former_weapons=tuple(dict.fromkeys(known)))
    actor.outfit = outfit_of(profile, actor.profile.weapon(actor.weapon), actor.outfit.variant)


def apply_state_change(actor: Actor, event: ev.Event) -> None:
    match event:
        case ev.Turned():
            actor.face(event.facing)
        case ev.ReasonGiven():
            actor.why = event.why
        case ev.WeaponDrawn():
            actor.weapon = event.weapon
            actor.outfit = with_weapon(actor.outfit, actor.profile.weapon(event.weapon))
        case ev.CastingChanged():
            actor.casting = event.on
        case ev.Charging():
            actor.charging = event.on
            if event.on:
                float_text(actor, "charge!", GOLD)
        case ev.Parrying():
            actor.parrying = event.on
        case ev.GuardChanged():
            actor.guarding = event.on
        case ev.FlightChanged():
            actor.flying = event.on
        case ev.TurnBudgetChanged() if actor.pips:
            actor.pips.attacks, actor.pips.defences = event.attacks, event.defences


def apply_outcome(stage: Stage, actor: Actor, event: ev.Event) -> None:
    motion = stage.motions[actor.name]
    match event:
        case ev.Damaged(amount=0):
            float_text(actor, "no harm")
            stage.sound("clatter", actor)
        case ev.InitiativeRolled():
            stage.sound("dice")
        case ev.ActionChanged():
            stage.sound("die", actor)
        case ev.Prepared() if actor.pips:
            actor.pips.prepared = event.on
            if event.on or event.wasted:
                float_text(actor, f"ready to {event.advantage}" if event.on else "wasted", GOLD)
        case ev.Damaged():
            actor.hp, motion.flinch = min(actor.hp, event.hp), 1
            float_text(actor, f"−{event.amount}", "#ff5a40", big=True)
            play_named(stage.rng, "wound", actor)
            stage.sound("hit", actor)
        case ev.Healed():
            actor.hp = event.hp
            if actor.numbers_hidden:
                float_text(actor, "heals", HEALING)
            else:
                float_text(actor, f"+{event.amount}", HEALING, big=not is_regeneration(event))
        case ev.HitPointsLent():
            actor.hp, actor.full = event.hp, event.full
        case ev.Drained():
            actor.hp, actor.full, motion.flinch = event.hp, event.full, 1
            if actor.profile.level is not None:
                actor.profile = replace(with_levels(actor.profile, drained=1), level=event.level)
            float_text(actor, "a level drained!", ALARM)
            play_named(stage.rng, "drained", actor)
            stage.sound("hex", actor)
        case ev.PowerShown():
            float_text(actor, shown_text(event), ALARM)
            play_named(stage.rng, event.power, actor)
        case ev.Struggled():
            float_text(actor, "breaks free!" if event.freed else "struggles")
        case ev.Resized():
            actor.hp, actor.full = event.hp, event.full
            float_text(actor, "grows!" if event.grew else "splits!", ALARM)
            play_named(stage.rng, "resized", actor)
        case ev.ShapeChanged():
            actor.profile, weapon = event.profile, event.profile.weapons[0]
            actor.weapon, actor.outfit = weapon.title, outfit_of(event.profile, weapon, actor.outfit.variant)
        case ev.AssassinationRolled(success=True):
            float_text(actor, "assassination!", GOLD)
        case ev.ChangedSide():
            actor.side, actor.side_style = event.side, stage.side_styles[event.side]
            actor.numbers_hidden = event.side in stage.hidden_sides
        case ev.ImagesChanged():
            if event.images < actor.images:
                play_named(stage.rng, "shattered", actor)
            actor.images = event.images
        case ev.Dispelled(ended=True):
            float_text(actor, "dispelled", MAGIC)
            play_named(stage.rng, "dispelled", actor)
        case ev.ConditionChanged():
            others = [each for each in actor.conditions if each != event.condition]
            actor.conditions, actor.helpless = others + [event.condition] * event.on, event.helpless
            if not event.quiet:
                float_text(actor, event.condition if event.on else f"no longer {event.condition}", MAGIC)
        case ev.Fell():
            actor.fate, motion.topple, motion.gesture = Fate.DOWN, 1, []
            stage.sound("fall", actor)
        case ev.Bled():
            actor.hp = event.hp
            float_text(actor, "bleeds", ALARM)
        case ev.Dying() | ev.Bound() | ev.Died() | ev.Regenerating():
            actor.life = Life(event.name)
            float_text(actor, event.name, HEALING if actor.life is Life.BOUND else ALARM)
        case ev.Dropped() | ev.Took() if event.items:
            float_text(actor, f"{event.name}s {some_listed(event.items, 2)}")
            stage.sound("clatter", actor)
        case ev.Gave():
            float_text(actor, f"gives {event.item}")
        case ev.Equipped():
            float_text(actor, event.item if event.on else f"stows {event.item}")
        case ev.PickedUp():
            stage.actors[event.target].carrier = actor.name
            float_text(actor, f"picks up {event.target}")
        case ev.LaidDown():
            stage.actors[event.target].carrier, stage.actors[event.target].at = None, event.at
            float_text(actor, f"drops {event.target}" if event.dropped else f"puts {event.target} down")
        case ev.TakenOffMap():
            body = stage.actors[event.target]
            body.fate, stage.motions[body.name].vanish = Fate.FLED, 1 if body.carrier else 0
        case ev.StruckFallen():
            motion.gesture = [(Pose.STRIKE, 0.4)]
        case ev.Rose():
            actor.fate, actor.life, actor.nerve, motion.topple = Fate.FIGHTING, None, Nerve.STEADY, 0
            actor.hp, actor.at, actor.span = event.hp, event.at, event.span
            float_text(actor, "rises again!", GOLD)
            stage.sound("summons", actor)
        case ev.Surrendered():
            actor.fate = Fate.SURRENDERED
            float_text(actor, "surrenders")
        case ev.Petrified():
            actor.fate, motion.gesture = Fate.PETRIFIED, []
            stage.sound("clatter", actor)
        case ev.LeftMap(vanished=True):
            actor.fate, motion.vanish = Fate.FLED, 1
            play_named(stage.rng, "vanished", actor)
            stage.sound("vapour", actor)
        case ev.ConcentrationChanged():
            float_text(actor, "concentrates" if event.on else "concentration ends", MAGIC)
        case ev.LeftMap():
            dx, dy = DIRECTIONS[actor.facing]
            actor.fate, motion.vanish = Fate.FLED, 1
            motion.route, motion.speed = [(actor.at[0] + dx, actor.at[1] + dy)], 2
        case ev.NerveChanged():
            actor.nerve = Nerve(event.nerve)
            words = "at bay!" if event.at_bay else _NERVE_TEXT[actor.nerve]
            float_text(actor, words, SKY if actor.nerve is Nerve.STEADY else GOLD)
        case ev.DoorUsed():
            stage.doors[event.door].open = event.open
            stage.sound(stage.door_sound(event.door), actor)
        case ev.SpellSpoiled():
            float_text(actor, f"{event.spell} spoiled!", ALARM)
            play_named(stage.rng, "spoiled", actor)
            stage.sound("fizzle", actor)
        case ev.SaveRolled(saved=True):
            float_text(actor, "saves")
        case ev.ResistanceRolled(resisted=True):
            float_text(actor, "resists", MAGIC)
        case ev.EffectRolled() if event.result:
            float_text(actor, event.result, MAGIC)
        case ev.Followed():
            float_text(actor, "turns" if event.circling else "follows")
        case ev.TurnUndeadRolled():
            float_text(actor, {"unmoved": "unheeded", "commanded": "Obey!"}.get(event.result, "Begone!"))
        case _ if type(event) in _EVENT_TEXT:
            float_text(actor, _EVENT_TEXT[type(event)])
