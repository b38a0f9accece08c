"""Items, and the things that a figure has: what they do to its profile, and the spells that they cast."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from game.content.catalogue.records import Armour, Powers, Record, Shield, Spell, Weapon

Use = Literal["worn", "held", "drunk", "read", "thrown", "carried"]
Place = Literal["finger", "neck", "shoulders", "head", "arms", "hands", "waist", "feet", "breast"]
Slot = Literal["armour", "shield", "weapons", "held", "items"]
CONSUMED: tuple[Use, ...] = ("drunk", "read", "thrown")


@dataclass(frozen=True, slots=True)
class Item(Powers):
    """A row of the catalogue's `items`."""

    tag = "item"
    name: str
    about: str = ""
    use: Use = "carried"
    worn_on: Place | None = None
    weight: float = 0  # pounds
    price: float = 0  # gold pieces
    light: int = 0  # the radius that it lights while it is held, in feet
    burns: int = 0  # the rounds for which its light lasts, in a dungeon
    fuel: str = ""  # the item that refills it; without one it is used up
    flame: int = 0  # the fire damage that it does to a fallen foe, while it is held
    # What it does for its wearer, besides its powers.
    only: tuple[str, ...] = ()  # it works only for a figure with one of these `Profile.kinds`
    one_of: str = ""  # of the items that share this word, only the dearest works
    protection: int = 0  # subtracted from armour class
    not_with: Literal["magic armour", "armour or shield"] | None = None  # which cancels the `protection`
    pace: float = 1  # multiplies the move
    mighty: bool = False  # gives strength 18/00
    surprises_on: int = 0
    regenerates: int = 0  # hit points in each turn of ten rounds
    absorbs: tuple[str, ...] = ()  # dangers: each takes a charge, or one for each point of a spell's damage
    # What it casts.
    casts: tuple[str, ...] = ()  # spells, which share its charges
    charges: int = 0  # when new; if left out, the figure's `charges`
    cast_at: int = 0  # the level at which its spells work, if they have none of their own
    time: int = 0  # segments, in place of each spell's own
    at_will: bool = False  # it needs no charges
    spent: bool = False  # it is gone with its last charge, as anything drunk, read or thrown is
    also: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Possession(Record):
    """One thing that a figure has: a weapon, armour, a shield or an item. `possessions.find` makes them."""

    tag = "possession"
    name: str  # as a file writes it, such as "long sword +1"
    use: Use
    weight: float = 0
    price: float = 0
    weapon: Weapon | None = None
    one_handed: Weapon | None = None  # what the weapon counts as with a shield
    armour: Armour | None = None
    shield: Shield | None = None
    item: Item | None = None
    spells: tuple[Spell, ...] = ()  # each has this one's name as its `item`
    charges: int = 0  # left
    stowed: bool = False  # in the pack, where it gives no armour, light or powers
    burnt: int = 0  # the rounds for which it has given light

    @property
    def about(self) -> str:
        return (self.item and self.item.about) or (self.weapon.about if self.weapon else "")

    @property
    def takes_a_hand(self) -> bool:
        """Whether it is a torch or the like, which is held besides the weapon unless it is stowed."""
        works_in_hand = self.item and (self.item.light or "reflecting" in self.item.traits)
        return bool(works_in_hand and self.use == "held" and not (self.weapon or self.spells))

    @property
    def slot(self) -> Slot:
        """The key of a figure under which it is written."""
        if self.weapon:
            return "weapons"
        if self.stowed:
            return "items"
        return (
            "armour" if self.armour else "shield" if self.shield else "held" if self.takes_a_hand else "items"
        )

    @property
    def consumed(self) -> bool:
        """Whether it is gone with its last charge."""
        return self.use in CONSUMED or bool(self.item and (self.item.spent or self.item.absorbs))


def after_use(possessions: Sequence[Possession], spell: Spell) -> list[Possession]:
    """The possessions once one of them has cast `spell`. An empty wand stays, and an empty bottle goes."""
    left = list(possessions)
    for i, each in enumerate(left):
        if each.name == spell.item and each.charges >= spell.charges and not spell.at_will:
            charges = each.charges - spell.charges
            left[i : i + 1] = [replace(each, charges=charges)] if charges or not each.consumed else []
            break
    return left


def remove_use(uses: list[Spell], spell: Spell) -> None:
    """Take one use off a list that has an entry for each. A staff's spells share its charges."""
    sharing = {each.name: each for each in uses if spell.item and each.item == spell.item}
    for each in sharing.values() or (spell,):
        uses.remove(each)


def ammo_of(weapons: Iterable[Weapon]) -> dict[str, int]:
    """The missiles that come with these weapons, by title. A weapon may be listed more than once."""
    ammo: Counter[str] = Counter()
    for weapon in weapons:
        if weapon.ranges:
            ammo[weapon.title] += weapon.ammo
    return dict(ammo)
