"""A scenario's own picture of its map, on its way into a save and out again."""

import hashlib
import os
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from game.content.files.errors import BadInput
from game.content.files.file_kinds import PICTURE
from game.content.files.folders import user_folder
from game.content.files.writing import UserFile
from game.content.scenario.form import MOST_SQUARES
from game.content.scenario.map_picture import MapPicture
from game.saves.archive import Archive, CorruptSave

MEMBER = "backdrop"
MOST_BYTES = 6 * 2**20  # every autosave has a copy, so a larger picture is saved coarser
_MOST_UNPACKED = 12


class Keepsake:
    """The picture is read once, by whoever first writes the save, and so not in a frame."""

    def __init__(self, path: str) -> None:
        self.path = path

    @cached_property
    def data(self) -> bytes | None:
        from game.content.files import images

        try:
            data = images.picture_bytes(Path(self.path))
            images.decoded(data)  # nothing else goes into a file that may be passed on
            return images.no_larger(data, MOST_BYTES)
        except ValueError:
            return None


def unpacked(backdrop: MapPicture, archive: Archive) -> MapPicture | None:
    """The painters read a file, so it becomes one, named by its bytes. The save's path is never used."""
    if max(map(abs, backdrop.area)) > 2 * MOST_SQUARES or min(backdrop.area[2:]) < 1:
        raise CorruptSave("its picture does not lie on its map")
    if not (data := archive.attachment(MEMBER, MOST_BYTES)):
        return None
    path = user_folder("pictures") / f"{hashlib.sha256(data).hexdigest()[:24]}.picture"
    try:
        if not path.is_file() or path.read_bytes() != data:  # left alone, its cuts stay in the studio's cache
            UserFile.seen(path, PICTURE).write(data)
    except (BadInput, OSError):
        return None  # the battle matters more
    with suppress(OSError, BadInput):
        for old in sorted(path.parent.glob("*.picture"), key=os.path.getmtime)[:-_MOST_UNPACKED]:
            if old != path:
                UserFile.seen(old, PICTURE).delete()
    return replace(backdrop, path=str(path))
