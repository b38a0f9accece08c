"""The spells that are aimed at foes, with the rulebook's numbers."""

from fractions import Fraction

import pytest

from game.battle.components import Fate
from game.content.catalogue.catalogue import default_catalogue
from tests.rules.magic.helpers import FAR, after, bonuses, caster, damage, last_round_of, odds, under
from tests.support import Game, cast, fighter, mage, man, move, rolls, strike, unit

NEAR, AWAY = (6, 5), (10, 5)
FAILS, SAVES = {"Z": rolls(save=1)}, {"Z": rolls(save=20)}
druid, illusionist, cleric = map(caster, ("druid", "illusionist", "cleric"))


def cast_by(who, spell, foe, dice=FAILS, own=(), level=10, **keys):
    """M has cast it at Z, and hit if it had to. Z does nothing."""
    dice = {"M": rolls(1, hit=20, **dict(own))} | dice
    game = Game([who("M", (5, 5), spell, level=level)], [foe, FAR], dice, **keys)
    return game.play(cast("M", spell, "Z"))


@pytest.mark.parametrize(
    ("spell", "faces", "amount"),
    [("cause light wounds", [7], 7), ("cause serious wounds", [7, 2], 10),
     ("cause critical wounds", [7, 2, 1], 13), ("harm", [3], 47)],
)  # fmt: skip
def test_a_wounding_touch(spell, faces, amount):
    assert damage(cast_by(cleric, spell, man("Z", NEAR), own={"damage": faces})) == [("Z", amount)]


def test_a_touch_that_misses_does_nothing():
    game = cast_by(cleric, "harm", man("Z", NEAR), {"M": rolls(1, hit=1)})
    assert game.log("cast") and not damage(game)


@pytest.mark.parametrize(
    ("who", "spell", "condition", "rounds"),
    [
        (cleric, "cause fear", "afraid", 10), (cleric, "cause blindness", "blinded", 10000),
        (cleric, "bestow curse", "cursed", 100), (druid, "charm person or mammal", "charmed", 10000),
        (mage, "ray of enfeeblement", "enfeebled", 10), (mage, "suggestion", "persuaded", 660),
        (mage, "charm monster", "charmed", 10000), (mage, "fear", "afraid", 10),
        (mage, "fumble", "fumbling", 10),
        (mage, "hold monster", "held", 10), (mage, "feeblemind", "feebleminded", 10000),
        (mage, "flesh to stone", "petrified", 10000), (illusionist, "blindness", "sightless", 10000),
        (illusionist, "hypnotism", "hypnotised", 11), (illusionist, "mass suggestion", "persuaded", 440),
    ],
)  # fmt: skip
def test_a_condition_takes_hold_for_its_time_unless_the_victim_saves(who, spell, condition, rounds):
    game = cast_by(who, spell, man("Z", NEAR, move=0))
    assert [(each.condition.name, each.until) for each in game["Z"].status.afflictions] == [
        (condition, rounds)
    ]
    saved = cast_by(who, spell, fighter("Z", NEAR, 9), SAVES)
    assert under(saved, "Z") == ["slowed"] * (spell == "fumble")


@pytest.mark.parametrize(
    ("who", "spell", "foe"),
    [(cleric, "poison", "bandit"), (cleric, "slay living", "ogre"), (mage, "disintegrate", "zombie"),
     (cleric, "dispel evil", "imp")],
)  # fmt: skip
def test_a_slaying_spell_kills_on_a_failed_save(who, spell, foe):
    def fate(save):
        dice = {"Z": rolls(save=save, effect=100)}
        return cast_by(who, spell, unit(foe, "Z", NEAR, hp=300), dice)["Z"].status.fate

    assert (fate(1), fate(20)) == (Fate.DOWN, Fate.FIGHTING)


@pytest.mark.parametrize(
    ("who", "spell", "foe"),
    [(cleric, "dispel evil", "orc"), (cleric, "slay living", "zombie"), (druid, "hold animal", "orc"),
     (druid, "charm person or mammal", "giant lizard"), (druid, "heat metal", "wolf"),
     (mage, "scare", "troll"),
     (mage, "death spell", "stone giant"), (mage, "suggestion", "wolf")],
)  # fmt: skip
def test_a_spell_spares_those_that_it_is_not_for(who, spell, foe):
    game = cast_by(who, spell, unit(foe, "Z", (6, 5), hp=30))
    assert game.log("cast") and not (under(game, "Z") or damage(game))


@pytest.mark.parametrize(
    ("who", "spell", "foe", "penalty"),
    [(druid, "hold animal", "wolf", 4), (mage, "hold monster", "ogre", 3),
     (mage, "feeblemind", "magic-user", 4),
     (mage, "feeblemind", "cleric", -1), (mage, "feeblemind", "druid", 1),
     (illusionist, "emotion", "ogre", 2)],
)  # fmt: skip
def test_a_save_has_the_spells_penalty(who, spell, foe, penalty):
    game = cast_by(who, spell, unit(foe, "Z", AWAY))
    assert game.log("save", "Z")[0].needed == game["Z"].profile.saves[4] + penalty


@pytest.mark.parametrize(
    ("who", "spell", "faces", "whole", "saved"),
    [(cleric, "flame strike", [4] * 6, 24, 12), (druid, "produce fire", [3], 3, 3),
     (illusionist, "shadow magic", [5] * 10, 50, 10), (mage, "cone of cold", [2] * 10, 30, 15)],
)  # fmt: skip
def test_a_blast(who, spell, faces, whole, saved):
    foe = fighter("Z", (12, 5), 9, hp=99)
    assert damage(cast_by(who, spell, foe, FAILS, {"damage": faces})) == [("Z", whole)]
    assert damage(cast_by(who, spell, foe, SAVES, {"damage": faces})) == [("Z", saved)]


def test_a_magic_users_cone_grows_with_its_level_and_the_ability_is_as_it_was():
    def length(level):
        (event,) = cast_by(mage, "cone of cold", man("Z", NEAR), level=level).log("cast")
        return 5 * (max(x for x, _ in event.area) - 5), event.kind

    assert [length(9), length(14), length(5)] == [(45, "spell"), (70, "spell"), (60, "ability")]


def test_faerie_fire_gives_attackers_two():
    game = after("faerie fire", "Z", red=[man("Z", AWAY)], blue=[man("A", (9, 5))], caster=druid)
    assert bonuses(game.play(strike("A", "Z")), "A") == {"outlined": 2} and not under(game, "A")


def test_heat_metal_follows_its_schedule_and_only_in_metal():
    red = [unit("fighter", "Z", AWAY, hp=90), unit("thief", "Y", (10, 6), hp=90)]
    game = after("heat metal", "Z", red=red, caster=druid)
    assert last_round_of(game, "Z", "scalded") == 6
    assert [(each.who, each.round, len(each.faces), each.sides) for each in game.log("damage")] == [
        ("Z", 2, 1, 4), ("Z", 3, 2, 4), ("Z", 4, 2, 4), ("Z", 5, 2, 4), ("Z", 6, 1, 4),
    ]  # fmt: skip


def test_a_thrown_flame_burns_a_web():
    game = after("web", "Z", red=[man("Z", AWAY)], blue=[druid("D", (4, 5), "produce flame")])
    assert game.battle.zones and not game.play(cast("D", "produce flame", "Z")).battle.zones


def test_insects_sting_for_two_a_round_and_take_the_victims_action():
    game = cast_by(druid, "summon insects", man("Z", AWAY), level=5)
    assert "already acted" in game.view("Red").refusal(strike("Z", "M"))
    assert last_round_of(game, "Z", "swarmed") == 5 and damage(game) == [("Z", 2)] * 5


def test_a_spiritual_weapon_strikes_as_its_caster_until_the_caster_moves():
    game = cast_by(
        cleric, "spiritual weapon", man("Z", AWAY, ac=4), {"Z": rolls(effect=[16, 3, 15])}, level=3
    )
    game.play()
    assert [each.result for each in game.log("effect roll")] == ["hit", "miss"] and damage(game) == [("Z", 4)]
    assert not under(game.play(move("M", 1, 1)), "Z")


def test_enfeeblement_takes_a_quarter_and_a_point_a_level():
    game = cast_by(
        mage, "ray of enfeeblement", man("Z", NEAR), {"Z": rolls(save=1, hit=20, damage=8)}, level=5
    )
    assert ("M", 5) in damage(game.play(strike("Z", "M")))  # 70% of 8


def test_the_scared_stand_rooted_and_fight_worse():
    game = cast_by(mage, "scare", man("Z", NEAR), own={"effect": [1, 2, 3]})
    assert bonuses(game.play(strike("Z", "M")), "Z") == {"scared": -1} and game["Z"].rate == 0
    assert last_round_of(game, "Z", "scared") == 6


def test_the_feebleminded_cannot_cast():
    game = cast_by(mage, "feeblemind", mage("Z", AWAY, "sleep"))
    assert "can cast no spell" in game.view("Red").refusal(cast("Z", "sleep", "M"))


@pytest.mark.parametrize(("roll", "lives"), [(85, True), (86, False)])
def test_polymorph_needs_a_roll_for_shock(roll, lives):
    game = cast_by(mage, "polymorph other", fighter("Z", AWAY, 3, con=13), {"Z": rolls(save=1, effect=roll)})
    assert (game["Z"].fighting, under(game, "Z")) == (lives, ["a toad"] * lives)


CROWD = [unit(kind, name, at, hp=30) for kind, name, at in
         [("orc", "Z", (12, 5)), ("gnoll", "Y", (12, 6)), ("ogre", "W", (13, 5))]]  # fmt: skip


@pytest.mark.parametrize(
    ("faces", "dead"), [([1, 1, 1, 1], "Z"), ([2, 1, 1, 1], "YZ"), ([10, 1, 1, 1], "WYZ")]
)
def test_the_death_spell_spends_its_points_on_the_weakest(faces, dead):
    game = after("death spell", "Z", red=CROWD, dice={"M": rolls(effect=faces)}, own={"level": 12})
    assert "".join(sorted(each.who for each in game.log("down"))) == dead


def test_the_death_spells_odds_are_those_of_its_dice():
    game = Game([mage("M", (5, 5), "death spell", level=12)], CROWD)
    card = odds(game, cast("M", "death spell", "Z"))
    # Of the ways to roll 4d20, one comes to under 5, and 12 choose 4 to under 13.
    assert [card[f"Kill {name}"] for name in "ZYW"] == [1, 1 - Fraction(1, 20**4), 1 - Fraction(495, 20**4)]


def test_paralysation_takes_two_hit_dice_a_level():
    dice = {name: rolls(save=1) for name in "ZYW"}
    game = after("paralysation", "Z", red=CROWD, dice=dice, caster=illusionist, own={"level": 3})
    assert [under(game, name) for name in "ZYW"] == [["paralysed"], ["paralysed"], []]


@pytest.mark.parametrize(
    ("number", "taken"), [(3, ["unconscious", "blinded", "stunned"]), (1, ["unconscious"])]
)
def test_colour_spray_goes_by_hit_dice(number, taken):
    red = [unit("orc", "Z", (6, 5)), unit("gnoll", "Y", (7, 5)), fighter("W", (7, 4), 4)]
    dice = {"M": rolls(effect=number), "Y": rolls(save=1), "W": rolls(save=1)}
    game = after("color spray", "Z", red=red, dice=dice, caster=illusionist, own={"level": 1})
    assert [each.condition for each in game.log("condition", on=True)] == taken and not game.log("save", "Z")


@pytest.mark.parametrize(("spell", "condition"), [("hypnotic pattern", "fascinated"), ("emotion", "afraid")])
def test_a_spell_of_concentration_ends_when_its_caster_moves(spell, condition):
    game = cast_by(illusionist, spell, man("Z", (11, 5), move=0)).play()
    assert under(game, "Z") == [condition] and not under(game.play(move("M", 1, 1)), "Z")


@pytest.mark.parametrize(("faces", "hit", "lives"), [([3, 3, 3], 20, True), ([3, 3, 4], 11, False)])
def test_the_phantasmal_killer(faces, hit, lives):
    dice = {"Z": rolls(save=faces, effect=hit)}
    assert cast_by(illusionist, "phantasmal killer", man("Z", AWAY, ac=4), dice)["Z"].fighting == lives


def test_only_some_may_save_against_chaos():
    red = [fighter("Z", (12, 5), 3), unit("orc", "Y", (12, 6))]
    game = after("chaos", "Z", red=red, dice=SAVES, caster=illusionist, own={"level": 10})
    assert not under(game, "Z") and "in chaos" in under(game, "Y") and not game.log("save", "Y")


@pytest.mark.parametrize("rules", ["revised", "classic"])
@pytest.mark.parametrize(
    ("roll", "state", "victims"),
    [(10, "raging", ["M"]), (20, None, []), (50, "dithering", []), (70, "wandering", []),
     (71, "lashing out", ["Y"])],
)  # fmt: skip
def test_the_confused_do_as_the_die_says(roll, state, victims, rules):
    dice = {"M": rolls(effect=[4, 4]), "Z": rolls(save=[1, 1], effect=[20, roll])}
    red = [fighter("Z", (15, 5), 3), unit("zombie", "Y", (16, 5), hp=90), FAR]
    game = Game([mage("M", (5, 5), "confusion", level=7)], red, dice, rules=rules)
    game.play(cast("M", "confusion", "Z"))
    assert under(game, "Z") == ["confused", *filter(None, [state])]
    assert game.log("save", "Z")[0].needed == game["Z"].profile.saves[4] + 2
    assert bool(game.view("Red").refusal(strike("Z", "M"))) == bool(state)
    assert [each.target for each in game.play().log("attack", "Z", round=2)] == victims


def test_a_reversed_spell_has_the_levels_of_its_other_form():
    spells = default_catalogue().spells
    reversed_forms = [each for each in spells.entries.values() if each.reverse_of]
    assert len(reversed_forms) > 10
    assert all(each.lists.items() <= spells[each.reverse_of].lists.items() for each in reversed_forms)


@pytest.mark.parametrize("name", ["cleric", "druid", "magic-user", "illusionist"])
def test_every_list_has_spells_at_every_level_to_six(name):
    assert {each.lists.get(name) for each in default_catalogue().spells.entries.values()} >= set(range(1, 7))
