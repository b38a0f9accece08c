"""The `telling-blow` command."""

import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout

from game import __version__
from game.cli.streams import SafeStream

BUG, BAD_INPUT, INTERRUPTED = 1, 2, 130
VERSION_LINE = f"Telling Blow {__version__}"


@contextmanager
def _importing(own_process: bool) -> Iterator[None]:
    """Modules live until exit, so searching them for garbage, then or later, only costs time."""
    if not own_process:
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _run_command(arguments: Sequence[str], own_process: bool) -> int:
    # Imported late, so that the menu does not wait for the engine, nor a command for the window.
    if not arguments:
        with _importing(own_process):
            from game.window.launch import launch
        return launch(None)
    if list(arguments) == ["--version"]:  # the parser needs the engine, for its lists of names
        print(VERSION_LINE)
        return 0
    with _importing(own_process):
        from game.cli.arguments import parse

        args = parse(arguments)
    return int(args.command(args))


def _exit_status(arguments: Sequence[str], own_process: bool) -> int:
    # Imported here, so that a worker process, which loads this module again, stays light.
    from game.content.files.errors import BadInput, warnings_to

    try:
        with warnings_to(lambda warning: print(f"Warning: {warning}", file=sys.stderr)):
            return _run_command(arguments, own_process)
    except BadInput as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    except SystemExit as system_exit:  # from argparse, whose --help has yet to be flushed
        return int(system_exit.code or 0)


def main(arguments: Sequence[str] | None = None) -> int:
    output = SafeStream(sys.stdout)
    with redirect_stdout(output), redirect_stderr(SafeStream(sys.stderr)):
        try:
            status = _exit_status(sys.argv[1:] if arguments is None else arguments, arguments is None)
        except KeyboardInterrupt:
            status = INTERRUPTED
        output.flush()
        if output.error and not output.is_broken_pipe:
            fault = f"it cannot be written ({output.error.strerror}). Send it somewhere else."
            print(f"Standard output: {fault}", file=sys.stderr)
            return status or BAD_INPUT
    return status
