"""The board as a battle's zones leave it."""

from collections.abc import Iterable

from game.battle.components import Zone
from game.board.barriers import with_barriers
from game.board.board import Board


def barred_by(zones: Iterable[Zone], board: Board) -> Board:
    if not (barriers := [zone for zone in zones if zone.solid or zone.door is not None]):
        return board
    solid = frozenset(square for zone in barriers if zone.solid for square in zone.squares)
    return with_barriers(board, solid, frozenset(each.door for each in barriers if each.door is not None))
