"""The recovery file of an editor's document: what the scenario and campaign editors share."""

import os
from abc import ABC, abstractmethod
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel

from game.content.files.errors import BadInput, bad_input, printable
from game.editing.draft_writer import DraftWriter
from game.editing.edited_file import EditedFile

Doc = TypeVar("Doc", bound=EditedFile[Any])
_MAX_TITLE = 80


class UnsavedDocument(BaseModel):
    format: Literal[1] = 1
    path: str | None
    text: str  # the original text
    saved: str | None = None  # the file's text, if it has been saved since

    @property
    @abstractmethod
    def title(self) -> str: ...


class DocumentWriter(DraftWriter, ABC, Generic[Doc]):
    contents_class: ClassVar[type[UnsavedDocument]]

    @abstractmethod
    def _draft_fields(self, document: Doc, draft: Any) -> dict[str, Any]:
        """What `contents_class` adds. It runs in the writer's thread, so the document may have moved on."""

    @classmethod
    @abstractmethod
    def _restored(cls, contents: Any, source: str) -> tuple[Doc, Any]:
        """The document as it was opened, and the unsaved draft."""

    def update(self, document: Doc) -> BadInput | None:
        """Write the unsaved draft, or delete the file if there is none. Returns the last write's error."""
        draft = document.draft
        return self.keep(draft if document.unsaved else None, partial(self._contents, document, draft))

    def _contents(self, document: Doc, draft: object) -> UnsavedDocument:
        return self.contents_class(
            path=str(document.path.absolute()) if document.path else None,
            text=document.original_text,
            saved=None if document.saved_text == document.original_text else document.saved_text,
            **self._draft_fields(document, draft),
        )

    @classmethod
    def recoverable(cls, of: Path | None = None) -> list[tuple[Path, str]]:
        """The abandoned files, newest first, with their titles: all, or only those `of` one document."""
        found = ((file, *cls.title_and_path(file)) for file in cls.abandoned())
        return [(file, title) for file, title, path in found if not of or path == os.path.realpath(of)]

    @classmethod
    def title_and_path(cls, file: Path) -> tuple[str, str | None]:
        """Of the document that it holds. The title is empty if it cannot be read."""
        with suppress(OSError, ValueError):
            contents = cls.contents_class.model_validate_json(file.read_bytes())
            return printable(contents.title)[:_MAX_TITLE], contents.path and os.path.realpath(contents.path)
        return "", None

    @classmethod
    def recover(cls, file: Path) -> Doc:
        """The recovered work is one edit, so an undo goes back to the original text."""
        try:
            contents = cls.contents_class.model_validate_json(file.read_bytes())
            document, draft = cls._restored(contents, str(file))
        except (OSError, ValueError, IndexError):
            fault = "this draft is damaged or from a newer game. Update, or discard it."
            raise bad_input(str(file), "", fault) from None
        if contents.saved is not None:
            document.set_saved_text(contents.saved)
        document.change("the recovered work", draft)
        return document
