"""The keys of a scenario file, and their limits."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from game.content.catalogue.catalogue import TABLES
from game.content.catalogue.limits import MAX_DEFINED
from game.content.catalogue.raw_tables import Rows
from game.content.files.toml_reader import Form, Name, Point, Whole, tidy_prose
from game.content.names import folded
from game.content.scenario.character_form import LIGHTS, MAX_LIGHT_FEET, Amount, Character, Names

FORMAT = 1
MAX_SQUARES = 300
MAX_SIDES = 4
MAX_FIGURES = 1000
MAX_LIGHTS = 200  # on a map
MAX_FEATURES = 500  # of each of traps, chests, notes and triggers
MAX_TEXT = 1000  # characters in a note, or in what a trigger says
TRIGGER = "trigger"  # as a figure's `arrives`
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


def _read_arrival(value: object, read_round: ValidatorFunctionWrapHandler) -> Any:
    if isinstance(value, str) and not value.strip().isdecimal():
        if folded(value) != TRIGGER:
            raise ValueError(f'will not do; write a round, or "{TRIGGER}"')
        return TRIGGER
    return read_round(value)


def _as_block(value: object) -> object:
    """A place may also be written as one square, or as two corners."""
    if isinstance(value, list):
        is_pair = len(value) == 2 and all(isinstance(each, list) for each in value)
        return {"from": value[0], "to": value[1]} if is_pair else {"from": value, "to": value}
    if isinstance(value, dict) and "from" in value:
        return {"to": value["from"], **value}
    return _check_block(value)


def _check_text(text: str) -> str:
    if not text:
        raise ValueError("is empty; write the words to show")
    return text


def _read_bar(value: object, read_flag: ValidatorFunctionWrapHandler) -> Any:
    if isinstance(value, str) and folded(value) in ("north", "east", "south", "west"):
        return folded(value)
    try:
        return read_flag(value)
    except ValueError:
        raise ValueError('will not do; write true, or the side that the bar is on, like "north"') from None


Round = Annotated[Whole, Field(ge=1, le=10_000)]
Text = Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(tidy_prose), AfterValidator(_check_text)]
if TYPE_CHECKING:
    Arrival = int | Literal["trigger"]
    Bar = bool | str
else:
    Arrival = Annotated[Round, WrapValidator(_read_arrival), PlainSerializer(lambda value: value)]
    Bar = Annotated[bool, WrapValidator(_read_bar), PlainSerializer(lambda value: value)]
Defined = Annotated[dict[str, object], Field(max_length=MAX_DEFINED)]  # record_reader.py reads each
Offset = Annotated[float, Field(ge=-2 * MAX_SQUARES, le=2 * MAX_SQUARES)]
Extent = Annotated[float, Field(ge=1, le=2 * MAX_SQUARES)]
Wall = Annotated[list[Point], BeforeValidator(_check_wall)]


class FigureForm(Character):
    at: Point
    arrives: Arrival | None = None  # the round, for a reinforcement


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
    rounds: Round | None = None
    gold: Annotated[Amount, Field(ge=1)] | None = None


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
    name: Name | None = None
    secret: bool = False
    locked: bool = False
    stuck: bool = False
    barred: Bar = False
    key: Name | None = None


class TrapForm(Form):
    at: Point
    kind: Name


class ChestForm(Form):
    at: Point
    gold: Amount = 0
    items: Names = []
    locked: bool = False
    trap: Name | None = None
    key: Name | None = None
    name: Name | None = None


class NoteForm(Form):
    start: Annotated[Point, Field(alias="from")]
    to: Point | None = None
    text: Text
    secret: bool = False


class WhenForm(Form):
    enters: Annotated[BlockForm, BeforeValidator(_as_block)] | None = None
    opens: Name | None = None
    falls: Name | None = None
    roused: Name | None = None
    round: Round | None = None


class TriggerForm(Form):
    when: WhenForm
    say: Text | None = None
    rouse: Names = []
    arrive: Names = []
    open: Names = []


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
    traps: Annotated[list[TrapForm], Field(max_length=MAX_FEATURES), BeforeValidator(_as_tables)] = []
    chests: Annotated[list[ChestForm], Field(max_length=MAX_FEATURES), BeforeValidator(_as_tables)] = []
    notes: Annotated[list[NoteForm], Field(max_length=MAX_FEATURES), BeforeValidator(_as_tables)] = []

    @property
    def keys(self) -> list[str]:
        """The items that unlock its doors and chests."""
        locks: list[DoorForm | ChestForm] = [*self.doors, *self.chests]
        return [each.key for each in locks if each.key]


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
    traps: Defined = {}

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
    max_rounds: Round = 100
    map: MapForm
    triggers: Annotated[list[TriggerForm], Field(max_length=MAX_FEATURES), BeforeValidator(_as_tables)] = []
    sides: Annotated[list[SideForm], Field(max_length=MAX_SIDES)] = []
