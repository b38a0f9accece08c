"""Draws the miniatures without ever waiting for one to be painted."""

import functools
import math
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

import pygame

from game.window.art.brush import Point
from game.window.art.image_cache import ImageCache
from game.window.art.miniatures import bases
from game.window.art.miniatures.figure_on_base import Standee
from game.window.art.miniatures.outfit import Outfit, Pose
from game.window.art.miniatures.outfit_data import costume
from game.window.art.miniatures.paint import Figure, Portrait
from game.window.art.miniatures.paper_doll import layers
from game.window.art.miniatures.parts import SQUARE
from game.window.art.miniatures.sprite import Sprite
from game.window.art.miniatures.upright_sprites import Cutout

FRAME_SECONDS = 1 / 60
SPARE_SECONDS = 0.001  # of each frame, for making stand-ins and replacing them
KEPT_PIXELS = 12_000_000
KEPT_CHIPS = 512
PORTRAIT = 40  # radius; one painting, scaled down, serves for chips of every smaller size
GROWTH = 0.3  # a figure grows by this much for each further square that it spans


class _Finish(Enum):
    BORROWED = auto()  # a pawn or the standing figure, for want of time
    ROUGH = auto()  # a sketch, another pose, or another size scaled
    FINE = auto()


class _Key(NamedTuple):
    outfit: Outfit
    pose: Pose
    square: int
    span: int
    side: int
    flip: bool

    @property
    def job(self) -> Figure:
        return Figure(self.outfit, self.pose, _grown(self.square, self.span))


class _Entry(NamedTuple):
    standee: Standee
    finish: _Finish


class Miniatures:
    def __init__(self, studio: ImageCache, clock: Callable[[], float] = time.perf_counter) -> None:
        self._studio = studio
        self._clock = clock
        self._entries: OrderedDict[_Key, _Entry] = OrderedDict()  # least recently drawn first
        self._pixels = 0
        self._last_painted: dict[tuple[Outfit, Pose], Figure] = {}  # at whatever size
        self._chips: dict[tuple[Outfit, int, int], pygame.Surface] = {}
        self._frame_began = self._spent = 0.0
        self._frame = studio.frame
        self.blanks = 0  # chips handed out before their portraits were ready
        self.missed: set[Portrait] = set()  # those portraits, since somebody last emptied this

    def draw(
        self,
        screen: pygame.Surface,
        outfit: Outfit,
        feet: Point,
        square: int,
        *,
        side: int,
        pose: Pose = Pose.STAND,
        flip: bool = False,
        facing: int | None = None,
        lift: float = 0,
        tilt: float = 0,
        flash: float = 0,
        fade: float = 0,
        span: int = 1,
    ) -> None:
        """Shadow, base and figure.

        `facing` counts eighths of a turn clockwise from east, and `flip` makes the figure look left.
        `lift` is in pixels and `tilt` in degrees clockwise; `flash` and `fade` run from 0 to 1.
        """
        standee = self._standee(_Key(outfit, pose, square, span, side, flip))
        standee.draw(screen, feet, lift, tilt, flash, fade)
        if facing is not None and standee.base_width:
            # Over the figure, which would otherwise hide a pointer to the north.
            bases.pointer(standee.base_width, facing % 8).draw(screen, feet[0], feet[1] - lift, fade)

    def cutout(
        self, outfit: Outfit, square: int, side: int, pose: Pose, flip: bool, facing: int | None, span: int
    ) -> Cutout:
        """What `draw` would put down, with no tilt, flash or fade."""
        key = _Key(outfit, pose, square, span, side, flip)
        standee = self._standee(key)
        width, fine = standee.base_width, self._entries[key].finish is _Finish.FINE
        pointer = [bases.pointer(width, facing % 8)] if facing is not None and width else []
        return Cutout(standee, pointer, None if fine else lambda: self._standee(key) is not standee)

    def prepare(self, outfit: Outfit, square: int, side: int, span: int = 1) -> None:
        """Have every pose painted when the studio has nothing better to do."""
        bases.base(side, _base_width(outfit, square, span))
        for pose in Pose:
            self._studio.get(Figure(outfit, pose, _grown(square, span)), urgent=False)

    def painted(self, outfit: Outfit, square: int, pose: Pose = Pose.STAND) -> bool:
        """Would `draw` show the finished figure? If not, it is ordered."""
        return self._studio.get(Figure(outfit, pose, square)) is not None

    def any_painted(self, jobs: Iterable[Figure | Portrait]) -> bool:
        """The rest are kept on order."""
        pictures = [self._studio.get(job) for job in jobs]
        return any(pictures)

    def height(self, outfit: Outfit, square: int, span: int = 1) -> int:
        """Pixels from the feet to the top of the head or hat."""
        return round(_stature(outfit) * _grown(square, span))

    def chip(self, outfit: Outfit | None, radius: int, side: int) -> pygame.Surface:
        """A portrait token, blank until it is painted; dark if there is no outfit. Copy it to change it."""
        if outfit is None:
            return _blank_chip(side, radius, dark=True)
        outfit = _unarmed(outfit)  # a portrait shows none, so a change of weapon needs no new one
        key = (outfit, radius, side)
        if key not in self._chips:
            job = Portrait(outfit, PORTRAIT * math.ceil(radius / PORTRAIT))
            portrait = self._studio.get(job)
            if portrait is None:
                self.blanks += 1
                self.missed.add(job)
                return _blank_chip(side, radius, dark=False)
            if len(self._chips) >= KEPT_CHIPS:
                del self._chips[next(iter(self._chips))]
            portrait = pygame.transform.smoothscale(portrait, (2 * radius, 2 * radius))
            # Opposing sides look at each other.
            self._chips[key] = bases.chip(side, radius, pygame.transform.flip(portrait, side % 2 == 1, False))
        return self._chips[key]

    def _standee(self, key: _Key) -> Standee:
        entry = self._entries.get(key)
        if entry:
            self._entries.move_to_end(key)
            if entry.finish is _Finish.FINE:
                return entry.standee

        painting = self._studio.get(key.job)
        began = self._clock()
        if self._frame != self._studio.frame or began - self._frame_began > FRAME_SECONDS:
            self._frame, self._frame_began, self._spent = self._studio.frame, began, 0
        hurried = self._spent > SPARE_SECONDS or (not painting and self._studio.late)
        if entry and (hurried or (entry.finish is _Finish.ROUGH and not painting)):
            return entry.standee

        if painting:
            self._last_painted[key.outfit, key.pose] = key.job
            standee = self._keep(key, Sprite.unframed(painting), _Finish.FINE)
        elif hurried:
            standee = self._keep_cheapest(key)
        else:
            standee = self._keep(key, self._rough(key.job), _Finish.ROUGH)
        self._spent += self._clock() - began
        return standee

    def _rough(self, wanted: Figure) -> Sprite:
        """The nearest thing that is already painted, or else a sketch."""
        for pose in _likenesses(wanted.pose):
            job = self._last_painted.get((wanted.outfit, pose))
            if job and (painting := self._studio.peek(job)):
                return Sprite.unframed(painting).scaled(wanted.square / job.square)
        return wanted.sketch()

    def _keep_cheapest(self, key: _Key) -> Standee:
        """With no time to make anything, borrow the standing figure or use the side's pawn."""
        standing = self._entries.get(key._replace(pose=_likenesses(key.pose)[-1]))
        width = _base_width(key.outfit, key.square, key.span)
        standee = standing.standee if standing else _pawn(key.side, width)
        self._store(key, _Entry(standee, _Finish.BORROWED))
        return standee

    def _keep(self, key: _Key, figure: Sprite, finish: _Finish) -> Standee:
        width = 0 if key.pose is Pose.DOWN else _base_width(key.outfit, key.square, key.span)
        standee = Standee(figure.flipped() if key.flip else figure, key.side, width)
        self._store(key, _Entry(standee, finish))
        return standee

    def _store(self, key: _Key, entry: _Entry) -> None:
        if key in self._entries:
            self._pixels -= _area(self._entries[key])
        self._entries[key] = entry
        self._pixels += _area(entry)
        while self._pixels > KEPT_PIXELS:
            self._pixels -= _area(self._entries.popitem(last=False)[1])


@functools.lru_cache(1024)
def _unarmed(outfit: Outfit) -> Outfit:
    return replace(outfit, weapon=None)


def _likenesses(pose: Pose) -> tuple[Pose, ...]:
    """The poses that can pass for this one for a moment, best first. The dead must not stand up."""
    return (pose,) if pose is Pose.DOWN else (pose, Pose.STAND)


def _area(entry: _Entry) -> int:
    width, height = entry.standee.still.picture.get_size()
    return width * height


def _grown(square: int, span: int) -> int:
    return round(square * (1 + GROWTH * (span - 1)))


@functools.lru_cache(4096)
def _base_width(outfit: Outfit, square: int, span: int) -> int:
    """Big figures overhang their square a little, but small ones do not get smaller bases."""
    return round(square * max(1, 0.92 * span, 0.92 * costume(outfit).unit.size))


@functools.lru_cache(1024)
def _stature(outfit: Outfit) -> float:
    """Height in squares."""
    head = [layer for layer in layers(outfit, Pose.STAND) if layer.slot in ("head", "hat")]
    return max((-layer.box(1).top for layer in head), default=SQUARE) * costume(outfit).unit.size / SQUARE


@functools.lru_cache(64)
def _pawn(side: int, width: int) -> Standee:
    return Standee(bases.pawn(side, width), side, width)


@functools.lru_cache(64)
def _blank_chip(side: int, radius: int, dark: bool) -> pygame.Surface:
    return bases.chip(side, radius, None, dark)
