"""Saves the battle in the window as each round begins, as it ends, and whenever it is left."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakKeyDictionary, WeakSet

from game.content.errors import BadInput
from game.content.writing import unused_path
from game.match.drill import Drill
from game.match.record import Record
from game.match.saves import shelf
from game.match.saves.archive import SUFFIX
from game.match.saves.contents import Packed, Packer


@dataclass(slots=True)
class _Kept:
    """Each battle has an autosave of its own."""

    record: Record
    path: Path
    packer: Packer = field(default_factory=Packer)
    saved_at: tuple[int, bool] | None = None  # how many rounds had begun, and whether it was over
    failing: bool = False
    quick_path: Path | None = None


class Keeper:
    """The frame loop encodes what is new. A thread, which never sees the battle, packs and writes it."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._kept: _Kept | None = None
        self._paths: WeakKeyDictionary[Record, Path] = WeakKeyDictionary()
        self._closed: WeakSet[Record] = WeakSet()  # were over when loaded, so there is nothing to add
        self._scribe = ThreadPoolExecutor(1, "saves")
        self._writing: deque[tuple[_Kept, Future[None]]] = deque()

    def adopt(self, record: Record, path: Path) -> None:
        """A battle that was loaded from an autosave goes on in the same file."""
        if record.battle.over:
            self._closed.add(record)
        elif shelf.is_automatic(path):
            self._paths[record] = path

    def watch(self, record: Record | None) -> None:
        """Called in every frame, with the battle that is being played. A lesson is not kept."""
        if record and isinstance(record.match, Drill):
            record = None
        if record is not (self._kept and self._kept.record):
            self._turn_to(record)
        if kept := self._kept:
            battle = kept.record.battle
            if kept.saved_at != (len(kept.record.openings), battle.over):
                self._autosave(kept, new_round=bool(kept.saved_at) and not battle.over)
            else:
                kept.packer.catch_up(kept.record)
        while self._writing and self._writing[0][1].done():
            kept, writing = self._writing.popleft()
            failure = _failure(writing)
            if failure and not kept.failing:  # once is enough, until it has worked again
                self._say(f"The autosave failed. {failure}")
            kept.failing = bool(failure)

    def _turn_to(self, record: Record | None) -> None:
        last, self._kept = self._kept, None
        if last and record and _takes_back(last.record, record):
            last.record, last.saved_at, self._kept = record, None, last
            self._paths[record] = last.path
            return
        if last:
            self._autosave(last)
        if record:
            path = self._paths.setdefault(record, shelf.new_autosave(record.match.scenario.name))
            self._kept = _Kept(record, path)

    def _autosave(self, kept: _Kept, new_round: bool = False) -> Future[None]:
        battle = kept.record.battle
        tidy = kept.saved_at is None or battle.over
        kept.saved_at = len(kept.record.openings), battle.over
        pack = kept.packer.pack_opening if new_round else kept.packer.pack
        packed = None if kept.record in self._closed else pack(kept.record)
        writing = self._scribe.submit(_write, packed, kept.path, tidy)
        self._writing.append((kept, writing))
        return writing

    def settle(self) -> None:
        """Wait until the disk holds all that has been saved."""
        wait([writing for _, writing in self._writing])

    def secure(self) -> BadInput | None:
        """Autosave now. If that fails, it is for the caller to tell the player."""
        if not self._kept:
            self.settle()
            return None
        writing = self._autosave(self._kept)
        self._writing.pop()
        return _failure(writing)

    def save_as(self, name: str, path: Path) -> None:
        assert self._kept
        self._kept.packer.pack(self._kept.record, name).write(path)

    def quick_save(self) -> None:
        if kept := self._kept:
            name = f"{kept.record.match.scenario.name}, quick save"
            kept.quick_path = kept.quick_path or unused_path(shelf.saves_folder(), name, SUFFIX)
            try:
                self.save_as(name, kept.quick_path)
                self._say(f"Saved as “{name}”.")
            except BadInput as error:
                self._say(str(error))
        else:
            self._say("This battle is only practice, and is not saved.")

    def let_go(self) -> None:
        """Of the battle, with no further save."""
        self.settle()
        self._kept = None
        self._writing.clear()


def _write(packed: Packed | None, path: Path, tidy: bool) -> None:
    if packed:
        packed.write(path)
        if tidy:
            shelf.prune(spare=path)


def _failure(writing: Future[None]) -> BadInput | None:
    try:
        writing.result()
    except BadInput as error:
        return error
    return None


def _takes_back(old: Record, new: Record) -> bool:
    """Then it is the same battle, and a dozen tries at one round do not fill the list."""
    shared = bool(old.openings and new.openings) and old.openings[0] is new.openings[0]
    return shared and old.match.take_back and not old.battle.over
