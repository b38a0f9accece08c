"""A segment's moves. Everyone moves at once: steps happen in order of their time, and a die settles ties."""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import SCRIPT, AiControl, Fate, Movement, Phase
from game.battle.figure import Figure
from game.battle.orders import Go
from game.battle.systems import System
from game.battle.viewers import view_of
from game.board.geometry import SQUARE, STEP_FEET, direction
from game.board.layout import Square
from game.rules import goals, mutations
from game.rules.dungeon.doors import toggle_door
from game.rules.magic.zone_harm import short_of_harm
from game.rules.player_paths import path_for, path_to_obstacle, pursuit, regrouped
from game.rules.reach import in_contact
from game.rules.routes import barred_squares, charge_route, door_sides, is_vacant, walker_for

_REPATH_SQUARES = 3  # with so little path left, a pursuer finds a new one whenever its target moves
_QueueEntry = tuple[float, int, str]  # the time of a stride, a die for ties, and who takes it


@dataclass(slots=True)
class Stride:
    """A move from one free square to the next, through any friends between, so no square is ever shared."""

    squares: tuple[Square, ...]  # none, for the step off the map
    feet: float


def limited_pace(pace: float, figure: Figure, go: Go | None) -> float:
    """The pace in feet, after backing away and any rate limit of the move."""
    if go and go.backing:
        pace /= 2
    return pace * go.rate / figure.rate if go and go.rate and go.rate < figure.rate else pace


def pace_of(battle: Battle, figure: Figure, go: Go | None) -> float:
    pace = battle.rules.pace(figure, figure.status.charging)
    return limited_pace(pace, figure, go) if go and (go.backing or go.rate) else pace


def follow_move(battle: Battle, figure: Figure, foe: Figure) -> Go:
    return pursuit(battle, figure, foe.name, f"It is keeping after {foe.name}.")


def _pursued(battle: Battle, figure: Figure, name: str) -> Figure:
    """Under fog, a target that is out of sight is followed to where it was last seen."""
    return (battle.known_to(figure) if battle.fog else battle).figure(name)


class MovementSystem(System):
    """A rule set's subclass says who may move, and what each stride provokes."""

    phases = (Phase.MOVE,)

    def may_move(self, battle: Battle, figure: Figure) -> bool:
        raise NotImplementedError

    def before_stride(self, battle: Battle, figure: Figure, stride: Stride) -> bool:
        """False if the stride is not taken: the figure has stopped or fallen, or a decision is needed."""
        raise NotImplementedError

    def after_stride(self, battle: Battle, figure: Figure) -> None:
        raise NotImplementedError

    def process(self, battle: Battle) -> None:
        if not battle.clock.interrupted and not self._begin_segment(battle):
            return
        # Blocked figures try again once the others have gone by.
        while not battle.decisions and (movers := self._movers(battle)):
            if len(movers) == 1:
                self._walk_on(battle, *movers[0], [])
            else:
                self._walk(battle, sorted([self._entry(battle, *each) for each in movers]))  # so it is a heap
        battle.clock.interrupted = bool(battle.decisions)
        if not battle.decisions:
            self._end_segment(battle)

    def _begin_segment(self, battle: Battle) -> bool:
        """Give each mover its feet. False if nobody has a move, or any step to report."""
        any_moves = False
        for figure, movement in battle.query(Movement):
            if not (movement.go or movement.free or movement.busy or movement.moved):
                continue  # nothing below was set in the last segment
            movement.busy = movement.stuck = movement.provoked = movement.free = False
            if movement.watched_by or movement.let_go:
                movement.watched_by, movement.let_go = None, []
            if not (movement.go or movement.moved):
                continue
            any_moves = True
            if movement.go and (battle.fog or battle.dungeon.discoveries):
                self._review_by_knowledge(battle, figure, movement.go)
            if movement.go and figure.able and figure.rate and self.may_move(battle, figure):
                movement.free = True
                movement.feet += pace_of(battle, figure, movement.go)
                target = movement.go.target
                if target and _pursued(battle, figure, target).position.at != movement.heading_for:
                    movement.path = []
        return any_moves

    def _review_by_knowledge(self, battle: Battle, figure: Figure, go: Go) -> None:
        """Stop a searcher that has found a foe, and drop a path that turns out to cross a wall."""
        known, movement = battle.known_to(figure), battle.movement(figure)
        board, span = known.board, figure.profile.span
        if go.searching and battle.fog and any(foe.able for foe in known.foes(figure)):
            mutations.set_move(movement, None)
        elif any(b not in board.steps(a, span) for a, b in pairwise((figure.at, *movement.path))):
            movement.path = []

    def _movers(self, battle: Battle) -> list[tuple[Figure, Movement, Stride]]:
        return [
            (figure, movement, stride)
            for figure, movement in battle.query(Movement)
            if movement.free and (stride := self._next_stride(battle, figure, movement))
        ]

    def _entry(self, battle: Battle, figure: Figure, movement: Movement, stride: Stride) -> _QueueEntry:
        time = -1.0  # an interrupted stride is resumed before any other
        if not movement.provoking:
            time = 1 - (movement.feet - stride.feet) / pace_of(battle, figure, movement.go)
        return time, battle.dice.tie(figure.name, battle.clock.round, battle.clock.segment), figure.name

    def _walk(self, battle: Battle, queue: list[_QueueEntry]) -> None:
        while queue and not battle.decisions:
            _, _, name = popped = heappop(queue)
            figure, movement = battle.figure(name), battle.movements[name]
            stride = self._next_stride(battle, figure, movement)
            if stride and queue and (entry := self._entry(battle, figure, movement, stride)) > popped:
                heappush(queue, entry)
                continue
            self._walk_on(battle, figure, movement, stride, queue)

    def _walk_on(
        self,
        battle: Battle,
        figure: Figure,
        movement: Movement,
        stride: Stride | None,
        queue: list[_QueueEntry],
    ) -> None:
        """The figure walks until another is due first."""
        while stride and not battle.decisions:
            if self.before_stride(battle, figure, stride):
                self._take_stride(battle, figure, movement, stride)
            stride = self._next_stride(battle, figure, movement)
            if stride and queue and queue[0] < (entry := self._entry(battle, figure, movement, stride)):
                heappush(queue, entry)
                return

    def _next_stride(self, battle: Battle, figure: Figure, movement: Movement) -> Stride | None:
        """None unless the figure can take it in this segment."""
        go = movement.go
        if not go or not movement.free or not figure.rate:
            return None
        target = _pursued(battle, figure, go.target) if go.target else None
        if self._has_arrived(battle, figure, go, target):
            return None
        if go.door is not None and figure.at in door_sides(battle, go.door):
            return self._begin_door(movement, go.door)
        if go.leave and go.to in (None, figure.at) and battle.board.is_exit(figure.at, figure.position.span):
            return Stride((), SQUARE) if movement.feet >= SQUARE else None
        if target and target.position.at != movement.heading_for and len(movement.path) <= _REPATH_SQUARES:
            movement.path, movement.stuck = [], False
        stride = self._stride_along_path(battle, figure, movement) if movement.path else None
        # After a failed search there is no other in this segment, but the old path may clear.
        if not stride and movement.free and not movement.stuck:
            self._find_path(battle, figure, go)
            stride = self._stride_along_path(battle, figure, movement)
        movement.stuck = not stride and movement.free
        return stride if stride and stride.feet <= movement.feet else None

    def _has_arrived(self, battle: Battle, figure: Figure, go: Go, target: Figure | None) -> bool:
        if target:
            if target.fighting:
                return in_contact(battle, figure, target)
            return target.status.fate is not Fate.UNSEEN or not figure.gap_to(target)
        if go.door is not None:
            return (go.door in battle.known_to(figure).board.open_doors) != go.shut
        return not go.leave and figure.position.at == go.to

    def _find_path(self, battle: Battle, figure: Figure, go: Go) -> None:
        movement, known = battle.movement(figure), battle.known_to(figure)
        target = known.figure(go.target) if go.target else None
        if target and figure.status.charging:
            path = charge_route(known, figure, target)
        else:
            path = path_for(view_of(battle, figure.side) if go.way else known, figure, go)
            if path is None and go.group_to:
                movement.go = go = regrouped(view_of(battle, figure.side), figure, go) or go
                path = path_to_obstacle(known, figure, go)
        if path and battle.zones and (control := battle.get(figure, AiControl)) and control.level != SCRIPT:
            path = short_of_harm(known, figure, path)
        movement.path, movement.heading_for = path or [], target.at if target else None

    def _stride_along_path(self, battle: Battle, figure: Figure, movement: Movement) -> Stride | None:
        board, span, here, feet = battle.board, figure.profile.span, figure.position.at, 0.0
        barred = barred_squares(battle, figure)
        for i, there in enumerate(movement.path):
            on_open_ground = span == 1 and here in board.open_ground
            step_feet = STEP_FEET.get((there[0] - here[0], there[1] - here[1])) if on_open_ground else None
            if not step_feet:
                if not (step := board.steps(here, span, figure.gait).get(there)):
                    break
                if step.door is not None:
                    opens = walker_for(battle, figure, figure.status.charging).opens_doors
                    # The squares before the door are occupied. The figure reaches past whoever is there.
                    waits = i and self._about_to_open(battle, here, there)
                    return self._begin_door(movement, step.door) if opens and not waits else None
                step_feet = step.feet
            if there in barred or (span > 1 and walker_for(battle, figure).is_blocked(board, there)):
                break
            here, feet = there, feet + step_feet
            free = battle.occupied.get(there, figure) is figure
            if free and (span == 1 or is_vacant(battle, figure, there)):
                return Stride(tuple(movement.path[: i + 1]), feet)
        return None

    def _about_to_open(self, battle: Battle, at: Square, beyond: Square) -> bool:
        """Whether the figure that stands at a door is going through it."""
        movement = battle.movement(other) if (other := battle.occupied.get(at)) else None
        return bool(movement and movement.path[:1] == [beyond] and not movement.stuck)

    def _begin_door(self, movement: Movement, door: int) -> Stride | None:
        """A door takes a whole segment, so a figure that has already moved must wait for the next."""
        if not movement.busy:
            movement.door, movement.busy = door, True
        movement.free, movement.feet = False, 0
        return None

    def _take_stride(self, battle: Battle, figure: Figure, movement: Movement, stride: Stride) -> None:
        if movement.go and not movement.busy:
            mutations.explain(battle, figure, movement.go.why, movement.go.baits)
        movement.busy = True
        if not stride.squares:
            goals.leave_map(battle, figure)
            return
        if figure.profile.fly:
            mutations.set_flying(battle, figure, figure.can_fly)
        last, end = (figure.position.at, *stride.squares)[-2:]
        battle.move_figure(figure, end)
        figure.position.facing = direction(last, end)
        del movement.path[: len(stride.squares)]
        movement.feet -= stride.feet
        movement.trail += stride.squares
        movement.moved = True
        self.after_stride(battle, figure)
        rate, afflictions = figure.rate, figure.status.afflictions
        battle.notify_step(figure)
        if rate and figure.status.afflictions is not afflictions:
            movement.feet *= figure.rate / rate  # what is left of the segment goes at its new pace

    def _end_segment(self, battle: Battle) -> None:
        doors: dict[int, Figure] = {}
        walked = {figure.name for figure, movement in battle.query(Movement) if movement.moved}
        if battle.fog:
            mutations.report_all_steps(battle, battle.figures, finished=True)
        for figure, movement in battle.query(Movement):
            if movement.moved:
                mutations.report_steps(battle, figure, finished=True)
            if movement.door is not None and figure.able:
                # Of several at one door, it is opened by the one whose player sent it to do that.
                sent = movement.go and movement.go.way and movement.go.door == movement.door
                if sent or movement.door not in doors:
                    doors[movement.door] = figure
            movement.door = movement.provoking = None
            if movement.go:
                self._review_move(battle, figure, movement.go, walked)
        for door, figure in doors.items():
            movement = battle.movement(figure)
            toggle_door(battle, figure, door, movement.go)
            if movement.go and movement.go.door == door:
                mutations.set_move(movement, None)

    def _review_move(self, battle: Battle, figure: Figure, go: Go, walked: set[str]) -> None:
        movement = battle.movement(figure)
        target = _pursued(battle, figure, go.target) if go.target else None
        arrived = self._has_arrived(battle, figure, go, target)
        if arrived or movement.stuck:
            movement.feet = 0
        if target and target.fighting:
            if arrived and movement.busy:
                mutations.set_facing(battle, figure, figure.bearing_to(target))
            # A pursuer keeps its move while its target moves, and a charger until its blow lands.
            arrived = arrived and go.target not in walked and not figure.status.charging
        # Under fog the obstacle may be newly seen, so the figure searches again before giving up.
        tries_again = go.target or go.leave or (battle.fog and figure.name in walked)
        if battle.fog and go.group_to and movement.stuck:  # another of its group may yet find or open a way
            others = (each for _, each in battle.query(Movement) if each.busy)
            tries_again = tries_again or any(each.go and each.go.group_to == go.group_to for each in others)
        if arrived or (movement.stuck and not (tries_again or self._is_queueing(battle, figure))):
            mutations.set_move(movement, None)
            if not arrived and figure.steady and battle.sides[figure.side].control == SCRIPT:
                battle.emit(events.OrderSkipped(figure.name, f"{figure.name}'s way is blocked."))
            elif not arrived and go.way and go.to not in battle.known_to(figure).occupied:
                why = f"{figure.name}'s way is blocked, and it takes no other without an order."
                battle.emit(events.OrderSkipped(figure.name, why), secret_of=figure)

    def _is_queueing(self, battle: Battle, figure: Figure) -> bool:
        """Whether the figure is held up by a friend who means to move on."""
        ahead = (battle.occupied.get(square) for square in battle.movement(figure).path[:1])
        return any(other and not other.opposes(figure) and battle.movement(other).go for other in ahead)
