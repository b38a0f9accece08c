"""The battle as a team knows it under fog. Orders are checked and routes are found against this."""

from bisect import insort
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from typing import TYPE_CHECKING

from game.battle.components import STANDING, Fate, Status, Zone
from game.battle.figure import Figure
from game.battle.fog.knowledge import Knowledge
from game.battle.index import Index
from game.battle.inventory import Lying
from game.battle.secrets import NO_FEATURES, Features, fastened_doors, layout_as_known
from game.battle.world import Components
from game.battle.zone_barriers import barred_by
from game.board.board import Board
from game.board.explored_map import ExploredMap
from game.board.layout import Layout, Light, Square

if TYPE_CHECKING:
    from game.battle.battle import Battle


class KnownState:
    """A `BattleState` with only the figures that the team sees, on the ground that it has explored."""

    def __init__(self, battle: "Battle", team: str, knowledge: Knowledge) -> None:
        self._battle, self._knowledge = battle, knowledge
        self.discoveries = battle.dungeon.discoveries.get(team)
        self.rules, self.sunlight, self.clock = battle.rules, battle.sunlight, battle.clock
        self.index = Index()
        # An order is checked against its own figure's secrets, so these need no filter.
        self.plan, self.movement, self.get = battle.plan, battle.movement, battle.get
        self.standing_orders, self.spells = battle.standing_orders, battle.spells
        self.is_player_controlled = battle.is_player_controlled
        self._features_mapped = self.features
        self._layout = layout_as_known(battle.scenario.layout, self.features)
        self._explored_map = ExploredMap(self._layout)
        self._fastened = fastened_doors(self.features)
        self._figures: list[Figure] | None = None
        self._occupied: dict[Square, Figure] | None = None
        self._foe_squares: dict[str, set[Square]] = {}

    def add_figure(self, name: str) -> None:
        """Add a figure to those in sight. The caller emits the event."""
        knowledge = self._knowledge
        if name not in knowledge.present:
            insort(knowledge.present, name)
            knowledge.lost.pop(name, None)
            knowledge.marked = [each for each in knowledge.marked if each != name]
            self.clear_caches()

    def lose_figure(self, name: str, last_seen: Components) -> None:
        self._knowledge.present.remove(name)
        self._knowledge.lost[name] = last_seen
        insort(self._knowledge.marked, name)
        self.clear_caches()

    def clear_caches(self) -> None:
        """Only the fog calls this: when a figure moves, or the team sees new ground."""
        self._figures = self._occupied = None
        self.index.invalidate()
        self._foe_squares.clear()

    @property
    def board(self) -> Board:
        knowledge, discoveries = self._knowledge, self.discoveries
        if discoveries and discoveries.features is not self._features_mapped:
            self._remap()
        board = self._explored_map.board(knowledge.explored, knowledge.doors, self._fastened)
        return barred_by(knowledge.zones, board) if knowledge.zones else board

    def _remap(self) -> None:
        layout = layout_as_known(self._battle.scenario.layout, self.features)
        if layout != self._layout:
            self._layout, self._explored_map = layout, ExploredMap(layout)
        self._features_mapped, self._fastened = self.features, fastened_doors(self.features)

    @property
    def layout(self) -> Layout:
        """The whole map, less the secrets that the team has not found."""
        if self.features is not self._features_mapped:
            self._remap()
        return self._layout

    @property
    def features(self) -> Features:
        return self.discoveries.features if self.discoveries else NO_FEATURES

    @property
    def lights(self) -> Sequence[Light]:
        return self._battle.lights

    @property
    def zones(self) -> Sequence[Zone]:
        return self._knowledge.zones

    @property
    def lying(self) -> Sequence[Lying]:
        return self._knowledge.lying

    @property
    def figures(self) -> Sequence[Figure]:
        if self._figures is None:
            self._figures = [self._battle.figure(name) for name in self._knowledge.present]
        return self._figures

    @property
    def occupied(self) -> Mapping[Square, Figure]:
        if self._occupied is None:
            standing = (f for f in self.figures if f.status.fate in STANDING)
            self._occupied = {square: figure for figure in standing for square in figure.squares}
        return self._occupied

    def figure(self, name: str) -> Figure:
        """A foe that is out of sight is returned as last seen, with a fate that stops it being attacked."""
        if last := self._knowledge.lost.get(name):
            return Figure(Components.of(*last.values(), replace(last[Status], fate=Fate.UNSEEN)))
        if not self.has_figure(name):
            raise KeyError(name)
        return self._battle.figure(name)

    def has_figure(self, name: str) -> bool:
        return name in self._knowledge.present

    def foes(self, figure: Figure) -> Sequence[Figure]:
        team = figure.identity.team
        found = self.index.foes.get(team)
        if found is None:
            found = self.index.foes[team] = [f for f in self.figures if f.fighting and f.opposes(figure)]
        return found

    def foe_squares(self, figure: Figure) -> Set[Square]:
        team = figure.identity.team
        if team not in self._foe_squares:
            self._foe_squares[team] = {square for foe in self.foes(figure) for square in foe.squares}
        return self._foe_squares[team]
