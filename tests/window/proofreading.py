"""Finds text that is cut short, off the screen, or written over other text."""

from unittest import mock

import pygame

from game.window.gui import text_rendering
from game.window.gui.widgets import Ui
from tests.window.player import resize_window

# The smallest window at each end of the scale, the design, a squarish window and a wide one.
VIEWS = [((1280, 720), 70), ((1280, 720), 100), ((1280, 720), 125), ((1280, 1024), 115), ((2560, 1080), 125)]


def view_at(player, size, scale):
    resize_window(size)
    player.context.settings.scale = scale
    player.frames(3)


def proofread(player):
    """Draws one frame. Returns its faults, and every text of the interface with its place in pixels."""
    ui, texts, faults = player.ui, [], []
    text, panel, cover, clipped = Ui.text, Ui.panel, Ui.dim, text_rendering.clipped

    def on_clipped(whole, *how):
        shown = clipped(whole, *how)
        if shown != whole:
            faults.append(f"cut short: {whole!r}")
        return shown

    def on_text(self, *what, **how):
        write = text_rendering.draw

        def on_write(screen, words, at, size, colour, face, align, edge):
            w = text_rendering.width(words, size, face)
            if self is ui and words.strip():
                texts.append((words, pygame.Rect(at[0] - w * align, at[1] - 0.62 * size, w, 0.62 * size)))
            return write(screen, words, at, size, colour, face, align, edge)

        with mock.patch.object(text_rendering, "draw", on_write):
            return text(self, *what, **how)

    def on_panel(self, rect, *how, **more):
        place = self.pixels(rect)
        if self is ui and not ui.screen.get_rect().inflate(4, 4).contains(place):
            faults.append(f"a panel is off the screen: {place}")
        texts[:] = [each for each in texts if self is not ui or not each[1].colliderect(place)]
        panel(self, rect, *how, **more)

    def on_cover(self):
        texts.clear()
        faults.clear()
        cover(self)

    ui._panel_cache.clear()
    text_rendering.wrapped.cache_clear()
    with (
        mock.patch.multiple(Ui, text=on_text, panel=on_panel, dim=on_cover),
        mock.patch.object(text_rendering, "clipped", on_clipped),
    ):
        player.frames()
    for i, (words, place) in enumerate(texts):
        if not ui.screen.get_rect().contains(place):
            faults.append(f"off the screen: {words!r}")
        inner = place.inflate(-2, -2)
        faults += [f"{words!r} is over {other!r}" for other, at in texts[:i] if inner.colliderect(at)]
    return faults, texts


def faults_at_every_scale(player):
    faults = []
    for size, scale in VIEWS:
        view_at(player, size, scale)
        faults += [f"{size} at {scale}%: {fault}" for fault in proofread(player)[0]]
    view_at(player, (1280, 720), 100)
    return faults


def bare_numbers(player):
    """Short texts with a digit in them that have no tooltip. A sentence explains its own numbers."""
    ui, bare = player.ui, []
    for words, place in proofread(player)[1]:
        middle = place.centerx / ui.scale, place.centery / ui.scale
        spot = next((each for each in reversed(ui.hotspots) if each.rect.collidepoint(middle)), None)
        on_a_button = spot and spot.button and words == ui.key_name(spot.button.key or 0)
        if (
            any(map(str.isdigit, words))
            and len(words.split()) < 5
            and not (on_a_button or (spot and spot.tip))
        ):
            bare.append(words)
    return bare
