"""A battle with a secret in it looks and plays like its twin without, until the secret is found."""

import random
from contextlib import suppress

import pytest

from game.battle.components import FeatureKind
from game.battle.orders import Explore, Go, Refused, Task
from game.battle.viewers import Spectator, view_of
from game.board.secret_doors import false_rock
from game.match.setup import Match
from game.text.narration import narrate
from tests.battle import random_battles
from tests.rules.dungeon.delve import ALL_RULES, CHEST, ROWS, Delve, east_door, hild, orc, pip
from tests.support import cast, door, mage, scenario

BLOCKED = [row[:18] + "#" + row[19:] if y == 4 else row for y, row in enumerate(ROWS)]
PLAIN_DOOR = east_door()
# Each secret, and its twin.
TWINS = {
    "a door at a passage's mouth": (
        {"doors": [PLAIN_DOOR, door((18, 4), (19, 4), secret=True)]},
        {"rows": BLOCKED},
    ),
    "a door in a wall": (
        {
            "doors": [PLAIN_DOOR, door((19, 2), (19, 3), secret=True, locked=True)],
            "walls": [[(19, 1), (19, 4)]],
        },
        {"walls": [[(19, 1), (19, 4)]]},
    ),
    "a trap": ({"traps": [{"at": (9, 2), "kind": "pit"}, {"at": (3, 1), "kind": "alarm"}]}, {}),
    "a trap in a chest": ({"chests": [CHEST | {"trap": "gas"}]}, {}),
    "a note": ({"notes": [{"from": (2, 1), "text": "Hollow.", "secret": True}]}, {}),
}


def twin(keys, rules, fog, control, seed):
    monsters = [orc("Guard", (17, 1)), orc("Sleeper", (18, 3), asleep=True), orc()]
    sides = [
        {"name": "Party", "control": control, "figures": [hild(race="dwarf"), pip(race="elf")]},
        {"name": "Monsters", "figures": monsters},
    ]
    keys = {"rows": ROWS, "doors": [PLAIN_DOOR], "chests": [CHEST], "rules": rules, "max_rounds": 12} | keys
    battle = Match(scenario(sides, **keys), seed, options={"fog": fog}).start()
    battle.dice.check = lambda roller, sides, why=None: sides  # nothing is found, and nothing springs
    return battle


def all_it_can_ask(view, rng):
    layout, shown = view.board.layout, view.layout
    answers = [layout.rows, layout.walls, shown.rows, shown.walls, dict(view.features), view.pending_arrivals]
    answers += [[each for each in map.doors if each.edges] for map in (layout, shown)]
    answers += [set(view.fog_info.explored)] if view.fog_info else []
    for figure in view.own * 3:
        go = Go(figure.name, (rng.randrange(layout.width), rng.randrange(layout.height)))
        answers += [refused := view.refusal(go), None if refused else view.rules.planned_steps(view, go)]
    return answers


def as_the_party_lives_it(battle, seed):
    rng, view, lived, read = random.Random(seed), view_of(battle, "Party"), [], 0
    while not battle.over and battle.clock.round < 120:
        battle.step()
        logged, read = view.events(read)
        lived += [(event, str(narrate(event))) for event in logged]
        if view.decisions:
            lived.append(all_it_can_ask(view, rng))
            to = rng.choice([(1, 1), (9, 2), (18, 3), (18, 4), (18, 6), (20, 2)])
            for order in (
                Explore("Hild", rng.choice((Task.WALK, Task.WALK, Task.SEARCH, Task.LOOT)), to),
                *(random_battles.random_act(rng, view, each) for each in view.own),
            ):
                with suppress(Refused):
                    battle.is_busy("Party") or battle.give(order)
            battle.ready("Party")
    return lived


@pytest.mark.parametrize("control", ["human", "instinct"])
@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize(("seed", "secret"), list(enumerate(TWINS)))
def test_an_unfound_secret_leaves_no_trace_in_a_sides_battle(secret, fog, control, seed):
    rules = ALL_RULES[(seed + fog) % 3]
    one, other = (
        as_the_party_lives_it(twin(keys, rules, fog, control, seed), seed) for keys in TWINS[secret]
    )
    assert len(one) > 20
    for mine, theirs in zip(one, other, strict=True):
        assert mine == theirs


@pytest.mark.parametrize("fog", [False, True])
def test_what_one_side_finds_stays_secret_from_the_other_and_from_the_room(fog):
    traps, doors = [{"at": (13, 2), "kind": "pit"}], [east_door(secret=True)]
    delve = Delve([pip((14, 2))], dice={"Pip": {"check": [1, 1]}}, traps=traps, doors=doors, fog=fog)
    delve.do(Task.SEARCH, (14, 2))
    secrets = {(FeatureKind.TRAP, 0), (FeatureKind.DOOR, 0)}
    assert (
        secrets <= delve.view.features.keys()
        and secrets <= view_of(delve.battle, Spectator.REFEREE).features.keys()
    )
    for viewer in ["Monsters", *[Spectator.ROOM] * (not fog)]:
        view = view_of(delve.battle, viewer)
        assert secrets.isdisjoint(view.features) and not view.board.layout.doors[0].edges
        assert not [each for each in view.events()[0] if each.name in ("found", "check")]


def test_a_secret_door_that_opens_is_known_to_all_who_see_it():
    delve = Delve([pip((14, 2))], dice={"Pip": {"check": [1]}}, doors=[east_door(secret=True)], fog=False)
    delve.do(Task.SEARCH, (14, 2)).do(Task.OPEN, door=0)
    assert (16, 2) in view_of(delve.battle, "Monsters").board.steps((15, 2))


def test_work_at_a_secret_door_is_not_told_to_those_who_have_not_found_it():
    keys = {"doors": [door((19, 2), (19, 3), secret=True, locked=True)], "walls": [[(19, 1), (19, 4)]]}
    delve = Delve([pip((18, 2))], dice={"Pip": {"check": [1, 100]}}, fog=False, **keys)
    delve.do(Task.SEARCH, (18, 2)).do(Task.OPEN, door=0)
    assert delve.log("tried") and delve.log("check", what="pick")
    assert not [
        each for each in view_of(delve.battle, "Monsters").events()[0] if getattr(each, "door", None) == 0
    ]


def test_a_spell_does_not_fill_what_passes_for_rock():
    doors = [door((18, 4), (19, 4), secret=True)]
    delve = Delve([mage("Mage", (10, 2), "fireball")], doors=doors, fog=False)
    rock = false_rock(delve.battle.scenario.layout, 0)
    delve.play(cast("Mage", "fireball", to=(18, 2)))
    assert rock and set(rock).isdisjoint(delve.log("cast")[0].area)
