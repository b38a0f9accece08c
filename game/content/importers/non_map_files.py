"""Advice for files that people try to import but that are not maps."""

from pathlib import Path

from game.content.files.decoding import describe_mime_type, mime_type
from game.content.files.file_kinds import SAVE

_EXPORT = "Export the map from its tool as Universal VTT (.dd2vtt)."
_UNPACK = "Unpack it, and import the map that is inside."
_USE_THE_MAP = "Import a .tmx or .tmj that uses it."
_CONVERT = "Save or export it as a PNG or a JPEG, and import that."

_TILED = {
    "tileset": ("a Tiled tileset", _USE_THE_MAP),
    "template": ("a Tiled template", _USE_THE_MAP),
    "world": ("a Tiled world", "Import one of the .tmx or .tmj files that it lists."),
}
_BY_MIME_TYPE = {  # or by the part before the slash
    **{f"application/{name}": _UNPACK for name in ("zip", "gzip", "vnd.rar", "x-7z-compressed")},
    "application/pdf": _CONVERT,
    "image": _CONVERT,
    "video": _EXPORT,
}
_BY_SUFFIX = {
    ".dungeondraft_map": ("a Dungeondraft project", _EXPORT),
    ".dungeondraft_pack": ("a Dungeondraft asset pack", _EXPORT),
    ".wonderdraft_map": ("a Wonderdraft project", _CONVERT),
    ".dam": ("a Dungeon Alchemist project", _EXPORT),
    ".ds": ("a Dungeon Scrawl project", _CONVERT),
    ".rpmap": ("a MapTool map", _CONVERT),
    ".svg": ("an SVG picture", _CONVERT),
    ".xcf": ("a GIMP picture", _CONVERT),
    ".ldtk": ("an LDtk project", "Export it for Tiled, and import the .tmx."),
    ".tiled-project": ("a Tiled project", "Import one of its .tmx or .tmj files."),
    ".tsx": _TILED["tileset"],
    ".tsj": _TILED["tileset"],
    ".tx": _TILED["template"],
    ".tj": _TILED["template"],
    ".world": _TILED["world"],
}
_BY_JSON_KEYS = (
    ({"header", "world"}, _BY_SUFFIX[".dungeondraft_map"]),
    ({"walls", "grid"}, ("a scene for Foundry VTT", _EXPORT)),
    ({"__header__", "levels"}, _BY_SUFFIX[".ldtk"]),
    ({"tilewidth", "tilecount"}, _TILED["tileset"]),
    ({"folders", "extensionspath"}, _BY_SUFFIX[".tiled-project"]),
)


def by_first_bytes(path: Path, data: bytes) -> str | None:
    kind = mime_type(data)
    if not (cure := _BY_MIME_TYPE.get(kind) or _BY_MIME_TYPE.get(kind.partition("/")[0])):
        return None
    if SAVE.matches(path):
        return _fault("a saved battle", "Load it in the game, or open it with `play`.")
    # Other tools' projects are often archives, and unpacking them does not help.
    return (cure is _UNPACK and by_name(path)) or _fault(describe_mime_type(kind), cure)


def by_name(path: Path) -> str | None:
    found = _BY_SUFFIX.get(path.suffix.casefold())
    return _fault(*found) if found else None


def by_content(kind: str, keys: set[str]) -> str | None:
    """`kind` is the XML root element or the JSON `type`. `keys` are the top-level keys, in lower case."""
    found = _TILED.get(kind) or next((each for wanted, each in _BY_JSON_KEYS if wanted <= keys), None)
    return _fault(*found) if found else None


def _fault(kind: str, cure: str) -> str:
    return f"this is {kind}, not a map that can be imported. {cure}"
