"""Where the panels of a battle or a replay go, on a screen of any width from 1280 units."""

from typing import NamedTuple

from pygame import FRect, Rect

from game.window.gui.widgets import Ui

HEIGHT = 196  # reserved for the panels, under the mat
FULL_TRACK = 920  # the track's width on a screen 1600 units wide
TAB = 116  # the pitch of the three small buttons on the card
_CARD, _LOG, _TALL = 312, 312, 176
_SIDEBAR, _SUMMARY = 232, (126, 162)  # its width, and the summary's height on a low screen and a high one
_TITLE, _PROMPT = 46, 42  # heights
_TRIAL = (196, 48)  # the corner of the mat with the button that returns to the editor


class PanelLayout(NamedTuple):
    card: FRect
    orders: FRect
    track: FRect
    log: FRect
    mat: FRect  # what a card beside the mouse may cover
    lane: FRect  # what a prompt or a menu may cover
    roster: FRect
    summary: FRect  # of the last round
    viewport: FRect  # where the mat is drawn

    @property
    def strips(self) -> tuple[FRect, FRect]:
        """The parts of the mat that the title and a prompt of one line may cover."""
        view, top = self.viewport, self.lane.bottom - _PROMPT
        return FRect(view.left, 0, view.w, _TITLE), FRect(view.left, top, view.w, view.bottom - top)

    @property
    def tools(self) -> FRect:
        """The least that the referee's panel takes. It grows downwards."""
        return FRect(self.mat.left, self.mat.top + 4, 290, 137)


def lay_out(area: FRect, tall_log: bool, trial: bool) -> PanelLayout:
    """On a narrow screen the track shrinks most. On a wide one the log grows first."""
    spare, top = area.w - 1600, area.bottom - HEIGHT + 10
    if spare < 0:
        tight = min(1, -spare / 320)
        margin, gap, log_w = 16 - 8 * tight, 12 - 4 * tight, _LOG - 40 * tight
        track_w = area.w - 2 * (margin + gap) - _CARD - log_w
    else:
        gap, track_w = 12, FULL_TRACK + max(0, min(280, spare - 200))
        log_w = _LOG + min(400, spare - (track_w - FULL_TRACK))
        margin = (area.w - _CARD - track_w - log_w) / 2 - gap
    card = FRect(margin, top, _CARD, _TALL)
    orders = FRect(card.right + gap, top - 1, track_w, 38)
    track = FRect(orders.left, top + 48, track_w, _TALL - 48)
    log = FRect(orders.right + gap, top, log_w, _TALL)
    floor = area.bottom - HEIGHT - _TRIAL[1] * trial
    if tall_log:
        log = FRect(log.left, 56, log.w, (floor if trial else log.bottom) - 56)
    right = log.left - 14 if tall_log else area.right - 8
    left, lane_right = card.left + 3 * TAB + 4, min(right, area.right - _TRIAL[0] * trial)
    lane = FRect(left, 52, lane_right - left, orders.top - 60)
    summary = FRect(8, 0, _SIDEBAR, _SUMMARY[area.h >= 860]).move_to(bottom=card.top - 52)
    roster = FRect(8, 4, _SIDEBAR, summary.top - 10)
    edge = roster.right + 4
    viewport = FRect(edge, 0, (log.left - 6 if tall_log else area.right) - edge, area.h - HEIGHT)
    mat = FRect(edge + 8, 52, right - edge - 8, floor - 56)
    return PanelLayout(card, orders, track, log, mat, lane, roster, summary, viewport)


def viewport_of(ui: Ui, layout: PanelLayout) -> Rect:
    """In pixels, and never empty."""
    pixels = ui.pixels(layout.viewport)
    return Rect(pixels.topleft, (max(1, pixels.w), max(1, pixels.h)))
