"""Properties of generated dungeons. They are checked on the parsed file, and not on the generator's plan."""

from functools import cache
from itertools import product
from random import Random

import pytest

from game.analysis.simulation import play_battle
from game.board.layout import SOLID, edge_between
from game.board.secret_doors import false_rock, secret_doors
from game.content.catalogue import possessions
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.profile import ON_TRIGGER
from game.content.scenario.goals import GoalKind
from game.content.scenario.scenario import parse_scenario
from game.generator import skirmish
from game.generator.dungeons.dungeon import DungeonBuilder
from game.generator.dungeons.furnishing import FURNISHINGS
from game.generator.dungeons.traps import trap_kinds
from game.generator.figure_value import HitPointValuer
from game.generator.maps import THEMES
from game.generator.options import (
    DIFFICULTIES,
    MAX_HEROES,
    MAX_PARTY_LEVEL,
    MAX_ROOMS,
    MIN_ROOMS,
    SkirmishOptions,
)
from game.generator.recipe import Recipe
from game.generator.tables import skirmish_tables
from game.match.dungeon_warnings import dungeon_warnings
from game.match.harm_warnings import harm_warnings
from game.match.library import RULE_SETS, VOCABULARY
from game.match.setup import Match

PAIRS = list(product(THEMES, GoalKind))
SEEDS = range(len(PAIRS))


def options_for(seed):
    """Consecutive seeds go through every theme with every goal, and through every size."""
    chance, (theme, goal) = Random(seed), PAIRS[seed % len(PAIRS)]
    party, level = chance.randint(1, MAX_HEROES), chance.randint(1, MAX_PARTY_LEVEL)
    difficulty, rules = chance.choice(list(DIFFICULTIES)), chance.choice(list(RULE_SETS))
    return SkirmishOptions(
        theme, party, level, difficulty, rules, MIN_ROOMS + seed % (MAX_ROOMS - MIN_ROOMS + 1), goal.value
    )


def scenario_of(options, seed):
    return parse_scenario(DungeonBuilder(Recipe(options, seed)).text(), "made", VOCABULARY)


@cache
def made(seed):
    return scenario_of(options_for(seed), seed)


def reach(scenario, passes=lambda door: True, without=()):
    """The squares that the party can walk to, through the doors that it `passes`."""
    layout = scenario.layout
    shut = layout.walls | {edge for door in layout.doors if not passes(door) for edge in door.edges}
    queue = [scenario.forces[0].recruits[0].at]
    seen = set(queue)
    for x, y in queue:
        for step in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            is_floor = layout.ground(step) not in SOLID and step not in without
            if is_floor and step not in seen and edge_between((x, y), step) not in shut:
                seen.add(step)
                queue.append(step)
    return seen


def is_ordinary(door):
    return not (door.secret or door.barred)


def rooms_of(scenario):
    return [note.place for note in scenario.features.notes if not note.secret]


@pytest.mark.parametrize("seed", SEEDS)
def test_it_is_what_was_asked_for(seed):
    options, scenario = options_for(seed), made(seed)
    party, foes = scenario.forces
    assert not (scenario.unplayable or dungeon_warnings(scenario) or harm_warnings(scenario))
    assert (scenario.layout.theme, scenario.rules, party.goals[0].aim) == (
        options.theme,
        options.rules,
        options.goal,
    )
    assert len(rooms_of(scenario)) == options.rooms
    heroes = [each for each in party.recruits if each.profile.hero]
    assert [each.profile.level for each in heroes] == [options.level] * options.party
    assert any(each.profile.character_class == "thief" for each in heroes)
    assert Match(scenario).fog and scenario.surprise
    assert any(each.profile.light for each in heroes) == scenario.dark
    assert scenario.features.traps and scenario.features.chests and scenario.features.triggers
    occupied = [room for room in rooms_of(scenario) if any(room.covers(each.at) for each in foes.starters)]
    assert 0 < len(occupied) < options.rooms
    words = [scenario.name, scenario.briefing, *(each.text for each in scenario.features.notes)]
    assert "{" not in "".join(words + [each.say for each in scenario.features.triggers])


@pytest.mark.parametrize("seed", SEEDS)
def test_all_of_it_is_joined_and_every_door_matters(seed):
    scenario = made(seed)
    layout = scenario.layout
    floor = {(x, y) for y, row in enumerate(layout.rows) for x, c in enumerate(row) if c not in SOLID}
    assert reach(scenario) == floor
    for door in layout.doors:
        assert {at for edge in door.edges for at in edge} <= floor
        dx, dy = (0, 1) if door.start[0] == door.end[0] else (1, 0)
        for edge, way in ((door.edges[0], -1), (door.edges[-1], 1)):
            assert any(layout.ground((x + way * dx, y + way * dy)) in SOLID for x, y in edge), "a way round"
    assert all(false_rock(layout, number) for number in secret_doors(layout)), "a bare wall would show"


@pytest.mark.parametrize("seed", SEEDS)
def test_no_goal_and_no_foe_is_only_behind_a_secret_or_barred_door(seed):
    scenario = made(seed)
    party, foes = scenario.forces
    reached = reach(scenario, is_ordinary)
    assert all(each.at in reached for each in foes.recruits)
    for goal in party.goals:
        if goal.aim in (GoalKind.HOLD, GoalKind.ESCAPE):
            assert reached.issuperset(goal.squares(scenario.layout))
        assert sum(each.gold for each in scenario.features.chests if each.at in reached) >= goal.gold


@pytest.mark.parametrize("seed", SEEDS)
def test_every_key_can_be_reached_before_any_lock(seed):
    scenario = made(seed)
    reached = reach(scenario, lambda door: is_ordinary(door) and not door.locked)
    chests = [each for each in scenario.features.chests if each.at in reached and not each.locked]
    carriers = [each for each in scenario.forces[1].starters if each.at in reached]
    holdings = [each.items for each in chests] + [each.possessions for each in carriers]
    found = {item.name for items in holdings for item in items}
    assert {door.key for door in scenario.layout.doors if door.locked} <= found


@pytest.mark.parametrize("seed", SEEDS)
def test_no_one_passage_is_the_only_way_to_the_chief(seed):
    site = DungeonBuilder(Recipe(options_for(seed), seed)).site
    scenario = made(seed)
    for passage in site.passages:
        middle = passage.squares[len(passage.squares) // 2]
        blocked = {(middle[0] + dx, middle[1] + dy) for dx, dy in product((-1, 0, 1), repeat=2)}
        assert scenario.forces[1].recruits[0].at in reach(scenario, without=blocked)


def test_between_them_they_have_every_feature():
    scenarios = [made(seed) for seed in SEEDS]
    doors = [door for each in scenarios for door in each.layout.doors]
    for kind in ("stuck", "locked", "barred", "secret", "is_plain"):
        assert any(getattr(door, kind) for door in doors), kind
    foes = [foe for each in scenarios for foe in each.forces[1].recruits]
    for key in ("asleep", "runner", "leader", "lair", "gold"):
        assert any(getattr(foe, key, None) or getattr(foe.profile, key, None) for foe in foes), key
    assert any(foe.arrives == ON_TRIGGER for foe in foes)
    assert len({trap.kind.name for each in scenarios for trap in each.features.traps}) >= 8
    assert len({each.layout for each in scenarios}) == len(scenarios)


def test_the_tables_serve_every_theme_level_and_size():
    tables, catalogue = skirmish_tables(), default_catalogue()
    assert set(tables.sites) == set(THEMES) and set(tables.goals) == set(GoalKind)
    assert {room.furnishing for room in tables.rooms} == set(FURNISHINGS)
    for theme in THEMES:
        uses = [room.use for room in tables.rooms if theme in room.themes]
        assert {"entry", "last", "vault"} < set(uses) and uses.count("any") >= MAX_ROOMS - 3
        for level in range(1, MAX_PARTY_LEVEL + 1):
            kinds = trap_kinds(Recipe(SkirmishOptions(theme, level=level), 0))
            assert len(kinds) >= 3 and any(each.in_chests for each in kinds)
    assert all(possessions.find(catalogue, name) for each in tables.treasures for name in each.items)


def test_a_seed_gives_the_same_dungeon_with_no_trial_battle():
    options = SkirmishOptions(rooms=6)
    one, same, other = (skirmish.generate(options, seed, skirmish.create_pool(0)) for seed in (4, 4, 5))
    assert one.text == same.text and one.scenario.layout != other.scenario.layout
    assert not one.tally.battles


@pytest.mark.parametrize("seed", range(4))
def test_a_harder_dungeon_has_the_same_map_and_stronger_foes(seed):
    easy, deadly = (
        scenario_of(SkirmishOptions(difficulty=each, rooms=8), seed) for each in ("easy", "deadly")
    )
    assert easy.layout == deadly.layout
    weak, strong = (sum(map(HitPointValuer().value, each.forces[1].recruits)) for each in (easy, deadly))
    assert strong > weak


@pytest.mark.parametrize(("goal", "rules"), list(zip(GoalKind, [*RULE_SETS] * 2, strict=True)))
def test_the_ai_plays_one_to_its_end(goal, rules):
    scenario = scenario_of(SkirmishOptions(None, 3, 2, "easy", rules, MIN_ROOMS, goal.value), 1)
    assert sum(play_battle(Match(scenario, 1).with_ai_only(), 0).wins.values()) == 1
