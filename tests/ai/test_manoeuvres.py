"""When each level guards, protects, shoves and trips."""

import pytest

from game.battle.components import Zone
from game.match.setup import Match
from tests.ai.arena import figure, logged, scenario, wall_with_door
from tests.benchmarks import manoeuvres

ON, OFF = "options = { manoeuvres = true }", "options = { manoeuvres = false }"
in_segments = pytest.mark.parametrize("rules", ["revised", "classic"])


def fighter(name, at, **more):
    return figure(name, "fighter", at, **{"level": 3, "hp": 20, "weapons": ["long sword"], **more})


def begin(a, b, level, top=ON, **keys):
    return Match(scenario(a, b, top=top, **keys), 0, {"A": level, "B": "instinct"}).start()


def fight(a, b, level, rounds=1, **keys):
    battle = begin(a, b, level, **keys)
    battle.advance(rounds)
    return battle


KNIGHT = fighter("Knight", [6, 5], hp=60, armour="plate mail", shield=True)
AROUND = ([5, 5], [7, 5], [6, 4])


@in_segments
def test_one_of_three_veterans_trips_an_armoured_foe_and_the_others_strike(rules):
    battle = fight([fighter(f"F{i}", at) for i, at in enumerate(AROUND)], [KNIGHT], "veteran", rules=rules)
    assert [each.target for each in logged(battle, "trip")][:1] == ["Knight"]
    assert [each for each in logged(battle, "attack") if each.target == "Knight"]


def test_the_warlord_trips_too():
    assert logged(
        fight([fighter(f"F{i}", at) for i, at in enumerate(AROUND)], [KNIGHT], "warlord", 2), "trip"
    )


@in_segments
@pytest.mark.parametrize("foe", [figure("Foe", "orc", [6, 5], hp=3), figure("Foe", "hill giant", [6, 5])])
def test_a_veteran_trips_no_foe_that_a_blow_would_fell_and_no_giant(rules, foe):
    a = [fighter("Ann", [5, 5]), fighter("Bo", [5, 6])]
    assert not logged(fight(a, [foe], "veteran", rules=rules), "trip")


@pytest.mark.parametrize(
    ("unit", "number", "trips"),
    [("dire wolf", 3, True), ("dire wolf", 2, False), ("zombie", 3, False), ("orc", 3, False)],
)
def test_by_instinct_only_a_pack_of_animals_pulls_a_foe_down(unit, number, trips):
    pack = [figure(f"M{i}", unit, at, hp=40) for i, at in enumerate(AROUND[:number])]
    assert bool(logged(fight(pack, [KNIGHT], "instinct"), "trip")) == trips


@pytest.mark.parametrize("level", ["instinct", "veteran"])
def test_an_ogre_shoves_a_man_out_of_a_doorway_if_others_are_waiting(level):
    def shoves(waiting):
        queue = [figure(f"Orc {i}", "orc", [2, 3 + i], move=0) for i in range(waiting)]
        a, holder = [figure("Ogre", "ogre", [5, 5]), *queue], fighter("Holder", [6, 5], hp=90, move=0)
        return logged(fight(a, [holder], level, extra=wall_with_door(6, 5, is_open=True)), "shove")

    assert shoves(2) and not shoves(0)


@pytest.mark.parametrize("level", ["instinct", "veteran", "warlord"])
def test_a_fighter_shoves_a_foe_into_a_web(level):
    battle = begin([fighter("Ann", [5, 5], str=18)], [fighter("Foe", [6, 5], hp=90, move=0)], level)
    web = battle.scenario.catalogue.spells["web"]
    battle.add_zone(Zone(1, web, web.effects[0], ((7, 4), (8, 4)), 9, 3, "Ann"))
    battle.advance(1)
    assert logged(battle, "shove") and logged(battle, "shove")[0].to in (None, (7, 4))


WOLVES = [figure(f"Wolf {y}", "wolf", [22, y]) for y in (4, 5, 6)]
MAGE = figure("Mage", "magic-user", [3, 5], hp=4, spells=[])


@in_segments
@pytest.mark.parametrize(("level", "unit"), [("veteran", "fighter"), ("instinct", "man-at-arms")])
@pytest.mark.parametrize(("at", "ward"), [([6, 5], None), ([1, 9], "Mage")])
def test_it_guards_if_it_stands_between_wolves_and_a_wizard_and_else_protects(rules, level, unit, at, ward):
    battle = begin([figure("Ann", unit, at, hp=20, weapons=["long sword"]), MAGE], WOLVES, level, rules=rules)
    while not battle.clock.rolled:
        battle.step()
    act = battle.plan(battle.figure("Ann")).act
    assert act.guards and act.ward == ward


@pytest.mark.parametrize("level", ["instinct", "veteran", "warlord", "random"])
def test_with_the_option_off_nobody_tries_a_manoeuvre(level):
    pack = [figure(f"M{i}", "dire wolf", at) for i, at in enumerate(AROUND)]
    names = {each.name for each in fight(pack, [KNIGHT], level, 2, top=OFF).events}
    assert "attack" in names and names.isdisjoint({"guard", "shove", "trip", "stopped"})


def test_the_benchmark_plays_and_counts_actions():
    results, done = manoeuvres.measure("revised", 2, 0)
    assert len(results) == 4 and done["blow"] > done["trip"] > 0
