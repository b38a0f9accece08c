"""Wards and cures, with the rulebook's numbers."""

from fractions import Fraction

import pytest

from game.battle.components import Fate
from game.battle.orders import Forfeit
from game.content.catalogue.catalogue import default_catalogue
from game.match import referee
from game.rules import reach, saving_throws
from game.text.powers import power_clauses
from tests.rules.magic.helpers import FAR, bonuses, caster, damage, odds, put, under
from tests.support import Game, cast, fighter, mage, man, move, rolls, shoot, strike, unit

NEAR = (6, 5)
druid, illusionist, cleric = map(caster, ("druid", "illusionist", "cleric"))


def ready(who, spell, *red, blue=(), dice=None, own=None, **keys):
    dice = dict(dice or {})
    dice["M"] = dice.get("M", {}) | rolls(1)
    return Game([who("M", (5, 5), spell, **{"level": 10} | (own or {})), *blue], [*red, FAR], dice, **keys)


def warded(who, spell, *red, on="M", **keys):
    return ready(who, spell, *red, **keys).play(cast("M", spell, on))


@pytest.mark.parametrize(
    ("who", "spell", "rounds"),
    [
        (cleric, "protection from good", 30), (mage, "protection from good", 20), (cleric, "remove fear", 10),
        (cleric, "resist cold", 100), (cleric, "resist fire", 100), (cleric, "sanctuary", 12),
        (cleric, "slow poison", 600), (druid, "shillelagh", 10), (druid, "barkskin", 14),
        (mage, "enlarge", 100),
        (mage, "detect invisibility", 50), (mage, "protection from normal missiles", 100),
        (mage, "fire shield", 12),
        (mage, "chill shield", 12), (mage, "minor globe", 10), (illusionist, "blur", 13),
        (illusionist, "true sight", 10),
        (illusionist, "mirror image", 30), (illusionist, "improved invisibility", 14),
        (illusionist, "gaze reflection", 2),
    ],
)  # fmt: skip
def test_a_ward_lasts_its_time(who, spell, rounds):
    assert [each.until for each in warded(who, spell)["M"].status.afflictions] == [rounds]


@pytest.mark.parametrize(("kind", "expected"), [("paladin", {"warded against good": -2}), ("fighter", {})])
def test_protection_from_good(kind, expected):
    game = warded(cleric, "protection from good", unit(kind, "Z", NEAR))
    assert bonuses(game.play(strike("Z", "M")), "Z") == expected


@pytest.mark.parametrize(
    ("who", "spell", "against", "dangers", "bonus"),
    [(cleric, "remove fear", "spell", ["fear"], 4), (cleric, "remove fear", "spell", [], 0),
     (cleric, "resist cold", "breath", ["cold"], 3), (druid, "barkskin", "breath", [], 1),
     (druid, "barkskin", "spell", [], 0), (illusionist, "blur", "wand", [], 1),
     (mage, "fire shield", "spell", ["cold"], 2),
     (illusionist, "emotion of hate", "death", [], 2)],
)  # fmt: skip
def test_a_ward_helps_saves(who, spell, against, dangers, bonus):
    before = saving_throws.needed(ready(who, spell)["M"], against, 0, dangers)
    assert saving_throws.needed(warded(who, spell)["M"], against, 0, dangers) == before - bonus


@pytest.mark.parametrize(
    ("who", "spell", "on", "failed", "saved"),
    [(cleric, "resist fire", "M", 10, 5), (cleric, "resist cold", "M", 20, 10),
     (mage, "fire shield", "M", 40, 10),
     (mage, "chill shield", "M", 10, 0), (druid, "protection from fire", "A", 10, 5),
     (mage, "minor globe", "M", 0, 0)],
)  # fmt: skip
def test_a_fireball_of_twenty_against_a_ward(who, spell, on, failed, saved):
    def taken(save):
        dice = {"Z": rolls(damage=[4] * 5), on: rolls(save=save)}
        game = warded(who, spell, mage("Z", (20, 5), "fireball"), on=on, blue=[man("A", NEAR)], dice=dice)
        return dict(damage(game.play(cast("Z", "fireball", on)))).get(on, 0)

    assert (taken(1), taken(20)) == (failed, saved)


def test_a_globe_keeps_a_web_off():
    game = warded(mage, "minor globe", mage("Z", (9, 5), "web"), dice={"M": rolls(save=1)})
    assert "webbed" not in under(game.play(cast("Z", "web", "M")), "M") and game.battle.zones


def test_a_ward_says_what_it_does():
    assert power_clauses(default_catalogue().conditions["wreathed in flame"]) == [
        "has +2 to saves against cold",
        "takes half damage from cold (no damage if it saves)",
        "takes double damage from fire (half damage if it saves)",
    ]


def test_a_globe_lets_a_fourth_level_spell_through():
    game = warded(mage, "minor globe", mage("Z", (9, 5), "fumble", level=7), dice={"M": rolls(save=1)})
    assert "fumbling" in under(game.play(cast("Z", "fumble", "M")), "M")


@pytest.mark.parametrize(("element", "blast"), [("fire", "fireball"), ("lightning", "lightning bolt")])
def test_a_druids_own_protection_absorbs_twelve_a_level(element, blast):
    dice, foe = {"Z": rolls(damage=[5] * 10), "M": rolls(save=[1, 1])}, mage("Z", (20, 5), blast, blast)
    game = warded(druid, f"protection from {element}", foe, dice=dice, own={"level": 3})
    game.play(cast("Z", blast, "M")).play(cast("Z", blast, "M"))
    assert damage(game) == [("M", 0), ("M", 14)] and not under(game, "M")


def test_blur_is_four_and_then_two():
    game = warded(illusionist, "blur", man("Z", NEAR))
    assert sum(bonuses(game.play(strike("Z", "M")), "Z").values()) == -4
    assert bonuses(game.play(strike("Z", "M")), "Z") == {"blurred": -2}


@pytest.mark.parametrize(("save", "attacks"), [(1, 0), (20, 2)])
def test_a_foe_saves_once_against_sanctuary(save, attacks):
    game = warded(cleric, "sanctuary", man("Z", NEAR), dice={"Z": rolls(save=save)})
    for _ in range(2):
        game.play(strike("Z", "M"), Forfeit("M"))
    assert (len(game.log("save", "Z")), len(game.log("attack", "Z"))) == (1, attacks)
    assert not under(game.play(strike("M", "Z")), "M")


def test_sanctuary_stops_an_aimed_spell_and_the_odds_say_so():
    game = warded(cleric, "sanctuary", mage("Z", (9, 5), "magic missile"), dice={"Z": rolls(save=1)})
    assert odds(game, cast("Z", "magic missile", "M"), "Red")["Hurt M"] == Fraction(9, 20)  # it saves on 12
    assert not damage(game.play(cast("Z", "magic missile", "M")))


@pytest.mark.parametrize(("foe", "faces", "amount"), [("bandit", [3, 4], 7), ("ogre", [4], 5)])
def test_shillelagh(foe, faces, amount):
    dice = {"M": rolls(hit=20, damage=faces)}
    game = warded(druid, "shillelagh", unit(foe, "Z", NEAR, hp=50), dice=dice, own={"weapons": ["club"]})
    assert ("Z", amount) in damage(game.play(strike("M", "Z")))
    assert bonuses(game, "M") == {"armed with oak": 1}


@pytest.mark.parametrize(("bow", "amount"), [("short bow", 0), ("short bow +1", 5)])
def test_protection_from_normal_missiles(bow, amount):
    dice = {"Z": rolls(hit=20, damage=5)}
    game = warded(mage, "protection from normal missiles", man("Z", (12, 5), bow), dice=dice)
    assert [each.amount for each in game.play(shoot("Z", "M")).log("damage")][:1] == [amount] * bool(amount)


def test_a_fire_shield_returns_double():
    game = warded(mage, "fire shield", man("Z", NEAR), dice={"Z": rolls(hit=20, damage=6), "M": rolls(hit=1)})
    assert damage(game.play(strike("Z", "M"))) == [("M", 6), ("Z", 12)]


def test_enlarge_gives_eighteen_strength_at_double_size():
    assert warded(mage, "enlarge", own={"level": 5})["M"].profile.strength == 18


def test_one_who_flies_takes_wing():
    game = warded(mage, "fly", on="A", blue=[man("A", NEAR, move=6)]).play(move("A", 20, 5))
    assert game["A"].rate == 12 and game.log("flight", "A", on=True)


def test_improved_invisibility_outlasts_an_attack_and_the_plain_kind_does_not():
    for spell, hidden in (("improved invisibility", True), ("invisibility 10 ft", False)):
        game = warded(illusionist, spell, man("Z", NEAR)).play(strike("M", "Z"))
        assert reach.is_hidden(game.battle, game["M"], game["Z"]) == hidden


def test_the_circle_of_protection_goes_with_its_bearer():
    game = warded(cleric, "protection from evil 10 ft", blue=[man("A", NEAR), man("B", (12, 5))])
    assert [under(game, name) for name in "MAB"] == [["protected"], ["protected"], []]
    game.play(move("M", 11, 5))
    assert [under(game, name) for name in "MAB"] == [["protected"], [], ["protected"]]


def test_slow_poison_spares_a_victim():
    foe = unit("cleric", "Z", NEAR, level=7, spells=["poison"])
    game = warded(cleric, "slow poison", foe, dice={"Z": rolls(1, 1, hit=20), "M": rolls(save=1, hit=1)})
    assert game.play(cast("Z", "poison", "M"))["M"].fighting and game.log("immune", "M")


@pytest.mark.parametrize(
    ("who", "spell", "condition", "cured"),
    [(cleric, "cure blindness", "blinded", True), (cleric, "cure blindness", "sightless", False),
     (druid, "cure disease", "diseased", True), (cleric, "remove curse", "cursed", True),
     (cleric, "neutralise poison", "retching", True), (cleric, "heal", "feebleminded", True)],
)  # fmt: skip
def test_a_cure(who, spell, condition, cured):
    game = put(ready(who, spell, blue=[man("A", NEAR)]), "A", condition).play(cast("M", spell, "A"))
    assert (condition not in under(game, "A")) == cured


def test_remove_fear_gives_a_new_save_at_the_casters_level():
    game = put(
        ready(cleric, "remove fear", blue=[fighter("A", NEAR, 1)], dice={"A": rolls(save=8)}), "A", "scared"
    )
    game.play(cast("M", "remove fear", "A"))
    assert game.log("save", "A")[0].needed == 17 + 1 - 10 and under(game, "A") == ["emboldened"]


@pytest.mark.parametrize(
    ("spell", "faces", "hp"), [("cure critical wounds", [1, 2, 3], 10), ("heal", [3], 47)]
)
def test_the_greater_cures(spell, faces, hp):
    game = warded(cleric, spell, on="A", blue=[man("A", NEAR, hp="1/50")], dice={"M": rolls(damage=faces)})
    assert game["A"].health.hp == hp


@pytest.mark.parametrize(
    ("roll", "race", "lives"), [(90, "human", True), (91, "human", False), (1, "elf", False)]
)
def test_raise_dead(roll, race, lives):
    friend = fighter("A", (8, 5), 3, con=13, race=race, hero=False)
    game = ready(cleric, "raise dead", blue=[friend], dice={"A": rolls(effect=roll)})
    referee.set_hit_points(game.battle, "A", 0)
    game.play(cast("M", "raise dead", to=(8, 5)))
    assert (game["A"].fighting, game["A"].health.hp) == (lives, lives)


@pytest.mark.parametrize(("roll", "fate"), [(70, Fate.FIGHTING), (71, Fate.DOWN)])
def test_stone_to_flesh(roll, fate):
    game = put(
        ready(mage, "stone to flesh", blue=[man("A", (9, 5))], dice={"A": rolls(effect=roll)}),
        "A",
        "petrified",
    )
    assert odds(game, cast("M", "stone to flesh", to=(9, 5)))["Bring A back"] == Fraction(7, 10)
    assert game.play(cast("M", "stone to flesh", to=(9, 5)))["A"].status.fate is fate and not under(game, "A")
