"""The journal: all that the company has been told, and how each battle went."""

from pygame import FRect

from game.campaign.state import Debrief, JournalEntry
from game.content.phrases import counted, listed
from game.window.art.brush import INK
from game.window.gui.context import Context
from game.window.screens.camp.list_and_page import BookScene
from game.window.screens.camp.parchment_drawing import GREEN, InkParagraph, draw_title
from game.window.screens.sheet.columns import FADED, RED


def _outcome(debrief: Debrief) -> list[InkParagraph]:
    spoils = listed([f"{debrief.gold:,} gold"] * bool(debrief.gold) + debrief.items)
    verdict = ("Won." if debrief.won else "Lost.") + f" The company gained {spoils}." * bool(spoils)
    lines = [InkParagraph(verdict, GREEN if debrief.won else RED, "Bold")]
    for each in debrief.members:
        parts = [each.fate, f"{counted(each.kills, 'foe')} felled" * bool(each.kills)]
        parts.append(f"{each.xp:,} experience" * bool(each.xp))
        lines.append(
            InkParagraph(f"{each.name}: {', '.join(filter(None, parts))}.", FADED if each.alive else RED)
        )
    return lines


class JournalScene(BookScene):
    def __init__(self, context: Context, journal: list[JournalEntry]) -> None:
        self._journal = journal
        entries = [(each.title, f"day {each.day}") for each in journal]
        super().__init__(context, "The journal", entries, "Nothing has been written yet.")

    def draw_entry(self, page: FRect) -> None:
        entry = self._journal[self.index]
        draw_title(self.ui, entry.title, page.left, page.top + 30, 30, INK, page.w)
        self.ui.hline(page.left, page.top + 44, page.w, RED)
        lines = [InkParagraph(text) for each in entry.text for text in (each, "")]
        lines += _outcome(entry.debrief) if entry.debrief else []
        self.text.draw(FRect(page.left, page.top + 56, page.w, page.h - 56), lines, 20)
