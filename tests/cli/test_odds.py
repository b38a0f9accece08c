import json
import re

import pytest

from game.analysis.duel_table import duel_odds
from game.cli import main
from game.cli.tables import print_table
from game.rules.balanced.build_numbers import TUNED

ROW = re.compile(r"^(\w+-\w+-\w+) +(\d+\.\d)((?: +\d+)+)$", re.MULTILINE)


@pytest.fixture
def balance(capsys, monkeypatch):
    for name in ("NO_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)

    def call(*flags, **environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        assert main(["balance", *flags]) == 0
        return capsys.readouterr().out

    return call


def table(text):
    rows = {}
    for name, _, cells in ROW.findall(text):
        rows.setdefault(name, []).extend(map(int, cells.split()))
    return rows


def test_json_has_the_row_beating_the_column(balance):
    result = json.loads(balance("--json"))
    names, win = result["builds"], result["win"]
    assert [len(set(names)), len(win), *map(len, win)] == [27] * 29
    assert round(win[names.index("low-low-med")][names.index("high-high-med")], 5) == 0.46263
    assert round(result["field"][names.index("low-med-low")], 3) == 0.195


def test_tuned_takes_the_other_card(balance):
    assert json.loads(balance("--tuned", "--json"))["win"] == list(map(list, duel_odds(TUNED)))
    assert "tuned" in balance("--tuned").splitlines()[0]


def test_a_pipe_gets_the_whole_table_in_plain_text(balance):
    result, text = json.loads(balance("--json")), balance()
    assert "\x1b" not in text
    assert len(ROW.findall(text)) == 27
    percents = ([round(100 * chance) for chance in row] for row in result["win"])
    assert table(text) == dict(zip(result["builds"], percents, strict=True))
    assert re.findall(r"[\d.]+%", text) == ["46.3%", "19.5%", "76.1%", "95.5%"]


@pytest.mark.parametrize(("width", "parts"), [(80, 2), (104, 2), (105, 1)])
def test_a_terminal_gets_colour_and_no_line_too_long_for_it(balance, monkeypatch, width, parts):
    whole = table(balance())
    monkeypatch.setattr("game.cli.streams.SafeStream.isatty", lambda _: True)
    shown = balance(COLUMNS=str(width))
    text = re.sub(r"\x1b\[[\d;]*m", "", shown)
    assert balance(NO_COLOR="1") == text
    assert len(set(re.findall(r"48;[25];[\d;]+", shown))) > 5
    assert max(map(len, text.splitlines())) <= width
    assert (table(text), len(ROW.findall(text))) == (whole, 27 * parts)


def test_a_table_lines_up_wide_letters_and_keeps_a_name_of_digits(capsys):
    print_table(("Side", "Wins"), [("侍", 1), ("007", 22)])
    assert capsys.readouterr().out.splitlines() == ["Side      Wins", "侍           1", "007         22"]
