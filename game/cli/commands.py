"""What each command does. The window and the progress bar are imported only by those that use them."""

import json
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from signal import SIGINT

from game.cli import BAD_INPUT, INTERRUPTED
from game.cli.matches import find_save, match_after, match_from, refuse_save, scenario_from
from game.content.errors import BadInput, Problem, bad_input, plain
from game.content.importing import is_map
from game.content.pictures import picture_fault
from game.content.scenario import Scenario
from game.match import library
from game.match.saves.archive import is_save
from game.match.saves.contents import read_save
from game.match.saves.resuming import carried_on, unscripted
from game.rules.balanced.card import TUNED, WRITTEN


def play(asked: Namespace) -> int:
    if path := find_save(asked.scenario):
        saved = unscripted(read_save(path))
        match = match_after(saved.match, asked, window=True)
        record = carried_on(saved, replace(match, referee=match.referee or asked.referee))
        from game.window.launch import launch_save

        return launch_save(record, path)
    match = replace(match_from(asked, window=True), referee=asked.referee)
    from game.window.launch import launch

    return launch(match)


def replay(asked: Namespace) -> int:
    path = find_save(asked.save) or Path(asked.save)
    if not is_save(path) and (path.suffix.casefold() == ".toml" or asked.save in library.shipped()):
        fault = "this is a scenario, not a saved battle. Play it first, or make a save with `run --save`."
        raise bad_input(asked.save, "", fault)
    record = unscripted(read_save(path))
    from game.window.launch import launch_replay

    return launch_replay(record)


def edit(asked: Namespace) -> int:
    path = None if asked.file is None else _editable(asked.file)
    from game.window.launch import launch_editor

    return launch_editor(path)


def _editable(name: str) -> Path:
    """What cannot be opened is refused here, before there is a window."""
    from game.workshop.editing.manuscript import Manuscript

    refuse_save(name)
    if is_map(path := Path(name)):
        from game.content.importing.formats import read_foreign_map

        read_foreign_map(path)
    else:
        Manuscript.open(path := library.find(name))
    return path


def import_map(asked: Namespace) -> int:
    from game.cli import importing

    return importing.import_map(asked)


def list_scenarios(asked: Namespace) -> int:
    scenarios = {key: library.load(str(path)) for key, path in library.shipped().items()}
    if asked.json:
        rows = [{"id": key, "name": each.name, "rules": each.rules} for key, each in scenarios.items()]
        print(json.dumps(rows))
        return 0
    for key, each in scenarios.items():
        print(f"{key:<14}{each.name:<32}{each.rules:<10}{each.figures} figures")
    return 0


def check(asked: Namespace) -> int:
    status = 0
    for name in asked.files:
        try:
            _describe(name, scenario_from(name), asked.json)
        except BadInput as error:
            print(error, file=sys.stderr)
            if asked.json:
                print(json.dumps({"file": name, "ok": False, "errors": list(map(str, error.problems))}))
            status = BAD_INPUT
    return status


def _describe(name: str, scenario: Scenario, as_json: bool) -> None:
    layout, warnings = scenario.layout, [str(scenario.unplayable)] if scenario.unplayable else []
    if scenario.picture and (fault := picture_fault(scenario.picture)):
        warnings.append(str(Problem(scenario.source, "map, picture", fault)))
    size = {"width": layout.width, "height": layout.height}
    counts = {**size, "doors": len(layout.doors), "figures": scenario.figures}
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    if as_json:
        print(json.dumps({"file": name, "ok": True, "name": scenario.name, **counts, "warnings": warnings}))
    else:
        summary = "Map {width} by {height}, doors {doors}, figures {figures}.".format(**counts)
        print(f"{plain(name)}: valid. {summary}")


def run(asked: Namespace) -> int:
    from game.cli.running import run_battle

    return run_battle(asked)


def simulate(asked: Namespace) -> int:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from game.cli.report import print_rates
    from game.workshop import simulation
    from game.workshop.manners import ctrl_c_noted

    match, tally = match_from(asked), simulation.Tally()
    jobs = asked.jobs or simulation.sensible_jobs(match, asked.battles)
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    try:
        with ctrl_c_noted() as stopped, progress:
            bar = progress.add_task("Fighting", total=asked.battles)
            with closing(simulation.simulate(match, asked.battles, jobs, lambda: not stopped)) as batches:
                for batch in batches:
                    tally.add(batch)
                    progress.advance(bar, batch.battles)
    except KeyboardInterrupt:
        stopped = [SIGINT]
    print_rates(match, tally, asked.json)  # the figures so far are still worth having
    return INTERRUPTED if stopped else 0


def balance(asked: Namespace) -> int:
    from game.cli.odds import print_odds

    card, title = (TUNED, "The tuned card") if asked.tuned else (WRITTEN, "The card as written")
    print_odds(card, title, asked.json)
    return 0
