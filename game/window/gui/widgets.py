"""An immediate-mode interface: what is drawn in one frame is what answers the mouse and keys in the next."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import pygame
from pygame import FRect

from game.window.art.brush import BRASS, CREAM, DIM, GOLD, INK, PANEL, SKY, Point, mix
from game.window.gui import icons, text_rendering
from game.window.gui.arena import Arena
from game.window.gui.text_rendering import Face
from game.window.keys.keymap import Keymap
from game.window.settings import Settings

DESIGN = (1600, 900)
COMMAND = pygame.KMOD_CTRL | pygame.KMOD_META
Action = Callable[[], object]
_TIP_AFTER = 0.35  # seconds
_TIP_WIDTH = 300
_LONGEST_WAIT = 8  # frames
_LATE = 0.007  # seconds into a frame, after which what is kept waits for another
_REPEAT = (400, 35)  # milliseconds before a held key repeats, and between repeats


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: Action
    key: int | None = None
    icon: str | None = None
    tip: str = ""
    refusal: str | None = None  # why it cannot be used now; pressing it says so
    on: bool = False
    main: bool = False  # the one that goes on
    id: str = ""  # for code and lessons that must find it, however its label is worded


@dataclass(frozen=True, slots=True)
class Spot:
    """A part of the screen that takes the mouse."""

    rect: FRect
    button: Button | None = None
    tip: str = ""
    wheel: Callable[[int], object] | None = None  # is given the notches, upwards


class Typist(Protocol):
    def take(self, event: pygame.Event) -> None:
        """A key, or text."""


class Ui:
    """Its coordinates are those of the design. At the largest scale the window is only 1280×720 of them."""

    def __init__(self, screen: pygame.Surface, settings: Settings) -> None:
        self.screen, self.scale = screen, 1.0
        self.settings, self.keymap = settings, Keymap(settings.keys)
        self.arena: Arena | None = None  # the mat that has the keys, if there is one
        self.arrows_are_free = False  # the scene has no use for them, so they call up the cursor
        self.cursor_on_mat = False  # it points at a square, whatever panel or figure is in front of that
        self.area = FRect((0, 0), DESIGN)
        self.pointer: Point = (-1, -1)  # in pixels
        self.held = False  # the left button
        self.spots: list[Spot] = []
        self.floating: list[FRect] = []  # this frame's panels that are not solid, such as a hover card
        self.focus: Typist | None = None
        self.click: Action = lambda: None  # is heard as a button is pressed
        self.notice, self._notice_left = "", 0.0
        self._hovered: FRect | None = None
        self._hovered_for = 0.0
        self._parked = False  # a key has been pressed since the mouse moved, so no tooltip is wanted
        self._kept: dict[str, tuple[tuple[object, ...], pygame.Surface, list[Spot]]] = {}
        self._began = 0.0
        self._waited: dict[str, int] = {}
        self.patience, self._redrawing = 0.001, 0.0  # seconds of a frame, for redrawing what is kept

    def forget(self) -> None:
        """Nothing that the last scene drew is to answer or be reused."""
        self.spots, self._kept, self.arena = [], {}, None
        self.focus_on(None)

    def focus_on(self, typist: Typist | None) -> None:
        """Every key goes to it, and none to the buttons, until the next click."""
        if typist is not self.focus:
            pygame.key.set_repeat(*(_REPEAT if typist else (0,)))
        self.focus = typist

    def begin(self, screen: pygame.Surface) -> None:
        self.screen, self.spots, self._redrawing, self._began = screen, [], 0, time.perf_counter()
        self.arena, self.arrows_are_free, self.floating = None, False, []
        fitting = min(screen.width / DESIGN[0], screen.height / DESIGN[1])
        self.scale = max(0.25, round(fitting * self.settings.scale / 100, 3))
        self.area = FRect(0, 0, screen.width / self.scale, screen.height / self.scale)
        self.notice_area = self.area  # a scene may narrow it, to keep notices off its panels

    def end(self, seconds: float) -> None:
        self._draw_notice(seconds)
        self._draw_tip(seconds)

    # Input.

    @property
    def mouse(self) -> Point:
        return self.pointer[0] / self.scale, self.pointer[1] / self.scale

    @property
    def mouse_is_free(self) -> bool:
        """Of every panel and button, as they were last drawn."""
        return self._hovered is None

    def under_mouse(self) -> Spot | None:
        spots, mouse = [] if self.cursor_on_mat else self.spots, self.mouse
        return next((spot for spot in reversed(spots) if spot.rect.collidepoint(mouse)), None)

    def key_name(self, key: int) -> str:
        """Of the key that now does what this one did at first."""
        return self.keymap.name(key, self.arena.keys if self.arena else None)

    def take(self, event: pygame.Event) -> bool:
        """True if a panel or a button has used the event."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer, self._parked = event.pos, False
        self._parked |= event.type == pygame.KEYDOWN
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self.held = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if self.focus and event.type in (pygame.KEYDOWN, pygame.TEXTINPUT):
            self.focus.take(event)
            return True
        if event.type == pygame.MOUSEWHEEL:
            wheels = (spot.wheel for spot in reversed(self.spots) if spot.rect.collidepoint(self.mouse))
            if wheel := next(filter(None, wheels), None):
                wheel(event.y)
                return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.focus_on(None)
            spot = self.under_mouse()
            return bool(spot) and self.press(spot.button if spot else None)
        if event.type == pygame.KEYDOWN and not event.mod & COMMAND:
            buttons = (spot.button for spot in reversed(self.spots) if spot.button)
            if button := next((each for each in buttons if each.key == event.key), None):
                return self.press(button)
        return False

    def press(self, button: Button | None) -> bool:
        if button and button.refusal:
            self.say(button.refusal)
        elif button:
            self.hush()
            self.click()
            button.action()
        return True

    def say(self, notice: str) -> None:
        """Show a line for a few seconds."""
        self.notice, self._notice_left = notice, 2.5 + len(notice) / 30

    def hush(self) -> None:
        self._notice_left = 0

    def cover(self) -> None:
        """Dim all that has been drawn, and stop it from answering."""
        self.screen.blit(icons.veil(*self.screen.size, "#0a0503", 0.6), (0, 0))
        self.spots, self.arena, self.arrows_are_free = [Spot(self.area)], None, False

    def spot(self, rect: FRect, button: Button | None = None, tip: str = "") -> bool:
        """Returns whether the mouse is over it."""
        self.spots.append(Spot(rect, button, tip or (button.refusal or button.tip if button else "")))
        return rect.collidepoint(self.mouse) and (rect == self._hovered)

    # Drawing.

    def keep(self, name: str, rect: FRect, state: object, draw: Action, rim: int = icons.SHADOW) -> None:
        """Draw something within a rectangle and its rim, or reuse its picture if its state is as it was."""
        place = self.pixels(rect.inflate(2 * rim, 2 * rim)).clip(self.screen.get_rect())
        lit = self._hovered if self._hovered and rect.contains(self._hovered) else None
        state = (state, place, lit)
        old = self._kept.get(name)
        # When much changes at once, some of it waits, but not for ever behind what changes in every frame.
        waited = self._waited[name] = self._waited.get(name, 0) + 1 if old and old[0] != state else 0
        if not old or old[0][1] != place or waited > _LONGEST_WAIT or (waited and self._has_time()):
            self._waited[name] = 0
            began = time.perf_counter()
            screen, spots = self.screen, self.spots
            self.screen, self.spots = icons.scratch(screen.size), []
            self.screen.fill(0, place)
            draw()
            self._kept[name] = state, self.screen.subsurface(place).copy(), self.spots
            self.screen, self.spots = screen, spots
            self._redrawing += time.perf_counter() - began
        _, picture, spots = self._kept[name]
        self.screen.blit(picture, place)
        self.spots += spots

    def _has_time(self) -> bool:
        return max(self._redrawing, time.perf_counter() - self._began - _LATE) < self.patience

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixels(self, rect: FRect) -> pygame.Rect:
        scale = self.scale
        left, top = round(rect.left * scale), round(rect.top * scale)
        return pygame.Rect(left, top, round(rect.right * scale) - left, round(rect.bottom * scale) - top)

    def put(self, picture: pygame.Surface, x: float, y: float) -> None:
        """Centred."""
        self.screen.blit(picture, picture.get_rect(center=(self.px(x), self.px(y))))

    def fill(self, rect: FRect, colour: str, radius: float = 0, line: float = 0) -> None:
        thickness = max(1, self.px(line)) if line else 0
        pygame.draw.rect(self.screen, colour, self.pixels(rect), thickness, self.px(radius))

    def rule(self, x: float, y: float, w: float, colour: str = "#54432a") -> None:
        self.screen.fill(colour, (self.px(x), self.px(y), self.px(w), max(1, self.px(1))))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: int = 16,
        colour: str = CREAM,
        face: Face = "Medium",
        align: float = 0,
        room: float | None = None,
        edge: str | None = None,
    ) -> float:
        """`y` is the baseline. Text that lacks room is set smaller, and then cut. Returns its right edge."""
        pixels = self.px(size)
        if room is not None:
            while (
                pixels > self.px(size * 0.8) and text_rendering.width(text, pixels, face) > room * self.scale
            ):
                pixels -= 1
            text = text_rendering.clipped(text, pixels, face, self.px(room) + 1)
        at = (x * self.scale, y * self.scale)
        return text_rendering.write(self.screen, text, at, pixels, colour, face, align, edge) / self.scale

    def width(self, text: str, size: int = 16, face: Face = "Medium") -> float:
        return text_rendering.width(text, self.px(size), face) / self.scale

    def wrap(self, text: str, room: float, size: int = 16, face: Face = "Medium") -> tuple[str, ...]:
        return text_rendering.wrapped(text, self.px(size), face, self.px(room))

    def panel(self, rect: FRect, edge: str = BRASS, solid: bool = True) -> None:
        """A solid one keeps the mouse from the mat beneath."""
        place = self.pixels(rect)
        picture = icons.panel(place.w, place.h, self.scale, PANEL, edge)
        self.screen.blit(picture, picture.get_rect(center=place.center))
        if solid:
            self.spots.append(Spot(rect))
        else:
            self.floating.append(rect)

    def button(self, rect: FRect, button: Button, size: int = 16) -> None:
        hovered = self.spot(rect, button)
        fill, edge, ink, accent = "#30261f", BRASS, CREAM, GOLD
        if button.refusal:
            fill, edge, ink, accent = "#211a16", "#453826", "#85776a", "#85776a"
        elif button.main:
            fill, edge, ink, accent = "#e9b94e", "#fbe6a6", INK, INK
        elif button.on:
            fill, edge, ink, accent = "#265fa6", SKY, "#ffffff", "#ffffff"
        fill = mix(fill, "#fff4d8", 0.14) if hovered and not button.refusal else fill
        self.screen.blit(icons.plate(rect.w, rect.h, self.scale, fill, edge), self.pixels(rect))
        if button.on:  # so that more than its colour says so
            self.fill(FRect(rect.left + 7, rect.bottom - 6, rect.w - 14, 2.5), accent, 1)
        left, right = rect.left + 8, rect.right - 6
        if button.icon:
            self.put(icons.icon(button.icon, accent, self.px(size + 3)), left + size / 2 + 1, rect.centery)
            left += size + 6
        if button.key:
            right = self._key_cap(button.key, right, rect.centery, ink if button.refusal else GOLD) - 3
        x, align = (left, 0.0) if button.icon else ((left + right) / 2, 0.5)
        face: Face = "ExtraBold" if button.main else "Bold"
        self.text(button.label, x, rect.centery + size * 0.32, size, ink, face, align, right - left)

    def _key_cap(self, key: int, right: float, middle: float, colour: str) -> float:
        name = self.key_name(key)
        w = max(16, self.width(name, 13, "Bold") + 8)
        self.fill(FRect(right - w, middle - 9, w, 18), "#17100c", 3)
        self.text(name, right - w / 2, middle + 4.5, 13, colour, "Bold", 0.5)
        return right - w

    def _draw_notice(self, seconds: float) -> None:
        self._notice_left -= seconds
        if self._notice_left <= 0:
            self.notice = ""
            return
        lines = self.wrap(self.notice, min(900, self.notice_area.w - 60), 19, "Bold")[:8]
        rect = FRect(0, 96, max(self.width(line, 19, "Bold") for line in lines) + 48, 22 + 24 * len(lines))
        rect.centerx = self.notice_area.centerx
        self.panel(rect, "#d9694f", solid=False)
        for i, line in enumerate(lines):
            self.text(line, rect.centerx, rect.top + 29 + 24 * i, 19, "#ffd9c9", "Bold", 0.5)

    def _draw_tip(self, seconds: float) -> None:
        spot = self.under_mouse()
        rect = spot.rect if spot else None
        self._hovered_for = self._hovered_for + seconds if rect == self._hovered and not self._parked else 0
        self._hovered = rect
        if not spot or not spot.tip or self._hovered_for < _TIP_AFTER or spot.tip == self.notice:
            return
        lines = self.wrap(spot.tip, _TIP_WIDTH)
        tip = FRect(0, 0, max(map(self.width, lines)) + 28, 18 + 19 * len(lines))
        tip = self._beside(spot.rect, tip)
        self.panel(tip, DIM, solid=False)
        for i, line in enumerate(lines):
            self.text(line, tip.left + 14, tip.top + 24 + 19 * i)

    def _beside(self, rect: FRect, tip: FRect) -> FRect:
        """Where it hides least of the buttons, whose labels it would pass for. Above, if that will do."""
        near, buttons = rect.inflate(16, 16), [spot.rect for spot in self.spots if spot.button]
        places = (
            tip.move_to(midbottom=near.midtop),
            tip.move_to(midtop=near.midbottom),
            tip.move_to(midleft=near.midright),
            tip.move_to(midright=near.midleft),
        )
        return min(
            (place.clamp(self.area.inflate(-8, -8)) for place in places),
            key=lambda place: (
                place.colliderect(rect),
                sum(math.prod(place.clip(each).size) for each in buttons),
            ),
        )
