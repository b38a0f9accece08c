"""Making a file self-contained: copying in the library's definitions and the token pictures that it names."""

from collections.abc import Iterator, Mapping
from itertools import chain, count
from pathlib import Path
from typing import Any

import tomlkit

from game.content.catalogue.raw_tables import Rows
from game.content.files.file_kinds import PICTURE
from game.content.files.picture_paths import picture_path
from game.content.files.toml_reader import TomlFile
from game.content.files.writing import UserFile
from game.content.library.borrowing import borrowed_rows
from game.content.library.reading import library_folder, user_library
from game.content.names import folded
from game.content.phrases import listed
from game.content.scenario.form import DefinitionsForm
from game.editing.scenario.toml_format import as_inline, as_key, as_lines
from game.match.library import EFFECT_CHECKS


def library_rows_for(data: Mapping[str, Any], folder: Path) -> Rows:
    """The library's definitions that a file needs. Their pictures are copied into the file's `folder`."""
    rows: Rows = with_pictures_copied(
        borrowed_rows(user_library(EFFECT_CHECKS), data), library_folder(), folder
    )
    return rows


def with_pictures_copied(value: Any, source: Path, target: Path) -> Any:
    """Copy every token picture that the keys name, and return the keys with the names of the copies."""
    if isinstance(value, list):
        return [with_pictures_copied(each, source, target) for each in value]
    if not isinstance(value, Mapping):
        return value
    return {
        key: _copied_token(each, source, target)
        if folded(key) == "token" and isinstance(each, str)
        else with_pictures_copied(each, source, target)
        for key, each in value.items()
    }


def token_notice(data: Any) -> str:
    """A reminder that a file does not hold its pictures, or "" if it names none."""
    names = listed(sorted(set(_token_names(data))))
    return f"Its pictures are kept beside it, and must be sent with it: {names}." if names else ""


def _token_names(value: Any) -> Iterator[str]:
    if isinstance(value, list | tuple):
        yield from chain.from_iterable(map(_token_names, value))
    elif isinstance(value, Mapping):
        for key, each in value.items():
            yield from [each] if folded(key) == "token" and isinstance(each, str) else _token_names(each)


def _copied_token(name: str, source: Path, target: Path) -> str:
    try:
        return name if source == target else copy_picture(picture_path(source, name), name, target)
    except ValueError:
        return name  # reading the file reports a bad name or a missing picture


def copy_picture(picture: Path, name: str, folder: Path) -> str:
    """Returns the copy's name, which has a number if another picture has `name`. Raises ValueError."""
    from game.content.files import images  # Pillow is slow to import

    return store_picture(images.picture_bytes(picture), name, folder)


def picture_names(name: str) -> Iterator[str]:
    """a.png, a-2.png, and so on without end."""
    stem, suffix = name.removesuffix(Path(name).suffix)[:68], Path(name).suffix
    return chain([name], (f"{stem}-{number}{suffix}" for number in count(2)))


def store_picture(data: bytes, name: str, folder: Path) -> str:
    from game.content.files import images

    images.decode_image(data)  # a file from anyone must not get any other kind of file copied
    for each in picture_names(name):
        path = picture_path(folder, each)
        if not path.exists():
            UserFile(path, PICTURE).write(data)
        if path.is_file() and images.picture_bytes(path) == data:
            break
    return each


def with_rows(text: str, rows: Rows) -> str:
    """A file's text with these definitions added at its end, in place of any with the same headings."""
    if not any(rows.values()):
        return text
    toml, known = tomlkit.parse(text), DefinitionsForm.keys_by_folded()
    tables: dict[str | None, Any] = {known.get(folded(key)): (key, toml[key]) for key in toml}
    added = []
    for table, definitions in rows.items():
        key, existing = tables.get(table, (table, {}))
        for heading, keys in definitions.items():
            for same in [each for each in existing if folded(each) == folded(heading)]:
                del existing[same]
            if isinstance(existing, tomlkit.items.InlineTable):  # which no later heading may add to
                existing[heading] = tomlkit.value(as_inline(keys))
            else:
                added.append(f"[{as_key(key)}.{as_key(heading)}]\n{as_lines(keys)}")
    return "\n".join([tomlkit.dumps(toml).rstrip("\n") + "\n", *added])


def self_contained(text: str, folder: Path) -> str:
    """The text of a scenario or a warband, with the library's definitions that it needs."""
    return with_rows(text, library_rows_for(TomlFile(text, "").data, folder))


def moved_text(text: str, source: Path, target: Path) -> str:
    """The self-contained text of a file that moves to another folder, with copies of its pictures there."""

    def rename_tokens(value: Any) -> None:
        for each in value if isinstance(value, list) else ():
            rename_tokens(each)
        for key in list(value) if isinstance(value, Mapping) else ():
            if folded(key) == "token" and isinstance(value[key], str):
                value[key] = _copied_token(str(value[key]), source, target)
            else:
                rename_tokens(value[key])

    if token_notice(TomlFile(text, "").data):
        rename_tokens(toml := tomlkit.parse(text))
        text = tomlkit.dumps(toml)
    return self_contained(text, target)
