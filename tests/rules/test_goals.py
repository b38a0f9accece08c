"""Goals and reinforcements, with a player in every seat who gives only the orders shown."""

import random
from dataclasses import replace

import pytest

from game.battle.components import Fate, Nerve, Phase
from game.battle.orders import Go
from game.battle.viewers import view_of
from game.content.scenario.character_form import Character
from game.content.scenario.goals import EDGES, GoalKind, ScenarioGoal
from game.content.scenario.script import parse_script
from game.match import referee
from game.match.deployment import Placement
from game.match.setup import Match
from game.rules import mutations, victory
from game.text.narration import narrate
from tests.battle import random_battles
from tests.battle.restoring import through_json
from tests.support import field, logged, man, scenario, unit

RULES = ("revised", "classic", "balanced")
every_rule_set = pytest.mark.parametrize("rules", RULES)
SLAY, PROTECT = {"goal": "slay", "who": "Chief"}, {"goal": "protect", "who": "Envoy"}
HOLD = {"goal": "hold", "from": [0, 0], "to": [6, 1], "rounds": 2, "place": "the ford"}
BLUE, RED = [man("Envoy", [0, 0]), man("Ann", [0, 3])], [man("Chief", [20, 0]), man("Rog", [20, 3])]
GREEN = {"name": "Green", "figures": [man("Gil", [10, 10])]}


def match(goals=(), theirs=(), blue=BLUE, red=RED, others=(), **keys):
    sides = [
        {"name": "Blue", "figures": blue, "goals": goals},
        {"name": "Red", "figures": red, "goals": theirs},
    ]
    return Match(scenario([{"control": "human"} | side for side in (*sides, *others)], **keys), referee=True)


def start(*goals, **keys):
    battle = match(goals, **keys).start()
    battle.advance()
    return battle


def play(battle, last_round, *orders):
    """Each order is given as soon as it can be. It stops as the next round's orders are asked for."""
    waiting = list(orders)
    while not battle.over and not (battle.clock.round > last_round and battle.decisions):
        for order in waiting.copy():
            if battle.decisions and not view_of(battle, battle.figure(order.who).side).refusal(order):
                battle.give(order)
                waiting.remove(order)
        for decision in battle.decisions.copy():
            battle.ready(decision.side)
        battle.step()
    assert not waiting
    return battle


def ending(battle):
    return [(each.winners, each.round, each.why) for each in logged(battle, "end")]


def remove(battle, fate, *names):
    for name in names:
        mutations.retire(battle, battle.figure(name), fate)
    victory.end_if_decided(battle)


@every_rule_set
def test_slaying_wins_at_once_for_the_whole_team(rules):
    battle = start(SLAY, others=[GREEN | {"team": "Blue"}], rules=rules)
    referee.set_hit_points(battle, "Chief", 0)
    why = f"Chief was {'slain' if rules == 'balanced' else 'struck down'}"  # a hero, and so only dying
    assert ending(battle) == [(("Blue", "Green"), 1, why)]
    assert str(narrate(battle.events[-1])) == f"Victory for Blue and Green ({why})"


@pytest.mark.parametrize(("goal", "who", "winner"), [(SLAY, "Chief", "Blue"), (PROTECT, "Envoy", "Red")])
def test_one_who_surrenders_is_taken_but_one_who_flees_or_is_charmed_is_not(goal, who, winner):
    remove(taken := start(goal), Fate.SURRENDERED, who)
    assert ending(taken) == [((winner,), 1, f"{who} was taken")]
    remove(fled := start(goal), Fate.FLED, who)
    mutations.change_side(charmed := start(goal), charmed.figure(who), winner)
    victory.end_if_decided(charmed)
    assert not fled.over
    assert not charmed.over


def test_foes_who_have_fled_or_given_up_are_not_said_to_have_fallen():
    battle = start(PROTECT)
    first, *others = (each.name for each in battle.figures if each.side == "Red")
    remove(battle, Fate.SURRENDERED, first)
    remove(battle, Fate.FLED, *others)
    assert ending(battle) == [(("Blue",), 1, "no foe was left in the fight")]


def test_goals_met_together_are_a_draw_and_a_goal_lost_outranks_one_met():
    remove(both := start(SLAY, theirs=[{"goal": "slay", "who": "Envoy"}]), Fate.DOWN, "Chief", "Envoy")
    assert ending(both) == [((), 1, "Chief was slain, and Envoy was slain")]
    remove(costly := start(SLAY, PROTECT), Fate.DOWN, "Chief", "Envoy")
    assert ending(costly) == [(("Red",), 1, "Envoy was slain")]


def test_a_dying_blow_can_win_but_a_beaten_team_gains_nothing_by_anothers():
    remove(dying := start(SLAY), Fate.DOWN, "Envoy", "Ann", "Chief")
    assert dying.clock.winners == ("Blue",)
    remove(beaten := start(SLAY, others=[GREEN]), Fate.DOWN, "Envoy", "Ann")
    remove(beaten, Fate.DOWN, "Chief")
    assert not beaten.over


@every_rule_set
def test_of_three_teams_the_one_that_loses_its_ward_gives_up_and_the_others_fight_on(rules):
    battle = start(PROTECT, others=[GREEN], rules=rules)
    referee.set_hit_points(battle, "Envoy", 0)
    play(battle, 1)
    assert [each.why for each in logged(battle, "concede", "Blue")] == [
        f"Envoy was {'slain' if rules == 'balanced' else 'struck down'}"
    ]
    assert (battle.figure("Ann").status.fate, battle.over) == (Fate.SURRENDERED, False)


@every_rule_set
def test_a_place_is_held_for_rounds_in_a_row_with_no_foe_on_it(rules):
    battle = play(start(HOLD, rules=rules), 1)
    referee.move(battle, "Rog", (6, 1))
    play(battle, 2)
    referee.move(battle, "Rog", (7, 1))
    play(battle, 9)
    assert [(each.round, each.count) for each in logged(battle, "goal")] == [(1, 1), (2, 0), (3, 1), (4, 2)]
    assert ending(battle) == [(("Blue",), 4, "Blue held the ford for 2 rounds")]


@every_rule_set
def test_lasting_to_the_final_round_wins_and_is_no_draw(rules):
    battle = play(start({"goal": "last", "rounds": 3}, rules=rules, max_rounds=3), 9)
    assert ending(battle) == [(("Blue",), 3, "Blue held out for 3 rounds")]
    assert ending(play(start(SLAY, rules=rules, max_rounds=3), 9)) == [((), 3, "time ran out")]


@every_rule_set
def test_the_last_figure_off_the_right_edge_wins(rules):
    leaving = Go("Envoy", (0, 0), leave=True), Go("Ann", (0, 3), leave=True)
    battle = play(start({"goal": "escape", "edge": "west", "figures": 2}, rules=rules), 1, *leaving)
    assert ending(battle) == [(("Blue",), 1, "2 figures of Blue escaped by the west edge")]
    battle = play(start({"goal": "escape", "edge": "north", "figures": 2}, rules=rules), 1, *leaving)
    assert {each.who: each.escaped for each in logged(battle, "left")} == {"Envoy": True, "Ann": False}
    assert battle.clock.winners == ("Red",)


@every_rule_set
def test_flight_is_no_escape(rules):
    battle = match([{"goal": "escape", "edge": "west", "who": "Ann"}], rules=rules).start()
    battle.set_nerve(battle.figure("Ann"), Nerve.FLEEING)
    play(battle, 2)
    assert (battle.figure("Ann").status.fate, battle.over) == (Fate.FLED, False)


@pytest.mark.parametrize(("edge", "checks"), [("west", 0), ("east", 1)])
def test_those_who_escape_are_no_loss_to_morale(edge, checks):
    blue = [man(name, [0, y], hero=False, leader=y == 2) for y, name in enumerate("ABC", 2)]
    battle = start({"goal": "escape", "edge": edge, "figures": 3}, blue=blue)
    play(battle, 1, Go("A", leave=True), Go("B", leave=True))
    assert len(logged(battle, "morale")) == checks


def test_a_battle_without_goals_prints_no_new_fields():
    battle = play(start(), 1, Go("Envoy", leave=True), Go("Ann", leave=True))
    assert set(logged(battle, "left")[0].as_json()) == {"event", "round", "segment", "who"}
    assert set(battle.events[-1].as_json()) == {"event", "round", "segment", "winner", "winners"}


# Reinforcements.


def orcs(*rounds, at=(20, 6)):
    return [{"unit": "orc", "at": at, "arrives": round} for round in rounds]


@every_rule_set
def test_they_come_as_their_round_begins_rolled_and_named_as_if_there_from_the_start(rules):
    there = start(red=[unit("orc", f"Orc {i}", [20, i]) for i in (1, 2)], rules=rules)
    battle = play(start(red=[man("Chief", [20, 6]), *orcs(3, 3)], rules=rules), 1)
    assert not battle.has_figure("Orc 1")
    play(battle, 2)
    first = battle.events.index(logged(battle, "arrive")[0])
    assert (battle.events[first - 1].name, battle.events[first].round) == ("round", 3)
    for name in ("Orc 1", "Orc 2"):
        assert battle.figure(name).health.hp == there.figure(name).health.hp
        assert battle.figure(name).gap_to(battle.figure("Chief")) == 0


def test_the_nearest_free_square_is_on_this_side_of_a_wall():
    battle = start(
        red=orcs(1, 1, 1, at=(9, 0)), rows=field(12, 4), walls=[[[9, 0], [9, 4]], [[10, 0], [10, 4]]]
    )
    assert [battle.figure(f"Orc {i}").at for i in (1, 2, 3)] == [(9, 0), (9, 1), (9, 2)]


@every_rule_set
def test_a_side_is_not_beaten_while_any_are_to_come_unless_it_concedes(rules):
    battle = start(red=[*RED, *orcs(3)], rules=rules, surprise=True)
    for name in ("Chief", "Rog"):
        referee.set_hit_points(battle, name, 0)
    assert not play(battle, 1).over
    battle.concede("Red")
    assert play(battle, 5).clock.winners == ("Blue",)
    assert not battle.has_figure("Orc 1")


@every_rule_set
def test_a_side_of_nothing_but_reinforcements_is_asked_for_orders_once_they_come(rules):
    battle = play(start(red=orcs(2), rules=rules, surprise=True), 1)
    play(battle, 2, Go("Orc 1", (18, 6)))
    assert battle.figure("Orc 1").at == (18, 6)


def test_fog_hides_a_foes_reinforcements_and_one_that_comes_invisible():
    unseen = man("Spy", [5, 3], arrives=2, under=["invisibility"])
    battle = start(red=[*RED, unseen], options={"fog": True})
    blue, red = view_of(battle, "Blue"), view_of(battle, "Red")
    assert (blue.pending_arrivals, red.pending_arrivals) == ([], [(2, "Red", "Spy")])
    play(battle, 1)
    assert [[e.name for e in view.events()[0] if "Spy" in repr(e)] for view in (blue, red)] == [
        [],
        ["arrive"],
    ]


def test_the_referee_does_not_take_a_name_that_is_to_come():
    late = match(red=orcs(5))
    assert referee.add(late, late.start(), "Red", Character(unit="orc"), (9, 9)) == "Orc 2"


def test_they_are_not_placed_and_keep_no_square_of_the_zone():
    sides = [
        {"name": "Blue", "deploy": {"from": [0, 0], "to": [3, 3]}, "figures": [*BLUE, *orcs(2, at=(2, 2))]},
        {"name": "Red", "figures": RED},
    ]
    placement = Placement(Match(scenario(sides)), "Blue")
    placement.move("Ann", (2, 2))
    assert placement.movable == ["Envoy", "Ann"]
    assert [(each.at, each.arrives) for each in placement.force.recruits[1:]] == [((2, 2), None), ((2, 2), 2)]


@every_rule_set
def test_a_scripts_order_for_one_yet_to_come_is_skipped(rules):
    late = match(red=[*RED, *orcs(2)], rules=rules)
    text = 'orders = [{round = 1, who = "Orc 1", do = "move", to = [19, 6]}]'
    battle = replace(late, script=parse_script(text, "test", late.scenario)).start()
    battle.advance(1)
    assert [each.why for each in logged(battle, "skipped")] == ["Orc 1 has yet to arrive."]


# Any goals at all.


def with_goals(seed):
    base, rng = random_battles.random_match(seed), random.Random(seed)
    setting, forces = base.scenario, []
    for force in setting.forces:
        own = rng.choice(force.recruits)
        foe = rng.choice([r for other in setting.forces if other.team != force.team for r in other.recruits])
        corner = min(foe.at[0] + 1, setting.layout.width - 1), foe.at[1]
        goals = [
            ScenarioGoal(GoalKind.SLAY, foe.name),
            ScenarioGoal(GoalKind.PROTECT, own.name),
            ScenarioGoal(GoalKind.HOLD, start=foe.at, to=corner, rounds=2),
            ScenarioGoal(GoalKind.ESCAPE, rng.choice((None, own.name)), edge=rng.choice(EDGES)),
            ScenarioGoal(GoalKind.LAST, rounds=rng.randint(3, 6)),
        ]
        recruits = tuple(replace(each, arrives=rng.choice((None, None, 1, 2, 3))) for each in force.recruits)
        forces.append(replace(force, recruits=recruits, goals=tuple(rng.sample(goals, rng.randint(0, 2)))))
    setting = replace(setting, forces=tuple(forces), rules=RULES[seed % 3], max_rounds=6, options={})
    controls = dict.fromkeys((force.name for force in forces), "instinct")
    return replace(base, scenario=setting, controls=controls, options={"fog": seed % 2 == 0})


@pytest.mark.parametrize("seed", range(12))
def test_any_battle_with_goals_ends_and_goes_the_same_way_from_a_snapshot(seed):
    played = with_goals(seed)
    battle = played.start()
    battle.advance(1)
    before, copy = len(battle.events), played.resume(through_json(battle.snapshot()))
    battle.advance()
    copy.advance()
    assert battle.clock.phase is Phase.OVER
    assert [each.as_json() for each in copy.events] == [each.as_json() for each in battle.events[before:]]
