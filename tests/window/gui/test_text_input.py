"""The system's text input is on only where there is somewhere to type, and typing works all the same."""

from unittest import mock

import pygame
import pytest

from game.window.gui.lists import SearchList
from tests.window.test_display import ScaledWindow


@pytest.fixture
def system(monkeypatch):
    state = mock.Mock(is_on=True, rect=None)
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: setattr(state, "is_on", True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: setattr(state, "is_on", False))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", lambda rect: setattr(state, "rect", rect))
    return state


def post_bare_key(key, scancode, mod=0):
    """As SDL reports a key while text input is off."""
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod, unicode=""))


def open_key_list(player):
    player.key(pygame.K_F10, "k")
    player.frames()


def test_it_is_off_in_a_battle_and_on_in_a_search_and_the_reference(system, player):
    player.begin("clearing")
    assert not system.is_on
    player.key("r")
    assert system.is_on
    player.key(pygame.K_ESCAPE)
    assert not system.is_on
    player.key(pygame.K_F1, "7")
    player.frames()
    assert system.is_on


def test_it_is_off_while_a_key_is_being_rebound(system, player):
    open_key_list(player)
    assert system.is_on
    player.press("Move")
    assert not system.is_on


def test_it_is_switched_off_again_when_a_window_takes_the_keyboard(system, player):
    system.is_on = True
    player.post(pygame.WINDOWFOCUSGAINED, window=None)
    assert not system.is_on


def test_a_number_is_typed_while_it_is_off_however_fast(system, player):
    player.key(pygame.K_F10)
    player.point(player.ui.pixels(player.spot("Next volume").rect).move(-80, 0).center)
    assert not system.is_on
    post_bare_key(pygame.K_3, pygame.KSCAN_3, pygame.KMOD_LSHIFT)  # as on a French keyboard
    post_bare_key(pygame.K_KP5, pygame.KSCAN_KP5, pygame.KMOD_NUM)
    player.frames()
    assert system.is_on
    player.key(pygame.K_RETURN)
    assert player.context.settings.volume == 35 and not system.is_on


def test_a_composition_starts_a_search_and_keeps_its_keys(system, player):
    open_key_list(player)
    player.post(pygame.TEXTEDITING, text="^", start=1, length=0)
    search = player.ui.focus
    assert isinstance(search, SearchList)
    player.key(pygame.K_RETURN, pygame.K_ESCAPE)
    assert player.ui.focus is search and search.query == ""
    player.post(pygame.TEXTINPUT, text="ê")
    player.type("t")
    player.key(pygame.K_BACKSPACE)
    assert search.query == "ê"


def test_a_click_elsewhere_abandons_a_composition(system, player):
    open_key_list(player)
    scene = player.scene
    player.post(pygame.TEXTEDITING, text="ka", start=2, length=0)
    player.drag((5, 5), (5, 5))
    player.key(pygame.K_ESCAPE)
    assert player.scene is not scene


def test_the_candidates_are_placed_at_the_caret_in_the_windows_units(system, player):
    open_key_list(player)
    window = ScaledWindow(2)
    player.post(pygame.TEXTINPUT, text="move", window=window)
    player.frames()
    assert system.rect.center == pytest.approx(window.units(player.ui.pixels(player.ui.caret).center), abs=2)
