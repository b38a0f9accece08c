"""The battle: the mat and the figures, with the panels round them."""

from dataclasses import replace
from functools import partial
from typing import Protocol

import pygame
from pygame import FRect

from game.battle.components import Decision
from game.battle.viewers import Spectator, Viewer
from game.content.notation import Roll
from game.match.history import BattleHistory
from game.rules import odds
from game.window.art.brush import BLOOD, CREAM, GOLD, SKY
from game.window.gui.context import Context
from game.window.gui.mat_for_cursor import ActiveMat
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Button
from game.window.keys.commands import BATTLE
from game.window.screens.battle.control.background_step import BackgroundStep
from game.window.screens.battle.control.camera_follower import CameraFollower
from game.window.screens.battle.control.click_orders import MouseTarget
from game.window.screens.battle.control.ending_control import EndingControl
from game.window.screens.battle.control.exploring.order_bar import ExploringBar
from game.window.screens.battle.control.exploring.party_control import PartyControl
from game.window.screens.battle.control.mouse import MatInput
from game.window.screens.battle.control.mouse_previews import MousePreviews
from game.window.screens.battle.control.order_bar import OrderBar
from game.window.screens.battle.control.order_preview import OrderPreview
from game.window.screens.battle.control.playback import SPEEDS
from game.window.screens.battle.control.quick_finish import FINISH_TIP, QuickFinish
from game.window.screens.battle.control.referee_tools import RefereeTools
from game.window.screens.battle.control.shot_clock import ShotClock
from game.window.screens.battle.hud import bars, figure_card
from game.window.screens.battle.hud.banner import Banner
from game.window.screens.battle.hud.card_placement import CardRoom
from game.window.screens.battle.hud.exploring.overlay import ExploringOverlay
from game.window.screens.battle.hud.exploring.panel import TIME_TIP, ExploringPanel
from game.window.screens.battle.hud.exploring.prompt import ExploringPrompt
from game.window.screens.battle.hud.goals import draw_goal_panel
from game.window.screens.battle.hud.hover import Hover
from game.window.screens.battle.hud.initiative_dice import DicePanel
from game.window.screens.battle.hud.layout import PanelLayout, lay_out, viewport_of
from game.window.screens.battle.hud.log import PAGE_KEYS, LogPanel
from game.window.screens.battle.hud.order_menu import OrderMenuPanel
from game.window.screens.battle.hud.prompt import Prompt
from game.window.screens.battle.hud.roster import Roster
from game.window.screens.battle.hud.roster_orders import RosterOrders
from game.window.screens.battle.hud.story_panel import StoryPanel
from game.window.screens.battle.hud.summary_panel import SummaryPanel
from game.window.screens.battle.real_dice.prompt import DicePrompt
from game.window.screens.battle.real_dice.rollers_dialog import RollersDialog, real_dice_button
from game.window.screens.battle.retreat_dialog import RETREAT_KEY, is_retreating, retreat_button
from game.window.screens.battle.round_style import round_style
from game.window.screens.battle.sheet_scene import SheetScene
from game.window.screens.battle.undo_buttons import correction_button, undo_button
from game.window.screens.reference.scene import ReferenceScene
from game.window.stage import draw_goals
from game.window.stage.renderer import StageRenderer


class Session(Protocol):
    """What a battle's scene and its pause menu need from the session that runs them."""

    history: BattleHistory
    allows_retreat: bool

    def before_draw(self, scene: "BattleScene", seconds: float) -> None: ...
    def show_menu(self, scene: "BattleScene") -> None: ...
    def show_result(self, scene: "BattleScene") -> None: ...
    def show_replay(self, scene: "BattleScene") -> None: ...
    def custom_menu(self) -> list[Button]: ...
    def take_back(self) -> None: ...
    def rewind(self, history: BattleHistory, text: str, pause: bool) -> None: ...
    def restart(self) -> None: ...
    def leave(self) -> None: ...


class BattleScene(Scene):
    """One viewer's picture of the battle, with its own stage, camera and log."""

    def __init__(self, context: Context, session: Session, viewer: Viewer) -> None:
        self.context, self.ui, self.session = context, context.ui, session
        ui, miniatures = context.ui, context.miniatures
        self.match = match = session.history.match
        self.style = style = round_style(session.history.battle.rules)
        self.playback = playback = style.playback(session.history, viewer)
        self.renderer = StageRenderer(context, match.scenario, playback.stage)
        self.camera = self.renderer.camera
        self.selection = selection = style.selection(playback, ui.notify)
        self.tools = RefereeTools(context, selection)
        self.ending = EndingControl(context, playback)
        self.tools.extra_buttons.append(self.ending.panel_button)
        self.tools.extra_buttons += [partial(undo_button, session.history, session.rewind), self.dice_button]
        self.party = party = PartyControl(selection)
        self.input = MatInput(ui, self.renderer.figure_renderer, party, self.tools)
        self.pointing = MousePreviews(self.input)
        self.background_step = BackgroundStep(self.renderer, self.input)
        self.finish = QuickFinish(selection)
        playback.play_step, playback.answer = self.background_step.play, self.finish.answer
        self.overlay = style.overlay(self.camera, self.selection)
        self.track = style.track(ui, miniatures, selection)
        self.log = LogPanel(ui, playback, match.scenario.briefing)
        self.order_menu = OrderMenuPanel(ui)
        self.summary = SummaryPanel(ui, playback)
        for event in playback.past:
            self.log.on_event(event)
            self.summary.on_event(event)
        self._prompts: tuple[Prompt, Prompt] = style.prompt(ui, selection), ExploringPrompt(ui, party)
        self.exploring_panel = ExploringPanel(ui, party)
        self.exploring_overlay = ExploringOverlay(self.overlay, party)
        self.banner, self.story = Banner(playback.view), StoryPanel(ui, self.camera)
        self.dice, self.shot_clock = DicePanel(ui, miniatures, playback), ShotClock(selection)
        self.card = figure_card.FigureCard(
            ui, miniatures, figure_card.CardLinks(self.show_sheet, self.look_up)
        )
        self._roster_orders = RosterOrders(selection, self.input)
        self.roster = Roster(ui, miniatures, playback, self.show_sheet, self._roster_orders)
        self.hover = Hover(ui, self.camera, selection, style)
        self.follower = CameraFollower(self.input)
        playback.listeners += [self.banner.on_event, self.story.on_event, self.follower.on_event]
        self._order_bar: tuple[object, OrderBar] = (None, style.order_bar(selection))
        self._over_mat: list[FRect] = []  # the panels that lie over it, as they were last drawn
        self._last_decision: object = None
        self._busy, self._revision = False, -1
        odds.totals(Roll(2, 6))  # loads the library of exact odds now, and not at the first hover

    @property
    def prompt(self) -> Prompt:
        return self._prompts[self.playback.exploring]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in PAGE_KEYS:
            self.log.turn_page(event.key)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_x:
            self.show_sheet(self._figure_in_question())
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_r:
            self.look_up(self._reference_topic())
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_n and self.playback.between_segments:
            self.playback.play_one_segment()
        elif event.type == pygame.KEYDOWN and event.key == RETREAT_KEY and self.session.allows_retreat:
            self.ui.press(retreat_button(self.context, self.playback))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_END:  # if offered, a button has taken it
            self.ui.notify("A fight can be finished at once only while it is as good as won.")
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE and self.playback.decision:
            enter = self.ui.key_name(pygame.K_RETURN)  # at any other decision, a button has taken the key
            self.ui.notify(f"Click a foe or the ground, or press {enter} to end this figure's turn.")
        else:
            self.input.handle(event)

    def activate(self, recap: bool = False) -> None:
        self.playback.activate(recap)
        self.banner.clear()
        self.dice.clear()
        self._fit()

    def frame(self, seconds: float) -> None:
        self.hover.tasks.start_frame()
        if self.context.scenes.top is not self:  # a dialog is open over it
            self.draw()
            return
        self._roster_orders.drag.update()
        with self.ui.occasional_work():
            self.playback.update(seconds, SPEEDS[self.context.speed][1])
        self.session.before_draw(self, seconds)
        self._ask_for_dice()
        if self.context.scenes.top is not self:  # the session has switched to another scene
            self.context.scenes.top.frame(0)
            return
        self.shot_clock.update(seconds)  # first, because a new round clears `passed_over`
        decision = self._update_selection()
        self.party.update()
        if decision and self.playback.decision:  # the party may have gone on by itself
            self.follower.show_decision(decision)
            if self.match.referee:
                self.camera.refit_if_covered()
        self.input.update(seconds)
        self.camera.update(seconds)
        self.draw(seconds, live=True)
        self.background_step.panels = self.ui.hotspots

    def _ask_for_dice(self) -> None:
        playback, session = self.playback, self.session
        request = session.history.dice_request
        if request and playback.caught_up and playback.may_ask(request) and self.context.scenes.top is self:
            menu, correct = (
                partial(session.show_menu, self),
                correction_button(session.history, session.rewind),
            )
            DicePrompt(self.context, self.draw, playback, menu, correct).show()

    def dice_button(self) -> Button:
        history = self.session.history

        def choose() -> None:
            sides = {side.name: list[str]() for side in self.playback.view.sides}
            for figure in self.playback.view.figures:
                sides[figure.side].append(figure.name)
            RollersDialog(self.context, history.match, sides, history.set_own_dice).show()

        return real_dice_button(history.match.own_dice, choose)

    def _update_selection(self) -> Decision | None:
        """Cancel what no longer applies, and select the figure that a new decision is for. Returns that."""
        playback, selection = self.playback, self.selection
        if (not playback.takes_orders or not selection.figures) and not playback.exploring:
            selection.cancel()
        paused = playback.over or playback.pausing or playback.view.decisions
        if selection.mode or selection.menu or not paused:
            self.tools.cancel()
        decision, previous = playback.decision, self._last_decision
        self._last_decision = decision, playback.steps
        if not decision or self._last_decision == previous:
            return None
        selection.select_for(decision)
        follows = self.style.follows_selection and not playback.exploring
        if selection.selected and (decision.who or follows):
            self.input.keep_in_view(selection.selected[0])
        return decision

    def on_show(self) -> None:
        self.input.release_all()

    def look_up(self, topic: str | None = None) -> None:
        self.context.scenes.pop_to(self)
        ReferenceScene(self.context, self.draw, self.match.scenario.catalogue, topic).show()

    def show_sheet(self, name: str | None) -> None:
        if actor := self.playback.stage.actors.get(name or ""):
            SheetScene(self.context, self.draw, self.match.scenario, self.playback.view, actor).show()
        else:
            self.ui.notify("Point at a figure, or select one, to see its sheet.")

    def _figure_in_question(self) -> str | None:
        """The figure under the mouse, on the mat or in the roster, or else the selected one."""
        if listed := self.roster.pointed_at:
            return listed.name
        at = self.input.mouse_target()
        return (at and at.figure) or next((each.name for each in self.selection.figures), None)

    def _reference_topic(self) -> str | None:
        """The spell being aimed, or else the unit of the figure in question."""
        mode, name = self.selection.mode, self._figure_in_question()
        return (mode and mode.using) or (name and self.playback.stage.actors[name].profile.unit)

    def _on_escape(self) -> None:
        if not (self.tools.cancel() or self.selection.cancel() or self.party.stop() or self.finish.stop()):
            self.session.show_menu(self)

    # Drawing.

    def draw(self, seconds: float = 0, live: bool = False) -> None:
        """`live` is false when this is the backdrop of another scene."""
        self.ui.mat = ActiveMat(BATTLE, self.camera, self.input.cursor_stops, self.input.selected_at)
        self._fit()
        points = live and self.ui.mouse_is_free and not (self.input.box or self.camera.is_steered)
        at = self.input.mouse_target() if points else None
        # An order redraws the panels, which is work enough for one frame. Paths and odds wait for the next.
        self._busy, self._revision = self._revision != self.playback.revision, self.playback.revision
        self.party.pointed_at, self.hover.task = at, self.pointing.task(at) if live else None
        with self.ui.occasional_work():
            previews = self.pointing.orders(at, self.hover.task) if at and not self._busy else []
        overlaid = previews
        if (hinted := self.selection.hint) and hinted[0].orders:  # "as marked" must not mean the mouse's path
            overlaid, previews = [hinted[1]], []
        self._draw_mat(at, overlaid, seconds)
        self._draw_panels(at, seconds)
        self.pointing.note_button()
        self.camera.set_panels(
            [self.ui.pixels(each) for each in (*self.places.strips, *self._over_mat) if each]
        )
        # If the mouse has not moved since the click, its card would cover the dice, or the party's way.
        in_the_way = self.input.resting and (self.playback.stage.busy or self.party.has_plain_card(at))
        in_the_way = in_the_way or bool(self.selection.menu and not self.selection.mode)  # or an open menu
        # A group's card waits for its last path, or it would be laid out again in every frame.
        incomplete = previews and self.selection.previews_pending
        self.hover.draw_card(None if in_the_way or incomplete else at, previews, self._card_room())
        if not self.camera.zooming:  # that is work enough
            self.hover.tasks.work()

    @property
    def places(self) -> PanelLayout:
        return lay_out(self.ui.area, self.log.tall, trial=bool(self.context.navigator.editor_button))

    def _fit(self) -> None:
        viewport = viewport_of(self.ui, self.places)
        self.renderer.fit(viewport, None if self.playback.viewer is Spectator.ROOM else self.playback.side)

    def _draw_mat(self, at: MouseTarget | None, previews: list[OrderPreview], seconds: float) -> None:
        screen, camera, playback = self.ui.screen, self.camera, self.playback
        self.renderer.draw_ground(whole_table=False)
        draw_goals.draw_areas(screen, camera, playback.stage)
        actors, clickable = playback.stage.actors, playback.takes_orders or self.tools.tool
        on_ground = at and not at.figure and at.door is None
        if at and on_ground and clickable and playback.view.board.layout.contains(at.square):
            camera.tint(screen, [at.square], CREAM, 0.3)
        self.hover.draw_on_ground(screen, at)
        if playback.exploring:
            self.exploring_overlay.draw(screen, self.hover.task)
        self.overlay.draw_below(screen, previews, self._busy or not all(each.drawn for each in previews))
        if playback.decision and playback.decision.about and not playback.takes_orders:
            self.overlay.draw_brackets(screen, actors[playback.decision.about], BLOOD, aimed=True)
        elif at and at.figure and not previews:
            self.overlay.draw_ring(screen, actors[at.figure])
        elif listed := self.roster.pointed_at:
            self.overlay.draw_ring(screen, listed)
        if self.tools.lifted:
            self.overlay.draw_brackets(screen, actors[self.tools.lifted], GOLD)
        self._mark_dice_request()
        draw_goals.draw_labels(screen, camera, playback.stage)
        self.renderer.draw_figures(seconds)
        self.overlay.draw_above(screen, previews)
        if box := self.input.box:
            pygame.draw.rect(screen, SKY, box, 2)

    def _mark_dice_request(self) -> None:
        """Shows who is to roll a real die, and against whom."""
        request, actors = self.session.history.dice_request, self.playback.stage.actors
        if request and len(request.rolls) == 1 and self.playback.caught_up and self.playback.may_ask(request):
            for name, colour in ((request.rolls[0].roller, GOLD), (request.rolls[0].why.target, BLOOD)):
                if name in actors and actors[name].in_sight:
                    self.overlay.draw_brackets(self.ui.screen, actors[name], colour, aimed=True)

    def _draw_panels(self, at: MouseTarget | None, seconds: float) -> None:
        ui, playback, selection, layout = self.ui, self.playback, self.selection, self.places
        commanded = [each.name for each in selection.figures]  # a selected figure may be charmed in mid-round
        picked = selection.mode, selection.menu, selection.item, selection.task, *selection.selected
        key = playback.waiting and playback.revision, picked, commanded, playback.exploring
        if key != self._order_bar[0]:
            with ui.occasional_work():
                made = ExploringBar(self.party) if playback.exploring else self.style.order_bar(selection)
            self._order_bar = key, made
        order_bar, self._over_mat = self._order_bar[1], []
        with self.renderer.docked():
            self._draw_docked_panels(at, layout, order_bar)
        self.roster.draw_drag()
        if not playback.exploring:
            self.track.draw_progress(seconds)
        title = self._draw_strip(layout.viewport.left)
        right = self.camera.viewport.right / ui.scale - 8
        self._over_mat.append(goals := draw_goal_panel(ui, playback, right, live=not playback.recapping))
        self._over_mat.append(offer := bars.draw_offer(ui, self._offer(), right, max(50, goals.bottom + 6)))
        if self.session.history.undo.last_dice():
            correct = correction_button(self.session.history, self.session.rewind)
            self._over_mat.append(
                bars.draw_offer(ui, correct, right, max(50, goals.bottom + 6, offer.bottom + 6))
            )
        clear_from = layout.tools.right + 8 if self.match.referee else 0
        self.banner.draw(ui, seconds, clear_from)
        if playback.exploring or playback.finishing:
            self.dice.clear()
        self.dice.draw(seconds, SPEEDS[self.context.speed][1], clear_from)
        self._over_mat.append(bars.draw_shot_clock(ui, self.shot_clock, title.centerx))
        if self.match.referee:
            self._over_mat.append(self.tools.draw(*layout.tools.topleft))
        self._over_mat.append(self.story.draw(layout.mat, [*self._over_mat, *ui.floating], seconds))
        if not order_bar.menu:
            self.prompt.draw(layout.orders.centerx, layout.lane, self.tools.prompt)
        self.order_menu.draw(layout.orders, layout.lane, order_bar)

    def _draw_docked_panels(self, at: MouseTarget | None, layout: PanelLayout, order_bar: OrderBar) -> None:
        ui, playback, selection, actors = self.ui, self.playback, self.selection, self.playback.stage.actors
        # In a recap, the selection would reveal who is going to fall.
        selected = [] if playback.recapping else selection.figures
        names = [figure.name for figure in selected] or ([at.figure] if at and at.figure else [])
        self.card.draw(layout.card, playback, [actors[name] for name in names])
        self.roster.draw(layout.roster)
        self.summary.draw(layout.summary)
        if playback.playing and selected and not playback.over:
            self._over_mat.append(bars.draw_tabs(ui, layout.card, order_bar))
        bar, go = layout.orders, order_bar.main_button(partial(self.session.show_result, self))
        draw_bar = partial(bars.draw_order_bar, ui, bar, order_bar, go)
        ui.cached("orders", bar, (order_bar, go.label, go.on), draw_bar, rim=4, at_once=True)
        if playback.exploring:
            self.exploring_panel.draw(layout.track)
        else:
            self.track.draw_panel(layout.track)
        self.log.exploring = playback.exploring
        self.log.draw(layout.log)

    def _offer(self) -> Button | None:
        """A way to save pressing through rounds. It waits in a corner, and stops nothing."""
        if is_retreating(self.playback):
            return replace(retreat_button(self.context, self.playback), icon="undo")
        if self.finish.is_offered:
            return Button("Finish the fight", self.finish.begin, pygame.K_END, "play", FINISH_TIP)
        if self.playback.could_explore and not self.playback.exploring:
            tip = "No foe is near. Send the whole party with one click, with no rounds to press through."
            return Button("Explore", self.playback.toggle_rounds, pygame.K_b, "move", tip)
        return None

    def _draw_strip(self, left: float) -> FRect:
        """Returns the title's rectangle."""
        show_help = Button("Help", self.context.navigator.show_help, pygame.K_F1)
        menu = Button("Menu", self._on_escape, pygame.K_ESCAPE)
        room = bars.draw_corner(self.context, self.camera, [*self.hover.buttons(), show_help, menu], left)
        name = self.match.scenario.name + " (tuned)" * self.session.history.battle.options.get("tuned", False)
        tip = TIME_TIP if self.playback.exploring else self.style.clock_tip(self.playback.in_surprise)
        return bars.draw_title(self.ui, self.context.miniatures, name, self.playback, room, tip)

    def _card_room(self) -> CardRoom:
        mat = self.places.mat
        overflow = FRect(4, 4, mat.right - 4, self.ui.area.h - 8)  # with the roster and the bottom panels
        return CardRoom(mat, [self.prompt.rect, *filter(None, self._over_mat)], overflow)
