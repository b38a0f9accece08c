"""Draws the stage in order: zones, the fallen, figures from back to front, their badges, and effects."""

import math
from functools import partial

import pygame

from game.battle.components import Fate, Nerve
from game.window.art.brush import ARCANE, CREAM, GOLD, INK, Point, ngon, oval, path, poly
from game.window.art.miniatures import MiniatureRenderer, Pose
from game.window.gui import icons, text_rendering
from game.window.stage import dice, draw_effects, draw_goals, draw_zones, reduced_motion
from game.window.stage.camera import Camera
from game.window.stage.components import Actor, Motion, Seen
from game.window.stage.draw_conditions import draw_badges, draw_under, draw_worn, styles_of
from game.window.stage.poses import hop_height, pose_of, pose_offset
from game.window.stage.spell_sprites import blit_centred
from game.window.stage.sprite_cache import ActorSpriteCache
from game.window.stage.stage import Stage

# Drawn for a square of 64.
_CASTING_CIRCLE = (
    path(oval(58, 31, 54, 28), ARCANE, a=0.25)
    + path(oval(58, 31, 54, 28), line="#6a3fb8", w=2)
    + path(oval(58, 31, 41, 20), line="#6a3fb8")
    + "".join(path(poly(ngon(x, y, 3.5, 4, 2.5)), "#6a3fb8") for x, y in ngon(58, 31, 47.5, 18, 24))
)
_FLAG = path("M3 30V3", line=INK, w=2.4) + path("M3 3q6-3 10 0t10 0v13q-6 3-10 0t-10 0z", "#ffffff", INK, 1.4)
_PREPARED_RING = path(oval(48, 27, 42, 22), GOLD, a=0.45) + path(oval(48, 27, 42, 22), line="#b5541a", w=4)
_PREPARED_BADGE = path(oval(16, 16, 14), GOLD, INK, 2)
_MIRROR_IMAGE_OFFSETS = ((-0.5, -0.1), (0.5, -0.1), (-0.27, -0.36), (0.27, -0.36))


class FigureRenderer:
    def __init__(self, stage: Stage, camera: Camera, miniatures: MiniatureRenderer) -> None:
        self.stage, self.camera, self.miniatures = stage, camera, miniatures
        self.clock = 0.0  # for idle animation; ignores the speed of play, and stops when motion is reduced
        self._cache = ActorSpriteCache(camera, miniatures)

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
        fighting, down, fled, visible, last_seen = Fate.FIGHTING, Fate.DOWN, Fate.FLED, Seen.NOW, Seen.LAST
        near = camera.viewport.inflate(6 * camera.square, 7 * camera.square)
        (left, top), (right, bottom) = camera.point_at(near.topleft), camera.point_at(near.bottomright)
        shown = [
            actor
            for actor in self.stage.actors.values()
            if left < actor.at[0] < right
            and top < actor.at[1] < bottom
            and (actor.fate is not fled or motions[actor.name].vanish)
        ]
        shown.sort(key=lambda a: (a.fate is not down or motions[a.name].topple > 0, a.at[1] + a.span / 2))
        for actor in shown:
            if actor.seen is last_seen:
                self._draw_last_seen(screen, actor)
        shown = [actor for actor in shown if actor.seen is visible]
        sprites = self._cache.update(shown, motions, self.clock, self.stage.reduced_motion)
        named = self.stage.goal_figures
        marked = [a for a, cached in zip(shown, sprites, strict=True) if cached.marked or a.name in named]
        for actor in marked:
            if actor.fate is fighting:
                self._draw_underfoot(screen, actor)
        for actor, cached in zip(shown, sprites, strict=True):
            if cached.cutout:
                screen.fblits(cached.figure_blits)
            else:
                self._draw_figure(screen, actor, motions[actor.name])
        screen.fblits([blit for cached in sprites for blit in cached.bar_blits])
        for actor in marked:
            self._draw_badges(screen, actor)

    def _draw_underfoot(self, screen: pygame.Surface, actor: Actor) -> None:
        scale = self.camera.square / 64
        if actor.conditions:
            draw_under(screen, self.camera, actor)
        if actor.pips and actor.pips.prepared:
            ring = icons.from_svg(_PREPARED_RING, 96, 54, scale * actor.span)
            self._blit(screen, ring, actor.feet, 0.15 + 0.15 * math.sin(self.clock * 5))
        if actor.casting:
            self._blit(screen, icons.from_svg(_CASTING_CIRCLE, 116, 62, scale), actor.feet)

    def _blit(self, screen: pygame.Surface, picture: pygame.Surface, at: Point, fade: float = 0) -> None:
        blit_centred(screen, picture, self.camera.pixel(at), fade)

    def _miniature(self, screen: pygame.Surface, actor: Actor, pose: Pose, lift: float = 0) -> partial[None]:
        """A function that draws the actor's miniature with its feet at a pixel."""
        return partial(
            self.miniatures.draw,
            screen,
            actor.outfit,
            square=self.camera.figure_square,
            side=actor.side_style,
            pose=pose,
            flip=actor.looks_left,
            lift=lift,
            span=actor.span,
        )

    def _draw_last_seen(self, screen: pygame.Surface, actor: Actor) -> None:
        camera, (x, y) = self.camera, actor.feet
        pose = {Fate.DOWN: Pose.DOWN, Fate.SURRENDERED: Pose.SURRENDER}.get(actor.fate, Pose.STAND)
        self._miniature(screen, actor, pose)(camera.pixel((x, y)), fade=0.55)
        if actor.fate is Fate.FIGHTING:
            size = max(14, round(camera.square * 0.6))
            text_rendering.draw(screen, "?", camera.pixel((x, y - 0.35)), size, CREAM, "Black", 0.5, INK)

    def _draw_figure(self, screen: pygame.Surface, actor: Actor, motion: Motion) -> None:
        square, pose, (x, y) = self.camera.figure_square, pose_of(actor, motion), actor.feet
        if self.stage.reduced_motion:  # poses and positions stay, but there are no jolts
            motion = Motion(vanish=motion.vanish)
        backwards = 1 if actor.looks_left else -1
        toppled = 84 * (1 - motion.topple) ** 2 if motion.topple else 0
        tilt = backwards * (12 * math.sin(math.pi * motion.flinch) + toppled)
        lean = pose_offset(pose, motion, self.clock)
        x, y = x + lean[0], y + lean[1]
        if motion.dodge:
            swerve = math.sin(math.pi * motion.dodge)
            x, tilt = x + backwards * 0.45 * swerve, tilt + backwards * 20 * swerve
        lift = actor.altitude * (1 + 0.15 * math.sin(self.clock * 4)) * self.camera.square
        fighting = actor.fate is Fate.FIGHTING
        ghostly = max(s.ghostly for s in styles_of(actor)) if fighting and actor.conditions else 0
        draw = self._miniature(screen, actor, pose, lift or hop_height(motion) * square)
        for dx, dy in reversed(_MIRROR_IMAGE_OFFSETS[: actor.images * fighting]):
            draw(self.camera.pixel((x + dx, y + dy)), fade=max(0.5, ghostly))
        draw(
            self.camera.pixel((x, y)),
            facing=actor.facing if fighting and not actor.helpless else None,
            tilt=tilt,
            flash=max(0, 2 * motion.flinch - 1),
            fade=1 - motion.vanish if actor.fate is Fate.FLED else ghostly,
        )
        if actor.conditions:
            draw_worn(screen, self.camera, actor, self._height(actor))

    def _height(self, actor: Actor) -> float:
        pixels = self.miniatures.height(actor.outfit, self.camera.figure_square, actor.span)
        return pixels / self.camera.square

    def _draw_badges(self, screen: pygame.Surface, actor: Actor) -> None:
        square, (x, y) = self.camera.square, actor.feet
        height = self._height(actor)
        head = y - height - actor.altitude
        if actor.fate is Fate.SURRENDERED:
            self._blit(screen, icons.from_svg(_FLAG, 26, 32, square / 64), (x + 0.45, head + 0.05))
        if actor.fate is not Fate.FIGHTING:
            return
        if actor.pips and actor.pips.prepared:
            sign, scale = (x + (0.45 if actor.looks_left else -0.45), head + 0.2), max(0.6, square / 64)
            self._blit(screen, icons.from_svg(_PREPARED_BADGE, 32, 32, scale), sign)
            self._blit(screen, icons.icon(actor.profile.build.advantage, INK, round(19 * scale)), sign)
        if actor.name in self.stage.goal_figures:
            draw_goals.draw_sign(screen, self.camera, self.stage, actor, head)
        draw_badges(screen, self.camera, actor, height, self.clock)
        if actor.nerve is not Nerve.STEADY and not actor.helpless:
            mark = "!!" if actor.nerve is Nerve.FLEEING else "!"
            at, size = self.camera.pixel((x + 0.38, head + 0.25)), round(max(12, round(square * 0.34)) * 1.3)
            text_rendering.draw(screen, mark, at, size, GOLD, "Black", 0.5, INK)
        if actor.casting:
            hand = x + (-0.5 if actor.looks_left else 0.5), y - 1.05
            fade = 0.25 + 0.15 * math.sin(self.clock * 5)
            self._blit(screen, icons.glow(ARCANE, round(square * 0.5)), hand, fade)
            for px, py in ngon(*hand, 0.36, 5, 0.28, self.clock * 2):
                self._blit(screen, icons.star(ARCANE, round(square * 0.18)), (px, py))
