"""In a crowd most figures are at rest in any frame. What was drawn for each is kept, to be put down again."""

from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pygame

from game.battle.components import Fate, Nerve
from game.window.stage.components import Actor, Motion

Blit = tuple[pygame.Surface, tuple[float, float]]
_RESTING, _STEADY = (Fate.FIGHTING, Fate.DOWN), Nerve.STEADY  # an enum's member is slow to look up
_encoded = WeakKeyDictionary[pygame.Surface, pygame.Surface]()


def run_length_encoded(picture: pygame.Surface) -> pygame.Surface:
    """A copy that is put down about three times as fast, if it is small and is never faded or drawn on."""
    if picture not in _encoded:
        copy = _encoded[picture] = picture.copy()
        copy.set_alpha(255, pygame.RLEACCEL)
    return _encoded[picture]


class Still(NamedTuple):
    look: tuple[object, ...]
    figure: list[Blit]
    badges: list[Blit]
    origin: tuple[int, int]  # the camera's
    bettered: Callable[[], bool] | None  # for a stand-in: is there a better picture yet?

    def panned(self, origin: tuple[int, int]) -> "Still":
        dx, dy = origin[0] - self.origin[0], origin[1] - self.origin[1]
        figure = [(picture, (x + dx, y + dy)) for picture, (x, y) in self.figure]
        badges = [(picture, (x + dx, y + dy)) for picture, (x, y) in self.badges]
        return Still(self.look, figure, badges, origin, self.bettered)


def look_at_rest(actor: Actor, motion: Motion) -> tuple[object, ...] | None:
    """All that its picture turns on, or None if any of it is moving."""
    if motion.route or motion.gesture or motion.flinch or motion.topple or motion.dodge or actor.altitude:
        return None
    if actor.conditions or actor.casting or actor.parrying or actor.images or actor.nerve is not _STEADY:
        return None
    pips = actor.pips
    if actor.fate not in _RESTING or (pips and pips.prepared):
        return None
    return (
        actor.at, actor.nudge, actor.span, actor.facing, actor.looks_left, actor.outfit, actor.livery,
        actor.fate, actor.hp, actor.full, actor.charging, actor.flying,
        pips and (pips.attacks, pips.defences),
    )  # fmt: skip
