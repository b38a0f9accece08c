"""The `list` command: scenarios, campaigns, or one part of the catalogue with the user's library."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from game.content.campaign.bundle import read_bundle
from game.content.campaign.campaign import Campaign
from game.content.campaign.listing import shipped_campaigns, user_campaign_paths
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.checks.whole_catalogue import read_catalogue
from game.content.characters.classes import every_unit
from game.content.files.errors import BadInput, printable, warn_of
from game.content.files.folders import ASSETS, is_shipped
from game.content.files.toml_reader import TomlFile, read_text
from game.content.library.reading import user_library
from game.content.phrases import counted
from game.content.scenario.form import FORMAT, ScenarioForm
from game.match import library

_Entry = tuple[str, dict[str, Any], str]  # its table, its JSON fields, and the note on its line


def print_list(args: Namespace) -> int:
    if not args.what:
        _print_scenarios(args.json)
        return 0
    if args.what == "campaigns":
        _print_campaigns(args.json)
        return 0
    read_catalogue(ASSETS, library.EFFECT_CHECKS)  # the one command that checks every shipped record
    own = user_library(library.EFFECT_CHECKS)
    warn_of(own.problems)
    rows: list[tuple[dict[str, Any], str]] = [
        (row | {"library": row["name"] in own.rows(table)}, note)
        for table, row, note in _LISTS[args.what](own.catalogue)
    ]
    rows.sort(key=lambda each: each[0]["name"].casefold())
    if args.json:
        print(json.dumps([row for row, _ in rows]))
        return 0
    width = max((len(row["name"]) for row, _ in rows), default=0) + 2
    for row, note in rows:
        print(printable(f"{row['name']:<{width}}{note}" + " (your library)" * row["library"]))
    return 0


def _print_scenarios(as_json: bool) -> None:
    """Their forms say all that is shown, so no figure is built."""
    rows = []
    for key, path in library.shipped().items():
        form = TomlFile(read_text(path), str(path)).validate(ScenarioForm, FORMAT)
        row = {"id": key, "name": form.name or key, "rules": form.rules or next(iter(library.RULE_SETS))}
        figures = sum(figure.count for side in form.sides for figure in side.figures)
        rows.append((row, f"{key:<14}{row['name']:<32}{row['rules']:<10}{figures} figures"))
    print(json.dumps([row for row, _ in rows]) if as_json else "\n".join(line for _, line in rows))


def _print_campaigns(as_json: bool) -> None:
    """A user's campaign that cannot be read gives a warning, and hides no other."""
    rows = []
    for key, path in (*shipped_campaigns().items(), *((each.stem, each) for each in user_campaign_paths())):
        try:
            campaign = Campaign(read_bundle(path), library.VOCABULARY)
        except BadInput as error:
            warn_of(error.problems[:1])
            continue
        form = campaign.form
        row = {"id": key, "name": campaign.name, "about": form.about, "battles": len(form.battles)}
        row |= {"endless": form.endless, "shipped": is_shipped(path)}
        size = "endless" if form.endless else counted(len(form.battles), "battle")
        rows.append(
            (row, printable(f"{key:<13} {campaign.name:<31} {size}" + " (yours)" * (not row["shipped"])))
        )
    print(json.dumps([row for row, _ in rows]) if as_json else "\n".join(line for _, line in rows))


def _units(catalogue: Catalogue) -> Iterator[_Entry]:
    for name, unit in every_unit(catalogue).items():
        table = "units" if name in catalogue.units.entries else "classes"
        row = {"name": name, "about": unit.about}
        if unit.character_class:
            yield table, row | {"kind": "class", "class": unit.character_class}, "class"
        else:
            dice = str(unit.hit_dice) if unit.hit_dice.dice else "1/2"
            yield table, row | {"kind": "monster", "hit_dice": dice}, f"monster, hit dice {dice}"


def _spells(catalogue: Catalogue) -> Iterator[_Entry]:
    for name, spell in catalogue.spells.entries.items():
        if spell.kind == "spell":
            note = ", ".join(f"{each} {level}" for each, level in spell.lists.items()) or "on no class's list"
            yield "spells", {"name": name, "about": spell.about, "lists": spell.lists}, note


def _items(catalogue: Catalogue) -> Iterator[_Entry]:
    """A wand or a potion may be defined as a spell alone."""
    items = catalogue.items.entries
    for name, item in items.items():
        yield "items", {"name": name, "about": item.about, "use": item.use}, item.use
    cast = {name for item in items.values() for name in item.casts}
    for name, spell in catalogue.spells.entries.items():
        if spell.kind in ("wand", "potion") and name not in items and name not in cast:
            use = "held" if spell.kind == "wand" else "drunk"
            yield "spells", {"name": name, "about": spell.about, "use": use}, use


_LISTS = {"units": _units, "spells": _spells, "items": _items}
