"""The base class of an editor's documents: a draft, its undo history and its file."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from game.content.files.decoding import decode
from game.content.files.errors import bad_input
from game.content.files.file_kinds import FileKind
from game.content.files.writing import Overwrite, UserFile

D = TypeVar("D")  # an immutable draft
MAX_UNDO_STEPS = 2000
_LINE_END_SEARCH = 2**16  # bytes


class EditedFile(ABC, Generic[D]):
    kind: FileKind

    def __init__(self, draft: D, text: str, path: Path | None, is_blank: bool) -> None:
        """`draft` was read from `text`. With no path it has never been saved."""
        self.path, self.original_text = path, text
        self.original = self.draft = draft
        self._file = UserFile(path, self.kind) if path else None
        self._saved = draft if path or is_blank else None
        self.saved_text = text if path else None
        self._undo_stack: deque[tuple[str, D]] = deque(maxlen=MAX_UNDO_STEPS)  # each step's name and draft
        self._redo_stack: list[tuple[str, D]] = []
        self._merge_key: object = None

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def is_shipped(self) -> bool: ...

    @abstractmethod
    def save(self, path: Path, confirmed: bool = False) -> Path | None:
        """Returns the backup of the file's old contents.

        Raises Conflict if the file is not the version that was opened or saved here, unless `confirmed`.
        """

    def set_saved_text(self, text: str) -> None:
        """Record that the file now holds `text` instead of the original text."""
        self.saved_text, self._saved = text, None

    def change(self, name: str, draft: D, merge_key: object = None) -> None:
        """Every edit goes through here. Consecutive edits with one `merge_key` are undone together."""
        if draft == self.draft:
            return
        if merge_key is None or merge_key != self._merge_key:
            self._undo_stack.append((name, self.draft))
        elif draft == self._undo_stack[-1][1]:  # the merged edits cancel out
            self._undo_stack.pop()
            merge_key = None
        self.draft, self._merge_key, self._redo_stack = draft, merge_key, []

    def draft_before(self, merge_key: object) -> D:
        """The draft that an undo would restore after a change with this `merge_key`."""
        merges = merge_key is not None and merge_key == self._merge_key
        return self._undo_stack[-1][1] if merges else self.draft

    def _change_every_draft(self, change: Callable[[D], D]) -> None:
        """For what no undo may take back: it applies to the present draft and to the whole history."""
        self.draft = change(self.draft)
        self._undo_stack = deque(((name, change(each)) for name, each in self._undo_stack), MAX_UNDO_STEPS)
        self._redo_stack = [(name, change(each)) for name, each in self._redo_stack]

    @property
    def undo_name(self) -> str | None:
        return self._undo_stack[-1][0] if self._undo_stack else None

    @property
    def redo_name(self) -> str | None:
        return self._redo_stack[-1][0] if self._redo_stack else None

    def undo(self) -> None:
        if self._undo_stack:
            self._redo_stack.append(self._restore(*self._undo_stack.pop()))

    def redo(self) -> None:
        if self._redo_stack:
            self._undo_stack.append(self._restore(*self._redo_stack.pop()))

    def _restore(self, name: str, draft: D) -> tuple[str, D]:
        reverse, self.draft, self._merge_key = (name, self.draft), draft, None
        return reverse

    @property
    def unsaved(self) -> bool:
        return self.draft is not self._saved and self.draft != self._saved

    def _file_to_write(self, path: Path, overwrite: Overwrite) -> tuple[UserFile, bool]:
        """Also returns whether it is as it was last opened or saved here. Raises Conflict."""
        file = self._file if self._file and self._file.path == path else UserFile(path, self.kind)
        untouched = file is self._file and file.expect_text(self.saved_text or "")
        if not untouched:
            file.check(overwrite)
        return file, untouched

    def _write_text(self, file: UserFile, text: str, overwrite: Overwrite) -> Path | None:
        """The file keeps its kind of line ending. Returns its backup."""
        line_end = "\r\n" if b"\r\n" in (bytes_if_there(file.path, _LINE_END_SEARCH) or b"") else "\n"
        data = text.replace("\n", line_end).encode()
        backup, self.saved_text = file.write(data, overwrite), decode(data)[0]
        return backup

    def _mark_saved(self, file: UserFile) -> None:
        self.path, self._file, self._saved = file.path, file, self.draft


def bytes_if_there(path: Path, limit: int = -1) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(limit)
    except FileNotFoundError:
        return None
    except OSError as error:
        fault = f"it cannot be read ({error.strerror}). Choose another name."
        raise bad_input(str(path), "", fault) from None
