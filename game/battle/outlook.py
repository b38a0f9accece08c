"""The battle as a team knows it under fog. Orders are checked and routes are found on this."""

from collections.abc import Hashable, Mapping, Sequence, Set
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from game.battle.components import Clock, Counsel, Fate, March, Plan, Zone
from game.battle.figure import Figure
from game.battle.knowledge import Knowledge
from game.board.board import Board
from game.board.charts import Chart
from game.board.layout import Square

if TYPE_CHECKING:
    from game.battle.battle import Battle


class Outlook:
    """A `Table` with only the figures that are present to the team, on the ground that it has explored."""

    def __init__(self, battle: "Battle", knowledge: Knowledge) -> None:
        self._battle, self._knowledge = battle, knowledge
        self.rules, self.sunlight = battle.rules, battle.sunlight
        self.nearby: dict[Hashable, Any] = {}
        self.rosters: dict[Hashable, Any] = {}
        self._chart = Chart(battle.scenario.layout)
        self._figures: list[Figure] | None = None
        self._occupied: dict[Square, Figure] | None = None
        self._foes: dict[str, list[Figure]] = {}
        self._foe_squares: dict[str, set[Square]] = {}

    def stir(self) -> None:
        """Something has moved, or been learned."""
        self._figures = self._occupied = None
        self.nearby.clear()
        self.rosters.clear()
        self._foes.clear()
        self._foe_squares.clear()

    @property
    def board(self) -> Board:
        return self._chart.board(self._knowledge.explored, self._knowledge.doors)

    @property
    def clock(self) -> Clock:
        return self._battle.clock

    @property
    def zones(self) -> Sequence[Zone]:
        return self._knowledge.zones

    @property
    def figures(self) -> Sequence[Figure]:
        if self._figures is None:
            self._figures = [self._battle.figure(name) for name in self._knowledge.present]
        return self._figures

    @property
    def occupied(self) -> Mapping[Square, Figure]:
        if self._occupied is None:
            standing = (f for f in self.figures if f.status.fate in (Fate.FIGHTING, Fate.SURRENDERED))
            self._occupied = {square: figure for figure in standing for square in figure.squares}
        return self._occupied

    def figure(self, name: str) -> Figure:
        """One that has been lost from sight is as it was last seen, but past being fought."""
        if last := self._knowledge.lost.get(name):
            return Figure(*last[:4], replace(last[4], fate=Fate.UNSEEN))
        if not self.has_present(name):
            raise KeyError(name)
        return self._battle.figure(name)

    def has_present(self, name: str) -> bool:
        return name in self._knowledge.present

    def foes(self, figure: Figure) -> Sequence[Figure]:
        team = figure.identity.team
        if team not in self._foes:
            self._foes[team] = [other for other in self.figures if other.fighting and other.opposes(figure)]
        return self._foes[team]

    def foe_squares(self, figure: Figure) -> Set[Square]:
        team = figure.identity.team
        if team not in self._foe_squares:
            self._foe_squares[team] = {square for foe in self.foes(figure) for square in foe.squares}
        return self._foe_squares[team]

    def plan(self, figure: Figure) -> Plan:
        return self._battle.plan(figure)

    def march(self, figure: Figure) -> March:
        return self._battle.march(figure)

    def counsel(self, figure: Figure) -> Counsel:
        return self._battle.counsel(figure)
