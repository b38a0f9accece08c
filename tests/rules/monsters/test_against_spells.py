"""What particular spells do, or fail to do, to particular monsters."""

import pytest

from tests.rules.magic.helpers import after, damage
from tests.support import unit


def test_a_cube_cannot_be_polymorphed():
    game = after(
        "polymorph other", "Z", red=[unit("gelatinous cube", "Z", (9, 5))], dice={"Z": {"save": [1]}}
    )
    assert game.log("immune", "Z") and not game["Z"].conditions


@pytest.mark.parametrize(("save", "taken"), [(1, [("Z", 18)]), (20, [])])
def test_a_mound_takes_half_from_cold_or_none(save, taken):
    dice = {"Z": {"save": [save]}, "M": {"damage": [3] * 9}}
    red = [unit("shambling mound", "Z", (9, 5), hp=60)]
    assert damage(after("cone of cold", "Z", red=red, dice=dice, own={"level": 9})) == taken


def test_a_huge_spider_has_no_faster_rate_on_a_web():
    game = after("web", "Z", red=[unit("huge spider", "Z", (9, 5))], dice={"Z": {"save": [20]}})
    assert game.log("cast", "M") and game["Z"].rate <= 18
