"""Caches each actor's sprites, since in a crowd few actors change their look in any frame."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import pygame

from game.battle.components import Fate
from game.window.art.brush import Point
from game.window.art.miniatures import MiniatureRenderer, Outfit, Pose, tokens
from game.window.art.miniatures.counters import is_counter
from game.window.art.miniatures.sizes import miniature_square, painting_square
from game.window.art.miniatures.sprite import Sprite
from game.window.art.miniatures.upright_sprites import UprightSprites
from game.window.stage.badges import badges_of
from game.window.stage.camera import Camera
from game.window.stage.components import Actor, Crowding, Motion
from game.window.stage.health_bars import gauge_of, pips_in_square
from game.window.stage.poses import hop_height, pose_of, pose_offset
from game.window.stage.stage import Stage

Blit = tuple[pygame.Surface, tuple[int, int]]
_Cutouts = WeakValueDictionary[tuple[object, ...], UprightSprites]
_SIZE_STEPS = 3  # from one crowding to the next; each is another picture to make
_LYING = (Pose.PRONE, Pose.ASLEEP)


@dataclass(slots=True)
class ActorSprites:
    look: tuple[object, ...]
    pose: Pose
    resting_square: int  # the size of square that its miniature is made for
    cutout: UprightSprites | None  # its miniature, unless that has to be drawn afresh in every frame
    token: list[Sprite]  # in place of the miniature
    marks: list[Sprite]  # its badges, pips and gauge
    steady: bool  # `figure_blits` draws it
    decorated: bool  # has something underfoot or in its hand
    square: int = 0  # the size that it is drawn for, which differs during a zoom
    resting_at: int | None = None  # the actor's revision, if nothing else can change its look or its place
    view: object = None  # the camera's, when it was last drawn
    position: object = None  # the position that the two lists of blits are for
    figure_blits: list[Blit] = field(default_factory=list)
    mark_blits: list[Blit] = field(default_factory=list)


class ActorSpriteCache:
    def __init__(self, camera: Camera, miniatures: MiniatureRenderer) -> None:
        self.camera, self.miniatures = camera, miniatures
        self._by_name: dict[str, ActorSprites] = {}
        self._cutouts = _Cutouts()  # shared by actors that look alike
        self._stand_ins = _Cutouts()  # those that are not yet finished
        self._faceless: dict[tuple[Outfit, int], set[str]] = {}  # actors, by the portrait that they wait for
        self._square, self._as_tokens = 0, False  # the view that the sprites were made for
        self._view: object = None  # all that the place of a still sprite depends on
        self._zoom = 1.0  # from that view to this frame's
        self._zoomed: dict[Sprite, Sprite] = {}

    def update(
        self, actors: list[Actor], stage: Stage, clock: float, zooming: bool = False
    ) -> list[ActorSprites]:
        """Returns each actor's sprites. Call it once a frame. While `zooming`, the old ones are stretched."""
        self._refresh(zooming)
        motions, reduced, origin = stage.motions, stage.reduced_motion, self.camera.origin
        steps = 0 if self.camera.shows_tokens else 1 if reduced else _SIZE_STEPS
        view = origin, self.camera.exact_square, self._zoom, reduced
        view = self._view = self._view if view == self._view else view  # so that `is` can compare it
        result = []
        for actor in actors:
            motion, cached = motions[actor.name], self._by_name.get(actor.name)
            # These change without a new revision of the actor.
            jolted = motion.flinch or motion.topple or motion.dodge
            rests = not (motion.route or motion.gesture or jolted or actor.conditions or actor.pips)
            if rests and cached and cached.resting_at == actor.revision and cached.view is view:
                result.append(cached)
                continue
            crowding = steps and round(actor.crowding * steps) / steps
            look = _look_key(actor, motion, crowding)
            if not cached or cached.look != look:
                cached = self._by_name[actor.name] = self._build(actor, stage, crowding, look)
            moving = not reduced and (motion.route or motion.gesture or cached.pose is Pose.COWER)
            cached.resting_at, cached.view = actor.revision if rests and not moving else None, view
            position = actor.at, view, moving and (clock, motion.walked, motion.lunge)
            if cached.position != position:
                cached.position = position
                self._set_blits(cached, actor, motion if moving else None, clock)
            result.append(cached)
        return result

    def upright(self, actor: Actor, pose: Pose, square: int) -> UprightSprites:
        painted_at = painting_square(self._square)
        key = actor.outfit, square, actor.side_style, pose, actor.looks_left, facing_of(actor), actor.span
        if not (cutout := self._cutouts.get(key)):
            cutout = self._cutouts[key] = self.miniatures.upright_sprites(*key, painted_at)
            if cutout.has_improved:
                self._stand_ins[key] = cutout
        return cutout

    def token(self, actor: Actor) -> Sprite:
        return self._token(actor, self.camera.square, lying=False)

    def _token(self, actor: Actor, square: int, lying: bool) -> Sprite:
        size = square * actor.span
        if actor.fate is Fate.DOWN:
            return tokens.fallen(actor.side_style, size)
        face = self.miniatures.portrait(actor.outfit, size // 3)
        if not self.miniatures.has_portrait(actor.outfit, size // 3):
            self._faceless.setdefault((actor.outfit, size // 3), set()).add(actor.name)
        flip = actor.looks_left and not is_counter(actor.outfit)
        return tokens.token(face, actor.side_style, size, actor.profile.leader, flip, lying)

    def _refresh(self, zooming: bool) -> None:
        """Forget the sprites of another view, and the stand-ins that can be bettered."""
        camera = self.camera
        square = self._square if zooming and self._square else camera.square
        if (self._square, self._as_tokens) != (square, camera.shows_tokens):
            self._by_name, self._faceless, self._square, self._as_tokens = {}, {}, square, camera.shows_tokens
            self._cutouts.clear()
            self._stand_ins.clear()
        self._zoom, self._zoomed = camera.square / square, {}
        for key, cutout in list(self._stand_ins.items()):
            if cutout.has_improved and cutout.has_improved():
                del self._cutouts[key], self._stand_ins[key]
                self._by_name = {name: s for name, s in self._by_name.items() if s.cutout is not cutout}
        for portrait in [each for each in self._faceless if self.miniatures.has_portrait(*each)]:
            for name in self._faceless.pop(portrait):
                self._by_name.pop(name, None)

    def _build(self, actor: Actor, stage: Stage, crowding: float, look: tuple[object, ...]) -> ActorSprites:
        motion, square, facing = stage.motions[actor.name], self._square, facing_of(actor)
        pose, steady = pose_of(actor, motion), _is_upright_and_solid(actor, motion)
        cutout, token, fitted = None, [], square
        if self.camera.shows_tokens:
            token = [self._token(actor, square, pose in _LYING)]
            token += [] if facing is None else [tokens.pointer(square * actor.span, facing)]
        else:
            crowding = Crowding.IN_FRONT if pose in (Pose.DOWN, Pose.PRONE) else crowding
            fitted = miniature_square(actor.outfit, actor.span, square, crowding)
            cutout = self._cutout(actor, pose, fitted) if steady else None
        roomy = not (token or actor.flying or pose in _LYING) and crowding <= Crowding.BESIDE
        marks = badges_of(actor, pose, stage.goal_figures.get(actor.name, ()), square, fitted * roomy)
        fighting, pips = actor.fate is Fate.FIGHTING, actor.pips
        if fighting:
            marks += [pips_in_square(actor, square)] if pips and actor.numbers else []
            marks.append(gauge_of(actor, square))
        decorated = fighting and bool(
            actor.conditions or actor.guarding or actor.casting or (pips and pips.prepared)
        )
        return ActorSprites(
            look, pose, fitted, cutout, token, marks, steady and bool(cutout or token), decorated
        )

    def _cutout(self, actor: Actor, pose: Pose, square: int) -> UprightSprites | None:
        return self.upright(actor, pose, square)

    def _fitted(self, sprites: list[Sprite]) -> list[Sprite]:
        """At this frame's size."""
        if self._zoom == 1:
            return sprites
        zoomed = self._zoomed
        return [zoomed.get(each) or zoomed.setdefault(each, each.stretched(self._zoom)) for each in sprites]

    def _set_blits(self, cached: ActorSprites, actor: Actor, motion: Motion | None, clock: float) -> None:
        camera, fitted = self.camera, self._fitted
        cached.square = max(1, round(cached.resting_square * self._zoom))
        cached.mark_blits = blits(fitted(cached.marks), camera.pixel(actor.at))
        dx, dy = pose_offset(cached.pose, motion, clock) if motion else (0, 0)
        x, y = actor.at if cached.token else place_of(actor, cached.pose)
        x, y = camera.pixel((x + dx, y + dy))
        if not (cutout := cached.cutout):
            cached.figure_blits = blits(fitted(cached.token), (x, y))
        elif motion and (lift := hop_height(motion) * cached.square):
            cached.figure_blits = blits(fitted(cutout.shadow), (x, y)) + blits(
                fitted(cutout.lifted), (x, y - lift)
            )
        else:
            cached.figure_blits = blits(fitted(cutout.whole), (x, y))


def blits(sprites: Iterable[Sprite], pixel: Point) -> list[Blit]:
    x, y = round(pixel[0]), round(pixel[1])
    return [(each.picture, (x + each.x, y + each.y)) for each in sprites]


def facing_of(actor: Actor) -> int | None:
    """None for a figure that faces nowhere, since it is helpless or out of the fight."""
    return actor.facing if actor.fate is Fate.FIGHTING and not actor.helpless else None


def place_of(actor: Actor, pose: Pose) -> Point:
    """Where its miniature goes. A body lies across the middle of its square."""
    x, y = actor.feet
    return x, y - 0.18 * actor.span * (pose is Pose.DOWN)


def _is_upright_and_solid(actor: Actor, motion: Motion) -> bool:
    displaced = motion.flinch or motion.topple or motion.dodge or actor.altitude
    return not (displaced or actor.conditions or actor.images or actor.fate is Fate.FLED)


def _look_key(actor: Actor, motion: Motion, crowding: float) -> tuple[object, ...]:
    """Everything that an actor's sprites depend on."""
    pips = actor.pips
    return (
        actor.outfit, actor.side_style, actor.span, actor.facing, actor.looks_left, actor.weapon, crowding,
        actor.images, actor.hp, actor.full, actor.fate, actor.nerve, actor.helpless, actor.numbers_hidden,
        actor.casting, actor.charging, actor.parrying, actor.guarding, actor.flying, actor.life,
        not (motion.dodge or actor.altitude), not motion.flinch, not motion.topple,
        motion.gesture[0][0] if motion.gesture else not motion.route,
        pips and (pips.attacks, pips.defences, pips.prepared, actor.numbers),
        tuple(actor.conditions) if actor.conditions else None,
    )  # fmt: skip
