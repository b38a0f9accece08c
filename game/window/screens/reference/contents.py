"""The reference's table of contents: the topics under each tab, and looking them up by name."""

from collections.abc import Callable, Iterable
from typing import Any

from game.content.catalogue import possessions
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.psionics import psionic_modes
from game.content.characters.classes import find_unit
from game.content.names import NameIndex, folded
from game.window.art.miniatures import Outfit
from game.window.screens.reference import character_pages, gear_page, psionics_page, spell_page, unit_page
from game.window.screens.reference.groups import Grouping, Groups
from game.window.screens.reference.item_page import item_page
from game.window.screens.reference.page import ReferencePage, Topic
from game.window.screens.reference.trap_page import trap_page

_TABLES = (
    "classes",
    "units",
    "races",
    "weapons",
    "spells",
    "items",
    "armour",
    "shields",
    "traps",
)  # a name's first use wins
_RELATED = 3  # the rank of a match in a heading or a description
_MIN_ABOUT_QUERY = 4  # letters; fewer would match nearly every description


class ReferenceContents:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, modes = catalogue, psionic_modes()
        self._tables: dict[str, NameIndex[Any]] = {table: getattr(catalogue, table) for table in _TABLES}
        self._tables |= {"attacks": modes.attacks, "defences": modes.defences}
        self._items = set(possessions.item_names(catalogue))
        units, spells = self._topics("units"), self._topics("spells")
        classed = [each for each in units if catalogue.units[each.name].character_class]
        cast = [
            x for x in spells if catalogue.spells[x.name].kind == "spell" or catalogue.spells[x.name].lists
        ]
        tabs = {
            "Monsters": [each for each in units if each not in classed],
            "Characters": self._topics("classes") + self._topics("races") + classed,
            "Spells": cast,
            "Abilities": [each for each in spells if each not in cast],
            "Items": self._topics("items", self._items),
            "Weapons": self._topics("weapons"),
            "Armour": self._topics("armour") + self._topics("shields"),
            "Traps": self._topics("traps"),
            "Psionics": self._topics("attacks") + self._topics("defences"),
        }
        self._orders = {tab: Grouping(catalogue).orders(tab, topics) for tab, topics in tabs.items()}
        self.tabs = {tab: [x for group in self._usual_groups(tab).values() for x in group] for tab in tabs}
        self._tab_of = {topic: tab for tab, topics in tabs.items() for topic in topics}

    def _topics(self, table: str, names: Iterable[str] = ()) -> list[Topic]:
        topics = (
            Topic(table, name) for name in sorted(names or self._tables[table].entries, key=str.casefold)
        )
        return [topic for topic in topics if self.listed_as(topic) == topic]

    def _usual_groups(self, tab: str) -> Groups:
        return next(iter(self._orders[tab].values()))

    def orders(self, tab: str) -> dict[str, Groups]:
        return self._orders[tab]

    def tab_of(self, topic: Topic) -> str:
        return self._tab_of[topic]

    def listed_as(self, topic: Topic) -> Topic:
        """Records of one name that make one thing, such as a wand and its spell, share a page."""
        catalogue = self._catalogue
        table, name = topic.table, self._tables[topic.table].name_of(topic.name) or topic.name
        if table == "units" and name in catalogue.classes.entries:
            unit = catalogue.units.get(name)
            table = "classes" if not unit or unit.character_class == name else table
        elif table == "spells" and name in self._items and catalogue.spells[name].kind != "spell":
            table = "items"
        return Topic("weapons" if table == "items" and name in catalogue.weapons.entries else table, name)

    def find(self, sought: Topic | str) -> Topic | None:
        """Find a topic by name. A topic's own name takes priority over another's alias."""
        if isinstance(sought, Topic) and (listed := self.listed_as(sought)) in self._tab_of:
            return listed
        name = sought.name if isinstance(sought, Topic) else sought
        # A multi-class, a scroll, and a staff's spell or charges have no pages of their own.
        parts = name.partition("/")[0], name.removeprefix("scroll of "), name.partition(" (")[0]
        found = [
            self.listed_as(Topic(table, own))
            for candidate in dict.fromkeys((name, gear_page.base_name(name), *parts))
            for table, index in self._tables.items()
            if (own := index.name_of(candidate))
        ]
        return min(found, key=lambda topic: folded(topic.name) != folded(name), default=None)

    def search(self, query: str) -> Groups:
        """Search every tab's names, then its groups' headings and its descriptions. Best first, by tab."""
        wanted, ranks = folded(query), dict[Topic, int]()
        for tab in self.tabs:
            for heading, topics in self._usual_groups(tab).items():
                for topic in topics:
                    record, name = self._tables[topic.table].get(topic.name), folded(topic.name)
                    about = f"{heading} {getattr(record, 'about', '')}".casefold()
                    tests = (
                        name == wanted,
                        topic.name.casefold().startswith(query.casefold()),
                        any(wanted in folded(each) for each in (name, *getattr(record, "also", ()))),
                        len(wanted) >= _MIN_ABOUT_QUERY and f" {query.casefold()}" in f" {about}",
                    )
                    if any(tests):
                        ranks[topic] = tests.index(True)
        groups: Groups = {}
        for topic in sorted(ranks, key=ranks.__getitem__):
            groups.setdefault("Related" if ranks[topic] == _RELATED else self.tab_of(topic), []).append(topic)
        return groups

    def outfit(self, topic: Topic) -> Outfit | None:
        """For its portrait in the list, if it is a figure."""
        if topic.table in ("units", "classes"):
            return unit_page.unit_outfit(find_unit(self._catalogue, topic.name), self._catalogue)
        return (
            character_pages.race_outfit(self._catalogue.races[topic.name]) if topic.table == "races" else None
        )

    def page(self, topic: Topic) -> ReferencePage:
        return build_page(topic, self._catalogue)


def build_page(topic: Topic, catalogue: Catalogue) -> ReferencePage:
    if topic.table == "items":
        return item_page(topic.name, catalogue)
    if topic.table == "attacks":
        return psionics_page.attack_page(psionic_modes().attacks[topic.name])
    if topic.table == "defences":
        return psionics_page.defence_page(psionic_modes().defences[topic.name])
    builders: dict[str, Callable[[Any, Catalogue], ReferencePage]] = {
        "units": unit_page.unit_page,
        "classes": character_pages.class_page,
        "races": character_pages.race_page,
        "weapons": gear_page.weapon_page,
        "armour": gear_page.armour_page,
        "shields": gear_page.shield_page,
        "spells": spell_page.spell_page,
        "traps": trap_page,
    }
    return builders[topic.table](getattr(catalogue, topic.table)[topic.name], catalogue)
