"""Every benchmark, each in a process of its own: `python -m tests.benchmarks [NAME...]`."""

import subprocess
import sys

NAMES = (
    "engine", "starting", "window", "editing", "seeking", "saving", "fog", "odds", "danger", "waiting",
    "skirmishes", "tournament", "manoeuvres", "commands",
    "advantages", "difficulty", "first_battle", "dungeons", "campaigns", "camp", "screens",
    "against_release", "exports", "real_dice", "players_window", "mangling", "sweeps",
    "band_threats", "generated_dungeons", "high_level", "retreating",
)  # fmt: skip


def main(names):
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark called {', '.join(unknown)}. Choose from: {', '.join(NAMES)}.")
    failed = []
    for name in names:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=False).returncode:
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}." if failed else 0)


if __name__ == "__main__":
    main(sys.argv[1:] or NAMES)
