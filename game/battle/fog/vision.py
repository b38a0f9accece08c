"""What a team's eyes reach: by walls, doors, trees and light."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from game.battle.components import Position
from game.battle.figure import Figure
from game.board.board import Board
from game.board.geometry import footprint
from game.board.layout import Square
from game.board.regions import Mask, disc, grid_of
from game.board.sight import surroundings
from game.board.vision import vision_of

if TYPE_CHECKING:
    from game.battle.battle import Battle

INFRAVISION = 60  # feet
Stance = tuple[Figure, Position]  # a figure, somewhere that it stands or has just passed


class Sight(NamedTuple):
    ground: Mask = 0
    plain: Mask = 0  # where a figure shows
    close: Mask = 0  # in melee range, where even an invisible one is noticed

    def joined(self, other: "Sight") -> "Sight":
        return Sight(self.ground | other.ground, self.plain | other.plain, self.close | other.close)

    def finds(self, figure: Figure, base: Mask) -> bool:
        invisible = figure.fighting and any(each.condition.unseen for each in figure.status.afflictions)
        return bool(base & (self.close if invisible else self.plain))


@lru_cache(maxsize=4000)
def _melee_range(board: Board, at: Square) -> Mask:
    return grid_of(board.layout).mask(surroundings(board, at))


class Eyesight:
    """For one moment: the doors, the lights and the magical darkness are as they stand."""

    def __init__(self, battle: "Battle", stances: Sequence[Stance]) -> None:
        self._board, self._stances, self._dark = battle.board, stances, battle.scenario.dark
        globes = frozenset(
            square
            for zone in battle.zones
            if zone.effect.condition and zone.effect.condition.dark
            for square in zone.squares
        )
        self._vision, self._grid = vision_of(battle.board, globes), grid_of(battle.board.layout)
        self._globes, self._lit = self._grid.mask(globes), 0
        if self._dark:
            fixed = [(light.at, light.feet) for light in battle.scenario.lights]
            carried = [(at.at, f.profile.light) for f, at in stances if f.profile.light and f.fighting]
            for at, feet in (*fixed, *carried):
                self._lit |= self._vision.field(at, past_trees=True) & disc(self._grid, at, feet)

    def of(self, team: str) -> Sight:
        ground = beside = close = 0
        for figure, at in self._eyes(team):
            field = self._vision.field(at)
            if self._dark:
                warm = disc(self._grid, at, INFRAVISION, as_gap=True) if figure.profile.infravision else 0
                field &= self._lit | warm
            ground |= field
            close |= _melee_range(self._board, at)
            if self._dark or self._globes:
                beside |= vision_of(self._board).field(at) & self._grid.box(at, 1)
        return Sight(self._vision.with_faces(ground | beside), ground & ~self._globes | beside | close, close)

    def _eyes(self, team: str) -> Iterable[tuple[Figure, Square]]:
        for figure, place in self._stances:
            if figure.identity.team == team and figure.able:
                yield from ((figure, at) for at in footprint(place.at, place.span))
