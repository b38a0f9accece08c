"""Where a card goes on the mat, so that it covers nothing that it is about."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from math import dist, prod

from pygame import FRect

from game.window.screens.battle.hud.card_rows import CardRows, Detail

_GAP, _PITCH = 10, 60
_MAX_EDGES = 10  # rectangles along whose edges a card is tried
_UNITS_A_COST = 50  # this much further from the pointer is as bad as covering one other figure
_LINE_COST, _PANEL_COST = 5, 20  # of covering one square of a path or lane, and of covering a panel
_BUTTONS_FACTOR, _BLOCKED_COST = 4, 60  # the mouse should have a short way to buttons, with no figure on it


@dataclass(frozen=True, slots=True)
class CardRoom:
    """Where a card may go."""

    within: FRect
    panels: list[FRect]  # those that lie over the mat, which a card should not cover
    overflow: FRect | None = None  # a larger space, for when there is no room `within`


@dataclass(frozen=True, slots=True)
class Surroundings:
    near: FRect  # what is pointed at
    about: Sequence[FRect] = field(default_factory=list)  # the card's figures and marked squares
    others: Sequence[FRect] = field(default_factory=list)  # standing figures, but not the card's own
    lines: Sequence[FRect] = field(default_factory=list)  # the squares of paths and lanes
    labels: Sequence[FRect] = field(default_factory=list)


def place(card: CardRows, around: Surroundings, room: CardRoom) -> tuple[FRect, Detail]:
    """The fullest form of the card that covers nothing that it is about, at its best spot.

    Its buttons cover no figure at all, since they would take a click that was meant for it.
    """
    near, widest = around.near, room.overflow or room.within
    kept_clear = [each for each in (near, *around.about) if each.colliderect(widest)]
    panels = [each for each in room.panels if each]
    edges = [*kept_clear[:_MAX_EDGES], near.unionall(kept_clear), *panels]
    forms = [(detail, room.within) for detail in reversed(Detail)]
    if room.overflow:
        forms = [*forms[:-1], (Detail.IMPORTANT, widest), forms[-1], (Detail.ESSENTIAL, widest)]

    over_lines: list[tuple[FRect, Detail]] = []  # places that cover a path or a lane
    for detail, within in forms:
        if over_lines and detail < Detail.USEFUL:  # only small print is given up for those
            break
        size, buttons = card.size(detail), card.buttons_rect(detail)
        spots = _spots(size, edges, near, within)
        free = [at for at in spots if size[1] <= within.h and at.collidelist(kept_clear) < 0]
        if buttons:
            free = [at for at in free if buttons.move(at.topleft).collidelist(around.others) < 0]
        if free:
            best = min(free, key=partial(_cost, around, panels, buttons))
            if best.collidelist(around.lines) < 0:
                return best, detail
            over_lines.append((best, detail))
    if over_lines:
        return min(over_lines, key=lambda each: len(each[0].collidelistall(around.lines)))

    def overlap(at: FRect) -> tuple[bool, float]:
        covered = (kept_clear[i] for i in at.collidelistall(kept_clear))
        return at.colliderect(near), sum(prod(at.clip(each).size) for each in covered)

    return min(spots, key=overlap), Detail.ESSENTIAL


def _cost(around: Surroundings, panels: list[FRect], buttons: FRect | None, at: FRect) -> float:
    start, goal = around.near.center, buttons.move(at.topleft) if buttons else at
    nearest = FRect(start, (0, 0)).clamp(goal).topleft
    far = (dist(start, nearest) + abs(goal.centery - start[1]) / 4) / _UNITS_A_COST
    weights = (panels, _PANEL_COST), (around.lines, _LINE_COST), (around.labels, 2), (around.others, 1)
    covered = sum(weight * len(at.collidelistall(rects)) for rects, weight in weights)
    if not buttons:
        return covered + far
    beside = goal.union(start, (1, 1)).collidelistall(around.others)
    blocked = any(around.others[i].clipline(start, nearest) for i in beside)
    return covered + far * _BUTTONS_FACTOR + _BLOCKED_COST * blocked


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
