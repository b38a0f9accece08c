"""What skirmishes are made from: the names, kits, bands and places in assets/skirmish.toml."""

from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import Field

from game.content.files.folders import ASSETS
from game.content.files.toml_reader import Form, TomlFile, read_text

T = TypeVar("T")
Some = Annotated[list[T], Field(min_length=1)]
Keys = dict[str, Any]  # of a figure, as a scenario gives them


class Kit(Form):
    """One way to fit a hero out."""

    unit: str
    prime: str  # the ability in which it excels
    rank: int  # 0 stands in front
    armour: Some[str]  # the first for a beginner, the last for a veteran
    shield: bool = False
    weapons: Some[str]
    spells: list[Some[str]] = Field(default_factory=list)  # by level; the first of each is always taken
    items: list[str] = Field(default_factory=list)
    styles: tuple[str, str] = ("", "")  # before a man's name, and a woman's


class Band(Form):
    name: str
    themes: Some[str]
    levels: tuple[int, int]  # of the parties that it suits
    titles: Some[str]
    story: str
    chiefs: Some[str]  # names
    chief: Keys
    troops: Some[Keys]  # taken in turn


class Place(Form):
    names: Some[str]
    about: str


class Lore(Form):
    format: int = 1
    men: Some[str]
    women: Some[str]
    companies: Some[str]
    cloth: Some[str]
    hair: Some[str]
    marching_order: Some[str]  # a party of any size takes its first so many classes from here
    kits: Some[Kit]
    bands: Some[Band]
    places: dict[str, Place]  # by the landmark that a map reports


@cache
def lore() -> Lore:
    path = ASSETS / "skirmish.toml"
    return TomlFile(read_text(path), str(path)).fill(Lore, 1)
