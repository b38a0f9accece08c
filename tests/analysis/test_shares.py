"""Shares of trial battles that are shown together add up."""

import re
from collections import Counter
from random import Random

import pytest

from game.analysis.simulation import Tally
from game.cli.simulation_report import print_rates
from game.match.setup import Match
from tests.support import man, scenario


def setting(*teams):
    return scenario(
        [{"name": f"S{i}", "team": team, "figures": [man(f"M{i}", (i, 0))]} for i, team in enumerate(teams)]
    )


@pytest.mark.parametrize("seed", range(5))
def test_they_add_up_and_none_is_a_whole_point_out(seed):
    chance, four = Random(seed), setting("a", "a", "b", "c")
    for _ in range(200):
        a, b, c, draws = (chance.choice((0, chance.randrange(200))) for _ in range(4))
        a += 1
        tally = Tally(a + b + c + draws, draws, wins=Counter(S0=a, S1=a, S2=b, S3=c))
        shares = list(tally.shares(four).values())
        assert sum(shares) == 100
        assert all(
            abs(s - 100 * n / tally.battles) < 1 for s, n in zip(shares, (a, b, c, draws), strict=True)
        )


def test_the_report_of_a_simulation_adds_up(capsys):
    print_rates(Match(setting("a", "b")), Tally(3, 1, wins=Counter(S0=1, S1=1)), as_json=False)
    assert re.findall(r"([\d.]+)% +±", capsys.readouterr().out) == ["33.4", "33.3", "33.3"]
