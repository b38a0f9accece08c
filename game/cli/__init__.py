"""The `telling-blow` command."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout

from game.cli.streams import SafeStream

BUG, BAD_INPUT, INTERRUPTED = 1, 2, 130


def _obey(arguments: Sequence[str]) -> int:
    if not arguments:  # the menu does not wait for the engine to load
        from game.window.launch import launch

        return launch(None)
    from game.cli.arguments import parse

    asked = parse(arguments)
    return int(asked.command(asked))


def _status(arguments: Sequence[str]) -> int:
    # Imported here, so that a worker process, which loads this module again, stays light.
    from game.content.files.errors import BadInput, warnings_to

    try:
        with warnings_to(lambda warning: print(f"Warning: {warning}", file=sys.stderr)):
            return _obey(arguments)
    except BadInput as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    except SystemExit as leaving:  # from argparse, whose --help has yet to be flushed
        return int(leaving.code or 0)


def main(arguments: Sequence[str] | None = None) -> int:
    output = SafeStream(sys.stdout)
    with redirect_stdout(output), redirect_stderr(SafeStream(sys.stderr)):
        try:
            status = _status(sys.argv[1:] if arguments is None else arguments)
        except KeyboardInterrupt:
            status = INTERRUPTED
        output.flush()
        if output.error and not output.reader_has_left:
            fault = f"it cannot be written ({output.error.strerror}). Send it somewhere else."
            print(f"Standard output: {fault}", file=sys.stderr)
            return status or BAD_INPUT
    return status
