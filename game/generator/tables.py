"""The generator's data: the names, kits, bands, places and dungeon tables in assets/skirmish/."""

from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from game.content.files.folders import ASSETS
from game.content.files.toml_folders import merged_toml
from game.content.files.toml_reader import Form, TomlFile

T = TypeVar("T")
NonEmpty = Annotated[list[T], Field(min_length=1)]
Keys = dict[str, Any]  # of a figure, as a scenario gives them


class KitForm(Form):
    """One way to equip a hero."""

    unit: str
    role: str = ""  # the place in the marching order that it fills; its unit if left out
    races: NonEmpty[str] = Field(default_factory=lambda: ["human"])
    prime: str  # the ability with the highest score
    rank: int  # 0 stands in front
    armour: NonEmpty[str]  # the first for a beginner, the last for a veteran
    shield: bool = False
    weapons: NonEmpty[str]
    spells: list[NonEmpty[str]] = Field(default_factory=list)  # by level; the first of each is always taken
    items: list[str] = Field(default_factory=list)
    styles: tuple[str, str] = ("", "")  # the title before a man's name, and a woman's


class BandForm(Form):
    name: str
    themes: NonEmpty[str]
    levels: tuple[int, int]  # of the parties that it suits
    least_heroes: int = 1  # more, if its chief alone could finish one hero at a stroke
    threat: float = 1  # in a dungeon, how much more dangerous its figures are than their values say
    titles: NonEmpty[str]
    story: str
    chiefs: NonEmpty[str]  # names
    chief: Keys
    troops: NonEmpty[Keys]  # taken in turn


class PlaceForm(Form):
    names: NonEmpty[str]
    about: str
    ground: str  # what the place to hold is called


class GoalEntryForm(Form):
    """The briefing's words for a kind of goal, and the foes' strength for it, as a share of the party's."""

    fight: str = ""
    dungeon: str
    with_gold: str = ""
    fight_strength: float = 1  # a first guess, which trials correct
    dungeon_strength: float = 1


class SiteForm(Form):
    """How a theme's dungeons are built."""

    names: NonEmpty[str]
    about: str
    natural: bool = False  # its rooms are ovals, and its passages ragged
    larger: int = 0  # squares added to the length and the width of each room
    filling: Literal["#", "T"] = "#"  # the ground between the rooms
    patches: float = 0  # about this share of the filling is of the other solid ground
    tracks: bool = False  # its passages are painted as roads
    wide: float  # the share of its passages that are two squares wide
    doors: float  # the share of its passages that have an ordinary door
    dark: float = 0  # the chance
    keys: Annotated[list[str], Field(min_length=2)]
    secret_hints: NonEmpty[str]


class RoomForm(Form):
    name: str
    themes: NonEmpty[str]
    use: Literal["any", "entry", "last", "vault"] = "any"
    furnishing: str = "bare"
    notes: NonEmpty[str]


class TrapEntryForm(Form):
    kind: str
    themes: NonEmpty[str]
    levels: tuple[int, int] = (1, 10)
    in_chests: bool = False  # as well as in floors
    hint: str
    rules: Keys = Field(default_factory=dict)  # for a kind that the catalogue lacks


class TreasureForm(Form):
    up_to_level: int
    gold: int  # in a usual chest, for each level of a party of four
    items: NonEmpty[str]


class DungeonStrengthForm(Form):
    steepness: float  # log odds that the party loses, for each unit of the logarithm of strength
    party: float  # strength is multiplied by this power of the party's size, relative to the usual one
    rooms: float  # and likewise for the number of rooms
    rules: dict[str, float]


class SkirmishTables(Form):
    format: int = 1
    men: NonEmpty[str]
    women: NonEmpty[str]
    companies: NonEmpty[str]
    cloth: NonEmpty[str]
    hair: NonEmpty[str]
    marching_order: NonEmpty[str]  # a party's roles are taken from here, in order
    wards: NonEmpty[Keys]  # figures to protect
    kits: NonEmpty[KitForm]
    bands: NonEmpty[BandForm]
    places: dict[str, PlaceForm]  # by the landmark that a map reports
    goals: dict[str, GoalEntryForm]
    sites: dict[str, SiteForm]  # by theme
    rooms: NonEmpty[RoomForm]
    traps: NonEmpty[TrapEntryForm]
    treasures: NonEmpty[TreasureForm]  # in order of level
    sayings: dict[str, NonEmpty[str]]  # for triggers, by occasion
    dungeon_strength: DungeonStrengthForm


@cache
def skirmish_tables() -> SkirmishTables:
    folder = ASSETS / "skirmish"
    return TomlFile.from_data(merged_toml(folder), str(folder)).validate(SkirmishTables, 1)
