import pytest

from game.battle import events as ev
from game.text.round_summary import RoundSummariser, SummaryTopic
from tests.match.recorded import RULES, fought

SIDES = {"Ann": "Blue", "Bo": "Blue"}


def summarised(*events):
    summariser = RoundSummariser()
    for event in events:
        summariser.add(event, SIDES.get(getattr(event, "who", ""), "Red"))
    return summariser.last


def told(*events, after=()):
    for event in events:
        event.round, event.segment = 1, 3
    summary = summarised(ev.RoundStarted(round=1), *events, ev.RoundStarted(round=2), *after)
    return [str(line) for line in summary.lines()]


def test_falls_come_first_and_those_of_one_side_share_a_line():
    assert told(
        ev.Damaged("Bo", 2, 5, "Orc"),
        ev.ConditionChanged("Ann", "blessed", True, False),
        ev.ConditionChanged("Bo", "held", True, True),
        ev.MoraleChecked("Red", "flee", 90, 50, ()),
        ev.SpellSpoiled("Ann", "sleep"),
        ev.Fell("Orc"),
        ev.Fell("Imp"),
    ) == [
        "Orc and Imp fell",
        "Ann lost sleep",
        "Red failed a morale check",
        "Bo is held",
        "Ann is blessed",
        "Bo was wounded",
    ]


def test_a_fall_overtakes_wounds_and_conditions_but_not_a_lost_spell():
    events = ev.ConditionChanged("Ann", "held", True, True), ev.Damaged("Ann", 9, 0, "Orc")
    assert told(*events, ev.SpellSpoiled("Ann", "web"), ev.Fell("Ann")) == ["Ann fell", "Ann lost web"]


def test_what_wears_off_between_rounds_is_told_with_the_round_that_ended():
    wears_off = ev.ConditionChanged("Ann", "held", False, False, round=2)
    next_round = ev.TurnStarted("Bo", round=2), ev.ConditionChanged("Bo", "slowed", True, False, round=2)
    assert told(after=[wears_off, *next_round]) == ["Ann is no longer held"]


def test_an_empty_surprise_has_no_summary():
    assert (
        summarised(ev.RoundStarted(segment=1), ev.RoundStarted(segment=2), ev.RoundStarted(round=1)) is None
    )


@pytest.mark.parametrize("rules", RULES)
def test_every_fall_is_told_in_its_own_round(rules):
    events, summariser, fell = fought("clearing", rules).battle.events, RoundSummariser(), set()
    for event in events:
        summariser.add(event, "")
        for line in summariser.last.lines() if summariser.last else ():
            if line.topic is SummaryTopic.OUT and line.what == "fell":
                fell |= {(summariser.last.round, name) for name in line.names}
    assert fell and fell == {(each.round, each.who) for each in events if isinstance(each, ev.Fell)}
