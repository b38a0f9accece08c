"""What the player has done: the battles won and the lessons learnt."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from pydantic import Field

from game.content.files.folders import user_folder
from game.content.files.toml_reader import Form, Name, Whole
from game.content.files.user_files import load_preferences, save_preferences
from game.content.files.writing import write_lock

FORMAT = 1


class Progress(Form):
    format: Annotated[Whole, Field(ge=1)] = FORMAT
    welcomed: bool = False  # the tutorial has been offered
    lessons: list[Name] = Field(default_factory=list)  # their ids
    won: dict[Name, list[Name]] = Field(default_factory=dict)  # by a scenario's id, the rule sets


def progress_file() -> Path:
    return user_folder("progress.toml")


def read_progress() -> Progress:
    return load_preferences(progress_file(), Progress, FORMAT)[0]


@contextmanager
def updating_progress() -> Iterator[Progress]:
    """Reread the progress, which another running game may have changed, and save any change to it.

    Raises BadInput if it cannot be written.
    """
    with write_lock():
        progress = read_progress()
        before = progress.model_copy(deep=True)
        yield progress
        if progress != before:
            save_preferences(progress_file(), before, progress, FORMAT)
