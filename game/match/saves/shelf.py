"""The user's saves: those that they named, and those that the game made and will clear away."""

import secrets
import time
from contextlib import suppress
from pathlib import Path

from game.content.errors import BadInput
from game.content.folders import user_folder
from game.content.writing import delete, file_stem, sweep
from game.match.saves.archive import SUFFIX, Label, read_label

# How many autosaves are kept. Each kind has its own count, so that none can crowd out another.
MOST_KEPT = {"finished": 30, "under way": 30, "barely begun": 5}


def saves_folder() -> Path:
    return user_folder("saves")


def autosaves_folder() -> Path:
    return user_folder("autosaves")


def named_path(name: str) -> Path:
    return saves_folder() / f"{file_stem(name)}{SUFFIX}"


def new_autosave(title: str) -> Path:
    """One that no other battle has, even in another copy of the game."""
    stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
    return autosaves_folder() / f"{file_stem(title)}-{stamp}{SUFFIX}"


def is_automatic(path: Path) -> bool:
    return path.resolve().parent == autosaves_folder().resolve()


def _labels(folder: Path) -> dict[Path, Label | BadInput]:
    found: dict[Path, Label | BadInput] = {}
    with suppress(OSError):
        for path in sorted(folder.iterdir()):
            if path.suffix.casefold() == SUFFIX:
                try:
                    found[path] = read_label(path)
                except BadInput as error:
                    found[path] = error
    return found


def saved_battles() -> dict[Path, Label | BadInput]:
    """The newest first, and last those that cannot be read."""
    found = _labels(saves_folder()) | _labels(autosaves_folder())
    return dict(sorted(found.items(), key=lambda each: -each[1].saved if isinstance(each[1], Label) else 1))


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
        for *_, path in sorted(saves, reverse=True)[MOST_KEPT[kind] :]:
            with suppress(BadInput):
                delete(path)
    sweep(autosaves_folder())
    sweep(saves_folder())
