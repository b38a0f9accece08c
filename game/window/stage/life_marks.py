"""The marks that tell the fallen apart: dying, bound, regenerating and dead."""

from functools import lru_cache

import pygame

from game.battle.components import DEAD_AT, Life
from game.content.phrases import counted
from game.window.art.brush import BLOOD, CREAM, INK, oval, path
from game.window.art.miniatures.sprite import Sprite
from game.window.gui import icons, text_rendering
from game.window.stage.components import Actor

_SIZE, _MIN_SIZE = 0.46, 12  # in squares, and in pixels
# Drawn on a box of 32.
_DISC = oval(16, 16, 14.5)
_SKULL = "M16 6q8 0 8 8q0 4-3 6v5H11v-5q-3-2-3-6q0-8 8-8z"
_SHAPES = {
    Life.DYING: path("M16 1Q28 13 28 20a12 11 0 0 1-24 0Q4 13 16 1z", BLOOD, CREAM, 2),
    Life.BOUND: path(_DISC, CREAM, INK, 2) + path("M16 9v14M9 16h14", line="#2f7d46", w=5.5),
    Life.REGENERATING: path(_DISC, "#2f7d46", INK, 2) + path("M10 15l6-6 6 6M10 23l6-6 6 6", line=CREAM, w=3),
    Life.DEAD: path(_DISC, INK, CREAM, 1.4)
    + path(_SKULL, CREAM)
    + path(oval(12.7, 15, 2.3) + oval(19.3, 15, 2.3), INK),
}


def rounds_left(actor: Actor) -> int | None:
    """Of a dying figure's life, if the viewer may know."""
    return actor.hp - DEAD_AT if actor.life is Life.DYING and not actor.numbers_hidden else None


def life_words(actor: Actor) -> str:
    rounds = rounds_left(actor)
    return f"dying, {counted(rounds, 'round')} left" if rounds else str(actor.life)


@lru_cache(maxsize=128)
def life_mark(life: Life, rounds: int | None, size: int) -> pygame.Surface:
    picture = icons.from_svg(_SHAPES[life], 32, 32, size / 32).copy()
    if rounds:
        text_rendering.draw(
            picture, str(rounds), (size / 2, size * 0.8), round(size * 0.62), CREAM, "Black", 0.5
        )
    return picture


def mark_on_mat(actor: Actor, square: int) -> Sprite:
    """In the top left corner, where it still shows if another figure stands on the square."""
    assert actor.life
    return Sprite(life_mark(actor.life, rounds_left(actor), max(_MIN_SIZE, round(square * _SIZE))), 0, 0)
