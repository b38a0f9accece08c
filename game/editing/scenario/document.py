"""A scenario that is open in the editor: its sheet, the way back to every earlier one, and its file."""

from collections import deque
from pathlib import Path
from typing import NamedTuple

from game.content.files.decoding import decode
from game.content.files.errors import BadInput, bad_input
from game.content.files.file_kinds import PICTURE, SCENARIO
from game.content.files.toml_reader import TomlFile, read_text
from game.content.files.writing import Overwrite, UserFile
from game.content.scenario.map_picture import picture_path
from game.editing.scenario import goal_targets, to_toml
from game.editing.scenario.draft import ScenarioDraft, blank, read_sheet

MOST_UNDONE = 2000
_LINE_END_WITHIN = 2**16  # bytes


class Edit(NamedTuple):
    name: str
    sheet: ScenarioDraft  # on the far side of it


class ScenarioDocument:
    def __init__(self, text: str | None = None, path: Path | None = None) -> None:
        """With no path it has never been saved, and with no text it is a blank map."""
        self.path, self.first_text = path, to_toml.fresh(blank()) if text is None else text
        sheet = read_sheet(TomlFile(self.first_text, str(path or "the scenario")))
        self.first = self.sheet = goal_targets.resolved(sheet)
        self._file = UserFile(path, SCENARIO) if path else None
        self._saved = self.sheet if path or text is None else None
        self.on_disk = text if path else None
        self._done: deque[Edit] = deque(maxlen=MOST_UNDONE)
        self._undone: list[Edit] = []
        self._joining: object = None

    @classmethod
    def open(cls, path: Path) -> "ScenarioDocument":
        return cls(read_text(path), path)

    def was_saved_as(self, text: str) -> None:
        """Its file no longer holds the text that it began from."""
        self.on_disk, self._saved = text, None

    def change(self, name: str, sheet: ScenarioDraft, joins: object = None) -> None:
        """Every edit comes through here. Those in a row with the same `joins` are undone as one."""
        if sheet == self.sheet:
            return
        if sheet.sides is not self.sheet.sides or sheet.keys is not self.sheet.keys:
            sheet = goal_targets.resolved(sheet)
        if joins is None or joins != self._joining:
            self._done.append(Edit(name, self.sheet))
        elif sheet == self._done[-1].sheet:  # it has come back to where it began
            self._done.pop()
            joins = None
        self.sheet, self._joining, self._undone = sheet, joins, []

    def base_of(self, joins: object) -> ScenarioDraft:
        """The sheet that an undo would go back to, after a change with this `joins`."""
        return self._done[-1].sheet if joins is not None and joins == self._joining else self.sheet

    @property
    def to_undo(self) -> str | None:
        return self._done[-1].name if self._done else None

    @property
    def to_redo(self) -> str | None:
        return self._undone[-1].name if self._undone else None

    def undo(self) -> None:
        if self._done:
            self._undone.append(self._cross(self._done.pop()))

    def redo(self) -> None:
        if self._undone:
            self._done.append(self._cross(self._undone.pop()))

    def _cross(self, edit: Edit) -> Edit:
        back, self.sheet, self._joining = Edit(edit.name, self.sheet), edit.sheet, None
        return back

    @property
    def unsaved(self) -> bool:
        return self.sheet is not self._saved and self.sheet != self._saved

    def text(self) -> str:
        return to_toml.written(self.sheet, self.first, self.first_text)

    def save(self, path: Path, confirmed: bool = False) -> Path | None:
        """Returns the backup of what the file held.

        Raises Conflict if that is not the version that was opened or saved here, unless its author has
        `confirmed` that it is to be replaced.
        """
        text = self.text()
        if not self._reads_back(text):
            raise bad_input(str(path), "", "it could not be opened again as it is. Mend its problems first.")
        file = self._file if self._file and self._file.path == path else UserFile(path, SCENARIO)
        as_seen = file is self._file and file.expect_text(self.on_disk or "")
        overwrite, backup = Overwrite.ANYTHING_AND_KEEP if confirmed else Overwrite.NOTHING, None
        if not (as_seen and text == self.on_disk):
            file.check(overwrite)
            self._copy_picture(path.parent)
            line_end = "\r\n" if b"\r\n" in (_bytes_of(path, _LINE_END_WITHIN) or b"") else "\n"
            data = text.replace("\n", line_end).encode()
            backup, self.on_disk = file.write(data, overwrite), decode(data)[0]
        self.path, self._file, self._saved = path, file, self.sheet
        return backup

    def _reads_back(self, text: str) -> bool:
        try:
            return bool(read_sheet(TomlFile(text, "")))
        except BadInput:
            return False

    def _copy_picture(self, folder: Path) -> None:
        """A scenario reads a picture only from its own folder, so the picture goes along."""
        name = self.sheet.map_keys.get("picture")
        if not name or not self.path:
            return
        try:
            source, target = picture_path(self.path.parent, name), picture_path(folder, name)
        except ValueError:
            return  # it is listed as a problem
        if (picture := _bytes_of(source)) is None or picture == (there := _bytes_of(target)):
            return
        if there is not None:
            fault = "another picture of this name is there. Save the scenario in another folder."
            raise bad_input(str(target), "", fault)
        UserFile(target, PICTURE).write(picture)


def _bytes_of(path: Path, most: int = -1) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise bad_input(
            str(path), "", f"it cannot be read ({error.strerror}). Choose another name."
        ) from None
