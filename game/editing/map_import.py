"""Loads another program's map for a preview, and writes it as a scenario with its picture beside it."""

import math
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from game.content.files import images
from game.content.files.errors import BadInput, bad_input, printable
from game.content.files.file_kinds import PICTURE, SCENARIO
from game.content.files.file_names import numbered_paths, unused_path
from game.content.files.folders import user_folder
from game.content.files.toml_reader import MAX_BYTES
from game.content.files.writing import Overwrite, UserFile, write_lock
from game.content.importers.detect_format import read_foreign_map
from game.content.importers.imported_map import ImportedMap
from game.editing.scenario import features, to_toml
from game.editing.scenario.draft import blank_draft
from game.editing.scenario.picture_fit import area_keys
from game.workers.pool import Wanted

_MAX_PREVIEW_PIXELS = 2_500_000


@dataclass(frozen=True, slots=True)
class LoadedMap:
    imported: ImportedMap
    pixels: bytes = b""  # RGB: a small copy of its picture, at a whole number of pixels a square
    size: tuple[int, int] = (0, 0)


def load_map_for_preview(path: Path, wanted: Wanted) -> LoadedMap | BadInput:
    """Runs in a worker, so an error is returned, not raised."""
    try:
        imported = read_foreign_map(path)
    except BadInput as error:
        return error
    if not imported.picture:
        return LoadedMap(imported)
    squares = imported.layout.width, imported.layout.height
    scale = min(64, math.isqrt(_MAX_PREVIEW_PIXELS // math.prod(squares)))
    width, height = (round(each * scale) for each in imported.picture_size or squares)
    size = squares[0] * scale, squares[1] * scale
    small = images.decode_image(imported.picture).resize((width, height), reducing_gap=2).crop((0, 0, *size))
    return LoadedMap(imported, small.tobytes(), size)


def scenario_text(imported: ImportedMap, picture: str | None) -> str:
    area = (
        area_keys((*imported.picture_offset, *size)) if picture and (size := imported.picture_size) else None
    )
    draft = replace(blank_draft(), layout=imported.layout, lights=imported.lights)
    draft = draft.with_keys({"name": imported.name, "briefing": imported.briefing or None})
    draft = draft.with_map_keys({"dark": imported.dark or None, "picture": picture, "picture_area": area})
    notes = [{**features.block_keys(x.place.start, x.place.to), "text": x.text} for x in imported.notes]
    draft = features.with_list(draft, features.Kind.NOTE, notes)
    remarks = "".join(f"# {printable(' '.join(each.split()))}\n" for each in imported.remarks)
    return remarks + "\n" * bool(remarks) + to_toml.dump(draft)


class WrittenFiles(NamedTuple):
    picture: Path | None
    backup: Path | None  # of the scenario that was there


@write_lock()
def write_imported(
    imported: ImportedMap, path: Path, overwrite: Overwrite = Overwrite.NOTHING
) -> WrittenFiles:
    """Never replaces an existing picture, since another scenario may use it."""
    picture = _picture_path_for(imported.picture, path) if imported.picture else None
    text = scenario_text(imported, picture.name if picture else None).encode()
    if len(text) > MAX_BYTES:
        raise bad_input(str(path), "", "it would be larger than the limit of 5 MB. Import a part of the map.")
    new_picture = UserFile(picture, PICTURE) if picture and not os.path.lexists(picture) else None
    if new_picture and imported.picture:
        new_picture.write(imported.picture)
    try:
        return WrittenFiles(picture, UserFile(path, SCENARIO).write(text, overwrite))
    except BadInput:
        if new_picture:
            new_picture.delete()
        raise


@write_lock()
def write_among_own(imported: ImportedMap) -> Path:
    """As a new file among the user's scenarios."""
    path = unused_path(user_folder("scenarios"), imported.name, ".toml")
    write_imported(imported, path)
    return path


def _picture_path_for(data: bytes, scenario: Path) -> Path:
    paths = numbered_paths(scenario.parent, scenario.stem, ".png" if data.startswith(b"\x89PNG") else ".jpg")
    return next(p for p in paths if p != scenario and (not os.path.lexists(p) or _has_contents(p, data)))


def _has_contents(path: Path, data: bytes) -> bool:
    try:
        return not path.is_symlink() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False
