"""A warband as it is being edited, and saving it to its file."""

from collections.abc import Mapping, MutableMapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import tomlkit

from game.content.files.errors import warn
from game.content.files.file_kinds import WARBAND
from game.content.files.toml_reader import TomlFile
from game.content.files.writing import Conflict, UserFile
from game.content.names import folded
from game.content.scenario.character_form import Character
from game.content.scenario.warband import FORMAT, Warband, parse_warband, warband_folder
from game.editing.definitions import self_contained, token_notice
from game.editing.warband.member import WarbandMember
from game.match.library import EFFECT_CHECKS

UNNAMED = "My Warband"
_BLANK = f'format = {FORMAT}\nname = ""\n\n'
_MAX_UNDO = 200
_Snapshot = list[tuple[WarbandMember, Character]]


class WarbandDraft:
    def __init__(self, name: str, members: Sequence[WarbandMember], saved: Warband | None = None) -> None:
        self.name, self.members = name, list(members)
        self._file = UserFile(Path(saved.source), WARBAND) if saved else None
        self._mark_saved(saved)
        self.forget_steps()

    def forget_steps(self) -> None:
        self._undo: list[_Snapshot] = []
        self._redo: list[_Snapshot] = []
        self._now = self._snapshot()

    @classmethod
    def of(cls, warband: Warband) -> Self:
        return cls(
            warband.name, [WarbandMember(form, warband.catalogue) for form in warband.members], warband
        )

    def _mark_saved(self, saved: Warband | None) -> None:
        self.saved = saved
        self._rows = {member: i for i, member in enumerate(self.members)} if saved else {}
        self._saved_state: object = self.state

    @property
    def state(self) -> object:
        return self.title, [member.form for member in self.members]

    @property
    def title(self) -> str:
        return " ".join(self.name.split()) or UNNAMED

    @property
    def path(self) -> Path | None:
        return Path(self.saved.source) if self.saved else None

    @property
    def changed(self) -> bool:
        return self.state != self._saved_state

    @property
    def size(self) -> int:
        return sum(member.form.count for member in self.members)

    def row_of(self, member: WarbandMember) -> int | None:
        """Its place among the saved file's figures."""
        return self._rows.get(member)

    def _snapshot(self) -> _Snapshot:
        return [(member, member.form) for member in self.members]

    def end_step(self) -> None:
        """What has changed in the figures since the last call is one step for `undo`."""
        if (now := self._snapshot()) != self._now:
            self._undo, self._redo, self._now = [*self._undo[-_MAX_UNDO:], self._now], [], now

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> int | None:
        """Returns the index of a figure that has changed, if there is one."""
        self.end_step()
        return self._restore(self._undo, self._redo)

    def redo(self) -> int | None:
        self.end_step()
        return self._restore(self._redo, self._undo)

    def _restore(self, source: list[_Snapshot], other: list[_Snapshot]) -> int | None:
        if not source:
            return None
        other.append(before := self._now)
        # The file has its saved figures in their order, and then the others.
        self._now = sorted(source.pop(), key=lambda each: self._rows.get(each[0], len(self._rows)))
        self.members = [member for member, _ in self._now]
        for member, form in self._now:
            if member.form is not form:
                member.restore(form)
        return next((i for i, each in enumerate(self._now) if each not in before), None)

    def forget_file(self) -> None:
        """Call this when the file has been deleted. The whole warband then counts as unsaved."""
        self._mark_saved(None)
        self._saved_state = self._file = None

    def warband(self) -> Warband:
        return parse_warband(self._text(), self.title, EFFECT_CHECKS, warband_folder())

    def save(self) -> Path:
        """A new name moves the file. If the file cannot be replaced, it is kept and a new one is made."""
        text, old = self_contained(self._text(), warband_folder()), self._file
        saved = parse_warband(text, self.title, EFFECT_CHECKS, warband_folder())  # it must read back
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
        self._mark_saved(replace(saved, source=str(file.path)))
        if old and old is not file:
            old.delete(back_up=True)
        return file.path

    def token_notice(self) -> str:
        return token_notice(TomlFile(self_contained(self._text(), warband_folder()), "").data)

    def _text(self) -> str:
        """Only what has changed is rewritten, so an author's comments and spellings stay."""
        toml = tomlkit.parse(self.saved.text.rstrip("\n") + "\n" if self.saved else _BLANK)
        typed_keys = {folded(key): key for key in toml}
        toml[typed_keys.get("name", "name")] = self.title
        tables: Any = toml[typed_keys["figures"]] if self.saved else tomlkit.aot()
        saved_forms = self.saved.members if self.saved else ()
        for member in self.members:
            if (row := self._rows.get(member)) is not None:
                _patch_member(tables[row], saved_forms[row].file_keys(), member.form.file_keys())
            else:
                table = tomlkit.table() if isinstance(tables, tomlkit.items.AoT) else tomlkit.inline_table()
                _patch_member(table, {}, member.form.file_keys())
                tables.append(table)
        removed = (row for member, row in self._rows.items() if member not in self.members)
        for row in sorted(removed, reverse=True):
            del tables[row]
        if not self.saved:
            toml["figures"] = tables
        return tomlkit.dumps(toml)


def _patch_member(table: MutableMapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    known = Character.keys_by_folded()
    typed_keys = {known[folded(key)]: key for key in table}
    for key in old.keys() - new.keys():
        del table[typed_keys[key]]
    for key, value in new.items():
        if value == old.get(key):
            continue
        if isinstance(value, dict):  # on one line, however it was written before
            table.pop(typed_keys.get(key, key), None)
            value, pairs = tomlkit.inline_table(), value
            value.update(pairs)
        table[typed_keys.get(key, key)] = value
