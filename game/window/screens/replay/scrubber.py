"""The replay's scrub bar, with marks for its rounds, its fights and the figures that fall."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

import pygame
from pygame import FRect

from game.battle import events as ev
from game.window.art.brush import BLOOD, BRASS, CREAM, DIM, GOLD, INK
from game.window.gui.side_icons import side_icon
from game.window.gui.widgets import Button, Ui
from game.window.screens.replay.timeline import Timeline

_MARK_WIDTH = 15
_MAX_NAMES = 6


class Scrubber:
    def __init__(self, ui: Ui, timeline: Timeline, seek: Callable[[int], None]) -> None:
        self.ui, self.timeline, self._seek = ui, timeline, seek
        self.bar = FRect(0, 0, 1, 1)
        self.dragging = False
        self.falls: dict[int, list[tuple[str, str]]] = {}  # names and sides, by the position just before
        for position, step in enumerate(timeline.steps):
            for event, side in zip(step.events, step.sides, strict=True):
                if isinstance(event, ev.Fell):
                    self.falls.setdefault(position, []).append((event.who, side))

    def x(self, position: float) -> float:
        return self.bar.left + self.bar.w * position / max(1, len(self.timeline.steps))

    def _position_at_mouse(self) -> int:
        share = (self.ui.mouse[0] - self.bar.left) / self.bar.w
        return round(max(0, min(1, share)) * len(self.timeline.steps))

    def _start_drag(self) -> None:
        self.dragging = True
        self._seek(self._position_at_mouse())

    def update(self) -> None:
        """Seek at most once in a frame, however fast the mouse moves."""
        if self.dragging and (wanted := self._position_at_mouse()) != self.timeline.position:
            self._seek(wanted)

    def draw_track(self, bar: FRect) -> None:
        """Draw the static parts of the bar."""
        ui, timeline, self.bar = self.ui, self.timeline, bar
        ui.fill(bar, "#3d3126", 4)
        free_x, fights = -1e9, self.fights()
        for start, end in fights:
            ui.fill(FRect(self.x(start), bar.bottom, self.x(end) - self.x(start), 4), BLOOD)
        for replay_round in (each for each in timeline.rounds if not each.exploring):
            x, round = self.x(replay_round.start), replay_round.number
            numbered = round and x >= free_x
            ui.fill(FRect(x - 1, bar.bottom, 2, 17 if numbered else 5), BRASS)
            if numbered:
                free_x = ui.text(str(round), x + 4, bar.bottom + 17, 15, DIM, "Bold") + 6
        tip = "Each number marks the start of that round. Click or drag to wind to any moment."
        tip = "Red marks a fight, and the rest is exploring. " * bool(fights) + tip
        scrub = Button("Scrub", self._start_drag, tip=tip)
        ui.hotspot(FRect(bar.left - 12, bar.top - 6, bar.w + 36, bar.h + 24), scrub)
        for position, fallen in self._marks():
            x, y = self.x(position + 1), bar.top - 15
            side_styles = sorted({timeline.side_styles.get(side, 0) for _, side in fallen})
            for i, side_style in enumerate(side_styles[:2]):
                ui.blit(side_icon(side_style, ui.px(_MARK_WIDTH - 2)), x, y - 8 * i)
            names = ", ".join(name for name, _ in fallen[:_MAX_NAMES])
            names += f" and {len(fallen) - _MAX_NAMES} more" * (len(fallen) > _MAX_NAMES)
            tip = f"{names} {'falls' if len(fallen) == 1 else 'fall'}. Click to see it."
            button = Button("Fall", partial(self.play_step, position), tip=tip)
            ui.hotspot(FRect(x - _MARK_WIDTH / 2, y - 9, _MARK_WIDTH, 18), button)

    def fights(self) -> list[tuple[int, int]]:
        """The positions at which each begins and ends. A battle with no exploring has none to mark."""
        rounds = self.timeline.rounds
        spans = zip(rounds, [*(each.start for each in rounds[1:]), len(self.timeline.steps)], strict=True)
        runs = groupby(spans, key=lambda span: span[0].exploring or not span[0].round_start.round)
        fought = [list(run) for is_quiet, run in runs if not is_quiet]
        return [(run[0][0].start, run[-1][1]) for run in fought if any(each.exploring for each in rounds)]

    def _marks(self) -> list[tuple[int, list[tuple[str, str]]]]:
        """Falls that would overlap share a mark."""
        marks: list[tuple[int, list[tuple[str, str]]]] = []
        for position, fallen in self.falls.items():
            if marks and self.x(position) - self.x(marks[-1][0]) < _MARK_WIDTH:
                marks[-1][1].extend(fallen)
            else:
                marks.append((position, list(fallen)))
        return marks

    def play_step(self, position: int) -> None:
        """Play only the step that begins at this position."""
        self._seek(position)
        self.timeline.playing = False
        self.timeline.step_forward()

    def draw_handle(self) -> None:
        ui, bar, x = self.ui, self.bar, self.x(self.timeline.position)
        ui.fill(FRect(bar.left, bar.top, x - bar.left, bar.h), "#b98f3a", 4)
        middle = ui.px(x), ui.px(bar.centery)
        pygame.draw.aacircle(ui.screen, INK, middle, ui.px(10))
        pygame.draw.aacircle(ui.screen, CREAM if self.dragging else GOLD, middle, ui.px(8))
