"""The reference's table of contents: the topics under each tab, and looking them up by name."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.psionics import psionic_modes
from game.content.names import NameIndex, UnknownName, folded
from game.window.screens.reference import gear_page, psionics_page, spell_page, unit_page
from game.window.screens.reference.page import ReferencePage, Topic


class ReferenceContents:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._tables: dict[str, NameIndex[Any]] = {
            "units": catalogue.units,
            "weapons": catalogue.weapons,
            "spells": catalogue.spells,
            "armour": catalogue.armour,
            "shields": catalogue.shields,
            "attacks": psionic_modes().attacks,
            "defences": psionic_modes().defences,
        }
        self.tabs = {
            "Units": self._topics("units"),
            "Weapons": self._topics("weapons"),
            "Armour": self._topics("armour") + self._topics("shields"),
            "Spells": self._spells("spell"),
            "Items": self._spells("wand", "potion"),
            "Abilities": self._spells("ability", "turning"),
            "Psionics": self._topics("attacks") + self._topics("defences"),
        }

    def _topics(self, table: str) -> list[Topic]:
        return [Topic(table, name) for name in sorted(self._tables[table].entries, key=str.casefold)]

    def _spells(self, *kinds: str) -> list[Topic]:
        return [topic for topic in self._topics("spells") if self._catalogue.spells[topic.name].kind in kinds]

    def tab_of(self, topic: Topic) -> str:
        return next(tab for tab, topics in self.tabs.items() if topic in topics)

    def find(self, name: str) -> Topic | None:
        """Find a topic by name. A topic's own name takes priority over another's alias."""
        found = []
        for table, index in self._tables.items():
            for candidate in (name, gear_page.base_name(name)):
                with suppress(UnknownName):
                    found.append(Topic(table, index[candidate].name))
        return min(found, key=lambda topic: folded(topic.name) != folded(name), default=None)

    def search(self, query: str) -> list[Topic]:
        """Search every tab. Names that start with the query come first."""
        wanted = folded(query)

        def matches(topic: Topic) -> bool:
            aliases = getattr(self._tables[topic.table][topic.name], "also", ())
            return any(wanted in folded(name) for name in (topic.name, *aliases))

        found = [topic for topics in self.tabs.values() for topic in topics if matches(topic)]
        return sorted(found, key=lambda topic: not folded(topic.name).startswith(wanted))

    def page(self, topic: Topic) -> ReferencePage:
        builders: dict[str, Callable[[Any], ReferencePage]] = {
            "units": partial(unit_page.unit_page, catalogue=self._catalogue),
            "weapons": partial(gear_page.weapon_page, catalogue=self._catalogue),
            "armour": partial(gear_page.armour_page, catalogue=self._catalogue),
            "shields": partial(gear_page.shield_page, catalogue=self._catalogue),
            "spells": partial(spell_page.spell_page, catalogue=self._catalogue),
            "attacks": psionics_page.attack_page,
            "defences": psionics_page.defence_page,
        }
        return builders[topic.table](self._tables[topic.table][topic.name])
