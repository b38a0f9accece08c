"""The time and memory that `export` takes, on Linux: `python -m tests.benchmarks.exports`."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from PIL import Image

from game.content.scenario.form import MAX_SQUARES
from tests.support import toml

ROOM, PICTURE_SIDE = 10, 8192
FORMATS = (".png", ".dd2vtt", ".pdf")


def largest_map(path, **map_keys):
    """Ruined rooms with doors, water and rubble, and 1,000 figures."""

    def ground(x, y):
        if (x % ROOM == 0 or y % ROOM == 0) and ROOM // 2 not in (x % ROOM, y % ROOM):
            return "#"
        return "~" if (x // 3, y // 3) in ((n, n * 7 % 100) for n in range(100)) else ".,"[x * y % 23 == 1]

    rows = ["".join(ground(x, y) for x in range(MAX_SQUARES)) for y in range(MAX_SQUARES)]
    corners = [(x, y) for x in range(ROOM, MAX_SQUARES, 2 * ROOM) for y in range(5, MAX_SQUARES, 2 * ROOM)]
    doors = [{"from": (x, y), "to": (x, y + 1), "secret": x == y + 5} for x, y in corners]
    sides = [
        {"name": name, "figures": [{"unit": unit, "count": 20, "at": [x, 5 + ROOM * n]} for n in range(25)]}
        for name, unit, x in (("Guards", "man-at-arms", 15), ("Raiders", "orc", 285))
    ]
    keys = {"map": {"theme": "ruin", "rows": rows, "doors": doors, **map_keys}, "sides": sides}
    path.write_text("\n".join(f"{key} = {toml(value)}" for key, value in keys.items()))
    return path


def resident_bytes(session):
    """Of all the processes of a session."""
    total = 0
    for pid in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
        with suppress(OSError):
            if os.getsid(int(pid)) == session:
                total += int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    return total


def measure(name, scenario, file, *flags):
    command = [sys.executable, "-m", "game", "export", scenario, "-o", file, *flags]
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True) as export:
        while export.poll() is None:
            peak = max(peak, resident_bytes(export.pid))
            time.sleep(0.02)
    assert not export.returncode
    seconds, size = time.perf_counter() - start, file.stat().st_size
    file.unlink()
    print(
        f"{name:<28}{file.suffix:<9}{seconds:6.1f} s{peak / 1e6:6.0f} MB of memory{size / 1e6:6.0f} MB",
        flush=True,
    )


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["TELLING_BLOW_HOME"], folder = home, Path(home)
        grain = Image.merge("RGB", [Image.effect_noise((PICTURE_SIDE // 4,) * 2, 40) for _ in range(3)])
        grain.resize((PICTURE_SIDE,) * 2).save(folder / "picture.jpg")
        largest, pictured = (
            largest_map(folder / "a.toml"),
            largest_map(folder / "b.toml", picture="picture.jpg"),
        )
        cases = {
            "duel": "duel",
            "abbey": "abbey",
            "the largest": largest,
            "the largest, with a picture": pictured,
        }
        for name, scenario in cases.items():
            for suffix in FORMATS:
                measure(name, scenario, folder / f"out{suffix}")
        measure("the largest, most pixels", largest, folder / "out.dd2vtt", "--pixels", "27")


if __name__ == "__main__":
    main()
