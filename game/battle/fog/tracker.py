"""`TeamTracker`: updates one team's knowledge under fog, and emits an event for each change."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain, filterfalse
from typing import TYPE_CHECKING

from game.battle import events as ev
from game.battle.components import Fate, Position, Zone
from game.battle.figure import Figure
from game.battle.fog.knowledge import Knowledge, public_copy
from game.battle.fog.known_state import KnownState
from game.battle.fog.vision import Sight
from game.board.geometry import footprint
from game.board.layout import NO_DOOR, Square
from game.board.regions import Mask, grid_of

if TYPE_CHECKING:
    from game.battle.battle import Battle


class TeamTracker:
    """Within one step, sight only widens, so that a team sees the end of whatever it sees begin."""

    def __init__(
        self, battle: "Battle", team: str, knowledge: Knowledge, position_of: Callable[[Figure], Position]
    ) -> None:
        self._battle, self.team, self.knowledge, self._position_of = battle, team, knowledge, position_of
        self.sides = frozenset(side.name for side in battle.sides.values() if side.team == team)
        self.known_state, self.grid = KnownState(battle, team, knowledge), grid_of(battle.scenario.layout)
        self.sight = Sight()
        self._doors_at: dict[Square, list[int]] = {}  # the numbers of the doors along each square's sides
        for number, door in enumerate(battle.scenario.layout.doors):
            for square in filterfalse(battle.board.bare.solid, chain.from_iterable(door.edges)):
                self._doors_at.setdefault(square, []).append(number)
        self._doorways = self.grid.mask(self._doors_at)

    def emit(self, event: ev.Event) -> None:
        clock = self._battle.clock
        event.round, event.segment = clock.round, clock.segment
        event.witnesses, event.retold = self.sides, True
        self._battle.events.append(event)

    def sees(self, name: str) -> bool:
        return name in self.knowledge.present

    def owns(self, figure: Figure) -> bool:
        return figure.identity.team == self.team

    def detects(self, figure: Figure, position: Position) -> bool:
        if self.owns(figure):
            return True
        if figure.carried_off:
            return False
        if carrier := self._battle.find_figure(figure.carrier):  # the two are seen together, or not at all
            figure, position = carrier, replace(position, span=carrier.position.span)
        return figure.status.fate is not Fate.FLED and self.sight.detects(figure, self._footprint(position))

    def reveal(self, figure: Figure, position: Position | None = None) -> None:
        if not self.sees(figure.name):
            again = figure.name in self.knowledge.marked
            self.known_state.add_figure(figure.name)
            copy = public_copy(figure, position or self._position_of(figure))
            self.emit(ev.Sighted(figure.name, copy, again))
            if body := self._battle.find_figure(figure.carrying):
                self.reveal(body, position and replace(body.position, at=position.at))

    def lose_sight_of(self, figure: Figure, position: Position) -> None:
        if self.sees(figure.name):
            self.known_state.lose_figure(figure.name, public_copy(figure, position))
            self.emit(ev.LostSight(figure.name))
            if body := self._battle.find_figure(figure.carrying):
                self.lose_sight_of(body, replace(body.position, at=position.at))

    def widen(self, sight: Sight) -> None:
        knowledge = self.knowledge
        self.sight = self.sight.union(sight)
        gained = sight.ground & ~knowledge.in_sight
        knowledge.in_sight |= gained
        knowledge.explored |= gained
        unseen = (figure for figure in self._battle.figures if figure.name not in knowledge.present)
        found = [figure for figure in unseen if self.detects(figure, self._position_of(figure))]
        doors = self._update_doors()
        forgotten = self._update_markers(gained | sight.close, found)
        if gained or doors or forgotten:
            self.known_state.clear_caches()
            self.emit(ev.SightChanged(tuple(self.grid.squares(gained)), (), doors, forgotten))
        self._update_zones()
        self.update_lying()
        for figure in found:
            self.reveal(figure)

    def narrow(self, sight: Sight) -> None:
        """Shrink sight to what is seen once all moves are over. The dead stay known."""
        knowledge, self.sight = self.knowledge, sight
        for figure in self.known_state.figures:
            may_change = figure.fighting or (figure.lingers and not figure.carried_off)
            if may_change and not self.detects(figure, self._position_of(figure)):
                self.lose_sight_of(figure, self._position_of(figure))
        if lost := knowledge.in_sight & ~sight.ground:
            knowledge.in_sight &= ~lost
            by_round = {round: mask & ~lost for round, mask in knowledge.last_round.items() if mask & ~lost}
            now = self._battle.clock.round
            knowledge.last_round = by_round | {now: by_round.get(now, 0) | lost}
            self.emit(ev.SightChanged((), tuple(self.grid.squares(lost))))

    def _footprint(self, position: Position) -> Mask:
        return self.grid.mask(footprint(position.at, position.span))

    def _update_doors(self) -> tuple[tuple[int, bool], ...]:
        knowledge, open_doors = self.knowledge, self._battle.board.open_doors
        doors = self.known_state.layout.doors
        doorways = self.grid.squares(self._doorways & knowledge.in_sight)
        in_sight = sorted({number for at in doorways for number in self._doors_at[at]})
        seen = ((i, i in open_doors) for i in in_sight if doors[i] is not NO_DOOR)
        changes = tuple((door, is_open) for door, is_open in seen if knowledge.doors.get(door) != is_open)
        knowledge.doors.update(changes)
        return changes

    def _update_markers(self, searched: Mask, found: list[Figure]) -> tuple[str, ...]:
        """Drop the last-seen markers whose squares are now in sight or in reach, and empty."""
        knowledge, back = self.knowledge, {figure.name for figure in found}
        missing = (name for name in knowledge.marked if name not in back)
        gone = [name for name in missing if self._footprint(knowledge.lost[name][Position]) & searched]
        knowledge.marked = [name for name in knowledge.marked if name not in gone]
        return tuple(gone)

    def _update_zones(self) -> None:
        actual = {zone.id: zone for zone in self._battle.zones}
        for known in self.knowledge.zones.copy():
            zone, expired = actual.get(known.id), known.until < self._battle.clock.round
            if expired or (self.sees_zone(known) and not (zone and self.sees_zone(zone))):
                self.drop_zone(known.id)
        for zone in filter(self.sees_zone, actual.values()):
            whole, explored = zone.effect.condition and zone.effect.condition.dark, self.knowledge.explored
            squares = tuple(each for each in zone.squares if whole or self.grid.mask((each,)) & explored)
            others = [each for each in self.knowledge.zones if each.id != zone.id]
            if not any(each.id == zone.id and each.squares == squares for each in self.knowledge.zones):
                by, follows = (name if name and self.sees(name) else None for name in (zone.by, zone.follows))
                seen = replace(zone, squares=squares, by=by or "", follows=follows, struck=())
                self.knowledge.zones = [*others, seen]
                self.known_state.clear_caches()
                self.emit(ev.ZoneAdded(zone.id, zone.name, squares, zone.spell.show))

    def update_lying(self) -> None:
        known, actual = self.knowledge.lying, self._battle.lying
        if not (known or actual):
            return
        known_ids, actual_ids = {each.id for each in known}, {each.id for each in actual}
        for lying in [
            *(t for t in known if t.id not in actual_ids),
            *(t for t in actual if t.id not in known_ids),
        ]:
            if not self.grid.mask((lying.at,)) & self.knowledge.in_sight:
                continue
            if lying.id in known_ids:
                known.remove(lying)
                self.emit(ev.ThingLifted(lying.id))
            else:
                known.append(lying if self.sees(lying.lost_by) else replace(lying, lost_by=""))
                self.emit(ev.ThingLaid.of(lying))

    def sees_zone(self, zone: Zone) -> bool:
        return bool(self.grid.mask(zone.squares) & self.knowledge.in_sight)

    def drop_zone(self, zone_id: int, burnt: bool = False) -> None:
        zone = next(each for each in self.knowledge.zones if each.id == zone_id)
        self.knowledge.zones.remove(zone)
        self.known_state.clear_caches()
        self.emit(ev.ZoneRemoved(zone.id, zone.name, zone.squares, burnt))
