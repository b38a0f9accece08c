"""The question that is put to the player before a doubtful order is given, and those already passed."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

_MAX_LISTED = 2  # so that a group's question does not cover the paths that it is about


@dataclass(frozen=True, slots=True, eq=False)
class Confirmation:
    warnings: Mapping[Hashable, str]  # each under a key that names the matter, and the state it is in
    proceed: Callable[[], None]
    label: str = "Go ahead"
    for_main_button: bool = False  # the main button asked it, and a second press goes ahead

    @property
    def text(self) -> str:
        lines = list(dict.fromkeys(self.warnings.values()))
        more = len(lines) - _MAX_LISTED
        return "\n".join([*lines[:_MAX_LISTED], f"There are {more} more warnings."] if more > 1 else lines)


class Confirmations:
    def __init__(self, state: Callable[[], object]) -> None:
        """A question is dropped as soon as `state` changes."""
        self._state = state
        self._open: tuple[object, Confirmation] | None = None
        self._passed: set[Hashable] = set()

    @property
    def open(self) -> Confirmation | None:
        if self._open and self._open[0] != self._state():
            self._open = None
        return self._open[1] if self._open else None

    def ask(self, confirmation: Confirmation) -> None:
        """Go ahead at once if the player has passed all these warnings before."""
        self._open = None
        if self._passed.issuperset(confirmation.warnings):
            confirmation.proceed()
        else:
            self._open = self._state(), confirmation

    def go_ahead(self) -> None:
        if confirmation := self.open:
            self._open = None
            self._passed.update(confirmation.warnings)
            confirmation.proceed()

    def cancel(self) -> bool:
        """Returns whether a question was open."""
        was_open, self._open = bool(self.open), None
        return was_open

    def forget(self, key: Hashable) -> None:
        self._passed.discard(key)
