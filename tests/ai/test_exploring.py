"""The AI in a dungeon: it explores, opens, searches and loots, and leaves when nothing is left to try."""

import pytest

from game.match.setup import Match
from tests.ai import dungeons
from tests.rules.dungeon.delve import ALL_RULES, CHEST, ROWS, east_door, hild, orc, pip
from tests.support import logged, mage, scenario
from tests.sweeps import seeds


def played(party=None, monsters=None, fog=True, goals=(), **keys):
    sides = [
        {"name": "Party", "figures": party or [hild(), pip()], "goals": goals},
        {"name": "Monsters", "figures": monsters or [orc(hp=1)]},
    ]
    setting = scenario(sides, ROWS, **{"chests": [CHEST]} | keys)
    battle = Match(setting, 1, options={"fog": fog}).with_ai_only().start()
    battle.advance()
    return battle


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("keys", [{"stuck": True}, {"locked": True}, {"secret": True}])
def test_it_gets_through_any_door_but_a_barred_one(keys, fog):
    battle = played([hild(race="elf"), pip(race="half-elf")], doors=[east_door(**keys)], fog=fog)
    assert logged(battle, "door", open=True) and battle.clock.winners == ("Party",)


def test_it_casts_knock_at_a_bar():
    battle = played([hild(), mage("Mage", (2, 2), "knock")], doors=[east_door(barred=True)])
    assert logged(battle, "door", "Mage") and battle.clock.winners == ("Party",)


@pytest.mark.parametrize("rules", ALL_RULES)
def test_it_leaves_with_what_it_has_when_nothing_is_left_to_try(rules):
    battle = played([hild(str=7)], doors=[east_door(barred=True)], rules=rules)
    assert logged(battle, "loot", gold=5) and logged(battle, "search") and logged(battle, "left", "Hild")
    assert battle.clock.round - battle.clock.explored < 5


def test_with_gold_to_fetch_it_lets_a_sleeper_lie():
    goals = [{"goal": "escape", "edge": "west", "gold": 50}]
    battle = played(
        monsters=[orc(at=(20, 1), asleep=True)], goals=goals, chests=[{"at": (27, 7), "gold": 50}]
    )
    assert battle.clock.winners == ("Party",) and not logged(battle, "attack")


def test_it_heals_the_badly_hurt_before_it_goes_on():
    battle = played([hild(hp="5/40"), pip(items=["potion of healing"], hp="5/40")], doors=[east_door()])
    assert logged(battle, "heal", "Pip")[0].round < logged(battle, "door")[0].round


@pytest.mark.parametrize("seed", seeds(6, 100))
def test_it_finishes_a_stocked_dungeon(seed):
    battle = dungeons.play(2 * seed + 1, ALL_RULES[seed % 3], fog=seed % 2 == 0, stocked=True)
    assert dungeons.verdict(battle) != dungeons.WINNABLE


def test_an_ally_who_still_waits_when_the_party_has_gone_is_roused():
    setting = dungeons.play(200207, "revised", False, stocked=True)
    assert logged(setting, "roused", why="it grew tired of waiting") and setting.clock.winners
