"""The screens around a battle: they fit at every scale, explain their numbers, scroll, and take typing."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial

import pygame
import pytest
from pygame import FRect

from game.analysis.simulation import Tally
from game.content.scenario.character_form import Character
from game.content.scenario.scenario import parse_scenario
from game.generator import skirmish
from game.match import library
from game.match.history import BattleHistory
from game.match.setup import Match
from game.window.gui.file_dialog import FileDialog
from game.window.gui.scenes import Scene
from game.window.gui.text_area import TextArea
from game.window.gui.text_field import TextField
from game.window.gui.widgets import Button
from game.window.gui.win_rate_bar import format_rate
from game.window.screens.battle.referee_dialogs import HitPointsDialog, RecruitDialog
from game.window.screens.crash import CrashScene
from game.window.screens.reference.glossary import explain_notation
from game.window.screens.reference.scene import ReferenceScene
from game.window.screens.result.scene import ResultScene
from game.window.screens.saves.save_as import SaveAsDialog
from game.window.settings import MAX_SCALE
from tests.match.recorded import fought, play
from tests.saves.helpers import named_path, write_save
from tests.window.proofreading import bare_numbers, faults_at_every_scale, proofread, view_at
from tests.window.screens.setup.test_quick import OWN

TIGHTEST = (1280, 720), MAX_SCALE


class Blank(Scene):
    """To lie under a dialog."""

    def __init__(self, draw=lambda: None):
        self.frame = lambda seconds: draw()


def nothing(*_):
    pass


def blemishes(player):
    """At every scale."""
    return faults_at_every_scale(player) + bare_numbers(player)


def blemishes_here(player):
    return proofread(player)[0] + bare_numbers(player)


def show(player, kind, *arguments):
    player.show(Blank())
    player.context.scenes.push(kind(player.context, *arguments))
    player.frames()
    return player.scene


@pytest.mark.parametrize("hotseat", [False, True])
def test_every_shipped_scenarios_page_fits(player, hotseat):
    player.press("Play a skirmish")
    if hotseat:
        player.press("Hotseat and referee")
        player.key(pygame.K_PAGEUP)
    player.press("Classic rules")
    found = blemishes(player)
    for view in (TIGHTEST, ((1280, 720), 100))[: 2 - hotseat]:
        view_at(player, *view)
        player.key(*[pygame.K_PAGEUP] * 4)
        for _ in player.scene.files:
            found += blemishes_here(player)
            player.key(pygame.K_DOWN)
    assert not found


@pytest.mark.parametrize("label", ["Play a skirmish", "Hotseat"])
def test_the_options_are_spelt_as_words_and_no_page_gives_a_foes_numbers(player, label):
    for each in (label, "Revised rules", "Hidden numbers: off"):
        player.press(each)
    assert player.spot("Hidden numbers: on") and player.spot("Manoeuvres: on")
    assert player.scene._match().options["hidden_numbers"]
    for _ in player.scene.files[:4]:
        player.scene.options["hidden_numbers"] = True
        texts = [text for text, _ in proofread(player)[1]] + [spot.tip for spot in player.ui.hotspots]
        assert not re.search(r"(?i)\d+ (hit points|hp|power)|(armour class|\bAC|power) \d", " ".join(texts))
        player.key(pygame.K_DOWN)


def test_no_setting_lies_under_the_button_that_begins_the_battle(player):
    player.press("Play a skirmish")
    view_at(player, *TIGHTEST)
    player.frames()
    assert not player.spot("Real dice").rect.colliderect(player.spot("To battle").rect)


def test_a_long_briefing_gives_way_to_the_goals(player, monkeypatch):
    player.press("Play a skirmish")
    aimed = parse_scenario(OWN, "own", library.VOCABULARY)
    monkeypatch.setattr(player.scene.files[0], "found", replace(aimed, briefing="And so it went on.\n" * 50))
    player.key(pygame.K_UP)
    assert not blemishes(player)
    assert any(text.startswith(f"{aimed.forces[0].name}: ") for text, _ in proofread(player)[1])


def test_quick_skirmish_fits(player, monkeypatch):
    monkeypatch.setattr(skirmish, "generate", partial(skirmish.generate, effort=100))
    monkeypatch.setattr("secrets.randbelow", lambda most: 7)
    player.press("Quick skirmish")
    assert not blemishes(player)
    player.press("Make a skirmish")
    assert player.scene.skirmish and not blemishes(player)
    player.press("Previous size")
    player.press("Make a dungeon")
    assert player.scene.skirmish.rooms and not blemishes(player)


def test_saved_battles_fit(player):
    for name in ("four-ways", "undercroft", "clearing"):
        scenario = library.load(name)
        title = f"{scenario.name}, quick save"
        write_save(named_path(title), BattleHistory(Match(scenario)), title)
    write_save(named_path("Over"), fought("clearing", "revised"))
    named_path("Spoilt").write_bytes(b"junk")
    player.press("Saved battles")
    player.frames(5)
    assert len(player.scene.saves) == 5 and not blemishes(player)


def result_of(player, name):
    history = BattleHistory(Match(library.load(name), 1))
    loser, *others = (force.name for force in history.match.scenario.forces)
    for side in [loser, *others[1:]]:
        history.battle.concede(side)
    return show(player, ResultScene, nothing, play(history), loser, *[nothing] * 3)


@pytest.mark.parametrize("name", ["four-ways", "great-battle"])
def test_the_result_fits(player, name):
    result_of(player, name)
    assert not blemishes(player)


def test_a_fought_battles_result_fits(player):
    show(player, ResultScene, nothing, fought("clearing", "revised"), "Heroes", *[nothing] * 3)
    assert not blemishes(player)


def test_an_armys_roll_keeps_both_totals_in_view_and_turns_to_a_side(player):
    scene = result_of(player, "great-battle")
    own, foes = scene.match.scenario.forces
    assert {own.name, foes.name} <= {spot.button.label for spot in player.ui.hotspots if spot.button}
    player.press(foes.name)
    shown = {text for text, _ in proofread(player)[1]}
    assert shown & {each.name for each in foes.recruits} and not shown & {each.name for each in own.recruits}


def test_a_scroll_bar_can_be_dragged(player):
    scroller = result_of(player, "great-battle").figure_table.scroller
    bar = player.ui.pixels(player.spot("Scroll").rect)
    player.point((bar.centerx, bar.top + 3))
    player.post(pygame.MOUSEBUTTONDOWN, pos=player.ui.pointer, button=pygame.BUTTON_LEFT)
    assert scroller.first == 0
    player.point((bar.left - 200, bar.centery))
    assert 80 < scroller.first < 110
    player.point((bar.centerx, bar.bottom + 50))
    assert scroller.first == 200 - 15
    player.post(pygame.MOUSEBUTTONUP, pos=player.ui.pointer, button=pygame.BUTTON_LEFT)
    player.point(bar.center)
    assert scroller.first == 200 - 15


def test_every_page_of_the_reference_fits_the_tightest_view(player):
    scene = show(player, ReferenceScene, nothing, library.load("clearing").catalogue)
    found = blemishes(player)
    view_at(player, *TIGHTEST)
    for topics in scene.contents.tabs.values():
        for topic in topics:
            key = pygame.K_RIGHT if topic == topics[-1] else pygame.K_DOWN
            assert scene.topic == topic
            here = blemishes_here(player)
            if sum(bool(spot.wheel) for spot in player.ui.hotspots if spot.rect.left > 300):
                scene.page_view.scroll(1000)
                here += blemishes_here(player)
            found += [f"{topic.name}: {each}" for each in here]
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode=""))
            player.frames()
    assert not found


def test_dice_are_spelt_out():
    assert explain_notation("Bite: 2d4+1.") == "2d4+1 is 2 dice of 4 sides, plus 1: from 3 to 9."
    assert explain_notation("d8 a level").startswith("d8 is a die of 8 sides: from 1 to 8.")


def test_the_dialogs_fit(player, tmp_path):
    player.begin("clearing")
    match, actor = player.host.match, next(iter(player.playback.stage.actors.values()))
    for letter in "abcdefghijklmnopqrstuvwxyz":
        (tmp_path / f"{letter}.toml").touch()
    dialogs = [
        (FileDialog, "Open a scenario", tmp_path, [".toml"], nothing),
        (FileDialog, "Save the scenario", tmp_path, [".toml"], nothing, "A name"),
        (SaveAsDialog, nothing, "Lanterns in the Undercroft, round 12", nothing),
        (HitPointsDialog, actor, nothing),
        (RecruitDialog, match, "Heroes", Character(unit="fighter"), nothing),
    ]
    for kind, *arguments in dialogs:
        show(player, kind, *arguments)
        assert set(blemishes(player)) <= {actor.name}, kind  # the number in a name means nothing
    buttons = [Button(label, nothing) for label in ("Quit", "Main menu", "Load that save")]
    player.show(CrashScene(player.ui, ["It went wrong at great length. " * 20] * 3, buttons))
    assert not blemishes(player)


def test_early_odds_are_a_count_and_later_ones_a_rate():
    assert format_rate(Tally(battles=1, wins=Counter(Us=1)), 1, 100) == "1 of 1"
    assert format_rate(Tally(battles=100), 50, 50) == "50% ±10"


@pytest.mark.parametrize("kind", [TextField, partial(TextArea, hint="")])
def test_ctrl_a_selects_all_of_a_field(player, kind):
    field, value = kind(player.ui, "Name"), ["Old words"]
    player.show(Blank(lambda: field.draw(FRect(50, 50, 400, 80), value[-1], value.append)))
    player.frames()
    player.press("Name")
    select_all = partial(player.post, pygame.KEYDOWN, key=pygame.K_a, mod=pygame.KMOD_LCTRL, unicode="")
    select_all()
    player.type("New")
    assert value[-1] == "New"
    select_all()
    player.key(pygame.K_LEFT)
    player.type("A ")
    assert value[-1] == "A New"
    select_all()
    player.key(pygame.K_BACKSPACE)
    assert value[-1] == ""
