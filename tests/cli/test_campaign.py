import json
import sys
from types import SimpleNamespace

import pytest

from game.campaign.save_file import CampaignSave
from game.content.campaign.bundle import read_bundle
from tests.campaign.helpers import MILL, copy_of_mill, new_run


@pytest.fixture
def opened(monkeypatch):
    found = []
    window = SimpleNamespace(launch_campaign=lambda what: found.append(what) or 0)
    monkeypatch.setitem(sys.modules, "game.window.launch", window)
    return found


def test_the_story_is_listed_first_and_a_damaged_zip_hides_nothing(command, home):
    (home / "campaigns").mkdir()
    (home / "campaigns" / "mill.zip").write_bytes(read_bundle(MILL).to_zip())
    (home / "campaigns" / "broken.zip").write_bytes(b"PK")
    result = command("list", "campaigns", "--json")
    rows = [(each["id"], each["name"]) for each in json.loads(result.out)]
    assert rows == [
        ("long-tithe", "The Long Tithe"),
        ("free-company", "A Free Company"),
        ("mill", "Two Nights at the Mill"),
    ]
    assert result.status == 0 and "broken.zip" in result.err


def test_auto_gives_the_same_figures_on_any_number_of_jobs(command):
    one, two = (
        command("campaign", MILL, "--auto", "-n", 4, "--seed", 3, "--jobs", n, "--json") for n in (1, 2)
    )
    row = json.loads(one.out)
    assert one.out == two.out
    assert (row["campaigns"], row["mean_battles"], row["battles"]["loft"]["fought"]) == (4, 2, 4)
    assert row["completed"] == row["battles"]["loft"]["won"] == row["endings"]["Paid in full"]
    assert row["mean_deaths"] == sum(each["deaths"] for each in row["battles"].values()) / 4
    assert 2 <= row["mean_level"] <= 3


def test_auto_prints_a_table_and_writes_no_file(command, home):
    result = command(
        "campaign", MILL, "--auto", "-n", 1, "--rules", "classic", "--ai", "instinct", "--difficulty", "easy"
    )
    assert result.out.startswith("Two Nights at the Mill: 1 campaign, ") and "loft" in result.out
    assert list(home.iterdir()) == []


def test_the_window_opens_on_the_list_a_campaign_or_a_save(command, opened):
    (save := CampaignSave.create(new_run())).write()
    for arguments in ([], ["The Long Tithe"], [MILL], [save.path], ["the friends"]):
        assert command("campaign", *arguments).status == 0
    assert (opened[0], opened[1].name, opened[2].name) == (None, "The Long Tithe", "Two Nights at the Mill")
    assert opened[3].path == opened[4].path == save.path


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["long-tith"], 'Did you mean "long-tithe"?'),
        (["--auto"], "Name one, such as long-tithe"),
        (["long-tithe", "--seed", 0], "only for `--auto`"),
        (["long-tithe", "--auto", "--rules", "balanced"], "no rule set for a campaign"),
        ([MILL / "yard.toml"], "not a campaign"),
    ],
)
def test_bad_input_is_refused_before_any_window(command, opened, arguments, words):
    result = command("campaign", *arguments)
    assert (result.status, opened) == (2, []) and words in result.err


@pytest.mark.parametrize("name", ["play", "run", "simulate"])
def test_a_command_for_a_battle_says_what_to_do_with_a_campaign(command, name):
    (save := CampaignSave.create(new_run())).write()
    for path in (MILL / "campaign.toml", save.path):
        result = command(name, path)
        assert result.status == 2 and "`telling-blow campaign`" in result.err


def test_check_validates_a_campaign_and_warns_of_what_is_never_reached(command, tmp_path):
    assert command("check", "long-tithe", "free-company", MILL).err == ""
    row = json.loads(command("check", copy_of_mill(tmp_path, {'"yard", "lane"': '"yard"'}), "--json").out)
    assert (row["ok"], row["battles"], row["endings"]) == (True, 3, 2)
    assert "nothing leads to it" in row["warnings"][0]
    (tmp_path / "mill" / "loft.toml").unlink()
    assert command("check", tmp_path / "mill" / "campaign.toml").status == 2
