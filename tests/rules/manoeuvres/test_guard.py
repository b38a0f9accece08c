"""Guard and Protect."""

import pytest

from game.battle.components import Nerve
from game.battle.orders import Forfeit, Go, Refused
from game.rules import mutations, reach
from game.rules.morale import force_retreat
from tests.support import IN_SEGMENTS, Game, charge, guard, mage, man, move, rolls, strike, trip, unit

in_segments = pytest.mark.parametrize("rules", IN_SEGMENTS)
GUARD, RUNNER = man("G", (10, 5)), man("R", (4, 6))
PAST = move("R", 18, 6)


def game_of(rules, blue=(GUARD,), red=(RUNNER,), dice=None, **keys):
    return Game(list(blue), list(red), dice, rules=rules, options={"manoeuvres": True}, **keys)


@in_segments
def test_a_guard_strikes_a_runner_at_plus_4_and_a_hit_stops_it_for_the_round(rules):
    game = game_of(rules, dice={"G": rolls(hit=[7, 1])}).play(guard("G"), PAST)
    first = game.log("attack", "G")[0]
    assert (first.kind, first.needed, first.hit) == ("opportunity", 11 - 4, True)
    assert [(each.who, each.by) for each in game.log("stopped")] == [("R", "G")]
    assert game["R"].at == (9, 6)  # the first square from which a step brings it no nearer
    assert game["R"].rate == 12


@in_segments
def test_a_runner_that_is_missed_goes_on_and_is_struck_only_once(rules):
    game = game_of(rules, dice={"G": rolls(hit=6)}).play(guard("G"), PAST)
    assert len(game.log("attack")) == 1 and not game.log("stopped") and game["R"].at == (18, 6)


def test_under_classic_a_figure_that_is_not_on_guard_lets_a_runner_by():
    game = game_of("classic").play(strike("G"), PAST)
    assert not game.log("attack", kind="opportunity")


@in_segments
def test_the_blow_at_a_runner_is_free_and_the_guards_own_comes_last(rules):
    red = [RUNNER, man("S", (4, 4))]
    game = game_of(rules, red=red, dice={"G": rolls(1, hit=[20, 20, 1])})
    game.play(guard("G"), PAST, move("S", 18, 4))
    assert [each.kind for each in game.log("attack", "G")] == ["opportunity", "opportunity", "melee"]
    assert game.when("attack", "G", kind="melee") == [10]


@in_segments
@pytest.mark.parametrize("orders", [[charge("R", "G")], [Go("R", target="G")], [move("R", 9, 5)]])
def test_a_foe_that_comes_up_to_the_guard_is_not_running_past(rules, orders):
    game = game_of(rules).play(guard("G"), *orders)
    assert reach.in_contact(game.battle, game["R"], game["G"]) and not game.log("attack", kind="opportunity")


@in_segments
def test_a_charger_that_is_stopped_loses_its_blow(rules):
    blue = [GUARD, mage("W", (16, 6))]
    game = game_of(rules, blue, dice={"G": rolls(hit=20)}).play(guard("G"), charge("R", "W"))
    assert game.log("stopped", "R") and not game.log("attack", "R")


@in_segments
def test_a_wary_foe_stops_to_fight_rather_than_be_struck(rules):
    game = game_of(rules).play(guard("G"), move("R", 18, 6, wary=True))
    assert game["R"].at == (9, 6) and not game.log("attack", kind="opportunity")


@in_segments
def test_a_guard_stands_from_round_to_round_until_it_has_another_order(rules):
    game = game_of(rules, dice={"G": rolls(hit=20)}).play(guard("G")).play().play(PAST)
    assert [each.round for each in game.log("stopped")] == [3]
    game.play(strike("G", "R"))
    assert [(each.round, each.on) for each in game.log("guard")] == [(1, True), (4, False)]


@in_segments
def test_taking_the_order_back_ends_the_guard(rules):
    game = game_of(rules).play(guard("G")).play(Forfeit("G"), PAST)
    assert not game["G"].guarding and not game.log("stopped")


def test_a_guard_is_secret_until_the_dice_are_rolled():
    assert not game_of("revised").give(guard("G"))["G"].guarding


def test_a_guard_that_has_struck_a_runner_cannot_change_to_an_earlier_blow():
    game = game_of("revised", dice={"G": rolls(1, hit=20)}).give(guard("G"), PAST).before(4)
    with pytest.raises(Refused, match="stays on guard"):
        game.give(strike("G", "R"))


def test_changing_to_a_guard_after_the_roll_costs_a_segment_and_the_early_score():
    game = game_of("revised", red=[man("R", (9, 6))], dice={"G": rolls(1, hit=1)})
    game.give(strike("G", "R")).before(1).play(guard("G"), move("R", 11, 6))
    assert [(each.kind, each.segment) for each in game.log("attack", "G")] == [("melee", 10)]


def test_a_shaken_guard_no_longer_guards():
    game = game_of("revised").play(guard("G"))
    mutations.set_nerve(game.battle, game["G"], Nerve.FALLING_BACK)
    assert not game["G"].guarding


def test_a_blow_that_cannot_hurt_the_runner_does_not_stop_it():
    game = game_of("revised", red=[unit("wight", "R", (4, 6))], dice={"G": rolls(hit=20)})
    assert not game.play(guard("G"), PAST).log("stopped")


def test_a_fleeing_figure_that_is_stopped_does_not_surrender():
    game = game_of("revised", dice={"G": rolls(hit=[20, 1])}).give(guard("G"), PAST).before(5)
    game.battle.set_nerve(game["R"], Nerve.FLEEING)
    force_retreat(game.battle, game["R"])
    assert game["R"].fighting and game.battle.movement(game["R"]).go.leave


@in_segments
def test_a_protector_goes_to_its_friends_side_toward_the_foe_and_keeps_up(rules):
    game = game_of(rules, [GUARD, mage("W", (14, 9))], [man("R", (0, 9))]).play(guard("G", ward="W"))
    assert game["G"].at == (13, 9)
    game.play(move("W", 20, 9))
    assert game["G"].at == (19, 9) and game["G"].guarding


def test_a_protector_whose_friend_has_fallen_still_guards():
    blue, red = [GUARD, mage("W", (11, 5), hp=1)], [man("R", (12, 5))]
    game = game_of("revised", blue, red, {"R": rolls(1, hit=20)}).play(guard("G", ward="W"), strike("R", "W"))
    act = game.battle.plan(game["G"]).act
    assert not game["W"].fighting and act.guards and act.ward is None


@pytest.mark.parametrize(
    ("order", "why"),
    [(guard("G", ward="R"), "only a friend"), (guard("G", ward="G"), "only a friend"),
     (guard("G", ward="Nobody"), "nobody called"), (strike("G", "R", guards=True), "takes no target")],
)  # fmt: skip
def test_a_bad_order_is_refused(order, why):
    assert why in game_of("revised").view().refusal(order)


@pytest.mark.parametrize(("rules", "allowed"), [("revised", True), ("classic", False), ("balanced", False)])
def test_manoeuvres_are_on_by_default_only_under_revised(rules, allowed):
    game = Game([GUARD], [man("R", (11, 5))], rules=rules)
    views = [game.view(side) for side in ("Blue", "Red")]
    assert any(not view.refusal(guard(view.own[0].name)) for view in views) == allowed


def wizard_bitten(rules, seed, order):
    """Three fighters stand a square apart, 15 ft in front of a wizard for whom three wolves are making."""
    line = [unit("fighter", f"F{y}", (12, y), level=3, hp=30) for y in (3, 5, 7)]
    wolves = [unit("wolf", f"Wolf {y}", (2, y)) for y in (4, 5, 6)]
    game = game_of(rules, [*line, mage("W", (16, 5))], wolves, seed=seed)
    game.give(*(order(each["name"]) for each in line))
    game.play(*(charge(each["name"], "W") for each in wolves))
    return len(game.log("attack", target="W"))


@in_segments
def test_a_line_of_guards_shields_a_wizard_from_wolves(rules):
    """Each wolf passes two guards, who hit it on 18 - 7 - 4 = 7: only 0.3 × 0.3 of them should get by."""
    guarded, open_line = (
        sum(wizard_bitten(rules, seed, order) for seed in range(20)) for order in (guard, strike)
    )
    assert guarded <= 0.2 * 60 and open_line >= 0.5 * 60


def test_a_protector_whose_friend_has_fallen_may_move_in_the_same_round():
    blue, red = [GUARD, mage("W", (11, 5), hp=1)], [man("R", (12, 5), "dagger")]
    game = game_of("revised", blue, red, {"R": rolls(1, hit=20)})
    game.give(guard("G", ward="W"), strike("R", "W")).before(3).play(move("G", 2, 2))
    assert not game["W"].fighting and game["G"].at == (2, 2)


def test_under_classic_backing_away_from_a_guard_is_safe_but_backing_past_it_is_not():
    def blows(start, to):
        game = game_of("classic", red=[man("R", start)]).play(guard("G"))
        return len(game.play(move("R", *to, backing=True)).log("attack", kind="opportunity"))

    assert (blows((9, 5), (3, 5)), blows((9, 6), (15, 6))) == (0, 1)


@in_segments
def test_a_path_warns_of_a_guard_unless_it_is_making_for_that_guard(rules):
    game = game_of(rules, red=[man("R", (8, 6))]).play(guard("G"))
    view = game.view("Red")

    def warned(order):
        return {name for step in view.rules.planned_steps(view, order) for name in step.provokes}

    assert (warned(PAST), warned(Go("R", target="G"))) == ({"G"}, set())


@in_segments
def test_a_tripped_guard_stops_nobody_until_it_is_up_and_then_guards_again(rules):
    red, dice = [RUNNER, man("T", (11, 4))], {"T": rolls(1, hit=[20, 1, 1]), "G": rolls(hit=[1, 20])}
    game = game_of(rules, red=red, dice=dice).play(guard("G"), trip("T", "G"))
    assert not game.play(PAST).log("attack", kind="opportunity")
    assert game.play(move("R", 4, 6)).log("stopped", "R")
