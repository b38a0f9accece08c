"""Start-up and the size of saves, against another checkout: `python -m tests.benchmarks.starting [FOLDER]`.

Each command runs in a process of its own, by turns in the two checkouts. Its time is the least CPU time of
its runs, which other work on the machine changes least. The menu is timed to its first frame.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support import ROOT

_TIMED = """
import importlib, os, sys, threading, time
def stop(*_):
    print(time.process_time(), file=sys.stderr, flush=True)
    os._exit(0)
if not sys.argv[1:]:
    def after_first_frame(thread, start=threading.Thread.start):
        stop() if getattr(thread, "_target", None) is importlib.import_module else start(thread)
    threading.Thread.start = after_first_frame  # the menu then loads the other screens in a thread
from game.cli import main
main()
stop()
"""
# A file that is named by its path is read as a user's is.
COMMANDS = (
    "",
    "--version",
    "list",
    "check barrow",
    "run duel",
    "run barrow --rounds 1",
    "check scenarios/barrow.toml",
)
SAVES = ("duel --rounds 0", "clearing --rounds 2", "barrow --rounds 0", "barrow")


def run(checkout, home, words):
    environment = os.environ | {
        "TELLING_BLOW_HOME": home,
        "XDG_CACHE_HOME": home,
        "PYTHONPATH": str(checkout),
    }
    environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-c", _TIMED, *words]
    done = subprocess.run(command, cwd=checkout, env=environment, capture_output=True, text=True, check=True)
    return next(float(line) for line in done.stderr.splitlines() if line.replace(".", "").isdecimal())


def save_size(checkout, home, words):
    path = Path(home) / "battle.tbsave"
    path.unlink(missing_ok=True)
    run(checkout, home, ["run", *words.split(), "--save", str(path)])
    return path.stat().st_size


def report(label, unit, now, before=None):
    against = f" against {before:7.0f} {unit}, ratio {now / before:.2f}" if before else ""
    print(f"{label:<30}{now:7.0f} {unit}{against}", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.starting", description=__doc__)
    parser.add_argument("other", nargs="?", type=Path, help="a checkout to compare with")
    parser.add_argument("--runs", type=int, default=7)
    args = parser.parse_args()
    checkouts = [ROOT, *([args.other.resolve()] if args.other else [])]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        for words in COMMANDS:
            runs = [[run(each, home, words.split()) for each in checkouts] for _ in range(args.runs)]
            report(words or "the menu", "ms", *(1000 * min(times) for times in zip(*runs, strict=True)))
        for words in SAVES:
            report(f"a save of {words}", "B ", *(save_size(each, home, words) for each in checkouts))


if __name__ == "__main__":
    main()
