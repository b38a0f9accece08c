"""Instinct where declarations bind, and psionic duels."""

from collections import Counter

import pytest

from game.ai import instinct, levels
from tests.ai.arena import casts, fight, figure, logged, post, reasons
from tests.support import IN_SEGMENTS


def classic(a, b, **more):
    return fight(a, b, rules="classic", **more)


def test_a_mind_is_asked_once_a_round(monkeypatch):
    asked = Counter()

    def spy(view, thinker):
        asked[thinker.name] += 1
        return instinct.think(view, thinker)

    monkeypatch.setitem(levels.AI_LEVELS, "instinct", levels.AI_LEVELS["instinct"]._replace(think=spy))
    classic([figure("Orc", "orc", [2, 5], hp=50)], [post("Foe", [9, 5])], rounds=3)
    assert asked["Orc"] == 3


@pytest.mark.parametrize("unit", ["orc", "man-at-arms"])
def test_it_charges_from_afar_since_walking_up_brings_no_blow(unit):
    battle = classic([figure("It", unit, [1, 5], move=9)], [post("Foe", [22, 5])])
    assert logged(battle, "attack", "It")


def test_a_caster_backs_out_of_melee_and_draws_no_blow():
    party = [
        figure("Mage", "magic-user", [10, 5], hp=50, spells=["shield"], weapons=["dart"]),
        figure("Guard", "fighter", [10, 6], hp=50),
    ]
    battle = classic(party, [post("Foe", [11, 5])])
    assert "fell back" in reasons(battle, "Mage")
    assert all(each.kind != "opportunity" for each in logged(battle, "attack"))


def test_a_caster_stands_to_cast():
    party = [
        figure("Mage", "magic-user", [10, 5], spells=["magic missile"]),
        figure("Guard", "fighter", [5, 5]),
    ]
    battle = classic(party, [post("Foe", [15, 5])])
    assert casts(battle, "Mage") and not logged(battle, "move", "Mage")


def test_an_archer_shoots_at_the_foe_that_no_friend_is_making_for():
    party = [figure("Archer", "bandit", [2, 5], weapons=["short bow"]), figure("Guard", "fighter", [4, 4])]
    battle = classic(party, [post("Near", [10, 4]), post("Far", [16, 9])])
    assert {each.target for each in logged(battle, "attack", "Archer")} == {"Far"}


def adept(name, at, points=100):
    return figure(name, "magic-user", at, level=5, hp=40, spells=[], psionic=points)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_duellists_close_to_range_and_vary_their_modes(rules):
    battles = [
        fight([adept("A1", [0, 5])], [adept("B1", [23, 5])], rounds=4, rules=rules, seed=s) for s in range(8)
    ]
    duels = [each for battle in battles for each in logged(battle, "psionic")]
    assert len(duels) >= 40 and not any(logged(battle, "attack") for battle in battles)
    assert len({each.attack for each in duels}) >= 4 and len({each.defence for each in duels}) >= 4


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_duellist_keeps_within_its_points_and_then_fights(rules):
    battle = fight([adept("A1", [8, 5], 4)], [post("B1", [12, 5], psionic=1)], rounds=4, rules=rules)
    duels = [each.attack for each in logged(battle, "psionic", "A1")]
    assert duels == ["mind thrust"] and logged(battle, "attack", "A1")
