"""The `telling-blow` command."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout

from game.cli.streams import SafeStream

BUG, BAD_INPUT, INTERRUPTED = 1, 2, 130


def _run_command(arguments: Sequence[str]) -> int:
    # Imported late, so that the menu does not wait for the engine, nor a command for the window.
    if not arguments:
        from game.window.launch import launch

        return launch(None)
    from game.cli.arguments import parse

    args = parse(arguments)
    return int(args.command(args))


def _exit_status(arguments: Sequence[str]) -> int:
    # Imported here, so that a worker process, which loads this module again, stays light.
    from game.content.files.errors import BadInput, warnings_to

    try:
        with warnings_to(lambda warning: print(f"Warning: {warning}", file=sys.stderr)):
            return _run_command(arguments)
    except BadInput as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    except SystemExit as system_exit:  # from argparse, whose --help has yet to be flushed
        return int(system_exit.code or 0)


def main(arguments: Sequence[str] | None = None) -> int:
    output = SafeStream(sys.stdout)
    with redirect_stdout(output), redirect_stderr(SafeStream(sys.stderr)):
        try:
            status = _exit_status(sys.argv[1:] if arguments is None else arguments)
        except KeyboardInterrupt:
            status = INTERRUPTED
        output.flush()
        if output.error and not output.is_broken_pipe:
            fault = f"it cannot be written ({output.error.strerror}). Send it somewhere else."
            print(f"Standard output: {fault}", file=sys.stderr)
            return status or BAD_INPUT
    return status
