"""Runs the built program from an empty folder, with nothing on the path."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from layout import ROOT

_KEPT_VARIABLES = ("SYSTEMROOT", "TEMP", "TMPDIR", "LC_ALL", "USERPROFILE")


def smoke_test(program: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment = {key: value for key, value in os.environ.items() if key.startswith(_KEPT_VARIABLES)}
        environment |= {"PATH": "", "TELLING_BLOW_HOME": name}

        def run(*arguments: str) -> bytes:
            start = time.perf_counter()
            done = subprocess.run(
                [program, *arguments],
                cwd=folder,
                env=environment,
                input=b"",
                capture_output=True,
                timeout=600,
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
