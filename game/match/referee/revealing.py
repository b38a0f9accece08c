"""Rulings that show a side what it has not found. Its allies learn it too."""

from collections.abc import Sequence

from game.battle import discoveries, events
from game.battle.battle import Battle
from game.battle.components import FeatureKind
from game.battle.figure import Figure
from game.battle.orders import Refused
from game.board.board import board_of
from game.board.layout import Square
from game.board.rooms import rooms_of, within_steps
from game.match.referee import common
from game.rules import mutations

AREA_STEPS, _SMALL_ROOM = 3, 8  # steps from the square


def knows(battle: Battle, side: str, kind: FeatureKind, number: int) -> bool:
    known = battle.dungeon.discoveries.get(battle.sides[side].team)
    return not known or (kind, number) in known.features


def reveal_feature(battle: Battle, side: str, kind: FeatureKind, number: int) -> None:
    """A secret door, a trap or a note, whether or not the side can see the place."""
    what = {FeatureKind.DOOR: "secret door"}.get(kind, kind.value)
    if kind is FeatureKind.DOOR and not battle.scenario.layout.doors[number].secret:
        raise Refused("That door is no secret.")
    if knows(battle, side, kind, number):
        raise Refused(f"{side} already knows of that {what}.")
    common.record(battle, f"{side} is shown a {what}")
    team, dungeon = battle.sides[side].team, battle.dungeon
    if kind in (FeatureKind.DOOR, FeatureKind.TRAP):
        state = (dungeon.doors if kind is FeatureKind.DOOR else dungeon.traps)[number]
        state.found_by += (team,)
    discoveries.tell(battle, team, kind, number)
    dungeon.parties[side].failed = ()


def is_hidden_from(battle: Battle, side: str, figures: Sequence[Figure]) -> bool:
    """Whether any of them is a foe that it may not see. The players' view has fog if the battle has none."""
    team = battle.sides[side].team
    foes = [each for each in figures if each.fighting and each.identity.team != team]
    if not all(battle.fog and battle.fog.trackers[team].sees(each.name) for each in foes):
        return True
    return any(condition.unseen for each in foes for condition in each.conditions)


def reveal_figures(battle: Battle, side: str, names: Sequence[str]) -> None:
    """They stop hiding or being invisible. Under fog, the side sees them for the rest of the round."""
    figures = common.fighting(battle, names)
    unseen = [(f, each) for f in figures for each in f.status.afflictions if each.condition.unseen]
    if not is_hidden_from(battle, side, figures):
        raise Refused(f"{side} can already see {common.names_of(figures)}.")
    common.record(battle, f"{side} is shown {common.names_of(figures)}")
    for figure, affliction in unseen:
        mutations.end_condition(battle, figure, affliction)
    _show(battle, side, names=[each.name for each in figures])


def _show(battle: Battle, side: str, area: Sequence[Square] = (), names: Sequence[str] = ()) -> None:
    team = battle.sides[side].team
    if battle.fog:
        battle.fog.show(team, area, names)
    else:
        battle.emit(events.Revealed(tuple(area), tuple(names), witnesses=discoveries.sides_of(battle, team)))


def area_at(battle: Battle, at: Square, whole_room: bool) -> list[Square]:
    """A narrow place counts as a room if it is small, and walls and doors close it off."""
    layout = battle.scenario.layout
    if not layout.contains(at) or battle.board.bare.solid(at):
        return []
    if not whole_room:
        return within_steps(battle.board.bare, at, AREA_STEPS)
    if room := rooms_of(layout).get(at):
        return sorted(room)
    near, further = (within_steps(board_of(layout, frozenset()), at, _SMALL_ROOM + more) for more in (0, 1))
    return near if near == further else []


def reveal_area(battle: Battle, side: str, at: Square, whole_room: bool) -> None:
    """The side sees it, and whoever is there, for the rest of the round. After that it stays on its map."""
    if not (squares := area_at(battle, at, whole_room)):
        raise Refused("There is no room there." if whole_room else "There is no floor there.")
    common.record(battle, f"{side} is shown the {'room' if whole_room else 'ground'} at {at[0]}, {at[1]}")
    _show(battle, side, area=squares)
    discoveries.update(battle)
