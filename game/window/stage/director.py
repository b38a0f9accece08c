"""Turns events into timed cues: a segment's moves together, then its blows, then who falls."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.battle import events as ev
from game.battle.figure import Figure
from game.content.catalogue.profile import Profile
from game.window.stage import (
    apply_events,
    attack_cues,
    dice,
    dungeon_effects,
    move_cues,
    sound_cues,
    spell_cues,
)
from game.window.stage.components import Actor, Seen
from game.window.stage.schedule import Schedule
from game.window.stage.spawn_effects import play_named
from game.window.stage.stage import Stage
from game.window.stage.systems import DOOR_SECONDS

SIDE_DICE_SECONDS = 1.8  # while the sides' dice roll on their panel
SIDE_DICE_TUMBLE = 0.7  # the first part of that, which is left out at a table with real dice
Announce = Callable[[ev.Event], None]


def direct(stage: Stage, announce: Announce, batch: Sequence[ev.Event]) -> None:
    """Cue one batch of events. `announce` is called for each, in order, at the moment that it is shown."""
    schedule, announced = Schedule(stage, batch), 0.0
    for event in _group_side_rolls(batch):
        announced = max(announced, _cue_event(schedule, event))
        stage.cue(announced, partial(announce, event))
    if batch:
        stage.cue(max(schedule.end, schedule.walks_end, announced), lambda: None)


def _cue_event(schedule: Schedule, event: ev.Event) -> float:
    """Returns when the event is shown."""
    actor = schedule.stage.actors.get(getattr(event, "who", ""))
    schedule.stage.note_exploring(event)
    if schedule.stage.exploring and isinstance(event, ev.InitiativeRolled | ev.SideInitiativeRolled):
        return schedule.end  # foes elsewhere are astir, which must neither show nor hold up the walk
    if timing := dungeon_effects.timing_of(event):
        return _cue_dungeon_event(schedule, event, timing)
    if isinstance(event, ev.MoraleChecked | ev.SurpriseRolled | ev.TurnOrderSet):
        schedule.cue_sound(schedule.end, sound_cues.announcement_sound(event))
        return schedule.pause(1.3)
    if isinstance(event, ev.SideInitiativeRolled):
        if schedule.dice_thrown is None:
            is_typed = bool(schedule.stage.own_dice)
            schedule.cue_sound(schedule.end, None if is_typed else "dice")
            schedule.dice_thrown = schedule.pause(SIDE_DICE_SECONDS - SIDE_DICE_TUMBLE * is_typed)
        return schedule.dice_thrown
    if isinstance(event, ev.ZoneAdded | ev.ZoneRemoved):
        return spell_cues.cue_zone(schedule, event)
    if isinstance(event, ev.ThingLaid | ev.ThingLifted):
        when = schedule.in_order("things", max(schedule.impact, schedule.walks_end, schedule.fog_changed))
        return schedule.cue(when, partial(schedule.stage.change_things, event))
    if isinstance(event, ev.SightChanged):
        return _cue_fog(schedule, event)
    if isinstance(event, ev.FeatureSeen):
        when = schedule.in_order("things", max(schedule.impact, schedule.walks_end, schedule.fog_changed))
        return schedule.cue(when, partial(schedule.stage.set_feature, event))
    if isinstance(event, ev.GoalProgressed):
        return schedule.cue(
            max(schedule.end, schedule.walks_end), partial(schedule.stage.set_progress, event)
        )
    if isinstance(event, ev.Conceded):
        return schedule.cue(schedule.end, partial(schedule.stage.cancel_reinforcements, event.who))
    if isinstance(event, ev.Sighted | ev.Arrived):
        return _cue_appearance(schedule, event)
    if not actor:
        return schedule.end
    if isinstance(event, ev.Refitted):
        _learn_weapons(actor, event.profile)
        return schedule.cue(schedule.after_actor(actor.name), partial(apply_events.refit, actor, event))
    if isinstance(event, ev.LostSight):
        return schedule.cue(schedule.after_actor(actor.name), partial(setattr, actor, "seen", Seen.LAST))
    if isinstance(event, ev.Moved) and event.marching:
        return move_cues.cue_march(schedule, event)
    if isinstance(event, ev.Advanced):
        return move_cues.cue_walk(schedule, actor, event)
    if isinstance(event, ev.Attacked) and event.kind != "flask":  # a flask's flight is its spell's show
        return attack_cues.cue_attack(schedule, actor, event)
    if isinstance(event, ev.Shoved | ev.Tripped):
        return attack_cues.cue_manoeuvre(schedule, actor, event)
    if isinstance(event, ev.RolledEvasion):
        return attack_cues.cue_evasion(schedule, actor, event)
    if isinstance(event, ev.Injured) and not actor.numbers_hidden:  # dice less damage is its resistance
        attack_cues.cue_throw(schedule, actor, event.faces, dice.INJURY, event.by)
    if isinstance(event, ev.SpellCast):
        return spell_cues.cue_cast(schedule, actor, event)
    if isinstance(event, ev.PsionicAttack):
        return spell_cues.cue_duel(schedule, actor, event)
    free = schedule.free_at.get(actor.name, 0)
    if isinstance(event, ev.PickedUp | ev.LaidDown | ev.TakenOffMap):  # the body may be still to appear
        free = max(free, schedule.after_actor(event.target))
    if isinstance(event, apply_events.STATE_CHANGES):
        return schedule.cue(max(schedule.now, free), partial(apply_events.apply_state_change, actor, event))
    if isinstance(
        event, ev.Tended | ev.StruckFallen | ev.TakenOffMap
    ):  # what it does to its target waits for its walk
        schedule.impact = max(schedule.impact, free)
    when = schedule.in_order(actor.name, max(schedule.impact, free))
    if isinstance(event, ev.DoorUsed):  # it may have been seen for the first time a moment ago
        when = schedule.in_order(actor.name, schedule.in_order(f"door {event.door}", when))
    if isinstance(event, ev.Rose):
        schedule.free_at[actor.name] = when
    linger = _linger_while_exploring(event) if schedule.stage.exploring else _linger(event)
    return schedule.cue(when, partial(apply_events.apply_outcome, schedule.stage, actor, event), linger)


def _cue_dungeon_event(schedule: Schedule, event: ev.Event, timing: dungeon_effects.EffectTiming) -> float:
    if isinstance(event, ev.Searched) and schedule.search and schedule.search[0] == event.at:
        return schedule.search[1]  # those who search together are shown once
    free = schedule.free_at.get(getattr(event, "who", ""), 0)
    start = max(schedule.impact, schedule.walks_end, schedule.fog_changed, free)
    if isinstance(event, ev.Searched):
        schedule.search = event.at, start
    if timing.lasts:
        schedule.impact = start + timing.results
        schedule.now = max(schedule.now, schedule.impact)
    return schedule.cue(start, partial(dungeon_effects.show, schedule.stage, event), timing.lasts)


def _cue_fog(schedule: Schedule, event: ev.SightChanged) -> float:
    after = (schedule.changed_at.get(name, 0) for name in event.forgotten)
    schedule.fog_changed = max(schedule.fog_changed, schedule.walks_end, schedule.impact, *after)
    for door, _ in event.doors:
        schedule.fog_changed = schedule.in_order(f"door {door}", schedule.fog_changed)
    return schedule.cue(schedule.fog_changed, partial(apply_events.update_fog, schedule.stage, event))


def _cue_appearance(schedule: Schedule, event: ev.Sighted | ev.Arrived) -> float:
    figure = Figure(event.figure)
    linger = 1.0 if isinstance(event, ev.Arrived) and event.reinforcement else 0
    schedule.stage.add_actor(figure, Seen.NOWHERE)  # hidden for now, since later cues need the actor
    _learn_weapons(schedule.stage.actors[figure.name], figure.profile)
    when = schedule.cue(
        schedule.after_actor(figure.name), partial(schedule.stage.refresh_actor, figure), linger
    )
    schedule.cue_sound(when, "summons" if linger else None, schedule.stage.actors[figure.name])
    if isinstance(event, ev.Arrived) and event.how:
        schedule.cue(
            when, partial(play_named, schedule.stage.rng, "appeared", schedule.stage.actors[figure.name])
        )
    schedule.walks_end = max(schedule.walks_end, when)
    return when


def _group_side_rolls(batch: Sequence[ev.Event]) -> list[ev.Event]:
    """Move every side's roll up to the first one, so that they are shown together."""
    first = next((i for i, each in enumerate(batch) if isinstance(each, ev.SideInitiativeRolled)), len(batch))
    return [
        *batch[:first],
        *sorted(batch[first:], key=lambda each: not isinstance(each, ev.SideInitiativeRolled)),
    ]


def _learn_weapons(actor: Actor, later: Profile) -> None:
    """The cues that follow may name a weapon that the actor is still to be shown getting."""
    known = actor.profile
    if new := [each for each in later.weapons if each not in known.weapons]:
        actor.profile = replace(known, former_weapons=(*known.former_weapons, *new))


def _linger_while_exploring(event: ev.Event) -> float:
    if isinstance(event, ev.DoorUsed):
        return DOOR_SECONDS
    return _linger(event) if isinstance(event, ev.Damaged | ev.Healed | ev.Fell) else 0


def _linger(event: ev.Event) -> float:
    invisible = isinstance(event, ev.InitiativeRolled | ev.ActionChanged | ev.QuotaRolled | ev.TurnStarted)
    invisible |= isinstance(event, ev.Stopped) or (isinstance(event, ev.Prepared) and not event.on)
    invisible |= isinstance(event, ev.Attacked | ev.ThrownAtGround | ev.Scattered | ev.TakenOffMap)
    return 0 if invisible or apply_events.is_regeneration(event) else 0.45
