"""The log and the round's summary say what caused a thing, and how long it lasts."""

import re

from game.battle import events as ev
from game.content.catalogue.catalogue import default_catalogue
from game.text.narration import narrate
from tests.rules.magic.test_summoning import phantasm
from tests.support import Game, fighter, man, rolls, strike, unit
from tests.text.test_round_summary import told


def log(game):
    return [str(line) for each in game.battle.events if (line := narrate(each))]


def test_a_save_names_its_danger_and_a_rolled_duration_shows_its_dice():
    dice = {"G": rolls(hit=[20, 1, 1]), "A": {"save": [1]}}
    game = Game([man("A", (5, 5))], [unit("giant wasp", "G", (6, 5))], dice).play(strike("G", "A"))
    assert game.log("save") and all(
        f"against {each.against}:" in str(narrate(each)) for each in game.log("save")
    )
    blind = ev.ConditionChanged("A", "blinded", True, False, rounds=4, sides=4, faces=(3,), times=1)
    assert str(narrate(blind)) == "A is blinded: 4 rounds (d4[3] + 1 = 4)"
    assert str(narrate(blind, hidden={"A"})) == "A is blinded"


def test_a_ghoul_s_touch_tells_how_long_it_holds():
    dice = {"G": rolls(hit=[20, 1, 1]), "A": {"save": [1]}}
    game = Game([man("A", (5, 5)), man("B", (20, 5))], [unit("ghoul", "G", (6, 5))], dice)
    assert any(re.match(r"A is paralysed: \d+ rounds \(d", each) for each in log(game.play(strike("G", "A"))))


def test_an_illusion_neither_meets_a_gaze_nor_looks_away():
    game = phantasm(unit("basilisk", "B", (10, 5), move=0), saves=([1],)).play()
    assert any(each.startswith("B rolls to save against an illusion: fails") for each in log(game))
    assert not game.log("save", "Summoned ogre 1") and not game.log("condition", "Summoned ogre 1")


def test_a_mirror_s_bearer_does_not_use_the_gaze():
    game = Game([fighter("A", (5, 5), 9, held=["mirror"])], [unit("medusa", "M", (7, 5))]).play()
    assert any(each.startswith("A turns back") for each in log(game))
    assert not any(each.startswith("A uses") for each in log(game))


def test_hit_points_below_nought_are_told():
    assert str(narrate(ev.Damaged("A", 9, -5, "B"))) == "A takes 9: down to −5"


def test_the_summary_leads_with_drains_and_holds():
    assert told(
        ev.ConditionChanged("Orc", "swimming", False, False),
        ev.ConditionChanged("Orc", "blessed", False, False),
        ev.Damaged("Bo", 2, 5, "Stirge"),
        *(ev.Drained("Ann", level, 9, 9, "Orc") for level in (8, 7)),
        ev.PowerShown("Bo", ev.Power.SEIZED, "Stirge"),
    ) == [
        "Ann was drained to level 7",
        "Bo was seized by Stirge",
        "Bo was wounded",
        "Orc is no longer blessed",
    ]


def test_every_temperament_is_one_sentence():
    for each in default_catalogue().temperaments.entries.values():
        assert re.fullmatch(r"It [a-z]+s\b[^.]*\.", each.sentence)
