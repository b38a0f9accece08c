"""What harms a monster, what changes it, and how it moves."""

import pytest

from game.battle.components import Fate
from game.match.harm_warnings import invulnerable_foes
from game.rules import saving_throws
from tests.rules.magic.helpers import after, left, under
from tests.rules.monsters.helpers import B, mauled, meeting, struck, wounds
from tests.support import Game, cast, field, fighter, man, move, rolls, shoot, strike, unit


def blasted(kind, spell, **own):
    """By a magic-user of level 5, who rolls 4 on every die."""
    dice = {"M": rolls(damage=[4] * 9), "Z": rolls(save=1, effect=[3, 3])}
    return after(spell, "Z", red=[unit(kind, "Z", (15, 5), **{"hp": 40} | own)], own={"level": 5}, dice=dice)


@pytest.mark.parametrize(
    ("kind", "weapon", "done"),
    [
        ("stone golem", "dagger +1", 0),
        ("stone golem", "dagger +2", 5),
        ("clay golem", "dagger +3", 0),
        ("clay golem", "club", 0),
        ("clay golem", "club +1", 4),
        ("mummy", "club", 0),
        ("mummy", "club +1", 2),
        ("shambling mound", "club", 1),
    ],
)
def test_some_need_a_better_weapon_or_take_half(kind, weapon, done):
    assert struck(kind, weapon, roll=3)["Z"].health.hp == 30 - done


def test_fire_only_slows_a_flesh_golem_and_other_spells_fail():
    game = blasted("flesh golem", "fireball")
    assert not wounds(game, "Z") and game["Z"].status.afflictions[0].until == 6
    assert blasted("flesh golem", "magic missile").log("immune", "Z")


def test_lightning_heals_a_flesh_golem_a_point_a_die():
    assert blasted("flesh golem", "lightning bolt", hp="10/40")["Z"].health.hp == 15


def test_lightning_gives_a_mound_a_hit_die():
    mound = blasted("shambling mound", "lightning bolt")["Z"]
    assert (mound.profile.hit_dice.dice, mound.health.hp, mound.health.full) == (9, 43, 43)


def test_cold_slows_a_cube_and_does_4_at_most():
    game = blasted("gelatinous cube", "cone of cold")
    assert wounds(game, "Z") == [4] and under(game, "Z") == ["slowed"]


def parts(game, kind):
    return [each for each in game.battle.figures if each.profile.unit == kind]


def test_lightning_splits_a_jelly_into_parts_that_do_half_damage():
    game = blasted("ochre jelly", "lightning bolt", hp=31)
    assert sorted(each.health.hp for each in parts(game, "ochre jelly")) == [15, 16]
    assert all(each.conditions[0].half_damage for each in parts(game, "ochre jelly"))


@pytest.mark.parametrize(("hp", "after_a_blow"), [(30, [15, 15]), (9, [9])])
def test_a_blow_only_splits_a_pudding(hp, after_a_blow):
    game = struck("black pudding", "long sword +2", hp=hp)
    assert [each.health.hp for each in parts(game, "black pudding")] == after_a_blow


@pytest.mark.parametrize("kind", ["black pudding", "stone golem", "fire elemental"])
def test_the_author_is_warned_of_a_foe_that_nothing_can_hurt(kind):
    game = Game([fighter("B", (0, 0), 9, "long sword +1")], [unit(kind, "Z", (9, 5))])
    assert list(invulnerable_foes(game.match.scenario)) == ["Blue"]


@pytest.mark.parametrize(("weapon", "kept"), [("long sword", False), ("club", True)])
def test_an_ooze_eats_a_metal_weapon(weapon, kept):
    game = struck("grey ooze", weapon, roll=3)
    assert wounds(game, "Z") == [3] and (game["B"].gear.in_hand.name == weapon) == kept
    assert bool(game.view().refusal(strike("B", "Z", using=weapon))) != kept


def test_a_hydra_loses_a_bite_for_every_8_points():
    hero, dice = fighter("B", (9, 5), 4, "two-handed sword", hp=99), rolls(1, hit=[20, 1], damage=[6, 6, 5])
    game = meeting("hydra", hero, B=dice).play(strike("B", "Z"))
    bites = len(game.log("attack", "Z"))
    assert game["Z"].health.hp == 56 - 17 and len(game.play(strike("Z", "B")).log("attack", "Z")) - bites == 5


def test_a_greater_hydra_has_more_heads_and_bites_harder():
    own = meeting("hydra", own={"level": 13})["Z"].profile
    assert (own.blows, str(own.weapons[-1].damage)) == (13, "d12")


def test_a_vampire_becomes_mist_at_0_and_does_not_rise():
    game = struck("vampire", "long sword +1", hp=3).play().play()
    assert game.log("power", "Z", power="mist") and game["Z"].status.fate is Fate.DOWN


def test_sunlight_destroys_a_vampire_in_ten_rounds():
    game = meeting("vampire", B | {"at": (0, 9)}, keys={"sunlight": True})
    for _ in range(11):
        game.play()
    assert game.log("down", "Z", round=10)


@pytest.mark.parametrize(("hp", "bonus"), [(40, 0), (50, 1), (80, 4), (400, 4)])
def test_a_dragon_saves_better_for_each_hit_point_a_die_over_4(hp, bonus):
    assert saving_throws.needed(meeting("red dragon", own={"hp": hp})["Z"], "spell") == 11 - bonus


def test_a_unit_may_save_as_a_class():
    units = {"seer": {"hit_dice": "2", "saves_as": ["fighter", 10], "temperament": "bold"}}
    assert meeting("seer", keys={"units": units})["Z"].profile.saves == (8, 9, 10, 9, 11)


@pytest.mark.parametrize(("dexterity", "penalty"), [(12, True), (13, False)])
def test_a_bat_is_hard_to_shoot_without_dexterity(dexterity, penalty):
    game = meeting("giant bat", man("B", (2, 5), "short bow", dex=dexterity)).play(shoot("B", "Z"))
    assert (("flitting", -3) in game.log("attack", "B")[0].bonuses) == penalty


def test_a_winter_wolfs_breath_returns_after_ten_rounds():
    game = meeting("winter wolf", B | {"at": (7, 5)}).play(cast("Z", "freezing breath", "B"))
    assert [bool(left(game.play(), "Z")) for _ in range(9)] == [False] * 8 + [True]


def test_a_giant_throws_its_own_rocks_and_catches_anothers():
    dice = {"Z": rolls(hit=[20, 20], damage=[10] * 3), "B": rolls(effect=[41, 40])}
    game = Game([unit("frost giant", "B", (0, 5))], [unit("stone giant", "Z", (27, 5))], dice)
    assert wounds(game.play(shoot("Z", "B")).play(shoot("Z", "B"))) == [30] and game.log("catch", "B")


def test_a_berserker_strikes_twice():
    assert len(mauled("berserker").log("attack", "Z")) == 2


@pytest.mark.parametrize(("kind", "segment"), [("crocodile", 4), ("zombie", 15)])
def test_water_does_not_slow_a_swimmer(kind, segment):
    """90 ft, at 24 ft a segment, or at 12 with every step doubled."""
    rows = field(20, 3, water=[(x, y) for x in range(20) for y in range(3)])
    game = Game([man("B", (19, 2))], [unit(kind, "Z", (0, 0))], rows=rows).play(move("Z", 18, 0)).play()
    last = game.log("move", "Z")[-1]
    assert 10 * (last.round - 1) + last.segment == segment


def test_a_fire_elemental_cannot_cross_water():
    rows = field(water=[(5, y) for y in range(12)])
    game = Game([man("B", (19, 2))], [unit("fire elemental", "Z", (0, 0))], rows=rows)
    assert game.play(move("Z", 9, 0))["Z"].at[0] < 5


def test_a_wererat_calls_rats():
    game = meeting("wererat", B | {"at": (2, 9)}, Z=rolls(effect=[1, 2, 3])).play(
        cast("Z", "call rats", to=(11, 6))
    )
    assert len(parts(game.play(), "giant rat")) == 5


def test_a_pudding_that_is_split_as_it_moves_keeps_its_square():
    game = meeting("black pudding", own={"hp": 30}, B=rolls(hit=20)).play(strike("B", "Z"), move("Z", 16, 5))
    assert len({each.at for each in parts(game, "black pudding")}) == 2


def test_nobody_splits_a_pudding_without_an_order():
    assert not meeting("black pudding", B | {"hp": 200}, own={"hp": 30}).play().play().log("attack", "B")


@pytest.mark.parametrize(("kind", "words"), [("black pudding", "splits"), ("grey ooze", "will eat")])
def test_the_odds_card_warns_of_what_a_blow_would_do(kind, words):
    view = meeting(kind, own={"hp": 30}).view()
    assert any(words in note for note in view.rules.forecast(view, strike("B", "Z")).notes)


def test_an_ooze_eats_only_the_dagger_that_struck_it():
    hero = fighter("B", (9, 5), 4, "dagger", "dagger")
    game = meeting("grey ooze", hero, {"hp": 30}, B=rolls(hit=20)).play(strike("B", "Z"))
    assert game["B"].gear.ammo["dagger"] == 1
