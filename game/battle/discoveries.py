"""Keeping each team's `Discoveries` up to date, with an event for each change.

The rules change only the state of a door, trap or chest. What a team may know of it is decided here alone.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from game.battle import events
from game.battle.components import (
    EVERYONE,
    REFEREE,
    Attempt,
    Discoveries,
    Feature,
    FeatureKind,
    FeatureState,
    State,
)
from game.battle.inventory import Inventory
from game.battle.secrets import UnfoggedState
from game.board.field_of_view import field_of_view
from game.board.layout import Square
from game.board.regions import Grid, Mask, grid_of
from game.board.secret_doors import false_rock
from game.content.names import folded

if TYPE_CHECKING:
    from game.battle.battle import Battle


def sides_of(battle: "Battle", team: str) -> frozenset[str]:
    return frozenset(side.name for side in battle.sides.values() if side.team == team)


def witnesses_at(battle: "Battle", door: int | None) -> frozenset[str] | None:
    """Who may be told of work at a door. None is everyone, or under fog whoever sees it and knows of it."""
    if door is None or battle.fog or not battle.scenario.layout.doors[door].secret:
        return None
    teams = [
        each.team for each in battle.dungeon.discoveries.values() if (FeatureKind.DOOR, door) in each.features
    ]
    return None if EVERYONE in teams else frozenset().union(*(sides_of(battle, each) for each in teams))


def update_sightings(battle: "Battle") -> None:
    """`update`, where no feature has changed. Without a change of sight too, there is nothing new."""
    trackers = battle.fog.trackers.values() if battle.fog else ()
    sight = (
        [each.knowledge.in_sight for each in trackers],
        [each.position.at for each in battle.figures if each.able],
    )
    last, battle.dungeon.last_sight = battle.dungeon.last_sight, sight
    if sight != last:
        update(battle, but=REFEREE)


def update(battle: "Battle", but: str = "") -> None:
    """EVERYONE comes first, so that a team's own event, which may say more, follows that for all."""
    for discoveries in [each for each in battle.dungeon.discoveries.values() if each.team != but]:
        while news := _news_for(battle, discoveries):  # a secret door may have a chest behind it
            for feature in news:
                _learn(battle, discoveries, feature)


def _news_for(battle: "Battle", discoveries: Discoveries) -> list[Feature]:
    seen, known = _TeamKnowledge(battle, discoveries).features(), discoveries.features
    return [each for each in seen if known.get((each.kind, each.number)) != each]


def prepare(battle: "Battle") -> None:
    """What is known before the first step. What takes a figure's eyes waits for that step."""
    for discoveries in battle.dungeon.discoveries.values():
        if discoveries.team == REFEREE or not battle.fog:
            features = _TeamKnowledge(battle, discoveries).features()
            shown = (f for f in features if f.kind is not FeatureKind.NOTE or discoveries.team == REFEREE)
            discoveries.features = {(each.kind, each.number): each for each in shown}


def begin_keeping(battle: "Battle") -> None:
    """A battle with only plain doors keeps no discoveries, until a referee locks one."""
    if battle.dungeon.discoveries:
        return
    teams = dict.fromkeys(side.team for side in battle.sides.values())
    for each in map(Discoveries, (*[EVERYONE] * (not battle.fog), *teams, REFEREE)):
        with battle.world:
            battle.world.create(each)
        battle.dungeon.discoveries[each.team] = each
        if not battle.fog:
            battle.dungeon.known_states[each.team] = UnfoggedState(battle, each)
        elif each.team in teams:
            battle.fog.trackers[each.team].known_state.discoveries = each


def tell(battle: "Battle", team: str, kind: FeatureKind, number: int) -> None:
    """Teach a team a door or a trap that it has found, or any note, though it may not see the place."""
    known = battle.dungeon.discoveries
    if kind is FeatureKind.NOTE:
        feature = replace(known[REFEREE].features[kind, number], secret=False)
    else:
        features = _TeamKnowledge(battle, known[team], sees_all=True).features()
        feature = next(each for each in features if (each.kind, each.number) == (kind, number))
    _learn(battle, known[team], feature)
    update(battle)


def _learn(battle: "Battle", discoveries: Discoveries, feature: Feature) -> None:
    team, key = discoveries.team, (feature.kind, feature.number)
    teams = (each for each in battle.dungeon.discoveries.values() if each.team != REFEREE)
    for each in teams if team == EVERYONE else (discoveries,):
        each.features = {**each.features, key: feature}
    event = events.FeatureSeen(feature.kind, feature.at, feature.state, feature, retold=team != REFEREE)
    event.witnesses = None if team == EVERYONE else sides_of(battle, team)
    battle.emit(event)
    if feature.kind is FeatureKind.NOTE and team != REFEREE:
        battle.emit(events.Said(feature.name, feature.at, witnesses=event.witnesses))
    battle.knowledge_changed()


def door_square(battle: "Battle", number: int) -> Square:
    """A square of floor beside the door."""
    layout = battle.scenario.layout
    hidden = false_rock(layout, number) if layout.doors[number].secret else ()
    sides = (at for edge in layout.doors[number].edges for at in edge if layout.contains(at))
    return min(sides, key=lambda at: (at in hidden, battle.board.bare.solid(at)))


@lru_cache(maxsize=2000)
def _mask(grid: Grid, squares: tuple[Square, ...]) -> Mask:
    return grid.mask(squares)


class _TeamKnowledge:
    def __init__(self, battle: "Battle", discoveries: Discoveries, sees_all: bool = False) -> None:
        self._battle, self._team, self._known = battle, discoveries.team, discoveries.features
        self._grid, self._is_referee = grid_of(battle.scenario.layout), discoveries.team == REFEREE
        self._tracker = (
            battle.fog.trackers[self._team] if battle.fog and not (self._is_referee or sees_all) else None
        )

    def _sees(self, *squares: Square) -> bool:
        return not self._tracker or bool(_mask(self._grid, squares) & self._tracker.knowledge.in_sight)

    def _is_in(self, teams: tuple[str, ...]) -> bool:
        return self._is_referee or self._team in teams

    def _attempts(self, state: FeatureState) -> tuple[Attempt, ...]:
        return tuple(each for each in state.attempts if each.team == self._team) if state.attempts else ()

    def features(self) -> Iterator[Feature]:
        """Those that it can see and has something to know of."""
        yield from self._doors()
        yield from self._chests()
        yield from self._traps()
        yield from self._notes()

    def _doors(self) -> Iterator[Feature]:
        battle = self._battle
        for state, door in zip(battle.dungeon.doors, battle.scenario.layout.doors, strict=True):
            is_known = (FeatureKind.DOOR, state.number) in self._known
            if door.is_plain and not (state.attempts or state.locked or is_known):
                continue
            is_tried, attempts = self._is_in(state.tried_by), self._attempts(state)
            is_found = not door.secret or is_known or self._is_in(state.found_by)
            if not (is_known or is_tried or attempts or door.secret):
                continue
            is_seen = self._sees(*(at for edge in door.edges for at in edge))
            if is_seen and (is_found or state.open or self._gives_itself_away(state.number)):
                held, at = state.state if is_tried else State.FREE, door_square(battle, state.number)
                key, sides = (
                    door.key if held is State.LOCKED else "",
                    (at for edge in door.edges for at in edge),
                )
                yield Feature(
                    FeatureKind.DOOR, state.number, at, held, key, secret=door.secret, attempts=attempts,
                    lifts_from=tuple(filter(door.is_on_bar_side, sides)) if held is State.BARRED else (),
                    has_key=bool(key) and self._has(key),
                )  # fmt: skip

    def _has(self, key: str) -> bool:
        """Only a party that explores keeps together, so only its keys are of use to all of it."""
        battle = self._battle
        own = (pair for pair in battle.fighting(Inventory) if pair[0].identity.team == self._team)
        packs = (pack for figure, pack in own if not battle.dungeon.parties[figure.side].dwells)
        return any(folded(each.name) == folded(key) for pack in packs for each in pack.possessions)

    def _gives_itself_away(self, number: int) -> bool:
        """Whether a figure is seen to stand on what passed for rock."""
        battle = self._battle
        standing = filter(None, map(battle.occupied.get, false_rock(battle.scenario.layout, number)))
        return any(not self._tracker or self._tracker.sees(each.name) for each in standing)

    def _chests(self) -> Iterator[Feature]:
        for state, chest in zip(
            self._battle.dungeon.chests, self._battle.scenario.features.chests, strict=True
        ):
            if self._sees(chest.at) and not self._is_in_false_rock(chest.at):
                held = state.state if state.looted or self._is_in(state.tried_by) else State.FREE
                key = chest.key if held is State.LOCKED else ""
                yield Feature(
                    FeatureKind.CHEST, state.number, chest.at, held, key, attempts=self._attempts(state)
                )

    def _is_in_false_rock(self, at: Square) -> bool:
        layout = self._battle.scenario.layout
        secret = (i for i, door in enumerate(layout.doors) if door.secret and not self._is_referee)
        return any(at in false_rock(layout, i) for i in secret if (FeatureKind.DOOR, i) not in self._known)

    def _traps(self) -> Iterator[Feature]:
        for state, trap in zip(self._battle.dungeon.traps, self._battle.scenario.features.traps, strict=True):
            is_found, is_sprung = self._is_in(state.found_by), state.state is State.SPRUNG
            is_news = is_found and (FeatureKind.TRAP, state.number) not in self._known  # even in the dark
            if is_news or ((is_found or is_sprung) and self._sees(trap.at)):
                kind, is_secret = trap.kind, not (state.found_by or is_sprung)
                yield Feature(
                    FeatureKind.TRAP, state.number, trap.at, state.state, kind.name, kind.shown_as, is_secret,
                    kind.pit, trap.chest is not None, attempts=self._attempts(state),
                )  # fmt: skip

    def _notes(self) -> Iterator[Feature]:
        notes = enumerate(self._battle.scenario.features.notes)
        unread = [(i, each) for i, each in notes if (FeatureKind.NOTE, i) not in self._known]
        in_sight = self._sight_for_notes() if unread and not self._is_referee else 0
        for i, note in unread:
            place = note.place
            if self._is_referee or (not note.secret and in_sight and in_sight & self._floor_of(i)):
                yield Feature(
                    FeatureKind.NOTE, i, place.start, name=note.text, secret=note.secret, to=place.to
                )

    def _floor_of(self, note: int) -> Mask:
        battle = self._battle
        squares = battle.scenario.features.notes[note].place.squares
        return battle.index.until_roster_changes(
            ("note", note), lambda: self._grid.mask(at for at in squares if not battle.board.bare.solid(at))
        )

    def _sight_for_notes(self) -> Mask:
        """Without fog the whole map is shown, but a note still waits for a figure to see its place."""
        battle = self._battle
        visitors = {side for side, party in battle.dungeon.parties.items() if not party.dwells}
        if self._tracker:
            return self._tracker.knowledge.in_sight if self._tracker.sides & visitors else 0
        vision, seen = field_of_view(battle.board.bare), 0
        for figure in battle.combatants if self._team == EVERYONE else ():
            if figure.side in visitors and figure.able:
                seen |= vision.seen_from(figure.at)
        return seen
