"""Sorting a scenario's figures into groups, and telling those who live in a dungeon from those who visit."""

from collections.abc import Iterator, Sequence

from game.battle.components import Group
from game.board.board import Board, board_of
from game.board.geometry import distance
from game.board.paths import Walker, reachable_squares
from game.board.rooms import rooms_of
from game.content.catalogue.profile import ON_TRIGGER, Recruit
from game.content.scenario.scenario import HUMAN, Force, Scenario

# The longest walk, in feet, between two waiting figures that are grouped for want of a `group` key.
_IN_ONE_ROOM, _IN_A_PASSAGE, _ELSEWHERE = 100, 30, 10


def waits(recruit: Recruit) -> bool:
    return recruit.profile.lair or recruit.asleep


def dwelling_teams(scenario: Scenario) -> set[str]:
    """A party may be asleep in camp, have help coming, or have a friend in a cell, and still be a visitor."""
    forces, teams = [force for force in scenario.forces if force.recruits], set[str]()
    party = next((force for force in forces if force.control == HUMAN), forces[0] if forces else None)
    is_dungeon = scenario.is_dungeon
    for team in {force.team for force in forces}:
        recruits = [each for force in forces if force.team == team for each in force.recruits]
        lairs, heroes = (
            sum(each.profile.lair for each in recruits),
            sum(each.profile.hero for each in recruits),
        )
        is_party = (party and team == party.team) or 2 * heroes > len(recruits)
        is_at_home = is_dungeon or any(waits(each) or each.arrives == ON_TRIGGER for each in recruits)
        if 2 * lairs > len(recruits) or (is_at_home and not is_party):
            teams.add(team)
    return teams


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
