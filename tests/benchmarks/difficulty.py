"""Measures how hard each shipped scenario is: `python -m tests.benchmarks.difficulty [ID...] [-n BATTLES]`.

It fights each under every rule set, with `instinct` in every seat, and writes `assets/difficulty.toml`.
"""

import argparse
import os
import tomllib

import tomlkit

from game.analysis.simulation import Tally, default_jobs, simulate
from game.content.files.folders import ASSETS
from game.match.library import RULE_SETS, load, shipped
from game.match.setup import Match

FILE = ASSETS / "difficulty.toml"
MAX_FIGURES = 40  # a scenario with more gets fewer battles, in proportion


def measure(scenario, battles, jobs):
    battles = max(1, min(battles, battles * MAX_FIGURES // scenario.figures))
    match = Match(scenario, controls={force.name: "instinct" for force in scenario.forces})
    tally = Tally()
    for batch in simulate(match, battles, min(jobs, default_jobs(match, battles))):
        tally.add(batch)
    return tally


def text_of(table):
    """Only what is shipped, in a fixed order, so that a new measure changes only its own lines."""
    text = "format = 1\n"
    for name in shipped():
        for rules in RULE_SETS:
            if row := table.get(name, {}).get(rules):
                wins = ", ".join(f"{tomlkit.key(side).as_string()} = {n}" for side, n in row["wins"].items())
                text += f"\n[{name}.{rules}]\nbattles = {row['battles']}\nwins = {{ {wins} }}\n"
    return text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", metavar="ID", help="the others keep their figures")
    parser.add_argument("-n", type=int, default=100, metavar="BATTLES", help="under each rule set")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    asked = parser.parse_args()
    if unknown := [name for name in asked.ids if name not in shipped()]:
        parser.error(f"{', '.join(unknown)} is not shipped. Choose from: {', '.join(shipped())}.")
    if min(asked.n, asked.jobs) < 1:
        parser.error("-n and --jobs must be 1 or more.")
    table = tomllib.loads(FILE.read_text(encoding="utf-8")) if FILE.exists() else {}
    for name in asked.ids or shipped():
        for rules in RULE_SETS:
            scenario = load(str(shipped()[name]), rules)
            tally = measure(scenario, asked.n, asked.jobs)
            wins = {force.name: tally.wins[force.name] for force in scenario.forces}
            table.setdefault(name, {})[rules] = {"battles": tally.battles, "wins": wins}
            logged = ", ".join(f"{side} {count}" for side, count in {**wins, "drawn": tally.draws}.items())
            print(f"{name:<14}{rules:<10}{tally.mean_rounds:5.1f} rounds  {logged}", flush=True)
        FILE.write_bytes(text_of(table).encode())


if __name__ == "__main__":
    main()
