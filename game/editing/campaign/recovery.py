"""The recovery file of a campaign that is being edited."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from game.content.files.toml_reader import TomlFile
from game.editing.campaign import to_toml
from game.editing.campaign.document import CampaignDocument
from game.editing.campaign.draft import CampaignDraft, read_campaign_draft
from game.editing.document_recovery import DocumentWriter, UnsavedDocument


class _UnsavedCampaign(UnsavedDocument):
    name: str
    draft: str
    origins: list[tuple[tuple[str, str], str]]

    @property
    def title(self) -> str:
        return self.name


class CampaignWriter(DocumentWriter[CampaignDocument]):
    suffix, contents_class = ".campaign", _UnsavedCampaign

    def _draft_fields(self, document: CampaignDocument, draft: CampaignDraft) -> dict[str, Any]:
        return {"name": document.name, "draft": to_toml.dump(draft), "origins": list(draft.origins.items())}

    @classmethod
    def _restored(cls, contents: _UnsavedCampaign, source: str) -> tuple[CampaignDocument, CampaignDraft]:
        document = CampaignDocument(contents.text, Path(contents.path) if contents.path else None)
        draft = read_campaign_draft(TomlFile(contents.draft, source))
        return document, replace(draft, origins=dict(contents.origins))
