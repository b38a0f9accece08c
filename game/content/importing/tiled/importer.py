"""From a Tiled map to its picture, its marks and the report."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from game.content import images
from game.content.importing.imported import Imported, counted, title
from game.content.importing.tiled.drawing import Easel
from game.content.importing.tiled.loading import TiledMap
from game.content.importing.tiled.shapes import outline
from game.content.importing.tiled.walls import Surveyor

_MOST_FAULTS = 5


def read_tiled(data: dict[str, Any] | Element, path: Path) -> Imported:
    tiled = TiledMap(data, path)
    easel = Easel(tiled)
    easel.draw()
    marks = Surveyor(tiled, easel.solid).marks()
    found = Imported("Tiled", title(path.stem), marks.layout(marks.guess), marks=marks)
    found.report = _dropped(tiled, easel)
    if easel.drawn:
        found.picture = images.encoded(easel.picture, "PNG")
    else:
        found.report.append("There is nothing to make a picture from, so the map is painted instead.")
    return found


def _dropped(tiled: TiledMap, easel: Easel) -> list[str]:
    report = list(easel.faults)[:_MOST_FAULTS]
    shapes = sum(not thing.gid for stratum in tiled.strata for thing in stratum.layer.objects)
    animated = sum(bool(tile.animation) for palette in tiled.palettes for tile in palette.tiles.values())
    for number, thing, fate in (
        (len(easel.faults) - len(report), "more picture", "left out"),
        (len(easel.unknown), "kind", "of tile not drawn, for being in no tileset"),
        (sum(not stratum.visible for stratum in tiled.strata), "hidden layer", "not drawn"),
        (shapes, "object", "not drawn: shapes, points and text count only as walls, doors or water"),
        (_outside(tiled), "object", "dropped, for lying outside the map's tiles"),
        (animated, "animated tile", "drawn still"),
    ):
        if number:
            report.append(f"{counted(number, thing)} {fate}.")
    if tiled.form.tilewidth != tiled.form.tileheight:
        report.append("Its tiles are not square, so the picture is stretched.")
    return report


def _outside(tiled: TiledMap) -> int:
    width, height = tiled.size[0] * tiled.form.tilewidth, tiled.size[1] * tiled.form.tileheight
    lines = (outline(tiled, stratum, thing) for stratum in tiled.strata for thing in stratum.layer.objects)
    spans = (zip(*line, strict=True) for line in lines)
    return sum(max(xs) < 0 or max(ys) < 0 or min(xs) > width or min(ys) > height for xs, ys in spans)
