"""What the map's key says: its notes, doors, traps, chests, triggers, goals, groups and zones, in order."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from game.board.layout import Door, Layout, Square
from game.board.rooms import rooms_of
from game.content.catalogue.profile import ON_TRIGGER, Recruit
from game.content.phrases import capital, listed, sentences_if
from game.content.scenario.features import Block, Chest, PlacedTrap, Trigger, When
from game.content.scenario.goals import GoalKind
from game.content.scenario.scenario import Scenario
from game.rules.dungeon.grouping import groups_of
from game.text.spells import facts_text
from game.text.traps import describe_trap, trap_facts
from game.window.export.pdf.roster_entries import PrintedFigure, PrintedSide
from game.window.export.players_copy import party_squares
from game.window.stage.draw_features import note_square

MapPoint = tuple[float, float]  # in squares, from the map's top left corner
_CAUSES = {
    When.ENTERS: "When a stranger enters the outlined place.",
    When.OPENS: "When “{subject}” is opened.",
    When.FALLS: "When {subject} falls.",
    When.ROUSED: "When “{subject}” is roused.",
    When.ROUND: "When round {round} begins.",
}


class KeyKind(Enum):
    """Within a room, the key lists them in this order."""

    NOTE = auto()
    FIGURES = auto()
    ZONE = auto()
    GOAL = auto()
    DOOR = auto()
    CHEST = auto()
    TRAP = auto()
    TRIGGER = auto()


@dataclass(frozen=True, slots=True)
class KeyEntry:
    kind: KeyKind
    at: MapPoint | None  # None for a trigger that has no place
    title: str
    text: str
    place: Block | None = None  # to be outlined
    secret: bool = False
    side_style: int | None = None


def square_text(at: Square) -> str:
    """It has no space, at which a line could break."""
    return f"({at[0]},{at[1]})"


def _middle(at: Square) -> MapPoint:
    return at[0] + 0.5, at[1] + 0.5


def key_entries(scenario: Scenario, sides: Sequence[PrintedSide], *, players: bool) -> list[KeyEntry]:
    """Room by room, outwards from the party. An entry's number is its place in the list, from 1."""
    features, layout = scenario.features, scenario.layout
    entries = [
        *_notes(scenario),
        *_groups(scenario, sides),
        *_zones(sides),
        *_goals(scenario),
        *(_door(each) for each in layout.doors if each.name or not each.is_plain),
        *(() if players else (_chest(each, i, features.traps) for i, each in enumerate(features.chests))),
        *(_trap(each) for each in features.traps if each.chest is None),
        *_triggers(scenario),
    ]
    return _by_room(entries, layout, min(party_squares(scenario), default=(0, 0)))


def _by_room(entries: Sequence[KeyEntry], layout: Layout, start: Square) -> list[KeyEntry]:
    rooms = rooms_of(layout) if entries[1:] else {}
    nearest = {room: min((math.dist(start, at), at) for at in room) for room in set(rooms.values())}

    def order(entry: KeyEntry) -> tuple[float, Square, int, Square]:
        if not entry.at:
            return math.inf, start, 0, start
        at = int(entry.at[0]), int(entry.at[1])
        distance, corner = nearest[rooms[at]] if at in rooms else (math.dist(start, at), at)
        return distance, corner, entry.kind.value, at

    return sorted(entries, key=order)


def _notes(scenario: Scenario) -> Iterator[KeyEntry]:
    for note in scenario.features.notes:
        at, title = note_square(scenario.layout, note.place), "Secret note" if note.secret else "Note"
        yield KeyEntry(KeyKind.NOTE, _middle(at), title, note.text, note.place, note.secret)


def _groups(scenario: Scenario, sides: Sequence[PrintedSide]) -> Iterator[KeyEntry]:
    groups = list(groups_of(scenario))
    for side in sides:
        by_name, force = {each.recruit.name: each for each in side.figures}, side.force
        own = {each.name: each.members for each in groups if each.side == force.name}
        for name, members in (own or {force.name: tuple(by_name)}).items():
            figures = [by_name[each] for each in members]
            title = force.name if name == force.name else f"{capital(name)} ({force.name})"
            text = " ".join(_group_sentences(side, figures))
            yield KeyEntry(
                KeyKind.FIGURES, _middle(figures[0].recruit.at), title, text, side_style=side.style
            )


def _group_sentences(side: PrintedSide, figures: list[PrintedFigure]) -> Iterator[str]:
    by_state: dict[str, list[str]] = {}
    for recruit in (each.recruit for each in figures):
        by_state.setdefault(_state(recruit), []).append(f"{recruit.name} {square_text(recruit.at)}")
    yield from (f"{state}{', '.join(names)}." for state, names in by_state.items())
    if runners := [each.recruit.name for each in figures if each.recruit.runner]:
        yield f"{listed(runners)} will run for help."
    if (score := side.morale_of(figures)) is not None:
        yield f"Morale {score}."


def _state(recruit: Recruit) -> str:
    if recruit.arrives:
        return (
            "Arriving on a trigger: "
            if recruit.arrives == ON_TRIGGER
            else f"Arriving in round {recruit.arrives}: "
        )
    return "Asleep: " if recruit.asleep else "Waiting until roused: " if recruit.profile.lair else ""


def _zones(sides: Sequence[PrintedSide]) -> Iterator[KeyEntry]:
    for side in (each for each in sides if each.force.zone):
        at, title = _middle(min(side.force.zone)), f"Deployment zone of {side.force.name}"
        text = "Its figures may start on any of the tinted squares."
        yield KeyEntry(KeyKind.ZONE, at, title, text, side_style=side.style)


def _goals(scenario: Scenario) -> Iterator[KeyEntry]:
    for force in scenario.forces:
        for goal in (each for each in force.goals if each.aim in (GoalKind.HOLD, GoalKind.ESCAPE)):
            # A players' copy may have no way to the edge.
            if squares := goal.squares(scenario.layout):
                place = Block.between(min(squares), max(squares)) if goal.edge else Block(goal.start, goal.to)
                at = _middle(squares[len(squares) // 2])
                yield KeyEntry(KeyKind.GOAL, at, f"Goal of {force.name}", goal.description, place)


def _lock_sentences(locked: bool, key: str) -> list[str]:
    return sentences_if((locked, "Locked."), (key, f"It takes the {key}."))


def _named(noun: str, name: str) -> str:
    return f"{noun} “{name}”" if name else noun


def _door(door: Door) -> KeyEntry:
    bar = f"Barred on the {door.bar_side} side." if door.bar_side else "Barred."
    lines = _lock_sentences(door.locked, door.key)
    lines += sentences_if((door.stuck, "Stuck."), (door.barred, bar), (door.open, "Open."))
    title = _named("Secret door" if door.secret else "Door", door.name)
    return KeyEntry(KeyKind.DOOR, door.middle, title, " ".join(lines), secret=door.secret)


def _trap_text(trap: PlacedTrap) -> str:
    return " ".join([facts_text(trap_facts(trap.kind)), *describe_trap(trap.kind)])


def _trap(trap: PlacedTrap) -> KeyEntry:
    return KeyEntry(KeyKind.TRAP, _middle(trap.at), f"Trap: {trap.kind.name}", _trap_text(trap))


def _chest(chest: Chest, number: int, traps: Iterable[PlacedTrap]) -> KeyEntry:
    items = Counter(each.name for each in chest.items)
    things = [f"{chest.gold:,} gold"] * bool(chest.gold)
    things += [name + f" ×{count}" * (count > 1) for name, count in items.items()]
    lines = [*_lock_sentences(chest.locked, chest.key), f"It holds {listed(things) or 'nothing'}."]
    lines += [f"Trapped: {each.kind.name}. {_trap_text(each)}" for each in traps if each.chest == number]
    return KeyEntry(KeyKind.CHEST, _middle(chest.at), _named("Chest", chest.name), " ".join(lines))


def _triggers(scenario: Scenario) -> Iterator[KeyEntry]:
    """Each is marked at whatever sets it off."""
    recruits = [each for force in scenario.forces for each in force.recruits]
    places = {
        When.OPENS: {each.name: _middle(each.at) for each in scenario.features.chests}
        | {each.name: each.middle for each in scenario.layout.doors},
        When.FALLS: {each.name: _middle(each.at) for each in recruits},
        When.ROUSED: {each.group: _middle(each.at) for each in reversed(recruits)},
    }
    for trigger in scenario.features.triggers:
        place = trigger.place
        at = _middle(place.start) if place else places.get(trigger.when, {}).get(trigger.subject)
        yield KeyEntry(KeyKind.TRIGGER, at, "Trigger", _trigger_text(trigger), place)


def _trigger_text(trigger: Trigger) -> str:
    effects = {"It rouses": trigger.rouse, "It brings on": trigger.arrive, "It opens": trigger.open}
    lines = [_CAUSES[trigger.when].format(subject=trigger.subject, round=trigger.round)]
    lines += [f"Say: “{trigger.say}”"] * bool(trigger.say)
    lines += [f"{verb} {listed(f'“{x}”' for x in names)}." for verb, names in effects.items() if names]
    return " ".join(lines)
