import json
import shlex
from dataclasses import replace
from functools import partial

import pytest

from game.cli import main
from game.content.scenario.warband import read_warband
from game.generator import skirmish
from game.generator.options import SkirmishOptions
from game.generator.recipe import Recipe
from game.match import library
from game.workers import pool
from tests.support import SAMPLES


@pytest.fixture(autouse=True)
def briefly(monkeypatch):
    monkeypatch.setattr(skirmish, "generate", partial(skirmish.generate, effort=100))
    monkeypatch.setattr(pool, "default_pool_size", lambda: 0)


def test_the_first_line_of_the_file_makes_it_again(tmp_path, capsys):
    first, second = tmp_path / "a.toml", tmp_path / "b.toml"
    flags = ["--party", "3", "--level", "5", "--theme", "Dungeon", "--rules", "classic", "--json"]
    assert main(["generate", "-o", str(first), *flags]) == 0
    scenario = library.load(str(first))
    assert json.loads(capsys.readouterr().out)["name"] == scenario.name
    assert (scenario.layout.theme, scenario.rules) == ("dungeon", "classic")
    assert [each.profile.level for each in scenario.forces[0].recruits] == [5, 5, 5]
    again = shlex.split(first.read_text().splitlines()[0].partition("telling-blow ")[2])
    assert main([*again, "-o", str(second)]) == 0
    assert second.read_bytes() == first.read_bytes()


def test_a_dungeon_passes_check_and_its_first_line_makes_it_again(tmp_path, capsys):
    first, second = tmp_path / "a.toml", tmp_path / "b.toml"
    flags = ["--rooms", "7", "--theme", "snow", "--goal", "Hold", "--seed", "3", "--json"]
    assert main(["generate", "-o", str(first), *flags]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert (summary["rooms"], summary["goal"], summary["battles"]) == (7, "hold", 0)
    assert main(["check", str(first)]) == 0 and not capsys.readouterr().err
    again = shlex.split(first.read_text().splitlines()[0].partition("telling-blow ")[2])
    assert main([*again, "-o", str(second)]) == 0
    assert second.read_bytes() == first.read_bytes()
    assert "7 rooms" in capsys.readouterr().out


def test_a_file_is_replaced_only_by_force(tmp_path, capsys):
    path = tmp_path / "mine.toml"
    path.write_text("precious")
    assert main(["generate", "-o", str(path)]) == 2
    assert "--force" in capsys.readouterr().err and path.read_text() == "precious"
    assert main(["generate", "-o", str(path), "--force"]) == 0
    assert library.load(str(path)).figures > 4
    assert main(["generate", "-o", str(tmp_path), "--force"]) == 2


@pytest.mark.parametrize(
    ("flag", "value", "cure"),
    [
        ("--theme", "forrest", '"forest"'),
        ("--rooms", "3", "4 to 12"),
        ("--rooms", "13", "4 to 12"),
        ("--goal", "escpe", '"escape"'),
        ("--party", "0", "1 to 12"),
        ("--level", "high", "1 to 10"),
        ("--difficulty", "dedly", '"deadly"'),
        ("--rules", "clasic", '"classic"'),
        ("--seed", "1.5", "whole number"),
    ],
)
def test_a_bad_flag_gets_its_cure(tmp_path, capsys, flag, value, cure):
    assert main(["generate", "-o", str(tmp_path / "a.toml"), flag, value]) == 2
    error = capsys.readouterr().err
    assert flag in error and cure in error and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "quoted"), [("Hild's Raiders", '"Hild\'s Raiders"'), ('The "$5" Men', r'"The \"\$5\" Men"')]
)
def test_a_warbands_name_is_in_quotes_that_every_shell_has(name, quoted):
    warband = replace(read_warband(SAMPLES / "company.warband.toml", library.EFFECT_CHECKS), name=name)
    heading = Recipe(SkirmishOptions(warband=warband), 1).heading
    assert f" --party {quoted} " in heading
