"""Running each table's checks on its records."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from game.content.catalogue.catalogue import TABLES, Catalogue, shipped_definitions
from game.content.catalogue.checks import validation
from game.content.catalogue.checks.characters import class_faults, race_faults
from game.content.catalogue.checks.items import item_faults
from game.content.catalogue.checks.validation import EffectChecks, Faults
from game.content.catalogue.records import Unit
from game.content.files.errors import BadInput

Records = Mapping[str, Mapping[str, Any]]  # by table and name


def read_catalogue(folder: Path, checks: EffectChecks) -> Catalogue:
    """Read and check every shipped record. People edit these files too, so faults are reported as usual."""
    shipped = shipped_definitions(folder)
    everything = {table: getattr(shipped.catalogue, table).entries for table in TABLES}
    problems = []
    for table, name, faults in record_faults(shipped.catalogue, everything, checks):
        row = shipped.raw[table].rows[name]
        file = row.file.without_problems()
        for place, fault in faults:
            file.report([table, row.heading, *place], fault)
        problems += file.problems
    if problems:
        raise BadInput(problems)
    return shipped.catalogue


def record_faults(
    catalogue: Catalogue, chosen: Records, checks: EffectChecks
) -> Iterator[tuple[str, str, Faults]]:
    """The faults of the `chosen` records."""
    weapons, spells = catalogue.weapons.entries, catalogue.spells.entries

    def unit_faults(unit: Unit, harms: set[str]) -> Faults:
        lists = catalogue.classes[unit.character_class].spell_lists if unit.character_class else ()
        return validation.unit_faults(unit, spells, harms, lists)

    own_harms, all_harms = harms_in(catalogue, chosen), cache(lambda: harms_in(catalogue))
    for name, unit in chosen["units"].items():
        faults = list(unit_faults(unit, own_harms))
        # Most units name only the usual harms, and finding the others reads the whole catalogue.
        yield "units", name, unit_faults(unit, all_harms()) if faults else iter(())
    for name, own in chosen["classes"].items():
        yield "classes", name, class_faults(own, catalogue.classes)
    for name, race in chosen["races"].items():
        yield "races", name, race_faults(race, catalogue.classes)
    for name, weapon in chosen["weapons"].items():
        yield "weapons", name, validation.weapon_faults(weapon, weapons)
    for name, spell in chosen["spells"].items():
        yield "spells", name, validation.spell_faults(spell, checks)
    for name, item in chosen["items"].items():
        yield "items", name, item_faults(item, spells)
    for name, trap in chosen["traps"].items():
        yield "traps", name, validation.trap_faults(trap)
    conditions = list(catalogue.conditions.entries.values()) if chosen["conditions"] else []
    for name, condition in chosen["conditions"].items():
        yield "conditions", name, validation.condition_faults(condition, conditions)


def harms_in(catalogue: Catalogue, among: Records | None = None) -> set[str]:
    """All that a unit can be immune to, or only what the records `among` do."""
    among = among or {table: index.entries for table, index in catalogue.indexes().items()}
    attacks = [*among["weapons"].values(), *(unit.attack for unit in among["units"].values() if unit.attack)]
    return validation.harms_in(attacks, list(among["spells"].values()), []) | {*catalogue.conditions.entries}
