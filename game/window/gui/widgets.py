"""The immediate-mode UI. The widgets drawn in one frame receive the input of the next."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import pygame
from pygame import FRect

from game.window.art.brush import BRASS, CREAM, DIM, GOLD, INK, PANEL, SKY, Point, mix
from game.window.frame_requests import count_down, request_frame
from game.window.gui import icons, text_rendering
from game.window.gui.key_receivers import KeyReceiver, TypingTarget
from game.window.gui.mat_for_cursor import ActiveMat
from game.window.gui.panel_dock import PanelDock, PlacedImage
from game.window.gui.text_rendering import Face
from game.window.gui.tooltip_position import position_tooltip
from game.window.gui.wheel import WheelDecoder
from game.window.keys.commands import CTRL_OR_CMD
from game.window.keys.keymap import Keymap, key_name
from game.window.keys.mac import shortcut_name
from game.window.settings import Settings

DESIGN_SIZE = (1600, 900)
Action = Callable[[], object]
_TIP_DELAY = 0.35  # seconds
_TIP_WIDTH = 300
_SHORT_KEY_CAP = 5  # letters; a longer cap that does not fit goes in the tooltip
_MAX_STALE_FRAMES = 8  # before a cached panel must be redrawn
_REDRAW_DEADLINE = 0.007  # seconds into a frame, after which stale cached panels wait for the next
_KEY_REPEAT = (400, 35)  # milliseconds before a held key repeats, and between repeats


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: Action
    key: int | None = None
    icon: str | None = None
    tip: str = ""
    refusal: str | None = None  # why the button is disabled; pressing it shows this
    on: bool = False
    main: bool = False  # the highlighted, default button
    id: str = ""  # lets code and lessons find the button without reading its label
    ctrl: bool = False  # its key is pressed with Ctrl, which leaves the letter free for typing


def is_shortcut(key: pygame.Event) -> bool:
    """Whether Ctrl is held. With Alt it is AltGr, which types."""
    return bool(key.mod & CTRL_OR_CMD and not key.mod & pygame.KMOD_ALT)


@dataclass(frozen=True, slots=True)
class Hotspot:
    """A rectangle that receives mouse input."""

    rect: FRect
    button: Button | None = None
    tip: str = ""
    wheel: Callable[[int], object] | None = None  # receives the notches scrolled, positive for up
    typing: TypingTarget | None = None  # a click here does not take the focus from it


class Ui:
    """Coordinates are in design units. At the largest scale the window is only 1280×720 units."""

    def __init__(self, screen: pygame.Surface, settings: Settings) -> None:
        self.screen, self.scale = screen, 1.0
        self.settings, self.keymap = settings, Keymap(settings.keys)
        self.mat: ActiveMat | None = None  # the mat that receives the keys, if any
        self.arrows_are_free = False  # the scene does not use the arrow keys, so they start the cursor
        self.cursor_on_mat = False  # the cursor points at a square, ignoring panels and figures in front
        self.area = FRect((0, 0), DESIGN_SIZE)
        self.pointer: Point = (-1, -1)  # in pixels
        self.mouse_down = False  # the left button
        self.hotspots: list[Hotspot] = []
        self.dimmed = False  # this frame has a dialog or another overlay
        self.floating: list[FRect] = []  # this frame's panels that are not solid, such as a hover card
        self.focus: KeyReceiver | None = None
        self.caret: FRect | None = None  # of the field that has the focus
        self.wheel = WheelDecoder(settings)
        self.play_click: Action = lambda: None
        self.notice, self._notice_left, self._notice_is_good = "", 0.0, False
        self._hovered: FRect | None = None
        self._hover_time = 0.0
        self._no_tips = False  # set by a key press, and cleared when the mouse moves
        self._panel_cache: dict[str, tuple[tuple[object, ...], pygame.Surface, list[Hotspot]]] = {}
        self._dock = PanelDock()
        self._docked: list[PlacedImage] | None = None  # inside `docked`, the images so far
        self._frame_start = 0.0
        self._stale: dict[str, int] = {}  # frames for which each cached panel has been out of date
        self.redraw_budget, self._redraw_time = 0.001, 0.0  # seconds per frame for cached panels

    def reset(self) -> None:
        """Drop the previous scene's hotspots, cached panels and focus."""
        self.hotspots, self._panel_cache, self.mat = [], {}, None
        self.focus_on(None)

    def focus_on(self, receiver: KeyReceiver | None) -> None:
        """Send every key to `receiver`, and none to the buttons, until the next click."""
        if receiver is not self.focus:
            self.caret = None
            pygame.key.set_repeat(*(_KEY_REPEAT if receiver else (0,)))
        old, self.focus = self.focus, receiver
        if old is not receiver and isinstance(old, TypingTarget):
            old.on_blur()

    def begin(self, screen: pygame.Surface) -> None:
        self.screen, self.hotspots, self._redraw_time, self._frame_start = screen, [], 0, time.perf_counter()
        self.mat, self.arrows_are_free, self.floating, self.dimmed = None, False, [], False
        fitting = min(screen.width / DESIGN_SIZE[0], screen.height / DESIGN_SIZE[1])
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
        """Whether the mouse was over no panel or button in the last frame."""
        return self._hovered is None

    def under_mouse(self) -> Hotspot | None:
        spots, mouse = [] if self.cursor_on_mat else self.hotspots, self.mouse
        return next((spot for spot in reversed(spots) if spot.rect.collidepoint(mouse)), None)

    def key_name(self, key: int) -> str:
        """The name of the key now bound to the command whose default key is `key`."""
        return self.keymap.name(key, self.mat.key_group if self.mat else None)

    def key_cap(self, button: Button) -> str:
        if not button.key:
            return ""
        return shortcut_name(key_name(button.key)) if button.ctrl else self.key_name(button.key)

    def button_for(self, key: int, ctrl: bool = False) -> Button | None:
        buttons = (spot.button for spot in reversed(self.hotspots) if spot.button)
        return next((each for each in buttons if (each.key, each.ctrl) == (key, ctrl)), None)

    def handle(self, event: pygame.Event) -> bool:
        """Returns True if a widget used the event."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer, self._no_tips = event.pos, False
        self._no_tips |= event.type == pygame.KEYDOWN
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self.mouse_down = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if self.focus and event.type in (pygame.KEYDOWN, pygame.TEXTINPUT):
            self.focus.handle(event)
            return True
        if event.type == pygame.MOUSEWHEEL:
            if isinstance(self.focus, TypingTarget) and not self.focus.is_list:  # its control may move
                self.focus_on(None)
            wheels = (spot.wheel for spot in reversed(self.hotspots) if spot.rect.collidepoint(self.mouse))
            if wheel := next(filter(None, wheels), None):
                if event.y:
                    wheel(event.y)
                return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            spot = self.under_mouse()
            if not spot or spot.typing is not self.focus:
                self.focus_on(None)
            return bool(spot) and self.press(spot.button if spot else None)
        if event.type == pygame.KEYDOWN and (
            button := self.button_for(event.key, bool(event.mod & CTRL_OR_CMD))
        ):
            return self.press(button)
        return False

    def press(self, button: Button | None) -> bool:
        if button and button.refusal:
            self.notify(button.refusal)
        elif button:
            self.hide_notice()
            self.play_click()
            button.action()
        return True

    def notify(self, notice: str, is_good: bool = False) -> None:
        """Show a notice for a few seconds. It is red, unless it is good news."""
        self._notice_is_good = is_good
        self.notice, self._notice_left = notice, 2.5 + len(notice) / 30

    def hide_notice(self) -> None:
        self._notice_left = 0

    def dim(self) -> None:
        """Dim everything drawn so far, and disable its hotspots."""
        self.screen.blit(icons.tint(*self.screen.size, "#0a0503", 0.6), (0, 0))
        self.hotspots, self.mat, self.arrows_are_free = [Hotspot(self.area)], None, False
        self.dimmed = True

    def hotspot(
        self, rect: FRect, button: Button | None = None, tip: str = "", typing: TypingTarget | None = None
    ) -> bool:
        """Add a hotspot. Returns whether the mouse is over it."""
        tip = tip or (button.refusal or button.tip if button else "")
        self.hotspots.append(Hotspot(rect, button, tip, typing=typing))
        return rect.collidepoint(self.mouse) and (rect == self._hovered)

    # Drawing.

    def cached(
        self,
        name: str,
        rect: FRect,
        state: object,
        draw: Action,
        rim: int = icons.SHADOW,
        at_once: bool = False,
    ) -> None:
        """Call `draw`, or reuse its last image if `state` is unchanged. It must stay in `rect` plus `rim`.

        After a change, the old image and its buttons may last a few frames, unless `at_once`.
        """
        bounds = self.pixels(rect.inflate(2 * rim, 2 * rim)).clip(self.screen.get_rect())
        hovered = self._hovered if self._hovered and rect.contains(self._hovered) else None
        state = (state, bounds, hovered)
        old = self._panel_cache.get(name)
        if not old or old[0][1] != bounds or (old[0] != state and (at_once or self.has_time_for(name))):
            screen, spots, docked = self.screen, self.hotspots, self._docked
            self.screen, self.hotspots, self._docked = icons.scratch_surface(screen.size), [], None
            with self.occasional_work():
                self.screen.fill(0, bounds)
                draw()
                self._panel_cache[name] = state, self.screen.subsurface(bounds).copy(), self.hotspots
            self.screen, self.hotspots, self._docked = screen, spots, docked
        _, image, spots = self._panel_cache[name]
        self.put(image, bounds)
        self.hotspots += spots

    @contextmanager
    def docked(self, hole: pygame.Rect, background: pygame.Surface) -> Iterator[None]:
        """Fills the screen outside `hole`, in pixels, with the background and the panels that are drawn here.

        Only `cached`, `panel` and `put` may be used. Anything else would be covered.
        """
        images = self._docked = []
        try:
            yield
        finally:
            self._docked = None
        self._dock.draw(self.screen, hole, background, images)

    def put(self, image: pygame.Surface, pixels: pygame.Rect) -> None:
        """Draw an image that is never changed."""
        if self._docked is None:
            self.screen.blit(image, pixels)
        else:
            self._docked.append((image, pixels))

    def has_time_for(self, name: str) -> bool:
        """Whether to bring something up to date in this frame. It is not put off for long, in any case."""
        overdue = time.perf_counter() - self._frame_start - _REDRAW_DEADLINE
        waited = self._stale.pop(name, 0)
        if waited >= _MAX_STALE_FRAMES or max(self._redraw_time, overdue) < self.redraw_budget:
            return True
        self._stale[name] = waited + 1
        request_frame()
        return False

    @contextmanager
    def occasional_work(self) -> Iterator[None]:
        """For work that few frames do. It uses up the time for redrawing panels, which then wait."""
        start = time.perf_counter()
        yield
        self._redraw_time += time.perf_counter() - start

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixels(self, rect: FRect) -> pygame.Rect:
        scale = self.scale
        left, top = round(rect.left * scale), round(rect.top * scale)
        return pygame.Rect(left, top, round(rect.right * scale) - left, round(rect.bottom * scale) - top)

    def blit(self, image: pygame.Surface, x: float, y: float) -> None:
        """Draw an image centred on a point."""
        self.screen.blit(image, image.get_rect(center=(self.px(x), self.px(y))))

    def fill(self, rect: FRect, colour: str, radius: float = 0, line: float = 0) -> None:
        thickness = max(1, self.px(line)) if line else 0
        pygame.draw.rect(self.screen, colour, self.pixels(rect), thickness, self.px(radius))

    def hline(self, x: float, y: float, w: float, colour: str = "#54432a") -> None:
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
        """`y` is the baseline. Text wider than `room` is shrunk, then clipped. Returns its right edge."""
        pixels = self.px(size)
        if room is not None:
            min_pixels, max_width = self.px(size * 0.8), room * self.scale
            while pixels > min_pixels and text_rendering.width(text, pixels, face) > max_width:
                pixels -= 1
            text = text_rendering.clipped(text, pixels, face, self.px(room) + 1)
        at = (x * self.scale, y * self.scale)
        return text_rendering.draw(self.screen, text, at, pixels, colour, face, align, edge) / self.scale

    def width(self, text: str, size: int = 16, face: Face = "Medium") -> float:
        return text_rendering.width(text, self.px(size), face) / self.scale

    def wrap(self, text: str, room: float, size: int = 16, face: Face = "Medium") -> tuple[str, ...]:
        return text_rendering.wrapped(text, self.px(size), face, self.px(room))

    def panel(self, rect: FRect, edge: str = BRASS, solid: bool = True) -> None:
        """A solid panel blocks mouse input to what is beneath it."""
        bounds = self.pixels(rect)
        image = icons.panel(bounds.w, bounds.h, self.scale, PANEL, edge)
        self.put(image, image.get_rect(center=bounds.center))
        if solid:
            self.hotspots.append(Hotspot(rect))
        else:
            self.floating.append(rect)

    def tag(self, text: str, above: FRect) -> None:
        """Draw a short note under a control, over whatever is there."""
        rect = FRect(0, 0, self.width(text, 15) + 24, 26).move_to(midtop=above.midbottom).move(0, 3)
        self.panel(rect := rect.clamp(self.area), DIM, solid=False)
        self.text(text, rect.centerx, rect.top + 18, 15, align=0.5)

    def button(self, rect: FRect, button: Button, size: int = 16) -> None:
        cap = self.key_cap(button)
        if len(cap) > _SHORT_KEY_CAP and self.width(button.label + cap, size - 1, "Bold") > rect.w - 24:
            cap, button = "", replace(button, tip=f"{button.tip} Its key is {cap}.".strip())
        hovered = self.hotspot(rect, button)
        fill, edge, ink, accent = "#30261f", BRASS, CREAM, GOLD
        if button.refusal:
            fill, edge, ink, accent = "#211a16", "#453826", "#85776a", "#85776a"
        elif button.main:
            fill, edge, ink, accent = "#e9b94e", "#fbe6a6", INK, INK
        elif button.on:
            fill, edge, ink, accent = "#265fa6", SKY, "#ffffff", "#ffffff"
        fill = mix(fill, "#fff4d8", 0.14) if hovered and not button.refusal else fill
        self.screen.blit(icons.button_face(rect.w, rect.h, self.scale, fill, edge), self.pixels(rect))
        if button.on:  # an underline, so that the state does not rely on colour
            self.fill(FRect(rect.left + 7, rect.bottom - 6, rect.w - 14, 2.5), accent, 1)
        left, right = rect.left + 8, rect.right - 6
        if button.icon:
            self.blit(icons.icon(button.icon, accent, self.px(size + 3)), left + size / 2 + 1, rect.centery)
            left += size + 6
        if cap:
            right = self._draw_key_cap(cap, right, rect.centery, ink if button.refusal else GOLD) - 3
        x, align = (left, 0.0) if button.icon else ((left + right) / 2, 0.5)
        face: Face = "ExtraBold" if button.main else "Bold"
        self.text(button.label, x, rect.centery + size * 0.32, size, ink, face, align, right - left)

    def _draw_key_cap(self, name: str, right: float, middle: float, colour: str) -> float:
        w = max(16, self.width(name, 13, "Bold") + 8)
        self.fill(FRect(right - w, middle - 9, w, 18), "#17100c", 3)
        self.text(name, right - w / 2, middle + 4.5, 13, colour, "Bold", 0.5)
        return right - w

    def _draw_notice(self, seconds: float) -> None:
        self._notice_left = count_down(self._notice_left, seconds)
        if self._notice_left <= 0:
            self.notice = ""
            return
        lines = self.wrap(self.notice, min(900, self.notice_area.w - 60), 19, "Bold")[:8]
        rect = FRect(0, 96, max(self.width(line, 19, "Bold") for line in lines) + 48, 22 + 24 * len(lines))
        rect.centerx = self.notice_area.centerx
        edge, colour = (GOLD, CREAM) if self._notice_is_good else ("#d9694f", "#ffd9c9")
        self.panel(rect, edge, solid=False)
        for i, line in enumerate(lines):
            self.text(line, rect.centerx, rect.top + 29 + 24 * i, 19, colour, "Bold", 0.5)

    def _draw_tip(self, seconds: float) -> None:
        spot = self.under_mouse()
        rect = spot.rect if spot else None
        self._hover_time = self._hover_time + seconds if rect == self._hovered and not self._no_tips else 0
        self._hovered = rect
        if not spot or not spot.tip or self._hover_time < _TIP_DELAY or spot.tip == self.notice:
            return
        if isinstance(self.focus, TypingTarget):  # it would hide the note under the input
            return
        lines = self.wrap(spot.tip, _TIP_WIDTH)
        tip = FRect(0, 0, max(map(self.width, lines)) + 28, 18 + 19 * len(lines))
        tip = position_tooltip(tip, spot.rect, [x.rect for x in self.hotspots if x.button], self.area)
        self.panel(tip, DIM, solid=False)
        for i, line in enumerate(lines):
            self.text(line, tip.left + 14, tip.top + 24 + 19 * i)
