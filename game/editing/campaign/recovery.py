"""The recovery file of a campaign that is being edited."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from game.content.files.errors import BadInput, bad_input, printable
from game.content.files.toml_reader import TomlFile
from game.editing.campaign import to_toml
from game.editing.campaign.document import CampaignDocument
from game.editing.campaign.draft import CampaignDraft, read_campaign_draft
from game.editing.draft_writer import DraftWriter


class _UnsavedCampaign(BaseModel):
    format: Literal[1] = 1
    name: str
    path: str | None
    text: str  # the original text
    saved: str | None  # the file's text, if it has been saved since
    draft: str
    origins: list[tuple[tuple[str, str], str]]


class CampaignWriter(DraftWriter):
    suffix = ".campaign"

    def update(self, document: CampaignDocument) -> BadInput | None:
        """Write the unsaved draft, or delete the file if there is none. Returns the last write's error."""
        draft = document.draft
        return self.keep(draft if document.unsaved else None, partial(_contents, document, draft))


def _contents(document: CampaignDocument, draft: CampaignDraft) -> BaseModel:
    return _UnsavedCampaign(
        name=document.name,
        path=str(document.path) if document.path else None,
        text=document.original_text,
        saved=None if document.saved_text == document.original_text else document.saved_text,
        draft=to_toml.dump(draft),
        origins=list(draft.origins.items()),
    )


def abandoned_campaigns(of: Path | None = None) -> list[tuple[Path, str]]:
    """Recovery files that no open editor holds, newest first, with their titles: all, or those `of` one."""
    found = []
    for file in CampaignWriter.abandoned():
        name, path = "", None
        with suppress(OSError, ValueError):
            contents = _UnsavedCampaign.model_validate_json(file.read_bytes())
            name, path = contents.name, contents.path and os.path.realpath(contents.path)
        if not of or path == os.path.realpath(of):
            found.append((file, printable(name)[:80]))
    return found


def recover_campaign(file: Path) -> CampaignDocument:
    """The recovered work is one edit, so an undo goes back to the original text."""
    try:
        contents = _UnsavedCampaign.model_validate_json(file.read_bytes())
    except (OSError, ValueError):
        raise bad_input(
            file, "", "this draft is damaged or from a newer game. Update, or discard it."
        ) from None
    document = CampaignDocument(contents.text, Path(contents.path) if contents.path else None)
    draft = read_campaign_draft(TomlFile(contents.draft, str(file)))
    if contents.saved is not None:
        document.set_saved_text(contents.saved)
    document.change("the recovered work", replace(draft, origins=dict(contents.origins)))
    return document
