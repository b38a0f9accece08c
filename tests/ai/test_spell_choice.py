"""Instinct with spells, wands, potions and powers, under each rule set."""

import pytest

from game.battle.components import Lair, Spellbook
from game.content.catalogue.catalogue import default_catalogue
from game.match.setup import Match
from game.rules import magic, mutations
from tests.ai.arena import FIELD, casts, fight, figure, logged, post, reasons, scenario, wall_with_door
from tests.support import IN_SEGMENTS

pytestmark = pytest.mark.parametrize("rules", IN_SEGMENTS)

CATALOGUE = default_catalogue()
GUARD = figure("Guard", "fighter", [2, 6], hp=40)
ARCHER = figure("Archer", "bandit", [14, 5], hp=60, move=0, weapons=["short bow"], ammo=0)


def mage(*spells, at=(2, 5), **more):
    return figure("Mage", "magic-user", list(at), **{"level": 7, "hp": 30, "spells": list(spells), **more})


def cleric(*spells, **more):
    return figure("Cleric", "cleric", [2, 5], **{"level": 7, "hp": 30, "spells": list(spells), **more})


def still(name, unit, at, **more):
    return figure(name, unit, at, **{"move": 0, **more})


def begun(a, b, rules, **more):
    return Match(scenario(a, b, rules=rules, **more)).start()


ATTACKS = [
    name
    for name, spell in CATALOGUE.spells.entries.items()
    if spell.kind in ("spell", "wand")
    and spell.aim != "self"
    and magic.is_harmful(spell)
    and spell.time < 10
    and set(spell.only) <= {"person"}
    and name not in ("blade barrier", "produce flame", "pyrotechnics", "sleet storm")  # these need more
]


@pytest.mark.parametrize("name", ATTACKS)
def test_it_uses_each_attack_on_a_foe_that_it_would_hurt(name, rules):
    spell = CATALOGUE.spells[name]
    battle = begun(
        [mage(hp=500)],
        [still("Foe", "cleric", [3 + min(6, spell.reach(7) // 5), 5], spells=[], hp=40)],
        rules,
    )
    battle.add(battle.figure("Mage"), Spellbook([spell]))
    battle.advance(1)
    assert casts(battle, "Mage") == [name] or logged(battle, "spoiled")


@pytest.mark.parametrize(
    ("spell", "unit"),
    [("sleep", "skeleton"), ("sleep", "troll"), ("charm person", "ogre"), ("fireball", "red dragon"),
     ("web", "giant spider"), ("stinking cloud", "zombie")],
)  # fmt: skip
def test_it_wastes_nothing_on_the_immune(spell, unit, rules):
    battle = begun([mage(spell)], [still("Foe", unit, [8, 5])], rules)
    battle.add(battle.figure("Foe"), Spellbook([]))
    battle.advance(1)
    assert not casts(battle, "Mage") and not logged(battle, "spoiled")


def test_it_does_not_cast_what_a_figure_is_already_under(rules):
    setting = scenario([mage("slow", "slow", "shield", "shield", move=0)], [ARCHER], rules=rules)
    battle = Match(setting, referee=True).start()  # or it would end at once, with nobody able to do harm
    battle.advance(4)
    assert sorted(casts(battle, "Mage")) == ["shield", "slow"]


def test_it_minds_a_rebound(rules):
    def bolts(rows):
        return casts(fight([mage("lightning bolt")], [post("Foe", [6, 5])], rows, rules=rules), "Mage")

    assert bolts(FIELD) and not bolts(["." * 7 + "#"] * 11)


def test_it_does_not_breathe_through_a_friend(rules):
    dragon, foe = still("Dragon", "white dragon", [1, 5]), post("Foe", [9, 5])
    assert "frost breath" in casts(fight([dragon], [foe], rules=rules), "Dragon")
    assert "frost breath" not in casts(fight([dragon, post("Friend", [8, 5])], [foe], rules=rules), "Dragon")


def test_friends_keep_out_of_its_blast(rules):
    foes = [post(f"Foe {y}", [16, y]) for y in (4, 5, 6)]
    battle = fight([mage("fireball"), GUARD], foes, rules=rules)
    assert all(each.by != "Mage" for each in logged(battle, "damage", "Guard"))
    assert casts(battle, "Mage") or not battle.rules.binding_orders


def test_it_puts_its_burst_where_chargers_will_be(rules):
    foes = [figure(f"Foe {y}", "orc", [16, y], hp=20) for y in (4, 5, 6)]
    battles = [fight([mage("fireball", hp=200)], foes, rules=rules, seed=seed) for seed in range(8)]
    thrown = [each for battle in battles for each in logged(battle, "cast", "Mage")]
    assert thrown and all(each.targets and "Mage" not in each.targets for each in thrown)


@pytest.mark.parametrize("spell", ["haste", "mirror image", "shield", "invisibility", "prayer"])
def test_it_casts_a_boon_as_a_fight_begins_and_not_long_before(spell, rules):
    def boons(foe):
        battle = begun([mage(), GUARD], [foe], rules, rows=["." * 60] * 11)
        battle.add(battle.figure("Mage"), Spellbook([CATALOGUE.spells[spell]]))
        battle.advance(1)
        return casts(battle, "Mage")

    assert boons(post("Foe", [12, 5])) == [spell]
    assert not boons(post("Foe", [58, 5]))


@pytest.mark.parametrize(
    ("caster", "condition"), [(cleric("bless"), "blessed"), (mage("strength"), "strengthened")]
)
def test_a_party_waits_at_a_lair_for_a_slow_boon(caster, condition, rules):
    battle = begun([caster, GUARD], [post("Foe", [8, 2], lair=True)], rules, extra=wall_with_door(6, 5))
    while not logged(battle, "door") and battle.clock.round < 14:
        battle.step()
    assert logged(battle, "door") and condition in [each.name for each in battle.figure("Guard").conditions]


def test_it_gives_up_a_slow_boon_when_a_foe_stirs(rules):
    battle = begun(
        [mage("strength"), GUARD], [post("Foe", [8, 2], lair=True)], rules, extra=wall_with_door(6, 5)
    )
    battle.advance(2)
    assert battle.figure("Mage").status.casting
    battle.remove(battle.figure("Foe"), Lair)
    battle.advance(3)
    assert not battle.figure("Mage").status.casting


def test_protection_is_kept_for_the_evil(rules):
    def protects(unit):
        party = [cleric("protection from evil", level=1, hp=12), figure("Guard", "fighter", [2, 8])]
        return casts(fight(party, [still("Foe", unit, [9, 5], hp=30)], rules=rules), "Cleric")

    assert protects("orc") and not protects("wolf")


def test_it_walks_over_to_cure_a_friend(rules):
    battle = begun(
        [cleric("cure light wounds"), post("Friend", [4, 7], hp=20)], [post("Foe", [23, 0])], rules
    )
    battle.figure("Friend").health.hp = 3
    battle.advance(2)
    assert battle.figure("Friend").health.hp > 3


def test_it_drinks_one_potion_when_badly_hurt(rules):
    for hp, drunk in ((30, 0), (14, 1)):
        drinker = figure("Hero", "fighter", [2, 5], hp=30, items=["potion of extra-healing"] * 2)
        battle = begun([drinker], [post("Foe", [23, 0])], rules)
        battle.figure("Hero").health.hp = hp
        battle.advance(3)
        assert len(casts(battle, "Hero")) == drunk


def test_it_dispels_only_when_that_pays(rules):
    def dispels(who, condition):
        battle = begun(
            [mage("dispel magic"), post("Friend", [2, 9], hp=30)], [post("Foe", [16, 5], hp=30)], rules
        )
        mutations.add_condition(battle, battle.figure(who), CATALOGUE.conditions[condition], 10, level=5)
        battle.advance(1)
        return bool(casts(battle, "Mage"))

    assert dispels("Friend", "held") and dispels("Foe", "hasted")
    assert not dispels("Friend", "hasted") and not dispels("Foe", "slowed")


def test_silence_is_for_casters(rules):
    foes = [post("Foe", [12, 1]), still("Wizard", "magic-user", [18, 9], spells=["shocking grasp"], hp=12)]
    assert (
        "Wizard"
        in logged(fight([cleric("silence")], foes, rules=rules, rounds=2), "cast", "Cleric")[0].targets
    )
    assert not casts(fight([cleric("silence")], foes[:1], rules=rules), "Cleric")


def test_a_cleric_turns_only_what_it_could_turn(rules):
    assert casts(fight([cleric(level=1)], [still("Foe", "skeleton", [9, 5])], rules=rules), "Cleric")
    assert not casts(fight([cleric(level=1)], [still("Foe", "wraith", [9, 5])], rules=rules), "Cleric")


def test_it_prefers_fire_for_a_troll(rules):
    battle = fight(
        [mage("lightning bolt", "fireball")], [still("Troll", "troll", [12, 5], hp=60)], rules=rules
    )
    assert casts(battle, "Mage") == ["fireball"]


def test_it_does_not_aim_at_the_invisible(rules):
    caster = mage("magic missile", weapons=["dart"], move=0)
    battle = fight([caster], [post("Foe", [6, 5], under=["invisibility"])], rules=rules)
    assert not logged(battle, "cast") and not logged(battle, "attack") and not logged(battle, "held")


def test_it_plays_a_spell_that_the_scenario_defines(rules):
    spell = """[conditions.dazed]
idle = true
[spells.daze]
about = "Dazes."
lists = { magic-user = 1 }
aim = "foes"
range = 60
effects = [{ kind = "condition", condition = "dazed", rounds = 5 }]"""
    battle = fight([mage("daze", "daze")], [post("Foe", [9, 5])], extra=spell, rules=rules, rounds=2)
    assert casts(battle, "Mage") == ["daze"]


def test_it_leaves_a_charmed_friend_for_last_and_the_charmed_fight_for_their_new_side(rules):
    battle = begun([GUARD, figure("Lost", "orc", [5, 6], hp=50)], [post("Foe", [9, 2])], rules)
    lost = battle.figure("Lost")
    mutations.add_condition(battle, lost, CATALOGUE.conditions["charmed"], 50)
    mutations.change_side(battle, lost, "B")
    battle.advance(1)
    assert "Foe" in reasons(battle, "Guard")
    assert all(each.target == "Guard" for each in logged(battle, "attack", "Lost"))


def test_an_ogre_mage_darkens_archers_and_escapes_as_a_mist(rules):
    def uses(power, foe, hp):
        battle = begun([figure("Ogre", "ogre mage", [2, 5], hp=30)], [foe], rules)
        battle.add(battle.figure("Ogre"), Spellbook([CATALOGUE.spells[power]]))
        battle.figure("Ogre").health.hp = hp
        battle.advance(2)
        return casts(battle, "Ogre")

    assert uses(
        "darkness", figure("Archer", "bandit", [11, 5], hp=60, weapons=["short bow"], move=0), 30
    ) == ["darkness"]
    assert uses("gaseous form", post("Foe", [3, 5]), 8) and not uses("gaseous form", post("Foe", [3, 5]), 30)
