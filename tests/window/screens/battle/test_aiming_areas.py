import pytest

from tests.support import field, mage, man, scenario


@pytest.mark.parametrize(("rules", "aimed"), [("classic", ((), (9, 4))), ("revised", (("Yew",), None))])
def test_a_click_on_a_foe_aims_a_blast_at_its_square_where_orders_bind(player, rules, aimed):
    sides = [
        {"name": "Blue", "control": "human", "figures": [mage("Ash", (2, 4), "sleep")]},
        {"name": "Red", "control": "instinct", "figures": [man("Yew", (9, 4))]},
    ]
    player.begin(scenario(sides, field(16, 10), rules=rules))
    player.key("q", "1")
    assert ("Foes may leave" in player.hover("Yew")) == (rules == "classic")
    player.click("Yew")
    battle = player.session.battle
    act = battle.plan(battle.figure("Ash")).act
    assert (act.targets, act.to) == aimed
