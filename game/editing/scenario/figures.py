"""Edits to a draft's figures."""

from collections.abc import Iterable, Set
from dataclasses import replace

from game.board.layout import Square
from game.content.scenario.warband import UniqueNames
from game.editing.scenario.draft import DraftFigure, Keys, ScenarioDraft


def add(draft: ScenarioDraft, side: int, rows: Iterable[Keys]) -> ScenarioDraft:
    """Each row must have an `at`. A name that is in use gets a number."""
    taken = [each.name for each in draft.sides] + [p.keys["name"] for p in draft.figures if "name" in p.keys]
    namer, old = UniqueNames(taken), draft.sides[side]
    named = ({**keys, "name": namer.claim(keys["name"])} if "name" in keys else dict(keys) for keys in rows)
    return draft.with_side(side, replace(old, figures=(*old.figures, *map(DraftFigure, named))))


def remove(draft: ScenarioDraft, ids: Set[int]) -> ScenarioDraft:
    return draft.change_figures(lambda figure: None if figure.id in ids else figure)


def update(draft: ScenarioDraft, figures: Iterable[DraftFigure]) -> ScenarioDraft:
    """Replace the figures that have the same ids."""
    new = {figure.id: figure for figure in figures}
    return draft.change_figures(lambda figure: new.get(figure.id, figure))


def with_keys(draft: ScenarioDraft, ids: Set[int], changes: Keys) -> ScenarioDraft:
    return update(draft, (figure.with_keys(changes) for figure in draft.figures if figure.id in ids))


def move(draft: ScenarioDraft, ids: Set[int], by: Square) -> ScenarioDraft:
    """Nothing moves if any figure would leave the map."""
    figures = [figure.shifted(by) for figure in draft.figures if figure.id in ids]
    return update(draft, figures) if all(draft.layout.contains(figure.at) for figure in figures) else draft


def change_side(draft: ScenarioDraft, ids: Set[int], side: int) -> ScenarioDraft:
    own = {figure.id for figure in draft.sides[side].figures}
    incoming = [figure for figure in draft.figures if figure.id in ids - own]
    draft = remove(draft, ids - own)
    return draft.with_side(side, replace(draft.sides[side], figures=(*draft.sides[side].figures, *incoming)))
