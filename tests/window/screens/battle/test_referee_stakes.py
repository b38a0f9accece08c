"""The referee is told the stakes only of orders that were given."""

import pytest

from tests.support import mage, man, scenario


def begin(player, rules="classic", apart=5):
    blue = [mage("Tim", (4, 4), "magic missile", hp=60), man("Ash", (4, 8), "long sword", hp=60)]
    red = [mage("Priest", (11, 4), "magic missile", hp=60), man("Yew", (4 + apart, 8), "long sword", hp=60)]
    sides = [
        {"name": "Blue", "control": "human", "figures": blue},
        {"name": "Red", "control": "human", "figures": red},
    ]
    player.begin(scenario(sides, rules=rules), referee=True)


def aim(player, who, keys):
    player.selection.select([who])
    player.frames()
    player.key(*keys)


def prompt(player):
    player.frames()
    return player.battle.prompt.text


def test_the_prompt_names_a_foes_action_only_once_it_is_ordered(player):
    begin(player)
    aim(player, "Tim", "q1")
    player.click("Yew")
    # A spell of one segment is first when its side wins the roll: 15 rolls in 36.
    assert "Tim's magic missile beats the other side's segment if you win. That is 15 rolls" in prompt(player)
    aim(player, "Priest", "q1")
    player.click("Tim")
    aim(player, "Priest", "")
    assert "Priest's magic missile" in prompt(player) and "their" not in prompt(player)


def test_a_blow_that_a_figure_strikes_by_itself_has_no_stakes(player):
    begin(player, apart=1)
    assert player.act("Ash") and "beats" not in prompt(player)
    aim(player, "Ash", "a")
    player.click("Yew")
    assert "To Blue: Ash's blow beats Yew's blow if you win" in prompt(player)


@pytest.mark.parametrize("rules", ["classic", "revised"])
def test_a_card_reckons_with_a_foes_spell_or_attack_only_once_it_is_ordered(player, rules):
    def card():
        aim(player, "Tim", "q1")
        player.hover("Priest")
        player.frames(5)
        rows = {
            row.label
            for row in player.selection.previews(player.battle.input.mouse_target(), False)[0].forecast.odds
        }
        player.selection.cancel()
        return rows

    begin(player, rules)
    assert card().isdisjoint({"Spoil its spell", "Spoiled", "Goes off first"})
    aim(player, "Priest", "q1")
    player.click("Ash")
    assert "Spoil its spell" in card() and "Spoiled" not in card()
    aim(player, "Yew", "c")
    player.click("Tim")
    assert "Spoiled" in card()
