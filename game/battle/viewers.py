"""Who can look at a battle: a side, the whole room, or a referee."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum

from game.battle.battle import Battle
from game.battle.components import Clock, Side, Zone
from game.battle.events import Event
from game.battle.figure import Figure
from game.battle.fog.tracker import Lookout
from game.battle.index import Index
from game.battle.objectives import Due
from game.battle.state import BattleState
from game.battle.view import Survey, View
from game.board.regions import Region


class Onlooker(Enum):
    ROOM = "room"
    REFEREE = "referee"


Viewer = str | Onlooker  # a side goes by its name


class FogView(View):
    """A side's, under fog. It has only what the side's team has seen."""

    @property
    def _lookout(self) -> Lookout:
        assert self._battle.fog
        return self._battle.fog.lookouts[self.team]

    @property
    def _table(self) -> BattleState:
        return self._lookout.outlook

    @_table.setter
    def _table(self, whole: BattleState) -> None:
        """It is never given the whole battle to look at."""

    def _look_at(self, battle: Battle) -> None:
        """What it sees changes, so it looks afresh each time that it is asked."""

    @property
    def zones(self) -> Sequence[Zone]:  # type: ignore[override]
        return self._table.zones

    @property
    def index(self) -> Index:  # type: ignore[override]
        return self._table.index

    @property
    def survey(self) -> Survey:
        grid, knowledge = self._lookout.grid, self._lookout.knowledge
        return Survey(
            Region(grid, knowledge.in_sight),
            Region(grid, knowledge.explored),
            [Figure(knowledge.lost[name]) for name in knowledge.marked],
        )

    @property
    def unexplored(self) -> Region:
        grid = self._lookout.grid
        return Region(grid, grid.everywhere & ~self._lookout.knowledge.explored)

    def unseen_for(self, rounds: int) -> Region:
        """Explored ground that has been out of sight for at least so long."""
        knowledge, latest = self._lookout.knowledge, self._battle.clock.round - rounds
        stale = sum(mask for round, mask in knowledge.last_round.items() if round <= latest)
        return Region(self._lookout.grid, stale & ~knowledge.in_sight)

    @property
    def clock(self) -> Clock:  # type: ignore[override]
        """Where the sides take turns, it would name those who have played."""
        clock, has = self._battle.clock, self._lookout.has
        if not clock.order:
            return clock
        playing = clock.playing if clock.playing and has(clock.playing) else None
        return replace(clock, playing=playing, played=list(filter(has, clock.played)))

    @property
    def sides(self) -> Sequence[Side]:
        """Without the enemy's losses."""
        return [
            s if s.team == self.team else Side(s.name, s.team, s.control, s.conceded, s.die, s.segment)
            for s in self._battle.sides.values()
        ]

    @property
    def due(self) -> list[Due]:
        return [each for each in self._battle.due if self.is_friendly(each.side)]

    def knows_mind_of(self, figure: Figure) -> bool:
        return self._lookout.has(figure.name) and super().knows_mind_of(figure)


class _OnlookersView(View):
    """It has no side. The first stands in, to say which way up things are drawn."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle, next(iter(battle.sides)))


class RoomView(_OnlookersView):
    """What players may watch together. It is not for use under fog."""

    def commands(self, side: str) -> bool:
        return False

    def knows_mind_of(self, figure: Figure) -> bool:
        return self.open_table

    def witnessed(self, event: Event) -> bool:
        return event.witnesses is None


class RefereeView(_OnlookersView):
    def commands(self, side: str) -> bool:
        return self._battle.has_player(side)

    def knows_mind_of(self, figure: Figure) -> bool:
        return True

    def witnessed(self, event: Event) -> bool:
        return not event.retold


def view_of(battle: Battle, viewer: Viewer) -> View:
    if isinstance(viewer, str):
        return (FogView if battle.fog else View)(battle, viewer)
    return RoomView(battle) if viewer is Onlooker.ROOM else RefereeView(battle)
