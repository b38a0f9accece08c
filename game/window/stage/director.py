"""Turns events into timed cues: a segment's moves together, then its blows, then who falls."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from game.battle import events as ev
from game.battle.components import Fate, Nerve
from game.board.geometry import DIRECTIONS
from game.window.painting.brush import ARCANE, CREAM, GOLD, SKY, Point
from game.window.painting.miniatures import Pose
from game.window.stage import flourishes as show
from game.window.stage.components import Actor
from game.window.stage.stage import Stage, holding

SQUARE_SECONDS, LONGEST_WALK = 0.14, 0.7
WIND_UP, AIM, CAST = 0.22, 0.25, 0.35
BETWEEN_DEEDS, LONGEST_EXCHANGE = 0.45, 2.4
Announce = Callable[[ev.Event], None]


class Director:
    """It directs one batch. `announce` hears of each event, in order, at the moment that it shows."""

    def __init__(self, stage: Stage, announce: Announce, batch: Sequence[ev.Event]) -> None:
        self.stage, self.announce = stage, announce
        deeds = sum(isinstance(each, ev.Attacked | ev.Cast) for each in batch)
        self.stagger = min(BETWEEN_DEEDS, LONGEST_EXCHANGE / max(1, deeds))  # a crowd's blows overlap
        self.now = 0.0  # when the next deed may begin
        self.impact = 0.0  # when the last one lands
        self.end = 0.0
        self.walks_end = 0.0
        self.free: dict[str, float] = {}  # when each actor has done what it was given
        self.missed: Point = (0, 0)
        announced = 0.0
        for event in batch:
            announced = max(announced, self._direct(event))
            stage.cue(announced, partial(announce, event))
        if batch:
            stage.cue(max(self.end, self.walks_end, announced), lambda: None)

    def _at(self, when: float, happen: Callable[[], object], linger: float = 0) -> float:
        self.stage.cue(when, happen)
        self.end = max(self.end, when + linger)
        return when

    def _direct(self, event: ev.Event) -> float:
        """Returns when the event shows."""
        actor = self.stage.actors.get(getattr(event, "who", ""))
        if isinstance(event, ev.Morale | ev.Surprise):
            self.now = self.impact = self.end + 1.3  # time to read the news before anyone acts on it
            return self._at(self.end, lambda: None, 1.3)
        if not actor:
            return self.end
        if isinstance(event, ev.Advanced):
            return self._walk(actor, event)
        if isinstance(event, ev.Attacked):
            return self._attack(actor, event)
        if isinstance(event, ev.Cast):
            return self._cast(actor, event)
        if isinstance(event, ev.Turned | ev.Reasoned | ev.Drew | ev.Chanting | ev.Charging):
            return self._at(max(self.now, self.free.get(actor.name, 0)), partial(self._quietly, actor, event))
        return self._at(
            max(self.impact, self.free.get(actor.name, 0)),
            partial(self._befall, actor, event),
            _linger(event),
        )

    def _walk(self, actor: Actor, event: ev.Advanced) -> float:
        motion = self.stage.motions[actor.name]
        start = max(self.now, self.impact, self.free.get(actor.name, 0))
        far = sum(math.dist(a, b) for a, b in pairwise(event.path)) + 1.4 * bool(event.path)
        lasts = min(LONGEST_WALK, far * SQUARE_SECONDS)

        def set_out() -> None:
            squares = sum(math.dist(a, b) for a, b in pairwise((actor.at, *event.path)))
            motion.route, motion.squares_a_second, motion.walked = list(event.path), squares / (lasts or 1), 0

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
        weapon = actor.profile.weapon(event.weapon)
        kind = "blade" if weapon.thrown and weapon.melee and weapon.length < 6 else weapon.missile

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

        if event.kind == "stray":
            source, loosed = self.missed, self.impact
        else:
            source, loosed = (
                actor.chest,
                self._at(self._begin(actor, 0.5), gesture) + (AIM if event.shot else WIND_UP),
            )
        self.impact, self.missed = loosed, target.chest
        if event.shot:
            self._at(
                loosed,
                lambda: show.missile(kind, source if event.kind == "stray" else actor.chest, target.chest),
            )
            self.impact += show.flight_time(source, target.chest)
        if not event.hit:
            self._at(
                self.impact, lambda: show.say(target, "stray misses" if event.kind == "stray" else "miss")
            )
        elif event.kind == "stray":
            self._at(self.impact, lambda: show.say(target, "stray!", GOLD))
        return self._at(self.impact, lambda: None, 0.35)

    def _cast(self, actor: Actor, event: ev.Cast) -> float:
        targets = [self.stage.actors[name] for name in event.targets]

        def gesture() -> None:
            self.stage.motions[actor.name].gesture = [(Pose.CAST, CAST + 0.4)]
            show.say(actor, event.spell, "#e6d6ff")

        start = self._at(self._begin(actor, CAST + 0.4), gesture)
        self._at(start + CAST, lambda: show.spell_flies(event, actor.chest, [each.chest for each in targets]))
        self.impact = start + CAST + show.spell_time(event, actor.chest)
        self._at(
            self.impact,
            lambda: show.spell_lands(self.stage.chance, event, [each.chest for each in targets]),
            0.7,
        )
        self.now = max(self.now, self.impact)
        return start

    def _quietly(self, actor: Actor, event: ev.Event) -> None:
        match event:
            case ev.Turned():
                actor.face(event.facing)
            case ev.Reasoned():
                actor.why = event.why
            case ev.Drew():
                actor.weapon, actor.outfit = (
                    event.weapon,
                    holding(actor.outfit, actor.profile.weapon(event.weapon)),
                )
            case ev.Chanting():
                actor.casting = event.on
            case ev.Charging():
                actor.charging = event.on
                if event.on:
                    show.say(actor, "charge!", GOLD)

    def _befall(self, actor: Actor, event: ev.Event) -> None:
        motion = self.stage.motions[actor.name]
        match event:
            case ev.Damaged():
                actor.hp, motion.flinch = min(actor.hp, event.hp), 1
                show.say(actor, f"−{event.amount}", "#ff5a40", big=True)
                show.flash(actor.chest, "#fff3b8", 0.4, 0.2)
                show.sparks(self.stage.chance, actor.chest, "#e0a020", 4, 0.55, lasts=0.3)
            case ev.Healed():
                actor.hp = event.hp
                show.say(actor, f"+{event.amount}", show.HEALING, big=True)
            case ev.Afflicted():
                others = [each for each in actor.conditions if each != event.condition]
                actor.conditions, actor.helpless = others + [event.condition] * event.on, event.helpless
                show.say(actor, event.condition if event.on else f"no longer {event.condition}", "#e6d6ff")
            case ev.Fell():
                actor.fate, motion.topple, motion.gesture = Fate.DOWN, 1, []
            case ev.Surrendered():
                actor.fate = Fate.SURRENDERED
                show.say(actor, "surrenders")
            case ev.Left():
                dx, dy = DIRECTIONS[actor.facing]
                actor.fate, motion.vanish = Fate.FLED, 1
                motion.route, motion.squares_a_second = [(actor.at[0] + dx, actor.at[1] + dy)], 2
            case ev.Shaken():
                actor.nerve = Nerve(event.nerve)
                word = {Nerve.STEADY: "rallies", Nerve.FALLING_BACK: "wavers", Nerve.FLEEING: "flees!"}[
                    actor.nerve
                ]
                show.say(actor, word, SKY if actor.nerve is Nerve.STEADY else GOLD)
            case ev.DoorWorked():
                self.stage.hinges[event.door].open = event.open
            case ev.Spoiled():
                show.say(actor, f"{event.spell} spoiled!", "#ff9a86")
                show.sparks(self.stage.chance, actor.chest, ARCANE, 10, 0.9, rise=-0.5)
            case _ if word := _word_for(event):
                show.say(actor, word, CREAM)


def _word_for(event: ev.Event) -> str:
    match event:
        case ev.Saved(saved=True):
            return "saves"
        case ev.Unharmed():
            return "untouched"
        case ev.Lapsed():
            return "spell withheld"
        case ev.Held():
            return "holds"
        case ev.Followed():
            return "turns" if event.circling else "follows"
        case ev.Rallying():
            return "Stand fast!"
    return ""


def _linger(event: ev.Event) -> float:
    return 0 if isinstance(event, ev.Initiative | ev.Changed) else 0.45
