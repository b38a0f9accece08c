"""The `generate` command."""

import json
import os
import secrets
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from game.cli import BUG
from game.content.errors import bad_input, plain
from game.content.writing import write_atomically
from game.workshop.generating.wishes import Wishes


def generate(asked: Namespace) -> int:
    from rich.console import Console
    from rich.progress import Progress

    from game.workshop.crew import Mishap, usual_size
    from game.workshop.generating import skirmish

    wishes = Wishes(asked.theme, asked.party, asked.level, asked.difficulty, asked.rules)
    seed = secrets.randbelow(1_000_000) if asked.seed is None else asked.seed
    path = Path(asked.output)
    _check_free(path, asked.force)
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    try:
        with closing(skirmish.hire(usual_size())) as crew, bar:
            task = bar.add_task("Weighing the foes", total=1)
            made = skirmish.make(wishes, seed, crew, lambda share: bar.update(task, completed=share))
    except Mishap as mishap:
        print(
            f"Seed {seed}: {plain(str(mishap))} Nothing was written. Try again, or another seed.",
            file=sys.stderr,
        )
        return BUG
    assert made  # nothing here calls it off
    _check_free(path, asked.force)
    write_atomically(path, made.text.encode())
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


def _check_free(path: Path, force: bool) -> None:
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        raise bad_input(str(path), "", "this is a folder. Give a file's name, such as skirmish.toml.")
    if os.path.lexists(path) and not force:
        raise bad_input(
            str(path), "", "this file already exists. Give another name, or --force to replace it."
        )
