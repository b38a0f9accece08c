"""The base class of systems, and the processor that runs them in order."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

import esper

from game.battle.components import Phase, Side
from game.battle.events import Damaged
from game.battle.figure import Figure

if TYPE_CHECKING:
    from game.battle.battle import Battle

_OVER = Phase.OVER  # an enum member is slow to look up


class System(esper.Processor):
    """One job of the rules or the AI. A system keeps no battle state, since saves hold only components."""

    phases: ClassVar[tuple[Phase, ...]] = ()
    needs: ClassVar[type] = Side  # none of its methods is called until the battle has had such a component
    for_parties: ClassVar[bool] = False  # it is left out of a battle that has no `Party`, for speed

    def process(self, battle: "Battle") -> None:
        """Called once in each of the system's `phases`."""

    def on_step(self, battle: "Battle", figure: Figure) -> None:
        """Called when a figure enters a square."""

    def on_wound(self, battle: "Battle", victim: Figure, damage: Damaged, element: str | None) -> None:
        """Called when a figure loses hit points, before it falls."""

    def on_door(self, battle: "Battle", figure: Figure, door: int) -> None:
        """Called when a figure opens or shuts a door."""


@lru_cache(maxsize=256)
def _needed(systems: tuple[type[System], ...], kinds: frozenset[type]) -> dict[Phase, list[int]]:
    """By phase, the indexes of the systems that have work where there are these kinds of component."""
    return {
        phase: [i for i, each in enumerate(systems) if phase in each.phases and each.needs in kinds]
        for phase in Phase
    }


@lru_cache(maxsize=32)
def _overriding(kinds: tuple[type[System], ...]) -> list[list[int]]:
    """The indexes of the systems that have their own `on_step`, `on_wound` and `on_door`."""
    return [
        [i for i, kind in enumerate(kinds) if getattr(kind, hook) is not getattr(System, hook)]
        for hook in ("on_step", "on_wound", "on_door")
    ]


class PhaseScheduler(esper.Processor):
    """Runs only the systems of the current phase, since most systems are idle in most phases."""

    def __init__(self, systems: Iterable[System]) -> None:
        self.systems = systems = list(systems)
        self._classes = tuple(map(type, systems))
        self._processes: list[Callable[[Battle], None]] = [each.process for each in systems]
        self._needed: dict[Phase, list[int]] = {}  # while no new kind of component comes
        self._kinds_known = 0
        steps, wounds, doors = _overriding(self._classes)
        self.on_step = [systems[i] for i in steps]
        self.on_wound = [systems[i] for i in wounds]
        self.on_door = [systems[i] for i in doors]

    def process(self, battle: "Battle", last_round: float = -1) -> None:
        """Play one phase. Then go on until a decision is needed, or the battle or `last_round` is over."""
        clock, kinds, processes = battle.clock, battle.world.kinds, self._processes
        while True:
            phase, known = clock.phase, len(kinds)
            if known != self._kinds_known:
                self._kinds_known, self._needed = known, _needed(self._classes, frozenset(kinds))
            for i in self._needed[phase]:
                processes[i](battle)
                if clock.phase is not phase:  # the clock has moved on, or the battle has ended
                    break
                if len(kinds) != known:  # a later system may be needed now
                    self._finish_phase(battle, self.systems[i + 1 :])
                    break
            if clock.round > last_round or battle.decisions or clock.phase is _OVER:
                return

    def _finish_phase(self, battle: "Battle", rest: list[System]) -> None:
        phase = battle.clock.phase
        for system in rest:
            if phase in system.phases and system.needs in battle.world.kinds and battle.clock.phase is phase:
                system.process(battle)
