"""From a Tiled map to its picture, its marks and the report."""

import math
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from game.board.layout import Square
from game.content.files import images
from game.content.importers.imported_map import Imported, title
from game.content.importers.tiled.drawing import Easel
from game.content.importers.tiled.loading import TiledMap
from game.content.importers.tiled.pictures import Pictures
from game.content.importers.tiled.report import report_on, report_on_files
from game.content.importers.tiled.walls import Surveyor


def read_tiled(data: dict[str, Any] | Element, path: Path) -> Imported:
    tiled = TiledMap(data, path)
    pictures = Pictures(tiled)
    easel = Easel(tiled, pictures)
    easel.draw()
    survey = Surveyor(tiled, pictures, easel.solid)
    marks = survey.marks()
    found = Imported("Tiled", title(path.stem), marks.layout(marks.guess), marks=marks)
    found.report = report_on(tiled, pictures, survey)
    found.add_remarks(_texts(tiled), "text object")
    if easel.drawn:
        found.picture = images.encoded(easel.picture, "PNG")
    else:
        found.report.append("There is nothing to make a picture from, so the map is painted instead.")
    found.report += report_on_files(tiled)  # last, since there may be hundreds
    return found


def _texts(tiled: TiledMap) -> list[tuple[Square, str]]:
    width, height = tiled.form.tilewidth, tiled.form.tileheight
    return [
        ((math.floor((t.x + s.offset[0]) / width), math.floor((t.y + s.offset[1]) / height)), t.text.text)
        for s in tiled.strata
        for t in s.layer.objects
        if t.text
    ]
