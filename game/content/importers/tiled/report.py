"""The import report: a sentence for each feature of the map that the scenario lacks."""

import re
from collections.abc import Iterator

from game.content.importers.imported_map import quoted_list, report_lines
from game.content.importers.tiled import blending
from game.content.importers.tiled.cells import ID_MASK
from game.content.importers.tiled.forms import NEWEST_VERSION, Labelled
from game.content.importers.tiled.loading import TiledMap
from game.content.importers.tiled.pictures import TileImages
from game.content.importers.tiled.terrain_guess import unread_properties
from game.content.importers.tiled.walls import TerrainScanner

_MAX_FAULTS = 5


def report_on(tiled: TiledMap, pictures: TileImages, scan: TerrainScanner) -> list[str]:
    flats, objects = tiled.flat_layers, tiled.objects()
    gids = set[int]().union(*(flat.cells.values() for flat in flats), (obj.gid for obj in objects))
    numbers = sorted({gid & ID_MASK for gid in gids} - {0})
    tiles = [tile for tile in map(tiled.tile, numbers) if tile]
    terrains = [terrain for number in numbers for terrain in scan.terrains_in(number)]
    layers = list({id(each): each for flat in flats for each in (*flat.groups, flat.layer)}.values())
    shapes = sum(obj.is_shape and not obj.gid for obj in objects)
    report = list(pictures.faults)[:_MAX_FAULTS]
    report += report_lines(
        (len(pictures.faults) - len(report), "more picture", "left out"),
        (len(pictures.unknown), "kind", "of tile not drawn, for being in no tileset"),
        (sum(not (flat.visible and flat.opacity) for flat in flats), "hidden layer", "not drawn"),
        (sum(not (obj.visible and obj.opacity) for obj in objects if obj.gid), "hidden object", "not drawn"),
        (shapes, "shape", "not drawn: shapes count only as walls, doors or ground"),
        (sum(obj.point for obj in objects), "point", "dropped"),
        (scan.outside["tile"], "tile", "dropped, for lying outside the map"),
        (scan.outside["object"], "object", "dropped, for lying outside the map's tiles"),
        (scan.too_small, "object", "dropped, as too small to cover a square or to part two"),
        (len(scan.open_tiles), "kind", "of tile left open, with collision shapes too small to block a way"),
        (len(scan.large_tiles), "kind", "of large tile counted as one square, with no collision shapes"),
        (sum(bool(tile.animation) for tile in tiles), "animated tile", "drawn still"),
    )
    if tiled.form.tilewidth != tiled.form.tileheight:
        report.append("Its tiles are not square, so the picture is stretched.")
    tilesets = [loaded.tileset for loaded in tiled.tilesets]
    parts: list[Labelled] = [tiled.form, *tilesets, *layers, *objects, *tiles]
    parts += [terrain for terrain, _ in terrains]
    parts += [obj for tile in tiles if tile.objectgroup for obj in tile.objectgroup.objects]
    parts += [wangset for tileset in tilesets for wangset in tileset.wangsets]
    blended = [each for each in layers if each.mode not in ("", "normal")]
    unblended = [each.name for each in blended if each.mode not in blending.MODES or each.layers]
    for sentence, names in (
        ("Layers drawn without their parallax", [flat.names[-1] for flat in flats if flat.parallax]),
        ("Layers drawn without their blend mode, which is unknown or is a group's", unblended),
        ("Terrains that are only drawn", [each.name for each, kind in terrains if not kind]),
        ("Custom properties dropped", [key for each in parts for key in unread_properties(each)]),
        ("Unknown attributes dropped", [key for each in parts for key in each.unknown_keys()]),
    ):
        if names:
            report.append(f"{sentence}: {quoted_list(names)}.")
    version = re.match(r"(\d{1,4})\.(\d{1,4})", tiled.form.version)
    if version and (int(version[1]), int(version[2])) > NEWEST_VERSION:
        fault = f"Its format is {version[0]}, and the newest known is {'.'.join(map(str, NEWEST_VERSION))}."
        report.append(f"{fault} Compare the result with Tiled.")
    return report


def report_on_files(tiled: TiledMap) -> Iterator[str]:
    for name, path in tiled.substitutes.items():
        yield f'"{name[-200:]}" is missing, so "{path.name}" was read from beside the file that names it.'
    for path in tiled.outside:
        yield f"Read from outside the map's folder: {path}"
