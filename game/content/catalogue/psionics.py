"""The psionic attack and defence modes in assets/psionics.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache

from game.content.files.folders import ASSETS
from game.content.files.toml_reader import read_text
from game.content.names import NameIndex


@dataclass(frozen=True, slots=True)
class DefenceMode:
    name: str
    cost: int
    covers: int = 0  # it also protects friends at a gap of under this many feet


@dataclass(frozen=True, slots=True)
class AttackMode:
    name: str
    cost: int
    range: int
    losses: dict[str, int]  # against each defence; a percentage chance, if the mode kills
    kills: bool = False
    only_with: str | None = None  # the only defence that its user can keep up
    any_mind_from: int | None = None  # the attack points needed to affect a mind that is not psionic

    def against(self, defence: DefenceMode | None) -> int:
        """Having no defence counts as the worst defence."""
        return self.losses[defence.name] if defence else max(self.losses.values())


@dataclass(frozen=True, slots=True)
class PsionicModes:
    attacks: NameIndex[AttackMode]
    defences: NameIndex[DefenceMode]


@cache
def psionic_modes() -> PsionicModes:
    data = tomllib.loads(read_text(ASSETS / "psionics.toml"))
    defences = {name: DefenceMode(name, **row) for name, row in data["defences"].items()}
    attacks = {
        name: AttackMode(name, **row | {"losses": dict(zip(defences, row["losses"], strict=True))})
        for name, row in data["attacks"].items()
    }
    return PsionicModes(NameIndex("psionic attack", attacks), NameIndex("psionic defence", defences))
