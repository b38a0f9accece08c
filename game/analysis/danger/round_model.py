"""All that differs in the calculation of danger between a round of segments and a round of turns."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from game.analysis.danger import Steps
from game.analysis.danger.sandbox import Sandbox
from game.battle.figure import Figure
from game.battle.orders import FigureOrder
from game.battle.state import BattleState
from game.battle.view import View
from game.board.layout import Square
from game.board.regions import Mask
from game.content.catalogue.catalogue import Catalogue
from game.rules import reach


@dataclass(frozen=True, slots=True)
class FoeAttack:
    label: str
    chance: Fraction  # for one blow or shot
    damage: str


@dataclass(frozen=True, slots=True)
class Danger:
    attackers: tuple[str, ...]  # those who attack most often first
    falls: float


class RoundModel(ABC):
    """Time is counted in moves. In a round of segments, a move is one segment."""

    move_name: ClassVar[str]
    assumption: ClassVar[str]  # follows "every foe"
    has_spells: ClassVar[bool]
    keeps_spare_feet: ClassVar[bool]  # from one move to the next

    def may_attack(self, state: BattleState, foe: Figure, figure: Figure, end: Square) -> bool:
        """`end` is where the figure's move ends. A foe in its lair stays there unless it sees the figure."""
        if not foe.able or foe.fleeing or foe.status.casting or foe.status.parrying:
            return False
        return not foe.in_lair or reach.sees(state, figure, foe, end) or reach.sees(state, figure, foe)

    @abstractmethod
    def period(self, view: View) -> str:
        """The time that a chance of falling covers, in words."""

    @abstractmethod
    def mean_harm(self, view: View, figure: Figure, target: Figure) -> float:
        """What the figure's blows take off the target in a round, on average."""

    @abstractmethod
    def first_move(self, view: View) -> int:
        """The number of the next move that a foe could make."""

    @abstractmethod
    def last_move(self, view: View, figure: Figure) -> int:
        """The number of the last move that one of the side's own figures has time for."""

    @abstractmethod
    def moves_of(self, view: View, foe: Figure) -> int:
        """How many moves a foe could make."""

    @abstractmethod
    def squares_in_reach(self, view: View, foe: Figure) -> Set[Square]:
        """Those beyond base contact are included, if a blow can cross a gap."""

    @abstractmethod
    def squares_in_range(self, view: View, foe: Figure) -> Mask:
        """Those that it could shoot at now, if it saw them."""

    @abstractmethod
    def has_shot(self, state: BattleState, foe: Figure, figure: Figure, end: Square) -> bool: ...

    @abstractmethod
    def prefers_to_shoot(self, foe: Figure) -> bool: ...

    @abstractmethod
    def charge_path(self, view: View, foe: Figure, target: Figure) -> tuple[Square, ...]:
        """Empty if it cannot charge that figure."""

    @abstractmethod
    def attacks_of(self, view: View, foe: Figure, figure: Figure) -> list[FoeAttack]: ...

    @abstractmethod
    def special_attacks_of(
        self, view: View, foe: Figure, figure: Figure | None, catalogue: Catalogue
    ) -> list[str]: ...

    @abstractmethod
    def play(self, sandbox: Sandbox, orders: Sequence[FigureOrder], end: Square) -> Steps[Danger]:
        """Play the foes' attacks on the sandbox's mover."""
