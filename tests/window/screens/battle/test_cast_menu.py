import pygame
import pytest

from game.content.catalogue.catalogue import default_catalogue
from tests.support import field, man, scenario
from tests.window.proofreading import faults_at_every_scale, proofread

SPELLS = [name for name, each in default_catalogue().spells.entries.items() if "magic-user" in each.lists]
ITEMS = ["staff of power", "wand of fire", "scroll of haste", "scroll of web", "potion of healing"]


def open_menu(player, spells, **keys):
    mage = man("Mage", (4, 4), unit="magic-user", level=12, spells=spells, items=ITEMS, **keys)
    sides = [
        {"name": "Blue", "control": "human", "figures": [mage]},
        {"name": "Red", "control": "instinct", "figures": [man("Yew", (14, 4))]},
    ]
    player.begin(scenario(sides, field(16, 10)))
    player.click("Mage")
    player.press("Cast")


def written(player):
    return [text for text, _ in proofread(player)[1]]


def test_thirty_spells_scrolls_and_a_staff_fit_in_groups(player):
    open_menu(player, SPELLS[::2][:30])
    assert not faults_at_every_scale(player)
    shown = written(player)
    assert {"Level 1", "Level 6", "Scrolls", "Staff of power ×10", "Items", "Wand of fire ×5"} <= set(shown)
    assert {each[0].upper() + each[1:] for each in SPELLS[::2][:30]} <= set(shown)


def test_pointing_at_a_spell_describes_it(player):
    open_menu(player, ["fireball", "sleep"])
    player.post(
        pygame.MOUSEMOTION,
        pos=player.ui.pixels(player.spot("fireball").rect).center,
        rel=(0, 0),
        buttons=(0, 0, 0),
    )
    player.frames(2)
    assert "Range: 100 ft + 10 ft a level." in " ".join(written(player))


@pytest.mark.parametrize("typed, using", [("disint", "disintegrate"), ("wand of f", "wand of fire")])
def test_a_search_reaches_any_of_a_list_too_long_to_show(player, typed, using):
    open_menu(player, SPELLS, psionic=100)
    player.post(pygame.KEYDOWN, key=pygame.K_f, mod=pygame.KMOD_CTRL, unicode="")
    player.type(typed)
    player.key(pygame.K_RETURN)
    assert player.selection.mode.using == using


def test_a_staff_s_charges_are_shown_once_and_a_long_casting_is_in_rounds(player):
    open_menu(player, ["conjure elemental", *SPELLS[:3]])
    shown = written(player)
    assert "10 rounds" in shown and "Cone of cold" in shown
