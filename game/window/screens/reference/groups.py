"""The orders in which each tab of the reference can list its topics, and the groups within each order."""

from collections.abc import Callable, Iterable

from game.content.catalogue import possessions
from game.content.catalogue.catalogue import Catalogue, default_catalogue
from game.content.catalogue.records import Unit
from game.content.phrases import capital
from game.window.screens.reference.page import Topic

Groups = dict[str, list[Topic]]  # by heading
_Group = tuple[int, str]  # its place in the list, and its heading
_OWN = (-1, "Your own")
_VERMIN = (4, "Vermin and oozes")
_FAMILIES = {  # a unit is in the first whose trait it has
    "undead": (5, "Undead"),
    "lycanthrope": (6, "Lycanthropes"),
    "dragon": (7, "Dragons"),
    "giant": (2, "Giants"),
    "humanoid": (1, "Humanoids"),
    "person": (0, "People"),
    "construct": (8, "Constructs"),
    "elemental": (9, "Elementals"),
    "spinner": _VERMIN,
    "vermin": _VERMIN,
    "animal": (3, "Animals"),
    "mammal": (3, "Animals"),
}
_USES = {"drunk": (0, "Potions"), "worn": (2, "Worn"), "thrown": (3, "Flasks")}
_LEAST_MAGIC_PRICE = 1000  # gold pieces; some magic shows only in a weapon's plain numbers
_TABLES = {
    "classes": (0, "Classes"),
    "races": (1, "Races"),
    "units": (2, "Ready-made"),
    "armour": (0, "Armour"),
    "shields": (1, "Shields"),
    "traps": (0, "Traps"),
    "attacks": (0, "Attacks"),
    "defences": (1, "Defences"),
}


def _grouped(topics: Iterable[Topic], group_of: Callable[[Topic], _Group]) -> Groups:
    groups: dict[_Group, list[Topic]] = {}
    for topic in topics:
        groups.setdefault(group_of(topic), []).append(topic)
    return {heading: groups[place, heading] for place, heading in sorted(groups)}


def _by_hit_dice(unit: Unit) -> _Group:
    dice = unit.hit_dice.dice
    return dice, f"Hit dice {dice}" if dice else "Under one hit die"


def _by_level(level: int | None) -> _Group:
    return (level, f"Level {level}") if level else (0, "On no list")


class Grouping:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def orders(self, tab: str, topics: list[Topic]) -> dict[str, Groups]:
        """The first order has every topic, with the user's own at the top."""
        units, spells, shipped = self._catalogue.units, self._catalogue.spells, default_catalogue().indexes()
        name, group_of = {
            "Monsters": ("By family", self._family),
            "Spells": ("All, by lowest level", lambda topic: _by_level(spells[topic.name].level)),
            "Abilities": ("By kind", self._ability_kind),
            "Items": ("By kind", self._item_kind),
            "Weapons": ("By kind", self._weapon_kind),
        }.get(tab, ("", lambda topic: _TABLES[topic.table]))

        def own_first(topic: Topic) -> _Group:
            index = shipped[
                "spells" if topic.table == "items" and spells.name_of(topic.name) else topic.table
            ]
            return group_of(topic) if topic.name in index.entries else _OWN

        orders = {name: _grouped(topics, group_of if tab == "Psionics" else own_first)}
        if tab == "Monsters":
            orders["By hit dice"] = _grouped(topics, lambda topic: _by_hit_dice(units[topic.name]))
        elif tab == "Spells":
            for each in self._catalogue.classes.entries:
                if groups := self._spell_list(each, topics):
                    orders[f"{capital(each)} spells"] = groups
        return orders | {"A to Z": {"": topics}} if name else orders

    def _spell_list(self, class_name: str, topics: list[Topic]) -> Groups:
        levels = {topic: self._catalogue.spells[topic.name].lists.get(class_name) for topic in topics}
        return _grouped(filter(levels.get, topics), lambda topic: _by_level(levels[topic]))

    def _family(self, topic: Topic) -> _Group:
        unit = self._catalogue.units[topic.name]
        temperament = self._catalogue.temperaments[unit.temperament]
        other = _VERMIN if temperament.mindless else (10, "Other monsters")
        return next((group for trait, group in _FAMILIES.items() if trait in unit.traits), other)

    def _ability_kind(self, topic: Topic) -> _Group:
        spell, classes = self._catalogue.spells[topic.name], self._catalogue.classes.entries.values()
        if spell.kind == "turning" or any(own.spell == spell.name for x in classes for own in x.abilities):
            return 0, "Of the classes"
        if spell.aura:
            return 1, "Gazes and auras"
        return (2, "Breaths") if spell.save_as == "breath" else (3, "Other abilities")

    def _item_kind(self, topic: Topic) -> _Group:
        held = possessions.find(self._catalogue, topic.name)
        return _USES.get(held.use) or ((1, "Wands and the like") if held.spells else (4, "Gear"))

    def _weapon_kind(self, topic: Topic) -> _Group:
        weapon = self._catalogue.weapons[topic.name]
        if weapon.plus or weapon.item or weapon.modifiers or weapon.price >= _LEAST_MAGIC_PRICE:
            return 2, "Magic weapons"
        return (0, "Melee weapons") if weapon.melee else (1, "Missile weapons")
