"""What every scene owes the player: legible text, and a way to its buttons and out of it with no mouse."""

import importlib
import pkgutil

import pygame
import pytest

import game.window
from game.window.gui.scenes import Scene
from tests.sweeps import sweep
from tests.window.gui.test_keyboard_alone import tab_to, under
from tests.window.proofreading import proofread, view_at
from tests.window.test_monkey import confined  # noqa: F401
from tests.window.ways_in import BUSY_WAYS_IN, ESC, WAYS_IN, close

# Base classes, and a session that is drawn only as the backdrop of a message.
NEVER_ON_TOP = {"WorkingDialog", "GridFitDialog", "SetupScene", "BookScene", "CampaignSession"}
ONE_OF_EACH_CLASS = list({name.split()[0]: name for name in reversed(WAYS_IN)}.values())
# The keys and buttons that leave a scene, by its name or its class, where one Esc does not.
WAYS_OUT = {
    "MainMenuScene": ["Quit"],
    "EditorScene": ["Leave"],
    "CampaignEditorScene": ["Leave"],
    "LessonScene": [ESC, "All lessons"],
    "BattleScene": [ESC, "Choose another battle"],
    "BattleScene campaign": [ESC, "Save and leave"],
    "DicePrompt": [ESC, "Choose another battle"],
    "Curtain": [ESC, "Choose another battle"],
    "StoryScene": [ESC, ESC, ESC],
    "CampScene": [ESC, "Leave the camp"],
}


def subclasses(base):
    for each in base.__subclasses__():
        yield each
        yield from subclasses(each)


def test_every_scene_that_is_drawn_has_a_way_in():
    for module in pkgutil.walk_packages(game.window.__path__, "game.window."):
        importlib.import_module(module.name)
    drawn = {
        each.__name__
        for each in subclasses(Scene)
        if each.__module__.startswith("game.") and each.frame is not Scene.frame
    }
    assert drawn - NEVER_ON_TOP == {name.split()[0] for name in WAYS_IN | BUSY_WAYS_IN}


def labels_on_show(ui):
    """Not those of buttons that are under a panel, or under another button that stands for them."""
    return {
        spot.button.label
        for i, spot in enumerate(ui.hotspots)
        if spot.button
        and not any(
            over.rect.collidepoint(spot.rect.center) and (over.button or not over.tip)
            for over in ui.hotspots[i + 1 :]
        )
    }


def missed_by_tab(player):
    missed = labels_on_show(player.ui)
    assert missed
    player.key(pygame.K_F6)
    for _ in range(len(player.ui.hotspots) + 1):
        missed.discard(under(player))
        if not missed:
            break
        player.key(pygame.K_TAB)
    player.key(pygame.K_F6)
    return missed & labels_on_show(player.ui)  # a lesson goes on meanwhile


@pytest.mark.usefixtures("confined")
@pytest.mark.parametrize("name", sweep(ONE_OF_EACH_CLASS, WAYS_IN))
def test_it_fits_the_smallest_window_and_needs_no_mouse(player, name):
    WAYS_IN[name](player)
    scene = player.scene
    if player.app.players.turned_screen.is_turned:
        player.key(pygame.K_F7)  # the only key that it takes
    # At 125% this story's cards are scrolled out of view, which proofreading takes for a fault.
    for scale in (100,) if name == "CampaignEditorScene story" else (125, 100):
        view_at(player, (1280, 720), scale)
        assert not proofread(player)[0], f"at {scale}%"
    assert not missed_by_tab(player)
    for step in WAYS_OUT.get(name) or WAYS_OUT.get(type(scene).__name__, [ESC]):
        if isinstance(step, str):
            player.key(pygame.K_F6)
            tab_to(player, step)
        else:
            player.key(step)
        player.frames()
    assert scene not in player.context.scenes or not player.context.running
    close(player)
