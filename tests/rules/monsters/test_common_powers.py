"""Poison, paralysis, drain, regeneration, breath and flight. The expected numbers are the book's."""

import pytest

from tests.rules.magic.helpers import after, damage, last_round_of, left, under
from tests.rules.monsters.helpers import B, mauled, meeting, struck
from tests.support import Game, cast, field, fighter, mage, man, move, rolls, shoot, strike, unit


@pytest.mark.parametrize(("save", "alive"), [(13, True), (12, False)])
def test_a_spiders_bite_kills_unless_one_saves(save, alive):
    assert mauled("giant spider", save=save)["B"].fighting == alive


def test_a_spiders_web_holds_the_weak_for_longer_and_speeds_the_spider():
    game = meeting("giant spider", B | {"str": 15}, B=rolls(save=[1] + [20] * 9)).play(
        cast("Z", "spider web", "B")
    )
    assert (game["B"].rate, game["Z"].rate) == (0, 12)
    assert last_round_of(game, "B", "stuck") == 2 + 2


def test_a_ghoul_paralyses_for_3d4_turns_but_not_an_elf():
    assert mauled("ghoul", effect=[1, 1, 2])["B"].status.afflictions[0].until == 40
    assert mauled("ghoul", save=13)["B"].able and mauled("ghoul", B | {"traits": ["elf"]})["B"].able


@pytest.mark.parametrize("kind", ["wight", "wraith"])
def test_a_level_is_drained_with_its_hit_points(kind):
    game = mauled(kind, fighter("B", (9, 5), 5), damage=1)
    assert game.log("drain", "B", level=4, hp=39, full=40)
    assert (game["B"].profile.to_hit, game["B"].profile.saves[0]) == (18, 13)


def test_one_with_no_level_to_lose_dies():
    assert mauled("wight", man("B", (9, 5))).log("down", "B")


@pytest.mark.parametrize(
    ("kind", "weapon", "done"),
    [
        ("wight", "dagger", 0),
        ("wight", "silver dagger", 4),
        ("wight", "dagger +1", 5),
        ("wraith", "dagger", 0),
        ("wraith", "silver dagger", 2),
        ("wraith", "dagger +1", 5),
        ("skeleton", "dagger", 2),
        ("skeleton", "club", 4),
    ],
)
def test_some_foes_need_the_right_weapon(kind, weapon, done):
    assert struck(kind, weapon)["Z"].health.hp == 30 - done


@pytest.mark.parametrize(
    ("kind", "healed"), [("troll", [(4, 3), (5, 2)]), ("ogre mage", [(n, 1) for n in range(1, 6)])]
)
def test_regeneration(kind, healed):
    game = after(
        "magic missile",
        "Z",
        red=[unit(kind, "Z", (15, 5), hp=30)],
        own={"level": 1},
        dice={"M": rolls(damage=4)},
    )
    for _ in range(5):
        game.play()
    assert [(each.round, each.amount) for each in game.log("heal")] == healed


def test_a_troll_does_not_regain_what_fire_has_taken():
    game = after("fireball", "Z", red=[unit("troll", "Z", (15, 5), hp=99)])
    assert not game.play().play().play().play().log("heal")


@pytest.mark.parametrize(("hit", "hugs"), [([18, 1, 1], 1), ([17, 17, 20], 0)])
def test_a_bear_hugs_on_a_paws_18(hit, hugs):
    assert len(mauled("brown bear", hit=hit).log("damage", note="hug")) == hugs


def test_a_bear_fights_on_for_d4_rounds_down_to_minus_8():
    def shot(hp):
        red, dice = (
            [unit("brown bear", "Z", (15, 5), hp=hp)],
            {"M": rolls(damage=[4, 4]), "Z": rolls(effect=2)},
        )
        return after("magic missile", "Z", red=red, own={"level": 3}, dice=dice)

    assert shot(1).log("down", round=1) and shot(2).play().play().log("down", round=3)


@pytest.mark.parametrize(("roll", "ill"), [(5, ["diseased"]), (6, [])])
def test_one_rat_bite_in_twenty_carries_disease(roll, ill):
    assert under(mauled("giant rat", effect=roll), "B") == ill


@pytest.mark.parametrize(("roll", "done"), [(30, []), (31, [("B", 11)])])
def test_a_giant_throws_rocks_and_may_catch_them(roll, done):
    dice = {"Z": rolls(hit=20, damage=[5, 6]), "B": rolls(effect=roll)}
    game = Game([unit("hill giant", "B", (0, 5))], [unit("hill giant", "Z", (27, 5))], dice)
    assert damage(game.play(shoot("Z", "B"))) == done


@pytest.mark.parametrize(
    ("kind", "breath", "save", "done", "uses"),
    [
        ("red dragon", "fire breath", 16, 25, 2),
        ("white dragon", "frost breath", 15, 30, 2),
        ("hell hound", "scorching breath", 15, 5, 1),
    ],
)
def test_breath(kind, breath, save, done, uses):
    feared = [20] * kind.endswith("dragon")
    game = meeting(kind, B=rolls(save=[*feared, save])).play(cast("Z", breath, "B"))
    assert (game.log("damage", "B")[0].amount, left(game, "Z")) == (done, [breath] * uses)


@pytest.mark.parametrize(
    ("kind", "spell"),
    [("red dragon", "fireball"), ("zombie", "cone of cold"), ("wight", "sleep"), ("ghoul", "charm person")],
)
def test_immunities(kind, spell):
    assert after(spell, "Z", red=[unit(kind, "Z", (15, 5))]).log("immune", "Z")


@pytest.mark.parametrize(
    ("power", "who", "condition"),
    [
        ("slumber", "B", "asleep"),
        ("beguile", "B", "charmed"),
        ("vanish", "Z", "invisible"),
        ("gaseous form", "Z", "gaseous"),
    ],
)
def test_an_ogre_mages_powers(power, who, condition):
    game = meeting("ogre mage", man("B", (5, 5)), B=rolls(save=1)).play(cast("Z", power, who))
    assert under(game, who) == [condition] and (power in left(game, "Z")) == (power == "vanish")


def test_a_cone_of_cold_does_8d8():
    game = meeting("ogre mage", B=rolls(save=1), Z=rolls(damage=[5] * 8)).play(cast("Z", "cone of cold", "B"))
    assert game.log("damage", "B", amount=40)


def test_a_mist_cannot_strike_or_be_harmed():
    game = meeting("ogre mage", B=rolls(hit=20)).play(cast("Z", "gaseous form"))
    assert game.view("Red").refusal(strike("Z", "B")) and not damage(game.play(strike("B", "Z")))


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_a_flier_passes_over_foes_and_water_and_lands(rules):
    rows = field(20, 1, water=[(x, 0) for x in range(5, 9)])
    game = Game([mage("B", (10, 0))], [unit("wraith", "Z", (0, 0))], rows=rows, rules=rules).play(
        move("Z", 19, 0)
    )
    assert game["Z"].at == (19, 0) and [each.on for each in game.log("flight")] == [True, False]


def test_a_flier_does_not_pass_a_wall():
    game = Game([B], [unit("wraith", "Z", (20, 5))], walls=[[[15, 0], [15, 12]]])
    assert game.view("Red").refusal(move("Z", 12, 5))


@pytest.mark.parametrize(
    ("red", "blue", "most"), [("bugbear", "bandit", 3), ("hell hound", "bandit", 4), ("orc", "minotaur", 1)]
)
@pytest.mark.parametrize("over", [0, 1])
def test_chances_of_surprise(red, blue, most, over):
    dice = {"Blue": rolls(surprise=most + over), "Red": rolls(surprise=6)}
    game = Game([unit(blue, "B", (0, 0))], [unit(red, "Z", (9, 5))], dice, surprise=True)
    assert bool(game.log("surprise", "Blue")[0].segments) != over
