"""The commands' entry points. Each imports its heavy modules itself, so that the others start quickly."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from signal import SIGINT

from game.cli import BAD_INPUT, BUG, INTERRUPTED
from game.cli.lookup import NOT_A_SAVE, find_file
from game.cli.match_from_flags import load_scenario, new_match, refuse_save, resumed_match
from game.content.files.errors import BadInput, Problem, bad_input, collected_warnings, printable
from game.content.files.file_kinds import SAVE
from game.content.files.writing import UserFile
from game.content.importers import is_for_importer
from game.content.scenario.map_picture import picture_fault
from game.content.scenario.scenario import Scenario
from game.match import library
from game.match.harm_warnings import harm_warnings
from game.rules.balanced.build_numbers import TUNED, WRITTEN
from game.saves.archive import is_save
from game.saves.resuming import resume_with, without_script
from game.saves.save_and_load import read_save


def play(args: Namespace) -> int:
    path = find_file(args.scenario, saves=True)
    if is_save(path):
        file = UserFile.seen(path, SAVE)
        saved = without_script(read_save(path))
        match = resumed_match(saved.match, args, window=True)
        history = resume_with(saved, replace(match, referee=match.referee or args.referee))
        from game.window.launch import launch_save

        return launch_save(history, file)
    match = replace(new_match(path, args, window=True), referee=args.referee)
    from game.window.launch import launch

    return launch(match)


def replay(args: Namespace) -> int:
    path = find_file(args.save, saves=True, scenarios=False)
    if not is_save(path) and path.suffix.casefold() == ".toml":
        raise bad_input(args.save, "", NOT_A_SAVE)
    history = without_script(read_save(path))
    from game.window.launch import launch_replay

    return launch_replay(history)


def edit(args: Namespace) -> int:
    path = None if args.file is None else _editable_path(args.file)
    from game.window.launch import launch_editor

    return launch_editor(path)


def _editable_path(name: str) -> Path:
    """Refuse a file that cannot be opened before the window appears."""
    from game.editing.scenario.document import ScenarioDocument

    refuse_save(path := find_file(name))
    if is_for_importer(path):
        from game.content.importers.detect_format import read_foreign_map

        read_foreign_map(path)
    else:
        ScenarioDocument.open(path)
    return path


def import_map(args: Namespace) -> int:
    from game.cli import import_command

    return import_command.import_map(args)


def list_scenarios(args: Namespace) -> int:
    scenarios = {key: library.load(str(path)) for key, path in library.shipped().items()}
    if args.json:
        rows = [{"id": key, "name": each.name, "rules": each.rules} for key, each in scenarios.items()]
        print(json.dumps(rows))
        return 0
    for key, each in scenarios.items():
        print(f"{key:<14}{each.name:<32}{each.rules:<10}{each.figures} figures")
    return 0


def check(args: Namespace) -> int:
    status = 0
    for name in args.files:
        row: dict[str, object] = {"file": name, "path": None}
        with collected_warnings() as warnings:
            try:
                path = find_file(name)
                row["path"] = os.path.abspath(path)  # noqa: PTH100 (a link stays as it was named)
                scenario = load_scenario(path)
                warnings += _scenario_warnings(scenario)
            except BadInput as error:
                scenario, status, faults = None, BAD_INPUT, error
        for warning in warnings:
            print(f"Warning: {warning}", file=sys.stderr)
        if scenario:
            row |= {"ok": True, "name": scenario.name, **_counts(scenario)}
        else:
            print(faults, file=sys.stderr)
            row |= {"ok": False, "errors": list(map(str, faults.problems))}
        if args.json:
            print(json.dumps(row | {"warnings": list(map(str, warnings))}))
        elif scenario:
            summary = "Map {width} by {height}, doors {doors}, figures {figures}.".format(**row)
            print(f"{printable(name)}: valid. {summary}")
    return status


def _counts(scenario: Scenario) -> dict[str, int]:
    layout = scenario.layout
    size = {"width": layout.width, "height": layout.height}
    return {**size, "doors": len(layout.doors), "figures": scenario.figures}


def _scenario_warnings(scenario: Scenario) -> Iterator[Problem]:
    """Problems that do not make the scenario invalid."""
    if scenario.unplayable:
        yield scenario.unplayable
    yield from harm_warnings(scenario)
    if scenario.picture and (fault := picture_fault(scenario.picture)):
        yield Problem(scenario.source, "map, picture", fault)


def run(args: Namespace) -> int:
    from game.cli.run_command import run_battle

    return run_battle(args)


def simulate(args: Namespace) -> int:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from game.analysis import simulation
    from game.cli.simulation_report import print_rates
    from game.workers.pool import WorkerError
    from game.workers.process_setup import record_ctrl_c

    match, tally = new_match(find_file(args.scenario), args), simulation.Tally()
    jobs = args.jobs or simulation.default_jobs(match, args.battles)
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    try:
        with record_ctrl_c() as stopped, progress:
            bar = progress.add_task("Fighting", total=args.battles)
            with closing(simulation.simulate(match, args.battles, jobs, lambda: not stopped)) as batches:
                for batch in batches:
                    tally.add(batch)
                    progress.advance(bar, batch.battles)
    except KeyboardInterrupt:
        stopped = [SIGINT]
    except WorkerError as error:
        print(f"{printable(str(error))} Try again, or with `--jobs 1`.", file=sys.stderr)
        return BUG
    print_rates(match, tally, args.json)  # even after an interrupt, the results so far are useful
    return INTERRUPTED if stopped else 0


def balance(args: Namespace) -> int:
    from game.cli.odds_command import print_odds

    card, title = (TUNED, "The tuned card") if args.tuned else (WRITTEN, "The card as written")
    print_odds(card, title, args.json)
    return 0
