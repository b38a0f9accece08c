"""Lists the player's named saves and autosaves, and deletes old autosaves."""

import secrets
import time
from contextlib import suppress
from pathlib import Path

from game.content.files.errors import BadInput
from game.content.files.file_kinds import SAVE
from game.content.files.file_names import file_stem
from game.content.files.folders import user_folder
from game.content.files.writing import UserFile, remove_temporaries
from game.content.names import folded
from game.saves.archive import SUFFIX, SaveLabel, read_label

# How many autosaves are kept. Each kind has its own count, so that none can crowd out another.
MAX_AUTOSAVES = {"finished": 30, "under way": 30, "barely begun": 5}
_Labels = dict[Path, SaveLabel | BadInput]  # an unreadable save has its error


def saves_folder() -> Path:
    return user_folder("saves")


def autosaves_folder() -> Path:
    return user_folder("autosaves")


def create(name: str, data: bytes) -> UserFile:
    """A named save in a new file."""
    return UserFile.create(saves_folder(), name, SUFFIX, SAVE, data)


def saves_named(name: str) -> dict[Path, SaveLabel]:
    """The saves with exactly this name, the newest first. The file's name only narrows the search."""
    labels = _readable(_newest_first(_labels(saves_folder(), file_stem(name))))
    return {path: label for path, label in labels.items() if label.name.casefold() == name.casefold()}


def find_saves(name: str) -> list[Path]:
    """The saves with this name, or else those whose name or file name matches it loosely."""
    if exact := saves_named(name):
        return list(exact)
    wanted, found = folded(name), _newest_first(_labels(saves_folder()))
    return [
        path
        for path, label in found.items()
        if wanted == folded(path.stem) or (isinstance(label, SaveLabel) and wanted == folded(label.name))
    ]


def save_names() -> list[str]:
    return [label.name for label in _readable(_labels(saves_folder())).values()]


def new_battle_id() -> str:
    return secrets.token_hex(8)


def new_autosave(title: str) -> UserFile:
    """A file name that no other battle has, even in another running game."""
    stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}"
    return UserFile(autosaves_folder() / f"{file_stem(title)}-{stamp}{SUFFIX}", SAVE)


def is_automatic(path: Path) -> bool:
    return path.resolve().parent == autosaves_folder().resolve()


def _labels(folder: Path, prefix: str = "") -> _Labels:
    found: _Labels = {}
    with suppress(OSError):
        for path in sorted(folder.glob("[!.]*")):
            if path.suffix.casefold() == SUFFIX and path.name.startswith(prefix):
                try:
                    found[path] = read_label(path)
                except BadInput as error:
                    found[path] = error
    return found


def _readable(found: _Labels) -> dict[Path, SaveLabel]:
    return {path: label for path, label in found.items() if isinstance(label, SaveLabel)}


def _newest_first(found: _Labels) -> _Labels:
    """Unreadable saves come last."""
    return dict(sorted(found.items(), key=lambda row: -row[1].saved if isinstance(row[1], SaveLabel) else 1))


def saved_battles() -> _Labels:
    return _newest_first(_labels(saves_folder()) | _labels(autosaves_folder()))


def latest_unfinished() -> tuple[Path, SaveLabel] | None:
    labels = _readable(saved_battles())
    return next(((path, label) for path, label in labels.items() if not label.outcome), None)


def prune(spare: Path) -> None:
    """Delete the oldest autosaves of each kind. An unreadable one may be a newer version's, and stays."""
    kinds: dict[str, list[tuple[bool, float, Path]]] = {kind: [] for kind in MAX_AUTOSAVES}
    for path, label in _readable(_labels(autosaves_folder())).items():
        kind = "finished" if label.outcome else "under way" if label.round > 1 else "barely begun"
        kinds[kind].append((path == spare, label.saved, path))
    for kind, saves in kinds.items():
        for _, saved, path in sorted(saves, reverse=True)[MAX_AUTOSAVES[kind] :]:
            with suppress(BadInput):
                file = UserFile.seen(path, SAVE)
                if read_label(path).saved == saved:  # another running game may have just rewritten it
                    file.delete()
    remove_temporaries(autosaves_folder())
    remove_temporaries(saves_folder())
