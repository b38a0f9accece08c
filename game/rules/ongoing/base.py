"""The base class of the systems in this package."""

from functools import cache

from game.battle.systems import System


class OngoingSystem(System):
    """Runs after the phase's moves and actions. As in esper, a higher `priority` runs earlier."""


def ongoing_systems() -> list[System]:
    return list(_in_order(tuple(OngoingSystem.__subclasses__())))  # type: ignore[arg-type]


@cache
def _in_order(kinds: tuple[type[OngoingSystem], ...]) -> list[System]:
    """Battles can share these, since a system keeps no state."""
    return [kind() for kind in sorted(kinds, key=lambda kind: (-kind.priority, kind.__name__))]
