import re
from dataclasses import replace

import pytest

from game.battle import events as ev
from game.text.log_line import LineKind
from game.text.narration import narrate
from tests.match.recorded import RULES, fought

BLOW = ev.RolledToHit("Ann", "Orc", "melee", 12, 14, False, "mace", False, 5, (), (("strength", 2),))


def test_a_blow_and_a_stray_shot_are_in_words():
    assert str(narrate(BLOW)) == (
        "Ann strikes at Orc: miss (d20[12] + 2 strength = 14, needs 16 to hit armour class 5)"
    )
    stray = replace(BLOW, kind="stray", roll=16, hit=True, bonuses=(), turned_over=True)
    assert "(the miss of d20[4] turns over to 16, needs 14 to hit armour class 5)" in str(narrate(stray))
    assert (narrate(BLOW).kind, narrate(stray).kind) == (LineKind.PLAIN, LineKind.HIT)


@pytest.mark.parametrize("rules", RULES)
def test_no_line_has_shorthand(rules):
    lines = " ".join(str(narrate(event)) for event in fought("clearing", rules).battle.events)
    assert not re.findall(r"\bhp\b|\bAC\b|\(20 −|against \d", lines)


@pytest.mark.parametrize(
    ("event", "secrets"),
    [
        (BLOW, {"needed": 3, "ac": 9, "ac_terms": (("cover", 2),)}),
        (ev.Damaged("Orc", 3, 4, "Ann", 6, (3,)), {"hp": 9}),
        (ev.Damaged("Orc", 7, 0, "Ann", note="poison"), {"amount": 20}),
        (ev.Healed("Orc", 3, 7, 8, (3,), 0), {"hp": 9}),
        (ev.Drained("Orc", 2, 5, 9, "Ann"), {"hp": 2}),
        (ev.Injured("Orc", 2, 9, "Ann", 6, (5,), resistance=3), {"hp": 2, "resistance": 1, "faces": (3,)}),
        (ev.RolledEvasion("Orc", "Ann", 9, 7, True, (4, 5)), {"needed": 8}),
        (ev.RolledAccuracy("Orc", "Ann", "melee", 9, 7, True, "axe", False, (4, 5)), {"needed": 5}),
    ],
)
def test_a_hidden_figures_line_does_not_depend_on_its_numbers(event, secrets):
    other = replace(event, **secrets)
    assert narrate(event, {"Orc"}) == narrate(other, {"Orc"})
    assert narrate(event, {"Ann"}) != narrate(other, {"Ann"})
