"""Detecting a map's format from its content, whatever the file is called."""

from pathlib import Path

from game.content.files.errors import bad_input, collected_warnings
from game.content.importers import is_picture, non_map_files
from game.content.importers.bare_picture import check_bare_picture
from game.content.importers.imported_map import ImportedMap
from game.content.importers.json_and_xml import not_a_map, parse_file, too_deep
from game.content.importers.one_page_dungeon import read_one_page
from game.content.importers.tiled.importer import read_tiled
from game.content.importers.uvtt import read_uvtt


def check_importable(path: Path) -> None:
    """Raises BadInput. A picture's pixels are not read, since that can take seconds."""
    (check_bare_picture if is_picture(path) else read_foreign_map)(path)


def read_foreign_map(path: Path) -> ImportedMap:
    with collected_warnings() as warnings:
        imported = _read(path)
    imported.report += [f"{Path(each.source).name}: {each.fault}" for each in warnings]
    return imported


def _read(path: Path) -> ImportedMap:
    data = parse_file(path)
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
    if fault := non_map_files.by_content(kind, set(data) if isinstance(data, dict) else set()):
        raise bad_input(path, "", fault)
    raise not_a_map(path)
