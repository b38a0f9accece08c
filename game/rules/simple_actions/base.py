"""The base class of a simple action: no attack or spell, it is done once the figure is in place."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from game.battle.figure import Figure
from game.battle.orders import Act, ObsoleteOrder, Refused, Verb
from game.battle.ruleset import Forecast
from game.battle.state import BattleState
from game.board.geometry import SQUARE, distance
from game.board.layout import Square
from game.board.line_of_sight import melee_lines
from game.board.paths import PathGoal, find_path
from game.content.phrases import capital
from game.rules.exchange import Exchange
from game.rules.reach import squares_of
from game.rules.routes import is_vacant, walker_for

SIMPLE_ACTIONS: dict[Verb, "SimpleAction"] = {}
_SEARCH_LIMIT = 1500  # squares


class SimpleAction(ABC):
    verb: ClassVar[Verb]
    speed: ClassVar[int]  # added to the figure's die, where each has its own
    needs_hands: ClassVar[bool] = True
    about: ClassVar[str]

    def __init_subclass__(cls, registers: bool = True) -> None:
        if registers:
            SIMPLE_ACTIONS[cls.verb] = cls()

    @abstractmethod
    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        """The order with its blanks filled in, wherever the figure stands. Raises Refused."""

    @abstractmethod
    def perform(self, exchange: Exchange, figure: Figure, act: Act) -> None: ...

    @abstractmethod
    def words(self, act: Act) -> str:
        """Such as "bind Anna's wounds"."""

    def place(self, state: BattleState, act: Act) -> Sequence[Square]:
        """The squares of which the figure must touch one. With none, it can stand anywhere."""
        return state.figure(act.targets[0]).squares if act.targets else ()

    def checked(self, state: BattleState, figure: Figure, act: Act) -> Act:
        if self.needs_hands and not figure.profile.has_hands:
            raise Refused(f"{figure.name} has no hands for that.")
        if figure.fleeing:
            raise ObsoleteOrder(f"{figure.name} is fleeing, and will not stop for that.")
        return self.check(state, figure, act)

    def obstacle(self, state: BattleState, figure: Figure, act: Act, at: Square | None = None) -> str:
        """Why it cannot be done now, from where the figure stands or from `at`."""
        try:
            self.checked(state, figure, act)
        except Refused as refused:
            return str(refused).removesuffix(".")
        in_place = touches(state, figure, self.place(state, act), at)
        return "" if in_place else f"{figure.name} is not near enough to {self.words(act)}"

    def forecast(self, state: BattleState, act: Act, at: Square | None) -> Forecast:
        obstacle = self.obstacle(state, state.figure(act.who), act, at)
        return Forecast(capital(self.words(act)), obstacle=obstacle, notes=[self.about])


def target_of(state: BattleState, act: Act) -> Figure:
    if len(act.targets) != 1:
        raise Refused(f"The order to {act.verb} needs one figure as its target.")
    try:
        return state.figure(act.targets[0])
    except KeyError:
        raise Refused(f"There is nobody called {act.targets[0]}.") from None


def touches(state: BattleState, figure: Figure, place: Sequence[Square], at: Square | None = None) -> bool:
    """Whether the figure is on one of the squares, or next to it with no wall between."""
    pairs = ((own, square) for own in squares_of(state, figure, at) for square in place)
    return not place or any(a == b or melee_lines(state.board, a).get(b) == () for a, b in pairs)


def square_beside(state: BattleState, figure: Figure, place: Sequence[Square]) -> Square | None:
    """The nearest free square from which the figure would touch the place, if it can get to one."""
    if touches(state, figure, place):
        return figure.at
    slack = 1.5 * SQUARE * figure.profile.span

    def estimate(at: Square) -> float:
        return max(0, min(distance(at, square) for square in place) - slack)

    def arrival(at: Square) -> float | None:
        near = estimate(at) < SQUARE
        return 0 if near and is_vacant(state, figure, at) and touches(state, figure, place, at) else None

    goal = PathGoal(place[0], estimate, arrival)
    path = find_path(state.board, figure.at, goal, walker_for(state, figure), _SEARCH_LIMIT)
    return path[-1] if path else None
