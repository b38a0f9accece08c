"""The shipped dungeons offer a choice of ways, and the shipped lairs wake as their briefings say."""

import pytest

from game.board.board import initial_board
from game.board.hearing import sound_distances
from game.board.line_of_sight import in_sight
from game.board.rooms import rooms_of
from game.content.catalogue.profile import ON_TRIGGER
from game.content.scenario.features import When
from game.content.scenario.goals import GoalKind
from game.match import library
from game.rules.dungeon.grouping import groups_of, waits
from game.rules.dungeon.rousing import FIGHT_NOISE

DUNGEONS = ["cellars", "greywater", "abbey", "beacon"]


@pytest.fixture(params=DUNGEONS)
def dungeon(request):
    return library.load(request.param)


def recruits(scenario):
    return {each.name: each for force in scenario.forces for each in force.recruits}


def doors_where(scenario, test):
    return {number for number, door in enumerate(scenario.layout.doors) if test(door)}


def reached(scenario, without=()):
    """Where the party can walk, without using these doors, and passing a bar only from its own side."""
    board, doors = initial_board(scenario.layout), scenario.layout.doors
    queue = [scenario.forces[0].starters[0].at]
    found = set(queue)
    for at in queue:
        for step in board.steps(at).values():
            door = None if step.door is None else doors[step.door]
            is_barred = door and door.barred and not door.is_on_bar_side(at)
            if not (step.to in found or step.door in without or is_barred):
                found.add(step.to)
                queue.append(step.to)
    return found


def can_win(scenario, without):
    """Whether the party can get to what its first goal needs."""
    goal, squares = scenario.forces[0].goals[0], reached(scenario, without)
    if goal.aim is GoalKind.HOLD:
        return any(map(goal.covers, squares))
    if goal.who:
        return recruits(scenario)[goal.who].at in squares
    return sum(each.gold for each in scenario.features.chests if each.at in squares) >= goal.gold


def test_with_every_door_shut_the_goal_is_out_of_reach(dungeon):
    assert not can_win(dungeon, doors_where(dungeon, lambda door: True))


def test_no_door_has_a_gap_beside_it(dungeon):
    board = initial_board(dungeon.layout)
    for door in dungeon.layout.doors:
        near, far = min(door.edges)
        found = {near}
        for _ in range(8):
            found |= {step.to for at in found for step in board.steps(at).values() if step.door is None}
        assert far not in found, door


def test_a_party_that_must_pass_a_troll_carries_oil():
    party = library.load("beacon").forces[0].recruits
    assert "flask of oil" in {held.name for each in party for held in each.possessions}


def test_whichever_door_will_not_open_there_is_another_way_to_the_goal(dungeon):
    for number, door in enumerate(dungeon.layout.doors):
        assert can_win(dungeon, {number}), door


def test_the_goal_needs_no_secret_door_no_bar_and_no_lock_that_lacks_a_key(dungeon):
    unsure = doors_where(dungeon, lambda door: door.secret or door.barred or (door.locked and not door.key))
    assert can_win(dungeon, unsure)


def test_without_secret_doors_there_are_still_two_ways_as_far_as_the_last_lock(dungeon):
    secret = doors_where(dungeon, lambda door: door.secret)
    for number in doors_where(dungeon, lambda door: not door.key):
        assert can_win(dungeon, secret | {number}), dungeon.layout.doors[number]


def test_every_key_is_carried_by_a_foe_who_is_behind_no_lock(dungeon):
    squares = reached(dungeon, doors_where(dungeon, lambda door: door.secret or door.locked))
    foes = (each for each in dungeon.forces[1].starters if each.at in squares)
    carried = {held.name for each in foes for held in each.possessions}
    assert {each.key for each in (*dungeon.layout.doors, *dungeon.features.chests) if each.key} <= carried


def test_every_room_has_a_note_for_the_players(dungeon):
    places = [note.place for note in dungeon.features.notes if not note.secret]
    for room in set(rooms_of(dungeon.layout).values()):
        assert any(place.covers(at) for place in places for at in room), min(room)


def test_no_foe_sees_the_party_where_it_starts(dungeon):
    board, (party, dwellers) = initial_board(dungeon.layout), dungeon.forces
    for foe in dwellers.starters:
        assert waits(foe), foe.name
        assert not any(in_sight(board, foe.at, each.at) for each in party.starters), foe.name


def test_everyone_who_waits_for_a_trigger_has_one(dungeon):
    waiting = {each.group for each in recruits(dungeon).values() if each.arrives == ON_TRIGGER}
    assert waiting == {group for each in dungeon.features.triggers for group in each.arrive}


def test_between_them_the_dungeons_show_every_kind_of_trigger():
    triggers = [each for name in DUNGEONS for each in library.load(name).features.triggers]
    assert {each.when for each in triggers} == set(When)
    for effect in ("say", "rouse", "arrive", "open"):
        assert any(getattr(each, effect) for each in triggers), effect


def hearers(scenario, at):
    heard = sound_distances(initial_board(scenario.layout), at, FIGHT_NOISE)
    return {each.name for each in scenario.forces[1].starters if waits(each) and each.at in heard}


def test_a_fight_in_one_room_of_the_barrow_is_not_heard_in_another():
    barrow = library.load("barrow")
    for group in groups_of(barrow):
        for name in group.members:
            assert hearers(barrow, recruits(barrow)[name].at) <= set(group.members), name


def test_the_earl_and_his_wights_wake_together():
    (group,) = groups_of(library.load("wights"))
    assert len(group.waiting) == 5


def test_the_cloister_does_not_hear_a_fight_with_the_turnkey():
    rescue = library.load("rescue")
    assert "Captain Dhurg" not in hearers(rescue, (22, 9))
    assert "Turnkey" in hearers(rescue, (22, 9))


def test_the_kobold_kings_guard_does_not_hear_a_fight_at_the_first_barricade():
    assert not hearers(library.load("warren"), (12, 6))
