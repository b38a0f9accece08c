"""Sorting a scenario's figures into groups, and telling those who live in a dungeon from those who visit."""

from collections.abc import Iterator, Sequence

from game.battle.components import Group
from game.board.board import Board, board_of
from game.board.geometry import distance
from game.board.paths import Walker, reachable_squares
from game.board.rooms import rooms_of
from game.content.catalogue.profile import ON_TRIGGER, Recruit
from game.content.scenario.scenario import Force, Scenario

# The longest walk, in feet, between two waiting figures that are grouped for want of a `group` key.
_IN_ONE_ROOM, _IN_A_PASSAGE, _ELSEWHERE = 100, 30, 10


def waits(recruit: Recruit) -> bool:
    return recruit.profile.lair or recruit.asleep


def dwelling_teams(scenario: Scenario) -> set[str]:
    """The first side may be asleep in camp, or have help coming, and still be a visitor."""
    forces = [force for force in scenario.forces if force.recruits]
    teams = {force.team for force in forces if any(each.profile.lair for each in force.recruits)}
    others = (force for force in forces if force.team != forces[0].team)
    return teams | {f.team for f in others if any(r.asleep or r.arrives == ON_TRIGGER for r in f.recruits)}


def groups_of(scenario: Scenario) -> Iterator[Group]:
    """A side in which nobody waits or names a group needs none."""
    taken = {each.group for force in scenario.forces for each in force.recruits}
    for force in scenario.forces:
        if any(each.group or waits(each) for each in force.recruits):
            for name, members in _by_group(scenario, force, taken).items():
                names = tuple(each.name for each in members)
                yield Group(name, force.name, names, tuple(each.name for each in members if waits(each)))


def _by_group(scenario: Scenario, force: Force, taken: set[str]) -> dict[str, list[Recruit]]:
    """A room's group is named after its leader or its first figure, and the rest after their side."""
    groups: dict[str, list[Recruit]] = {}
    for recruit in force.recruits:
        if recruit.group or not waits(recruit):
            groups.setdefault(recruit.group or force.name, []).append(recruit)
    unnamed = [each for each in force.recruits if waits(each) and not each.group]
    for members in _by_room(board_of(scenario.layout, frozenset()), unnamed) if unnamed else ():
        name = f"{max(members, key=lambda each: each.profile.leader).name}'s group"
        while name in taken:
            name += "'"
        groups[name] = members
    return groups


def _by_room(board: Board, recruits: Sequence[Recruit]) -> Iterator[list[Recruit]]:
    rooms, left = rooms_of(board.layout), list(recruits)

    def longest_walk(one: Recruit, other: Recruit) -> int:
        room = rooms.get(one.at)
        if room is not rooms.get(other.at):
            return _ELSEWHERE
        return _IN_ONE_ROOM if room else _IN_A_PASSAGE

    while left:
        members = [left.pop(0)]
        for member in members:
            near = [each for each in left if distance(member.at, each.at) <= longest_walk(member, each)]
            walks = reachable_squares(board, member.at, _IN_ONE_ROOM, Walker()) if near else {}
            joining = [
                each for each in near if walks.get(each.at, _IN_ONE_ROOM + 1) <= longest_walk(member, each)
            ]
            members += joining
            names = {each.name for each in joining}
            left = [each for each in left if each.name not in names]
        yield members
