"""Tells the window that a background task has a new result, so that the frame loop can sleep meanwhile."""

from collections.abc import Callable

_listeners: set[Callable[[], None]] = set()


def listen(listener: Callable[[], None]) -> None:
    """`listener` is called in the task's thread."""
    _listeners.add(listener)


def report() -> None:
    for listener in tuple(_listeners):
        listener()
