"""What someone meets who makes a party for the first time."""

import pygame
import pytest

from game.content.catalogue.record_reader import field_hints
from game.content.catalogue.records import Unit
from game.content.scenario.warband import warband_folder
from game.window.screens.editor.sidebar import record_rows, unit_page
from game.window.screens.editor.sidebar.field_labels import field_label
from game.window.screens.sheet.facts import member_outfit
from tests.window.keyboard import with_ctrl
from tests.window.screens.sheet.test_sheet import ENTER, RINGS, press, write, written

OWN_UNIT = """name = "Own"
[units."bog imp"]
hit_dice = "2"
temperament = "bold"
[[figures]]
unit = "bog imp"
"""


@pytest.fixture
def builder(player):
    player.press("Figure builder")
    return player.scene


def recruit(player, kind):
    player.key(pygame.K_INSERT)
    player.post(pygame.TEXTINPUT, text=kind)
    player.key(ENTER)


def test_a_change_of_race_changes_no_score(player, builder):
    write(player, "Choose race", "halfling")
    write(player, "Choose strength", "15")
    write(player, "Choose race", "elf")
    assert [*builder.member.form.scores.values()] == [15, 10, 10, 10, 10, 10]
    assert "Roll gives it +1 dexterity and −1 constitution" in player.ui.notice


def test_only_a_score_that_was_given_is_held_against_a_character(player, builder):
    for kind in ("half-elf ranger", "druid", "gnome illusionist", "paladin"):
        recruit(player, kind)
        assert "Not by the book" not in written(player)
    write(player, "Choose charisma", "12")
    assert builder.edits.facts.departures == ["A paladin needs charisma 17 or more."]


def test_the_battles_are_listed_and_told_for_the_warband(player, builder):
    write(player, "Name the warband", "Ours")
    press(player, "Fight with it")
    page = written(player)
    assert "1 against 11" in page and "1 against 6" in page and "3 against" not in page
    assert "deadly but slow" in page and "Ours will take the place of" in page
    assert not [name for name in ("Wystan", "Hild", "Odo", "His missiles") if name in page]


def test_the_numbers_say_what_they_count(player, builder):
    write(player, "Add gear", "ring of protection +1")
    press(player, "Done", "Looks and more")
    assert builder.member.own_ac == 5 and "With them it is 3." in written(player)
    press(player, "Back")
    assert "Move rate" in written(player) and "18 ft a segment" in written(player)
    recruit(player, "man-at-arms")
    assert "Human" in written(player)


def test_a_search_finds_silver_and_magic_arms(player, builder):
    for name in ("silver long sword +1", "plate mail +2", "silver dagg"):
        write(player, "Add gear", name)
        press(player, "Done")
    assert builder.member.weapons[-2:] == ["silver long sword +1", "silver dagger"]
    assert builder.member.form.armour == "plate mail +2"


def test_a_cleared_search_leaves_no_description(player, builder):
    player.press("Add gear")
    player.type("wand of poly")
    assert "toad" in written(player)
    player.key(pygame.K_ESCAPE)
    assert player.scene is not builder and "toad" not in written(player)


def test_a_torch_is_drawn_and_says_what_it_displaces(player, builder):
    write(player, "Add gear", "torch")
    press(player, "Done", "Torch", "Start with it in hand")
    assert "cannot use its large shield" in player.ui.notice and "no hand" in written(player)
    assert member_outfit(builder.member).shield == "torch"


def test_every_recruit_is_described_and_each_kind_is_in_order(player, builder):
    player.key(pygame.K_INSERT)
    entries = player.scene.entries
    assert all(each.button.tip.strip() for each in entries)
    for note in ("a class", "hit dice"):
        names = [each.button.label for each in entries if each.note.startswith(note)]
        assert names == sorted(names) and len(names) > 8


def test_a_new_member_can_be_of_the_warbands_own_unit(player, builder):
    warband_folder().mkdir(exist_ok=True)
    (warband_folder() / "own.toml").write_text(OWN_UNIT)
    press(player, "Open", "Own")
    for kind in ("bog imp", "thief"):
        recruit(player, kind)
    write(player, "Choose class", "bog imp")
    assert [each.unit for each in builder.draft.warband().members] == ["bog imp"] * 3


def test_every_field_of_a_custom_unit_has_a_tip():
    shown = {*unit_page._TOP_FIELDS, *(x for each in unit_page._SECTION_FIELDS.values() for x in each)}
    records = [Unit]
    for record in records:
        for field, hint in field_hints(record).items():
            assert field_label(record, field).tip or (record is Unit and field in shown), (record, field)
            if (inner := record_rows._nested_record(record_rows._bare(hint))) and inner not in records:
                records.append(inner)


def test_each_class_is_looked_up_and_the_search_is_edited_as_any_other(player):
    player.begin(RINGS.replace('"fighter"', '"fighter/magic-user"'))
    press(player, "About Ann", "Look up the magic-user")
    book = player.scene
    assert book.topic.name == "magic-user"
    player.type("tro")
    with_ctrl(player, "a")
    player.type("orc")
    assert book.search == "orc"
    player.key(pygame.K_ESCAPE)
    assert player.scene is book and not book.search
    player.key(pygame.K_ESCAPE)
    assert player.scene is not book
