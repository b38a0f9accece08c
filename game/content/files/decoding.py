"""Decoding a file's bytes as text, and describing files that are not text."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING

from game.content.files.errors import quoted

if TYPE_CHECKING:
    from chardet import DetectionDict

_WIDE_UNICODE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", *_WIDE_UNICODE)
# A name or two is too little text to tell code pages apart, so only this one is tried.
_CODE_PAGE = "cp1252"
_DESCRIPTIONS = {
    "image/webp": "a WebP picture",
    "image/avif": "an AVIF picture",
    "image/vnd.adobe.photoshop": "a Photoshop picture",
    "application/pdf": "a PDF document",
    "application/zip": "a zip archive",
    "application/gzip": "a gzip archive",
    "application/vnd.rar": "a RAR archive",
    "application/x-7z-compressed": "a 7z archive",
}
_NOT_PLAIN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")  # control characters, as in UTF-16 or a picture
_NON_ASCII_NAME = re.compile(r"""\bname\s*=\s*["']([^"\n]*[^\x00-\x7f][^"\n]*?)["']""", re.IGNORECASE)
_NON_ASCII_WORD = re.compile(r"[^\s\"=]{0,30}[^\x00-\x7f][^\s\"=]{0,30}")


class NotText(ValueError):
    """The message gives the cause and the cure."""


def _detect(data: bytes) -> "DetectionDict":
    import chardet  # slow to start

    return chardet.detect(
        data.rstrip(b"\x1a"),  # DOS's end-of-file mark
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, _CODE_PAGE),
        compat_names=False,
    )


def mime_type(first_bytes: bytes) -> str:
    return _detect(first_bytes)["mime_type"] or ""


def _encoding(data: bytes) -> str:
    with suppress(UnicodeDecodeError):  # nearly every file is plain UTF-8, which needs no detector
        if not _NOT_PLAIN.search(data.decode()):
            return "utf-8"
    found = _detect(data)
    if found["encoding"] is None:
        kind = describe_mime_type(found["mime_type"] or "")
        raise NotText(f"this is {kind}, not text. Name a text file, saved as UTF-8.")
    return found["encoding"]


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, with plain line ends and no trailing spaces, and a warning if its encoding was assumed."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        fault = f"line {line} is not in Unicode or Windows-1252, or is cut short. Save the file as UTF-8."
        raise NotText(fault) from None
    lines = re.split(r"\r*\n|\r", text.lstrip("\ufeff").rstrip("\x1a"))
    text = "\n".join(line.replace("\xa0", " ").rstrip() for line in lines)
    return text, _code_page_warning(text) if encoding == _CODE_PAGE else None


def _code_page_warning(text: str) -> str | None:
    """Quotes the first non-ASCII name as it was decoded, so that the user can check the guess."""
    if text.isascii() or not (found := _NON_ASCII_NAME.search(text) or _NON_ASCII_WORD.search(text)):
        return None
    line, sample = text.count("\n", 0, found.start()) + 1, found[found.lastindex or 0]
    return (
        f"it is not Unicode, so it was read as Windows-1252, which gives {quoted(sample)} on line {line}. "
        "If that is wrong, open it in a text editor, check its names, and save it as UTF-8."
    )


def describe_mime_type(mime_type: str) -> str:
    """Such as "a JPEG picture"."""
    family, _, name = mime_type.partition("/")
    if mime_type in _DESCRIPTIONS:
        return _DESCRIPTIONS[mime_type]
    if family == "image":
        return f"a {name.upper()} picture" if name.isalnum() else "a picture"
    if "document" in name:
        return "a word processor's or a spreadsheet's file"
    return {"video": "a video", "audio": "a sound"}.get(family, "a binary file")
