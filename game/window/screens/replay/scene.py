"""The replay scene, which shows a battle from its events and the snapshots of its rounds."""

from functools import partial

import pygame
from pygame import FRect

from game.battle.viewers import Spectator, Viewer
from game.match.history import BattleHistory
from game.match.takeover import sides_left, take_over
from game.window.art.brush import DIM, GOLD
from game.window.gui.arena import Arena
from game.window.gui.context import Context
from game.window.gui.dialogs import Picker, Question
from game.window.gui.lists import Entry
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Action, Button
from game.window.keys.commands import REPLAY
from game.window.screens.battle.control.playback import SPEEDS
from game.window.screens.battle.hud import bars, figure_card
from game.window.screens.battle.hud.goals import draw_goals
from game.window.screens.battle.hud.layout import HEIGHT, Places, lay_out
from game.window.screens.battle.hud.odds_card import HoverCard
from game.window.screens.battle.session import BattleSession, fresh_seed
from game.window.screens.reference.scene import ReferenceScene
from game.window.screens.replay import secrecy
from game.window.screens.replay.controls import draw_console
from game.window.screens.replay.figure_info import Dossier
from game.window.screens.replay.timeline import Timeline
from game.window.screens.replay.viewer import Screening
from game.window.stage import draw_goals as goals
from game.window.stage.components import Actor

_INSTANT_STEP_TIME = 0.4  # seconds for which a step stays in view at the instant speed
_VIEWER_TIPS: dict[Viewer, str] = {
    Spectator.REFEREE: "Watch with every side's secrets shown.",
    Spectator.ROOM: "Watch with nobody's secrets shown.",
}


class ReplayScene(Scene):
    def __init__(self, context: Context, history: BattleHistory, viewer: Viewer | None = None) -> None:
        """A `viewer` given here is shown with no warning about secrets."""
        self.context, self.ui, self.record = context, context.ui, history
        self.viewers = secrecy.viewers(history)
        self.screening: Screening | None = None  # None until a viewer has been chosen
        self._replays: dict[Viewer, Screening] = {}
        self._card_figure: str | None = None  # the last figure pointed at
        self._step_time = 0.0
        if first := viewer or secrecy.safe_viewer(history):
            self._see_as(first if first in self.viewers else Spectator.REFEREE)

    # Choosing the viewer.

    def _ask_to_see_as(self, viewer: Viewer) -> None:
        if viewer in self._replays or viewer is Spectator.ROOM or not secrecy.has_secrets(self.record):
            self._see_as(viewer)
            return
        who = self.record.match.player(viewer) if isinstance(viewer, str) else None
        shows = f"what only {who} should know" if who else "every side's secrets"
        text = f"This shows {shows}, and could spoil the rest of the game."
        show = Button("Show it", partial(self._see_as, viewer), pygame.K_y)
        self._suspend()
        Question(self.context, "This battle is not over", text, show).show()

    def _see_as(self, viewer: Viewer) -> None:
        if viewer not in self._replays:
            self._replays[viewer] = Screening(self.context, self.record, viewer)
        last, new = self.screening, self._replays[viewer]
        self.screening = new
        new.reel.playing = last.reel.playing if last else True
        if last and last is not new:
            last.lens.let_go()
            new.seek(new.reel.same_place(last.reel))
            new.chronicle.tall = last.chronicle.tall
            self._fit_viewport(new)
            new.camera.copy_view(last.camera)

    def _viewer_buttons(self) -> list[tuple[Button, int | None]]:
        current, side_styles = self.screening and self.screening.reel.viewer, self.record.match.side_styles
        buttons = []
        for i, viewer in enumerate(self.viewers):
            label, choose = secrecy.title(self.record, viewer), partial(self._ask_to_see_as, viewer)
            tip = _VIEWER_TIPS.get(viewer, "Watch with only what this side knew.")
            button = Button(label, choose, pygame.K_1 + i, tip=tip, on=viewer == current)
            buttons.append((button, side_styles[viewer] if isinstance(viewer, str) else None))
        return buttons

    # Opening other scenes.

    def _suspend(self) -> None:
        """Pause and release held input, before another scene opens."""
        if replay := self.screening:
            replay.lens.let_go()
            replay.reel.playing = replay.scrubber.held = False

    def _offer_to_take_over(self, replay: Screening) -> None:
        round_start, match = replay.reel.chapter.opening, self.record.match

        def begin(side: str | None) -> None:
            # Close the old battle too, so that leaving the new one does not return to it.
            scenes = self.context.scenes
            scenes.remove(next((scene for scene in scenes if scene.played is self.record), self))
            BattleSession(self.context, take_over(self.record, round_start, fresh_seed(), side)).open()

        same = "With the same players" if match.humans else "Watch the AI try again"
        players = ", ".join(map(match.player, match.humans))
        entries = [Entry(Button(same, partial(begin, None), on=True), players)]
        sides = sides_left(round_start)
        entries += [Entry(Button(f"As {side}", partial(begin, side)), "against the AI") for side in sides]
        title = "Take over from " + (f"round {round_start.round}" if round_start.round else "the start")
        self._suspend()
        note = "A new battle goes on from there, with fresh dice."
        note += " It takes the place of this unfinished one." * (not self.record.battle.over)
        Picker(self.context, title, entries, note).show()

    def _look_up(self, topic: str | None) -> None:
        self._suspend()
        catalogue = self.record.match.scenario.catalogue
        ReferenceScene(self.context, partial(self.frame, 0), catalogue, topic).show()

    # Input.

    def handle(self, event: pygame.Event) -> None:
        if not (replay := self.screening):
            return
        if event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            replay.scrubber.update()
            replay.scrubber.held = False
        if event.type == pygame.MOUSEWHEEL and replay.chronicle.rect.collidepoint(self.ui.mouse):
            replay.chronicle.scroll(event.y)
        elif event.type == pygame.KEYDOWN and (action := self._action_of(event, replay)):
            action()
        else:
            replay.lens.handle(event)

    def _action_of(self, event: pygame.Event, replay: Screening) -> Action | None:
        if event.mod & pygame.KMOD_SHIFT:
            return None
        actor = replay.reel.stage.actors.get(self._card_figure or "")
        actions: dict[int, Action] = {
            pygame.K_LEFT: partial(replay.step, -1),
            pygame.K_RIGHT: partial(replay.step, 1),
            pygame.K_UP: replay.last_round,
            pygame.K_DOWN: replay.next_round,
            pygame.K_HOME: partial(replay.seek, 0),
            pygame.K_END: partial(replay.seek, len(replay.reel.steps)),
            pygame.K_r: partial(self._look_up, actor.profile.unit if actor else None),
        }
        return actions.get(event.key)

    # Drawing.

    def frame(self, seconds: float) -> None:
        if not (replay := self.screening):
            self._draw_viewer_choice()
            return
        live, renderer = self.context.scenes.top is self, replay.tabletop
        speed = SPEEDS[self.context.speed][1]
        self.ui.arena = Arena(REPLAY, replay.camera, replay.lens.marks)
        replay.scrubber.update()
        if live and not replay.scrubber.held:
            self._play(replay.reel, seconds, speed)
        self._fit_viewport(replay)
        replay.lens.update(seconds)
        actor = replay.lens.pointed_at() if live else None
        self._card_figure = actor.name if actor else self._card_figure
        renderer.draw_ground()
        goals.draw_ground(self.ui.screen, renderer.camera, renderer.stage)
        renderer.draw_figures(seconds)
        renderer.finish()
        self._draw_panels(replay)
        draw_goals(self.ui, replay.reel, renderer.camera.viewport.right / self.ui.scale - 8)
        replay.news.draw(self.ui, seconds)
        replay.dice.draw(seconds, speed)
        if actor:
            self._draw_hover(replay, actor)

    def _play(self, timeline: Timeline, seconds: float, speed: float | None) -> None:
        """The instant speed has no animation, but it waits long enough for each step to be seen."""
        self._step_time += seconds
        if speed or not timeline.playing or self._step_time >= _INSTANT_STEP_TIME:
            self._step_time = 0
            timeline.update(seconds, speed)

    def _draw_viewer_choice(self) -> None:
        ui, viewers = self.ui, self._viewer_buttons()
        self.context.draw_table()
        rect = FRect(0, 0, 560, 220 + 54 * len(viewers)).move_to(center=ui.area.center)
        ui.panel(rect)
        ui.text("Through whose eyes?", rect.centerx, rect.top + 54, 28, GOLD, "Title", 0.5)
        ui.text("This battle is still being fought in the fog.", rect.centerx, rect.top + 90, 20, align=0.5)
        back = Button("Back", self.context.scenes.pop, pygame.K_ESCAPE)
        for i, (button, _) in enumerate([*viewers, (back, None)]):
            top = rect.top + 120 + 54 * i + 16 * (i == len(viewers))
            ui.button(FRect(rect.centerx - 170, top, 340, 46), button, 19)

    def _layout(self, replay: Screening) -> Places:
        return lay_out(self.ui.area, replay.chronicle.tall, trial=bool(self.context.navigator.way_back))

    def _fit_viewport(self, replay: Screening) -> None:
        ui = self.ui
        width = ui.px(self._layout(replay).log.left - 6) if replay.chronicle.tall else ui.screen.width
        viewport = pygame.Rect(0, 0, max(1, width), max(1, ui.screen.height - ui.px(HEIGHT)))
        replay.tabletop.fit(viewport, replay.reel.view.side)

    def _draw_panels(self, replay: Screening) -> None:
        ui, timeline, layout = self.ui, replay.reel, self._layout(replay)
        actor = timeline.stage.actors.get(self._card_figure or "")
        state = (timeline.change_token, actor and actor.name, self.context.miniatures.blanks)
        ui.keep("card", layout.card, state, partial(self._draw_card, layout.card, replay, actor))
        round = timeline.chapter.opening.round
        label = f"Take over round {round}" if round else "Take over"
        tip = "Play on from the start of this round, with fresh dice."
        button = Button(label, partial(self._offer_to_take_over, replay), pygame.K_o, tip=tip)
        draw_console(ui, layout.orders, layout.track, replay, button, self._viewer_buttons())
        replay.chronicle.draw(layout.log)
        leave = Button("Leave", self.context.scenes.pop, pygame.K_ESCAPE)
        self._draw_title(timeline, bars.draw_corner(self.context, replay.camera, [(92, leave)]))

    def _draw_card(self, rect: FRect, replay: Screening, actor: Actor | None) -> None:
        ui = self.ui
        if actor and actor.in_sight:
            view = Dossier(replay.reel)
            figure_card.draw_card(ui, rect, self.context.miniatures, view, actor, self._look_up)
            return
        ui.panel(rect)
        ui.text("Replay", rect.left + 18, rect.top + 34, 20, GOLD, "Title")
        ui.text("Point at anyone to see its card.", rect.left + 18, rect.top + 66, 16, DIM, "MediumItalic")

    def _draw_title(self, timeline: Timeline, corner: FRect) -> None:
        ui, title = self.ui, f"Replay: {self.record.match.scenario.name}"
        rect = bars.title_place(ui, max(620, min(860, ui.width(title, 17, "Title") + 260)), corner)
        ui.panel(rect)
        ui.text(title, rect.left + 20, 31, 17, GOLD, "Title", room=rect.w - 260)
        tip = timeline.style.clock_tip(timeline.chapter.opening.round)
        bars.draw_time(ui, rect, timeline.describe(timeline.position, timeline.stage.busy), 210, tip)

    def _draw_hover(self, replay: Screening, actor: Actor) -> None:
        ui, camera = self.ui, replay.camera
        side = camera.square / ui.scale

        def body(each: Actor) -> FRect:
            x, y = camera.pixel(each.at)
            return FRect(x / ui.scale, y / ui.scale - 0.7 * side, side * each.span, side * (0.7 + each.span))

        others = [body(each) for each in replay.reel.stage.actors.values() if each.hp > 0]
        within = self._layout(replay).mat
        HoverCard(ui, Dossier(replay.reel), [], actor).draw(body(actor), others, within, FRect())
