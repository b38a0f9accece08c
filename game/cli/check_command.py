"""The `check` command, for scenarios, warbands, campaigns and library files."""

import json
import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from game.cli import BAD_INPUT
from game.cli.lookup import expand_wildcards, find_file_or_campaign
from game.cli.match_from_flags import load_scenario
from game.content.campaign.bundle import is_campaign_path, read_bundle
from game.content.campaign.campaign import Campaign
from game.content.campaign.problems import check_campaign
from game.content.catalogue.catalogue import TABLES
from game.content.files.errors import BadInput, collected_warnings, printable, quoted, warn, warn_of
from game.content.files.file_kinds import is_campaign_data
from game.content.files.toml_reader import TomlFile, peek_toml
from game.content.library.borrowing import borrowed_rows
from game.content.library.reading import is_library_file, library_files, read_library, user_library
from game.content.names import first_few, folded
from game.content.scenario.warband import read_warband
from game.match.file_warnings import campaign_warnings, scenario_warnings
from game.match.library import EFFECT_CHECKS, VOCABULARY

_Result = tuple[dict[str, Any], str]  # the JSON fields of a valid file, and its summary


def check_files(args: Namespace) -> int:
    status = 0
    for name in expand_wildcards(args.files):
        row: dict[str, object] = {"file": name, "path": None}
        with collected_warnings() as warnings:
            try:
                path = find_file_or_campaign(name)
                row["path"] = os.path.abspath(path)  # noqa: PTH100 (a link stays as it was named)
                (found, summary), faults = _check(path), None
            except BadInput as error:
                status, faults = BAD_INPUT, error
        for warning in warnings:
            print(f"Warning: {warning}", file=sys.stderr)
        if faults:
            print(faults, file=sys.stderr)
            found = {"errors": list(map(str, faults.problems))}
        if args.json:
            print(json.dumps(row | {"ok": not faults, **found, "warnings": list(map(str, warnings))}))
        elif not faults:
            print(f"{printable(name)}: valid. {summary}")
    return status


def is_warband(data: dict[str, Any]) -> bool:
    keys = set(map(folded, data))
    return "figures" in keys and keys.isdisjoint({"map", "sides"})


def _check(path: Path) -> _Result:
    data = peek_toml(path) if path.is_file() else {}  # a pipe can be read only once
    if is_campaign_data(data) if data else is_campaign_path(path):
        return _check_campaign(path)
    if is_library_file(path, data):
        return _check_library_file(path)
    result = _check_warband(path) if is_warband(data) else _check_scenario(path, data)
    if borrowed := borrowed_rows(user_library(EFFECT_CHECKS), data):
        names = first_few([quoted(name) for rows in borrowed.values() for name in rows], 5)
        cure = "To copy the definitions into it, run `telling-blow embed` on it."
        warn(str(path), f"it takes {names} from your library, so it will not play without that. {cure}")
    return result


def _check_scenario(path: Path, data: dict[str, Any]) -> _Result:
    scenario = load_scenario(path)
    warn_of(scenario_warnings(scenario, TomlFile.from_data(data, scenario.source)))
    layout = scenario.layout
    row = {"name": scenario.name, "width": layout.width, "height": layout.height}
    row |= {"doors": len(layout.doors), "figures": scenario.figures}
    return row, "Map {width} by {height}, doors {doors}, figures {figures}.".format(**row)


def _check_campaign(path: Path) -> _Result:
    campaign = Campaign(read_bundle(path), VOCABULARY)
    check_campaign(campaign)
    warn_of(campaign_warnings(campaign))
    row = {
        "name": campaign.name,
        "battles": len(campaign.form.battles),
        "endings": len(campaign.form.endings),
    }
    return (
        row,
        "An endless campaign."
        if campaign.form.endless
        else "A campaign, battles {battles}, endings {endings}.".format(**row),
    )


def _check_warband(path: Path) -> _Result:
    warn_of(user_library(EFFECT_CHECKS).problems)
    warband = read_warband(path, EFFECT_CHECKS)
    figures = len(warband.recruits(warband.catalogue))
    return {"name": warband.name, "figures": figures}, f"A warband, figures {figures}."


def _check_library_file(path: Path) -> _Result:
    """It is read with the rest of the library, which it may refer to."""
    files = [path if each.resolve() == path.resolve() else each for each in library_files()]
    read = read_library(files if path in files else [path, *files], EFFECT_CHECKS)
    warn_of(each for each in read.warnings if each.source == str(path))
    if faults := [each for each in read.faults if each.source == str(path)]:
        raise BadInput(faults)
    rows = {table: read.rows(table).items() for table in TABLES}
    names = {table: [name for name, row in rows[table] if row.file.source == str(path)] for table in TABLES}
    names = {table: each for table, each in names.items() if each}
    counts = "".join(f", {table} {len(each)}" for table, each in names.items())
    return {"name": printable(path.stem), "defines": names}, f"A library file{counts}."
