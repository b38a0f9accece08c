"""Converts between a window's units and its pixels, which differ on a Retina display and on Wayland.

Scenes know only pixels. The ratio is read each time, since it changes with the monitor.
"""

import pygame

_MOST_OF_MONITOR = 5 / 6


def _pixels_per_unit(window: pygame.Window) -> tuple[float, float]:
    pixels, units = window.get_surface().size, window.size
    return pixels[0] / max(1, units[0]), pixels[1] / max(1, units[1])


def in_pixels(event: pygame.Event) -> pygame.Event:
    """An event that names no window was made by the game, and is in pixels already."""
    window = getattr(event, "window", None)
    if not window or not hasattr(event, "pos") or (ratio := _pixels_per_unit(window)) == (1, 1):
        return event
    (x, y), fields = event.pos, dict(event.dict)
    fields["pos"] = round(x * ratio[0]), round(y * ratio[1])
    if "rel" in fields:  # from rounded places, so that a dragged mat stays under the pointer
        before = round((x - event.rel[0]) * ratio[0]), round((y - event.rel[1]) * ratio[1])
        fields["rel"] = fields["pos"][0] - before[0], fields["pos"][1] - before[1]
    return pygame.Event(event.type, fields)


def in_window_units(pixels: pygame.Rect, window: pygame.Window | None) -> pygame.Rect:
    x, y = _pixels_per_unit(window) if window else (1, 1)
    return pygame.Rect(pixels.x / x, pixels.y / y, pixels.w / x, pixels.h / y)


def shrink_to_monitor(window: pygame.Window, monitor: int) -> None:
    """On Windows the units are pixels, so a window from a 4K monitor would overflow an ordinary one."""
    for desktop in pygame.display.get_desktop_sizes()[monitor : monitor + 1]:
        w, h = window.size
        if (fit := min(desktop[0] / w, desktop[1] / h)) < 1:
            window.size = round(w * fit * _MOST_OF_MONITOR), round(h * fit * _MOST_OF_MONITOR)
            window.position = (pygame.WINDOWPOS_CENTERED | monitor,) * 2
