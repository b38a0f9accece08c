"""Plays a replay for one viewer: its timeline, with the mat and the panels that show it."""

from itertools import accumulate

from game.battle import events as ev
from game.battle.viewers import Viewer
from game.match.history import BattleHistory
from game.window.gui.context import Context
from game.window.screens.battle.hud.banner import News
from game.window.screens.battle.hud.initiative_dice import DicePanel
from game.window.screens.battle.hud.log import Chronicle
from game.window.screens.replay.camera_input import Lens
from game.window.screens.replay.scrubber import Scrubber
from game.window.screens.replay.timeline import Timeline
from game.window.stage.renderer import StageRenderer


class Screening:
    def __init__(self, context: Context, history: BattleHistory, viewer: Viewer) -> None:
        scenario = history.match.scenario
        self.reel = timeline = Timeline(history, viewer)
        self.tabletop = StageRenderer(context, scenario, timeline.stage)
        self.camera, self.lens = self.tabletop.camera, Lens(context.ui, self.tabletop)
        self.chronicle = log = Chronicle(context.ui, timeline, scenario.briefing)
        self.dice, self.news = DicePanel(context.ui, context.miniatures, timeline), News()
        self.scrubber = Scrubber(context.ui, timeline, self.seek)
        timeline.listeners += [self.news.hear, self._follow_with_camera]
        # The whole log is built once, and a seek shows the part that has happened.
        by_step = [list(filter(None, map(log.entry, step.events, step.sides))) for step in timeline.steps]
        self._log_lengths = list(accumulate(map(len, by_step), initial=len(log.entries)))
        self._full_log = [*log.entries, *(entry for entries in by_step for entry in entries)]

    def seek(self, position: int) -> None:
        self.reel.seek(position)
        self.tabletop.set_stage(self.reel.stage)
        self.chronicle.rewrite(self._full_log[: self._log_lengths[self.reel.position]])
        self.dice.clear()
        self.news.clear()

    def play_or_pause(self) -> None:
        if self.reel.finished:
            self.seek(0)
        self.reel.playing = not self.reel.playing

    def step(self, direction: int) -> None:
        self.reel.playing = False
        if direction > 0:
            self.reel.step_on()
        else:
            self.seek(self.reel.position - 1)

    def last_round(self) -> None:
        """Seek to the start of this round, or of the previous one if already there."""
        timeline = self.reel
        just_begun = timeline.playing and timeline.position == timeline.chapter.start + 1
        self.seek(timeline.chapter_at(max(0, timeline.position - 1 - just_begun)).start)

    def next_round(self) -> None:
        starts, now = (each.start for each in self.reel.chapters), self.reel.chapter.start
        self.seek(next((start for start in starts if start > now), len(self.reel.steps)))

    def next_fall(self) -> None:
        """Wraps round from the last fall to the first."""
        if falls := self.scrubber.falls:
            self.scrubber.show(next((at for at in falls if at >= self.reel.position), min(falls)))

    def _follow_with_camera(self, event: ev.Event) -> None:
        if not isinstance(event, ev.Attacked | ev.Damaged | ev.DoorUsed | ev.TurnStarted):
            return
        if actor := self.reel.stage.actors.get(getattr(event, "target", event.who)):
            self.camera.keep_in_view(actor.feet)
