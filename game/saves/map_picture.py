"""Embeds a scenario's map picture in a save, and extracts it again."""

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
from game.content.scenario.form import MAX_SQUARES
from game.content.scenario.map_picture import MapPicture
from game.saves.archive import CorruptSave, SaveArchive

MEMBER = "backdrop"  # its name in the zip
MAX_BYTES = 6 * 2**20  # every autosave has a copy, so a larger picture is scaled down
_MAX_EXTRACTED = 12  # files kept in the pictures folder


class EmbeddedPicture:
    """Reads the picture once, when the save is first written, and so not during a frame."""

    def __init__(self, path: str) -> None:
        self.path = path

    @cached_property
    def data(self) -> bytes | None:
        from game.content.files import images  # imported here for start-up speed

        try:
            data = images.picture_bytes(Path(self.path))
            images.decode_image(data)  # only a real picture may go into a file that can be shared
            return images.shrink_to_bytes(data, MAX_BYTES)
        except ValueError:
            return None


def extract_picture(picture: MapPicture, archive: SaveArchive) -> MapPicture | None:
    """Write the picture to a file named by its hash, for drawing. A path in the save is never used."""
    if max(map(abs, picture.area)) > 2 * MAX_SQUARES or min(picture.area[2:]) < 1:
        raise CorruptSave("its picture does not lie on its map")
    if not (data := archive.attachment(MEMBER, MAX_BYTES)):
        return None
    path = user_folder("pictures") / f"{hashlib.sha256(data).hexdigest()[:24]}.picture"
    try:
        if not path.is_file() or path.read_bytes() != data:  # a rewrite would spoil the image cache
            UserFile.seen(path, PICTURE).write(data)
    except (BadInput, OSError):
        return None  # the battle can be played without it
    with suppress(OSError, BadInput):
        for old in sorted(path.parent.glob("*.picture"), key=os.path.getmtime)[:-_MAX_EXTRACTED]:
            if old != path:
                UserFile.seen(old, PICTURE).delete()
    return replace(picture, path=str(path))
