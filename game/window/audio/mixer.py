"""The mixing desk: which of the sounds that are asked for are heard, how loudly, and from where."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from game.window.audio.device import Play, Speaker, Volume
from game.window.audio.sounds import SOUNDS
from game.window.settings import Settings

SAMPLE = "chime"  # for judging the volume by
_JUST = 0.45  # seconds for which a sound adds to the din
_WIDTH = 0.55  # how much of a sound at one edge of the screen is kept from the other ear
_FAINTEST = 1 / 128  # that the mixer can play


class MixingDesk:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.speaker: Speaker | None = None
        self._switched_on = False
        self._time, self._volume = 0.0, settings.volume
        self._gain: float | None = None  # as the speaker has it
        self._din: deque[tuple[float, int]] = deque()  # when each began, and its weight
        self._last: dict[str, tuple[float, int]] = {}  # when each was heard, and which take
        self._chance = Random(0)

    @contextmanager
    def switched_on(self) -> Iterator[None]:
        """Even then, the device is not opened for as long as the sound is off."""
        self._switched_on = True
        try:
            yield
        finally:
            if self.speaker:
                self.speaker.close()
            self.speaker, self._switched_on, self._gain = None, False, None

    @property
    def gain(self) -> float:
        """The curve makes equal steps of the setting sound about equal."""
        share = 0 if self.settings.muted else self.settings.volume / 100
        return share and max(_FAINTEST, float(share**1.6))

    def frame(self, seconds: float) -> None:
        self._time += seconds
        if self._switched_on and self.gain and not self.speaker:
            self.speaker = Speaker()
        self._set_gain()
        if self._volume != self.settings.volume:
            self._volume = self.settings.volume
            self.play(SAMPLE)

    def play(self, name: str, across: float = 0) -> None:
        """`across` is −1 at the left of the screen and 1 at the right. Beyond those, it is fainter.

        A din is thinned by the clock on the wall, so fast play and a great army need no rules of their own.
        """
        entry, now, din = SOUNDS[name], self._time, self._din
        while din and din[0][0] < now - _JUST:
            din.popleft()
        heard, take = self._last.get(name, (-entry.rest, 0))
        rivals = sum(weight >= entry.weight for _, weight in din)
        if not (self.speaker and self.gain) or rivals >= entry.weight or now - heard < entry.rest:
            return
        take = (take + self._chance.randrange(1, max(2, entry.takes))) % entry.takes  # never twice running
        strength = (1 + len(din) / 3) ** -0.5 / min(2, max(1, abs(across)))
        pan = _WIDTH * max(-1, min(1, across))
        self._set_gain()
        self.speaker.take(Play(name, take, strength * min(1, 1 - pan), strength * min(1, 1 + pan)))
        self._last[name] = now, take
        din.append((now, entry.weight))

    def _set_gain(self) -> None:
        if self.speaker and self._gain != self.gain and self.speaker.take(Volume(self.gain)):
            self._gain = self.gain
