"""The small files that the game keeps for its player. Damage to one costs only what is damaged."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from game.content.errors import BadInput
from game.content.names import folded
from game.content.reading import Document, Form, read_text
from game.content.writing import unused_path, write_atomically

Personal = TypeVar("Personal", bound=Form)
_MOST_KEYS = 100  # that are tried one by one; a file with more is not one of ours


def recall(path: Path, form: type[Personal], newest_format: int) -> tuple[Personal, BadInput | None]:
    """Whatever is sound in the file, with defaults for the rest, and what was wrong with it."""
    if not path.exists():
        return form(), None
    data = {}
    try:
        document = Document(read_text(path), str(path))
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


def remember(path: Path, personal: Form, newest_format: int) -> None:
    """A file that could not be read whole is first set aside, so that nothing in it is lost."""
    import tomlkit  # which the menu does not wait for

    if recall(path, type(personal), newest_format)[1]:
        with suppress(OSError):
            shutil.copyfile(path, unused_path(path.parent, f"{path.stem} damaged", path.suffix))
    write_atomically(path, tomlkit.dumps(personal.model_dump(mode="json")).encode())
