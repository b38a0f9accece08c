"""Where the cards and arrows of a story's map are, from its top left corner."""

from itertools import pairwise

from pygame import FRect

from game.content.campaign.form import VERDICTS
from game.editing.campaign.draft import CampaignDraft, KeyPath
from game.editing.campaign.story_edits import START, StoryLink, links_of
from game.editing.campaign.story_layout import LINK_SIDES, RowSlot, story_rows
from game.window.art.brush import Point

CARD_HEIGHT, PORT_HEIGHT = 74, 20
_MIN_WIDTH, _MIN_ENDING_WIDTH, _MAX_WIDTH, _PASSING_WIDTH = 170, 125, 260, 22
_GAP_ACROSS, _GAP_DOWN, _MARGIN = 18, 46, 20
_CURVE_STEPS = 12


def link_kinds(card: KeyPath) -> tuple[str, ...]:
    """The kinds of link that leave a card."""
    return (START,) if not card else VERDICTS if card[0] == "battles" else ()


class MapGeometry:
    def __init__(self, draft: CampaignDraft, room: float) -> None:
        """Cards narrow to fit the `room`, as far as they stay legible."""
        rows = story_rows(draft)
        self.rows = [[slot.card for slot in row if not slot.passing] for row in rows]
        fitting = [min(_MAX_WIDTH, _width_to_fit(row, room - 2 * _MARGIN)) for row in rows]
        battles, endings = max(_MIN_WIDTH, min(fitting[:-1] or fitting)), max(_MIN_ENDING_WIDTH, fitting[-1])

        def width_of(slot: RowSlot) -> float:
            return _PASSING_WIDTH if slot.passing else battles if link_kinds(slot.card) else endings

        widths = [[width_of(each) + _GAP_ACROSS for each in row] for row in rows]
        across = max(room, max(map(sum, widths)) - _GAP_ACROSS + 2 * _MARGIN)
        self.size = across, len(rows) * (CARD_HEIGHT + _GAP_DOWN) - _GAP_DOWN + 2 * _MARGIN
        self.cards: dict[KeyPath, FRect] = {}
        self._gaps: dict[KeyPath, list[FRect]] = {}  # by the card that their links lead to
        for depth, row in enumerate(rows):
            x, y = (
                (across - sum(widths[depth]) + _GAP_ACROSS) / 2,
                _MARGIN + depth * (CARD_HEIGHT + _GAP_DOWN),
            )
            for slot, pitch in zip(row, widths[depth], strict=True):
                rect, x = FRect(x, y, pitch - _GAP_ACROSS, CARD_HEIGHT), x + pitch
                if slot.passing:
                    self._gaps.setdefault(slot.card, []).append(rect)
                else:
                    self.cards[slot.card] = rect
        self.arrows = {link: self._route(link) for link in links_of(draft)}

    def port(self, card: KeyPath, kind: str) -> FRect:
        """The tab at the foot of a card, from which links of this kind leave."""
        rect, kinds = self.cards[card], link_kinds(card)
        width = (rect.w - 8) / len(kinds)
        left = rect.left + 4 + width * kinds.index(kind)
        return FRect(left + 2, rect.bottom - PORT_HEIGHT - 4, width - 4, PORT_HEIGHT)

    def _route(self, link: StoryLink) -> list[Point]:
        source, target, spread = self.cards[link.source], self.cards[link.target], LINK_SIDES[link.kind]
        points: list[Point] = [(self.port(link.source, link.kind).centerx, source.bottom)]
        if target.top <= source.top:  # it leads back, round the right of both cards
            x, above = max(source.right, target.right) + 9 + 3 * spread, target.top - 22
            points += [(points[0][0], source.bottom + 12), (x, source.bottom + 12), (x, above)]
            return [*points, (target.right - 30, above), (target.right - 30, target.top)]
        for gap in (each for each in self._gaps.get(link.target, ()) if each.top > source.top):
            points += [(gap.centerx + 7 * spread, gap.top), (gap.centerx + 7 * spread, gap.bottom)]
        lean = max(-1, min(1, (points[-1][0] - target.centerx) / target.w)) * target.w / 4
        x = target.centerx + lean + 13 * spread
        points += [(x, target.top - 9), (x, target.top)]
        return [points[0], *(point for a, b in pairwise(points) for point in curve(a, b))]


def curve(start: Point, end: Point) -> list[Point]:
    """The points after `start` of a curve that leaves it and reaches `end` going down."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = (i / _CURVE_STEPS for i in range(1, _CURVE_STEPS + 1))
    return [(x + dx * t * t * (3 - 2 * t), y + dy * (t**3 + 1.5 * t * (1 - t))) for t in steps]


def _width_to_fit(row: list[RowSlot], room: float) -> float:
    passing = sum(each.passing for each in row)
    return (room - passing * _PASSING_WIDTH - (len(row) - 1) * _GAP_ACROSS) / max(1, len(row) - passing)
