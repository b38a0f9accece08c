"""Draws the cards and arrows of a story's map."""

from collections.abc import Sequence

import pygame
from pygame import FRect

from game.campaign.autoplay import CampaignTally
from game.content.files.errors import printable
from game.content.phrases import capital, counted, listed
from game.editing.campaign.draft import KeyPath
from game.editing.campaign.story_edits import START
from game.window.art.brush import BRASS, CREAM, DIM, GOLD, INK, SKY, WOUND, Point, mix
from game.window.gui.responsive_layout import fit_text
from game.window.gui.widgets import Ui
from game.window.screens.campaign_editor.state import CampaignEditorState

BACKGROUND = "#1b120c"
LINK_COLOURS = {START: GOLD, "won": "#7fe08a", "lost": WOUND, "missed": SKY}
_FILLS = {"battles": "#30261f", "endings": "#232a38"}


def draw_arrow(ui: Ui, points: Sequence[Point], kind: str, strong: bool) -> None:
    colour = LINK_COLOURS[kind] if strong else mix(LINK_COLOURS[kind], BACKGROUND, 0.52)
    pixels = [(x * ui.scale, y * ui.scale) for x, y in points]
    for shift in (-0.6, 0, 0.6) if strong else (-0.2, 0.2):
        pygame.draw.aalines(ui.screen, colour, False, [(x + shift, y + shift) for x, y in pixels])
    x, y = points[-1]
    head = [(a * ui.scale, b * ui.scale) for a, b in ((x - 5, y - 9), (x + 5, y - 9), (x, y))]
    pygame.draw.polygon(ui.screen, colour, head)
    pygame.draw.aalines(ui.screen, colour, True, head)


def draw_card(
    state: CampaignEditorState,
    card: KeyPath,
    rect: FRect,
    lit: bool,
    fault: bool | None,
    tally: CampaignTally | None,
) -> None:
    """`fault` is whether its worst problem stops play, or None if it has none."""
    ui, selected = state.ui, card == state.card
    fill = _FILLS[str(card[0])] if card else "#3d2f16"
    ui.fill(rect, mix(fill, "#fff4d8", 0.1) if lit else fill, 8)
    ui.fill(rect, GOLD if selected else BRASS, 8, 3 if selected else 1)
    room = rect.w - 20 - 18 * (fault is not None)
    ui.text(
        state.title_of(card),
        rect.left + 10,
        rect.top + 23,
        18,
        GOLD if selected else CREAM,
        "Bold",
        room=room,
    )
    odds = _odds(state, card, tally) if tally and card else ""
    ui.text(
        odds or fit_text(ui, _summaries(state, card), rect.w - 18, 15),
        rect.left + 10,
        rect.top + 42,
        15,
        CREAM if odds else DIM,
        room=rect.w - 18,
    )
    if card[:1] == ("endings",):
        verdict = "A winning ending" if state.draft.value((*card, "won")) else "A losing ending"
        ui.text(verdict, rect.left + 10, rect.top + 62, 15, DIM, "MediumItalic", room=rect.w - 18)
    if fault is not None:
        badge = FRect(rect.right - 26, rect.top + 7, 19, 19)
        ui.fill(badge, WOUND if fault else GOLD, 9)
        ui.text("×" if fault else "!", badge.centerx, badge.bottom - 4, 18, INK, "Black", 0.5)


def draw_port(ui: Ui, rect: FRect, kind: str, linked: bool, lit: bool) -> None:
    colour = LINK_COLOURS[kind]
    ui.fill(rect, mix(colour, BACKGROUND, 0.45 if lit else 0.72 if linked else 1), 5)
    ink = CREAM if lit else colour if linked else DIM
    ui.text(capital(kind), rect.centerx, rect.bottom - 5, 14, ink, "Bold", 0.5, rect.w - 4)


def _summaries(state: CampaignEditorState, card: KeyPath) -> list[str]:
    """The longest first."""
    draft = state.draft
    if not card:
        jobs = "Endless jobs" if draft.get(("endless",)) else counted(len(draft.ids("battles")), "battle")
        return [f"{jobs}, from level {draft.value(('level',))}"]
    parts = [f"{key} {listed(flags)}" for key in ("if", "unless") if (flags := draft.get((*card, key)))]
    if (days := draft.get((*card, "days"))) is not None:
        parts.append(counted(days, "day"))
    if party := draft.get((*card, "party")):
        parts.append(f"{party} go")
    wordings = [str(card[1]), *parts], parts, parts[:1], [str(card[1])]
    return [printable(" · ".join(each)) for each in wordings if each]


def _odds(state: CampaignEditorState, card: KeyPath, tally: CampaignTally) -> str:
    if card[0] == "endings":
        return f"Reached in {tally.mean(tally.endings[state.title_of(card)]):.0%}"
    if not (fought := tally.fought[key := str(card[1])]):
        return "Never fought"
    costs = [f"{tally.deaths[key]} dead"] * bool(tally.deaths[key])
    costs += [f"ended {counted(tally.ended[key], 'run')}"] * bool(tally.ended[key])
    return " · ".join([f"Won {tally.won[key]}/{fought}", *costs])


def card_tip(card: KeyPath, tally: CampaignTally | None) -> str:
    if not tally or card[:1] != ("battles",):
        return ""
    key = str(card[1])
    return (
        f"In {counted(tally.campaigns, 'campaign')} it was fought {counted(tally.fought[key], 'time')} "
        f"and won {tally.won[key]}, with {counted(tally.deaths[key], 'death')}. "
        f"It was the last battle of {counted(tally.ended[key], 'lost campaign')}."
    )
