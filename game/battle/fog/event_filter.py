"""How much of an event a team learns under fog. It is never told of a figure that it has not been shown."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from game.battle import events as ev
from game.battle.components import Position
from game.battle.figure import Figure
from game.battle.fog.tracker import Lookout
from game.board.geometry import direction
from game.board.layout import Square

if TYPE_CHECKING:
    from game.battle.battle import Battle

# Their words or their numbers speak of others, who may be out of sight.
_PRIVATE = (
    ev.Reasoned,
    ev.Held,
    ev.Lapsed,
    ev.Skipped,
    ev.MoraleChecked,
    ev.Counted,
    ev.Rebuked,
    ev.Dispelled,
)


def witnesses(battle: "Battle", lookout: Lookout, event: ev.Event) -> bool:
    """Does the team learn of it just as it is? Whatever it must know first, or instead, is told here."""
    who = getattr(event, "who", "")
    figure = battle.figure(who) if battle.has_figure(who) else None
    ours = lookout.owns(figure) if figure else who in lookout.sides
    if isinstance(event, _PRIVATE):
        return ours
    match event:
        case ev.Delayed():
            return event.side in lookout.sides
        case ev.Surprise():
            return ours or any(each.side == who for each in lookout.outlook.figures)
        case ev.SideRolled() if not ours:
            lookout.tell(replace(event, roller=""))
            return False
        case ev.SideRolled():
            return True
        case ev.ZoneGone() | ev.ZoneLaid():
            known = next((each for each in lookout.knowledge.zones if each.id == event.id), None)
            if isinstance(event, ev.ZoneGone) and known and lookout.shows(known):
                lookout.drop_zone(event.id, event.burnt)
            return False
    assert figure
    return _of_a_figure(battle, lookout, event, figure)


def _of_a_figure(battle: "Battle", lookout: Lookout, event: ev.Event, figure: Figure) -> bool:
    """Whoever attacks a figure that the team sees gives itself away, and so does whoever it attacks."""
    ours = lookout.owns(figure)
    if ours:
        lookout.notice(figure)  # a charm has just brought it over
    match event:
        case ev.Cast():
            _cast(battle, lookout, event, figure)
            return False
        case ev.Attacked() | ev.Duelled() if ours or lookout.has(event.target):
            lookout.notice(figure)
            lookout.notice(battle.figure(event.target))
        case ev.Attacked() | ev.Duelled() | ev.Followed() | ev.FellShort() if not lookout.has(event.target):
            return False
        case ev.Damaged() | ev.Drained() | ev.RolledEvasion() if lookout.has(event.who):
            lookout.notice(battle.figure(event.by))
        case ev.DoorWorked() if lookout.has(event.who):
            lookout.knowledge.doors[event.door] = event.open
    return lookout.has(figure.name)


def _cast(battle: "Battle", lookout: Lookout, event: ev.Cast, caster: Figure) -> None:
    def in_sight(squares: tuple[Square, ...]) -> tuple[Square, ...]:
        return tuple(each for each in squares if lookout.grid.mask((each,)) & lookout.knowledge.in_sight)

    ours = lookout.owns(caster)
    for name in event.targets if ours else ():
        lookout.notice(battle.figure(name))
    targets, area = tuple(filter(lookout.has, event.targets)), in_sight(event.area)
    if targets or lookout.has(caster.name):
        lookout.notice(caster)
        shown = ours or in_sight((event.at,)) or any(battle.figure(each).at == event.at for each in targets)
        at = event.at if shown else battle.figure(targets[0]).at if targets else caster.at
        lookout.tell(replace(event, at=at, targets=targets, area=area, path=in_sight(event.path)))


def places_along(battle: "Battle", start: Position, move: ev.Advanced) -> list[Position]:
    """Where a figure stands before its move, and after each step."""
    span = battle.figure(move.who).profile.span
    steps = pairwise((start.at, *move.path))
    passed = [Position(b, battle.board.span_at(b, span), direction(a, b)) for a, b in steps][:-1]
    return [*([start] if move.path else []), *passed, Position(move.to, move.span, move.facing)]


def glimpses(lookout: Lookout, figure: Figure, move: ev.Advanced, places: list[Position]) -> Iterator[None]:
    """Tell the parts of a foe's move that are seen. It yields after each, so that moves go together."""
    for seen, group in groupby(enumerate(places), lambda each: lookout.finds(figure, each[1])):
        numbered = list(group)
        (index, first), (_, last) = numbered[0], numbered[-1]
        if not seen:
            if len(places) > 1:
                lookout.lose(figure, places[max(0, index - 1)])
            continue
        lookout.notice(figure, first)
        yield
        if (path := tuple(place.at for _, place in numbered[1:])) or not move.path:
            lookout.tell(replace(move, to=last.at, path=path, facing=last.facing, span=last.span))
        yield
