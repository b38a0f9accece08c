"""Tells the journal's unread entries, a page at a time."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import FRect

from game.campaign.run import CampaignRun
from game.campaign.state import JournalEntry
from game.window.gui.context import Context
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Action, Button
from game.window.screens.campaign.debrief_page import DebriefPage
from game.window.screens.campaign.fallen_page import fallen_pages
from game.window.screens.campaign.line_up import company_facts, draw_line_up
from game.window.screens.campaign.parchment import (
    draw_footer,
    draw_heading,
    draw_paragraphs,
    draw_sheet,
    in_pages,
)
from game.window.screens.sheet.facts import SheetFacts

TEXT_WIDTH = 840
_LINE_UP_HEIGHT = 180


def _draw_text_page(
    context: Context, caption: str, title: str, text: list[str], company: Sequence[SheetFacts]
) -> None:
    ui = context.ui
    room = draw_heading(ui, draw_sheet(context), caption, title)
    figures = room.move_to(h=_LINE_UP_HEIGHT * bool(company)).move_to(bottom=room.bottom)
    words = FRect(room.centerx - TEXT_WIDTH / 2, room.top, TEXT_WIDTH, room.h - figures.h)
    draw_paragraphs(ui, words, text, middle=True)
    draw_line_up(context, figures, company, named=False)


def text_pages(context: Context, run: CampaignRun, day: int, title: str, text: Sequence[str]) -> list[Action]:
    """Each is a function that draws a page."""
    draw = partial(_draw_text_page, context, f"{run.state.name}, day {day}", title)
    company = company_facts(run)
    return [partial(draw, each, company) for each in in_pages(text)]


def entry_pages(context: Context, run: CampaignRun, entry: JournalEntry) -> list[Action]:
    """After a battle the dead come first, then the others, and then the story."""
    pages = text_pages(context, run, entry.day, entry.title, entry.text)
    if debrief := entry.debrief:
        return [*fallen_pages(context, run, debrief), DebriefPage(context, run, entry, debrief).draw, *pages]
    return pages


class StoryScene(Scene):
    def __init__(self, context: Context, pages: Sequence[Action], on_read: Callable[[], None]) -> None:
        self.ui, self._pages, self._on_read = context.ui, pages, on_read
        self.page = 0

    def _turn(self, by: int) -> None:
        if self.page + by < len(self._pages):
            self.page = max(0, self.page + by)
        else:
            self._on_read()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_SPACE, pygame.K_ESCAPE):
            self._turn(1)

    def frame(self, seconds: float) -> None:
        self._pages[self.page]()
        back = Button("Page back", partial(self._turn, -1), pygame.K_BACKSPACE)
        on = Button("Go on", partial(self._turn, 1), pygame.K_RETURN, main=True)
        draw_footer(self.ui, [back] * bool(self.page), [on])
