"""One team's watch on a battle under fog. It keeps what the team knows, and tells it of each change."""

from bisect import insort
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from game.battle import events as ev
from game.battle.components import Fate, Position, Zone
from game.battle.figure import Figure
from game.battle.fog.knowledge import Knowledge, likeness
from game.battle.fog.known_state import Outlook
from game.battle.fog.vision import Sight
from game.board.geometry import footprint
from game.board.regions import Mask, grid_of

if TYPE_CHECKING:
    from game.battle.battle import Battle


class Lookout:
    """Within one step of the battle its sight only widens, so that it sees the end of what it sees begin."""

    def __init__(
        self, battle: "Battle", team: str, knowledge: Knowledge, place_of: Callable[[Figure], Position]
    ) -> None:
        self._battle, self.team, self.knowledge, self._place_of = battle, team, knowledge, place_of
        self.sides = frozenset(side.name for side in battle.sides.values() if side.team == team)
        self.outlook, self.grid = Outlook(battle, knowledge), grid_of(battle.scenario.layout)
        self.sight = Sight()
        self._doorways = [
            self.grid.mask(square for edge in door.edges for square in edge if not battle.board.solid(square))
            for door in battle.scenario.layout.doors
        ]

    def tell(self, event: ev.Event) -> None:
        clock = self._battle.clock
        event.round, event.segment, event.witnesses, event.retold = (
            clock.round,
            clock.segment,
            self.sides,
            True,
        )
        self._battle.events.append(event)

    def has(self, name: str) -> bool:
        return self.outlook.has_present(name)

    def owns(self, figure: Figure) -> bool:
        return figure.identity.team == self.team

    def finds(self, figure: Figure, place: Position) -> bool:
        if self.owns(figure):
            return True
        return figure.status.fate is not Fate.FLED and self.sight.finds(figure, self._base(place))

    def admit(self, name: str) -> None:
        """The figure is present, and the team will be told so in some other way."""
        knowledge = self.knowledge
        if not self.has(name):
            insort(knowledge.present, name)
            knowledge.lost.pop(name, None)
            knowledge.marked = [each for each in knowledge.marked if each != name]
            self.outlook.stir()

    def notice(self, figure: Figure, place: Position | None = None) -> None:
        if not self.has(figure.name):
            again = figure.name in self.knowledge.marked
            self.admit(figure.name)
            self.tell(ev.Sighted(figure.name, likeness(figure, place or self._place_of(figure)), again))

    def lose(self, figure: Figure, place: Position) -> None:
        if self.has(figure.name):
            self.knowledge.present.remove(figure.name)
            self.knowledge.lost[figure.name] = likeness(figure, place)
            insort(self.knowledge.marked, figure.name)
            self.outlook.stir()
            self.tell(ev.LostSight(figure.name))

    def widen(self, sight: Sight) -> None:
        knowledge = self.knowledge
        self.sight = self.sight.joined(sight)
        gained = sight.ground & ~knowledge.in_sight
        knowledge.in_sight |= gained
        knowledge.explored |= gained
        found = [f for f in self._battle.figures if not self.has(f.name) and self.finds(f, self._place_of(f))]
        doors = self._check_doors()
        forgotten = self._check_marks(gained | sight.close, found)
        if gained or doors or forgotten:
            self.outlook.stir()
            self.tell(ev.Surveyed(tuple(self.grid.squares(gained)), (), doors, forgotten))
        self._check_zones()
        for figure in found:
            self.notice(figure)

    def narrow(self, sight: Sight) -> None:
        """To what it sees now that all is still. Those who are out of the battle stay where they were."""
        knowledge, self.sight = self.knowledge, sight
        for figure in self.outlook.figures:
            if figure.fighting and not self.finds(figure, self._place_of(figure)):
                self.lose(figure, self._place_of(figure))
        if lost := knowledge.in_sight & ~sight.ground:
            knowledge.in_sight &= ~lost
            ages = {round: mask & ~lost for round, mask in knowledge.last_round.items() if mask & ~lost}
            now = self._battle.clock.round
            knowledge.last_round = ages | {now: ages.get(now, 0) | lost}
            self.tell(ev.Surveyed((), tuple(self.grid.squares(lost))))

    def _base(self, place: Position) -> Mask:
        return self.grid.mask(footprint(place.at, place.span))

    def _check_doors(self) -> tuple[tuple[int, bool], ...]:
        knowledge, open_doors = self.knowledge, self._battle.board.open_doors
        seen = ((i, i in open_doors) for i, sides in enumerate(self._doorways) if sides & knowledge.in_sight)
        news = tuple((door, is_open) for door, is_open in seen if knowledge.doors.get(door) != is_open)
        knowledge.doors.update(news)
        return news

    def _check_marks(self, searched: Mask, found: list[Figure]) -> tuple[str, ...]:
        """A mark goes when its square comes into sight again, or into reach, and the foe is not there."""
        knowledge, back = self.knowledge, {figure.name for figure in found}
        gone = [
            n
            for n in knowledge.marked
            if n not in back and self._base(knowledge.lost[n][Position]) & searched
        ]
        knowledge.marked = [name for name in knowledge.marked if name not in gone]
        return tuple(gone)

    def _check_zones(self) -> None:
        true = {zone.id: zone for zone in self._battle.zones}
        for known in self.knowledge.zones.copy():
            zone, expired = true.get(known.id), known.until < self._battle.clock.round
            if expired or (self.shows(known) and not (zone and self.shows(zone))):
                self.drop_zone(known.id)
        for zone in filter(self.shows, true.values()):
            whole, explored = zone.effect.condition and zone.effect.condition.dark, self.knowledge.explored
            squares = tuple(each for each in zone.squares if whole or self.grid.mask((each,)) & explored)
            others = [each for each in self.knowledge.zones if each.id != zone.id]
            if not any(each.id == zone.id and each.squares == squares for each in self.knowledge.zones):
                by, follows = (name if name and self.has(name) else None for name in (zone.by, zone.follows))
                self.knowledge.zones = [*others, replace(zone, squares=squares, by=by or "", follows=follows)]
                self.tell(ev.ZoneLaid(zone.id, zone.name, squares, zone.spell.show))

    def shows(self, zone: Zone) -> bool:
        return bool(self.grid.mask(zone.squares) & self.knowledge.in_sight)

    def drop_zone(self, number: int, burnt: bool = False) -> None:
        zone = next(each for each in self.knowledge.zones if each.id == number)
        self.knowledge.zones.remove(zone)
        self.tell(ev.ZoneGone(zone.id, zone.name, zone.squares, burnt))
