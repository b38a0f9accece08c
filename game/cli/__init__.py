"""The `telling-blow` command."""

import io
import os
import sys
from collections.abc import Sequence

BUG, BAD_INPUT, INTERRUPTED = 1, 2, 130


def _obey(arguments: Sequence[str]) -> int:
    if not arguments:  # the menu does not wait for the engine to load
        from game.window.launch import launch

        return launch(None)
    from game.cli.arguments import parse

    asked = parse(arguments)
    return int(asked.command(asked))


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets the same bytes in any locale. An old console gets what it can show.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        # Imported here, so that a worker process, which loads this module again, stays light.
        from game.content.errors import BadInput

        try:
            status = _obey(sys.argv[1:] if arguments is None else arguments)
        except BadInput as error:
            print(error, file=sys.stderr)
            status = BAD_INPUT
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
