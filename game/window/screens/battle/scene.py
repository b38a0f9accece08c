"""The battle: the mat and the figures, with the panels round them."""

from functools import partial
from typing import Protocol

import pygame
from pygame import FRect

from game.battle import events as ev
from game.battle.components import Fate
from game.battle.viewers import Spectator, Viewer
from game.content.notation import Roll
from game.match.history import BattleHistory
from game.rules import odds
from game.window.art.brush import BLOOD, CREAM, GOLD, SKY
from game.window.gui.arena import Arena
from game.window.gui.context import Context
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Button
from game.window.keys.commands import BATTLE
from game.window.screens.battle.control.background_step import Interlude
from game.window.screens.battle.control.click_orders import Pointing
from game.window.screens.battle.control.mouse import Hands
from game.window.screens.battle.control.order_bar import Choices
from game.window.screens.battle.control.playback import SPEEDS
from game.window.screens.battle.control.referee_tools import RefereeTools
from game.window.screens.battle.control.selection import Preview
from game.window.screens.battle.control.shot_clock import ShotClock
from game.window.screens.battle.hud import bars, figure_card
from game.window.screens.battle.hud.banner import News
from game.window.screens.battle.hud.goals import draw_goals
from game.window.screens.battle.hud.initiative_dice import DicePanel
from game.window.screens.battle.hud.layout import HEIGHT, Places, lay_out
from game.window.screens.battle.hud.log import Chronicle
from game.window.screens.battle.hud.odds_card import HoverCard
from game.window.screens.battle.hud.roster import Roster
from game.window.screens.battle.round_style import round_style
from game.window.screens.reference.scene import ReferenceScene
from game.window.stage import draw_goals as goals
from game.window.stage.components import Seen
from game.window.stage.renderer import StageRenderer

PANELS = HEIGHT


class BattleHost(Protocol):
    """What a battle's scene and its menu ask of the session that runs them."""

    record: BattleHistory

    def attend(self, scene: "BattleScene", seconds: float) -> None: ...
    def show_menu(self, scene: "BattleScene") -> None: ...
    def show_result(self, scene: "BattleScene") -> None: ...
    def show_replay(self, scene: "BattleScene") -> None: ...
    def own_menu(self) -> list[Button]: ...
    def take_back(self) -> None: ...
    def again(self) -> None: ...
    def leave(self) -> None: ...


class BattleScene(Scene):
    """One viewer's window on the battle, with its own stage, camera and log."""

    def __init__(self, context: Context, host: BattleHost, viewer: Viewer) -> None:
        self.context, self.ui, self.host = context, context.ui, host
        self.match = match = host.record.match
        self.style = style = round_style(host.record.battle.rules)
        self.seat = seat = style.playback(host.record, viewer)
        self.tabletop = StageRenderer(context, match.scenario, seat.stage)
        self.camera = self.tabletop.camera
        self.desk = style.desk(seat, context.ui.say)
        self.tools = RefereeTools(context, self.desk)
        self.hands = Hands(context.ui, self.camera, self.desk, self.tools)
        self.interlude = Interlude(self.tabletop, self.hands)
        seat.play_step = self.interlude.play
        self.chalk = style.chalk(self.camera, self.desk)
        self.track, self.chronicle = (
            style.track(context.ui, context.miniatures, self.desk),
            Chronicle(context.ui, seat, match.scenario.briefing),
        )
        for event in seat.past:
            self.chronicle.hear(event)
        self.prompt, self.news = style.prompt(context.ui, self.desk), News()
        self.dice, self.shot_clock = DicePanel(context.ui, context.miniatures, seat), ShotClock(self.desk)
        self.card = figure_card.Card(context.ui, context.miniatures, self.look_up)
        self.roster = Roster(context.ui, context.miniatures, self.desk, self._pick)
        self.hover: HoverCard | None = None
        seat.listeners += [self.news.hear, self._follow]
        self._choices: tuple[object, Choices] = (None, style.choices(self.desk))
        self._asked: object = None
        self._busy, self._revision = False, -1
        odds.totals(Roll(2, 6))  # loads the library of exact odds now, and not at the first hover

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL and self.chronicle.rect.collidepoint(self.ui.mouse):
            self.chronicle.scroll(event.y)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_r:
            self.look_up(self._topic())
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_n and self.seat.between_segments:
            self.seat.play_one_segment()
        else:
            self.hands.handle(event)

    def sit_down(self, recap: bool = False) -> None:
        self.seat.sit_down(recap)
        self.news.clear()
        self.dice.clear()
        self._fit()

    def frame(self, seconds: float) -> None:
        if self.context.scenes.top is not self:  # it is under a dialog
            self.draw()
            return
        self.seat.update(seconds, SPEEDS[self.context.speed][1])
        self.host.attend(self, seconds)
        if self.context.scenes.top is not self:  # nothing more of this viewer's is drawn
            self.context.scenes.top.frame(0)
            return
        self.shot_clock.update(seconds)  # first, since a new round forgives those who were passed over
        self._attend()
        self.hands.update(seconds)
        self.camera.update(seconds)
        self.draw(seconds, live=True)
        self.interlude.panels = self.ui.spots

    def _attend(self) -> None:
        """Bring whoever a new question is about to the player's hand and eye."""
        seat, desk = self.seat, self.desk
        if not seat.takes_orders or not desk.figures:
            desk.cancel()
        if desk.mode or desk.menu or seat.over or not (seat.pausing or seat.view.decisions):
            self.tools.cancel()
        decision, was = seat.decision, self._asked
        self._asked = decision, seat.steps
        if decision and self._asked != was:
            desk.attend(decision)
            if desk.selected and (decision.who or self.style.follows_selection):
                self.camera.keep_in_view(seat.stage.actors[desk.selected[0]].feet)

    def _follow(self, event: ev.Event) -> None:
        if isinstance(event, ev.Attacked | ev.Damaged | ev.DoorUsed | ev.TurnStarted):
            self.camera.keep_in_view(self.seat.stage.actors[getattr(event, "target", event.who)].feet)
        elif isinstance(event, ev.Arrived) and event.reinforcement:
            self.camera.keep_in_view(self.seat.stage.actors[event.who].feet)
        elif isinstance(event, ev.Moved) and event.who in self.desk.selected[:1]:
            self.camera.keep_in_view(event.to)

    # Going elsewhere.

    def on_show(self) -> None:
        self.hands.let_go()

    def look_up(self, topic: str | None = None) -> None:
        self.context.scenes.pop_to(self)
        ReferenceScene(self.context, self.draw, self.match.scenario.catalogue, topic).show()

    def _topic(self) -> str | None:
        """The spell being aimed, or else the unit under the mouse, or else the selected one."""
        at, desk = self.hands.pointing(), self.desk
        figures = [desk.view.figure(at.figure)] if at and at.figure else desk.figures
        return (desk.mode and desk.mode.using) or next((figure.profile.unit for figure in figures), None)

    def _escape(self) -> None:
        if not self.tools.cancel() and not self.desk.cancel():
            self.host.show_menu(self)

    def _pick(self, name: str) -> None:
        self.desk.select([name], self.hands.adding)
        self.camera.keep_in_view(self.seat.stage.actors[name].feet)

    # Drawing.

    def draw(self, seconds: float = 0, live: bool = False) -> None:
        """When it is not live, it is the backdrop of another scene."""
        self.ui.arena = Arena(BATTLE, self.camera, self.hands.marks, self.hands.in_hand)
        self._fit()
        at = self.hands.pointing() if live and self.ui.mouse_is_free and not self.hands.box else None
        ordering: object = (
            at
            and self.seat.takes_orders
            and not self.tools.tool
            and not self.hands.selects(at)
            and not (self.desk.menu and not self.desk.mode)
        )
        if at and not self.desk.mode and at.door is None and self.match.scenario.layout.contains(at.square):
            ordering = ordering and (
                at.figure or not self.seat.view.board.solid(at.square)
            )  # rock needs no card
        # An order redraws the panels, which is work enough for one frame. Paths and odds wait for the next.
        self._busy, self._revision = self._revision != self.seat.revision, self.seat.revision
        previews = self.desk.previews(at, self.hands.adding) if at and ordering and not self._busy else []
        if at and not self.desk.mode and not self.match.scenario.layout.contains(at.square):
            previews = [each for each in previews if not each.intent.refusal]  # nor does the bare table
        marked = previews
        if (hinted := self.desk.hint) and hinted[0].orders:  # "as marked" must not mean the mouse's path
            marked, previews = [hinted[1]], []
        self._draw_mat(at, marked, seconds)
        self._draw_panels(at, seconds)
        # Left where it clicked, the mouse would put a card over the dice.
        in_the_way = self.hands.resting and self.seat.stage.busy
        # A group's card waits for its last path, or it would be laid out afresh in every frame.
        unready = previews and self.desk.previews_are_growing
        self._draw_hover(None if in_the_way or unready else at, previews)

    @property
    def places(self) -> Places:
        return lay_out(self.ui.area, self.chronicle.tall, trial=bool(self.context.navigator.way_back))

    def _fit(self) -> None:
        ui = self.ui
        width = ui.px(self.places.log.left - 6) if self.chronicle.tall else ui.screen.width
        viewport = pygame.Rect(0, 0, max(1, width), max(1, ui.screen.height - ui.px(PANELS)))
        self.tabletop.fit(viewport, None if self.seat.viewer is Spectator.ROOM else self.seat.side)

    def _draw_mat(self, at: Pointing | None, previews: list[Preview], seconds: float) -> None:
        screen, camera, seat = self.ui.screen, self.camera, self.seat
        self.tabletop.draw_ground()
        goals.draw_ground(screen, camera, seat.stage)
        if (
            at
            and not at.figure
            and at.door is None
            and (seat.takes_orders or self.tools.tool)
            and seat.view.board.layout.contains(at.square)
        ):
            camera.tint(screen, [at.square], CREAM, 0.3)
        if at and at.figure and seat.waiting:
            self.chalk.reach(screen, seat.stage.actors[at.figure])
        self.chalk.under_figures(screen, previews, self._busy or not all(each.drawn for each in previews))
        if seat.decision and seat.decision.about and not seat.takes_orders:
            self.chalk.brackets(screen, seat.stage.actors[seat.decision.about], BLOOD, aimed=True)
        elif at and at.figure and not previews:
            self.chalk.ring(screen, seat.stage.actors[at.figure])
        if self.tools.lifted:
            self.chalk.brackets(screen, seat.stage.actors[self.tools.lifted], GOLD)
        self.tabletop.draw_figures(seconds)
        self.chalk.over_figures(screen, previews)
        if box := self.hands.box:
            pygame.draw.rect(screen, SKY, box, 2)
        self.tabletop.finish()

    def _draw_panels(self, at: Pointing | None, seconds: float) -> None:
        ui, seat, desk, place = self.ui, self.seat, self.desk, self.places
        key = (seat.waiting and seat.revision, desk.mode, desk.menu, tuple(desk.selected))
        if key != self._choices[0]:
            self._choices = key, self.style.choices(desk)
        choices, actors = self._choices[1], seat.stage.actors
        # In a recap, the selection would tell who is going to fall.
        selected = [] if seat.recapping else desk.figures
        shown = [actors[figure.name] for figure in selected] or (
            [actors[at.figure]] if at and at.figure else []
        )
        self.card.draw(place.card, seat, shown)
        if seat.playing and selected and not seat.over:
            bars.draw_tabs(ui, place.card, choices)
        bar, go = place.orders, choices.go(partial(self.host.show_result, self))
        draw_bar = partial(bars.draw_order_bar, ui, bar, choices, go)
        ui.keep("orders", bar, (choices, go.label, go.on), draw_bar, rim=4)
        self.track.draw(place.track, seconds)
        self.chronicle.draw(place.log)
        title = self._draw_strip()
        draw_goals(ui, seat, self.camera.viewport.right / ui.scale - 8)
        self.news.draw(ui, seconds)
        self.dice.draw(seconds, SPEEDS[self.context.speed][1])
        bars.draw_shot_clock(ui, self.shot_clock, title.centerx)
        if self.match.referee:
            self.tools.draw(8, max(92, self.roster.rect.bottom + 8))
        if not choices.menu:
            self.prompt.draw(bar.centerx, place.lane, self.tools.prompt)
        bars.draw_choices(ui, bar, place.lane, choices)

    def _draw_strip(self) -> FRect:
        """Returns the place of the title."""
        last = (
            (80, Button("Help", self.context.navigator.show_help, pygame.K_F1)),
            (92, Button("Menu", self._escape, pygame.K_ESCAPE)),
        )
        corner = bars.draw_corner(self.context, self.camera, last)
        name = self.match.scenario.name + " (tuned)" * self.host.record.battle.options.get("tuned", False)
        tip = self.style.clock_tip(self.seat.round)
        title = bars.draw_title(self.ui, self.context.miniatures, name, self.seat, corner, tip)
        self.roster.draw(title.left - 8)
        return title

    def _draw_hover(self, at: Pointing | None, previews: list[Preview]) -> None:
        ui, camera, actors = self.ui, self.camera, self.seat.stage.actors
        pointed_at = actors[at.figure] if at and at.figure else None
        self.hover = self.style.hover_card(ui, self.seat.view, previews, pointed_at) if at else None
        if not at or not self.hover:
            return
        for actor in actors.values():
            if actor.seen is Seen.LAST and actor.fate is Fate.FIGHTING and actor.at == at.square:
                self.hover.remark(f"{actor.name} was last seen here.")
        if not self.hover.rows:
            return
        left, top, side = (each / ui.scale for each in (*camera.origin, camera.square))

        def place(square: tuple[float, float], tall: float = 0) -> FRect:
            return FRect(left + square[0] * side, top + (square[1] - tall) * side, side, side * (1 + tall))

        path = [place(square) for square in {each.to for preview in previews for each in preview.stretches}]
        path += [place(figure.at, 0.7) for figure in self.desk.figures] * 3
        avoid = [
            *path,
            *path,
            *(place(actor.at, 0.7) for actor in actors.values() if actor.hp > 0 and actor.in_sight),
        ]
        near = place(actors[at.figure].at, 0.7) if at.figure else place(at.square)
        if previews and previews[0].area:
            near = near.unionall([place(square, 0.5) for square in previews[0].area])
        within = self.places.mat.clip(0, 0, camera.viewport.w / ui.scale - 8, ui.area.h)
        self.hover.draw(near, avoid, within, self.prompt.rect)
