"""A map with its tilesets and templates fetched, its groups laid flat, and its top left at square (0, 0)."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from game.board.layout import Square
from game.content.files.errors import bad_input, quoted
from game.content.importers.json_and_xml import Model, check_size, filled, named_by, parsed
from game.content.importers.snapping import Point
from game.content.importers.tiled.cells import NUMBER, UNSIGNED, cells_of
from game.content.importers.tiled.forms import Chunk, Layer, Map, Template, Thing, Tile, Tileset
from game.content.importers.tiled.tmx import as_json
from game.content.scenario.form import MOST_SQUARES

_MOST_CELLS, _MOST_TILES = 10_000_000, 1_000_000  # in all the layers; with the empty ones, and without
_MOST_LAYERS, _MOST_THINGS = 1000, 20_000
_AGAIN = "Open the map in Tiled, and save it again."


@dataclass(slots=True)
class Palette:
    """A tileset, and the file that its pictures are found from."""

    tileset: Tileset
    first: int
    home: Path
    tiles: dict[int, Tile]


@dataclass(slots=True)
class Stratum:
    """A layer, with all that it takes from its groups."""

    layer: Layer
    groups: tuple[Layer, ...]  # the outermost first
    visible: bool
    opacity: float
    tints: tuple[str, ...]
    offset: Point  # in pixels
    cells: dict[Square, int] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return [each.name for each in (*self.groups, self.layer)]

    @property
    def parallax(self) -> bool:
        layers = (*self.groups, self.layer)
        return math.prod(n.parallaxx for n in layers) != 1 or math.prod(n.parallaxy for n in layers) != 1


class TiledMap:
    def __init__(self, data: dict[str, Any] | Element, path: Path) -> None:
        self.path = path
        self.form = form = filled(Map, data if isinstance(data, dict) else as_json(data), path)
        if form.orientation.strip().lower() != "orthogonal":
            fault = f"this map is {quoted(form.orientation)}, and the game's squares need an orthogonal one."
            raise bad_input(str(path), "orientation", f"{fault} Draw it on a square grid.")
        if not form.infinite:
            check_size(path, "width and height", form.width, form.height)
        self.outside: dict[Path, None] = {}  # files that were read from beyond the map's folder
        self.substitutes: dict[str, Path] = {}  # files that were read in place of missing ones
        self._templates: dict[tuple[Path, str], Thing] = {}
        self.palettes = sorted((self._palette(each, path) for each in form.tilesets), key=lambda p: p.first)
        self.strata = list(self._flat(form.layers, (), Stratum(Layer(), (), True, 1, (), (0, 0))))
        self._check_bulk()
        for stratum in self.strata:
            self._fill(stratum)
            if sum(len(each.cells) for each in self.strata) > _MOST_TILES:
                raise bad_input(str(path), "layers", f"it has over {_MOST_TILES:,} tiles. Merge some layers.")
            stratum.layer.objects = [self._inherited(thing, path) for thing in stratum.layer.objects]
        for palette in list(self.palettes):
            for group in filter(None, (tile.objectgroup for tile in palette.tiles.values())):
                group.objects = [self._inherited(thing, palette.home) for thing in group.objects]
        self.size = self._shift() if form.infinite else (form.width, form.height)

    def palette_of(self, gid: int) -> Palette | None:
        index = bisect_right(self.palettes, gid & NUMBER, key=lambda each: each.first)
        return self.palettes[index - 1] if index else None

    def tileset_of(self, gid: int) -> Tileset:
        """One with every default, if the tile is in none."""
        palette = self.palette_of(gid)
        return palette.tileset if palette else Tileset()

    def tile(self, gid: int) -> Tile | None:
        """What its tileset says of it, if anything."""
        palette = self.palette_of(gid)
        return palette.tiles.get((gid & NUMBER) - palette.first) if palette else None

    def find(self, home: Path, name: str) -> Path | None:
        """A file that `home` names. Every one is found here, so that the report can list them."""
        if not (path := named_by(home, name, or_beside=False)) and (path := named_by(home, name)):
            self.substitutes[name] = path
        if path and not (real := path.resolve()).is_relative_to(self.path.parent.resolve()):
            self.outside[real] = None
        return path

    def _fetch(self, model: type[Model], name: str, home: Path) -> tuple[Model, Path]:
        kind = model.__name__.lower()
        if not (path := self.find(home, name)):
            fault = f'the {kind} "{name[-200:]}" is missing. Put it there, or beside the map.'
            raise bad_input(str(home), kind, fault)
        data = parsed(path)
        return filled(model, data if isinstance(data, dict) else as_json(data), path), path

    def _palette(self, tileset: Tileset, home: Path) -> Palette:
        first = tileset.firstgid
        if tileset.source and not tileset.source.startswith((":/", "qrc:")):  # those are inside Tiled itself
            tileset, home = self._fetch(Tileset, tileset.source, home)
        tiles = {tile.id: tile for tile in tileset.tiles}
        for number, properties in tileset.tileproperties.items():
            tiles.setdefault(number, Tile.model_construct(id=number)).properties = properties
        for tile in tiles.values():
            if tile.objectgroup:  # before Tiled 1.1 this could hold the tile's properties
                tile.properties = tile.objectgroup.properties | tile.properties
        return Palette(tileset, first, home, tiles)

    def _flat(self, layers: list[Layer], groups: tuple[Layer, ...], group: Stratum) -> Iterator[Stratum]:
        for layer in layers:
            if layer.has_image and "offsetx" not in layer.model_fields_set:  # as before Tiled 0.15
                layer.offsetx, layer.offsety = layer.x, layer.offsety or layer.y
            stratum = Stratum(
                layer,
                groups,
                group.visible and layer.visible,
                group.opacity * max(0, min(1, layer.opacity)),
                (*group.tints, *filter(None, [layer.tintcolor])),
                (group.offset[0] + layer.offsetx, group.offset[1] + layer.offsety),
            )
            if layer.type.lower() == "group":
                yield from self._flat(layer.layers, (*groups, layer), stratum)
            else:
                yield stratum

    def _chunks(self, layer: Layer) -> list[Chunk]:
        if layer.chunks or layer.data is None or (self.form.infinite and not str(layer.data).strip("[] \n")):
            return layer.chunks
        width, height = layer.width or self.form.width, layer.height or self.form.height
        return [Chunk.model_construct(width=max(0, width), height=max(0, height), data=layer.data)]

    def _check_bulk(self) -> None:
        layers = [stratum.layer for stratum in self.strata]
        for things, number, most in (
            ("layers", len(layers), _MOST_LAYERS),
            ("objects", sum(len(layer.objects) for layer in layers), _MOST_THINGS),
            ("cells", sum(c.width * c.height for each in layers for c in self._chunks(each)), _MOST_CELLS),
        ):
            if number > most:
                fault = f"it has {number:,} {things}. The limit is {most:,}. Export a part of it."
                raise bad_input(str(self.path), "layers", fault)

    def _fill(self, stratum: Stratum) -> None:
        layer = stratum.layer
        for chunk in self._chunks(layer):
            try:
                cells = cells_of(chunk.data, chunk.width * chunk.height, layer.encoding, layer.compression)
            except ValueError as error:
                raise bad_input(str(self.path), f"layer {quoted(layer.name)}", f"{error}. {_AGAIN}") from None
            x, y, width = chunk.x + round(layer.x), chunk.y + round(layer.y), chunk.width
            stratum.cells |= {(x + i % width, y + i // width): n for i, n in enumerate(cells) if n & NUMBER}

    def _inherited(self, thing: Thing, home: Path) -> Thing:
        if name := thing.template:
            if (home, name) not in self._templates:
                self._templates[home, name] = self._template(name, home)
            model = self._templates[home, name]
            own = {key: value for key, value in thing if key in thing.model_fields_set}
            for key in ("name", "type", "kind", "width", "height", "gid"):  # an empty one overrides nothing
                own[key] = own.get(key) or getattr(model, key)
            if thing.type or thing.kind:  # two spellings of one attribute
                own |= {"type": thing.type, "kind": thing.kind}
            thing = model.model_copy(update={**own, "properties": model.properties | thing.properties})
        thing.gid &= UNSIGNED
        return thing

    def _template(self, name: str, named_in: Path) -> Thing:
        """Its tile is numbered by its own tileset, and is given the map's number."""
        template, home = self._fetch(Template, name, named_in)
        thing = template.object
        if thing.gid and template.tileset:
            own = self._palette(template.tileset, home)
            same = next((each for each in self.palettes if each.home.samefile(own.home)), None)
            first = own.first
            if not same:
                own.first, same = max((each.first for each in self.palettes), default=0) + 2**20, own
                self.palettes.append(own)
            thing.gid += same.first - first
        return thing

    def _shift(self) -> tuple[int, int]:
        """An infinite map is as large as its chunks or, if that is too large, as what is drawn in them."""
        chunks = [chunk for stratum in self.strata for chunk in self._chunks(stratum.layer)]
        corners = [at for c in chunks for at in ((c.x, c.y), (c.x + c.width - 1, c.y + c.height - 1))]
        left, top, width, height = _bounds(corners or self._corners_of_things())
        if max(width, height) > MOST_SQUARES:
            left, top, width, height = _bounds(
                [at for stratum in self.strata for at in stratum.cells] or corners
            )
        check_size(self.path, "layers", width, height)
        dx, dy = left * self.form.tilewidth, top * self.form.tileheight
        for stratum in self.strata:
            if stratum.cells:
                stratum.cells = {(x - left, y - top): gid for (x, y), gid in stratum.cells.items()}
            else:
                stratum.offset = stratum.offset[0] - dx, stratum.offset[1] - dy
        return width, height

    def _corners_of_things(self) -> list[Square]:
        things = (thing for stratum in self.strata for thing in stratum.layer.objects)
        pixels = (each for t in things for each in ((t.x, t.y), (t.x + t.width, t.y + t.height)))
        return [
            (math.floor(x / self.form.tilewidth), math.floor(y / self.form.tileheight)) for x, y in pixels
        ]


def _bounds(squares: list[Square]) -> tuple[int, int, int, int]:
    if not squares:
        return 0, 0, 0, 0
    xs, ys = [x for x, _ in squares], [y for _, y in squares]
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
