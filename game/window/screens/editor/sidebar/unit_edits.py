"""Edits to the units that a scenario defines. An edit that would leave a fault raises ValueError."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.content.catalogue.catalogue import Catalogue, default_catalogue
from game.content.catalogue.limits import MAX_DEFINED
from game.content.library.reading import Library, library_folder
from game.content.names import folded
from game.editing.definitions import with_pictures_copied
from game.editing.scenario import figures
from game.editing.scenario.draft import Keys, ScenarioDraft, merge_keys


def own_units(draft: ScenarioDraft) -> Keys:
    tables: Keys = draft.keys.get("units", {})
    return tables


def own_name(draft: ScenarioDraft, name: str) -> str | None:
    """The name as the file spells it, or None if the scenario does not define the unit."""
    return next((each for each in own_units(draft) if folded(each) == folded(name)), None)


def _fold(key: str) -> str:
    return folded(key).replace("armor", "armour").removeprefix("character")


def value_of(table: object, key: str) -> Any:
    pairs = table.items() if isinstance(table, Mapping) else ()
    return next((value for typed, value in pairs if _fold(typed) == _fold(key)), None)


def merge_table(table: object, changes: Keys) -> dict[str, Any]:
    """The table with the changes applied. Existing keys keep their spelling."""
    keys = table if isinstance(table, Mapping) else {}
    spellings = {_fold(key): key for key in keys}
    return merge_keys(keys, {spellings.get(_fold(key), key): value for key, value in changes.items()})


def copy_unit(
    draft: ScenarioDraft, catalogue: Catalogue, library: Library, base: str, folder: Path
) -> tuple[ScenarioDraft, str]:
    """Returns the draft with a copy of the unit `base`, and the copy's name. `folder` is the draft's."""
    if len(own_units(draft)) >= MAX_DEFINED:
        raise ValueError(f"The limit is {MAX_DEFINED} custom units.")
    unit, stem = catalogue.units[base], f"custom {base.removeprefix('custom ')}"[:70].strip()
    numbered = (stem, *(f"{stem} {number}" for number in range(2, MAX_DEFINED + 3)))
    name = next(each for each in numbered if not catalogue.units.get(each) and not own_name(draft, each))
    table = own_units(draft).get(own_name(draft, base) or own_name(draft, unit.name) or "")
    if table is None:
        table = with_pictures_copied(
            library.definitions.raw["units"].rows[unit.name].keys, library_folder(), folder
        )
    drawn = unit.looks_like if unit.looks_like in default_catalogue().units.entries else None
    table = merge_table(table, {"also": None, "looks_like": drawn})
    return with_unit(draft, name, table), name


def with_unit(draft: ScenarioDraft, name: str, table: Keys) -> ScenarioDraft:
    return draft.with_keys({"units": {**own_units(draft), name: table}})


def _replace_unit(draft: ScenarioDraft, catalogue: Catalogue, old: str, new: str) -> ScenarioDraft:
    unit = catalogue.units.get(old)

    def matches(name: str) -> bool:
        return folded(name) == folded(old) or (unit is not None and catalogue.units.get(name) is unit)

    ids = {figure.id for figure in draft.figures if matches(figure.keys["unit"])}
    return figures.with_keys(draft, ids, {"unit": new})


def rename_unit(draft: ScenarioDraft, catalogue: Catalogue, old: str, new: str) -> ScenarioDraft:
    """The unit's figures take the new name too."""
    if not folded(new):
        raise ValueError("A unit needs a name.")
    if folded(new) != folded(old) and (catalogue.units.get(new) or own_name(draft, new)):
        raise ValueError("Another unit has this name.")
    table = own_units(draft).get(old)
    if (replaced := default_catalogue().units.get(old)) and not value_of(table, "looks_like") and new != old:
        table = merge_table(table, {"looks_like": replaced.name})
    tables = dict((new, table) if name == old else (name, each) for name, each in own_units(draft).items())
    return _replace_unit(draft, catalogue, old, new).with_keys({"units": tables})


def delete_unit(draft: ScenarioDraft, catalogue: Catalogue, library: Library, name: str) -> ScenarioDraft:
    """The unit's figures become the catalogue's unit of that name, or the one that it looks like."""
    shipped, like = library.catalogue.units, str(value_of(own_units(draft).get(name), "looks_like"))
    fallback = shipped.get(name) or shipped.get(like) or next(iter(shipped.entries.values()))
    remaining = merge_keys(own_units(draft), {name: None})
    return _replace_unit(draft, catalogue, name, fallback.name).with_keys({"units": remaining or None})
