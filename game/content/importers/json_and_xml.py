"""Reading and validating another tool's JSON or XML, and finding the files that it names."""

import json
import os
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, TypeVar
from xml.etree import ElementTree

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from game.content.files.decoding import NotText, decode
from game.content.files.errors import BadInput, bad_input, warn
from game.content.files.toml_reader import explain_error, reporting_read_errors
from game.content.importers import non_map_files
from game.content.scenario.form import MAX_SQUARES

MAX_BYTES = 200 * 2**20
_MAX_VALUES, _MAX_ELEMENTS = 6_000_000, 2_000_000  # each takes far more memory than its text
EXPORT_AGAIN = "Export the map again."
Number = Annotated[float, Field(ge=-1e9, le=1e9)]
Integer = Annotated[int, Field(ge=-(10**9), le=10**9)]
Model = TypeVar("Model", bound=BaseModel)


class JsonModel(BaseModel):
    """Keys may be in any letter case. Unknown keys are ignored, and null counts as missing."""

    model_config = ConfigDict(allow_inf_nan=False, defer_build=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, table: object) -> object:
        if isinstance(table, dict):
            return {key.lower(): value for key, value in table.items() if value is not None}
        return table


class JsonPoint(JsonModel):
    x: Number
    y: Number


def parse_file(path: Path) -> dict[str, Any] | ElementTree.Element:
    data = _read_bytes(path)
    if sum(map(data.count, b",[{")) > _MAX_VALUES or data.count(b"<") > _MAX_ELEMENTS:
        raise bad_input(path, "", "it holds far more than a map of the largest size. Export a part of it.")
    if data.startswith(b"<?xml") and b"<!ENTITY" not in data:
        # The parser knows the declared encoding. If that is wrong, the file is read like any other text.
        with suppress(ElementTree.ParseError, ValueError, LookupError):
            return ElementTree.fromstring(data)
    text = _decoded(path, data).lstrip()
    del data  # it may be 200 MB
    if not text:
        raise bad_input(path, "", f"there is nothing in it. {EXPORT_AGAIN}")
    if text[0] not in "{<":
        raise not_a_map(path)
    if text[0] == "<" and "<!ENTITY" in text:
        raise bad_input(path, "", "it defines XML entities, which no map needs. Save it again in Tiled.")
    try:
        if text[0] == "<":
            return ElementTree.fromstring(text)
        return {key.lower(): value for key, value in json.loads(text, strict=False).items()}
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise bad_input(path, place, f"this is not valid JSON ({error.msg}). {EXPORT_AGAIN}") from None
    except ElementTree.ParseError as error:
        fault, _, place = str(error).partition(": ")
        raise bad_input(path, place, f"this is not valid XML ({fault}). {EXPORT_AGAIN}") from None
    except (RecursionError, ValueError):
        raise too_deep(path) from None


def too_deep(path: Path) -> BadInput:
    return bad_input(path, "", "a value is nested too deeply or is too long. Is it the right file?")


def not_a_map(path: Path) -> BadInput:
    kinds = "Universal VTT (.dd2vtt, .uvtt, .df2vtt), One Page Dungeon (.json), Tiled (.tmx, .tmj) or a PNG"
    fault = non_map_files.by_name(path) or f"this is not a map that can be imported. Export it as {kinds}."
    return bad_input(path, "", fault)


def _decoded(path: Path, data: bytes) -> str:
    try:
        text, warning = decode(data)
    except NotText:
        raise not_a_map(path) from None
    if warning:
        warn(str(path), warning)
    return text


def _read_bytes(path: Path) -> bytes:
    with reporting_read_errors(path):
        size = path.stat().st_size
        if not path.is_file():
            raise bad_input(path, "", "this is not a file. Name the map itself.")
        with path.open("rb") as file:
            if fault := non_map_files.by_first_bytes(path, file.read(1024)):
                raise bad_input(path, "", fault)
        if size > MAX_BYTES:
            raise bad_input(path, "", "it is larger than the limit of 200 MB. Export it at a lower quality.")
        return path.read_bytes()


def validate(model: type[Model], data: object, path: Path) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
        if first["type"] == "recursion_loop":
            raise too_deep(path) from None
        words = (f", {part}" if isinstance(part, str) else f" (item {part + 1})" for part in first["loc"])
        fault = explain_error(first, ()).rstrip(".")
        raise bad_input(path, "".join(words).lstrip(", ")[:300], f"{fault}.") from None


def check_size(path: Path, place: str, width: int, height: int) -> None:
    if max(width, height) > MAX_SQUARES:
        limit = f"The limit is {MAX_SQUARES} by {MAX_SQUARES}. Export a part of it."
        raise bad_input(path, place, f"the map is {width} by {height} squares. {limit}")
    if min(width, height) < 1:
        raise bad_input(path, place, "the map has no squares. Draw something, and export it again.")


def find_named_file(path: Path, name: str, or_beside: bool = True) -> Path | None:
    """The file that `path` refers to as `name`, in any letter case, or else one of that name beside it."""
    wanted = PureWindowsPath(name)  # accepts either kind of slash
    try:
        if not wanted.drive.startswith("\\\\"):  # a UNC path would send a request to another machine
            start = Path(wanted.anchor.replace("\\", "/")) if wanted.anchor else path.parent
            if found := _find_ignoring_case(start, wanted.parts[bool(wanted.anchor) :]):
                return found
        return _find_ignoring_case(path.parent, (wanted.name,)) if or_beside else None
    except (OSError, ValueError):
        return None


def _find_ignoring_case(found: Path, parts: tuple[str, ...]) -> Path | None:
    for part in parts:
        exact = found / part
        if os.path.lexists(exact) or not found.is_dir():
            found = exact
        else:
            found = next((each for each in found.iterdir() if each.name.casefold() == part.casefold()), exact)
    return found if found.is_file() else None
