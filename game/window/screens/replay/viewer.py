"""One viewer's replay: the reel, with the mat and the panels that show it."""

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
    def __init__(self, context: Context, record: BattleHistory, viewer: Viewer) -> None:
        scenario = record.match.scenario
        self.reel = reel = Timeline(record, viewer)
        self.tabletop = StageRenderer(context, scenario, reel.stage)
        self.camera, self.lens = self.tabletop.camera, Lens(context.ui, self.tabletop)
        self.chronicle = chronicle = Chronicle(context.ui, reel, scenario.briefing)
        self.dice, self.news = DicePanel(context.ui, context.miniatures, reel), News()
        self.scrubber = Scrubber(context.ui, reel, self.seek)
        reel.listeners += [self.news.hear, self._follow]
        # The whole log is written once, and a seek takes as much of it as has happened.
        pages = [list(filter(None, map(chronicle.entry, step.events, step.sides))) for step in reel.steps]
        self._written = list(accumulate(map(len, pages), initial=len(chronicle.entries)))
        self._log = [*chronicle.entries, *(entry for page in pages for entry in page)]

    def seek(self, position: int) -> None:
        reel = self.reel
        reel.seek(position)
        self.tabletop.set_stage(reel.stage)
        self.chronicle.rewrite(self._log[: self._written[reel.position]])
        self.dice.clear()
        self.news.clear()

    def play_or_pause(self) -> None:
        if self.reel.finished:
            self.seek(0)
        self.reel.playing = not self.reel.playing

    def step(self, way: int) -> None:
        self.reel.playing = False
        if way > 0:
            self.reel.step_on()
        else:
            self.seek(self.reel.position - 1)

    def last_round(self) -> None:
        """To the start of this round, or from there to the one before."""
        reel = self.reel
        just_begun = reel.playing and reel.position == reel.chapter.start + 1
        self.seek(reel.chapter_at(max(0, reel.position - 1 - just_begun)).start)

    def next_round(self) -> None:
        reel = self.reel
        now = reel.chapter.start
        self.seek(next((each.start for each in reel.chapters if each.start > now), len(reel.steps)))

    def next_fall(self) -> None:
        """After the last comes the first."""
        if falls := self.scrubber.falls:
            self.scrubber.show(next((each for each in falls if each >= self.reel.position), min(falls)))

    def _follow(self, event: ev.Event) -> None:
        if isinstance(event, ev.Attacked | ev.Damaged | ev.DoorUsed | ev.TurnStarted) and (
            actor := self.reel.stage.actors.get(getattr(event, "target", event.who))
        ):
            self.camera.keep_in_view(actor.feet)
