"""What each command does. The window and the progress bar are imported only by those that use them."""

import json
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from game.battle import events
from game.battle.narration import tell
from game.cli import BAD_INPUT, INTERRUPTED
from game.cli.matches import match_from
from game.content.errors import BadInput, plain
from game.content.scenario import Scenario
from game.content.script import read_script
from game.match import library
from game.rules.balanced.card import TUNED, WRITTEN


def play(asked: Namespace) -> int:
    match = match_from(asked, window=True)
    from game.window.launch import launch

    return launch(match)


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
            _describe(name, library.load(name), asked.json)
        except BadInput as error:
            print(error, file=sys.stderr)
            if asked.json:
                print(json.dumps({"file": name, "ok": False, "errors": list(map(str, error.problems))}))
            status = BAD_INPUT
    return status


def _describe(name: str, scenario: Scenario, as_json: bool) -> None:
    layout, warnings = scenario.layout, [str(scenario.unplayable)] if scenario.unplayable else []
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
    match, last_round = match_from(asked).unattended(), asked.rounds
    if asked.script is not None:
        script = read_script(Path(asked.script), match.scenario)
        match = replace(match, script=script)
        last_round = script.last_round if last_round is None else min(last_round, script.last_round)
    battle = match.start()
    while not battle.over and (last_round is None or battle.clock.round <= last_round):
        try:
            battle.advance(battle.clock.round)
        finally:  # what led up to a faulty order helps to mend it
            for event in battle.events:
                if line := json.dumps(event.as_json()) if asked.json else _in_words(event):
                    print(line)
            battle.events.clear()
    return 0


def _in_words(event: events.Event) -> str:
    if isinstance(event, events.Began):
        return f"Round {event.round}" if event.round else f"Surprise, segment {event.segment}"
    telling = tell(event)
    return f"{event.segment or '':>4}  {telling}" if telling else ""


def simulate(asked: Namespace) -> int:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from game.cli.report import print_rates
    from game.workshop import simulation

    match, tally, status = match_from(asked), simulation.Tally(), 0
    jobs = asked.jobs or simulation.sensible_jobs(match, asked.battles)
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    batches = simulation.simulate(match, asked.battles, jobs)
    try:
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
            bar = progress.add_task("Fighting", total=asked.battles)
            for batch in batches:
                tally.add(batch)
                progress.advance(bar, batch.battles)
    except KeyboardInterrupt:
        status = INTERRUPTED  # the figures so far are still worth having
    finally:
        batches.close()
    print_rates(match, tally, asked.json)
    return status


def balance(asked: Namespace) -> int:
    from game.cli.odds import print_odds

    card, title = (TUNED, "The tuned card") if asked.tuned else (WRITTEN, "The card as written")
    print_odds(card, title, asked.json)
    return 0
