"""Movement under `classic`: closing costs the round's blow, and running from melee draws free blows."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Guarding
from game.battle.figure import Figure
from game.battle.orders import Reply, Verb
from game.battle.state import BattleState
from game.board.layout import Square
from game.rules import mutations
from game.rules.attack import Attack, is_surprised
from game.rules.exchange import Exchange
from game.rules.manoeuvres import guard
from game.rules.movement import MovementSystem, Stride, follow_move, pace_of
from game.rules.reach import engaged_with, gap_from, in_melee_range, within_blow
from game.rules.segments.targets import acts_instead_of_moving
from game.rules.segments.timing import can_be_spoiled, pending_act


def free_attackers(state: BattleState, figure: Figure) -> list[Figure]:
    """The foes that would get a free blow if the figure fled."""
    return [
        foe
        for foe in engaged_with(state, figure)
        if foe.gear.in_hand.melee
        and not (
            foe.fleeing
            or foe.status.casting
            or foe.status.parrying
            or foe.guarding
            or foe.carrying
            or is_surprised(state, foe)
        )
        and not any(each.idle for each in foe.conditions)
        and within_blow(state, figure, foe, foe.gear.in_hand)
    ]


def breaks_from(state: BattleState, figure: Figure, foes: list[Figure], there: Square | None) -> bool:
    """Whether a step leaves the range of any of `foes`. `there` is None for a step off the map."""
    return any(there is None or not in_melee_range(state, figure, foe, there) for foe in foes)


def is_creeping(state: BattleState, figure: Figure) -> bool:
    """Whether it is under way below its own rate, which counts as moving even before its first step."""
    movement = state.movement(figure)
    if not (go := movement.go) or go.target in state.plan(figure).engaged:
        return False
    return bool(go.rate and go.rate < figure.rate and movement.feet)


class ClassicMovementSystem(MovementSystem):
    def may_move(self, battle: Battle, figure: Figure) -> bool:
        act = pending_act(battle, figure)
        if is_surprised(battle, figure) or can_be_spoiled(battle, figure, act):
            return False
        return not (act and battle.clock.in_surprise and acts_instead_of_moving(battle, figure, act))

    def before_stride(self, battle: Battle, figure: Figure, stride: Stride) -> bool:
        if battle.fighting(Guarding) and not guard.gets_past(battle, figure, stride.squares):
            return False
        engaged, movement = battle.plans[figure.name].engaged, battle.movements[figure.name]
        if not engaged:
            return figure.able and movement.go is not None
        go, end = movement.go, stride.squares[-1] if stride.squares else None
        foes = [foe for foe in free_attackers(battle, figure) if foe.name in engaged]
        if go and go.backing:
            for foe in foes:
                if end is None or gap_from(battle, figure, foe, end) > figure.gap_to(foe):
                    self._follow(battle, foe, figure)
        elif go and breaks_from(battle, figure, foes, end):
            if go.wary:
                mutations.set_move(movement, None)
            else:
                self._strike(battle, figure, foes)
        return figure.able and movement.go is not None

    def after_stride(self, battle: Battle, figure: Figure) -> None:
        """Keeping up with a foe that the figure was already fighting does not count as closing."""
        movement = battle.movements[figure.name]
        if not (movement.go and movement.go.target in battle.plans[figure.name].engaged):
            movement.walked_in = battle.clock.round

    def _follow(self, battle: Battle, foe: Figure, mover: Figure) -> None:
        """The foe follows if its blow is meant for the mover, and nobody else engages it."""
        act, movement = battle.plan(foe).act, battle.movement(foe)
        targets_mover = act and act.verb is Verb.STRIKE and mover.name in act.targets[:1]
        free = not movement.go and foe.steady and foe.rate
        free = free and all(each is mover for each in engaged_with(battle, foe))
        if targets_mover and free and battle.standing_orders(foe).reply is not Reply.DECLINE:
            battle.emit(events.Followed(foe.name, mover.name, circling=False))
            mutations.set_move(movement, follow_move(battle, foe, mover))
            movement.free, movement.feet = True, pace_of(battle, foe, movement.go)

    def _strike(self, battle: Battle, mover: Figure, foes: list[Figure]) -> None:
        battle.plan(mover).engaged, exchange = (), Exchange(battle)
        mutations.interrupt_moves(battle, mover, *foes)
        for foe in foes:
            mutations.explain(battle, foe, f"{mover.name} turned to run, and it had a free blow.")
            mutations.set_facing(battle, foe, foe.bearing_to(mover))
            exchange.attack(Attack(foe, mover, foe.gear.in_hand, opening=True, parting=True), "opportunity")
        exchange.settle()
