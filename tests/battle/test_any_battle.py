"""What holds in every battle, tried on random ones."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from game.battle import events
from game.match.setup import Match
from tests.battle import battle_checks, random_battles
from tests.support import ROOT, logged, man, scenario

RARE = {
    "absorb", "assassination", "bind", "catch", "caught", "dispel", "drain", "effect roll", "finish",
    "give", "images", "regenerating", "resistance", "resized", "rise", "scatter", "shape", "short",
    "skipped", "struggle", "throw", "vigour", "zone gone",
}  # fmt: skip
IN_RETREATS = {"retreat", "carry", "put down", "carry off"}
NEED_FOG_OR_GOALS = {"goal", "arrive", "delayed", "sighted", "lost sight", "surveyed"}
NEED_A_REFEREE = {"ruling", "dice", "revealed", "play on"}
IN_DUNGEONS = {
    kind.name for kind in events.Event.__subclasses__() if kind.__module__ == events.dungeon.__name__
}


def test_nobody_shares_a_square_walks_through_a_wall_or_acts_when_out_and_every_battle_ends():
    seen = {event.name for seed in range(50) for event in battle_checks.check_conduct(seed).events}
    # The random battles are worth something only if all but the rarest things happen in them.
    assert {
        kind.name for kind in events.Event.__subclasses__()
    } - seen <= RARE | IN_RETREATS | NEED_FOG_OR_GOALS | NEED_A_REFEREE | IN_DUNGEONS


@pytest.mark.parametrize("seed", range(100, 110))
def test_a_battle_restored_from_json_at_any_stop_goes_on_the_same(seed):
    battle_checks.check_restoring(seed)


@pytest.mark.parametrize("seed", range(200, 210))
def test_looking_ahead_changes_nothing_and_asks_for_no_secret(seed):
    battle_checks.check_looking_ahead(seed)


def test_one_seed_gives_one_log_however_python_hashes_its_strings():
    program = "from tests.battle.battle_checks import *\nfor s in range(4): print(log_of(check_conduct(s)))"
    logs = {
        subprocess.check_output(
            [sys.executable, "-c", program],
            cwd=ROOT,
            env=os.environ | {"PYTHONHASHSEED": salt},
        )
        for salt in ("1", "2")
    }
    assert len(logs) == 1


@pytest.mark.parametrize("seed", range(300, 306))
def test_the_order_of_sides_and_figures_in_the_file_does_not_matter(seed):
    match = random_battles.random_match(seed).with_ai_only()
    forces = tuple(replace(force, recruits=force.recruits[::-1]) for force in match.scenario.forces[::-1])
    reordered = replace(match, scenario=replace(match.scenario, forces=forces))
    one, other = random_battles.play_out(match.start()), random_battles.play_out(reordered.start())
    assert random_battles.log_of(one)[:-1] == random_battles.log_of(other)[:-1]
    assert set(one.clock.winners) == set(other.clock.winners)


def mirrored():
    def side(name, x):
        arms = [["spear"], ["long sword"], ["short bow", "dagger"]]
        figures = [man(f"{name} {y}", (x, 2 * y), *each, hp=3) for y, each in enumerate(arms)]
        return {"name": name, "control": "instinct", "figures": figures}

    return scenario([side("East", 9), side("West", 0)], ["." * 10] * 5)


def test_a_mirrored_battle_is_even():
    setting = mirrored()
    winners = [
        logged(random_battles.play_out(Match(setting, seed).start()), "end")[0].winner for seed in range(150)
    ]
    east, west = winners.count("East"), winners.count("West")
    assert abs(east - west) < 3 * (east + west) ** 0.5  # three standard deviations of a fair coin
