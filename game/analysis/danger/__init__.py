"""What threatens a side's figures, worked out from that side's view alone.

The slow calculations are generators that yield between pieces of work, so that the window can spread them
over frames. `finish` runs one to its end.
"""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]


def finish(steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as stopped:
        result: T = stopped.value
        return result
