"""The replay scene, which shows a battle from its events and the snapshots of its rounds."""

from functools import partial

import pygame
from pygame import FRect

from game.battle.viewers import Spectator, Viewer
from game.match.history import BattleHistory
from game.match.takeover import sides_left, take_over
from game.window.art.brush import DIM, GOLD
from game.window.frame_requests import request_frame
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox, Picker
from game.window.gui.lists import ListItem
from game.window.gui.mat_for_cursor import ActiveMat
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Action, Button
from game.window.keys.commands import REPLAY
from game.window.screens.battle.control.playback import SPEEDS
from game.window.screens.battle.hud import bars, figure_card
from game.window.screens.battle.hud.goals import draw_goal_panel
from game.window.screens.battle.hud.layout import PanelLayout, lay_out, viewport_of
from game.window.screens.battle.hud.log import PAGE_KEYS
from game.window.screens.battle.hud.odds_card import HoverCard
from game.window.screens.battle.session import BattleSession, fresh_seed
from game.window.screens.battle.sheet_scene import SheetScene
from game.window.screens.reference.scene import ReferenceScene
from game.window.screens.replay import secrecy
from game.window.screens.replay.controls import draw_controls
from game.window.screens.replay.figure_info import ReplaySheetView, ReplayView
from game.window.screens.replay.player import ReplayPlayer
from game.window.screens.replay.timeline import Timeline
from game.window.stage import draw_goals
from game.window.stage.components import Actor

_INSTANT_STEP_TIME = 0.4  # seconds for which a step stays in view at the instant speed
_VIEWER_TIPS: dict[Viewer, str] = {
    Spectator.REFEREE: "Watch with every side's secrets shown.",
    Spectator.ROOM: "Watch with nobody's secrets shown.",
}


class ReplayScene(Scene):
    def __init__(self, context: Context, history: BattleHistory, viewer: Viewer | None = None) -> None:
        """A `viewer` given here is shown with no warning about secrets."""
        self.context, self.ui, self.history = context, context.ui, history
        self.viewers = secrecy.viewers(history)
        self.replay: ReplayPlayer | None = None  # None until a viewer has been chosen
        self._replays: dict[Viewer, ReplayPlayer] = {}
        self._card_figure: str | None = None  # the last figure pointed at
        self._step_time = 0.0
        if first := viewer or secrecy.safe_viewer(history):
            self._see_as(first if first in self.viewers else Spectator.REFEREE)

    # Choosing the viewer.

    def _ask_to_see_as(self, viewer: Viewer) -> None:
        if viewer in self._replays or viewer is Spectator.ROOM or not secrecy.has_secrets(self.history):
            self._see_as(viewer)
            return
        who = self.history.match.player(viewer) if isinstance(viewer, str) else None
        shows = f"what only {who} should know" if who else "every side's secrets"
        text = f"This shows {shows}, and could spoil the rest of the game."
        show = Button("Show it", partial(self._see_as, viewer), pygame.K_y)
        self._suspend()
        MessageBox(self.context, "This battle is not over", text, show).show()

    def _see_as(self, viewer: Viewer) -> None:
        if viewer not in self._replays:
            self._replays[viewer] = ReplayPlayer(self.context, self.history, viewer, self._show_sheet)
        last, new = self.replay, self._replays[viewer]
        self.replay = new
        new.timeline.playing = last.timeline.playing if last else True
        if last and last is not new:
            last.input.release()
            new.seek(new.timeline.matching_position(last.timeline))
            new.log.tall = last.log.tall
            self._fit_viewport(new)
            new.camera.copy_view(last.camera)

    def _viewer_buttons(self) -> list[tuple[Button, int | None]]:
        current, side_styles = self.replay and self.replay.timeline.viewer, self.history.match.side_styles
        buttons = []
        for i, viewer in enumerate(self.viewers):
            label, choose = secrecy.viewer_label(self.history, viewer), partial(self._ask_to_see_as, viewer)
            tip = _VIEWER_TIPS.get(viewer, "Watch with only what this side knew.")
            button = Button(label, choose, pygame.K_1 + i, tip=tip, on=viewer == current)
            buttons.append((button, side_styles[viewer] if isinstance(viewer, str) else None))
        return buttons

    # Opening other scenes.

    def _suspend(self) -> None:
        """Pause and release held input, before another scene opens."""
        if replay := self.replay:
            replay.input.release()
            replay.timeline.playing = replay.scrubber.dragging = False

    def _offer_to_take_over(self, replay: ReplayPlayer) -> None:
        round_start, match = replay.timeline.current_round.round_start, self.history.match

        def begin(side: str | None) -> None:
            # Close the old battle too, so that leaving the new one does not return to it.
            scenes = self.context.scenes
            scenes.remove(next((scene for scene in scenes if scene.active_battle is self.history), self))
            BattleSession(self.context, take_over(self.history, round_start, fresh_seed(), side)).open()

        same = "With the same players" if match.humans else "Watch the AI try again"
        players = ", ".join(map(match.player, match.humans))
        entries = [ListItem(Button(same, partial(begin, None), on=True), players)]
        sides = sides_left(round_start)
        entries += [ListItem(Button(f"As {side}", partial(begin, side)), "against the AI") for side in sides]
        number, elsewhere = replay.timeline.current_round.number, "here" if round_start.round else "the start"
        title = "Take over from " + (f"round {number}" if number else elsewhere)
        self._suspend()
        note = "A new battle goes on from there, with fresh dice."
        note += " It takes the place of this unfinished one." * (not self.history.battle.over)
        Picker(self.context, title, entries, note).show()

    def _look_up(self, topic: str | None) -> None:
        self._suspend()
        catalogue = self.history.match.scenario.catalogue
        ReferenceScene(self.context, partial(self.frame, 0), catalogue, topic).show()

    def _show_sheet(self, name: str | None) -> None:
        if not self.replay or not (actor := self.replay.timeline.stage.actors.get(name or "")):
            self.ui.notify("Point at a figure to see its sheet.")
            return
        self._suspend()
        view, scenario = ReplaySheetView(self.replay.timeline), self.history.match.scenario
        SheetScene(self.context, partial(self.frame, 0), scenario, view, actor).show()

    # Input.

    def handle(self, event: pygame.Event) -> None:
        if not (replay := self.replay):
            return
        if event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            replay.scrubber.update()
            replay.scrubber.dragging = False
        if event.type == pygame.KEYDOWN and event.key in PAGE_KEYS:
            replay.log.turn_page(event.key)
        elif event.type == pygame.KEYDOWN and (action := self._action_of(event, replay)):
            action()
        else:
            replay.input.handle(event)

    def _action_of(self, event: pygame.Event, replay: ReplayPlayer) -> Action | None:
        actor = replay.timeline.stage.actors.get(self._card_figure or "")
        actions: dict[int, Action] = {
            pygame.K_b: partial(replay.step, -1),
            pygame.K_n: partial(replay.step, 1),
            pygame.K_LEFTBRACKET: replay.previous_round,
            pygame.K_RIGHTBRACKET: replay.next_round,
            pygame.K_HOME: partial(replay.seek, 0),
            pygame.K_END: partial(replay.seek, len(replay.timeline.steps)),
            pygame.K_r: partial(self._look_up, actor.profile.unit if actor else None),
            pygame.K_x: partial(self._show_sheet, self._card_figure),
        }
        return actions.get(event.key)

    # Drawing.

    def frame(self, seconds: float) -> None:
        if not (replay := self.replay):
            self._draw_viewer_choice()
            return
        live, renderer = self.context.scenes.top is self, replay.renderer
        speed = SPEEDS[self.context.speed][1]
        self.ui.mat = ActiveMat(REPLAY, replay.camera, replay.input.jump_targets)
        replay.scrubber.update()
        if live and not replay.scrubber.dragging:
            self._play(replay.timeline, seconds, speed)
        self._fit_viewport(replay)
        replay.input.update(seconds)
        actor = replay.input.hovered_actor() if live else None
        if pointed_at := actor or (live and replay.roster.pointed_at):
            self._card_figure = pointed_at.name
        renderer.draw_ground()
        draw_goals.draw_ground(self.ui.screen, renderer.camera, renderer.stage)
        renderer.draw_figures(seconds)
        renderer.finish()
        self._draw_panels(replay)
        draw_goal_panel(self.ui, replay.timeline, renderer.camera.viewport.right / self.ui.scale - 8)
        replay.story.draw(self._layout(replay).mat, [], seconds)
        replay.banner.draw(self.ui, seconds)
        replay.dice.draw(seconds, speed)
        if actor:
            self._draw_hover(replay, actor)

    def _play(self, timeline: Timeline, seconds: float, speed: float | None) -> None:
        """The instant speed has no animation, but it waits long enough for each step to be seen."""
        self._step_time += seconds
        if timeline.playing:
            request_frame()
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

    def _layout(self, replay: ReplayPlayer) -> PanelLayout:
        return lay_out(self.ui.area, replay.log.tall, trial=bool(self.context.navigator.editor_button))

    def _fit_viewport(self, replay: ReplayPlayer) -> None:
        replay.renderer.fit(viewport_of(self.ui, self._layout(replay)), replay.timeline.view.side)

    def _draw_panels(self, replay: ReplayPlayer) -> None:
        ui, timeline, layout = self.ui, replay.timeline, self._layout(replay)
        actor = timeline.stage.actors.get(self._card_figure or "")
        state = (timeline.change_token, actor and actor.name, self.context.miniatures.blanks)
        ui.cached("card", layout.card, state, partial(self._draw_card, layout.card, replay, actor))
        replay.roster.draw(layout.roster)
        replay.close_summary()
        replay.summary.draw(layout.summary)
        now = timeline.current_round
        label = f"Take over round {now.number}" if now.number else "Take over"
        since = "the party's last order" if now.exploring else "the start of this round"
        tip = f"Play on from {since}, with fresh dice."
        refusal = "A campaign's battle is fought only once." if self.context.scenes.battle_store else None
        take_over = partial(self._offer_to_take_over, replay)
        button = Button(label, take_over, pygame.K_BACKSLASH, tip=tip, refusal=refusal)
        draw_controls(ui, layout.orders, layout.track, replay, button, self._viewer_buttons())
        replay.log.draw(layout.log)
        leave = Button("Leave", self.context.scenes.pop, pygame.K_ESCAPE)
        self._draw_title(
            timeline, bars.draw_corner(self.context, replay.camera, [leave], layout.viewport.left)
        )

    def _draw_card(self, rect: FRect, replay: ReplayPlayer, actor: Actor | None) -> None:
        ui = self.ui
        if actor and actor.in_sight:
            view, links = ReplayView(replay.timeline), figure_card.CardLinks(self._show_sheet, self._look_up)
            figure_card.draw_card(ui, rect, self.context.miniatures, view, actor, links)
            return
        ui.panel(rect)
        ui.text("Replay", rect.left + 18, rect.top + 34, 20, GOLD, "Title")
        ui.text("Point at anyone to see its card.", rect.left + 18, rect.top + 66, 16, DIM, "MediumItalic")

    def _draw_title(self, timeline: Timeline, room: FRect) -> None:
        ui, title = self.ui, f"Replay: {self.history.match.scenario.name}"
        rect = bars.title_rect(ui, max(620, min(860, ui.width(title, 17, "Title") + 260)), room)
        ui.panel(rect)
        ui.text(title, rect.left + 20, 31, 17, GOLD, "Title", room=rect.w - 260)
        tip = timeline.style.clock_tip(timeline.current_round.round_start.state.clock.in_surprise)
        bars.draw_time(ui, rect, timeline.describe(timeline.position, timeline.stage.busy), 210, tip)

    def _draw_hover(self, replay: ReplayPlayer, actor: Actor) -> None:
        ui, camera = self.ui, replay.camera
        side = camera.square / ui.scale

        def body(each: Actor) -> FRect:
            x, y = camera.pixel(each.at)
            return FRect(x / ui.scale, y / ui.scale - 0.7 * side, side * each.span, side * (0.7 + each.span))

        others = [body(each) for each in replay.timeline.stage.actors.values() if each.hp > 0]
        within = self._layout(replay).mat
        HoverCard(ui, ReplayView(replay.timeline), [], actor).draw(body(actor), others, within, FRect())
