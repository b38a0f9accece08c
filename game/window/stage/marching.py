"""One step of an exploring party, in which the whole file moves together."""

import math
from itertools import pairwise

from game.battle import events as ev
from game.window.stage.stage import Stage

SECONDS_PER_SQUARE = 0.175


class MarchStep:
    def __init__(self, stage: Stage, start: float, first: ev.Moved) -> None:
        """It takes as long as its first move does, so that the leader keeps an even pace."""
        self._stage, self.leader, self.start = stage, first.who, start
        into_path = math.sqrt(2) if first.facing % 2 else 1
        squares = into_path + sum(math.dist(a, b) for a, b in pairwise(first.path))
        self.end = start + squares * SECONDS_PER_SQUARE
        self.moves: dict[str, list[ev.Moved]] = {}  # a straggler has more than one

    def depart(self) -> None:
        for name, moves in self.moves.items():
            actor, motion = self._stage.actors[name], self._stage.motions[name]
            motion.route = [at for move in moves for at in move.path]
            squares = sum(math.dist(a, b) for a, b in pairwise((actor.at, *motion.route)))
            motion.speed, motion.gesture = squares / (self.end - self.start), []
            motion.walked = round(motion.walked)  # each hop begins on the ground
        self._stage.march_leader = self.leader
        self._stage.sound("march", self._stage.actors[self.leader])

    def arrive(self) -> None:
        for name, (*_, last) in self.moves.items():
            actor = self._stage.actors[name]
            self._stage.motions[name].route, actor.at, actor.span = [], last.to, last.span
            actor.face(last.facing)
