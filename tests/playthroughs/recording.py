"""Whole battles, played by the AI and written down as one hash a round.

A playthrough only detects change. Read the difference in the logs before you refresh them with
`python -m tests.playthroughs`.
"""

import json
from dataclasses import replace
from hashlib import blake2b
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from game.match import library
from game.match.history import BattleHistory
from game.match.setup import Match
from game.saves.resuming import resume_with
from game.saves.save_and_load import read_save
from game.text.narration import narrate

FOLDER = Path(__file__).parent
HASHES, SAVE_HASHES = FOLDER / "scenarios.txt", FOLDER / "saves.txt"
SAMPLES = FOLDER.parent / "samples"
SAVES = {path.relative_to(SAMPLES).as_posix(): path for path in sorted(SAMPLES.rglob("*.tbsave"))}
LOGGED = {"revised": "clearing", "classic": "troll", "balanced": "bridge"}
_SEED = 1
# These take too long to play to the end.
_ROUNDS = {"great-battle": 2, "warlord": 2}
_ROUNDS_AFTER_A_SAVE = 4
_EVERY_LEVEL = ("clearing", "rescue")


class Case(NamedTuple):
    scenario: str
    rules: str
    level: str = "instinct"
    fog: bool = False

    def __str__(self):
        return f"{self.scenario} {self.rules} {self.level} {'fog' if self.fog else 'no-fog'}"


def cases():
    """Each scenario has each rule set without fog, and one with. Two have every level as well."""
    rule_sets = list(library.RULE_SETS)
    for number, scenario in enumerate(library.shipped()):
        yield from (Case(scenario, rules) for rules in rule_sets)
        if scenario != "great-battle":
            yield Case(scenario, rule_sets[number % len(rule_sets)], fog=True)
    for level in [each for each in library.VOCABULARY.ai_levels if each != "instinct"]:
        for rules in rule_sets:
            yield from (Case(scenario, rules, level, fog=bool(i)) for i, scenario in enumerate(_EVERY_LEVEL))


def _play(history, last_round):
    battle = history.battle
    while not battle.over and battle.clock.round <= last_round:
        for decision in list(battle.decisions):
            battle.ready(decision.side)
        history.step()
    return battle.events


def events_of(case):
    scenario = library.load(case.scenario, case.rules)
    controls = {force.name: case.level for force in scenario.forces}
    last_round = _ROUNDS.get(case.scenario) or _ROUNDS.get(case.level) or scenario.max_rounds
    return _play(BattleHistory(Match(scenario, _SEED, controls, {"fog": case.fog})), last_round)


def round_hashes(events):
    """They cover each event's fields, its words in the log and who witnessed it."""
    hashes = []
    for number, of_round in groupby(events, lambda event: event.round):
        rows = [
            (e.as_json(), str(narrate(e)), None if e.witnesses is None else sorted(e.witnesses), e.retold)
            for e in of_round
        ]
        hashes.append(f"{number}:{blake2b(json.dumps(rows).encode(), digest_size=4).hexdigest()}")
    return hashes


def readable_log(rules):
    events = events_of(Case(LOGGED[rules], rules))
    return "".join(f"{e.round:>2}.{e.segment:<2} {words}\n" for e in events if (words := narrate(e)))


def save_hashes(name):
    """What a save holds, how the AI goes on from it, and how the AI plays it again from its start."""
    saved = read_save(SAVES[name])
    match, stored = replace(saved.match, script=None).with_ai_only(), saved.battle.events
    ahead = _play(resume_with(saved, match), saved.battle.clock.round + _ROUNDS_AFTER_A_SAVE)
    again = _play(saved.branched_at(saved.round_starts[0], match), 2)
    parts = {"stored": stored, "goes-on": ahead[len(stored) :], "from-start": again}
    return {f"{name} {part}": round_hashes(events) for part, events in parts.items()}


def read_hashes(path):
    rows = (line.partition(" |") for line in path.read_text("utf-8").splitlines())
    return {name: hashes.split() for name, _, hashes in rows}


def write_hashes(path, hashes):
    lines = (" ".join((name, "|", *each)) + "\n" for name, each in hashes.items())
    path.write_text("".join(lines), "utf-8", newline="\n")
