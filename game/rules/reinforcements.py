"""Putting new figures on the mat: reinforcements at the start of their round, and those made in play."""

from collections.abc import Iterator
from math import inf

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Health, Identity, Position, StandingOrders
from game.battle.figure import Figure
from game.battle.fog.knowledge import public_copy
from game.battle.spawning import figure_components
from game.battle.world import Component, Components
from game.board.board import board_of
from game.board.geometry import direction
from game.board.layout import Square
from game.board.paths import Walker, reachable_squares
from game.content.catalogue.profile import Recruit
from game.content.files.toml_reader import TomlFile
from game.content.scenario.character_form import Character
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import MAX_FIGURES
from game.content.scenario.scenario import Force
from game.content.scenario.warband import UniqueNames
from game.rules.reach import nearest
from game.rules.routes import base_is_clear

_SEARCH_RADII = (0, 20, 80, 320, inf)  # feet
_NO_ROOM = "there is no free square that it could walk to"


def bring_on_due(battle: Battle) -> list[Figure]:
    """Returns those that came. A figure that finds no room waits for the next round."""
    due = {each.name: each.side for each in battle.pending_arrivals if each.round <= battle.clock.round}
    if not due:
        return []
    recruits = {each.name: each for force in battle.scenario.forces for each in force.recruits}
    waiting = {each[Identity].name: entity for entity, each in battle.reserves.items()}
    coming = [recruits[name] for name in due]
    # Recruits whose own squares are free go first, so that another arrival cannot displace them.
    for recruit in sorted(coming, key=lambda each: (not _has_room(battle, each, each.at), each.name)):
        if at := _free_square(battle, recruit):
            _enter(battle, recruit, waiting[recruit.name], at)
        else:
            battle.emit(events.ArrivalDelayed(recruit.name, due[recruit.name], _NO_ROOM))
    return list(filter(None, map(battle.find_figure, due)))


def new_recruit(battle: Battle, unit: str, near: Square, stem: str = "") -> Recruit | None:
    """A figure as the catalogue has it, with a name that is not taken. None if there is no such unit."""
    catalogue = battle.scenario.catalogue
    if not (record := catalogue.units.entries.get(unit)):
        return None
    name = unused_name(battle, stem or unit)
    return FigureFactory(Character(unit=unit), record, catalogue, TomlFile("", ""), ()).recruit(name, near)


def unused_name(battle: Battle, stem: str) -> str:
    taken = [*battle.sides, *(each.name for each in battle.figures)]
    taken += [each[Identity].name for each in battle.reserves.values()]
    return UniqueNames(taken).numbered(stem.capitalize())


def bring_in(
    battle: Battle, recruit: Recruit, friend: Figure, how: str, *extras: Component | None, hp_share: float = 1
) -> Figure | None:
    """Add a figure to a friend's side, on the free square nearest to its own. It acts from the next round.

    `how` is the log's verb, and `extras` add to or replace its components. None if there is no room.
    """
    if len(battle.figures) + len(battle.reserves) >= MAX_FIGURES or not (at := _free_square(battle, recruit)):
        return None
    force, orders = Force(friend.side, friend.identity.team, "", ()), battle.standing_orders(friend)
    orders = StandingOrders(orders.delegated, orders.if_gone, orders.always)
    position = Position(at, battle.board.span_at(at, recruit.profile.span), friend.position.facing)
    components = Components.of(
        *figure_components(force, recruit, position, orders, battle.dice).values(), *extras
    )
    health = components[Health]
    if hp_share != 1:
        health.hp = health.full = max(1, round(health.full * hp_share))
    _face_foe(battle, components)
    figure = battle.add_figure(components)
    with battle.events_muted():
        battle.rules.prepare_figure(battle, figure, recruit)
        battle.rules.join_round(battle, figure, revived=False)
    battle.emit(events.Arrived(figure.name, public_copy(figure), how=how))
    return figure


def _free_square(battle: Battle, recruit: Recruit) -> Square | None:
    harmful = {square for zone in battle.zones if zone.harms for square in zone.squares}
    safe = (at for at in _squares_from(battle, recruit.at) if at not in harmful)
    return next((at for at in safe if _has_room(battle, recruit, at)), None)


def _has_room(battle: Battle, recruit: Recruit, at: Square) -> bool:
    return not battle.board.solid(at) and base_is_clear(battle, at, recruit.profile.span)


def _squares_from(battle: Battle, start: Square) -> Iterator[Square]:
    """Squares in order of walking distance. Those beyond a shut door come after all the others."""
    layout = battle.board.layout
    for board in (battle.board, board_of(layout, frozenset(range(len(layout.doors))))):
        for feet in _SEARCH_RADII:
            distances = reachable_squares(board, start, feet, Walker())
            yield from sorted(distances, key=lambda at: (distances[at], at))


def _face_foe(battle: Battle, components: Components) -> None:
    newcomer, layout = Figure(components), battle.board.layout
    foe = nearest(newcomer, list(battle.known_to(newcomer).foes(newcomer)))
    centre = layout.width // 2, layout.height // 2
    newcomer.position.facing = newcomer.bearing_to(foe) if foe else direction(newcomer.at, centre)


def _enter(battle: Battle, recruit: Recruit, entity: int, at: Square) -> None:
    components = battle.reserves[entity]
    position = components[Position]
    position.at, position.span = at, battle.board.span_at(at, recruit.profile.span)
    if recruit.facing is None:
        _face_foe(battle, components)
    figure = battle.deploy_reserve(entity)
    with battle.events_muted():
        battle.rules.prepare_figure(battle, figure, recruit)
    battle.emit(events.Arrived(figure.name, public_copy(figure), reinforcement=True))
