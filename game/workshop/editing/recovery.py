"""Unsaved work, kept in the user's folder so that it outlasts a crash."""

import os
import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from game.content.errors import BadInput, bad_input
from game.content.folders import user_folder
from game.content.reading import Document
from game.content.writing import delete, write_atomically
from game.workshop.editing.manuscript import Manuscript
from game.workshop.editing.sheet import Sheet, read_sheet

FRESH_FOR = 5.0  # seconds; an editor that is open touches its draft more often than this


class _Draft(BaseModel):
    format: Literal[1] = 1
    path: str | None
    text: str  # that the editor began from
    saved: str | None = None  # the file's text, if it has been saved since
    data: dict[str, Any]
    origins: list[list[int | None]]  # for each side, and then each of its figures, its place in the text


def _ids(sheet: Sheet) -> list[int]:
    return [each for side in sheet.sides for each in (side.id, *(piece.id for piece in side.pieces))]


class Drafter:
    """Writes on a thread, so that a slow disk cannot stall a stroke."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_folder("drafts") / f"{secrets.token_hex(6)}.json"
        self._scribe = ThreadPoolExecutor(1, "drafts")
        self._kept: Sheet | None = None
        self._writing: Future[None] | None = None

    def keep(self, manuscript: Manuscript) -> BadInput | None:
        """Returns why the last try failed, if it did."""
        if self._writing and not self._writing.done():
            return None
        failure = self._writing.exception() if self._writing else None
        sheet, self._writing = manuscript.sheet if manuscript.unsaved else None, None
        if sheet is None and self._kept:
            self._writing = self._scribe.submit(delete, self.path)
        elif sheet and sheet is not self._kept:
            self._writing = self._scribe.submit(self._write, manuscript, sheet)
        elif sheet:
            with suppress(OSError):
                os.utime(self.path)
        self._kept = sheet
        return failure if isinstance(failure, BadInput) else None

    def _write(self, manuscript: Manuscript, sheet: Sheet) -> None:
        places = {each: place for place, each in enumerate(_ids(manuscript.first))}
        draft = _Draft(
            path=str(manuscript.path.absolute()) if manuscript.path else None,
            text=manuscript.first_text,
            saved=None if manuscript.on_disk == manuscript.first_text else manuscript.on_disk,
            data=sheet.data(),
            origins=[[places.get(side.id), *(places.get(p.id) for p in side.pieces)] for side in sheet.sides],
        )
        write_atomically(self.path, draft.model_dump_json().encode())

    def settle(self) -> None:
        if self._writing:
            self._writing.exception()

    def discard(self) -> None:
        self.settle()
        self._kept = None
        with suppress(BadInput):
            delete(self.path)


def abandoned(now: float) -> list[Path]:
    """Drafts that no open editor is keeping, the latest first."""
    ages = {}
    for path in user_folder("drafts").glob("*.json"):
        with suppress(OSError):
            ages[path] = now - path.stat().st_mtime
    return sorted((path for path, age in ages.items() if abs(age) > FRESH_FOR), key=lambda path: ages[path])


def recovered(path: Path) -> Manuscript:
    """One undo goes back to the file that the lost work began from."""
    try:
        draft = _Draft.model_validate_json(path.read_bytes())
        manuscript = Manuscript(draft.text, Path(draft.path) if draft.path else None)
        sheet, ids = read_sheet(Document.of(draft.data, str(path))), _ids(manuscript.first)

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
