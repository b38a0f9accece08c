"""The AI plays every monster that has a power against a party, and each power is seen to work."""

import pytest

from game.battle.events import Event
from game.content.catalogue.catalogue import default_catalogue
from game.match.setup import Match
from game.text.narration import narrate
from tests.ai.arena import figure, scenario

CATALOGUE = default_catalogue()
MAX_BATTLES = 40
# These are too rare, or need what this party lacks. Each has a test of its own.
NOT_EXPECTED = {"diseased", "moon-cursed", "gaseous form", "mist form", "slumber", "darkness", "beguile"}


def signs_of(unit):
    """The words that events would hold, if its powers were used."""
    riders = unit.attack.every_rider if unit.attack else ()
    signs = {*unit.abilities, *(each for each in unit.weapons if not CATALOGUE.weapons[each].melee)}
    by_kind = {"drain": "drain", "corrode": "gear eaten", "hold": "holding on"}
    signs |= {by_kind.get(each.kind) or (each.condition or each).name for each in riders}
    return (signs | {"loses a head"} if unit.many_headed else signs) - NOT_EXPECTED


def words_of(event: Event):
    keys = ("name", "spell", "weapon", "condition", "note", "power", "what")
    return {getattr(event, key, "") for key in keys}


def arena(name, rules):
    """The party is hardy and reckless, so that the fight is long and it meets every gaze."""
    weapon = {"weapons": ["footman's mace +2"], "armour": "chain mail", "int": 4}
    party = [figure(f"Hero {y}", "fighter", [1, y], level=4 + y % 2, hp=60, **weapon) for y in (3, 4, 5)]
    return scenario(
        party,
        [figure("Monster", name, [12, 4], hp=45)],
        ["." * 16] * 9,
        rules=rules,
        top="surprise = true\nmax_rounds = 12",
    )


@pytest.mark.parametrize(
    "name",
    [name for name, unit in CATALOGUE.units.entries.items() if not unit.character_class and signs_of(unit)],
)
def test_each_of_its_powers_is_used(name):
    unseen, arenas = signs_of(CATALOGUE.units[name]), [arena(name, rules) for rules in ("revised", "classic")]
    for seed in range(MAX_BATTLES):
        battle = Match(arenas[seed % 2], seed).start()
        battle.advance()
        for event in battle.events:
            unseen -= words_of(event)
            assert narrate(event) or event.name not in ("power", "struggle", "resized")
        if not unseen:
            break
    assert not unseen
