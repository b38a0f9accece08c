"""Edits to a draft's figures."""

from collections.abc import Iterable, Set
from dataclasses import replace

from game.board.layout import Square
from game.content.scenario.warband import Namer
from game.editing.scenario.draft import Keys, Piece, ScenarioDraft


def added(draft: ScenarioDraft, side: int, rows: Iterable[Keys]) -> ScenarioDraft:
    """Each row must have an `at`. A name that is in use gets a number."""
    taken = [each.name for each in draft.sides] + [p.keys["name"] for p in draft.pieces if "name" in p.keys]
    namer, old = Namer(taken), draft.sides[side]
    named = ({**keys, "name": namer.claim(keys["name"])} if "name" in keys else dict(keys) for keys in rows)
    return draft.with_side(side, replace(old, pieces=(*old.pieces, *map(Piece, named))))


def removed(draft: ScenarioDraft, ids: Set[int]) -> ScenarioDraft:
    return draft.change_figures(lambda figure: None if figure.id in ids else figure)


def updated(draft: ScenarioDraft, figures: Iterable[Piece]) -> ScenarioDraft:
    """Replace the figures that have the same ids."""
    new = {figure.id: figure for figure in figures}
    return draft.change_figures(lambda figure: new.get(figure.id, figure))


def with_keys(draft: ScenarioDraft, ids: Set[int], changes: Keys) -> ScenarioDraft:
    return updated(draft, (figure.with_keys(changes) for figure in draft.pieces if figure.id in ids))


def moved(draft: ScenarioDraft, ids: Set[int], by: Square) -> ScenarioDraft:
    """Nothing moves if any figure would leave the map."""
    figures = [figure.shifted(by) for figure in draft.pieces if figure.id in ids]
    return updated(draft, figures) if all(draft.layout.holds(figure.at) for figure in figures) else draft


def transferred(draft: ScenarioDraft, ids: Set[int], side: int) -> ScenarioDraft:
    own = {figure.id for figure in draft.sides[side].pieces}
    incoming = [figure for figure in draft.pieces if figure.id in ids - own]
    draft = removed(draft, ids - own)
    return draft.with_side(side, replace(draft.sides[side], pieces=(*draft.sides[side].pieces, *incoming)))
