"""Every control of the sheet and of its back is pressed, in the builder and in the editor."""

from random import Random

import pygame
import pytest

from game.editing.scenario.document import ScenarioDocument
from game.window.gui.dialogs import Picker
from game.window.screens.sheet import edits

SCENARIO = """
[map]
rows = ["......", "......", "......"]
[[sides]]
name = "Blue"
figures = [{ unit = "cleric", items = ["torch", "wand of fire"], at = [1, 1] }]
[[sides]]
name = "Red"
figures = [{ unit = "orc", at = [4, 1] }]
"""
LEAVING = {"Back", "Done", "Close", "Looks and more", "Choose a picture", "Scroll", "Undo", "Redo"}


def labels(player):
    return [*dict.fromkeys(spot.button.label for spot in player.ui.hotspots if spot.button)]


def press_each(player, rng, skipped):
    """Whatever a control opens is answered at random. Controls that appear are pressed too."""
    scene, pressed = player.scene, set()
    while left := [each for each in labels(player) if each not in pressed | skipped]:
        pressed.add(label := rng.choice(left))
        spot = next(s for s in reversed(player.ui.hotspots) if s.button and s.button.label == label)
        middle = player.ui.pixels(spot.rect).center
        player.drag(middle, middle)
        if player.scene is not scene and isinstance(player.scene, Picker):
            player.key(*[pygame.K_DOWN] * rng.randint(1, 3), pygame.K_RETURN)
        elif player.ui.focus:
            player.type(str(rng.randint(3, 9)))
            player.key(pygame.K_RETURN)
        while player.scene is not scene or player.ui.focus:
            player.key(pygame.K_ESCAPE)
    return pressed


def press_both_sides(player, skipped):
    rng = Random(1)
    front = press_each(player, rng, skipped)
    assert {"Choose race", "Choose class", "Roll", "Random", "Add gear", "Add spells", "Hero"} <= front
    player.press("Looks and more")
    assert {"Choose traits", "Infravision"} <= press_each(player, rng, LEAVING)
    player.press("Back")


@pytest.fixture(autouse=True)
def seeded_rolls(monkeypatch):
    monkeypatch.setattr(edits, "Random", lambda: Random(1))


def test_in_the_builder(player):
    player.press("Figure builder")
    builder = player.scene
    around = {"New", "Open", "Save", "Fight with it", "Add", "Copy", "Remove", "Search"}
    tabs = {each for each in labels(player) if each.startswith(("Four choices", "Class and gear"))}
    press_both_sides(player, LEAVING | around | tabs)
    assert builder.draft.warband().members == (builder.member.form,)


def test_in_the_editor(player):
    state = player.edit(ScenarioDocument(SCENARIO)).state
    state.select({next(state.draft.figures).id})
    player.frames(2)
    for arrow, is_cleric in (("Next unit", False), ("Previous unit", True)):
        player.press(arrow)
        assert (state.selected_figures[0].keys["unit"] == "cleric") == is_cleric
    player.press("Character sheet")
    press_both_sides(player, LEAVING)
    assert state.recruit(state.selected_figures[0].keys)
