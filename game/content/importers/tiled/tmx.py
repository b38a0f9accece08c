"""Converting Tiled's XML into the structure of its JSON."""

from typing import Any
from xml.etree.ElementTree import Element

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {
    "tile": "tiles",
    "object": "objects",
    "tileset": "tilesets",
    "wangtile": "wangtiles",
    "wangcolor": "colors",
    "wangcornercolor": "cornercolors",
    "wangedgecolor": "edgecolors",
}
_WRAPPED_LISTS = {"wangsets": "wangsets", "terraintypes": "terrains", "animation": "animation"}


def as_json(element: Element) -> dict[str, Any]:
    table: dict[str, Any] = _attributes(element)
    parent = element.tag.lower()
    for child in element:
        tag, keys = child.tag.lower(), _attributes(child)
        if parent == "template" or (parent, tag) == ("tile", "objectgroup") or tag == "tileoffset":
            table[tag] = as_json(child)
        elif tag in _LAYERS:
            _append(table, "layers", {**as_json(child), "type": _LAYERS[tag]})
        elif tag in _LISTS:
            _append(table, _LISTS[tag], as_json(child))
        elif tag == "properties":
            table[tag] = _properties(child)
        elif tag == "image":
            table |= {"image": keys.get("source", ""), "transparentcolor": keys.get("trans", "")}
            table |= {f"image{key}": keys[key] for key in ("width", "height") if key in keys}
            table["imagedata"] = "".join(child.itertext()).strip()
        elif tag == "data":
            chunks = [{**_attributes(c), "data": _data(c, keys)} for c in child if c.tag.lower() == "chunk"]
            table |= {**keys, "chunks": chunks, "data": None if chunks else _data(child, keys)}
        elif tag in ("polygon", "polyline"):
            pairs = (each.partition(",") for each in keys.get("points", "").split())
            table[tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif tag == "text":
            table[tag] = {"text": child.text or ""}
        elif tag in _WRAPPED_LISTS:
            table[_WRAPPED_LISTS[tag]] = list(map(as_json, child))
        else:  # a shape, or an element that is unknown
            table.setdefault(tag, True)
    return table


def _properties(element: Element) -> dict[str, object]:
    return {_attributes(each).get("name", ""): _value(each) for each in element}


def _value(element: Element) -> object:
    keys = _attributes(element)
    if keys.get("type") == "class":
        return {name: value for members in element for name, value in _properties(members).items()}
    if keys.get("type") == "list":
        return [{"value": _value(item)} for item in element]
    return keys.get("value", element.text)


def _attributes(element: Element) -> dict[str, str]:
    return {key.lower(): value for key, value in element.items()}


def _append(table: dict[str, Any], key: str, item: object) -> None:
    if not isinstance(table.get(key), list):
        table[key] = []
    table[key].append(item)


def _data(element: Element, keys: dict[str, str]) -> str | list[str]:
    return element.text or "" if keys.get("encoding") else [_attributes(t).get("gid", "0") for t in element]
