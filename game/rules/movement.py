"""A segment's moves. Everyone moves at once: steps happen in order of their time, and a die settles ties."""

from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import pairwise

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import SCRIPT, Fate, Movement, Phase
from game.battle.figure import Figure
from game.battle.orders import Go
from game.battle.systems import System
from game.board.geometry import SQUARE, STEP_FEET, direction
from game.board.layout import Square
from game.rules import goals, mutations
from game.rules.reach import in_contact
from game.rules.routes import charge_route, door_sides, route, vacant, walker

_CLOSE = 3  # squares of path left, within which a pursuer answers every step of its quarry
_Turn = tuple[float, int, str]  # the time of a stride, a die for ties, and who takes it


@dataclass(slots=True)
class Stride:
    """From one free square to the next, through any friends between. So no two ever share a square."""

    squares: tuple[Square, ...]  # none, for the step off the map
    feet: float


def slowed(pace: float, figure: Figure, go: Go | None) -> float:
    """Its pace on a move that may keep it to a lower rate."""
    if go and go.backing:
        pace /= 2
    return pace * go.rate / figure.rate if go and go.rate and go.rate < figure.rate else pace


def pace_of(battle: Battle, figure: Figure, go: Go | None) -> float:
    return slowed(battle.rules.pace(figure, figure.status.charging), figure, go)


def _quarry(battle: Battle, figure: Figure, name: str) -> Figure:
    """Under fog, one that is out of sight is followed to where it was last seen."""
    return (battle.known_to(figure) if battle.fog else battle).figure(name)


class MovementSystem(System):
    """A rule set says who may move, and what a stride draws upon the mover."""

    phases = (Phase.MOVE,)

    def may_move(self, battle: Battle, figure: Figure) -> bool:
        raise NotImplementedError

    def before_stride(self, battle: Battle, figure: Figure, stride: Stride) -> bool:
        """False if the figure does not take it: it has stopped or fallen, or a decision is wanted."""
        raise NotImplementedError

    def after_stride(self, battle: Battle, figure: Figure) -> None:
        raise NotImplementedError

    def process(self, battle: Battle) -> None:
        if not battle.clock.interrupted and not self._set_out(battle):
            return
        # Those who had to wait try again once the others have gone by.
        while not battle.decisions and (queue := self._queue(battle)):
            self._walk(battle, queue)
        battle.clock.interrupted = bool(battle.decisions)
        if not battle.decisions:
            self._finish(battle)

    def _set_out(self, battle: Battle) -> bool:
        """False if nobody has anywhere to go, or any step to report."""
        astir = False
        for figure, march in battle.query(Movement):
            march.busy = march.stuck = march.provoked = march.free = False
            if march.watched_by or march.let_go:
                march.watched_by, march.let_go = None, []
            if not (march.go or march.moved):
                continue
            astir = True
            if battle.fog and march.go:
                self._take_bearings(battle, figure, march.go)
            if march.go and figure.able and figure.rate and self.may_move(battle, figure):
                march.free = True
                march.feet += pace_of(battle, figure, march.go)
                if march.go.target and _quarry(battle, figure, march.go.target).at != march.heading_for:
                    march.path = []
        return astir

    def _take_bearings(self, battle: Battle, figure: Figure, go: Go) -> None:
        """Under fog, it may have come upon a foe, or have learned that its path leads through a wall."""
        known, march = battle.known_to(figure), battle.movement(figure)
        board, span = known.board, figure.profile.span
        if go.searching and any(foe.able for foe in known.foes(figure)):
            mutations.send(march, None)
        elif any(b not in board.steps(a, span) for a, b in pairwise((figure.at, *march.path))):
            march.path = []

    def _queue(self, battle: Battle) -> list[_Turn]:
        queue = [
            self._turn(battle, figure, march, stride)
            for figure, march in battle.query(Movement)
            if march.free and (stride := self._stride(battle, figure, march))
        ]
        heapify(queue)
        return queue

    def _turn(self, battle: Battle, figure: Figure, march: Movement, stride: Stride) -> _Turn:
        # An interrupted stride is taken up again before any other.
        time = -1 if march.provoking else 1 - (march.feet - stride.feet) / pace_of(battle, figure, march.go)
        return time, battle.dice.tie(figure.name, battle.clock.round, battle.clock.segment), figure.name

    def _walk(self, battle: Battle, queue: list[_Turn]) -> None:
        while queue and not battle.decisions:
            was_due = heappop(queue)
            figure = battle.figure(was_due[2])
            march = battle.movement(figure)
            stride = self._stride(battle, figure, march)
            if stride and (turn := self._turn(battle, figure, march, stride)) > was_due:
                heappush(queue, turn)
                continue
            # It walks on for as long as nobody else is due first.
            while stride and not battle.decisions:
                if self.before_stride(battle, figure, stride):
                    self._take(battle, figure, march, stride)
                stride = self._stride(battle, figure, march)
                if stride and queue and queue[0] < (turn := self._turn(battle, figure, march, stride)):
                    heappush(queue, turn)
                    break

    def _stride(self, battle: Battle, figure: Figure, march: Movement) -> Stride | None:
        """The next, if the figure can take it in this segment."""
        go = march.go
        if not go or not march.free or not figure.rate:
            return None
        target = _quarry(battle, figure, go.target) if go.target else None
        if self._arrived(battle, figure, go, target):
            return None
        if go.door is not None and figure.at in door_sides(battle, go.door):
            return self._work_door(march, go.door)
        if go.leave and go.to in (None, figure.at) and battle.board.is_exit(figure.at, figure.position.span):
            return Stride((), SQUARE) if march.feet >= SQUARE else None
        if target and target.position.at != march.heading_for and len(march.path) <= _CLOSE:
            march.path, march.stuck = [], False
        stride = self._along_path(battle, figure, march) if march.path else None
        # One that has found no way in this segment does not search again, but goes on if its way clears.
        if not stride and march.free and not march.stuck:
            self._find_path(battle, figure, go)
            stride = self._along_path(battle, figure, march)
        march.stuck = not stride and march.free
        return stride if stride and stride.feet <= march.feet else None

    def _arrived(self, battle: Battle, figure: Figure, go: Go, target: Figure | None) -> bool:
        if target:
            if target.fighting:
                return in_contact(battle, figure, target)
            return target.status.fate is not Fate.UNSEEN or not figure.gap_to(target)
        if go.door is not None:
            return (go.door in battle.known_to(figure).board.open_doors) != go.shut
        return not go.leave and figure.position.at == go.to

    def _find_path(self, battle: Battle, figure: Figure, go: Go) -> None:
        march, known = battle.movement(figure), battle.known_to(figure)
        target = known.figure(go.target) if go.target else None
        path = (
            charge_route(known, figure, target)
            if target and figure.status.charging
            else route(known, figure, go)
        )
        march.path, march.heading_for = path or [], target.at if target else None

    def _along_path(self, battle: Battle, figure: Figure, march: Movement) -> Stride | None:
        board, span, here, feet = battle.board, figure.profile.span, figure.position.at, 0.0
        flies = figure.profile.fly > 0 and figure.can_fly
        barred = () if flies else battle.foe_squares(figure)
        for i, there in enumerate(march.path):
            plain = span == 1 and here in board.open_ground
            walk = STEP_FEET.get((there[0] - here[0], there[1] - here[1])) if plain else None
            if not walk:
                if not (step := board.steps(here, span, flies).get(there)):
                    break
                if step.door is not None:
                    opens = walker(battle, figure, figure.status.charging).opens_doors
                    # Any squares before the door are taken. It reaches past whoever stands there.
                    waits = i and self._about_to_open(battle, here, there)
                    return self._work_door(march, step.door) if opens and not waits else None
                walk = step.feet
            if there in barred or (span > 1 and walker(battle, figure).barred(board, there)):
                break
            here, feet = there, feet + walk
            if battle.occupied.get(there, figure) is figure and (span == 1 or vacant(battle, figure, there)):
                return Stride(tuple(march.path[: i + 1]), feet)
        return None

    def _about_to_open(self, battle: Battle, at: Square, beyond: Square) -> bool:
        """Is whoever stands at a door going through it?"""
        march = battle.movement(other) if (other := battle.occupied.get(at)) else None
        return bool(march and march.path[:1] == [beyond] and not march.stuck)

    def _work_door(self, march: Movement, door: int) -> Stride | None:
        """A door takes a whole segment, so one who has already moved must wait for the next."""
        if not march.busy:
            march.door, march.busy = door, True
        march.free, march.feet = False, 0
        return None

    def _take(self, battle: Battle, figure: Figure, march: Movement, stride: Stride) -> None:
        if march.go and not march.busy:
            mutations.explain(battle, figure, march.go.why, march.go.baits)
        march.busy = True
        if not stride.squares:
            goals.leave(battle, figure)
            return
        if figure.profile.fly:
            mutations.show_flying(battle, figure, figure.can_fly)
        last, end = (figure.position.at, *stride.squares)[-2:]
        battle.put(figure, end)
        figure.position.facing = direction(last, end)
        del march.path[: len(stride.squares)]
        march.feet -= stride.feet
        march.trail += stride.squares
        march.moved = True
        self.after_stride(battle, figure)
        rate, afflictions = figure.rate, figure.status.afflictions
        battle.notify_step(figure)
        if rate and figure.status.afflictions is not afflictions:
            march.feet *= figure.rate / rate  # what is left of the segment goes at its new pace

    def _finish(self, battle: Battle) -> None:
        doors: dict[int, Figure] = {}
        walked = {figure.name for figure, march in battle.query(Movement) if march.moved}
        if battle.fog:
            mutations.report_all_steps(battle, battle.figures, finished=True)
        for figure, march in battle.query(Movement):
            if march.moved:
                mutations.report_steps(battle, figure, finished=True)
            if march.door is not None and figure.able:
                doors.setdefault(march.door, figure)
            march.door = march.provoking = None
            if march.go:
                self._review(battle, figure, march.go, walked)
        for door, figure in doors.items():
            self._swing(battle, figure, door)

    def _review(self, battle: Battle, figure: Figure, go: Go, walked: set[str]) -> None:
        march = battle.movement(figure)
        target = _quarry(battle, figure, go.target) if go.target else None
        arrived = self._arrived(battle, figure, go, target)
        if arrived or march.stuck:
            march.feet = 0
        if target and target.fighting:
            if arrived and march.busy:
                mutations.turn(battle, figure, figure.bearing_to(target))
            # It keeps after a quarry that is still on the move, and a charger until its blow lands.
            arrived = arrived and go.target not in walked and not figure.status.charging
        # What has stopped it under fog may be news, so it looks for a way round before it gives up.
        tries_again = go.target or go.leave or (battle.fog and figure.name in walked)
        if arrived or (march.stuck and not (tries_again or self._queueing(battle, figure))):
            mutations.send(march, None)
            if not arrived and figure.steady and battle.sides[figure.side].control == SCRIPT:
                battle.emit(events.Skipped(figure.name, f"{figure.name}'s way is blocked."))

    def _queueing(self, battle: Battle, figure: Figure) -> bool:
        """Is it held up by a friend who means to move on?"""
        ahead = (battle.occupied.get(square) for square in battle.movement(figure).path[:1])
        return any(other and not other.opposes(figure) and battle.movement(other).go for other in ahead)

    def _swing(self, battle: Battle, figure: Figure, door: int) -> None:
        mutations.work_door(battle, figure, door, battle.movement(figure).go)
        if (go := battle.movement(figure).go) and go.door == door:
            mutations.send(battle.movement(figure), None)
