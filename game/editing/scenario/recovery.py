"""The recovery file of a scenario that is being edited."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from game.content.files.errors import BadInput, bad_input, printable
from game.content.files.toml_reader import TomlFile
from game.editing.draft_writer import DraftWriter
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.draft import DraftSide, ScenarioDraft, read_draft


class _UnsavedScenario(BaseModel):
    format: Literal[1] = 1
    path: str | None
    text: str  # the original text
    saved: str | None = None  # the file's text, if it has been saved since
    data: dict[str, Any]
    origins: list[list[int | None]]  # for each side and then its figures, the index in the original's `_ids`


def _ids(sides: Iterable[DraftSide]) -> list[int]:
    return [each for side in sides for each in (side.id, *(figure.id for figure in side.figures))]


class RecoveryWriter(DraftWriter):
    def update(self, document: ScenarioDocument) -> BadInput | None:
        """Write the unsaved draft, or delete the file if there is none. Returns the last write's error."""
        draft = document.draft
        return self.keep(draft if document.unsaved else None, partial(_contents, document, draft))


def _contents(document: ScenarioDocument, draft: ScenarioDraft) -> BaseModel:
    indices = {each: index for index, each in enumerate(_ids(document.original.sides))}
    return _UnsavedScenario(
        path=str(document.path.absolute()) if document.path else None,
        text=document.original_text,
        saved=None if document.saved_text == document.original_text else document.saved_text,
        data=draft.data(),
        origins=[list(map(indices.get, _ids([side]))) for side in draft.sides],
    )


def abandoned_drafts(of: Path | None = None) -> list[Path]:
    """Recovery files that no open editor holds, newest first: all, or only those `of` one scenario."""
    files = RecoveryWriter.abandoned()
    return [path for path in files if not of or _scenario_file(path) == os.path.realpath(of)]


def _scenario_file(path: Path) -> str | None:
    with suppress(OSError, ValueError):
        scenario = _UnsavedScenario.model_validate_json(path.read_bytes()).path
        return scenario and os.path.realpath(scenario)
    return None


def title_of(path: Path) -> str:
    """Empty if the file cannot be read."""
    with suppress(OSError, ValueError):
        return printable(str(_UnsavedScenario.model_validate_json(path.read_bytes()).data.get("name", "")))[
            :80
        ]
    return ""


def recover_document(path: Path) -> ScenarioDocument:
    """The recovered work is one edit, so an undo goes back to the original text."""
    try:
        contents = _UnsavedScenario.model_validate_json(path.read_bytes())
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
