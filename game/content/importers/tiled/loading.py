"""Loading a map: tilesets and templates are read, groups flattened, and the top left moved to (0, 0)."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from game.board.layout import Square
from game.content.files.errors import bad_input, quoted
from game.content.importers.json_and_xml import Model, check_size, find_named_file, parse_file, validate
from game.content.importers.snapping import Point
from game.content.importers.tiled import forms
from game.content.importers.tiled.cells import ID_MASK, UINT32_MASK, decode_cells
from game.content.importers.tiled.forms import TiledChunk, TiledLayer, TiledObject, TiledTile, Tileset
from game.content.importers.tiled.tmx import as_json
from game.content.scenario.form import MAX_SQUARES

_MAX_CELLS, _MAX_TILES = 10_000_000, 1_000_000  # in all layers; cells include the empty ones
_MAX_LAYERS, _MAX_OBJECTS = 1000, 20_000
_SAVE_AGAIN = "Open the map in Tiled, and save it again."


@dataclass(slots=True)
class LoadedTileset:
    """A tileset, and the file that its pictures' paths are relative to."""

    tileset: Tileset
    first_gid: int
    source: Path
    tiles: dict[int, TiledTile]


@dataclass(slots=True)
class FlatLayer:
    """A layer, combined with what it inherits from its groups."""

    layer: TiledLayer
    groups: tuple[TiledLayer, ...]  # the outermost first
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
        self.form = form = validate(forms.MapRoot, _as_dict(data), path)
        if form.orientation.strip().lower() != "orthogonal":
            fault = f"this map is {quoted(form.orientation)}, and the game's squares need an orthogonal one."
            raise bad_input(path, "orientation", f"{fault} Draw it on a square grid.")
        if not form.infinite:
            check_size(path, "width and height", form.width, form.height)
        self.outside: dict[Path, None] = {}  # files that were read from beyond the map's folder
        self.substitutes: dict[str, Path] = {}  # files that were read in place of missing ones
        self._templates: dict[tuple[Path, str], TiledObject] = {}
        self.tilesets = [self._load_tileset(each, path) for each in form.tilesets]
        self.tilesets.sort(key=lambda each: each.first_gid)
        self.flat_layers = list(_flatten(form.layers, (), FlatLayer(TiledLayer(), (), True, 1, (), (0, 0))))
        self._check_limits()
        for flat in self.flat_layers:
            self._read_cells(flat)
            if sum(len(each.cells) for each in self.flat_layers) > _MAX_TILES:
                raise bad_input(path, "layers", f"it has over {_MAX_TILES:,} tiles. Merge some layers.")
            flat.layer.objects = [self._apply_template(obj, path) for obj in flat.layer.objects]
        for loaded in list(self.tilesets):
            for group in filter(None, (tile.objectgroup for tile in loaded.tiles.values())):
                group.objects = [self._apply_template(obj, loaded.source) for obj in group.objects]
        self.size = self._move_to_origin() if form.infinite else (form.width, form.height)

    def objects(self) -> list[TiledObject]:
        return [obj for flat in self.flat_layers for obj in flat.layer.objects]

    def square_at(self, pixel: Point) -> Square:
        return math.floor(pixel[0] / self.form.tilewidth), math.floor(pixel[1] / self.form.tileheight)

    def loaded_tileset(self, gid: int) -> LoadedTileset | None:
        index = bisect_right(self.tilesets, gid & ID_MASK, key=lambda each: each.first_gid)
        return self.tilesets[index - 1] if index else None

    def tileset_of(self, gid: int) -> Tileset:
        """A default tileset if the tile is in none."""
        loaded = self.loaded_tileset(gid)
        return loaded.tileset if loaded else Tileset()

    def tile(self, gid: int) -> TiledTile | None:
        """The tileset's entry for a tile, if it has one."""
        loaded = self.loaded_tileset(gid)
        return loaded.tiles.get((gid & ID_MASK) - loaded.first_gid) if loaded else None

    def find(self, source: Path, name: str) -> Path | None:
        """A file that `source` names. Every lookup goes through here, so that the report can list them."""
        path = find_named_file(source, name, or_beside=False)
        if not path and (path := find_named_file(source, name)):
            self.substitutes[name] = path
        if path and not (real := path.resolve()).is_relative_to(self.path.parent.resolve()):
            self.outside[real] = None
        return path

    def _load_file(self, model: type[Model], name: str, source: Path) -> tuple[Model, Path]:
        kind = model.__name__.lower()  # the user sees "tileset" or "template"
        if not (path := self.find(source, name)):
            fault = f'the {kind} "{name[-200:]}" is missing. Put it there, or beside the map.'
            raise bad_input(source, kind, fault)
        return validate(model, _as_dict(parse_file(path)), path), path

    def _load_tileset(self, tileset: Tileset, source: Path) -> LoadedTileset:
        first = tileset.firstgid
        if tileset.source and not tileset.source.startswith((":/", "qrc:")):  # those are inside Tiled itself
            tileset, source = self._load_file(Tileset, tileset.source, source)
        tiles = {tile.id: tile for tile in tileset.tiles}
        for number, properties in tileset.tileproperties.items():
            tiles.setdefault(number, TiledTile.model_construct(id=number)).properties = properties
        for tile in tiles.values():
            if tile.objectgroup:  # before Tiled 1.1 this could hold the tile's properties
                tile.properties = tile.objectgroup.properties | tile.properties
        return LoadedTileset(tileset, first, source, tiles)

    def _chunks(self, layer: TiledLayer) -> list[TiledChunk]:
        if layer.chunks or layer.data is None or (self.form.infinite and not str(layer.data).strip("[] \n")):
            return layer.chunks
        width, height = layer.width or self.form.width, layer.height or self.form.height
        return [TiledChunk.model_construct(width=max(0, width), height=max(0, height), data=layer.data)]

    def _check_limits(self) -> None:
        layers = [flat.layer for flat in self.flat_layers]
        for noun, number, limit in (
            ("layers", len(layers), _MAX_LAYERS),
            ("objects", len(self.objects()), _MAX_OBJECTS),
            ("cells", sum(c.width * c.height for each in layers for c in self._chunks(each)), _MAX_CELLS),
        ):
            if number > limit:
                fault = f"it has {number:,} {noun}. The limit is {limit:,}. Export a part of it."
                raise bad_input(self.path, "layers", fault)

    def _read_cells(self, flat: FlatLayer) -> None:
        layer = flat.layer
        for chunk in self._chunks(layer):
            count = chunk.width * chunk.height
            try:
                cells = decode_cells(chunk.data, count, layer.encoding, layer.compression)
            except ValueError as error:
                raise bad_input(self.path, f"layer {quoted(layer.name)}", f"{error}. {_SAVE_AGAIN}") from None
            x, y, width = chunk.x + round(layer.x), chunk.y + round(layer.y), chunk.width
            flat.cells |= {(x + i % width, y + i // width): n for i, n in enumerate(cells) if n & ID_MASK}

    def _apply_template(self, obj: TiledObject, source: Path) -> TiledObject:
        if name := obj.template:
            if (source, name) not in self._templates:
                self._templates[source, name] = self._load_template(name, source)
            template = self._templates[source, name]
            own = {key: value for key, value in obj if key in obj.model_fields_set}
            for key in ("name", "type", "kind", "width", "height", "gid"):  # an empty one overrides nothing
                own[key] = own.get(key) or getattr(template, key)
            if obj.type or obj.kind:  # two spellings of one attribute
                own |= {"type": obj.type, "kind": obj.kind}
            obj = template.model_copy(update={**own, "properties": template.properties | obj.properties})
        obj.gid &= UINT32_MASK
        return obj

    def _load_template(self, name: str, named_in: Path) -> TiledObject:
        """The template's object, with its tile renumbered from the template's tileset to the map's."""
        template, source = self._load_file(forms.Template, name, named_in)
        obj = template.object
        if obj.gid and template.tileset:
            own = self._load_tileset(template.tileset, source)
            same = next((each for each in self.tilesets if each.source.samefile(own.source)), None)
            first = own.first_gid
            if not same:
                own.first_gid, same = max((each.first_gid for each in self.tilesets), default=0) + 2**20, own
                self.tilesets.append(own)
            obj.gid += same.first_gid - first
        return obj

    def _move_to_origin(self) -> tuple[int, int]:
        """Move an infinite map to (0, 0). Its size is that of its chunks or, if too large, of their tiles."""
        chunks = [chunk for flat in self.flat_layers for chunk in self._chunks(flat.layer)]
        corners = [at for c in chunks for at in ((c.x, c.y), (c.x + c.width - 1, c.y + c.height - 1))]
        left, top, width, height = _bounds(corners or self._object_corners())
        if max(width, height) > MAX_SQUARES:
            cells = [at for flat in self.flat_layers for at in flat.cells]
            left, top, width, height = _bounds(cells or corners)
        check_size(self.path, "layers", width, height)
        dx, dy = left * self.form.tilewidth, top * self.form.tileheight
        for flat in self.flat_layers:
            if flat.cells:
                flat.cells = {(x - left, y - top): gid for (x, y), gid in flat.cells.items()}
            else:
                flat.offset = flat.offset[0] - dx, flat.offset[1] - dy
        return width, height

    def _object_corners(self) -> list[Square]:
        corners = (at for o in self.objects() for at in ((o.x, o.y), (o.x + o.width, o.y + o.height)))
        return list(map(self.square_at, corners))


def _as_dict(data: dict[str, Any] | Element) -> dict[str, Any]:
    return data if isinstance(data, dict) else as_json(data)


def _flatten(layers: list[TiledLayer], groups: tuple[TiledLayer, ...], top: FlatLayer) -> Iterator[FlatLayer]:
    for layer in layers:
        if layer.has_image and "offsetx" not in layer.model_fields_set:  # as before Tiled 0.15
            layer.offsetx, layer.offsety = layer.x, layer.offsety or layer.y
        opacity = top.opacity * max(0, min(1, layer.opacity))
        tints = (*top.tints, *filter(None, [layer.tintcolor]))
        offset = top.offset[0] + layer.offsetx, top.offset[1] + layer.offsety
        flat = FlatLayer(layer, groups, top.visible and layer.visible, opacity, tints, offset)
        if layer.type.lower() == "group":
            yield from _flatten(layer.layers, (*groups, layer), flat)
        else:
            yield flat


def _bounds(squares: list[Square]) -> tuple[int, int, int, int]:
    if not squares:
        return 0, 0, 0, 0
    xs, ys = [x for x, _ in squares], [y for _, y in squares]
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
