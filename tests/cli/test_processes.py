"""What shows only when the game is run as a program of its own."""

import json
import os
import re
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support import ROOT

GAME = [sys.executable, "-m", "game"]


def output(*command, **environment):
    return subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, check=True)


def test_run_prints_the_same_bytes_whatever_the_hash_seed_and_locale():
    command = (*GAME, "run", "toll-house", "--rounds", "2")
    first = output(*command, PYTHONHASHSEED="1", PYTHONIOENCODING="utf-8").stdout
    assert output(*command, PYTHONHASHSEED="2", PYTHONIOENCODING="ascii").stdout == first


def test_the_console_script_simulates_without_loading_the_window():
    script = Path(sysconfig.get_path("scripts")) / "telling-blow"
    if not script.exists():
        pytest.skip("the game is not installed")
    done = output(script, "simulate", "clearing", "-n2", "--jobs=2", "--json", PYTHONPROFILEIMPORTTIME="1")
    assert json.loads(done.stdout)["battles"] == 2
    imported = set(re.findall(r"\| +(\w+)", done.stderr.decode()))
    assert "esper" in imported
    assert not imported & {"pygame", "numpy"}


@pytest.fixture
def foreground():
    """A shell's background job ignores Ctrl-C, and so would any program that it started."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_leaves_nothing_running(foreground):
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [*GAME, "simulate", "clearing", "-n", "1000000", "--jobs", "2", "--json"],
        cwd=ROOT,
        env=os.environ | {"TERM": "xterm"},
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
    ) as game:
        os.close(terminal)
        shown = b""
        try:
            while not re.search(rb"[1-9]\d*/1000000", shown):
                shown += os.read(screen, 4096)
        finally:
            os.killpg(game.pid, signal.SIGINT)
        out, _ = game.communicate()  # it returns only when the workers, which share the pipe, are gone too
    os.close(screen)
    assert game.returncode == 130
    assert 0 < json.loads(out)["battles"] < 1000000
