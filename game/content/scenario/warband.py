"""A warband, or a party: figures with no map, kept in a file of their own."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Annotated

from pydantic import Field

from game.content.catalogue.catalogue import Catalogue, Definitions
from game.content.catalogue.checks.validation import EffectChecks
from game.content.catalogue.profile import Recruit
from game.content.catalogue.raw_tables import Rows
from game.content.catalogue.user_definitions import own_records, with_own_rows, with_records
from game.content.characters.classes import find_unit
from game.content.files.errors import BadInput, Problem, collected_warnings, printable, warn
from game.content.files.folders import user_folder
from game.content.files.toml_reader import Name, TomlFile, read_text
from game.content.library.reading import user_library
from game.content.scenario.character_form import Character
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import DefinitionsForm
from game.content.scenario.scenario import SentWarband, token_faults

FORMAT = 1
MAX_MEMBERS = 100


class WarbandForm(DefinitionsForm):
    name: Name | None = None
    figures: Annotated[list[Character], Field(max_length=MAX_MEMBERS)]


@dataclass(frozen=True, slots=True)
class Warband:
    source: str
    text: str
    name: str
    members: tuple[Character, ...]
    rows: Rows  # its own definitions, as its file gives them
    catalogue: Catalogue = field(compare=False, repr=False)  # with the library's and its own
    folder: Path  # of its token pictures
    warnings: tuple[Problem, ...] = ()  # from reading its file, to be shown when it is chosen

    @property
    def size(self) -> int:
        return sum(member.count for member in self.members)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.strip().encode()).hexdigest()

    def as_sent(self, names: Iterable[str]) -> SentWarband:
        """`names` are those that its figures have in a battle, where a foe may have taken their own."""
        given = (each.name if each.count == 1 else None for each in self.members for _ in range(each.count))
        own = {name: was or name for name, was in zip(names, given, strict=True)}
        return SentWarband(self.name, self.digest, own, json.dumps(self.rows))

    def recruits(self, catalogue: Catalogue, taken: Iterable[str] = ()) -> list[Recruit]:
        """Each recruit gets a unique name that is not in `taken`. None has a position yet.

        For its own figures, the warband's definitions win over those in `catalogue`.
        """
        catalogue = with_records(catalogue, own_records(self.catalogue))
        file, names = TomlFile(self.text, self.source, self.folder), UniqueNames(taken)
        given = [member.count == 1 and member.name and names.claim(member.name) for member in self.members]
        recruits = []
        for i, member in enumerate(self.members):
            with file.at("figures", i, "unit"):
                unit = find_unit(catalogue, member.unit)
                stem = member.name or unit.name.capitalize()
                factory = FigureFactory(member, unit, catalogue, file, ("figures", i))
                first = factory.recruit(given[i] or names.numbered(stem))
                recruits += [
                    first,
                    *(replace(first, name=names.numbered(stem)) for _ in range(1, member.count)),
                ]
        file.raise_problems()
        return recruits


class UniqueNames:
    """Gives out names that are unique, ignoring letter case."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = {name.casefold() for name in taken}

    def claim(self, name: str) -> str:
        """A second Hild is Hild 2, and a second Orc 1 is the next orc."""
        if name.casefold() not in self._taken:
            self._taken.add(name.casefold())
            return name
        stem, _, number = name.rpartition(" ")
        return self.numbered(stem if stem and number.isdecimal() else name, 2)

    def numbered(self, stem: str, first: int = 1) -> str:
        names = (f"{stem[:75].rstrip()} {number}" for number in count(first))
        return self.claim(next(name for name in names if name.casefold() not in self._taken))


def parse_warband(
    text: str, source: str, checks: EffectChecks, folder: Path | None = None, below: Definitions | None = None
) -> Warband:
    """`below` is what the file's own definitions are laid over, in place of the user's library."""
    file = TomlFile(text, source, folder)
    form = file.validate(WarbandForm, FORMAT)
    if not form.figures:
        file.report(["figures"], "there are none. Add at least one.")
    elif (size := sum(member.count for member in form.figures)) > MAX_MEMBERS:
        file.report(["figures"], f"there are {size}. The limit is {MAX_MEMBERS}.")
    file.raise_problems()
    catalogue = with_own_rows(below or user_library(checks).definitions, file, form.rows(), checks)
    name = form.name or printable(Path(source).stem)[:80]
    warband = Warband(source, text, name, tuple(form.figures), form.rows(), catalogue, file.folder)
    for fault in token_faults(warband.recruits(catalogue)):  # it raises the faults that need the catalogue
        warn(source, fault)
    return warband


def read_warband(path: Path, checks: EffectChecks) -> Warband:
    return parse_warband(read_text(path), str(path), checks)


def latest_version(warband: Warband, checks: EffectChecks) -> Warband:
    """Its file may have been updated with a battle's survivors. If that cannot be read, it is unchanged."""
    with suppress(BadInput), collected_warnings():
        if (path := Path(warband.source)).parent == warband_folder() and read_text(path) != warband.text:
            return read_warband(path, checks)
    return warband


def warband_folder() -> Path:
    return user_folder("warbands")


def saved_warband_paths() -> list[Path]:
    return sorted(warband_folder().glob("[!.]*.[tT][oO][mM][lL]"))


def saved_warbands(checks: EffectChecks) -> dict[Path, Warband | BadInput]:
    """A damaged file is listed with its error, and does not hide the others."""
    found: dict[Path, Warband | BadInput] = {}
    for path in saved_warband_paths():
        try:
            with collected_warnings() as warnings:
                found[path] = replace(read_warband(path, checks), warnings=tuple(warnings))
        except BadInput as error:
            found[path] = error
    return found
