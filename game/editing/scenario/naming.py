"""Names of figures and sides, and the teams and goals that refer to them."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache

from game.ai.levels import DEFAULT_LEVEL
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.renaming import heading_index
from game.content.characters.classes import unit_or_none
from game.content.files.toml_reader import tidy_name
from game.content.library.reading import user_library
from game.content.names import NameIndex, folded
from game.editing.scenario import figures
from game.editing.scenario.draft import DraftFigure, DraftSide, Keys, ScenarioDraft
from game.match.library import EFFECT_CHECKS


def names_in_use(draft: ScenarioDraft, excluding: DraftFigure | DraftSide | None = None) -> list[str]:
    holders: list[DraftFigure | DraftSide] = [*draft.sides, *draft.figures]
    return [tidy_name(each.keys["name"]) for each in holders if "name" in each.keys and each is not excluding]


def figure_names(draft: ScenarioDraft, catalogue: Catalogue | None = None) -> dict[int, str]:
    """The name that a battle would give each figure, by id. With a `count`, it is the first copy's."""
    known = catalogue or user_library(EFFECT_CHECKS).catalogue
    given, numbers = {name.casefold() for name in names_in_use(draft)}, Counter[str]()
    own = heading_index(draft.keys.get("units", {}))

    @cache
    def unit_name(typed: str) -> str:
        heading = " ".join((own.get(typed) or typed).split())
        return unit.name if (unit := unit_or_none(known, heading)) else heading

    def numbered(stem: str) -> str:
        while True:
            numbers[stem.casefold()] += 1
            if (name := f"{stem} {numbers[stem.casefold()]}").casefold() not in given:
                return name

    def first_name(keys: Keys) -> str:
        name, count = keys.get("name", ""), keys.get("count", 1)
        if name and count == 1:
            return str(name)
        first, *_ = [numbered(name or unit_name(keys["unit"]).capitalize()) for _ in range(count)]
        return first

    return {figure.id: first_name(figure.keys) for figure in draft.figures}


def goal_figure_id(goal: Keys, names: Mapping[int, str]) -> int | None:
    """The id of the figure that a goal names."""
    ids = NameIndex("figure", {name: figure_id for figure_id, name in names.items()})
    return ids.get(goal["who"]) if "who" in goal else None


def map_goals(draft: ScenarioDraft, change: Callable[[Keys], Keys | None]) -> ScenarioDraft:
    """Apply `change` to every goal of every side. A result of None removes the goal."""
    for index, side in enumerate(draft.sides):
        if goals := side.keys.get("goals"):
            draft = draft.with_side_keys(index, {"goals": list(filter(None, map(change, goals))) or None})
    return draft


def _check_free(draft: ScenarioDraft, name: str, holder: DraftFigure | DraftSide) -> None:
    if name.casefold() in map(str.casefold, names_in_use(draft, holder)):
        raise ValueError("Another figure or side has this name.")


def rename_figure(draft: ScenarioDraft, figure_id: int, name: str) -> ScenarioDraft:
    """With an empty name, the figure is named after its unit. Raises ValueError if the name is in use."""
    figure = next((each for each in draft.figures if each.id == figure_id), None)
    if not figure:
        return draft
    _check_free(draft, name, figure)
    return figures.with_keys(draft, {figure_id}, {"name": name or None})


def remove_side(draft: ScenarioDraft, index: int) -> ScenarioDraft:
    """The other sides keep their allies and players. With no `control`, only the first side is human."""
    draft = set_ally(draft, index, None).with_side(index, None)
    if index == 0 and draft.sides and "control" not in draft.sides[0].keys:
        draft = draft.with_side_keys(0, {"control": DEFAULT_LEVEL})
    return draft


def rename_side(draft: ScenarioDraft, index: int, name: str) -> ScenarioDraft:
    side = draft.sides[index]
    if not name:
        raise ValueError("A side needs a name.")
    _check_free(draft, name, side)
    for i, other in enumerate(draft.sides):  # an ally may give this side's name as its team
        if "team" not in side.keys and "team" in other.keys and team_of(other) == team_of(side):
            draft = draft.with_side_keys(i, {"team": name})
    return draft.with_side_keys(index, {"name": name})


def team_of(side: DraftSide) -> str:
    return folded(str(side.keys.get("team", side.name)))


def set_ally(draft: ScenarioDraft, index: int, ally: int | None) -> ScenarioDraft:
    """Put a side in another's team, or with None in its own. A team is named after its first side."""
    old_teams = [team_of(side) for side in draft.sides]
    teams = [*old_teams[:index], None if ally is None else old_teams[ally], *old_teams[index + 1 :]]
    if teams == old_teams or (ally is None and old_teams.count(old_teams[index]) == 1):
        return draft
    for i, team in enumerate(teams):
        first = teams.index(team)
        draft = draft.with_side_keys(i, {"team": draft.sides[first].name if first < i else None})
    return draft
