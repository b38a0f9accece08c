"""The battle scene of a lesson, with its instruction card and highlights."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.battle.components import Question
from game.content.scenario.lesson import KEY_PLACEHOLDER, Lesson, LessonTarget
from game.window.art.brush import GOLD, SKY, Point
from game.window.frame_requests import ambient
from game.window.gui.context import Context
from game.window.gui.widgets import Button, Hotspot
from game.window.screens.battle.control.click_orders import MouseTarget
from game.window.screens.battle.control.mouse import door_middle
from game.window.screens.battle.control.order_bar import PAUSE
from game.window.screens.battle.hud.layout import PanelLayout, viewport_of
from game.window.screens.battle.hud.prompt import Prompt
from game.window.screens.battle.scene import BattleScene, Session
from game.window.screens.tutorial import instruction_card, pointer
from game.window.screens.tutorial.lesson_controller import NEXT, LessonController, is_named
from game.window.screens.tutorial.lessons import KEYS

_COLUMN_WIDTH = instruction_card.WIDTH + 16
_ASSIST_KEYS = (pygame.K_z, pygame.K_i, pygame.K_SLASH, pygame.K_e)  # those of the buttons on the card


class _LessonPrompt(Prompt):
    """A prompt that gives way to the instruction card, except when a figure needs an answer."""

    def draw(self, middle: float, lane: FRect, instead: str = "") -> None:
        decision = self.playback.decision
        if decision and decision.question in (Question.LEAVING, Question.CIRCLING):
            super().draw(middle, lane, instead)
        else:
            self.text, self.rect = "", FRect()


class LessonScene(BattleScene):
    def __init__(
        self,
        context: Context,
        session: Session,
        lesson: Lesson,
        caption: str,
        onward: Button,
        exits: Callable[[], list[Button]],
    ) -> None:
        super().__init__(context, session, session.history.match.humans[0])
        self._caption, self._after_lesson, self._exits = caption, onward, exits
        self.controller = LessonController(lesson, self.party, self.style.order_bar(self.selection).buttons)
        prompt = _LessonPrompt(context.ui, self.selection)
        self._prompts = prompt, prompt
        self.arrow: FRect | None = None  # what the arrow points at
        self.selection.restrict = self._restricted
        self._next = Button(NEXT, self.controller.complete_step, pygame.K_SPACE, main=True, id=NEXT)
        self._framed_viewport: object = None
        self._restricted_for = (-1, "")
        self._clock = 0.0

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_n:  # it would play a segment
            self.ui.notify(self.controller.refusal)
        else:
            super().handle(event)

    def frame(self, seconds: float) -> None:
        self._clock += ambient(seconds)
        self.controller.update()
        if self._restricted_for != (state := (self.controller.step_index, self.controller.refusal)):
            if (
                self.ui.notice == self._restricted_for[1] != self.controller.refusal
            ):  # the notice is out of date
                self.ui.hide_notice()
            self._restricted_for = state
            self.ui.reset()  # the order bar is kept as a picture, with its buttons
        super().frame(seconds)

    @property
    def places(self) -> PanelLayout:
        """The instruction card has its own column, so it never hides the mat, a menu or a hover card."""
        places, edge = super().places, self._column.left
        clip = FRect(0, 0, edge, self.ui.area.h).clip
        return places._replace(mat=clip(places.mat), lane=clip(places.lane), viewport=clip(places.viewport))

    @property
    def _column(self) -> FRect:
        mat = super().places.mat
        return FRect(mat.right - _COLUMN_WIDTH, mat.top, _COLUMN_WIDTH, mat.h)

    def _offer(self) -> None:
        """A lesson is played step by step."""

    def _fit(self) -> None:
        ui, camera, target = self.ui, self.camera, self.controller.next_target
        viewport = viewport_of(ui, self.places)
        self.renderer.fit(viewport, self.playback.side)
        off_screen = target and self._mat_point(target) and not self.rect_of(target) and not ui.cursor_on_mat
        if self._framed_viewport != viewport or off_screen:
            self._framed_viewport = viewport
            camera.show_all()

    def _draw_panels(self, at: MouseTarget | None, seconds: float) -> None:
        """The hover card is drawn after the panels, so no arrow covers its odds."""
        super()._draw_panels(at, seconds)
        ui, target, step = self.ui, self.controller.next_target, self.controller.step
        self._restrict_buttons()
        missing = self.controller.pending_step and target and target.button and not self.rect_of(target)
        onward = self._continue_button or (self._next if missing and step and step.press else None)
        self._draw_card(onward or self._input_hints(target))
        self.arrow = self.rect_of(target) if target else None
        # While there is only text to read, the arrow points at what the text describes.
        if step and step.point:
            self._point_at(step.point, bool(onward))
        if target and not onward:
            self._point_at(target, True)
        if ui.mat and target and (point := self._mat_point(target)):
            ui.mat = replace(ui.mat, jump_targets=lambda: [point])

    def _point_at(self, target: LessonTarget, arrow: bool) -> None:
        if not (rect := self.rect_of(target)):
            return
        colour = GOLD if arrow else SKY
        if target.segment:
            rect = pointer.draw_glow(self.ui, rect, colour)
        else:
            pointer.draw_ring(self.ui, rect, colour)
        if arrow:
            text_above = target.segment or (target.button and rect.bottom < self.places.orders.top)
            sideways = bool(text_above) and rect.left > pointer.LENGTH  # or it would be off the screen
            pointer.draw_arrow(self.ui, rect, self._clock, sideways)

    @property
    def _continue_button(self) -> Button | None:
        """The lesson's own Next button, for when there is nothing to press in the battle."""
        if (step := self.controller.pending_step) and step.is_text_only:
            return self._next
        return self._after_lesson if self.controller.finished else None

    # Of the buttons that advance the battle, only the requested one works.

    def _restricted(self, button: Button) -> Button:
        controller = self.controller
        if button.key not in _ASSIST_KEYS and (onward := self._continue_button):
            return replace(onward, main=False)  # so the mouse can stay where it pressed Roll
        harmless = controller.allows(button) or (button.id == PAUSE and controller.step_done)
        return button if harmless else replace(button, refusal=controller.refusal)

    def _restrict_buttons(self) -> None:
        ui, controller = self.ui, self.controller
        for i, spot in enumerate(ui.hotspots):
            if not (button := spot.button):
                continue
            if controller.allows(button) and (not controller.pending_step or controller.pending_step.press):
                ui.hotspots[i] = replace(spot, button=replace(button, action=partial(self._press, button)))
            elif self._is_other_task(spot, button) or (
                self.prompt.rect.contains(spot.rect) or (button.refusal or "") == self.playback.order_refusal
            ):
                ui.hotspots[i] = Hotspot(spot.rect, replace(button, refusal=controller.refusal), button.tip)

    def _is_other_task(self, spot: Hotspot, button: Button) -> bool:
        """Whether it is a button of the exploring bar or panel that the step does not ask for."""
        bar = self.places.orders.union(self.places.track)
        is_task = (
            self.playback.exploring
            and bar.contains(spot.rect.inflate(-2, -2))
            and button.key != pygame.K_SPACE
        )
        return is_task and not self.controller.allows(button)

    def _press(self, button: Button) -> None:
        if self.controller.allows(button):  # not a second time in one frame
            button.action()
            self.controller.complete_step()

    def _draw_card(self, how: Button | tuple[str, str]) -> None:
        controller, lesson = self.controller, self.controller.lesson
        text = lesson.moral if controller.finished else (controller.step or lesson.steps[0]).say
        text = KEY_PLACEHOLDER.sub(lambda key: self.ui.key_name(KEYS[key[1]]), text)
        heading = f"{self._caption}{': learnt!' * controller.finished}", lesson.name
        progress = max(0, controller.step_index) / len(lesson.steps)
        instruction_card.draw_card(self.ui, self._column, heading, progress, text, how, self._exits())

    def _input_hints(self, target: LessonTarget | None) -> tuple[str, str]:
        """Return the hints for the mouse and for the keys."""
        name = self.ui.key_name
        if not target:
            return "Watch…", ""
        hint = self.controller.instruction_for(target)
        if not target.button:
            return hint, f"or press {name(pygame.K_PERIOD)}, then {name(pygame.K_RETURN)}"
        spot = self._find_spot(target.button)
        key = spot and spot.button and spot.button.key
        return hint, f"or its key, {name(key)}" if key else ""

    # Where things are.

    def _find_spot(self, name: str) -> Hotspot | None:
        spots = reversed(self.ui.hotspots)
        return next((each for each in spots if each.button and is_named(each.button, name)), None)

    def _mat_point(self, target: LessonTarget) -> Point | None:
        if (door := self.controller.door_number(target.door)) is not None:
            return door_middle(self.match.scenario.layout.doors[door])
        actor = self.playback.stage.actors.get(target.figure or "")
        square = actor.at if actor else target.square
        return (square[0] + 0.5, square[1] + 0.5) if square else None

    def rect_of(self, target: LessonTarget) -> FRect | None:
        """Return the target's rectangle in design units, or None if it is off the screen."""
        ui, camera, track = self.ui, self.camera, self.track.rect
        if target.button:
            spot = self._find_spot(target.button)
            return spot.rect if spot else None
        if target.segment:
            each = self.track.step
            return FRect(track.left + 10 + each * (target.segment - 1), track.top + 6, each, track.h - 12)
        if target.panel:
            return (track if target.panel == "track" else self.log.rect).inflate(-8, -8)
        actor, point = self.playback.stage.actors.get(target.figure or ""), self._mat_point(target)
        if not point or not camera.viewport.collidepoint(camera.pixel(point)):
            return None
        side = camera.square / ui.scale
        x, y = (each / ui.scale for each in camera.pixel(actor.chest if actor else point))
        if actor:
            return FRect(0, 0, side * actor.span, side * 1.3 * actor.span).move_to(center=(x, y))
        return FRect(0, 0, side - 8, side - 8).move_to(center=(x, y))
