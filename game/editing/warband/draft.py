"""A warband while it is being made, and its way back to its file."""

from collections.abc import Mapping, MutableMapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import tomlkit

from game.content.files.errors import warn
from game.content.files.file_kinds import WARBAND
from game.content.files.writing import Conflict, UserFile
from game.content.names import folded
from game.content.scenario.form import MemberForm
from game.content.scenario.warband import FORMAT, Warband, parse_warband, warband_folder
from game.editing.warband.member import Member, keys_of

UNNAMED = "My Warband"
_BLANK = f'format = {FORMAT}\nname = ""\n\n'


class WarbandDraft:
    def __init__(self, name: str, members: Sequence[Member], saved: Warband | None = None) -> None:
        self.name, self.members = name, list(members)
        self._file = UserFile(Path(saved.source), WARBAND) if saved else None
        self._settle(saved)

    @classmethod
    def of(cls, warband: Warband) -> Self:
        return cls(warband.name, [Member(form) for form in warband.members], warband)

    def _settle(self, saved: Warband | None) -> None:
        self.saved = saved
        self._rows = {member: i for i, member in enumerate(self.members)} if saved else {}
        self._clean: object = self._state()

    def _state(self) -> object:
        return self.title, [member.form for member in self.members]

    @property
    def title(self) -> str:
        return " ".join(self.name.split()) or UNNAMED

    @property
    def path(self) -> Path | None:
        return Path(self.saved.source) if self.saved else None

    @property
    def changed(self) -> bool:
        return self._state() != self._clean

    def lose_file(self) -> None:
        """Its file has been deleted, so all of it is now unsaved work."""
        self._settle(None)
        self._clean = self._file = None

    def warband(self) -> Warband:
        return parse_warband(self._text(), self.title)

    def save(self) -> Path:
        """A new name moves the file. One that cannot be replaced is left as it is, and another is made."""
        text, old = self._text(), self._file
        saved = parse_warband(text, self.title)  # never write what could not be read back
        if old and self.saved:
            old.expect_text(self.saved.text)
            try:
                old.check()
            except Conflict as conflict:
                warn(str(old.path), f"{conflict.cause}, so the warband is saved in a new file beside it.")
                old = None
        if old and self.saved and self.saved.name == self.title:
            (file := old).write(text.encode())
        else:
            file = UserFile.create(warband_folder(), self.title, ".toml", WARBAND, text.encode())
        self._file = file
        self._settle(replace(saved, source=str(file.path)))
        if old and old is not file:
            old.delete(back_up=True)
        return file.path

    def _text(self) -> str:
        """Only what has changed is rewritten, so an author's comments and spellings stay."""
        document = tomlkit.parse(self.saved.text.rstrip("\n") + "\n" if self.saved else _BLANK)
        spelt = {folded(key): key for key in document}
        document[spelt.get("name", "name")] = self.title
        tables: Any = document[spelt["figures"]] if self.saved else tomlkit.aot()
        was = self.saved.members if self.saved else ()
        for member in self.members:
            if (row := self._rows.get(member)) is not None:
                _amend(tables[row], keys_of(was[row]), keys_of(member.form))
            else:
                table = tomlkit.table() if isinstance(tables, tomlkit.items.AoT) else tomlkit.inline_table()
                _amend(table, {}, keys_of(member.form))
                tables.append(table)
        for row in sorted(
            (row for each, row in self._rows.items() if each not in self.members), reverse=True
        ):
            del tables[row]
        if not self.saved:
            document["figures"] = tables
        return tomlkit.dumps(document)


def _amend(table: MutableMapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    known = MemberForm.keys_by_fold()
    spelt = {known[folded(key)]: key for key in table}
    for key in old.keys() - new.keys():
        del table[spelt[key]]
    for key, value in new.items():
        if value == old.get(key):
            continue
        if isinstance(value, dict):  # on one line, however it was written before
            table.pop(spelt.get(key, key), None)
            value, pairs = tomlkit.inline_table(), value
            value.update(pairs)
        table[spelt.get(key, key)] = value
