"""The `generate` command."""

import json
import os
import re
import secrets
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from game.cli import BUG
from game.content.errors import bad_input, plain, quoted
from game.content.names import UnknownName, choose
from game.content.writing import write_atomically
from game.match.library import RULE_SETS
from game.workshop.generating.maps import THEMES
from game.workshop.generating.wishes import DIFFICULTIES, MOST_HEROES, MOST_LEVEL, Wishes


def add_flags(parser: ArgumentParser) -> None:
    usual, add = Wishes(), parser.add_argument
    add("-o", "--output", required=True, metavar="SCENARIO", help="the file to write")
    add("--seed", metavar="N", help="the same seed and choices give the same file")
    add("--theme", metavar="NAME", help=f"{' or '.join(THEMES)} (by the seed)")
    add("--party", default=str(usual.party), metavar="N", help=f"1 to {MOST_HEROES} heroes (%(default)s)")
    add("--level", default=str(usual.level), metavar="N", help=f"theirs, 1 to {MOST_LEVEL} (%(default)s)")
    add(
        "--difficulty",
        default=usual.difficulty,
        metavar="NAME",
        help=f"{', '.join(DIFFICULTIES)} (%(default)s)",
    )
    add("--rules", default=usual.rules, metavar="NAME", help="the rule set to balance it for (%(default)s)")
    add("--force", action="store_true", help="replace the file if it exists")


def generate(asked: Namespace) -> int:
    from rich.console import Console
    from rich.progress import Progress

    from game.workshop.crew import Mishap, usual_size
    from game.workshop.generating import skirmish

    wishes, seed, path = _wishes(asked), _seed(asked.seed), Path(asked.output)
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
    if getattr(asked, "json", False):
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


def _wishes(asked: Namespace) -> Wishes:
    return Wishes(
        None if asked.theme is None else _name("--theme", "theme", asked.theme, THEMES),
        _number("--party", asked.party, MOST_HEROES),
        _number("--level", asked.level, MOST_LEVEL),
        _name("--difficulty", "difficulty", asked.difficulty, DIFFICULTIES),
        _name("--rules", "rule set", asked.rules, RULE_SETS),
    )


def _name(flag: str, kind: str, text: str, known: Iterable[str]) -> str:
    try:
        return choose(kind, text, known)
    except UnknownName as unknown:
        raise bad_input(flag, "", str(unknown)) from None


def _number(flag: str, text: str, most: int) -> int:
    if not re.fullmatch(r"\s*\d{1,9}\s*", text) or not 1 <= int(text) <= most:
        raise bad_input(flag, "", f"{quoted(text)} will not do. Give a whole number from 1 to {most}.")
    return int(text)


def _seed(text: str | None) -> int:
    if text is not None and not re.fullmatch(r"\s*[+-]?\d{1,100}\s*", text):
        raise bad_input("--seed", "", f"{quoted(text)} will not do. Give a whole number.")
    return secrets.randbelow(1_000_000) if text is None else int(text)
