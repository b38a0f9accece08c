"""The keys of Tiled's JSON that matter here."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from game.content.importing.files import Integer, Number, Place, Table


def _properties(value: object) -> object:
    """Before Tiled 1.2 they were a table, and since then a list."""
    if isinstance(value, list):
        value = {each.get("name"): each.get("value") for each in value if _is_named(each)}
    return {str(k).lower(): str(v).lower() for k, v in value.items()} if isinstance(value, dict) else {}


def _is_named(each: object) -> bool:
    return isinstance(each, dict) and isinstance(each.get("name"), str)


def _tiles(value: object) -> object:
    if isinstance(value, dict):  # likewise
        return [{"id": number, **tile} for number, tile in value.items() if isinstance(tile, dict)]
    return value


Gid = Annotated[int, Field(ge=-(2**31), lt=2**32)]  # some tools write them signed
Pixels = Annotated[int, Field(ge=0, le=65_000)]
Side = Annotated[Pixels, Field(ge=1)]


class Labelled(Table):
    name: str = ""
    type: str = ""
    kind: Annotated[str, Field(alias="class")] = ""
    properties: Annotated[dict[str, str], BeforeValidator(_properties)] = {}


class Thing(Labelled):
    """An object."""

    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    gid: Gid = 0
    visible: bool = True
    ellipse: bool = False
    point: bool = False
    polygon: list[Place] = []
    polyline: list[Place] = []
    text: Any = None
    template: str = ""


class Chunk(Table):
    x: Integer = 0
    y: Integer = 0
    width: Annotated[Integer, Field(ge=0)] = 0
    height: Annotated[Integer, Field(ge=0)] = 0
    data: Any = None  # `cells` checks it, since it can be long


class Layer(Labelled):
    width: Annotated[Integer, Field(ge=0)] = 0
    height: Annotated[Integer, Field(ge=0)] = 0
    data: Any = None
    chunks: list[Chunk] = []
    encoding: str = ""
    compression: str = ""
    visible: bool = True
    opacity: Number = 1
    tintcolor: str = ""
    offsetx: Number = 0
    offsety: Number = 0
    draworder: str = "topdown"
    objects: list[Thing] = []
    layers: list["Layer"] = []
    image: str = ""
    transparentcolor: str = ""
    repeatx: bool = False
    repeaty: bool = False


class Tile(Labelled):
    id: Integer
    image: str = ""
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    objectgroup: Layer | None = None  # what it collides with
    animation: list[Any] = []


class Offset(Table):
    x: Number = 0
    y: Number = 0


class Tileset(Labelled):
    firstgid: Annotated[Integer, Field(ge=1)] = 1
    source: str = ""
    tilewidth: Pixels = 0
    tileheight: Pixels = 0
    margin: Pixels = 0
    spacing: Pixels = 0
    columns: Annotated[Integer, Field(ge=0)] = 0
    image: str = ""
    transparentcolor: str = ""
    tileoffset: Offset | None = None
    objectalignment: str = ""
    tilerendersize: str = ""
    tiles: Annotated[list[Tile], BeforeValidator(_tiles)] = []
    tileproperties: dict[int, Annotated[dict[str, str], BeforeValidator(_properties)]] = {}


class Template(Table):
    object: Thing
    tileset: Tileset | None = None


class Map(Table):
    orientation: str = "orthogonal"
    renderorder: str = "right-down"
    width: Integer = 0
    height: Integer = 0
    tilewidth: Side
    tileheight: Side
    infinite: bool = False
    backgroundcolor: str = ""
    tilesets: Annotated[list[Tileset], Field(max_length=1000)] = []
    layers: list[Layer] = []
