from itertools import combinations

import pygame
import pytest

from game.match import library
from game.window.screens.reference.scene import ReferenceScene
from tests.support import SAMPLES

SAMPLE = SAMPLES / "own-content.toml"


@pytest.fixture(scope="module")
def book():
    return library.load(str(SAMPLE)).catalogue


@pytest.fixture
def browse(player, book):
    def show(topic=None):
        player.show(ReferenceScene(player.context, lambda: None, book, topic))
        player.frames(2)
        return player.scene

    return show


def type_in(player, text):
    for letter in text:
        player.post(pygame.KEYDOWN, key=ord(letter), mod=0, unicode=letter)


def words(scene):
    return " ".join(line for section in scene.page_view.page.sections for line in section.lines)


@pytest.mark.parametrize(
    ("topic", "tab", "title"),
    [
        ("Troll", "Units", "troll"),
        ("silver dagger +1", "Weapons", "dagger"),
        ("shield", "Spells", "shield"),
        ("wand of frost", "Items", "wand of ice"),
        ("no such thing", "Units", "bandit"),
    ],
)
def test_it_opens_on_a_topic(browse, topic, tab, title):
    scene = browse(topic)
    assert (scene.tab, scene.page_view.page.title) == (tab, title)


def test_a_unit_links_to_its_weapons_and_spells_and_they_link_back(player, browse):
    scene = browse("frost witch")
    player.press("Ice pick")
    assert "Chill: a hit leaves its victim numb for d4 rounds, unless the victim saves." in words(scene)
    player.press("Frost witch")
    player.press("Hailstorm")
    assert "Does cold damage to everyone in the area: d4 for each level." in words(scene)


def test_tabs_and_arrow_keys_turn_the_pages(player, browse):
    scene = browse()
    player.press("Psionics")
    player.key(pygame.K_UP, pygame.K_DOWN)
    assert scene.topic.name == "id insinuation"
    player.key(pygame.K_RIGHT)
    assert scene.tab == "Units"


def test_the_wheel_scrolls_the_list(player, browse):
    scene = browse()
    player.post(pygame.MOUSEWHEEL, x=0, y=-50)
    player.press("Zombie")
    assert scene.topic.name == "zombie"


def test_typing_searches_every_tab(player, browse):
    scene = browse()
    type_in(player, "fireb")
    assert (scene.tab, scene.topic.name) == ("Spells", "fireball")
    type_in(player, "z")
    player.key(pygame.K_DOWN)
    assert not scene.listed
    player.key(*[pygame.K_BACKSPACE] * 6)
    assert scene.listed == scene.contents.tabs[scene.tab]


def test_escape_and_back_leave(player, browse):
    browse()
    player.key(pygame.K_ESCAPE)
    assert player.scene is player.menu
    browse()
    player.press("Back")
    assert player.scene is player.menu


def test_no_page_has_text_that_is_cut_or_overlaps(player, browse, monkeypatch):
    scene, ui, written = browse(), player.ui, []
    write = ui.text

    def noting(text, x, y, size=16, colour="white", face="Medium", align=0, room=None):
        right, w = write(text, x, y, size, colour, face, align, room), ui.width(text, size, face)
        assert room is None or ui.width(text, round(size * 0.8), face) <= room + 1, text
        w = min(w, room or w)
        written.append((text, pygame.FRect(right - w, y - size * 0.7, w, size * 0.9)))
        return right

    monkeypatch.setattr(ui, "text", noting)
    for topics in scene.contents.tabs.values():
        for topic in topics:
            assert scene.topic == topic
            on_page = [(text, rect) for text, rect in written if text and rect.left > 350]
            assert not [(a, b) for (a, one), (b, two) in combinations(on_page, 2) if one.colliderect(two)]
            written.clear()
            player.post(
                pygame.KEYDOWN,
                mod=0,
                key=pygame.K_RIGHT if topic == topics[-1] else pygame.K_DOWN,
                unicode="",
            )
