"""`Fog`: every event passes through it, to be given its witnesses or rewritten for each team."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TYPE_CHECKING

from game.battle import events as ev
from game.battle.components import FeatureKind, Phase, Position
from game.battle.figure import Figure
from game.battle.fog import event_filter
from game.battle.fog.knowledge import Knowledge
from game.battle.fog.tracker import TeamTracker
from game.battle.fog.vision import SightCalculator, Viewpoint
from game.battle.index import Index
from game.board.geometry import direction
from game.board.layout import Square

if TYPE_CHECKING:
    from game.battle.battle import Battle

_PUBLIC = (
    ev.Said,
    ev.DiceRolled,
    ev.RoundStarted,
    ev.RolledOff,
    ev.TurnOrderSet,
    ev.Conceded,
    ev.GoalProgressed,
    ev.BattleEnded,
    ev.PlayedOn,
)
_CHANGE_SIGHT = (
    ev.DoorUsed, ev.DoorSwung, ev.ConditionChanged, ev.ChangedSide, ev.ZoneAdded,
    ev.ZoneRemoved, ev.Fell, ev.Rose, ev.Refitted, ev.LeftMap, ev.Surrendered, ev.Petrified, ev.Arrived,
)  # fmt: skip


def _changes_sight(event: ev.Event) -> bool:
    if isinstance(event, ev.FeatureSeen):  # a secret door that is found no longer passes for rock
        return event.what is FeatureKind.DOOR
    return isinstance(event, _CHANGE_SIGHT)


class Fog:
    def __init__(self, battle: "Battle", knowledge: dict[str, Knowledge]) -> None:
        self._battle = battle
        self._origins: dict[str, Position] = {}  # by figure: where its steps not yet emitted began
        self._trackers = self._create_trackers(knowledge)
        # Before the first step, figures are being placed and prepared, and no team remembers that.
        self._started = bool(knowledge) and battle.clock.phase is not Phase.START
        self._has_sight = self._started
        self._stepping = False
        self._last_inputs: object = None  # the `_sight_inputs` of the last update

    @property
    def trackers(self) -> dict[str, TeamTracker]:
        """By team."""
        if not self._has_sight:
            self._initialise_sight()
        return self._trackers

    def invalidate_positions(self) -> None:
        """Called when a figure is placed, moved or removed."""
        self._has_sight &= self._started
        for tracker in self._trackers.values():
            tracker.known_state.clear_caches()

    @property
    def indexes(self) -> list[Index]:
        return [tracker.known_state.index for tracker in self._trackers.values()]

    def before_move(self, figure: Figure) -> None:
        if self._started:
            self._origins.setdefault(figure.name, replace(figure.position))

    def before_step(self) -> None:
        self._started = self._stepping = bool(self.trackers)
        self._update_sight()

    def after_step(self) -> None:
        self._stepping = False
        if not self._battle.over:  # a beaten team keeps its last sight of the battle
            self._update_sight()

    def show(self, team: str, squares: Iterable[Square] = (), names: Iterable[str] = ()) -> None:
        """Let a team see ground and figures until the round ends, wherever its own figures are."""
        tracker, now = self.trackers[team], self._battle.clock.round
        knowledge = tracker.knowledge
        if knowledge.shown_in != now:
            knowledge.shown_in, knowledge.shown_ground, knowledge.shown_figures = now, 0, []
        knowledge.shown_ground |= tracker.grid.mask(squares)
        knowledge.shown_figures = sorted({*knowledge.shown_figures, *names})
        self._last_inputs = None
        self._update_sight()

    def record(self, event: ev.Event) -> None:
        battle = self._battle
        if not self._started:
            self._has_sight, event.witnesses = False, frozenset()
        elif isinstance(event, ev.Advanced):
            self.record_moves([event])
            return
        elif isinstance(event, ev.Arrived):
            event.witnesses = self._record_arrival(battle.figure(event.who))
        elif event.witnesses is None and not isinstance(event, _PUBLIC):
            teams = [each for each in self._trackers.values() if event_filter.witnesses(battle, each, event)]
            event.witnesses = frozenset(side for each in teams for side in each.sides)
        battle.events.append(event)
        if self._started and _changes_sight(event):
            self._last_inputs = None
            if self._stepping:
                self._widen_sight(self._viewpoints())
            else:
                self._update_sight()

    def record_moves(self, moves: Sequence[ev.Advanced]) -> None:
        """Record simultaneous moves. A team sees from every square along its own figures' paths."""
        battle = self._battle
        movers = [battle.figure(move.who) for move in moves]
        trails = [
            event_filter.positions_along(battle, self._position_of(figure), move)
            for figure, move in zip(movers, moves, strict=True)
        ]
        passing = [(figure, each) for figure, trail in zip(movers, trails, strict=True) for each in trail]
        self._widen_sight([*self._viewpoints(), *passing])
        for figure, move in zip(movers, moves, strict=True):
            self._origins.pop(figure.name, None)
            move.witnesses = self._trackers[figure.identity.team].sides
            battle.events.append(move)
        for tracker in self._trackers.values():
            foes = [each for each in zip(movers, moves, trails, strict=True) if not tracker.owns(each[0])]
            for _ in zip_longest(*(event_filter.emit_seen(tracker, *each) for each in foes)):
                pass

    def _create_trackers(self, knowledge: dict[str, Knowledge]) -> dict[str, TeamTracker]:
        teams = sorted({side.team for side in self._battle.sides.values()})
        return {
            team: TeamTracker(self._battle, team, knowledge.get(team) or Knowledge(), self._position_of)
            for team in teams
        }

    def _position_of(self, figure: Figure) -> Position:
        """The figure's position according to the events emitted so far."""
        if figure.carrier in self._origins:
            return replace(figure.position, at=self._origins[figure.carrier].at)
        return self._origins.get(figure.name, figure.position)

    def _viewpoints(self) -> list[Viewpoint]:
        return [(figure, self._position_of(figure)) for figure in self._battle.figures if figure.fighting]

    def _widen_sight(self, viewpoints: list[Viewpoint]) -> None:
        calculator, self._last_inputs = SightCalculator(self._battle, viewpoints), None
        for team, tracker in self._trackers.items():
            tracker.widen(calculator.sight_of(team, tracker.knowledge))

    def _update_sight(self) -> None:
        battle = self._battle
        moving = (name for name in self._origins if battle.movement(battle.figure(name)).trail)
        self._origins = {name: self._origins[name] for name in moving}
        if self._last_inputs == self._sight_inputs():
            return
        calculator = SightCalculator(battle, self._viewpoints())
        for team, tracker in self._trackers.items():
            sight = calculator.sight_of(team, tracker.knowledge)
            tracker.widen(sight)
            tracker.narrow(sight)
        self._last_inputs = self._sight_inputs()

    def _sight_inputs(self) -> object:
        """Most steps change none of these. An event that changes sight also clears `_last_inputs`."""
        present = [len(each.knowledge.present) for each in self._trackers.values()]
        return self._battle.clock.round, present, [figure.position.at for figure in self._battle.figures]

    def _record_arrival(self, figure: Figure) -> frozenset[str]:
        """Update each team for a figure that was just placed or changed. Returns the sides that see it."""
        previous = self._origins.pop(figure.name, figure.position)
        calculator, self._last_inputs = SightCalculator(self._battle, self._viewpoints()), None
        sides: set[str] = set()
        for team, tracker in self._trackers.items():
            tracker.sight = calculator.sight_of(team, tracker.knowledge)
            if tracker.detects(figure, figure.position):
                tracker.known_state.add_figure(figure.name)
                sides |= tracker.sides
            else:
                tracker.lose_sight_of(figure, previous)
        return frozenset(sides)

    def _initialise_sight(self) -> None:
        """Work out each team's first sight. It emits nothing, since a new stage reads it from the view."""
        battle, event_count = self._battle, len(self._battle.events)
        self._trackers, self._has_sight, self._last_inputs = self._create_trackers({}), True, None
        self._update_sight()
        del battle.events[event_count:]
        if battle.clock.phase is Phase.START:
            self._face_seen_foes()

    def _face_seen_foes(self) -> None:
        """Face the nearest seen foe, since facing the nearest of all would give away a hidden one."""
        battle, layout = self._battle, self._battle.scenario.layout
        for recruit in (each for force in battle.scenario.forces for each in force.starters):
            if recruit.facing is None and battle.has_figure(recruit.name):
                figure = battle.figure(recruit.name)
                foes = self._trackers[figure.identity.team].known_state.foes(figure)
                x, y = figure.at
                inward = direction((2 * x, 2 * y), (layout.width - 1, layout.height - 1))
                figure.position.facing = figure.bearing_to(min(foes, key=figure.gap_to)) if foes else inward
