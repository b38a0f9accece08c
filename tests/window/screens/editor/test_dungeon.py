"""Building a dungeon in the editor, with mouse and key events alone."""

from dataclasses import fields, replace

import pygame
import pytest

from game.content.catalogue.records import Trap
from game.content.library.reading import user_library
from game.content.scenario.features import Block, Trigger, When
from game.content.scenario.scenario import parse_scenario
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.features import FeatureRef, Kind
from game.match.library import EFFECT_CHECKS, VOCABULARY
from game.window.screens.editor.sidebar.field_labels import field_label
from game.window.screens.editor.state import Tab
from tests.support import SAMPLES
from tests.window.screens.editor.bare_sidebar import Bare

GUARDHOUSE, VAULT = ((SAMPLES / f"{name}.toml").read_text() for name in ("guardhouse", "vault"))


class Referee(Bare):
    """The whole editor. A place is a square's middle, unless it is given with fractions."""

    def __init__(self, player, text=None):
        self.player, self.editor = player, player.edit(ScenarioDocument(text))
        self.state = self.editor.state
        player.frames(2)

    def drag(self, start, end=None):
        ends = [[x + 0.5 * isinstance(x, int) for x in each] for each in (start, end or start)]
        self.player.drag(*map(self.editor.camera.pixel, ends))
        self.player.frames()

    def press(self, *labels):
        for label in labels:
            super().press(label)
            self.player.post(pygame.MOUSEBUTTONUP, pos=self.player.ui.pointer, button=1)

    def write(self, label, text):
        self.press(label)
        self.player.post(pygame.KEYDOWN, key=pygame.K_a, mod=pygame.KMOD_CTRL)
        self.player.type(text)
        self.player.key(pygame.K_ESCAPE)

    def ctrl(self, key):
        self.player.post(pygame.KEYDOWN, key=ord(key), mod=pygame.KMOD_LCTRL, unicode="")
        self.player.frames()

    def place(self, unit, at, name=""):
        self.press("Palette")
        self.enter("Search", unit)
        self.drag(at)
        self.drag(at)
        if name:
            self.write("Name this figure", name)

    def problems(self):
        self.editor.problem_list.update(float("inf"))
        self.player.frames(2)
        return [each.text for each in self.editor.problem_list.result.problems]


def _draw_the_map(referee):
    player = referee.player
    referee.press("Scenario")
    referee.write("Name the scenario", "The Guardhouse")
    referee.write("Briefing", "Get the pay chest, and get out by the west.")
    referee.press("Surprise", "Fog", "Dungeon")
    referee.enter("Choose rows", "8")
    player.key("w", "g", "6")
    player.frames(30)
    referee.drag((3, 3))
    player.key("r", "1")
    rooms = [((x, y), (x + 4, bottom)) for x in (7, 15) for y, bottom in ((1, 3), (5, 6))]
    for corners in [*rooms, ((0, 2), (15, 2)), ((9, 4), (9, 4)), ((17, 4), (17, 4))]:
        referee.drag(*corners)
    player.key("d")
    referee.drag((7.0, 2))
    referee.press("Stuck")
    referee.drag((15.0, 2))
    referee.write("Name this door", "inner door")
    referee.write("Name its key", "iron key")
    referee.drag((9, 5.0))
    referee.drag((17, 4.0))
    referee.press("Secret")


def _stock_it(referee):
    player = referee.player
    player.key("x")
    referee.drag((13, 2))
    player.key("c")
    referee.drag((19, 6))
    referee.enter("Choose gold", "400")
    referee.press("Locked", "Next trap")
    referee.add("Add item", "potion of healing")
    player.key("n")
    referee.drag((7, 1), (11, 3))
    player.type("A table, dice, and a smell of onions.")
    player.key(pygame.K_ESCAPE)
    referee.drag((19, 3), (15, 1))
    referee.write("Text", "The south wall is hollow.")
    referee.press("Secret")


def _add_the_sides(referee):
    referee.press("Sides")
    referee.write("Name this side", "Party")
    for name, unit, level, x in (("Hild", "fighter", 4, 3), ("Pip", "thief", 4, 2), ("Maud", "cleric", 3, 1)):
        referee.place(unit, (x, 2), name)
        referee.enter("Choose level", str(level))
        referee.press("Hero")
    referee.press("Sides", "Add goal", "Escape by an edge", "Next edge", "Next edge", "Next how many")
    referee.enter("Choose with gold", "400")
    referee.press("Side Foes")
    referee.write("Name this side", "Garrison")
    referee.place("hobgoblin", (10, 1), "Sergeant")
    referee.press("Leader", "Lair")
    referee.write("Name its group", "watch")
    referee.press("Give a key", "iron key")
    referee.place("orc", (10, 3))
    referee.press("Lair", "Join a group", "watch")
    for unit, at, group, switch in (
        ("orc", (8, 6), "bunks", "Asleep"),
        ("goblin", (0, 2), "patrol", "Wait for a trigger"),
    ):
        referee.place(unit, at)
        referee.enter("Choose number", "3")
        referee.write("Name its group", group)
        referee.press(switch)


def test_the_guardhouse_is_built_from_an_empty_map(player):
    referee = Referee(player)
    _draw_the_map(referee)
    _stock_it(referee)
    _add_the_sides(referee)
    assert referee.problems() == [
        'The group "patrol" waits for a trigger, and none brings it. Add a trigger that has it arrive.'
    ]
    referee.press("Dungeon", "Add trigger", "A door or a chest is opened", "Inner door at 15, 2")
    referee.write("Says", "A bell jangles, and boots sound in the passage.")
    referee.press("Rouse a group", "bunks", "Bring a group", "patrol")
    assert referee.problems() == []
    without_sheets = GUARDHOUSE.replace('race = "halfling", ', "").replace(', light = "lantern"', "")
    assert referee.scenario() == parse_scenario(without_sheets, "test", VOCABULARY)
    while referee.state.document.undo_name:
        referee.ctrl("z")
    assert referee.state.draft == referee.state.document.original


def test_each_kind_is_picked_moved_copied_and_deleted(player):
    referee = Referee(player, VAULT)
    before = referee.scenario()
    referee.drag((5, 1), (6, 1))
    referee.drag((2, 4))
    player.key(pygame.K_LEFT)
    referee.drag((4.0, 1), (4.0, 3))
    referee.drag((5, 2))
    assert referee.state.feature == FeatureRef(Kind.TRIGGER, 0)
    referee.drag((5, 2), (4, 2))
    referee.drag((5, 2))
    assert referee.state.feature == FeatureRef(Kind.NOTE, 0)
    player.key(pygame.K_DELETE)
    referee.drag((10, 4))
    referee.ctrl("c")
    referee.ctrl("v")
    referee.drag((9, 4))
    after = referee.scenario()
    assert (after.features.traps[0].at, after.layout.doors[0].start) == ((6, 1), (4, 3))
    assert [each.at for each in after.features.chests] == [(1, 4), (10, 4), (9, 4)]
    assert after.features.chests[2] == replace(before.features.chests[1], at=(9, 4), name="coffer 2")
    assert (after.features.triggers[0].place, len(after.features.notes)) == (Block((4, 2), (5, 3)), 1)


def test_every_cause_and_effect_of_a_trigger_is_chosen_from_a_list(player):
    referee = Referee(player, GUARDHOUSE)
    player.key("e")
    referee.drag((12, 2), (14, 2))
    referee.press("Open a door", "Door at 17, 4", "Bring a group", "bunks")
    effects = {"arrive": ("bunks",), "open": ("door",)}
    assert referee.scenario().features.triggers[1] == Trigger(
        When.ENTERS, place=Block((12, 2), (14, 2)), **effects
    )
    for presses, wanted in (
        (("A place is entered", "A figure falls", "Orc 1"), Trigger(When.FALLS, "Orc 1")),
        (("A figure falls", "A group is roused", "watch"), Trigger(When.ROUSED, "watch")),
        (("A group is roused", "A round begins", "Next round"), Trigger(When.ROUND, round=4)),
        (("A round begins", "A door or a chest is opened", "Chest at 19, 6"), Trigger(When.OPENS, "chest")),
    ):
        referee.press(*presses)
        assert referee.scenario().features.triggers[1] == replace(wanted, **effects)


def test_a_name_that_is_typed_through_another_disturbs_nothing(player):
    referee = Referee(player, GUARDHOUSE)
    referee.drag((8, 6))
    referee.write("Name its group", "watchmen")
    referee.drag((15.0, 2))
    referee.write("Name this door", "gate")
    referee.write("Name its key", "torch of old")
    renamed = (
        GUARDHOUSE.replace("bunks", "watchmen")
        .replace("inner door", "gate")
        .replace("iron key", "torch of old")
    )
    assert referee.scenario() == parse_scenario(renamed, "test", VOCABULARY)


def test_a_chest_can_hold_a_magic_weapon_and_a_key(player):
    referee = Referee(player, GUARDHOUSE)
    referee.drag((19, 6))
    referee.add("Add item", "long sword +2", "iron key")
    referee.press("Remove potion of healing")
    assert [each.name for each in referee.scenario().features.chests[0].items] == [
        "long sword +2",
        "iron key",
    ]


def test_a_door_is_never_both_open_and_fastened(player):
    referee = Referee(player, GUARDHOUSE)
    referee.drag((7.0, 2))
    referee.press("Barred", "East")
    assert referee.scenario().layout.doors[0].bar_side == "east"
    referee.press("Standing open")
    assert referee.scenario().layout.doors[0].is_plain and referee.scenario().layout.doors[0].open
    referee.press("Locked")
    assert not referee.scenario().layout.doors[0].open


def test_a_click_on_a_problem_opens_the_door_whose_key_is_then_moved(player):
    referee = Referee(player, GUARDHOUSE.replace("at = [10, 1]", "at = [18, 1]"))
    (problem,) = referee.problems()
    referee.press(problem)
    assert (referee.state.feature, referee.state.tab) == (FeatureRef(Kind.DOOR, 1), Tab.DUNGEON)
    referee.press("Give the key to…", "Orc 1")
    assert referee.problems() == [] and (referee.keys(3).get("items"), referee.keys(4)["items"]) == (
        None,
        ["iron key"],
    )


def test_a_kind_of_trap_is_made_placed_and_deleted(player):
    referee = Referee(player, GUARDHOUSE)
    referee.press("Dungeon", "New kind", "Blade")
    referee.write("Name this kind", "scythe")
    referee.write("Damage", "3d4")
    referee.press("Done")
    referee.drag((5, 2))
    made = referee.scenario().features.traps[1].kind
    assert (made.name, str(made.damage), made.shown_as) == ("scythe", "3d4", "blade")
    referee.press("Done", "Scythe", "Delete kind")
    assert referee.scenario() == parse_scenario(GUARDHOUSE, "test", VOCABULARY)
    referee.ctrl("z")
    referee.press("Scythe", "To library")
    assert user_library(EFFECT_CHECKS).catalogue.traps["scythe"] == made


@pytest.mark.parametrize(
    "field",
    [x.name for x in fields(Trap) if x.name not in ("name", "about", "alarm", "springs_on", "shown_as")],
)
def test_every_property_of_a_trap_can_be_added(player, field):
    referee, label = Referee(player, GUARDHOUSE), field_label(Trap, field)
    referee.press("Dungeon", "New kind", "Alarm")
    referee.enter("Add a property", label.label)
    assert label.tip and getattr(referee.scenario().catalogue.traps["custom alarm"], field)


def test_a_chest_and_a_note_are_placed_by_keys_alone(player):
    referee = Referee(player, GUARDHOUSE)
    player.key("c", "k", ".", pygame.K_RIGHT, pygame.K_RETURN)
    player.key("n", pygame.K_RETURN)
    found = referee.scenario().features
    assert (len(found.chests), found.notes[2].place.start) == (2, found.chests[1].at)
