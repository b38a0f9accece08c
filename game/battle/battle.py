"""The battle: it takes orders, runs its systems a phase at a time, and emits events."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter

import esper

from game.battle import events
from game.battle.components import Decision, Identity, Phase, Question, Reserve, StandingOrders
from game.battle.dice import Dice
from game.battle.entities import Entities
from game.battle.figure import Figure
from game.battle.fog.fog import Fog
from game.battle.objectives import Due, Objective, objectives_of
from game.battle.orders import Answer, Delegate, IfGone, Lasting, Order, Refused, Reply
from game.battle.ruleset import RuleSet
from game.battle.snapshot import Snapshot, copied
from game.battle.state import BattleState
from game.battle.systems import PhaseScheduler, System
from game.content.scenario.scenario import HUMAN, Scenario

_OPENINGS = (Question.LEAVING, Question.CIRCLING)
_OVER = Phase.OVER
_CONTROL = attrgetter("control")


class Battle(Entities):
    def __init__(
        self, scenario: Scenario, state: Snapshot, rules: RuleSet, dice: Dice, controller: System
    ) -> None:
        """The battle takes `state` for its own. The controller gives its orders before the rules run."""
        # Python 3.11 reads every attribute of an object more slowly once it has thirty of them.
        super().__init__(scenario.layout, state.entities)
        self.scenario, self.rules, self.options, self.dice = scenario, rules, rules.chosen, dice
        self.sunlight = scenario.sunlight
        self.clock, self.decisions, dice.counts = state.clock, state.decisions, state.rolls
        self.objectives = objectives_of(scenario)
        self.events: list[events.Event] = []
        self._offstage = False
        self._allies = {
            side.team: frozenset(each.name for each in self.sides.values() if each.team == side.team)
            for side in self.sides.values()
        }
        self.fog = Fog(self, state.knowledge) if self.options.get("fog") else None
        self._scheduler = PhaseScheduler((controller, *rules.systems()))
        with self.world:
            esper.add_processor(self._scheduler)

    def snapshot(self) -> Snapshot:
        lookouts = self.fog.lookouts if self.fog else {}
        with self.world:
            entities = [self.world.components(entity) for entity in sorted(esper.get_entities())]
        knowledge = {team: lookout.knowledge for team, lookout in lookouts.items()}
        return copied(Snapshot(self.clock, entities, self.decisions, self.dice.counts, knowledge))

    # Looking things up.

    def known_to(self, figure: Figure) -> BattleState:
        """The battle as the figure's team knows it."""
        return self.fog.lookouts[figure.identity.team].outlook if self.fog else self

    @property
    def attended(self) -> bool:
        """Has any side a player?"""
        return HUMAN in map(_CONTROL, self.sides.values())

    def progress(self, objective: Objective) -> int:
        return self.sides[objective.side].progress.get(objective.number, 0)

    @property
    def due(self) -> list[Due]:
        """The reinforcements that are still to come. None come to a side that has given up."""
        coming = ((each[Reserve], each[Identity]) for each in self.reserves.values())
        return [
            Due(when.round, who.side, who.name) for when, who in coming if not self.sides[who.side].conceded
        ]

    @property
    def over(self) -> bool:
        return self.clock.phase is _OVER

    # Going on.

    def step(self) -> None:
        """Play one phase, or as much of it as needs no decision."""
        if not self.decisions and not self.over:
            with self.world:
                self._process()

    def advance(self, last_round: int | None = None) -> None:
        """Play until a decision is needed, the battle is over, or `last_round` has been played."""
        clock = self.clock
        with self.world:
            while not self.decisions and clock.phase is not _OVER:
                if last_round is not None and clock.round > last_round:
                    break
                self._process()

    def _process(self) -> None:
        if self.fog:
            self.fog.before_step()
        esper.process(self)
        if self.fog:
            self.fog.after_step()

    def give(self, order: Order) -> None:
        """Raises Refused, and changes nothing, if the order cannot be carried out."""
        if not (figure := self._named.get(order.who)):
            raise Refused(f"There is nobody called {order.who}.")
        if not isinstance(order, (Answer, IfGone, Delegate)):
            self.rules.accept(self, self.rules.check(self.known_to(figure), order))
        elif isinstance(order, Answer):
            self._answer(order, self.standing_orders(figure))
        elif isinstance(order, IfGone):
            self.standing_orders(figure).if_gone = order.fallback
        else:
            self.delegate(figure, order.on)

    def ready(self, side: str) -> None:
        """A side has given its orders. An opening that it has not answered is taken."""
        for decision in self.decisions:
            if decision.side == side and decision.question in _OPENINGS and decision.who:
                self.standing_orders(self.figure(decision.who)).once = Reply.STRIKE
        self.decisions[:] = [each for each in self.decisions if each.side != side]
        if self.clock.planner == side:
            self.clock.planner, self.clock.phase, self.clock.segment = None, Phase.DECLARE, 0

    def commit(self, side: str) -> None:
        """`ready`, at a shared screen: one who has declared rolls and plans before the next sits down.

        Until it is ready again, the clock stands before segment 1 for its sake alone.
        """
        declared = Decision(side, Question.DECLARE) in self.decisions
        self.ready(side)
        if declared and self.rules.roll_early(self, side):
            self.clock.planner, self.clock.phase, self.clock.segment = side, Phase.PLAN, 1
            self.decisions.insert(0, Decision(side, Question.PLAN))

    def concede(self, side: str, why: str = "") -> None:
        """It takes effect at the next step."""
        if not self.over and not self.sides[side].conceded:
            self.ready(side)
            self.sides[side].conceded = True
            self.emit(events.Conceded(side, why))

    def _answer(self, order: Answer, standing: StandingOrders) -> None:
        asked = [each for each in self.decisions if each.who == order.who and each.question in _OPENINGS]
        if order.lasting is Lasting.ALWAYS:
            standing.always, standing.this_round = order.reply, None
        elif order.lasting is Lasting.ROUND:
            standing.this_round = order.reply
        elif not asked or order.reply is Reply.ASK:
            raise Refused(f"{order.who} has no opening to answer in that way.")
        if asked and order.reply is not Reply.ASK:
            standing.once = order.reply
            self.decisions.remove(asked[0])

    # For the rules.

    def ask(self, decision: Decision) -> None:
        if decision not in self.decisions:
            self.decisions.append(decision)

    @contextmanager
    def offstage(self) -> Iterator[None]:
        """Nothing is told of what is done to a figure before it comes on."""
        self._offstage = True
        try:
            yield
        finally:
            self._offstage = False

    def emit(self, event: events.Event, secret_of: Figure | None = None) -> None:
        if self._offstage:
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

    def emit_together(self, moves: Sequence[events.Advanced]) -> None:
        """Moves that are made at the same time, which under fog decides how much of each is seen."""
        for move in moves:
            move.round, move.segment = self.clock.round, self.clock.segment
        if self.fog and moves:
            self.fog.record_moves(moves)
        else:
            self.events += moves

    def notify_step(self, figure: Figure) -> None:
        for on_step in self._scheduler.on_step:
            on_step(self, figure)

    def notify_wound(self, victim: Figure, damage: events.Damaged, element: str | None = None) -> None:
        for on_wound in self._scheduler.on_wound:
            on_wound(self, victim, damage, element)

    def notify_door(self, figure: Figure, door: int) -> None:
        for on_door in self._scheduler.on_door:
            on_door(self, figure, door)
