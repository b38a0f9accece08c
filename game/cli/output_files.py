"""A command's output file, and what `--force` allows."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.content.files.errors import printable
from game.content.files.writing import Conflict, Overwrite


@contextmanager
def overwriting(force: bool, default: Overwrite = Overwrite.NOTHING) -> Iterator[Overwrite]:
    """Yield what may be replaced, and mention --force in any Conflict from the block."""
    try:
        yield Overwrite.ANYTHING if force else default
    except Conflict as conflict:
        cure = "Give another name, or --force to replace it and keep a backup."
        raise Conflict(conflict.path, conflict.cause, cure) from None


def report_backup(path: Path, backup: Path | None) -> None:
    if backup:
        print(printable(f"{path}: what it held before is in {backup}."), file=sys.stderr)
