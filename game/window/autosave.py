"""Autosaves the battle as each round begins, as it ends and when it is left. Also writes manual saves."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self
from weakref import WeakKeyDictionary, WeakSet

from game.battle.components import Phase
from game.battle.snapshot import Snapshot
from game.content.files.errors import BadInput
from game.content.files.file_kinds import SAVE
from game.content.files.writing import Conflict, Overwrite, UserFile
from game.match.history import BattleHistory
from game.match.lesson_match import LessonMatch
from game.saves import listing
from game.saves.archive import read_label
from game.saves.save_and_load import PackedSave, SavePacker

_BEFORE_ORDERS = (Phase.START, Phase.ROUND_START)


class BattleFiles:
    """One battle's autosave and quick save. If another copy of the game writes either, a new file is used."""

    def __init__(self, title: str) -> None:
        self._title, self.quick_name = title, f"{title}, quick save"
        self.battle_id = listing.new_battle_id()
        self.autosave = listing.new_autosave(title)
        self._quick: UserFile | None = None
        self._quick_may_be_newer = False  # than the loaded save, so it is worth a backup

    @classmethod
    def from_save(cls, title: str, file: UserFile) -> Self:
        """A loaded battle continues in the autosave that it came from, and keeps its quick save."""
        files = cls(title)
        if listing.is_automatic(file.path):
            files.autosave = file
        with suppress(BadInput):
            files.battle_id = read_label(file.path).battle or files.battle_id
        for path, label in listing.saves_named(files.quick_name).items():
            if path.resolve() == file.path.resolve():
                files._quick, files._quick_may_be_newer = file, False
            elif label.battle == files.battle_id and not files._quick:
                files._quick, files._quick_may_be_newer = UserFile.seen(path, SAVE), True
        return files

    def write_autosave(self, packed: PackedSave) -> Conflict | None:
        """Returns the conflict, if one forced the save into a new file."""
        try:
            self.autosave.write(packed.to_bytes(self.battle_id))
        except Conflict as conflict:
            self.battle_id = listing.new_battle_id()
            if self._quick_may_be_newer:  # the other copy of the game wrote it
                self._quick = None
            self.autosave = listing.new_autosave(self._title)
            self.autosave.write(packed.to_bytes(self.battle_id))
            return conflict
        return None

    def write_quick_save(self, packed: PackedSave) -> None:
        data = packed.to_bytes(self.battle_id)
        try:
            if self._quick:
                self._quick.write(data, back_up=self._quick_may_be_newer)
        except Conflict:
            self._quick = None
        self._quick, self._quick_may_be_newer = self._quick or listing.create(self.quick_name, data), False


@dataclass(slots=True)
class _Tracked:
    history: BattleHistory
    files: BattleFiles
    packer: SavePacker = field(default_factory=SavePacker)
    saved_at: tuple[int, bool] | None = None  # how many rounds had begun, and whether it was over
    failing: bool = False
    # Set while the battle equals its loaded autosave. A rewrite would cause a conflict in another window.
    unplayed: Snapshot | None = None


class Autosaver:
    """The frame loop encodes what is new. A thread, which never sees the battle, compresses and writes it."""

    def __init__(self, notify: Callable[..., None]) -> None:
        self._notify = notify
        self._tracked: _Tracked | None = None
        self._files: WeakKeyDictionary[BattleHistory, BattleFiles] = WeakKeyDictionary()
        self._loaded: WeakKeyDictionary[BattleHistory, Snapshot] = WeakKeyDictionary()  # from an autosave
        self._finished: WeakSet[BattleHistory] = WeakSet()  # when loaded, so there is nothing to save
        self._writer = ThreadPoolExecutor(1, "saves")
        self._pending: deque[tuple[_Tracked, Future[Conflict | None]]] = deque()

    def register_loaded(self, history: BattleHistory, file: UserFile) -> None:
        """Remember which file a battle was loaded from."""
        files = self._files[history] = BattleFiles.from_save(history.match.scenario.name, file)
        if history.battle.over:
            self._finished.add(history)
        elif files.autosave is file:
            self._loaded[history] = history.battle.snapshot()

    def update(self, history: BattleHistory | None) -> None:
        """Call in every frame with the battle that is being played. Lessons are not saved."""
        if history and isinstance(history.match, LessonMatch):
            history = None
        if history is not (self._tracked and self._tracked.history):
            self._switch_to(history)
        if tracked := self._tracked:
            battle = tracked.history.battle
            if tracked.unplayed and tracked.unplayed.clock.phase in _BEFORE_ORDERS and battle.decisions:
                same_round = battle.clock.round == max(1, tracked.unplayed.clock.round)
                tracked.unplayed = battle.snapshot() if same_round else None  # no orders have been given yet
            if not battle.over:  # a referee can play on from the end
                self._finished.discard(tracked.history)
            if tracked.saved_at != (len(tracked.history.round_starts), battle.over):
                was_in_play = bool(tracked.saved_at and not tracked.saved_at[1])
                self._autosave(tracked, new_round=was_in_play and not battle.over)
            else:
                tracked.packer.catch_up(tracked.history)
        while self._pending and self._pending[0][1].done():
            tracked, future = self._pending.popleft()
            failure = _failure(future)
            if failure and not tracked.failing:  # report once, until a save succeeds
                self._notify(f"The autosave failed. {failure}")
            elif not failure and (conflict := future.result()):
                cause = conflict.cause
                self._notify(f"The autosave was left alone, since {cause}. This battle now has a new one.")
            tracked.failing = bool(failure)

    def _switch_to(self, history: BattleHistory | None) -> None:
        last, self._tracked = self._tracked, None
        if last and history and last.history.identity is history.identity:
            last.history, last.saved_at, last.unplayed, self._tracked = history, None, None, last
            self._files[history] = last.files
            return
        if last:
            self._autosave(last)
        if history:
            files = self._files.setdefault(history, BattleFiles(history.match.scenario.name))
            tracked = self._tracked = _Tracked(history, files, unplayed=self._loaded.pop(history, None))
            if tracked.unplayed:
                tracked.saved_at = len(history.round_starts), False

    def _autosave(self, tracked: _Tracked, new_round: bool = False) -> Future[Conflict | None]:
        history, battle = tracked.history, tracked.history.battle
        prune = tracked.saved_at is None or battle.over
        tracked.saved_at = len(history.round_starts), battle.over
        packed = None
        if history not in self._finished and not _is_unplayed(tracked, new_round):
            tracked.unplayed = None
            packed = tracked.packer.pack_round_start(history) if new_round else tracked.packer.pack(history)
        future = self._writer.submit(_write, packed, tracked.files, prune)
        self._pending.append((tracked, future))
        return future

    def flush(self) -> None:
        """Wait for all pending writes."""
        wait([future for _, future in self._pending])

    def save_now(self) -> BadInput | None:
        """Autosave and wait. Returns any failure, which the caller must report."""
        if not self._tracked:
            self.flush()
            return None
        future = self._autosave(self._tracked)
        self._pending.pop()
        return _failure(future)

    def save_as(self, name: str, replaced: UserFile | None) -> None:
        assert self._tracked
        data = self._tracked.packer.pack(self._tracked.history, name).to_bytes(self._tracked.files.battle_id)
        if replaced:
            replaced.write(data, Overwrite.SAME_KIND)
        else:
            listing.create(name, data)

    def quick_save(self) -> None:
        if not (tracked := self._tracked):
            self._notify("This battle is only practice, and is not saved.")
            return
        self.flush()  # the thread uses the same files
        try:
            tracked.files.write_quick_save(tracked.packer.pack(tracked.history, tracked.files.quick_name))
            self._notify(f"Saved as “{tracked.files.quick_name}”.", is_good=True)
        except BadInput as error:
            self._notify(str(error))

    def stop_tracking(self) -> None:
        """Stop tracking the battle without saving it again."""
        self.flush()
        self._tracked = None
        self._pending.clear()


def _is_unplayed(tracked: _Tracked, new_round: bool) -> bool:
    """A battle saved just before a round records that round's start on loading, which is not play."""
    if not tracked.unplayed:
        return False
    if new_round:
        return tracked.history.round_starts[-1].round <= max(1, tracked.unplayed.clock.round)
    return tracked.unplayed == tracked.history.battle.snapshot()


def _write(packed: PackedSave | None, files: BattleFiles, prune: bool) -> Conflict | None:
    conflict = files.write_autosave(packed) if packed else None
    if packed and prune:
        listing.prune(spare=files.autosave.path)
    return conflict


def _failure(future: Future[Conflict | None]) -> BadInput | None:
    try:
        future.result()
    except BadInput as error:
        return error
    return None
