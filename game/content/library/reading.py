"""Reading the user's library. A faulty file or definition is left out, and hides no other."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from game.content.catalogue.catalogue import TABLES, Catalogue, Definitions, shipped_definitions
from game.content.catalogue.checks.validation import EffectChecks
from game.content.catalogue.layered_records import layers_of
from game.content.catalogue.raw_tables import RawRow, Rows, aliases_of
from game.content.catalogue.renaming import renamed
from game.content.catalogue.user_definitions import Extension
from game.content.files.errors import BadInput, Problem, collected_warnings, quoted
from game.content.files.folders import ASSETS, Stamps, file_stamps, user_folder
from game.content.files.toml_reader import TomlFile, read_text
from game.content.names import folded
from game.content.scenario.form import FORMAT, DefinitionsForm

_File = tuple[TomlFile, Rows]


@dataclass(frozen=True, slots=True, eq=False)
class Library:
    definitions: Definitions  # the shipped ones, with the library's on top
    faults: tuple[Problem, ...] = ()  # of what was left out
    warnings: tuple[Problem, ...] = ()

    @property
    def catalogue(self) -> Catalogue:
        return self.definitions.catalogue

    @property
    def problems(self) -> tuple[Problem, ...]:
        return *self.faults, *self.warnings

    def rows(self, table: str) -> dict[str, RawRow]:
        """The library's own sound definitions, by name."""
        names = layers_of(getattr(self.catalogue, table).entries).library
        return {name: self.definitions.raw[table].rows[name] for name in names}


def library_folder() -> Path:
    return user_folder("library")


def library_files() -> list[Path]:
    return [path for path in file_stamps(library_folder()) if path.suffix.casefold() == ".toml"]


def is_library_file(path: Path, data: Mapping[str, object]) -> bool:
    """Whether it is in the library's folder, or holds nothing but definitions."""
    keys = {DefinitionsForm.keys_by_folded().get(folded(key)) for key in data}
    is_inside = any(each.resolve() == path.resolve() for each in library_files())
    return is_inside or (None not in keys and not keys.isdisjoint(TABLES))


_latest: list[tuple[Stamps, Library]] = []


def user_library(checks: EffectChecks) -> Library:
    """It is read again only when a file in its folder has changed."""
    stamps = file_stamps(library_folder())
    if not _latest or _latest[0][0] != stamps:
        _latest[:] = [(stamps, read_library(library_files(), checks))]
    return _latest[0][1]


def read_library(paths: list[Path], checks: EffectChecks) -> Library:
    shipped, files, faults = shipped_definitions(ASSETS), list[_File](), list[Problem]()
    with collected_warnings() as warnings:
        for path in paths:
            try:
                file = TomlFile(read_text(path), str(path))
                files.append((file, file.validate(DefinitionsForm, FORMAT).rows()))
            except BadInput as error:
                faults += error.problems
    if not files:
        return Library(shipped, tuple(faults))
    files = _with_free_names(_without_repeats(files), shipped.catalogue, warnings)
    extension = Extension(shipped, files, "library")
    while faulty := extension.read(checks):
        for (table, name), (problem, *_) in faulty.items():
            extension.withhold(table, name, f"{quoted(name)} has a fault in your library. {problem}")
    faults += [problem for file, _ in files for problem in file.problems]
    library = Library(extension.definitions)
    for name, row in library.rows("units").items():
        if (token := library.catalogue.units[name].token) and token.fault:
            place = row.file.describe_location(["units", row.heading, "token"])
            warnings.append(Problem(row.file.source, place, token.fault))
    return Library(extension.definitions, tuple(faults), tuple(warnings))


def _without_repeats(files: list[_File]) -> list[_File]:
    """Of two files that define a name, the first is used."""
    first: dict[tuple[str, str], TomlFile] = {}

    def is_first(file: TomlFile, table: str, heading: str) -> bool:
        if (other := first.setdefault((table, folded(heading)), file)) is not file:
            name = Path(other.source).name
            file.report([table, heading], f"{name} defines this too, and that one is used. Rename one.")
        return other is file

    return [
        (
            file,
            {t: {h: keys for h, keys in rows.items() if is_first(file, t, h)} for t, rows in tables.items()},
        )
        for file, tables in files
    ]


def _with_free_names(files: list[_File], shipped: Catalogue, warnings: list[Problem]) -> list[_File]:
    """A definition with a shipped name gets another, so a release that takes the name loses nothing of it."""
    taken = {(table, folded(heading)) for _, table, heading, _ in _each_row(files)}
    new_names: dict[tuple[str, str], str] = {}
    for file, table, heading, keys in _each_row(files):
        index, name = getattr(shipped, table), heading
        if index.name_of(heading):
            stem = f"custom {heading}"[:70].strip()
            numbered = (f"{stem} {number}" if number > 1 else stem for number in count(1))
            name = next(each for each in numbered if (table, folded(each)) not in taken)
        for typed in filter(index.name_of, (heading, *aliases_of(keys))):
            new_names[table, folded(typed)] = name
            fault = f"{quoted(typed)} is a shipped name, which the library cannot replace."
            place = file.describe_location([table, heading])
            warnings.append(
                Problem(file.source, place, f"{fault} Yours is {quoted(name)}. Change that name.")
            )
    if not new_names:
        return files

    def rename(table: str, name: str) -> str:
        return new_names.get((table, folded(name)), name)

    def freed(table: str, keys: object) -> object:
        if not isinstance(keys, dict):
            return keys
        also = [each for each in aliases_of(keys) if (table, folded(each)) not in new_names]
        if also != aliases_of(keys):
            keys = {key: also if folded(key) == "also" else value for key, value in keys.items()}
        return renamed(keys, rename)

    changed: list[_File] = []
    for file, tables in files:
        file.data = {t: {rename(t, h): freed(t, keys) for h, keys in tables[t].items()} for t in TABLES}
        changed.append((file, file.data))
    return changed


def _each_row(files: list[_File]) -> Iterator[tuple[TomlFile, str, str, object]]:
    for file, tables in files:
        for table, rows in tables.items():
            for heading, keys in rows.items():
                yield file, table, heading, keys
