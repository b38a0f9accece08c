"""Importing a map in the window: it is read, looked over, and saved among the user's scenarios."""

from collections.abc import Callable
from pathlib import Path

from game.content.importers import is_for_importer
from game.window.gui.context import Context

__all__ = ["import_map", "is_for_importer"]


def import_map(context: Context, path: Path, opened: Callable[[Path], object]) -> None:
    """`opened` is given the new scenario, unless the import fails or is called off."""
    from game.window.screens.editor.import_dialog import ImportDialog  # slow to load

    ImportDialog(context, path, opened).show()
