"""Converts between a window's units and its pixels, which differ on a Retina display and on Wayland.

Scenes know only pixels. The ratio is read each time, since it changes with the monitor.
"""

import pygame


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
