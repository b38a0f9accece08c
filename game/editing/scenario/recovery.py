"""Recovery files: unsaved drafts, kept in the user's folder so that they survive a crash."""

import os
import secrets
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel

from game.content.files.errors import BadInput, bad_input, printable
from game.content.files.file_kinds import DRAFT
from game.content.files.folders import user_folder
from game.content.files.toml_reader import TomlFile
from game.content.files.writing import UserFile
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.draft import DraftSide, ScenarioDraft, read_draft


class _RecoveryFile(BaseModel):
    format: Literal[1] = 1
    path: str | None
    text: str  # the original text
    saved: str | None = None  # the file's text, if it has been saved since
    data: dict[str, Any]
    origins: list[list[int | None]]  # for each side and then its figures, the index in the original's `_ids`


def _ids(sides: Iterable[DraftSide]) -> list[int]:
    return [each for side in sides for each in (side.id, *(figure.id for figure in side.figures))]


def _owner_lock(path: Path) -> FileLock:
    """An open editor holds this lock. The operating system frees it when the editor exits or crashes."""
    return FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)


class RecoveryWriter:
    """Writes a recovery file on a thread, so that a slow disk cannot stall the editor."""

    def __init__(self) -> None:
        self._use_file(UserFile(user_folder("drafts") / f"{secrets.token_hex(6)}.json", DRAFT))
        self._executor = ThreadPoolExecutor(1, "drafts")
        self._written: ScenarioDraft | None = None
        self._writing: Future[None] | None = None

    @classmethod
    def take_over(cls, path: Path) -> "RecoveryWriter":
        """Continue an abandoned recovery file."""
        writer = cls()
        writer._use_file(UserFile.seen(path, DRAFT))
        try:
            writer._acquire_lock()
        except Timeout:
            fault = "another window has recovered this work. Go on with it there."
            raise bad_input(str(path), "", fault) from None
        return writer

    def _use_file(self, file: UserFile) -> None:
        self._file, self.path, self._lock = file, file.path, _owner_lock(file.path)

    def _acquire_lock(self) -> None:
        try:
            if not self._lock.is_locked:
                self._lock.acquire()
        except Timeout:
            raise
        except OSError:
            pass  # the folder is not writable, which the write will report

    def update(self, document: ScenarioDocument) -> BadInput | None:
        """Write the unsaved draft, or delete the file if there is none. Returns the last write's error."""
        if self._writing and not self._writing.done():
            return None
        failure = self._writing.exception() if self._writing else None
        draft = document.draft if document.unsaved else None
        self._writing = None
        if draft is None and self._written:
            self._writing = self._executor.submit(self._delete)
        elif draft and draft is not self._written:
            self._writing = self._executor.submit(self._write, document, draft)
        self._written = draft
        return failure if isinstance(failure, BadInput) else None

    def _write(self, document: ScenarioDocument, draft: ScenarioDraft) -> None:
        indices = {each: index for index, each in enumerate(_ids(document.original.sides))}
        contents = _RecoveryFile(
            path=str(document.path.absolute()) if document.path else None,
            text=document.original_text,
            saved=None if document.saved_text == document.original_text else document.saved_text,
            data=draft.data(),
            origins=[list(map(indices.get, _ids([side]))) for side in draft.sides],
        )
        self._acquire_lock()
        self._file.write(contents.model_dump_json().encode())

    def wait(self) -> None:
        if self._writing:
            self._writing.exception()

    def release(self) -> None:
        """Leave the file for the next editor to recover."""
        self.wait()
        self._lock.release()

    def discard(self) -> None:
        self.wait()
        self._written = None
        with suppress(BadInput):
            self._delete()

    def _delete(self) -> None:
        self._file.delete()
        self._lock.release()
        UserFile.seen(Path(self._lock.lock_file), DRAFT).delete()


def abandoned_drafts(of: Path | None = None) -> list[Path]:
    """Recovery files that no open editor holds, newest first: all, or only those `of` one scenario."""
    times = {}
    for path in user_folder("drafts").glob("*.json"):
        with suppress(OSError), _owner_lock(path):
            if not of or _scenario_file(path) == os.path.realpath(of):
                times[path] = path.stat().st_mtime
    return sorted(times, key=lambda path: -times[path])


def _scenario_file(path: Path) -> str | None:
    with suppress(ValueError):
        scenario = _RecoveryFile.model_validate_json(path.read_bytes()).path
        return scenario and os.path.realpath(scenario)
    return None


def title_of(path: Path) -> str:
    """Empty if the file cannot be read."""
    with suppress(OSError, ValueError):
        return printable(str(_RecoveryFile.model_validate_json(path.read_bytes()).data.get("name", "")))[:80]
    return ""


def recover_document(path: Path) -> ScenarioDocument:
    """The recovered work is one edit, so an undo goes back to the original text."""
    try:
        contents = _RecoveryFile.model_validate_json(path.read_bytes())
        document = ScenarioDocument(contents.text, Path(contents.path) if contents.path else None)
        draft, ids = read_draft(TomlFile.from_data(contents.data, str(path))), _ids(document.original.sides)

        def with_original_id(item: Any, index: int | None) -> Any:
            return item if index is None else replace(item, id=ids[index])

        sides = []
        for side, (index, *indices) in zip(draft.sides, contents.origins, strict=True):
            figures = tuple(with_original_id(*each) for each in zip(side.figures, indices, strict=True))
            sides.append(with_original_id(replace(side, figures=figures), index))
    except (OSError, ValueError, IndexError):
        fault = "this draft is damaged or from a newer game. Update, or discard it."
        raise bad_input(str(path), "", fault) from None
    if contents.saved is not None:
        document.set_saved_text(contents.saved)
    document.change("the recovered work", replace(draft, sides=tuple(sides)))
    return document
