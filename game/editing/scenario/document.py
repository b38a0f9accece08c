"""A scenario that is open in the editor: its draft, its undo history and its file."""

from collections import deque
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.content.files.decoding import decode
from game.content.files.errors import BadInput, bad_input
from game.content.files.file_kinds import PICTURE, SCENARIO
from game.content.files.folders import SCENARIOS, user_folder
from game.content.files.picture_paths import picture_path
from game.content.files.toml_reader import TomlFile, read_text
from game.content.files.writing import Overwrite, UserFile
from game.editing.definitions import library_rows_for, with_pictures_copied
from game.editing.scenario import goal_targets, to_toml
from game.editing.scenario.draft import ScenarioDraft, blank_draft, read_draft

MAX_UNDO_STEPS = 2000
_LINE_END_SEARCH = 2**16  # bytes


class UndoStep(NamedTuple):
    name: str
    draft: ScenarioDraft  # restored when this step is undone or redone


class ScenarioDocument:
    def __init__(self, text: str | None = None, path: Path | None = None) -> None:
        """With no path it has never been saved, and with no text it is a blank map."""
        self.path = path
        self.original_text = to_toml.dump(blank_draft()) if text is None else text
        draft = read_draft(TomlFile(self.original_text, str(path or "the scenario")))
        self.original = self.draft = goal_targets.retarget(draft)
        self._file = UserFile(path, SCENARIO) if path else None
        self._saved = self.draft if path or text is None else None
        self.saved_text = text if path else None
        self._undo_stack: deque[UndoStep] = deque(maxlen=MAX_UNDO_STEPS)
        self._redo_stack: list[UndoStep] = []
        self._merge_key: object = None

    @classmethod
    def open(cls, path: Path) -> "ScenarioDocument":
        return cls(read_text(path), path)

    @property
    def is_shipped(self) -> bool:
        return bool(self.path and self.path.resolve().parent == SCENARIOS.resolve())

    @property
    def folder(self) -> Path:
        """Where its pictures are. A shipped scenario is never overwritten, so its copy goes in the user's."""
        return self.path.parent if self.path and not self.is_shipped else user_folder("scenarios")

    def set_saved_text(self, text: str) -> None:
        """Record that the file now holds `text` instead of the original text."""
        self.saved_text, self._saved = text, None

    def change(self, name: str, draft: ScenarioDraft, merge_key: object = None) -> None:
        """Every edit goes through here. Consecutive edits with one `merge_key` are undone together."""
        if draft == self.draft:
            return
        if draft.sides is not self.draft.sides or draft.keys is not self.draft.keys:
            draft = goal_targets.retarget(draft)
        if merge_key is None or merge_key != self._merge_key:
            self._undo_stack.append(UndoStep(name, self.draft))
        elif draft == self._undo_stack[-1].draft:  # the merged edits cancel out
            self._undo_stack.pop()
            merge_key = None
        self.draft, self._merge_key, self._redo_stack = draft, merge_key, []

    def draft_before(self, merge_key: object) -> ScenarioDraft:
        """The draft that an undo would restore after a change with this `merge_key`."""
        merges = merge_key is not None and merge_key == self._merge_key
        return self._undo_stack[-1].draft if merges else self.draft

    @property
    def undo_name(self) -> str | None:
        return self._undo_stack[-1].name if self._undo_stack else None

    @property
    def redo_name(self) -> str | None:
        return self._redo_stack[-1].name if self._redo_stack else None

    def undo(self) -> None:
        if self._undo_stack:
            self._redo_stack.append(self._restore(self._undo_stack.pop()))

    def redo(self) -> None:
        if self._redo_stack:
            self._undo_stack.append(self._restore(self._redo_stack.pop()))

    def _restore(self, step: UndoStep) -> UndoStep:
        reverse, self.draft, self._merge_key = UndoStep(step.name, self.draft), step.draft, None
        return reverse

    @property
    def unsaved(self) -> bool:
        return self.draft is not self._saved and self.draft != self._saved

    def text(self) -> str:
        return to_toml.rewrite(self.draft, self.original, self.original_text)

    def save(self, path: Path, confirmed: bool = False) -> Path | None:
        """Returns the backup of the file's old contents.

        Raises Conflict if the file is not the version that was opened or saved here, unless `confirmed`.
        """
        file = self._file if self._file and self._file.path == path else UserFile(path, SCENARIO)
        untouched = file is self._file and file.expect_text(self.saved_text or "")
        overwrite, backup = Overwrite.ANYTHING_AND_KEEP if confirmed else Overwrite.NOTHING, None
        if not untouched:
            file.check(overwrite)
        draft = self._self_contained(path.parent)
        text = to_toml.rewrite(draft, self.original, self.original_text)
        try:
            read_draft(TomlFile(text, ""))
        except BadInput:
            fault = "it could not be opened again as it is. Mend its problems first."
            raise bad_input(str(path), "", fault) from None
        if not (untouched and text == self.saved_text):
            file.check(overwrite)
            self._copy_picture(path.parent)
            line_end = "\r\n" if b"\r\n" in (_read_bytes(path, _LINE_END_SEARCH) or b"") else "\n"
            data = text.replace("\n", line_end).encode()
            backup, self.saved_text = file.write(data, overwrite), decode(data)[0]
        self.change("copying in the library's definitions", draft)
        self.path, self._file, self._saved = path, file, self.draft
        return backup

    def _self_contained(self, folder: Path) -> ScenarioDraft:
        """The draft with the library's definitions that it uses. Its tokens are copied to `folder`."""
        draft = self.draft
        if folder != self.folder:
            draft = draft.with_keys(with_pictures_copied(draft.keys, self.folder, folder)).change_figures(
                lambda figure: replace(figure, keys=with_pictures_copied(figure.keys, self.folder, folder))
            )
        borrowed = library_rows_for(draft.data(), folder)
        return draft.with_keys(
            {table: {**draft.keys.get(table, {}), **rows} for table, rows in borrowed.items()}
        )

    def _copy_picture(self, folder: Path) -> None:
        """A scenario reads its picture only from its own folder, so a save elsewhere copies it."""
        name = self.draft.map_keys.get("picture")
        if not name or not self.path:
            return
        try:
            source, target = picture_path(self.path.parent, name), picture_path(folder, name)
        except ValueError:
            return  # the problem list reports the bad name
        if (picture := _read_bytes(source)) is None or picture == (existing := _read_bytes(target)):
            return
        if existing is not None:
            fault = "another picture of this name is there. Save the scenario in another folder."
            raise bad_input(str(target), "", fault)
        UserFile(target, PICTURE).write(picture)


def _read_bytes(path: Path, limit: int = -1) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(limit)
    except FileNotFoundError:
        return None
    except OSError as error:
        fault = f"it cannot be read ({error.strerror}). Choose another name."
        raise bad_input(str(path), "", fault) from None
