"""What the campaign screen says of the chosen campaign or company."""

import time
from collections.abc import Sequence

from pygame import FRect

from game.campaign.save_label import CampaignLabel
from game.content.phrases import counted
from game.window.art.brush import INK
from game.window.gui.context import Context
from game.window.gui.two_column_layout import SEPIA
from game.window.gui.widgets import Ui
from game.window.screens.campaign.line_up import draw_line_up
from game.window.screens.campaign.list_entries import CampaignEntry, CompanyEntry
from game.window.screens.campaign.parchment import RED_INK, RULE_INK, draw_heading, draw_paragraphs

_BEST, _SCORE_ROW, _TEXT_HEIGHT, _LINE_UP_HEIGHT = 5, 28, 150, 230
_HOW_IT_GOES = "Wounds, loot, experience and death all carry over from one battle to the next."


def best_scores(entries: Sequence[CampaignEntry | CompanyEntry], campaign: str) -> list[CampaignLabel]:
    labels = (each.label for each in entries if isinstance(each, CompanyEntry) and each.label)
    scored = (each for each in labels if each.campaign == campaign and each.score and not each.copy_of_day)
    return sorted(scored, key=lambda each: -(each.score or 0))[:_BEST]


def _describe(label: CampaignLabel) -> list[str]:
    now = f"It ended on day {label.day}: {label.ending}." if label.ending else f"It is day {label.day}."
    now += " The company is away on a job." * label.in_battle
    now += " This is a copy, which stays as it is when you play on from it." * label.copy_of_day
    facts = [counted(label.battles, "battle"), counted(label.members, "member"), label.difficulty]
    facts += ["iron"] * label.iron + [f"a score of {label.score or 0:,}"] * (label.score is not None)
    when = time.strftime("%d %b %Y, %H:%M", time.localtime(label.saved)).lstrip("0")
    return [now, f"{' · '.join(facts)}\nSaved on {when}"]


def draw_details(
    context: Context,
    rect: FRect,
    entry: CampaignEntry | CompanyEntry,
    entries: Sequence[CampaignEntry | CompanyEntry],
) -> None:
    ui, figures = context.ui, entry.figures
    if isinstance(entry, CampaignEntry) and entry.campaign:
        form, campaign = entry.campaign.form, entry.title
        caption, text = f"A new company, from level {form.level}", [*filter(None, [form.about]), _HOW_IT_GOES]
    elif isinstance(entry, CompanyEntry) and entry.label and not entry.error:
        caption = campaign = entry.label.campaign
        text = _describe(entry.label)
    else:
        room = draw_heading(ui, rect, entry.note, entry.title, RED_INK)
        draw_paragraphs(ui, room, str(entry.error).splitlines(), 20, RED_INK)
        return
    room, scores = draw_heading(ui, rect, caption, entry.title), best_scores(entries, campaign)
    table = room.move_to(h=_SCORE_ROW * (len(scores) + 1) * bool(scores)).move_to(bottom=room.bottom)
    height = min(_LINE_UP_HEIGHT, table.top - room.top - _TEXT_HEIGHT - 8) * bool(figures)
    words = FRect(room.left + 24, room.top, room.w - 48, table.top - room.top - height - 8)
    draw_paragraphs(ui, words, text, 25, align=0.5, middle=True)
    draw_line_up(context, FRect(room.left, words.bottom, room.w, height), figures)
    if scores:
        _draw_scores(ui, table.inflate(-120, 0), scores)


def _draw_scores(ui: Ui, rect: FRect, scores: Sequence[CampaignLabel]) -> None:
    ui.text("Best scores", rect.left, rect.top + 20, 19, INK, "Title")
    ui.hline(rect.left, rect.top + 27, rect.w, RULE_INK)
    for i, label in enumerate(scores, 1):
        y = rect.top + 22 + _SCORE_ROW * i
        facts = [counted(label.battles, "battle"), label.difficulty, *["iron"] * label.iron]
        facts += ["still going"] * (not label.ending)
        ui.text(label.company, rect.left, y, 19, INK, "Bold", room=rect.w * 0.42)
        ui.text(", ".join(facts), rect.right - 90, y, 18, SEPIA, "MediumItalic", 1, rect.w * 0.58 - 100)
        ui.text(f"{label.score or 0:,}", rect.right, y, 19, INK, "Bold", 1, 84)
