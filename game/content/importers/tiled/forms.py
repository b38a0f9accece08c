"""The keys of Tiled's JSON format that the importer uses."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from game.content.importers.json_and_xml import Integer, JsonModel, JsonPoint, Number

NEWEST_VERSION = (1, 12)  # of the format's versions
FALSE_VALUES = ("false", "0", "0.0", "no", "", "none", "#00000000", ".")  # includes each type's default
# These are for Tiled's editor, repeat other keys, or belong to other kinds of grid.
_IGNORED = """
    id tiledversion compressionlevel nextlayerid nextobjectid editorsettings locked color probability tile
    backgroundcolor grid transformations tilecount imagewidth imageheight startx starty version propertytypes
    tilepropertytypes hexsidelength staggeraxis staggerindex skewx skewy parallaxoriginx parallaxoriginy
"""
_KNOWN = frozenset(_IGNORED.split())


def _properties(value: object) -> dict[str, str]:
    """Before Tiled 1.2 they were a table, and since then a list. A class's members count as properties."""
    if isinstance(value, list):
        named = (each for each in value if isinstance(each, dict) and isinstance(each.get("name"), str))
        value = {each["name"]: each.get("value") for each in named}
    own: dict[str, str] = {}
    members: dict[str, str] = {}
    for name, each in value.items() if isinstance(value, dict) else ():
        if isinstance(each, dict):
            members |= (inner := _properties(each))
            each = not inner or any(text not in FALSE_VALUES for text in inner.values())
        elif isinstance(each, list):
            each = " ".join(str(item.get("value") if isinstance(item, dict) else item) for item in each)
        own[str(name).strip().lower()] = str(each).strip().lower()
    return members | own


def _tiles(value: object) -> object:
    if isinstance(value, dict):  # a table before Tiled 1.2
        return [{"id": number, **tile} for number, tile in value.items() if isinstance(tile, dict)]
    return value


def _terrain(value: object) -> object:
    return [each.strip() or -1 for each in value.split(",")] if isinstance(value, str) else value


def _wang_id(value: object) -> object:
    """Before Tiled 1.5, XML had this as eight hexadecimal digits, in reverse order."""
    if not isinstance(value, str):
        return value
    return value.split(",") if "," in value else [int(value, 16) >> 4 * n & 15 for n in range(8)]


def _text(value: object) -> object:
    return value if isinstance(value, dict) else {"text": str(value)}


Gid = Annotated[int, Field(ge=-(2**31), lt=2**32)]  # some tools write them signed
Pixels = Annotated[int, Field(ge=0, le=65_000)]
TileSide = Annotated[Pixels, Field(ge=1)]


class Labelled(JsonModel):
    model_config = ConfigDict(extra="allow")

    name: str = ""
    type: str = ""
    kind: Annotated[str, Field(alias="class")] = ""
    properties: Annotated[dict[str, str], BeforeValidator(_properties)] = {}

    def unknown_keys(self) -> list[str]:
        return [key for key in self.model_extra or () if key not in _KNOWN and not key.startswith("{")]


class ImageOwner(Labelled):
    image: str = ""
    imagedata: str = ""  # base64, which only XML can hold
    transparentcolor: str = ""

    @property
    def has_image(self) -> bool:
        return bool(self.image or self.imagedata)


class TiledText(JsonModel):
    text: str = ""


class TiledObject(Labelled):
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    gid: Gid = 0
    visible: bool = True
    opacity: Number = 1
    ellipse: bool = False
    capsule: bool = False
    point: bool = False
    polygon: list[JsonPoint] = []
    polyline: list[JsonPoint] = []
    text: Annotated[TiledText | None, BeforeValidator(_text)] = None
    template: str = ""

    @property
    def is_shape(self) -> bool:
        return not (self.point or self.text)


class TiledChunk(JsonModel):
    x: Integer = 0
    y: Integer = 0
    width: Annotated[Integer, Field(ge=0)] = 0
    height: Annotated[Integer, Field(ge=0)] = 0
    data: Any = None  # `cells` checks it, since it can be long


class TiledLayer(ImageOwner):
    x: Number = 0
    y: Number = 0
    width: Annotated[Integer, Field(ge=0)] = 0
    height: Annotated[Integer, Field(ge=0)] = 0
    data: Any = None
    chunks: list[TiledChunk] = []
    encoding: str = ""
    compression: str = ""
    visible: bool = True
    opacity: Number = 1
    tintcolor: str = ""
    offsetx: Number = 0
    offsety: Number = 0
    parallaxx: Number = 1
    parallaxy: Number = 1
    mode: Annotated[str, AfterValidator(str.lower)] = ""
    draworder: str = "topdown"
    objects: list[TiledObject] = []
    layers: list["TiledLayer"] = []
    repeatx: bool = False
    repeaty: bool = False


class TiledTile(ImageOwner):
    id: Integer
    imagewidth: Pixels = 0
    imageheight: Pixels = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    objectgroup: TiledLayer | None = None  # its collision shapes
    animation: list[Any] = []
    terrain: Annotated[list[Integer], Field(max_length=4), BeforeValidator(_terrain)] = []  # of its corners


class WangTile(JsonModel):
    tileid: Integer = 0
    # Edges and corners alternately, clockwise from the top. Colours count from 1.
    wangid: Annotated[list[Integer], Field(max_length=8), BeforeValidator(_wang_id)] = []


class WangSet(Labelled):
    """What Tiled's editor calls a terrain set. Its colours are the terrains."""

    colors: list[Labelled] = []
    cornercolors: list[Labelled] = []
    edgecolors: list[Labelled] = []
    wangtiles: list[WangTile] = []

    @property
    def all_colours(self) -> list[Labelled]:
        return self.colors + self.cornercolors + self.edgecolors


class Offset(JsonModel):
    x: Number = 0
    y: Number = 0


class Tileset(ImageOwner):
    firstgid: Annotated[Integer, Field(ge=1)] = 1
    source: str = ""
    tilewidth: Pixels = 0
    tileheight: Pixels = 0
    margin: Pixels = 0
    spacing: Pixels = 0
    columns: Annotated[Integer, Field(ge=0)] = 0
    tileoffset: Offset | None = None
    objectalignment: str = ""
    tilerendersize: str = ""
    fillmode: str = ""
    terrains: list[Labelled] = []  # before Tiled 1.5
    wangsets: list[WangSet] = []
    tiles: Annotated[list[TiledTile], BeforeValidator(_tiles)] = []
    tileproperties: dict[int, Annotated[dict[str, str], BeforeValidator(_properties)]] = {}


class Template(JsonModel):
    object: TiledObject
    tileset: Tileset | None = None


class MapRoot(Labelled):
    version: str = ""
    orientation: str = "orthogonal"
    renderorder: str = "right-down"
    width: Integer = 0
    height: Integer = 0
    tilewidth: TileSide
    tileheight: TileSide
    infinite: bool = False
    backgroundcolor: str = ""
    tilesets: Annotated[list[Tileset], Field(max_length=1000)] = []
    layers: list[TiledLayer] = []
