"""The map as it may lie on the table, before and after its secret doors are found."""

from dataclasses import replace

from game.board.layout import Square
from game.content.scenario.features import Chest, Features
from game.content.scenario.scenario import Scenario
from game.window.export.players_copy import party_squares, players_copy
from game.window.export.players_map import without_secret_rooms


def once_found(scenario: Scenario) -> Scenario:
    """Every room and door, but no sign of a lock, a trap or a note."""
    layout = replace(scenario.layout, doors=tuple(door.plain for door in scenario.layout.doors))
    chests = tuple(Chest(each.at) for each in scenario.features.chests)
    return replace(scenario, layout=layout, features=Features(chests=chests))


def as_first_seen(scenario: Scenario) -> Scenario | None:
    """The players' map with the referee's numbering of squares. None if there is no secret door."""
    if not any(door.secret for door in scenario.layout.doors):
        return None
    layout = without_secret_rooms(scenario.layout, party_squares(scenario), grows_trees=not scenario.picture)

    def is_shown(at: Square) -> bool:
        return layout.ground(at) == scenario.layout.ground(at)

    return replace(
        players_copy(scenario),
        layout=layout,
        picture=scenario.picture,
        lights=tuple(each for each in scenario.lights if is_shown(each.at)),
        features=Features(chests=tuple(Chest(x.at) for x in scenario.features.chests if is_shown(x.at))),
    )
