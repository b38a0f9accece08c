"""Where the copies of a draft's figures with a `count` will stand."""

from contextlib import suppress
from itertools import islice

from game.board.board import initial_board
from game.board.geometry import footprint
from game.board.layout import Layout, Square
from game.content.scenario.crowds import free_squares_round
from game.content.scenario.map_reader import block_squares
from game.editing.scenario.draft import DraftFigure, DraftSide, ScenarioDraft, SpanOf


def copy_squares(draft: ScenarioDraft, span_of: SpanOf) -> dict[int, list[Square]]:
    """By figure id, the squares of all but the first. Reinforcements find theirs only when they arrive."""
    starters = [each for each in draft.figures if "arrives" not in each.keys]
    if all(each.keys.get("count", 1) == 1 for each in starters):
        return {}
    board, found = initial_board(draft.layout), dict[int, list[Square]]()
    starters = [each for each in starters if not board.solid(each.at)]

    def base(figure: DraftFigure, at: Square) -> tuple[Square, ...]:
        return footprint(at, board.span_at(at, span_of(figure)))

    occupied = {square for each in starters for square in base(each, each.at)}
    for side in draft.sides:
        taken = occupied.union(*(_zone(other, draft.layout) for other in draft.sides if other is not side))
        for figure in (each for each in side.figures if each.keys.get("count", 1) > 1 and each in starters):
            squares = free_squares_round(board, figure.at, span_of(figure), taken)
            for at in islice(squares, figure.keys["count"] - 1):
                found.setdefault(figure.id, []).append(at)
                taken.update(base(figure, at))
                occupied.update(base(figure, at))
    return found


def _zone(side: DraftSide, layout: Layout) -> set[Square]:
    zone: set[Square] = set()
    for block in side.keys.get("deploy", ()):
        with suppress(ValueError):  # the problem list reports a block that is off the map
            zone |= block_squares(tuple(block["from"]), tuple(block["to"]), layout)
    return zone
