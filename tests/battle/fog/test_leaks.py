"""Two battles that differ only in what a side may not know look the same to it, and to its AI."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from game.ai import levels
from game.battle.components import DoorState, Fate, Health, Identity, Movement, Phase, Plan, Position, Status
from game.battle.fog.knowledge import public_copy
from game.battle.orders import Go, Refused
from game.battle.viewers import view_of
from game.board.layout import edge_between
from game.match.setup import Match
from game.text.narration import narrate
from tests.battle import random_battles
from tests.battle.conjured_battles import conjured_match
from tests.battle.fog.witness import foggy_match
from tests.support import door, fighter, mage, man, scenario, unit

RULES = ("revised", "classic", "balanced")


def all_it_can_ask(view, rng):
    """Its picture of the battle, and the answers to a handful of random questions."""
    survey, rules = view.fog_info, view.rules
    answers = [
        [public_copy(figure) for figure in (*view.figures, *survey.last_seen)],
        (set(survey.in_sight), set(survey.explored), view.board.layout, view.board.open_doors, view.zones),
        (sorted(view.occupied), view.marks(), view.decisions, view.sides, rules.initiative_hint(view)),
        (view.clock.playing, view.clock.played),
    ]
    for figure in view.own * 2:
        act, go = random_battles.random_act(rng, view, figure), random_battles.random_go(rng, view, figure)
        answers += [view.refusal(act), refused := view.refusal(go), rules.forecast(view, act, None)]
        if not refused:
            answers += [rules.planned_steps(view, go), rules.forecast(view, act, go)]
    return answers


def ai_orders(view):
    for level in levels.AI_LEVELS.values():
        if view.rules.by_turns and view.own:
            yield levels.play(level, view, view.own)
        for figure in () if view.rules.by_turns else view.own:
            yield list(levels.think(level, view, figure))


def otherwise(match, battle, side, rng):
    """The same battle, with everything that the side cannot see shuffled."""
    view, state, layout = view_of(battle, side), battle.snapshot(), match.scenario.layout
    squares = [(x, y) for y in range(layout.height) for x in range(layout.width)]
    free = [at for at in squares if at not in view.fog_info.in_sight and at not in battle.occupied]
    free = [at for at in free if not battle.board.solid(at)]
    rng.shuffle(free)
    for figure in state.figures:
        identity, place, health, status = (figure[kind] for kind in (Identity, Position, Health, Status))
        if battle.figure(identity.name) not in view.figures and status.fate is Fate.FIGHTING:
            if free:
                place.at, place.span = free.pop(), 1
            health.hp, status.fate = rng.randint(1, 50), rng.choice((Fate.FIGHTING, Fate.FIGHTING, Fate.DOWN))
            figure.update({Plan: Plan(), Movement: Movement()})
    for entity, each in zip(state.all(DoorState), layout.doors, strict=True):
        if not any(square in view.fog_info.in_sight for edge in each.edges for square in edge):
            entity.open = not entity.open
    blank = {at for at in free if at not in view.fog_info.explored}
    rows = [
        "".join(rng.choice(".T,#") if (x, y) in blank else letter for x, letter in enumerate(row))
        for y, row in enumerate(layout.rows)
    ]
    walls = {edge_between((x, y), (x + 1, y)) for x, y in blank if (x + 1, y) in blank}
    layout = replace(layout, rows=tuple(rows), walls=layout.walls | walls)
    return replace(match, scenario=replace(match.scenario, layout=layout)).resume(state)


def check_shuffling(seed, make=foggy_match):
    match, rng = make(seed), random.Random(seed)
    battle = match.start()
    while not battle.over and battle.clock.round < 4:
        if battle.clock.phase in (Phase.DECLARE, Phase.PLAN) and rng.random() < 0.25:
            side = rng.choice(sorted(battle.sides))
            pair = match.resume(battle.snapshot()), otherwise(match, battle, side, rng)
            one, other = (view_of(each, side) for each in pair)
            assert all_it_can_ask(one, random.Random(seed)) == all_it_can_ask(other, random.Random(seed))
            assert list(ai_orders(one)) == list(ai_orders(other))
        random_battles.take_a_turn(battle)


@pytest.mark.parametrize("seed", range(10))
def test_to_shuffle_all_that_a_side_cannot_see_changes_none_of_its_answers_or_its_ais_orders(seed):
    check_shuffling(seed)


@pytest.mark.parametrize("seed", range(4))
def test_nor_does_it_among_walls_clouds_and_summoned_figures(seed):
    check_shuffling(seed, lambda seed: conjured_match(seed, fog=True))


def beside_a_vault(rules, seed, variant, control):
    """Blue and Red fight among trees and walls. In a sealed vault, what two other sides do differs."""
    rng, hidden = random.Random(seed), random.Random(variant)
    rows = [
        "".join(rng.choices("......T,", k=12) if y % 3 else "." * 12)
        + "".join(hidden.choices("....#,", k=8) if y % 3 else "." * 8)
        for y in range(10)
    ]

    def dwellers(name, y):
        places = hidden.sample(range(13, 20), hidden.randint(1, 4))
        figures = [man(f"{name} {i}", (x, y), "sling", "spear", hp=900 + x) for i, x in enumerate(places)]
        return {"name": name, "control": hidden.choice(("random", "instinct")), "figures": figures}

    blue = [fighter("Ada", (0, 0), 3, hp=20), mage("Bel", (1, 0), "web", "sleep", "fireball", hp=12)]
    red = [unit("orc", f"Orc {x}", (x, 9), hp=14, hero=False) for x in (8, 9, 10)]
    sides = [
        {"name": "Blue", "control": control, "figures": [*blue, man("Cy", (2, 0), "short bow", hero=False)]},
        {"name": "Red", "control": "instinct", "figures": [*red, unit("wolf", "Wolf", (11, 9), hero=False)]},
        dwellers("Moles", 0),
        dwellers("Newts", 9),
    ]
    x = hidden.randint(13, 19)
    walls = [[(12, 0), (12, 10)], [(0, 5), (9, 5)], [(12, 5), (20, 5)]]
    doors = [door((3, 5), (4, 5)), door((x, 5), (x + 1, 5), hidden.random() < 0.5)]
    options = {"fog": True, "morale": True}
    return Match(scenario(sides, rows, walls, (), doors, rules=rules, options=options, max_rounds=4), seed)


def as_blue_lives_it(match):
    """All that it is told, and all that it can ask whenever it is asked for orders."""
    battle, rng, lived, read = match.start(), random.Random(1), [], 0
    view = view_of(battle, "Blue")
    while not battle.over:
        battle.advance()
        logged, read = view.events(read)
        lived += [(event, str(narrate(event))) for event in logged]
        if view.decisions:
            lived.append(all_it_can_ask(view, rng))
            for figure in view.own * 2:
                with suppress(Refused):
                    battle.give(random_battles.random_order(rng, view, figure))
            battle.ready("Blue")
    return lived


def check_vault(rules, seed, control):
    one, other = (as_blue_lives_it(beside_a_vault(rules, seed, variant, control)) for variant in (1, 2))
    assert len(one) > 20
    for mine, theirs in zip(one, other, strict=True):
        assert mine == theirs


@pytest.mark.parametrize("control", ["human", "instinct"])
@pytest.mark.parametrize("rules", RULES)
def test_a_fight_that_a_side_never_sees_leaves_no_trace_in_its_battle(rules, control):
    check_vault(rules, 3, control)


def behind_a_door(rules, red, room, inner_door):
    rows = ["......" + row for row in room]
    doors = [door((6, 1), (6, 2)), inner_door]
    sides = [
        {"name": "Blue", "control": "instinct", "figures": [man("A", (0, 0)), man("B", (0, 3), "sling")]},
        {"name": "Red", "control": "human", "figures": red},
    ]
    walls = [[(6, 0), (6, 4)], [(10, 0), (10, 4)]]
    return Match(scenario(sides, rows, walls, (), doors, rules=rules, options={"fog": True})).start()


@pytest.mark.parametrize("rules", RULES)
def test_the_ai_acts_the_same_whatever_is_behind_a_door_until_it_is_opened(rules):
    one = behind_a_door(rules, [man("X", (7, 0))], ["......"] * 4, door((10, 0), (10, 1)))
    red = [man("Y", (11, 3), hp=3), man("Z", (8, 3))]
    other = behind_a_door(rules, red, ["..#...", ".,,...", "T.....", "......"], door((10, 3), (10, 4), True))
    streams = []
    for battle, walk in ((one, None), (other, Go("Z", (7, 3)))):
        while 0 not in battle.board.open_doors:
            with suppress(Refused):
                walk and battle.give(walk)
            battle.ready("Red")
            battle.step()
        logged = view_of(battle, "Blue").events()[0]
        streams.append(logged[: [each.name for each in logged].index("door") + 1])
    assert streams[0] == streams[1] and any(each.name == "move" for each in streams[0])
