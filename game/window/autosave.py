"""Saves the battle in the window as each round begins, as it ends, and whenever it is left."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary, WeakSet

from game.battle.components import Phase
from game.battle.snapshot import Snapshot
from game.content.files.errors import BadInput
from game.content.files.writing import Conflict, Overwrite, UserFile
from game.match.history import BattleHistory
from game.match.lesson_match import LessonMatch
from game.saves import listing
from game.saves.save_and_load import PackedSave, SavePacker
from game.window.autosave_files import BattleFiles

_BEFORE_ORDERS = (Phase.START, Phase.ROUND_START)


@dataclass(slots=True)
class _Kept:
    """Each battle has an autosave of its own."""

    record: BattleHistory
    files: BattleFiles
    packer: SavePacker = field(default_factory=SavePacker)
    saved_at: tuple[int, bool] | None = None  # how many rounds had begun, and whether it was over
    failing: bool = False
    # While it is still as its autosave has it. To write it then would spoil that file for another window.
    unplayed: Snapshot | None = None


class Keeper:
    """The frame loop encodes what is new. A thread, which never sees the battle, packs and writes it."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._kept: _Kept | None = None
        self._files: WeakKeyDictionary[BattleHistory, BattleFiles] = WeakKeyDictionary()
        self._loaded: WeakKeyDictionary[BattleHistory, Snapshot] = WeakKeyDictionary()  # from their autosaves
        self._closed: WeakSet[BattleHistory] = WeakSet()  # were over when loaded, so there is nothing to add
        self._scribe = ThreadPoolExecutor(1, "saves")
        self._writing: deque[tuple[_Kept, Future[Conflict | None]]] = deque()

    def adopt(self, record: BattleHistory, file: UserFile) -> None:
        """A battle that has been loaded from this file."""
        files = self._files[record] = BattleFiles.loaded(record.match.scenario.name, file)
        if record.battle.over:
            self._closed.add(record)
        elif files.autosave is file:
            self._loaded[record] = record.battle.snapshot()

    def watch(self, record: BattleHistory | None) -> None:
        """Called in every frame, with the battle that is being played. A lesson is not kept."""
        if record and isinstance(record.match, LessonMatch):
            record = None
        if record is not (self._kept and self._kept.record):
            self._turn_to(record)
        if kept := self._kept:
            battle = kept.record.battle
            if kept.unplayed and kept.unplayed.clock.phase in _BEFORE_ORDERS and battle.decisions:
                same_round = battle.clock.round == max(1, kept.unplayed.clock.round)
                kept.unplayed = battle.snapshot() if same_round else None  # it has only come to its players
            if kept.saved_at != (len(kept.record.round_starts), battle.over):
                self._autosave(kept, new_round=bool(kept.saved_at) and not battle.over)
            else:
                kept.packer.catch_up(kept.record)
        while self._writing and self._writing[0][1].done():
            kept, writing = self._writing.popleft()
            failure = _failure(writing)
            if failure and not kept.failing:  # once is enough, until it has worked again
                self._say(f"The autosave failed. {failure}")
            elif not failure and (conflict := writing.result()):
                self._say(
                    f"The autosave was left alone, since {conflict.cause}. This battle now has a new one."
                )
            kept.failing = bool(failure)

    def _turn_to(self, record: BattleHistory | None) -> None:
        last, self._kept = self._kept, None
        if last and record and _takes_back(last.record, record):
            last.record, last.saved_at, last.unplayed, self._kept = record, None, None, last
            self._files[record] = last.files
            return
        if last:
            self._autosave(last)
        if record:
            files = self._files.setdefault(record, BattleFiles(record.match.scenario.name))
            kept = self._kept = _Kept(record, files, unplayed=self._loaded.pop(record, None))
            if kept.unplayed:
                kept.saved_at = len(record.round_starts), False

    def _autosave(self, kept: _Kept, new_round: bool = False) -> Future[Conflict | None]:
        record, battle = kept.record, kept.record.battle
        tidy = kept.saved_at is None or battle.over
        kept.saved_at = len(record.round_starts), battle.over
        packed = None
        if record not in self._closed and not _is_unplayed(kept, new_round):
            kept.unplayed = None
            packed = kept.packer.pack_round_start(record) if new_round else kept.packer.pack(record)
        writing = self._scribe.submit(_write, packed, kept.files, tidy)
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

    def save_as(self, name: str, replaced: UserFile | None) -> None:
        assert self._kept
        data = self._kept.packer.pack(self._kept.record, name).to_bytes(self._kept.files.battle_id)
        if replaced:
            replaced.write(data, Overwrite.SAME_KIND)
        else:
            listing.create(name, data)

    def quick_save(self) -> None:
        if kept := self._kept:
            self.settle()  # the thread uses the same files
            try:
                kept.files.write_quick_save(kept.packer.pack(kept.record, kept.files.quick_name))
                self._say(f"Saved as “{kept.files.quick_name}”.")
            except BadInput as error:
                self._say(str(error))
        else:
            self._say("This battle is only practice, and is not saved.")

    def let_go(self) -> None:
        """Of the battle, with no further save."""
        self.settle()
        self._kept = None
        self._writing.clear()


def _is_unplayed(kept: _Kept, new_round: bool) -> bool:
    """A battle that was saved just before a round notes that round's opening as soon as it is loaded."""
    if not kept.unplayed:
        return False
    if new_round:
        return kept.record.round_starts[-1].round <= max(1, kept.unplayed.clock.round)
    return kept.unplayed == kept.record.battle.snapshot()


def _write(packed: PackedSave | None, files: BattleFiles, tidy: bool) -> Conflict | None:
    conflict = files.write_autosave(packed) if packed else None
    if packed and tidy:
        listing.prune(spare=files.autosave.path)
    return conflict


def _failure(writing: Future[Conflict | None]) -> BadInput | None:
    try:
        writing.result()
    except BadInput as error:
        return error
    return None


def _takes_back(old: BattleHistory, new: BattleHistory) -> bool:
    """Then it is the same battle, and a dozen tries at one round do not fill the list."""
    shared = bool(old.round_starts and new.round_starts) and old.round_starts[0] is new.round_starts[0]
    return shared and old.match.take_back and not old.battle.over
