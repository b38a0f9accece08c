"""Playing one battle with no window, from a scenario or from a save."""

import json
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.battle import events
from game.cli import BUG
from game.cli.lookup import find_file
from game.cli.match_from_flags import match_after, match_from
from game.cli.output_files import overwriting, report_backup
from game.cli.streams import output_is_lost
from game.content.files.errors import BadInput, bad_input, plain
from game.content.files.file_kinds import SAVE
from game.content.files.writing import Overwrite, UserFile, write_lock
from game.content.scenario.script import read_script
from game.match.history import BattleHistory
from game.saves.archive import is_save, read_label
from game.saves.crash_save import rescue
from game.saves.resuming import carried_on
from game.saves.save_and_load import continues, read_save, save_bytes
from game.text.narration import narrate


def run_battle(asked: Namespace) -> int:
    path = find_file(asked.scenario, saves=True)
    target = None if asked.save is None else _save_target(asked, path)
    saved = read_save(path) if is_save(path) else None
    battle_id = read_label(path).battle if saved else ""
    match = match_after(saved.match, asked) if saved else match_from(path, asked)
    if asked.script is not None:
        match = replace(match, script=read_script(Path(asked.script), match.scenario))
    record = None
    try:
        record = carried_on(saved, match.unattended()) if saved else BattleHistory(match.unattended())
        if record.battle.over:
            print(plain(f"{path}: this battle is over. `replay` shows it again."), file=sys.stderr)
        _play(record, asked.rounds, asked.json, will_be_saved=bool(target))
        if target:  # the AI only stood in, so the players get their seats back
            _save(target, carried_on(record, match), battle_id, asked.force)
    except BadInput:
        raise
    except Exception as error:
        print(rescue(error, record), file=sys.stderr)
        return BUG
    return 0


def _save_target(asked: Namespace, source: Path) -> UserFile:
    """It is checked before the battle is played, not after."""
    path = Path(asked.save)
    goes_on = is_save(source) and _same_file(path, source)
    inputs = [source, *map(Path, filter(None, [asked.script]))]
    if not goes_on and any(_same_file(path, each) for each in inputs):
        raise bad_input("--save", asked.save, "the battle is read from this file. Name another.")
    file = UserFile.seen(path, SAVE) if goes_on else UserFile(path, SAVE)
    with overwriting(asked.force, Overwrite.SAME_KIND) as overwrite:
        file.check(overwrite)
    return file


def _same_file(one: Path, other: Path) -> bool:
    with suppress(OSError, ValueError):
        return one.samefile(other)
    return False


def _save(file: UserFile, record: BattleHistory, battle_id: str, force: bool) -> None:
    """An earlier save of this battle needs no backup, since the new one holds all that it did."""
    data = save_bytes(record, plain(file.path.stem), battle_id)
    with write_lock(), overwriting(force, Overwrite.SAME_KIND) as overwrite:
        with suppress(BadInput):
            if not file.is_seen and continues(record, read_save(file.path)):
                file = UserFile.seen(file.path, SAVE)
        report_backup(file.path, file.write(data, overwrite))


def _play(record: BattleHistory, rounds: int | None, as_json: bool, will_be_saved: bool) -> None:
    """A round that was saved half-way counts as one. The surprise comes with round 1."""
    battle, script = record.battle, record.match.script
    ends = [script.last_round] if script else []
    if rounds is not None:
        ends.append(max(0, battle.clock.round - 1) + rounds)
    while not battle.over and all(battle.clock.round <= last for last in ends):
        if output_is_lost() and not will_be_saved:
            return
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
    telling = narrate(event)
    return f"{event.segment or '':>4}  {telling}" if telling else ""
