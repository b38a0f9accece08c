"""Where the build reads from, and what it makes on each system."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
ARCHIVE_FORMAT = "zip" if SYSTEM == "windows" else "gztar"  # a zip would lose the symbolic links

WINDOWED_NAME, CONSOLE_NAME = "Telling Blow", "telling-blow"
FOLDER = ROOT / "dist" / SYSTEM / WINDOWED_NAME
APP = FOLDER / f"{WINDOWED_NAME}.app"  # on macOS
CONSOLE_PROGRAM = {
    "windows": FOLDER / f"{CONSOLE_NAME}.exe",
    "macos": APP / "Contents" / "MacOS" / CONSOLE_NAME,
}.get(SYSTEM, FOLDER / CONSOLE_NAME)
