"""The battle: it takes orders, runs its systems a phase at a time, and emits events."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from operator import attrgetter

import esper

from game.battle import events, party_orders
from game.battle.components import Decision, Identity, Phase, Question, Reserve, StandingOrders
from game.battle.dice import Dice
from game.battle.entities import Entities
from game.battle.figure import Figure
from game.battle.fog.fog import Fog
from game.battle.objectives import Objective, PendingArrival, objectives_of
from game.battle.orders import (
    Answer,
    Delegate,
    Explore,
    Order,
    Refused,
    Reply,
    ReplyDuration,
    SetFallback,
    SetMarchingOrder,
)
from game.battle.ruleset import RuleSet
from game.battle.secrets import NO_FEATURES, UnfoggedState
from game.battle.snapshot import Snapshot, copied
from game.battle.state import BattleState
from game.battle.systems import PhaseScheduler, System
from game.board.layout import Light
from game.content.catalogue.profile import ON_TRIGGER
from game.content.scenario.scenario import HUMAN, Scenario

_OPENINGS = (Question.LEAVING, Question.CIRCLING)  # the questions that ask for a reply to an opening
_NOT_FOR_THE_RULES = (Answer, SetFallback, Delegate, Explore, SetMarchingOrder)
_OVER = Phase.OVER  # an enum member is slow to look up
_CONTROL = attrgetter("control")


class Battle(Entities):
    features = NO_FEATURES  # only a team knows of any; see `known_to`

    def __init__(
        self, scenario: Scenario, snapshot: Snapshot, rules: RuleSet, dice: Dice, controller: System
    ) -> None:
        """Takes ownership of `snapshot`. The `controller` system gives its orders before the rules run."""
        super().__init__(scenario.layout, snapshot.entities)
        self.scenario, self.rules, self.options, self.dice = scenario, rules, rules.chosen, dice
        self.sunlight = scenario.sunlight
        self.clock, self.decisions, dice.counts = snapshot.clock, snapshot.decisions, snapshot.rolls
        dice.typed = snapshot.typed
        self.objectives = objectives_of(scenario)
        self.events: list[events.Event] = []
        self._muted = False
        self._allies = {
            side.team: frozenset(each.name for each in self.sides.values() if each.team == side.team)
            for side in self.sides.values()
        }
        self.fog = Fog(self, snapshot.knowledge) if self.options.get("fog") else None
        for team, discoveries in () if self.fog else self.dungeon.discoveries.items():
            self.dungeon.known_states[team] = UnfoggedState(self, discoveries)
        systems = [each for each in rules.systems() if self.dungeon.parties or not each.for_parties]
        self._scheduler = PhaseScheduler((controller, *systems))
        with self.world:
            esper.add_processor(self._scheduler)

    def snapshot(self) -> Snapshot:
        trackers = self.fog.trackers if self.fog else {}
        with self.world:
            entities = [self.world.components(entity) for entity in sorted(esper.get_entities())]
        knowledge = {team: tracker.knowledge for team, tracker in trackers.items()}
        dice = self.dice
        return copied(Snapshot(self.clock, entities, self.decisions, dice.counts, knowledge, dice.typed))

    # Queries.

    def known_to(self, figure: Figure) -> BattleState:
        """The battle as the figure's team knows it."""
        if self.fog:
            return self.fog.trackers[figure.identity.team].known_state
        known = self.dungeon.known_states
        return known[figure.identity.team] if known else self

    @property
    def lights(self) -> Sequence[Light]:
        return self.scenario.lights

    @property
    def has_any_player(self) -> bool:
        return HUMAN in map(_CONTROL, self.sides.values())

    def progress(self, objective: Objective) -> int:
        return self.sides[objective.side].progress.get(objective.number, 0)

    @property
    def pending_arrivals(self) -> list[PendingArrival]:
        """Without those that wait for a trigger. A side that has conceded gets none."""
        waiting = ((each[Reserve].round, each[Identity]) for each in self.reserves.values())
        arrivals = (
            PendingArrival(round, who.side, who.name) for round, who in waiting if round != ON_TRIGGER
        )
        return [each for each in arrivals if not self.sides[each.side].conceded]

    def is_busy(self, side: str) -> bool:
        """Whether the side has an exploring task, or has spent this round on one."""
        party = self.dungeon.parties.get(side)
        return bool(party and (party.task or party.busy_in == self.clock.round))

    @property
    def over(self) -> bool:
        return self.clock.phase is _OVER

    # Playing.

    def step(self) -> None:
        """Play one phase, or as much of it as needs no decision."""
        if not self.decisions and not self.over:
            with self.world:
                self._run_systems()

    def advance(self, last_round: int | None = None) -> None:
        """Play until a decision is needed, the battle is over, or `last_round` has been played."""
        last = inf if last_round is None else last_round
        with self.world:
            while not (self.decisions or self.over or self.clock.round > last):
                if self.fog:
                    self._run_systems()
                else:
                    esper.process(self, last)  # one call for all the phases is quicker

    def _run_systems(self) -> None:
        if self.fog:
            self.fog.before_step()
        esper.process(self)
        if self.fog:
            self.fog.after_step()

    def give(self, order: Order) -> None:
        """Give a figure an order. Raises Refused, and changes nothing, if it cannot be carried out."""
        if not (figure := self._named.get(order.who)):
            raise Refused(f"There is nobody called {order.who}.")
        if not isinstance(order, _NOT_FOR_THE_RULES):
            self.rules.accept(self, self.rules.check(self.known_to(figure), order))
        elif isinstance(order, Answer):
            self._answer(order, self.standing_orders(figure))
        elif isinstance(order, SetFallback):
            self.standing_orders(figure).if_gone = order.fallback
        elif isinstance(order, Delegate):
            self.delegate(figure, order.on)
        else:
            party_orders.accept(self, figure, order)

    def ready(self, side: str) -> None:
        """Mark a side as having given its orders. Its figures strike at any unanswered opening."""
        for decision in self.decisions:
            if decision.side == side and decision.question in _OPENINGS and decision.who:
                self.standing_orders(self.figure(decision.who)).once = Reply.STRIKE
        if self.decisions:
            self.decisions[:] = [each for each in self.decisions if each.side != side]
        if self.clock.planner == side:
            self.clock.planner, self.clock.phase, self.clock.segment = None, Phase.DECLARE, 0

    def commit(self, side: str) -> None:
        """`ready` for hotseat play: a side that has declared rolls and plans before the handover.

        The clock shows the start of segment 1 until that side is ready again.
        """
        declared = Decision(side, Question.DECLARE) in self.decisions
        self.ready(side)
        if declared and self.rules.roll_early(self, side):
            self.clock.planner, self.clock.phase, self.clock.segment = side, Phase.PLAN, 1
            self.decisions.insert(0, Decision(side, Question.PLAN))

    def concede(self, side: str, why: str = "") -> None:
        """Takes effect at the next step."""
        if not self.over and not self.sides[side].conceded:
            self.ready(side)
            self.set_conceded(side)
            self.emit(events.Conceded(side, why))

    def _answer(self, order: Answer, standing_orders: StandingOrders) -> None:
        pending = [each for each in self.decisions if each.who == order.who and each.question in _OPENINGS]
        if order.lasting is ReplyDuration.ALWAYS:
            standing_orders.always, standing_orders.this_round = order.reply, None
        elif order.lasting is ReplyDuration.ROUND:
            standing_orders.this_round = order.reply
        elif not pending or order.reply is Reply.ASK:
            raise Refused(f"{order.who} has no opening to answer in that way.")
        if pending and order.reply is not Reply.ASK:
            standing_orders.once = order.reply
            self.decisions.remove(pending[0])

    # Called by the rules.

    def ask(self, decision: Decision) -> None:
        """A party that is busy with a task needs no orders."""
        is_busy = self.is_busy(decision.side) and decision.question not in _OPENINGS
        if not is_busy and decision not in self.decisions:
            self.decisions.append(decision)

    @contextmanager
    def events_muted(self) -> Iterator[None]:
        """Discard events, such as those of preparing a figure that is not yet on the map."""
        self._muted = True
        try:
            yield
        finally:
            self._muted = False

    def emit(self, event: events.Event, secret_of: Figure | None = None) -> None:
        """Timestamp and record an event. With `secret_of`, only that figure's team witnesses it."""
        if self._muted:
            return
        clock = self.clock
        event.round = clock.round
        event.segment = clock.segment
        if secret_of and not self.options.get("open_table"):
            event.witnesses = self._allies[secret_of.identity.team]
        if self.fog:
            self.fog.record(event)
        else:
            self.events.append(event)

    def emit_moves(self, moves: Sequence[events.Advanced]) -> None:
        """Emit simultaneous moves. Under fog, each affects how much of the others is seen."""
        for move in moves:
            move.round, move.segment = self.clock.round, self.clock.segment
        if self.fog and moves:
            self.fog.record_moves(moves)
        else:
            self.events += moves

    def notify_step(self, figure: Figure) -> None:
        for system in self._scheduler.on_step:
            if system.needs in self.world.kinds:
                system.on_step(self, figure)

    def notify_wound(self, victim: Figure, damage: events.Damaged, element: str | None = None) -> None:
        for system in self._scheduler.on_wound:
            if system.needs in self.world.kinds:
                system.on_wound(self, victim, damage, element)

    def notify_door(self, figure: Figure, door: int) -> None:
        for system in self._scheduler.on_door:
            if system.needs in self.world.kinds:
                system.on_door(self, figure, door)


BattleAction = Callable[[Battle], object]  # a step, an order or a ruling
