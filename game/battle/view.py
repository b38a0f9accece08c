"""One side's window on a battle. The screen and the AI's minds get nothing else."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from game.battle.battle import Battle
from game.battle.components import Clock, Decision, Movement, Plan, Side, Spellbook, StandingOrders, Zone
from game.battle.events import Event
from game.battle.figure import Figure
from game.battle.index import Index
from game.battle.objectives import Due, Objective
from game.battle.orders import CAST, Act, FigureOrder, Refused
from game.battle.ruleset import Mark
from game.battle.state import BattleState
from game.battle.world import C, Components
from game.board.board import Board
from game.board.layout import Square
from game.board.regions import Region
from game.content.catalogue.records import Spell


class Secret(Exception):
    """Code has asked a view for something that its side may not know."""


@dataclass(frozen=True, slots=True)
class Survey:
    """What fog leaves a team of the map and of its foes."""

    in_sight: Region
    explored: Region
    last_seen: Sequence[Figure]  # foes who are out of sight, as they were


class View:
    def __init__(self, battle: Battle, side: str) -> None:
        self._battle = battle
        self.side = side
        self.team = battle.sides[side].team
        self.rules = battle.rules
        self.sunlight = battle.sunlight
        self.open_table = battle.options.get("open_table", False)
        self.objectives = battle.objectives  # every side is briefed on all of them
        self._table: BattleState = battle
        self._look_at(battle)

    def _look_at(self, battle: Battle) -> None:
        """These are asked for all the time, and a battle keeps the same ones to its end."""
        self.clock: Clock = battle.clock
        self.zones: Sequence[Zone] = battle.zones
        self.index: Index = battle.index

    @property
    def survey(self) -> Survey | None:
        """None where there is no fog."""
        return None

    @property
    def board(self) -> Board:
        return self._table.board

    @property
    def sides(self) -> Sequence[Side]:
        return list(self._battle.sides.values())

    @property
    def figures(self) -> Sequence[Figure]:
        return self._table.figures

    @property
    def occupied(self) -> Mapping[Square, Figure]:
        return self._table.occupied

    @property
    def decisions(self) -> list[Decision]:
        return [each for each in self._battle.decisions if self.commands(each.side)]

    @property
    def own(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.able and self.commands(figure.identity.side)]

    @property
    def due(self) -> list[Due]:
        """The reinforcements that it knows are still to come."""
        return self._battle.due

    def progress(self, objective: Objective) -> int:
        return self._battle.progress(objective)

    def commands(self, side: str) -> bool:
        return side == self.side

    def is_friendly(self, side: str) -> bool:
        return self._battle.sides[side].team == self.team

    def figure(self, name: str) -> Figure:
        return self._table.figure(name)

    def foes(self, figure: Figure) -> Sequence[Figure]:
        return self._table.foes(figure)

    def foe_squares(self, figure: Figure) -> Set[Square]:
        return self._table.foe_squares(figure)

    def friends(self, figure: Figure) -> list[Figure]:
        team = figure.identity.team
        return [
            each
            for each in self.figures
            if each.identity.team == team and each.fighting and each is not figure
        ]

    def casting_friends(self, figure: Figure) -> list[tuple[Figure, Act]]:
        """Those who have a spell still to come this round, each with its order."""
        battle, team = self._battle, self._known(figure).identity.team
        return [
            (each, act)
            for each, _ in battle.fighting(Spellbook)
            if (act := battle.plan(each).now.act) and act.verb is CAST and each.identity.team == team
            if each is not figure and not each.status.spent
        ]

    def knows_mind_of(self, figure: Figure) -> bool:
        return figure.identity.team == self.team or self.open_table

    def plan(self, figure: Figure) -> Plan:
        if self.knows_mind_of(figure):
            return self._battle.plan(figure)
        raise Secret(figure.name)

    def movement(self, figure: Figure) -> Movement:
        if self.knows_mind_of(figure):
            return self._battle.movement(figure)
        raise Secret(figure.name)

    def plan_and_movement(self, figure: Figure) -> tuple[Plan, Movement]:
        """With one check, since the AI asks for both before every segment."""
        if self.knows_mind_of(figure):
            return self._battle.plan(figure), self._battle.movement(figure)
        raise Secret(figure.name)

    def standing_orders(self, figure: Figure) -> StandingOrders:
        return self._battle.standing_orders(self._known(figure))

    def spells(self, figure: Figure) -> Sequence[Spell]:
        if self.knows_mind_of(figure):
            return self._battle.spells(figure)
        raise Secret(figure.name)

    def get(self, figure: Figure, kind: type[C]) -> C | None:
        """Raises Secret for a foe's component that is not public, whether or not the foe has one."""
        return figure.components.get(kind) if kind.public else self._battle.get(self._known(figure), kind)

    def components(self, figure: Figure) -> Components:
        """All of the figure's that this side may see."""
        return (
            self._battle.world.components(figure.entity) if self.knows_mind_of(figure) else figure.components
        )

    def events(self, since: int = 0) -> tuple[list[Event], int]:
        """What this side has witnessed since a bookmark, and the next bookmark."""
        told = self._battle.events
        return [each for each in told[since:] if self.witnessed(each)], len(told)

    def witnessed(self, event: Event) -> bool:
        return event.witnesses is None or self.side in event.witnesses

    def marks(self) -> list[Mark]:
        """The track. Of the enemy it shows when they will act, once the dice are rolled, and no more."""
        known, hidden = [], []
        for figure in self.figures:
            for mark in self.rules.marks(self._battle.known_to(figure), figure):
                if self.knows_mind_of(figure):
                    known.append(mark)
                elif not mark.until and not self.clock.planner:
                    hidden.append(Mark(mark.side, mark.segment))
        return known + sorted(hidden, key=lambda mark: (mark.segment, mark.side))

    def refusal(self, order: FigureOrder) -> str | None:
        """Why an order could not be given, or None if it could."""
        if not self._battle.has_figure(order.who) or not self.commands(self._battle.figure(order.who).side):
            return f"{order.who} is not yours to order."
        try:
            self.rules.check(self._battle.known_to(self._battle.figure(order.who)), order)
        except Refused as refused:
            return str(refused)
        return None

    def whim(self, figure: Figure, choices: int) -> int:
        """A mind's own chance, from 0. It has nothing to do with the dice of the battle."""
        return self._battle.dice.roll(self._known(figure).name, "whim", choices) - 1

    def _known(self, figure: Figure) -> Figure:
        if not self.knows_mind_of(figure):
            raise Secret(figure.name)
        return figure
