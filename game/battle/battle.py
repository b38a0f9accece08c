"""The battle: an esper world that takes orders, advances a phase at a time and tells what happened."""

from bisect import bisect
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from operator import attrgetter
from typing import Any

import esper

from game.battle import events
from game.battle.components import Counsel, Decision, Fate, March, Phase, Plan, Question
from game.battle.dice import Dice
from game.battle.figure import Figure
from game.battle.fog import Fog
from game.battle.objectives import Due, Objective, objectives_of
from game.battle.orders import Answer, Delegate, IfGone, Lasting, Order, Refused, Reply
from game.battle.ruleset import Rota, Rule, RuleSet
from game.battle.snapshot import Components, Snapshot, copied
from game.battle.table import Table
from game.battle.worlds import World
from game.board.board import board_of
from game.board.layout import Square
from game.content.scenario import HUMAN, Scenario

_OPENINGS = (Question.LEAVING, Question.CIRCLING)
_OVER = Phase.OVER
_NAME, _CONTROL = attrgetter("name"), attrgetter("control")


class Battle:
    def __init__(
        self,
        scenario: Scenario,
        state: Snapshot,
        rules: RuleSet,
        options: Mapping[str, bool],
        dice: Dice,
        controllers: Iterable[Rule] = (),
    ) -> None:
        """The battle takes `state` for its own. Controllers give their orders before the rules run."""
        # Python 3.11 reads every attribute of an object more slowly once it has thirty of them.
        self.scenario, self.rules, self.options, self.dice = scenario, rules, options, dice
        self.sunlight = scenario.sunlight
        self.clock, self.decisions, dice.counts = state.clock, state.decisions, state.rolls
        self.zones, self.reserves = state.zones, state.reserves
        self.objectives = objectives_of(scenario)
        self._offstage = False
        self.upheavals = 0  # figures that have joined it, and sides that have given up
        self.sides = {side.name: side for side in state.sides}
        self._allies = {
            side.team: frozenset(each.name for each in state.sides if each.team == side.team)
            for side in state.sides
        }
        self.board = board_of(scenario.layout, frozenset(state.open_doors))
        self.events: list[events.Event] = []
        self.figures: list[Figure] = []
        # The same, each with a component, for the rules that walk them all in every segment.
        self.plans: list[tuple[Figure, Plan]] = []  # of those who are still in the battle
        self.marches: list[tuple[Figure, March]] = []
        self.counsels: list[tuple[Figure, Counsel]] = []
        self.occupied: dict[Square, Figure] = {}
        self.nearby: dict[Hashable, Any] = {}
        self.rosters: dict[Hashable, Any] = {}
        self._foe_squares: dict[str, set[Square]] = {side.team: set() for side in state.sides}
        self._named: dict[str, Figure] = {}
        self._components: dict[str, Components] = {}
        self._foes: dict[str, list[Figure]] = {}
        self.fog = Fog(self, state.knowledge) if options.get("fog") else None
        self._world = World()
        with self._world:
            esper.add_processor(Rota((*controllers, *rules.processors())))
            for components in state.figures:
                self._enlist(components)
        self._call_the_roll()

    def enlist(self, components: Components) -> None:
        """Make an entity of a figure. The handles kept here are esper's query, sorted once and for all."""
        with self._world:
            self._enlist(components)
        self._call_the_roll()
        self.upheavals += 1

    def _enlist(self, components: Components) -> None:
        esper.create_entity(*components)
        figure = Figure(*components[:5])
        # Reading a save makes two copies of the weapon in hand. It is one of those that it carries.
        figure.gear.in_hand = figure.profile.weapon(figure.gear.in_hand.title)
        self._named[figure.name], self._components[figure.name] = figure, components
        # By name, so that neither the file's order nor the world's history can change a roll.
        place = bisect(self.figures, figure.name, key=_NAME)
        self.figures.insert(place, figure)
        self.marches.insert(place, (figure, self.march(figure)))
        self.counsels.insert(place, (figure, self.counsel(figure)))
        if figure.status.fate in (Fate.FIGHTING, Fate.SURRENDERED):
            self._stand(figure)

    def _call_the_roll(self) -> None:
        """Somebody has joined the battle or changed sides."""
        self.plans = [(figure, self.plan(figure)) for figure in self.figures if figure.fighting]
        self._foes.clear()
        self.take_note()

    def snapshot(self) -> Snapshot:
        lookouts = self.fog.lookouts if self.fog else {}
        state = Snapshot(
            self.clock,
            list(self.sides.values()),
            [self._components[figure.name] for figure in self.figures],
            sorted(self.board.open_doors),
            self.decisions,
            self.dice.counts,
            self.zones,
            {team: lookout.knowledge for team, lookout in lookouts.items()},
            self.reserves,
        )
        return copied(state)

    # Looking things up.

    def figure(self, name: str) -> Figure:
        return self._named[name]

    def has_figure(self, name: str) -> bool:
        return name in self._named

    def plan(self, figure: Figure) -> Plan:
        return self._components[figure.name][5]

    def march(self, figure: Figure) -> March:
        return self._components[figure.name][6]

    def counsel(self, figure: Figure) -> Counsel:
        return self._components[figure.name][7]

    def foes(self, figure: Figure) -> Sequence[Figure]:
        team = figure.identity.team
        if team not in self._foes:
            self._foes[team] = [each for each, _ in self.plans if each.identity.team != team]
        return self._foes[team]

    def foe_squares(self, figure: Figure) -> Set[Square]:
        return self._foe_squares[figure.identity.team]

    def known_to(self, figure: Figure) -> Table:
        """The battle as the figure's team knows it."""
        return self.fog.lookouts[figure.identity.team].outlook if self.fog else self

    def has_player(self, side: str) -> bool:
        return self.sides[side].control == HUMAN

    @property
    def attended(self) -> bool:
        """Has any side a player?"""
        return HUMAN in map(_CONTROL, self.sides.values())

    def played_by_hand(self, figure: Figure) -> bool:
        return self.sides[figure.identity.side].control == HUMAN and not self.counsel(figure).delegated

    def progress(self, objective: Objective) -> int:
        return self.sides[objective.side].progress.get(objective.number, 0)

    @property
    def due(self) -> list[Due]:
        """The reinforcements that are still to come. None come to a side that has given up."""
        coming = [each[0] for each in self.reserves if not self.sides[each[0].side].conceded]
        recruits = (each for force in self.scenario.forces for each in force.recruits) if coming else ()
        arrivals = {each.name: each.arrives or 0 for each in recruits}
        return [Due(arrivals[each.name], each.side, each.name) for each in coming]

    @property
    def over(self) -> bool:
        return self.clock.phase is _OVER

    # Going on.

    def step(self) -> None:
        """Play one phase, or as much of it as needs no decision."""
        if not self.decisions and not self.over:
            with self._world:
                self._process()

    def advance(self, last_round: int | None = None) -> None:
        """Play until a decision is needed, the battle is over, or `last_round` has been played."""
        clock = self.clock
        with self._world:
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
            self._answer(order, self.counsel(figure))
        elif isinstance(order, IfGone):
            self.counsel(figure).if_gone = order.fallback
        else:
            self.counsel(figure).delegated = order.on

    def ready(self, side: str) -> None:
        """A side has given its orders. An opening that it has not answered is taken."""
        for decision in self.decisions:
            if decision.side == side and decision.question in _OPENINGS and decision.who:
                self.counsel(self.figure(decision.who)).once = Reply.STRIKE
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
            self.upheavals += 1
            self.emit(events.Conceded(side, why))

    def _answer(self, order: Answer, counsel: Counsel) -> None:
        asked = [each for each in self.decisions if each.who == order.who and each.question in _OPENINGS]
        if order.lasting is Lasting.ALWAYS:
            counsel.always, counsel.this_round = order.reply, None
        elif order.lasting is Lasting.ROUND:
            counsel.this_round = order.reply
        elif not asked or order.reply is Reply.ASK:
            raise Refused(f"{order.who} has no opening to answer in that way.")
        if asked and order.reply is not Reply.ASK:
            counsel.once = order.reply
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

    def put(self, figure: Figure, at: Square) -> None:
        if self.fog:
            self.fog.lifted(figure)
        place = figure.place
        if figure.profile.span > 1 or place.span > 1:
            self._lift(figure)
            place.at, place.span = at, self.board.span_at(at, figure.profile.span)
            self._stand(figure)
            return
        self._stir()
        self.occupied[at] = self.occupied.pop(place.at)
        for barred in self._foe_squares.values():
            if place.at in barred:
                barred.remove(place.at)
                barred.add(at)
        place.at = at

    def retire(self, figure: Figure, fate: Fate) -> None:
        """Take a figure out of the battle. Only one that surrenders keeps its square."""
        self._lift(figure)
        figure.status.fate = fate
        self.plans = [each for each in self.plans if each[0] is not figure]
        self._foes.clear()
        self.take_note()
        if fate is Fate.SURRENDERED:
            self._stand(figure)

    def revive(self, figure: Figure) -> None:
        """Stand a fallen figure up again, where it lies."""
        figure.status.fate = Fate.FIGHTING
        self._call_the_roll()
        self._stand(figure)

    def transfer(self, figure: Figure, side: str) -> None:
        self._lift(figure)
        figure.identity.side, figure.identity.team = side, self.sides[side].team
        self._call_the_roll()
        self._stand(figure)

    def swing(self, door: int, is_open: bool) -> None:
        self.board = self.board.with_door(door, is_open)
        self._stir()

    def take_note(self, only: Hashable = None) -> None:
        """A figure has changed in a way that `Table.rosters` may turn on, or `only` one of them."""
        tables: list[Table] = [self, *self.fog.outlooks] if self.fog else [self]
        for table in tables:
            if only:
                table.rosters.pop(only, None)
            else:
                table.rosters.clear()
                table.nearby.clear()

    def _stir(self) -> None:
        self.nearby.clear()
        if self.fog:
            self.fog.stir()

    def _stand(self, figure: Figure) -> None:
        self._stir()
        squares, own, fighting = figure.squares, figure.identity.team, figure.fighting
        for square in squares:
            self.occupied[square] = figure
        for team, barred in self._foe_squares.items():
            if team != own and fighting:
                barred.update(squares)

    def _lift(self, figure: Figure) -> None:
        self._stir()
        for square in figure.squares:
            del self.occupied[square]
            for barred in self._foe_squares.values():
                barred.discard(square)
