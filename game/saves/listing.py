"""The user's saves: those that they named, and those that the game made and will clear away."""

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
from game.saves.archive import SUFFIX, Label, read_label

# How many autosaves are kept. Each kind has its own count, so that none can crowd out another.
MOST_KEPT = {"finished": 30, "under way": 30, "barely begun": 5}


def saves_folder() -> Path:
    return user_folder("saves")


def autosaves_folder() -> Path:
    return user_folder("autosaves")


def create(name: str, data: bytes) -> UserFile:
    """A named save in a new file."""
    return UserFile.create(saves_folder(), name, SUFFIX, SAVE, data)


def named(name: str) -> dict[Path, Label]:
    """The saves that were made under just this name, the newest first. A file's name is only a hint."""
    found = _newest_first(_labels(saves_folder(), file_stem(name)))
    return {
        path: label
        for path, label in found.items()
        if isinstance(label, Label) and label.name.casefold() == name.casefold()
    }


def saves_called(name: str) -> list[Path]:
    """By the name that it was saved under, or else by that of its file, in any spelling."""
    if exact := named(name):
        return list(exact)
    wanted, found = folded(name), _newest_first(_labels(saves_folder()))
    return [
        path
        for path, label in found.items()
        if wanted == folded(path.stem) or (isinstance(label, Label) and wanted == folded(label.name))
    ]


def names() -> list[str]:
    return [label.name for label in _labels(saves_folder()).values() if isinstance(label, Label)]


def new_battle_id() -> str:
    return secrets.token_hex(8)


def new_autosave(title: str) -> UserFile:
    """One that no other battle has, even in another copy of the game."""
    stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}"
    return UserFile(autosaves_folder() / f"{file_stem(title)}-{stamp}{SUFFIX}", SAVE)


def is_automatic(path: Path) -> bool:
    return path.resolve().parent == autosaves_folder().resolve()


def _labels(folder: Path, prefix: str = "") -> dict[Path, Label | BadInput]:
    found: dict[Path, Label | BadInput] = {}
    with suppress(OSError):
        for path in sorted(folder.iterdir()):
            if path.suffix.casefold() == SUFFIX and path.name.startswith(prefix):
                try:
                    found[path] = read_label(path)
                except BadInput as error:
                    found[path] = error
    return found


def _newest_first(found: dict[Path, Label | BadInput]) -> dict[Path, Label | BadInput]:
    """Those that cannot be read come last."""
    return dict(sorted(found.items(), key=lambda each: -each[1].saved if isinstance(each[1], Label) else 1))


def saved_battles() -> dict[Path, Label | BadInput]:
    return _newest_first(_labels(saves_folder()) | _labels(autosaves_folder()))


def latest_unfinished() -> tuple[Path, Label] | None:
    readable = ((path, label) for path, label in saved_battles().items() if isinstance(label, Label))
    return next(((path, label) for path, label in readable if not label.outcome), None)


def prune(spare: Path) -> None:
    """Delete the oldest autosaves of each kind. One that cannot be read may be a newer game's, and stays."""
    kinds: dict[str, list[tuple[bool, float, Path]]] = {kind: [] for kind in MOST_KEPT}
    for path, label in _labels(autosaves_folder()).items():
        if isinstance(label, Label):
            kind = "finished" if label.outcome else "under way" if label.round > 1 else "barely begun"
            kinds[kind].append((path == spare, label.saved, path))
    for kind, saves in kinds.items():
        for _, saved, path in sorted(saves, reverse=True)[MOST_KEPT[kind] :]:
            with suppress(BadInput):
                file = UserFile.seen(path, SAVE)
                if read_label(path).saved == saved:  # another copy of the game may have just played it on
                    file.delete()
    remove_temporaries(autosaves_folder())
    remove_temporaries(saves_folder())
