"""The catalogue's shipped files. Each definition under a heading is parsed only when it is first needed."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from game.content.catalogue.raw_tables import RawRow
from game.content.catalogue.records import Tables
from game.content.files.errors import BadInput
from game.content.files.toml_reader import TomlFile, explain_error, reporting_read_errors
from game.content.names import folded

_SECTION_START = re.compile(r"^(?=\[)", re.MULTILINE)
_HEADING = re.compile(r'\[\[?(?!tables\b)(\w+)\.(?:"([^"\\\n]+)"|([\w-]+))[.\]]')
_ALIASES = re.compile(r"^\W*also\b", re.MULTILINE | re.IGNORECASE)


class AssetFile(TomlFile):
    """The whole of it is parsed only to report a fault."""

    def __init__(self, path: Path) -> None:
        with reporting_read_errors(path):
            self._text = path.read_text(encoding="utf-8-sig")
        self.source, self.folder, self.problems = str(path), path.parent, []
        self._sections: dict[tuple[str, str], str] = defaultdict(str)
        rest = ""
        for section in _SECTION_START.split(self._text):
            if heading := _HEADING.match(section):
                self._sections[heading[1], heading[2] or heading[3]] += section
            else:
                rest += section
        self.other_data = self.parse(rest)  # all that is not under a definition's heading

    @cached_property
    def data(self) -> dict[str, Any]:  # type: ignore[override]
        return TomlFile(self._text, self.source).data

    def parse(self, part: str) -> dict[str, Any]:
        try:
            return tomllib.loads(part)
        except tomllib.TOMLDecodeError:
            return self.data  # which raises the fault, with its line in the whole file

    def rows(self, table: str) -> Iterator[RawRow]:
        for heading, keys in self.other_data.get(table, {}).items():
            yield RawRow(self, heading, keys)
        for (own_table, heading), text in self._sections.items():
            if own_table == table:
                yield _UnparsedRow(self, table, heading, text)


class _UnparsedRow(RawRow):
    def __init__(self, file: AssetFile, table: str, heading: str, text: str) -> None:
        self.file, self.heading = file, heading
        self._parse, self._table, self._text = file.parse, table, text

    @cached_property
    def keys(self) -> object:  # type: ignore[override]
        return self._parse(self._text)[self._table][self.heading]

    @property
    def aliases(self) -> list[str]:
        return super().aliases if "also" in self._text.lower() and _ALIASES.search(self._text) else []

    @cached_property
    def _folded_text(self) -> str:
        return folded.__wrapped__(self._text)

    def mentions(self, names: set[str]) -> bool:
        return any(name in self._folded_text for name in names) and super().mentions(names)


def asset_files(folder: Path) -> list[AssetFile]:
    return [AssetFile(path) for path in sorted((folder / "catalogue").rglob("[!.]*.toml"))]


def read_tables(files: list[AssetFile]) -> Tables:
    file = next(each for each in files if "tables" in each.other_data)
    try:
        return TypeAdapter(Tables).validate_python(file.other_data["tables"])
    except ValidationError as error:
        keys = [each.name for each in fields(Tables)]
        for detail in error.errors(include_url=False):
            file.report(["tables", *detail["loc"]], explain_error(detail, keys))
        raise BadInput(file.problems) from None
