"""Importing a map in the window: it is read, looked over, and saved among the user's scenarios."""

from collections.abc import Callable
from pathlib import Path

from game.content.importers import is_for_importer
from game.window.app import App

__all__ = ["import_map", "is_for_importer"]


def import_map(app: App, path: Path, opened: Callable[[Path], object]) -> None:
    """`opened` is given the new scenario, unless the import fails or is called off."""
    from game.window.screens.editor.import_dialog import (
        ImportDialog,  # the editor opens without waiting for it
    )

    app.show(ImportDialog(app, path, opened))
