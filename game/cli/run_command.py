"""The `run` command: one battle with no window, from a scenario or from a save."""

import json
import os
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from game.battle import events
from game.battle.battle import Battle
from game.cli import BUG
from game.cli.lookup import find_file
from game.cli.match_from_flags import new_match, resumed_match
from game.cli.output_files import overwriting, report_backup
from game.cli.streams import output_is_lost
from game.content.files.errors import BadInput, bad_input, printable
from game.content.files.file_kinds import SAVE, WARBAND
from game.content.files.writing import Overwrite, UserFile, write_lock
from game.content.scenario.script import read_script
from game.match.difficulty import default_side
from game.match.history import BattleHistory
from game.match.outcomes import outcomes_of
from game.match.setup import Match
from game.match.survivors import survivors_of
from game.match.text_log import event_text
from game.saves.archive import is_save, read_label
from game.saves.crash_save import handle_crash
from game.saves.resuming import resume_with
from game.saves.save_and_load import continues, read_save, save_bytes
from game.text.narration import narrate
from game.text.viewer_narrator import round_title


def run_battle(args: Namespace) -> int:
    path = find_file(args.scenario, saves=True)
    target = None if args.save is None else _save_target(args, path)
    survivors_file = None if args.survivors is None else _survivors_target(args, path)
    saved = read_save(path) if is_save(path) else None
    battle_id = read_label(path).battle if saved else ""
    match = resumed_match(saved.match, args) if saved else new_match(path, args)
    if args.script is not None:
        match = replace(match, script=read_script(Path(args.script), match.scenario))
    history = None
    try:
        history = resume_with(saved, match.with_ai_only()) if saved else BattleHistory(match.with_ai_only())
        if history.battle.over:
            print(printable(f"{path}: this battle is over. `replay` shows it again."), file=sys.stderr)
        _play(history, args.rounds, args.json, will_be_saved=bool(target or survivors_file))
        if target:  # the AI only stood in for the players, so the save restores their control
            _save(target, resume_with(history, match), battle_id, args.force)
        if survivors_file:
            _write_survivors(survivors_file, match, history.battle, args.force)
    except BadInput:
        raise
    except Exception as error:
        print(handle_crash(error, history), file=sys.stderr)
        return BUG
    return 0


def _save_target(args: Namespace, source: Path) -> UserFile:
    """Check the target before the battle is played, so that no work is lost."""
    path = Path(args.save)
    is_resumed = is_save(source) and _same_file(path, source)
    inputs = [source, *map(Path, filter(None, [args.script]))]
    if not is_resumed and any(_same_file(path, each) for each in inputs):
        raise bad_input("--save", args.save, "the battle is read from this file. Name another.")
    file = UserFile.seen(path, SAVE) if is_resumed else UserFile(path, SAVE)
    with overwriting(args.force, Overwrite.SAME_KIND) as overwrite:
        file.check(overwrite)
    return file


def _survivors_target(args: Namespace, source: Path) -> UserFile:
    """It may be the file of --party, which then holds the warband from one battle to the next."""
    path = Path(args.survivors)
    if any(_same_file(path, each) for each in (source, *map(Path, filter(None, [args.script])))):
        raise bad_input("--survivors", args.survivors, "the battle is read from this file. Name another.")
    if args.save is not None and os.path.realpath(args.save) == os.path.realpath(path):
        raise bad_input("--survivors", args.survivors, "--save writes this file too. Name another.")
    with overwriting(args.force, Overwrite.SAME_KIND) as overwrite:
        (file := UserFile(path, WARBAND)).check(overwrite)
    return file


def _write_survivors(file: UserFile, match: Match, battle: Battle, force: bool) -> None:
    from game.editing.warband.survivors_file import write_survivors  # tomlkit is slow to import

    scenario = match.scenario
    sent = [each.name for each in scenario.forces if each.warband]
    found = survivors_of(scenario, battle, next(iter(sent + match.humans), default_side(scenario)))
    name = (found.force.warband or found.force).name
    with overwriting(force, Overwrite.SAME_KIND) as overwrite:
        report_backup(file.path, write_survivors(file, scenario, found, name, overwrite))
    if not found.members:
        print(printable(f"{file.path}: nobody came home, so it has no figures."), file=sys.stderr)


def _same_file(one: Path, other: Path) -> bool:
    with suppress(OSError, ValueError):
        return one.samefile(other)
    return False


def _save(file: UserFile, history: BattleHistory, battle_id: str, force: bool) -> None:
    """An earlier save of this battle needs no backup, since the new one holds all that it did."""
    data = save_bytes(history, printable(file.path.stem), battle_id)
    with write_lock(), overwriting(force, Overwrite.SAME_KIND) as overwrite:
        with suppress(BadInput):
            if not file.is_seen and continues(history, read_save(file.path)):
                file = UserFile.seen(file.path, SAVE)
        report_backup(file.path, file.write(data, overwrite))


def _play(history: BattleHistory, rounds: int | None, as_json: bool, will_be_saved: bool) -> None:
    """A round that was saved half-way counts as one. The surprise comes with round 1."""
    battle, script = history.battle, history.match.script
    last_rounds = [script.last_round] if script else []
    if rounds is not None:
        last_rounds.append(max(0, battle.clock.round - 1) + rounds)
    while not battle.over and all(battle.clock.round <= last for last in last_rounds):
        if output_is_lost() and not will_be_saved:
            return
        printed = len(battle.events)
        try:
            for decision in list(battle.decisions):
                battle.ready(decision.side)
            history.step()
        finally:  # the events before a faulty order help the user to correct it
            for event in battle.events[printed:]:
                if not event.retold and (line := _log_line(battle, event, as_json)):
                    print(line)


def _log_line(battle: Battle, event: events.Event, as_json: bool) -> str:
    outcomes = outcomes_of(battle).values() if isinstance(event, events.BattleEnded) else ()
    if as_json:
        return json.dumps(event.as_json() | ({"figures": list(map(asdict, outcomes))} if outcomes else {}))
    if isinstance(event, events.RoundStarted):
        return "" if event.exploring and not event.is_surprise else round_title(event, event.round)
    line = narrate(event)
    return event_text(event, line, outcomes) if line else ""
