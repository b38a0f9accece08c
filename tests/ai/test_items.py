"""Each level's use of flasks, scrolls and special weapons."""

import pytest

from game.match.setup import Match
from tests.ai.arena import figure, logged, scenario
from tests.support import IN_SEGMENTS

pytestmark = [
    pytest.mark.parametrize("rules", IN_SEGMENTS),
    pytest.mark.parametrize("level", ["instinct", "veteran"]),
]
OIL = ["flask of oil"] * 2


def still(name, unit, at, **more):
    return figure(name, unit, at, **{"move": 0, "hp": 40, "hero": True} | more)


def played(own, foes, rules, level, rounds=3):
    setting = scenario(own, foes, rules=rules, top=f"max_rounds = {rounds}")
    battle = Match(setting, controls={each.name: level for each in setting.forces}).start()
    battle.advance()
    return battle


def used(battle, who="Pip"):
    return [(each.spell, each.targets) for each in logged(battle, "cast") if each.who == who]


def pip(*items, **more):
    return figure("Pip", "thief", [2, 5], **{"level": 4, "hp": 40, "hero": True, "items": list(items)} | more)


@pytest.mark.parametrize("foe", ["troll", "mummy"])
def test_oil_is_for_the_foe_that_burns(foe, rules, level):
    foes = [still("Orc", "orc", [5, 2]), still("Foe", foe, [7, 6])]
    thrown = used(played([pip(*OIL, move=0)], foes, rules, level))
    assert thrown == [("flask of oil", ("Foe",))] * 2


def test_no_oil_is_thrown_into_a_melee(rules, level):
    own = [pip(*OIL, move=0), still("Friend", "fighter", [6, 5], hp=200)]
    assert not used(played(own, [still("Foe", "ogre", [7, 5], hp=200)], rules, level))


@pytest.mark.parametrize(("foe", "throws"), [("wight", 1), ("orc", 0)])
def test_holy_water_is_only_for_the_undead(foe, throws, rules, level):
    assert len(used(played([pip("holy water", move=0)], [still("Foe", foe, [5, 5])], rules, level))) == throws


@pytest.mark.parametrize(("hp", "reads"), [(30, 1), (1, 0)])
def test_a_scroll_is_kept_for_a_foe_that_is_worth_it(hp, reads, rules, level):
    mage = figure("Pip", "magic-user", [2, 5], hp=30, spells=[], items=["scroll of fireball"], move=0)
    own = [mage, still("Guard", "fighter", [2, 6])]
    assert len(used(played(own, [still("Foe", "orc", [14, 5], hp=hp)], rules, level))) == reads


@pytest.mark.parametrize(("foe", "sword"), [("troll", "troll-slaying sword +1"), ("orc", "long sword +2")])
def test_it_draws_the_sword_that_suits_its_foe(foe, sword, rules, level):
    own = still("Pip", "fighter", [4, 5], weapons=["long sword +2", "troll-slaying sword"], hp=200)
    attacks = logged(played([own], [still("Foe", foe, [5, 5], hp=200)], rules, level), "attack")
    assert {each.weapon for each in attacks if each.who == "Pip"} == {sword}


@pytest.mark.parametrize(("foe", "shot"), [("ogre", True), ("orc", False)])
def test_a_slaying_arrow_is_kept_for_its_kind(foe, shot, rules, level):
    own = still("Pip", "fighter", [2, 5], weapons=["long bow", "arrow of giant slaying"])
    attacks = logged(played([own], [still("Foe", foe, [12, 5], hp=200)], rules, level), "attack")
    assert any(each.weapon.startswith("arrow") for each in attacks) == shot


@pytest.mark.parametrize(
    ("item", "foe"),
    [
        ("potion of invulnerability", "orc"),
        ("potion of fire giant strength", "ogre"),
        ("potion of fire resistance", "hell hound"),
        ("potion of super-heroism", "ogre"),
        ("dust of disappearance", "ogre"),
    ],
)
def test_it_readies_itself_as_a_foe_comes_near(item, foe, rules, level):
    own = still("Pip", "fighter", [2, 5], level=4, items=[item])
    assert used(played([own], [still("Foe", foe, [12, 5], hp=60)], rules, level)) == [(item, ("Pip",))]
