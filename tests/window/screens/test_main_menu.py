import pygame
import pytest

from tests.window.proofreading import proofread

UNDER_MORE = [
    ("Quick skirmish", "q", "QuickSkirmishScene"),
    ("Hotseat and referee", "h", "HotseatSetupScene"),
    ("Saved battles", "l", "SavesScene"),
    ("Scenario editor", "e", "EditorScene"),
    ("Campaign editor", "g", "CampaignEditorScene"),
    ("Figure builder", "b", "BuilderScene"),
    ("How to play", pygame.K_F1, "HelpScene"),
    ("Reference", "r", "ReferenceScene"),
]


def test_a_newcomer_sees_three_ways_to_play_and_little_else(player):
    labels = [spot.button.label for spot in player.ui.hotspots if spot.button]
    assert labels == ["Tutorial", "Play a skirmish", "Campaign", "More", "Settings", "Quit"]


@pytest.mark.parametrize(("label", "key", "scene"), UNDER_MORE)
def test_the_rest_opens_from_the_second_page_and_by_its_key_from_either(player, label, key, scene):
    for way in (
        lambda: (player.press("More"), player.press(label)),
        lambda: player.key("o", key),
        lambda: player.key(key),
    ):
        player.navigator.show_main_menu()
        player.frames()
        way()
        assert type(player.scene).__name__ == scene


@pytest.mark.parametrize("keys", ["", "o"])
def test_both_pages_fit_at_the_largest_interface_size(player, keys):
    player.context.settings.scale = 125
    player.key(*keys)
    player.frames()
    assert all(player.ui.area.contains(spot.rect) for spot in player.ui.hotspots)
    assert not proofread(player)[0]
