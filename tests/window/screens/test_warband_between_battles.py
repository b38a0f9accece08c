"""A warband from one battle to the next, in the window."""

import multiprocessing
from functools import partial

import pygame
import pytest

from game.analysis.measured_difficulty import DifficultyMeter
from game.content.scenario.scenario import parse_scenario
from game.content.scenario.warband import read_warband, saved_warbands, warband_folder
from game.content.scenario.warband_placement import with_warband
from game.generator import skirmish
from game.match.library import EFFECT_CHECKS, VOCABULARY
from game.window.screens.result.scene import ResultScene
from tests.window.keyboard import with_ctrl
from tests.window.screens.setup.test_quick import until, written

DEN = """
[map]
rows = "...."
[[sides]]
name = "Us"
figures = [{ name = "Ann", unit = "fighter", level = 9, hp = 90, at = [0, 0] }]
[[sides]]
name = "Them"
figures = [{ unit = "kobold", hero = true, hp = 1, gold = 40, at = [1, 0] }]
"""
PACK = """name = "The Pack"
figures = [{ name = "Hild", unit = "fighter", level = 9, hp = "60/80", xp = 499990, hero = true }]
"""


@pytest.fixture
def pack():
    warband_folder().mkdir(exist_ok=True)
    (path := warband_folder() / "pack.toml").write_text(PACK)
    return read_warband(path, EFFECT_CHECKS)


def saved():
    return {each.name: each.members for each in saved_warbands(EFFECT_CHECKS).values()}


def finish(player, warband=None, **settings):
    den = parse_scenario(DEN, "den", VOCABULARY)
    den = with_warband(den, "Us", warband) if warband else den
    player.begin(den, **({"controls": {den.forces[0].name: "instinct"}} | settings))
    until(player, lambda: isinstance(player.scene, ResultScene))
    player.frames()


def keep(player, name=""):
    with_ctrl(player, "k")
    player.frames()
    player.type(name)
    player.key(pygame.K_RETURN)


def test_survivors_are_kept_under_a_name_and_replace_another_warband_only_if_told_to(player, pack):
    finish(player)
    keep(player)
    keep(player)
    assert [saved()[name][0].gold for name in ("Us", "Us 2")] == [40, 40]
    keep(player, "the pack")
    player.key(pygame.K_RETURN)
    assert player.scene.title == "Replace that warband?" and saved()["The Pack"] == pack.members
    player.press("Replace it")
    assert saved()["the pack"][0].name == "Ann" and isinstance(player.scene, ResultScene)
    assert PACK in [each.read_text() for each in warband_folder().iterdir()]


def test_a_side_with_no_survivors_can_be_seen_but_not_kept(player, monkeypatch):
    finish(player, referee=True)
    player.press("Keep the survivors")
    player.frames()
    player.key(pygame.K_DOWN, pygame.K_RETURN)
    assert "Lost: Kobold 1" in written(player, monkeypatch) and not saved()
    player.press("Us")
    player.press("Keep them")
    assert list(saved()) == ["Us"]


def test_in_hotseat_only_the_players_sides_are_offered(player):
    third = '[[sides]]\nname = "Friends"\nteam = "Us"\nfigures = [{ unit = "wolf", at = [3, 0] }]'
    player.begin(DEN + third, controls={"Friends": "human"})
    player.show(ResultScene(player.context, int, player.host.history, "Us", int, int, int))
    player.frames()
    with_ctrl(player, "k")
    player.frames()
    assert [spot.button.label for spot in player.ui.hotspots if "side" in spot.tip] == ["Us", "Friends"]
    player.press("Friends")
    player.key(pygame.K_RETURN)
    assert [each.unit for each in saved()["Friends"]] == ["wolf"]


def test_the_warband_that_was_sent_is_updated_and_then_rested_and_trained(player, pack, monkeypatch):
    finish(player, pack)
    player.press("Keep the survivors")
    player.frames()
    player.press("Update the warband")
    ((hild,),) = saved().values()
    assert (hild.gold, hild.xp) == (40, 499_990 + 40 + 6)  # a kobold of 1 hit point is worth 6
    player.navigator.show_main_menu()
    player.frames()
    for label in ("Figure builder", "Open", "The Pack"):
        player.press(label)
    assert f"can train · {hild.hp} hp" in written(player, monkeypatch)
    for letter in "rtts":
        with_ctrl(player, letter)
        player.frames()
    ((hild,),) = saved().values()
    assert (hild.level, hild.hp) == (10, 83)  # a fighter gains 3 for each level after the ninth


def test_a_quick_skirmish_is_made_for_a_warband(player, pack, monkeypatch):
    monkeypatch.setattr(skirmish, "generate", partial(skirmish.generate, effort=2))
    for label in ("Quick skirmish", "Warband", "The Pack", "Make a skirmish"):
        player.press(label)
        player.frames()
    until(player, lambda: player.scene.skirmish)
    party = player.scene.skirmish.scenario.forces[0]
    assert [(each.name, each.hit_points.wounds) for each in party.recruits] == [("Hild", 20)]
    assert party.warband.digest == pack.digest
    for label in ("The Pack", "New heroes"):
        player.press(label)
    assert player.scene.options.warband is None


def test_a_sent_warband_gets_its_own_difficulty_and_the_workers_stop(player, pack, monkeypatch):
    def workers():
        return set(multiprocessing.active_children()) - others

    others = set(multiprocessing.active_children())
    player.navigator.show_scenarios()
    setup = player.scene
    setup.preselect("duel", {})
    setup.meter = DifficultyMeter(1, max_battles=10)
    player.frames()
    for label in ("Send a warband", "The Pack"):
        player.press(label)
    assert "Measuring…" in written(player, monkeypatch)
    until(player, lambda: not setup.meter.is_measuring)
    player.frames()
    assert any(" of 10 trial battles" in spot.tip and "The Pack" in spot.tip for spot in player.ui.hotspots)
    assert not workers()
    player.press("Classic rules" if setup.rules != "classic" else "Revised rules")
    assert setup.meter.difficulty("The Pack") is None
    until(player, workers)
    player.press("To battle")
    until(player, lambda: not workers())


def test_the_screens_that_sent_a_warband_show_it_as_it_came_back(player, pack):
    for label in ("Figure builder", "Open", "The Pack", "Fight with it"):
        player.press(label)
    setup = player.scene
    player.press("To battle")
    (warband_folder() / "pack.toml").write_text(PACK.replace("60/80", "7/80"))
    player.context.scenes.pop_to(setup)
    player.frames()
    assert setup.scenario.forces[setup.side_index].recruits[0].hit_points.wounds == 73
    player.press("Back")
    assert player.scene.member.form.hp == "7/80"
