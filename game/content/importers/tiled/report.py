"""What a map has that its scenario does not, a sentence each."""

import re
from collections.abc import Iterator

from game.content.importers.imported_map import listed, tally
from game.content.importers.tiled import blending
from game.content.importers.tiled.cells import NUMBER
from game.content.importers.tiled.forms import NEWEST, Labelled
from game.content.importers.tiled.loading import TiledMap
from game.content.importers.tiled.pictures import Pictures
from game.content.importers.tiled.terrain_guess import unread_properties
from game.content.importers.tiled.walls import Surveyor

_MOST_FAULTS = 5


def report_on(tiled: TiledMap, pictures: Pictures, survey: Surveyor) -> list[str]:
    things = [thing for stratum in tiled.strata for thing in stratum.layer.objects]
    gids = set[int]().union(*(stratum.cells.values() for stratum in tiled.strata), (t.gid for t in things))
    numbers = sorted({gid & NUMBER for gid in gids} - {0})
    tiles = [tile for tile in map(tiled.tile, numbers) if tile]
    terrains = [
        each
        for number in numbers
        if (palette := tiled.palette_of(number))
        for each in survey.terrains[palette.first].get(number - palette.first, ())
    ]
    layers = list({id(each): each for s in tiled.strata for each in (*s.groups, s.layer)}.values())
    shapes = sum(thing.is_shape and not thing.gid for thing in things)
    report = list(pictures.faults)[:_MOST_FAULTS]
    report += tally(
        (len(pictures.faults) - len(report), "more picture", "left out"),
        (len(pictures.unknown), "kind", "of tile not drawn, for being in no tileset"),
        (sum(not (each.visible and each.opacity) for each in tiled.strata), "hidden layer", "not drawn"),
        (sum(bool(t.gid) and not (t.visible and t.opacity) for t in things), "hidden object", "not drawn"),
        (shapes, "shape", "not drawn: shapes count only as walls, doors or ground"),
        (sum(t.point for t in things), "point", "dropped"),
        (survey.outside["tile"], "tile", "dropped, for lying outside the map"),
        (survey.outside["object"], "object", "dropped, for lying outside the map's tiles"),
        (survey.too_small, "object", "dropped, as too small to cover a square or to part two"),
        (len(survey.open_tiles), "kind", "of tile left open, with collision shapes too small to block a way"),
        (len(survey.large_tiles), "kind", "of large tile counted as one square, with no collision shapes"),
        (sum(bool(tile.animation) for tile in tiles), "animated tile", "drawn still"),
    )
    if tiled.form.tilewidth != tiled.form.tileheight:
        report.append("Its tiles are not square, so the picture is stretched.")
    tilesets = [palette.tileset for palette in tiled.palettes]
    parts: list[Labelled] = [tiled.form, *tilesets, *layers, *things, *tiles, *(each for each, _ in terrains)]
    parts += [thing for tile in tiles if tile.objectgroup for thing in tile.objectgroup.objects]
    parts += [wangset for tileset in tilesets for wangset in tileset.wangsets]
    modes = [each for each in layers if each.mode not in ("", "normal")]
    for sentence, names in (
        ("Layers drawn without their parallax", [each.names[-1] for each in tiled.strata if each.parallax]),
        (
            "Layers drawn without their blend mode, which is unknown or is a group's",
            [each.name for each in modes if each.mode not in blending.MODES or each.layers],
        ),
        ("Terrains that are only drawn", [each.name for each, meaning in terrains if not meaning]),
        ("Custom properties dropped", [key for each in parts for key in unread_properties(each)]),
        ("Unknown attributes dropped", [key for each in parts for key in each.unknown_keys()]),
    ):
        if names:
            report.append(f"{sentence}: {listed(names)}.")
    return [*report, *_version(tiled)]


def _version(tiled: TiledMap) -> Iterator[str]:
    found = re.match(r"(\d{1,4})\.(\d{1,4})", tiled.form.version)
    if found and (int(found[1]), int(found[2])) > NEWEST:
        known = ".".join(map(str, NEWEST))
        yield f"Its format is {found[0]}, and the newest known is {known}. Compare the result with Tiled."


def report_on_files(tiled: TiledMap) -> Iterator[str]:
    for name, path in tiled.substitutes.items():
        yield f'"{name[-200:]}" is missing, so "{path.name}" was read from beside the file that names it.'
    for path in tiled.outside:
        yield f"Read from outside the map's folder: {path}"
