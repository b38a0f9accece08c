"""What a warlord does between segments, beyond what a veteran would."""

import pytest

from game.ai import veteran
from game.ai.warlord import segment_tactics
from game.battle.components import Nerve, Phase, Timing
from game.battle.events import Attacked
from game.battle.orders import Act, Answer, Go, Hold, Reply, ReplyDuration, Verb
from game.battle.viewers import view_of
from game.board.geometry import MELEE_RANGE, Arc, arc, direction, gap
from game.match.setup import Match
from game.rules import mutations
from tests.ai.arena import FIELD, figure, scenario


def fighter(name, at, **more):
    return figure(name, "fighter", at, **{"level": 3, "hp": 20, "weapons": ["long sword"], **more})


def in_segment_five(a, b, spent, walls=""):
    battle = Match(scenario(a, b, FIELD, walls, rules="revised"), 1, {"A": "human", "B": "human"}).start()
    while battle.clock.phase is not Phase.PLAN:
        battle.ready("A"), battle.ready("B")
        battle.step()
    battle.clock.segment = 5
    for name in spent:
        battle.figure(name).status.spent = True
    return battle


def orders_of(battle, mind=segment_tactics):
    return mind.think(view_of(battle, "A"), battle.figure("Ann"))


def test_one_who_has_struck_keeps_clear_of_a_foe_who_has_not():
    battle = in_segment_five([fighter("Ann", [8, 5])], [fighter("Yew", [12, 5])], ["Ann"])
    (go,) = orders_of(battle)
    assert gap(go.to, (12, 5), 1, 1) > gap((8, 5), (12, 5), 1, 1)
    assert not orders_of(battle, veteran)


@pytest.mark.parametrize(
    ("yew", "spent", "friends"),
    [
        ([12, 5], ["Ann", "Yew"], []),  # it has nothing to fear
        ([9, 5], ["Ann"], []),  # to go would give an opening
        ([12, 5], ["Ann"], [fighter("Frail", [13, 5], hp=3)]),
    ],
)
def test_it_stays_where_going_would_gain_nothing(yew, spent, friends):
    assert not orders_of(in_segment_five([fighter("Ann", [8, 5]), *friends], [fighter("Yew", yew)], spent))


def test_the_shaken_go_only_where_fear_drives_them():
    battle = in_segment_five([fighter("Ann", [8, 5])], [fighter("Yew", [12, 5])], ["Ann"])
    battle.set_nerve(battle.figure("Ann"), Nerve.FALLING_BACK)
    assert not orders_of(battle)


def test_what_the_foe_has_been_ordered_to_do_makes_no_difference():
    answers = []
    for timing in (Timing(), Timing(Act("Yew", Verb.STRIKE, ("Ann",), "long sword"), 6)):
        battle = in_segment_five([fighter("Ann", [8, 5])], [fighter("Yew", [12, 5])], ["Ann"])
        battle.plan(battle.figure("Yew")).now = timing
        answers.append(orders_of(battle))
    assert answers[0] == answers[1] != []


@pytest.mark.parametrize("spent", [["Yew"], []])
def test_it_holds_its_blow_to_get_behind_a_foe_who_can_no_longer_punish_that(spent):
    a = [fighter("Ann", [8, 5]), fighter("Bea", [8, 6])]
    battle = in_segment_five(a, [fighter("Yew", [9, 5], hp=60, level=9)], spent)
    battle.figure("Yew").position.facing = 4  # to the west
    battle.plan(battle.figure("Ann")).now = Timing(Act("Ann", Verb.STRIKE, ("Yew",), "long sword"), 5)
    orders = orders_of(battle)
    behind = [go.to for go in orders if isinstance(go, Go) and arc(4, direction((9, 5), go.to)) is Arc.REAR]
    assert Hold("Ann", 6) in orders
    assert len(behind) == len(spent)  # the flank is free even while the foe has its blow
    assert all(gap(to, (9, 5), 1, 1) < MELEE_RANGE for to in behind)


def between_two(ann, bea, spent=("Ann",), due=None):
    """Ann and Bea both stand in front of Yew."""
    a = [fighter("Ann", [8, 5], hp=ann), fighter("Bea", [8, 6], hp=bea)]
    battle = in_segment_five(a, [fighter("Yew", [9, 5])], spent)
    battle.plan(battle.figure("Yew")).now = Timing(Act("Yew", Verb.STRIKE, ("Bea",), "long sword"), 8)
    if due:
        battle.plan(battle.figure("Ann")).now = Timing(Act("Ann", Verb.STRIKE, ("Yew",), "long sword"), due)
    return battle


def baits(battle):
    return [each for each in orders_of(battle) if isinstance(each, Go) and "an opening" in each.why]


@pytest.mark.parametrize(("spent", "due"), [(["Ann"], None), ([], 7)])
def test_a_sturdy_figure_draws_the_blow_that_was_meant_for_a_frail_friend(spent, due):
    battle = between_two(30, 2, spent, due)
    (go,) = baits(battle)
    assert go.why == "It gives Yew an opening, to draw the blow off Bea."
    battle.give(go)
    logged = len(battle.events)
    while battle.clock.round == 1:
        battle.ready("A"), battle.ready("B")
        battle.step()
    blows = [each for each in battle.events[logged:] if isinstance(each, Attacked) and each.who == "Yew"]
    assert [(each.target, each.kind) for each in blows] == [("Ann", "opportunity")]


@pytest.mark.parametrize(
    ("ann", "bea", "spent", "due"),
    [
        (20, 20, ["Ann"], None),  # the +4 would be given for nothing
        (2, 30, ["Ann"], None),
        (30, 2, ["Ann", "Yew"], None),  # there is no blow to draw
        (30, 2, [], 6),  # it could not be back for its own
    ],
)
def test_it_gives_no_opening_that_would_not_pay(ann, bea, spent, due):
    assert not baits(between_two(ann, bea, spent, due))


def test_the_bait_does_not_depend_on_whom_the_foe_really_means_to_strike():
    battle = between_two(30, 2)
    meant_for_bea = baits(battle)
    battle.plan(battle.figure("Yew")).now = Timing(Act("Yew", Verb.STRIKE, ("Ann",), "long sword"), 10)
    assert baits(battle) == meant_for_bea != []


@pytest.mark.parametrize(
    ("bea", "move", "walls"), [([10, 5], 9, "walls = [[[10, 0], [10, 11]]]"), ([12, 5], 0, "")]
)
def test_it_draws_no_blow_off_a_friend_whom_the_foe_cannot_get_at(bea, move, walls):
    a = [fighter("Ann", [8, 5], hp=30), fighter("Bea", bea, hp=2)]
    assert not baits(in_segment_five(a, [fighter("Yew", [9, 5], move=move)], ["Ann"], walls))


def test_it_does_not_pester_a_foe_who_has_followed_it_instead_of_striking():
    battle = between_two(30, 2)
    battle.give(Answer("Yew", Reply.FOLLOW, ReplyDuration.ALWAYS))
    battle.give(*baits(battle))
    while (battle.clock.segment, battle.clock.phase) != (6, Phase.PLAN):
        battle.ready("A"), battle.ready("B")
        battle.step()
    assert not battle.figure("Yew").status.spent
    assert not baits(battle)


def test_a_thrower_keeps_clear_only_as_far_as_it_can_throw():
    battle = in_segment_five([fighter("Ann", [8, 5], weapons=["dagger"])], [fighter("Yew", [13, 5])], [])
    battle.plan(battle.figure("Ann")).now = Timing(Act("Ann", Verb.SHOOT, ("Yew",), "dagger"), 8)
    (go,) = orders_of(battle)
    assert gap(go.to, (13, 5), 1, 1) == 30  # a dagger's long range


def test_a_caster_keeps_clear_only_as_far_as_its_spell_reaches():
    ann = figure("Ann", "magic-user", [8, 5], level=1, spells=["sleep"])
    battle = in_segment_five([ann], [fighter("Yew", [14, 5])], [])
    battle.plan(battle.figure("Ann")).now = Timing(Act("Ann", Verb.CAST, ("Yew",), "sleep"), 8)
    (go,) = orders_of(battle)
    assert gap(go.to, (14, 5), 1, 1) == 40  # 30 ft, and 10 for its level


def test_it_does_not_keep_clear_past_a_loaded_bow():
    b = [fighter("Yew", [13, 5]), fighter("Bow", [10, 5], weapons=["long bow"])]
    battle = in_segment_five([fighter("Ann", [8, 5])], b, ["Ann"])
    mutations.draw_weapon(battle, battle.figure("Bow"), battle.figure("Bow").profile.weapon("long bow"))
    assert all(gap(go.to, (10, 5), 1, 1) < MELEE_RANGE for go in orders_of(battle))


def test_a_blow_is_put_off_only_once():
    a = [fighter("Ann", [8, 5]), fighter("Bea", [8, 6])]
    battle = in_segment_five(a, [fighter("Yew", [9, 5], hp=60, level=9)], ["Yew"])
    battle.figure("Yew").position.facing = 4
    battle.plan(battle.figure("Ann")).now = Timing(Act("Ann", Verb.STRIKE, ("Yew",), "long sword"), 4, held=5)
    assert not [each for each in orders_of(battle) if isinstance(each, Hold | Go)]
