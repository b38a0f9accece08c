"""Typing a number sets it, and typing in a list searches it, on every screen."""

import re
from unittest import mock

import pygame
import pytest

from game.editing.scenario.document import ScenarioDocument
from game.match import library
from game.match.history import BattleHistory
from game.match.setup import Match
from game.window.gui import stepper
from game.window.gui.lists import Scroller, SearchList
from game.window.gui.number_input import NumberInput
from game.window.screens.editor.state import Tool
from tests.saves.helpers import named_path, write_save
from tests.window.keyboard import with_ctrl
from tests.window.proofreading import proofread, view_at

ENTER, ESC = pygame.K_RETURN, pygame.K_ESCAPE
FORD = """
[map]
rows = ["............", "............", "............", "............", "............"]
[[sides]]
name = "Heroes"
goals = [{ goal = "last", rounds = 5 }]
figures = [{ unit = "cleric", at = [9, 1], level = 5, spells = ["bless", "hold person"] }]
[[sides]]
name = "Foes"
figures = [{ unit = "orc", at = [7, 1] }]
"""


def editor(player, *labels, select=False):
    state = player.edit(ScenarioDocument(FORD)).state
    if select:
        state.select({next(iter(state.draft.figures)).id})
    player.frames(2)
    press(player, *labels)
    return state


def press(player, *labels):
    for label in labels:
        player.press(label)


def saves(player):
    for name in ("Morning", "Noon", "Night"):
        write_save(named_path(name), BattleHistory(Match(library.load("duel"))), name)
    player.press("Saved battles")


def recruit(player):
    player.begin("clearing", referee=True)
    player.press("Add a figure")


SCREENS = {
    "solo": lambda player: press(player, "Play a skirmish"),
    "hotseat": lambda player: press(player, "Hotseat"),
    "warbands": lambda player: press(player, "Play a skirmish", "Send a warband"),
    "quick": lambda player: press(player, "Quick skirmish"),
    "lessons": lambda player: press(player, "Tutorial"),
    "saves": saves,
    "settings": lambda player: press(player, "Settings"),
    "keys": lambda player: player.key(pygame.K_F10, "k"),
    "help": lambda player: player.key(pygame.K_F1, "7"),
    "builder": lambda player: press(player, "Figure builder", "Choose class", "Cleric"),
    "spells": lambda player: press(player, "Figure builder", "Add spells"),
    "palette": editor,
    "light": lambda player: editor(player, "Light"),
    "figure": lambda player: editor(player, select=True),
    "details": lambda player: editor(player, "Character sheet", "Looks and more", select=True),
    "sides": lambda player: editor(player, "Sides"),
    "scenario": lambda player: editor(player, "Scenario"),
    "unit": lambda player: editor(player, "New custom unit", "Fighter"),
    "recruit": recruit,
}


def drawn(player):
    """What each stepper of the top scene shows, by name, and the scene's scrollers."""
    shown, scrollers, draw, draw_bar = {}, [], stepper._draw, Scroller.draw_bar

    def on_stepper(ui, rect, name, text, *more):
        shown[name] = text
        draw(ui, rect, name, text, *more)

    def on_bar(scroller, *more):
        if player.ui.dimmed or not hasattr(player.scene, "backdrop"):
            scrollers.append(scroller)
        return draw_bar(scroller, *more)

    player.ui._panel_cache.clear()
    with mock.patch.object(stepper, "_draw", on_stepper), mock.patch.object(Scroller, "draw_bar", on_bar):
        player.frames()
    labels = {spot.button.label for spot in player.ui.hotspots if spot.button}
    return {name: text for name, text in shown.items() if f"Next {name}" in labels}, scrollers


def point_at(player, label):
    player.point(player.ui.pixels(player.spot(label).rect).center)


def enter(player, name, text):
    point_at(player, f"Next {name}")
    player.type(text)
    player.key(ENTER)


def prose_and_forms(player):
    """The scrollers that hold no list of names."""
    if not (sidebar := getattr(player.scene, "sidebar", None)):
        return []
    page = sidebar._drawn_page
    return [page.column.scroller, *([page._briefing.scroller] if hasattr(page, "_briefing") else [])]


@pytest.mark.parametrize("screen", SCREENS)
def test_every_number_and_every_list_takes_typing(player, screen):
    ui = player.ui
    SCREENS[screen](player)
    shown, scrollers = drawn(player)
    numbers = [name for name, text in shown.items() if re.search(r"\d", text)]
    lists = [each for each in scrollers if each not in prose_and_forms(player)]
    assert numbers or lists
    for each in lists:
        assert isinstance(each, SearchList)
        if spot := next((spot for spot in ui.hotspots if spot.typing is each), None):  # unless it is empty
            last = each.matches[-1]
            word = max(re.findall("[A-Za-z]+", each._name_of(last).partition(",")[0]), key=len)[:6]
            player.point(ui.pixels(spot.rect).center)
            player.type(word)
            assert last in each.matches and ui.focus is each
            player.type("zz")
            assert not each.matches
            assert {"Nothing has that name.", word + "zz"} <= {text for text, _ in proofread(player)[1]}
            player.key(ESC)
            assert each.matches[-1] == last
    for name in numbers:
        point_at(player, f"Next {name}")
        (number,) = (s.typing for s in ui.hotspots if s.typing and s.rect.collidepoint(ui.mouse))
        assert isinstance(number, NumberInput)
        low, high = number.limits
        wanted = next(str(n) for n in (low + 4, low + 3) if n <= high and str(n) not in shown[name])
        enter(player, name, str(high + 1))
        assert f"cannot be {high + 1}. Type a number from" in ui.notice
        assert drawn(player)[0][name] == shown[name]
        player.type(wanted)
        player.key(ENTER)
        assert wanted.replace("-", "−") in drawn(player)[0][name] and not ui.focus


def test_a_number_is_set_by_the_keyboard_alone(player):
    player.key(pygame.K_F10)
    for _ in range(20):
        if player.ui.under_mouse() != player.spot("Choose volume"):
            player.key(pygame.K_TAB)
    player.type("33")
    player.key(ENTER)
    assert player.context.settings.volume == 33
    player.key(ENTER)  # opens it again
    player.type("5")
    player.key(ESC)
    assert player.context.settings.volume == 33 and player.spot("Choose volume")


def test_a_click_elsewhere_sets_the_number_and_presses_what_is_there(player):
    press(player, "Settings", "Choose volume")
    player.type("8")
    player.press("Mute")
    assert (player.context.settings.volume, player.context.settings.muted) == (8, True)


def test_the_first_digit_of_a_width_crops_nothing_and_one_undo_takes_it_back(player):
    state = editor(player, "Scenario")
    before, material = state.draft, state.material
    enter(player, "columns", "45")
    assert (state.draft.layout.width, len(list(state.draft.figures)), state.material) == (45, 2, material)
    with_ctrl(player, "z")
    assert state.draft == before


def test_the_editors_keys_work_unless_a_list_is_pointed_at_or_searched(player):
    state = editor(player)
    player.point((640, 300))
    player.type("t")
    assert state.tool is Tool.LIGHT
    with_ctrl(player, "f")
    player.type("troll")
    player.key(ENTER)
    assert (state.tool, state.stamp) == (Tool.FIGURE, ({"unit": "troll"},))
    point_at(player, "Place troll")
    player.type("3")
    assert state.tool is Tool.BRUSH


@pytest.mark.parametrize(("typed", "strength"), [("18/76", (18, 76)), ("18/00", (18, 100)), ("9", (9, 0))])
def test_a_fighters_strength_is_typed_as_it_is_written(player, typed, strength):
    press(player, "Figure builder", "Choose strength")
    player.type(typed)
    player.key(ENTER)
    assert player.scene.member.form.strength == strength


def test_typing_at_a_name_searches_its_list_and_the_whole_name_comes_first(player):
    press(player, "Figure builder", "Four choices")
    builder = player.scene
    for keys, unit in (((), "goblin"), ((pygame.K_DOWN,), "hobgoblin")):
        point_at(player, "Choose figure")
        player.type("Goblin")
        player.key(*keys, ENTER)
        assert builder.member.profile.unit == unit


def test_the_key_that_opens_a_screen_is_not_searched_for(player):
    player.type("h")
    assert player.scene.title == "Hotseat and referee" and not player.ui.focus


@pytest.mark.parametrize("typed", ["harrow", "BARROW doors"])
def test_a_battle_is_found_by_name_whatever_its_first_letter(player, typed):
    player.press("Play a skirmish")
    listing = player.scene
    player.type(typed)
    player.key(ENTER)
    assert player.scene is listing and typed.lower() in listing.scenario.name.lower()
    assert player.spot(listing.scenario.name).button.on


def test_a_click_on_a_match_takes_that_item(player):
    saves(player)
    player.type("no")
    player.press("Choose")
    assert player.scene.saves[player.scene.chosen][1].name == "Noon"


def test_a_command_is_found_and_rebound_by_typing(player):
    player.key(pygame.K_F10, "k")
    player.type("tokens")
    player.key(ENTER)
    player.type("j")
    assert player.context.settings.keys == {"battle": {"tokens": "J"}} and not player.ui.focus


def test_a_team_is_typed(player):
    player.press("Hotseat")
    point_at(player, "Team 2")
    player.type("1")
    player.key(ENTER)
    assert set(player.scene.teams.values()) == {1}


def test_what_is_being_typed_fits_the_smallest_window(player):
    view_at(player, (1280, 720), 125)
    press(player, "Figure builder", "Choose strength")
    assert not proofread(player)[0]
    player.key(ESC)
    player.press("Choose class")
    player.type("o")
    assert not proofread(player)[0]


def test_a_buttons_shortcut_works_during_a_search(player):
    player.press("Play a skirmish")
    player.type("wolves at")
    with_ctrl(player, "e")
    assert player.scene.state.document.name == "Wolves at the Camp"


def test_saving_and_playing_work_in_the_middle_of_a_text(player):
    state = editor(player, "Scenario", "Name the scenario")
    player.type("Ford")
    with_ctrl(player, "a")
    assert player.ui.focus
    with_ctrl(player, "s")
    player.key(ENTER)
    assert state.document.path.name == "ford.toml"
    player.press("Name the scenario")
    player.key(pygame.K_F9)
    assert player.navigator.editor_button


def test_a_key_that_ends_the_typing_does_not_repeat_in_the_next_screen(player):
    enter = {"key": ENTER, "scancode": pygame.KSCAN_RETURN, "mod": 0, "unicode": "\r"}
    player.press("Play a skirmish")
    scenarios = player.scene
    player.type("witch")
    for kind in (pygame.KEYDOWN, pygame.KEYDOWN, pygame.KEYUP):
        player.post(kind, **enter)
    assert player.scene is scenarios
    player.post(pygame.KEYDOWN, **enter)
    assert player.scene is not scenarios
