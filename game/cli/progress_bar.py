"""Progress bars for a command's long work. They are shown only in a terminal."""

import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from shutil import get_terminal_size

from tqdm import tqdm

from game.cli import BUG, INTERRUPTED
from game.content.files.errors import printable
from game.workers.pool import Wanted, WorkerError
from game.workers.process_setup import record_ctrl_c


def _bar(title: str, total: int, counts: str = "") -> tqdm:
    columns, rows = get_terminal_size()  # tqdm would show nothing in a terminal that reports no size
    return tqdm(
        desc=title,
        total=total,
        bar_format=f"{{l_bar}}{{bar}}| {counts}{{remaining}} left",
        ncols=min(80, columns) - 1,
        nrows=rows,
        miniters=0,
        leave=False,
        disable=not sys.stderr.isatty(),
    )


@contextmanager
def fraction_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done, from 0 to 1. After Ctrl-C it raises KeyboardInterrupt."""
    with record_ctrl_c() as stopped, _bar(title, 100) as bar:

        def show(done: float) -> None:
            if stopped:
                raise KeyboardInterrupt
            bar.update(round(100 * done) - bar.n)

        yield show
        show(1)


def run_with_progress(title: str, total: int, work: Callable[[Wanted], Generator[int, None, None]]) -> int:
    """`work` yields how much more it has done. Returns the exit status. Ctrl-C keeps the results so far."""
    bar = _bar(title, total, "{n}/{total}, ")
    try:
        with record_ctrl_c() as stopped, bar, closing(work(lambda: not stopped)) as steps:
            for done in steps:
                bar.update(done)
    except KeyboardInterrupt:
        return INTERRUPTED
    except WorkerError as error:
        print(f"{printable(str(error))} Try again, or with `--jobs 1`.", file=sys.stderr)
        return BUG
    return INTERRUPTED if stopped else 0
