"""`Schedule`: the times at which one batch of events is shown, as far as it has been cued."""

from collections.abc import Callable, Sequence
from functools import partial

from game.battle import events as ev
from game.board.layout import Square
from game.window.art.brush import Point
from game.window.stage.components import Actor
from game.window.stage.marching import MarchStep
from game.window.stage.stage import Stage

ACTION_INTERVAL, MAX_EXCHANGE_SECONDS = 0.45, 2.4
AN_INSTANT = 1e-6  # seconds; more than any error of rounding


class Schedule:
    """Every time is in seconds from now."""

    def __init__(self, stage: Stage, batch: Sequence[ev.Event]) -> None:
        self.stage = stage
        actions = sum(isinstance(each, ev.Attacked | ev.SpellCast | ev.PsionicAttack) for each in batch)
        self.stagger = min(ACTION_INTERVAL, MAX_EXCHANGE_SECONDS / max(1, actions))  # a crowd's blows overlap
        begins = stage.march_ends - stage.time + AN_INSTANT if stage.march_ends > stage.time else 0.0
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

    def cue(self, when: float, action: Callable[[], object], linger: float = 0) -> float:
        self.stage.cue(when, action)
        self.end = max(self.end, when + linger)
        return when

    def cue_sound(self, when: float, name: str | None, actor: Actor | None = None) -> None:
        if name:
            self.stage.cue(when, partial(self.stage.sound, name, actor))

    def in_order(self, key: str | int, when: float) -> float:
        """Actions overlap, but the changes to one actor or zone must keep their order."""
        self.changed_at[key] = max(when, self.changed_at.get(key, 0))
        return self.changed_at[key]

    def pause(self, seconds: float) -> float:
        """Give the player time to read an announcement before the next action."""
        self.now = self.impact = self.end + seconds
        return self.cue(self.end, lambda: None, seconds)

    def after_actor(self, name: str) -> float:
        """Reserve a time after everything that is cued for an actor, and before anything later."""
        soonest = max(self.now, self.impact, self.fog_changed, self.free_at.get(name, 0))
        self.free_at[name] = self.in_order(name, soonest)
        return self.free_at[name]

    def reserve_start(self, actor: Actor, duration: float) -> float:
        start = max(self.now, self.walks_end, self.free_at.get(actor.name, 0))
        self.now, self.free_at[actor.name] = start + self.stagger, start + min(duration, 2 * self.stagger)
        return start
