"""This checkout and an earlier release, so that a benchmark can time the two by turns in one run."""

import functools
import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import venv
from dataclasses import dataclass
from pathlib import Path

from tests.support import ROOT

RELEASE = "fd6694e"


@dataclass(frozen=True)
class Checkout:
    name: str
    folder: Path
    python: Path

    def start(self, home, *arguments, **options):
        """Start its Python with its own `game`. `home` holds the user's files and the picture cache."""
        environment = os.environ | {
            "PYTHONPATH": str(self.folder),
            "TELLING_BLOW_HOME": str(home),
            "XDG_CACHE_HOME": str(home),
            "SDL_AUDIODRIVER": "dummy",
            "PYTHONDONTWRITEBYTECODE": "",  # an installed game has its bytecode
        }
        command = [self.python, *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.folder, env=environment, text=True, **options)

    def output(self, home, *arguments):
        with self.start(home, *arguments, stdout=subprocess.PIPE) as process:
            text = process.stdout.read()
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args, text)
        return text


@functools.cache
def checkouts():
    """This checkout, and then the release. The release is installed once, with its own dependencies."""
    folder = Path(tempfile.gettempdir()) / f"telling-blow-{RELEASE}"
    python = folder / ".venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not (installed := folder / ".installed").exists():
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        venv.create(folder / ".venv", with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "-e", folder], check=True)
        installed.touch()
    both = Checkout("now", ROOT, Path(sys.executable)), Checkout(RELEASE, folder, python)
    for each in both:
        each.output(folder, "-m", "compileall", "-q", "game")
    return both


def compare(label, unit, measure, runs=3):
    """Print the median of `measure(checkout, home)` for each checkout. Every run has an empty home."""
    results = {each: [] for each in checkouts()}
    for _ in range(runs):
        for checkout, values in results.items():
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
                values.append(measure(checkout, Path(home)))
    now, release = map(statistics.median, results.values())
    ratio = f", ratio {now / release:.2f}" if release else ""
    print(f"{label}: {now:.3g} {unit} against {release:.3g} {unit}{ratio}", flush=True)
