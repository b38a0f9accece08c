"""The replay's controls: a row of buttons, and under it the scrub bar and the choice of eyes."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from game.window.art.brush import DIM
from game.window.gui import rows
from game.window.gui.side_icons import emblem
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.hud.layout import FULL_TRACK
from game.window.screens.replay.viewer import Screening

_WIDTHS = (104, 112, 132, 112, 104, 132, 200)
_WINDING = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_HOME, pygame.K_END)
_STEERING = "  ·  Drag: pan  ·  Wheel: zoom"
Eye = tuple[Button, int | None]  # with its livery, if it is a side's


def _keys(ui: Ui) -> str:
    left, right, up, down, start, end = map(ui.key_name, _WINDING)
    return f"{left}, {right}: step  ·  {up}, {down}: round  ·  {start}, {end}"


def transport(ui: Ui, screening: Screening) -> list[Button]:
    left, right, up, down = map(ui.key_name, _WINDING[:4])
    reel, step = screening.reel, screening.step
    unit = reel.style.step
    at_start = None if reel.position else "This is the start."
    at_end = "This is the end." if reel.finished else None
    return [
        Button("«« Round", screening.last_round, tip=f"Back a round. Key: {up}.", refusal=at_start),
        Button(f"« {unit}", partial(step, -1), tip=f"Back a {unit.lower()}. Key: {left}.", refusal=at_start),
        Button(
            "Pause" if reel.playing else "Again" if reel.finished else "Play",
            screening.play_or_pause,
            pygame.K_SPACE,
            "pause" if reel.playing else "play",
            main=True,
        ),
        Button(f"{unit} »", partial(step, 1), tip=f"Play one {unit.lower()}. Key: {right}.", refusal=at_end),
        Button("Round »»", screening.next_round, tip=f"Forward a round. Key: {down}.", refusal=at_end),
        Button(
            "Next fall",
            screening.next_fall,
            pygame.K_f,
            tip="The marks above the bar show where figures fall.",
            refusal=None if screening.scrubber.falls else "Nobody is seen to fall.",
        ),
    ]


def draw_console(
    ui: Ui, row: FRect, panel: FRect, screening: Screening, take_over: Button, eyes: Sequence[Eye]
) -> None:
    buttons = [*transport(ui, screening), take_over]

    def draw_row() -> None:
        if row.w >= FULL_TRACK:
            for place, button in zip(rows.shared(row, _WIDTHS), buttons, strict=True):
                ui.button(place, button, 17)
        else:
            for place, button in rows.squeezed(ui, row, buttons, 15):
                ui.button(place, button, 15)

    ui.keep("transport", row, (screening, [(each.label, each.refusal) for each in buttons]), draw_row)
    ui.keep("scale", panel, screening, partial(_draw_panel, ui, panel, screening, eyes))
    screening.scrubber.draw_handle()


def _draw_panel(ui: Ui, rect: FRect, screening: Screening, eyes: Sequence[Eye]) -> None:
    ui.panel(rect)
    screening.scrubber.draw_scale(FRect(rect.left + 26, rect.top + 36, rect.w - 52, 8))
    x = ui.text("See it as", rect.left + 18, rect.top + 89, 16, DIM, "MediumItalic") + 16
    row = FRect(x, rect.top + 70, rect.right - 18 - x, 28)
    if sum(_width(ui, eye) + 10 for eye in eyes) > row.w:  # a second row takes the place of the keys
        half = (len(eyes) + 1) // 2
        _draw_eyes(ui, FRect(x, rect.top + 66, row.w, 25), eyes[:half])
        _draw_eyes(ui, FRect(x, rect.top + 94, row.w, 25), eyes[half:])
        return
    _draw_eyes(ui, row, eyes)
    keys = rows.fullest(ui, [_keys(ui) + _STEERING, _keys(ui)], rect.w - 36, 14, "Medium")
    ui.text(keys, rect.centerx, rect.bottom - 12, 14, DIM, align=0.5, room=rect.w - 36)


def _width(ui: Ui, eye: Eye) -> float:
    return rows.need(ui, eye[0], 15) + 20 * (eye[1] is not None)


def _draw_eyes(ui: Ui, row: FRect, eyes: Sequence[Eye]) -> None:
    widths = [_width(ui, eye) for eye in eyes]
    row = FRect(row.topleft, (min(row.w, sum(max(180, w) + 10 for w in widths) - 10), row.h))
    for place, (button, livery) in zip(rows.shared(row, widths, 10), eyes, strict=True):
        indent = 20 * (livery is not None)
        if livery is not None:
            ui.put(emblem(livery, ui.px(15)), place.left + 10, place.centery)
        ui.button(FRect(place.left + indent, place.top, place.w - indent, place.h), button, 15)
