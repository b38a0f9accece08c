"""A cache of facts that are derived from the components."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from game.battle.figure import Figure
from game.battle.orders import Act
from game.board.layout import Square

T = TypeVar("T")


class Index:
    """Only the mutators in `entities.py` invalidate it. Callers must not modify the cached values."""

    __slots__ = (
        "_by_position",
        "_by_roster",
        "chargers",
        "contested",
        "foes",
        "foes_in_range",
        "lingering",
        "no_charges",
        "trading_blows",
    )

    def __init__(self) -> None:
        self._by_position: dict[Hashable, Any] = {}
        self._by_roster: dict[Hashable, Any] = {}
        # The most frequent lookups have their own dicts, which saves a call.
        self.foes: dict[str, list[Figure]] = {}  # by team
        self.chargers: dict[str, list[Figure]] = {}  # charging foes, by team
        self.foes_in_range: dict[Figure | tuple[Figure, Square], list[Figure]] = {}
        self.trading_blows: dict[Figure, Act] = {}  # the blows that the AI has found to be in reach
        self.lingering: list[Figure] | None = None
        self.contested = False  # two opposed figures have been found to be still in the fight
        self.no_charges = False  # none has been found to be pending, and none has been ordered since

    def until_moved(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The result of `compute`, cached until a figure or a door moves, or the roster changes."""
        found: T | None = self._by_position.get(key)
        if found is None:
            found = self._by_position[key] = compute()
        return found

    def until_roster_changes(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Cached until a figure joins or leaves, or its side, nerve, conditions or components change."""
        found: T | None = self._by_roster.get(key)
        if found is None:
            found = self._by_roster[key] = compute()
        return found

    def forget(self, key: Hashable) -> None:
        self._by_roster.pop(key, None)

    def invalidate_positions(self) -> None:
        self._by_position.clear()
        self.foes_in_range.clear()
        self.trading_blows.clear()

    def invalidate(self) -> None:
        self.invalidate_positions()
        self._by_roster.clear()
        self.foes.clear()
        self.chargers.clear()
        self.lingering, self.contested, self.no_charges = None, False, False
