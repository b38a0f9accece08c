"""The folders of the shipped data and of the user's own files."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel carries the folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
SCENARIOS = _ROOT / "scenarios"
CAMPAIGNS = SCENARIOS / "campaigns"

Stamps = dict[Path, tuple[int, int]]


def is_shipped(path: Path) -> bool:
    """Whether it is one of the game's own files, as the game names them. They are all in UTF-8."""
    return path.parent == SCENARIOS or path.is_relative_to(ASSETS) or path.is_relative_to(CAMPAIGNS)


def user_folder(kind: str) -> Path:
    """The folder for one kind of the user's files. It may not exist until the first is written."""
    home = os.environ.get("TELLING_BLOW_HOME")
    return (Path(home).expanduser() if home else platformdirs.user_data_path("telling-blow", False)) / kind


def file_stamps(folder: Path) -> Stamps:
    """The modification time and size of each file in a folder, sorted by name."""
    stamps = {}
    with suppress(OSError):
        for path in sorted(folder.glob("[!.]*")):
            with suppress(OSError):
                if path.is_file():
                    stamps[path] = (found := path.stat()).st_mtime_ns, found.st_size
    return stamps
