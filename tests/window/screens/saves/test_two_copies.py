"""Two copies of the game that share one user's folder, and what each battle's files are."""

import pygame

from game.match import library
from game.saves import listing
from game.saves.archive import read_label
from game.window.settings import Settings, read_settings, settings_file, write_settings
from tests.support import SAMPLES
from tests.window.screens.saves.test_saving import ESCAPE, another, labels, to_round


def continued(player):
    later = another(player)
    later.press("Continue")
    later.adopt()
    return later


def left_in_round_2(player):
    player.begin("clearing")
    to_round(player, 2)
    player.post(pygame.QUIT)


def finish(player):
    player.key(ESCAPE)
    player.press("Concede")
    player.press("Really concede")
    player.wait()
    player.post(pygame.QUIT)


def quick_saves():
    return sorted(read_label(path).round for path in listing.saves_folder().glob("*.tbsave"))


def test_closing_an_idle_window_does_not_roll_back_a_battle_that_another_has_finished(player):
    player.begin("clearing")
    to_round(player, 2)
    player.app.saver.flush()  # as the round began, which is how a killed game leaves it
    first, second = continued(player), continued(player)
    finish(first)
    second.post(pygame.QUIT)
    assert not second.context.running
    assert [bool(label.outcome) for label in labels(second)] == [True]


def test_a_window_that_has_played_on_gets_an_autosave_of_its_own(player):
    left_in_round_2(player)
    first, second = continued(player), continued(player)
    finish(first)
    to_round(second, 3)
    second.app.saver.flush()
    second.frames()
    assert "changed by another program" in second.ui.notice
    to_round(second, 4)
    assert [(label.round, bool(label.outcome)) for label in labels(second)] == [(4, False), (2, True)]


def test_orders_given_after_loading_are_saved_on_leaving(player):
    left_in_round_2(player)
    later = continued(player)
    later.click("Torum")
    later.click((4, 9))
    assert (wanted := later.go("Torum"))
    later.post(pygame.QUIT)
    assert continued(player).go("Torum") == wanted


def test_a_battle_has_one_quick_save_whichever_save_it_is_loaded_from(player):
    player.begin("clearing")
    player.key(pygame.K_F5)
    player.post(pygame.QUIT)
    later = continued(player)  # from its autosave
    to_round(later, 2)
    later.key(pygame.K_F5)
    assert quick_saves() == [2]
    last = continued(player)  # from the quick save, which is the newest
    to_round(last, 3)
    last.key(pygame.K_F5)
    assert quick_saves() == [3]
    last.begin("clearing")
    last.key(pygame.K_F5)
    assert quick_saves() == [1, 3]


def test_a_quick_save_that_another_window_has_made_since_is_left_alone(player):
    player.begin("clearing")
    player.key(pygame.K_F5)
    second = continued(player)
    to_round(player, 3)
    player.key(pygame.K_F5)
    second.key(pygame.K_F5, pygame.K_F5)
    assert quick_saves() == [1, 3]


def test_different_names_are_different_saves(player):
    player.begin(library.load(str(SAMPLES / "faults" / "long-title.toml")))
    for number in (1, 3):
        to_round(player, number)
        player.key(ESCAPE, "s", pygame.K_RETURN)
    for name in ("1.2", "1-2"):
        player.key(ESCAPE, "s")
        player.type(name)
        player.key(pygame.K_RETURN)
    assert sorted(name[-7:] for name in listing.save_names()) == ["1-2", "1.2", "round 1", "round 3"]


def test_a_named_save_that_is_replaced_is_backed_up(player):
    player.begin("clearing")
    player.key(ESCAPE, "s", pygame.K_RETURN)
    (path,) = listing.saves_folder().iterdir()
    before = path.read_bytes()
    player.begin("clearing", seed=2)
    player.key(ESCAPE, "s", pygame.K_RETURN)
    player.press("Replace it")
    assert path.read_bytes() != before == path.with_name(f"{path.name}.bak").read_bytes()


def test_a_setting_changed_in_one_window_does_not_undo_anothers(player):
    settings_file().write_text("# Mine.\nVolume = 40  # quiet\n")
    first, second = another(player), another(player)
    first.key(pygame.K_F8)
    second.context.settings.volume = 10
    second.frames()
    assert read_settings() == (Settings(volume=10, muted=True), None)
    assert settings_file().read_text().startswith("# Mine.\nVolume = 10  # quiet\n")


def test_keys_rebound_in_two_windows_are_merged_unless_they_clash():
    def rebind(command, key):
        write_settings(Settings(), Settings(keys={"battle": {command: key}}))
        return read_settings()

    rebind("move", "J")
    assert rebind("charge", "F12") == (Settings(keys={"battle": {"move": "J", "charge": "F12"}}), None)
    assert rebind("charge", "J") == (Settings(keys={"battle": {"charge": "J"}}), None)


def test_a_quick_save_is_backed_up_if_it_is_replaced_from_an_earlier_save(player):
    player.begin("clearing")
    player.key(ESCAPE, "s", pygame.K_RETURN)
    (early,) = listing.saves_folder().iterdir()
    to_round(player, 3)
    player.key(pygame.K_F5)
    player.navigator.load_save(early)
    player.key(pygame.K_F5, pygame.K_F5)
    assert quick_saves() == [1, 1]  # with the named one
    assert [read_label(path).round for path in listing.saves_folder().glob("*.bak")] == [3]


def test_loading_the_battle_that_is_being_played_makes_no_second_autosave(player):
    player.begin("clearing")
    player.click("Torum")
    player.click((4, 9))
    player.key(ESCAPE, "l", pygame.K_RETURN)
    player.adopt()
    to_round(player, 2)
    assert [label.round for label in labels(player)] == [2]


def test_rebinding_a_key_keeps_the_comments_on_the_others():
    text = '[Keys.Battle]\n# Left hand.\nMove = "J"  # why\n'
    settings_file().write_text(text)
    write_settings(Settings(), Settings(keys={"battle": {"charge": "F12"}}))
    assert settings_file().read_text().startswith(text)
    assert read_settings() == (Settings(keys={"battle": {"move": "J", "charge": "F12"}}), None)


def test_a_window_keeps_its_quick_save_when_it_gets_a_new_autosave(player):
    left_in_round_2(player)
    first, second = continued(player), continued(player)
    finish(first)
    second.key(pygame.K_F5)
    to_round(second, 3)
    second.key(pygame.K_F5)
    assert quick_saves() == [3]
