"""The `generate` command."""

import json
import secrets
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from game.cli import BUG
from game.cli.output_files import overwriting, report_backup
from game.content.files.errors import plain
from game.content.files.file_kinds import SCENARIO
from game.content.files.writing import UserFile
from game.generator.options import Wishes


def generate(asked: Namespace) -> int:
    from rich.console import Console
    from rich.progress import Progress

    from game.generator import skirmish
    from game.workers.pool import WorkerError, usual_size

    wishes = Wishes(asked.theme, asked.party, asked.level, asked.difficulty, asked.rules)
    seed = secrets.randbelow(1_000_000) if asked.seed is None else asked.seed
    file = UserFile(Path(asked.output), SCENARIO)
    with overwriting(asked.force) as overwrite:
        file.check(overwrite)
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    try:
        with closing(skirmish.hire(usual_size())) as crew, bar:
            task = bar.add_task("Weighing the foes", total=1)
            made = skirmish.make(wishes, seed, crew, lambda share: bar.update(task, completed=share))
    except WorkerError as mishap:
        print(
            f"Seed {seed}: {plain(str(mishap))} Nothing was written. Try again, or another seed.",
            file=sys.stderr,
        )
        return BUG
    assert made  # nothing here calls it off
    with overwriting(asked.force) as overwrite:
        report_backup(file.path, file.write(made.text.encode(), overwrite))
    tally, (party, foes) = made.tally, made.scenario.forces
    if asked.json:
        wins = {force.name: tally.wins[force.name] for force in (party, foes)}
        about = {"file": asked.output, "name": made.scenario.name, "seed": seed}
        print(json.dumps({**about, "battles": tally.battles, "wins": wins, "draws": tally.draws}))
        return 0
    won = tally.wins[party.name]
    sizes = f"{len(party.recruits)} against {len(foes.recruits)}"
    print(f"{plain(asked.output)}: {made.scenario.name}, {sizes} (seed {seed}).")
    print(
        f"The party won {won / tally.battles:.0%} ± {tally.margin(won):.0%} of {tally.battles} trial battles."
    )
    return 0
