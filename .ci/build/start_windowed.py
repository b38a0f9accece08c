"""The built program for a double click. It has no terminal, so a failure is shown in a message box."""

import io
import traceback
from contextlib import redirect_stderr, redirect_stdout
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
    import pygame

    pygame.display.message_box(
        "Telling Blow", "\n".join(errors.getvalue().splitlines()[-_MAX_LINES:]), "error"
    )
    return 1


raise SystemExit(run())
