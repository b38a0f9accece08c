"""A scenario that is open in the editor: its draft, its undo history and its file."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.content.files.errors import BadInput, bad_input
from game.content.files.file_kinds import PICTURE, SCENARIO
from game.content.files.folders import CAMPAIGNS, SCENARIOS, user_folder
from game.content.files.picture_paths import picture_path
from game.content.files.toml_reader import TomlFile, read_text
from game.content.files.writing import Overwrite, UserFile
from game.content.scenario.map_picture import MapPicture
from game.editing.definitions import library_rows_for, picture_names, with_pictures_copied
from game.editing.edited_file import EditedFile, bytes_if_there
from game.editing.scenario import goal_targets, to_toml
from game.editing.scenario.draft import ScenarioDraft, blank_draft, read_draft
from game.editing.scenario.picture_fit import picture_area


class _PictureCopy(NamedTuple):
    old_name: str
    name: str  # which has a number if another picture has the old one
    path: Path
    data: bytes

    def renamed(self, draft: ScenarioDraft) -> ScenarioDraft:
        is_renamed = draft.map_keys.get("picture") == self.old_name != self.name
        return draft.with_map_keys({"picture": self.name}) if is_renamed else draft


class ScenarioDocument(EditedFile[ScenarioDraft]):
    kind = SCENARIO

    def __init__(self, text: str | None = None, path: Path | None = None) -> None:
        """With no path it has never been saved, and with no text it is a blank map."""
        original = to_toml.dump(blank_draft()) if text is None else text
        draft = read_draft(TomlFile(original, str(path or "the scenario")))
        super().__init__(goal_targets.retarget(draft), original, path, text is None)

    @classmethod
    def open(cls, path: Path) -> "ScenarioDocument":
        return cls(read_text(path), path)

    @property
    def is_shipped(self) -> bool:
        folder = self.path.resolve().parent if self.path else None
        return bool(folder and (folder == SCENARIOS.resolve() or folder.is_relative_to(CAMPAIGNS.resolve())))

    @property
    def folder(self) -> Path:
        """Where its pictures are. A shipped scenario is never overwritten, so its copy goes in the user's."""
        return self.path.parent if self.path and not self.is_shipped else user_folder("scenarios")

    @property
    def picture(self) -> MapPicture | None:
        with suppress(ValueError):  # the problem list reports a bad name
            if self.path and (name := self.draft.map_keys.get("picture")):
                return MapPicture(str(picture_path(self.path.parent, name)), picture_area(self.draft))
        return None

    @property
    def name(self) -> str:
        return str(self.draft.keys.get("name", "Untitled"))

    def change(self, name: str, draft: ScenarioDraft, merge_key: object = None) -> None:
        if draft != self.draft and (draft.sides is not self.draft.sides or draft.keys is not self.draft.keys):
            draft = goal_targets.retarget(draft)
        super().change(name, draft, merge_key)

    def text(self) -> str:
        return to_toml.rewrite(self.draft, self.original, self.original_text)

    def save(self, path: Path, confirmed: bool = False) -> Path | None:
        overwrite, backup = Overwrite.ANYTHING_AND_KEEP if confirmed else Overwrite.NOTHING, None
        file, untouched = self._file_to_write(path, overwrite)
        draft = self._self_contained(path.parent)
        if picture := self._picture_copy(path.parent):
            draft = picture.renamed(draft)
        text = to_toml.rewrite(draft, self.original, self.original_text)
        try:
            read_draft(TomlFile(text, ""))
        except BadInput:
            fault = "it could not be opened again as it is. Mend its problems first."
            raise bad_input(str(path), "", fault) from None
        if not (untouched and text == self.saved_text):
            file.check(overwrite)
            if picture and not picture.path.exists():
                UserFile(picture.path, PICTURE).write(picture.data)
            backup = self._write_text(file, text, overwrite)
        if picture:
            self._change_every_draft(picture.renamed)
        self.change("copying in the library's definitions", draft)
        self._mark_saved(file)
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

    def _picture_copy(self, folder: Path) -> _PictureCopy | None:
        """A scenario reads its picture only from its own folder, so a save elsewhere copies it."""
        picture, name = self.picture, self.draft.map_keys.get("picture", "")
        if not picture or not self.path or folder == self.path.parent:
            return None
        if (data := bytes_if_there(Path(picture.path))) is None:
            return None
        for new_name in picture_names(name):
            try:
                target = picture_path(folder, new_name)
            except ValueError as error:
                raise bad_input(folder, "", str(error)) from None
            if bytes_if_there(target) in (None, data):
                break
        return _PictureCopy(name, new_name, target, data)
