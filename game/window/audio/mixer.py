"""Decides which requested sounds are played, how loudly, and with what panning."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from game.window.audio.device import PlaySound, SetVolume, SoundDevice, Suspend
from game.window.audio.loudness import SOUNDS
from game.window.settings import Settings

VOLUME_SAMPLE = "chime"  # played when the volume changes
_RECENT_SECONDS = 0.45  # for which a sound counts as recent
_STEREO_WIDTH = 0.55  # how much of a sound at one edge of the screen is kept from the other ear
_MIN_GAIN = 1 / 128  # the lowest that SDL can play


class SoundMixer:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.device: SoundDevice | None = None
        self._enabled = False
        self._time, self._volume = 0.0, settings.volume
        self._gain: float | None = None  # as last sent to the device
        self._recent: deque[tuple[float, int]] = deque()  # each sound's start time and priority
        self._last: dict[str, tuple[float, int]] = {}  # each sound's last start time and take
        self._rng = Random(0)

    @contextmanager
    def enabled(self) -> Iterator[None]:
        """Allow sound within the block. The device is still not opened while the sound is muted."""
        self._enabled = True
        try:
            yield
        finally:
            if self.device:
                self.device.close()
            self.device, self._enabled, self._gain = None, False, None

    @property
    def gain(self) -> float:
        """The curve makes equal steps of the setting sound about equal."""
        share = 0 if self.settings.muted else self.settings.volume / 100
        return share and max(_MIN_GAIN, float(share**1.6))

    def frame(self, seconds: float) -> None:
        self._time += seconds
        if self._enabled and self.gain and not self.device:
            self.device = SoundDevice()
        self._set_gain()
        if self._volume != self.settings.volume:
            self._volume = self.settings.volume
            self.play(VOLUME_SAMPLE)

    def play(self, name: str, screen_x: float = 0) -> None:
        """`across` is −1 at the left of the screen and 1 at the right. Off screen, a sound is fainter.

        Sounds are thinned out in real time, so fast play and large armies need no rules of their own.
        """
        sound, now, recent = SOUNDS[name], self._time, self._recent
        while recent and recent[0][0] < now - _RECENT_SECONDS:
            recent.popleft()
        last_played, take = self._last.get(name, (-sound.cooldown, 0))
        rivals = sum(weight >= sound.priority for _, weight in recent)
        if not (self.device and self.gain) or rivals >= sound.priority or now - last_played < sound.cooldown:
            return
        take = (take + self._rng.randrange(1, max(2, sound.takes))) % sound.takes  # never twice running
        strength = (1 + len(recent) / 3) ** -0.5 / min(2, max(1, abs(screen_x)))
        pan = _STEREO_WIDTH * max(-1, min(1, screen_x))
        self._set_gain()
        self.device.send(PlaySound(name, take, strength * min(1, 1 - pan), strength * min(1, 1 + pan)))
        self._last[name] = now, take
        recent.append((now, sound.priority))

    def suspend(self) -> None:
        if self.device:
            self.device.send(Suspend())

    def _set_gain(self) -> None:
        if self.device and self._gain != self.gain and self.device.send(SetVolume(self.gain)):
            self._gain = self.gain
