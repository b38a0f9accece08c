"""From a battle's end back to the characters, and into the next battle."""

import pytest

from game.battle.inventory import Inventory
from game.content.files.errors import BadInput
from game.match.survivors import survivors_of
from tests.rules.magic.helpers import FAR
from tests.support import Game, cast, man, move, shoot, strike, unit

ELA = {"race": "elf", "level": "2/3", "hp": "15/20", "xp": 9700, "gold": 30, "str": 16, "charges": 5}
ELA |= {"spells": ["magic missile", "sleep"], "weapons": ["long sword", "long bow"]}
ELA |= {"items": ["wand of magic missiles", "potion of healing"]}


def party_after(game):
    return survivors_of(game.match.scenario, game.battle, "Blue").members


def test_a_battle_in_which_nothing_happens_changes_nobody():
    game = Game([unit("fighter/magic-user", "Ela", (5, 5), **ELA)], [FAR]).play()
    assert (
        party_after(game)["Ela"].file_keys()
        == {"unit": "fighter/magic-user", "name": "Ela", "hero": True} | ELA
    )


def test_wounds_spells_charges_arrows_and_experience_carry_into_the_next_battle():
    blue = [
        unit("fighter/magic-user", "Ela", (5, 5), **ELA),
        unit("thief", "Pip", (5, 9), hp=4),
        man("Man", (0, 0)),
    ]
    red = [unit("orc", name, (15, y), hp=1) for name, y in (("A", 5), ("B", 6))]
    game = Game(blue, [*red, FAR], {"Ela": {"hit": [1, 1]}})
    game.play(cast("Ela", "magic missile", "A")).play(cast("Ela", "wand of magic missiles", "B"))
    game.play(shoot("Ela", "X"))
    game.battle.get(game["Ela"], Inventory).gold += 12
    left = party_after(game)
    ela = left["Ela"]
    # Two orcs of 1 hit point are worth 11 each, and the gold 12, shared by the two who have a class.
    assert (ela.xp, left["Pip"].xp, left["Man"].xp) == (9717, 17, None)
    assert (ela.hp, ela.spells, ela.ammo, ela.gold) == ("15/20", ["sleep"], 22, 42)

    again = Game([ela.file_keys() | {"at": (5, 5)}], [FAR])
    was, now = game["Ela"], again["Ela"]
    assert (now.health, now.gear.ammo, now.profile) == (was.health, was.gear.ammo, was.profile)
    assert again.battle.spells(now) == game.battle.spells(was)
    assert again.battle.get(now, Inventory) == game.battle.get(was, Inventory)


def test_drain_takes_a_level_and_the_experience_above_the_next():
    game = Game(
        [unit("fighter/magic-user", "Ela", (5, 5), **ELA)],
        [unit("wight", "W", (6, 5))],
        {"W": {"hit": [20], "damage": [1]}},
    )
    ela = party_after(game.play(strike("W", "Ela")))["Ela"]
    assert (ela.level, ela.xp, ela.hp) == ("2/2", 2 * 2400, "10/16")


def test_the_dead_are_lost_and_the_dying_have_one_hit_point():
    blue = [
        unit("fighter", "Hero", (5, 5), hp="1/9"),
        man("Man", (5, 8), hp=1, hero=False),
        man("Last", (0, 0)),
    ]
    dice = {name: {"hit": [20], "damage": [2]} for name in "AB"}
    game = Game(blue, [man("A", (6, 5)), man("B", (6, 8))], dice).play(
        strike("A", "Hero"), strike("B", "Man")
    )
    left = party_after(game)
    assert (left["Hero"].hp, left.get("Man")) == ("1/9", None)


def test_levels_and_hit_points_lent_by_magic_do_not_last():
    game = Game([unit("fighter", "Hero", (5, 5), hp="5/9", items=["potion of heroism"])], [FAR])
    hero = party_after(game.play(cast("Hero", "potion of heroism")).play())["Hero"]
    assert (game["Hero"].profile.level, hero.level, hero.hp, hero.items) == (4, None, "5/9", [])


@pytest.mark.parametrize(("foe_hp", "weapons", "darts"), [(1, ["spear", "dart"], None), (50, ["dart"], 6)])
def test_only_the_winners_get_back_what_they_threw(foe_hp, weapons, darts):
    dice = {"A": {"hit": [1, 1, 1, 1, 20]}}
    game = Game([man("A", (5, 5), "spear", "dart")], [man("Z", (10, 5), hp=foe_hp)], dice)
    game.play(shoot("A", "Z", using="dart")).play(shoot("A", "Z", using="spear"))
    game.play(move("A", 9, 5)).play(strike("A", "Z"))
    after = party_after(game)["A"]
    assert (after.weapons, after.ammo) == (weapons, darts)


def test_each_launcher_keeps_its_own_ammunition():
    game = Game([man("A", (5, 5), "long bow", "sling")], [FAR]).play(shoot("A", "X", using="long bow"))
    keys = party_after(game)["A"].file_keys()
    quoted = {f'"{name}"': number for name, number in keys["shots"].items()}
    again = Game([keys | {"at": (5, 5), "shots": quoted}], [FAR])
    assert again["A"].gear.ammo == {"long bow": 22, "sling": 20}


@pytest.mark.parametrize(
    ("foe", "order", "dice", "left"),
    [
        (unit("mummy", "Z", (6, 5)), strike("Z", "A"), {"hit": [20], "damage": [1]}, ["rotting"]),
        (unit("giant rat", "Z", (6, 5)), strike("Z", "A"), {"hit": [20], "effect": [1, 1]}, ["diseased"]),
        (unit("cleric", "Z", (6, 5), level=5, spells=["cause blindness"]), cast("Z", "cause blindness", "A"),
         {"hit": [20]}, ["blinded"]),
        (unit("ghoul", "Z", (6, 5)), strike("Z", "A"), {"hit": [20, 1, 1]}, []),
        (unit("magic-user", "Z", (9, 5), spells=["charm person"]), cast("Z", "charm person", "A"), {}, []),
    ],
)  # fmt: skip
def test_only_harm_that_lasts_for_days_carries_over(foe, order, dice, left):
    blue = [man("A", (5, 5), hp=40), man("Last", (0, 0))]
    save = 20 if foe["unit"] == "mummy" else 1  # against its dread
    game = Game(blue, [foe], {"Z": dice, "A": {"save": [save]}}).play(order)
    assert game["A"].conditions and party_after(game)["A"].conditions == left


def test_lasting_harm_stays_until_it_is_cured_and_stays_with_the_dying():
    blue = [
        man("A", (5, 5), conditions=["Blinded", "rotting"]),
        unit("cleric", "C", (5, 6), level=5, spells=["cure blindness"]),
        unit("fighter", "D", (9, 9), hp="1/9", conditions="diseased"),
    ]
    game = Game(blue, [man("Z", (10, 9))], {"Z": {"hit": [20], "damage": [2]}}).play()
    assert party_after(game)["A"].conditions == ["blinded", "rotting"]
    left = party_after(game.play(cast("C", "cure blindness", "A"), strike("Z", "D")))
    assert not game["D"].fighting and (left["A"].conditions, left["D"].conditions) == (
        ["rotting"],
        ["diseased"],
    )


@pytest.mark.parametrize(("name", "fault"), [("hasted", "not harm that can last"), ("rottin", "rotting")])
def test_a_condition_that_cannot_last_is_refused(name, fault):
    with pytest.raises(BadInput, match=fault):
        Game([man("A", (5, 5), conditions=[name])], [FAR])
