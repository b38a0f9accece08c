"""Reading a map to be looked over, and writing it as a scenario with its picture beside it."""

import math
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from game.content.files import images
from game.content.files.errors import BadInput, bad_input, plain
from game.content.files.file_kinds import PICTURE, SCENARIO
from game.content.files.file_names import numbered_paths
from game.content.files.toml_reader import MOST_BYTES
from game.content.files.writing import Overwrite, UserFile, write_lock
from game.content.importers.detect_format import read_foreign_map
from game.content.importers.imported_map import Imported
from game.editing.scenario import to_toml
from game.editing.scenario.draft import blank
from game.workers.pool import Wanted

_PROOF_PIXELS = 2_500_000


@dataclass(frozen=True, slots=True)
class Proof:
    found: Imported
    pixels: bytes = b""  # RGB: a small copy of its picture, at a whole number of pixels a square
    size: tuple[int, int] = (0, 0)


def proof_of(path: Path, wanted: Wanted) -> Proof | BadInput:
    """A task for a worker, so a refusal is returned."""
    try:
        found = read_foreign_map(path)
    except BadInput as error:
        return error
    if not found.picture:
        return Proof(found)
    squares = found.layout.width, found.layout.height
    side = min(64, math.isqrt(_PROOF_PIXELS // math.prod(squares)))
    width, height = (round(each * side) for each in found.picture_size or squares)
    size = squares[0] * side, squares[1] * side
    small = images.decoded(found.picture).resize((width, height), reducing_gap=2).crop((0, 0, *size))
    return Proof(found, small.tobytes(), size)


def scenario_text(found: Imported, picture: str | None) -> str:
    area = [0, 0, *found.picture_size] if picture and found.picture_size else None
    sheet = replace(blank(), layout=found.layout, lights=found.lights)
    sheet = sheet.with_keys({"name": found.name, "briefing": found.briefing or None})
    sheet = sheet.with_map_keys({"dark": found.dark or None, "picture": picture, "picture_area": area})
    remarks = "".join(f"# {plain(' '.join(each.split()))}\n" for each in found.remarks)
    return remarks + "\n" * bool(remarks) + to_toml.fresh(sheet)


class Written(NamedTuple):
    picture: Path | None
    backup: Path | None  # of the scenario that was there


@write_lock()
def write_imported(found: Imported, path: Path, overwrite: Overwrite = Overwrite.NOTHING) -> Written:
    """No other picture is ever replaced, since a scenario may need it."""
    picture = _place_for(found.picture, path) if found.picture else None
    text = scenario_text(found, picture.name if picture else None).encode()
    if len(text) > MOST_BYTES:
        raise bad_input(str(path), "", "it would be larger than the limit of 5 MB. Import a part of the map.")
    new = UserFile(picture, PICTURE) if picture and not os.path.lexists(picture) else None
    if new and found.picture:
        new.write(found.picture)
    try:
        return Written(picture, UserFile(path, SCENARIO).write(text, overwrite))
    except BadInput:
        if new:
            new.delete()
        raise


def _place_for(data: bytes, scenario: Path) -> Path:
    paths = numbered_paths(scenario.parent, scenario.stem, ".png" if data.startswith(b"\x89PNG") else ".jpg")
    return next(p for p in paths if p != scenario and (not os.path.lexists(p) or _holds(p, data)))


def _holds(path: Path, data: bytes) -> bool:
    try:
        return not path.is_symlink() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False
