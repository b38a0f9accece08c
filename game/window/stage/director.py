"""Turns events into timed cues: a segment's moves together, then its blows, then who falls."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from statistics import fmean

from game.battle import events as ev
from game.battle.figure import Figure
from game.content.catalogue.records import Weapon
from game.window.art.brush import GOLD, SKY, Point
from game.window.art.miniatures import Pose
from game.window.stage import apply_events, dice, reduced_motion, sound_cues
from game.window.stage import spawn_effects as show
from game.window.stage.components import Actor, Seen
from game.window.stage.effect_data import Animation, repertoire
from game.window.stage.stage import Stage

SQUARE_SECONDS, LONGEST_WALK = 0.14, 0.7
WIND_UP, AIM, CAST = 0.22, 0.25, 0.35
SINK_IN = 0.25  # a spell is seen to land before what it does is shown
SIDE_DICE = 1.8  # they are rolled on a panel meanwhile
BETWEEN_DEEDS, LONGEST_EXCHANGE = 0.45, 2.4
_BOLT = "magic missile"
Announce = Callable[[ev.Event], None]


class Director:
    """It directs one batch. `announce` hears of each event, in order, at the moment that it shows."""

    def __init__(self, stage: Stage, announce: Announce, batch: Sequence[ev.Event]) -> None:
        self.stage, self.announce = stage, announce
        deeds = sum(isinstance(each, ev.Attacked | ev.Cast | ev.Duelled) for each in batch)
        self.stagger = min(BETWEEN_DEEDS, LONGEST_EXCHANGE / max(1, deeds))  # a crowd's blows overlap
        self.now = 0.0  # when the next deed may begin
        self.impact = 0.0  # when the last one lands
        self.end = 0.0
        self.walks_end = 0.0
        self.surveyed = 0.0  # when the fog last shifts
        self.free: dict[str, float] = {}  # when each actor has done what it was given
        self.missed: Point = (0, 0)
        self.changed: dict[str | int, float] = {}  # when each actor or zone last does
        self.dice_thrown: float | None = None
        announced = 0.0
        for event in _dice_together(batch):
            announced = max(announced, self._direct(event))
            stage.cue(announced, partial(announce, event))
        if batch:
            stage.cue(max(self.end, self.walks_end, announced), lambda: None)

    def _at(self, when: float, happen: Callable[[], object], linger: float = 0) -> float:
        self.stage.cue(when, happen)
        self.end = max(self.end, when + linger)
        return when

    def _sound(self, when: float, name: str | None, actor: Actor | None = None) -> None:
        if name:
            self.stage.cue(when, partial(self.stage.sound, name, actor))

    def _in_turn(self, what: str | int, when: float) -> float:
        """Deeds overlap, but the changes to one thing must keep their order."""
        self.changed[what] = max(when, self.changed.get(what, 0))
        return self.changed[what]

    def _pause(self, seconds: float) -> float:
        """Time to take in the news before anyone acts on it."""
        self.now = self.impact = self.end + seconds
        return self._at(self.end, lambda: None, seconds)

    def _direct(self, event: ev.Event) -> float:
        """Returns when the event shows."""
        actor = self.stage.actors.get(getattr(event, "who", ""))
        if isinstance(event, ev.MoraleChecked | ev.Surprise | ev.TurnsSet):
            self._sound(self.end, sound_cues.of_news(event))
            return self._pause(1.3)
        if isinstance(event, ev.SideRolled):
            if self.dice_thrown is None:
                self._sound(self.end, "dice")
                self.dice_thrown = self._pause(SIDE_DICE)
            return self.dice_thrown
        if isinstance(event, ev.ZoneLaid | ev.ZoneGone):
            return self._zone(event)
        if isinstance(event, ev.Surveyed):
            return self._survey(event)
        if isinstance(event, ev.Progressed):
            return self._at(max(self.end, self.walks_end), partial(self.stage.score, event))
        if isinstance(event, ev.Conceded):
            return self._at(self.end, partial(self.stage.call_off, event.who))
        if isinstance(event, ev.Sighted | ev.Arrived):
            return self._appear(event)
        if not actor:
            return self.end
        if isinstance(event, ev.LostSight):
            return self._at(self._once_done(actor.name), partial(setattr, actor, "seen", Seen.LAST))
        if isinstance(event, ev.Advanced):
            return self._walk(actor, event)
        if isinstance(event, ev.Attacked):
            return self._attack(actor, event)
        if isinstance(event, ev.RolledEvasion):
            return self._evasion(actor, event)
        if isinstance(event, ev.Injured):
            self._throw(actor, event.faces, dice.INJURY)
        if isinstance(event, ev.Cast):
            return self._cast(actor, event)
        if isinstance(event, ev.Duelled):
            return self._duel(actor, event)
        free = self.free.get(actor.name, 0)
        if isinstance(event, apply_events.QUIET):
            return self._at(max(self.now, free), partial(apply_events.quietly, actor, event))
        when = self._in_turn(actor.name, max(self.impact, free))
        return self._at(when, partial(apply_events.befall, self.stage, actor, event), _linger(event))

    def _survey(self, event: ev.Surveyed) -> float:
        after = (self.changed.get(name, 0) for name in event.forgotten)
        self.surveyed = max(self.surveyed, self.walks_end, self.impact, *after)
        return self._at(self.surveyed, partial(apply_events.survey, self.stage, event))

    def _once_done(self, name: str) -> float:
        """After all that it has been seen to do, and before anything more."""
        soonest = max(self.now, self.impact, self.surveyed, self.free.get(name, 0))
        self.free[name] = self._in_turn(name, soonest)
        return self.free[name]

    def _appear(self, event: ev.Sighted | ev.Arrived) -> float:
        figure = Figure(event.figure)
        linger = 1.0 if isinstance(event, ev.Arrived) and event.reinforcement else 0
        self.stage.cast(figure, Seen.NOWHERE)  # in the wings, since later cues need it
        when = self._at(self._once_done(figure.name), partial(self.stage.recast, figure), linger)
        self._sound(when, "summons" if linger else None, self.stage.actors[figure.name])
        self.walks_end = max(self.walks_end, when)
        return when

    def _walk(self, actor: Actor, event: ev.Advanced) -> float:
        motion = self.stage.motions[actor.name]
        start = max(self.now, self.impact, self.free.get(actor.name, 0))
        far = sum(math.dist(a, b) for a, b in pairwise(event.path)) + 1.4 * bool(event.path)
        lasts = min(LONGEST_WALK, far * SQUARE_SECONDS)

        def set_out() -> None:
            squares = sum(math.dist(a, b) for a, b in pairwise((actor.at, *event.path)))
            motion.route, motion.squares_a_second, motion.walked = list(event.path), squares / (lasts or 1), 0
            if event.path:
                self.stage.sound(sound_cues.of_moving(actor, len(event.path)), actor)

        def arrive() -> None:
            motion.route, actor.at, actor.span = [], event.to, event.span
            actor.face(event.facing)

        self._at(start, set_out)
        self.free[actor.name] = self._at(start + lasts, arrive)
        self.walks_end = max(self.walks_end, start + lasts)
        return start

    def _begin(self, actor: Actor, takes: float) -> float:
        start = max(self.now, self.walks_end, self.free.get(actor.name, 0))
        self.now, self.free[actor.name] = start + self.stagger, start + min(takes, 2 * self.stagger)
        return start

    def _attack(self, actor: Actor, event: ev.Attacked) -> float:
        target, motion = self.stage.actors[event.target], self.stage.motions[actor.name]

        def gesture() -> None:
            motion.gesture = (
                [(Pose.AIM, AIM), (Pose.STRIKE, 0.25)]
                if event.shot
                else [(Pose.WIND_UP, WIND_UP - 0.05), (Pose.STRIKE, 0.28)]
            )
            dx, dy = target.feet[0] - actor.feet[0], target.feet[1] - actor.feet[1]
            share = 0 if event.shot else max(0.2, 1 - 1.1 / max(1, math.hypot(dx, dy)))
            motion.lunge = dx * share, dy * share
            if event.kind == "opportunity":
                show.say(actor, "opening!", GOLD)
            if self.stage.calm:
                reduced_motion.point(actor.chest, target.chest)

        def miss() -> None:
            show.say(target, "stray misses" if event.kind == "stray" else "miss")
            self.stage.sound(sound_cues.of_missing(actor, target, event), target)

        if isinstance(event, ev.RolledAccuracy):
            self.impact = max(self.now, self.walks_end)
            self._throw(actor, event.faces, dice.ACCURACY)
        if event.kind == "stray":
            source, loosed = self.missed, self.impact
        else:
            source, loosed = (
                actor.chest,
                self._at(self._begin(actor, 0.5), gesture) + (AIM if event.shot else WIND_UP),
            )
        self.impact, self.missed = loosed, target.chest
        if event.shot and actor.profile.caster and not actor.profile.weapon(event.weapon).ranges:
            self._bolt(actor, target, loosed)
        elif event.shot:
            self._shot(actor, target, event, source, loosed)
        if not event.hit:
            self._at(self.impact, miss)
        elif event.kind == "stray":
            self._at(self.impact, lambda: show.say(target, "stray!", GOLD))
        return self._at(self.impact, lambda: None, 0.35)

    def _shot(self, actor: Actor, target: Actor, event: ev.Attacked, source: Point, loosed: float) -> None:
        kind, stray = _missile_of(actor.profile.weapon(event.weapon)), event.kind == "stray"
        sounds = repertoire().sounds_of(kind)

        def loose() -> None:
            show.missile(kind, source if stray else actor.chest, target.chest)
            if stray and self.stage.calm:
                reduced_motion.point(source, target.chest)

        self._at(loosed, loose)
        self.impact += show.flight_time(source, target.chest)
        self._sound(loosed, None if stray else sounds.leaves, actor)
        self._sound(self.impact, sounds.lands, target)

    def _throw(self, actor: Actor, faces: Sequence[int], purpose: dice.Purpose) -> None:
        """What follows waits for the dice."""
        self._at(self.impact, lambda: dice.throw(actor, faces, *purpose))
        for wait in sorted(set(dice.waits(faces, purpose.exploding))):
            self._sound(self.impact + wait, "die", actor)
        self.now = self.impact = self.impact + dice.lasts(faces, purpose.exploding)

    def _evasion(self, actor: Actor, event: ev.RolledEvasion) -> float:
        def outcome() -> None:
            self.stage.motions[actor.name].dodge = event.evaded
            if event.evaded:
                show.say(actor, "evades!", SKY)
                self.stage.sound("swish", actor)

        self._throw(actor, event.faces, dice.EVASION)
        return self._at(self.impact, outcome, 0.5)

    def _bolt(self, actor: Actor, target: Actor, loosed: float) -> None:
        """A caster with no bow shoots magic."""
        animation = repertoire().show(_BOLT)
        travel = show.travel_time(animation)

        def loose() -> None:
            show.play(
                self.stage.chance, animation, show.Setting(actor.chest, target.chest, [target.chest]), travel
            )

        self._at(loosed, loose)
        self._sound(loosed, repertoire().sounds_of(_BOLT).leaves, actor)
        self.impact += travel

    def _cast(self, actor: Actor, event: ev.Cast) -> float:
        def setting() -> show.Setting:
            targets = [self.stage.actors[name].chest for name in event.targets]
            aim = targets[0] if targets and not event.area else _heart_of(event)
            return show.Setting(actor.chest, aim, targets, event.area, event.path)

        start = self._conjure(actor, event.spell, event.show, setting)
        self._at(start, lambda: show.play_on(self.stage.chance, repertoire().preludes[event.kind], actor))
        return start

    def _duel(self, actor: Actor, event: ev.Duelled) -> float:
        target = self.stage.actors[event.target]
        start = self._conjure(
            actor,
            event.attack,
            event.attack,
            lambda: show.Setting(actor.chest, target.chest, [target.chest]),
            guard=repertoire().shows.get(event.defence or "", ()),
        )
        met = (event.defence or "no defence") + f" −{event.loss}" * bool(event.loss)
        self._at(self.impact, lambda: show.caption(target, met, SKY))
        self.now = self.impact + 0.9  # a riposte would hide it
        return start

    def _conjure(
        self,
        actor: Actor,
        name: str,
        shown_as: str,
        setting: Callable[[], show.Setting],
        guard: Animation = (),
    ) -> float:
        """The setting is asked for only when the time comes, since figures may move before then."""
        animation, sounds = guard + repertoire().show(shown_as), repertoire().sounds_of(shown_as)
        travel = show.travel_time(animation)

        def gesture() -> None:
            self.stage.motions[actor.name].gesture = [(Pose.CAST, CAST + 0.6)]
            show.caption(actor, name, apply_events.MAGIC)

        def release() -> None:
            show.play(self.stage.chance, animation, setting(), travel)
            if self.stage.calm:
                reduced_motion.conjure(animation, setting())

        def land() -> None:
            if sounds.lands:
                self.stage.sound(sounds.lands, actor, setting().aim)

        start = self._at(self._begin(actor, CAST + 0.4), gesture)
        self._at(start + CAST, release)
        self._sound(start + CAST, sounds.leaves, actor)
        self._at(start + CAST + travel, land)
        self.impact = self._at(start + CAST + travel + SINK_IN, lambda: None, 0.6)
        self.now = max(self.now, self.impact)
        return start

    def _zone(self, event: ev.ZoneLaid | ev.ZoneGone) -> float:
        def change() -> None:
            if isinstance(event, ev.ZoneLaid):
                self.stage.lay(event.id, event.show, event.squares)
                return
            self.stage.lift(event.id)
            if event.burnt:
                nowhere = (0, 0)
                setting = show.Setting(nowhere, nowhere, area=event.squares)
                show.play(self.stage.chance, repertoire().happenings["burnt"], setting)
                self.stage.sound("flame")

        return self._at(self._in_turn(event.id, max(self.impact, self.walks_end)), change)


def _dice_together(batch: Sequence[ev.Event]) -> list[ev.Event]:
    """Every side's roll, moved up to the first of them."""
    first = next((i for i, each in enumerate(batch) if isinstance(each, ev.SideRolled)), len(batch))
    return [*batch[:first], *sorted(batch[first:], key=lambda each: not isinstance(each, ev.SideRolled))]


def _heart_of(cast: ev.Cast) -> Point:
    """An area with an even side has its middle on a corner of the square that was aimed at."""
    aimed = show.middle(cast.at)
    xs, ys = zip(*map(show.middle, cast.area or [cast.at]), strict=True)
    heart = fmean(xs), fmean(ys)
    return heart if math.dist(heart, aimed) < 1 else aimed


def _missile_of(weapon: Weapon) -> str:
    if not weapon.ranges:
        return "stone"
    if weapon.thrown and weapon.missile == "stone":
        return "rock"
    return "blade" if weapon.thrown and weapon.melee and weapon.length < 6 else weapon.missile


def _linger(event: ev.Event) -> float:
    unseen = isinstance(event, ev.Initiative | ev.Changed | ev.Counted | ev.TurnBegan)
    unseen |= isinstance(event, ev.Prepared) and not event.on
    return 0 if unseen or apply_events.regenerates(event) else 0.45
