"""A party of heroes, with the gear, hit points and spells that suit their level."""

from collections import Counter
from itertools import cycle, islice
from random import Random

from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.records import table_row
from game.content.catalogue.records.characters import CharacterClass
from game.content.characters.spell_slots import spell_slots
from game.generator.tables import Keys, KitForm, skirmish_tables

_LEVELS_PER_PLUS = 4  # of magic, on a weapon
_LEVELS_PER_ARMOUR = 3
_THIEF = "thief"
_WARD_RANK = 3


def generate_party(rng: Random, size: int, level: int, with_thief: bool = False) -> list[tuple[Keys, int]]:
    """Each hero's keys, and its rank."""
    tables = skirmish_tables()
    names = [rng.sample(each, len(each)) for each in (tables.men, tables.women)]
    cloth = cycle(rng.sample(tables.cloth, len(tables.cloth)))
    used: Counter[int] = Counter()
    party: list[tuple[Keys, int]] = []
    roles = list(islice(cycle(tables.marching_order), size))
    if with_thief and _THIEF not in roles:
        roles[-1] = _THIEF
    for role in roles:
        # The first hero is in the front rank, and no kit is repeated until all have been used.
        fitting = [i for i, kit in enumerate(tables.kits) if (kit.role or kit.unit) == role]
        kits = [i for i in fitting if party or not tables.kits[i].rank] or fitting
        chosen = min(rng.sample(kits, len(kits)), key=used.__getitem__)
        used[chosen] += 1
        kit, woman = tables.kits[chosen], rng.random() < 0.45
        look = {"cloth": next(cloth), "hair": rng.choice(tables.hair)} | ({"face": "none"} if woman else {})
        name = f"{kit.styles[woman]} {names[woman].pop()}".strip()
        head: Keys = {"name": name, "unit": kit.unit, "level": level, "hero": True}
        if (race := rng.choice(kit.races)) != "human":
            head["race"] = race
        head |= {} if party else {"leader": True}
        party.append((head | _stats_and_gear(rng, kit, level) | {"look": look}, kit.rank))
    return party


def generate_ward(rng: Random, level: int) -> tuple[Keys, int]:
    """The keys and the rank of a figure for the party to protect. It can survive a blow or two."""
    return rng.choice(skirmish_tables().wards) | {"hp": 6 + 3 * level}, _WARD_RANK


def _stats_and_gear(rng: Random, kit: KitForm, level: int) -> Keys:
    content = default_catalogue()
    character_class = content.classes[content.units[kit.unit].character_class or kit.unit]
    scores = {"con": rng.randint(10, 16), "dex": rng.randint(9, 15), kit.prime: rng.randint(15, 18)}
    weapons = list(kit.weapons)
    if plus := (level + rng.randint(0, 2)) // _LEVELS_PER_PLUS:
        best = next((i for i, name in enumerate(weapons) if content.weapons[name].melee), 0)
        weapons[best] += f" +{plus}"
    armour = kit.armour[min(len(kit.armour) - 1, (level + rng.randint(-1, 1)) // _LEVELS_PER_ARMOUR)]
    keys: Keys = {"hp": _hit_points(rng, character_class, level, scores["con"]), **scores, "armour": armour}
    keys |= {"shield": True} if kit.shield else {}
    keys["weapons"] = weapons
    if kit.spells:
        keys["spells"] = _spells(rng, kit, spell_slots(character_class, level, scores.get("wis", 10)))
    if kit.items and rng.random() < 0.2 + level / 10:
        keys["items"] = [rng.choice(kit.items)]
    return keys


def _hit_points(rng: Random, character_class: CharacterClass, level: int, constitution: int) -> int:
    """The first hit die counts as its maximum."""
    dice = min(level, character_class.last_die)
    bonus = table_row(default_catalogue().tables.constitution, constitution)[character_class.martial]
    rolled = character_class.hit_die + sum(rng.randint(1, character_class.hit_die) for _ in range(dice - 1))
    return rolled + dice * bonus + (level - dice) * character_class.then


def _spells(rng: Random, kit: KitForm, slots: tuple[int, ...]) -> list[str]:
    """Slots above the kit's highest spell level are filled from that level."""
    spells: list[str] = []
    for level, count in enumerate(slots):
        staple, *rest = kit.spells[min(level, len(kit.spells) - 1)]
        spells += islice(cycle([staple, *rng.sample(rest, len(rest))]), count)
    return spells
