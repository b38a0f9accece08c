from dataclasses import replace

import pytest

from game.content.files.errors import BadInput
from game.content.scenario.script import parse_script
from game.match import library
from game.match.setup import Match
from tests.support import SAMPLES


def log(battle):
    return [event.as_json() for event in battle.events]


def scripted(*orders):
    scenario = library.load("clearing")
    script = parse_script(f"orders = [{', '.join(orders)}]", "script.toml", scenario)
    battle = Match(scenario, script=script).start()
    battle.advance(2)
    return battle


def test_the_shipped_clearing_plays_as_the_sample_does():
    shipped, sample = library.load("clearing"), library.load(str(SAMPLES / "clearing.toml"))
    assert shipped.forces == sample.forces
    assert tuple(row.replace("=", ".") for row in shipped.layout.rows) == sample.layout.rows


def test_a_battle_waits_for_a_player_unless_it_is_unattended():
    match = Match(library.load("clearing"), controls={"Bandits": "random"})
    battle = match.start()
    battle.advance()
    assert [decision.side for decision in battle.decisions] == ["Heroes"]
    assert match.with_ai_only().controls == {"Heroes": "instinct", "Bandits": "random"}


def test_the_ai_plays_on_the_same_from_a_snapshot():
    match = Match(library.load("barrow"), seed=2).with_ai_only()
    first = match.start()
    first.advance(2)
    second = match.resume(first.snapshot())
    first.events.clear()
    for battle in (first, second):
        battle.advance(6)
    assert log(first) == log(second) != []


def test_a_side_with_no_foe_cannot_be_played():
    scenario = library.load("clearing")
    with pytest.raises(BadInput, match="nobody has a foe"):
        Match(replace(scenario, forces=scenario.forces[:1])).start()


def test_with_a_script_only_its_orders_are_given_and_only_for_their_round():
    battle = scripted('{ round = 1, who = "Boxx", do = "shoot", target = "Bandit 1" }')
    assert {(event.who, event.round) for event in battle.events if event.name == "attack"} == {("Boxx", 1)}


def test_an_order_that_cannot_be_given_is_the_scripts_fault():
    with pytest.raises(BadInput, match=r"script.toml: order 1 \(round 1, Torum, shoot\).*nothing to shoot"):
        scripted('{ round = 1, who = "Torum", do = "shoot", target = "Bandit 1" }')


def test_an_order_that_the_battle_has_overtaken_is_skipped():
    cast = '{{ round = 1, segment = {}, who = "Rizzomar", do = "cast", with = "shield" }}'
    assert [e.who for e in scripted(cast.format(0), cast.format(9)).events if e.name == "skipped"] == [
        "Rizzomar"
    ]
