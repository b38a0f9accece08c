"""Plays a replay for one viewer: its timeline, with the mat and the panels that show it."""

from collections.abc import Callable
from itertools import accumulate

from game.battle import events as ev
from game.battle.components import Fate
from game.battle.events import RoundStarted
from game.battle.viewers import Viewer
from game.match.history import BattleHistory
from game.window.gui.context import Context
from game.window.screens.battle.hud.banner import Banner
from game.window.screens.battle.hud.initiative_dice import DicePanel
from game.window.screens.battle.hud.log import LogPanel
from game.window.screens.battle.hud.log_entries import LogEntry, append_entry
from game.window.screens.battle.hud.roster import Roster
from game.window.screens.battle.hud.summary_panel import SummaryPanel
from game.window.screens.replay.camera_input import CameraInput
from game.window.screens.replay.scrubber import Scrubber
from game.window.screens.replay.timeline import ReplayStep, Timeline
from game.window.stage.renderer import StageRenderer


class ReplayPlayer:
    def __init__(
        self, context: Context, history: BattleHistory, viewer: Viewer, show_sheet: Callable[[str], None]
    ) -> None:
        scenario = history.match.scenario
        self.timeline = timeline = Timeline(history, viewer)
        self.renderer = StageRenderer(context, scenario, timeline.stage)
        self.camera, self.input = self.renderer.camera, CameraInput(context.ui, self.renderer)
        self.log = log = LogPanel(context.ui, timeline, scenario.briefing)
        self.roster = Roster(context.ui, context.miniatures, timeline, show_sheet)
        self.summary = SummaryPanel(context.ui, timeline)
        self.dice, self.banner = DicePanel(context.ui, context.miniatures, timeline), Banner()
        self.scrubber = Scrubber(context.ui, timeline, self.seek)
        timeline.listeners += [self.banner.on_event, self._follow_with_camera]
        # The whole log is built once, and a seek shows the part that has happened.
        by_step = list(map(self._entries_of, timeline.steps))
        self._log_lengths = list(accumulate(map(len, by_step), initial=len(log.entries)))
        self._full_log = [*log.entries, *(entry for entries in by_step for entry in entries)]

    def _entries_of(self, step: ReplayStep) -> list[LogEntry]:
        entries: list[LogEntry] = []
        for entry in filter(None, map(self.log.writer.entry, step.events, step.sides)):
            append_entry(entries, entry)
        return entries

    def seek(self, position: int) -> None:
        self.timeline.seek(position)
        self.renderer.set_stage(self.timeline.stage)
        self.log.set_entries(self._full_log[: self._log_lengths[self.timeline.position]])
        self.summary.retell(self.timeline.recent_events())
        self.close_summary()
        self.dice.clear()
        self.banner.clear()
        if any(each.exploring for each in self.timeline.rounds):
            self._find_the_party()

    def _find_the_party(self) -> None:
        """A seek can cross a whole dungeon."""
        timeline, camera = self.timeline, self.camera
        actors = (each for each in timeline.stage.actors.values() if each.side == timeline.view.side)
        places = [each.feet for each in actors if each.in_sight and each.fate is Fate.FIGHTING]
        if places and not any(camera.viewport.collidepoint(camera.pixel(at)) for at in places):
            camera.keep_in_view(places[0])

    def close_summary(self) -> None:
        """At the start of a round the one before is over, though no event has said so yet."""
        now = self.timeline.current_round
        if self.timeline.position == now.start:
            self.summary.on_event(RoundStarted(round=now.round_start.round))

    def play_or_pause(self) -> None:
        if self.timeline.finished:
            self.seek(0)
        self.timeline.playing = not self.timeline.playing

    def step(self, direction: int) -> None:
        self.timeline.playing = False
        if direction > 0:
            self.timeline.step_forward()
        else:
            self.seek(self.timeline.position - 1)

    def previous_round(self) -> None:
        """Seek to the start of this round, or of the previous one if already there."""
        timeline = self.timeline
        just_begun = timeline.playing and timeline.position == timeline.current_round.start + 1
        self.seek(max((each for each in timeline.stops if each < timeline.position - just_begun), default=0))

    def next_round(self) -> None:
        starts, now = self.timeline.stops, self.timeline.current_round.start
        self.seek(next((start for start in starts if start > now), len(self.timeline.steps)))

    def next_fall(self) -> None:
        """Wraps round from the last fall to the first."""
        if falls := self.scrubber.falls:
            self.scrubber.play_step(next((at for at in falls if at >= self.timeline.position), min(falls)))

    def _follow_with_camera(self, event: ev.Event) -> None:
        if isinstance(event, ev.Moved) and event.marching:
            if self.timeline.stage.march_leader == event.who:
                self.camera.keep_in_view((event.to[0] + 0.5, event.to[1] + 0.5))
            return
        if not isinstance(event, ev.Attacked | ev.Damaged | ev.DoorUsed | ev.TurnStarted):
            return
        if isinstance(event, ev.TurnStarted) and self.timeline.stage.exploring:
            return
        if actor := self.timeline.stage.actors.get(getattr(event, "target", event.who)):
            self.camera.keep_in_view(actor.feet)
