from dataclasses import replace

import pytest

from game.battle.components import Nerve
from game.match.setup import Match
from tests.ai.arena import fight, figure, logged, post, reasons, scenario


def targets(battle, who, kind=None):
    return [each.target for each in logged(battle, "attack", who) if kind in (None, each.kind)]


def test_the_bold_charge_the_nearest_foe():
    battle = fight([figure("Hal", "fighter", [2, 5])], [post("Near", [10, 5]), post("Far", [16, 5])])
    assert ("charge", 2) in logged(battle, "attack", "Hal")[0].bonuses
    assert "It charged Near, the nearest foe." in reasons(battle, "Hal")


def test_the_mindless_walk_and_do_not_charge():
    battle = fight([figure("Bones", "skeleton", [2, 5])], [post("Near", [10, 5]), post("Far", [16, 5])])
    assert not logged(battle, "charge")
    assert targets(battle, "Bones") == ["Near"]
    assert "mindless" in reasons(battle, "Bones")


def test_an_animal_goes_for_the_weakest():
    foes = [post("Strong", [10, 4], hp=30), post("Weak", [11, 8], hp=4)]
    assert targets(fight([figure("Wolf", "wolf", [2, 5])], foes), "Wolf") == ["Weak"]


@pytest.mark.parametrize(("temperament", "shoots"), [("savage", True), ("skirmisher", False)])
def test_only_the_savage_shoot_into_a_melee(temperament, shoots):
    archer = figure("Archer", "orc", [2, 5], weapons=["short bow"], temperament=temperament)
    battle = fight([archer, figure("Friend", "fighter", [9, 5], hp=99)], [post("Foe", [10, 5])])
    assert bool(targets(battle, "Archer", "missile")) == shoots


def test_even_the_savage_take_a_clear_shot_first():
    side = [figure("Archer", "orc", [2, 5], weapons=["short bow"]), figure("Friend", "fighter", [9, 5])]
    battle = fight(side, [post("Busy", [10, 5]), post("Clear", [14, 0])])
    assert set(targets(battle, "Archer", "missile")) == {"Clear"}


@pytest.mark.parametrize(("temperament", "target"), [("savage", "Runner"), ("bold", "Stander")])
def test_only_pursuers_run_down_those_who_flee(temperament, target):
    hunter = figure("Hunter", "orc", [8, 5], temperament=temperament)
    battle = Match(scenario([hunter], [figure("Runner", "kobold", [11, 5]), post("Stander", [1, 5])])).start()
    battle.set_nerve(battle.figure("Runner"), Nerve.FLEEING)
    battle.advance(1)
    assert targets(battle, "Hunter")[0] == target


def test_a_skirmisher_takes_cover_and_shoots_from_it():
    archer = figure("Archer", "bandit", [3, 3], weapons=["short bow"], hp=99)
    foe = post("Foe", [20, 5], weapons=["long bow"])
    battle = fight([archer], [foe], extra="low_walls = [[[5, 4], [5, 7]]]", rounds=2)
    assert "It took cover from Foe." in reasons(battle, "Archer")
    assert ("cover", -4) in logged(battle, "attack", "Foe")[-1].ac_terms
    assert logged(battle, "attack", "Archer")[-1].round == 2
    assert all(move.round == 1 for move in logged(battle, "move"))


def test_the_drilled_set_spears_against_a_charge():
    battle = fight([figure("Spear", "man-at-arms", [2, 5], hp=99)], [figure("Orc", "orc", [12, 5], hp=99)])
    assert [each.who for each in logged(battle, "attack")] == ["Spear", "Orc"]
    assert "set its weapon" in reasons(battle, "Spear")


def test_the_drilled_march_at_the_rate_of_the_slowest():
    rank = [figure("Slow", "man-at-arms", [0, 4]), figure("Quick", "man-at-arms", [0, 6], armour="leather")]
    battle = fight(rank, [post("Foe", [23, 5])])
    columns = [[move.to[0] for move in logged(battle, "move", who)][:2] for who in ("Slow", "Quick")]
    assert all(abs(slow - quick) <= 1 for slow, quick in zip(*columns, strict=True))


def test_the_drilled_shoot_at_casters():
    archer = figure("Archer", "man-at-arms", [2, 5], weapons=["long bow"])
    mage = figure("Mage", "magic-user", [16, 9], spells=[], move=0)
    battle = fight([archer], [post("Near", [8, 2]), mage])
    assert targets(battle, "Archer")[0] == "Mage"
    assert "casters come first" in reasons(battle, "Archer")


def test_two_drilled_lines_do_not_wait_for_each_other():
    battle = fight(
        [figure("Left", "man-at-arms", [2, 5])], [figure("Right", "man-at-arms", [12, 5])], rounds=2
    )
    assert logged(battle, "attack")


def test_a_caster_falls_back_behind_its_front_rank():
    side = [figure("Mage", "magic-user", [8, 5]), figure("Guard", "man-at-arms", [6, 7], move=1)]
    battle = fight(side, [post("Foe", [16, 5])])
    assert battle.figure("Mage").at[0] < 6
    assert logged(battle, "cast", "Mage")


@pytest.mark.parametrize(("hp", "casts"), [(40, False), (20, True)])
def test_a_caster_casts_in_melee_only_when_desperate(hp, casts):
    mage = figure("Mage", "magic-user", [8, 5], hp=40, spells=["magic missile"])
    battle = Match(
        scenario([mage, figure("Guard", "fighter", [0, 0], move=1)], [post("Foe", [9, 5])])
    ).start()
    battle.figure("Mage").health.hp = hp
    battle.advance(1)
    assert bool(logged(battle, "casting", "Mage")) == casts


def test_a_figure_throws_its_only_weapon_only_when_it_means_to_run():
    match = Match(
        scenario([figure("Kob", "kobold", [10, 5], weapons=["spear"], move=1)], [post("Foe", [13, 5])])
    )
    for nerve, throws in ((Nerve.STEADY, False), (Nerve.FLEEING, True)):
        battle = replace(match, seed=1).start()
        battle.set_nerve(battle.figure("Kob"), nerve)
        battle.advance(1)
        assert bool(targets(battle, "Kob", "missile")) == throws
