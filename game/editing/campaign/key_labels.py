"""What the editor calls a campaign's keys."""

from game.content.phrases import capital
from game.editing.campaign.draft import KeyPath

_LABELS = {
    "intro": "Introduction",
    "start": "First jobs",
    "if": "Only if",
    "without": "Left out",
    "next": "Leads to",
    "ending": "Leads to",
    "set": "Flags to set",
    "xp": "Experience",
    "joins": "Who joins",
}


def place_labels(keys: KeyPath) -> list[str]:
    """`keys` lead from a card to a place on its pages."""
    return [_LABELS.get(each, capital(each)) for each in keys if isinstance(each, str)]
