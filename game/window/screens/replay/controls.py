"""The replay's controls: playback buttons, the scrub bar and the choice of viewer."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from game.window.art.brush import DIM
from game.window.gui import rows
from game.window.gui.side_icons import side_icon
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.hud.layout import FULL_TRACK
from game.window.screens.replay.player import ReplayPlayer

_WIDTHS = (104, 112, 132, 112, 104, 132, 200)
_SEEK_KEYS = (
    pygame.K_b,
    pygame.K_n,
    pygame.K_LEFTBRACKET,
    pygame.K_RIGHTBRACKET,
    pygame.K_HOME,
    pygame.K_END,
)
_CAMERA_HINT = "  ·  Drag: pan  ·  Wheel: zoom"
ViewerButton = tuple[Button, int | None]  # with the side style, if the viewer is a side


def _key_hints(ui: Ui) -> str:
    back, on, earlier, later, start, end = map(ui.key_name, _SEEK_KEYS)
    return f"{back}, {on}: step  ·  {earlier}, {later}: round  ·  {start}, {end}"


def _playback_buttons(ui: Ui, replay: ReplayPlayer) -> list[Button]:
    back, on, earlier, later = map(ui.key_name, _SEEK_KEYS[:4])
    timeline, step = replay.timeline, replay.step
    unit = timeline.style.step
    at_start = None if timeline.position else "This is the start."
    at_end = "This is the end." if timeline.finished else None
    label = "Pause" if timeline.playing else "Again" if timeline.finished else "Play"
    icon = "pause" if timeline.playing else "play"
    no_falls = None if replay.scrubber.falls else "Nobody is seen to fall."
    fall_tip = "The marks above the bar show where figures fall."
    return [
        Button("«« Round", replay.previous_round, tip=f"Back a round. Key: {earlier}.", refusal=at_start),
        Button(f"« {unit}", partial(step, -1), tip=f"Back a {unit.lower()}. Key: {back}.", refusal=at_start),
        Button(label, replay.play_or_pause, pygame.K_SPACE, icon, main=True),
        Button(f"{unit} »", partial(step, 1), tip=f"Play one {unit.lower()}. Key: {on}.", refusal=at_end),
        Button("Round »»", replay.next_round, tip=f"Forward a round. Key: {later}.", refusal=at_end),
        Button("Next fall", replay.next_fall, pygame.K_j, tip=fall_tip, refusal=no_falls),
    ]


def draw_controls(
    ui: Ui, row: FRect, panel: FRect, replay: ReplayPlayer, take_over: Button, viewers: Sequence[ViewerButton]
) -> None:
    buttons = [*_playback_buttons(ui, replay), take_over]

    def draw_row() -> None:
        if row.w >= FULL_TRACK:
            for cell, button in zip(rows.split(row, _WIDTHS), buttons, strict=True):
                ui.button(cell, button, 17)
        else:
            for cell, button in rows.fit_buttons(ui, row, buttons, 15):
                ui.button(cell, button, 15)

    ui.cached("transport", row, (replay, [(each.label, each.refusal) for each in buttons]), draw_row)
    ui.cached("scale", panel, replay, partial(_draw_panel, ui, panel, replay, viewers))
    replay.scrubber.draw_handle()


def _draw_panel(ui: Ui, rect: FRect, replay: ReplayPlayer, viewers: Sequence[ViewerButton]) -> None:
    ui.panel(rect)
    replay.scrubber.draw_track(FRect(rect.left + 26, rect.top + 36, rect.w - 52, 8))
    x = ui.text("See it as", rect.left + 18, rect.top + 89, 16, DIM, "MediumItalic") + 16
    row = FRect(x, rect.top + 70, rect.right - 18 - x, 28)
    if sum(_width(ui, viewer) + 10 for viewer in viewers) > row.w:  # a second row replaces the key hints
        half = (len(viewers) + 1) // 2
        _draw_viewers(ui, FRect(x, rect.top + 66, row.w, 25), viewers[:half])
        _draw_viewers(ui, FRect(x, rect.top + 94, row.w, 25), viewers[half:])
        return
    _draw_viewers(ui, row, viewers)
    keys = rows.first_fitting(ui, [_key_hints(ui) + _CAMERA_HINT, _key_hints(ui)], rect.w - 36, 14, "Medium")
    ui.text(keys, rect.centerx, rect.bottom - 12, 14, DIM, align=0.5, room=rect.w - 36)


def _width(ui: Ui, viewer: ViewerButton) -> float:
    return rows.button_width(ui, viewer[0], 15) + 20 * (viewer[1] is not None)


def _draw_viewers(ui: Ui, row: FRect, viewers: Sequence[ViewerButton]) -> None:
    widths = [_width(ui, viewer) for viewer in viewers]
    row = FRect(row.topleft, (min(row.w, sum(max(180, w) + 10 for w in widths) - 10), row.h))
    for cell, (button, side_style) in zip(rows.split(row, widths, 10), viewers, strict=True):
        indent = 20 * (side_style is not None)
        if side_style is not None:
            ui.blit(side_icon(side_style, ui.px(15)), cell.left + 10, cell.centery)
        ui.button(FRect(cell.left + indent, cell.top, cell.w - indent, cell.h), button, 15)
