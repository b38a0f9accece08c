"""Watching a battle again, from its events and the snapshots of its rounds."""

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

_GLIMPSE = 0.4  # seconds for which a step stays in view at the instant speed

_EYES: dict[Viewer, str] = {
    Spectator.REFEREE: "Watch with every side's secrets shown.",
    Spectator.ROOM: "Watch with nobody's secrets shown.",
}


class ReplayScene(Scene):
    def __init__(self, context: Context, record: BattleHistory, viewer: Viewer | None = None) -> None:
        """Whoever names the first `viewer` answers for what that shows."""
        self.context, self.ui, self.record = context, context.ui, record
        self.viewers = secrecy.viewers(record)
        self.screening: Screening | None = None  # until someone has said whose secrets may be shown
        self._screenings: dict[Viewer, Screening] = {}
        self._carded: str | None = None  # the last figure pointed at
        self._glimpsed = 0.0
        if first := viewer or secrecy.safe_viewer(record):
            self._see_as(first if first in self.viewers else Spectator.REFEREE)

    # Whose eyes.

    def _ask_to_see_as(self, viewer: Viewer) -> None:
        if viewer in self._screenings or viewer is Spectator.ROOM or not secrecy.has_secrets(self.record):
            self._see_as(viewer)
            return
        who = self.record.match.player(viewer) if isinstance(viewer, str) else None
        shows = f"what only {who} should know" if who else "every side's secrets"
        text = f"This shows {shows}, and could spoil the rest of the game."
        show = Button("Show it", partial(self._see_as, viewer), pygame.K_y)
        self._let_go()
        Question(self.context, "This battle is not over", text, show).show()

    def _see_as(self, viewer: Viewer) -> None:
        if viewer not in self._screenings:
            self._screenings[viewer] = Screening(self.context, self.record, viewer)
        last, new = self.screening, self._screenings[viewer]
        self.screening = new
        new.reel.playing = last.reel.playing if last else True
        if last and last is not new:
            last.lens.let_go()
            new.seek(new.reel.same_place(last.reel))
            new.chronicle.tall = last.chronicle.tall
            self._fit(new)
            new.camera.copy_view(last.camera)

    def _eyes(self) -> list[tuple[Button, int | None]]:
        now, liveries = self.screening and self.screening.reel.viewer, self.record.match.side_styles
        return [
            (
                Button(
                    secrecy.title(self.record, viewer),
                    partial(self._ask_to_see_as, viewer),
                    pygame.K_1 + i,
                    tip=_EYES.get(viewer, "Watch with only what this side knew."),
                    on=viewer == now,
                ),
                liveries[viewer] if isinstance(viewer, str) else None,
            )
            for i, viewer in enumerate(self.viewers)
        ]

    # Going elsewhere.

    def _let_go(self) -> None:
        """Another scene is to have the mouse and keys."""
        if screening := self.screening:
            screening.lens.let_go()
            screening.reel.playing = screening.scrubber.held = False

    def _offer_to_take_over(self, screening: Screening) -> None:
        opening, match = screening.reel.chapter.opening, self.record.match

        def begin(side: str | None) -> None:
            # Leaving the new battle leads where leaving the old one would have, and not back into it.
            scenes = self.context.scenes
            scenes.remove(next((scene for scene in scenes if scene.played is self.record), self))
            BattleSession(self.context, take_over(self.record, opening, fresh_seed(), side)).open()

        same = "With the same players" if match.humans else "Watch the AI try again"
        entries = [
            Entry(Button(same, partial(begin, None), on=True), ", ".join(map(match.player, match.humans)))
        ]
        sides = sides_left(opening)
        entries += [Entry(Button(f"As {side}", partial(begin, side)), "against the AI") for side in sides]
        title = f"Take over from round {opening.round}" if opening.round else "Take over from the start"
        self._let_go()
        note = "A new battle goes on from there, with fresh dice."
        note += " It takes the place of this unfinished one." * (not self.record.battle.over)
        Picker(self.context, title, entries, note).show()

    def _look_up(self, topic: str | None) -> None:
        self._let_go()
        book = self.record.match.scenario.catalogue
        ReferenceScene(self.context, partial(self.frame, 0), book, topic).show()

    # Input.

    def handle(self, event: pygame.Event) -> None:
        if not (screening := self.screening):
            return
        if event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            screening.scrubber.update()
            screening.scrubber.held = False
        if event.type == pygame.MOUSEWHEEL and screening.chronicle.rect.collidepoint(self.ui.mouse):
            screening.chronicle.scroll(event.y)
        elif event.type == pygame.KEYDOWN and (action := self._action_of(event, screening)):
            action()
        else:
            screening.lens.handle(event)

    def _action_of(self, key: pygame.Event, screening: Screening) -> Action | None:
        if key.mod & pygame.KMOD_SHIFT:
            return None
        carded = screening.reel.stage.actors.get(self._carded or "")
        actions: dict[int, Action] = {
            pygame.K_LEFT: partial(screening.step, -1),
            pygame.K_RIGHT: partial(screening.step, 1),
            pygame.K_UP: screening.last_round,
            pygame.K_DOWN: screening.next_round,
            pygame.K_HOME: partial(screening.seek, 0),
            pygame.K_END: partial(screening.seek, len(screening.reel.steps)),
            pygame.K_r: partial(self._look_up, carded.profile.unit if carded else None),
        }
        return actions.get(key.key)

    # Drawing.

    def frame(self, seconds: float) -> None:
        if not (screening := self.screening):
            self._draw_choice()
            return
        live, tabletop = self.context.scenes.top is self, screening.tabletop
        speed = SPEEDS[self.context.speed][1]
        self.ui.arena = Arena(REPLAY, screening.camera, screening.lens.marks)
        screening.scrubber.update()
        if live and not screening.scrubber.held:
            self._play(screening.reel, seconds, speed)
        self._fit(screening)
        screening.lens.update(seconds)
        actor = screening.lens.pointed_at() if live else None
        self._carded = actor.name if actor else self._carded
        tabletop.draw_ground()
        goals.draw_ground(self.ui.screen, tabletop.camera, tabletop.stage)
        tabletop.draw_figures(seconds)
        tabletop.finish()
        self._draw_panels(screening)
        draw_goals(self.ui, screening.reel, tabletop.camera.viewport.right / self.ui.scale - 8)
        screening.news.draw(self.ui, seconds)
        screening.dice.draw(seconds, speed)
        if actor:
            self._draw_hover(screening, actor)

    def _play(self, reel: Timeline, seconds: float, speed: float | None) -> None:
        """The instant speed has no animation, but it waits long enough for each step to be seen."""
        self._glimpsed += seconds
        if speed or not reel.playing or self._glimpsed >= _GLIMPSE:
            self._glimpsed = 0
            reel.update(seconds, speed)

    def _draw_choice(self) -> None:
        ui, eyes = self.ui, self._eyes()
        self.context.draw_table()
        rect = FRect(0, 0, 560, 220 + 54 * len(eyes)).move_to(center=ui.area.center)
        ui.panel(rect)
        ui.text("Through whose eyes?", rect.centerx, rect.top + 54, 28, GOLD, "Title", 0.5)
        ui.text("This battle is still being fought in the fog.", rect.centerx, rect.top + 90, 20, align=0.5)
        buttons = [*(button for button, _ in eyes), Button("Back", self.context.scenes.pop, pygame.K_ESCAPE)]
        for i, button in enumerate(buttons):
            ui.button(
                FRect(rect.centerx - 170, rect.top + 120 + 54 * i + 16 * (i == len(eyes)), 340, 46),
                button,
                19,
            )

    def _places(self, screening: Screening) -> Places:
        return lay_out(self.ui.area, screening.chronicle.tall, trial=bool(self.context.navigator.way_back))

    def _fit(self, screening: Screening) -> None:
        ui = self.ui
        width = ui.px(self._places(screening).log.left - 6) if screening.chronicle.tall else ui.screen.width
        viewport = pygame.Rect(0, 0, max(1, width), max(1, ui.screen.height - ui.px(HEIGHT)))
        screening.tabletop.fit(viewport, screening.reel.view.side)

    def _draw_panels(self, screening: Screening) -> None:
        ui, reel, place = self.ui, screening.reel, self._places(screening)
        round, actor = reel.chapter.opening.round, reel.stage.actors.get(self._carded or "")
        state = (reel.change_token, actor and actor.name, self.context.miniatures.blanks)
        ui.keep("card", place.card, state, partial(self._draw_card, place.card, screening, actor))
        over = Button(
            f"Take over round {round}" if round else "Take over",
            partial(self._offer_to_take_over, screening),
            pygame.K_o,
            tip="Play on from the start of this round, with fresh dice.",
        )
        draw_console(ui, place.orders, place.track, screening, over, self._eyes())
        screening.chronicle.draw(place.log)
        leave = Button("Leave", self.context.scenes.pop, pygame.K_ESCAPE)
        self._draw_title(reel, bars.draw_corner(self.context, screening.camera, [(92, leave)]))

    def _draw_card(self, rect: FRect, screening: Screening, actor: Actor | None) -> None:
        ui = self.ui
        if actor and actor.in_sight:
            figure_card.draw_card(
                ui, rect, self.context.miniatures, Dossier(screening.reel), actor, self._look_up
            )
            return
        ui.panel(rect)
        ui.text("Replay", rect.left + 18, rect.top + 34, 20, GOLD, "Title")
        ui.text("Point at anyone to see its card.", rect.left + 18, rect.top + 66, 16, DIM, "MediumItalic")

    def _draw_title(self, reel: Timeline, corner: FRect) -> None:
        ui, title = self.ui, f"Replay: {self.record.match.scenario.name}"
        rect = bars.title_place(ui, max(620, min(860, ui.width(title, 17, "Title") + 260)), corner)
        ui.panel(rect)
        ui.text(title, rect.left + 20, 31, 17, GOLD, "Title", room=rect.w - 260)
        tip = reel.style.clock_tip(reel.chapter.opening.round)
        bars.draw_time(ui, rect, reel.describe(reel.position, reel.stage.busy), 210, tip)

    def _draw_hover(self, screening: Screening, actor: Actor) -> None:
        ui, camera = self.ui, screening.camera
        side = camera.square / ui.scale

        def body(each: Actor) -> FRect:
            x, y = camera.pixel(each.at)
            return FRect(x / ui.scale, y / ui.scale - 0.7 * side, side * each.span, side * (0.7 + each.span))

        others = [body(each) for each in screening.reel.stage.actors.values() if each.hp > 0]
        within = self._places(screening).mat
        HoverCard(ui, Dossier(screening.reel), [], actor).draw(body(actor), others, within, FRect())
