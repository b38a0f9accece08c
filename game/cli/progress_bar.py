"""Running a command's long work with a progress bar, so that Ctrl-C keeps the results so far."""

import sys
from collections.abc import Callable, Generator
from contextlib import closing

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from game.cli import BUG, INTERRUPTED
from game.content.files.errors import printable
from game.workers.pool import Wanted, WorkerError
from game.workers.process_setup import record_ctrl_c


def run_with_progress(title: str, total: int, work: Callable[[Wanted], Generator[int, None, None]]) -> int:
    """`work` yields how much more it has done. Returns the exit status."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    try:
        with record_ctrl_c() as stopped, progress, closing(work(lambda: not stopped)) as steps:
            bar = progress.add_task(title, total=total)
            for done in steps:
                progress.advance(bar, done)
    except KeyboardInterrupt:
        return INTERRUPTED
    except WorkerError as error:
        print(f"{printable(str(error))} Try again, or with `--jobs 1`.", file=sys.stderr)
        return BUG
    return INTERRUPTED if stopped else 0
