"""The components for what a figure has, and for the things that lie on the mat."""

from dataclasses import dataclass

from game.battle.world import Component
from game.board.layout import Square
from game.content.catalogue.items import Possession
from game.content.catalogue.profile import Profile

GOLD = "gold"  # its name in an order
_POLE_FEET = 5
_LOOKS = {"drunk": "bottle", "thrown": "bottle", "read": "scroll"}


@dataclass(slots=True)
class Inventory(Component):
    """A figure that has never had anything lacks this. Missiles are counted in `Gear.ammo`."""

    tag = "inventory"
    bare: Profile  # its profile without its possessions
    possessions: tuple[Possession, ...] = ()
    gold: int = 0


@dataclass(frozen=True, slots=True)
class Dropping(Component):
    """What a figure has been ordered to drop, as the next segment begins."""

    tag = "dropping"
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Thing:
    """A possession with its missiles, or else some gold, as it passes from one place to another."""

    possession: Possession | None
    amount: int = 0  # of missiles or gold pieces

    @property
    def name(self) -> str:
        return self.possession.name if self.possession else GOLD

    @property
    def title(self) -> str:
        return self.possession.name if self.possession else f"{self.amount:,} {GOLD}"

    @property
    def look(self) -> str:
        """The kind of picture that it has on the mat."""
        if not (held := self.possession):
            return GOLD
        if weapon := held.weapon:
            return (
                "pole"
                if weapon.length >= _POLE_FEET
                else "weapon"
                if weapon.melee or weapon.thrown
                else "bow"
            )
        is_light = held.takes_a_hand and held.item and held.item.light
        return "shield" if held.shield else "light" if is_light else _LOOKS.get(held.use, "bundle")

    @property
    def light(self) -> int:
        held = self.possession
        return held.item.light if held and held.item and not held.stowed else 0


@dataclass(frozen=True, slots=True)
class Lying(Component):
    """The one component of a thing on the mat."""

    tag = "lying"
    id: int
    at: Square
    thing: Thing
    lost_by: str = ""  # the figure that let it fall against its will
