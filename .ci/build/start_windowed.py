"""The built program for a double click. It has no terminal, so a failure is shown in a message box."""

import io
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from multiprocessing import freeze_support

freeze_support()  # a worker is this program started again, and never returns from here

_MAX_LINES = 25


def run() -> int:
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
        try:
            from game.cli import BAD_INPUT, main

            # After any other status, the player has seen the game's own crash screen, or pressed Ctrl-C.
            if (status := main()) != BAD_INPUT:
                return status
        except Exception:
            traceback.print_exc()
    message = "\n".join(errors.getvalue().splitlines()[-_MAX_LINES:])
    print(message, file=sys.stderr)  # in case there is a terminal after all, but no display
    import pygame

    with suppress(pygame.error):
        pygame.display.message_box("Telling Blow", message, "error")
    return 1


raise SystemExit(run())
