import gc
import sys
import tempfile
from itertools import count

import pytest

from game.battle.battle import Battle
from game.battle.orders import Refused
from tests import sweeps

_home_numbers = count()


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run every sweep at its full length")


def pytest_configure(config):
    sweeps.is_long = config.getoption("long")
    # By default the collector takes a tenth of the run.
    gc.set_threshold(50_000, 10, 10)
    if sys.dont_write_bytecode and config.getoption("numprocesses", None):
        _cache_bytecode_for_this_run(config)


def _cache_bytecode_for_this_run(config):
    """Otherwise each process that a test starts would compile the game again."""
    folder, patch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True), pytest.MonkeyPatch()
    patch.setenv("PYTHONPYCACHEPREFIX", folder.name)
    patch.setenv("PYTHONDONTWRITEBYTECODE", "")
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests live to the end


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own files."""
    # To number a folder itself, pytest lists all the others.
    folder = tmp_path_factory.getbasetemp() / "homes" / f"home{next(_home_numbers)}"
    folder.mkdir(parents=True)
    monkeypatch.setenv("TELLING_BLOW_HOME", str(folder))
    return folder


@pytest.fixture
def workers_die_at_start(monkeypatch):
    """Each child process ends before it has opened its pipe."""
    monkeypatch.setattr("multiprocessing.spawn.get_command_line", lambda **_: [sys.executable, "-c", "pass"])


@pytest.fixture
def refusals(monkeypatch):
    """Every order that a battle refuses, with the reason. The AI itself passes over them in silence."""
    refused, give = [], Battle.give

    def recording(battle, order):
        try:
            give(battle, order)
        except Refused as reason:
            refused.append((order, str(reason)))
            raise

    monkeypatch.setattr(Battle, "give", recording)
    return refused
