"""The recovery file of a scenario that is being edited."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.content.files.toml_reader import TomlFile
from game.editing.document_recovery import DocumentWriter, UnsavedDocument
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.draft import DraftSide, ScenarioDraft, read_draft


class _UnsavedScenario(UnsavedDocument):
    data: dict[str, Any]
    origins: list[list[int | None]]  # for each side and then its figures, the index in the original's `_ids`

    @property
    def title(self) -> str:
        return str(self.data.get("name", ""))


def _ids(sides: Iterable[DraftSide]) -> list[int]:
    return [each for side in sides for each in (side.id, *(figure.id for figure in side.figures))]


class ScenarioWriter(DocumentWriter[ScenarioDocument]):
    contents_class = _UnsavedScenario

    def _draft_fields(self, document: ScenarioDocument, draft: ScenarioDraft) -> dict[str, Any]:
        indices = {each: index for index, each in enumerate(_ids(document.original.sides))}
        origins = [list(map(indices.get, _ids([side]))) for side in draft.sides]
        return {"data": draft.data(), "origins": origins}

    @classmethod
    def _restored(cls, contents: _UnsavedScenario, source: str) -> tuple[ScenarioDocument, ScenarioDraft]:
        document = ScenarioDocument(contents.text, Path(contents.path) if contents.path else None)
        draft, ids = read_draft(TomlFile.from_data(contents.data, source)), _ids(document.original.sides)

        def with_original_id(item: Any, index: int | None) -> Any:
            return item if index is None else replace(item, id=ids[index])

        sides = []
        for side, (index, *indices) in zip(draft.sides, contents.origins, strict=True):
            figures = tuple(with_original_id(*each) for each in zip(side.figures, indices, strict=True))
            sides.append(with_original_id(replace(side, figures=figures), index))
        return document, replace(draft, sides=tuple(sides))
