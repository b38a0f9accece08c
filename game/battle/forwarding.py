"""A read-only attribute that stands for another."""

from operator import attrgetter
from typing import Any


def forwarded(path: str) -> Any:
    """A property that reads a dotted path. It runs no Python code, so it is quicker than a written one."""
    return property(attrgetter(path))
