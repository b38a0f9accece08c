"""Reading a folder of shipped TOML files as one document, so that a long table can be split by subject."""

import tomllib
from pathlib import Path
from typing import Any


def merged_toml(folder: Path) -> dict[str, Any]:
    """Tables of the same name are joined. Any other value may be given only once."""
    merged: dict[str, Any] = {}
    for path in sorted(folder.rglob("[!.]*.toml")):
        _merge(merged, tomllib.loads(path.read_text(encoding="utf-8")), path)
    return merged


def _merge(into: dict[str, Any], table: dict[str, Any], path: Path) -> None:
    for key, value in table.items():
        if key not in into:
            into[key] = value
        elif isinstance(value, dict) and isinstance(into[key], dict):
            _merge(into[key], value, path)
        else:
            raise ValueError(f"{path}: {key} is already given in another file")
