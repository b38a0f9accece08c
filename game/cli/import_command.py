"""The `import` command."""

import json
import os
import re
import sys
from argparse import Namespace
from pathlib import Path

from game.board.layout import Ground
from game.cli.output_files import overwriting, report_backup
from game.content.files.errors import bad_input, plain, quoted
from game.content.files.file_kinds import SCENARIO
from game.content.files.writing import UserFile
from game.content.importers.detect_format import read_foreign_map
from game.content.importers.imported_map import Imported, listed
from game.content.importers.terrain_candidates import EMPTY, Choice, Marks, Meaning
from game.content.names import folded, suggestion
from game.content.phrases import counted
from game.editing.map_import import write_imported

_NO_WALLS = (
    "No layer or tile is marked as a wall. Name them with --wall-layer or --wall-tiles (--list shows them), "
    "or click them with `telling-blow edit MAP`."
)


def import_map(asked: Namespace) -> int:
    source = Path(asked.map)
    target = None if asked.list else _target(asked, source)
    found = read_foreign_map(source)
    if not found.marks and (asked.list or asked.wall_layer or asked.wall_tiles):
        fault = (
            f"this is a {found.kind} map, which says where its walls are. Only Tiled's have layers and tiles."
        )
        raise bad_input(asked.map, "", f"{fault} Leave out --list, --wall-layer and --wall-tiles.")
    if target is None:
        assert found.marks
        _list(found.marks, asked.json)
        return 0
    if found.marks:
        _choose_walls(found, found.marks, asked)
    with overwriting(asked.force) as overwrite:
        picture, backup = write_imported(found, target, overwrite)
    report_backup(target, backup)
    _tell(found, asked, picture)
    return 0


def _target(asked: Namespace, source: Path) -> Path:
    if not asked.output:
        raise bad_input("-o", "", "this is missing. Say where the scenario goes, like `-o crypt.toml`.")
    target = Path(asked.output)
    if os.path.realpath(target) == os.path.realpath(source):
        raise bad_input(asked.output, "", "this is the map itself. Give the scenario another name.")
    with overwriting(asked.force) as overwrite:
        UserFile(target, SCENARIO).check(overwrite)
    return target


def _choose_walls(found: Imported, marks: Marks, asked: Namespace) -> None:
    choice = marks.guess
    if asked.wall_layer or asked.wall_tiles:
        layers = frozenset(index for name in asked.wall_layer for index in _layers(marks, name))
        choice = Choice(layers, frozenset(tile for text in asked.wall_tiles for tile in _tiles(marks, text)))
        found.layout = marks.layout(choice)
    others = [each for index, each in enumerate(marks.layers) if index not in choice.layers]
    for meaning in (Meaning.DOOR, Meaning.WATER, Meaning.ROUGH):
        if taken := [each.name for each in others if each.meaning is meaning]:
            found.report.append(f"Layers taken as {meaning}: {listed(taken)}.")
    if asked.wall_layer or asked.wall_tiles:
        return
    names = [f"the layer {quoted(marks.layers[index].name)}" for index in sorted(choice.layers)]
    if tiles := sorted(choice.tiles - {EMPTY}):
        names.append(f"the tiles {', '.join(map(str, tiles[:20]))}{', ...' * (len(tiles) > 20)}")
    if not names:
        found.report.append(_NO_WALLS)
    if names := names + ["the squares with no tile"] * (EMPTY in choice.tiles):
        found.report.append(f"Taken as walls: {'; '.join(names)}. --wall-layer and --wall-tiles change that.")


def _layers(marks: Marks, name: str) -> list[int]:
    """By its own name, its group's, or both with a slash between. A group's doors stay doors."""
    found = [i for i, each in enumerate(marks.layers) if f"/{folded(name)}/" in f"/{folded(each.name)}/"]
    if not found:
        cure = (
            suggestion(name, [each.name for each in marks.layers]) if marks.layers else "Leave the flag out."
        )
        raise bad_input("--wall-layer", "", f"there is no layer {quoted(name)} with anything in it. {cure}")
    named = [i for i in found if f"/{folded(marks.layers[i].name)}".endswith(f"/{folded(name)}")]
    return [i for i in found if i in named or marks.layers[i].meaning is not Meaning.DOOR] or found


def _tiles(marks: Marks, text: str) -> set[int]:
    tiles: set[int] = set()
    for part in text.replace(",", " ").split():
        if not (ends := re.fullmatch(r"([0-9]{1,10})(?:-([0-9]{1,10}))?", part)):
            raise bad_input("--wall-tiles", "", f"{quoted(part)} will not do. Write numbers, like 3,14-17.")
        if not (among := {tile for tile in marks.tiles if int(ends[1]) <= tile <= int(ends[2] or ends[1])}):
            raise bad_input("--wall-tiles", "", f"the map shows no tile {part}. --list gives their numbers.")
        tiles |= among
    return tiles


def _list(marks: Marks, as_json: bool) -> None:
    layers = [
        {
            "name": each.name,
            "squares": len(each.area.squares),
            "edges": len(each.area.edges),
            "wall": index in marks.guess.layers,
        }
        for index, each in enumerate(marks.layers)
    ]
    tiles = [
        {"tile": tile, "squares": len(squares), "at": list(min(squares)), "wall": tile in marks.guess.tiles}
        for tile, squares in marks.tiles.items()
    ]
    if as_json:
        print(json.dumps({"layers": layers, "tiles": tiles}))
        return
    for layer in layers:
        edges = f", edges {layer['edges']}" * bool(layer["edges"])
        print("Layer {name}: squares {squares}".format(**layer) + edges + " (wall)" * bool(layer["wall"]))
    for tile in tiles:
        print("Tile {tile}: squares {squares}, as at {at}".format(**tile) + " (wall)" * bool(tile["wall"]))


def _tell(found: Imported, asked: Namespace, picture: Path | None) -> None:
    layout = found.layout
    for line in found.report:
        print(plain(f"Warning: {asked.map}: {line}"), file=sys.stderr)
    counts = {
        "wall edge": len(layout.walls),
        "rock square": sum(row.count(Ground.ROCK) for row in layout.rows),
        "door": len(layout.doors),
        "light": len(found.lights),
    }
    if asked.json:
        size = {"width": layout.width, "height": layout.height}
        row = {"file": asked.output, "format": found.kind, **size, "doors": len(layout.doors)}
        row |= {"lights": len(found.lights), "picture": picture and str(picture), "warnings": found.report}
        print(json.dumps(row))
        return
    parts = ", ".join(counted(number, thing) for thing, number in counts.items())
    beside = f" Its picture is {picture}." if picture else ""
    print(plain(f"{asked.output}: from {found.kind}, {layout.width} by {layout.height}, {parts}.{beside}"))
