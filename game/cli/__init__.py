"""The `telling-blow` command."""

import io
import os
import sys
from collections.abc import Sequence

BAD_INPUT, INTERRUPTED = 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets the same bytes in any locale. An old console gets what it can show.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        # Imported here, so that a worker process, which loads this module again, stays light.
        from game.cli.arguments import parse
        from game.content.errors import BadInput

        try:
            asked = parse(sys.argv[1:] if arguments is None else arguments)
            status: int = asked.command(asked)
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
