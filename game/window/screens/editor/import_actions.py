"""Starts a map import or the fitting of a grid, without loading the importers before they are needed."""

from collections.abc import Callable
from pathlib import Path

from game.content.importers import is_picture
from game.window.gui.context import Context
from game.window.screens.editor.state import EditorState


def import_map(context: Context, path: Path, opened: Callable[[Path], object]) -> None:
    """`opened` is called with the new scenario's path, unless the import fails or is cancelled."""
    from game.window.screens.editor.grid_fit.dialog import PictureImportDialog  # here for start-up speed
    from game.window.screens.editor.import_dialog import ImportDialog

    (PictureImportDialog if is_picture(path) else ImportDialog)(context, path, opened).show()


def fit_grid_again(state: EditorState) -> None:
    from game.window.screens.editor.grid_fit.dialog import RefitDialog  # here for start-up speed

    if picture := state.document.picture:
        RefitDialog(state, Path(picture.path)).show()
    else:
        state.ui.notify("The picture must be in the scenario's own folder. Problems says more.")
