"""The catalogue's files, parsed: all of the work of reading it that no scenario can change."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from game.content.catalogue.records import CharacterClass, Tables
from game.content.files.errors import BadInput
from game.content.files.toml_reader import TomlFile, explain, read_text
from game.content.names import folded

T = TypeVar("T", bound=CharacterClass | Tables)


@dataclass(frozen=True, slots=True)
class Files:
    documents: dict[str, TomlFile]
    classes: dict[str, CharacterClass]
    tables: Tables
    words: frozenset[str]  # every key and text in them, folded

    def unblamed(self) -> dict[str, TomlFile]:
        """Copies, so that what one scenario upsets is not held against the next."""
        copies = {name: copy(document) for name, document in self.documents.items()}
        for each in copies.values():
            each.problems = []
        return copies


def parse_files(folder: Path) -> Files:
    documents = {
        name: TomlFile(read_text(path := folder / f"{name}.toml"), str(path))
        for name in ("weapons", "armour", "spells", "tables", "temperaments", "units")
    }
    rules = documents["tables"]
    tables = _fixed(rules, Tables, rules.data["tables"], "tables")
    classes = {
        name: _fixed(rules, CharacterClass, {"name": name, **row}, "classes", name)
        for name, row in rules.data["classes"].items()
    }
    words = set(_words([each.data for each in documents.values()]))
    return Files(documents, classes, tables, frozenset(map(folded, words)))


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _words(each)


def _fixed(document: TomlFile, record: type[T], row: object, *location: str) -> T:
    adapter: TypeAdapter[T] = TypeAdapter(record)
    try:
        return adapter.validate_python(row)
    except ValidationError as error:
        keys = [each.name for each in fields(record)]
        for detail in error.errors(include_url=False):
            document.report([*location, *detail["loc"]], explain(detail, keys))
        raise BadInput(document.problems) from None
