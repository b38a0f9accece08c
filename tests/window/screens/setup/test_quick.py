import multiprocessing
import os
import time
from functools import partial

import pygame
import pytest
from pygame import FRect

from game.cli import main
from game.cli.lookup import find_file
from game.content.files.folders import user_folder
from game.generator import skirmish
from game.match import library
from game.window.gui.dialogs import MessageBox
from game.window.gui.scenes import Scene
from game.window.screens.editor.odds_panel import OddsPanel
from game.window.screens.setup import scene_base
from game.window.screens.setup.quick import QuickSkirmishScene
from game.window.stage import map_preview
from tests.window.keyboard import with_ctrl

OWN = """
name = "Mill Lane"
[map]
rows = "........"
[[sides]]
name = "Us"
goals = [{ goal = "last", rounds = 3 }]
figures = [{ unit = "fighter", at = [0, 0] }]
[[sides]]
name = "Them"
figures = [{ unit = "orc", at = [7, 0] }]
"""


@pytest.fixture
def folder(monkeypatch):
    monkeypatch.setattr(scene_base, "REFRESH_SECONDS", 0)
    user_folder("scenarios").mkdir()
    return user_folder("scenarios")


@pytest.fixture
def quick(player, monkeypatch):
    monkeypatch.setattr(skirmish, "generate", partial(skirmish.generate, effort=100))
    player.press("Quick skirmish")
    assert isinstance(player.scene, QuickSkirmishScene)
    return player.scene


def written(player, monkeypatch):
    """All the text of the next frame."""
    words, text = [], player.ui.text
    with monkeypatch.context() as patch:
        patch.setattr(player.ui, "text", lambda line, *a, **k: words.append(line) or text(line, *a, **k))
        player.ui.reset()
        player.frames()
    return " | ".join(words)


def until(player, condition):
    limit = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < limit
        time.sleep(0.02)
        player.frames()


def test_a_skirmish_is_made_to_order_kept_and_fought(player, quick, folder):
    for label in ("Dungeon", "Previous heroes", "Next level", "Classic", "Make a skirmish"):
        player.press(label)
    first = quick.skirmish
    assert (first.scenario.layout.theme, first.scenario.rules) == ("dungeon", "classic")
    assert [each.profile.level for each in first.scenario.forces[0].recruits] == [4, 4, 4]
    player.press("Another")
    assert quick.skirmish.text != first.text
    with_ctrl(player, "s")
    with_ctrl(player, "s")
    assert [path.read_text() for path in folder.iterdir()] == [quick.skirmish.text]
    player.press("To battle")
    assert player.scene.match.scenario == quick.skirmish.scenario
    assert player.scene.match.humans == [quick.skirmish.scenario.forces[0].name]


def test_a_dungeon_is_made_to_order_and_its_preview_keeps_its_secrets(player, quick, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda most: 7)
    monkeypatch.setattr(map_preview, "draw_whole_map", lambda *_: pytest.fail("the map was drawn"))
    for label in ("Cave", "Next size", "Next size", "Next goal", "Next goal", "Make a dungeon"):
        player.press(label)
    scenario = quick.skirmish.scenario
    party, foes = scenario.forces
    assert (scenario.layout.theme, party.goals[0].aim, quick.skirmish.rooms) == ("cave", "slay", 5)
    words = written(player, monkeypatch)
    assert party.goals[0].description in words and "their number is not known" in words
    assert "The AI wins about 50% of them, but dungeons vary." in words
    tips = " ".join(spot.tip for spot in player.ui.hotspots)
    assert f"figures of {party.name}" in tips and f"figures of {foes.name}" not in tips
    player.press("To battle")
    assert player.scene.match.scenario == scenario


def test_it_opens_in_the_editor(player, quick, monkeypatch):
    opened = []
    monkeypatch.setattr(player.navigator, "show_editor", opened.append)
    player.key(pygame.K_RETURN)
    player.press("Open in the editor")
    assert [each.text() for each in opened] == [quick.skirmish.text]


def test_the_wait_can_be_cancelled_and_no_worker_is_left(player):
    player.context.image_cache.background = True
    player.press("Quick skirmish")
    quick = player.scene
    player.key(pygame.K_RETURN)
    commission = quick.job
    until(player, multiprocessing.active_children)
    player.key(pygame.K_ESCAPE)
    assert commission.cancelled and player.scene is quick and not quick.skirmish
    player.key(pygame.K_ESCAPE)
    assert player.scene is player.menu
    until(player, lambda: not multiprocessing.active_children())


def test_the_players_own_are_listed_as_they_come_and_a_damaged_one_hides_nothing(player, folder, monkeypatch):
    player.press("Play a skirmish")
    listing, shipped = player.scene, len(player.scene.files)
    player.key(pygame.K_ESCAPE)
    (folder / "lane.TOML").write_bytes(b"\xef\xbb\xbf" + OWN.replace("\n", "\r\n").encode())
    (folder / "lane.toml.bak").write_text(OWN)
    (folder / "spoilt.toml").write_text(OWN.replace('"orc"', '"orck"'))
    (folder / "junk.toml").write_bytes(b"\0\xff\x81")
    player.press("Play a skirmish")
    assert (listing.scenario.name, len(listing.files)) == ("Mill Lane", shipped + 3)
    words = written(player, monkeypatch)
    assert words.count("Yours") == 3 and 'no unit "orck"' in words and "Us: Hold out for 3 rounds." in words
    player.press("spoilt.toml")
    assert isinstance(player.scene, MessageBox) and 'Did you mean "orc"' in player.scene.text
    player.key(pygame.K_ESCAPE)
    player.press("Hotseat")
    assert player.scene.scenario.name == "Mill Lane"
    (folder / "lane.TOML").unlink()
    player.frames()
    assert (len(player.scene.files), player.scene.chosen) == (shipped + 2, 2)


def test_a_long_list_reads_only_what_it_shows_and_can_be_searched(player, folder):
    for number in range(40):
        text = "[[" if number == 1 else OWN.replace("Mill Lane", f"Lane {number}")
        (path := folder / f"{number}.toml").write_text(text)
        os.utime(path, (10**9 - number * 10, 10**9 - number * 10))
    player.press("Play a skirmish")
    names = [player.scene.scenario.name]
    for key in (pygame.K_DOWN, pygame.K_UP):  # past the damaged one
        player.key(key)
        names.append(player.scene.scenario.name)
    assert names == ["Lane 0", "Lane 2", "Lane 0"]
    player.type("lane 39")
    assert player.scene.scenario.name == "Lane 39"
    assert not any(file.is_read for file in player.scene.files[20:30])


def test_edit_opens_ones_own_file_but_only_a_copy_of_a_shipped_one(player, folder, monkeypatch):
    opened = []
    monkeypatch.setattr(player.navigator, "show_editor", opened.append)
    (folder / "lane.toml").write_text(OWN)
    player.press("Play a skirmish")
    with_ctrl(player, "e")
    player.key(pygame.K_DOWN)
    with_ctrl(player, "e")
    assert [each.path for each in opened] == [folder / "lane.toml", None]


def test_ones_own_are_found_by_name_but_not_listed_as_shipped(folder, capsys):
    for name, text in (("lane", OWN), ("clearing", OWN), ("a-spoilt-one", "[[")):
        (folder / f"{name}.toml").write_text(text)
    assert find_file("lane") == folder / "lane.toml"
    assert main(["list"]) == 0 and "Mill Lane" not in capsys.readouterr().out


class Showing(Scene):
    def __init__(self, panel):
        self.frame = lambda seconds: panel.draw(FRect(20, 20, 660, 170))


def test_the_odds_panel_starts_no_process_unless_asked(player, monkeypatch):
    panel = OddsPanel(player.context)
    player.show(Showing(panel))
    panel.set_scenario(None)
    assert "The odds come once it can be played." in written(player, monkeypatch)
    panel.set_scenario(library.load("clearing"))
    player.frames(3)
    assert not multiprocessing.active_children()


def test_the_odds_panel_shows_rates_length_and_the_fallen(player, monkeypatch):
    panel = OddsPanel(player.context, workers=1, max_battles=2)
    player.show(Showing(panel))
    panel.set_scenario(library.load("clearing"))
    until(player, lambda: panel.results.finished)
    words, tally = written(player, monkeypatch), panel.results.tallies["classic"]
    panel.close()
    assert f"{tally.wins['Heroes']} of 2" in words and "±" not in words
    assert words.count("2 battles") == words.count("Falls most") == 3 and "Bandits" in words
    until(player, lambda: not multiprocessing.active_children())
