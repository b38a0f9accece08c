"""Every command can be reached, and is named rightly, on other layouts and on a Mac."""

import ast
from pathlib import Path

import pygame
import pytest

import game.window
from game.window.keys import keyboard_layout, mac
from game.window.keys.commands import BATTLE, COMMANDS
from game.window.keys.keymap import Keymap, normalised_key, validate_bindings
from game.window.screens.help import HelpScene
from tests.window.proofreading import proofread

# The keys from A to Z, the digits' row and the punctuation, as SDL reports them. A space is a dead key.
POSITIONS = [*range(4, 40), *range(45, 50), *range(51, 57), 100]
LAYOUTS = {
    "us": "abcdefghijklmnopqrstuvwxyz1234567890-=[]\\;'`,./<",
    "de": "abcdefghijklmnopqrstuvwxzy1234567890ß ü+#öä ,.-<",
    "es": "abcdefghijklmnopqrstuvwxyz1234567890'¡ +çñ º,.-<",
    "fr": "qbcdefghijkl,noparstuvzxyw1234567890)= $*mù²;:!<",
    "ru": "фисвуапршолдьтщзйкыегмцчня1234567890-=хъ\\жэёбю./",  # noqa: RUF001
    "tr": 'abcdefghıjklmnopqrstuvwxyz1234567890*-ğü,şi"öç.<',  # noqa: RUF001
    "dvorak": "axje.uidchtnmbrl'poygk,qf;1234567890[]/=\\s-`wvz<",
}
DEAD = 1 << 30


class Keyboard:
    def __init__(self, monkeypatch):
        self.typed = {}
        monkeypatch.setattr(keyboard_layout, "read_layout", lambda: self.typed)

    def use(self, layout):
        self.typed = {at: each for at, each in zip(POSITIONS, LAYOUTS[layout], strict=True) if each != " "}
        keyboard_layout.forget_layout()

    def event(self, position):
        key = ord(self.typed[position]) if position in self.typed else DEAD
        return pygame.Event(pygame.KEYDOWN, key=key, scancode=position, mod=0, unicode="")

    def press(self, player, character):
        position = next(at for at, each in self.typed.items() if each == character)
        player.post(pygame.KEYDOWN, **self.event(position).dict)


@pytest.fixture
def keyboard(monkeypatch):
    yield Keyboard(monkeypatch)
    keyboard_layout.forget_layout()


def test_the_layout_is_read_from_sdl(player):
    assert keyboard_layout.read_layout()[pygame.KSCAN_SLASH] == "/"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_us_key_has_exactly_one_key_and_latin_letters_keep_theirs(keyboard, layout):
    keyboard.use(layout)
    keys = [chr(normalised_key(keyboard.event(position))) for position in POSITIONS]
    assert sorted(keys) == sorted(LAYOUTS["us"])
    assert all(key == own for key, own in zip(keys, LAYOUTS[layout], strict=True) if "a" <= own <= "z")


@pytest.mark.parametrize(
    ("layout", "key", "shown"), [("de", "ö", "Ö"), ("es", "ñ", "Ñ"), ("fr", ",", "Comma"), ("ru", "ж", "Ж")]
)
def test_a_button_shows_the_key_that_presses_it(player, keyboard, layout, key, shown):
    keyboard.use(layout)
    player.begin("clearing")
    player.click("Torum")
    button = player.spot("Items").button
    assert player.ui.key_cap(button) == shown
    pressed = []
    player.ui.press = pressed.append
    keyboard.press(player, key)
    assert [each.id for each in pressed] == [button.id]


def test_the_labels_follow_a_change_of_layout(player, keyboard):
    keyboard.use("de")
    assert [player.ui.key_name(ord(key)) for key in "/-="] == ["-", "ß", "Accent"]
    keyboard.typed[pygame.KSCAN_SLASH] = "!"
    player.post(pygame.KEYMAPCHANGED)
    assert player.ui.key_name(pygame.K_SLASH) == "!"


@pytest.mark.parametrize(
    ("layout", "name", "key"), [("de", "-", "-"), ("de", "#", "#"), ("fr", "Comma", ",")]
)
def test_a_mark_in_a_settings_file_is_the_key_that_types_it(keyboard, layout, name, key):
    keyboard.use(layout)
    keymap = Keymap(validate_bindings({BATTLE: {"move": name}}))
    pressed = normalised_key(keyboard.event(POSITIONS[LAYOUTS[layout].index(key)]))
    assert keymap.translate(pressed, BATTLE) == pygame.K_m


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_punctuation_key_can_be_bound_and_read_back(keyboard, layout):
    keyboard.use(layout)
    move = next(each for each in COMMANDS[BATTLE] if each.name == "move")
    for position in POSITIONS[36:]:
        keymap, key = Keymap({}), normalised_key(keyboard.event(position))
        keymap.bind(BATTLE, move, key)
        assert Keymap(validate_bindings(keymap.bindings)).key_of(BATTLE, move) == key


def test_a_mac_shows_its_own_keys_but_none_that_would_close_the_window(player, monkeypatch):
    monkeypatch.setattr(mac, "IS_MAC", True)
    assert [mac.shortcut_name(key) for key in "SW"] == ["Cmd+S", "Ctrl+W"]
    player.key(pygame.K_F1)
    words = ""
    for page in "1567":
        player.key(page)
        faults, texts = proofread(player)
        assert faults == []
        words += " ".join(text for text, _ in texts)
    assert "Cmd+Z" in words and "Fn+Delete" in words and "Ctrl" not in words


def test_a_mac_has_cmd_i_for_insert(player, monkeypatch):
    monkeypatch.setattr(mac, "IS_MAC", True)
    player.context.settings.keys["everywhere"] = {"help": "Insert"}
    player.post(pygame.KEYDOWN, key=pygame.K_i, mod=pygame.KMOD_LMETA)
    assert isinstance(player.scene, HelpScene)


def test_no_screen_spells_out_ctrl():
    for file in Path(game.window.__file__).parent.rglob("*.py"):
        if file.name != "mac.py" and "Ctrl" in (source := file.read_text(encoding="utf-8")):
            nodes = list(ast.walk(ast.parse(source)))
            docstrings = [each.value for each in nodes if isinstance(each, ast.Expr)]
            texts = [
                each.value for each in nodes if isinstance(each, ast.Constant) and each not in docstrings
            ]
            assert [each for each in texts if "Ctrl" in str(each)] == [], file
