"""`CampaignBundle`: a campaign's file and all that it names, held in memory, from a folder or a zip."""

import hashlib
import os
import posixpath
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Any

from game.content.files.errors import BadInput, bad_input, collected_warnings, quoted
from game.content.files.file_kinds import PICTURE, is_campaign_data
from game.content.files.folders import user_folder
from game.content.files.picture_paths import picture_path
from game.content.files.toml_reader import TomlFile, peek_toml, read_text, text_of
from game.content.files.writing import UserFile
from game.content.files.zips import BoundedZip, open_zip, zip_bytes
from game.content.names import first_few, folded, nearest

MAX_BYTES, MAX_FILES = 32 * 2**20, 500
USUAL_NAME = "campaign.toml"
_OUTSIDE = "is outside the campaign's folder. Put it beside the campaign's file."
_TEXT_KEYS, _PICTURE_KEYS = ("scenario", "companies"), ("picture", "token")


def member_name(typed: str, beside: str = "") -> str:
    """A file's path within the campaign, when the file `beside` names it. Raises ValueError."""
    name = posixpath.normpath(posixpath.join(posixpath.dirname(beside), typed.replace("\\", "/")))
    if PureWindowsPath(typed).anchor or name.split("/")[0] in ("..", ".", "") or ":" in name:
        raise ValueError(f"{quoted(typed)} {_OUTSIDE}")
    return name


@dataclass(frozen=True)
class CampaignBundle:
    origin: str  # its folder or its zip, for messages
    main: str  # the name of the campaign's own file
    texts: Mapping[str, str]
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    faults: Mapping[str, str | BadInput] = field(default_factory=dict)  # why a named file is not here

    def source(self, name: str) -> str:
        return str(Path(self.origin, name))

    def toml(self, name: str) -> TomlFile:
        """Raises ValueError if there is no such file, and BadInput if it cannot be read."""
        if name not in self.texts:
            fault = self.faults.get(name) or f"there is no file {quoted(name)}."
            raise fault if isinstance(fault, BadInput) else ValueError(fault)
        return TomlFile(self.texts[name], self.source(name), self.picture_folder / posixpath.dirname(name))

    @cached_property
    def picture_folder(self) -> Path:
        """Pictures are drawn from files, so they are copied to a folder that holds nothing else."""
        digest = hashlib.sha256()
        for name, data in sorted(self.pictures.items()):
            digest.update(f"{name}|{len(data)}|".encode() + data)
        folder = user_folder("pictures") / f"campaign-{digest.hexdigest()[:24]}"
        for name, data in self.pictures.items():
            with suppress(BadInput):  # a battle can be played without its picture
                if not (folder / name).is_file():
                    UserFile.seen(folder / name, PICTURE).write(data)
        return folder

    def without_pictures(self) -> "CampaignBundle":
        """For battles that nobody watches."""
        return replace(self, pictures={})

    def to_zip(self) -> bytes:
        return zip_bytes(self.texts, self.pictures)


def read_bundle(path: Path) -> CampaignBundle:
    """`path` is a campaign's file, its folder or its zip."""
    if path.suffix.casefold() == ".zip" and not os.path.isdir(path):  # noqa: PTH112
        with open_zip(path, MAX_BYTES, MAX_FILES, "Ask for another copy.") as zipped:
            return zip_bundle(zipped, str(path))
    path = campaign_file_in(path) if os.path.isdir(path) else path  # noqa: PTH112
    return folder_bundle(path, read_text(path))


def campaign_file_in(folder: Path) -> Path:
    return folder / _only_campaign(_campaigns_in(folder), str(folder))


def holds_campaign(path: Path) -> bool:
    return os.path.isdir(path) and bool(_campaigns_in(path))  # noqa: PTH112 (never raises)


def is_campaign_path(path: Path) -> bool:
    """Whether it is a campaign's file or folder, or a zip, which can be nothing else."""
    is_file = os.path.isfile(path)  # noqa: PTH113 (never raises); a pipe can be read only once
    return (
        path.suffix.casefold() == ".zip"
        or holds_campaign(path)
        or (is_file and is_campaign_data(peek_toml(path)))
    )


def _campaigns_in(folder: Path) -> list[str]:
    if (folder / USUAL_NAME).is_file():
        return [USUAL_NAME]
    paths = [each for each in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")) if each.is_file()]
    return [each.name for each in paths[:MAX_FILES] if is_campaign_data(peek_toml(each))]


def folder_bundle(path: Path, text: str) -> CampaignBundle:
    """The campaign whose file is at `path`, and holds `text`, which need not have been saved."""
    folder = path.parent

    def existing(name: str) -> Path:
        try:
            found = picture_path(folder, name)
        except ValueError:
            raise ValueError(f"{quoted(name)} {_OUTSIDE}") from None
        if not found.is_file():
            raise _missing(name, [each.relative_to(folder).as_posix() for each in folder.glob("*.*")])
        return found

    def read_file(name: str) -> str:
        existing(name)
        return read_text(folder / name)

    def read_picture(name: str) -> bytes:
        with existing(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)

    return _collect(str(folder), path.name, text, read_file, read_picture)


def zip_bundle(zipped: BoundedZip, origin: str) -> CampaignBundle:
    """The campaign may be in a folder of the zip, as it is when a folder has been zipped."""
    visible = [x for x in zipped.names if not any(p.startswith((".", "__MACOSX")) for p in x.split("/"))]
    files = [each for each in visible if each.casefold().endswith(".toml")]
    usual = [each for each in files if posixpath.basename(each).casefold() == USUAL_NAME]
    main = _only_campaign(usual or [each for each in files if _is_campaign(zipped, each)], origin)
    root = posixpath.dirname(main)
    inside = {
        each.removeprefix(f"{root}/"): each for each in visible if not root or each.startswith(f"{root}/")
    }
    origin = str(Path(origin, root.lstrip("/")))
    by_case = {name.casefold(): each for name, each in inside.items()}  # as its author's system may see them

    def read_picture(name: str) -> bytes:
        if not (found := inside.get(name) or by_case.get(name.casefold())):
            raise _missing(name, list(inside))
        return zipped.read(found)

    def read_file(name: str) -> str:
        return text_of(read_picture(name), str(Path(origin, name)))

    main = posixpath.basename(main)
    return _collect(origin, main, read_file(main), read_file, read_picture)


def _is_campaign(zipped: BoundedZip, name: str) -> bool:
    with suppress(BadInput), collected_warnings():
        return is_campaign_data(TomlFile(text_of(zipped.read(name), name), name).data)
    return False


def _only_campaign(names: list[str], source: str) -> str:
    if not names:
        raise bad_input(source, "", f"it holds no campaign. Put one in it, named {USUAL_NAME}.")
    if names[1:]:
        found = first_few([quoted(each) for each in names], 3)
        raise bad_input(source, "", f"it holds more than one campaign: {found}. Keep each in its own folder.")
    return names[0]


def _missing(name: str, known: list[str]) -> ValueError:
    near = nearest(name, known)
    cure = f"Did you mean {quoted(near)}?" if near else "Put it beside the campaign's file."
    return ValueError(f"there is no file {quoted(name)}. {cure}")


def _collect(
    origin: str, main: str, text: str, read_file: Callable[[str], str], read_picture: Callable[[str], bytes]
) -> CampaignBundle:
    texts, pictures, faults = {main: text}, dict[str, bytes](), dict[str, str | BadInput]()
    size = len(text)

    def add(name: str, into: dict[str, Any], read: Callable[[str], str | bytes]) -> None:
        nonlocal size
        if name in texts or name in pictures or name in faults:
            return
        try:
            into[name] = read(name)
            size += len(into[name])
        except BadInput as error:
            faults[name] = error
        except ValueError as error:
            faults[name] = str(error)
        except OSError as error:
            faults[name] = f"{quoted(name)} cannot be read ({error.strerror}). Check its permissions."
        if size > MAX_BYTES or len(texts) + len(pictures) + len(faults) > MAX_FILES:
            limit = f"{MAX_BYTES >> 20} MB, or {MAX_FILES} files"
            raise bad_input(
                Path(origin, main), "", f"its files are over the limit of {limit}. Use fewer or less."
            )

    for name in _files_named(text, main, _TEXT_KEYS):
        add(name, texts, read_file)
    for holder, held in list(texts.items()):
        for name in _files_named(held, holder, _PICTURE_KEYS):
            add(name, pictures, read_picture)
    return CampaignBundle(origin, main, texts, pictures, faults)


def _files_named(text: str, holder: str, keys: tuple[str, ...]) -> Iterator[str]:
    """A fault in the file, or in a name, is left for its reader to report."""
    with suppress(BadInput):
        mentions = any(key in text.casefold() for key in keys)  # parsing a scenario takes far longer
        for typed in _values_under(TomlFile(text, holder).data, keys) if mentions else ():
            with suppress(ValueError):
                yield member_name(typed, holder)


def _values_under(node: object, keys: tuple[str, ...], key: str = "") -> Iterator[str]:
    if isinstance(node, str) and folded(key) in keys:
        yield node
    elif isinstance(node, list):
        yield from (value for each in node for value in _values_under(each, keys, key))
    elif isinstance(node, dict):
        yield from (value for name, each in node.items() for value in _values_under(each, keys, name))
