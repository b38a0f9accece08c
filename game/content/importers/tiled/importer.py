"""Importing a Tiled map: its picture, its terrain candidates and the report."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from game.board.layout import Square
from game.content.files import images
from game.content.importers.imported_map import ImportedMap, tidy_title
from game.content.importers.tiled.drawing import TiledRenderer
from game.content.importers.tiled.loading import TiledMap
from game.content.importers.tiled.pictures import TileImages
from game.content.importers.tiled.report import report_on, report_on_files
from game.content.importers.tiled.walls import TerrainScanner


def read_tiled(data: dict[str, Any] | Element, path: Path) -> ImportedMap:
    tiled = TiledMap(data, path)
    pictures = TileImages(tiled)
    renderer = TiledRenderer(tiled, pictures)
    renderer.draw()
    scanner = TerrainScanner(tiled, pictures, renderer.solid)
    terrain = scanner.scan()
    imported = ImportedMap("Tiled", tidy_title(path.stem), terrain.layout(terrain.guess))
    imported.candidates = terrain
    imported.report = report_on(tiled, pictures, scanner)
    imported.add_remarks(list(_texts(tiled)), "text object")
    if renderer.drawn:
        imported.picture = images.encode_image(renderer.picture, "PNG")
    else:
        imported.report.append("There is nothing to make a picture from, so the map is painted instead.")
    imported.report += report_on_files(tiled)  # last, since there may be hundreds
    return imported


def _texts(tiled: TiledMap) -> Iterator[tuple[Square, str]]:
    for flat in tiled.flat_layers:
        for obj in flat.layer.objects:
            if obj.text:
                pixel = obj.x + flat.offset[0], obj.y + flat.offset[1]
                yield tiled.square_at(pixel), obj.text.text
