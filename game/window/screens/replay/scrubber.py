"""The bar along which a replay is wound, with its rounds and its falls marked."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.battle import events as ev
from game.window.art.brush import BRASS, CREAM, DIM, GOLD, INK
from game.window.gui.side_icons import emblem
from game.window.gui.widgets import Button, Ui
from game.window.screens.replay.timeline import Timeline

_MARK = 15  # wide
_MOST_NAMED = 6


class Scrubber:
    def __init__(self, ui: Ui, reel: Timeline, seek: Callable[[int], None]) -> None:
        self.ui, self.reel, self._seek = ui, reel, seek
        self.bar = FRect(0, 0, 1, 1)
        self.held = False
        self.falls: dict[int, list[tuple[str, str]]] = {}  # names and sides, by the position just before
        for position, step in enumerate(reel.steps):
            for event, side in zip(step.events, step.sides, strict=True):
                if isinstance(event, ev.Fell):
                    self.falls.setdefault(position, []).append((event.who, side))

    def x(self, position: float) -> float:
        return self.bar.left + self.bar.w * position / max(1, len(self.reel.steps))

    def _under_mouse(self) -> int:
        share = (self.ui.mouse[0] - self.bar.left) / self.bar.w
        return round(max(0, min(1, share)) * len(self.reel.steps))

    def _grab(self) -> None:
        self.held = True
        self._seek(self._under_mouse())

    def update(self) -> None:
        """However fast the mouse moves, there is one seek in a frame."""
        if self.held and (wanted := self._under_mouse()) != self.reel.position:
            self._seek(wanted)

    def draw_scale(self, bar: FRect) -> None:
        """All that does not move."""
        ui, reel, self.bar = self.ui, self.reel, bar
        ui.fill(bar, "#3d3126", 4)
        free = -1e9
        for chapter in reel.chapters:
            x, round = self.x(chapter.start), chapter.opening.round
            numbered = round and x >= free
            ui.fill(FRect(x - 1, bar.bottom, 2, 17 if numbered else 5), BRASS)
            if numbered:
                free = ui.text(str(round), x + 4, bar.bottom + 17, 15, DIM, "Bold") + 6
        tip = "Each number marks the start of that round. Click or drag to wind to any moment."
        ui.spot(
            FRect(bar.left - 12, bar.top - 6, bar.w + 36, bar.h + 24), Button("Scrub", self._grab, tip=tip)
        )
        for position, fallen in self._marks():
            x, y = self.x(position + 1), bar.top - 15
            liveries = sorted({reel.side_styles.get(side, 0) for _, side in fallen})
            for i, livery in enumerate(liveries[:2]):
                ui.put(emblem(livery, ui.px(_MARK - 2)), x, y - 8 * i)
            names = ", ".join(name for name, _ in fallen[:_MOST_NAMED])
            names += f" and {len(fallen) - _MOST_NAMED} more" * (len(fallen) > _MOST_NAMED)
            tip = f"{names} {'falls' if len(fallen) == 1 else 'fall'}. Click to see it."
            ui.spot(
                FRect(x - _MARK / 2, y - 9, _MARK, 18), Button("Fall", partial(self.show, position), tip=tip)
            )

    def _marks(self) -> list[tuple[int, list[tuple[str, str]]]]:
        """Falls that would overlap share a mark."""
        marks: list[tuple[int, list[tuple[str, str]]]] = []
        for position, fallen in self.falls.items():
            if marks and self.x(position) - self.x(marks[-1][0]) < _MARK:
                marks[-1][1].extend(fallen)
            else:
                marks.append((position, list(fallen)))
        return marks

    def show(self, position: int) -> None:
        """Play the one step that begins there."""
        self._seek(position)
        self.reel.playing = False
        self.reel.step_on()

    def draw_handle(self) -> None:
        ui, bar, x = self.ui, self.bar, self.x(self.reel.position)
        ui.fill(FRect(bar.left, bar.top, x - bar.left, bar.h), "#b98f3a", 4)
        middle = ui.px(x), ui.px(bar.centery)
        pygame.draw.aacircle(ui.screen, INK, middle, ui.px(10))
        pygame.draw.aacircle(ui.screen, CREAM if self.held else GOLD, middle, ui.px(8))
