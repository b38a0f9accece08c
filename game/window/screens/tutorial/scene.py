"""A battle with a coach beside the mat."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.battle.components import Question
from game.content.scenario.lesson import KEY_PLACEHOLDER, Lesson, LessonTarget
from game.window.art.brush import GOLD, SKY, Point
from game.window.gui.context import Context
from game.window.gui.widgets import Button, Spot
from game.window.screens.battle.control.click_orders import Pointing
from game.window.screens.battle.control.order_bar import PAUSE
from game.window.screens.battle.hud.layout import HEIGHT, Places
from game.window.screens.battle.hud.prompt import Prompt
from game.window.screens.battle.scene import BattleHost, BattleScene
from game.window.screens.tutorial import instruction_card, pointer
from game.window.screens.tutorial.lesson_controller import NEXT, Coach, is_named
from game.window.screens.tutorial.lessons import KEYS

_COLUMN = instruction_card.WIDTH + 16
_HELPERS = (pygame.K_z, pygame.K_i, pygame.K_SLASH)  # take back, hand to the AI, and hint


class _Questions(Prompt):
    """The coach has the floor, except when a figure must be answered for."""

    def draw(self, middle: float, lane: FRect, instead: str = "") -> None:
        decision = self.seat.decision
        if decision and decision.question in (Question.LEAVING, Question.CIRCLING):
            super().draw(middle, lane, instead)
        else:
            self.text, self.rect = "", FRect()


class LessonScene(BattleScene):
    def __init__(
        self,
        context: Context,
        host: BattleHost,
        lesson: Lesson,
        place: str,
        onward: Button,
        exits: Callable[[], list[Button]],
    ) -> None:
        super().__init__(context, host, host.record.match.humans[0])
        self._place, self._after_lesson, self._exits = place, onward, exits
        self.coach = Coach(lesson, self.desk, self.style.choices(self.desk).bar)
        self.prompt = _Questions(context.ui, self.desk)
        self.arrow: FRect | None = None  # what the arrow points at
        self.desk.guard = self._guard
        self._next = Button(NEXT, self.coach.go_on, pygame.K_SPACE, main=True, id=NEXT)
        self._framed: object = None
        self._guarded_for = (-1, "")
        self._clock = 0.0

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_n:  # it would play a segment
            self.ui.say(self.coach.refusal)
        else:
            super().handle(event)

    def frame(self, seconds: float) -> None:
        self._clock += seconds
        self.coach.update()
        if self._guarded_for != (state := (self.coach.number, self.coach.refusal)):
            if self.ui.notice == self._guarded_for[1] != self.coach.refusal:  # it has been obeyed
                self.ui.hush()
            self._guarded_for = state
            self.ui.forget()  # the order bar is kept as a picture, with its buttons
        super().frame(seconds)

    @property
    def places(self) -> Places:
        """The card has a column to itself, so it never hides the mat, a menu or a hover card."""
        places, edge = super().places, self._column.left
        mat, lane = (each.clip(0, 0, edge, self.ui.area.h) for each in (places.mat, places.lane))
        return places._replace(mat=mat, lane=lane)

    @property
    def _column(self) -> FRect:
        mat = super().places.mat
        return FRect(mat.right - _COLUMN, mat.top, _COLUMN, mat.h)

    def _fit(self) -> None:
        ui, camera, cue = self.ui, self.camera, self.coach.cue
        viewport = ui.pixels(FRect(0, 0, self._column.left, ui.area.h - HEIGHT))
        self.tabletop.fit(viewport, self.seat.side)
        lost = cue and self._on_mat(cue) and not self.place_of(cue) and not ui.cursor_on_mat
        if self._framed != viewport or lost:
            self._framed = viewport
            camera.show_all()

    def _draw_panels(self, at: Pointing | None, seconds: float) -> None:
        """The hover card comes after them, so no arrow is drawn over its odds."""
        super()._draw_panels(at, seconds)
        ui, cue, step = self.ui, self.coach.cue, self.coach.step
        self._watch_buttons()
        lacking = self.coach.asking and cue and cue.button and not self.place_of(cue)
        onward = self._onward or (self._next if lacking and step and step.press else None)
        self._draw_card(onward or self._how(cue))
        self.arrow = self.place_of(cue) if cue else None
        # While there is only reading to do, the arrow is for what is being read about.
        if step and step.point:
            self._point_at(step.point, bool(onward))
        if cue and not onward:
            self._point_at(cue, True)
        if ui.arena and cue and (place := self._on_mat(cue)):
            ui.arena = replace(ui.arena, marks=lambda: [place])

    def _point_at(self, target: LessonTarget, arrow: bool) -> None:
        if not (rect := self.place_of(target)):
            return
        colour = GOLD if arrow else SKY
        if target.segment:
            rect = pointer.draw_glow(self.ui, rect, colour)
        else:
            pointer.draw_ring(self.ui, rect, colour)
        if arrow:
            words_above = target.segment or (target.button and rect.bottom < self.places.orders.top)
            pointer.draw_arrow(self.ui, rect, self._clock, sideways=bool(words_above))

    @property
    def _onward(self) -> Button | None:
        """The lesson's own button, for when the battle has nothing to be pressed."""
        if (step := self.coach.asking) and step.is_text_only:
            return self._next
        return self._after_lesson if self.coach.finished else None

    # Of the buttons that would take the battle out of the lesson's hands, only the one asked for works.

    def _guard(self, button: Button) -> Button:
        coach = self.coach
        if button.key not in _HELPERS and (onward := self._onward):
            return replace(onward, main=False)  # so the mouse can stay where it pressed Roll
        harmless = coach.allows(button) or (button.id == PAUSE and coach.done)
        return button if harmless else replace(button, refusal=coach.refusal)

    def _watch_buttons(self) -> None:
        ui, coach = self.ui, self.coach
        for i, spot in enumerate(ui.spots):
            if not (button := spot.button):
                continue
            if coach.allows(button) and (not coach.asking or coach.asking.press):
                ui.spots[i] = replace(spot, button=replace(button, action=partial(self._press, button)))
            elif self.prompt.rect.contains(spot.rect) or (button.refusal or "") == self.seat.no_orders:
                ui.spots[i] = Spot(spot.rect, replace(button, refusal=coach.refusal), button.tip)

    def _press(self, button: Button) -> None:
        if self.coach.allows(button):  # not a second time in one frame
            button.action()
            self.coach.go_on()

    def _draw_card(self, how: Button | tuple[str, str]) -> None:
        coach, lesson = self.coach, self.coach.lesson
        text = lesson.moral if coach.finished else (coach.step or lesson.steps[0]).say
        text = KEY_PLACEHOLDER.sub(lambda key: self.ui.key_name(KEYS[key[1]]), text)
        heading = f"{self._place}{': learnt!' * coach.finished}", lesson.name
        progress = max(0, coach.number) / len(lesson.steps)
        instruction_card.draw_card(self.ui, self._column, heading, progress, text, how, self._exits())

    def _how(self, cue: LessonTarget | None) -> tuple[str, str]:
        """With the mouse, and with the keys."""
        name = self.ui.key_name
        if not cue:
            return "Watch…", ""
        if not cue.button:
            return self.coach.wording(cue), f"or press {name(pygame.K_PERIOD)}, then {name(pygame.K_RETURN)}"
        spot = self._spot(cue.button)
        key = spot and spot.button and spot.button.key
        return self.coach.wording(cue), f"or its key, {name(key)}" if key else ""

    # Where things are.

    def _spot(self, name: str) -> Spot | None:
        spots = reversed(self.ui.spots)
        return next((each for each in spots if each.button and is_named(each.button, name)), None)

    def _on_mat(self, target: LessonTarget) -> Point | None:
        actor = self.seat.stage.actors.get(target.figure or "")
        square = actor.at if actor else target.square
        return (square[0] + 0.5, square[1] + 0.5) if square else None

    def place_of(self, target: LessonTarget) -> FRect | None:
        """In the interface's units. None if it is not on the screen."""
        ui, camera, track = self.ui, self.camera, self.track.rect
        if target.button:
            spot = self._spot(target.button)
            return spot.rect if spot else None
        if target.segment:
            each = self.track.step
            return FRect(track.left + 10 + each * (target.segment - 1), track.top + 6, each, track.h - 12)
        if target.panel:
            return (track if target.panel == "track" else self.chronicle.rect).inflate(-8, -8)
        actor, place = self.seat.stage.actors.get(target.figure or ""), self._on_mat(target)
        if not place or not camera.viewport.collidepoint(camera.pixel(place)):
            return None
        side = camera.square / ui.scale
        x, y = (each / ui.scale for each in camera.pixel(actor.feet if actor else place))
        if actor:
            return FRect(x - side * 0.45 * actor.span, y - side * 1.05, side * 0.9 * actor.span, side * 1.3)
        return FRect(0, 0, side - 8, side - 8).move_to(center=(x, y))
