"""Saves a campaign's battle into the company's file after every change, and settles it when it is over."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context

from game.campaign.save_file import CampaignSave
from game.content.files.errors import BadInput
from game.match.history import BattleHistory
from game.saves.save_and_load import PackedSave, SavePacker

_writer = ThreadPoolExecutor(1, "company")


class MissionSaver:
    """The frame loop encodes what is new, and a thread compresses and writes it.

    While a write is under way, changes wait for the next, so a slow disk never builds a queue.
    """

    def __init__(self, save: CampaignSave, history: BattleHistory, notify: Callable[[str], None]) -> None:
        assert save.run.state.mission
        self._save, self._history, self._notify = save, history, notify
        self._mission, self._packer = save.run.state.mission, SavePacker()
        self._pending: Future[None] | None = None
        self._saved_mark: object = None
        self._failing = self._stopped = False

    @property
    def _is_open(self) -> bool:
        return not self._stopped and self._save.run.state.mission == self._mission

    def update(self, player_actions: object) -> None:
        """Call in every frame. `player_actions` changes whenever the player has changed the battle."""
        battle = self._history.battle
        if self._pending and self._pending.done():
            self._report(self._finish_write())
        if self._is_open and battle.over:
            self._report(self.save_now())
        elif self._is_open:
            mark = player_actions, sum(battle.dice.counts.values()), tuple(battle.decisions)
            if mark != self._saved_mark and not self._pending:
                self._saved_mark = mark
                self._begin_write()
            else:
                self._packer.catch_up(self._history)

    def save_now(self) -> BadInput | None:
        """Save and wait. Returns any failure, which the caller must report."""
        self._finish_write()  # if it failed, so will the next
        try:
            if self._is_open and self._history.battle.over:
                self._save.finish_battle(self._history)
            elif self._is_open:
                self._store(self._packer.pack(self._history))
            elif not self._stopped and not self._save.is_written:
                self._save.write()
        except BadInput as error:
            return error
        return None

    def stop(self) -> None:
        """Save no more. The file keeps the battle as it was last saved."""
        self._stopped = True
        wait([self._pending] if self._pending else [])

    def _begin_write(self) -> None:
        packed = self._packer.pack(self._history)
        self._pending = _writer.submit(copy_context().run, self._store, packed)  # with the warnings' handler

    def _store(self, packed: PackedSave) -> None:
        self._save.store_battle(self._mission, packed.to_bytes())

    def _finish_write(self) -> BadInput | None:
        pending, self._pending = self._pending, None
        try:
            return pending.result() if pending else None
        except BadInput as error:
            return error

    def _report(self, failure: BadInput | None) -> None:
        """Once, until a save succeeds."""
        if failure and not self._failing:
            self._notify(f"The company was not saved. {failure}")
        self._failing = bool(failure)
