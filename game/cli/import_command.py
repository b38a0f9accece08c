"""The `import` command."""

import json
import os
import re
import sys
from argparse import Namespace
from pathlib import Path

from game.board.layout import Ground
from game.cli.output_files import overwriting, report_backup
from game.cli.picture_flags import PICTURE_FLAGS, grid_from_flags, has_picture_flags
from game.content.files.errors import bad_input, printable, quoted
from game.content.files.file_kinds import SCENARIO
from game.content.files.writing import UserFile
from game.content.importers import is_picture
from game.content.importers.bare_picture import read_bare_picture
from game.content.importers.detect_format import read_foreign_map
from game.content.importers.imported_map import ImportedMap, quoted_list
from game.content.importers.terrain_candidates import NO_TILE, TerrainCandidates, TerrainKind, WallChoice
from game.content.names import folded, suggestion
from game.content.phrases import counted
from game.editing.map_import import write_imported

_TILED_ONLY = "Only Tiled's maps have layers and tiles. Leave out --list, --wall-layer and --wall-tiles."
_NO_WALLS = (
    "No layer or tile is marked as a wall. Name them with --wall-layer or --wall-tiles (--list shows them), "
    "or click them with `telling-blow edit MAP`."
)


def import_map(args: Namespace) -> int:
    source = Path(args.map)
    target = None if args.list else _output_path(args, source)
    imported = _read(source, args)
    if not imported.candidates and (args.list or args.wall_layer or args.wall_tiles):
        fault = f"this is a {imported.kind} map, which says where its walls are."
        raise bad_input(args.map, "", f"{fault} {_TILED_ONLY}")
    if target is None:
        assert imported.candidates
        _print_candidates(imported.candidates, args.json)
        return 0
    if imported.candidates:
        _choose_walls(imported, imported.candidates, args)
    with overwriting(args.force) as overwrite:
        picture, backup = write_imported(imported, target, overwrite)
    report_backup(target, backup)
    _print_summary(imported, args, picture)
    return 0


def _read(source: Path, args: Namespace) -> ImportedMap:
    if not is_picture(source):
        imported = read_foreign_map(source)
        if has_picture_flags(args):
            fault = f"this is a {imported.kind} map, which has its own grid. Leave out {PICTURE_FLAGS}."
            raise bad_input(args.map, "", fault)
        return imported
    if args.list or args.wall_layer or args.wall_tiles:
        raise bad_input(args.map, "", f"this is a picture. {_TILED_ONLY}")
    picture, _ = read_bare_picture(source)
    grid, warnings = grid_from_flags(args, picture.size)
    imported = picture.as_map(grid)
    imported.report += [*warnings, "A picture has no walls. Trace them with `telling-blow edit SCENARIO`."]
    return imported


def _output_path(args: Namespace, source: Path) -> Path:
    if not args.output:
        raise bad_input("-o", "", "this is missing. Say where the scenario goes, like `-o crypt.toml`.")
    target = Path(args.output)
    if os.path.realpath(target) == os.path.realpath(source):
        raise bad_input(args.output, "", "this is the map itself. Give the scenario another name.")
    with overwriting(args.force) as overwrite:
        UserFile(target, SCENARIO).check(overwrite)
    return target


def _choose_walls(imported: ImportedMap, terrain: TerrainCandidates, args: Namespace) -> None:
    choice, report = terrain.guess, imported.report
    if by_flags := args.wall_layer or args.wall_tiles:
        layers = frozenset(index for name in args.wall_layer for index in _find_layers(terrain, name))
        tiles = frozenset(tile for text in args.wall_tiles for tile in _parse_tiles(terrain, text))
        choice = WallChoice(layers, tiles)
        imported.layout = terrain.layout(choice)
    others = [each for index, each in enumerate(terrain.layers) if index not in choice.layers]
    for kind in (TerrainKind.DOOR, TerrainKind.WATER, TerrainKind.ROUGH):
        if taken := [each.name for each in others if each.kind is kind]:
            report.append(f"Layers taken as {kind}: {quoted_list(taken)}.")
    if by_flags:
        return
    names = [f"the layer {quoted(terrain.layers[index].name)}" for index in sorted(choice.layers)]
    if numbers := sorted(choice.tiles - {NO_TILE}):
        names.append(f"the tiles {', '.join(map(str, numbers[:20]))}{', ...' * (len(numbers) > 20)}")
    if not names:
        report.append(_NO_WALLS)
    if names := names + ["the squares with no tile"] * (NO_TILE in choice.tiles):
        report.append(f"Taken as walls: {'; '.join(names)}. --wall-layer and --wall-tiles change that.")


def _find_layers(terrain: TerrainCandidates, name: str) -> list[int]:
    """The indices that match a layer's name, its group's, or "group/layer". A group's doors stay doors."""
    layers, wanted = terrain.layers, f"/{folded(name)}"
    matching = [i for i, each in enumerate(layers) if f"{wanted}/" in f"/{folded(each.name)}/"]
    if not matching:
        cure = suggestion(name, [each.name for each in layers]) if layers else "Leave the flag out."
        raise bad_input("--wall-layer", "", f"there is no layer {quoted(name)} with anything in it. {cure}")
    named = [i for i in matching if f"/{folded(layers[i].name)}".endswith(wanted)]
    return [i for i in matching if i in named or layers[i].kind is not TerrainKind.DOOR] or matching


def _parse_tiles(terrain: TerrainCandidates, text: str) -> set[int]:
    tiles: set[int] = set()
    for part in text.replace(",", " ").split():
        if not (ends := re.fullmatch(r"([0-9]{1,10})(?:-([0-9]{1,10}))?", part)):
            raise bad_input("--wall-tiles", "", f"{quoted(part)} will not do. Write numbers, like 3,14-17.")
        if not (used := {tile for tile in terrain.tiles if int(ends[1]) <= tile <= int(ends[2] or ends[1])}):
            raise bad_input("--wall-tiles", "", f"the map shows no tile {part}. --list gives their numbers.")
        tiles |= used
    return tiles


def _print_candidates(terrain: TerrainCandidates, as_json: bool) -> None:
    layers = []
    for index, layer in enumerate(terrain.layers):
        size = {"squares": len(layer.area.squares), "edges": len(layer.area.edges)}
        layers.append({"name": layer.name, **size, "wall": index in terrain.guess.layers})
    tiles = [
        {"tile": tile, "squares": len(squares), "at": list(min(squares)), "wall": tile in terrain.guess.tiles}
        for tile, squares in terrain.tiles.items()
    ]
    if as_json:
        print(json.dumps({"layers": layers, "tiles": tiles}))
        return
    for row in layers:
        edges = f", edges {row['edges']}" * bool(row["edges"])
        print("Layer {name}: squares {squares}".format(**row) + edges + " (wall)" * bool(row["wall"]))
    for row in tiles:
        print("Tile {tile}: squares {squares}, as at {at}".format(**row) + " (wall)" * bool(row["wall"]))


def _print_summary(imported: ImportedMap, args: Namespace, picture: Path | None) -> None:
    layout, doors, lights = imported.layout, len(imported.layout.doors), len(imported.lights)
    for line in imported.report:
        print(printable(f"Warning: {args.map}: {line}"), file=sys.stderr)
    if args.json:
        size = {"width": layout.width, "height": layout.height}
        row = {"file": args.output, "format": imported.kind, **size, "doors": doors, "lights": lights}
        print(json.dumps(row | {"picture": picture and str(picture), "warnings": imported.report}))
        return
    rock = sum(row.count(Ground.ROCK) for row in layout.rows)
    counts = {"wall edge": len(layout.walls), "rock square": rock, "door": doors, "light": lights}
    counts |= {"note": len(imported.notes)} if imported.notes else {}
    parts = [f"{layout.width} by {layout.height}", *(counted(n, noun) for noun, n in counts.items())]
    beside = f" Its picture is {picture}." if picture else ""
    print(printable(f"{args.output}: from {imported.kind}, {', '.join(parts)}.{beside}"))
