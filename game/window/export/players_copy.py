"""A scenario with every secret taken out. An export for the players is made from this alone."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

from game.board.layout import Ground, Layout, Square
from game.content.scenario.features import Block, Chest, Features, Note
from game.content.scenario.goals import GoalKind, ScenarioGoal
from game.content.scenario.scenario import Force, Scenario
from game.match.party_side import party_side
from game.match.setup import Match
from game.window.export.players_map import cropped, used_part, without_secret_rooms


@dataclass(frozen=True, slots=True)
class PlayersCopy(Scenario):
    covers_picture: bool = False  # its own picture may show a secret room, so rock and walls are painted out


def players_copy(scenario: Scenario) -> Scenario:
    """Spare rock is cut from the map's edges, so its size and its squares' numbers may change.

    The copy of a players' copy is that same copy.
    """
    if isinstance(scenario, PlayersCopy):
        return scenario
    whole, picture = scenario.layout, scenario.picture
    layout, part = known_map(scenario)
    shown = _ShownMap(whole, layout, part.start)
    if picture:
        left, top, width, height = picture.area
        picture = replace(picture, area=(left - part.start[0], top - part.start[1], width, height))
    copy = PlayersCopy(**{each.name: getattr(scenario, each.name) for each in fields(Scenario)})
    return replace(
        copy,
        source="",
        layout=cropped(layout, part),
        forces=tuple(_moved_force(each, shown) for each in _party(scenario)),
        lights=tuple(
            replace(each, at=shown.moved(each.at)) for each in scenario.lights if shown.has(each.at)
        ),
        picture=picture,
        features=_known_features(scenario, shown),
        covers_picture=bool(picture) and any(door.secret for door in whole.doors),
    )


def known_map(scenario: Scenario) -> tuple[Layout, Block]:
    """The map without its secrets, and the part of it that a players' copy keeps."""
    whole = scenario.layout
    if scenario.picture and not any(door.secret for door in whole.doors):
        layout = replace(whole, doors=tuple(door.plain for door in whole.doors))
        return layout, Block((0, 0), (whole.width - 1, whole.height - 1))  # the picture is shown whole
    layout = without_secret_rooms(whole, party_squares(scenario), grows_trees=not scenario.picture)
    return layout, used_part(layout)


def _party(scenario: Scenario) -> list[Force]:
    """The players' side and its allies."""
    side = party_side(Match(scenario))
    return [force for force in scenario.forces if side and force.team == side.team]


def party_squares(scenario: Scenario) -> list[Square]:
    """Where the players' figures start, or may be placed."""
    party = _party(scenario)
    return [at for force in party for at in (*force.zone, *(each.at for each in force.announced))]


@dataclass(frozen=True, slots=True)
class _ShownMap:
    whole: Layout
    known: Layout  # before it is cropped
    corner: Square  # of the part that is kept

    def has(self, at: Square) -> bool:
        return self.known.ground(at) == self.whole.ground(at) != Ground.ROCK

    def moved(self, at: Square) -> Square:
        return at[0] - self.corner[0], at[1] - self.corner[1]

    def part_of(self, place: Block) -> Block | None:
        if not (squares := [self.moved(at) for at in place.squares if self.has(at)]):
            return None
        xs, ys = zip(*squares, strict=True)
        return Block((min(xs), min(ys)), (max(xs), max(ys)))


def _known_features(scenario: Scenario, shown: _ShownMap) -> Features:
    """Of the notes, only those that are read out at the start."""
    features, starts = scenario.features, [each.at for force in _party(scenario) for each in force.starters]
    notes = (each for each in features.notes if not each.secret and any(map(each.place.covers, starts)))
    places = ((shown.part_of(note.place), note.text) for note in notes)
    return Features(
        chests=tuple(Chest(shown.moved(each.at)) for each in features.chests if shown.has(each.at)),
        notes=tuple(Note(place, text) for place, text in places if place),
    )


def _moved_force(force: Force, shown: _ShownMap) -> Force:
    return replace(
        force,
        recruits=tuple(replace(each, at=shown.moved(each.at)) for each in force.announced),
        zone=frozenset(map(shown.moved, force.zone)),
        goals=tuple(_known_goals(force, shown)),
    )


def _known_goals(force: Force, shown: _ShownMap) -> Iterator[ScenarioGoal]:
    for goal in force.goals:
        if goal.aim is not GoalKind.HOLD:
            yield goal
        elif place := shown.part_of(Block(goal.start, goal.to)):
            yield replace(goal, start=place.start, to=place.to)
