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
from game.window.art.miniatures.counters import is_counter
from game.window.art.miniatures.figure_on_base import FigureOnBase
from game.window.art.miniatures.outfit import Outfit, Pose
from game.window.art.miniatures.outfit_data import costume
from game.window.art.miniatures.paint import FigureJob, PortraitJob
from game.window.art.miniatures.sizes import extent, growth
from game.window.art.miniatures.sprite import Sprite
from game.window.art.miniatures.upright_sprites import UprightSprites
from game.window.frame_requests import request_frame

FRAME_SECONDS = 1 / 60
SPARE_SECONDS = 0.001  # of each frame, for making stand-ins and replacing them
FIRST_SECONDS = 0.008  # the same, for replacing a sketch, as on a new screen
MAX_PIXELS = 12_000_000
MAX_CHIPS = 512
PORTRAIT = 40  # radius; one painting, scaled down, serves for chips of every smaller size


class _Quality(Enum):
    SKETCH = auto()  # nothing like it has been painted yet
    BORROWED = auto()  # another size or the standing figure, when there is no time
    ROUGH = auto()  # made from the painting of another pose or size
    FINE = auto()


class _CacheKey(NamedTuple):
    outfit: Outfit
    pose: Pose
    square: int
    span: int
    side: int
    flip: bool
    painted_at: int  # the size of square that it is painted for, and then scaled from

    @property
    def job(self) -> FigureJob:
        return FigureJob(self.outfit, self.pose, _grown(self.painted_at, self.span))

    @property
    def any_size(self) -> "_CacheKey":
        return self._replace(square=0, painted_at=0)


class _CacheEntry(NamedTuple):
    based: FigureOnBase
    finish: _Quality


class MiniatureRenderer:
    def __init__(self, image_cache: ImageCache, clock: Callable[[], float] = time.perf_counter) -> None:
        self._image_cache = image_cache
        self._clock = clock
        self._entries: OrderedDict[_CacheKey, _CacheEntry] = OrderedDict()  # least recently drawn first
        self._pixels = 0
        self._last_painted: dict[tuple[Outfit, Pose], FigureJob] = {}  # at whatever size
        self._last_made: dict[_CacheKey, _CacheKey] = {}  # by `any_size`
        self._frame_began = self._spent = 0.0
        self._frame = image_cache.frame
        self.blanks = 0  # chips handed out before their portraits were ready
        self.missed: set[PortraitJob] = set()  # those portraits, until a caller clears the set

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
        painted_at: int = 0,
    ) -> None:
        """Shadow, base and figure.

        `facing` counts eighths of a turn clockwise from east, and `flip` makes the figure look left.
        `lift` is in pixels and `tilt` in degrees clockwise; `flash` and `fade` run from 0 to 1.
        A figure whose size changes can be scaled down from one painting, for a square of `painted_at`.
        """
        based = self._based_figure(_CacheKey(outfit, pose, square, span, side, flip, painted_at or square))
        based.draw(screen, feet, lift, tilt, flash, fade)
        if facing is not None and based.base_width:
            # Over the figure, which would otherwise hide a pointer to the north.
            bases.pointer(based.base_width, facing % 8).draw(screen, feet[0], feet[1] - lift, fade)

    def upright_sprites(
        self,
        outfit: Outfit,
        square: int,
        side: int,
        pose: Pose,
        flip: bool,
        facing: int | None,
        span: int,
        painted_at: int,
    ) -> UprightSprites:
        """What `draw` would show, with no tilt, flash or fade."""
        key = _CacheKey(outfit, pose, square, span, side, flip, painted_at)
        based = self._based_figure(key)
        width, fine = based.base_width, self._entries[key].finish is _Quality.FINE
        pointer = [bases.pointer(width, facing % 8)] if facing is not None and width else []
        return UprightSprites(based, pointer, None if fine else lambda: self._based_figure(key) is not based)

    def is_painted(self, outfit: Outfit, square: int, pose: Pose = Pose.STAND) -> bool:
        """Whether `draw` would show the finished figure. If not, the figure is requested."""
        return self._image_cache.get(FigureJob(outfit, pose, square)) is not None

    def any_painted(self, jobs: Iterable[FigureJob | PortraitJob]) -> bool:
        """Requests every job that is not yet painted."""
        pictures = [self._image_cache.get(job) for job in jobs]
        return any(pictures)

    def height(self, outfit: Outfit, square: int, span: int = 1) -> int:
        """Pixels from the feet to the top of the head or hat."""
        return round(extent(outfit, span).to_hat * square)

    def portrait(self, outfit: Outfit, radius: int) -> pygame.Surface:
        """Head and shoulders, at this radius or a larger one. It is a sketch until it is painted."""
        return self._image_cache.get_or_coarse(_portrait_job(outfit, radius))

    def has_portrait(self, outfit: Outfit, radius: int) -> bool:
        """Whether `portrait` would give the painting. If not, it is requested."""
        return self._image_cache.get(_portrait_job(outfit, radius)) is not None

    def chip(self, outfit: Outfit | None, radius: int, side: int) -> pygame.Surface:
        """A portrait token, or a dark one if there is no outfit. Copy it to change it."""
        if outfit is None:
            return _dark_chip(side, radius)
        job = _portrait_job(outfit, radius)
        if not (portrait := self._image_cache.get(job)):
            self.blanks += 1
            self.missed.add(job)
            portrait = self._image_cache.get_or_coarse(job)
        # Opposing sides look at each other.
        return _chip(portrait, radius, side, side % 2 == 1 and not is_counter(outfit))

    def _based_figure(self, key: _CacheKey) -> FigureOnBase:
        entry = self._entries.get(key)
        if entry:
            self._entries.move_to_end(key)
            if entry.finish is _Quality.FINE:
                return entry.based

        painting = self._image_cache.get(key.job)
        if entry and not painting and entry.finish is not _Quality.BORROWED:
            return entry.based
        began = self._clock()
        if self._frame != self._image_cache.frame or began - self._frame_began > FRAME_SECONDS:
            self._frame, self._frame_began, self._spent = self._image_cache.frame, began, 0
        spare = FIRST_SECONDS if entry and entry.finish is _Quality.SKETCH else SPARE_SECONDS
        if self._image_cache.background and self._spent > spare and (entry := entry or self._borrow(key)):
            request_frame()
            return entry.based

        if painting:
            self._last_painted[key.outfit, key.pose] = key.job
            based = self._keep(key, _resized(painting, key.job, key), _Quality.FINE)
        else:
            based = self._keep(key, *self._rough(key))
        self._spent += self._clock() - began
        return based

    def _rough(self, key: _CacheKey) -> tuple[Sprite, _Quality]:
        """The nearest thing that is already painted, or else a sketch."""
        for pose in _similar_poses(key.pose):
            job = self._last_painted.get((key.outfit, pose))
            if job and (painting := self._image_cache.peek(job)):
                return _resized(painting, job, key), _Quality.ROUGH
        return replace(key.job, square=_grown(key.square, key.span)).sketch(), _Quality.SKETCH

    def _borrow(self, key: _CacheKey) -> _CacheEntry | None:
        """With no time to make anything, take the figure as it was last shown, in a similar pose."""
        for pose in _similar_poses(key.pose):
            other = self._last_made.get(key.any_size._replace(pose=pose))
            if other and (lent := self._entries.get(other)):
                entry = _CacheEntry(lent.based.stretched(key.square / other.square), _Quality.BORROWED)
                self._store(key, entry)
                return entry
        return None

    def _keep(self, key: _CacheKey, figure: Sprite, finish: _Quality) -> FigureOnBase:
        width = 0 if key.pose is Pose.DOWN else _base_width(key.outfit, key.square, key.span)
        flip = key.flip and not is_counter(key.outfit)
        based = FigureOnBase(figure.flipped() if flip else figure, key.side, width)
        self._store(key, _CacheEntry(based, finish))
        self._last_made[key.any_size] = key
        return based

    def _store(self, key: _CacheKey, entry: _CacheEntry) -> None:
        if key in self._entries:
            self._pixels -= _area(self._entries[key])
        self._entries[key] = entry
        self._pixels += _area(entry)
        while self._pixels > MAX_PIXELS:
            self._pixels -= _area(self._entries.popitem(last=False)[1])


@functools.lru_cache(1024)
def _portrait_job(outfit: Outfit, radius: int) -> PortraitJob:
    """A portrait shows no weapon, so a change of weapon needs no new one."""
    return PortraitJob(replace(outfit, weapon=None), PORTRAIT * max(1, math.ceil(radius / PORTRAIT)))


def _resized(painting: pygame.Surface, job: FigureJob, key: _CacheKey) -> Sprite:
    sprite, square = Sprite.unframed(painting), _grown(key.square, key.span)
    return sprite if square == job.square else sprite.scaled(square / job.square)


def _similar_poses(pose: Pose) -> tuple[Pose, ...]:
    """The poses that can briefly replace this one, best first. The dead must not stand up."""
    return (pose,) if pose is Pose.DOWN else (pose, Pose.STAND)


def _area(entry: _CacheEntry) -> int:
    return math.prod(entry.based.still.picture.size)


def _grown(square: int, span: int) -> int:
    return round(square * growth(span))


@functools.lru_cache(4096)
def _base_width(outfit: Outfit, square: int, span: int) -> int:
    """Big figures overhang their square a little, but small ones do not get smaller bases."""
    return round(square * max(1, 0.92 * span, 0.92 * costume(outfit).unit.size))


@functools.lru_cache(MAX_CHIPS)
def _chip(portrait: pygame.Surface, radius: int, side: int, flip: bool) -> pygame.Surface:
    face = pygame.transform.smoothscale(portrait, (2 * radius, 2 * radius))
    return bases.chip(side, radius, pygame.transform.flip(face, flip, False))


@functools.lru_cache(64)
def _dark_chip(side: int, radius: int) -> pygame.Surface:
    return bases.chip(side, radius, None)
