"""The recipes of docs/developing/extending.md, followed to the letter in a copy of the game."""

import re
import shutil
import subprocess
import sys

from tests.support import ROOT


def follow_the_recipes(copy):
    page = (ROOT / "docs/developing/extending.md").read_text("utf-8")
    for language, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
        if language == "diff":
            for name, lines in re.findall(r"--- (\S+)\n((?:(?!---).*\n)+)", block):
                patch(copy / name, lines.splitlines())
        else:
            heading, _, text = block.partition("\n")
            with (copy / heading.removeprefix("# ")).open("a", encoding="utf-8") as file:
                file.write(f"\n{text}")


def patch(path, lines):
    """An ellipsis stands for the rest of its line."""
    old, new = ("\n".join(line[1:].strip("…") for line in lines if line[0] != sign) for sign in "+-")
    text = path.read_text("utf-8")
    assert text.count(old) == 1, f"the manual's {old!r} is not in one place in {path.name}"
    path.write_text(text.replace(old, new), "utf-8")


def test_the_recipes_add_a_monster_a_spell_effect_a_component_and_a_rule_set(tmp_path):
    for folder in ("assets", "game", "scenarios", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("test_*", "*.tmp"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    follow_the_recipes(tmp_path)
    command = [sys.executable, "-m", "pytest", "-q", "-n0", "--tb=short", "tests/window/extended.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
