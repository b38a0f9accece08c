"""Parsing the catalogue's files: the part of loading that no scenario can change."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from game.content.catalogue.records import CharacterClass, Tables
from game.content.files.errors import BadInput
from game.content.files.toml_reader import TomlFile, explain_error, read_text
from game.content.names import folded

T = TypeVar("T", bound=CharacterClass | Tables)


@dataclass(frozen=True, slots=True)
class AssetFiles:
    toml_files: dict[str, TomlFile]
    classes: dict[str, CharacterClass]
    tables: Tables
    words: frozenset[str]  # every key and string in the files, folded

    def fresh_copies(self) -> dict[str, TomlFile]:
        """Copies with no problems, so that one scenario's faults are not reported for the next."""
        copies = {name: copy(file) for name, file in self.toml_files.items()}
        for each in copies.values():
            each.problems = []
        return copies


def parse_files(folder: Path) -> AssetFiles:
    files = {
        path.relative_to(folder).as_posix(): TomlFile(read_text(path), str(path))
        for path in sorted((folder / "catalogue").rglob("*.toml"))
    }
    rules = files["catalogue/tables.toml"]
    tables = _validated(rules, Tables, rules.data["tables"], "tables")
    classes = {
        name: _validated(file, CharacterClass, {"name": name, **row}, "classes", name)
        for file in files.values()
        for name, row in file.data.get("classes", {}).items()
    }
    words = set(_strings([each.data for each in files.values()]))
    return AssetFiles(files, classes, tables, frozenset(map(folded, words)))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _strings(each)


def _validated(file: TomlFile, record: type[T], row: object, *location: str) -> T:
    adapter: TypeAdapter[T] = TypeAdapter(record)
    try:
        return adapter.validate_python(row)
    except ValidationError as error:
        keys = [each.name for each in fields(record)]
        for detail in error.errors(include_url=False):
            file.report([*location, *detail["loc"]], explain_error(detail, keys))
        raise BadInput(file.problems) from None
