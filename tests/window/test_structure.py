"""What the import contracts cannot say about how the window is put together."""

import ast
import subprocess
import sys
from pathlib import Path

import game

ROOT = Path(game.__file__).parent
ENGINE_SEAMS = {
    "analysis/danger/model_choice.py",
    "battle/ruleset.py",
    "ai/system.py",
    "ai/warlord/search.py",
    "match/script_system.py",
}
MENU_ONLY = """
import sys
from game.window.app import App
from game.window.launch import ImageCache, open_window

App(open_window((640, 360)), ImageCache(background=False, cache=None)).frame(0)
print([name for name in ("esper", "game.battle.battle", "game.rules", "game.ai") if name in sys.modules])
"""


def test_the_window_asks_in_one_place_whether_a_round_is_played_in_turns():
    readers = [
        path.relative_to(ROOT).as_posix()
        for path in ROOT.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr == "by_turns"
    ]
    others = [each for each in readers if each not in ENGINE_SEAMS and not each.startswith("rules/")]
    assert others == ["window/screens/battle/round_style.py"]


def test_the_menu_opens_without_the_engine():
    ran = subprocess.run([sys.executable, "-c", MENU_ONLY], cwd=ROOT.parent, capture_output=True, text=True)
    assert (ran.stdout.splitlines()[-1:], ran.returncode) == (["[]"], 0), ran.stderr
