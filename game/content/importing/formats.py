"""Tells a map's format by what is in it, whatever the file is called."""

from pathlib import Path

from game.content.errors import bad_input, collected_warnings
from game.content.importing import non_map_files
from game.content.importing.files import not_a_map, parsed, too_deep
from game.content.importing.imported import Imported
from game.content.importing.onepage import read_one_page
from game.content.importing.tiled.importer import read_tiled
from game.content.importing.uvtt import read_uvtt


def read_foreign_map(path: Path) -> Imported:
    with collected_warnings() as warnings:
        found = _read(path)
    found.report += [f"{Path(each.source).name}: {each.fault}" for each in warnings]
    return found


def _read(path: Path) -> Imported:
    data = parsed(path)
    kind = str(data.get("type", "") if isinstance(data, dict) else data.tag).lower()
    if kind == "map" or (isinstance(data, dict) and {"layers", "tilewidth"} <= data.keys()):
        try:
            return read_tiled(data, path)
        except RecursionError:
            raise too_deep(path) from None
    if isinstance(data, dict) and data.keys() & {"resolution", "line_of_sight"}:
        return read_uvtt(data, path)
    if isinstance(data, dict) and "rects" in data:
        return read_one_page(data, path)
    if fault := non_map_files.by_content(path, kind, set(data) if isinstance(data, dict) else set()):
        raise bad_input(str(path), "", fault)
    raise not_a_map(path)
