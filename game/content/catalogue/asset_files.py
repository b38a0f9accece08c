"""Parsing the catalogue's files: the part of loading that no scenario can change."""

from dataclasses import dataclass, fields
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from game.content.catalogue.records import Tables
from game.content.files.errors import BadInput
from game.content.files.toml_reader import TomlFile, explain_error, read_text


@dataclass(frozen=True, slots=True)
class AssetFiles:
    toml_files: dict[str, TomlFile]
    tables: Tables


def parse_files(folder: Path) -> AssetFiles:
    files = {
        path.relative_to(folder).as_posix(): TomlFile(read_text(path), str(path))
        for path in sorted((folder / "catalogue").rglob("*.toml"))
    }
    rules = files["catalogue/tables.toml"]
    return AssetFiles(files, _read_tables(rules))


def _read_tables(file: TomlFile) -> Tables:
    try:
        return TypeAdapter(Tables).validate_python(file.data["tables"])
    except ValidationError as error:
        keys = [each.name for each in fields(Tables)]
        for detail in error.errors(include_url=False):
            file.report(["tables", *detail["loc"]], explain_error(detail, keys))
        raise BadInput(file.problems) from None
