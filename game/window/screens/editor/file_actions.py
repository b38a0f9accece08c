"""The scenario editor's file commands: new, open, import and save."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.campaign.bundle import is_campaign_path
from game.content.files.errors import BadInput
from game.content.files.file_names import unused_path
from game.content.importers import PICTURE_SUFFIXES, SUFFIXES, is_for_importer
from game.content.importers.imported_map import tidy_title
from game.editing.definitions import token_notice
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.draft import blank_draft
from game.editing.scenario.recovery import ScenarioWriter
from game.window.gui.context import Context
from game.window.gui.file_dialog import FileDialog
from game.window.gui.widgets import Action, Button
from game.window.keys.mac import shortcut_name
from game.window.screens.editor.file_actions_base import FileActionsBase
from game.window.screens.editor.import_actions import import_map


class FileActions(FileActionsBase[ScenarioDocument]):
    def __init__(
        self, context: Context, document: ScenarioDocument, on_open: Callable[[ScenarioDocument], None]
    ) -> None:
        super().__init__(context, document, on_open, ScenarioWriter())

    def buttons(self) -> list[Button]:
        import_tip = "A picture, Universal VTT, One Page Dungeon or Tiled. Or drop the file on the window."
        return [
            Button("New", self.new, tip=shortcut_name("N")),
            Button("Open", self.browse, tip=shortcut_name("O")),
            Button("Import", partial(self.browse, True), tip=import_tip),
            Button("Save", self.save, tip=shortcut_name("S")),
            Button("Save as", self.save_as, tip=shortcut_name("Shift+S")),
        ]

    def _saved_notice(self) -> str:
        return token_notice(self.document.draft.data())

    def new(self) -> None:
        self._confirm_unsaved(lambda: self._set_document(ScenarioDocument()))

    def browse(self, maps: bool = False) -> None:
        title = "Import a map or a picture" if maps else "Open a scenario"
        suffixes = (*PICTURE_SUFFIXES, *SUFFIXES) if maps else (".toml", *SUFFIXES)
        folder = Path.home() if maps else self.document.folder
        FileDialog(self.context, title, folder, suffixes, self.open).show()

    def open(self, path: Path) -> None:
        """Open a scenario, or import another tool's map. A campaign goes to its own editor."""
        if is_campaign_path(path):
            self.context.navigator.show_campaign_editor(path)
            return
        importing = partial(import_map, self.context, path, self._read)
        self._confirm_unsaved(importing if is_for_importer(path) else partial(self._read, path))

    def _read(self, path: Path) -> None:
        try:
            self._set_document(ScenarioDocument.open(path))
        except BadInput as error:
            self.show_error("It cannot be opened", error)

    def save_as(self, proceed: Action = lambda: None, taken: Path | None = None) -> None:
        folder, title = self.document.folder, self.document.draft.keys.get("name", "")
        path = (
            unused_path(taken.parent, taken.stem, ".toml") if taken else unused_path(folder, title, ".toml")
        )
        chosen = partial(self._write_named, proceed)
        FileDialog(self.context, "Save the scenario", path.parent, (".toml",), chosen, path.name).show()

    def _write_named(self, proceed: Action, path: Path) -> None:
        """A scenario with no name takes its file's, so that it can be told from others in the list."""
        document, unnamed = self.document, blank_draft().keys["name"]
        if document.name == unnamed and not path.stem.casefold().startswith(unnamed.casefold()):
            document.change("naming the scenario", document.draft.with_keys({"name": tidy_title(path.stem)}))
        self._write(proceed, path)
