"""Builds a folder that plays with no Python, for the system that runs this: `python .ci/build`."""

import platform
import shutil
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__
from layout import ARCHIVE_FORMAT, CONSOLE_PROGRAM, FOLDER, HERE, ROOT, SYSTEM
from smoke_test import smoke_test

sys.path.insert(0, str(ROOT))  # the checkout is built, whatever else is installed


def main() -> None:
    from game import __version__

    shutil.rmtree(FOLDER.parent, ignore_errors=True)
    with tempfile.TemporaryDirectory() as work:
        folders = ["--distpath", str(FOLDER.parent), "--workpath", work]
        PyInstaller.__main__.run([str(HERE / "game.spec"), "--log-level", "ERROR", *folders])
    smoke_test(CONSOLE_PROGRAM)
    name = f"telling-blow-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    archive = Path(shutil.make_archive(str(FOLDER.parent / name), ARCHIVE_FORMAT, FOLDER.parent, FOLDER.name))
    size = sum(file.lstat().st_size for file in FOLDER.rglob("*"))
    print(f"Built {FOLDER} ({size / 1e6:.0f} MB)\n  and {archive} ({archive.stat().st_size / 1e6:.0f} MB)")


main()
