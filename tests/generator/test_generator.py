import math
from contextlib import closing
from itertools import islice
from random import Random

import pytest

from game.analysis.simulation import play_battles
from game.board.layout import SOLID, Ground
from game.content.catalogue.catalogue import default_catalogue
from game.content.characters.spell_slots import spell_slots
from game.content.scenario.goals import GoalKind
from game.content.scenario.scenario import parse_scenario
from game.generator import skirmish
from game.generator.difficulty_search import StrengthSearch, Trial
from game.generator.enemy_band import EnemyBand
from game.generator.figure_value import recruit_from, valuer_for
from game.generator.maps import THEMES
from game.generator.options import DIFFICULTIES, MAX_HEROES, MAX_PARTY_LEVEL, SkirmishOptions
from game.generator.party import generate_party
from game.generator.recipe import Recipe
from game.generator.scenario_base import ScenarioBase
from game.generator.tables import skirmish_tables
from game.match.library import RULE_SETS, VOCABULARY
from game.match.setup import Match
from game.rules.weapon_immunity import can_harm


def scenario_of(setting, times=1.0):
    strength = setting.guess * times
    return parse_scenario(setting.text(setting.enemies.lineup_for(strength), strength), "made", VOCABULARY)


@pytest.mark.parametrize("theme", THEMES)
def test_every_map_is_new_and_all_of_it_can_be_reached(theme):
    seen = set()
    for seed in range(60):
        site = THEMES[theme](Random(seed), 1 + seed % MAX_HEROES)
        layout, reached = site.layout, {site.party}
        floor = {(x, y) for y, row in enumerate(layout.rows) for x, c in enumerate(row) if c not in SOLID}
        queue = [site.party]
        for x, y in queue:
            for step in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & floor - reached:
                if tuple(sorted([(x, y), step])) not in layout.walls:
                    reached.add(step)
                    queue.append(step)
        assert reached == floor and site.foes in floor
        assert site.foes[0] - site.party[0] >= 8
        assert {0, layout.width - 1} <= {x for x, _ in floor}, "each side has a way to flee"
        assert site.landmark in skirmish_tables().places
        for door in layout.doors:
            assert all(square in floor for edge in door.edges for square in edge)
        if theme == "forest":
            assert all(any(row[x] == Ground.ROAD for row in layout.rows) for x in range(layout.width))
        seen.add(layout)
    assert len(seen) == 60


def test_any_wishes_give_a_sound_scenario_at_any_strength():
    chance, catalogue = Random(1), default_catalogue()
    for seed in range(30):
        size, level = chance.randint(1, MAX_HEROES), chance.randint(1, MAX_PARTY_LEVEL)
        options = SkirmishOptions(
            None, size, level, chance.choice(list(DIFFICULTIES)), chance.choice(list(RULE_SETS))
        )
        scenario = scenario_of(ScenarioBase(options, seed), chance.choice((0.1, 1, 1, 20)))
        party, foes = scenario.forces
        assert not scenario.unplayable and scenario.rules == options.rules
        assert "{" not in scenario.name + scenario.briefing + party.name
        assert [each.profile.level for each in party.recruits] == [level] * size
        assert max(each.at[0] for each in party.recruits) + 1 < min(each.at[0] for each in foes.recruits)
        for hero in party.recruits:
            character_class = catalogue.classes[hero.profile.character_class]
            spells = [each for each in hero.spells if each.kind == "spell" and not each.item]
            assert len(spells) >= sum(spell_slots(character_class, level, 10))
            own = (each.lists.get(character_class.name, 1) for each in spells)
            assert max(own, default=0) <= max(1, len(spell_slots(character_class, level, 10)))


def test_every_band_and_kit_is_in_the_catalogue_and_every_level_has_foes():
    for band in skirmish_tables().bands:
        assert set(band.themes) <= set(THEMES)
        assert all(recruit_from(keys).profile.weapons for keys in (band.chief, *band.troops))
    for kit in skirmish_tables().kits:
        spells = [name for level in kit.spells for name in level]
        for armour in kit.armour:
            keys = {"armour": armour, "weapons": kit.weapons, "spells": spells, "items": kit.items}
            assert recruit_from({"unit": kit.unit, **keys}).profile.character_class == kit.unit
    for theme in THEMES:
        for level in range(1, MAX_PARTY_LEVEL + 1):
            assert (
                sum(
                    theme in b.themes and b.levels[0] <= level <= b.levels[1] for b in skirmish_tables().bands
                )
                >= 2
            )


def test_a_foes_hit_points_are_always_ones_that_its_dice_could_give():
    orcs = next(band for band in skirmish_tables().bands if band.name == "Orcs")
    muster = EnemyBand(orcs, Random(1), 4, valuer_for("revised"))
    roll = muster.lineup_for(20)
    for strength, wanted in ((0.01, 1), (1000, 8)):
        assert {keys["hp"] for keys, _ in muster.figures(roll, strength)[1:3]} == {wanted}


@pytest.mark.parametrize("aim", DIFFICULTIES.values())
@pytest.mark.parametrize(("even", "steepness"), [(6.0, 4), (10.0, 10), (17.0, 7)])
def test_the_search_finds_a_known_curve(aim, even, steepness):
    def chance(strength):
        return 1 / (1 + (strength / even) ** steepness)

    search, dice = StrengthSearch(10, aim), Random(2)
    for _ in range(16):
        strength = search.best_strength
        search.add_trial(Trial("all", strength, 10, sum(dice.random() < chance(strength) for _ in range(10))))
    assert math.isclose(chance(search.best_strength), aim, abs_tol=0.1)


def test_a_seed_gives_the_same_file_with_any_number_of_workers():
    options, shares = SkirmishOptions(party=2, level=1), []
    alone = skirmish.generate(options, 7, skirmish.create_pool(0), shares.append, effort=400)
    with closing(skirmish.create_pool(2)) as pool:
        shared = skirmish.generate(options, 7, pool, effort=400)
    assert (alone.text, alone.tally) == (shared.text, shared.tally)
    assert shares == sorted(shares) and shares[-1] == 1
    assert (
        skirmish.generate(options, 8, skirmish.create_pool(0), effort=50).scenario.layout
        != alone.scenario.layout
    )


def test_the_difficulty_holds_with_other_dice():
    def rate(difficulty):
        made = skirmish.generate(
            SkirmishOptions("forest", 1, 2, difficulty), 3, skirmish.create_pool(0), effort=500
        )
        return (
            play_battles(Match(made.scenario, 99).with_ai_only(), range(80)).wins[
                made.scenario.forces[0].name
            ]
            / 80
        )

    assert rate("easy") > 0.65
    assert 0.3 <= rate("fair") <= 0.7
    assert rate("deadly") < 0.3


def test_its_odds_can_be_sharpened():
    made = skirmish.generate(SkirmishOptions(party=1, level=1), 1, pool := skirmish.create_pool(0), effort=30)
    more = islice(skirmish.refine_odds(made, pool, lambda: True), 3)
    assert [tally.battles - made.tally.battles for tally in more] == [1, 2, 3]


def test_one_that_is_called_off_gives_nothing():
    assert skirmish.generate(SkirmishOptions(), 1, skirmish.create_pool(0), wanted=lambda: False) is None


@pytest.mark.parametrize("theme", THEMES)
def test_the_party_has_a_zone_with_room_to_spare_and_none_ahead_of_it(theme):
    for seed in range(MAX_HEROES):
        party, foes = scenario_of(
            ScenarioBase(SkirmishOptions(theme, 1 + seed, 3, "fair", "revised"), seed)
        ).forces
        squares = {each.at for each in party.recruits}
        assert squares < party.zone and len(party.zone) >= 2 * len(squares)
        assert max(x for x, _ in party.zone) == max(x for x, _ in squares)
        assert not foes.zone


def test_the_bands_draw_on_every_monster():
    met = {keys["unit"] for band in skirmish_tables().bands for keys in (band.chief, *band.troops)}
    monsters = {name for name, unit in default_catalogue().units.entries.items() if not unit.character_class}
    assert monsters - met == {"staff python"}  # only a staff makes one


def test_every_party_has_a_weapon_that_harms_each_foe_of_a_band_for_its_level():
    for band in skirmish_tables().bands:
        foes = [recruit_from(keys).profile for keys in (band.chief, *band.troops)]
        for seed in range(3):
            party = [
                recruit_from(keys).profile for keys, _ in generate_party(Random(seed), 4, band.levels[0])
            ]
            for foe in (each for each in foes if each.hurt_by != "no weapon"):
                assert any(can_harm(hero, foe, w) for hero in party for w in hero.weapons), (
                    band.name,
                    foe.unit,
                )


def test_a_lone_hero_meets_no_band_that_needs_a_party():
    met = [ScenarioBase(SkirmishOptions(party=1, level=6), seed).enemies.band for seed in range(12)]
    assert {band.least_heroes for band in met} == {1}
    assert any(
        band.least_heroes > 1 and band.levels[0] <= 6 <= band.levels[1] for band in skirmish_tables().bands
    )


@pytest.mark.parametrize("theme", THEMES)
def test_a_single_fight_can_have_any_goal(theme):
    for seed, goal in enumerate(GoalKind):
        scenario = scenario_of(ScenarioBase(SkirmishOptions(theme, 1 + 2 * seed, goal=goal.value), seed))
        party, foes = scenario.forces
        assert not scenario.unplayable and "{" not in scenario.briefing
        if goal is GoalKind.ROUT:
            assert not party.goals  # every side can win that way
            continue
        first = party.goals[0]
        assert first.aim is goal
        if goal is GoalKind.SLAY:
            assert first.who == foes.recruits[0].name
        elif goal is GoalKind.PROTECT:
            assert [first.who] == [each.name for each in party.recruits if not each.profile.hero]
        elif goal is GoalKind.HOLD:
            assert len(first.squares(scenario.layout)) == 4 and party.zone.isdisjoint(
                first.squares(scenario.layout)
            )
        elif goal is GoalKind.ESCAPE:
            assert first.edge == "east"


def test_the_seed_chooses_the_goal_of_a_dungeon_but_of_a_fight_only_if_asked():
    def goals(**wishes):
        return {Recipe(SkirmishOptions(**wishes), seed).goal for seed in range(40)}

    assert goals() == {GoalKind.ROUT}
    assert goals(goal="any") == goals(rooms=6) == set(GoalKind)
