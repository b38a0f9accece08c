"""An export that is made in another process, so that the window's frames go on."""

import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from game.content.files.errors import BadInput, bad_input
from game.content.files.writing import Overwrite, UserFile
from game.content.scenario.scenario import Scenario
from game.window.export.export_bytes import ExportContents, export_contents
from game.window.export.options import ExportOptions
from game.workers.process_setup import ChildProcess, Pipe

_POLL_SECONDS = 0.03  # between checks for cancellation


class _Cancelled(Exception):
    pass


class BackgroundExport(threading.Thread):
    """Once it has ended, it has an `error`, or else has written the file, unless it was cancelled.

    A pool's task could not report its progress, so this has a process of its own.
    """

    def __init__(
        self,
        scenario: Scenario,
        options: ExportOptions,
        file: UserFile,
        overwrite: Overwrite,
        in_process: bool,
    ) -> None:
        """With `in_process`, this thread does the painting itself."""
        super().__init__(name="export")  # not a daemon, so the game does not end in the middle of a write
        self._scenario, self._options, self._overwrite = scenario, options, overwrite
        self.file, self._in_process = file, in_process
        self.done = 0.0  # from 0 to 1
        self.error: BadInput | None = None
        self.warnings: tuple[str, ...] = ()
        self.backup: Path | None = None
        self.is_writing = self._cancelled = False
        self._lock = threading.Lock()

    def cancel(self) -> bool:
        """False if it is too late, because the file is being written."""
        with self._lock:
            self._cancelled = not self.is_writing
            return self._cancelled

    def run(self) -> None:
        try:
            contents = self._made_here() if self._in_process else self._made_in_child()
            with self._lock:
                self._report(1)
                self.is_writing = True
            self.warnings, self.backup = contents.warnings, self.file.write(contents.data, self._overwrite)
        except _Cancelled:
            pass
        except BadInput as error:
            self.error = error
        except Exception as error:  # such as a child that ran out of memory
            fault = f"it could not be made ({type(error).__name__}). `telling-blow export` may say more."
            self.error = bad_input(self.file.path, "", fault)

    def _report(self, done: float) -> None:
        if self._cancelled or not threading.main_thread().is_alive():
            raise _Cancelled
        self.done = done

    def _made_here(self) -> ExportContents:
        return export_contents(self._scenario, self._options, self._report)

    def _made_in_child(self) -> ExportContents:
        with closing(ChildProcess(_serve)) as child:
            while True:
                message = child.pipe.recv() if child.poll(_POLL_SECONDS) else self.done
                if isinstance(message, ExportContents):
                    return replace(message, data=child.pipe.recv_bytes())
                if message is None:  # it has started, so a long message cannot block for ever
                    child.pipe.send((self._scenario, self._options))
                else:
                    self._report(message)


def _serve(pipe: Pipe) -> None:
    pipe.send(None)
    scenario, options = pipe.recv()
    contents = export_contents(scenario, options, pipe.send)
    pipe.send(replace(contents, data=b""))
    pipe.send_bytes(contents.data)  # pickling would copy it in both processes
