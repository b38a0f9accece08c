"""Moving under these rules: closing costs the round's blow, and running from melee draws free ones."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.orders import Go, Reply, Verb
from game.battle.state import BattleState
from game.board.layout import Square
from game.rules import mutations
from game.rules.attack import Attack, is_surprised
from game.rules.exchange import Exchange
from game.rules.movement import MovementSystem, Stride, pace_of
from game.rules.reach import engaged_with, gap_from, in_melee_range, within_blow
from game.rules.segments.targets import acts_instead_of_moving
from game.rules.segments.timing import can_be_spoiled, pending


def free_blows(table: BattleState, figure: Figure, at: Square | None = None) -> list[Figure]:
    """The foes that would have one, if the figure fled from there."""
    return [
        foe
        for foe in engaged_with(table, figure, at)
        if foe.gear.in_hand.melee
        and not (foe.fleeing or foe.status.casting or foe.status.parrying or is_surprised(table, foe))
        and not any(each.idle for each in foe.conditions)
        and within_blow(table, figure, foe, foe.gear.in_hand, at)
    ]


def breaks_from(table: BattleState, figure: Figure, foes: list[Figure], there: Square | None) -> bool:
    """Does a step take it out of the range of any of them? `there` is None for a step off the map."""
    return any(there is None or not in_melee_range(table, figure, foe, there) for foe in foes)


def is_creeping(table: BattleState, figure: Figure) -> bool:
    """It is under way at less than its own rate, which counts as a move even before its first step."""
    march = table.movement(figure)
    if not (go := march.go) or go.target in table.plan(figure).engaged:
        return False
    return bool(go.rate and go.rate < figure.rate and march.feet)


class Footwork(MovementSystem):
    def may_move(self, battle: Battle, figure: Figure) -> bool:
        act = pending(battle, figure)
        if is_surprised(battle, figure) or can_be_spoiled(battle, figure, act):
            return False
        return not (act and battle.clock.round == 0 and acts_instead_of_moving(battle, figure, act))

    def before_stride(self, battle: Battle, figure: Figure, stride: Stride) -> bool:
        plan, march = battle.plan(figure), battle.movement(figure)
        go, end = march.go, stride.squares[-1] if stride.squares else None
        foes = [foe for foe in free_blows(battle, figure) if foe.name in plan.engaged] if plan.engaged else []
        if go and go.backing:
            for foe in foes:
                if end is None or gap_from(battle, figure, foe, end) > figure.gap_to(foe):
                    self._follow(battle, foe, figure)
        elif go and breaks_from(battle, figure, foes, end):
            if go.wary:
                mutations.send(march, None)
            else:
                self._strike(battle, figure, foes)
        return figure.able and march.go is not None

    def after_stride(self, battle: Battle, figure: Figure) -> None:
        """To keep up with a foe that it was already fighting is not to close."""
        march = battle.movement(figure)
        if not (march.go and march.go.target in battle.plan(figure).engaged):
            march.walked_in = battle.clock.round

    def _follow(self, battle: Battle, foe: Figure, mover: Figure) -> None:
        """It does so if its blow is meant for the mover, and nobody else is keeping it busy."""
        act, march = battle.plan(foe).act, battle.movement(foe)
        after_it = act and act.verb is Verb.STRIKE and mover.name in act.targets[:1]
        free = (
            not march.go
            and foe.steady
            and foe.rate
            and all(each is mover for each in engaged_with(battle, foe))
        )
        if after_it and free and battle.standing_orders(foe).reply is not Reply.DECLINE:
            battle.emit(events.Followed(foe.name, mover.name, circling=False))
            mutations.send(march, Go(foe.name, target=mover.name, why=f"It is keeping after {mover.name}."))
            march.free, march.feet = True, pace_of(battle, foe, march.go)

    def _strike(self, battle: Battle, mover: Figure, foes: list[Figure]) -> None:
        battle.plan(mover).engaged, exchange = (), Exchange(battle)
        mutations.interrupt_moves(battle, mover, *foes)
        for foe in foes:
            mutations.explain(battle, foe, f"{mover.name} turned to run, and it had a free blow.")
            mutations.turn(battle, foe, foe.bearing_to(mover))
            exchange.attack(Attack(foe, mover, foe.gear.in_hand, opening=True, parting=True), "opportunity")
        exchange.settle()
