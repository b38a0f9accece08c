"""A key means one thing on screens of a kind, and one thing has one key."""

from collections import defaultdict
from functools import partial

import pygame
import pytest

from game.editing.scenario.document import ScenarioDocument
from game.generator import skirmish
from game.match import library
from game.match.setup import Match
from game.window.screens.setup import deployment
from tests.match.recorded import fought
from tests.saves.helpers import named_path, write_save

# Labels that differ only in wording.
SAME = {
    "Edit a copy": "Edit",
    "Open in the editor": "Edit",
    "Keep": "Save",
    "Saved battles": "Load",
    "Watch the replay": "Replay",
    "Fight with it": "Play it",
    "Reset": "Take back",
}


def keys(player):
    """Each key with its meaning. Enter and Esc always accept and go back, and the digits pick by position."""
    player.frames(2)
    buttons = [spot.button for spot in player.ui.hotspots if spot.button and spot.button.key]
    return [
        (player.ui.key_cap(button), SAME.get(button.label, button.label))
        for button in buttons
        if button.key not in (pygame.K_RETURN, pygame.K_ESCAPE, *range(pygame.K_1, pygame.K_9 + 1))
    ]


def visit(player, *labels):
    player.navigator.show_main_menu()
    player.frames()
    for label in labels:
        player.press(label)
    return keys(player)


def deploy(player):
    scenario = library.load("undercroft")
    foes = dict.fromkeys((force.name for force in scenario.forces[1:]), "instinct")
    deployment.begin(player.context, Match(scenario, controls=foes))
    return keys(player)


def set_up(player):
    yield visit(player, "Play a skirmish")
    yield visit(player, "Hotseat")
    yield visit(player, "Quick skirmish", "Make a skirmish")
    yield deploy(player)


def on_the_mat(player):
    yield (deploying := deploy(player))
    assert "R" not in dict(deploying)  # which opens the reference in a battle, with no button
    player.begin("clearing")
    player.click("Torum")
    yield keys(player)


def menus(player):
    yield visit(player)
    write_save(named_path("Half"), fought("clearing", "revised"))
    player.begin("clearing")
    player.key(pygame.K_F5, pygame.K_ESCAPE)
    yield keys(player)
    player.press("Load")
    yield keys(player)
    player.begin("duel", controls={force.name: "instinct" for force in library.load("duel").forces})
    player.frames(20, 0.1)
    yield keys(player)


def makers(player):
    yield visit(player, "Figure builder")
    for key in ("2", pygame.K_INSERT, pygame.K_ESCAPE):
        player.key(key)
        yield keys(player)
    player.press("Discard")
    player.edit(ScenarioDocument())
    player.frames()
    for tab in ("Sides", "Scenario", "Palette"):
        player.press(tab)
        yield keys(player)


@pytest.mark.parametrize("siblings", [set_up, on_the_mat, menus, makers])
def test_sibling_screens_agree(player, monkeypatch, siblings):
    monkeypatch.setattr(skirmish, "generate", partial(skirmish.generate, effort=20))
    meanings, caps = defaultdict(set), defaultdict(set)
    for screen in siblings(player):
        assert screen
        for cap, meaning in screen:
            if (cap, meaning) != ("D", "Discard"):  # an answer to a question, over a dimmed screen
                meanings[cap].add(meaning)
                caps[meaning].add(cap)
    assert not [each for each in (*meanings.items(), *caps.items()) if len(each[1]) > 1]


@pytest.mark.parametrize("label", ["Play a skirmish", "Hotseat", "Figure builder", "Tutorial"])
def test_no_letter_is_a_shortcut_where_letters_search(player, label):
    assert not [cap for cap, _ in visit(player, label) if len(cap) == 1]
    assert any(spot.typing and spot.typing.main for spot in player.ui.hotspots)
