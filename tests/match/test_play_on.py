"""Playing on after a refereed battle has ended, and ending one at will."""

from dataclasses import replace
from functools import partial

import pytest

from game.battle.components import Fate, Life, Phase
from game.battle.last_ending import last_ending
from game.battle.orders import Act, Explore, Refused, Task, Verb
from game.content.scenario.character_form import Character
from game.match import referee
from game.match.history import BattleHistory
from game.match.referee import nerve, play_on, sides
from game.match.setup import Match
from tests.support import IN_SEGMENTS, Game, logged, man, rolls, scenario, strike, unit

RULES = [*IN_SEGMENTS, "balanced"]


def duel(rules="revised", **keys):
    blue = [man("Ash", (4, 4)), man("Elm", (3, 4))]
    return Game(blue, [man("Yew", (12, 4), hero=False)], rules=rules, **keys)


def rule(game, ruling, *arguments):
    play_on.make_ruling(game.battle, lambda battle: ruling(battle, *arguments))


def set_hp(game, name, hp):
    rule(game, referee.set_hit_points, name, hp)


def add(game, kind, at, side="Red"):
    rule(game, partial(referee.add, game.match), side, Character(unit=kind), at)


def pass_rounds(game, rounds):
    last = game.battle.clock.round + rounds
    game.until(lambda clock: clock.round >= last and game.battle.decisions)


def results(game):
    return [each.winner for each in game.log("end")]


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("rules", RULES)
def test_rounds_go_on_with_no_foe_until_a_new_fight_has_its_own_result(rules, fog):
    game = duel(rules, options={"fog": fog})
    set_hp(game, "Yew", 0)
    play_on.play_on(game.battle)
    pass_rounds(game, 3)
    assert (game.battle.clock.round, game.battle.clock.winners, results(game)) == (4, (), ["Blue"])
    game.battle.set_control("Red", "veteran")
    for name in ("Ash", "Elm"):
        set_hp(game, name, 1)
    add(game, "hill giant", (6, 4))
    game.until(lambda clock: False)
    assert game.log("attack", "Hill giant 1") and results(game) == ["Blue", "Red"]


@pytest.mark.parametrize("rules", RULES)
def test_raising_the_last_foe_takes_the_ending_back(rules):
    game = duel(rules)
    before = game.battle.snapshot()
    set_hp(game, "Yew", 0)
    set_hp(game, "Ash", 7)
    assert game.battle.over and results(game) == ["Blue"]
    set_hp(game, "Yew", 5)
    assert game.battle.clock == before.clock and not game["Yew"].status.spent
    assert game.battle.decisions == before.decisions or rules == "balanced"


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_the_round_goes_on_from_the_segment_of_the_last_blow(rules):
    dice = {"Ash": rolls(1, hit=20), "Blue": rolls(1), "Red": rolls(1)}
    game = Game([man("Ash", (4, 4))], [man("Yew", (5, 4), hp=1)], dice, rules=rules)
    game.play(strike("Ash", "Yew"))
    (fell,) = game.when("down")
    play_on.play_on(game.battle)
    clock = game.battle.clock
    assert (clock.round, clock.segment, clock.phase) == (1, fell + 1, Phase.PLAN)
    game.play()
    assert clock.round == 2 and len(game.log("attack", "Ash")) == 1


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_the_dying_bleed_again_until_a_friend_binds_them(rules):
    game = duel(rules)
    set_hp(game, "Elm", 0)
    set_hp(game, "Yew", 0)
    assert game["Elm"].life is Life.BOUND
    play_on.play_on(game.battle)
    pass_rounds(game, 2)
    assert game["Elm"].life is Life.DYING and game["Elm"].health.hp < 0
    game.play(Act("Ash", Verb.BIND, ("Elm",)))
    assert game["Elm"].life is Life.BOUND


@pytest.mark.parametrize("rules", RULES)
def test_the_round_limit_is_lifted(rules):
    game = duel(rules, max_rounds=2).until(lambda clock: False)
    assert results(game) == [None]
    play_on.play_on(game.battle)
    pass_rounds(game, 3)
    set_hp(game, "Yew", 0)
    assert (game.battle.clock.round, results(game)) == (6, [None, "Blue"])


@pytest.mark.parametrize("rules", RULES)
def test_a_side_that_conceded_can_fight_again(rules):
    game = duel(rules)
    game.battle.concede("Red")
    game.go_on()
    assert game["Yew"].status.fate is Fate.SURRENDERED
    add(game, "ogre", (20, 4))
    pass_rounds(game, 2)
    assert game["Ogre 1"].fighting and not game.battle.over


def test_a_prisoner_of_a_side_that_conceded_can_be_put_back_in_the_fight():
    game = duel()
    game.battle.concede("Red")
    game.go_on()
    rule(game, nerve.steady, ["Yew"])
    pass_rounds(game, 1)
    assert game["Yew"].fighting and not game.battle.over


@pytest.mark.parametrize("rules", RULES)
def test_a_change_of_side_starts_a_new_fight(rules):
    game = duel(rules)
    for name, side, is_over in (("Yew", "Blue", True), ("Elm", "Red", False)):
        rule(game, partial(sides.change_side, game.match), [name], side)
        assert game.battle.over == is_over
    pass_rounds(game, 1)
    set_hp(game, "Elm", 0)
    assert results(game) == ["Blue", "Blue"]


def with_goal(rules):
    red = [man("Yew", (12, 4)), man("Oak", (12, 6))]
    hunters = {"name": "Green", "figures": [man("Ash", (4, 4))], "goals": [{"goal": "slay", "who": "Yew"}]}
    return Game([], red, others=[hunters], rules=rules)


@pytest.mark.parametrize("rules", RULES)
def test_a_goal_that_stays_met_decides_nothing_more(rules):
    game = with_goal(rules)
    set_hp(game, "Yew", 0)
    play_on.play_on(game.battle)
    pass_rounds(game, 2)
    assert not game.battle.over and play_on.likely_winner(game.battle) == "Green"
    set_hp(game, "Oak", 0)
    assert game.battle.over


def test_a_goal_that_a_ruling_has_undone_counts_again():
    game = with_goal("revised")
    for hp, is_over in ((0, True), (9, False), (0, True)):
        set_hp(game, "Yew", hp)
        assert game.battle.over == is_over


def test_the_dead_of_an_earlier_fight_do_not_shake_a_new_band():
    old = [unit("orc", f"Old {i}", (20, i), hero=False) for i in range(5)]
    game = Game([man("Ash", (4, 4))], old)
    for each in old:
        set_hp(game, each["name"], 0)
    play_on.play_on(game.battle)
    for y in range(3):
        add(game, "orc", (25, y))
    pass_rounds(game, 1)
    for name, checks in (("Orc 1", 0), ("Orc 2", 1)):  # a check comes when more than half are lost
        set_hp(game, name, 0)
        pass_rounds(game, 1)
        assert len(game.log("morale")) == checks


@pytest.mark.parametrize("rules", RULES)
def test_the_referee_ends_a_battle_at_will_and_can_play_on_from_that(rules):
    game = duel(rules)
    before = game.battle.snapshot()
    for winner in ("Red", None):
        play_on.end_battle(game.battle, winner)
        with pytest.raises(Refused, match="is over"):
            play_on.end_battle(game.battle, winner)
        play_on.play_on(game.battle)
    assert results(game) == ["Red", None]
    assert (game.battle.clock, game.battle.decisions) == (before.clock, before.decisions)


def test_an_empty_field_cannot_be_played_on_until_someone_is_raised():
    dice = {name: rolls(1, hit=20) for name in ("Ash", "Yew")}
    game = Game([man("Ash", (4, 4), hp=1)], [man("Yew", (5, 4), hp=1)], dice)
    game.play(strike("Ash", "Yew"), strike("Yew", "Ash"))
    with pytest.raises(Refused, match="Nobody is left"):
        play_on.play_on(game.battle)
    set_hp(game, "Ash", 3)
    play_on.play_on(game.battle)
    pass_rounds(game, 1)
    assert not game.battle.over


@pytest.mark.parametrize("rules", RULES)
def test_a_party_explores_after_the_result_which_stands_when_it_leaves(rules):
    game = duel(rules, options={"fog": True})
    set_hp(game, "Yew", 0)
    play_on.play_on(game.battle)
    pass_rounds(game, 3)
    game.give(Explore("Ash", Task.WALK, to=(20, 9))).battle.advance()
    assert (20, 9) in (game["Ash"].at, game["Elm"].at)
    game.give(Explore("Ash", Task.LEAVE)).battle.advance()
    assert results(game) == ["Blue", "Blue"]


@pytest.mark.parametrize("rules", RULES)
def test_a_lull_with_no_player_ends_at_the_round_limit(rules):
    game = duel(rules, max_rounds=5)
    game.battle.set_control("Blue", "veteran")
    set_hp(game, "Yew", 0)
    play_on.play_on(game.battle)
    game.until(lambda clock: False)
    assert results(game) == ["Blue", "Blue"] and game.battle.clock.round == 1 + play_on.MORE_ROUNDS


def test_a_battle_with_no_referee_remembers_nothing_and_an_older_ending_goes_on_with_a_new_round():
    forces = [
        {"name": "Blue", "figures": [man("Ash", (4, 4))]},
        {"name": "Red", "figures": [man("Yew", (5, 4), hp=1)]},
    ]
    history = BattleHistory(Match(scenario(forces)).with_ai_only())
    history.battle.advance()
    assert history.battle.over and not last_ending(history.battle)
    battle = replace(history.match, referee=True).resume(history.battle.snapshot())
    play_on.play_on(battle)
    battle.step()
    assert [each.round for each in logged(battle, "round")] == [history.battle.clock.round + 1]
