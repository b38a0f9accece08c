"""Moving gear between the members, the stash and the shop."""

import pygame
import pytest

from tests.campaign.helpers import ELA, HILD, OSK, TANSY, new_run
from tests.window.screens.camp.camps import carry, enter, gear, let_go, stash
from tests.window.screens.campaign.companies import name_of, words


@pytest.fixture
def save(player):
    stash(run := new_run(), "plate mail")
    save = enter(player, run)
    player.key("g")
    return save


def test_a_drag_shows_the_change_first_and_makes_it_on_the_drop(player, save):
    carry(player, "Plate mail", "Hild")
    shown = words(player)
    assert "Armour class 4 → 2" in shown  # chain 5 and plate 3, with a shield
    assert "The chain mail goes to the stash." in shown
    assert gear(save, None) == ["plate mail"]
    let_go(player)
    assert (gear(save, HILD)[0], gear(save, None)) == ("plate mail", ["chain mail"])


def test_a_refusal_is_shown_before_the_drop_and_the_drop_changes_nothing(player, save):
    carry(player, "Plate mail", "Tansy")
    assert "cannot wear plate mail" in words(player)
    let_go(player)
    assert "cannot wear plate mail" in player.ui.notice
    assert gear(save, None) == ["plate mail"]


def test_escape_lets_go_of_a_drag(player, save):
    carry(player, "Plate mail", "Hild")
    player.key("m", pygame.K_ESCAPE)
    let_go(player)
    assert (name_of(player), gear(save, None)) == ("CampScene", ["plate mail"])


def test_a_drag_from_the_shop_buys_and_one_to_it_sells(player, save):
    carry(player, "Dagger", "Tansy")
    let_go(player)
    assert (gear(save, TANSY).count("dagger") > 0, save.run.state.gold) == (True, 1000 - 2)
    carry(player, "Plate mail", "Club")
    let_go(player)
    assert (gear(save, None), save.run.state.gold) == ([], 998 + 400)


def test_a_plain_click_offers_the_same_places(player, save):
    player.press("Plate mail")
    assert player.spot("Give to Tansy").button.refusal
    player.press("Give to Osk")
    assert gear(save, OSK)[0] == "plate mail"


def test_the_keyboard_alone_buys_for_the_selected_member(player, save):
    player.key("[")
    player.post(pygame.KEYDOWN, key=pygame.K_f, mod=pygame.KMOD_LCTRL, unicode="")
    player.type("long bow")
    player.key(pygame.K_RETURN, pygame.K_RETURN)
    assert "long bow" in gear(save, ELA)


def test_a_weapon_is_taken_in_hand_from_its_list(player, save):
    player.press("Short bow")
    player.press("Take in hand")
    assert save.run.member(HILD).character.weapons == ["short bow", "long sword"]


def test_the_camps_keys_work_while_the_mouse_is_over_a_list(player, save):
    player.point(player.ui.pixels(player.spot("Dagger").rect).center)
    player.type("m")
    assert name_of(player) == "PartyDialog"


def test_holding_enter_drags_with_the_keyboard_cursor(player, save):
    player.key(pygame.K_TAB)
    while player.ui.under_mouse().button.label != "Plate mail":
        player.key(pygame.K_TAB)
    player.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="")
    player.key(pygame.K_LEFT)
    player.post(pygame.KEYUP, key=pygame.K_RETURN, mod=0)
    assert gear(save, HILD)[0] == "plate mail"
