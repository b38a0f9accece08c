import pygame
import pytest

from tests.battle.chaos import log_of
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
        assert ("Ash", "Yew") in [(each.who, each.target) for each in player.told("attack")]
    else:
        assert player.act("Ash").targets == ("Yew",)


@pytest.mark.parametrize("rules", RULES)
def test_asking_for_hints_changes_nothing(player, rules):
    def played(keys):
        begin(player, rules)
        while player.view.clock.round < 3 and not player.seat.over:
            if player.seat.takes_orders and player.desk.figures:
                player.key(*keys)
            player.key(pygame.K_RETURN if rules == "balanced" else " ")
            player.wait()
        return log_of(player.host.battle)

    assert played(["/"]) == played([])
