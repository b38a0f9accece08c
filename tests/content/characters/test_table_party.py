"""An ordinary table's party, as its referee wrote it down."""

import pytest

from game.content.scenario.scenario import read_scenario
from game.match.library import RULE_SETS, VOCABULARY
from game.match.setup import Match
from tests.support import TABLE_PARTY


def test_everyone_is_as_written():
    battle = Match(read_scenario(TABLE_PARTY, VOCABULARY)).start()
    brokk, ela = battle.figure("Brokk"), battle.figure("Ela")
    assert [sum(each.side == side for each in battle.figures) for side in ("Party", "Foes")] == [10, 8]
    assert (brokk.health.hp, brokk.health.full, brokk.profile.strength_damage) == (21, 33, 4)
    assert (ela.profile.title, ela.profile.race) == ("Fighter/magic-user 2/2", "elf")
    assert [each.name for each in battle.spells(battle.figure("Aldous"))] == [
        "lay on hands",
        "turn undead",
        "cleansing touch",
    ]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_plays_to_the_end(rules):
    battle = Match(read_scenario(TABLE_PARTY, VOCABULARY, rules), 1).with_ai_only().start()
    battle.advance()
    assert battle.over and len(battle.clock.winners) == 1
