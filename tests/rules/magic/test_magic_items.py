"""Things worn, magic weapons, scrolls and staves."""

from dataclasses import replace
from fractions import Fraction

import pytest

from game.battle.components import Life
from game.battle.inventory import Inventory
from game.battle.orders import Refused
from game.content.catalogue import possessions
from game.content.catalogue.catalogue import default_catalogue
from game.content.files.errors import BadInput
from game.rules import saving_throws
from game.rules.inventory.contents import possessions_of
from tests.rules.magic.helpers import FAR, damage, left, under
from tests.support import Game, cast, fighter, mage, man, rolls, shoot, strike, unit

Z = man("Z", (10, 5))


def wearing(*items, **keys):
    return Game([unit("fighter", "M", (5, 5), items=list(items), **keys)], [FAR])["M"]


@pytest.mark.parametrize(
    ("armour", "items", "ac", "saves"),
    [
        ("chain", ["ring of protection +2"], 3, 2),
        ("chain +1", ["+2 ring of protection"], 4, 2),
        ("chain", ["ring of protection +1", "ring of protection +3", "ring of protection +3"], 2, 3),
        ("chain", ["ring of free action", "ring of regeneration", "ring of protection +1"], 5, 0),
        ("none", ["bracers of armour +4", "ring of protection +1"], 5, 1),
        ("leather", ["bracers of armour +4"], 8, 0),
        ("leather", ["boots of speed", "boots of speed"], 6, 0),
        ("leather", ["cloak of displacement", "plate mail"], 8, 1),
    ],
)
def test_what_adds_up_and_what_does_not(armour, items, ac, saves):
    figure = wearing(*items, armour=armour)
    assert figure.profile.ac == ac
    assert saving_throws.needed(wearing(), "spell") - saving_throws.needed(figure, "spell") == saves


def test_boots_and_gauntlets():
    profile = wearing("boots of speed", "gauntlets of ogre power", armour="plate").profile
    assert (profile.move, profile.strength_hit, profile.strength_damage) == (12, 3, 6)


def blow(weapon, foe, who="fighter", hit=19, faces=(4,), effect=1, save=1, **keys):
    own = unit(who, "M", (5, 5), level=6, hp=50, weapons=[weapon], **keys)
    dice = {"M": rolls(1, hit=hit, damage=list(faces), effect=effect), "Z": rolls(save=save)}
    return Game([own], [unit(foe, "Z", (6, 5), hp=90), FAR], dice).play(strike("M", "Z"))


@pytest.mark.parametrize(
    ("weapon", "foe", "plus", "times"),
    [
        ("flaming sword", "orc", 1, 1),
        ("flaming sword", "troll", 2, 1),
        ("flaming sword", "ice troll", 3, 1),
        ("flaming sword", "zombie", 4, 1),
        ("frost sword", "orc", 3, 1),
        ("frost sword", "hell hound", 6, 1),
        ("giant-slaying sword", "ogre", 3, 1),
        ("giant-slaying sword", "troll", 2, 1),
        ("giant-slaying sword", "hill giant", 3, 2),
        ("dragon-slaying sword", "white dragon", 4, 1),
        ("dragon-slaying sword", "red dragon", 4, 3),
        ("troll-slaying sword", "troll", 3, 1),
        ("mage-slaying sword", "magic-user", 2, 1),
        ("holy sword", "ogre", 2, 1),
    ],
)
def test_a_sword_has_its_best_plus_against_each_foe(weapon, foe, plus, times):
    game = blow(weapon, foe)
    bonuses = dict(game.log("attack", "M")[0].bonuses)
    assert bonuses["magic"] + bonuses.get(weapon, 0) == plus
    assert game.log("damage", "Z")[0].amount == 4 * times + plus


def test_a_holy_sword_is_plus_five_for_a_paladin_and_ten_more_to_the_evil():
    assert damage(blow("holy sword", "ogre", "paladin")) == [("Z", 4 + 5 + 10)]


def test_a_holy_mace_adds_5d4_against_the_evil_and_destroys_a_ghoul():
    assert damage(blow("holy mace", "orc", faces=[4, 1, 2, 3, 4, 4])) == [("Z", 4 + 1 + 1 + 14)]
    assert not blow("holy mace", "ghoul", effect=100)["Z"].fighting


@pytest.mark.parametrize("weapon", ["life-stealing sword", "dagger of venom"])
@pytest.mark.parametrize(("hit", "save", "lives"), [(20, 1, False), (20, 20, True), (19, 1, True)])
def test_a_natural_20_kills_unless_the_foe_saves(weapon, hit, save, lives):
    assert blow(weapon, "ogre", hit=hit, save=save, faces=[1])["Z"].fighting == lives


def test_the_odds_of_a_kill_count_only_the_natural_20():
    game = Game([fighter("M", (5, 5), 1, weapons=["dagger of venom"])], [man("Z", (6, 5)), FAR])
    kill = next(
        each
        for each in game.battle.rules.forecast(game.view(), strike("M", "Z")).odds
        if each.label == "Kill"
    )
    assert kill.chance == Fraction(1, 20) * Fraction(saving_throws.needed(game["Z"], "death") - 1, 20)


def test_a_slaying_arrow_needs_a_bow_and_kills_its_kind():
    arrow = "arrow of giant slaying"
    assert len(wearing(arrow, weapons=[]).profile.weapons) == 1
    own = fighter("M", (5, 5), 1, weapons=["short bow"], items=[arrow])
    game = Game([own], [unit("hill giant", "Z", (12, 5), hp=90), FAR], {"M": rolls(1, hit=20)})
    assert not game.play(shoot("M", "Z", using=arrow))["Z"].fighting


def test_free_action_is_neither_held_nor_sped_by_a_web():
    game = Game([mage("M", (5, 5), "web")], [man("Z", (10, 5), items=["ring of free action"]), FAR])
    assert game.play(cast("M", "web", "Z")).battle.zones and not under(game, "Z")


def test_a_ring_of_fire_resistance_takes_two_from_each_die():
    red = [man("Z", (15, 5), items=["ring of fire resistance", "frost sword"]), FAR]
    dice = {"M": rolls(1, damage=[6, 6, 5, 4, 3]), "Z": rolls(save=1)}
    game = Game([mage("M", (5, 5), "fireball", level=5)], red, dice).play(cast("M", "fireball", "Z"))
    assert damage(game) == [("Z", 14)]
    assert game.log("save")[0].needed == game["Z"].profile.saves[4] - 4


def test_a_ring_of_invisibility_is_never_used_up():
    game = Game([man("M", (5, 5), items=["ring of invisibility"])], [FAR]).play(
        cast("M", "ring of invisibility")
    )
    assert (under(game, "M"), left(game)) == (["invisible"], ["ring of invisibility"])


def drunk(potion, level=1, foe=Z, **dice):
    game = Game([fighter("M", (9, 5), level, items=[potion], hp=20)], [foe, FAR], {"M": rolls(1, **dice)})
    return game.play(cast("M", potion))


def test_heroism_lends_hit_dice_and_takes_them_back():
    game = drunk("potion of super-heroism", 4, effect=[1, 1, 1, 1, 1, 1, 2, 3, 4, 5])
    health = game["M"].health
    assert (game["M"].profile.level, health.hp, health.full) == (8, 34, 34)
    while under(game, "M"):
        game.play()
    assert (game["M"].profile.level, health.hp, health.full) == (4, 20, 20)


def test_giant_strength_adds_its_die():
    game = drunk("potion of stone giant strength", hit=20, damage=[3, 10]).play(strike("M", "Z"))
    assert damage(game)[0] == ("Z", 13)


@pytest.mark.parametrize(("foe", "hurts"), [("bugbear", False), ("ogre", True)])
def test_invulnerability_stops_all_but_monsters_of_four_hit_dice(foe, hurts):
    game = drunk("potion of invulnerability", foe=unit(foe, "Z", (10, 5)))
    for _ in range(4):
        game["M"].health.hp = 20
        game.play(strike("Z", "M"))
    assert game.log("attack", "Z", hit=True) and bool(game.log("damage", "M")) == hurts


def test_a_scroll_is_read_once_at_level_six_beside_the_prepared_spell():
    own = mage("M", (5, 5), "magic missile", level=1, items=["Scroll of Magic Missile"])
    game = Game([own], [Z, FAR]).play(cast("M", "scroll of magic missile", "Z"))
    assert (len(damage(game)), left(game), game.log("cast")[0].kind) == (3, ["magic missile"], "scroll")


def test_a_shield_spell_stops_missiles_from_a_scroll():
    red = [mage("Z", (10, 5), under=["shield"], facing="west"), FAR]
    game = Game([mage("M", (5, 5), items=["scroll of magic missile"])], red)
    assert not damage(game.play(cast("M", "scroll of magic missile", "Z")))


def test_another_class_carries_a_scroll_but_cannot_read_it():
    game = Game([fighter("M", (5, 5), 3, items=["scroll of sleep"])], [Z, FAR])
    with pytest.raises(Refused):
        game.give(cast("M", "scroll of sleep", "Z"))


def test_every_item_and_scroll_can_be_found_and_has_a_description():
    catalogue = default_catalogue()
    for name in (*possessions.item_names(catalogue), *possessions.scroll_names(catalogue)):
        assert possessions.find(catalogue, name).about, name


@pytest.mark.parametrize(
    ("name", "price"),
    [
        ("long sword +3", 7000),
        ("mace +3", 18000),
        ("chain +2", 7000),
        ("scroll of fireball", 900),
        ("plate", 400),
    ],
)
def test_prices(name, price):
    assert possessions.find(default_catalogue(), name).price == price


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"items": ["ring of protecton +1"]}, 'Did you mean "ring of protection \\+1"'),
        ({"items": ["scroll of slep"]}, 'Did you mean "sleep"'),
        ({"items": ["scroll of fire breath"]}, "not a spell"),
        ({"weapons": ["elven cloak"]}, "Put it under items"),
    ],
)
def test_a_wrong_name_is_explained(keys, said):
    with pytest.raises(BadInput, match=said):
        Game([man("M", (5, 5), **keys)], [FAR])


def test_a_scenarios_own_wand_or_weapon_takes_nothing_from_a_shipped_item_of_its_name():
    wand = {"about": "Toot.", "kind": "wand", "aim": "self", "effects": [{"kind": "heal", "dice": "d4"}]}
    own = {"spells": {'"horn of blasting"': wand}, "weapons": {'"flaming sword"': {"damage": "d8"}}}
    game = Game([man("M", (5, 5), "flaming sword", items=["horn of blasting"])], [FAR], **own)
    assert (left(game), game["M"].profile.light) == (["horn of blasting"] * 10, 0)


def test_a_scenario_defines_its_own_staff_whose_spells_share_charges():
    items = {
        '"elder staff"': {"use": "held", "charges": 2, "cast_at": 1, "casts": ["magic missile", "shield"]}
    }
    game = Game([man("M", (5, 5), items=["elder staff"])], [Z, FAR], items=items)
    game.play(cast("M", "elder staff (magic missile)", "Z"))
    assert sorted(left(game)) == ["elder staff (magic missile)", "elder staff (shield)"]
    assert not left(game.play(cast("M", "elder staff (shield)")))


def test_a_staff_of_power_casts_at_level_eight_and_only_for_a_magic_user():
    game = Game([mage("M", (5, 5), items=["staff of power"], charges=1)], [Z, FAR])
    game.play(cast("M", "staff of power (cone of cold)", "Z"))
    assert (len(game.log("damage")[0].faces), game.log("damage")[0].sides, left(game)) == (8, 4, [])
    assert not left(Game([fighter("M", (5, 5), 9, items=["staff of power"])], [FAR]))


def test_a_staff_of_the_serpent_calls_a_python_of_49_hit_points():
    own = unit("cleric", "M", (5, 5), spells=[], weapons=["staff of the serpent"])
    game = Game([own], [FAR]).play(cast("M", "staff of the serpent", to=(7, 5))).play()
    assert [each.health.hp for each in game.battle.figures if each.profile.unit == "staff python"] == [49]


def owned(game, name):
    return {each.name: each for each in possessions_of(game.battle, game[name])}


def with_charges(game, name, item, charges):
    inventory = game.battle.get(game[name], Inventory)
    inventory.possessions = tuple(
        replace(p, charges=charges) if p.name == item else p for p in inventory.possessions
    )
    return game


def test_a_brooch_absorbs_missiles_point_for_point_until_it_melts():
    brooch, missile = "brooch of shielding", cast("M", "magic missile", "Z")
    own = mage("M", (5, 5), *["magic missile"] * 3, level=3)
    game = Game([own], [man("Z", (10, 5), items=[brooch]), FAR], {"M": rolls(1, effect=[4, 1])}).play(missile)
    assert (damage(game), owned(game, "Z")[brooch].charges) == ([], 101 - 5 - 2)
    with_charges(game, "Z", brooch, 1).play(missile)
    assert not damage(game) and brooch not in owned(game, "Z")
    assert len(damage(game.play(missile))) == 2


def test_a_scarab_takes_a_level_drain():
    own = fighter("M", (5, 5), 5, items=["scarab of protection"])
    game = Game([own], [unit("wight", "Z", (6, 5)), FAR], {"Z": rolls(1, hit=20)}).play(strike("Z", "M"))
    assert (game["M"].profile.level, owned(game, "M")["scarab of protection"].charges) == (5, 11)


def test_a_sword_that_has_taken_its_last_life_keeps_only_its_plus():
    own, sword = fighter("M", (5, 5), 1, "life-stealing sword"), "life-stealing sword +2"
    game = Game([own], [man("Z", (6, 5)), FAR], {"M": rolls(1, hit=20), "Z": rolls(save=1)})
    assert owned(game, "M")[sword].charges == 9
    weapon = with_charges(game, "M", sword, 1).play(strike("M", "Z"))["M"].gear.in_hand
    assert (game["Z"].fighting, weapon.title, weapon.rider) == (False, sword, None)


def test_a_ring_of_regeneration_gives_a_point_in_ten_rounds():
    game = Game([man("M", (5, 5), items=["ring of regeneration"], hp="5/9")], [FAR])
    for _ in range(11):
        game.play()
    assert [(each.round, each.hp) for each in game.log("heal")] == [(10, 6)]


def test_a_periapt_stops_the_bleeding():
    blue = [man("M", (5, 5), items=["periapt of wound closure"], hp=1), man("Friend", (1, 1))]
    game = Game(blue, [man("Z", (6, 5)), FAR], {"Z": rolls(1, hit=20, damage=3)}).play(strike("Z", "M"))
    assert (game.play().play()["M"].life, game["M"].health.hp) == (Life.BOUND, -2)


@pytest.mark.parametrize(("race", "dealt", "returns"), [("dwarf", 3 * 3 + 3, True), ("human", 3 + 2, False)])
def test_a_dwarven_hammer_comes_back_only_to_a_dwarf(race, dealt, returns):
    own = fighter("M", (5, 5), 1, "dwarven hammer", race=race)
    game = Game([own], [unit("ogre", "Z", (10, 5), hp=50), FAR], {"M": rolls(1, hit=20, damage=3)})
    game.play(shoot("M", "Z"))
    assert damage(game) == [("Z", dealt)]
    assert ("dwarven hammer +2" in owned(game, "M")) == returns
    assert len(game.battle.lying) == (not returns)


def test_the_wand_of_polymorphing_is_saved_against_as_a_wand():
    (spell,) = possessions.find(default_catalogue(), "wand of polymorphing").spells
    assert (spell.save_as, spell.range, spell.range_per_level) == ("wand", 60, 0)
