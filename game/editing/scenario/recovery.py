"""Unsaved work, kept in the user's folder so that it outlasts a crash."""

import os
import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from game.content.files.errors import BadInput, bad_input, plain
from game.content.files.file_kinds import DRAFT
from game.content.files.folders import user_folder
from game.content.files.toml_reader import TomlFile
from game.content.files.writing import UserFile
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.draft import ScenarioDraft, read_sheet


class _Draft(BaseModel):
    format: Literal[1] = 1
    path: str | None
    text: str  # that the editor began from
    saved: str | None = None  # the file's text, if it has been saved since
    data: dict[str, Any]
    origins: list[list[int | None]]  # for each side, and then each of its figures, its place in the text


def _ids(sheet: ScenarioDraft) -> list[int]:
    return [each for side in sheet.sides for each in (side.id, *(piece.id for piece in side.pieces))]


def _owner_lock(draft: Path) -> FileLock:
    """An open editor holds its draft's lock. The system frees it when the editor ends, however that is."""
    return FileLock(draft.with_suffix(".lock"), timeout=0, thread_local=False)


class Drafter:
    """Writes on a thread, so that a slow disk cannot stall a stroke."""

    def __init__(self) -> None:
        self._own(UserFile(user_folder("drafts") / f"{secrets.token_hex(6)}.json", DRAFT))
        self._scribe = ThreadPoolExecutor(1, "drafts")
        self._kept: ScenarioDraft | None = None
        self._writing: Future[None] | None = None

    @classmethod
    def taking_over(cls, path: Path) -> "Drafter":
        """Of an abandoned draft."""
        drafter = cls()
        drafter._own(UserFile.seen(path, DRAFT))
        try:
            drafter._claim()
        except Timeout:
            raise bad_input(
                str(path), "", "another window has recovered this work. Go on with it there."
            ) from None
        return drafter

    def _own(self, file: UserFile) -> None:
        self._file, self.path, self._lock = file, file.path, _owner_lock(file.path)

    def _claim(self) -> None:
        try:
            if not self._lock.is_locked:
                self._lock.acquire()
        except Timeout:
            raise
        except OSError:
            pass  # the folder cannot be written to, which writing the draft will say

    def keep(self, manuscript: ScenarioDocument) -> BadInput | None:
        """Returns why the last try failed, if it did."""
        if self._writing and not self._writing.done():
            return None
        failure = self._writing.exception() if self._writing else None
        sheet, self._writing = manuscript.sheet if manuscript.unsaved else None, None
        if sheet is None and self._kept:
            self._writing = self._scribe.submit(self._delete)
        elif sheet and sheet is not self._kept:
            self._writing = self._scribe.submit(self._write, manuscript, sheet)
        self._kept = sheet
        return failure if isinstance(failure, BadInput) else None

    def _write(self, manuscript: ScenarioDocument, sheet: ScenarioDraft) -> None:
        places = {each: place for place, each in enumerate(_ids(manuscript.first))}
        draft = _Draft(
            path=str(manuscript.path.absolute()) if manuscript.path else None,
            text=manuscript.first_text,
            saved=None if manuscript.on_disk == manuscript.first_text else manuscript.on_disk,
            data=sheet.data(),
            origins=[[places.get(side.id), *(places.get(p.id) for p in side.pieces)] for side in sheet.sides],
        )
        self._claim()
        self._file.write(draft.model_dump_json().encode())

    def settle(self) -> None:
        if self._writing:
            self._writing.exception()

    def release(self) -> None:
        """Leave the draft for whoever opens the editor next."""
        self.settle()
        self._lock.release()

    def discard(self) -> None:
        self.settle()
        self._kept = None
        with suppress(BadInput):
            self._delete()

    def _delete(self) -> None:
        self._file.delete()
        self._lock.release()
        UserFile.seen(Path(self._lock.lock_file), DRAFT).delete()


def abandoned(of: Path | None = None) -> list[Path]:
    """Drafts that no open editor is keeping, the latest first: all, or only those `of` one file."""
    times = {}
    for path in user_folder("drafts").glob("*.json"):
        with suppress(OSError), _owner_lock(path):
            if not of or _scenario_file(path) == os.path.realpath(of):
                times[path] = path.stat().st_mtime
    return sorted(times, key=lambda path: -times[path])


def _scenario_file(draft: Path) -> str | None:
    with suppress(ValueError):
        path = _Draft.model_validate_json(draft.read_bytes()).path
        return path and os.path.realpath(path)
    return None


def title_of(draft: Path) -> str:
    """Empty if it cannot be read."""
    with suppress(OSError, ValueError):
        return plain(str(_Draft.model_validate_json(draft.read_bytes()).data.get("name", "")))[:80]
    return ""


def recovered(path: Path) -> ScenarioDocument:
    """One undo goes back to the file that the lost work began from."""
    try:
        draft = _Draft.model_validate_json(path.read_bytes())
        manuscript = ScenarioDocument(draft.text, Path(draft.path) if draft.path else None)
        sheet, ids = read_sheet(TomlFile.of(draft.data, str(path))), _ids(manuscript.first)

        def known(thing: Any, place: int | None) -> Any:
            return thing if place is None else replace(thing, id=ids[place])

        sides = []
        for side, (place, *places) in zip(sheet.sides, draft.origins, strict=True):
            pieces = tuple(known(*each) for each in zip(side.pieces, places, strict=True))
            sides.append(replace(known(side, place), pieces=pieces))
    except (OSError, ValidationError, ValueError, IndexError):
        raise bad_input(
            str(path), "", "this draft is damaged or from a newer game. Update, or discard it."
        ) from None
    if draft.saved is not None:
        manuscript.was_saved_as(draft.saved)
    manuscript.change("the recovered work", replace(sheet, sides=tuple(sides)))
    return manuscript
