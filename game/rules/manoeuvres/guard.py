"""A guard's blow at a foe who runs past, and keeping a protector beside its friend."""

from dataclasses import replace
from functools import partial
from math import inf

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Guarding, Phase
from game.battle.figure import Figure
from game.battle.orders import Act, Go
from game.battle.state import BattleState
from game.battle.systems import System
from game.board.geometry import around, distance
from game.board.layout import Square
from game.rules import mutations, player_paths, reach
from game.rules.attack import Attack, is_surprised
from game.rules.exchange import Exchange
from game.rules.manoeuvres import conditions
from game.rules.routes import hazards, vacant_squares


def guards_passed(
    state: BattleState, runner: Figure, order: Act | Go, here: Square, there: Square | None
) -> list[Figure]:
    """The guards that a step of a move or a charge runs past. Anyone can see who they are."""
    targets = (order.target,) if isinstance(order, Go) else order.targets[:1]
    backs_safely = isinstance(order, Go) and order.backing and state.rules.backing_is_safe

    def is_passed(guard: Figure) -> bool:
        gap = partial(reach.gap_from, state, runner, guard)
        further = gap(there) - gap(here) if there else inf
        return further == 0 or (further > 0 and not backs_safely)

    guards = (foe for foe in reach.foes_in_range(state, runner, here) if foe.guarding)
    passed = (each for each in guards if each.name not in targets and is_passed(each))
    return [each for each in passed if _can_strike(state, each, runner, here)]


def _can_strike(state: BattleState, guard: Figure, runner: Figure, at: Square) -> bool:
    if (
        not guard.able
        or is_surprised(state, guard)
        or any(each.idle or each.prone for each in guard.conditions)
    ):
        return False
    seen = not reach.is_hidden(state, runner, guard)
    return seen and reach.within_blow(state, runner, guard, guard.gear.in_hand, at)


def gets_past(battle: Battle, runner: Figure, squares: tuple[Square, ...]) -> bool:
    """Whether the runner may go on to these squares, or with none off the map, after any guards' blows."""
    go = battle.movement(runner).go
    assert go
    guards = _ready_guards(battle, runner, go, squares)
    if guards and not runner.status.charging and reach.stops_to_fight(battle, runner, go, runner.at):
        mutations.set_move(battle.movement(runner), None)
        return False
    _intercept(battle, runner, guards)
    return runner.able and runner.rate > 0


def _ready_guards(battle: Battle, runner: Figure, go: Go, squares: tuple[Square, ...]) -> list[Figure]:
    """Each guard has one blow a round at each foe."""
    steps = zip((runner.at, *squares), squares or (None,), strict=False)
    passed = (guard for here, there in steps for guard in guards_passed(battle, runner, go, here, there))
    return [
        guard
        for guard in dict.fromkeys(passed)
        if runner.name not in battle.plan(guard).intercepted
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
            conditions.stop(battle, runner, guard)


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


def ward_of(state: BattleState, protector: Figure, act: Act | None) -> Figure | None:
    """The friend that an action protects, unless it has fallen or changed sides."""
    ward = state.figure(act.ward) if act and act.ward else None
    return ward if ward and ward.fighting and not ward.opposes(protector) else None


def keep_beside(battle: Battle, protector: Figure) -> None:
    """A protector whose friend is gone becomes a plain guard."""
    known, timing = battle.known_to(protector), battle.plan(protector).now
    if not (timing.act and timing.act.ward):
        return
    if not (ward := ward_of(known, protector, timing.act)):
        battle.plan(protector).now = replace(timing, act=replace(timing.act, ward=None))
        return
    post, name = post_beside(known, protector, ward), ward.name
    go = player_paths.automatic_move(
        battle, Go(protector.name, to=post, wary=True, why=f"It keeps beside {name}.")
    )
    mutations.set_move(battle.movement(protector), None if post in (None, protector.at) else go)


class ProtectSystem(System):
    """Before each segment, a protector is given the move that keeps it beside its friend."""

    phases = (Phase.PLAN,)
    needs = Guarding

    def process(self, battle: Battle) -> None:
        for figure, _ in battle.fighting(Guarding):
            keep_beside(battle, figure)
