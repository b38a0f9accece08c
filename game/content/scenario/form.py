"""The keys of a scenario file, and their limits."""

from typing import Annotated

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
)

from game.content.catalogue.catalogue import TABLES
from game.content.catalogue.limits import MAX_DEFINED
from game.content.catalogue.raw_tables import Rows
from game.content.files.toml_reader import Form, Name, Point, Whole, tidy_prose
from game.content.scenario.character_form import LIGHTS, MAX_LIGHT_FEET, Character

FORMAT = 1
MAX_SQUARES = 300
MAX_SIDES = 4
MAX_FIGURES = 1000
MAX_LIGHTS = 200  # on a map
MAX_BLOCKS = 20  # in a side's zone


def _join_rows(value: object) -> object:
    if isinstance(value, list) and all(isinstance(row, str) for row in value):
        return "\n".join(value)
    return value


def _check_wall(value: object) -> object:
    if isinstance(value, list) and len(value) < 2:
        raise ValueError("is not a wall; give two corners or more, like [[4, 1], [4, 6]]")
    return value


def _check_block(value: object) -> object:
    if not isinstance(value, dict):
        raise ValueError("is not a block of squares; write it like { from = [1, 1], to = [4, 6] }")
    return value


def _as_tables(value: object) -> object:
    return [value] if isinstance(value, dict) else value


Defined = Annotated[dict[str, object], Field(max_length=MAX_DEFINED)]  # record_reader.py reads each
Offset = Annotated[float, Field(ge=-2 * MAX_SQUARES, le=2 * MAX_SQUARES)]
Extent = Annotated[float, Field(ge=1, le=2 * MAX_SQUARES)]
Wall = Annotated[list[Point], BeforeValidator(_check_wall)]


class FigureForm(Character):
    at: Point
    arrives: Annotated[Whole, Field(ge=1, le=10_000)] | None = None  # the round, for a reinforcement


class BlockForm(Form):
    """A rectangle of squares. Both corners are included."""

    start: Annotated[Point, Field(alias="from")]
    to: Point


Block = Annotated[BlockForm, BeforeValidator(_check_block)]


class GoalForm(Form):
    goal: Name
    who: Name | None = None
    start: Annotated[Point | None, Field(alias="from")] = None
    to: Point | None = None
    place: Name | None = None  # what it is called, such as "the bridge"
    edge: Name | None = None
    figures: Annotated[Whole, Field(ge=1, le=MAX_FIGURES)] | None = None
    rounds: Annotated[Whole, Field(ge=1, le=10_000)] | None = None


class SideForm(Form):
    name: Name
    control: Name | None = None
    team: Annotated[Name, BeforeValidator(lambda v: str(v) if type(v) is int else v)] | None = None
    deploy: Annotated[list[Block], Field(max_length=MAX_BLOCKS), BeforeValidator(_as_tables)] = []
    goals: Annotated[list[GoalForm], Field(max_length=20), BeforeValidator(_as_tables)] = []
    figures: Annotated[list[FigureForm], Field(max_length=MAX_FIGURES)] = []


class DoorForm(Form):
    start: Annotated[Point, Field(alias="from")]
    to: Point
    open: bool = False
    via: Annotated[list[Point], Field(max_length=2 * MAX_SQUARES)] = []


class LightForm(Form):
    at: Point
    feet: Annotated[Whole, Field(ge=5, le=MAX_LIGHT_FEET)] = LIGHTS["lantern"]


class MapForm(Form):
    rows: Annotated[str, BeforeValidator(_join_rows)]
    theme: Name = "forest"
    sunlight: bool = False
    dark: bool = False
    picture: Annotated[str, Field(max_length=255)] | None = None
    picture_area: tuple[Offset, Offset, Extent, Extent] | None = None
    lights: Annotated[list[LightForm], Field(max_length=MAX_LIGHTS), BeforeValidator(_as_tables)] = []
    walls: list[Wall] = []
    low_walls: list[Wall] = []
    doors: list[DoorForm] = []


class DefinitionsForm(Form):
    """A library file. A scenario and a warband may hold the same tables."""

    format: Annotated[Whole, Field(ge=1)] = FORMAT
    units: Defined = {}
    weapons: Defined = {}
    armour: Defined = {}
    shields: Defined = {}
    spells: Defined = {}
    items: Defined = {}
    conditions: Defined = {}
    temperaments: Defined = {}
    classes: Defined = {}
    races: Defined = {}

    @classmethod
    def key_aliases(cls) -> dict[str, str]:
        return {"armor": "armour"}

    @classmethod
    def key_names(cls) -> list[str]:
        return sorted(super().key_names(), key=lambda key: key in TABLES)

    def rows(self) -> Rows:
        return {table: getattr(self, table) for table in TABLES}


class ScenarioForm(DefinitionsForm):
    name: Name | None = None
    briefing: Annotated[str, AfterValidator(tidy_prose)] = ""
    rules: Name | None = None
    options: dict[str, object] = {}
    surprise: bool = False
    max_rounds: Annotated[Whole, Field(ge=1, le=10_000)] = 100
    map: MapForm
    sides: Annotated[list[SideForm], Field(max_length=MAX_SIDES)] = []
