"""The sound device, in a process of its own because opening it can take seconds, hang or crash."""

import contextlib
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame

from game.window.audio.loudness import takes_of
from game.window.audio.waves import RATE
from game.workers.process_setup import ChildProcess, Pipe

_VOICES = 16
_BUFFER = 1024  # samples
_MAX_IN_FLIGHT = 32  # commands: far fewer than would fill the pipe and block the window


class PlaySound(NamedTuple):
    name: str
    take: int
    left: float
    right: float


class SetVolume(NamedTuple):
    gain: float


class Suspend:
    """Close the device until the next sound. An open one is fed silence 43 times a second."""


SoundCommand = PlaySound | SetVolume | Suspend


class SoundDevice:
    """Drops commands until the device is ready, and for good if the device fails."""

    def __init__(self) -> None:
        self._child: ChildProcess | None = None
        self._in_flight = _MAX_IN_FLIGHT
        with contextlib.suppress(OSError):
            self._child = ChildProcess(_serve)

    def send(self, command: SoundCommand) -> bool:
        """Never waits. Returns False if the command was dropped."""
        with contextlib.suppress(OSError, EOFError):
            while self._child and self._child.pipe.poll():
                self._in_flight -= self._child.pipe.recv()
            if self._child and self._in_flight < _MAX_IN_FLIGHT:
                self._child.pipe.send(command)
                self._in_flight += 1
                return True
        return False

    def close(self) -> None:
        if self._child:
            self._child.close()


@contextlib.contextmanager
def _stderr_silenced() -> Iterator[None]:
    """With no sound card, ALSA fills the terminal with what look like the game's errors."""
    if sys.platform != "linux":
        yield
        return
    saved_stderr = os.dup(2)
    with Path(os.devnull).open("wb") as null:
        os.dup2(null.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved_stderr, 2)
        os.close(saved_stderr)


@cache
def _samples(name: str) -> list[bytes]:
    """Each take, as 16-bit stereo. A sound takes about 30 ms to make, so it is made when first played."""
    return [np.round(wave * 32767).astype(np.int16).repeat(2).tobytes() for wave in takes_of(name)]


class SdlPlayer:
    def __init__(self) -> None:
        self._takes: dict[str, list[pygame.mixer.Sound]] = {}
        self._gain = 0.0
        self._open()

    def _open(self) -> None:
        if not pygame.mixer.get_init():
            with _stderr_silenced():
                pygame.mixer.init(RATE, -16, 2, _BUFFER, allowedchanges=0)
            pygame.mixer.set_num_channels(_VOICES)

    def load(self, name: str) -> list["pygame.mixer.Sound"]:
        if name not in self._takes:
            self._open()
            self._takes[name] = [pygame.mixer.Sound(buffer=each) for each in _samples(name)]
            for take in self._takes[name]:
                take.set_volume(self._gain)
        return self._takes[name]

    def execute(self, command: SoundCommand) -> None:
        if isinstance(command, Suspend):
            self._takes.clear()  # a Sound does not outlive its mixer
            pygame.mixer.quit()
        elif isinstance(command, SetVolume):  # also applies to sounds that are already playing
            self._gain = command.gain
            for takes in self._takes.values():
                for take in takes:
                    take.set_volume(command.gain)
        elif channel := self.load(command.name)[command.take].play():
            channel.set_volume(command.left, command.right)


def _serve(pipe: Pipe) -> None:
    """Each reply is the number of further commands that there is room for."""
    # A pygame that was built without its mixer raises NotImplementedError.
    with contextlib.suppress(pygame.error, NotImplementedError):
        mixer = SdlPlayer()
        pipe.send(_MAX_IN_FLIGHT)
        while True:
            mixer.execute(pipe.recv())
            pipe.send(1)
