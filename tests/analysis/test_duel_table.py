import math
import random
from itertools import pairwise, product

import pytest

from game.analysis.duel_table import KNIGHT, SWASHBUCKLER, duel_chance, duel_odds, headlines, mean_odds
from game.analysis.simulation import play_battles
from game.content.catalogue.builds import BUILDS, LEVELS, Build, BuildNumbers
from game.match.setup import Match
from game.rules.balanced.build_numbers import TUNED, WRITTEN, numbers
from game.rules.balanced.chances import injuries
from tests.support import field, scenario

CARDS = pytest.mark.parametrize("card", [WRITTEN, TUNED], ids=["written", "tuned"])


def odds(card, one, other):
    return duel_odds(card)[BUILDS.index(one)][BUILDS.index(other)]


def test_the_known_figures_for_the_card_as_written():
    found = headlines(WRITTEN)
    assert [
        (each.build.name, each.foe and each.foe.name, f"{each.chance:.{places}%}")
        for each, places in [
            (found.swashbuckler, 3),
            (found.weakest, 1),
            (found.strongest, 1),
            (found.most_lopsided, 1),
        ]
    ] == [
        ("low-low-med", "high-high-med", "46.263%"),
        ("low-med-low", None, "19.5%"),
        ("med-low-high", None, "76.1%"),
        ("med-high-low", "low-med-low", "95.5%"),
    ]


def test_a_duel_to_the_first_hit_is_a_geometric_series():
    """Any hit fells, and 13 cannot be rolled to evade it. Of 36 rolls, 21 make 7 and 6 make 10."""
    good, poor = (BuildNumbers(1, 1, 1, 0, 0, accuracy, 13, 1) for accuracy in (7, 10))
    hit, missed = 21 / 36, 30 / 36
    going_first = hit / (1 - (1 - hit) * missed)
    assert duel_chance(good, poor) == pytest.approx((going_first + missed * going_first) / 2, abs=1e-12)


def falls(attacker, target, turns=1500):
    """The chance that a target which never strikes back falls on each turn."""
    turn = [
        float(each) for each in injuries(attacker, target, attacker.attacks, target.defences, target.power)
    ]
    hurt = [1.0] + [0.0] * (target.power - 1)
    for _ in range(turns):
        after = [sum(hurt[was] * turn[now - was] for was in range(now + 1)) for now in range(target.power)]
        yield sum(hurt) - sum(after)
        hurt = after


def race(one, other):
    """Another way to the same figure: whoever needs fewer turns wins, and the coin settles a tie."""
    wins, standing = 0.0, 1.0
    for fells, is_felled in zip(falls(one, other), falls(other, one), strict=True):
        wins += fells * (standing - is_felled / 2)
        standing -= is_felled
        if standing < 1e-14:
            break
    return wins


@CARDS
def test_the_table_agrees_with_a_race_between_the_two(card):
    for one, other in zip(BUILDS, random.Random(1).sample(BUILDS, len(BUILDS)), strict=True):
        expected = race(numbers(one, card), numbers(other, card))
        assert odds(card, one, other) == pytest.approx(expected, abs=1e-12)


def test_any_numbers_agree_with_the_race():
    pick = random.Random(2).randint
    spans = [(1, 4), (1, 4), (1, 3), (0, 3), (0, 4), (3, 9), (7, 12), (1, 12)]
    for _ in range(25):
        one, other = (BuildNumbers(*(pick(*span) for span in spans)) for _ in range(2))
        assert duel_chance(one, other) == pytest.approx(race(one, other), abs=1e-12)
        assert duel_chance(one, one) == pytest.approx(0.5, abs=1e-12)


def wins(card, one, other, duels):
    """Played by the real engine, with `instinct` on both sides."""
    sides = [
        {
            "name": name,
            "figures": [{"unit": "fighter", "at": [x, 1], "build": build.name, "advantage": "charge"}],
        }
        for name, x, build in (("One", 1, one), ("Other", 2, other))
    ]
    setting = scenario(sides, field(4, 3), rules="balanced", max_rounds=1000)
    seed = BUILDS.index(one) * len(BUILDS) + BUILDS.index(other)
    return play_battles(
        Match(setting, seed, options={"tuned": card is TUNED}).with_ai_only(), range(duels)
    ).wins["One"]


def standard_errors(card, pairs, duels):
    """How far the wins in play are from the table's, over all the pairs."""
    chances = [odds(card, *pair) for pair in pairs]
    surplus = sum(wins(card, *pair, duels) for pair in pairs) - duels * sum(chances)
    return abs(surplus) / math.sqrt(duels * sum(chance * (1 - chance) for chance in chances))


@CARDS
def test_the_engine_agrees_on_the_swashbuckler_and_the_knight(card):
    assert standard_errors(card, [(SWASHBUCKLER, KNIGHT)], 150) < 3


@CARDS
def test_the_engine_agrees_on_every_build_against_its_worst_foe(card):
    """All are underdogs, so an engine that ignored the builds would be far out."""
    pairs = [(one, min(BUILDS, key=lambda other: odds(card, one, other))) for one in BUILDS]
    assert standard_errors(card, pairs, 15) < 3


def test_tuned_builds_are_near_even_against_the_field():
    assert all(0.45 <= mean <= 0.55 for mean in mean_odds(TUNED))


def test_no_tuned_pair_is_lopsided():
    assert all(0.3 <= chance <= 0.7 for row in duel_odds(TUNED) for chance in row)


def test_the_tuned_swashbuckler_and_knight_are_even():
    assert 0.48 <= odds(TUNED, SWASHBUCKLER, KNIGHT) <= 0.52


def blow(figure):
    """A d6 that is rolled again on a 6 is rolled 6/5 times on average."""
    return figure.dice * 6 / 5 * (3.5 + figure.each_die)


@CARDS
def test_fast_builds_have_more_attacks_and_heavy_ones_hit_harder(card):
    assert numbers(SWASHBUCKLER, card).attacks > numbers(KNIGHT, card).attacks
    for (less, more), other, skill in product(pairwise(LEVELS), LEVELS, LEVELS):
        light, heavy = (numbers(Build(level, other, skill), card) for level in (less, more))
        assert light.attacks >= heavy.attacks
        assert blow(light) < blow(heavy)
        light, heavy = (numbers(Build(other, level, skill), card) for level in (less, more))
        assert light.attacks >= heavy.attacks
        assert light.resistance < heavy.resistance


@CARDS
def test_skill_is_bought_with_power(card):
    for (less, more), damage, resistance in product(pairwise(LEVELS), LEVELS, LEVELS):
        strong, skilled = (numbers(Build(damage, resistance, level), card) for level in (less, more))
        assert strong.power > skilled.power
        assert strong.accuracy + strong.evasion > skilled.accuracy + skilled.evasion
