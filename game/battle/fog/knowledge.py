"""What a team knows under fog, as plain data."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from game.battle.components import Position, Zone
from game.battle.figure import Figure
from game.battle.inventory import Lying
from game.battle.world import Components

_Mask = Annotated[int, Field(ge=0)]  # one bit for each square of the map


@dataclass(slots=True)
class Knowledge:
    in_sight: _Mask = 0
    explored: _Mask = 0
    last_round: dict[int, _Mask] = field(default_factory=dict)  # by round: the ground last seen in it
    doors: dict[int, bool] = field(default_factory=dict)  # by discovered door: open when last seen?
    present: list[str] = field(default_factory=list)  # own figures, foes in sight, and foes seen to fall
    lost: dict[str, Components] = field(default_factory=dict)  # foes out of sight, as they were last seen
    marked: list[str] = field(default_factory=list)  # the lost foes that may still be where last seen
    zones: list[Zone] = field(default_factory=list)  # only the squares that the team has seen
    lying: list[Lying] = field(default_factory=list)  # the things on the mat, as they were last seen
    # What a referee has shown the team, which it sees to the end of one round.
    shown_in: int = 0
    shown_ground: _Mask = 0
    shown_figures: list[str] = field(default_factory=list)


def public_copy(figure: Figure, position: Position | None = None) -> Components:
    """A copy of a figure's public components, optionally at another position."""
    return deepcopy(Components.of(*figure.components.values(), position))
