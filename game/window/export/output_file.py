"""The file that an export is written to, and the checks on it that come before any work."""

import os
from pathlib import Path

from game.content.files.errors import bad_input, quoted
from game.content.files.file_kinds import FileKind
from game.content.files.writing import Overwrite, UserFile
from game.content.scenario.scenario import Scenario
from game.window.export.options import ExportFormat


def _kind(name: str, opening: bytes) -> FileKind:
    def matches(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(len(opening)) == opening

    return FileKind(name, True, matches)


_KINDS = {
    ExportFormat.PNG: _kind("PNG", b"\x89PNG"),
    ExportFormat.UVTT: _kind("Universal VTT map", b"{"),
    ExportFormat.PDF: _kind("PDF", b"%PDF"),
}


def format_of(path: Path) -> ExportFormat:
    try:
        return ExportFormat(path.suffix.casefold())
    except ValueError:
        fault = f"{quoted(path.suffix)} is not a format for export" if path.suffix else "it has no extension"
        raise bad_input(path, "", f"{fault}. End the name with .png, .dd2vtt or .pdf.") from None


def checked_target(path: Path, scenario: Scenario, overwrite: Overwrite) -> UserFile:
    """Raises BadInput, or a Conflict if a stronger `overwrite` would allow it."""
    if scenario.picture and os.path.realpath(path) == os.path.realpath(scenario.picture.path):
        raise bad_input(path, "", "this is the scenario's own picture. Give the export another name.")
    file = UserFile(path, _KINDS[format_of(path)])
    file.check(overwrite)
    folder = next(each for each in Path(os.path.realpath(path)).parents if each.exists())
    if not os.access(folder, os.W_OK | os.X_OK):
        raise bad_input(path, "", f"you may not write to the folder {folder}. Choose another.")
    return file
