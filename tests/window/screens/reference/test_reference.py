import pygame
import pytest

from game.content.scenario.scenario import parse_scenario
from game.match import library
from game.window.screens.reference.page import Topic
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
        ("Troll", "Monsters", "troll"),
        ("silver dagger +1", "Weapons", "dagger"),
        ("shield", "Spells", "shield"),
        ("wand of frost", "Items", "wand of ice"),
        ("Ranger", "Characters", "ranger"),
        ("fighter/thief", "Characters", "fighter"),
        ("half-elf", "Characters", "half-elf"),
        ("ring of protection +2", "Items", "ring of protection +2"),
        ("staff of power (fireball)", "Items", "staff of power"),
        ("scroll of web", "Spells", "web"),
        (Topic("spells", "scroll of web"), "Spells", "web"),
        ("flaming sword", "Weapons", "flaming sword"),
        (Topic("spells", "potion of speed"), "Items", "potion of speed"),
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
    assert scene.tab == "Monsters"


def test_the_wheel_scrolls_the_list(player, browse):
    scene = browse()
    player.post(pygame.MOUSEWHEEL, x=0, y=-50)
    player.press("Yeti")
    assert scene.topic.name == "yeti"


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


def grid(scene, heading):
    return next(each.grid for each in scene.page_view.page.sections if each.heading == heading)


def test_an_unknown_name_opens_the_first_page(browse):
    scene = browse("no such thing")
    assert scene.topic == scene.contents.tabs["Monsters"][0]


def test_the_users_own_things_come_first(browse):
    contents = browse().contents
    for tab, name in (("Spells", "hailstorm"), ("Weapons", "ice pick")):
        heading, topics = next(iter(next(iter(contents.orders(tab).values())).items()))
        assert heading == "Your own" and name in [each.name for each in topics]


def test_every_link_leads_to_a_page(browse):
    contents = browse().contents
    topics = {topic for listed in contents.tabs.values() for topic in listed}
    sections = (section for topic in topics for section in contents.page(topic).sections)
    assert {contents.listed_as(to) for section in sections for _, to in section.links} <= topics


def test_a_reversed_form_links_both_ways_and_backspace_returns(player, browse):
    scene = browse("cure light wounds")
    player.press("Cause light wounds")
    assert scene.topic.name == "cause light wounds"
    assert scene.page_view.page.sections[3].links == [
        ("Cure light wounds", Topic("spells", "cure light wounds"))
    ]
    player.key(pygame.K_BACKSPACE)
    assert scene.topic.name == "cure light wounds"


def test_shift_right_lists_the_spells_of_one_class_and_end_jumps_a_level(player, browse, book):
    scene = browse("bless")
    player.post(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=pygame.KMOD_SHIFT, unicode="")
    assert {each.name for each in scene.listed} == {
        n for n, s in book.spells.entries.items() if "cleric" in s.lists
    }
    player.key(pygame.K_END, pygame.K_END, pygame.K_DOWN, pygame.K_HOME)
    assert scene.topic.name == "animate dead"


def test_monsters_can_be_listed_by_hit_dice(player, browse, book):
    scene = browse("troll")
    player.press("Next order")
    dice = [book.units[each.name].hit_dice.dice for each in scene.listed]
    assert dice == sorted(dice) and scene.topic.name == "troll"


def test_a_search_finds_a_family(player, browse):
    scene = browse()
    type_in(player, "lycanthropes")
    assert [each.name for each in scene.listed] == ["wereboar", "wererat", "weretiger", "werewolf"]


def test_the_tables_are_the_books(browse):
    assert grid(browse("paladin"), "Hits and saves")[2][:5] == ["1–2", "20", "12", "13", "14"]
    assert grid(browse("cleric"), "Spell slots")[3][:4] == ["3", "2", "1", "–"]
    assert grid(browse("dwarf"), "Last level in each class")[1] == ["fighter", "7", "8", "9"]
    assert grid(browse("turn undead"), "The turning table")[0][-3:] == ["8", "9–13", "14+"]


def test_only_the_portraits_in_view_are_asked_for(player, browse, monkeypatch):
    browse()
    miniatures, asked = player.context.miniatures, []
    chip = miniatures.chip
    monkeypatch.setattr(miniatures, "chip", lambda outfit, *how: asked.append(outfit) or chip(outfit, *how))
    player.frames()
    assert 5 < len(asked) < 25


OWN_CHARACTERS = """
[classes.witch]
hit_die = 4
last_die = 9
then = 1
fights_as = "magic-user"
[races.troll-kin]
size = "large"
[items.amulet]
use = "worn"
magic_resistance = 10
"""


def test_a_scenarios_own_class_race_and_item_have_pages(player):
    text = SAMPLE.read_text(encoding="utf-8") + OWN_CHARACTERS
    catalogue = parse_scenario(text, "own", library.VOCABULARY).catalogue
    for name, says in (
        ("witch", "saves as a magic-user"),
        ("troll-kin", "any class"),
        ("amulet", "ignores 10%"),
    ):
        player.show(ReferenceScene(player.context, lambda: None, catalogue, name))
        player.frames(2)
        assert player.scene.topic.name == name and says in words(player.scene)


@pytest.mark.parametrize("mod", [0, pygame.KMOD_SHIFT])
@pytest.mark.parametrize("key", [pygame.K_LEFT, pygame.K_RIGHT])
def test_the_arrows_work_in_a_tab_that_only_a_search_has_reached(player, browse, key, mod):
    scene = browse("bless")
    type_in(player, "troll")
    player.post(pygame.KEYDOWN, key=key, mod=mod, unicode="")
    assert scene.topic in scene.listed and (scene.tab == "Monsters") == bool(mod)
