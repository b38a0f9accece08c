"""The battle as an entity-component system."""

import ast
from dataclasses import make_dataclass
from pathlib import Path

import esper
import pytest

import game
from game.battle.components import (
    AiControl,
    DoorState,
    Flight,
    Health,
    Identity,
    Lair,
    Morale,
    Plan,
    Psionics,
    Regeneration,
    Spellbook,
    Zone,
)
from game.battle.orders import Delegate, Go
from game.battle.snapshot import copied
from game.battle.systems import System
from game.battle.view import SecretError
from game.battle.world import COMPONENT_TYPES, Component
from game.match.library import RULE_SETS
from game.rules.magic.effects.damage import DamageEffect
from tests.support import Game, cast, door, mage, man, move, strike, unit

SOURCE = Path(game.__file__).parent


def names(pairs):
    return [figure.name for figure, _ in pairs]


@pytest.fixture
def table():
    blue = [mage("Wyn", (1, 1), "web", psionic=50), man("Al", (1, 3))]
    red = [
        unit("troll", "Tor", (9, 1), hero=False),
        man("Bo", (9, 3), hero=False),
        unit("ogre mage", "Og", (29, 11), lair=True),
    ]
    return Game(blue, red, doors=[door((2, 3), (2, 4))])


def test_only_those_who_need_a_component_have_it(table):
    expected = {
        Spellbook: ["Og", "Wyn"],
        Psionics: ["Wyn"],
        Regeneration: ["Og", "Tor"],
        Flight: ["Og"],
        Lair: ["Og"],
        Morale: ["Bo"],
        AiControl: [],
    }
    assert {kind: names(table.battle.query(kind)) for kind in expected} == expected


def test_doors_and_zones_are_entities_in_esper(table):
    table.play(Go("Al", door=0), cast("Wyn", "web", to=(3, 0), reckless=True))
    with table.battle.world:
        assert [each for _, each in esper.get_component(DoorState)] == [DoorState(0, open=True)]
        assert [each.name for _, each in esper.get_component(Zone)] == ["web"]
    assert table.battle.board.open_doors == {0}


def test_a_snapshot_is_whatever_esper_holds(table):
    with table.battle.world:
        esper.add_component(table["Al"].entity, Health(3, 7))
    (al,) = (each for each in table.battle.snapshot().figures if each[Identity].name == "Al")
    assert al[Health] == Health(3, 7)


def test_a_query_follows_a_component_as_it_comes_and_goes(table):
    battle = table.battle
    assert names(battle.fighting(Lair)) == ["Og"]
    battle.add(table["Al"], Lair())
    assert (names(battle.fighting(Lair)), table["Al"].in_lair) == (["Al", "Og"], True)
    battle.remove(table["Og"], Lair)
    assert (names(battle.fighting(Lair)), table["Og"].in_lair) == (["Al"], False)


def test_a_component_that_is_added_replaces_the_old_one_in_every_lookup(table):
    battle, al, plan = table.battle, table["Al"], Plan(die=4)
    battle.add(al, plan)
    assert battle.plan(al) is battle.get(al, Plan) is dict(battle.fighting(Plan))[al] is plan


def test_a_copy_shares_nothing_with_data_whose_fields_go_by_keyword():
    original = make_dataclass("Wounds", ["cuts", "burns"], kw_only=True)(cuts=[1], burns=[2])
    copy = copied(original)
    assert copy == original and copy.cuts is not original.cuts


def test_two_kinds_of_effect_cannot_share_a_name():
    with pytest.raises(TypeError, match="Leech needs a name of its own"):
        type("Leech", (DamageEffect,), {})


def test_the_ai_controls_those_who_are_handed_to_it_and_whole_sides(table):
    battle = table.give(Delegate("Al")).battle
    battle.set_control("Red", "veteran")
    levels = {figure.name: control.level for figure, control in battle.query(AiControl)}
    assert levels == {"Al": "human", "Bo": "veteran", "Og": "veteran", "Tor": "veteran"}
    battle.set_control("Blue", "instinct")
    battle.set_control("Blue", "human")
    assert names(battle.query(AiControl)) == ["Al", "Bo", "Og", "Tor"]


@pytest.mark.parametrize("kind", [*COMPONENT_TYPES.values(), AiControl])
def test_a_view_gives_a_foes_component_only_if_it_is_public(table, kind):
    if kind.public:
        assert table.view("Red").get(table["Wyn"], kind) is table.battle.get(table["Wyn"], kind)
    else:
        with pytest.raises(SecretError):
            table.view("Red").get(table["Wyn"], kind)
        assert kind not in table["Wyn"].components


def test_two_components_cannot_share_a_tag():
    with pytest.raises(TypeError, match="Health and Vigour have the same tag"):
        type("Vigour", (Component,), {"tag": "health"})


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_system_hears_of_each_step_wound_and_door(rules, monkeypatch):
    heard = []

    class Listener(System):
        def on_step(self, battle, figure):
            heard.append((figure.name, figure.at))

        def on_wound(self, battle, victim, damage, element):
            heard.append((victim.name, "wound"))

        def on_door(self, battle, figure, number):
            heard.append((figure.name, "door"))

    usual = RULE_SETS[rules].systems
    monkeypatch.setattr(RULE_SETS[rules], "systems", lambda self: [Listener(), *usual(self)])
    dice = {
        "Al": {"hit": [6, 6] if rules == "balanced" else [20], "damage": [5] * 9},
        "Bo": {"save": [1, 1]},
    }
    for order, expected in [
        (move("Al", 1, 4), ("Al", (1, 4))),
        (Go("Al", door=0), ("Al", "door")),
        (strike("Al", "Bo"), ("Bo", "wound")),
    ]:
        first = {"Blue": {"initiative": [6]}, "Red": {"initiative": [1]}}
        doors = [door((2, 3), (2, 4))]
        table = Game([man("Al", (1, 3))], [man("Bo", (0, 3))], dice | first, rules=rules, doors=doors)
        table.give(order).until(lambda clock: clock.round > 1)
        assert expected in heard


def attributes(context, *words):
    for path in SOURCE.rglob("*.py"):
        text = path.read_text("utf-8")
        for node in ast.walk(ast.parse(text)) if any(word in text for word in words) else ():
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, context):
                yield path.relative_to(SOURCE).as_posix(), ast.unparse(node.value), node.attr


def test_only_the_mutators_change_what_the_index_depends_on():
    guarded = {"nerve", "afflictions", "helpless", "charging", "fate", "side", "team"}
    writers = {
        file
        for file, owner, name in attributes(ast.Store, "status", "identity", "delegated")
        if (name in guarded and owner.endswith(("status", "identity"))) or name == "delegated"
    }
    # A takeover changes a snapshot, before there is a battle.
    assert writers == {"battle/entities.py", "match/takeover.py"}


def test_only_the_mutators_and_the_fog_invalidate_an_index():
    callers = {
        file
        for file, _, name in attributes(ast.Load, "invalidate")
        if name in ("invalidate", "invalidate_positions")
    }
    fog = {"battle/fog/known_state.py", "battle/fog/added_fog.py"}
    assert callers == {"battle/entities.py", "battle/index.py", *fog}
