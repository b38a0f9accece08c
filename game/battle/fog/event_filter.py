"""Decides how much of an event a team learns. No event names a figure that the team has not seen."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from game.battle import events as ev
from game.battle.components import Position
from game.battle.figure import Figure
from game.battle.fog.tracker import TeamTracker
from game.board.geometry import direction
from game.board.layout import NO_DOOR, Square

if TYPE_CHECKING:
    from game.battle.battle import Battle

# These describe other figures, who may be out of sight, so only the figure's own team gets them.
_PRIVATE_REASONS = (ev.ReasonGiven, ev.ActionHeld, ev.SpellLapsed, ev.OrderSkipped)
_PRIVATE = (*_PRIVATE_REASONS, ev.MoraleChecked, ev.QuotaRolled, ev.TurnUndeadRolled, ev.Dispelled)


def witnesses(battle: "Battle", tracker: TeamTracker, event: ev.Event) -> bool:
    """Whether the team gets the event unchanged. Also emits any event that it needs first, or instead."""
    who = getattr(event, "who", "")
    figure = battle.find_figure(who)
    ours = tracker.owns(figure) if figure else who in tracker.sides
    if isinstance(event, _PRIVATE):
        return ours
    match event:
        case ev.ArrivalDelayed():
            return event.side in tracker.sides
        case ev.DoorSwung():
            return False  # a team that sees the door is told by `SightChanged`
        case ev.SurpriseRolled() if event.group and not ours:
            group = next(each for each in battle.dungeon.groups if each.name == event.group)
            if any(map(tracker.sees, group.members)):
                tracker.emit(replace(event, group=""))  # its name could tell of a figure that is unseen
            return False
        case ev.SurpriseRolled():
            return ours or any(each.side == who for each in tracker.known_state.figures)
        case ev.SideInitiativeRolled() if not ours:
            tracker.emit(replace(event, roller=""))
            return False
        case ev.SideInitiativeRolled():
            return True
        case ev.ThingLaid() | ev.ThingLifted():
            tracker.update_lying()
            return False
        case ev.ZoneRemoved() | ev.ZoneAdded():
            known = next((each for each in tracker.knowledge.zones if each.id == event.id), None)
            if isinstance(event, ev.ZoneRemoved) and known and tracker.sees_zone(known):
                tracker.drop_zone(event.id, event.burnt)
            return False
    assert figure
    return _witnesses_figure_event(battle, tracker, event, figure)


def _witnesses_figure_event(battle: "Battle", tracker: TeamTracker, event: ev.Event, figure: Figure) -> bool:
    """An attack reveals both figures to a team that owns the attacker or sees the target."""
    ours = tracker.owns(figure)
    if ours:
        tracker.reveal(figure)  # a charm may have just made it ours
    match event:
        case ev.SpellCast():
            _emit_visible_cast(battle, tracker, event, figure)
            return False
        case ev.Attacked() | ev.PsionicAttack() | ev.Shoved() | ev.Tripped() if ours or tracker.sees(
            event.target
        ):
            tracker.reveal(figure)
            tracker.reveal(battle.figure(event.target))
        case (
            ev.Attacked()
            | ev.PsionicAttack()
            | ev.Shoved()
            | ev.Tripped()
            | ev.Followed()
            | ev.FellShort()
            | ev.Disbelieved()
        ):
            return tracker.sees(event.target) and tracker.sees(figure.name)
        case ev.Took() | ev.LootTaken() if event.source and not tracker.sees(event.source):
            return False
        case ev.Tended() | ev.StruckFallen() | ev.Gave() | ev.AssassinationRolled():
            return tracker.sees(event.target) and tracker.sees(figure.name)
        case ev.PickedUp() | ev.LaidDown() | ev.TakenOffMap():
            body = battle.figure(event.target)
            if tracker.sees(figure.name) and (figure.carrying == body.name or isinstance(event, ev.PickedUp)):
                tracker.reveal(body)
            elif not ours:  # it is moved by someone unseen, or fetched by a party that is leaving
                tracker.lose_sight_of(body, body.position)
                return False
        case ev.Rose() if not tracker.detects(figure, figure.position):
            tracker.lose_sight_of(figure, figure.position)
        case ev.Damaged(indirect=True) if tracker.sees(event.who) and not tracker.sees(event.by):
            tracker.emit(replace(event, by=event.who))
            return False
        case ev.Damaged() | ev.Drained() | ev.RolledEvasion() | ev.Stopped() if tracker.sees(event.who):
            tracker.reveal(battle.figure(event.by))
        case ev.DoorUsed(from_afar=True) if not ours:
            return False  # a team that sees the door is told by `SightChanged`
        case ev.DoorUsed() | ev.Tried() | ev.Unlocked() | ev.Checked() if event.door is not None and (
            tracker.known_state.layout.doors[event.door] is NO_DOOR
        ):
            return False  # it has not found that door
        case ev.DoorUsed() if tracker.sees(event.who):
            tracker.knowledge.doors[event.door] = event.open
    return tracker.sees(figure.name)


def _emit_visible_cast(battle: "Battle", tracker: TeamTracker, event: ev.SpellCast, caster: Figure) -> None:
    def in_sight(squares: tuple[Square, ...]) -> tuple[Square, ...]:
        return tuple(each for each in squares if tracker.grid.mask((each,)) & tracker.knowledge.in_sight)

    ours = tracker.owns(caster)
    for name in event.targets if ours else ():
        tracker.reveal(battle.figure(name))
    targets, area = tuple(filter(tracker.sees, event.targets)), in_sight(event.area)
    if targets or tracker.sees(caster.name):
        tracker.reveal(caster)
        shown = ours or in_sight((event.at,)) or any(battle.figure(each).at == event.at for each in targets)
        at = event.at if shown else battle.figure(targets[0]).at if targets else caster.at
        event = event if ours else event.as_it_seems()
        tracker.emit(replace(event, at=at, targets=targets, area=area, path=in_sight(event.path)))


def positions_along(battle: "Battle", start: Position, move: ev.Advanced) -> list[Position]:
    """A figure's position before its move, and after each step."""
    span = battle.figure(move.who).profile.span
    steps = pairwise((start.at, *move.path))
    passed = [Position(b, battle.board.span_at(b, span), direction(a, b)) for a, b in steps][:-1]
    return [*([start] if move.path else []), *passed, Position(move.to, move.span, move.facing)]


def emit_seen(tracker: TeamTracker, foe: Figure, move: ev.Advanced, trail: list[Position]) -> Iterator[None]:
    """Emit the seen parts of a foe's move. Yields after each event, so that moves can be interleaved."""
    for seen, group in groupby(enumerate(trail), lambda each: tracker.detects(foe, each[1])):
        numbered = list(group)
        (index, first), (_, last) = numbered[0], numbered[-1]
        if not seen:
            if len(trail) > 1:
                tracker.lose_sight_of(foe, trail[max(0, index - 1)])
            continue
        tracker.reveal(foe, first)
        yield
        if (path := tuple(position.at for _, position in numbered[1:])) or not move.path:
            tracker.emit(replace(move, to=last.at, path=path, facing=last.facing, span=last.span))
        yield
