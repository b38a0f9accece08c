"""Loading and saving settings and progress. A damaged key is reset, and the other keys are kept."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from game.content.files.errors import BadInput, collected_warnings
from game.content.files.file_kinds import PREFERENCES
from game.content.files.toml_reader import Form, TomlFile, read_text
from game.content.files.writing import Overwrite, UserFile, write_lock
from game.content.names import folded

F = TypeVar("F", bound=Form)
_MAX_KEYS = 100  # to validate one by one; a file with more is not one of ours


def load_preferences(path: Path, form: type[F], newest_format: int) -> tuple[F, BadInput | None]:
    """The file's valid values, with defaults for the rest, and the error if there was one."""
    if not path.exists():
        return form(), None
    data = {}
    try:
        file = TomlFile(_read_quietly(path), str(path))
        data = file.data
        return file.validate(form, newest_format), None
    except BadInput as error:
        known = form.keys_by_folded()
        valid = {}
        for typed, value in list(data.items())[:_MAX_KEYS]:
            with suppress(KeyError, ValueError):
                key = known[folded(typed)]
                form.model_validate({key: value})
                valid[key] = value
        return form.model_validate(valid | {"format": newest_format}), error


def save_preferences(path: Path, before: F, after: F, newest_format: int) -> None:
    """Write only what has changed, since another copy of the game may have changed the rest."""
    import tomlkit  # slow to import, and start-up does not need it

    form = type(after)
    with write_lock():
        file = UserFile.seen(path, PREFERENCES)
        stored, error = load_preferences(path, form, newest_format)
        on_disk, old, new = (each.model_dump(mode="json") for each in (stored, before, after))
        merged = _merged(on_disk, old, new)
        try:
            form.model_validate(merged)
        except ValueError:  # such as one key that each copy has bound to another command
            merged = on_disk | {key: value for key, value in new.items() if value != old[key]}
        if error or not path.exists():
            UserFile(path, PREFERENCES).write(tomlkit.dumps(merged).encode(), Overwrite.ANYTHING_AND_KEEP)
            return
        document = tomlkit.parse(_read_quietly(path))  # so that the player's comments stay
        _update_table(document, on_disk, merged)
        file.write(tomlkit.dumps(document).encode())


def _update_table(table: Any, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    """Set only the values that differ, under their keys as they were typed."""
    typed = {folded(key): key for key in table}
    for key in (key for key in {**old, **new} if old.get(key) != new.get(key)):
        spelt = typed.get(folded(key), key)
        if key not in new:
            table.pop(spelt, None)
        elif isinstance(new[key], dict) and spelt in table:
            _update_table(table[spelt], old.get(key, {}), new[key])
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


def _read_quietly(path: Path) -> str:
    with collected_warnings():  # these files hold no names typed by the player, so the encoding is harmless
        return read_text(path)
