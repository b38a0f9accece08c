"""Reading a dungeon's doors, traps, chests, notes, triggers and groups."""

import re

import pytest

from game.content.catalogue.profile import ON_TRIGGER
from game.content.files.errors import BadInput
from game.content.scenario.features import Block, When
from game.content.scenario.scenario import parse_scenario
from game.match.library import VOCABULARY
from game.match.setup import Match
from tests.support import ROOT, SAMPLES, logged

GUARDHOUSE = (SAMPLES / "guardhouse.toml").read_text("utf-8")


def parse(old="", new=""):
    assert old in GUARDHOUSE
    return parse_scenario(GUARDHOUSE.replace(old, new, 1), "test", VOCABULARY)


def test_the_guardhouse():
    scenario = parse()
    features, doors = scenario.features, scenario.layout.doors
    assert [(each.stuck, each.locked, each.secret) for each in doors] == [
        (True, False, False), (False, True, False), (False, False, False), (False, False, True),
    ]  # fmt: skip
    assert [(each.at, each.kind.name, each.chest) for each in features.traps] == [
        ((13, 2), "pit", None),
        ((19, 6), "dart", 0),
    ]
    (trigger,) = features.triggers
    assert (trigger.when, trigger.subject, trigger.rouse, trigger.arrive) == (
        When.OPENS,
        "inner door",
        ("bunks",),
        ("patrol",),
    )
    assert [each.arrives for each in scenario.forces[1].recruits].count(ON_TRIGGER) == 3


@pytest.mark.parametrize("enters", ["{ from = [11, 3], to = [7, 1] }", "[[7, 1], [11, 3]]"])
def test_a_place_may_be_written_either_way_round(enters):
    (trigger,) = parse('opens = "inner door"', f"enters = {enters}").features.triggers
    assert trigger.place == Block((7, 1), (11, 3))


def test_names_in_a_trigger_ignore_case():
    (trigger,) = parse('rouse = "bunks"', 'rouse = ["Bunks", "WATCH"]\nopen = "Inner Door"').features.triggers
    assert (trigger.rouse, trigger.open) == (("bunks", "watch"), ("inner door",))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('kind = "pit"', 'kind = "pitt"', 'trap 1, kind.*"pit"'),
        ("at = [13, 2]", "at = [13, 0]", "inside rock. Move the trap"),
        ("at = [13, 2]", "at = [19, 6]", "already on"),
        ('trap = "dart"', 'trap = "pit"', "a chest cannot hold a pit"),
        ('["potion of healing"]', '["potion of heeling"]', "chest 1, items.*potion of healing"),
        ("stuck = true", "stuck = true, open = true", "both open and stuck"),
        ("stuck = true", 'barred = "north"', 'no north side for the bar. Write "west" or "east"'),
        ("stuck = true", 'barred = "up"', "write true, or the side"),
        ("stuck = true", 'name = "Inner door"', "already the name of a door"),
        ('opens = "inner door"', 'opens = "inner dor"', "trigger 1, when.*inner door"),
        ('opens = "inner door"', 'opens = "inner door", round = 2', "exactly one of"),
        ('opens = "inner door"', 'falls = "Sargeant"', "Sergeant"),
        ('rouse = "bunks"', 'rouse = "bonks"', "rouse.*bunks"),
        ('arrive = "patrol"', 'arrive = "watch"', "nobody in .watch. is waiting to arrive"),
        ('group = "patrol", ', "", "a trigger brings a group"),
        ('arrives = "trigger"', 'arrives = "soon"', 'write a round, or "trigger"'),
        ('name = "Hild",', 'name = "Hild", group = "watch",', "a group of another side"),
        ('text = "The south wall is hollow."', 'text = " "', "is empty"),
        ("[[triggers]]", "[traps.dud]\nstone = true\n[[triggers]]", "it does nothing"),
    ],
)
def test_a_fault_is_named_with_its_place_and_its_cure(old, new, message):
    with pytest.raises(BadInput, match=message):
        parse(old, new)


def test_a_scenario_can_define_a_trap():
    text = (
        GUARDHOUSE.replace('kind = "pit"', 'kind = "snare"')
        + '[traps.snare]\ncondition = "webbed"\nrounds = "d4"\n'
    )
    assert parse_scenario(text, "test", VOCABULARY).features.traps[0].kind.condition.name == "webbed"


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_the_ai_gets_the_pay_chest_out_of_the_guardhouse(rules):
    scenario = parse_scenario(GUARDHOUSE, "test", VOCABULARY, rules)
    battles = [Match(scenario, seed).with_ai_only().start() for seed in range(5)]
    for battle in battles:
        battle.advance()
        assert (battle.clock.winners == ("Party",)) <= bool(
            logged(battle, "found", what="door") and logged(battle, "loot", gold=400)
        )
    assert any(each.clock.winners == ("Party",) for each in battles)


def test_the_manuals_example_is_valid():
    page = (ROOT / "docs" / "scenarios" / "dungeons.md").read_text("utf-8")
    assert parse_scenario(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1], "test", VOCABULARY).is_dungeon
