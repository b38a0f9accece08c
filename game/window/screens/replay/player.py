"""Plays a replay for one viewer: its timeline, with the mat and the panels that show it."""

from collections.abc import Callable, Iterable

from game.battle import events as ev
from game.battle.components import Fate
from game.battle.events import RoundStarted
from game.battle.viewers import Viewer, view_of
from game.match.history import BattleHistory
from game.window.gui.context import Context
from game.window.screens.battle.hud.banner import Banner
from game.window.screens.battle.hud.initiative_dice import DicePanel
from game.window.screens.battle.hud.log import LogPanel
from game.window.screens.battle.hud.log_entries import LogEntry, append_entry
from game.window.screens.battle.hud.roster import Roster
from game.window.screens.battle.hud.story_panel import StoryPanel
from game.window.screens.battle.hud.summary_panel import SummaryPanel
from game.window.screens.replay.camera_input import CameraInput
from game.window.screens.replay.scrubber import Scrubber
from game.window.screens.replay.timeline import Timeline
from game.window.screens.result.save_log import save_log_button
from game.window.stage.renderer import StageRenderer


def _joined(entries: Iterable[LogEntry]) -> list[LogEntry]:
    joined: list[LogEntry] = []
    for entry in entries:
        append_entry(joined, entry)
    return joined


class ReplayPlayer:
    def __init__(
        self, context: Context, history: BattleHistory, viewer: Viewer, show_sheet: Callable[[str], None]
    ) -> None:
        scenario = history.match.scenario
        self.timeline = timeline = Timeline(history, viewer)
        self.renderer = StageRenderer(context, scenario, timeline.stage)
        self.camera, self.input = self.renderer.camera, CameraInput(context.ui, self.renderer)
        self.log = log = LogPanel(context.ui, timeline, scenario.briefing)
        log.save = save_log_button(context, history, viewer)
        self.roster = Roster(context.ui, context.miniatures, timeline, show_sheet)
        self.summary = SummaryPanel(context.ui, timeline)
        self.dice = DicePanel(context.ui, context.miniatures, timeline)
        self.banner = Banner(view_of(history.battle, viewer))
        self.scrubber = Scrubber(context.ui, timeline, self.seek)
        self.story = StoryPanel(context.ui, self.camera)
        timeline.listeners += [self.banner.on_event, self.story.on_event, self._follow_with_camera]
        self._explores = history.battle.clock.explored > 0
        # The whole log is built once, and a seek shows the part that has happened.
        self._log_lengths, self._full_log = [len(log.entries)], list(log.entries)
        for step in timeline.steps:
            entries = filter(None, map(log.writer.entry, step.events, step.sides))
            self._full_log += entries if self._explores else _joined(entries)
            self._log_lengths.append(len(self._full_log))

    def _rewind_log(self) -> None:
        """With exploring, entries are joined only now, since a later step can change a heading."""
        timeline = self.timeline
        entries = self._full_log[: self._log_lengths[timeline.position]]
        self.log.set_entries(_joined(entries) if self._explores else entries)
        starts = [each for each, _ in timeline.recent_events() if isinstance(each, RoundStarted)]
        self.log.writer.entry(starts[-1] if starts else RoundStarted(), "")  # it counts on from this round

    def seek(self, position: int) -> None:
        self.timeline.seek(position)
        self.renderer.set_stage(self.timeline.stage)
        self._rewind_log()
        self.summary.retell(self.timeline.recent_events())
        self.close_summary()
        self.dice.clear()
        self.banner.clear()
        self.story.clear()
        if self._explores:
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
            clock = now.round_start.state.clock
            self.summary.on_event(
                RoundStarted(clock.in_surprise, uncounted=clock.explored, round=clock.round)
            )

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
