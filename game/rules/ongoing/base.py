"""The base class of the systems in this package."""

from game.battle.systems import System


class OngoingSystem(System):
    """Runs after the phase's moves and actions. As in esper, a higher `priority` runs earlier."""


def ongoing_systems() -> list[System]:
    kinds = sorted(OngoingSystem.__subclasses__(), key=lambda kind: (-kind.priority, kind.__name__))
    return [kind() for kind in kinds]
