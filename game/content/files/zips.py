"""Making a zip, and reading one from anyone, with its limits checked before anything is unpacked."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from game.content.files.errors import BadInput, bad_input, quoted
from game.content.files.toml_reader import reporting_read_errors


def zip_bytes(texts: Mapping[str, str | bytes], packed: Mapping[str, bytes]) -> bytes:
    """In their order. The `packed` members are already compressed, so they are stored as they are."""
    zipped = io.BytesIO()
    with ZipFile(zipped, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for name, text in texts.items():
            archive.writestr(name, text)
        for name, data in packed.items():
            archive.writestr(name, data, ZIP_STORED)
    return zipped.getvalue()


class BoundedZip:
    def __init__(self, zipped: ZipFile, source: str) -> None:
        self._zip, self._source = zipped, source
        members = (each for each in zipped.infolist() if not each.is_dir())
        self._members = {each.filename.replace("\\", "/"): each for each in members}

    @property
    def names(self) -> list[str]:
        return list(self._members)

    def read(self, name: str) -> bytes:
        """No more is unpacked than the zip's index says that there is."""
        member = self._members[name]
        if member.flag_bits & 1:
            raise bad_input(self._source, quoted(name), "it has a password. Zip it again without one.")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            fault = "it is packed in an unusual way. Zip it again with the usual method, Deflate."
            raise bad_input(self._source, quoted(name), fault)
        with self._zip.open(member) as file:
            return file.read(member.file_size)


@contextmanager
def open_zip(path: Path, max_bytes: int, max_files: int, cure: str) -> Iterator[BoundedZip]:
    """Any error while it is open is raised as BadInput. `cure` is for a damaged zip."""
    too_large = f"larger than the limit of {max_bytes >> 20} MB. Is it the right file?"
    with reporting_read_errors(path):
        if path.stat().st_size > max_bytes:
            raise bad_input(path, "", f"it is {too_large}")
        if not path.is_file():
            raise bad_input(path, "", "this is not a file. Name one.")
        data = path.read_bytes()
    try:
        if data.count(b"PK\x01\x02") > 20 * max_files:  # reading so long an index would itself be slow
            raise _too_many(path, max_files)
        with ZipFile(io.BytesIO(data)) as zipped:
            if sum(not each.is_dir() for each in zipped.infolist()) > max_files:
                raise _too_many(path, max_files)
            if sum(each.file_size for each in zipped.infolist()) > max_bytes:
                raise bad_input(path, "", f"unpacked, it would be {too_large}")
            yield BoundedZip(zipped, str(path))
    except BadInput:
        raise
    except Exception:  # no file content may cause a traceback
        raise bad_input(path, "", f"it is not a zip, or has been cut short or scrambled. {cure}") from None


def _too_many(path: Path, limit: int) -> BadInput:
    return bad_input(path, "", f"it holds more than the limit of {limit} files. Is it the right file?")
