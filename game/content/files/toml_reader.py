"""Reading and parsing TOML files, validating them against forms, and locating their faults."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from game.content.files.decoding import NotText, decode
from game.content.files.errors import BadInput, Problem, bad_input, collected_warnings, quoted, warn
from game.content.files.folders import is_shipped
from game.content.files.toml_hints import syntax_hint
from game.content.names import folded, suggestion

MAX_BYTES = 5 * 2**20
Location = Sequence[str | int]
Model = TypeVar("Model", bound=BaseModel)

_LINES = re.MULTILINE | re.IGNORECASE
_JOINERS = {0x200C: None, 0x200D: None}  # invisible, but Persian, Indic scripts and emoji need them
_TYPE_DESCRIPTIONS = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text in quotes",
    "list": "a list in [square brackets]",
    "tuple": "a list in [square brackets]",
    "dict": "a table in {braces}",
    "model": "a table in {braces}",
}


@contextmanager
def reporting_read_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise bad_input(path, "", "there is no such file. Check the name and the folder.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise bad_input(path, "", f"it cannot be read ({reason}). Check its name and permissions.") from None


def read_text(path: Path) -> str:
    with reporting_read_errors(path):
        if path.is_dir():
            raise bad_input(path, "", "this is a folder. Name a .toml file in it.")
        if is_shipped(path):
            return path.read_text(encoding="utf-8-sig")
        with path.open("rb") as file:
            return text_of(file.read(MAX_BYTES + 1), str(path))


def text_of(data: bytes, path: str) -> str:
    if len(data) > MAX_BYTES:
        raise bad_input(path, "", "it is larger than the limit of 5 MB. Is it the right file?")
    try:
        text, warning = decode(data)
    except NotText as error:
        raise bad_input(path, "", str(error)) from None
    if warning:
        warn(path, warning)
    return text


def _reject_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("is not a number; write a whole number")
    return value


def tidy_name(name: str) -> str:
    name = " ".join(name.split())
    if not name.translate(_JOINERS).isprintable():
        raise ValueError("holds a control character; use only letters, digits and punctuation")
    if not 1 <= len(name) <= 80:
        raise ValueError("will not do as a name; use 1 to 80 characters")
    return name


def tidy_prose(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text).strip()


def _check_pair(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("is not a place on the map; write [x, y]")
    return value


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | int) else value


Whole = Annotated[int, BeforeValidator(_reject_bool)]
Name = Annotated[str, AfterValidator(tidy_name)]
Point = Annotated[tuple[Whole, Whole], BeforeValidator(_check_pair)]
OneOrMore = BeforeValidator(_as_list)


class Form(BaseModel):
    """A table in a file. Keys are matched by their `folded` form, and an unknown key is a fault."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    @classmethod
    def key_aliases(cls) -> dict[str, str]:
        """Other accepted spellings of keys, each with the key that it stands for."""
        return {}

    @classmethod
    def key_names(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    @cache
    def keys_by_folded(cls) -> dict[str, str]:
        return {folded(key): key for key in cls.key_names()} | cls.key_aliases()

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, table: object) -> object:
        if not isinstance(table, dict):
            return table
        known = cls.keys_by_folded()
        respelt = {}
        for typed, value in table.items():
            key = known.get(folded(typed), typed)
            if key in respelt:
                raise PydanticCustomError("twice", "{key} is given twice. Keep one.", {"key": quoted(key)})
            respelt[key] = value
        return respelt


class TomlFile:
    """A parsed file. It collects faults, so that they can all be reported at once."""

    def __init__(self, text: str, source: str, folder: Path | None = None) -> None:
        self.source = source
        self.folder = folder or Path(source).parent  # of the pictures that it names
        self._text = text
        self.problems: list[Problem] = []
        try:
            self.data: dict[str, Any] = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            fault, _, place = str(error).removesuffix(")").partition(" (at ")
            cure = syntax_hint(text, fault, place)
            raise bad_input(source, place, f"this is not valid TOML ({fault[:100]}). {cure}") from None
        except (RecursionError, ValueError):
            fault = "a value is nested too deeply or is too long to read. Is it the right file?"
            raise bad_input(source, "", fault) from None

    @classmethod
    def from_data(cls, data: dict[str, Any], source: str, folder: Path | None = None) -> Self:
        """Wrap data that has not been written to a file."""
        file = cls("", source, folder)
        file.data = data
        return file

    def without_problems(self) -> Self:
        """A copy, so that one reader's faults are not reported to the next."""
        fresh = copy(self)
        fresh.problems = []
        return fresh

    def validate(self, form: type[Model], newest_format: int) -> Model:
        if not self.data:
            fault = "there is nothing in it. Is it the right file, and was it saved?"
            raise bad_input(self.source, "", fault)
        version = _child(self.data, "format")
        if isinstance(version, str) and version.strip().isdecimal() and len(version) < 20:
            version = int(version)
        if isinstance(version, int | float) and version > newest_format:
            fault = f"format {version} is newer than this game, which reads {newest_format}. Update the game."
            raise bad_input(self.source, "format", fault)
        try:
            return form.model_validate(self.data)
        except ValidationError as error:
            for detail in error.errors(include_url=False):
                self.report(detail["loc"], explain_error(detail, _keys_at(form, detail["loc"][:-1])))
            raise BadInput(self.problems) from None

    def report(self, location: Location, fault: str) -> None:
        self.problems.append(Problem(self.source, self.describe_location(location), fault, tuple(location)))

    @contextmanager
    def at(self, *location: str | int) -> Iterator[None]:
        """Report a ValueError from the block as a fault at this location, and continue after the block."""
        try:
            yield
        except ValueError as error:
            self.report(location, str(error))

    def raise_problems(self) -> None:
        if self.problems:
            raise BadInput(self.problems)

    def describe_location(self, location: Location) -> str:
        """Such as: line 12, side 2 "Bandits", figure 3, weapons."""
        words: list[str] = []
        node: object = self.data
        for part in location:
            node = _child(node, part)
            if isinstance(part, str):
                words.append(part[:80])
            elif isinstance(node, dict) and words:
                name = _child(node, "name")
                words[-1] = f"{words[-1].removesuffix('s')} {part + 1}" + (f" {quoted(name)}" if name else "")
            elif words:
                words[-1] += f" (item {part + 1})"
        line = None
        if location and len(self.problems) < 50:
            line = self._line_of(location[-1], node) or self._line_in_definition(location)
        return ", ".join([f"line {line}", *words] if line else words)

    def _line_of(self, key: str | int, value: object) -> int | None:
        # tomllib keeps no positions, so a line is given only if a search finds exactly one match.
        patterns = [re.escape(f'"{value}"')] if isinstance(value, str) and len(value) < 200 else []
        if isinstance(key, str) and value is not None:
            patterns.append(rf"\b{re.escape(key)} *=")
            patterns.append(rf"\b{re.escape(key)} *= *{re.escape(str(value)[:200])}(?!\w)")
        for pattern in patterns:
            found = [match.start() for match in re.finditer(pattern, self._text)]
            if len(found) == 1:
                return self._text.count("\n", 0, found[0]) + 1
        return None

    def _line_in_definition(self, location: Location) -> int | None:
        """Under a heading such as [units.orc], the line of the key, or else of the heading."""
        if len(location) < 2 or not all(isinstance(part, str) for part in location[:2]):
            return None
        table, name, *keys = (re.escape(str(part)[:200]) for part in location)
        heading = re.search(rf"""^[ \t]*\[ *{table} *\. *["']?{name}["']? *]""", self._text, _LINES)
        if not heading:
            return None
        body = self._text[heading.end() :].partition("\n[")[0]
        key = keys and re.search(rf"^[ \t]*{keys[0]} *[=.]", body, _LINES)
        return self._text.count("\n", 0, heading.end() + (key.start() if key else 0)) + 1


def peek_toml(path: Path) -> dict[str, Any]:
    """A file's data, or nothing if it cannot be read. No error or warning is reported."""
    with suppress(BadInput), collected_warnings():
        return TomlFile(read_text(path), "").data
    return {}


def peek_strings(path: Path) -> dict[str, str]:
    """The top-level keys that hold text, folded. It is quicker than `peek_toml`, and as silent."""
    with suppress(BadInput), collected_warnings():
        text = read_text(path)
        try:
            data = TomlFile(text.partition("\n[")[0], "").data
        except BadInput:  # that bracket began no table
            data = TomlFile(text, "").data
        return {folded(key): value for key, value in data.items() if isinstance(value, str)}
    return {}


def _child(node: object, part: str | int) -> object:
    if isinstance(node, dict) and isinstance(part, str):
        if part in node:
            return node[part]
        return next((value for key, value in node.items() if folded(key) == folded(part)), None)
    if isinstance(node, list) and isinstance(part, int) and part < len(node):
        return node[part]
    return None


def _keys_at(form: type[BaseModel], location: Location) -> list[str]:
    """The keys that the table at a location may have."""
    for part in location:
        fields = {field.alias or name: field for name, field in form.model_fields.items()}
        inside = [fields[part].annotation] if isinstance(part, str) and part in fields else []
        while inside:
            kind = inside.pop()
            if isinstance(kind, type) and issubclass(kind, Form):
                form = kind
            inside.extend(get_args(kind))
    return form.key_names() if issubclass(form, Form) else []


def explain_error(detail: ErrorDetails, keys: Sequence[str]) -> str:
    """A pydantic error in plain words. `keys` are the valid keys, for suggestions."""
    kind, value, limits = detail["type"], quoted(detail["input"]), detail.get("ctx", {})
    key = str(detail["loc"][-1]) if detail["loc"] else ""
    match kind:
        case "missing":
            return "this is missing. Add it."
        case "extra_forbidden" | "unexpected_keyword_argument":
            return f"there is no key {quoted(key)} here. {suggestion(key, keys)}"
        case "literal_error":
            return f"{value} will not do. Write {limits['expected']}."
        case "value_error":
            return f"{'this' if isinstance(detail['input'], dict) else value} {limits['error']}."
        case "greater_than_equal":
            return f"{value} is too small. The least is {limits['ge']}."
        case "less_than_equal":
            return f"{value} is too large. The limit is {limits['le']}."
        case "too_long":
            return f"there are too many. The limit is {limits['max_length']}."
    wanted = _TYPE_DESCRIPTIONS.get(kind.partition("_")[0])
    return f"{value} will not do. Write {wanted}." if wanted else detail["msg"]
