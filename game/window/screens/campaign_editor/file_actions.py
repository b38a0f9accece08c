"""The campaign editor's file commands: new, open, save, and share as a zip."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from game.content.campaign.bundle import USUAL_NAME
from game.content.campaign.listing import campaign_folder, shipped_campaigns, user_campaign_paths
from game.content.files.errors import BadInput, printable
from game.content.files.file_names import unused_path
from game.content.files.writing import Conflict
from game.editing.campaign.document import CampaignDocument
from game.editing.campaign.named_files import file_title
from game.editing.campaign.recovery import CampaignWriter
from game.window.gui.context import Context
from game.window.gui.dialogs import Picker
from game.window.gui.file_dialog import FileDialog
from game.window.gui.lists import ListItem
from game.window.gui.widgets import Action, Button
from game.window.keys.mac import shortcut_name
from game.window.screens.campaign_editor.name_dialog import NameDialog
from game.window.screens.editor.file_actions_base import FileActionsBase


def _title(path: Path) -> str:
    """A zip is not unpacked for its title."""
    if path.suffix.casefold() == ".toml":
        return file_title(path)
    return file_title(path / USUAL_NAME, path.stem)


class CampaignFileActions(FileActionsBase[CampaignDocument]):
    def __init__(self, context: Context, on_open: Callable[[CampaignDocument], None]) -> None:
        super().__init__(context, CampaignDocument(), on_open, CampaignWriter())

    def buttons(self) -> list[Button]:
        return [
            Button("New", self.new, tip=shortcut_name("N")),
            Button("Open", self.browse, tip=shortcut_name("O")),
            Button("Save", self.save, tip=shortcut_name("S")),
            Button(
                "Save as", self.save_as, tip=f"{shortcut_name('Shift+S')} saves a copy, with all its files."
            ),
        ]

    def new(self) -> None:
        self._confirm_unsaved(lambda: self._set_document(CampaignDocument()))

    def browse(self) -> None:
        dialog = FileDialog(self.context, "Open a campaign", campaign_folder(), (".toml", ".zip"), self.open)
        listed = [(_title(each), each, printable(each.name)) for each in user_campaign_paths()]
        listed += [(file_title(each), each, "shipped") for each in shipped_campaigns().values()]
        entries = [ListItem(Button(name, partial(self.open, path)), note) for name, path, note in listed]
        Picker(
            self.context, "Open a campaign", [*entries, ListItem(Button("Another file…", dialog.show))]
        ).show()

    def open(self, path: Path) -> None:
        self._confirm_unsaved(partial(self._read, path))

    def _read(self, path: Path) -> None:
        try:
            self._set_document(document := CampaignDocument.open(path))
        except BadInput as error:
            self.show_error("It cannot be opened", error)
        else:
            if path.suffix.casefold() == ".zip" and not os.path.isdir(path):  # noqa: PTH112 (never raises)
                self.context.ui.notify(printable(f"The zip is unpacked into {document.folder}."))

    def with_own_folder(self, proceed: Action) -> None:
        if self.document.has_own_folder:
            proceed()
        else:
            self.save_as(proceed)

    def save_as(self, proceed: Action = lambda: None, taken: Path | None = None) -> None:
        document = self.document

        def save(name: str) -> None:
            document.change("its name", document.draft.with_value(("name",), name))
            self._write(proceed, document.path_for_copy(name))

        title = "Name your copy" if document.path else "Name the campaign"
        note = "A shipped campaign is never changed. " * document.is_shipped
        note += "It is saved with all its files in a folder of its own, under “campaigns” in your folder."
        name = f"{document.name[:70]} (copy)" if document.path else document.draft.get(("name",), "")
        NameDialog(self.context, title, note, save, name).show()

    def share(self) -> None:
        path = unused_path(Path(os.path.expanduser("~")), self.document.name, ".zip")  # noqa: PTH111
        FileDialog(self.context, "Share as a zip", path.parent, (".zip",), self._write_zip, path.name).show()

    def _write_zip(self, path: Path, confirmed: bool = False) -> None:
        try:
            self.document.write_zip(path, confirmed)
        except Conflict as conflict:
            self._ask_to_replace(conflict, self.share, partial(self._write_zip, path, True))
        except BadInput as error:
            self.show_error("The zip was not written", error)
        else:
            self.context.ui.notify(printable(f"{path} holds the campaign and all its files."))

    def shortcut(self, key: int, shift: bool) -> Action | None:
        """The command for a key that is pressed with Ctrl."""
        commands: dict[int, Action] = {
            pygame.K_z: self.document.redo if shift else self.document.undo,
            pygame.K_y: self.document.redo,
            pygame.K_s: self.save_as if shift else self.save,
            pygame.K_o: self.browse,
            pygame.K_n: self.new,
        }
        return commands.get(key)
