"""One battle's autosave and quick save. If another copy of the game has written either, it gets new ones."""

from contextlib import suppress
from typing import Self

from game.content.files.errors import BadInput
from game.content.files.file_kinds import SAVE
from game.content.files.writing import Conflict, UserFile
from game.saves import listing
from game.saves.archive import read_label
from game.saves.save_and_load import PackedSave


class BattleFiles:
    def __init__(self, title: str) -> None:
        self._title, self.quick_name = title, f"{title}, quick save"
        self.battle_id = listing.new_battle_id()
        self.autosave = listing.new_autosave(title)
        self._quick: UserFile | None = None
        self._quick_may_be_later = False  # than the save that was loaded, so it is worth a backup

    @classmethod
    def loaded(cls, title: str, file: UserFile) -> Self:
        """A battle goes on in the autosave that it came from, and keeps the quick save that it had."""
        files = cls(title)
        if listing.is_automatic(file.path):
            files.autosave = file
        with suppress(BadInput):
            files.battle_id = read_label(file.path).battle or files.battle_id
        for path, label in listing.saves_named(files.quick_name).items():
            if path.resolve() == file.path.resolve():
                files._quick, files._quick_may_be_later = file, False
            elif label.battle == files.battle_id and not files._quick:
                files._quick, files._quick_may_be_later = UserFile.seen(path, SAVE), True
        return files

    def write_autosave(self, packed: PackedSave) -> Conflict | None:
        """Returns why it went into a new file, if it did."""
        try:
            self.autosave.write(packed.to_bytes(self.battle_id))
        except Conflict as conflict:
            self.battle_id = listing.new_battle_id()
            if self._quick_may_be_later:  # then it is the other copy's
                self._quick = None
            self.autosave = listing.new_autosave(self._title)
            self.autosave.write(packed.to_bytes(self.battle_id))
            return conflict
        return None

    def write_quick_save(self, packed: PackedSave) -> None:
        data = packed.to_bytes(self.battle_id)
        try:
            if self._quick:
                self._quick.write(data, back_up=self._quick_may_be_later)
        except Conflict:
            self._quick = None
        self._quick, self._quick_may_be_later = self._quick or listing.create(self.quick_name, data), False
