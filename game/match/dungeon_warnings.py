"""Warns a scenario's author of what can be played but cannot work, such as a key behind its own door."""

from collections.abc import Iterator
from typing import NamedTuple

from game.board.layout import Square
from game.content.catalogue.profile import ON_TRIGGER, Recruit
from game.content.files.errors import quoted
from game.content.files.toml_reader import Location
from game.content.names import folded
from game.content.phrases import some_listed
from game.content.scenario.features import Trigger, When
from game.content.scenario.goals import GoalKind, ScenarioGoal
from game.content.scenario.scenario import Force, Scenario
from game.match.dungeon_reach import Reach, RegionGraph, Regions, fill_regions, item_names


class DungeonWarning(NamedTuple):
    location: Location  # in the file
    text: str  # the fault, and then its cure
    at: Square | None = None


class _Lock(NamedTuple):
    location: Location
    key: str
    title: str
    at: Square


class _Target(NamedTuple):
    """Something that a team needs to come to."""

    location: Location
    title: str
    squares: list[Square]


def dungeon_warnings(scenario: Scenario) -> list[DungeonWarning]:
    return [each for each in warnings_in_steps(scenario) if each]


def warnings_in_steps(scenario: Scenario) -> Iterator[DungeonWarning | None]:
    """Yields None often, so that the editor can spread the work over frames."""
    recruits = [each for force in scenario.forces for each in force.recruits]
    has_places = any(goal.aim in _PLACED_GOALS for force in scenario.forces for goal in force.goals)
    if scenario.unplayable or not (
        scenario.has_features or has_places or any(map(_waits_for_trigger, recruits))
    ):
        return
    layout, regions = scenario.layout, Regions()
    doorways = [at for door in layout.doors for edge in door.edges for at in edge]
    yield from fill_regions(layout, [*(each.at for each in recruits), *doorways], regions, doors_part=True)
    yield from _Checks(RegionGraph(scenario, regions)).warnings()


_PLACED_GOALS = (GoalKind.HOLD, GoalKind.ESCAPE)


def _waits_for_trigger(recruit: Recruit) -> bool:
    return recruit.arrives == ON_TRIGGER


class _Checks:
    def __init__(self, dungeon: RegionGraph) -> None:
        self._dungeon, self._scenario, self._features = dungeon, dungeon.scenario, dungeon.scenario.features
        self._reach = {team: Reach(dungeon, team) for team in dict(dungeon.figures)}
        self._visitors = [team for team in self._reach if team not in dungeon.dwellers] or [*self._reach]
        self._fired = {trigger for reach in self._reach.values() for trigger in reach.fired}

    def warnings(self) -> Iterator[DungeonWarning | None]:
        yield from self._keys()
        yield from self._triggers()
        yield from self._waiting_groups()
        for team in self._reach:
            yield from self._cut_off(team)
        for index, force in enumerate(self._scenario.forces):
            for number, goal in enumerate(force.goals if force.recruits else ()):
                yield self._short_of_gold(("sides", index, "goals", number, "gold"), force, goal)

    # Keys.

    def _door_square(self, number: int) -> Square:
        layout = self._scenario.layout
        return next(at for at in layout.doors[number].edges[0][::-1] if layout.contains(at))

    def _locks(self) -> Iterator[_Lock]:
        for number, door in enumerate(self._scenario.layout.doors):
            if door.key and door.locked:
                title = f"the door at {list(door.start)}"
                yield _Lock(("map", "doors", number, "key"), door.key, title, self._door_square(number))
        for number, chest in enumerate(self._features.chests):
            if chest.key:
                yield _Lock(
                    ("map", "chests", number, "key"), chest.key, f"the chest at {list(chest.at)}", chest.at
                )

    def _found_if(self, needed: set[str]) -> set[str]:
        """The items that can be found if the locks of these keys are never picked or forced."""
        return {item for team in self._visitors for item in Reach(self._dungeon, team, needed).items}

    def _keys(self) -> Iterator[DungeonWarning | None]:
        locks = {folded(lock.key): lock for lock in reversed(list(self._locks()))}
        findable = {key for team in self._visitors for key in self._reach[team].items if key in locks}
        locked_away = findable - self._found_if(findable)
        # A key that is only waiting for another key is not at fault.
        circular = set()
        for key in locked_away:
            circular |= {key} & self._found_if(findable - {key})
            yield None
        for key, lock in reversed(locks.items()):
            if key not in findable:
                fault = self._why_missing(lock)
            elif key not in (circular or locked_away):
                continue
            elif key in self._found_if({key}):
                fault = (
                    "is behind another lock, whose own key cannot be had without it. Move one of the keys."
                )
            else:
                fault = "is behind that very lock, which can only be picked or forced. Move the key."
            yield DungeonWarning(
                lock.location, f"the key {quoted(lock.key)} to {lock.title} {fault}", lock.at
            )

    def _why_missing(self, lock: _Lock) -> str:
        key = folded(lock.key)
        holders = [each for _, each in self._dungeon.figures if key in item_names(each.possessions)]
        if absent := next((each for each in holders if not self._ever_comes(each)), None):
            return f"is on {absent.name}, who never arrives. Give it to another, or add a trigger."
        if holders or any(key in item_names(each.items) for each in self._features.chests):
            return "is where nobody can reach it. Move the key, or open a way to it."
        return "is missing: nobody has it. Give it to a figure, or put it in a chest."

    # Triggers.

    def _ever_comes(self, recruit: Recruit) -> bool:
        brought = (folded(group) for each in self._fired for group in each.arrive)
        return not _waits_for_trigger(recruit) or folded(recruit.group) in brought

    def _triggers(self) -> Iterator[DungeonWarning]:
        for number, trigger in enumerate(self._features.triggers):
            if trigger not in self._fired:
                text = f"this trigger can never fire: {self._why_idle(trigger)}"
                yield DungeonWarning(
                    ("triggers", number, "when"), text, trigger.place.start if trigger.place else None
                )

    def _why_idle(self, trigger: Trigger) -> str:
        subject, cure = quoted(trigger.subject), "or have it wait for something else."
        if trigger.when is When.ENTERS:
            if self._dungeon.dwellers.issuperset(self._reach):
                return "a side with a lair sets off nothing by walking, and all have one. Remove one."
            return "no visitor can reach its place. Move the place, or open a way to it."
        if trigger.when is When.OPENS:
            return f"nobody can open {subject}. Open a way to it, {cure}"
        return f"{subject} never arrives. Bring that group with another trigger, {cure}"

    def _waiting_groups(self) -> Iterator[DungeonWarning]:
        named = {folded(group) for each in self._features.triggers for group in each.arrive}
        for index, force in enumerate(self._scenario.forces):
            for recruit in filter(_waits_for_trigger, force.recruits):
                if folded(recruit.group) not in named:
                    named.add(folded(recruit.group))
                    fault = f"the group {quoted(recruit.group)} waits for a trigger, and none brings it."
                    cure = "Add a trigger that has it arrive."
                    yield DungeonWarning(("sides", index, "figures"), f"{fault} {cure}", recruit.at)

    # What cannot be reached.

    def _goals(self, team: str) -> Iterator[_Target]:
        places = {each.name: each.at for _, each in self._dungeon.figures}
        for index, force in enumerate(self._scenario.forces):
            for number, goal in enumerate(force.goals if force.team == team else ()):
                location, title = (
                    ("sides", index, "goals", number),
                    f"{force.name}'s goal {quoted(goal.title)}",
                )
                if goal.aim in _PLACED_GOALS:
                    yield _Target(location, title, goal.squares(self._scenario.layout))
                elif goal.aim is GoalKind.SLAY and goal.who in places and self._scenario.has_features:
                    yield _Target(location, title, [places[goal.who]])

    def _chests_and_foes(self, team: str) -> Iterator[_Target]:
        """Those that no other visitor can reach. A foe that is not waiting may come out by itself."""
        others = [self._reach[each] for each in self._visitors if each != team]
        for number, chest in enumerate(self._features.chests if team == self._visitors[0] else ()):
            if not any(each.covers([chest.at]) for each in others):
                yield _Target(("map", "chests", number), f"the chest at {list(chest.at)}", [chest.at])
        for index, force in enumerate(self._scenario.forces):
            for foe in filter(self._ever_comes, force.recruits if force.team != team else ()):
                comes_out = not self._reach[force.team].regions.isdisjoint(self._reach[team].regions)
                is_counted = force.team not in self._visitors[: self._visitors.index(team)]
                if is_counted and not (comes_out and self._has_door_out(foe)):
                    yield _Target(("sides", index, "figures"), foe.name, [foe.at])

    def _has_door_out(self, foe: Recruit) -> bool:
        region = self._dungeon.regions[foe.at]
        return not (foe.profile.lair or foe.asleep) and region in self._dungeon.exits

    def _cut_off(self, team: str) -> Iterator[DungeonWarning | None]:
        reach, targets = self._reach[team], list(self._goals(team))
        if team in self._visitors and self._scenario.has_features:
            targets += self._chests_and_foes(team)
        targets = [each for each in targets if not reach.covers(each.squares)]
        barred = {i for i, door in enumerate(self._scenario.layout.doors) if door.barred} - reach.doors
        in_the_way = barred & {door for x in reach.regions for door, _, _ in self._dungeon.exits.get(x, ())}
        explained: list[_Target] = []
        for number in sorted(in_the_way) if targets else ():
            beyond = Reach(self._dungeon, team, broken_bars=barred - in_the_way | {number})
            explained += (behind := [each for each in targets if beyond.covers(each.squares)])
            yield self._bar_warning(number, behind) if behind else None
        by_location: dict[Location, list[_Target]] = {}
        for target in (each for each in targets if each not in explained):
            by_location.setdefault(tuple(target.location), []).append(target)
        for location, same in by_location.items():
            text = f"there is no way to {some_listed(each.title for each in same)}. Open one, or add a door."
            yield DungeonWarning(location, text, same[0].squares[0])

    def _bar_warning(self, number: int, behind: list[_Target]) -> DungeonWarning:
        door, titles = self._scenario.layout.doors[number], some_listed(each.title for each in behind)
        fault = (
            f"nobody who comes to the door at {list(door.start)} can lift or break its bar, which cuts off"
        )
        cure = "Put the bar on the near side, or add another way or a stronger figure."
        return DungeonWarning(
            ("map", "doors", number, "barred"), f"{fault} {titles}. {cure}", self._door_square(number)
        )

    def _short_of_gold(self, location: Location, force: Force, goal: ScenarioGoal) -> DungeonWarning | None:
        reach, chests = self._reach[force.team], self._features.chests
        within_reach = sum(x.gold for x in reach.met.values()) + sum(chests[i].gold for i in reach.chests)
        if goal.gold <= within_reach:
            return None
        in_all = sum(each.gold for _, each in self._dungeon.figures) + sum(each.gold for each in chests)
        there_is = (
            f"there is only {in_all:,}" if in_all == within_reach else f"only {within_reach:,} can be had"
        )
        fault = f"{force.name}'s goal asks for {goal.gold:,} gold, and {there_is}."
        return DungeonWarning(location, f"{fault} Lower it, or put more in a chest.")
