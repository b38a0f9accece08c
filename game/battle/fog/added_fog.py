"""`AddedFog`: one team's fog, laid over a battle that is played without any. The rules never see it.

It reads the events after they have happened, and passes copies of them through the fog's own filter.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import groupby, zip_longest
from typing import Any, cast

from game.battle import events as ev
from game.battle.battle import Battle
from game.battle.components import Discoveries, Fate, Feature, FeatureKind, Position, Zone
from game.battle.figure import Figure
from game.battle.fog import event_filter
from game.battle.fog.fog import Fog
from game.battle.fog.knowledge import Knowledge
from game.battle.fog.tracker import TeamTracker
from game.battle.fog.vision import Sight, SightCalculator, Viewpoint
from game.battle.inventory import Lying
from game.board.board import board_of, initial_board
from game.board.layout import Square
from game.content.scenario.features import Block

# Without fog, the reason for what a figure does or fails to do may name a foe that is unseen.
_REASONS = (ev.ReasonGiven, ev.ActionHeld, ev.SpellLapsed, ev.OrderSkipped)


class _BattleWithFog:
    """Has its own events, discoveries and fog, and a map that lags. All else is the battle's."""

    def __init__(self, battle: Battle, discoveries: Discoveries, fog: Fog) -> None:
        self._battle, self.events, self.fog = battle, list[ev.Event](), fog
        self.dungeon = copy(battle.dungeon)
        self.board = initial_board(battle.scenario.layout)  # with the doors as of the events read so far
        self.zones: Sequence[Zone] = ()
        self.lying: Sequence[Lying] = ()
        self.dungeon.discoveries, self.dungeon.known_states = {discoveries.team: discoveries}, {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._battle, name)

    def swing(self, event: ev.DoorUsed | ev.DoorSwung) -> None:
        board = self.board.bare
        others = board.open_doors - {event.door}
        self.board = board_of(board.layout, others | {event.door} if event.open else others)

    def catch_up(self) -> None:
        self.board, self.zones, self.lying = self._battle.board, self._battle.zones, self._battle.lying


class _DelayedTracker(TeamTracker):
    """The battle is ahead of the event being read, so a figure may have come or gone since."""

    is_on_map: Callable[[str], bool]

    def detects(self, figure: Figure, position: Position) -> bool:
        if not self.is_on_map(figure.name):
            return False
        if figure.status.fate is Fate.FLED and not self.owns(figure):
            return self.sight.detects(figure, self._footprint(position))
        return super().detects(figure, position)


class AddedFog(Fog):
    def __init__(self, source: Battle, side: str) -> None:
        self._source, self._side, self._team = source, side, source.sides[side].team
        self._read = len(source.events)
        self._positions: dict[str, Position] = {}  # of those on the map, as of the events read so far
        self._discoveries = Discoveries(self._team)
        self._unseen_features: dict[tuple[FeatureKind, int], Feature] = {}  # news that waits to be in sight
        self._late = _BattleWithFog(source, self._discoveries, self)
        self.battle = cast(Battle, self._late)
        super().__init__(self.battle, {})
        self._started = self._has_sight = self._stepping = True
        self._recall_ground()
        self._settle()
        self.battle.events[:] = filter(self._concerns_the_team, source.events)

    def catch_up(self) -> None:
        """Add what the team sees of the new events to `self.battle.events`."""
        new, self._read = self._source.events[self._read :], len(self._source.events)
        if not new:
            return
        self.invalidate_positions()
        self._late.zones, self._late.lying = self._source.zones, self._source.lying
        told = self.battle.events
        for (round, segment, are_moves), group in groupby(new, _kind_of_run):
            first, events = len(told), [copy(each) for each in group]
            if are_moves:
                for moves in _simultaneous(cast(list[ev.Advanced], events)):
                    self.record_moves(moves)
            else:
                for event in events:
                    self._read_event(event)
            for event in told[first:]:  # the clock has moved on since
                event.round, event.segment = round, segment
        first = len(told)
        self._settle()
        for event in told[first:]:
            event.round, event.segment = new[-1].round, new[-1].segment

    def record_moves(self, moves: Sequence[ev.Advanced]) -> None:
        tracker, trails = self._tracker, []
        for move in moves:
            figure = self.battle.figure(move.who)
            start = self._position_of(figure)
            trails.append((figure, move, event_filter.positions_along(self.battle, start, move)))
        own = [each for each in trails if tracker.owns(each[0])]
        self._widen_sight([*self._viewpoints(), *((each[0], at) for each in own for at in each[2])])
        self.battle.events += [move for _, move, _ in own]
        foes = (each for each in trails if not tracker.owns(each[0]))
        for _ in zip_longest(*(event_filter.emit_seen(tracker, *each) for each in foes)):
            pass
        self._positions |= {figure.name: trail[-1] for figure, _, trail in trails}

    def _read_event(self, event: ev.Event) -> None:
        if isinstance(event, ev.DoorUsed | ev.DoorSwung):
            self._late.swing(event)
        if not self._is_witnessed(event):
            return
        figure = self.battle.find_figure(getattr(event, "who", None) or "")
        match event:
            case ev.FeatureSeen():
                self._note_feature(event)
                self._widen_sight(self._viewpoints())
            case ev.Revealed():
                self.show(self._team, event.area, event.figures)
            case ev.Said() if event.at:
                pass  # a note is read out when its place is in sight
            case ev.Roused():
                if seen := tuple(filter(self._tracker.sees, event.figures)):
                    self._tracker.emit(replace(event, figures=seen))
            case ev.PartyStopped():
                self.record(replace(event, why=""))
            case _ if isinstance(event, _REASONS):
                pass
            case ev.Arrived() | ev.Rose() if figure:
                if isinstance(event, ev.Arrived):  # if it is now out of sight, its mark stays behind
                    self._origins[figure.name] = self._position_of(figure)
                self._positions[figure.name] = replace(
                    event.figure[Position] if isinstance(event, ev.Arrived) else figure.position
                )
                self.record(event)
            case _:
                self.record(replace(event, witnesses=None) if figure else event)
                if isinstance(event, ev.LeftMap):
                    self._positions.pop(event.who, None)

    def _settle(self) -> None:
        """Bring the positions and the sight up to the battle's."""
        battle, before = self.battle, self._positions
        self._late.catch_up()
        self._positions = {
            each.name: before[each.name]
            if battle.movement(each).trail and each.name in before  # its steps are still to be told
            else replace(each.position)
            for each in battle.figures
            if each.status.fate is not Fate.FLED
        }
        self._widen_sight(self._viewpoints())
        if not battle.over:  # a beaten team keeps its last sight of the battle
            self._update_sight()

    def _widen_sight(self, viewpoints: list[Viewpoint]) -> None:
        super()._widen_sight(viewpoints)
        while self._see_features():  # there may be more behind a secret door
            super()._widen_sight(viewpoints)

    def _note_feature(self, event: ev.FeatureSeen) -> None:
        """What only this team is told of, it has found or been shown. Other news waits to be in sight."""
        key = event.what, event.feature.number
        if event.witnesses and key not in self._unseen_features and key not in self._discoveries.features:
            self._learn(event.feature)
        else:
            self._unseen_features[key] = event.feature

    def _see_features(self) -> bool:
        grid, in_sight = self._tracker.grid, self._tracker.knowledge.in_sight
        seen = [key for key, each in self._unseen_features.items() if grid.mask(self._place(each)) & in_sight]
        for key in seen:
            self._learn(self._unseen_features.pop(key))
        return bool(seen)

    def _learn(self, feature: Feature) -> None:
        self._discoveries.features = {**self._discoveries.features, (feature.kind, feature.number): feature}
        self._tracker.emit(ev.FeatureSeen(feature.kind, feature.at, feature.state, feature))
        if feature.kind is FeatureKind.NOTE:
            self._tracker.emit(ev.Said(feature.name, feature.at))

    def _place(self, feature: Feature) -> list[Square]:
        layout, solid = self._source.scenario.layout, self._source.board.bare.solid
        if feature.kind is FeatureKind.DOOR:
            return [at for edge in layout.doors[feature.number].edges for at in edge if not solid(at)]
        return [at for at in Block(feature.at, feature.to or feature.at).squares if not solid(at)]

    # What was seen before this fog was made.

    def _recall_ground(self) -> None:
        """Walk the team's old paths again, with the doors as they were then."""
        source, tracker = self._source, self._tracker
        team = {each.name: each for each in source.figures if tracker.owns(each)}
        forces = (force for force in source.scenario.forces if force.team == self._team)
        places = {each.name: each.at for force in forces for each in force.starters if each.name in team}
        if known := source.dungeon.discoveries.get(self._team):
            told = (each for each in source.events if isinstance(each, ev.FeatureSeen))
            later = {(each.what, each.feature.number) for each in told if self._is_witnessed(each)}
            self._unseen_features = {key: each for key, each in known.features.items() if key not in later}

        def look(viewpoints: Sequence[tuple[str, Square]]) -> None:
            eyes = [(team[name], Position(at, 1, 0)) for name, at in viewpoints]
            while True:
                sight = SightCalculator(self.battle, eyes).sight_of(self._team, tracker.knowledge)
                tracker.widen(Sight(sight.ground))
                if not self._see_features():
                    break
            tracker.knowledge.in_sight = 0

        look(list(places.items()))
        for event in source.events:
            if isinstance(event, ev.Advanced) and event.who in team:
                places[event.who] = event.to
                look([(event.who, at) for at in (*event.path, event.to)])
                continue
            if isinstance(event, ev.Arrived) and event.who in team:
                places[event.who] = event.figure[Position].at
            elif isinstance(event, ev.DoorUsed | ev.DoorSwung):
                self._late.swing(event)
            elif isinstance(event, ev.FeatureSeen) and self._is_witnessed(event):
                self._note_feature(event)
            elif isinstance(event, ev.Revealed) and self._is_witnessed(event):
                tracker.widen(Sight(tracker.grid.mask(event.area)))
            else:
                continue
            look(list(places.items()))
        tracker.sight = Sight()

    def _concerns_the_team(self, event: ev.Event) -> bool:
        """Of the past, only what the team is sure to have seen: its deeds, its wounds and the open rolls."""
        if not self._is_witnessed(event) or isinstance(event, _REASONS) or getattr(event, "indirect", False):
            return False
        if isinstance(event, ev.Fell):
            return self._tracker.sees(event.who)
        is_public = isinstance(event, ev.RoundStarted | ev.DiceRolled)
        named = (self.battle.find_figure(getattr(event, key, None) or "") for key in ("who", "target", "by"))
        return is_public or any(map(self._tracker.owns, filter(None, named)))

    # In place of the fog's own.

    @property
    def _tracker(self) -> TeamTracker:
        return self._trackers[self._team]

    def _is_witnessed(self, event: ev.Event) -> bool:
        return event.witnesses is None or self._side in event.witnesses

    def _create_trackers(self, knowledge: dict[str, Knowledge]) -> dict[str, TeamTracker]:
        tracker = _DelayedTracker(self.battle, self._team, Knowledge(), self._position_of)
        tracker.is_on_map = lambda name: name in self._positions
        return {self._team: tracker}

    def _position_of(self, figure: Figure) -> Position:
        if carrier := self._positions.get(figure.carrier or ""):
            return replace(figure.position, at=carrier.at)
        return self._positions.get(figure.name, figure.position)


def _kind_of_run(event: ev.Event) -> tuple[int, int, bool]:
    return event.round, event.segment, isinstance(event, ev.Advanced)


def _simultaneous(moves: Sequence[ev.Advanced]) -> Iterator[list[ev.Advanced]]:
    """A figure's second move follows its first."""
    together: dict[str, ev.Advanced] = {}
    for move in moves:
        if move.who in together:
            yield list(together.values())
            together = {}
        together[move.who] = move
    yield list(together.values())
