"""Which pages there are, under which tab, and how a name finds one."""

from contextlib import suppress
from typing import Any

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.psionics import psionic_modes
from game.content.names import NameIndex, UnknownName, folded
from game.window.screens.reference import gear_page, psionics_page, spell_page, unit_page
from game.window.screens.reference.page import Page, Topic


class Shelves:
    def __init__(self, book: Catalogue) -> None:
        self.book = book
        self._tables: dict[str, NameIndex[Any]] = {
            "units": book.units,
            "weapons": book.weapons,
            "spells": book.spells,
            "armour": book.armour,
            "shields": book.shields,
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
        return [topic for topic in self._topics("spells") if self.book.spells[topic.name].kind in kinds]

    def tab_of(self, topic: Topic) -> str:
        return next(tab for tab, topics in self.tabs.items() if topic in topics)

    def named(self, name: str) -> Topic | None:
        """By its own name if anything has it, and then by another that it goes by."""
        found = []
        for table, index in self._tables.items():
            for typed in (name, gear_page.bare(name)):
                with suppress(UnknownName):
                    found.append(Topic(table, index[typed].name))
        return min(found, key=lambda topic: folded(topic.name) != folded(name), default=None)

    def search(self, typed: str) -> list[Topic]:
        """In every tab. Names that begin so come first."""
        wanted = folded(typed)

        def matches(topic: Topic) -> bool:
            others = getattr(self._tables[topic.table][topic.name], "also", ())
            return any(wanted in folded(name) for name in (topic.name, *others))

        found = [topic for topics in self.tabs.values() for topic in topics if matches(topic)]
        return sorted(found, key=lambda topic: not folded(topic.name).startswith(wanted))

    def page(self, topic: Topic) -> Page:
        record = self._tables[topic.table][topic.name]
        match topic.table:
            case "units":
                return unit_page.unit_page(record, self.book)
            case "weapons":
                return gear_page.weapon_page(record, self.book)
            case "armour":
                return gear_page.armour_page(record, self.book)
            case "shields":
                return gear_page.shield_page(record, self.book)
            case "spells":
                return spell_page.spell_page(record, self.book)
            case "attacks":
                return psionics_page.attack_page(record)
            case _:
                return psionics_page.defence_page(record)
