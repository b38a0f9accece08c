"""Where foes can be, and the chance of falling. The expected values are worked out by hand."""

from dataclasses import replace
from fractions import Fraction

import pytest

from game.analysis.danger import finish
from game.analysis.danger.falling import danger_of
from game.analysis.danger.model_choice import model_of
from game.analysis.danger.reach import threat_of, threat_of_all
from game.analysis.danger.wounds import Blow, fall_chance
from game.battle.orders import Act, Verb
from game.battle.viewers import view_of
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.records import Rider
from game.content.notation import Roll
from game.rules import saving_throws
from game.rules.attack import DamageRoll
from game.rules.manoeuvres.conditions import PRONE
from game.rules.mutations import add_condition
from tests.benchmarks.danger import RULES, situations
from tests.rules.balanced.helpers import built
from tests.support import (
    IN_SEGMENTS,
    Game,
    cast,
    charge,
    door,
    field,
    fighter,
    guard,
    mage,
    man,
    move,
    rolls,
    unit,
)


def danger(game, *orders):
    view = view_of(game.battle, "Blue")
    return finish(danger_of(view, game[orders[0].who], orders, view.rules.planned_steps(view, orders[-1])))


def winded(game, *names):
    """They have charged lately, and so cannot."""
    for name in names:
        game[name].status.charged_in = 0
    return game


def test_foes_who_walk_up_each_add_their_blow():
    game = winded(Game([man("A", (2, 5), hp=5)], [man("Y", (12, 5)), man("Z", (12, 6))]), "Y", "Z")
    found = danger(game, move("A", 4, 5))
    # Each needs 11. One d8 does 5 or more half the time, and two fail to on 6 rolls of 64.
    assert found.attackers == ("Y", "Z")
    assert found.falls == pytest.approx(1 / 2 * 1 / 2 + 1 / 4 * 58 / 64)


def test_under_classic_only_a_charge_brings_a_blow():
    game = Game([man("A", (2, 5), hp=5)], [man("Y", (12, 5))], rules="classic")
    assert danger(game, move("A", 3, 5)).falls == pytest.approx(12 / 20 * 1 / 2)  # it needs 11 − 2
    assert danger(winded(game, "Y"), move("A", 3, 5)).attackers == ()


def test_a_condition_of_the_foes_changes_its_roll():
    game = Game([man("A", (2, 5), hp=1)], [man("Y", (6, 5))])
    add_condition(game.battle, game["Y"], PRONE, 2)
    assert danger(game, move("A", 5, 5)).falls == pytest.approx(6 / 20)  # it needs 11 + 4


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_breaking_away_from_a_slow_foe_costs_one_blow_at_plus_four(rules):
    game = Game([man("A", (8, 5), hp=1)], [man("Y", (7, 5), move=1)], rules=rules)
    assert danger(game, move("A", 25, 5)).falls == pytest.approx((10 + 4) / 20)


def test_a_guard_strikes_at_one_who_runs_past():
    game = Game([man("A", (2, 5), hp=1)], [man("Y", (10, 6))]).play(Act("Y", Verb.STRIKE, guards=True))
    found = danger(game, move("A", 25, 5))
    assert (found.attackers, found.falls) == (("Y",), pytest.approx(14 / 20))


def test_a_charger_is_easier_to_hit():
    game = Game([man("A", (2, 5), hp=1, ac=5)], [man("Y", (9, 5))])
    assert danger(game, move("A", 8, 5)).falls == pytest.approx(5 / 20)  # it needs 21 − 5
    assert danger(game, charge("A", "Y")).falls == pytest.approx(6 / 20)


def test_an_archer_has_two_shots_but_none_through_a_wall():
    archer = man("Y", (12, 2), "long bow", move=1)
    game = Game([man("A", (4, 2), hp=1)], [archer], walls=[[(6, 5), (30, 5)], [(6, 5), (6, 12)]])
    assert danger(game, move("A", 5, 2)).falls == pytest.approx(1 - (1 / 2) ** 2)
    hidden = Game([man("A", (8, 8), hp=1)], [archer], walls=[[(0, 5), (30, 5)]])
    assert danger(hidden, move("A", 9, 8)).attackers == ()


def test_poison_and_paralysis_fell_whatever_the_hit_points():
    for kind, attacks in (("giant spider", 1), ("ghoul", 3)):
        game = Game([man("A", (2, 5))], [unit(kind, "Y", (6, 5))])
        hit = (21 - (game["Y"].profile.to_hit - 10)) / 20
        fails = (saving_throws.needed(game["A"], "death") - 1) / 20
        assert danger(game, move("A", 5, 5)).falls == pytest.approx(1 - (1 - hit * fails) ** attacks)


def test_a_drain_takes_no_hit_points_until_the_blows_of_its_exchange_have_landed():
    hero = Game([fighter("A", (2, 5), 2, hp=8)], [man("Y", (9, 5))])["A"]
    drain = Blow(1, DamageRoll(Roll(0, 1, 1), 0), (Rider("level drain", "drain"),))
    blow = Blow(11, DamageRoll(Roll(0, 1, 4), 0))
    # The touch leaves 7 hit points, and the drain then 3.
    assert (fall_chance(hero, [[drain, blow]]), fall_chance(hero, [[drain], [blow]])) == (0, 0.5)


def test_a_foe_that_has_acted_is_no_threat_for_the_rest_of_the_round():
    game = Game([man("A", (2, 5), hp=1)], [man("Y", (9, 5))]).before(3)
    assert danger(game, move("A", 8, 5)).attackers == ("Y",)
    game["Y"].status.spent = True
    assert danger(game, move("A", 8, 5)).attackers == ()


def test_under_balanced_it_counts_each_foes_next_turn():
    blue, red = built("B", (2, 4), "high-high-low"), built("R", (7, 4), "high-high-high")
    game = Game([blue], [red], {"Blue": rolls(6), "Red": rolls(1)}, rules="balanced")
    game["B"].health.hp = 1
    # Its one attack hits on 7, is evaded on 11, and must then beat a resistance of 6 with 2d6.
    assert danger(game, move("B", 6, 4)).falls == pytest.approx(21 / 36 * 33 / 36 * 21 / 36)
    assert danger(game, move("B", 3, 4)).attackers == ()  # it would spend that attack on getting there


@pytest.mark.parametrize("rules", RULES)
def test_the_chance_agrees_with_the_engine(rules):
    _, situation = next(each for each in situations(rules, 40) if 0.15 < each[1].predict().falls < 0.85)
    assert situation.simulate(range(100)) == pytest.approx(situation.predict().falls, abs=0.12)


def test_it_changes_nothing_and_ignores_the_foes_orders_and_dice():
    def found(seed, *orders):
        game = Game([man("A", (2, 5), hp=6)], [man("Y", (12, 5)), mage("Z", (14, 7), "sleep")], seed=seed)
        before = game.give(*orders).battle.snapshot()
        result = danger(game, move("A", 9, 5)), finish(threat_of_all(game.view(), game["A"]))
        assert game.battle.snapshot() == before
        return result

    assert found(1) == found(2, move("Y", 25, 5), cast("Z", "sleep", "A"))


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_the_bands_are_the_segments_in_which_the_engine_gets_there(rules):
    keys = {"walls": [[(8, 0), (8, 5)], [(8, 6), (8, 12)]], "doors": [door((8, 5), (8, 6))], "rules": rules}
    keys["rows"] = field(rough=[(11, y) for y in range(12)])
    for square in ((13, 5), (10, 3), (7, 5), (4, 5), (28, 9)):
        game = Game([man("A", (0, 0))], [man("Y", (14, 5))], **keys)
        band = finish(threat_of(game.view(), game["Y"])).bands[square]
        game.give(move("Y", *square)).until(lambda clock: game["Y"].at == square)  # noqa: B023
        assert game.battle.clock.segment == band, square


def test_under_balanced_the_bands_are_its_moves():
    game = Game([built("B", (0, 0))], [built("R", (14, 5), "low-low-med")], rules="balanced")
    bands = finish(threat_of(game.view(), game["R"])).bands
    assert [bands.get((x, 5)) for x in (10, 9, 6, 5)] == [1, 2, 2, None]  # two attacks, of 4 inches each


def test_lanes_go_to_those_whom_it_could_charge_or_shoot():
    blue = [man("A", (2, 2)), man("B", (2, 9))]
    game = Game(blue, [man("Y", (12, 2), "sling", "club")], walls=[[(0, 6), (30, 6)]])
    threat = finish(threat_of(game.view(), game["Y"]))
    assert [(each.target, len(each.path)) for each in threat.lanes] == [("A", 9), ("A", 0)]
    assert (5, 4) in threat.under_fire and (5, 7) not in threat.under_fire


def test_a_foes_attacks_and_special_attacks():
    red = [man("Y", (9, 5), "long bow", "club"), unit("brown bear", "Z", (20, 5))]
    game = Game([man("A", (2, 5), ac=5)], red)
    shot, blow = model_of(game.battle.rules).attacks_of(game.view(), game["Y"], game["A"])
    assert (shot.chance, shot.damage) == (Fraction(1, 4), "long bow: 2 shots of d6 damage")
    assert replace(blow, damage="") == replace(shot, label="Hits A", damage="")
    specials = model_of(game.battle.rules).special_attacks_of(
        game.view(), game["Z"], game["A"], default_catalogue()
    )
    assert specials == ["hug (2d6 more damage on a roll of 18 or more)"]


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_guards_hit_leaves_the_runner_in_reach_of_its_last_blow(rules):
    game = Game([man("A", (4, 4), hp=9)], [man("G", (7, 5))], rules=rules, options={"manoeuvres": True})
    found = danger(game.play(guard("G")), move("A", 29, 0))
    # The free blow needs 7, and the last one 11. One d8 cannot do 9, and two do on 36 rolls of 64.
    assert found.falls == pytest.approx(14 / 20 * 10 / 20 * 36 / 64)
