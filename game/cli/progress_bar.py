"""Progress bars for a command's long work. They are shown only in a terminal."""

import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, ProgressColumn

from game.cli import BUG, INTERRUPTED
from game.content.files.errors import printable
from game.workers.pool import Wanted, WorkerError
from game.workers.process_setup import record_ctrl_c


def _progress(*more_columns: ProgressColumn) -> Progress:
    console, columns = Console(stderr=True), (*Progress.get_default_columns(), *more_columns)
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


@contextmanager
def fraction_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done, from 0 to 1. After Ctrl-C it raises KeyboardInterrupt."""
    with record_ctrl_c() as stopped, _progress() as progress:
        bar = progress.add_task(title, total=1)

        def show(done: float) -> None:
            if stopped:
                raise KeyboardInterrupt
            progress.update(bar, completed=done)

        yield show
        show(1)


def run_with_progress(title: str, total: int, work: Callable[[Wanted], Generator[int, None, None]]) -> int:
    """`work` yields how much more it has done. Returns the exit status. Ctrl-C keeps the results so far."""
    progress = _progress(MofNCompleteColumn())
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
