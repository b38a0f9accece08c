"""Starts a map import, without loading the importers before they are needed."""

from collections.abc import Callable
from pathlib import Path

from game.window.gui.context import Context


def import_map(context: Context, path: Path, opened: Callable[[Path], object]) -> None:
    """`opened` is called with the new scenario's path, unless the import fails or is cancelled."""
    from game.window.screens.editor.import_dialog import ImportDialog  # here for start-up speed

    ImportDialog(context, path, opened).show()
