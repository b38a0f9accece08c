"""Errors and warnings about bad input. Each gives the file, the place, the fault and the cure."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

_MAX_SHOWN = 20


def printable(text: str) -> str:
    """Escape the control characters, so that the text is safe to print in a terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quoted(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = text if len(text) <= 50 else text[:47] + "..."
    return f'"{text}"' if isinstance(value, str) else text


@dataclass(frozen=True, slots=True)
class Problem:
    source: str  # a file, or a flag
    place: str
    fault: str  # with its cure
    location: tuple[str | int, ...] = field(default=(), compare=False)  # the place as keys, for an editor

    def __str__(self) -> str:
        return printable(": ".join(part for part in (self.source, self.place, self.fault) if part))


class BadInput(Exception):
    """An error that the user can correct. It is shown without a traceback."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:_MAX_SHOWN]]
        if len(self.problems) > _MAX_SHOWN:
            lines.append(f"...and {len(self.problems) - _MAX_SHOWN} more.")
        return "\n".join(lines)


def bad_input(source: str | Path, place: str, fault: str) -> BadInput:
    return BadInput([Problem(str(source), place, fault)])


_warning_handler = ContextVar[Callable[[Problem], object] | None]("warning_handler", default=None)


def warn(source: str, fault: str) -> None:
    """Report input that was read, but perhaps not as the user meant. See `warnings_to`."""
    warn_of([Problem(source, "", fault)])


def warn_of(problems: Iterable[Problem]) -> None:
    if handler := _warning_handler.get():
        for problem in problems:
            handler(problem)


@contextmanager
def warnings_to(handler: Callable[[Problem], object]) -> Iterator[None]:
    token = _warning_handler.set(handler)
    try:
        yield
    finally:
        _warning_handler.reset(token)


@contextmanager
def collected_warnings() -> Iterator[list[Problem]]:
    """Collect warnings in a list, for the caller to show later or to ignore."""
    warnings: list[Problem] = []
    with warnings_to(warnings.append):
        yield warnings
