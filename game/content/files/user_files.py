"""The small files that the game keeps for its player. Damage to one costs only what is damaged."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from game.content.files.errors import BadInput, collected_warnings
from game.content.files.file_kinds import PREFERENCES
from game.content.files.toml_reader import Form, TomlFile, read_text
from game.content.files.writing import Overwrite, UserFile, write_lock
from game.content.names import folded

Personal = TypeVar("Personal", bound=Form)
_MOST_KEYS = 100  # that are tried one by one; a file with more is not one of ours


def recall(path: Path, form: type[Personal], newest_format: int) -> tuple[Personal, BadInput | None]:
    """Whatever is sound in the file, with defaults for the rest, and what was wrong with it."""
    if not path.exists():
        return form(), None
    data = {}
    try:
        document = TomlFile(_text(path), str(path))
        data = document.data
        return document.fill(form, newest_format), None
    except BadInput as damage:
        known = form.keys_by_fold()
        sound = {}
        for typed, value in list(data.items())[:_MOST_KEYS]:
            with suppress(KeyError, ValueError):
                key = known[folded(typed)]
                form.model_validate({key: value})
                sound[key] = value
        return form.model_validate(sound | {"format": newest_format}), damage


def remember(path: Path, before: Personal, after: Personal, newest_format: int) -> None:
    """Write only what has changed, since another copy of the game may have changed the rest."""
    import tomlkit  # which the menu does not wait for

    form = type(after)
    with write_lock():
        file = UserFile.seen(path, PREFERENCES)
        stored, damage = recall(path, form, newest_format)
        on_disk, old, new = (each.model_dump(mode="json") for each in (stored, before, after))
        merged = _merged(on_disk, old, new)
        try:
            form.model_validate(merged)
        except ValueError:  # such as one key that each copy has bound to another command
            merged = on_disk | {key: value for key, value in new.items() if value != old[key]}
        if damage or not path.exists():
            UserFile(path, PREFERENCES).write(tomlkit.dumps(merged).encode(), Overwrite.ANYTHING_AND_KEEP)
            return
        document = tomlkit.parse(_text(path))  # so that the player's comments stay
        _amend(document, on_disk, merged)
        file.write(tomlkit.dumps(document).encode())


def _amend(table: Any, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    """Set only the values that differ, under their keys as they were typed."""
    typed = {folded(key): key for key in table}
    for key in (key for key in {**old, **new} if old.get(key) != new.get(key)):
        spelt = typed.get(folded(key), key)
        if key not in new:
            table.pop(spelt, None)
        elif isinstance(new[key], dict) and spelt in table:
            _amend(table[spelt], old.get(key, {}), new[key])
        else:
            table[spelt] = new[key]


def _merged(stored: Mapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """`stored`, with each change from `old` to `new`, at any depth."""
    merged = dict(stored)
    for key in (key for key in {**old, **new} if old.get(key) != new.get(key)):
        if isinstance(new.get(key, old.get(key)), dict):
            merged[key] = _merged(stored.get(key, {}), old.get(key, {}), new.get(key, {}))
        elif key in new:
            merged[key] = new[key]
        else:
            merged.pop(key, None)
    return merged


def _text(path: Path) -> str:
    with collected_warnings():  # these files hold no names of the player's, so no encoding can spoil one
        return read_text(path)
