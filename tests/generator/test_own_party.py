"""Skirmishes and dungeons for a saved warband."""

import pytest

from game.content.files.errors import BadInput
from game.content.scenario.scenario import parse_scenario
from game.content.scenario.warband import parse_warband
from game.generator.dungeons.dungeon import DungeonBuilder
from game.generator.figure_value import valuer_for
from game.generator.options import SkirmishOptions
from game.generator.own_party import reserved_names
from game.generator.recipe import Recipe
from game.generator.scenario_base import ScenarioBase
from game.match.library import EFFECT_CHECKS, VOCABULARY
from tests.support import toml


def options_for(*figures, name="Ours", **keys):
    warband = parse_warband(f"name = {toml(name)}\nfigures = {toml(figures)}", "ours", EFFECT_CHECKS)
    return SkirmishOptions(**keys).with_warband(warband)


def fighters(**keys):
    return {"unit": "fighter", "level": 7, "hp": 48, "count": 4} | keys


def made(options, seed):
    if options.rooms:
        return parse_scenario(DungeonBuilder(Recipe(options, seed)).text(), "made", VOCABULARY)
    base = ScenarioBase(options, seed)
    return parse_scenario(base.text(base.enemies.lineup_for(base.guess), base.guess), "made", VOCABULARY)


@pytest.mark.parametrize("rooms", [0, 6])
@pytest.mark.parametrize("harm", [{"hp": "12/48"}, {"conditions": ["blinded"]}])
def test_a_warband_that_is_hurt_meets_weaker_foes(rooms, harm):
    def foes(**keys):
        forces = (made(options_for(fighters(**keys), rooms=rooms), seed).forces[1] for seed in range(3))
        return sum(valuer_for("revised").value(each) for force in forces for each in force.recruits)

    assert foes(**harm) < 0.8 * foes()


@pytest.mark.parametrize("rooms", [0, 5])
def test_plain_weapons_meet_no_foe_that_needs_magic(rooms):
    for seed in range(8):
        foes = made(options_for(fighters(level=9), rooms=rooms), seed).forces[1].recruits
        assert not any(each.profile.hurt_by for each in foes)


@pytest.mark.parametrize("rooms", [0, 4])
def test_sixteen_with_giants_and_the_foes_own_names_fit(rooms):
    names = reserved_names()
    figures = [{"unit": "hill giant", "name": each} for each in names[1:5]] + [fighters(count=12)]
    for seed in range(5):
        party = made(options_for(*figures, name="The Pack", rooms=rooms, goal="protect"), seed).forces[0]
        assert len(party.recruits) == 17


def test_a_larger_warband_is_refused():
    with pytest.raises(BadInput, match="at most 16"):
        options_for(fighters(count=17))
