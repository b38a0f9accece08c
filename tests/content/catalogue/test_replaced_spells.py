"""A scenario's own spell simply replaces a shipped one of its name, whoever else had that."""

import pytest

from game.content.catalogue.catalogue import default_catalogue
from tests.support import scenario, unit

OWN = {"about": "Mine.", "aim": "foes", "range": 60, "effects": [{"kind": "damage", "dice": "d4"}]}


@pytest.mark.parametrize("name", ["heal", "fear", "confusion", "poison", "blur", "barkskin"])
def test_every_class_can_still_be_fielded(name):
    casters = ("cleric", "druid", "magic-user", "illusionist")
    figures = [unit(kind, kind, (i, 0), level=12) for i, kind in enumerate(casters)]
    owner = unit("cleric", "Owner", (0, 3), spells=[name])
    sides = [{"name": "A", "figures": figures}, {"name": "B", "figures": [owner]}]
    usual, (own,) = (force.recruits for force in scenario(sides, spells={name: OWN}).forces)
    assert name in default_catalogue().spells.entries and own.spells[0].about == "Mine."
    assert all(each.spells and name not in [spell.name for spell in each.spells] for each in usual)
