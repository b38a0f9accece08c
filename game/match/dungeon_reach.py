"""How far a team could get in a dungeon with the best of luck, and what it could find there."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

from game.battle.components import State
from game.board.layout import SOLID, Layout, Square, edge_between
from game.content.catalogue.items import Possession
from game.content.catalogue.profile import ON_TRIGGER, Recruit
from game.content.names import folded
from game.content.scenario.features import Trigger, When
from game.content.scenario.scenario import Scenario
from game.rules.dungeon.grouping import dwelling_teams
from game.rules.dungeon.skills import forcing_chance
from game.rules.magic.effects.doors import OpenDoorEffect

Regions = dict[Square, Square]  # each square of floor, and the square that stands for its region
_SQUARES_PER_YIELD = 200


def fill_regions(
    layout: Layout, starts: Iterable[Square], regions: Regions, doors_part: bool
) -> Iterator[None]:
    """Add the region of each start. Yields often, so that a large map can be spread over frames.

    Low walls can be climbed. A diagonal step reaches nothing that two straight ones cannot.
    """
    barriers = layout.walls.union(*(door.edges for door in layout.doors if doors_part))
    for start in starts:
        if start in regions or layout.ground(start) in SOLID:
            continue
        regions[start], frontier = start, [start]
        while frontier:
            here = x, y = frontier.pop()
            for there in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if there in regions or layout.ground(there) in SOLID or edge_between(here, there) in barriers:
                    continue
                regions[there] = start
                frontier.append(there)
                if not len(regions) % _SQUARES_PER_YIELD:
                    yield


def item_names(things: Iterable[Possession]) -> set[str]:
    return {folded(each.name) for each in things}


class RegionGraph:
    """A scenario as regions that are joined by doors."""

    def __init__(self, scenario: Scenario, regions: Regions) -> None:
        self.scenario, self.regions, self.dwellers = scenario, regions, dwelling_teams(scenario)
        self.figures = [(force.team, each) for force in scenario.forces for each in force.recruits]
        # By region: each door's number, a square on this side of it, and the region beyond.
        self.exits: dict[Square, set[tuple[int, Square, Square]]] = defaultdict(set)
        for number, door in enumerate(scenario.layout.doors):
            for a, b in (edge for edge in door.edges if edge[0] in regions and edge[1] in regions):
                self.exits[regions[a]].add((number, a, regions[b]))
                self.exits[regions[b]].add((number, b, regions[a]))
        places = ((each.place, each.place.squares) for each in scenario.features.triggers if each.place)
        self.places = {place: self.regions_of(squares) for place, squares in places}

    def regions_of(self, squares: Iterable[Square]) -> set[Square]:
        return {self.regions[at] for at in squares if at in self.regions}


class Reach:
    """Secret doors are found, and stuck ones and locks are forced.

    A lock whose key is in `needed` opens only to that key. The doors in `broken_bars` need no strength.
    """

    def __init__(
        self,
        dungeon: RegionGraph,
        team: str,
        needed: Set[str] = frozenset(),
        broken_bars: Set[int] = frozenset(),
    ) -> None:
        self._dungeon, self._team, self._needed, self._broken_bars = dungeon, team, needed, broken_bars
        self.regions: set[Square] = set()
        self.items: set[str] = set()  # folded
        self.fired: set[Trigger] = set()
        self.doors: set[int] = set()  # that it can open
        self.chests: set[int] = set()
        self.met: dict[str, Recruit] = {}  # its own figures, and the others that it can come to
        self._breaks_bars, self._opened = False, set[str]()
        before = None
        while before != (progress := (len(self.regions), len(self.fired), len(self.chests), len(self.met))):
            before = progress
            self._meet_figures()
            self._go_through_doors()
            self._open_chests()
            self.fired.update(filter(self._can_fire, dungeon.scenario.features.triggers))

    def covers(self, squares: Iterable[Square]) -> bool:
        return not self.regions.isdisjoint(self._dungeon.regions_of(squares))

    def _present(self) -> Iterator[tuple[str, Recruit]]:
        brought = {folded(group) for each in self.fired for group in each.arrive}
        return (
            x for x in self._dungeon.figures if x[1].arrives != ON_TRIGGER or folded(x[1].group) in brought
        )

    def _meet_figures(self) -> None:
        for team, recruit in self._present():
            if recruit.name not in self.met and (team == self._team or self.covers([recruit.at])):
                self.met[recruit.name] = recruit
                self.items |= item_names(recruit.possessions)
                if team == self._team:
                    self.regions |= self._dungeon.regions_of([recruit.at])
                    self._breaks_bars |= _can_open_bars(recruit)

    def _can_unlock(self, key: str) -> bool:
        return folded(key) not in self._needed or folded(key) in self.items

    def _go_through_doors(self) -> None:
        doors, queue = self._dungeon.scenario.layout.doors, list(self.regions)
        swung = {name for each in self.fired for name in each.open}
        self._opened |= swung
        for region in queue:
            for number, near, beyond in self._dungeon.exits.get(region, ()):
                door = doors[number]
                is_unbarred = not door.barred or self._breaks_bars or number in self._broken_bars
                is_unlocked = not door.locked or self._can_unlock(door.key)
                if door.name in swung or (is_unlocked and (is_unbarred or door.is_on_bar_side(near))):
                    self.doors.add(number)
                    self._opened.add(door.name)
                    if beyond not in self.regions:
                        self.regions.add(beyond)
                        queue.append(beyond)

    def _open_chests(self) -> None:
        for number, chest in enumerate(self._dungeon.scenario.features.chests):
            if number not in self.chests and self.covers([chest.at]) and self._can_unlock(chest.key):
                self.chests.add(number)
                self._opened.add(chest.name)
                self.items |= item_names(chest.items)

    def _can_fire(self, trigger: Trigger) -> bool:
        if trigger.place:
            is_visitor = self._team not in self._dungeon.dwellers
            return is_visitor and not self.regions.isdisjoint(self._dungeon.places[trigger.place])
        if trigger.when is When.OPENS:
            return trigger.subject in self._opened
        if trigger.when is When.FALLS:
            return trigger.subject in self.met
        if trigger.when is When.ROUSED:  # noise carries through doors
            return any(folded(each.group) == folded(trigger.subject) for _, each in self._present())
        return True


def _can_open_bars(recruit: Recruit) -> bool:
    knocks = any(effect.kind == OpenDoorEffect.name for each in recruit.spells for effect in each.effects)
    return knocks or forcing_chance(recruit.profile, State.BARRED).needed > 0
