"""What the rules need in order to judge something. A battle is one, and so is a side's view of it."""

from collections.abc import Hashable, Mapping, Sequence, Set
from typing import TYPE_CHECKING, Any, Protocol

from game.battle.components import Clock, Counsel, March, Plan, Zone
from game.battle.figure import Figure
from game.board.board import Board
from game.board.layout import Square

if TYPE_CHECKING:
    from game.battle.ruleset import RuleSet


class Table(Protocol):
    @property
    def board(self) -> Board: ...

    @property
    def rules(self) -> "RuleSet": ...

    @property
    def clock(self) -> Clock: ...

    @property
    def sunlight(self) -> bool: ...

    @property
    def figures(self) -> Sequence[Figure]:
        """Everyone, the fallen too, in order of name."""

    @property
    def zones(self) -> Sequence[Zone]: ...

    @property
    def occupied(self) -> Mapping[Square, Figure]: ...

    @property
    def nearby(self) -> dict[Hashable, Any]:
        """Who is near whom, in one sense or another. It is emptied with `rosters`, and by any move."""

    @property
    def rosters(self) -> dict[Hashable, Any]:
        """Who is of one kind or another, wherever they stand.

        It is emptied when anyone comes or goes, or changes side, nerve or condition, or is roused.
        """

    def figure(self, name: str) -> Figure: ...

    def foes(self, figure: Figure) -> Sequence[Figure]:
        """Those still in the battle."""

    def foe_squares(self, figure: Figure) -> Set[Square]:
        """Where those foes stand."""

    def plan(self, figure: Figure) -> Plan: ...

    def march(self, figure: Figure) -> March: ...

    def counsel(self, figure: Figure) -> Counsel: ...
