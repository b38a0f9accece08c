"""A guard's blow at a foe who runs past, and keeping a protector beside its friend."""

from functools import partial

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Guarding, Phase
from game.battle.figure import Figure
from game.battle.orders import Go
from game.battle.state import BattleState
from game.battle.systems import System
from game.board.geometry import around, distance
from game.board.layout import Square
from game.rules import mutations, reach, ways
from game.rules.attack import Attack, is_surprised
from game.rules.exchange import Exchange
from game.rules.manoeuvres.conditions import STOPPED
from game.rules.routes import hazards, vacant_squares


def guards_passed(state: BattleState, runner: Figure, here: Square, there: Square | None) -> list[Figure]:
    """The guards in reach that this step brings no nearer. Anyone can see who they are."""

    def is_passed(guard: Figure) -> bool:
        gap = partial(reach.gap_from, state, runner, guard)
        return (there is None or gap(there) >= gap(here)) and _can_strike(state, guard, runner, here)

    return [foe for foe in reach.foes_in_range(state, runner, here) if foe.guarding and is_passed(foe)]


def _can_strike(state: BattleState, guard: Figure, runner: Figure, at: Square) -> bool:
    if not guard.able or is_surprised(state, guard) or any(each.idle for each in guard.conditions):
        return False
    seen = not reach.is_hidden(state, runner, guard)
    return seen and reach.within_blow(state, runner, guard, guard.gear.in_hand, at)


def gets_past(battle: Battle, runner: Figure, squares: tuple[Square, ...]) -> bool:
    """Whether the runner may go on to these squares, or with none off the map, after any guards' blows."""
    go, guards = battle.movement(runner).go, _ready_guards(battle, runner, squares)
    if guards and go and not runner.status.charging and reach.stops_to_fight(battle, runner, go, runner.at):
        mutations.set_move(battle.movement(runner), None)
        return False
    _intercept(battle, runner, guards)
    return runner.able and runner.rate > 0


def _ready_guards(battle: Battle, runner: Figure, squares: tuple[Square, ...]) -> list[Figure]:
    """Each guard has one blow a round at each foe that is not coming for the guard itself."""
    go, steps = battle.movement(runner).go, zip((runner.at, *squares), squares or (None,), strict=False)
    passed = (guard for here, there in steps for guard in guards_passed(battle, runner, here, there))
    return [
        guard
        for guard in dict.fromkeys(passed)
        if runner.name not in battle.plan(guard).intercepted and not (go and go.target == guard.name)
        if battle.plan(guard).now.ready <= battle.clock.segment
    ]


def _intercept(battle: Battle, runner: Figure, guards: list[Figure]) -> None:
    """The guards strike one after another, until one of them stops the runner."""
    for guard in guards:
        if not (runner.able and runner.rate):
            return
        battle.plan(guard).intercepted += (runner.name,)
        mutations.interrupt_moves(battle, runner, guard)
        mutations.explain(battle, guard, f"It was on guard, and {runner.name} ran past.")
        mutations.set_facing(battle, guard, guard.bearing_to(runner))
        exchange, attack = Exchange(battle), Attack(guard, runner, guard.gear.in_hand, opening=True)
        _, damage = exchange.attack(attack, "opportunity")
        exchange.settle()
        if damage and runner.fighting:
            battle.emit(events.Stopped(runner.name, guard.name))
            mutations.add_condition(battle, runner, STOPPED, 1, by=guard.name)


def post_beside(state: BattleState, protector: Figure, ward: Figure) -> Square | None:
    """Where a protector should stand: beside its friend, toward the nearest foe."""
    foe = reach.nearest(ward, state.foes(protector))
    beside = reach.in_contact(state, protector, ward)
    if beside and (not foe or reach.foes_in_range(state, protector)):
        return protector.at
    near = around(ward.at, protector.profile.span, ward.position.span)
    unsafe = hazards(state, protector)
    free = vacant_squares(
        state, protector, (at for at in near if not (state.board.solid(at) or at in unsafe))
    )
    posts = (at for at in free if reach.in_contact(state, protector, ward, at))

    def cost(at: Square) -> tuple[float, float]:
        return distance(at, foe.at) if foe else 0, distance(protector.at, at)

    return min(posts, key=cost, default=None)


def keep_beside(battle: Battle, protector: Figure, name: str) -> None:
    known = battle.known_to(protector)
    ward = known.figure(name)
    post = post_beside(known, protector, ward) if ward.fighting and not ward.opposes(protector) else None
    go = ways.unordered(battle, Go(protector.name, to=post, wary=True, why=f"It keeps beside {name}."))
    mutations.set_move(battle.movement(protector), None if post in (None, protector.at) else go)


class ProtectSystem(System):
    """Before each segment, a protector is given the move that keeps it beside its friend."""

    phases = (Phase.PLAN,)

    def process(self, battle: Battle) -> None:
        for figure, _ in battle.fighting(Guarding):
            if (act := battle.plan(figure).act) and act.ward:
                keep_beside(battle, figure, act.ward)
