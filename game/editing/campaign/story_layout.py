"""Lays a story out in rows, so that every link that is not part of a circle leads downwards."""

from collections.abc import Sequence
from math import inf
from statistics import fmean
from typing import NamedTuple

from game.editing.campaign.draft import CampaignDraft, KeyPath
from game.editing.campaign.story_edits import START, StoryLink, links_of

LINK_SIDES = {START: 0, "won": -1, "lost": 0, "missed": 1}  # to the left or right of a card's middle


class RowSlot(NamedTuple):
    card: KeyPath  # a battle, an ending, or () for the campaign itself
    passing: bool = False  # it is only a gap, through which the links to that card pass


def story_rows(draft: CampaignDraft) -> list[list[RowSlot]]:
    """The campaign has the first row, and the endings the last."""
    links = list(links_of(draft))
    depths = _depths([(), *(("battles", each) for each in draft.ids("battles"))], links)
    last = max(depths.values()) + 1
    depths |= {("endings", each): last for each in draft.ids("endings")}
    rows: list[list[RowSlot]] = [[] for _ in range(max(depths.values()) + 1)]
    for card, depth in depths.items():
        rows[depth].append(RowSlot(card))
    above: dict[tuple[int, RowSlot], list[tuple[RowSlot, int]]] = {}  # whence each slot's links come
    for link in links:
        previous = RowSlot(link.source)
        for depth in range(depths[link.source] + 1, depths[link.target] + 1):
            slot = RowSlot(link.target, depth < depths[link.target])
            if slot not in rows[depth]:
                rows[depth].append(slot)
            above.setdefault((depth, slot), []).append((previous, LINK_SIDES[link.kind]))
            previous = slot
    for depth in range(1, len(rows)):
        places = {slot: i for i, slot in enumerate(rows[depth - 1])}
        means = {
            slot: fmean([places[each] + side / 4 for each, side in above.get((depth, slot), ())] or [inf])
            for slot in rows[depth]
        }
        rows[depth].sort(key=means.__getitem__)
    return rows


def _depths(cards: Sequence[KeyPath], links: Sequence[StoryLink]) -> dict[KeyPath, int]:
    """The length of the longest way to each card, without the links that lead back."""
    following: dict[KeyPath, list[KeyPath]] = {card: [] for card in cards}
    for link in (each for each in links if each.target in following):
        following[link.source].append(link.target)
    finished, seen = list[KeyPath](), set[KeyPath]()

    def visit(card: KeyPath) -> None:
        if card not in seen:
            seen.add(card)
            for each in following[card]:
                visit(each)
            finished.append(card)

    for card in cards:
        visit(card)
    order = {card: i for i, card in enumerate(reversed(finished))}
    depths = {card: int(bool(card)) for card in cards}
    for card in order:
        for each in (x for x in following[card] if order[x] > order[card]):
            depths[each] = max(depths[each], depths[card] + 1)
    return depths
