"""The badges down the sides of a figure's own square: its rank, goals, conditions and nerve."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

import pygame

from game.battle.components import Fate, Nerve
from game.content.scenario.goals import GoalKind
from game.window.art.brush import BLOOD, CREAM, GOLD, INK, oval, path
from game.window.art.miniatures import Pose
from game.window.art.miniatures.sizes import extent
from game.window.art.miniatures.sprite import Sprite
from game.window.gui import icons
from game.window.stage import draw_goals, life_marks
from game.window.stage.components import Actor
from game.window.stage.draw_conditions import styles_of
from game.window.stage.spell_sprites import badge

_SIZES = (0.32, 0.26)  # in squares: the second is for more badges than would fit at the first
_MIN_SIZE = 7  # pixels
_COLUMN = 0.8  # of the square's height; the gauge has the rest
# Drawn on a box of 32.
_DISC = oval(16, 16, 14.5)
_CROWN = path("M5 26L2 8l8 7 6-11 6 11 8-7-3 18z", GOLD, INK, 2.6) + path(oval(16, 20, 2.6), BLOOD)
_FLAG = path("M6 30V3", line=INK, w=3) + path("M6 4q6-3 11 0t11 0v14q-6 3-11 0t-11 0z", "#ffffff", INK, 2)
_NERVE = {
    Nerve.FALLING_BACK: path(_DISC, GOLD, INK, 2.5) + path("M16 8v10M16 24v.1", line=INK, w=5),
    Nerve.FLEEING: path(_DISC, BLOOD, INK, 2.5) + path("M12 9v9M12 23v.1M20 9v9M20 23v.1", line=CREAM, w=4.4),
}
_MORE = path(_DISC, CREAM, INK, 2.5) + path("M16 9v14M9 16h14", line=INK, w=4.4)


def crown(size: int) -> pygame.Surface:
    return _drawn(_CROWN, size)


def badges_of(
    actor: Actor, pose: Pose, goals: Iterable[GoalKind], square: int, overhead: int = 0
) -> list[Sprite]:
    """Placed from the top left of the figure's squares. They begin on the side away from its head.

    A leader's crown is one of them, unless there is room `overhead`: then that is its miniature's square.
    """
    if actor.life:
        return [life_marks.mark_on_mat(actor, square)]
    painters, side, crowned = _painters(actor, goals), square * actor.span, []
    if actor.profile.leader and actor.fate is Fate.FIGHTING:
        if overhead:
            crowned.append(_crown_overhead(actor, square, overhead))
        else:
            painters.insert(0, crown)
    for share in _SIZES:
        size = min(side // 2, max(_MIN_SIZE, round(square * share)))
        rows = max(1, int(side * _COLUMN + 1) // size)
        if len(painters) <= 2 * rows:
            break
    else:
        painters[2 * rows - 1 :] = [partial(_drawn, _MORE)]
    head_to_left = actor.looks_left != (pose is Pose.PRONE)  # it falls backward
    columns = (side - size, 0) if head_to_left else (0, side - size)
    return crowned + [
        Sprite(paint(size), columns[i // rows], i % rows * size) for i, paint in enumerate(painters)
    ]


def _crown_overhead(actor: Actor, square: int, fitted: int) -> Sprite:
    reach, picture = extent(actor.outfit, actor.span), crown(round(square * 0.42))
    x = square * actor.span / 2 + reach.head_ahead * fitted * (-1 if actor.looks_left else 1)
    top = (actor.feet[1] - actor.at[1]) * square - reach.to_hat * fitted - picture.height * 0.7
    return Sprite(picture, round(x - picture.width / 2), max(-square, round(top)))


def _painters(actor: Actor, goals: Iterable[GoalKind]) -> list[Callable[[int], pygame.Surface]]:
    """A function for each badge, which paints it at a size. If there are too many, the last are left out."""
    if actor.fate is Fate.PETRIFIED:
        return [partial(badge, style.glyph, style.colour) for style in styles_of(actor)]
    if actor.fate is not Fate.FIGHTING:
        return [partial(_drawn, _FLAG)] if actor.fate is Fate.SURRENDERED else []
    painters: list[Callable[[int], pygame.Surface]] = []
    painters += [partial(badge, style.glyph, style.colour) for style in styles_of(actor)]
    if actor.nerve in _NERVE and not actor.helpless:
        painters.append(partial(_drawn, _NERVE[actor.nerve]))
    if actor.pips and actor.pips.prepared:
        painters.append(partial(_prepared, actor.profile.build.advantage))
    return painters + [partial(draw_goals.sign, kind) for kind in sorted(goals)]


def _drawn(shapes: str, size: int) -> pygame.Surface:
    return icons.from_svg(shapes, 32, 32, size / 32)


@lru_cache(maxsize=16)
def _prepared(advantage: str, size: int) -> pygame.Surface:
    sign = path(icons.ICONS[advantage], line=INK, w=2.8)
    return _drawn(path(_DISC, GOLD, INK, 2) + f'<g transform="translate(6.4 6.4) scale(.8)">{sign}</g>', size)
