import pygame
import pytest

from game.match.progress import read_progress, updating_progress
from game.window.keys.commands import COMMANDS, EVERYWHERE, Command
from game.window.screens.help import HelpScene
from game.window.screens.settings import SettingsScene
from game.window.settings import Settings, read_settings
from tests.support import SAMPLES
from tests.window.conftest import IdleImageCache
from tests.window.player import Player
from tests.window.proofreading import faults_at_every_scale, proofread


def restarted(player):
    again = Player(player.ui.screen, IdleImageCache())
    again.frames()
    return again


def rebind(player, words, key, tab="Battle"):
    player.key(pygame.K_F10)
    player.press("Change the keys")
    player.press(tab)
    player.press(words)
    player.key(key)
    said = player.ui.notice
    player.key(pygame.K_ESCAPE, pygame.K_ESCAPE)
    return said


def test_settings_outlast_the_game(player):
    player.press("Settings")
    for label in ("Previous volume", "Previous volume", "Mute", "Reduced motion", "Next speed"):
        player.press(label)
    player.press("Previous interface size")
    kept = restarted(player).context.settings
    assert (kept.volume, kept.muted, kept.reduced_motion) == (60, True, True)
    assert (kept.speed, kept.scale) == ("fast", 95)


@pytest.mark.parametrize("saved", [str, str.upper, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_the_first_format_opens_whole(home, saved):
    text = saved((SAMPLES / "settings-1.toml").read_text()).replace("TRUE", "true").replace("FALSE", "false")
    (home / "settings.toml").write_bytes(text.encode())
    keys = {"battle": {"move": "J", "play": "Pad 0"}, "everywhere": {"help": "F12"}}
    whole = Settings(volume=40, muted=True, scale=110, reduced_motion=True, speed="fast", keys=keys)
    assert read_settings() == (whole, None)


def test_progress_of_the_first_format_is_added_to(home):
    (home / "progress.toml").write_bytes((SAMPLES / "progress-1.toml").read_bytes())
    with updating_progress() as progress:
        progress.won["duel"] = ["balanced"]
    now = read_progress()
    assert (now.welcomed, now.lessons) == (True, ["strike", "track"])
    assert now.won == {"clearing": ["revised", "classic"], "duel": ["balanced"]}


@pytest.mark.parametrize(
    ("text", "volume"),
    [
        (b"volume = 30\nscale = 9000", 30),
        (b"volume = 30\nformat = 99\nglitter = true", 30),
        (b'volume = 30\n[keys.battle]\nmove = "J"\nattack = "J"', 30),
        (b'volume = 30\n[keys.everywhere]\nhelp = "X"', 30),  # which could not then be typed
        (b"volume = 30\nformat = 2.0", 30),
        (b'volume = 30\nformat = "2"', 30),
        (b"volume = [", 70),
        (b"\0\xff\0\xfe\xfd", 70),
    ],
)
def test_a_damaged_file_costs_only_what_is_damaged_and_is_set_aside(player, home, text, volume):
    (home / "settings.toml").write_bytes(text)
    player = restarted(player)
    assert player.context.settings == Settings(volume=volume)
    assert "back at their defaults" in player.ui.notice
    player.key(pygame.K_F8)
    assert read_settings() == (Settings(volume=volume, muted=True), None)
    assert (home / "settings.toml.kept-1.bak").read_bytes() == text


def test_settings_that_cannot_be_saved_still_hold(player, home):
    (home / "settings.toml").mkdir()
    player.key(pygame.K_F8)
    assert player.context.settings.muted
    assert "cannot be saved" in player.ui.notice


def test_a_players_own_binding_wins_over_a_default_key(player, home):
    own = {"move": "V", "attack": "X", "charge": "D", "shoot": "U", "cast": "M"}
    lines = "".join(f'{name} = "{key}"\n' for name, key in own.items())
    text = f'format = 1\nvolume = 30\n[keys.battle]\n{lines}[keys.replay]\nlog = "V"\n'
    (home / "settings.toml").write_text(text)
    player = restarted(player)
    keys = player.context.settings.keys
    assert not player.ui.notice and own.items() <= keys["battle"].items()
    # Each takes the key that its rival left. Cast has taken Move's, so Flat tokens has Cast's.
    moved = {"manoeuvre": "S", "danger": "C", "sheet": "A", "tokens": "Q"}
    assert keys == {"battle": own | moved, "replay": {"log": "V", "tokens": "L"}}
    player.key(pygame.K_F8)
    assert read_settings() == (player.context.settings, None)
    assert lines in (home / "settings.toml").read_text()
    player.begin("clearing")
    player.click("Torum")
    player.key("v")
    assert player.spot("Move").button.on


def test_the_lists_of_keys_scroll_when_there_are_more_commands(player, monkeypatch):
    more = tuple(Command(f"extra-{n}", pygame.K_KP0, f"Extra {n}") for n in range(20))
    monkeypatch.setitem(COMMANDS, "battle", COMMANDS["battle"] + more)
    for keys in ((pygame.K_F10, "k"), (pygame.K_F1, "7")):
        player.key(*keys)
        player.point((640, 360))
        player.post(pygame.MOUSEWHEEL, x=0, y=-30)
        faults, texts = proofread(player)
        assert not faults and "Extra 19" in dict(texts)


def test_no_two_commands_start_on_one_key():
    for group, commands in COMMANDS.items():
        keys = [each.key for each in commands + COMMANDS[EVERYWHERE] * (group != EVERYWHERE)]
        assert len(set(keys)) == len(keys)


def test_a_rebound_key_works_and_the_old_one_does_not(player):
    rebind(player, "Move", "j")
    player = restarted(player)
    player.begin("clearing")
    player.click("Torum")
    player.key("m")
    assert not player.selection.mode
    player.key("j")
    assert player.spot("Move").button.on
    assert player.ui.key_name(pygame.K_m) == "J"


def test_a_key_that_is_taken_is_swapped_and_menus_keep_theirs(player):
    assert rebind(player, "Move", "s") == "“Shoot; search” is now M."
    rebind(player, "Taller log", "j")
    player.key("l")
    assert type(player.scene).__name__ == "SavesScene"
    player.begin("clearing")
    player.click("Boxx")
    player.key("m")
    assert player.spot("Shoot").button.on


def test_a_key_that_works_everywhere_cannot_be_a_letter_or_be_taken(player):
    assert "while you type" in rebind(player, "Help", "x", "Everywhere")
    assert "taken by “Help”" in rebind(player, "Move", pygame.K_F1)
    assert player.context.settings.keys == {}
    rebind(player, "Help", pygame.K_INSERT, "Everywhere")
    player.key(pygame.K_F1)
    assert player.scene is player.menu
    player.key(pygame.K_INSERT)
    assert isinstance(player.scene, HelpScene)


def test_a_cyrillic_keyboard_gives_orders(player):
    player.begin("clearing")
    player.click("Torum")
    player.post(pygame.KEYDOWN, key=ord("ь"), scancode=pygame.KSCAN_M, mod=0, unicode="ь")
    assert player.spot("Move").button.on


def test_help_and_settings_open_over_anything_and_go_back_to_it(player):
    player.key("e")
    editor = player.scene
    player.key(pygame.K_F1)
    assert player.scene.page == "All the keys"
    player.key(pygame.K_F10)
    assert isinstance(player.scene, SettingsScene)
    player.key(pygame.K_ESCAPE)
    assert player.scene is editor
    editor.odds.close()


def test_full_screen_and_back(player):
    player.key(pygame.K_F11)
    assert player.ui.screen.size == pygame.display.get_desktop_sizes()[0]
    assert read_settings()[0].full_screen
    player.key(pygame.K_F11)
    assert player.ui.screen.size == (1280, 720)


@pytest.mark.parametrize(
    "keys", ["", [pygame.K_F10], [pygame.K_F10, "k"], *([pygame.K_F1, n] for n in "1234")]
)
def test_the_menu_the_settings_and_the_help_fit_at_every_scale(player, keys):
    player.key(*keys)
    assert faults_at_every_scale(player) == []


def test_the_interface_grows_in_steps_of_five_per_cent(player):
    player.key(pygame.K_F10)
    player.press("Next interface size")
    assert player.ui.scale == pytest.approx(1280 / 1600 * 1.05)


@pytest.mark.parametrize("by_mouse", [True, False])
@pytest.mark.parametrize(("arrow", "start", "end"), [("Next", 70, 125), ("Previous", 125, 70)])
def test_the_arrow_that_resizes_the_interface_stays_where_it_is_pressed(player, arrow, start, end, by_mouse):
    player.context.settings.scale, label = start, f"{arrow} interface size"
    player.key(pygame.K_F10)
    pixel = player.ui.pixels(player.spot(label).rect).center
    for _ in range(0 if by_mouse else 20):
        if player.ui.under_mouse() != player.spot(label):
            player.key(pygame.K_TAB)
    for _ in range(11):
        player.drag(pixel, pixel) if by_mouse else player.key(pygame.K_RETURN)
    assert player.context.settings.scale == end and not proofread(player)[0]


def test_the_menus_panel_does_not_show_behind_the_settings(player):
    edge = player.ui.pixels(player.ui.hotspots[0].rect.inflate(-4, -4)).midtop
    player.key("t", pygame.K_F10)  # by way of a panel that is shorter than the settings
    clear = player.ui.screen.get_at(edge)
    player.key(pygame.K_ESCAPE, pygame.K_ESCAPE, pygame.K_F10)
    assert player.ui.screen.get_at(edge) == clear


def test_a_tooltip_hides_none_of_the_menus_buttons(player):
    buttons = [spot for spot in player.ui.hotspots if spot.button]
    for spot in (each for each in buttons if each.tip):
        player.point(player.ui.pixels(spot.rect).center)
        player.frames(4, 0.1)
        written = {words for words, _ in proofread(player)[1]}
        assert {each.button.label for each in buttons} | {player.ui.wrap(spot.tip, 300)[0]} <= written
