"""The recovery file of a warband that is being built."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from game.content.files.errors import BadInput, bad_input, printable
from game.content.scenario.character_form import Character
from game.content.scenario.warband import parse_warband, warband_folder
from game.editing.draft_writer import DraftWriter
from game.editing.warband.draft import WarbandDraft
from game.editing.warband.member import WarbandMember
from game.match.library import EFFECT_CHECKS


class _UnsavedWarband(BaseModel):
    format: Literal[1] = 1
    name: str
    saved: tuple[str, str] | None  # the path and the text of the file that it was read from
    figures: list[tuple[int | None, dict[str, Any]]] = Field(min_length=1)  # each with its row in that file


class WarbandWriter(DraftWriter):
    suffix = ".warband"
    _state: object = None
    _contents: _UnsavedWarband | None = None

    def update(self, draft: WarbandDraft) -> BadInput | None:
        """Write the unsaved draft, or delete the file if there is none. Returns the last write's error."""
        if not draft.changed:
            self._state = self._contents = None
        elif self._state != (state := (draft, draft.state)):
            saved = (draft.saved.source, draft.saved.text) if draft.saved else None
            figures = [(draft.row_of(each), each.form.file_keys()) for each in draft.members]
            self._state, self._contents = (
                state,
                _UnsavedWarband(name=draft.name, saved=saved, figures=figures),
            )
        if contents := self._contents:
            return self.keep(contents, lambda: contents)
        return self.keep(None, BaseModel)

    def give_up(self, draft: WarbandDraft) -> None:
        """Delete the file, and write no other until the draft changes again."""
        self._state, self._contents = (draft, draft.state), None
        self.discard()


def title_of(path: Path) -> str:
    """Empty if the file cannot be read."""
    with suppress(OSError, ValueError):
        return printable(_UnsavedWarband.model_validate_json(path.read_bytes()).name)[:80]
    return ""


def recover_draft(path: Path) -> WarbandDraft:
    try:
        contents = _UnsavedWarband.model_validate_json(path.read_bytes())
        draft = WarbandDraft("", [])
        if contents.saved:
            source, text = contents.saved
            draft = WarbandDraft.of(parse_warband(text, source, EFFECT_CHECKS, warband_folder()))
        members = []
        for row, keys in contents.figures:
            form = Character.model_validate(keys)
            if row is None:
                members.append(WarbandMember(form, draft.saved.catalogue if draft.saved else None))
            else:
                draft.members[row].restore(form)
                members.append(draft.members[row])
    except (OSError, ValueError, IndexError):
        fault = (
            "this draft is damaged, or needs a unit that has left your library. Restore that, or discard it."
        )
        raise bad_input(str(path), "", fault) from None
    draft.name, draft.members = contents.name, members
    draft.forget_steps()
    return draft
