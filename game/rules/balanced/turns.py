"""Whose turn it is. A round runs ROUND_START, then PLAN and ACT for each action, then MORALE."""

from itertools import filterfalse, groupby

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Decision, Phase, Question, Timing
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.orders import Act, FigureOrder, Go
from game.battle.state import BattleState
from game.battle.systems import System
from game.rules import morale, mutations, reinforcements
from game.rules.balanced.turn_budget import budget_of, numbers_of, set_budget
from game.rules.exploring.meeting import busy_sides

_PLAN, _ACT = Phase.PLAN, Phase.ACT  # an enum member is slow to look up


def waiting_figures(state: BattleState, side: str | None) -> list[Figure]:
    """The side's figures whose turn in this round has not begun."""
    begun = {*state.clock.played, state.clock.playing}
    able = state.index.until_roster_changes(
        ("able", side), lambda: {f.name: f for f in state.figures if f.side == side and f.able}
    )
    return list(map(able.__getitem__, filterfalse(begun.__contains__, able)))


def playable_figures(state: BattleState) -> list[Figure]:
    """The figures that could be given the next order."""
    clock = state.clock
    return [state.figure(clock.playing)] if clock.playing else waiting_figures(state, clock.turn_of)


def has_order(state: BattleState, figure: Figure) -> bool:
    return bool(state.plan(figure).now.act or state.movement(figure).go)


def sides_after(state: BattleState, side: str | None) -> tuple[str, ...]:
    """The sides in turn order, ending with `side` itself."""
    order = state.clock.order
    after = order.index(side) + 1 if side in order else 0
    return order[after:] + order[:after]


def accept(battle: Battle, order: FigureOrder) -> None:
    """A figure's first order begins its turn. A figure left with no order ends its turn."""
    figure = battle.figure(order.who)
    if not battle.clock.playing:
        _begin_turn(battle, figure)
    battle.ready(figure.side)
    if isinstance(order, Act):
        battle.plan(figure).now = Timing(order)
    elif isinstance(order, Go):
        mutations.set_move(battle.movement(figure), order)


def admit(battle: Battle, figure: Figure, revived: bool) -> None:
    clock = battle.clock
    if revived and figure.name not in clock.played:
        figure.status.spent = False
        if figure.name != clock.playing:
            set_budget(battle, figure, attacks=numbers_of(battle, figure).attacks)
    elif not revived and clock.order and figure.side not in clock.order:
        clock.order += (figure.side,)


def skip_to_round_end(battle: Battle) -> None:
    clock = battle.clock
    if clock.playing:
        figure = battle.figure(clock.playing)
        battle.plan(figure).now = Timing()
        mutations.set_move(battle.movement(figure), None)
    clock.phase, clock.playing, clock.turn_of, clock.resumes = Phase.MORALE, None, None, None


def ask_for_turn(battle: Battle) -> None:
    """If a player has a figure that could be given the next order."""
    for figure in playable_figures(battle) if battle.has_any_player else ():
        busy = figure.fleeing or (battle.clock.playing and has_order(battle, figure))
        if figure.able and not busy and battle.is_player_controlled(figure):
            battle.ask(Decision(figure.side, Question.TURN))
            return


def _begin_turn(battle: Battle, figure: Figure) -> None:
    battle.clock.playing = figure.name
    battle.emit(events.TurnStarted(figure.name))
    set_budget(battle, figure, defences=numbers_of(battle, figure).defences)
    mutations.set_move(battle.movement(figure), None)
    if not figure.steady:
        morale.force_retreat(battle, figure)


class RollOffSystem(System):
    phases = (Phase.START,)

    def process(self, battle: Battle) -> None:
        sides = {each.side for each in battle.figures} | {each.side for each in battle.pending_arrivals}
        battle.clock.order = tuple(self._ranked(battle, sorted(sides)))
        battle.emit(events.TurnOrderSet(battle.clock.order))

    def _ranked(
        self, battle: Battle, sides: list[str], action: str = "rolls for who goes first"
    ) -> list[str]:
        """The highest die first. Those who tie roll again, among themselves."""
        if len(sides) < 2:
            return sides
        rolls = {side: battle.dice.roll(side, "initiative", 6, RollReason(action)) for side in sides}
        for side, roll in rolls.items():
            battle.emit(events.RolledOff(side, roll))
        ties = groupby(sorted(sides, key=lambda side: -rolls[side]), rolls.get)
        return [
            side for _, tied in ties for side in self._ranked(battle, list(tied), "has tied, and rolls again")
        ]


class TurnRoundStartSystem(System):
    phases = (Phase.ROUND_START,)

    def process(self, battle: Battle) -> None:
        battle.clock.played, battle.clock.turn_of = [], None
        battle.emit(events.RoundStarted(exploring=busy_sides(battle), uncounted=battle.clock.explored))
        reinforcements.bring_on_due(battle)
        for figure in battle.figures:
            battle.plan(figure).lines = 0
            if figure.fighting:
                figure.status.spent, figure.status.attacks = False, 0
                set_budget(battle, figure, attacks=numbers_of(battle, figure).attacks)


class TurnClockSystem(System):
    """Runs last, and advances the clock."""

    phases = tuple(Phase)

    def process(self, battle: Battle) -> None:
        clock = battle.clock
        if clock.phase is _PLAN:
            clock.phase = _ACT
        elif clock.phase is _ACT and self._turn_continues(battle):
            self._ask(battle)
        elif clock.phase is _ACT:
            self._end_turn(battle)
            self._pass_the_turn(battle)
        elif clock.phase is Phase.ROUND_START:
            self._pass_the_turn(battle)
        elif clock.phase in (Phase.START, Phase.MORALE):
            clock.phase, clock.round = Phase.ROUND_START, clock.round + 1

    def _turn_continues(self, battle: Battle) -> bool:
        if not battle.clock.playing:
            return False
        figure = battle.figure(battle.clock.playing)
        acted = has_order(battle, figure)
        battle.plan(figure).now = Timing()
        if not figure.fleeing:  # a fleeing figure runs on for as long as it has attacks
            mutations.set_move(battle.movement(figure), None)
        return acted and figure.able and budget_of(figure).attacks > 0

    def _end_turn(self, battle: Battle) -> None:
        """If no figure was chosen, the first that is waiting loses its turn."""
        clock = battle.clock
        for figure in playable_figures(battle)[:1]:
            if not clock.playing:
                _begin_turn(battle, figure)
            if figure.fighting:
                set_budget(battle, figure, attacks=0)
            mutations.set_move(battle.movement(figure), None)
            figure.status.spent = True
            clock.played.append(figure.name)
        clock.playing = None

    def _pass_the_turn(self, battle: Battle) -> None:
        clock = battle.clock
        queues = (waiting_figures(battle, side) for side in sides_after(battle, clock.turn_of))
        queue = next(filter(None, queues), [])
        clock.turn_of = queue[0].side if queue else None
        if not clock.turn_of:
            clock.phase = Phase.MORALE
            return
        # Shaken figures play first, without being chosen.
        shaken = battle.index.until_roster_changes(
            "shaken", lambda: [each for each in battle.combatants if not each.steady]
        )
        if first := next(filter(queue.__contains__, shaken), None):
            _begin_turn(battle, first)
        self._ask(battle)

    def _ask(self, battle: Battle) -> None:
        battle.clock.phase = _PLAN
        ask_for_turn(battle)
