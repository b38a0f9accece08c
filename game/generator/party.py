"""A party of heroes, with the gear, hit points and spells that their level would have brought them."""

from collections import Counter
from itertools import cycle, islice
from random import Random

from game.content.catalogue.catalogue import catalogue
from game.content.catalogue.records import CharacterClass, row
from game.content.scenario.figure_factory import spell_slots
from game.generator.tables import Keys, Kit, lore

_LEVELS_A_PLUS = 4  # of magic, on a weapon
_LEVELS_AN_ARMOUR = 3


def raise_party(chance: Random, size: int, level: int) -> list[tuple[Keys, int]]:
    """Each hero's keys, and its rank."""
    book = lore()
    names = [chance.sample(each, len(each)) for each in (book.men, book.women)]
    cloth = cycle(chance.sample(book.cloth, len(book.cloth)))
    used: Counter[int] = Counter()
    party: list[tuple[Keys, int]] = []
    for unit in islice(cycle(book.marching_order), size):
        # The first of the party holds the line, and no kit comes twice until all have come once.
        kits = [i for i, kit in enumerate(book.kits) if kit.unit == unit and (party or not kit.rank)]
        chosen = min(chance.sample(kits, len(kits)), key=used.__getitem__)
        used[chosen] += 1
        kit, woman = book.kits[chosen], chance.random() < 0.45
        look = {"cloth": next(cloth), "hair": chance.choice(book.hair)} | ({"face": "none"} if woman else {})
        name = f"{kit.styles[woman]} {names[woman].pop()}".strip()
        head: Keys = {"name": name, "unit": unit, "level": level, "hero": True}
        party.append(
            (
                head | ({} if party else {"leader": True}) | _fitted(chance, kit, level) | {"look": look},
                kit.rank,
            )
        )
    return party


def _fitted(chance: Random, kit: Kit, level: int) -> Keys:
    book = catalogue()
    calling = book.classes[book.units[kit.unit].character_class or kit.unit]
    scores = {"con": chance.randint(10, 16), "dex": chance.randint(9, 15), kit.prime: chance.randint(15, 18)}
    weapons = list(kit.weapons)
    if plus := (level + chance.randint(0, 2)) // _LEVELS_A_PLUS:
        best = next((i for i, name in enumerate(weapons) if book.weapons[name].melee), 0)
        weapons[best] += f" +{plus}"
    armour = kit.armour[min(len(kit.armour) - 1, (level + chance.randint(-1, 1)) // _LEVELS_AN_ARMOUR)]
    keys: Keys = {"hp": _hit_points(chance, calling, level, scores["con"]), **scores, "armour": armour}
    keys |= {"shield": True} if kit.shield else {}
    keys["weapons"] = weapons
    if kit.spells:
        keys["spells"] = _spells(chance, kit, spell_slots(calling, level, scores.get("wis", 10)))
    if kit.items and chance.random() < level / 10:
        keys["items"] = [chance.choice(kit.items)]
    return keys


def _hit_points(chance: Random, calling: CharacterClass, level: int, constitution: int) -> int:
    """The first die is full."""
    dice, bonus = (
        min(level, calling.last_die),
        row(catalogue().tables.constitution, constitution)[calling.martial],
    )
    rolled = calling.hit_die + sum(chance.randint(1, calling.hit_die) for _ in range(dice - 1))
    return rolled + dice * bonus + (level - dice) * calling.then


def _spells(chance: Random, kit: Kit, slots: tuple[int, ...]) -> list[str]:
    """Slots above its best spells are filled with those."""
    spells: list[str] = []
    for level, count in enumerate(slots):
        staple, *rest = kit.spells[min(level, len(kit.spells) - 1)]
        spells += islice(cycle([staple, *chance.sample(rest, len(rest))]), count)
    return spells
