"""Turns events into timed cues: a segment's moves together, then its blows, then who falls."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from statistics import fmean

from game.battle import events as ev
from game.battle.figure import Figure
from game.board.layout import Square
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Weapon
from game.window.art.brush import GOLD, SKY, Point
from game.window.art.miniatures import Pose
from game.window.stage import apply_events, dice, dungeon_effects, reduced_motion, sound_cues, spawn_effects
from game.window.stage.components import Actor, Seen
from game.window.stage.effect_data import Animation, effect_data
from game.window.stage.marching import MarchStep
from game.window.stage.spawn_effects import Anchors, float_text, play, play_named
from game.window.stage.stage import Stage
from game.window.stage.systems import DOOR_SECONDS

SECONDS_PER_SQUARE, MAX_WALK_SECONDS = 0.14, 0.7
WIND_UP, AIM, CAST = 0.22, 0.25, 0.35
RESULT_DELAY = 0.25  # between a spell's landing and its results
SIDE_DICE_SECONDS = 1.8  # while the sides' dice roll on their panel
ACTION_INTERVAL, MAX_EXCHANGE_SECONDS = 0.45, 2.4
_SHOT_POSES = (Pose.AIM, AIM), (Pose.STRIKE, 0.25)
_MELEE_POSES = (Pose.WIND_UP, WIND_UP - 0.05), (Pose.STRIKE, 0.28)
_AN_INSTANT = 1e-6  # seconds; more than any error of rounding
_BOLT_ANIMATION = "magic missile"
Announce = Callable[[ev.Event], None]


class Director:
    """Cues one batch of events. `announce` is called for each, in order, at the moment that it is shown."""

    def __init__(self, stage: Stage, announce: Announce, batch: Sequence[ev.Event]) -> None:
        self.stage, self.announce = stage, announce
        actions = sum(isinstance(each, ev.Attacked | ev.SpellCast | ev.PsionicAttack) for each in batch)
        self.stagger = min(ACTION_INTERVAL, MAX_EXCHANGE_SECONDS / max(1, actions))  # a crowd's blows overlap
        begins = stage.march_ends - stage.time + _AN_INSTANT if stage.march_ends > stage.time else 0.0
        self.now = begins  # when the next action may begin
        self.impact = begins  # when the last one lands
        self.end = self.walks_end = begins
        self.fog_changed = begins  # when the fog last changes
        self.march: MarchStep | None = None  # the last step
        self.search: tuple[Square, float] | None = None  # where and when the last was made
        self.free_at: dict[str, float] = {}  # when each actor finishes its cued actions
        self.last_aim: Point = (0, 0)  # a stray shot flies on from here
        self.changed_at: dict[str | int, float] = {}  # when each actor or zone last changes
        self.dice_thrown: float | None = None
        announced = 0.0
        for event in _group_side_rolls(batch):
            announced = max(announced, self._cue_event(event))
            stage.cue(announced, partial(announce, event))
        if batch:
            stage.cue(max(self.end, self.walks_end, announced), lambda: None)

    def _cue(self, when: float, action: Callable[[], object], linger: float = 0) -> float:
        self.stage.cue(when, action)
        self.end = max(self.end, when + linger)
        return when

    def _cue_sound(self, when: float, name: str | None, actor: Actor | None = None) -> None:
        if name:
            self.stage.cue(when, partial(self.stage.sound, name, actor))

    def _in_order(self, key: str | int, when: float) -> float:
        """Actions overlap, but the changes to one actor or zone must keep their order."""
        self.changed_at[key] = max(when, self.changed_at.get(key, 0))
        return self.changed_at[key]

    def _pause(self, seconds: float) -> float:
        """Give the player time to read an announcement before the next action."""
        self.now = self.impact = self.end + seconds
        return self._cue(self.end, lambda: None, seconds)

    def _cue_event(self, event: ev.Event) -> float:
        """Returns when the event is shown."""
        actor = self.stage.actors.get(getattr(event, "who", ""))
        self.stage.note_exploring(event)
        if self.stage.exploring and isinstance(event, ev.InitiativeRolled | ev.SideInitiativeRolled):
            return self.end  # foes elsewhere are astir, which must neither show nor hold up the walk
        if timing := dungeon_effects.timing_of(event):
            return self._cue_dungeon_event(event, timing)
        if isinstance(event, ev.MoraleChecked | ev.SurpriseRolled | ev.TurnOrderSet):
            self._cue_sound(self.end, sound_cues.announcement_sound(event))
            return self._pause(1.3)
        if isinstance(event, ev.SideInitiativeRolled):
            if self.dice_thrown is None:
                self._cue_sound(self.end, "dice")
                self.dice_thrown = self._pause(SIDE_DICE_SECONDS)
            return self.dice_thrown
        if isinstance(event, ev.ZoneAdded | ev.ZoneRemoved):
            return self._cue_zone(event)
        if isinstance(event, ev.ThingLaid | ev.ThingLifted):
            when = self._in_order("things", max(self.impact, self.walks_end, self.fog_changed))
            return self._cue(when, partial(self.stage.change_things, event))
        if isinstance(event, ev.SightChanged):
            return self._cue_fog(event)
        if isinstance(event, ev.FeatureSeen):
            when = self._in_order("things", max(self.impact, self.walks_end, self.fog_changed))
            return self._cue(when, partial(self.stage.set_feature, event))
        if isinstance(event, ev.GoalProgressed):
            return self._cue(max(self.end, self.walks_end), partial(self.stage.set_progress, event))
        if isinstance(event, ev.Conceded):
            return self._cue(self.end, partial(self.stage.cancel_reinforcements, event.who))
        if isinstance(event, ev.Sighted | ev.Arrived):
            return self._cue_appearance(event)
        if not actor:
            return self.end
        if isinstance(event, ev.Refitted):
            _learn_weapons(actor, event.profile)
            return self._cue(self._after_actor(actor.name), partial(apply_events.refit, actor, event))
        if isinstance(event, ev.LostSight):
            return self._cue(self._after_actor(actor.name), partial(setattr, actor, "seen", Seen.LAST))
        if isinstance(event, ev.Moved) and event.marching:
            return self._cue_march(event)
        if isinstance(event, ev.Advanced):
            return self._cue_walk(actor, event)
        if isinstance(event, ev.Attacked) and event.kind != "flask":  # a flask's flight is its spell's show
            return self._cue_attack(actor, event)
        if isinstance(event, ev.Shoved | ev.Tripped):
            return self._cue_manoeuvre(actor, event)
        if isinstance(event, ev.RolledEvasion):
            return self._cue_evasion(actor, event)
        if isinstance(event, ev.Injured) and not actor.numbers_hidden:  # dice less damage is its resistance
            self._cue_throw(actor, event.faces, dice.INJURY)
        if isinstance(event, ev.SpellCast):
            return self._cue_cast(actor, event)
        if isinstance(event, ev.PsionicAttack):
            return self._cue_duel(actor, event)
        free = self.free_at.get(actor.name, 0)
        if isinstance(event, apply_events.STATE_CHANGES):
            return self._cue(max(self.now, free), partial(apply_events.apply_state_change, actor, event))
        if isinstance(event, ev.Tended | ev.StruckFallen):  # what it does to its target waits for its walk
            self.impact = max(self.impact, free)
        when = self._in_order(actor.name, max(self.impact, free))
        if isinstance(event, ev.Rose):
            self.free_at[actor.name] = when
        linger = _linger_while_exploring(event) if self.stage.exploring else _linger(event)
        return self._cue(when, partial(apply_events.apply_outcome, self.stage, actor, event), linger)

    def _cue_dungeon_event(self, event: ev.Event, timing: dungeon_effects.Timing) -> float:
        if isinstance(event, ev.Searched) and self.search and self.search[0] == event.at:
            return self.search[1]  # those who search together are shown once
        free = self.free_at.get(getattr(event, "who", ""), 0)
        start = max(self.impact, self.walks_end, self.fog_changed, free)
        if isinstance(event, ev.Searched):
            self.search = event.at, start
        if timing.lasts:
            self.impact = start + timing.results
            self.now = max(self.now, self.impact)
        return self._cue(start, partial(dungeon_effects.show, self.stage, event), timing.lasts)

    def _cue_march(self, event: ev.Moved) -> float:
        step, free = self.march, self.free_at.get(event.who, 0)
        joins = step and event.who != step.leader and self.impact <= step.start
        if not (step and joins and free <= (step.end if event.who in step.moves else step.start)):
            step = self.march = MarchStep(self.stage, max(self.end, self.now, self.impact, free), event)
            self._cue(step.start, step.depart)
            self.walks_end = self._cue(step.end, step.arrive)
            self.stage.march_ends = self.stage.time + step.end
        step.moves.setdefault(event.who, []).append(event)
        self.free_at[event.who] = step.end
        return step.start

    def _cue_fog(self, event: ev.SightChanged) -> float:
        after = (self.changed_at.get(name, 0) for name in event.forgotten)
        self.fog_changed = max(self.fog_changed, self.walks_end, self.impact, *after)
        return self._cue(self.fog_changed, partial(apply_events.update_fog, self.stage, event))

    def _after_actor(self, name: str) -> float:
        """Reserve a time after everything that is cued for an actor, and before anything later."""
        soonest = max(self.now, self.impact, self.fog_changed, self.free_at.get(name, 0))
        self.free_at[name] = self._in_order(name, soonest)
        return self.free_at[name]

    def _cue_appearance(self, event: ev.Sighted | ev.Arrived) -> float:
        figure = Figure(event.figure)
        linger = 1.0 if isinstance(event, ev.Arrived) and event.reinforcement else 0
        self.stage.add_actor(figure, Seen.NOWHERE)  # hidden for now, since later cues need the actor
        _learn_weapons(self.stage.actors[figure.name], figure.profile)
        when = self._cue(self._after_actor(figure.name), partial(self.stage.refresh_actor, figure), linger)
        self._cue_sound(when, "summons" if linger else None, self.stage.actors[figure.name])
        if isinstance(event, ev.Arrived) and event.how:
            self._cue(when, partial(play_named, self.stage.rng, "appeared", self.stage.actors[figure.name]))
        self.walks_end = max(self.walks_end, when)
        return when

    def _cue_walk(self, actor: Actor, event: ev.Advanced) -> float:
        motion = self.stage.motions[actor.name]
        start = max(self.now, self.impact, self.free_at.get(actor.name, 0))
        distance = sum(math.dist(a, b) for a, b in pairwise(event.path)) + 1.4 * bool(event.path)
        duration = min(MAX_WALK_SECONDS, distance * SECONDS_PER_SQUARE)

        def depart() -> None:
            squares = sum(math.dist(a, b) for a, b in pairwise((actor.at, *event.path)))
            motion.route, motion.walked = list(event.path), 0
            motion.speed = squares / (duration or 1)
            if event.path:
                self.stage.sound(sound_cues.move_sound(actor, len(event.path)), actor)

        def arrive() -> None:
            motion.route, actor.at, actor.span = [], event.to, event.span
            actor.face(event.facing)

        self._cue(start, depart)
        self.free_at[actor.name] = self._cue(start + duration, arrive)
        self.walks_end = max(self.walks_end, start + duration)
        return start

    def _reserve_start(self, actor: Actor, duration: float) -> float:
        start = max(self.now, self.walks_end, self.free_at.get(actor.name, 0))
        self.now, self.free_at[actor.name] = start + self.stagger, start + min(duration, 2 * self.stagger)
        return start

    def _cue_attack(self, actor: Actor, event: ev.Attacked) -> float:
        target, motion = self.stage.actors[event.target], self.stage.motions[actor.name]

        def gesture() -> None:
            motion.gesture = list(_SHOT_POSES if event.shot else _MELEE_POSES)
            motion.lunge = (0, 0) if event.shot else _lunge(actor, target)
            if event.kind == "opportunity":
                float_text(actor, "on guard!" if actor.guarding else "opening!", GOLD)
            if self.stage.reduced_motion:
                reduced_motion.spawn_arrow(actor.chest, target.chest)

        def miss() -> None:
            float_text(target, "stray misses" if event.kind == "stray" else "miss")
            self.stage.sound(sound_cues.miss_sound(actor, target, event), target)

        if isinstance(event, ev.RolledAccuracy):
            self.impact = max(self.now, self.walks_end)
            if not actor.numbers_hidden:  # the dice of its hits and misses would show the roll that it needs
                self._cue_throw(actor, event.faces, dice.ACCURACY)
        if event.kind == "stray":
            source, launch = self.last_aim, self.impact
        else:
            source = actor.chest
            launch = self._cue(self._reserve_start(actor, 0.5), gesture) + (AIM if event.shot else WIND_UP)
        self.impact, self.last_aim = launch, target.chest
        if event.shot and actor.profile.caster and not actor.profile.weapon(event.weapon).ranges:
            self._cue_bolt(actor, target, launch)
        elif event.shot:
            self._cue_shot(actor, target, event, source, launch)
        if not event.hit:
            self._cue(self.impact, miss)
        elif event.kind == "stray":
            self._cue(self.impact, lambda: float_text(target, "stray!", GOLD))
        return self._cue(self.impact, lambda: None, 0.35)

    def _cue_manoeuvre(self, actor: Actor, event: ev.Shoved | ev.Tripped) -> float:
        target, motions = self.stage.actors[event.target], self.stage.motions

        def gesture() -> None:
            motions[actor.name].gesture, motions[actor.name].lunge = list(_MELEE_POSES), _lunge(actor, target)
            float_text(actor, f"{event.name}!", GOLD)
            if self.stage.reduced_motion:
                reduced_motion.spawn_arrow(actor.chest, target.chest)

        def land() -> None:
            motions[target.name].flinch = event.success
            self.stage.sound("fall" if event.success else "swish", target)
            if not event.success:
                float_text(target, "stands firm")

        self.impact = self._cue(self._reserve_start(actor, 0.5), gesture) + WIND_UP
        return self._cue(self.impact, land, 0.35)

    def _cue_shot(self, actor: Actor, target: Actor, event: ev.Attacked, source: Point, start: float) -> None:
        kind, stray = _missile_of(actor.profile.weapon(event.weapon)), event.kind == "stray"
        sounds = effect_data().sounds_of(kind)

        def release() -> None:
            spawn_effects.launch(kind, source if stray else actor.chest, target.chest)
            if stray and self.stage.reduced_motion:
                reduced_motion.spawn_arrow(source, target.chest)

        self._cue(start, release)
        self.impact += spawn_effects.flight_time(source, target.chest)
        self._cue_sound(start, None if stray else sounds.leaves, actor)
        self._cue_sound(self.impact, sounds.lands, target)

    def _cue_throw(self, actor: Actor, faces: Sequence[int], style: dice.ThrowStyle) -> None:
        """Later cues wait until the dice come to rest."""
        self._cue(self.impact, lambda: dice.throw(actor, faces, *style))
        for delay in sorted(set(dice.throw_delays(faces, style.exploding))):
            self._cue_sound(self.impact + delay, "die", actor)
        self.now = self.impact = self.impact + dice.throw_duration(faces, style.exploding)

    def _cue_evasion(self, actor: Actor, event: ev.RolledEvasion) -> float:
        def outcome() -> None:
            self.stage.motions[actor.name].dodge = event.evaded
            if event.evaded:
                float_text(actor, "evades!", SKY)
                self.stage.sound("swish", actor)

        if not actor.numbers_hidden:
            self._cue_throw(actor, event.faces, dice.EVASION)
        return self._cue(self.impact, outcome, 0.5)

    def _cue_bolt(self, actor: Actor, target: Actor, launch: float) -> None:
        """A caster with no missile weapon shoots a magic bolt."""
        animation = effect_data().animation(_BOLT_ANIMATION)
        travel = spawn_effects.travel_time(animation)
        self._cue(launch, lambda: play(self.stage.rng, animation, _anchors_between(actor, target), travel))
        self._cue_sound(launch, effect_data().sounds_of(_BOLT_ANIMATION).leaves, actor)
        self.impact += travel

    def _cue_cast(self, actor: Actor, event: ev.SpellCast) -> float:
        def anchors() -> Anchors:
            targets = [self.stage.actors[name].chest for name in event.targets]
            aim = targets[0] if targets and not event.area else _area_centre(event)
            return Anchors(actor.chest, aim, targets, event.area, event.path)

        start = self._cue_spell(actor, event.spell, event.show, anchors)
        prelude = effect_data().preludes[event.kind]
        self._cue(start, partial(spawn_effects.play_on, self.stage.rng, prelude, actor))
        return start

    def _cue_duel(self, actor: Actor, event: ev.PsionicAttack) -> float:
        target = self.stage.actors[event.target]
        guard = effect_data().shows.get(event.defence or "", ())
        anchors = partial(_anchors_between, actor, target)
        start = self._cue_spell(actor, event.attack, event.attack, anchors, guard)
        result = (event.defence or "no defence") + f" −{event.loss}" * bool(event.loss)
        self._cue(self.impact, lambda: spawn_effects.caption(target, result, SKY))
        self.now = self.impact + 0.9  # a counter-attack would hide the caption
        return start

    def _cue_spell(
        self, actor: Actor, name: str, show: str, anchors: Callable[[], Anchors], guard: Animation = ()
    ) -> float:
        """`anchors` is called only when its cue runs, since figures may move before then."""
        animation, sounds = guard + effect_data().animation(show), effect_data().sounds_of(show)
        travel = spawn_effects.travel_time(animation)

        def gesture() -> None:
            self.stage.motions[actor.name].gesture = [(Pose.CAST, CAST + 0.6)]
            spawn_effects.caption(actor, name, apply_events.MAGIC)

        def release() -> None:
            play(self.stage.rng, animation, anchors(), travel)
            if self.stage.reduced_motion:
                reduced_motion.spawn_spell(animation, anchors())

        def land() -> None:
            if sounds.lands:
                self.stage.sound(sounds.lands, actor, anchors().aim)

        start = self._cue(self._reserve_start(actor, CAST + 0.4), gesture)
        self._cue(start + CAST, release)
        self._cue_sound(start + CAST, sounds.leaves, actor)
        self._cue(start + CAST + travel, land)
        self.impact = self._cue(start + CAST + travel + RESULT_DELAY, lambda: None, 0.6)
        self.now = max(self.now, self.impact)
        return start

    def _cue_zone(self, event: ev.ZoneAdded | ev.ZoneRemoved) -> float:
        def change() -> None:
            if isinstance(event, ev.ZoneAdded):
                self.stage.place_zone(event.id, event.show, event.squares)
                return
            self.stage.remove_zone(event.id)
            if event.burnt:
                anchors = Anchors((0, 0), (0, 0), area=event.squares)
                play(self.stage.rng, effect_data().happenings["burnt"], anchors)
                self.stage.sound("flame")

        return self._cue(self._in_order(event.id, max(self.impact, self.walks_end)), change)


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


def _lunge(actor: Actor, target: Actor) -> Point:
    """How far an actor leans out of its square to reach another."""
    dx, dy = target.feet[0] - actor.feet[0], target.feet[1] - actor.feet[1]
    share = max(0.2, 1 - 1.1 / max(1, math.hypot(dx, dy)))
    return dx * share, dy * share


def _anchors_between(actor: Actor, target: Actor) -> Anchors:
    return Anchors(actor.chest, target.chest, [target.chest])


def _area_centre(cast: ev.SpellCast) -> Point:
    """An area of even width has its centre on a corner of the square that was aimed at."""
    aimed = spawn_effects.square_centre(cast.at)
    xs, ys = zip(*map(spawn_effects.square_centre, cast.area or [cast.at]), strict=True)
    centre = fmean(xs), fmean(ys)
    return centre if math.dist(centre, aimed) < 1 else aimed


def _missile_of(weapon: Weapon) -> str:
    if not weapon.ranges:
        return "stone"
    if weapon.thrown and weapon.missile == "stone":
        return "rock"
    return "blade" if weapon.thrown and weapon.melee and weapon.length < 6 else weapon.missile


def _linger_while_exploring(event: ev.Event) -> float:
    if isinstance(event, ev.DoorUsed):
        return DOOR_SECONDS
    return _linger(event) if isinstance(event, ev.Damaged | ev.Healed | ev.Fell) else 0


def _linger(event: ev.Event) -> float:
    invisible = isinstance(event, ev.InitiativeRolled | ev.ActionChanged | ev.QuotaRolled | ev.TurnStarted)
    invisible |= isinstance(event, ev.Stopped) or (isinstance(event, ev.Prepared) and not event.on)
    invisible |= isinstance(event, ev.Attacked | ev.ThrownAtGround | ev.Scattered)
    return 0 if invisible or apply_events.is_regeneration(event) else 0.45
