"""The referee's roster, and tools on its portraits."""

import random

import pygame
import pytest

from game.battle.components import Fate
from game.match import library
from game.window.screens.battle.hud.roster_layout import Density, share_evenly
from game.window.settings import MAX_SCALE
from tests.support import TABLE_PARTY, field, man, scenario, unit
from tests.window.proofreading import proofread
from tests.window.screens.battle.test_panels import entries, find
from tests.window.screens.battle.test_rulings import choose


def listed(player):
    return {each.side: [actor.name for actor in each.standing] for each in player.battle.roster.lists}


def begin(player):
    red = [
        man("Oak", (9, 7), hero=False),
        man("Yew", (9, 4), asleep=True),
        unit("ogre", "Ug", (14, 8), lair=True),
    ]
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (4, 4))]},
        {"name": "Red", "figures": red},
        {"name": "Green", "figures": [man("Elm", (0, 0), arrives=5)]},
    ]
    player.begin(
        scenario(sides, field(16, 10, rock=[(12, y) for y in range(10)]), options={"fog": True}), referee=True
    )


def set_hit_points(player, hp):
    player.type(str(hp))
    player.press("Set")
    player.wait()


def test_any_sides_fit_and_every_figure_keeps_its_name():
    chance = random.Random(1)
    for _ in range(100):
        counts = [chance.choice([0, 1, 2, 5, 16, 40, 250]) for _ in range(chance.randint(1, 4))]
        height = chance.randint(330, 900)
        rooms = share_evenly(height, counts)
        assert sum(room.height for room in rooms) <= height
        assert [bool(room.rows) for room in rooms] == list(map(bool, counts))
        assert Density.TILES not in {room.density for room in rooms}
    assert share_evenly(470, [6, 300])[0].rows == 6  # an army does not crowd a party out


@pytest.mark.parametrize("largest", [False, True])
def test_a_party_and_its_foes_are_all_named(player, largest):
    if largest:
        player.context.settings.scale = MAX_SCALE
    player.begin(library.load(str(TABLE_PARTY)), referee=True)
    faults, texts = proofread(player)
    panel = player.ui.pixels(player.battle.roster.rect)
    words = [each for each, place in texts if panel.contains(place)]
    assert not faults and len(entries(player)) == 18
    assert {"Party", "Foes", "Brokk", "Lizard man 3", "The Priest"} <= set(words)
    assert largest or "21/33" in words


def test_it_has_every_side_and_those_who_sleep_or_wait(player):
    begin(player)
    assert listed(player) == {"Blue": ["Ash"], "Red": ["Oak", "Ug", "Yew"], "Green": []}
    assert entries(player)["Ug"].doing.words == "waits in its lair" and entries(player)["Yew"].conditions


def test_a_tool_fells_a_figure_by_its_portrait_and_raises_it_by_its_name(player):
    begin(player)
    player.press("Hit points")
    player.press("Oak")
    set_hit_points(player, 0)
    assert listed(player)["Red"] == ["Ug", "Yew", "Oak"] and entries(player)["Oak"].fate is Fate.DOWN
    player.press("About Oak")
    set_hit_points(player, 4)
    assert entries(player)["Oak"].hit_points == (4, 50) and player.view.figure("Oak").fighting


def test_a_tool_takes_a_figure_from_the_keyboard(player):
    begin(player)
    player.key(pygame.K_F2)
    find(player, "yew")
    player.key(pygame.K_RETURN)
    set_hit_points(player, 7)
    player.key(pygame.K_F6)
    for _ in range(60):
        if player.ui.under_mouse().button.label != "Ash":
            player.key(pygame.K_TAB)
    player.key(pygame.K_RETURN)
    set_hit_points(player, 9)
    assert [player.view.figure(name).health.hp for name in ("Yew", "Ash")] == [7, 9]


def test_numbered_figures_are_in_the_order_of_their_numbers(player):
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (1, 1))]},
        {"name": "Red", "figures": [{"unit": "orc", "count": 11, "at": (20, 6)}]},
    ]
    player.begin(scenario(sides), referee=True)
    assert listed(player)["Red"] == [f"Orc {number}" for number in range(1, 12)]


def test_a_ruling_on_a_portrait_moves_a_figure_to_its_new_side_even_if_it_has_fallen(player):
    begin(player)
    player.key(pygame.K_F12)
    for name, rulings in (("Oak", ["kill"]), ("Oak", ["change", "green"]), ("Ug", ["change", "blue"])):
        player.press(name)
        choose(player, *rulings)
        player.wait()
    assert listed(player) == {"Blue": ["Ash", "Ug"], "Red": ["Yew"], "Green": ["Oak"]}


def test_a_portrait_picks_the_figure_to_move(player):
    begin(player)
    player.key(pygame.K_F2)
    player.press("Oak")
    set_hit_points(player, 0)
    player.key(pygame.K_F3)
    player.press("Oak")
    assert "cannot be moved" in player.ui.notice
    player.press("Yew")
    player.click((6, 6))
    assert player.view.figure("Yew").at == (6, 6)
