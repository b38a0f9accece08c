"""The replay's controls: a row of buttons, and under it the scrub bar and the choice of eyes."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from game.window.painting.brush import DIM
from game.window.replay.screening import Screening
from game.window.ui.emblems import emblem
from game.window.ui.kit import Button, Ui

_KEYS = "Left, Right: step  ·  Up, Down: round  ·  Home, End  ·  Drag or Shift+arrows: pan  ·  Wheel: zoom"
_WIDTHS = (104, 112, 132, 112, 104, 132, 200)


def transport(screening: Screening) -> list[Button]:
    reel, step = screening.reel, screening.step
    unit = "Turn" if reel.view.rules.by_turns else "Segment"
    at_start = None if reel.position else "This is the start."
    at_end = "This is the end." if reel.finished else None
    return [
        Button("«« Round", screening.last_round, tip="Back a round. Key: Up.", refusal=at_start),
        Button(f"« {unit}", partial(step, -1), tip=f"Back a {unit.lower()}. Key: Left.", refusal=at_start),
        Button(
            "Pause" if reel.playing else "Again" if reel.finished else "Play",
            screening.play_or_pause,
            pygame.K_SPACE,
            "pause" if reel.playing else "play",
            main=True,
        ),
        Button(f"{unit} »", partial(step, 1), tip=f"Play one {unit.lower()}. Key: Right.", refusal=at_end),
        Button("Round »»", screening.next_round, tip="On a round. Key: Down.", refusal=at_end),
        Button(
            "Next fall",
            screening.next_fall,
            pygame.K_f,
            tip="The marks above the bar show where figures fall.",
            refusal=None if screening.scrubber.falls else "Nobody is seen to fall.",
        ),
    ]


def draw_console(
    ui: Ui, rect: FRect, screening: Screening, take_over: Button, eyes: Sequence[tuple[Button, int | None]]
) -> None:
    """Each of the `eyes` comes with its livery, if it is a side."""
    buttons, row = [*transport(screening), take_over], FRect(rect.left, rect.top - 1, rect.w, 38)

    def draw_row() -> None:
        x = row.left
        for button, w in zip(buttons, _WIDTHS, strict=True):
            ui.button(FRect(x, row.top, w, row.h), button, 17)
            x += w + 4

    ui.keep("transport", row, (screening, [(each.label, each.refusal) for each in buttons]), draw_row)
    panel = FRect(rect.left, rect.top + 48, rect.w, rect.h - 48)
    ui.keep("scale", panel, screening, partial(_draw_panel, ui, panel, screening, eyes))
    screening.scrubber.draw_handle()


def _draw_panel(ui: Ui, rect: FRect, screening: Screening, eyes: Sequence[tuple[Button, int | None]]) -> None:
    ui.panel(rect)
    screening.scrubber.draw_scale(FRect(rect.left + 26, rect.top + 36, rect.w - 52, 8))
    x = ui.text("See it as", rect.left + 18, rect.top + 89, 16, DIM, "MediumItalic") + 10
    w = min(190, (rect.right - 14 - x) / len(eyes))
    for i, (button, livery) in enumerate(eyes):
        place = FRect(x + i * w + 6, rect.top + 70, w - 10, 28)
        if livery is not None:
            ui.put(emblem(livery, ui.px(15)), place.left + 10, place.centery)
            place = FRect(place.left + 20, place.top, place.w - 20, place.h)
        ui.button(place, button, 15)
    ui.text(_KEYS, rect.centerx, rect.bottom - 12, 14, DIM, align=0.5)
