"""The generator's data: the names, kits, bands and places in assets/skirmish/."""

from functools import cache
from typing import Annotated, Any, TypeVar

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
    titles: NonEmpty[str]
    story: str
    chiefs: NonEmpty[str]  # names
    chief: Keys
    troops: NonEmpty[Keys]  # taken in turn


class PlaceForm(Form):
    names: NonEmpty[str]
    about: str


class SkirmishTables(Form):
    format: int = 1
    men: NonEmpty[str]
    women: NonEmpty[str]
    companies: NonEmpty[str]
    cloth: NonEmpty[str]
    hair: NonEmpty[str]
    marching_order: NonEmpty[str]  # a party's roles are taken from here, in order
    kits: NonEmpty[KitForm]
    bands: NonEmpty[BandForm]
    places: dict[str, PlaceForm]  # by the landmark that a map reports


@cache
def skirmish_tables() -> SkirmishTables:
    folder = ASSETS / "skirmish"
    return TomlFile.from_data(merged_toml(folder), str(folder)).validate(SkirmishTables, 1)
