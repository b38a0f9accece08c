"""The save file: a zip of JSON lines, with a label that can be read without loading the engine."""

import io
import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from game import __version__
from game.content.files.errors import BadInput, bad_input, printable
from game.content.files.file_kinds import SAVE
from game.content.files.zips import zip_bytes
from game.saves.upgrade import Lines, upgraded, upgraded_label

FORMAT = 2
SUFFIX = ".tbsave"
MAX_BYTES = 256 * 2**20  # uncompressed
MAX_LINE_BYTES = 16 * 2**20
_MAX_LABEL_BYTES = 2**14
_MAX_TIME = 2**33  # seconds since 1970; every system can show dates up to this
_LABEL = "label.json"
_CURE = "Use another save, or a backup of this one."

Parts = Mapping[str, Sequence[bytes]]  # the lines of each member


class CorruptSave(ValueError):
    """A fault inside a save. The message says what it is."""


@dataclass(frozen=True, slots=True)
class SaveLabel:
    name: str
    scenario: str
    rules: str
    sides: str
    round: int
    outcome: str  # empty until the battle is over
    secret: bool  # a replay would show its players what they may not know
    saved: float  # seconds since 1970
    game: str = __version__
    battle: str = ""  # an id that all saves of one battle in the window share


def is_save(path: Path) -> bool:
    """Judged by the suffix or the first bytes. A pipe is not read, since that would empty it."""
    if path.suffix.casefold() == SUFFIX:
        return True
    try:
        return path.is_file() and SAVE.matches(path)
    except (OSError, ValueError):
        return False


def archive_bytes(label: SaveLabel, parts: Parts, **attached: bytes) -> bytes:
    """The `attached` members are already compressed, so they are stored as they are."""
    size = sum(len(line) + 1 for lines in parts.values() for line in lines) + sum(map(len, attached.values()))
    if size > MAX_BYTES - _MAX_LABEL_BYTES:
        raise bad_input(label.name, "", f"it cannot be saved: the battle is over {MAX_BYTES >> 20} MB long.")
    texts = {name: b"\n".join(lines) for name, lines in parts.items()}
    return zip_bytes({_LABEL: json.dumps({"format": FORMAT, **asdict(label)}), **texts}, attached)


class SaveArchive:
    def __init__(self, zipped: ZipFile) -> None:
        self._zip = zipped
        self.place = ""  # the member and line being read, for error messages
        self.game = __version__  # the version that wrote the save
        self.lines: Lines = self._stored_lines  # upgrades old formats, once the label has been read

    def read_label(self) -> SaveLabel:
        if _LABEL not in self._zip.namelist():
            raise _CannotOpen("this is not a saved battle. Is it the right file?")
        row = json.loads(next(self._stored_lines(_LABEL, _MAX_LABEL_BYTES), b""))
        if not isinstance(row, dict) or type(row.get("format")) is not int or row["format"] < 1:
            raise CorruptSave("it does not say what format it has")
        self.game = printable(str(row.get("game")))[:20]
        if row["format"] > FORMAT:
            raise _CannotOpen(
                f"it was saved by a newer Telling Blow ({self.game}), and this one is {__version__}. "
                "Update the game to open it."
            )
        row, self.lines = upgraded_label(row), upgraded(self._stored_lines, row["format"])
        for each in fields(SaveLabel):
            if type(row.get(each.name)) is not each.type:
                raise CorruptSave(f"its {each.name} is missing or of the wrong kind")
        if not 0 <= row["saved"] < _MAX_TIME:
            raise CorruptSave("its date is impossible")
        if sum(member.file_size for member in self._zip.infolist()) > MAX_BYTES:
            raise CorruptSave(f"it would unpack to more than the limit of {MAX_BYTES >> 20} MB")
        values = {each.name: row[each.name] for each in fields(SaveLabel)}
        values.update({key: printable(text) for key, text in values.items() if isinstance(text, str)})
        return SaveLabel(**values)

    def _open(self, name: str) -> IO[bytes]:
        self.place = name
        if name not in self._zip.namelist():
            raise CorruptSave("this part is missing")
        if self._zip.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise CorruptSave("this part is packed in an unknown way")
        return self._zip.open(name)

    def attachment(self, name: str, max_bytes: int) -> bytes | None:
        if name not in self._zip.namelist():
            return None
        with self._open(name) as member:
            if len(data := member.read(max_bytes + 1)) > max_bytes:
                raise CorruptSave("this part is far too large")
        return data

    def _stored_lines(self, name: str, max_bytes: int = MAX_LINE_BYTES) -> Iterator[bytes]:
        """Read line by line, so that a corrupt member is found before much of it is decompressed."""
        with self._open(name) as member, io.BufferedReader(member) as file:  # type: ignore[type-var]
            for number, line in enumerate(iter(lambda: file.readline(max_bytes + 1), b""), 1):
                self.place = f"{name}, line {number}"
                if len(line) > max_bytes:
                    raise CorruptSave("this line is far too long")
                yield line
        self.place = name


class _CannotOpen(Exception):
    """The file is not damaged, but this game cannot open it."""


@contextmanager
def open_archive(path: Path, data: bytes | None = None) -> Iterator[tuple[SaveLabel, SaveArchive]]:
    """Open a save, or the `data` of one that the file holds. Any error meanwhile is raised as BadInput."""
    archive = None
    try:
        with _open_file(path) if data is None else io.BytesIO(data) as file, ZipFile(file) as zipped:
            archive = SaveArchive(zipped)
            yield archive.read_label(), archive
    except _CannotOpen as refusal:
        raise bad_input(str(path), "", str(refusal)) from None
    except BadInput:
        raise
    except Exception as error:  # no file content may cause a traceback
        cure = _CURE
        if archive and archive.game != __version__:
            maker = f"Telling Blow {archive.game}"
            cure += f" If {maker}, which made it, is newer than this one, update the game."
        fault = f"the save is damaged: {_describe(error)}. {cure}"
        raise bad_input(str(path), archive.place if archive else "", fault) from None


def _describe(error: Exception) -> str:
    if isinstance(error, CorruptSave):
        return str(error)[:300]
    if isinstance(error, BadZipFile | zlib.error | EOFError):
        return "it has been cut short or scrambled"
    return "this is not JSON" if isinstance(error, json.JSONDecodeError) else "what it holds makes no sense"


def _open_file(path: Path) -> IO[bytes]:
    """It is not read whole, since a list of saves needs only their labels."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise _CannotOpen(f"it is larger than the limit of {MAX_BYTES >> 20} MB. Is it the right file?")
        if not path.is_file():
            raise _CannotOpen("this is not a file. Name a saved battle.")
        return path.open("rb")
    except FileNotFoundError:
        raise _CannotOpen("there is no such file. Check the name and the folder.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise _CannotOpen(f"it cannot be read ({reason}). Check its name and permissions.") from None


def read_label(path: Path) -> SaveLabel:
    with open_archive(path) as (label, _):
        return label
