"""The AI does what a referee would expect of it, with a mirror, a scroll and a wall of fire."""

import pytest

from game.ai.tactics import searching
from game.battle.viewers import view_of
from game.content.catalogue.catalogue import default_catalogue
from tests.ai.arena import casts, fight, figure, logged, post
from tests.rules.magic.helpers import put
from tests.support import IN_SEGMENTS, Game, man


@pytest.mark.parametrize("rules", IN_SEGMENTS)
@pytest.mark.parametrize(("foe", "held"), [("medusa", True), ("ogre", False)])
def test_it_takes_out_a_mirror_against_a_gaze(foe, held, rules):
    hero = figure("F", "fighter", [2, 5], level=9, items=["mirror"])
    battle = fight([hero], [figure("Z", foe, [20, 5], move=0)], rules=rules)
    assert ("reflecting" in battle.figure("F").profile.traits) == held


def test_it_puts_the_mirror_away_when_the_gazer_is_beaten():
    hero = figure("F", "fighter", [2, 5], level=9, hp=200, held=["mirror"])
    battle = fight([hero], [figure("Z", "basilisk", [3, 5], hp=1), post("P", [22, 5])], rounds=4)
    assert not battle.figure("Z").fighting and battle.figure("F").profile.shield


def test_it_reads_a_scroll_of_fog_against_archers():
    reader = figure("M", "illusionist", [2, 5], hp=40, spells=[], items=["scroll of wall of fog"])
    archers = [figure(f"Z{y}", "bandit", [22, y], hp=6, weapons=["club", "long bow"]) for y in (4, 5, 6)]
    battle = fight([reader, figure("F", "fighter", [3, 5], hp=40, move=0)], archers, rounds=1)
    assert casts(battle, "M") == ["scroll of wall of fog"]


def test_it_gives_up_a_spiritual_weapon_for_a_strong_spell():
    """Nothing is worth a flame strike until the second foe comes."""
    cleric = figure("M", "cleric", [2, 5], level=9, move=0, spells=["spiritual weapon", "flame strike"])
    foes = [figure("G", "fire elemental", [7, 5], hp=500, move=0), post("P", [9, 2], arrives=2)]
    assert casts(fight([cleric], foes, rounds=3), "M") == ["spiritual weapon", "flame strike"]


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_it_does_not_wait_in_the_heat_of_a_wall_of_fire(rules):
    mage = figure("M", "magic-user", [1, 5], level=9, spells=["wall of fire"], weapons=[], move=0)
    foes = [figure(f"Z{y}", "bandit", [16, y], hp=30, move=3) for y in (4, 5, 6)]
    battle = fight([mage], foes, rounds=8, rules=rules)
    scorched = [each.who for each in logged(battle, "damage") if "heat" in each.note]
    assert casts(battle, "M") and len(scorched) == len(set(scorched))


def test_no_beast_surrenders_opens_doors_or_binds_wounds():
    catalogue = default_catalogue()
    for unit in catalogue.units.entries.values():
        temperament = catalogue.temperaments[unit.temperament]
        if unit.intelligence <= 4 and "fearless" not in unit.traits:
            assert temperament.animal or temperament.mindless, unit.name


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_statues_in_a_passage_do_not_end_a_search(rules):
    """Only S and T have seen Z, who is round the corner."""
    rows = ["#.####"] * 5 + [".....#", "######"]
    blue = [man("A", (1, 2)), man("S", (1, 4)), man("T", (1, 5))]
    game = Game(blue, [man("Z", (0, 5), move=0)], rows=rows, rules=rules, options={"fog": True})
    put(put(game, "S", "petrified"), "T", "petrified")
    for _ in range(6):
        game.play(*searching.move(view_of(game.battle, "Blue"), game["A"]))
    assert game["A"].at[1] == 5
