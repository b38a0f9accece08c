import pygame
import pytest

from tests.battle.random_battles import log_of
from tests.support import field, man, scenario

RULES = ["revised", "classic", "balanced"]


def begin(player, rules):
    sides = [
        {"name": "Blue", "figures": [man("Ash", (4, 4), build="low-high-high")]},
        {"name": "Red", "figures": [man("Yew", (5, 4), build="low-high-low"), man("Far", (15, 9), move=0)]},
    ]
    player.begin(scenario(sides, field(16, 10), rules=rules))


@pytest.mark.parametrize("rules", RULES)
def test_a_hint_names_an_order_and_its_reason_and_can_be_taken(player, rules):
    begin(player, rules)
    player.key(*"z" * (rules != "balanced"), "/")
    order, reason = player.battle.prompt.text.split("\n")
    assert order.startswith("A veteran would have Ash strike Yew")
    assert reason.endswith(".")
    player.press("Do that")
    if rules == "balanced":
        player.wait()
        assert ("Ash", "Yew") in [(each.who, each.target) for each in player.logged("attack")]
    else:
        assert player.act("Ash").targets == ("Yew",)


@pytest.mark.parametrize("rules", RULES)
def test_asking_for_hints_changes_nothing(player, rules):
    def played(keys):
        begin(player, rules)
        while player.view.clock.round < 3 and not player.playback.over:
            if player.playback.takes_orders and player.selection.figures:
                player.key(*keys)
            player.key(pygame.K_RETURN if rules == "balanced" else " ")
            player.key(*"y" * bool(player.question))
            player.wait()
        return log_of(player.host.battle)

    assert played(["/"]) == played([])


def test_a_hint_speaks_of_what_is_to_come(player):
    mage = {"name": "Ash", "unit": "magic-user", "at": [4, 4], "spells": ["sleep"]}
    kobolds = [{"unit": "kobold", "at": [11, y]} for y in (3, 4, 5)]
    sides = [{"name": "Blue", "figures": [mage]}, {"name": "Red", "figures": kobolds}]
    player.begin(scenario(sides, field(16, 10), rules="revised"))
    player.key("/")
    assert player.battle.prompt.text.endswith("It aims sleep to catch 3 foes and no friend.")


def test_a_hint_warns_of_an_opening_on_the_way(player):
    mage = {"name": "Mage", "unit": "magic-user", "level": 5, "hp": 2, "at": [13, 4]}
    sides = [
        {"name": "Blue", "figures": [man("Ash", (2, 4))]},
        {"name": "Red", "figures": [man("Yew", (7, 5), hp=90), mage]},
    ]
    player.begin(scenario(sides, field(16, 10), rules="revised"))
    player.key("/")
    order, reason = player.battle.prompt.text.split("\n")
    assert "charge Mage" in order
    assert reason.endswith("The way there gives Yew an opening.")


def test_the_mouse_offers_no_other_order_while_a_hint_is_marked(player):
    begin(player, "revised")
    assert "Move" in player.hover((2, 8))
    player.key("/")
    assert "Move" not in player.hover((2, 8))
    player.press("Close")
    assert "Move" in player.hover((2, 8))
