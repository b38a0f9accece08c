"""What races, classes and ability scores do in a fight."""

from dataclasses import replace
from fractions import Fraction

import pytest

from game.battle.orders import Refused
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.levels import with_levels
from game.rules import morale, odds, saving_throws
from game.rules.attack import Attack, damage_roll, to_hit
from game.rules.attack_rate import attacks_left
from game.rules.magic.effects.turn import turning_entry
from game.rules.magic.targets import save_needed
from tests.battle.restoring import through_json
from tests.rules.magic.helpers import FAR, after, cleric, under
from tests.support import IN_SEGMENTS, Game, cast, field, man, move, strike, unit

SPELLS = default_catalogue().spells


def hero(kind="fighter", at=(5, 5), name="A", **keys):
    return unit(kind, name, at, **{"hp": 50} | keys)


def blow(game, who, whom, weapon=0):
    held = game[who].profile.weapons[weapon]
    return Attack(game[who], game[whom], held, shot=not held.melee)


@pytest.mark.parametrize(
    ("keys", "foe", "bonus", "foes_bonus"),
    [
        ({"race": "dwarf"}, {"unit": "orc"}, 1, 0),
        ({"race": "dwarf"}, {"unit": "thief", "race": "half-orc"}, 1, 0),
        ({"race": "dwarf"}, {"unit": "ogre"}, 0, -4),
        ({"race": "dwarf"}, {"unit": "gnoll"}, 0, 0),
        ({"race": "gnome"}, {"unit": "gnoll"}, 0, -4),
        ({"race": "gnome"}, {"unit": "kobold"}, 1, 0),
        ({"race": "elf"}, {"unit": "orc"}, 1, 0),
        ({"race": "elf", "weapons": ["battle axe"]}, {"unit": "orc"}, 0, 0),
        ({"race": "halfling", "weapons": ["sling"]}, {"unit": "orc"}, 3, 0),
        ({"specialism": "long sword", "adjust": {"to_hit": 2}}, {"unit": "orc"}, 3, 0),
    ],
)
def test_bonuses_to_hit(keys, foe, bonus, foes_bonus):
    game = Game([hero(**keys)], [{"name": "X", "at": (6, 5)} | foe])
    sums = [sum(n for _, n in to_hit(game.battle, blow(game, *pair)).bonuses) for pair in ("AX", "XA")]
    assert sums == [bonus, foes_bonus]


@pytest.mark.parametrize(
    ("kind", "level", "foe", "weapon", "bonus"),
    [
        ("ranger", 4, "orc", 0, 4),
        ("ranger", 4, "stone giant", 0, 4),
        ("ranger", 4, "orc", 1, 0),
        ("ranger", 4, "lizard man", 0, 0),
        ("ranger", 4, "wolf", 0, 0),
        ("cleric/ranger", "5/2", "orc", 0, 2),
    ],
)
def test_a_ranger_adds_its_level_to_blows_at_giants_and_evil_humanoids(kind, level, foe, weapon, bonus):
    game = Game([hero(kind, level=level)], [unit(foe, "X", (6, 5))])
    assert damage_roll(blow(game, "A", "X", weapon)).bonus == bonus


def test_a_specialist_has_three_blows_in_two_rounds_with_that_weapon():
    game = Game([hero(specialism="long sword", weapons=["long sword +1", "dagger"])], [man("X", (6, 5))])
    sword, dagger = game["A"].profile.weapons[:2]
    assert [attacks_left(game.battle, game["A"], each, False) for each in (sword, dagger)] == [2, 1]
    assert damage_roll(blow(game, "A", "X")).bonus == 3
    assert attacks_left(game.play().battle, game["A"], sword, False) == 1


@pytest.mark.parametrize(
    ("keys", "spell", "better"),
    [
        ({"wis": 18}, "charm person", 4),
        ({"wis": 4}, "charm person", -2),
        ({"wis": 18}, "fireball", 0),
        ({"race": "dwarf", "con": 14}, "fireball", 4),
        ({"race": "gnome", "con": 13}, "wand of fear", 3),
        ({"kind": "druid"}, "lightning bolt", 2),
        ({"kind": "druid"}, "charm person", 0),
        ({"adjust": {"saves": 2}}, "charm person", 2),
    ],
)
def test_bonuses_to_saves(keys, spell, better):
    figure = Game([hero(**keys)], [FAR])["A"]
    plain = figure.profile.saves[2 if spell.startswith("wand") else 4]
    assert save_needed(figure, SPELLS[spell]) == plain - better


def test_a_dwarf_is_hardy_against_poison_but_not_breath():
    dwarf = Game([hero(race="dwarf", con=18)], [FAR])["A"]
    assert saving_throws.needed(dwarf, "death", 0, ("poison",)) == 14 - 5
    assert saving_throws.needed(dwarf, "breath") == 17


@pytest.mark.parametrize(
    ("race", "roll", "asleep"),
    [("elf", 90, False), ("elf", 91, True), ("half-elf", 30, False), ("half-elf", 31, True)],
)
def test_elves_may_ignore_sleep(race, roll, asleep):
    game = after("sleep", "E", red=[hero(name="E", at=(14, 5), race=race)], dice={"E": {"effect": [roll]}})
    assert ("asleep" in under(game, "E")) == asleep


@pytest.mark.parametrize(
    ("blue", "red", "roll", "surprised"),
    [
        ([hero("ranger")], [], 3, True),
        ([hero()], [], 3, False),
        ([hero("ranger")], [hero("ranger", (29, 9), "R")], 3, False),
        ([hero("thief", (22, 5), race="elf"), hero(name="B", at=(0, 5))], [], 4, True),
        ([hero("thief", (12, 5), race="elf"), hero(name="B", at=(0, 5))], [], 4, False),
        ([hero("thief", (0, 5), race="elf"), hero(name="B", at=(22, 5))], [], 4, False),
        ([hero(race="elf")], [], 4, False),  # in chain mail
    ],
)
def test_rangers_and_quiet_scouts_surprise_more_often(blue, red, roll, surprised):
    game = Game(blue, [FAR, *red], {"Red": {"surprise": [roll]}, "Blue": {"surprise": [6]}}, surprise=True)
    assert bool(game.log("surprise", "Red")[0].segments) == surprised


def test_a_leaders_charisma_steadies_its_followers():
    game = Game([hero(leader=True, cha=17), man("B", (6, 6))], [hero(name="X", at=(20, 5), cha=17)])
    assert (morale.score([game["A"], game["B"]]), morale.score([game["X"]])) == (80, 50)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_paladins_ward_covers_friends_within_ten_feet(rules):
    blue = [hero("paladin"), man("Near", (7, 5)), man("Far", (8, 5))]
    game = Game(blue, [unit("orc", "X", (4, 5), hp=50)], rules=rules)
    assert [under(game, each) for each in ("A", "Near", "Far", "X")] == [["warded"], ["warded"], [], []]
    assert dict(to_hit(game.battle, blow(game, "X", "A")).bonuses) == {"warded": -2}
    assert [saving_throws.needed(game[each], "spell") for each in ("A", "Near", "Far")] == [15, 17, 19]
    game.play(move("Near", 12, 5), move("Far", 6, 6))
    assert [under(game, each) for each in ("Near", "Far")] == [[], ["warded"]]


def test_a_ward_does_not_add_to_the_spell_and_falls_with_its_bearer():
    blue = [hero("paladin", hp=1), cleric("C", (6, 5), "protection from evil"), man("B", (6, 6))]
    game = Game(blue, [man("X", (4, 5))], {"X": {"hit": [20]}})
    assert under(game.play(cast("C", "protection from evil")), "C") == ["protected"]
    assert under(game, "B") == ["warded"]
    assert under(game.play(strike("X", "A")), "B") == []


def test_laying_on_hands_heals_twice_the_level_once():
    game = Game([hero("paladin", level=4), man("B", (6, 5), hp="12/29")], [FAR])
    assert game.play(cast("A", "lay on hands", "B"))["B"].health.hp == 20
    with pytest.raises(Refused):
        game.give(cast("A", "lay on hands", "B"))


def ambush(roll, foe="fighter", rules="revised", **keys):
    dice = {
        "Red": {"surprise": [1]},
        "Blue": {"surprise": [6]},
        "A": {"hit": [1], "effect": [roll], "damage": [3]},
    }
    red = [hero(foe, (6, 5), "V", level=7), FAR]
    return Game([hero("assassin", level=3, **keys)], red, dice, surprise=True, rules=rules)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
@pytest.mark.parametrize(("roll", "left"), [(50, 0), (51, 47)])
def test_an_assassin_may_kill_a_surprised_foe(rules, roll, left):
    game = ambush(roll, rules=rules)  # 50 + 5 x 3 - 5 x 3
    assert odds.kill_chance(game.battle, blow(game, "A", "V"), 1) == Fraction(1, 2)
    assert game.play(strike("A", "V"))["V"].health.hp == left


def test_the_undead_cannot_be_assassinated():
    assert not ambush(1, "zombie").play(strike("A", "V")).log("assassination")


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_druid_heals_in_an_animals_shape_and_cannot_cast_until_it_leaves_it(rules):
    druid = hero("druid", level=7, hp="20/50", spells=["cure light wounds"])
    game = Game([druid], [man("X", (6, 5))], {"A": {"effect": [4]}}, rules=rules)
    bear = game.play(cast("A", "bear shape"))["A"]
    assert (bear.health.hp, bear.profile.ac, bear.profile.looks_like) == (32, 7, "brown bear")
    with pytest.raises(Refused, match="is a bear now"):
        game.give(cast("A", "cure light wounds"))
    through_json(game.battle.snapshot())
    assert [each.weapon for each in game.play(strike("A", "X")).log("attack", "A")] == ["paws and bite"] * 3
    game.play(cast("A", "own shape"))
    assert (game["A"].gear.in_hand.name, game["A"].profile.ac) == ("scimitar", 8)
    assert game.play(cast("A", "cure light wounds")).log("cast", "A", spell="cure light wounds")


def test_heroism_gives_hit_dice_that_take_wounds_first():
    brief = {"about": "A short draught.", "kind": "potion", "aim": "self"}
    brief["effects"] = [{"kind": "condition", "condition": "heroic", "by_level": {"0": 3}, "rounds": 2}]
    dice = {"A": {"effect": [10, 4, 1]}, "X": {"hit": [20], "damage": [6]}}
    game = Game([hero(hp="10/20", items=["dram"])], [man("X", (6, 5))], dice, spells={"dram": brief})
    health = game.play(cast("A", "dram"))["A"].health
    assert (health.hp, health.full) == (25, 35)
    health = game.play(strike("X", "A"))["A"].health
    assert (under(game, "A"), health.hp, health.full) == ([], 10, 20)


def test_a_scenarios_own_class_is_drained_by_its_own_tables():
    witch = {"hit_die": 6, "last_die": 9, "then": 1, "fights_as": "thief", "to_hit": {"1": 20, "4": 11}}
    game = Game(
        [hero("witch", level=4, hp=40)],
        [unit("wight", "X", (6, 5))],
        {"X": {"hit": [20]}},
        classes={"witch": witch},
    )
    figure = game.play(strike("X", "A"))["A"]
    assert (figure.profile.level, figure.profile.to_hit, figure.health.full) == (3, 20, 30)


def test_a_profile_that_only_names_its_class_is_drained_by_the_shipped_tables():
    drained = with_levels(replace(Game([hero(level=7)], [FAR])["A"].profile, classes=()), drained=1)
    assert (drained.level, drained.to_hit, drained.blows) == (6, 16, 1)


@pytest.mark.parametrize(
    ("row", "entries"),
    [
        ("vampire", ["20", "13", "10", "10", "7"]),
        ("lich", ["-", "19", "16", "16", "13"]),
        ("wraith", ["10", "4", "T", "T", "T"]),
    ],
)
def test_the_turning_table_goes_to_level_14(row, entries):
    profile = replace(Game([FAR], [unit("zombie", "Z", (1, 1))])["Z"].profile, turned_as=row)
    assert [turning_entry(level, profile) for level in (6, 8, 9, 13, 14)] == entries


def test_only_d2_fiends_are_turned():
    fiend = {"hit_dice": "3", "temperament": "bold", "traits": ["fiend"], "turned_as": "fiend"}
    red = [unit("devil", f"D{i}", (9 + i, 5)) for i in range(3)]
    game = Game(
        [cleric("C", (5, 5), level=9)],
        red,
        {"C": {"effect": [19, 12, 2]}},
        rows=field(60),
        units={"devil": fiend},
    )
    card = game.battle.rules.forecast(game.view(), cast("C", "turn undead"))
    assert [row.chance for row in card.odds] == [Fraction(1, 10), Fraction(1, 10) * Fraction(11, 12) / 2, 0]
    assert [each.who for each in game.play(cast("C", "turn undead")).log("condition", on=True)] == [
        "D0",
        "D1",
    ]


def test_under_classic_the_cleric_who_turns_rolls_the_sides_die():
    blue = [cleric("C", (5, 5)), hero("magic-user", (5, 6), "M", level=5)]
    game = Game(blue, [unit("skeleton", "S", (15, 5))], rules="classic")
    game.play(cast("C", "turn undead"), cast("M", "magic missile", "S"))
    assert game.log("initiative", "Blue")[0].roller == "C"
