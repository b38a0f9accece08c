from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from game.battle import events as ev
from game.content.phrases import listed
from game.match.history import BattleHistory
from game.match.outcomes import fate_label
from game.match.statistics import BattleStatistics, FigureStats
from tests.match.recorded import RULES, fought, match_of, play

BATTLES = list(product(("clearing", "barrow"), RULES, (1, 2)))
YARD = '''
format = 1
name = "Yard"
[map]
rows = """
........
........
"""
[[sides]]
name = "Red"
figures = [{ name = "Ann", unit = "fighter", hp = 10, at = [0, 0] }, { name = "Bo", unit = "fighter", hp = 10, at = [0, 1] }]
[[sides]]
name = "Blue"
figures = [{ name = "Cy", unit = "orc", hp = 5, at = [7, 0] }, { name = "Di", unit = "troll", hp = 20, at = [5, 0] }]
'''  # noqa: E501


def reckon(*events, **settings):
    history = BattleHistory(match_of(YARD, **settings))
    history.battle.events += events
    return BattleStatistics(history)


def blow(who, needed, hit, kind="melee"):
    return ev.RolledToHit(who, "Cy", kind, 20 if hit else 1, needed, hit, "club", False, 10, (), ())


def log_of(history, name):
    return [each.as_json() for each in history.battle.events if each.name == name]


@pytest.mark.parametrize(("name", "rules", "seed"), BATTLES)
def test_the_sums_agree_with_the_log_and_with_the_hit_points_left(name, rules, seed):
    history = fought(name, rules, seed)
    reckoning, start = BattleStatistics(history), history.match.start()
    aimed = [each for each in log_of(history, "attack") if each["kind"] != "stray"]
    attacks, hits = (
        Counter(e["who"] for e in aimed),
        Counter(e["who"] for e in aimed if e["roll"] >= e["needed"]),
    )
    drained = {each["who"] for each in log_of(history, "drain")}
    for figure in history.battle.figures:
        feats = reckoning.by_figure[figure.name]
        assert (feats.attacks, feats.hits) == (attacks[figure.name], hits[figure.name])
        healed = sum(each["amount"] for each in log_of(history, "heal") if each["who"] == figure.name)
        healed -= sum(each["who"] == figure.name for each in log_of(history, "bleed"))
        if figure.name not in drained:
            assert feats.taken == start.figure(figure.name).health.hp + healed - figure.health.hp
    everyone = reckoning.by_figure.values()
    assert sum(f.dealt + f.dealt_to_friends for f in everyone) == sum(f.taken for f in everyone) > 0
    if not any(each.dealt_to_friends for each in everyone):
        assert sum(f.felled for f in everyone) == len(log_of(history, "down"))


@pytest.mark.parametrize(("name", "rules", "seed"), BATTLES)
def test_expected_hits_are_those_got_by_trying_every_face(name, rules, seed):
    history = fought(name, rules, seed)
    throws = [a + b for a in range(1, 7) for b in range(1, 7)] if rules == "balanced" else range(1, 21)
    side, expected = {figure.name: figure.side for figure in history.match.start().figures}, Counter()
    for event in map(ev.Event.as_json, history.battle.events):
        if event["event"] == "side":
            side[event["who"]] = event["side"]
        elif event["event"] == "attack" and event["kind"] != "stray":
            expected[side[event["who"]]] += Fraction(sum(t >= event["needed"] for t in throws), len(throws))
    assert (
        +Counter({side: luck.expected for side, luck in BattleStatistics(history).luck.items()}) == +expected
    )


@pytest.mark.parametrize("rules", RULES)
def test_strength_is_what_a_watcher_counts_after_each_round(rules):
    history = BattleHistory(match_of("toll-house", rules).with_ai_only())

    def count():
        up = [
            figure for figure in history.battle.figures if fate_label(figure) in ("standing", "changed sides")
        ]
        return {side: sum(max(0, f.health.hp) for f in up if f.side == side) for side in history.battle.sides}

    counted = {"Start": count()}
    for round in range(1, 4):
        counted[str(round)] = (play(history, round), count())[1]
    assert {
        m.label: m.strength for m in BattleStatistics(history).strength_by_round() if m.label != "Surprise"
    } == counted
    assert counted["3"] != counted["Start"]


def test_the_blow_that_takes_the_last_hit_point_fells():
    feats = reckon(
        *(ev.Damaged("Cy", 6, -1, "Ann"), ev.Damaged("Cy", 3, -4, "Bo"), ev.Fell("Cy")),
        *(ev.Damaged("Di", 20, 0, "Ann"), ev.Healed("Di", 3, 3, 0, (), 3)),
        *(ev.Damaged("Di", 4, -1, "Bo"), ev.Fell("Di")),
        *(ev.Damaged("Bo", 10, 0, "Ann"), ev.Fell("Bo")),
    ).by_figure
    assert feats["Ann"] == FigureStats(dealt=26, felled=1, dealt_to_friends=10)
    assert feats["Bo"] == FigureStats(dealt=7, felled=1, taken=10)


def test_a_turncoat_rolls_for_the_side_that_it_is_on():
    reckoning = reckon(
        blow("Ann", 11, True),
        ev.ChangedSide("Ann", "Blue", "Blue"),
        blow("Ann", 16, True),
        ev.Damaged("Bo", 2, 8, "Ann"),
    )
    assert [luck.expected for luck in reckoning.luck.values()] == [Fraction(1, 2), Fraction(1, 4)]
    assert reckoning.by_figure["Ann"] == FigureStats(attacks=2, hits=2, dealt=2)


def test_strays_and_retellings_are_not_attacks():
    reckoning = reckon(blow("Ann", 11, True, "stray"), replace(blow("Ann", 11, True), retold=True))
    assert reckoning.by_figure["Ann"] == FigureStats(strays=1)
    assert reckoning.luck_line() == "Nobody rolled to hit, so luck had little say."


def test_the_line_about_luck():
    even = [blow("Ann", 11, True), blow("Ann", 11, False), blow("Cy", 25, False), blow("Cy", -3, True)]
    assert (
        reckon(*even).luck_line()
        == "The dice favoured nobody: Red hit 1 time against 1.0 expected, Blue 1 against 1.0."
    )
    # Four more hits at evens: a surplus of 2, where the standard deviation is the root of 6/4.
    line = reckon(*even, *[blow("Ann", 11, True)] * 4, players={"Red": "Mo"}).luck_line()
    assert line == "The dice favoured Mo: Mo hit 5 times against 3.0 expected, Blue 1 against 1.0."
    assert reckon(*even, *[blow("Ann", 11, False)] * 4).luckiest_sides() == ["Blue"]


def test_names_are_listed_as_in_a_sentence():
    assert [listed(names) for names in ("A", "AB", "ABC")] == ["A", "A and B", "A, B and C"]
