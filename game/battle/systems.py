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

_PHASES = tuple(Phase)  # faster to iterate than the enum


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
        self._by_phase: dict[Phase, list[tuple[type, Callable[[Battle], None]]]] = {
            phase: [] for phase in _PHASES
        }
        for system in systems:
            entry = system.needs, system.process
            for phase in system.phases:
                self._by_phase[phase].append(entry)
        steps, wounds, doors = _overriding(tuple(map(type, systems)))
        self.on_step = [systems[i] for i in steps]
        self.on_wound = [systems[i] for i in wounds]
        self.on_door = [systems[i] for i in doors]

    def process(self, battle: "Battle") -> None:
        clock, kinds = battle.clock, battle.world.kinds
        phase = clock.phase
        for needs, process in self._by_phase[phase]:
            if needs in kinds and clock.phase is phase:  # an earlier system may have ended the battle
                process(battle)
