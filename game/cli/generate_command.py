"""The `generate` command."""

import json
import secrets
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from game.cli import BUG
from game.cli.lookup import find_warband
from game.cli.output_files import overwriting, report_backup
from game.content.files.errors import printable
from game.content.files.file_kinds import SCENARIO
from game.content.files.writing import UserFile
from game.generator.options import SkirmishOptions
from game.generator.recipe import Recipe


def generate(args: Namespace) -> int:
    # Imported late, since the parser imports this module for every command.
    from game.cli.progress_bar import fraction_bar
    from game.generator import skirmish
    from game.workers.pool import WorkerError, default_pool_size

    warband = find_warband(args.party) if isinstance(args.party, str) else None
    size = warband.size if warband else args.party
    options = SkirmishOptions(
        args.theme, size, args.level, args.difficulty, args.rules, args.rooms, args.goal
    )
    options = options.with_warband(warband)
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed
    file = UserFile(Path(args.output), SCENARIO)
    with overwriting(args.force) as overwrite:
        file.check(overwrite)
    try:
        with (
            closing(skirmish.create_pool(default_pool_size())) as pool,
            fraction_bar("Weighing the foes") as show,
        ):
            result = skirmish.generate(options, seed, pool, show)
    except WorkerError as error:
        cure = "Nothing was written. Try again, or another seed."
        print(f"Seed {seed}: {printable(str(error))} {cure}", file=sys.stderr)
        return BUG
    assert result  # None means cancelled, and nothing here cancels
    with overwriting(args.force) as overwrite:
        report_backup(file.path, file.write(result.text_in(file.path.parent).encode(), overwrite))
    tally, (party, foes) = result.tally, result.scenario.forces
    if args.json:
        wins = {force.name: tally.wins[force.name] for force in (party, foes)}
        summary = {"file": args.output, "name": result.scenario.name, "seed": seed}
        summary |= {"rooms": options.rooms, "goal": Recipe(options, seed).goal}
        print(json.dumps({**summary, "battles": tally.battles, "wins": wins, "draws": tally.draws}))
        return 0
    won = tally.wins[party.name]
    sizes = f"{len(party.recruits)} against {len(foes.recruits)}"
    if options.rooms:
        sizes = f"{options.rooms} rooms"
    print(f"{printable(args.output)}: {result.scenario.name}, {sizes} (seed {seed}).")
    if not tally.battles:
        print(" ".join(goal.description for goal in party.goals))
        return 0
    win_rate = f"{won / tally.battles:.0%} ± {tally.margin(won):.0%}"
    print(f"The party won {win_rate} of {tally.battles} trial battles.")
    return 0
