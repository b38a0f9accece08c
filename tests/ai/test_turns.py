import pytest

from game.ai.instinct import turns
from game.battle.components import Nerve
from game.battle.orders import Delegate, Verb
from game.match.setup import Match
from tests.rules.balanced.helpers import Turns, built
from tests.support import door, field, scenario

MISSES = [1] * 40


def handed_over(game):
    """Instinct plays Blue, up to Red's next turn."""
    game.give(*(Delegate(each.name) for each in game.view().own))
    return game.go_on()


def deeds(game, who):
    return [
        each.name
        for each in game.battle.events
        if each.name in ("prepare", "move", "attack") and each.who == who and getattr(each, "on", True)
    ]


def test_it_prepares_a_charge_and_then_makes_it():
    game = handed_over(Turns([built("B", (0, 0), "high-high-med")], [built("R", (10, 0))]))
    assert (deeds(game, "B"), game["B"].at) == (["prepare"], (0, 0))
    assert deeds(game.do("R"), "B") == ["prepare", "move", "attack"]


def test_it_walks_into_charge_range_rather_than_fall_short_by_a_little():
    game = handed_over(Turns([built("B", (0, 0))], [built("R", (16, 0))])).do("R")
    assert (deeds(game, "B")[:4], game.log("short")) == (["move", "prepare", "move", "attack"], [])


def test_a_shooter_stays_where_it_is_while_it_has_a_foe_in_sight():
    game = handed_over(
        Turns([built("B", (0, 0), advantage="shoot")], [built("R", (20, 0))], {"B": {"hit": MISSES}})
    )
    assert deeds(game.do("R"), "B") == ["prepare", "attack"] * 2


def test_a_quick_shooter_steps_back_from_a_heavy_foe():
    game = Turns([built("B", (10, 5), advantage="shoot")], [built("R", (11, 5), "high-high-med")])
    assert deeds(handed_over(game), "B") == ["attack", "move"]
    assert game["B"].gap_to(game["R"]) >= 15


def test_a_slow_shooter_leaves_a_foe_to_the_friend_who_holds_it():
    blue = [built("B", (10, 5), "high-low-high", "shoot"), built("C", (12, 5), "high-high-med")]
    game = handed_over(Turns(blue, [built("R", (11, 5))], {"C": {"hit": MISSES}})).do("R")
    assert deeds(game, "B")[0] == "move"


def test_the_quick_use_up_a_foes_defences_and_the_heavy_follow():
    blue = [built("Heavy", (4, 4), "high-low-med"), built("Quick", (6, 4))]
    red = [built("Fresh", (3, 4), "low-low-low"), built("Mark", (5, 4), "low-low-low"), built("Far", (20, 9))]
    dice = {"Quick": {"hit": [6] * 4}, "Mark": {"save": [6] * 4}}
    game = handed_over(Turns(blue, red, dice)).do("Far")
    attacks = [(each.who, each.target) for each in game.log("attack")]
    assert attacks == [("Quick", "Mark"), ("Quick", "Mark"), ("Heavy", "Mark")]
    assert len(game.log("evasion")) == 2


def test_it_finds_a_foe_behind_a_door():
    sides = [
        {"name": name, "figures": [built(name * 2, (x, 5), advantage="shoot")]}
        for name, x in (("A", 0), ("B", 20))
    ]
    keys = {"walls": [[(10, 0), (10, 12)]], "doors": [door((10, 0), (10, 1))], "rules": "balanced"}
    battle = Match(scenario(sides, **keys)).with_ai_only().start()
    battle.advance()
    assert battle.clock.winners


def test_instinct_beats_random_and_a_mirrored_battle_is_even():
    def side(name, x):
        kinds = [("low-low-med", "charge"), ("med-med-med", "charge"), ("high-low-high", "shoot")]
        return {
            "name": name,
            "figures": [built(f"{name} {y}", (x, 2 * y), *each) for y, each in enumerate(kinds)],
        }

    def wins(east, battles):
        setting, total = scenario([side("West", 0), side("East", 14)], field(15, 5), rules="balanced"), 0
        for seed in range(battles):
            battle = Match(setting, seed, {"West": "instinct", "East": east}).start()
            battle.advance()
            total += battle.clock.winners == ("West",)
        return total

    assert wins("random", 20) >= 17
    assert abs(wins("instinct", 64) - 32) <= 12  # three standard deviations


@pytest.mark.parametrize(("row", "rallies"), [("." * 12, True), ("..#" + "." * 9, False)])
def test_a_leader_rallies_only_those_whom_it_can_see(row, rallies):
    game = Turns([built("L", (4, 0), leader=True), built("B", (0, 0))], [built("R", (11, 0))], rows=[row])
    game.battle.set_nerve(game["B"], Nerve.FALLING_BACK)
    assert (turns.play(game.view(), [game["L"]]).verb is Verb.RALLY) == rallies


def test_it_makes_for_a_far_foe_when_all_the_near_ones_are_walled_off():
    red = [built(f"R{x}", (x, 2)) for x in range(7)] + [built("Far", (29, 1))]
    game = Turns([built("B", (0, 0))], red, rows=["." * 30, "#" * 29 + ".", "." * 7 + "#" * 23])
    assert deeds(handed_over(game), "B") == ["move", "move"]
