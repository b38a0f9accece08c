"""Each spell, and how one is spoiled or let lapse."""

from dataclasses import replace

import pytest

from game.battle.orders import Refused
from tests.support import Game, cast, mage, man, move, rolls, shoot, strike, unit

Z, FAR = man("Z", (10, 5)), man("X", (29, 0))


def damage(game):
    return [(each.who, each.amount) for each in game.log("damage")]


def spells_left(game):
    return [spell.name for spell in game.battle.spells(game["M"])]


def asleep(game):
    return {figure.name for figure in game.battle.figures if figure.status.helpless}


@pytest.mark.parametrize(
    ("die", "roll", "spoiled"), [(1, 20, True), (1, 1, False), (2, 20, False), (3, 20, False)]
)
def test_only_an_earlier_hit_spoils_a_spell_and_it_is_lost(die, roll, spoiled):
    game = Game([mage("M", (9, 5), "shield")], [Z], {"M": rolls(4), "Z": rolls(die, hit=roll)})
    game.play(cast("M", "shield"), strike("Z", "M"))
    assert (bool(game.log("spoiled")), bool(game.log("cast")), spells_left(game)) == (
        spoiled,
        not spoiled,
        [],
    )


def test_a_failed_save_spoils_a_spell_even_if_it_does_no_harm():
    dice = {"M": rolls(6, save=1), "Z": rolls(1)}
    game = Game([mage("M", (0, 5), "shield")], [mage("Z", (10, 5), "fireball")], dice)
    fireball = game.battle.spells(game["Z"])
    fireball[0] = replace(game.battle.spells(game["M"])[0], name="hex", aim="foes", range=99, save="negates")
    assert game.play(cast("M", "shield"), cast("Z", "hex", "M")).when("spoiled") == [2] and not damage(game)


def test_one_who_has_been_hurt_cannot_begin_a_spell_that_round():
    game = Game([mage("M", (9, 5), "shield")], [Z], {"Z": rolls(1, hit=20)}).give(strike("Z", "M")).before(5)
    with pytest.raises(Refused, match="hurt"):
        game.give(cast("M", "shield"))


def test_a_caster_has_no_dexterity_bonus():
    game = Game([mage("M", (9, 5), "fireball", dex=15)], [Z], {"M": rolls(6), "Z": rolls(1)})
    assert game.play(cast("M", "fireball", to=(20, 5)), strike("Z", "M")).log("attack")[0].ac == 10


def test_an_area_is_placed_as_the_spell_completes():
    def burnt(**aim):
        game = Game([mage("M", (0, 5), "fireball")], [Z], {"M": rolls(6)})
        return bool(damage(game.play(cast("M", "fireball", *aim.pop("at", ()), **aim), move("Z", 20, 5))))

    assert burnt(at="Z") and not burnt(to=(10, 5))


@pytest.mark.parametrize(
    ("start", "reckless", "lapses"), [((9, 11), False, True), ((9, 11), True, False), ((9, 7), False, False)]
)
def test_a_spell_lapses_unspent_rather_than_catch_a_friend_whom_the_order_did_not_include(
    start, reckless, lapses
):
    game = Game([mage("M", (0, 5), "fireball"), man("B", start)], [Z])
    game.play(cast("M", "fireball", "Z", reckless=reckless), move("B", 9, 6))
    assert (spells_left(game), bool(game.log("damage", "B"))) == (["fireball"] * lapses, not lapses)


@pytest.mark.parametrize(("level", "darts"), [(1, 1), (2, 1), (3, 2), (5, 3)])
def test_magic_missile_never_misses_and_gives_a_dart_for_every_two_levels(level, darts):
    game = Game([mage("M", (0, 5), "magic missile", level=level)], [Z], {"M": rolls(damage=[4] * 3)})
    assert damage(game.play(cast("M", "magic missile", "Z"))) == [("Z", 5)] * darts


@pytest.mark.parametrize(("x", "reaches"), [(15, True), (16, False)])
def test_magic_missile_reaches_60_ft_and_10_a_level(x, reaches):
    game = Game([mage("M", (0, 5), "magic missile", level=1)], [man("Z", (x, 5))])
    assert bool(game.play(cast("M", "magic missile", "Z")).log("cast")) == reaches


def test_magic_missiles_targets_must_stand_within_a_10_ft_square():
    view = Game([mage("M", (0, 5), "magic missile")], [Z, man("Y", (11, 6)), man("X", (12, 5))]).view()
    assert not view.refusal(cast("M", "magic missile", "Z", "Y"))
    assert view.refusal(cast("M", "magic missile", "Z", "X"))


def shielded(foe):
    return Game([mage("M", (8, 5), "shield", level=1)], [foe], {"M": rolls(1, save=11)}).play(
        cast("M", "shield")
    )


@pytest.mark.parametrize(
    ("weapon", "order", "ac"), [("javelin", shoot, 2), ("sling", shoot, 3), ("club", strike, 4)]
)
def test_shield_gives_its_armour_class_for_five_rounds_a_level(weapon, order, ac):
    game = shielded(man("Z", (10, 5), weapon, ammo=9, ac=-10))
    game.play(order("Z", "M")).play().play().play().play()
    assert [each.ac for each in game.log("attack", "Z")] == [ac] * 4 + [10]


def test_shield_stops_magic_missiles_and_adds_1_to_saves():
    game = shielded(mage("Z", (20, 5), "magic missile", "fireball"))
    assert not damage(game.play(cast("Z", "magic missile", "M")))
    assert game.play(cast("Z", "fireball", "M")).log("save", "M", needed=12 - 1, saved=True)


def sleep_on(figures, faces, level=5):
    game = Game([mage("M", (2, 5), "sleep", level=level)], [*figures, FAR], {"M": rolls(1, effect=faces)})
    return game.play(cast("M", "sleep", to=(10, 5)))


def test_sleep_takes_4d4_of_the_weakest_within_15_ft_with_no_save():
    game = sleep_on([man(f"Z{x}", (x, 5)) for x in range(7, 15)], [1, 1, 1, 2])
    assert asleep(game) == {"Z8", "Z9", "Z10", "Z11", "Z12"} and not game.log("save")
    assert "Z14" not in asleep(sleep_on([man(f"Z{x}", (x, 5)) for x in range(7, 15)], [4] * 4))


def test_sleep_is_shared_between_strengths_weakest_first():
    # Two of the four that it could take use half of it, which leaves room for one wolf of two.
    crowd = [man("Y", (9, 5)), man("Z", (8, 5)), unit("wolf", "V", (10, 5)), unit("wolf", "W", (11, 5))]
    assert asleep(sleep_on(crowd, [1, 1, 1, 1, 2])) == {"Y", "Z", "V"}


def test_sleep_spares_the_undead_and_the_mighty_and_takes_an_ogre_half_the_time():
    crowd = [unit("skeleton", "S", (9, 5)), unit("ogre", "O", (10, 5)), unit("ogre", "G", (11, 5), level=5)]
    assert (asleep(sleep_on(crowd, [1])), asleep(sleep_on(crowd, [2]))) == (set(), {"O"})


def test_sleep_lasts_five_rounds_a_level():
    game = sleep_on([Z], [1] * 4, level=1).play().play().play()
    assert asleep(game) == {"Z"} and not asleep(game.play())


def test_fireball_burns_all_within_20_ft_for_a_d6_a_level_and_a_save_halves_it():
    red = [Z, man("Y", (14, 5)), man("X", (15, 5))]
    dice = {"M": rolls(damage=[1, 2, 3, 4, 5]), "Y": rolls(save=19), "Z": rolls(save=18)}
    game = Game([mage("M", (0, 5), "fireball")], red, dice).play(cast("M", "fireball", "Z"))
    assert damage(game) == [("Y", 7), ("Z", 15)]


def test_lightning_starts_where_it_is_aimed_and_runs_80_ft_away_from_the_caster():
    red = [Z, man("Before", (9, 5)), man("Beside", (15, 6)), man("Last", (25, 5)), man("Beyond", (26, 5))]
    game = Game([mage("M", (0, 5), "lightning bolt")], red).play(cast("M", "lightning bolt", "Z"))
    assert {who for who, _ in damage(game)} == {"Z", "Last"}


@pytest.mark.parametrize(("at", "lost", "healed"), [((1, 5), 10, [6]), ((1, 5), 2, [2]), ((2, 5), 10, [])])
def test_cure_light_wounds_heals_a_d8_by_touch_up_to_full(at, lost, healed):
    game = Game([unit("cleric", "M", (0, 5)), man("B", at)], [Z], {"M": rolls(1, damage=6)})
    game["B"].health.hp -= lost
    game.play(cast("M", "cure light wounds", "B"))
    assert [each.amount for each in game.log("heal", "B", segment=1 + 5)] == healed
