"""A battle's entities: the queries that find them, and the mutators that keep those queries up to date.

esper holds every component. The lists and dicts here are only its query results, sorted and cached.
"""

from collections.abc import Callable, Sequence, Set
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

import esper

from game.battle.components import (
    STANDING,
    Affliction,
    AiControl,
    Concession,
    Fate,
    HadPlayer,
    Identity,
    Movement,
    Nerve,
    Plan,
    Reserve,
    Side,
    Spellbook,
    StandingOrders,
    Zone,
)
from game.battle.dungeon import Dungeon
from game.battle.figure import Figure
from game.battle.index import Index
from game.battle.inventory import Lying
from game.battle.world import Component, Components, World
from game.battle.zone_barriers import barred_by
from game.board.board import board_of
from game.board.layout import Layout, Square
from game.content.catalogue.records import Spell
from game.content.scenario.scenario import HUMAN

if TYPE_CHECKING:
    from game.battle.fog.fog import Fog

T = TypeVar("T")
_NAME = attrgetter("name")


class Entities:
    """A figure on the map has its `Figure` handle as a component. A reinforcement has none yet."""

    # With thirty attributes or more in a `Battle`'s dict, Python 3.11 would read all of them more slowly.
    __slots__ = (
        "_all", "_by_name", "_controls", "_fighting", "_foe_squares", "_named", "_spellbooks", "_standing",
        "board", "combatants", "dungeon", "figure", "figures", "fog", "index", "movements", "occupied",
        "plans", "sides", "world", "zones",
    )  # fmt: skip

    def __init__(self, layout: Layout, entities: Sequence[Components]) -> None:
        self.world, self.index = World(), Index()
        self.fog: Fog | None = None
        self.occupied: dict[Square, Figure] = {}
        self._named: dict[str, Figure] = {}
        self.figure: Callable[[str], Figure] = self._named.__getitem__  # quicker than a method
        # Cached query results, by component class.
        self._all: dict[type, list[tuple[Figure, Any]]] = {}
        self._fighting: dict[type, list[tuple[Figure, Any]]] = {}
        self._by_name: dict[type, dict[str, Any]] = {}
        self.combatants: Sequence[Figure] = ()  # the figures that are still in the battle
        with self.world:
            created = [(self.world.create(*each.values()), each) for each in entities]
            self.sides = {side.name: side for _, side in self.world.query(Side)}
            self._foe_squares: dict[str, set[Square]] = {side.team: set() for side in self.sides.values()}
            for entity, components in created:
                if Identity in components and Reserve not in components:
                    self._create_handle(entity, components)
            if any(side.conceded for side in self.sides.values()):
                self.world.kinds.add(Concession)
            self._refresh_figures()
            self._fates_changed()
            self.zones = self.world.all(Zone)
            self.dungeon = Dungeon(self.world)
            self.board = barred_by(self.zones, board_of(layout, self._open_doors()))

    # Queries. Figures are sorted by name, so that the order of their creation cannot change a roll.

    def query(self, kind: type[T]) -> Sequence[tuple[Figure, T]]:
        """Each figure that has such a component, including those that are out of the battle."""
        if kind not in self._all:
            if kind not in self.world.kinds:
                return ()
            with self.world:
                by_entity = dict(esper.get_component(kind))
            figures = self.figures if by_entity else ()
            self._all[kind] = [(f, by_entity[f.entity]) for f in figures if f.entity in by_entity]
        return self._all[kind]

    def fighting(self, kind: type[T]) -> Sequence[tuple[Figure, T]]:
        """Each figure that has such a component and is still in the battle."""
        if kind not in self._fighting:
            if kind not in self.world.kinds:
                return ()
            self._fighting[kind] = [pair for pair in self.query(kind) if pair[0].fighting]
        return self._fighting[kind]

    def get(self, figure: Figure, kind: type[T]) -> T | None:
        return self._by_figure(kind).get(figure.name)

    def _by_figure(self, kind: type[T]) -> dict[str, T]:
        if kind not in self._by_name:
            self._by_name[kind] = {figure.name: each for figure, each in self.query(kind)}
        return self._by_name[kind]

    def find_figure(self, name: str | None) -> Figure | None:
        return self._named.get(name) if name else None

    def has_figure(self, name: str) -> bool:
        return name in self._named

    def plan(self, figure: Figure) -> Plan:
        return self.plans[figure.name]

    def movement(self, figure: Figure) -> Movement:
        return self.movements[figure.name]

    def standing_orders(self, figure: Figure) -> StandingOrders:
        return self._standing[figure.name]

    def spells(self, figure: Figure) -> Sequence[Spell]:
        spellbook = self._spellbooks.get(figure.name)
        return spellbook.spells if spellbook else ()

    def is_player_controlled(self, figure: Figure) -> bool:
        return figure.name not in self._controls

    def has_player(self, side: str) -> bool:
        return self.sides[side].control == HUMAN

    @property
    def reserves(self) -> dict[int, Components]:
        """The reinforcements that are not yet on the map, by entity."""
        if Reserve not in self.world.kinds:
            return {}
        return self.index.until_roster_changes(
            Reserve,
            lambda: {entity: self.world.components(entity) for entity, _ in self.world.query(Reserve)},
        )

    @property
    def lying(self) -> Sequence[Lying]:
        """The things on the mat."""
        if Lying not in self.world.kinds:
            return ()
        return self.index.until_roster_changes(Lying, lambda: [each for _, each in self.world.query(Lying)])

    def foes(self, figure: Figure) -> Sequence[Figure]:
        team, by_team = figure.team, self.index.foes
        if team not in by_team:
            by_team[team] = [each for each in self.combatants if each.team != team]
        return by_team[team]

    def foe_squares(self, figure: Figure) -> Set[Square]:
        return self._foe_squares[figure.team]

    def _open_doors(self) -> frozenset[int]:
        return frozenset(door.number for door in self.dungeon.doors if door.open)

    def _refresh_figures(self) -> None:
        self.figures = sorted((figure for _, figure in self.world.query(Figure)), key=_NAME)
        self._named |= {figure.name: figure for figure in self.figures}
        self._refresh_common()

    def _refresh_common(self) -> None:
        """The components that are read most often skip a lookup."""
        self.plans, self.movements = self._by_figure(Plan), self._by_figure(Movement)
        self._spellbooks = self._by_figure(Spellbook)
        self._standing, self._controls = self._by_figure(StandingOrders), self._by_figure(AiControl)

    # Mutators. Nothing else may change what the index or a query depends on.

    def add(self, figure: Figure, component: Component | AiControl) -> None:
        """Add a component, replacing any of the same class."""
        with self.world:
            self.world.add(figure.entity, component)
        self._components_changed(figure, type(component))

    def remove(self, figure: Figure, kind: type[Component | AiControl]) -> None:
        if self.get(figure, kind) is not None:
            with self.world:
                esper.remove_component(figure.entity, kind)
            self._components_changed(figure, kind)

    def _components_changed(self, figure: Figure, kind: type) -> None:
        for results in (self._all, self._fighting, self._by_name):
            results.pop(kind, None)
        self._refresh_common()
        figure.bind(self.world.components(figure.entity))
        self._invalidate()

    def add_figure(self, components: Components) -> Figure:
        with self.world:
            return self._enter_battle(self.world.create(*components.values()))

    def deploy_reserve(self, reserve: int) -> Figure:
        with self.world:
            esper.remove_component(reserve, Reserve)
            return self._enter_battle(reserve)

    def _enter_battle(self, entity: int) -> Figure:
        figure = self._create_handle(entity, self.world.components(entity))
        self._all.clear()
        self._by_name.clear()
        self._refresh_figures()
        self._fates_changed()
        return figure

    def _create_handle(self, entity: int, components: Components) -> Figure:
        figure = Figure(components, entity)
        # Loading a save can make the weapon in hand a separate copy. Use the profile's own.
        figure.gear.in_hand = figure.profile.weapon(figure.gear.in_hand.title)
        self.world.add(entity, figure)
        self.world.add(entity, self._ai_control(figure, components[StandingOrders]) or HadPlayer())
        if figure.status.fate in STANDING:
            self._occupy(figure)
        return figure

    def _ai_control(self, figure: Figure, orders: StandingOrders) -> AiControl | None:
        control = self.sides[figure.identity.side].control
        return AiControl(control) if control != HUMAN or orders.delegated else None

    def delegate(self, figure: Figure, on: bool) -> None:
        """Hand a player's figure to the AI, or take it back."""
        orders = self.standing_orders(figure)
        orders.delegated = on
        if control := self._ai_control(figure, orders):
            self.add(figure, control)
        else:
            self.remove(figure, AiControl)
            with self.world:
                self.world.add(figure.entity, HadPlayer())

    def set_control(self, side: str, control: str) -> None:
        if self.sides[side].control != control:
            self.sides[side].control = control
            for figure, orders in self.query(StandingOrders):
                if figure.side == side:
                    self.delegate(figure, orders.delegated)

    def set_conceded(self, side: str) -> None:
        self.sides[side].conceded = True
        self.world.kinds.add(Concession)

    def set_nerve(self, figure: Figure, nerve: Nerve) -> None:
        figure.status.nerve = nerve
        figure.refresh()
        self._invalidate()

    def set_afflictions(self, figure: Figure, afflictions: tuple[Affliction, ...]) -> None:
        figure.status.afflictions = afflictions
        figure.status.helpless = any(each.condition.helpless for each in afflictions)
        figure.refresh()
        self._invalidate()

    def set_charging(self, figure: Figure, on: bool) -> None:
        figure.status.charging = on
        for index in (self.index, *self.fog.indexes) if self.fog else (self.index,):
            index.chargers.clear()

    def move_figure(self, figure: Figure, at: Square) -> None:
        if self.fog:
            self.fog.before_move(figure)
        if figure.carrying:
            self._move_body(figure, at)
        position = figure.position
        if figure.profile.span > 1 or position.span > 1:
            self._vacate(figure)
            position.at, position.span = at, self.board.span_at(at, figure.profile.span)
            self._occupy(figure)
            return
        self._invalidate_positions()
        self.occupied[at] = self.occupied.pop(position.at)
        for foe_squares in self._foe_squares.values():
            if position.at in foe_squares:
                foe_squares.remove(position.at)
                foe_squares.add(at)
        position.at = at

    def swap_figures(self, one: Figure, other: Figure) -> None:
        """Two figures, each on one square, change places. Neither may be a foe that is still fighting."""
        if self.fog:
            self.fog.before_move(one)
            self.fog.before_move(other)
        one.position.at, other.position.at = other.position.at, one.position.at
        self.occupied[one.at], self.occupied[other.at] = one, other
        self._move_body(one, one.at)
        self._move_body(other, other.at)
        self._invalidate_positions()

    def _move_body(self, carrier: Figure, at: Square) -> None:
        """A battle that is made to look ahead may have the carrier without the body."""
        if body := self.find_figure(carrier.carrying):
            body.position.at = at

    def set_due(self, reserve: int, round: int) -> None:
        with self.world:
            self.world.add(reserve, Reserve(round))
        self.index.forget(Reserve)

    def knowledge_changed(self) -> None:
        """A team has learnt something that changes its paths."""
        self._invalidate_positions()

    def retire(self, figure: Figure, fate: Fate) -> None:
        """Take a figure out of the battle. Only a prisoner or a statue keeps its square."""
        self._vacate(figure)
        figure.status.fate = fate
        figure.refresh()
        self._fates_changed()
        if fate in STANDING:
            self._occupy(figure)

    def revive(self, figure: Figure, span: int) -> None:
        """Return a fallen figure to the battle, on the square where it lies."""
        figure.position.span, figure.status.fate, figure.status.nerve = span, Fate.FIGHTING, Nerve.STEADY
        figure.refresh()
        self._fates_changed()
        self._occupy(figure)

    def change_side(self, figure: Figure, side: str) -> None:
        if stands := figure.status.fate in STANDING:
            self._vacate(figure)
        figure.identity.side, figure.identity.team = side, self.sides[side].team
        figure.refresh()
        self.delegate(figure, False)
        self._invalidate()
        if stands:
            self._occupy(figure)

    def resize_figure(self, figure: Figure) -> None:
        """Fit a standing figure's base to its profile. The caller has checked that there is room."""
        self._vacate(figure)
        figure.position.span = self.board.span_at(figure.at, figure.profile.span)
        self._occupy(figure)

    def set_door(self, number: int, is_open: bool) -> None:
        """Whatever held it shut is undone for good."""
        door = self.dungeon.doors[number]
        door.open, door.locked, door.stuck, door.barred = is_open, False, False, False
        before = self.board.bare
        self._refresh_board()
        if not self.board.bare.cached_step_tuples():  # nobody has walked on this board yet
            self.board.bare.inherit_caches(before, [edge[0] for edge in before.layout.doors[number].edges])

    def _refresh_board(self) -> None:
        self.board = barred_by(self.zones, board_of(self.board.bare.layout, self._open_doors()))
        self._invalidate_positions()

    def add_zone(self, zone: Zone) -> None:
        with self.world:
            self.world.create(zone)
        self._refresh_zones()

    def remove_zone(self, zone: Zone) -> None:
        with self.world:
            entity = next(entity for entity, each in esper.get_component(Zone) if each is zone)
            esper.delete_entity(entity, immediate=True)
        self._refresh_zones()

    def add_lying(self, lying: Lying) -> None:
        with self.world:
            self.world.create(lying)
        self.index.forget(Lying)

    def remove_lying(self, lying: Lying) -> None:
        with self.world:
            entity = next(entity for entity, each in esper.get_component(Lying) if each is lying)
            esper.delete_entity(entity, immediate=True)
        self.index.forget(Lying)

    def _refresh_zones(self) -> None:
        self.zones[:] = [zone for _, zone in self.world.query(Zone)]  # in place, since views hold the list
        if self.board.unbarred or any(zone.solid or zone.door is not None for zone in self.zones):
            self._refresh_board()

    def _fates_changed(self) -> None:
        self._fighting.clear()
        self.combatants = [figure for figure in self.figures if figure.fighting]
        self._invalidate()

    def _invalidate(self) -> None:
        self.index.invalidate()
        for index in self.fog.indexes if self.fog else ():
            index.invalidate()

    def _invalidate_positions(self) -> None:
        self.index.invalidate_positions()
        if self.fog:
            self.fog.invalidate_positions()

    def _occupy(self, figure: Figure) -> None:
        self._invalidate_positions()
        squares, own_team, fighting = figure.squares, figure.identity.team, figure.fighting
        for square in squares:
            self.occupied[square] = figure
        for team, foe_squares in self._foe_squares.items():
            if team != own_team and fighting:
                foe_squares.update(squares)

    def _vacate(self, figure: Figure) -> None:
        self._invalidate_positions()
        for square in figure.squares:
            del self.occupied[square]
            for foe_squares in self._foe_squares.values():
                foe_squares.discard(square)
