"""Where a card goes on the mat, so that it covers none of the figures that it is about."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from math import dist, prod

from pygame import FRect

from game.window.screens.battle.hud.card_rows import CardRows, Detail

_GAP, _PITCH = 10, 60
_MAX_EDGES = 8  # rectangles along whose edges a card is tried
_UNITS_A_COST = 50  # this much further from the pointer is as bad as covering one other figure
_PANEL_COST, _BUTTONS_FACTOR = 20, 4


@dataclass(frozen=True, slots=True)
class CardRoom:
    """Where a card may go."""

    within: FRect
    panels: list[FRect]  # those that lie over the mat, which a card should not cover


@dataclass(frozen=True, slots=True)
class Surroundings:
    near: FRect  # what is pointed at
    about: Sequence[FRect] = field(default_factory=list)  # the figures that the card is about
    others: Sequence[FRect] = field(default_factory=list)  # what it is better not to cover
    has_buttons: bool = False  # so the mouse must not have far to go


def place(card: CardRows, around: Surroundings, room: CardRoom) -> tuple[FRect, Detail]:
    """The fullest form of the card that covers nothing that it is about, at its best spot."""
    near, within = around.near, room.within
    kept_clear = [each for each in (near, *around.about) if each.colliderect(within)]
    panels = [each for each in room.panels if each]

    def cost(at: FRect) -> float:
        far = (
            dist(near.center, FRect(near.center, (0, 0)).clamp(at).topleft)
            + abs(at.centery - near.centery) / 4
        )
        covered = _PANEL_COST * len(at.collidelistall(panels)) + len(at.collidelistall(around.others))
        return covered + far / _UNITS_A_COST * (_BUTTONS_FACTOR if around.has_buttons else 1)

    for detail in reversed(Detail):
        size = card.size(detail)
        spots = _spots(size, [*kept_clear[:_MAX_EDGES], *panels], near, within)
        if size[1] <= within.h and (free := [at for at in spots if at.collidelist(kept_clear) < 0]):
            return min(free, key=cost), detail

    def overlap(at: FRect) -> tuple[bool, float]:
        return at.colliderect(near), sum(prod(at.clip(each).size) for each in kept_clear)

    return min(spots, key=overlap), Detail.ESSENTIAL


def _spots(size: tuple[float, float], edges: list[FRect], near: FRect, within: FRect) -> list[FRect]:
    w, h = size
    xs = {near.centerx - w / 2, within.right - w, *range(int(within.left), int(within.right - w), _PITCH)}
    ys = {near.centery - h / 2, within.bottom - h, *range(int(within.top), int(within.bottom - h), _PITCH)}
    for rect in edges:
        xs |= {rect.left - _GAP - w, rect.right + _GAP}
        ys |= {rect.top - _GAP - h, rect.bottom + _GAP}
    across = sorted({max(within.left, min(x, within.right - w)) for x in xs})
    down = sorted({max(within.top, min(y, within.bottom - h)) for y in ys})
    return [FRect(x, y, w, h) for x, y in product(across, down)]
