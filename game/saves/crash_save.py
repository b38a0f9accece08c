"""After a crash, saves the battle and writes a bug report."""

import platform
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game import __version__
from game.battle.battle import Battle
from game.battle.entities import Entities
from game.content.files.errors import BadInput, printable
from game.content.files.file_kinds import REPORT
from game.content.files.folders import user_folder
from game.content.files.writing import UserFile
from game.match.history import BattleHistory
from game.saves import listing
from game.saves.save_and_load import read_save, save_bytes

# An error inside these modules may leave the battle half changed, unless it is in a read-only function.
_MUTATING_MODULES = (Battle.__module__, Entities.__module__, BattleHistory.__module__, "game.match.referee")
_READ_ONLY = ("figure", "plan", "movement", "standing_orders", "spells", "get", "_by_figure", "query")


@dataclass(frozen=True, slots=True)
class CrashOutcome:
    save: Path | None
    lines: tuple[str, ...]  # for the player

    def __str__(self) -> str:
        return "\n".join(self.lines)


def handle_crash(error: BaseException, history: BattleHistory | None) -> CrashOutcome:
    lines, save = [f"Telling Blow has hit a bug ({_summary(error)})."], None
    if history:
        save, line = _save(history, raised_mid_update(error))
        lines.append(line)
    lines.append(_report(error, history, save))
    return CrashOutcome(save, tuple(map(printable, lines)))


def _summary(error: BaseException) -> str:
    return traceback.format_exception_only(error)[0].strip()[:160]


def raised_mid_update(error: BaseException) -> bool:
    """Whether the battle was being changed when this was raised. If so, its state cannot be trusted."""
    return any(
        frame.f_globals.get("__name__") in _MUTATING_MODULES and frame.f_code.co_name not in _READ_ONLY
        for frame, _ in traceback.walk_tb(error.__traceback__)
    )


def _rewound(history: BattleHistory) -> BattleHistory:
    """The history rewound to the start of the round, with the same dice."""
    if not history.round_starts:
        return BattleHistory(history.match)
    round_start = history.round_starts[-1]
    earlier = history.branched_at(round_start, history.match)
    earlier.watched = {side: min(count, round_start.events) for side, count in history.watched.items()}
    return earlier


def _save(history: BattleHistory, mid_update: bool) -> tuple[Path | None, str]:
    name = f"{history.match.scenario.name}, rescued"
    why = ""
    for rewind in (True,) if mid_update else (False, True):
        file = None
        try:
            file = listing.create(name, save_bytes(_rewound(history) if rewind else history, name))
            read_save(file.path)  # the bug may have corrupted the state
        except Exception as error:
            why = str(error) if isinstance(error, BadInput) else _summary(error)
            if file:
                with suppress(BadInput):
                    file.delete()
        else:
            return file.path, f"The battle is saved{', as the round began,' * rewind} in {file.path}"
    return None, f"The battle could not be saved, but earlier saves are safe. {why}"


def _report(error: BaseException, history: BattleHistory | None, save: Path | None) -> str:
    facts = [f"Telling Blow {__version__}, Python {platform.python_version()}, {platform.platform()}"]
    if history:
        match, clock = history.match, history.battle.clock
        facts += [
            f"{match.scenario.name}: {match.scenario.rules} rules, seed {match.seed}, {dict(match.options)}",
            f"Round {clock.round}, segment {clock.segment}, phase {clock.phase}",
            f"Save: {save}",
        ]
    text = "\n".join([*facts, "", "".join(traceback.format_exception(error))])
    title = time.strftime("bug %Y%m%d %H%M%S")
    try:
        file = UserFile.create(user_folder("reports"), title, ".txt", REPORT, text.encode(errors="replace"))
    except BadInput as failure:
        return f"The report could not be written. {failure}"
    return f"The report is in {file.path}"
