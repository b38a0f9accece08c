"""Caches each actor's sprites, since in a crowd few actors change their look in any frame."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import pygame

from game.battle.components import Fate, Nerve
from game.window.art.image_cache import REQUEST_FRAMES
from game.window.art.miniatures import MiniatureRenderer, Pose
from game.window.art.miniatures.sprite import Sprite
from game.window.art.miniatures.upright_sprites import UprightSprites
from game.window.stage.camera import Camera
from game.window.stage.components import Actor, Motion
from game.window.stage.health_bars import bars_of
from game.window.stage.poses import hop_height, pose_of, pose_offset

Blit = tuple[pygame.Surface, tuple[int, int]]
_Cutouts = WeakValueDictionary[tuple[object, ...], UprightSprites]


@dataclass(slots=True)
class ActorSprites:
    look: tuple[object, ...]
    pose: Pose
    cutout: UprightSprites | None  # None if it has to be drawn afresh in every frame
    bar_sprites: list[Sprite]
    marked: bool  # has rings or badges besides its bars
    position: object = None  # the position that the two lists of blits are for
    figure_blits: list[Blit] = field(default_factory=list)
    bar_blits: list[Blit] = field(default_factory=list)


class ActorSpriteCache:
    def __init__(self, camera: Camera, miniatures: MiniatureRenderer) -> None:
        self.camera, self.miniatures = camera, miniatures
        self._by_name: dict[str, ActorSprites] = {}
        self._cutouts = _Cutouts()  # shared by actors that look alike
        self._placeholders = [_Cutouts() for _ in range(REQUEST_FRAMES - 1)]  # by the frame in which they ask
        self._frame = self._square = 0

    def update(
        self, actors: list[Actor], motions: dict[str, Motion], clock: float, reduced: bool
    ) -> list[ActorSprites]:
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
            position = at, actor.offset_x, hidden, origin, moving and (clock, motion.walked, motion.lunge)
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
            if cutout.has_improved and cutout.has_improved():
                del self._cutouts[key], asking[key]
                self._by_name = {name: s for name, s in self._by_name.items() if s.cutout is not cutout}

    def _build(self, actor: Actor, motion: Motion, look: tuple[object, ...]) -> ActorSprites:
        pose = pose_of(actor, motion)
        cutout = self._cutout(actor, pose) if _is_upright_and_solid(actor, motion) else None
        bars = bars_of(actor, self.camera.square) if actor.fate is Fate.FIGHTING else []
        return ActorSprites(look, pose, cutout, bars, _is_marked(actor))

    def _cutout(self, actor: Actor, pose: Pose) -> UprightSprites:
        facing = actor.facing if actor.fate is Fate.FIGHTING and not actor.helpless else None
        square = self.camera.figure_square
        key = actor.outfit, square, actor.side_style, pose, actor.looks_left, facing, actor.span
        if not (cutout := self._cutouts.get(key)):
            cutout = self._cutouts[key] = self.miniatures.upright_sprites(*key)
            if cutout.has_improved:
                min(self._placeholders, key=len)[key] = cutout
        return cutout

    def _set_blits(
        self, cached: ActorSprites, actor: Actor, motion: Motion | None, clock: float, hidden: bool
    ) -> None:
        """Where another figure stands in front, the bars are moved out to the side."""
        camera, square = self.camera, self.camera.square
        x, y = camera.pixel(actor.feet)
        cached.bar_blits = _blits(cached.bar_sprites, x + 1.2 * actor.offset_x * hidden * square, y)
        if cutout := cached.cutout:
            dx, dy = pose_offset(cached.pose, motion, clock) if motion else (0, 0)
            x, y = x + dx * square, y + dy * square
            if motion and (lift := hop_height(motion) * camera.figure_square):
                cached.figure_blits = _blits(cutout.shadow, x, y) + _blits(cutout.lifted, x, y - lift)
            else:
                cached.figure_blits = _blits(cutout.whole, x, y)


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
        actor.outfit, actor.side_style, actor.span, actor.facing, actor.looks_left, actor.weapon,
        actor.images, actor.hp, actor.full, actor.fate, actor.nerve, actor.helpless,
        actor.casting, actor.charging, actor.parrying, actor.flying,
        not (motion.flinch or motion.topple or motion.dodge or actor.altitude),
        motion.gesture[0][0] if motion.gesture else not motion.route,
        pips and (pips.attacks, pips.defences, pips.prepared, actor.numbers),
        tuple(actor.conditions) if actor.conditions else None,
    )  # fmt: skip
