"""Where a tooltip goes."""

import math

from pygame import FRect


def position_tooltip(tip: FRect, rect: FRect, buttons: list[FRect], area: FRect) -> FRect:
    """Beside `rect`, and off the buttons, where it would look like a label. Ties go above."""
    near = rect.inflate(16, 16)
    options = [tip.move_to(midbottom=near.midtop), tip.move_to(midtop=near.midbottom)]
    options += [tip.move_to(midleft=near.midright), tip.move_to(midright=near.midleft)]

    def overlap(option: FRect) -> tuple[bool, float]:
        return option.colliderect(rect), sum(math.prod(option.clip(each).size) for each in buttons)

    return min((option.clamp(area.inflate(-8, -8)) for option in options), key=overlap)
