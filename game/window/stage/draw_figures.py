"""Draws the stage in order: zones, the fallen, figures from back to front, badges and gauges, and effects."""

import math
from collections.abc import Sequence
from functools import partial

import pygame

from game.battle.components import STANDING, Fate
from game.board.layout import Square
from game.window.art.brush import ARCANE, CREAM, GOLD, INK, Point, box, ngon, oval, path, poly
from game.window.art.miniatures import MiniatureRenderer, Pose
from game.window.art.miniatures.sizes import miniature_square, painting_square
from game.window.gui import icons, text_rendering
from game.window.stage import dice, draw_effects, draw_zones, reduced_motion
from game.window.stage.camera import Camera
from game.window.stage.components import Actor, Crowding, Motion, Seen
from game.window.stage.draw_conditions import draw_shed, draw_under, draw_worn, styles_of
from game.window.stage.draw_things import draw_things
from game.window.stage.poses import hop_height, pose_offset
from game.window.stage.spell_sprites import blit_centred
from game.window.stage.sprite_cache import ActorSpriteCache, ActorSprites, Blit, blits, facing_of, place_of
from game.window.stage.stage import Stage

# Drawn for a square of 64.
_CASTING_CIRCLE = (
    path(oval(58, 31, 54, 28), ARCANE, a=0.25)
    + path(oval(58, 31, 54, 28), line="#6a3fb8", w=2)
    + path(oval(58, 31, 41, 20), line="#6a3fb8")
    + "".join(path(poly(ngon(x, y, 3.5, 4, 2.5)), "#6a3fb8") for x, y in ngon(58, 31, 47.5, 18, 24))
)
_PREPARED_RING = path(oval(48, 27, 42, 22), GOLD, a=0.45) + path(oval(48, 27, 42, 22), line="#b5541a", w=4)
_GUARD_WALL = "M4 4h56v56H4z"
_GUARD_POSTS = "".join(box(x, y, 10, 10, 1) for x in (1, 27, 53) for y in (1, 27, 53) if (x, y) != (27, 27))
_GUARD_FRAME = (
    path(_GUARD_WALL, "#ffffff", a=0.25)
    + path(_GUARD_WALL, line=INK, w=6)
    + path(_GUARD_POSTS, "#f4f8ff", INK, 1.6)
    + path(_GUARD_WALL, line="#f4f8ff", w=3)
)
_MIRROR_IMAGE_OFFSETS = ((-0.45, -0.08), (0.45, -0.08), (-0.25, -0.25), (0.25, -0.25))
_STATUE_PALLOR = 0.6
_PIT_RIM = 0.1  # squares of floor in front of a pit
_OPAQUE = 128  # the alpha from which a pixel of a figure takes a click


class FigureRenderer:
    def __init__(self, stage: Stage, camera: Camera, miniatures: MiniatureRenderer) -> None:
        self.stage, self.camera, self.miniatures = stage, camera, miniatures
        self.clock = 0.0  # for idle animation; ignores the speed of play, and stops when motion is reduced
        self._cache = ActorSpriteCache(camera, miniatures)
        self._drawn: list[tuple[Actor, ActorSprites]] = []  # in the last frame, from back to front

    def actor_drawn_at(self, pixel: Point) -> Actor | None:
        """The standing figure whose gauge, badge or body showed at this pixel in the last frame."""
        (x, y), standing = self.camera.point_at(pixel), STANDING
        left, right, top, bottom = x - 4, x + 4, y - 4, y + 4
        near = [(a, each) for a, each in self._drawn if left < a.at[0] < right and top < a.at[1] < bottom]
        near = [(a, each) for a, each in reversed(near) if a.in_sight and a.fate in standing]
        marked = next((actor for actor, each in near if _covers(each.mark_blits, pixel)), None)
        return marked or next(
            (actor for actor, each in near if _covers(self._body(actor, each), pixel)), None
        )

    def actor_on(self, square: Square, fates: Sequence[Fate]) -> Actor | None:
        """The figure in sight on a square, with the earliest of these fates."""
        x, y = square[0] + 0.5, square[1] + 0.5
        on = [
            a for a in self.stage.actors.values() if 0 <= x - a.at[0] < a.span and 0 <= y - a.at[1] < a.span
        ]
        return next((a for fate in fates for a in on if a.fate is fate and a.in_sight), None)

    def _body(self, actor: Actor, sprites: ActorSprites) -> list[Blit]:
        """Without its shadow."""
        if sprites.token:
            return sprites.figure_blits
        x, y = actor.feet
        upright = sprites.cutout or self._cache.upright(actor, sprites.pose, sprites.square)
        return blits(upright.lifted, self.camera.pixel((x, y - actor.altitude)))

    def draw(self, screen: pygame.Surface) -> None:
        camera, reduced = self.camera, self.stage.reduced_motion
        with self.stage.world:
            draw_zones.draw_overlays(screen, camera, self.stage.zones.values(), self.clock)
            if reduced:
                reduced_motion.draw_areas(screen, camera)
            else:
                draw_zones.draw_flashes(screen, camera)
                draw_effects.draw_particles(screen, camera, flat=True)
            self._draw_actors(screen)
            dice.draw(screen, camera, reduced)
            (reduced_motion.draw if reduced else draw_effects.draw_flying)(screen, camera)
            draw_effects.draw_floating_text(screen, camera, reduced)

    def draw_without_effects(self, screen: pygame.Surface) -> None:
        """This does not enter the stage's world."""
        draw_zones.draw_overlays(screen, self.camera, self.stage.zones.values(), self.clock)
        self._draw_actors(screen)

    def _draw_actors(self, screen: pygame.Surface) -> None:
        camera, motions = self.camera, self.stage.motions
        # An enum's member is slow to look up, and these are needed for every actor in every frame.
        down, fled, visible, last_seen = Fate.DOWN, Fate.FLED, Seen.NOW, Seen.LAST
        near = camera.viewport.inflate(6 * camera.square, 7 * camera.square)
        (left, top), (right, bottom) = camera.point_at(near.topleft), camera.point_at(near.bottomright)
        shown = [
            actor
            for actor in self.stage.actors.values()
            if left < actor.at[0] < right
            and top < actor.at[1] < bottom
            and (actor.fate is not fled or motions[actor.name].vanish)
        ]
        shown.sort(
            key=lambda a: (
                a.fate is not down or motions[a.name].topple > 0 or bool(a.carrier),
                a.at[1] + (1 if a.carrier else a.span / 2),
            )
        )
        for actor in shown:
            if actor.seen is last_seen:
                self._draw_last_seen(screen, actor)
        shown = [actor for actor in shown if actor.seen is visible]
        sprites = self._cache.update(shown, self.stage, self.clock, camera.zooming)
        self._drawn = list(zip(shown, sprites, strict=True))
        decorated = [actor for actor, cached in self._drawn if cached.decorated]
        for actor in decorated:
            self._draw_underfoot(screen, actor)
        waiting: list[Blit] = []
        for actor, cached in self._drawn:
            if cached.steady:
                waiting += cached.figure_blits
            else:
                screen.fblits(waiting)
                waiting = []
                (self._draw_token if cached.token else self._draw_miniature)(screen, actor, cached)
        screen.fblits(waiting)
        for actor in decorated:
            if actor.casting:
                self._draw_sparks(screen, actor)
        if self.stage.things:  # over the figures, or one that stands or lies there would hide them
            draw_things(screen, camera, self.stage.things.values(), self.clock)
        screen.fblits([blit for cached in sprites for blit in cached.mark_blits])

    def _draw_underfoot(self, screen: pygame.Surface, actor: Actor) -> None:
        scale = self.camera.square * actor.span / 64
        if actor.guarding:
            screen.blit(icons.from_svg(_GUARD_FRAME, 64, 64, scale), self.camera.pixel(actor.at))
        if self.camera.shows_tokens:
            return
        draw_under(screen, self.camera, actor)
        if actor.pips and actor.pips.prepared:
            ring = icons.from_svg(_PREPARED_RING, 96, 54, scale * 0.7)
            self._blit(screen, ring, actor.feet, 0.15 + 0.15 * math.sin(self.clock * 5))
        if actor.casting:
            self._blit(screen, icons.from_svg(_CASTING_CIRCLE, 116, 62, scale * 0.62), actor.feet)

    def _draw_sparks(self, screen: pygame.Surface, actor: Actor) -> None:
        square, (x, y) = self.camera.square, actor.chest
        hand = x + (-0.32 if actor.looks_left else 0.32) * actor.span, y - 0.18
        fade = 0.25 + 0.15 * math.sin(self.clock * 5)
        self._blit(screen, icons.glow(ARCANE, round(square * 0.22)), hand, fade)
        for spark in ngon(*hand, 0.14, 4, 0.14, self.clock * 2):
            self._blit(screen, icons.star(ARCANE, max(2, round(square * 0.12))), spark)

    def _blit(self, screen: pygame.Surface, picture: pygame.Surface, at: Point, fade: float = 0) -> None:
        blit_centred(screen, picture, self.camera.pixel(at), fade)

    def _miniature(self, screen: pygame.Surface, actor: Actor, pose: Pose, square: int) -> partial[None]:
        """A function that draws the actor's miniature with its feet at a pixel."""
        return partial(
            self.miniatures.draw,
            screen,
            actor.outfit,
            square=square,
            side=actor.side_style,
            pose=pose,
            flip=actor.looks_left,
            span=actor.span,
            painted_at=painting_square(self.camera.resting_square),
        )

    def _draw_last_seen(self, screen: pygame.Surface, actor: Actor) -> None:
        camera, (x, y) = self.camera, actor.chest
        pose = {Fate.DOWN: Pose.DOWN, Fate.SURRENDERED: Pose.SURRENDER}.get(actor.fate, Pose.STAND)
        if camera.shows_tokens:
            self._cache.token(actor).draw(screen, *camera.pixel(actor.at), fade=0.55)
        else:
            square = miniature_square(actor.outfit, actor.span, camera.square, Crowding.IN_FRONT)
            self._miniature(screen, actor, pose, square)(camera.pixel(place_of(actor, pose)), fade=0.55)
        if actor.fate is Fate.FIGHTING:
            size = max(14, round(camera.square * 0.6))
            text_rendering.draw(screen, "?", camera.pixel((x, y + 0.25)), size, CREAM, "Black", 0.5, INK)

    def _motion(self, actor: Actor) -> Motion:
        """With reduced motion, poses and positions stay, but there are no jolts."""
        motion = self.stage.motions[actor.name]
        return Motion(vanish=motion.vanish) if self.stage.reduced_motion else motion

    def _draw_token(self, screen: pygame.Surface, actor: Actor, sprites: ActorSprites) -> None:
        motion = self._motion(actor)
        dx, dy = pose_offset(sprites.pose, motion, self.clock)
        x, y = self.camera.pixel((actor.at[0] + dx + 0.45 * _swerve(actor, motion), actor.at[1] + dy))
        for sprite in sprites.token:
            flashed = sprite.whitened(motion.flinch) if motion.flinch else sprite
            flashed.draw(screen, x, y, _fade(actor, motion))

    def _draw_miniature(self, screen: pygame.Surface, actor: Actor, sprites: ActorSprites) -> None:
        camera, motion, (x, y) = self.camera, self._motion(actor), place_of(actor, sprites.pose)
        backwards, swerve = 1 if actor.looks_left else -1, _swerve(actor, motion)
        toppled = 84 * (1 - motion.topple) ** 2 if motion.topple else 0
        tilt = backwards * (12 * math.sin(math.pi * motion.flinch) + toppled) + 20 * swerve
        lean = pose_offset(sprites.pose, motion, self.clock)
        x, y = x + lean[0] + 0.45 * swerve, y + lean[1]
        lift = actor.altitude * (1 + 0.15 * math.sin(self.clock * 4)) * camera.square
        lift = lift or hop_height(motion) * sprites.square
        draw, fade = self._miniature(screen, actor, sprites.pose, sprites.square), _fade(actor, motion)
        spread = 1 - 0.6 * min(1, actor.crowding)
        for dx, dy in reversed(_MIRROR_IMAGE_OFFSETS[: actor.images * (actor.fate is Fate.FIGHTING)]):
            draw(camera.pixel((x + dx * spread, y + dy * spread**2)), lift=lift, fade=max(0.5, fade))
        height = self.miniatures.height(actor.outfit, sprites.square, actor.span) / camera.square
        draw_worn(screen, camera, actor, height, "head", "body")
        clip, sunk = screen.get_clip(), max((style.sunk for style in styles_of(actor)), default=0)
        if sunk:
            y, brink = y + sunk, camera.pixel((x, actor.at[1] + actor.span - _PIT_RIM))[1]
            screen.set_clip(clip.clip(clip.move_to(bottom=brink)))
        flash = _STATUE_PALLOR if actor.fate is Fate.PETRIFIED else max(0, 2 * motion.flinch - 1)
        draw(camera.pixel((x, y)), facing=facing_of(actor), lift=lift, tilt=tilt, flash=flash, fade=fade)
        screen.set_clip(clip)
        draw_worn(screen, camera, actor, height, "legs")
        draw_shed(screen, camera, actor, height, self.clock)


def _swerve(actor: Actor, motion: Motion) -> float:
    """How far through a dodge it has stepped back, from -1 to 1 as it goes west or east."""
    return math.sin(math.pi * motion.dodge) * (1 if actor.looks_left else -1)


def _fade(actor: Actor, motion: Motion) -> float:
    if actor.fate is Fate.FLED:
        return 1 - motion.vanish
    return max((style.ghostly for style in styles_of(actor)), default=0)


def _covers(drawn: list[Blit], pixel: Point) -> bool:
    for picture, (left, top) in drawn:
        x, y = int(pixel[0]) - left, int(pixel[1]) - top
        if 0 <= x < picture.width and 0 <= y < picture.height and picture.get_at((x, y)).a >= _OPAQUE:
            return True
    return False
