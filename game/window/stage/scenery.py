"""Drawing the stage: zones, the fallen, the figures from back to front, their marks, and then what flies."""

import math
from functools import partial

import pygame

from game.battle.components import Fate, Nerve
from game.window.painting.brush import ARCANE, CREAM, GOLD, INK, Point, mix, ngon, oval, path, poly
from game.window.painting.miniatures import Miniatures, Pose
from game.window.painting.miniatures.sides import LIVERIES
from game.window.stage import fireworks, goals, marks, throws, zones
from game.window.stage.camera import Camera
from game.window.stage.components import Actor, Motion, Seen
from game.window.stage.glyphs import put
from game.window.stage.stage import Stage
from game.window.ui import lettering, ornaments

# Drawn for a square of 64.
_CIRCLE = (
    path(oval(58, 31, 54, 28), ARCANE, a=0.25)
    + path(oval(58, 31, 54, 28), line="#6a3fb8", w=2)
    + path(oval(58, 31, 41, 20), line="#6a3fb8")
    + "".join(path(poly(ngon(x, y, 3.5, 4, 2.5)), "#6a3fb8") for x, y in ngon(58, 31, 47.5, 18, 24))
)
_FLAG = path("M3 30V3", line=INK, w=2.4) + path("M3 3q6-3 10 0t10 0v13q-6 3-10 0t-10 0z", "#ffffff", INK, 1.4)
_READY = path(oval(48, 27, 42, 22), GOLD, a=0.45) + path(oval(48, 27, 42, 22), line="#b5541a", w=4)
_SIGN = path(oval(16, 16, 14), GOLD, INK, 2)
_HOP = 0.1  # squares
_DOUBLES = ((-0.5, -0.1), (0.5, -0.1), (-0.27, -0.36), (0.27, -0.36))  # where mirror images stand


class Scenery:
    def __init__(self, stage: Stage, camera: Camera, miniatures: Miniatures) -> None:
        self.stage, self.camera, self.miniatures = stage, camera, miniatures
        self.clock = 0.0  # idle motion keeps its own time, whatever the speed of play

    def draw(self, screen: pygame.Surface) -> None:
        seen = self.camera.viewport.inflate(4 * self.camera.square, 5 * self.camera.square)
        motions = self.stage.motions
        actors = [
            actor
            for actor in self.stage.actors.values()
            if (actor.fate is not Fate.FLED or motions[actor.name].vanish)
            and seen.collidepoint(self.camera.pixel(actor.feet))
        ]
        actors.sort(
            key=lambda actor: (actor.fate is not Fate.DOWN or motions[actor.name].topple > 0, actor.feet[1])
        )
        for actor in actors:
            if actor.seen is Seen.LAST:
                self._ghost(screen, actor)
        actors = [actor for actor in actors if actor.in_sight]
        fighting = [actor for actor in actors if actor.fate is Fate.FIGHTING]
        with self.stage.world:
            zones.draw(screen, self.camera, self.clock)
            fireworks.draw_motes(screen, self.camera, flat=True)
            for actor in fighting:
                marks.draw_under(screen, self.camera, actor)
                if actor.pips and actor.pips.prepared:
                    ring = ornaments.drawing(_READY, 96, 54, self.camera.square / 64 * actor.span)
                    self._put(screen, ring, actor.feet, 0.15 + 0.15 * math.sin(self.clock * 5))
                if actor.casting:
                    self._put(
                        screen, ornaments.drawing(_CIRCLE, 116, 62, self.camera.square / 64), actor.feet
                    )
            for actor in actors:
                self._figure(screen, actor, motions[actor.name])
            taken = {actor.at for actor in fighting}
            for actor in actors:
                self._badges(screen, actor, hidden=(actor.at[0], actor.at[1] + 1) in taken)
            throws.draw(screen, self.camera)
            fireworks.draw_flying(screen, self.camera)

    def _put(self, screen: pygame.Surface, picture: pygame.Surface, at: Point, fade: float = 0) -> None:
        put(screen, picture, self.camera.pixel(at), fade)

    def _ghost(self, screen: pygame.Surface, actor: Actor) -> None:
        """Where a foe was last seen."""
        camera, (x, y) = self.camera, actor.feet
        still = {Fate.DOWN: Pose.DOWN, Fate.SURRENDERED: Pose.SURRENDER}.get(actor.fate, Pose.STAND)
        self.miniatures.draw(
            screen,
            actor.outfit,
            camera.pixel((x, y)),
            camera.figure_square,
            side=actor.livery,
            pose=still,
            flip=actor.looks_left,
            span=actor.span,
            fade=0.55,
        )
        if actor.fate is Fate.FIGHTING:
            size = max(14, round(camera.square * 0.6))
            lettering.write(screen, "?", camera.pixel((x, y - 0.35)), size, CREAM, "Black", 0.5, INK)

    def _figure(self, screen: pygame.Surface, actor: Actor, motion: Motion) -> None:
        square, pose, (x, y) = self.camera.figure_square, _pose(actor, motion), actor.feet
        backwards = 1 if actor.looks_left else -1
        tilt = backwards * (
            12 * math.sin(math.pi * motion.flinch) + (84 * (1 - motion.topple) ** 2 if motion.topple else 0)
        )
        if pose is Pose.STRIKE:
            x, y = x + motion.lunge[0], y + motion.lunge[1]
        elif pose is Pose.COWER:
            x += 0.02 * math.sin(self.clock * 38)
        if motion.dodge:
            swerve = math.sin(math.pi * motion.dodge)
            x, tilt = x + backwards * 0.45 * swerve, tilt + backwards * 20 * swerve
        lift = actor.altitude * (1 + 0.15 * math.sin(self.clock * 4)) * self.camera.square
        if motion.route and not actor.altitude:
            lift = _HOP * square * abs(math.sin(math.pi * motion.walked))
        fighting = actor.fate is Fate.FIGHTING
        ghostly = max((mark.ghostly for mark in marks.of(actor)), default=0)
        draw = partial(
            self.miniatures.draw,
            screen,
            actor.outfit,
            square=square,
            side=actor.livery,
            pose=pose,
            flip=actor.looks_left,
            lift=lift,
            span=actor.span,
        )
        for dx, dy in reversed(_DOUBLES[: actor.images * fighting]):
            draw(self.camera.pixel((x + dx, y + dy)), fade=max(0.5, ghostly))
        draw(
            self.camera.pixel((x, y)),
            facing=actor.facing if fighting and not actor.helpless else None,
            tilt=tilt,
            flash=max(0, 2 * motion.flinch - 1),
            fade=1 - motion.vanish if actor.fate is Fate.FLED else ghostly,
        )
        if actor.conditions:
            marks.draw_worn(screen, self.camera, actor, self._height(actor))

    def _height(self, actor: Actor) -> float:
        return (
            self.miniatures.height(actor.outfit, self.camera.figure_square, actor.span) / self.camera.square
        )

    def _badges(self, screen: pygame.Surface, actor: Actor, hidden: bool) -> None:
        """Where another figure stands in front, its pips are moved out to the side."""
        square, (x, y) = self.camera.square, actor.feet
        height = self._height(actor)
        head = y - height - actor.altitude
        if actor.fate is Fate.SURRENDERED:
            self._put(screen, ornaments.drawing(_FLAG, 26, 32, square / 64), (x + 0.45, head + 0.05))
        if actor.fate is not Fate.FIGHTING:
            return
        rim = mix(LIVERIES[actor.livery].colour, INK, 0.25)
        bar = ornaments.pips(actor.hp, actor.full, round(square * 0.8), max(5, round(square / 7.5)), rim)
        self._put(screen, bar, (x + (1.2 * actor.nudge if hidden else 0), y + 0.2 + 0.1 * actor.span))
        if actor.pips and actor.numbers:
            self._put(
                screen,
                pips_of(actor, max(0.5, square / 80)),
                (x + 1.2 * actor.nudge * hidden, y + 0.42 + 0.1 * actor.span),
            )
            if actor.pips.prepared:
                sign, scale = (x + (0.45 if actor.looks_left else -0.45), head + 0.2), max(0.6, square / 64)
                self._put(screen, ornaments.drawing(_SIGN, 32, 32, scale), sign)
                self._put(screen, ornaments.icon(actor.profile.build.advantage, INK, round(19 * scale)), sign)
        size = max(12, round(square * 0.34))
        if actor.name in self.stage.named:
            goals.draw_sign(screen, self.camera, self.stage, actor, head)
        marks.draw_badges(screen, self.camera, actor, height, self.clock)
        if actor.nerve is not Nerve.STEADY and not actor.helpless:
            mark = "!!" if actor.nerve is Nerve.FLEEING else "!"
            lettering.write(
                screen,
                mark,
                self.camera.pixel((x + 0.38, head + 0.25)),
                round(size * 1.3),
                GOLD,
                "Black",
                0.5,
                INK,
            )
        if actor.casting:
            hand = x + (-0.5 if actor.looks_left else 0.5), y - 1.05
            self._put(
                screen,
                ornaments.glow(ARCANE, round(square * 0.5)),
                hand,
                0.25 + 0.15 * math.sin(self.clock * 5),
            )
            for px, py in ngon(*hand, 0.36, 5, 0.28, self.clock * 2):
                self._put(screen, ornaments.star(ARCANE, round(square * 0.18)), (px, py))


def pips_of(actor: Actor, scale: float) -> pygame.Surface:
    pips, full = actor.pips, actor.numbers
    assert pips and full
    return ornaments.allowance((pips.attacks, full.attacks), (pips.defences, full.defences), scale)


def _pose(actor: Actor, motion: Motion) -> Pose:
    if actor.fate is Fate.DOWN:
        return Pose.HURT if motion.topple else Pose.DOWN
    if actor.fate is Fate.SURRENDERED:
        return Pose.SURRENDER
    if motion.gesture:
        return motion.gesture[0][0]
    if motion.flinch:
        return Pose.HURT
    imposed = next((mark.pose for mark in marks.of(actor) if mark.pose), None)
    if actor.helpless:
        return imposed or Pose.STAND
    if motion.route or actor.charging or actor.flying:
        return Pose.RUN
    if actor.casting:
        return Pose.CAST
    if actor.pips and actor.pips.prepared:
        bow = actor.profile.weapon(actor.weapon).ranges
        return Pose.WIND_UP if actor.profile.build.advantage == "charge" else Pose.AIM if bow else Pose.CAST
    return imposed or (Pose.STAND if actor.nerve is Nerve.STEADY else Pose.COWER)
