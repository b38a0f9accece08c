"""Drawing the stage: the fallen, the figures from back to front, their pips, and then what flies."""

import math
from functools import lru_cache
from random import Random

import esper
import pygame

from game.battle.components import Fate, Nerve
from game.window.painting.brush import ARCANE, CREAM, GOLD, INK, SKY, Point, mix, ngon, oval, path, poly
from game.window.painting.miniatures import Miniatures, Pose
from game.window.painting.miniatures.sides import LIVERIES
from game.window.stage.camera import Camera
from game.window.stage.components import Actor, Flight, Life, Lightning, Missile, Motion, Spark, Wash, Words
from game.window.stage.stage import Stage
from game.window.ui import lettering, ornaments

# Drawn for a square of 64.
_CIRCLE = (
    path(oval(58, 31, 54, 28), ARCANE, a=0.25)
    + path(oval(58, 31, 54, 28), line="#6a3fb8", w=2)
    + path(oval(58, 31, 41, 20), line="#6a3fb8")
    + "".join(path(poly(ngon(x, y, 3.5, 4, 2.5)), "#6a3fb8") for x, y in ngon(58, 31, 47.5, 18, 24))
)
_WARD = path(oval(38, 52, 35, 49), SKY, a=0.18) + path(oval(38, 52, 35, 49), line="#e8f4ff", w=1.8, a=0.85)
_FLAG = path("M3 30V3", line=INK, w=2.4) + path("M3 3q6-3 10 0t10 0v13q-6 3-10 0t-10 0z", "#ffffff", INK, 1.4)
_HOP = 0.1  # squares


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
        fighting = [actor for actor in actors if actor.fate is Fate.FIGHTING]
        with self.stage.world:
            for _, (life, wash) in esper.get_components(Life, Wash):
                self.camera.tint(screen, wash.squares, wash.colour, round(0.45 * (1 - life.spent), 1))
            for actor in fighting:
                if actor.casting:
                    self._put(
                        screen, ornaments.drawing(_CIRCLE, 116, 62, self.camera.square / 64), actor.feet
                    )
            for actor in actors:
                self._figure(screen, actor, motions[actor.name])
            taken = {actor.at for actor in fighting}
            for actor in actors:
                self._badges(screen, actor, hidden=(actor.at[0], actor.at[1] + 1) in taken)
            self._flourishes(screen)

    def _put(self, screen: pygame.Surface, picture: pygame.Surface, at: Point, fade: float = 0) -> None:
        picture.set_alpha(round(255 * (1 - fade)))
        screen.blit(picture, picture.get_rect(center=self.camera.pixel(at)))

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
        self.miniatures.draw(
            screen,
            actor.outfit,
            self.camera.pixel((x, y)),
            square,
            side=actor.livery,
            pose=pose,
            flip=actor.looks_left,
            facing=actor.facing if actor.fate is Fate.FIGHTING and not actor.helpless else None,
            lift=_HOP * square * abs(math.sin(math.pi * motion.walked)) if motion.route else 0,
            tilt=tilt,
            flash=max(0, 2 * motion.flinch - 1),
            fade=1 - motion.vanish if actor.fate is Fate.FLED else 0,
            span=actor.span,
        )

    def _badges(self, screen: pygame.Surface, actor: Actor, hidden: bool) -> None:
        """Where another figure stands in front, its pips are moved out to the side."""
        square, (x, y) = self.camera.square, actor.feet
        head = y - self.miniatures.height(actor.outfit, self.camera.figure_square, actor.span) / square
        if actor.fate is Fate.SURRENDERED:
            self._put(screen, ornaments.drawing(_FLAG, 26, 32, square / 64), (x + 0.45, head + 0.05))
        if actor.fate is not Fate.FIGHTING:
            return
        rim = mix(LIVERIES[actor.livery].colour, INK, 0.25)
        bar = ornaments.pips(actor.hp, actor.full, round(square * 0.8), max(5, round(square / 7.5)), rim)
        self._put(screen, bar, (x + (1.2 * actor.nudge if hidden else 0), y + 0.2 + 0.1 * actor.span))
        size = max(12, round(square * 0.34))
        if actor.helpless:
            for i in range(3):
                t = (self.clock * 0.5 + i / 3) % 1
                at = self.camera.pixel((x + 0.15 + 0.35 * t, y - 0.8 - 0.6 * t))
                lettering.write(screen, "z", at, size, CREAM, "Black", 0.5, INK, t**3)
        elif actor.nerve is not Nerve.STEADY:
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
        if "shielded" in actor.conditions:
            self._put(screen, ornaments.drawing(_WARD, 76, 104, square / 64), (x, y - 0.6))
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

    def _flourishes(self, screen: pygame.Surface) -> None:
        square = self.camera.square
        for _, (life, flight, spark) in esper.get_components(Life, Flight, Spark):
            t = life.spent
            if spark.starry:
                picture = ornaments.star(spark.colour, max(4, round(square * spark.size)))
            else:  # its sizes go in steps, so that few pictures are needed
                size = spark.size * (1 if spark.steady else min(1, 0.4 + 2 * t))
                picture = ornaments.glow(spark.colour, max(2, round(math.ceil(size * 6) / 6 * square)))
            self._put(
                screen,
                picture,
                flight.at(t if spark.steady else 1 - (1 - t) ** 2),
                0 if spark.steady else t**2,
            )
        for _, (life, flight, missile) in esper.get_components(Life, Flight, Missile):
            (x0, y0), (x1, y1) = flight.at(life.spent - 0.02), flight.at(life.spent)
            angle = life.age * 1400 if missile.kind == "blade" else math.degrees(math.atan2(y0 - y1, x1 - x0))
            self._put(screen, pygame.transform.rotozoom(_missile(missile.kind, square), angle, 1), (x1, y1))
        for _, (life, bolt) in esper.get_components(Life, Lightning):
            self._lightning(screen, bolt, life)
        for _, (life, flight, words) in esper.get_components(Life, Flight, Words):
            size = max(round(square * 0.66), 24) if words.big else max(round(square * 0.33), 16)
            face: lettering.Face = "Black" if words.big else "BoldItalic"
            at = self.camera.pixel(flight.at(life.spent))
            lettering.write(screen, words.text, at, size, words.colour, face, 0.5, "#2a0c08", life.spent**5)

    def _lightning(self, screen: pygame.Surface, bolt: Lightning, life: Life) -> None:
        chance, line = Random(int(life.age * 20)), Flight(bolt.start, bolt.end)
        kinks = 2 + round(2 * math.dist(bolt.start, bolt.end))
        places = (line.at(i / kinks) for i in range(kinks + 1))
        points = [
            self.camera.pixel((x + chance.uniform(-0.2, 0.2), y + chance.uniform(-0.6, 0.1)))
            for x, y in places
        ]
        for colour, thickness in (("#2f54c4", 0.2), (SKY, 0.13), ("#ffffff", 0.06)):
            pygame.draw.lines(
                screen,
                colour,
                False,
                points,
                max(1, round(self.camera.square * thickness * (1.2 - life.spent))),
            )


def _pose(actor: Actor, motion: Motion) -> Pose:
    if actor.fate is Fate.DOWN:
        return Pose.HURT if motion.topple else Pose.DOWN
    if actor.fate is Fate.SURRENDERED:
        return Pose.SURRENDER
    if motion.gesture:
        return motion.gesture[0][0]
    if motion.flinch:
        return Pose.HURT
    if actor.helpless:
        return Pose.ASLEEP
    if motion.route or actor.charging:
        return Pose.RUN
    if actor.casting:
        return Pose.CAST
    return Pose.STAND if actor.nerve is Nerve.STEADY else Pose.COWER


@lru_cache(maxsize=16)
def _missile(kind: str, square: int) -> pygame.Surface:
    if kind == "stone":
        body = path("M10 7h18", line=CREAM, w=3, a=0.5) + path(oval(30, 7, 4.5), "#d9d6cb", INK, 1.4)
    elif kind == "blade":
        body = path("M10 7h10", line="#7f5433", w=4) + path("M19 3l16 4-16 4z", "#dfe6ea", INK, 1.3)
    else:
        tail = 12 if kind == "bolt" else 2
        body = path(f"M{tail} 7H38", line=INK, w=2.6) + path("M36 3l8 4-8 4z", "#f0f4f5", INK, 1.2)
        body += path(f"M{tail + 9} 7l-4-5h-5l3 5-3 5h5z", CREAM, INK, 1)
    return ornaments.drawing(body, 46, 14, square / 64)
