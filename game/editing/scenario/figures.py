"""Edits to the figures."""

from collections.abc import Iterable, Set
from dataclasses import replace

from game.board.layout import Square
from game.content.scenario.warband import Namer
from game.editing.scenario.draft import Keys, Piece, ScenarioDraft


def added(sheet: ScenarioDraft, side: int, tables: Iterable[Keys]) -> ScenarioDraft:
    """Each has its `at`. A name that is taken gets a number."""
    taken = [each.name for each in sheet.sides] + [p.keys["name"] for p in sheet.pieces if "name" in p.keys]
    namer, old = Namer(taken), sheet.sides[side]
    new = (
        Piece(dict(keys) | ({"name": namer.claim(keys["name"])} if "name" in keys else {})) for keys in tables
    )
    return sheet.with_side(side, replace(old, pieces=(*old.pieces, *new)))


def removed(sheet: ScenarioDraft, ids: Set[int]) -> ScenarioDraft:
    sides = (replace(side, pieces=tuple(p for p in side.pieces if p.id not in ids)) for side in sheet.sides)
    return replace(sheet, sides=tuple(sides))


def updated(sheet: ScenarioDraft, pieces: Iterable[Piece]) -> ScenarioDraft:
    """Each takes the place of the one with its id."""
    new = {piece.id: piece for piece in pieces}
    sides = (replace(side, pieces=tuple(new.get(p.id, p) for p in side.pieces)) for side in sheet.sides)
    return replace(sheet, sides=tuple(sides))


def with_keys(sheet: ScenarioDraft, ids: Set[int], changes: Keys) -> ScenarioDraft:
    return updated(sheet, (piece.with_keys(changes) for piece in sheet.pieces if piece.id in ids))


def moved(sheet: ScenarioDraft, ids: Set[int], by: Square) -> ScenarioDraft:
    """Not at all, if any would go off the map."""
    chosen = (piece for piece in sheet.pieces if piece.id in ids)
    pieces = [piece.with_keys({"at": [piece.at[0] + by[0], piece.at[1] + by[1]]}) for piece in chosen]
    return updated(sheet, pieces) if all(sheet.layout.holds(piece.at) for piece in pieces) else sheet


def transferred(sheet: ScenarioDraft, ids: Set[int], side: int) -> ScenarioDraft:
    own = {piece.id for piece in sheet.sides[side].pieces}
    coming = [piece for piece in sheet.pieces if piece.id in ids - own]
    sheet = removed(sheet, ids - own)
    return sheet.with_side(side, replace(sheet.sides[side], pieces=(*sheet.sides[side].pieces, *coming)))
