"""Carrying the fallen: by hand, in a script, and when a party leaves a dungeon."""

import pytest

from game.battle.components import Fate, Life, Nerve
from game.battle.orders import Act, Go, Refused, Task, Verb
from game.battle.viewers import view_of
from game.content.catalogue.catalogue import default_catalogue
from game.content.scenario.script import parse_script
from game.match.outcomes import outcomes_of
from game.match.retreat_summary import retreat_sentences
from game.match.setup import Match
from game.rules import dying, mutations, rising
from game.rules.carrying import was_carried_off
from tests.rules.dungeon.delve import FAR, Delve, east_door, hild, orc, pip
from tests.rules.test_dying import put_down
from tests.support import (
    IN_SEGMENTS,
    Game,
    cast,
    field,
    logged,
    mage,
    man,
    move,
    scenario,
    strike,
    toml,
    unit,
)

under_both = pytest.mark.parametrize("rules", IN_SEGMENTS)


def carry(who, target):
    return Act(who, Verb.CARRY, (target,))


def carrying(hp=-1, carrier=None, **keys):
    """Bo has picked Ann up. Cy keeps the battle going."""
    blue = [man("Ann", (5, 5)), carrier or man("Bo", (4, 5)), man("Cy", (1, 1))]
    game = put_down(Game(blue, [man("Foe", (28, 10))], **keys), "Ann", hp)
    return game.play(carry("Bo", "Ann"))


@under_both
def test_a_carrier_moves_at_half_rate_and_the_body_goes_with_it(rules):
    game = carrying(rules=rules).play(move("Bo", 9, 2))
    assert (game["Bo"].rate, game["Cy"].rate) == (6, 12)
    assert game["Ann"].at == game["Bo"].at == (9, 2)
    game.play(Act("Bo", Verb.PUT_DOWN)).play(move("Bo", 3, 3))
    assert (game["Ann"].at, game["Ann"].carrier, game["Bo"].rate) == ((9, 2), None, 12)


@pytest.mark.parametrize("act", [strike("Bo", "Foe"), cast("Bo", "shield"), carry("Bo", "Ann")])
def test_a_carrier_has_no_other_action(act):
    with pytest.raises(Refused, match="must put Ann down first"):
        carrying(carrier=mage("Bo", (4, 5), "shield")).give(act)


@under_both
def test_a_carrier_takes_no_blow_at_a_foe_who_runs_from_it(rules):
    game = carrying(rules=rules).play(move("Foe", 5, 5)).play().play(move("Foe", 20, 5))
    assert game["Foe"].at == (20, 5) and not game.log("attack", "Bo")


@under_both
@pytest.mark.parametrize(("hp", "fate"), [(-1, "bound"), (-10, "dead")])
def test_whoever_is_carried_leaves_the_map_and_the_dying_are_bound(rules, hp, fate):
    game = carrying(hp, rules=rules)
    assert not was_carried_off(game.battle, game["Ann"])
    game.play(Go("Bo", leave=True))
    outcome = outcomes_of(game.battle)["Ann"]
    assert was_carried_off(game.battle, game["Ann"]) and (outcome.fate, outcome.carried_off) == (fate, True)
    assert not dying.lingering(game.battle)
    for act in (carry("Cy", "Ann"), Act("Cy", Verb.TAKE, ("Ann",))):
        assert game.view().refusal(act)
    game.play(Go("Cy", leave=True))
    assert list(retreat_sentences(game.battle)) == ["Blue retreated.", "Carried off: Ann."]


def test_the_dying_bleed_while_they_are_carried():
    assert carrying(-1).play().play()["Ann"].health.hp == -3


@pytest.mark.parametrize(
    "mishap",
    [
        lambda battle, bo: dying.fall(battle, bo),
        lambda battle, bo: mutations.add_condition(battle, bo, default_catalogue().conditions["asleep"], 5),
        lambda battle, bo: mutations.set_nerve(battle, bo, Nerve.FLEEING),
        lambda battle, bo: mutations.change_side(battle, bo, "Red"),
    ],
)
def test_a_carrier_that_falls_sleeps_flees_or_is_charmed_drops_the_body(mishap):
    game = carrying()
    mishap(game.battle, game["Bo"])
    assert [(each.at, each.dropped) for each in game.log("put down")] == [((4, 5), True)]
    assert not (game["Bo"].carrying or game["Ann"].carrier)


def test_one_who_is_raised_is_carried_no_longer():
    game = carrying(-10)
    assert rising.rise(game.battle, game["Ann"], 1)
    assert not game["Bo"].carrying and game["Ann"].at != game["Bo"].at


@pytest.mark.parametrize(
    ("who", "target", "why"),
    [
        ("Bo", "Foe", "not a friend"),
        ("Bo", "Dog", "not lying"),
        ("Bo", "Giant", "too large"),
        ("Dog", "Ann", "no hands"),
    ],
)
def test_what_cannot_be_carried(who, target, why):
    blue = [man("Ann", (5, 5)), man("Bo", (4, 5)), unit("wolf", "Dog", (3, 5))]
    game = Game([*blue, unit("hill giant", "Giant", (8, 8))], [man("Foe", (9, 5)), man("Other", (28, 5))])
    for name in ("Ann", "Giant", "Foe"):
        put_down(game, name, 0)
    with pytest.raises(Refused, match=why):
        game.give(carry(who, target))


def test_a_foe_under_fog_loses_sight_of_the_body_with_its_carrier():
    rows = field(rock=[(x, 3) for x in range(1, 30)])
    blue = [man("Ann", (5, 5)), man("Bo", (4, 5))]
    game = put_down(Game(blue, [man("Foe", (20, 5))], rows=rows, options={"fog": True}), "Ann", -10)
    game.play(carry("Bo", "Ann"))
    assert view_of(game.battle, "Red").has_figure("Ann")
    game.play(move("Bo", 8, 1))
    assert [each.name for each in view_of(game.battle, "Red").figures] == ["Foe"]


@under_both
def test_a_script_carries_and_puts_down(rules):
    sides = [
        {"name": "Blue", "figures": [man("Ann", (5, 5), hp=1), man("Bo", (1, 5))]},
        {"name": "Red", "figures": [man("Foe", (6, 5))]},
    ]
    orders = [
        {"round": 1, "who": "Foe", "do": "strike", "target": "Ann"},
        {"round": 2, "who": "Bo", "do": "move", "target": "Ann"},
        {"round": 2, "who": "Bo", "do": "carry", "target": "Ann"},
        {"round": 3, "who": "Bo", "do": "put down"},
    ]
    setting, dice = scenario(sides, rules=rules), {"Foe": {"hit": [20], "damage": [2]}}
    script = parse_script(f"orders = {toml(orders)}\ndice = {toml(dice)}", "script", setting)
    battle = Match(setting, script=script).start()
    battle.advance(3)
    assert [each.round for each in logged(battle, "carry") + logged(battle, "put down")] == [2, 3]


def with_pip_bound(pip_at, **keys):
    delve = Delve([hild(), pip(pip_at)], doors=[east_door()], **keys)
    put_down(delve, "Pip", -2)
    dying.bind(delve.battle, delve["Pip"])
    return delve.play()


@pytest.mark.parametrize("goals", [(), [{"goal": "escape", "edge": "west", "gold": 5}]])
def test_a_party_that_leaves_takes_its_bound_friend(goals):
    delve = with_pip_bound((12, 2), goals=goals).do(Task.LEAVE)
    assert delve["Hild"].status.fate is Fate.FLED
    assert was_carried_off(delve.battle, delve["Pip"]) and delve["Pip"].life is Life.BOUND


def test_a_party_that_leaves_does_not_go_back_to_a_friend_who_lies_beside_a_foe():
    delve = with_pip_bound((FAR[0] - 2, FAR[1]), monsters=[orc(asleep=False, move=0)], fog=False)
    assert not was_carried_off(delve.do(Task.LEAVE).battle, delve["Pip"])
    assert list(retreat_sentences(delve.battle)) == ["Party retreated.", "Left behind: Pip."]
