"""Keys and values as TOML, in the style of the shipped scenarios."""

from collections.abc import Mapping

import tomlkit

from game.editing.scenario.draft import Keys

_MAX_INLINE_LENGTH = 100  # characters, before a list gets a line for each item


def as_key(key: str) -> str:
    return tomlkit.key(key).as_string()


def as_lines(keys: Keys) -> str:
    return "".join(f"{as_key(key)} = {as_value(key, value)}\n" for key, value in keys.items())


def as_inline(value: object) -> str:
    if type(value) is int:  # a large map's walls have tens of thousands, and tomlkit is slow to wrap each
        return str(value)
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{as_key(k)} = {as_inline(v)}" for k, v in value.items())
        return f"{{ {pairs} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(as_inline, value)) + "]"
    return str(tomlkit.item(value).as_string())


def as_value(key: str, value: object) -> str:
    if key == "rows":
        return f'"""\n{value}"""'
    text = as_inline(value)
    if isinstance(value, list) and value and (key == "figures" or len(text) > _MAX_INLINE_LENGTH):
        return "[\n" + "".join(f"  {as_inline(each)},\n" for each in value) + "]"
    return text
