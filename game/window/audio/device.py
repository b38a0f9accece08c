"""The sound device. It has a process of its own, since opening one can take seconds, or hang, or crash."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame

from game.window.audio.sounds import SOUNDS, takes_of
from game.window.audio.waves import RATE
from game.workers.process_setup import ChildProcess, Pipe

_VOICES = 16
_BUFFER = 1024  # samples
_MOST_UNANSWERED = 32  # orders, which is far fewer than would fill the pipe and block the window


class Play(NamedTuple):
    name: str
    take: int
    left: float
    right: float


class Volume(NamedTuple):
    gain: float


class Speaker:
    """Until it is ready, and for good if it fails, it takes no orders."""

    def __init__(self) -> None:
        self._child: ChildProcess | None = None
        self._unanswered = _MOST_UNANSWERED
        with contextlib.suppress(OSError):
            self._child = ChildProcess(_serve)

    def take(self, order: Play | Volume) -> bool:
        """It never waits. False if the order was dropped."""
        with contextlib.suppress(OSError, EOFError):
            while self._child and self._child.pipe.poll():
                self._unanswered -= self._child.pipe.recv()
            if self._child and self._unanswered < _MOST_UNANSWERED:
                self._child.pipe.send(order)
                self._unanswered += 1
                return True
        return False

    def close(self) -> None:
        if self._child:
            self._child.close()


@contextlib.contextmanager
def _unheard_complaints() -> Iterator[None]:
    """With no sound card, ALSA fills the terminal with what look like the game's errors."""
    if sys.platform != "linux":
        yield
        return
    errors = os.dup(2)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(errors, 2)
        os.close(errors)


class Mixer:
    def __init__(self) -> None:
        with _unheard_complaints():
            pygame.mixer.init(RATE, -16, 2, _BUFFER, allowedchanges=0)
        pygame.mixer.set_num_channels(_VOICES)
        self._takes: dict[str, list[pygame.mixer.Sound]] = {}
        self._gain = 0.0

    def make(self, name: str) -> list["pygame.mixer.Sound"]:
        if name not in self._takes:
            both_ears = (np.round(wave * 32767).astype(np.int16).repeat(2) for wave in takes_of(name))
            self._takes[name] = [pygame.mixer.Sound(buffer=each.tobytes()) for each in both_ears]
            for take in self._takes[name]:
                take.set_volume(self._gain)
        return self._takes[name]

    def obey(self, order: Play | Volume) -> None:
        if isinstance(order, Volume):  # of what is sounding already, too
            self._gain = order.gain
            for takes in self._takes.values():
                for take in takes:
                    take.set_volume(order.gain)
        elif channel := self.make(order.name)[order.take].play():
            channel.set_volume(order.left, order.right)


def _serve(pipe: Pipe) -> None:
    """It answers with how many more orders it has room for."""
    # A pygame that was built without its mixer raises NotImplementedError.
    with contextlib.suppress(pygame.error, NotImplementedError):
        mixer = Mixer()
        pipe.send(_MOST_UNANSWERED)
        unmade = list(reversed(SOUNDS))
        while True:
            while unmade and not pipe.poll():  # one that is wanted sooner is made then
                mixer.make(unmade.pop())
            mixer.obey(pipe.recv())
            pipe.send(1)
