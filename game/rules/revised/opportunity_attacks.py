"""Movement under `revised`: a figure stands still in its own segment, and its steps may give openings."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Decision, Guarding, Question
from game.battle.figure import Figure
from game.battle.orders import CAST, CHARGE, PARRY, PSIONIC, SET, SHOOT, STRIKE, Act, Go, Reply
from game.battle.state import BattleState
from game.board.geometry import Arc, arc, direction
from game.board.layout import Square
from game.rules import mutations, reach
from game.rules.attack import Attack, is_surprised
from game.rules.attack_rate import attacks_left, is_loaded
from game.rules.exchange import Exchange
from game.rules.manoeuvres import guard
from game.rules.movement import MovementSystem, Stride, follow_move
from game.rules.reach import foes_in_range, stops_to_fight, within_blow
from game.rules.revised.actions import use_attack
from game.rules.revised.timing import pace
from game.rules.segments.targets import acts_instead_of_moving, weapon_targets
from game.rules.segments.timing import due_from, pending_act


@dataclass(frozen=True, slots=True)
class Opening:
    foe: Figure
    at: Square  # the square being left
    circling: bool = False


def threatens(state: BattleState, foe: Figure, mover: Figure, at: Square) -> bool:
    """Whether the foe has a spare attack and a weapon in hand that could make it. This is public."""
    weapon = foe.gear.in_hand
    if not foe.able or foe.fleeing or foe.status.parrying or foe.guarding or is_surprised(state, foe):
        return False
    if attacks_left(state, foe, weapon, not weapon.melee, mover) <= 0:
        return False
    if weapon.melee:
        return within_blow(state, mover, foe, weapon, at)
    hindered = any(
        other.able and reach.in_contact(state, other, foe, at if other is mover else None)
        for other in (mover, *foes_in_range(state, foe))
    )
    return is_loaded(state, foe, weapon) and not hindered


def openings(state: BattleState, mover: Figure, here: Square, there: Square | None) -> Iterator[Opening]:
    """The openings from leaving a foe's range or circling to its rear. `there` is None off the map."""
    for foe in foes_in_range(state, mover, here):
        leaving = there is None or not reach.in_melee_range(state, mover, foe, there)
        behind = not leaving and _is_behind(state, foe, mover, there)
        circling = behind and not _is_behind(state, foe, mover, here)
        if (leaving or circling) and threatens(state, foe, mover, here):
            yield Opening(foe, here, circling)


def _is_behind(state: BattleState, foe: Figure, mover: Figure, at: Square | None) -> bool:
    return arc(foe.position.facing, reach.bearing_from(state, foe, mover, at)) is Arc.REAR


def likely_attackers(
    state: BattleState, mover: Figure, order: Act | Go, here: Square, there: Square | None
) -> list[Figure]:
    """The foes that anyone would expect to take an opening from this step. A caster seldom does."""
    takers = [each.foe for each in openings(state, mover, here, there) if not each.foe.status.casting]
    return takers + guard.guards_passed(state, mover, order, here, there)


class RevisedMovementSystem(MovementSystem):
    def may_move(self, battle: Battle, figure: Figure) -> bool:
        act = pending_act(battle, figure)
        if is_surprised(battle, figure):
            return False
        if not act or act.verb in (CHARGE, PARRY):
            return True
        if not battle.clock.in_surprise:
            return battle.clock.segment != due_from(battle.plan(figure).now, figure.status.attacks)
        return not acts_instead_of_moving(battle, figure, act)

    def before_stride(self, battle: Battle, figure: Figure, stride: Stride) -> bool:
        movement = battle.movements[figure.name]
        if len(stride.squares) == 1 and not movement.provoking and not foes_in_range(battle, figure):
            return figure.able and movement.go is not None  # nobody is near enough to have an opening
        if not movement.provoking and self._stops_short(battle, figure, stride):
            mutations.set_move(movement, None)
            return False
        if battle.fighting(Guarding) and not guard.gets_past(battle, figure, stride.squares):
            movement.provoking = None
            return False
        while not movement.provoked and (offered := self._openings_given(battle, figure, stride)):
            opening = self._choose_opening(battle, figure, offered)
            reply = self._reply(battle, opening.foe)
            if reply is Reply.ASK:
                mutations.report_all_steps(battle, battle.figures, finished=False)
                movement.provoking = opening.foe.name
                question = Question.CIRCLING if opening.circling else Question.LEAVING
                battle.ask(Decision(opening.foe.side, question, opening.foe.name, figure.name))
                return False
            movement.provoking = battle.standing_orders(opening.foe).once = None
            if reply is Reply.DECLINE:
                movement.let_go.append(opening.foe.name)
            else:
                movement.provoked = True
                (self._follow if reply is Reply.FOLLOW else self._strike)(battle, figure, opening)
        movement.provoking = None
        return figure.able and movement.go is not None

    def after_stride(self, battle: Battle, figure: Figure) -> None:
        watcher = battle.movements[figure.name].watched_by
        if watcher and (foe := battle.figure(watcher)).able:
            mutations.set_facing(battle, foe, foe.bearing_to(figure))

    def _steps(self, figure: Figure, stride: Stride) -> list[tuple[Square, Square | None]]:
        return list(pairwise((figure.at, *stride.squares))) or [(figure.at, None)]

    def _openings_given(self, battle: Battle, mover: Figure, stride: Stride) -> list[Opening]:
        """The openings given by the first step of this stride that gives any."""
        declined = battle.movement(mover).let_go
        for here, there in self._steps(mover, stride):
            if not (foes := foes_in_range(battle, mover, here)):
                continue
            found = {each.foe.name: each for each in openings(battle, mover, here, there)}
            for foe in foes:
                if self._blow_would_land(battle, foe, mover, here, there):
                    found.setdefault(foe.name, Opening(foe, here))
            offered = (each for name, each in found.items() if name not in declined)
            if willing := [each for each in offered if self._is_willing(battle, each.foe)]:
                return willing
        return []

    def _blow_would_land(
        self, battle: Battle, foe: Figure, mover: Figure, here: Square, there: Square | None
    ) -> bool:
        act = pending_act(battle, foe)
        if not act or act.verb not in (STRIKE, CHARGE):
            return False
        if due_from(battle.plan(foe).now, foe.status.attacks) != battle.clock.segment:
            return False
        aimed = mover.name in act.targets[:1] or mover in weapon_targets(battle, foe, act)[:1]
        gap = reach.gap_from(battle, mover, foe, here)
        moving_off = there is None or reach.gap_from(battle, mover, foe, there) > gap
        return aimed and moving_off and threatens(battle, foe, mover, here)

    def _is_willing(self, battle: Battle, foe: Figure) -> bool:
        standing = battle.standing_orders(foe)
        act = pending_act(battle, foe)
        if act and act.verb in (CAST, PSIONIC) and standing.this_round is not Reply.STRIKE:
            return False
        drawn = battle.plan(foe).now.ready <= battle.clock.segment
        return drawn and (standing.once is not None or standing.reply is not Reply.DECLINE)

    def _reply(self, battle: Battle, foe: Figure) -> Reply:
        reply, act = battle.standing_orders(foe).reply, pending_act(battle, foe)
        unasked = reply is Reply.ASK and not battle.is_player_controlled(foe)
        braced = act and act.verb is SET
        cannot_follow = reply is Reply.FOLLOW and (braced or not foe.steady or not foe.rate)
        return Reply.STRIKE if unasked or cannot_follow else reply

    def _stops_short(self, battle: Battle, figure: Figure, stride: Stride) -> bool:
        go = battle.movement(figure).go
        if not go or figure.status.charging or not stops_to_fight(battle, figure, go, figure.at):
            return False
        return any(likely_attackers(battle, figure, go, *step) for step in self._steps(figure, stride))

    def _choose_opening(self, battle: Battle, mover: Figure, offered: list[Opening]) -> Opening:
        """The foe behind the mover if there is one, or else one picked at random."""
        by_name = {each.foe.name: each for each in offered}
        if (awaited := battle.movement(mover).provoking) in by_name:
            return by_name[awaited]
        at, facing = offered[0].at, mover.position.facing
        span = reach.span_of(battle, mover, at)
        bearings = {name: direction(at, o.foe.at, span, o.foe.position.span) for name, o in by_name.items()}
        behind = [name for name, bearing in bearings.items() if arc(facing, bearing) is Arc.REAR]
        return by_name[battle.dice.pick(mover.name, behind or list(by_name))]

    def _strike(self, battle: Battle, mover: Figure, opening: Opening) -> None:
        foe, exchange = opening.foe, Exchange(battle)
        mutations.interrupt_moves(battle, mover, foe)
        known = battle.known_to(foe).has_figure(mover.name)  # the blow itself may be what reveals it
        mutations.explain(battle, foe, f"{mover.name if known else 'A foe'} gave it an opening.")
        mutations.set_facing(battle, foe, foe.bearing_to(mover))
        attack = Attack(foe, mover, foe.gear.in_hand, shot=not foe.gear.in_hand.melee, opening=True)
        exchange.attack(attack, "opportunity")
        use_attack(exchange, attack)
        act = pending_act(battle, foe)
        exchange.settle()
        if act and act.verb not in (STRIKE, SHOOT, CHARGE):
            mutations.end_action(battle, foe)

    def _follow(self, battle: Battle, mover: Figure, opening: Opening) -> None:
        foe = opening.foe
        battle.emit(events.Followed(foe.name, mover.name, opening.circling))
        if opening.circling:
            if pace(foe) >= pace(mover):
                battle.movement(mover).watched_by = foe.name
            return
        movement = battle.movement(foe)
        feet = movement.feet if movement.free and movement.go else 0 if movement.busy else pace(foe)
        if not foe.status.charging:
            mutations.set_move(movement, follow_move(battle, foe, mover))
        movement.free, movement.feet = True, feet
