"""What a team knows under fog, as plain data."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from game.battle.components import Position, Zone
from game.battle.figure import Figure
from game.battle.world import Components

_Mask = Annotated[int, Field(ge=0)]  # one bit for each square of the map


@dataclass(slots=True)
class Knowledge:
    in_sight: _Mask = 0
    explored: _Mask = 0
    last_round: dict[int, _Mask] = field(default_factory=dict)  # the ground last seen in each
    doors: dict[int, bool] = field(default_factory=dict)  # those found: were they open when last seen?
    present: list[str] = field(default_factory=list)  # its own, foes in sight, and those seen to be out
    lost: dict[str, Components] = field(default_factory=dict)  # foes out of sight, as they were last seen
    marked: list[str] = field(default_factory=list)  # those of them that may still be there
    zones: list[Zone] = field(default_factory=list)  # as much of each as it has seen


def likeness(figure: Figure, place: Position | None = None) -> Components:
    """A copy of what anyone can see of a figure, as it is now."""
    return deepcopy(Components.of(*figure.components.values(), place))
