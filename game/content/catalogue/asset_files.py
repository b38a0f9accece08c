"""Parsing the catalogue's files: the part of loading that no scenario can change."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from game.content.catalogue.records import CharacterClass, Tables
from game.content.files.errors import BadInput
from game.content.files.toml_reader import TomlFile, explain_error, read_text

T = TypeVar("T", bound=CharacterClass | Tables)


@dataclass(frozen=True, slots=True)
class AssetFiles:
    toml_files: dict[str, TomlFile]
    classes: dict[str, CharacterClass]
    tables: Tables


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
    return AssetFiles(files, classes, tables)


def _validated(file: TomlFile, record: type[T], row: object, *location: str) -> T:
    adapter: TypeAdapter[T] = TypeAdapter(record)
    try:
        return adapter.validate_python(row)
    except ValidationError as error:
        keys = [each.name for each in fields(record)]
        for detail in error.errors(include_url=False):
            file.report([*location, *detail["loc"]], explain_error(detail, keys))
        raise BadInput(file.problems) from None
