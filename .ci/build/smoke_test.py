"""Runs the built program from an empty folder, with nothing on the path."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from layout import ROOT

_KEPT_VARIABLES = ("SYSTEMROOT", "TEMP", "TMPDIR", "LC_ALL", "USERPROFILE")
_TIMEOUT = 300  # seconds
_PICTURES = 8


def smoke_test(program: Path) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        environment = {key: value for key, value in os.environ.items() if key.startswith(_KEPT_VARIABLES)}
        environment |= {"PATH": "", "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        environment |= dict.fromkeys(("TELLING_BLOW_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), name)

        def run(*arguments: str) -> bytes:
            start = time.perf_counter()
            done = subprocess.run(
                [program, *arguments],
                cwd=folder,
                env=environment,
                input=b"",
                capture_output=True,
                timeout=_TIMEOUT,
            )
            if done.returncode:
                raise SystemExit(f"The build fails at `{' '.join(arguments)}`:\n{done.stderr.decode()}")
            print(f"{time.perf_counter() - start:5.1f} s  {' '.join(arguments)}", flush=True)
            return done.stdout

        run("--version")
        run("run", "clearing", "--seed", "7", "--rounds", "1", "--save", "battle.json")
        run("run", "battle.json")
        # Enough battles that the worker has started before this process has played them all.
        assert json.loads(run("simulate", "clearing", "-n", "200", "--jobs", "2", "--json"))["battles"] == 200
        run("export", "clearing", "-o", "clearing.pdf")
        assert (folder / "clearing.pdf").read_bytes().startswith(b"%PDF")
        run("export", "clearing", "-o", "clearing.dd2vtt")
        run("import", "clearing.dd2vtt", "-o", "imported.toml")
        # Guessing an encoding needs a library's own data files.
        text = (ROOT / "scenarios" / "clearing.toml").read_text("utf-8") + "# Déjà vu, à côté de la forêt\n"
        (folder / "old.toml").write_text(text, "cp1252")
        run("check", "old.toml")
        _open_battle(program, folder, environment)


def _open_battle(program: Path, folder: Path, environment: dict[str, str]) -> None:
    """The window is given no display, and is closed once its painters have cached some pictures."""
    start = time.perf_counter()
    command = [program, "play", "clearing"]
    with subprocess.Popen(command, cwd=folder, env=environment, stdin=subprocess.PIPE) as game:
        try:
            while len(list(folder.rglob("*.pixels"))) < _PICTURES:
                if game.poll() is not None or time.perf_counter() > start + _TIMEOUT:
                    raise SystemExit("The build fails at `play clearing`: no battle was painted.")
                time.sleep(0.2)
        finally:
            game.kill()
    if (folder / "reports").exists():
        raise SystemExit("The build fails at `play clearing`: the game hit a bug.")
    print(f"{time.perf_counter() - start:5.1f} s  play clearing")
