"""Packs finished pictures as bytes, and keeps them between runs in a folder of limited size."""

import contextlib
import functools
import gc
import hashlib
import os
import struct
import sys
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

import pygame

from game.content.files.folders import ASSETS
from game.workers.pool import Wanted

DISK_BYTES = 300_000_000
_HEADER = struct.Struct("<II?3x")  # width, height, has alpha
_CHECKSUM = struct.Struct("<I")


class PaintJob(Protocol):
    """A picture to paint: a frozen dataclass whose fields, as its repr shows them, determine every pixel."""

    def __hash__(self) -> int: ...

    def paint(self) -> pygame.Surface: ...


class CoarsePaintJob(PaintJob, Protocol):
    def coarse(self) -> pygame.Surface:
        """A soft version of the picture, at the same size, which is quick enough for the frame loop."""


def pack(surface: pygame.Surface) -> bytes:
    has_alpha = bool(surface.get_flags() & pygame.SRCALPHA)
    return _HEADER.pack(*surface.get_size(), has_alpha) + pygame.image.tobytes(surface, "BGRA")


def unpack(packed: bytes) -> pygame.Surface:
    """The picture again, in the form that blits fastest."""
    width, height, has_alpha = _HEADER.unpack_from(packed)
    surface = pygame.image.frombuffer(memoryview(packed)[_HEADER.size :], (width, height), "BGRA")
    if has_alpha:
        return surface.copy()
    return surface.convert(pygame.Surface((1, 1), depth=32))


@functools.cache
def _fingerprint() -> bytes:
    """Changes whenever the code or the parts that pictures are made from do.

    A built game has no source files, but its code is inside its executable.
    """
    folders = Path(__file__).parent, ASSETS / "parts", ASSETS / "miniatures"
    program = Path(sys.executable).stat()
    stamps = sorted(stamp for folder in folders for stamp in _file_stamps(folder))
    return hashlib.sha256(
        repr((pygame.version.ver, program.st_mtime_ns, program.st_size, stamps)).encode()
    ).digest()


def _file_stamps(folder: Path) -> Iterator[tuple[str, int, int]]:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_file():
                yield entry.name, entry.stat().st_mtime_ns, entry.stat().st_size
            elif entry.name != "__pycache__":
                yield from _file_stamps(Path(entry))


class DiskCache:
    """Paints a job only if no earlier run has. If the folder cannot be used, the job is painted again."""

    def __init__(self, folder: Path | None, limit: int = DISK_BYTES) -> None:
        self._folder = folder
        self._limit = limit
        self._unchecked = limit  # bytes written since the folder was measured; so the first write measures it

    def picture(self, job: PaintJob) -> bytes:
        if self._folder is None:
            return pack(job.paint())
        name = hashlib.sha256(_fingerprint() + f"{type(job).__module__} {job!r}".encode()).hexdigest()
        file = self._folder / f"{name[:32]}.pixels"
        packed = _read(file)
        if packed is None:
            packed = pack(job.paint())
            with contextlib.suppress(OSError):
                self._write(file, packed)
        return packed

    def _write(self, file: Path, packed: bytes) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        # Written under another name first, so that no reader sees half a file.
        handle, temporary = tempfile.mkstemp(suffix=".pixels", dir=file.parent)
        with os.fdopen(handle, "wb") as stream:
            stream.write(_CHECKSUM.pack(zlib.crc32(packed)) + packed)
        Path(temporary).replace(file)
        self._unchecked += len(packed)
        if self._unchecked > self._limit // 10:
            self._unchecked = 0
            _prune(file.parent, self._limit * 8 // 10)  # leaving room for what comes before the next check


@functools.cache
def _set_up_worker(folder: Path | None) -> DiskCache:
    gc.freeze()
    return DiskCache(folder)


def paint_in_worker(folder: Path | None, job: PaintJob, _: Wanted) -> bytes | None:
    """None if the job fails. The caller then paints it again itself, to get the real exception."""
    with contextlib.suppress(Exception):
        return _set_up_worker(folder).picture(job)
    return None


def _read(file: Path) -> bytes | None:
    try:
        data = file.read_bytes()
    except OSError:
        return None
    packed = data[_CHECKSUM.size :]
    if len(packed) < _HEADER.size or data[: _CHECKSUM.size] != _CHECKSUM.pack(zlib.crc32(packed)):
        return None
    with contextlib.suppress(OSError):
        os.utime(file)  # what is in use is pruned last
    return packed


def _prune(folder: Path, limit: int) -> None:
    """Keep the most recently used pictures that fit."""
    files = []
    for file in folder.glob("*.pixels"):
        with contextlib.suppress(OSError):  # another worker may be pruning too
            status = file.stat()
            files.append((status.st_mtime_ns, status.st_size, file))
    for _, size, file in sorted(files, reverse=True):
        limit -= size
        if limit < 0:
            file.unlink(missing_ok=True)
