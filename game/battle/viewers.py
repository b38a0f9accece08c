"""The views for a side under fog, for the whole room and for a referee."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum

from game.battle.battle import Battle
from game.battle.components import EVERYONE, REFEREE, Clock, Party, Side, Zone
from game.battle.events import Event
from game.battle.figure import Figure
from game.battle.fog.tracker import TeamTracker
from game.battle.index import Index
from game.battle.objectives import PendingArrival
from game.battle.state import BattleState
from game.battle.view import FogInfo, View
from game.board.regions import Grid, Region


class Spectator(Enum):
    ROOM = "room"
    REFEREE = "referee"


Viewer = str | Spectator  # a side goes by its name


class FogView(View):
    """A side's view under fog. It holds only what the side's team has seen."""

    @property
    def _tracker(self) -> TeamTracker:
        assert self._battle.fog
        return self._battle.fog.trackers[self.team]

    @property
    def _state(self) -> BattleState:  # type: ignore[override]
        return self._tracker.known_state

    def _bind(self, battle: Battle) -> None:
        """Binds nothing: the team's knowledge changes, so the properties below look it up each time."""

    @property
    def zones(self) -> Sequence[Zone]:  # type: ignore[override]
        return self._state.zones

    @property
    def index(self) -> Index:  # type: ignore[override]
        return self._state.index

    @property
    def grid(self) -> Grid:
        return self._tracker.grid

    @property
    def fog_info(self) -> FogInfo:
        grid, knowledge = self._tracker.grid, self._tracker.knowledge
        return FogInfo(
            Region(grid, knowledge.in_sight),
            Region(grid, knowledge.explored),
            [Figure(knowledge.lost[name]) for name in knowledge.marked],
        )

    @property
    def unexplored(self) -> Region:
        grid = self._tracker.grid
        return Region(grid, grid.full_mask & ~self._tracker.knowledge.explored)

    def unseen_for(self, rounds: int) -> Region:
        """Explored ground that has been out of sight for at least this many rounds."""
        knowledge, latest = self._tracker.knowledge, self._battle.clock.round - rounds
        stale = sum(mask for round, mask in knowledge.last_round.items() if round <= latest)
        return Region(self._tracker.grid, stale & ~knowledge.in_sight)

    @property
    def clock(self) -> Clock:  # type: ignore[override]
        """The clock without the names of unseen figures, which turn-based rules put in it."""
        clock, sees = self._battle.clock, self._tracker.sees
        if not clock.order:
            return clock
        playing = clock.playing if clock.playing and sees(clock.playing) else None
        return replace(clock, playing=playing, played=list(filter(sees, clock.played)))

    @property
    def sides(self) -> Sequence[Side]:
        """The sides, with the enemy's losses left out."""
        return [
            s if s.team == self.team else Side(s.name, s.team, s.control, s.conceded, s.die, s.segment)
            for s in self._battle.sides.values()
        ]

    @property
    def pending_arrivals(self) -> list[PendingArrival]:
        return [each for each in self._battle.pending_arrivals if self.is_friendly(each.side)]

    def sees_secrets_of(self, figure: Figure) -> bool:
        return self._tracker.sees(figure.name) and super().sees_secrets_of(figure)


class _SpectatorView(View):
    """A view with no side of its own. It borrows the first side, which orients the drawing."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle, next(iter(battle.sides)))


class RoomView(_SpectatorView):
    """What all players may watch together. Not for use under fog."""

    @property
    def _knower(self) -> str:
        return EVERYONE

    def commands(self, side: str) -> bool:
        return False

    def sees_secrets_of(self, figure: Figure) -> bool:
        return self.open_table

    def hides_numbers_of(self, side: str) -> bool:
        return self._battle.options.get("hidden_numbers", False)

    def witnessed(self, event: Event) -> bool:
        return event.witnesses is None


class RefereeView(_SpectatorView):
    def _bind(self, battle: Battle) -> None:
        super()._bind(battle)
        self._state = battle

    @property
    def _knower(self) -> str:
        return REFEREE

    @property
    def party(self) -> Party | None:
        """The first that has a player and is exploring."""
        parties = self._battle.dungeon.parties.values()
        return next(
            (each for each in parties if each.exploring and not each.dwells and self.commands(each.side)),
            None,
        )

    def commands(self, side: str) -> bool:
        return self._battle.has_player(side)

    def sees_secrets_of(self, figure: Figure) -> bool:
        return True

    def hides_numbers_of(self, side: str) -> bool:
        return False

    def witnessed(self, event: Event) -> bool:
        return not event.retold


def view_of(battle: Battle, viewer: Viewer) -> View:
    if isinstance(viewer, str):
        return (FogView if battle.fog else View)(battle, viewer)
    return RoomView(battle) if viewer is Spectator.ROOM else RefereeView(battle)
