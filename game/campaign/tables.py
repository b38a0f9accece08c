"""The camp's prices and tables, from `assets/campaign/camp.toml`."""

from functools import cache
from typing import Any

from game.content.files.folders import ASSETS
from game.content.files.toml_reader import Form, TomlFile, read_text

WEEK = 7  # days


class HirelingForm(Form):
    title: str
    wage: int
    kit: int
    keys: dict[str, Any]


class DifficultyForm(Form):
    about: str
    foes: float
    pay: float
    score: float


class JobGradeForm(Form):
    strength: float
    pay: float
    days: tuple[int, int]
    dungeon: str


class GeneratedJobsForm(Form):
    offers_a_level: int
    growth: float
    party: int
    failures: int
    dungeon_chance: float
    gold: int
    levels: float
    grades: list[JobGradeForm]


class CampTables(Form):
    format: int
    keep: int
    henchman_fee: int
    training_price: int
    raising_price: int
    raising_days: int
    cure_price: int
    healing_price: int
    dearest_plain_item: int
    book_lists: list[str]
    spells_at_start: int
    learning: dict[int, tuple[int, int]]
    most_henchmen: dict[int, int]
    henchmen: dict[str, int]
    supplies: list[str]
    missiles: dict[str, int]
    bynames: list[str]
    scars: list[str]
    loyalty: dict[str, int]
    difficulties: dict[str, DifficultyForm]
    generated: GeneratedJobsForm
    hirelings: list[HirelingForm]


@cache
def camp_tables() -> CampTables:
    path = ASSETS / "campaign" / "camp.toml"
    return TomlFile(read_text(path), str(path)).validate(CampTables, 1)
