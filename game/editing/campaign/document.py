"""A campaign that is open in the editor, and its folder."""

import os
from collections.abc import Mapping
from pathlib import Path

from game.content.campaign.bundle import (
    USUAL_NAME,
    CampaignBundle,
    campaign_file_in,
    folder_bundle,
    read_bundle,
)
from game.content.campaign.form import MAX_BATTLES
from game.content.campaign.listing import campaign_folder
from game.content.files.errors import bad_input
from game.content.files.file_kinds import CAMPAIGN, CAMPAIGN_ZIP, PICTURE, SCENARIO
from game.content.files.file_names import unused_path
from game.content.files.folders import CAMPAIGNS
from game.content.files.toml_reader import TomlFile, read_text
from game.content.files.writing import Overwrite, UserFile
from game.editing.campaign import to_toml
from game.editing.campaign.draft import STORY_TABLES, CampaignDraft, blank_campaign, read_campaign_draft
from game.editing.edited_file import EditedFile

_MAX_CARDS = 2 * MAX_BATTLES  # a file that is somewhat over the limits still opens, to be mended


class CampaignDocument(EditedFile[CampaignDraft]):
    kind = CAMPAIGN

    def __init__(self, text: str | None = None, path: Path | None = None) -> None:
        """With no path it has never been saved, and with no text it is a new story."""
        original, source = (
            to_toml.dump(blank_campaign()) if text is None else text,
            str(path or "the campaign"),
        )
        draft = read_campaign_draft(TomlFile(original, source))
        if sum(len(draft.ids(each)) for each in STORY_TABLES) > _MAX_CARDS:
            raise bad_input(
                source, "", f"it has far more than the limit of {MAX_BATTLES} battles. Remove some."
            )
        super().__init__(draft, original, path, text is None)

    @classmethod
    def open(cls, path: Path) -> "CampaignDocument":
        """`path` is a campaign's file, its folder or its zip. A zip is unpacked into a folder of its own."""
        if os.path.isdir(path):  # noqa: PTH112 (never raises)
            path = campaign_file_in(path)
        elif path.suffix.casefold() == ".zip":
            bundle = cls.check_opens(path)
            path = unused_path(campaign_folder(), path.stem, "") / bundle.main
            _write_files(path.parent, bundle.texts, bundle.pictures)
        return cls(read_text(path), path.absolute())

    @classmethod
    def check_opens(cls, path: Path) -> CampaignBundle:
        """Raises BadInput if `open` would. Nothing is unpacked."""
        bundle = read_bundle(path)
        cls(bundle.texts[bundle.main], Path(bundle.source(bundle.main)))
        return bundle

    @property
    def name(self) -> str:
        return str(self.draft.get(("name",), "Untitled"))

    @property
    def is_shipped(self) -> bool:
        return bool(self.path and self.path.resolve().is_relative_to(CAMPAIGNS.resolve()))

    @property
    def has_own_folder(self) -> bool:
        """Whether files may be added beside it."""
        return bool(self.path) and not self.is_shipped

    @property
    def file_path(self) -> Path:
        """One that has never been saved is given a place that holds no files."""
        return self.path or campaign_folder() / ".unsaved" / USUAL_NAME

    @property
    def folder(self) -> Path:
        return self.file_path.parent

    def path_for_copy(self, name: str) -> Path:
        return unused_path(campaign_folder(), name, "") / self.file_path.name

    def text(self) -> str:
        return to_toml.rewrite(self.draft, self.original, self.original_text)

    def bundle(self) -> CampaignBundle:
        return folder_bundle(self.file_path, self.text())

    def save(self, path: Path, confirmed: bool = False) -> Path | None:
        """In another folder it takes its files along, with those that an undo would need."""
        overwrite, backup = Overwrite.ANYTHING_AND_KEEP if confirmed else Overwrite.NOTHING, None
        (file, untouched), text = self._file_to_write(path, overwrite), self.text()
        if path.parent != self.folder:
            old, new = (folder_bundle(self.file_path, each) for each in (self.original_text, text))
            texts = {name: each for name, each in {**old.texts, **new.texts}.items() if name != new.main}
            _write_files(path.parent, texts, {**old.pictures, **new.pictures})
        if not (untouched and text == self.saved_text):
            backup = self._write_text(file, text, overwrite)
        self._mark_saved(file)
        return backup

    def write_zip(self, path: Path, confirmed: bool = False) -> None:
        """Raises Conflict if the file exists, unless `confirmed`."""
        overwrite = Overwrite.ANYTHING_AND_KEEP if confirmed else Overwrite.NOTHING
        UserFile(path, CAMPAIGN_ZIP).write(self.bundle().to_zip(), overwrite)


def _write_files(folder: Path, texts: Mapping[str, str], pictures: Mapping[str, bytes]) -> None:
    files = [(UserFile(folder / name, SCENARIO), text.encode()) for name, text in texts.items()]
    files += [(UserFile(folder / name, PICTURE), data) for name, data in pictures.items()]
    for file, _ in files:  # so that one name that will not do leaves no half of a campaign
        file.check()
    for file, data in files:
        file.write(data)
