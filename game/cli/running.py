"""Playing one battle with no window, from a scenario or from a save."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.battle import events
from game.battle.narration import tell
from game.cli import BUG
from game.cli.matches import find_save, match_after, match_from
from game.content.errors import BadInput, bad_input, plain
from game.content.script import read_script
from game.match.record import Record
from game.match.saves.contents import read_save, write_save
from game.match.saves.rescue import rescue
from game.match.saves.resuming import carried_on


def run_battle(asked: Namespace) -> int:
    path = find_save(asked.scenario)
    saved = read_save(path) if path else None
    match = match_after(saved.match, asked) if saved else match_from(asked)
    if asked.script is not None:
        match = replace(match, script=read_script(Path(asked.script), match.scenario))
    if asked.save is not None:
        _check_target(asked.save, [asked.script, None if saved else match.scenario.source])
    record = None
    try:
        record = carried_on(saved, match.unattended()) if saved else Record(match.unattended())
        if record.battle.over:
            print(plain(f"{path}: this battle is over. `replay` shows it again."), file=sys.stderr)
        _play(record, asked.rounds, asked.json)
        if asked.save is not None:  # the AI only stood in, so the players get their seats back
            write_save(Path(asked.save), carried_on(record, match), plain(Path(asked.save).stem))
    except (BadInput, BrokenPipeError):
        raise
    except Exception as error:
        print(rescue(error, record), file=sys.stderr)
        return BUG
    return 0


def _check_target(target: str, inputs: Iterable[str | None]) -> None:
    """Before the battle is played, not after."""
    path = Path(target)
    with suppress(OSError, ValueError):  # writing will say what is wrong
        if path.exists() and not path.is_file():
            fault = "this is a folder or a device. Name a file, such as battle.tbsave."
            raise bad_input("--save", target, fault)
        if any(each and Path(each).exists() and path.samefile(each) for each in inputs):
            raise bad_input("--save", target, "the battle is read from this file. Name another.")


def _play(record: Record, rounds: int | None, as_json: bool) -> None:
    """A round that was saved half-way counts as one. The surprise comes with round 1."""
    battle, script = record.battle, record.match.script
    ends = [script.last_round] if script else []
    if rounds is not None:
        ends.append(max(0, battle.clock.round - 1) + rounds)
    while not battle.over and all(battle.clock.round <= last for last in ends):
        told = len(battle.events)
        try:
            for decision in list(battle.decisions):
                battle.ready(decision.side)
            record.step()
        finally:  # what led up to a faulty order helps to mend it
            for event in battle.events[told:]:
                if not event.retold and (
                    line := json.dumps(event.as_json()) if as_json else _in_words(event)
                ):
                    print(line)


def _in_words(event: events.Event) -> str:
    if isinstance(event, events.Began):
        return f"Round {event.round}" if event.round else f"Surprise, segment {event.segment}"
    telling = tell(event)
    return f"{event.segment or '':>4}  {telling}" if telling else ""
