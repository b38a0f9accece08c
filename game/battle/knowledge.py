"""What a team knows under fog, as plain data."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer

from game.battle.components import Place, Public, Zone
from game.battle.figure import Figure

# A map has more squares than a number in JSON can safely have bits, so a mask is written as text.
SavedMask = Annotated[
    int,
    Field(ge=0),
    BeforeValidator(lambda mask: int(mask, 16) if isinstance(mask, str) else mask),
    PlainSerializer(lambda mask: f"{mask:x}", when_used="json"),
]


@dataclass(slots=True)
class Knowledge:
    in_sight: SavedMask = 0
    explored: SavedMask = 0
    last_round: dict[int, SavedMask] = field(default_factory=dict)  # the ground last seen in each
    doors: dict[int, bool] = field(default_factory=dict)  # those found: were they open when last seen?
    present: list[str] = field(default_factory=list)  # its own, foes in sight, and those seen to be out
    lost: dict[str, Public] = field(default_factory=dict)  # foes out of sight, as they were last seen
    marked: list[str] = field(default_factory=list)  # those of them that may still be there
    zones: list[Zone] = field(default_factory=list)  # as much of each as it has seen


def likeness(figure: Figure, place: Place | None = None) -> Public:
    """A copy of what anyone can see of a figure, as it is now."""
    return (
        replace(figure.identity),
        replace(place or figure.place),
        replace(figure.health),
        deepcopy(figure.gear),
        deepcopy(figure.status),
    )
