"""Loading a save of 100 rounds, and listing 200 of the player's own scenarios.

Each figure is the processor time of one call, in a new process with an empty cache. The modules that the
screen needs have been imported and the shipped catalogue has been read, in both checkouts, since any first
battle pays for those. Nothing has been loaded or listed before.

The saves are of `tests.benchmarks.seeking.long_battle`: 32 figures, of which none falls. The call is
`read_save`. Each checkout opens a save of its own making, and then both open the release's.

The scenarios are ten copies of each that the release ships, every copy with its own name and its own ground.
The call makes the list behind the window's "Choose a battle", with the shipped scenarios in it too. It ends
when the first screenful of cards, twelve, can be drawn. The release reads every file by then, and this
checkout reads a file when its card is first shown. So the time to read them all is given as well. The `list`
command shows only shipped scenarios, so the command line is timed by `check` of the 200 files, whole.
"""

import os
import re
import shutil
import tempfile
from pathlib import Path

from tests.benchmarks.against_release.checkouts import RELEASE, checkouts, compare

ROUNDS, COPIES = 100, 10
_NOW = """
from game.match import library
from game.saves.save_and_load import read_save, save_bytes
from game.window.screens.setup.scenario_list import ScenarioList
listed = lambda count: [each.scenario for each in ScenarioList(False, print).files[:count]]
write_save = lambda path, history: path.write_bytes(save_bytes(history))
"""
_THEN = """
from game.match import library
from game.match.saves.contents import read_save, write_save
from game.window.choosing.shelf import Shelf
listed = lambda count: Shelf(False, print).own[:count]
"""
_PRELUDE = "import gc, sys, time; from pathlib import Path; path = Path(sys.argv[1])"
_MAKE = f"""
from tests.benchmarks import seeking
seeking.ROUNDS = {ROUNDS}
write_save(path, seeking.long_battle("revised"))
"""
_TIME = """
library.load("duel")
gc.freeze()  # as the window does
start = time.process_time()
assert {}
print(time.process_time() - start)
"""


def _run(checkout, home, program, path=""):
    imports = _THEN if checkout.name == RELEASE else _NOW
    return checkout.output(home, "-c", _PRELUDE + imports + program, path)


def _loading(checkout, home, path):
    return float(_run(checkout, home, _TIME.format(f"read_save(path).battle.clock.round >= {ROUNDS}"), path))


def write_scenarios(folder):
    folder.mkdir()
    for source in (checkouts()[1].folder / "scenarios").glob("*.toml"):
        text = source.read_text(encoding="utf-8")
        rows = re.search(r'rows = """(.*?)"""', text, re.DOTALL)
        open_squares = [rows.start(1) + at for at, letter in enumerate(rows[1]) if letter == "."]
        for number, at in enumerate(open_squares[:COPIES]):
            copy = f"{text[:at]},{text[at + 1 :]}"  # one square of rough ground
            copy = re.sub(r'(?m)^name = "', f'name = "{number} ', copy, count=1)
            (folder / f"{source.stem}-{number}.toml").write_text(copy, encoding="utf-8")


def _listing(checkout, home, folder, count):
    shutil.copytree(folder, home / "scenarios")
    return float(_run(checkout, home, _TIME.format(f"len(listed({count})) == {count}")))


def _checking(checkout, home, folder):
    before = os.times()
    checkout.output(home, "-m", "game", "check", *folder.iterdir())
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main():
    with tempfile.TemporaryDirectory() as temporary:
        saves = {each.name: Path(temporary, f"{each.name}.tbsave") for each in checkouts()}
        for checkout in checkouts():
            _run(checkout, temporary, _MAKE, saves[checkout.name])
        write_scenarios(folder := Path(temporary, "scenarios"))
        compare("loading its own save", "s", lambda each, home: _loading(each, home, saves[each.name]))
        compare("loading the release's save", "s", lambda each, home: _loading(each, home, saves[RELEASE]))
        compare("listing 200 scenarios", "s", lambda each, home: _listing(each, home, folder, 12))
        compare("reading all of them", "s", lambda each, home: _listing(each, home, folder, 200), 1)
        compare("checking them by the command", "s", lambda each, home: _checking(each, home, folder), 1)
