from random import Random

import pygame
import pytest
from PIL import Image

from game.content.catalogue.catalogue import default_catalogue
from game.content.characters.by_the_book import SCORE_NAMES
from game.content.files.toml_reader import TomlFile
from game.content.scenario.character_form import LookForm
from game.content.scenario.form import FigureForm, GoalForm, MapForm, ScenarioForm, SideForm
from game.content.scenario.warband import warband_folder
from game.editing.scenario import terrain
from game.editing.scenario.draft import read_draft
from game.window.gui.file_dialog import FileDialog
from game.window.screens.editor.sidebar.form_column import FormColumn
from game.window.screens.editor.state import EditorState, Tab, Tool
from game.window.screens.sheet.colours import PALETTES
from tests.window.screens.editor.bare_sidebar import PLAIN, Bare

MORE = "Character sheet", "Looks and more"
BY_HAND = """
Rules = "CLASSIC"
Surprise = "yes"
Max-Rounds = "50"
options = { Fog = "on", "Speed Factors" = 0 }
[Map]
Dark = 1
rows = ["..........", "..........", "..........", ".........."]
[[sides]]
name = "Heroes"
Team = 1
Control = "HUMAN"
deploy = { from = [0, 0], to = [1, 1] }
goals = [{ Goal = "Kill", who = "big-grub" }, { goal = "HOLD", from = [4, 1] }, { goal = "dance" }]
[[sides.figures]]
Unit = "Wizard"
at = [1, 1]
Level = "5"
Spells = ["Magic-Missile", "no such spell"]
Weapons = "+1 Silvered Dagger"
Strength = "18/00"
Shield = true
Hero = "yes"
Light = "Torch"
Facing = "NE"
Items = "Wand of Fire"
traits = "elf"
look = { Hat = "no such hat", Cloth = "#AA0000" }
[[sides.figures]]
unit = "no such unit"
at = [1, 2]
[[sides]]
name = "Foes"
figures = [{ unit = "Cave-Grub", name = "Big Grub", at = [7, 1], Armor = "tin", weapons = ["pike?"] }]
[units."Cave Grub"]
Hit-Dice = 3
Temperament = "Savage"
Armor = "Leather +1"
Traits = "evil"
Attack = { Name = "bite", Damage = "D8" }
[weapons.tusk]
damage = "d10"
"""


@pytest.fixture
def bar(player):
    return Bare(player, PLAIN)


def test_the_palette_finds_a_class_and_gives_it_a_level(bar):
    bar.press("Search")
    bar.player.type("wiz")
    assert [label for label in bar.labels() if label.startswith("Place")] == ["Place magic-user"]
    bar.press("Place magic-user", "Side Foes", "Next class level", "Next class level")
    assert (bar.state.tool, bar.state.side) == (Tool.FIGURE, 1)
    assert bar.state.stamp == ({"unit": "magic-user", "level": 3},)
    assert len(bar.state.recruit(bar.state.stamp[0]).spells) == 3  # two of the first level, one of the second


def test_a_warband_is_offered_whole_and_by_member(bar):
    warband_folder().mkdir(exist_ok=True)
    band = 'name = "Pair"\nfigures = [{ unit = "thief", Name = "Pip", dex = 17 }, { unit = "wolf" }]'
    (warband_folder() / "pair.toml").write_text(band)
    (warband_folder() / "torn.toml").write_text("figures = [")
    bar.press("Warbands", "Place Pair")
    assert bar.state.stamp == ({"unit": "thief", "name": "Pip", "dex": 17}, {"unit": "wolf"})
    bar.press("Place wolf")
    assert bar.state.stamp == ({"unit": "wolf"},)


def test_every_key_of_the_file_can_be_edited(player, home):
    bar = Bare(player, PLAIN.replace("[map]", '[map]\npicture = "ford.png"\npicture_area = [0, 0, 10, 4]'))
    bar.select(0)
    bar.write("Name this figure", "Gunn")
    bar.press("Next unit", "Next level", "Next hit points", "Next number", "Leader", "Hero", "Lair")
    bar.press("Next temperament", "Next facing", "Next arrives", "Asleep", "Runner")
    bar.write("Name its group", "scouts")
    bar.press("Character sheet", "Choose race", "Elf")
    for label in (*SCORE_NAMES.values(), "experience", "gold"):
        bar.enter(f"Choose {label}", "12")
    bar.add("Add gear", "long bow", "sling", "plate mail", "small shield", "wand of fire", "torch")
    bar.enter("Shots of long bow", "7")
    bar.add("Add spells", "bless")
    bar.press("Torch", "Start with it in hand", "Looks and more")
    bar.add("Choose spells already cast", "bless")
    bar.add("Choose traits", "bony")
    bar.add("Choose lasting harm", "diseased")
    for label in (
        "ammunition",
        "armour class",
        "move rate",
        "charges",
        "light",
        "psionic",
        "to hit",
        "specialism",
    ):
        bar.press(f"Next {label}")
    bar.press("2×2", "Infravision", "Hungry", "Next hat", "Next face")
    for slot in PALETTES:
        bar.press(f"Paint the {slot}", f"{next(iter(PALETTES[slot])).capitalize()} {slot}")
    bar.press("High", "Charge")
    Image.new("RGB", (8, 8)).save(home / "Gunn.png")
    bar.press("Choose a picture")
    player.type(str(home / "Gunn.png"))
    player.key(pygame.K_RETURN)
    assert bar.state.recruit(bar.keys(0)).profile.token.data
    # It is dragged to its place, and only a battle spends its spells.
    assert {*bar.keys(0), "at", "spent"} == set(FigureForm.key_names())
    assert set(bar.keys(0)["look"]) == set(LookForm.key_names())

    bar.press("Back", "Done", "Sides", "Side Foes", "Next played by", "Next team", "Add goal", "Hold a place")
    bar.state.request.answer((3, 1), (4, 2))
    player.frames()
    bar.write("the marked ground", "the ford")
    bar.press("Add goal", "Escape by an edge", "Next with gold", "Add goal", "Protect a figure", "Orc 1")
    assert {*bar.side(1), "deploy", "figures"} == set(SideForm.key_names())  # those two are drawn
    assert {key for goal in bar.side(1)["goals"] for key in goal} == set(GoalForm.key_names())

    bar.press("Scenario", "Classic", "Surprise", "Fog", "Next most rounds", "Dungeon", "Sunlight")
    bar.write("Briefing", "Cross.")
    sheets = [bar.state.document.original, bar.state.draft]
    bar.press("Dark", "Drop the picture", "Palette", "New custom unit", "Fighter")
    on_the_mat = {"rows", "lights", "walls", "low_walls", "doors", "traps", "chests", "notes"}
    edited = {key for draft in (*sheets, bar.state.draft) for key in draft.map_data()}
    assert edited | on_the_mat == set(MapForm.key_names())
    assert set(bar.state.draft.map_keys) == {"dark"}
    kept = {"format", "weapons", "armour", "shields", "spells", "conditions", "temperaments"}
    kept |= {"items", "classes", "races", "triggers", "traps"}  # test_dungeon.py edits the last two
    assert bar.state.draft.data().keys() | kept == set(ScenarioForm.key_names())


@pytest.mark.parametrize(
    "presses",
    [
        ("Next level", "Previous level"),
        ("Next hit points", "Reset hit points"),
        ("Next unit", "Previous unit"),
        ("Next temperament", "Previous temperament"),
        ("Next facing", "Previous facing"),
        ("Next arrives", "Previous arrives"),
        ("Hero", "Hero"),
        ("Character sheet", "Add gear", "Dagger", "Done", "Remove dagger"),
        ("Character sheet", "Long sword", "Of silver", "Silver long sword", "Not of silver"),
        ("Character sheet", "Chain mail", "Magic +1", "Chain mail +1", "Not magic"),
        ("Character sheet", "Large shield", "Magic +1", "Large shield +1", "Not magic"),
        ("Character sheet", "Choose race", "Elf", "Choose race", "Human"),
        ("Character sheet", "Add spells", "Bless", "Done", "Remove bless"),
        ("Character sheet", "Roll", "Undo"),
        (*MORE, "Next armour class", "Previous armour class"),
        (*MORE, "Next armour class", "Reset armour class"),
        (*MORE, "Next to saves", "Previous to saves"),
        (*MORE, "Infravision", "Infravision"),
        (*MORE, "Next hat", "Usual looks"),
    ],
)
def test_a_key_that_is_back_at_its_default_is_dropped(bar, presses):
    bar.select(0)
    bar.press(*presses[:-1])
    assert bar.keys(0) != {"unit": "fighter", "name": "Hild"}
    bar.press(presses[-1])
    assert bar.keys(0) == {"unit": "fighter", "name": "Hild"}


def test_gear_reaches_the_battle_and_armour_class_keeps_the_shield(bar):
    bar.select(0)
    bar.press("Character sheet", "Long sword", "Magic +1", "Long sword +1", "Of silver")
    bar.press("Looks and more", "Previous armour class")
    profile = bar.scenario().forces[0].recruits[0].profile
    assert (profile.weapons[0].title, profile.ac, profile.shield.name) == (
        "silver long sword +1",
        4,
        "large shield",
    )


def test_several_figures_each_step_from_their_own_number_in_one_undo(bar):
    bar.select(0)
    bar.write("Choose level", "4")
    bar.select(0, 1, 2)
    before = bar.state.draft
    bar.press("Next level", "Next level")
    assert [bar.keys(i).get("level") for i in range(4)] == [6, 3, 3, None]
    bar.state.document.undo()
    assert bar.state.draft == before
    bar.press("Side Foes")
    assert [len(side.figures) for side in bar.state.draft.sides] == [0, 4]


def test_a_number_out_of_range_is_not_written(bar):
    bar.select(0)
    bar.write("Choose hit points", "0")
    assert "hp" not in bar.keys(0)
    bar.write("Choose hit points", "250")
    assert bar.keys(0)["hp"] == 250


def test_a_goal_names_its_figure_and_follows_it(bar):
    bar.press("Sides", "Add goal", "Slay a figure")
    assert "Hild" not in bar.labels()
    bar.press("Orc 2")
    assert bar.keys(3)["name"] == "Orc 2"
    bar.select(3)
    bar.write("Name this figure", "Hildegard")  # on the way it is Hild, which is taken
    assert bar.side(0)["goals"] == [{"goal": "slay", "who": "Hildegard"}]
    for refused in ("HILD", "foes"):
        bar.write("Name this figure", refused)
        assert bar.keys(3)["name"] == bar.side(0)["goals"][0]["who"] == "Hildegard"
    bar.state.document.undo()
    assert bar.keys(3)["name"] == bar.side(0)["goals"][0]["who"] == "Orc 2"


def test_each_kind_of_goal_is_sound_as_it_is_first_made(bar):
    bar.press("Sides", "Add goal", "Rout the foe", "Add goal", "Protect a figure", "Hild")
    bar.press("Add goal", "Escape by an edge", "Add goal", "Last some rounds", "Add goal", "Hold a place")
    bar.state.request.answer((5, 2), (4, 1))
    assert [goal.description for goal in bar.scenario().forces[0].goals] == [
        "Rout the foe.",
        "Protect Hild.",
        "Get 1 figure off the east edge.",
        "Hold out for 10 rounds.",
        "Hold the marked ground for 3 rounds.",
    ]


def test_allies_stay_allies_through_a_rename_and_a_removal(bar):
    def teams():
        found = [force.team for force in bar.scenario().forces]
        return [found.index(team) for team in found]

    bar.press("Sides", "Add a side", "Choose team", "With Foes", "Add a side", "Choose team", "With Side 3")
    bar.press("Add a side")
    assert teams() == [0, 1, 1, 1]
    bar.press("Side Foes")
    bar.write("Name this side", "Orcs")
    assert (bar.side(1)["name"], teams()) == ("Orcs", [0, 1, 1, 1])
    bar.press("Remove this side")
    assert teams() == [0, 1, 1]
    bar.press("Choose team", "On its own")
    assert teams() == [0, 1, 2]


def test_a_zone_is_drawn_on_the_mat_and_cleared_here(bar):
    bar.press("Sides", "Draw zone")
    assert bar.state.tool is Tool.ZONE
    bar.state.change("Zone", terrain.add_deploy_block(bar.state.draft, 0, (0, 0), (2, 2)))
    bar.player.frames()
    bar.press("Clear zone")
    assert "deploy" not in bar.side(0)


def test_a_custom_unit_is_made_renamed_and_deleted(bar):
    bar.press("New custom unit", "Ogre", "Next hit dice", "Previous armour class", "Attacks")
    bar.write("Dice, as d4, d4, 2d6", "d6, 2d4")
    bar.write("Dice, as d4, d4, 2d6", "99d99")
    bar.press("Done")
    assert bar.state.stamp == ({"unit": "custom ogre"},)
    bar.select(2)
    bar.press("Previous unit", "Choose unit", "Custom ogre", "Palette", "Edit custom ogre")
    bar.write("Name this unit", "hillman")
    profile = bar.scenario().forces[1].recruits[0].profile
    assert (profile.unit, str(profile.hit_dice), profile.ac, profile.looks_like) == (
        "hillman",
        "5+1",
        4,
        "ogre",
    )
    assert [str(profile.weapons[-1].damage), *map(str, profile.weapons[-1].routine)] == ["d6", "2d4"]
    bar.press("Delete unit")
    assert bar.keys(2) == {"unit": "ogre"}
    assert "units" not in bar.state.draft.keys
    assert bar.state.recruit(bar.state.stamp[0])


def test_the_briefing_wraps_and_takes_paragraphs(bar):
    first = "Hold the ford until the baggage is over, whatever comes out of the woods."
    bar.press("Scenario", "Briefing")
    bar.player.post(pygame.TEXTINPUT, text=first)
    bar.player.key(pygame.K_RETURN)
    bar.player.type("Go.")
    bar.player.key(pygame.K_UP, pygame.K_UP, pygame.K_HOME)
    bar.player.type("1. ")
    assert bar.scenario().briefing == f"1. {first}\nGo."
    bar.state.document.undo()
    assert "briefing" not in bar.state.draft.keys


def test_fog_follows_the_dark_and_each_edge_resizes(bar):
    bar.press("Scenario", "Dark")
    assert bar.player.spot("Fog").button.on
    bar.press("Fog")
    assert bar.scenario().options == {"fog": False}
    bar.press("Fog", "Add a column", "Cut a row")
    assert "options" not in bar.state.draft.keys
    assert (bar.state.draft.layout.width, bar.state.draft.layout.height) == (11, 3)
    bar.click(
        next(spot for spot in bar.player.ui.hotspots if spot.button and spot.button.label == "Add a column")
    )
    assert next(bar.state.draft.figures).at == (2, 1)  # that one was to the west


def test_hand_written_values_are_understood_and_left_as_they_are(player):
    bar = Bare(player, BY_HAND)
    bar.select(0)
    before = bar.keys(0)
    assert player.spot("Hero").button.on
    bar.press("Next level", "Character sheet")
    bar.add("Add gear", "tusk")
    bar.press("Done")
    assert bar.keys(0) == before | {"level": 6, "weapons": ["+1 Silvered Dagger", "tusk"]}
    bar.select(1)
    bar.press("Choose unit", "Thief")
    assert bar.keys(1) == {"unit": "thief"}
    bar.select(2)
    bar.write("Name this figure", "Maw")
    assert bar.side(0)["goals"][0]["who"] == "Maw"
    bar.press("Scenario")
    assert [player.spot(each).button.on for each in ("Classic", "Surprise", "Fog", "Speed")] == [1, 1, 1, 0]


def test_a_custom_unit_is_edited_without_reading_the_catalogue_again(bar):
    bar.press("New custom unit", "Orc")
    bar.press("Next hit dice", "Next armour class", "Next temperament", "Next looks like")
    assert bar.state.catalogue.units["troll"] is default_catalogue().units["troll"]
    read = EditorState(bar.state.context, bar.state.document).catalogue.units.entries
    assert bar.state.catalogue.units.entries == read and read["custom orc"].hit_dice.dice == 2


def test_the_wheel_scrolls_and_changes_no_value(bar):
    bar.press("New custom unit", "Fighter", "Nature", "Defences")
    before = bar.state.draft
    for notches in (100, *[-1] * 8):
        bar.wheel(notches)
    assert bar.sidebar._palette.page.column.scroller.first
    assert bar.state.draft is before


@pytest.mark.parametrize("tab", Tab)
def test_painting_does_not_redraw_the_sidebar(bar, tab, monkeypatch):
    bar.select(0)
    bar.press(tab)
    bar.player.frames(2)
    monkeypatch.delattr(FormColumn, "draw")
    bar.state.change("Paint", terrain.paint(bar.state.draft, [(4, 1)], "T"))
    bar.player.frames(2)
    assert tab in bar.labels()


@pytest.mark.parametrize("seed", range(6))
def test_random_presses_leave_a_sheet_that_reads_and_undoes(player, seed):
    text, chance = (PLAIN, BY_HAND)[seed % 2], Random(seed)
    bar = Bare(player, text)
    state, document, read = bar.state, bar.state.document, None
    bar.select(0, 2)
    bar.press(*[["Figure"], ["Sides"], ["Palette", "New custom unit", "Cleric"]][seed % 3])
    for _ in range(80):
        if isinstance(player.scene, FileDialog):  # it lists the real home folder
            player.key(pygame.K_ESCAPE)
        spots, roll = [spot for spot in player.ui.hotspots if spot.button], chance.random()
        assert not any(spot.button.key for spot in spots) or player.scene is not bar
        if player.ui.focus and roll < 0.6:
            player.post(
                pygame.TEXTINPUT, text=chance.choice(["1", "7", "-", " ", "d6", "Hild", 'é\t"', "x" * 90])
            )
            player.key(chance.choice([pygame.K_BACKSPACE, pygame.K_LEFT, pygame.K_UP, pygame.K_RETURN]))
        elif state.request:
            request, state.request = state.request, None
            request.answer((0, 0), (1, 1))
        elif roll < 0.08:
            state.select({piece.id for piece in state.draft.figures if chance.random() < 0.5})
        elif roll < 0.12:
            document.undo()  # the next press is on a button that is out of date
        elif roll < 0.25:
            bar.wheel(chance.choice([-3, -1, 2]))
        else:
            tabs = [spot.button.label in list(Tab) for spot in spots]
            bar.click(chance.choices(spots, [0.3 if tab else 1 for tab in tabs])[0])
        if state.draft is not read:
            read = state.draft
            read_draft(TomlFile.from_data(read.data(), "test"))
    assert read_draft(TomlFile(document.text(), "test")).data() == state.draft.data()
    while document.undo_name:
        document.undo()
    assert document.text() == text
