"""Throwing a flask in the window."""

import pytest

from tests.support import field, man, scenario


@pytest.mark.parametrize(("weapon", "keys"), [("sling", "s2"), ("long sword", "s1"), ("long sword", "q1")])
def test_a_flask_is_thrown_from_either_menu_after_a_warning(player, weapon, keys):
    blue = [man("Pip", (3, 4), weapon, items=["flask of oil"]), man("Ann", (8, 6))]
    red = [man("Yew", (6, 4), move=0)]
    sides = [{"name": "Blue", "control": "human", "figures": blue}, {"name": "Red", "figures": red}]
    player.begin(scenario(sides, field(20, 10)))
    player.click("Pip")
    player.hover("Yew")
    player.key(*keys)
    card = player.hover("Yew")
    assert card.startswith("Flask of oil | Hit Yew 50%") and "A miss could splash your own: Ann." in card
    player.click("Yew")
    assert player.view.plan(player.view.figure("Pip")).act.using == "flask of oil"
