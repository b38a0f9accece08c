"""`BattleState`: what the rules read. The battle satisfies it, and so does a side's view."""

from collections.abc import Callable, Mapping, Sequence, Set
from typing import TYPE_CHECKING, Protocol

from game.battle.components import Clock, Feature, FeatureKey, Movement, Plan, StandingOrders, Zone
from game.battle.figure import Figure
from game.battle.index import Index
from game.battle.inventory import Lying
from game.battle.world import C
from game.board.board import Board
from game.board.layout import Light, Square
from game.content.catalogue.records import Spell

if TYPE_CHECKING:
    from game.battle.ruleset import RuleSet


class BattleState(Protocol):
    @property
    def board(self) -> Board: ...

    @property
    def rules(self) -> "RuleSet": ...

    @property
    def clock(self) -> Clock: ...

    @property
    def sunlight(self) -> bool: ...

    @property
    def lights(self) -> Sequence[Light]: ...

    @property
    def figures(self) -> Sequence[Figure]:
        """All figures, including those that are out of the battle, sorted by name."""

    @property
    def zones(self) -> Sequence[Zone]: ...

    @property
    def lying(self) -> Sequence[Lying]: ...

    @property
    def features(self) -> Mapping[FeatureKey, Feature]:
        """The doors, traps, chests and notes that are known of."""

    @property
    def occupied(self) -> Mapping[Square, Figure]: ...

    @property
    def index(self) -> Index: ...

    @property
    def figure(self) -> Callable[[str], Figure]: ...

    def has_figure(self, name: str) -> bool: ...

    def foes(self, figure: Figure) -> Sequence[Figure]:
        """The figure's foes that are still in the battle."""

    def foe_squares(self, figure: Figure) -> Set[Square]:
        """The squares that those foes occupy."""

    def plan(self, figure: Figure) -> Plan: ...

    def movement(self, figure: Figure) -> Movement: ...

    def standing_orders(self, figure: Figure) -> StandingOrders: ...

    def is_player_controlled(self, figure: Figure) -> bool: ...

    def spells(self, figure: Figure) -> Sequence[Spell]: ...

    def get(self, figure: Figure, kind: type[C]) -> C | None:
        """The figure's component of that class, if it has one."""
