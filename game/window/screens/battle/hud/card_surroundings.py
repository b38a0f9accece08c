"""Where the figures, marked squares, paths and lanes round a card are, in the interface's units."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from math import dist

from pygame import FRect

from game.analysis.danger.reach import Lane
from game.battle.components import STANDING
from game.board.layout import Square
from game.window.art.brush import Point
from game.window.gui.widgets import Ui
from game.window.screens.battle.control.click_orders import MouseTarget
from game.window.screens.battle.control.order_preview import OrderPreview
from game.window.screens.battle.hud.card_placement import Surroundings
from game.window.stage.camera import Camera
from game.window.stage.components import Actor

_HEADROOM, _MARGIN = 0.7, 0.1  # squares: a figure stands taller than its square, and its gauge may overhang


class MatGeometry:
    def __init__(self, ui: Ui, camera: Camera, actors: Mapping[str, Actor]) -> None:
        self.ui, self.camera, self.actors = ui, camera, actors

    def square(self, square: Point, span: int = 1, headroom: float = 0) -> FRect:
        left, top, side = (each / self.ui.scale for each in (*self.camera.origin, self.camera.square))
        x, y = left + square[0] * side, top + (square[1] - headroom) * side
        return FRect(x, y, side * span, side * (span + headroom))

    def figure(self, name: str) -> FRect:
        """Its miniature and its gauge."""
        actor, margin = self.actors[name], 2 * _MARGIN * self.camera.square / self.ui.scale
        return self.square(actor.at, actor.span, _HEADROOM * actor.span).inflate(margin, margin)

    def bodies(self, but: Container[str | None]) -> list[FRect]:
        """The squares of the standing figures."""
        return [self.square(actor.at, actor.span) for actor in self._standing(but)]

    def _standing(self, but: Container[str | None] = ()) -> Iterator[Actor]:
        return (a for a in self.actors.values() if a.in_sight and a.fate in STANDING and a.name not in but)

    def named_in(self, lines: Sequence[str]) -> list[str]:
        """Going by the names themselves finds a figure whichever rule wrote the line."""
        text = "\n".join(lines)
        names = (actor.name for actor in self._standing() if actor.name in text)
        return [name for name in names if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)]

    def surroundings(
        self,
        at: MouseTarget,
        previews: Sequence[OrderPreview],
        names: set[str],
        lanes: Sequence[Lane],
        labels: Sequence[Square],
        party_path: Sequence[Square],
    ) -> Surroundings:
        """The card is about `names`, its orders' targets, areas and ends, and its figure's lanes' ends."""
        own = {at.figure, *(preview.intent.who for preview in previews)}
        own_lanes = [lane for lane in lanes if lane.foe == at.figure]
        names = names | set(filter(None, own)) | {lane.target for lane in own_lanes}
        marked = {lane.path[-1] for lane in own_lanes if lane.path}
        lines: set[Point] = set(party_path)
        for lane in lanes:
            lines.update(lane.path or _line(self.actors[lane.foe].at, self.actors[lane.target].at))
        for preview in previews:
            path, act = [step.to for step in preview.steps], preview.intent.act
            lines.update(path)
            marked.update(path[-1:])
            for target in act.targets if act else ():
                names.add(target)
                lines.update(_line((self.actors[preview.intent.who].at, *path)[-1], self.actors[target].at))
            marked.update(preview.area)
        names.update(actor.name for actor in self._standing() if actor.at in marked)
        return Surroundings(
            self.figure(at.figure) if at.figure else self.square(at.square),
            about=[*map(self.figure, sorted(names)), *map(self.square, sorted(marked))],
            others=[self.figure(actor.name) for actor in self._standing(own)],
            lines=[self.square(each) for each in lines],
            labels=[self.square(each) for each in labels],
        )


def _line(a: Point, b: Point) -> list[Point]:
    """The squares between two others."""
    steps = round(dist(a, b))
    shares = (i / steps for i in range(1, steps))
    return [(round(a[0] + (b[0] - a[0]) * t), round(a[1] + (b[1] - a[1]) * t)) for t in shares]
