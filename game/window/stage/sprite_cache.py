"""Caches each actor's sprites, since in a crowd few actors change their look in any frame."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import pygame

from game.battle.components import Fate, Nerve
from game.window.art.image_cache import PATIENCE
from game.window.art.miniatures import Miniatures, Pose
from game.window.art.miniatures.sprite import Sprite
from game.window.art.miniatures.upright_sprites import Cutout
from game.window.stage.camera import Camera
from game.window.stage.components import Actor, Motion
from game.window.stage.health_bars import gauges_of
from game.window.stage.poses import hop, pose_of, sway

Blit = tuple[pygame.Surface, tuple[int, int]]
_Cutouts = WeakValueDictionary[tuple[object, ...], Cutout]


@dataclass(slots=True)
class Still:
    look: tuple[object, ...]
    pose: Pose
    cutout: Cutout | None  # None if it has to be drawn afresh in every frame
    bars: list[Sprite]
    marked: bool  # has rings or badges besides its bars
    position: object = None  # the position that the two lists of blits are for
    figure: list[Blit] = field(default_factory=list)
    gauges: list[Blit] = field(default_factory=list)


class Stills:
    def __init__(self, camera: Camera, miniatures: Miniatures) -> None:
        self.camera, self.miniatures = camera, miniatures
        self._by_name: dict[str, Still] = {}
        self._cutouts = _Cutouts()  # shared by actors that look alike
        self._placeholders = [_Cutouts() for _ in range(PATIENCE - 1)]  # by the frame in which they ask
        self._frame = self._square = 0

    def of(self, actors: list[Actor], motions: dict[str, Motion], clock: float, reduced: bool) -> list[Still]:
        """Returns each actor's sprites. Call it once a frame."""
        self._refresh()
        fighting = Fate.FIGHTING  # an enum's member is slow to look up
        occupied = {actor.at for actor in actors if actor.fate is fighting}
        result, origin = [], self.camera.origin
        for actor in actors:
            motion, cached = motions[actor.name], self._by_name.get(actor.name)
            look = _look_key(actor, motion)
            if not cached or cached.look != look:
                cached = self._by_name[actor.name] = self._build(actor, motion, look)
            at = actor.at
            hidden = (at[0], at[1] + 1) in occupied
            moving = not reduced and (motion.route or motion.gesture or cached.marked)
            position = at, actor.nudge, hidden, origin, moving and (clock, motion.walked, motion.lunge)
            if cached.position != position:
                cached.position = position
                self._set_blits(cached, actor, motion if moving else None, clock, hidden)
            result.append(cached)
        return result

    def _refresh(self) -> None:
        """Placeholders take turns to ask for their finished pictures, often enough to keep them queued."""
        if self._square != self.camera.square:
            self._by_name, self._square = {}, self.camera.square
            for cutouts in (self._cutouts, *self._placeholders):
                cutouts.clear()
        self._frame += 1
        asking = self._placeholders[self._frame % len(self._placeholders)]
        for key, cutout in list(asking.items()):
            if cutout.bettered and cutout.bettered():
                del self._cutouts[key], asking[key]
                self._by_name = {name: s for name, s in self._by_name.items() if s.cutout is not cutout}

    def _build(self, actor: Actor, motion: Motion, look: tuple[object, ...]) -> Still:
        pose = pose_of(actor, motion)
        cutout = self._cutout(actor, pose) if _is_upright_and_solid(actor, motion) else None
        bars = gauges_of(actor, self.camera.square) if actor.fate is Fate.FIGHTING else []
        return Still(look, pose, cutout, bars, _is_marked(actor))

    def _cutout(self, actor: Actor, pose: Pose) -> Cutout:
        facing = actor.facing if actor.fate is Fate.FIGHTING and not actor.helpless else None
        square = self.camera.figure_square
        key = actor.outfit, square, actor.livery, pose, actor.looks_left, facing, actor.span
        if not (cutout := self._cutouts.get(key)):
            cutout = self._cutouts[key] = self.miniatures.cutout(*key)
            if cutout.bettered:
                min(self._placeholders, key=len)[key] = cutout
        return cutout

    def _set_blits(
        self, cached: Still, actor: Actor, motion: Motion | None, clock: float, hidden: bool
    ) -> None:
        """Where another figure stands in front, the bars are moved out to the side."""
        camera, square = self.camera, self.camera.square
        x, y = camera.pixel(actor.feet)
        cached.gauges = _blits(cached.bars, x + 1.2 * actor.nudge * hidden * square, y)
        if cutout := cached.cutout:
            dx, dy = sway(cached.pose, motion, clock) if motion else (0, 0)
            x, y = x + dx * square, y + dy * square
            if motion and (lift := hop(motion) * camera.figure_square):
                cached.figure = _blits(cutout.shadow, x, y) + _blits(cutout.lifted, x, y - lift)
            else:
                cached.figure = _blits(cutout.whole, x, y)


def _blits(sprites: Iterable[Sprite], x: float, y: float) -> list[Blit]:
    x, y = round(x), round(y)
    return [(each.picture, (x + each.x, y + each.y)) for each in sprites]


def _is_upright_and_solid(actor: Actor, motion: Motion) -> bool:
    displaced = motion.flinch or motion.topple or motion.dodge or actor.altitude
    return not (displaced or actor.conditions or actor.images or actor.fate is Fate.FLED)


def _is_marked(actor: Actor) -> bool:
    if actor.fate is not Fate.FIGHTING:
        return actor.fate is Fate.SURRENDERED
    busy = actor.parrying or actor.casting or (actor.pips and actor.pips.prepared)
    return bool(busy or actor.conditions or actor.nerve is not Nerve.STEADY)


def _look_key(actor: Actor, motion: Motion) -> tuple[object, ...]:
    """Everything that an actor's sprites depend on."""
    pips = actor.pips
    return (
        actor.outfit, actor.livery, actor.span, actor.facing, actor.looks_left, actor.weapon,
        actor.images, actor.hp, actor.full, actor.fate, actor.nerve, actor.helpless,
        actor.casting, actor.charging, actor.parrying, actor.flying,
        not (motion.flinch or motion.topple or motion.dodge or actor.altitude),
        motion.gesture[0][0] if motion.gesture else not motion.route,
        pips and (pips.attacks, pips.defences, pips.prepared, actor.numbers),
        tuple(actor.conditions) if actor.conditions else None,
    )  # fmt: skip
