"""Names of figures and sides, and keeping in step all that refers to them."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache

from game.ai.levels import DEFAULT_LEVEL
from game.content.catalogue.catalogue import Catalogue
from game.content.files.toml_reader import tidy_name
from game.content.names import Index, UnknownName, folded
from game.editing.scenario import figures
from game.editing.scenario.definition_copier import headings
from game.editing.scenario.draft import Keys, Piece, ScenarioDraft, Side


def taken(sheet: ScenarioDraft, but: Piece | Side | None = None) -> list[str]:
    holders: list[Piece | Side] = [*sheet.sides, *sheet.pieces]
    return [tidy_name(each.keys["name"]) for each in holders if "name" in each.keys and each is not but]


def called(sheet: ScenarioDraft, book: Catalogue) -> dict[int, str]:
    """By each piece's id, the name that a battle would give it."""
    given, numbers = {name.casefold() for name in taken(sheet)}, Counter[str]()

    own = headings(sheet.keys.get("units", {}))

    @cache
    def unit_called(typed: str) -> str:
        heading = " ".join((own.get(typed) or typed).split())
        return unit.name if (unit := book.units.get(heading)) else heading

    def numbered(typed: str) -> str:
        unit = unit_called(typed)
        while True:
            numbers[unit] += 1
            if (name := f"{unit.capitalize()} {numbers[unit]}").casefold() not in given:
                return name

    return {piece.id: piece.keys.get("name") or numbered(piece.keys["unit"]) for piece in sheet.pieces}


def named_by(goal: Keys, names: Mapping[int, str]) -> int | None:
    """The id of the piece that a goal is about."""
    with suppress(UnknownName):
        return (
            Index("figure", {name: each for each, name in names.items()})[goal["who"]]
            if "who" in goal
            else None
        )
    return None


def with_goals(sheet: ScenarioDraft, change: Callable[[Keys], Keys | None]) -> ScenarioDraft:
    """Every side's, changed or dropped."""
    for index, side in enumerate(sheet.sides):
        if goals := side.keys.get("goals"):
            sheet = sheet.with_side_keys(index, {"goals": list(filter(None, map(change, goals))) or None})
    return sheet


def _check_free(sheet: ScenarioDraft, name: str, holder: Piece | Side) -> None:
    if name.casefold() in map(str.casefold, taken(sheet, holder)):
        raise ValueError("Another figure or side has this name.")


def figure_renamed(sheet: ScenarioDraft, piece_id: int, name: str) -> ScenarioDraft:
    """An empty name leaves it to be called by its unit. Raises ValueError if the name will not do."""
    piece = next((each for each in sheet.pieces if each.id == piece_id), None)
    if not piece:
        return sheet
    _check_free(sheet, name, piece)
    return figures.with_keys(sheet, {piece_id}, {"name": name or None})


def side_removed(sheet: ScenarioDraft, index: int) -> ScenarioDraft:
    """The others keep their allies and their players. With no `control`, only the first side is human."""
    sheet = allied(sheet, index, None).with_side(index, None)
    if index == 0 and sheet.sides and "control" not in sheet.sides[0].keys:
        sheet = sheet.with_side_keys(0, {"control": DEFAULT_LEVEL})
    return sheet


def side_renamed(sheet: ScenarioDraft, index: int, name: str) -> ScenarioDraft:
    side = sheet.sides[index]
    if not name:
        raise ValueError("A side needs a name.")
    _check_free(sheet, name, side)
    for i, other in enumerate(sheet.sides):  # an ally may give this side's name as its team
        if "team" not in side.keys and "team" in other.keys and team_of(other) == team_of(side):
            sheet = sheet.with_side_keys(i, {"team": name})
    return sheet.with_side_keys(index, {"name": name})


def team_of(side: Side) -> str:
    return folded(str(side.keys.get("team", side.name)))


def allied(sheet: ScenarioDraft, index: int, ally: int | None) -> ScenarioDraft:
    """A side joins another's team, or with None stands alone. Teams are called after their first sides."""
    was = [team_of(side) for side in sheet.sides]
    teams = [*was[:index], None if ally is None else was[ally], *was[index + 1 :]]
    if teams == was or (ally is None and was.count(was[index]) == 1):
        return sheet
    for i, team in enumerate(teams):
        first = teams.index(team)
        sheet = sheet.with_side_keys(i, {"team": sheet.sides[first].name if first < i else None})
    return sheet
