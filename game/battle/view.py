"""`View`: what one side may know of a battle. The screen and the AI read nothing else."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from game.battle import party_orders
from game.battle.battle import Battle
from game.battle.components import (
    Clock,
    Decision,
    Discoveries,
    Group,
    Movement,
    Party,
    Plan,
    Side,
    Spellbook,
    StandingOrders,
    Zone,
)
from game.battle.events import Event
from game.battle.figure import Figure
from game.battle.forwarding import forwarded
from game.battle.index import Index
from game.battle.inventory import Lying
from game.battle.last_ending import last_ending
from game.battle.objectives import Objective, PendingArrival
from game.battle.orders import CAST, CHARGE, Act, Explore, FigureOrder, Refused
from game.battle.ruleset import TrackMark
from game.battle.secrets import NO_FEATURES, Features, layout_as_known
from game.battle.state import BattleState
from game.battle.world import C, Components
from game.board.board import Board
from game.board.layout import Layout, Light, Square
from game.board.regions import Region
from game.content.catalogue.records import Spell


class SecretError(Exception):
    """Raised when a view is asked for something that its side may not know."""


@dataclass(frozen=True, slots=True)
class FogInfo:
    """What a team knows of the map and of its hidden foes, under fog."""

    in_sight: Region
    explored: Region
    last_seen: Sequence[Figure]  # foes who are out of sight, as they were


class View:
    board: Board = forwarded("_state.board")
    figures: Sequence[Figure] = forwarded("_state.figures")
    occupied: Mapping[Square, Figure] = forwarded("_state.occupied")

    def __init__(self, battle: Battle, side: str) -> None:
        self._battle = battle
        self.side = side
        self.team = battle.sides[side].team
        self.rules = battle.rules
        self.sunlight = battle.sunlight
        self.open_table = battle.options.get("open_table", False)
        self.manoeuvres = battle.options.get("manoeuvres", False)
        self.objectives = battle.objectives  # all goals are public
        self._bind(battle)

    def _bind(self, battle: Battle) -> None:
        """Attributes are faster than properties, and a battle never replaces these objects."""
        known = battle.dungeon.known_states
        self._state: BattleState = known[self._knower] if known else battle
        self.clock: Clock = battle.clock
        self.zones: Sequence[Zone] = battle.zones
        self.index: Index = battle.index

    @property
    def _knower(self) -> str:
        """Whose discoveries it shows."""
        return self.team

    @property
    def discoveries(self) -> Discoveries | None:
        """None where there is nothing to discover."""
        return self._battle.dungeon.discoveries.get(self._knower)

    @property
    def features(self) -> Features:
        return self.discoveries.features if self.discoveries else NO_FEATURES

    @property
    def layout(self) -> Layout:
        """The whole map, with no fog, as it is to be painted: without the secret doors not yet found."""
        return layout_as_known(self._battle.scenario.layout, self.features)

    @property
    def party(self) -> Party | None:
        """None in a battle that has no exploring."""
        return self._battle.dungeon.parties.get(self.side) if self.commands(self.side) else None

    @property
    def groups(self) -> list[Group]:
        """Its own side's."""
        return [each for each in self._battle.dungeon.groups if self.commands(each.side)]

    @property
    def fog_info(self) -> FogInfo | None:
        """None without fog."""
        return None

    @property
    def lights(self) -> Sequence[Light]:
        return self._battle.lights

    @property
    def sides(self) -> Sequence[Side]:
        return list(self._battle.sides.values())

    @property
    def lying(self) -> Sequence[Lying]:
        return self._state.lying

    @property
    def decisions(self) -> list[Decision]:
        return [each for each in self._battle.decisions if self.commands(each.side)]

    @property
    def own(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.able and self.commands(figure.identity.side)]

    @property
    def pending_arrivals(self) -> list[PendingArrival]:
        """Those that this side knows of."""
        return self._battle.pending_arrivals

    @property
    def goals_settled(self) -> bool:
        """Whether a referee has played on from a result, so that the goals decide nothing."""
        return bool((ending := last_ending(self._battle)) and ending.goals_settled)

    @property
    def in_lull(self) -> bool:
        """Whether a referee has played on, and no new fight has begun."""
        return bool((ending := last_ending(self._battle)) and ending.lull)

    def progress(self, objective: Objective) -> int:
        return self._battle.progress(objective)

    def commands(self, side: str) -> bool:
        return side == self.side

    def is_friendly(self, side: str) -> bool:
        return self._battle.sides[side].team == self.team

    def figure(self, name: str) -> Figure:
        return self._state.figure(name)

    def has_figure(self, name: str) -> bool:
        return self._state.has_figure(name)

    def foes(self, figure: Figure) -> Sequence[Figure]:
        return self._state.foes(figure)

    def foe_squares(self, figure: Figure) -> Set[Square]:
        return self._state.foe_squares(figure)

    def friends(self, figure: Figure) -> list[Figure]:
        team = figure.team
        return [f for f in self._state.figures if f.fighting and f.team == team and f is not figure]

    def casting_friends(self, figure: Figure) -> list[tuple[Figure, Act]]:
        """The friends that have a spell still to cast this round, each with its order."""
        battle, team = self._battle, self._checked(figure).identity.team
        return [
            (each, act)
            for each, _ in battle.fighting(Spellbook)
            if (act := battle.plan(each).now.act) and act.verb is CAST and each.identity.team == team
            if each is not figure and not each.status.spent
        ]

    def sees_secrets_of(self, figure: Figure) -> bool:
        return figure.team == self.team or self.open_table

    def hides_numbers_of(self, side: str) -> bool:
        """Whether a player is to be shown only rough numbers for that side's figures."""
        return self._battle.options.get("hidden_numbers", False) and not self.is_friendly(side)

    def plan(self, figure: Figure) -> Plan:
        if self.sees_secrets_of(figure):
            return self._battle.plans[figure.name]
        raise SecretError(figure.name)

    def movement(self, figure: Figure) -> Movement:
        if self.sees_secrets_of(figure):
            return self._battle.movements[figure.name]
        raise SecretError(figure.name)

    def plan_and_movement(self, figure: Figure) -> tuple[Plan, Movement]:
        """Both with one secrecy check, since the AI asks for them before every segment."""
        if self.sees_secrets_of(figure):
            return self._battle.plans[figure.name], self._battle.movements[figure.name]
        raise SecretError(figure.name)

    def is_player_controlled(self, figure: Figure) -> bool:
        return self._battle.is_player_controlled(self._checked(figure))

    def standing_orders(self, figure: Figure) -> StandingOrders:
        return self._battle.standing_orders(self._checked(figure))

    def spells(self, figure: Figure) -> Sequence[Spell]:
        if self.sees_secrets_of(figure):
            return self._battle.spells(figure)
        raise SecretError(figure.name)

    def get(self, figure: Figure, kind: type[C]) -> C | None:
        """Raises SecretError for a foe's component that is not public, whether or not the foe has one."""
        return figure.components.get(kind) if kind.public else self._battle.get(self._checked(figure), kind)

    def components(self, figure: Figure) -> Components:
        """All of the figure's components that this side may see."""
        knows_all = self.sees_secrets_of(figure)
        return self._battle.world.components(figure.entity) if knows_all else figure.components

    def events(self, since: int = 0) -> tuple[list[Event], int]:
        """The events that this side has witnessed from index `since` on, and the next `since`."""
        events = self._battle.events
        return [each for each in events[since:] if self.witnessed(each)], len(events)

    def witnessed(self, event: Event) -> bool:
        return event.witnesses is None or self.side in event.witnesses

    def marks(self) -> list[TrackMark]:
        """The markers on the track. A foe's shows only when it will act, and only after the dice."""
        known, hidden, seen = [], [], {each.name for each in self.figures}
        for figure in self.figures:
            if self.sees_secrets_of(figure):
                known += self.rules.marks(self._battle.known_to(figure), figure)
            elif not (self.clock.planner or self._charges_unseen(figure, seen)):
                marks = self.rules.marks(self._state, figure)  # by what this side knows, not the foe's
                hidden += [TrackMark(mark.side, mark.segment) for mark in marks if not mark.until]
        return known + sorted(hidden, key=lambda mark: (mark.segment, mark.side))

    def _charges_unseen(self, foe: Figure, seen: set[str]) -> bool:
        """When such a charge lands would tell how far away its target is."""
        act = self._battle.plan(foe).now.act
        return bool(act and act.verb is CHARGE and not seen.issuperset(act.targets))

    def refusal(self, order: FigureOrder | Explore) -> str | None:
        """Why an order could not be given, or None if it could."""
        figure = self._battle.find_figure(order.who)
        if not figure or not self.commands(figure.identity.side):
            return f"{order.who} is not yours to order."
        try:
            if isinstance(order, Explore):
                party_orders.check(self._battle, figure, order)
            else:
                self.rules.check(self._battle.known_to(figure), order)
        except Refused as refused:
            return str(refused)
        return None

    def random_below(self, figure: Figure, choices: int) -> int:
        """A random number below `choices`, for the AI. It does not affect the battle's rolls."""
        return self._battle.dice.roll(self._checked(figure).name, "whim", choices) - 1

    def _checked(self, figure: Figure) -> Figure:
        if not self.sees_secrets_of(figure):
            raise SecretError(figure.name)
        return figure
