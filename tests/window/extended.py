"""What the manual's recipes should have added. tests/test_extending.py runs this in its copy of the game."""

import json
from typing import get_args, get_type_hints

import pygame
import pytest

from game.ai import worth
from game.cli import main
from game.content.records import Effect
from game.rules.magic import casting
from game.window.painting.miniatures.wardrobe import wardrobe
from game.window.scenes.editor import edit
from game.workshop.editing.manuscript import Manuscript

BOG = """
rules = "heroic"
[map]
rows = ["............................", "............................", "............................"]
[[sides]]
name = "Party"
control = "human"
figures = [
  { name = "Wyn", unit = "magic-user", level = 4, hp = 16, at = [1, 1], spells = ["thirsting ray"] },
]
[[sides]]
name = "Bog"
figures = [{ name = "Brute", unit = "bog brute", hp = 30, at = [12, 1] }]
"""
# The brute closes and claws once for 5; then the ray rolls 3, and is not saved against.
DUEL = """
orders = [
  { round = 1, who = "Brute", do = "charge", target = "Wyn" },
  { round = 2, who = "Wyn", do = "cast", with = "thirsting ray", target = "Brute" },
]
[dice]
Brute = { hit = [20, 1], damage = [5], save = [1] }
Wyn = { damage = [1, 2] }
"""
SHOT = """
orders = [{ round = 1, who = "Wyn", do = "cast", with = "thirsting ray", target = "Brute" }]
[dice]
Brute = { save = [20] }
Wyn = { damage = [4, 4] }
"""


@pytest.fixture
def run(tmp_path, capsys):
    def events(*flags, script=None):
        (tmp_path / "bog.toml").write_text(BOG)
        if script:
            (tmp_path / "script.toml").write_text(script)
            flags = (*flags, "--script", str(tmp_path / "script.toml"))
        assert main(["run", str(tmp_path / "bog.toml"), "--json", *flags]) == 0, capsys.readouterr().err
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return events


def hit_points(events):
    return [(each["who"], each["hp"]) for each in events if each["event"] in ("damage", "heal")]


def test_every_kind_of_effect_is_worked_and_valued():
    assert {*get_args(get_type_hints(Effect)["kind"])} == {*casting._EFFECTS} == {*worth._EFFECTS}


def test_the_monster_claws_and_the_ray_heals_by_what_it_takes(run):
    assert hit_points(run(script=DUEL)) == [("Wyn", 11), ("Brute", 27), ("Wyn", 14)]


def test_only_the_new_rules_give_a_second_wind(run):
    assert hit_points(run(script=SHOT))[-1] == ("Brute", 27)
    assert ("Brute", 27) not in hit_points(run("--rules", "revised", script=SHOT))


@pytest.mark.parametrize("level", ["instinct", "veteran"])
def test_the_ai_casts_it_and_fights_to_the_end(run, level):
    events = run("--ai", level)
    assert "thirsting ray" in [each["spell"] for each in events if each["event"] == "cast"]
    assert events[-1]["event"] == "end"


def test_the_scenario_list_offers_the_rules(player):
    player.press("Play a skirmish")
    player.press("Heroic")
    player.key(pygame.K_RETURN)
    assert player.app.host.battle.rules.name == "heroic"


def test_a_player_casts_it_saves_and_loads(player):
    player.begin(BOG)
    player.click("Wyn")
    player.key("q", "1")
    assert "2d6 against 30 hp" in player.hover("Brute")
    player.click("Brute")
    while player.view.clock.round < 2:
        player.play_on()
    assert [each.spell for each in player.told("cast")] == ["thirsting ray"]
    before = player.app.host.battle
    player.key(pygame.K_F5, pygame.K_ESCAPE, "l", pygame.K_RETURN)
    after = player.app.host.battle
    assert after is not before
    assert (after.rules.name, after.events) == ("heroic", before.events)


@pytest.mark.parametrize(("name", "words"), [("bog brute", "poison"), ("thirsting ray", "heals its user")])
def test_the_reference_has_their_pages(player, name, words):
    player.press("Reference")
    player.type(name.split()[0])
    page = player.scene.sheet.page
    assert page.title == name
    assert words in " ".join(line for section in page.sections for line in section.lines)


def test_the_editor_offers_the_monster_and_it_has_a_miniature(player):
    editor = edit(player.app, Manuscript(BOG), lambda: None)
    player.frames(2)
    player.press("Search")
    player.type("bog")
    player.press("Place bog brute")
    assert editor.desk.stamp[0]["unit"] == "bog brute"
    assert "bog brute" in wardrobe().units
