"""A scenario's map before the battle: with its zones and figures, or else hidden by fog."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect

from game.board.layout import Layout
from game.board.secret_doors import apparent_layout
from game.content.scenario.map_picture import MapPicture
from game.match.setup import Match
from game.window.art.brush import CREAM, INK
from game.window.art.mat import MARGIN, draw_whole_map
from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.gui import icons
from game.window.gui.context import Context
from game.window.stage.camera import TOKENS_BELOW
from game.window.stage.stage import assign_variants, outfit_of
from game.window.stage.still_figure import StillFigure

_MAX_LINE_UP = 12  # figures in front of the fog


def draw_map(
    app: Context, layout: Layout, rect: FRect, backdrop: MapPicture | None = None
) -> tuple[int, int, int]:
    """Returns the pixel of the map's corner, and the size of a square."""
    room = app.ui.pixels(rect)
    square = max(1, int(min(room.w / (layout.width + 2 * MARGIN), room.h / (layout.height + 2 * MARGIN))))
    target = pygame.Rect(0, 0, layout.width * square, layout.height * square).move_to(center=room.center)
    draw_whole_map(app.ui.screen, app.image_cache, layout, target.topleft, square, backdrop)
    return target.left, target.top, square


def draw_fog(app: Context, rect: FRect, dark: bool) -> None:
    """The picture reveals nothing of the map, not even its shape."""
    target = app.ui.pixels(rect)
    app.ui.screen.blit(_fog_picture(target.size, dark), target)


@lru_cache(maxsize=8)
def _fog_picture(size: tuple[int, int], dark: bool) -> pygame.Surface:
    x, y = np.meshgrid(np.linspace(-1, 1, 200), np.linspace(-1, 1, 100), indexing="ij")
    mist = sum(np.sin(k * (2.1 * y + 0.5 * np.sin(k * 1.3 * x + k) + 0.6 * x) + k * k) / k for k in (2, 3, 5))
    light = 0.8 + 0.14 * mist - 0.3 * x * x + 0.12 * y
    glow = np.exp(-3 * x * x - 2.5 * (y - 0.5) ** 2)[..., None] * ((120, 70, 10) if dark else (40, 40, 30))
    colour = light[..., None] * ((52, 52, 70) if dark else (132, 146, 150)) + glow
    fog = pygame.transform.smoothscale(pygame.surfarray.make_surface(colour.astype(np.uint8)).convert(), size)
    pygame.draw.rect(fog, INK, fog.get_rect(), max(1, size[1] // 120))
    return fog


def draw_preview(app: Context, match: Match, rect: FRect) -> None:
    """Shows only what the players may know before the battle."""
    if match.fog and not match.referee:
        _draw_line_up(app, match, rect.inflate(-200, -16))
    else:
        layout = match.scenario.layout if match.referee else apparent_layout(match.scenario.layout)
        _draw_forces(app, match, *draw_map(app, layout, rect, match.scenario.picture))


def _draw_forces(app: Context, match: Match, left: int, top: int, square: int) -> None:
    screen, forces, styles = app.ui.screen, match.scenario.forces, match.side_styles
    for force in (each for each in forces if each.name in match.humans):  # the AI does not deploy
        tint = icons.tint(square, square, SIDE_STYLES[styles[force.name]].colour, 0.3)
        screen.fblits([(tint, (left + x * square, top + y * square)) for x, y in force.zone])
    placed = sorted(((each, force) for force in forces for each in force.starters), key=lambda p: p[0].name)
    with_variants = zip(placed, assign_variants(recruit.profile for recruit, _ in placed), strict=True)
    middle = match.scenario.layout.width / 2
    for (recruit, force), variant in sorted(with_variants, key=lambda each: each[0][0].at[1]):
        outfit, (x, y) = outfit_of(recruit.profile, recruit.profile.weapons[0], variant), recruit.at
        still = StillFigure(outfit, styles[force.name], recruit.profile.span, x > middle)
        still.draw(
            screen, app.miniatures, (left + x * square, top + y * square), square, square < TOKENS_BELOW
        )


def _draw_line_up(app: Context, match: Match, rect: FRect) -> None:
    """The players' figures in a row, which does not reveal where they will stand."""
    ui, scenario, styles = app.ui, match.scenario, match.side_styles
    draw_fog(app, rect, scenario.dark)
    text = "The map lies in darkness" if scenario.dark else "The map is hidden by fog"
    ui.text(text, rect.centerx, rect.top + rect.h * 0.27, 26, CREAM, "Title", 0.5, edge=INK)
    forces = [force for force in scenario.forces if force.name in match.humans]
    shown = [(force, each) for force in forces for each in force.announced[: _MAX_LINE_UP // len(forces)]]
    spacing = min(76, (rect.w - 60) / max(1, len(shown)))
    for i, variant in enumerate(assign_variants(recruit.profile for _, recruit in shown)):
        (force, recruit), along = shown[i], i - (len(shown) - 1) / 2
        outfit = outfit_of(recruit.profile, recruit.profile.weapons[0], variant)
        feet = (ui.px(rect.centerx + along * spacing), ui.px(rect.top + rect.h * 0.82))
        app.miniatures.draw(ui.screen, outfit, feet, ui.px(56), side=styles[force.name], flip=along > 0)
