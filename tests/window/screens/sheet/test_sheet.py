"""The one character sheet, in the builder, in the editor and in a battle."""

import tomllib
from dataclasses import replace

import pygame
import pytest

from game.content.catalogue.catalogue import default_catalogue
from game.content.characters.classes import every_unit
from game.content.scenario.character_form import Character
from game.content.scenario.warband import warband_folder
from game.editing.scenario.document import ScenarioDocument
from game.editing.warband.member import WarbandMember
from game.window.screens.sheet import entries, numbers
from game.window.screens.sheet.facts import member_facts
from game.window.settings import MAX_SCALE
from tests.window.keyboard import with_ctrl
from tests.window.proofreading import bare_numbers, faults_at_every_scale, proofread, view_at

ENTER = pygame.K_RETURN
RINGS = """
[map]
rows = ["............", "............", "............"]
[[sides]]
name = "Blue"
control = "human"
[[sides.figures]]
name = "Ann"
unit = "fighter"
hp = "21/33"
wis = 7
gold = 4321
items = ["ring of protection +1", "wand of fire (7 charges)"]
at = [1, 1]
[[sides]]
name = "Red"
[[sides.figures]]
name = "Zed"
unit = "fighter"
dex = 17
xp = 1234
gold = 8765
items = ["ring of protection +2", "potion of healing", "ring of fire resistance"]
at = [10, 1]
"""
BY_HAND = """name = "Odd"
[[figures]]  # ours
Unit = "Fighter/Thief"
race = "dwarf"
level = "2/3"
hp = "7/12"
xp = 9000
gold = 12
count = 2
adjust = { to_hit = 1 }
specialism = "dagger"
ac = 5
move = 7
ammo = 3
weapons = ["+1 Silvered Dagger", "sling"]
items = ["Wand of Fire (3 charges)", "scroll of protection from normal missiles"]
spells = ["protection from normal missiles"]
held = ["torch"]
under = ["bless"]
traits = ["evil"]
Strength = "18/00"
facing = "north"
lair = true
light = "lantern"
"""


def press(player, *labels):
    for label in labels:
        player.press(label)


def write(player, label, text):
    player.press(label)
    player.post(pygame.TEXTINPUT, text=text)
    player.key(ENTER)


def written(player):
    return " | ".join([*(words for words, _ in proofread(player)[1]), *(s.tip for s in player.ui.hotspots)])


def facts(unit, **keys):
    return member_facts(WarbandMember(Character.model_validate({"unit": unit, **keys})))


@pytest.fixture
def builder(player):
    player.press("Figure builder")
    return player.scene


def test_the_numbers_follow_the_book():
    # A fighter of level 4 needs 18 to hit armour class 0, and has +2 and +4 for 18/76.
    brokk = facts("fighter", race="dwarf", level=4, str="18/76", con=16, items=["ring of protection +1"])
    shown = {each.label: each for each in (*numbers.combat_numbers(brokk), *numbers.saves(brokk))}
    assert [shown[key].value for key in ("armour class", "roll to hit", "damage")] == ["3", "16", "d8+4"]
    assert (
        "5 for chain mail − 1 for its ring of protection +1 − 1 for its shield = 3"
        in shown["armour class"].tip
    )
    # It saves against spells on 16, with 1 for the ring and 4 for a dwarf's constitution of 16.
    assert shown["spell"].value == "11" and "+4 against poison" in shown["death"].tip


def test_a_bite_is_not_in_hand_and_vermin_has_no_article():
    for name, is_held in (("stirge", False), ("orc", True)):
        assert any("In hand." in each.tip for each in entries.gear_entries(facts(name))) == is_held
    assert "It counts as vermin." in " ".join(note.text for note in entries.notes(facts("stirge")))


def test_every_unit_has_a_sheet():
    for name in every_unit(default_catalogue()):
        sheet = facts(name)
        assert entries.gear_entries(sheet) and entries.notes(sheet), name
        assert all(each.value for each in (*numbers.combat_numbers(sheet), *numbers.standing(sheet))), name
    assert "regains 3 hit points" in " ".join(note.text for note in entries.notes(facts("troll")))


def test_a_battle_shows_a_friends_pack_and_nothing_of_a_foes(player):
    player.begin(RINGS)
    player.press("About Ann")
    for text in ("21 of 33", "Ring of protection +1", "7 charges", "4,321"):
        assert text in written(player)
    assert not [spot for spot in player.ui.hotspots if spot.button and "Remove" in spot.button.label]
    player.key(pygame.K_ESCAPE)
    player.press("Zed")
    page = written(player).lower()
    assert "long sword" in page
    assert not [text for text in ("ring of", "potion", "fire", "8,765", "1,234") if text in page]


def test_hidden_numbers_hide_what_would_give_away_hit_points_and_armour_class():
    def shown(**keys):
        sheet = replace(facts("orc", weapons=["short bow"], **keys), hidden=True, form=None, pieces=None)
        return numbers.combat_numbers(sheet), numbers.standing(sheet), numbers.abilities(sheet)

    assert shown(level=2, hp=9, dex=18) == shown(level=2, hp=16, dex=5)
    assert shown(level=2, hp=9)[1] == shown(level=7, hp=9)[1]


def test_tab_goes_from_one_ability_to_the_next_and_a_bad_number_is_refused(player, builder):
    player.press("Choose strength")
    for text in ("18/51", "9", "8", "19", "25"):
        player.type(text)
        player.key(pygame.K_TAB)
    assert "Constitution cannot be 25" in player.ui.notice
    player.key(pygame.K_ESCAPE)
    form = builder.member.form
    assert (form.strength, *form.scores.values()) == ((18, 51), 18, 9, 8, 19, 10, 10)


@pytest.mark.parametrize(
    ("field", "text"), [("level", "2/3"), ("hit points", "9/4"), ("number", "101"), ("gold", "x")]
)
def test_what_a_file_could_not_hold_is_refused(player, builder, field, text):
    before = builder.member.form
    write(player, f"Choose {field}", text)
    assert f"cannot be {text}" in player.ui.notice and builder.member.form == before


def test_what_is_not_by_the_book_is_shown_and_allowed(player, builder):
    assert "Not by the book" not in written(player)
    write(player, "Choose race", "dwarf")
    write(player, "Choose class", "wizard")
    assert "A dwarf cannot be a magic-user." in written(player)
    assert builder.draft.warband().members[0].race == "dwarf"


def test_the_look_follows_the_race_and_keeps_the_clothes(player, builder):
    press(player, "Looks and more", "Green cloth", "Back")
    human = builder.member.form.look
    write(player, "Choose race", "half-orc")
    look = builder.member.form.look
    assert look.cloth == human.cloth == "#3d8a52" and look.skin != human.skin


def test_a_roll_and_a_removal_are_undone_and_redone(player, builder):
    write(player, "Name this figure", "Hild")
    named = builder.member.form
    with_ctrl(player, "d")
    rolled = builder.member.form
    assert rolled.hp and (rolled.name, rolled.unit) == ("Hild", "fighter")
    player.key(pygame.K_INSERT, pygame.K_DOWN, ENTER, pygame.K_UP, pygame.K_DELETE, ENTER)
    assert builder.member.form.hp and builder.member.form.name is None  # the random one
    for _ in range(3):
        with_ctrl(player, "z")
    assert [each.form for each in builder.draft.members] == [named]
    with_ctrl(player, "y")
    assert builder.member.form == rolled


def test_a_file_written_by_hand_loses_no_key_and_fits(player, builder):
    warband_folder().mkdir(exist_ok=True)
    (path := warband_folder() / "odd.toml").write_text(BY_HAND)
    press(player, "Open", "Odd")
    assert not faults_at_every_scale(player) + bare_numbers(player)
    press(player, "Looks and more")
    view_at(player, (1280, 720), MAX_SCALE)
    assert not proofread(player)[0]
    press(player, "Back")
    write(player, "Choose gold", "13")
    write(player, "Charges of wand of fire", "5")
    press(player, "Save")
    expected = BY_HAND.replace("gold = 12", "gold = 13").replace("(3 charges)", "(5 charges)")
    assert tomllib.loads(path.read_text()) == tomllib.loads(expected) and "# ours" in path.read_text()


def test_a_bow_keeps_its_shots_and_a_torchbearer_its_shield(player, builder):
    write(player, "Add gear", "torch")
    press(player, "Done", "Torch", "Start with it in hand")
    write(player, "Add gear", "plate mail")
    press(player, "Done")
    write(player, "Add gear", "long bow")
    press(player, "Done")
    write(player, "Shots of long bow", "7")
    press(player, "Long bow", "Magic +2")
    assert (builder.member.form.shots, builder.member.form.shield) == ({"long bow +2": 7}, "large shield")
    press(player, "Remove long bow")
    assert not builder.draft.warband().members[0].shots


def test_a_monsters_sheet_fits_the_smallest_window(player, builder):
    view_at(player, (1280, 720), MAX_SCALE)
    for unit in ("vampire", "ogre mage", "man-at-arms", "red dragon"):
        write(player, "Choose class", unit)
        assert builder.member.unit.name == unit and not proofread(player)[0]


def test_a_caster_is_added_and_equipped_by_keys_alone(player, builder):
    player.key(pygame.K_INSERT)
    player.type("gnome ill")
    player.key(ENTER)
    for label, text in (("Choose level", "3"), ("Add spells", "blur"), ("Add gear", "holy water")):
        for _ in range(80):
            if player.ui.under_mouse() != player.spot(label):
                player.key(pygame.K_TAB)
        player.key(ENTER)
        player.type(text)
        player.key(ENTER)
        if player.scene is not builder:
            player.key(pygame.K_ESCAPE)
    form = builder.member.form
    assert (form.race, form.level, form.spells, form.items) == ("gnome", 3, ["blur"], ["holy water"])


def test_the_editors_sheet_changes_every_selected_figure_and_adjusts_no_score(player):
    state = player.edit(ScenarioDocument(RINGS)).state
    state.select({each.id for each in state.draft.figures})
    player.frames(2)
    press(player, "Character sheet")
    write(player, "Choose race", "elf")
    press(player, "Remove ring of protection +1")
    ann, zed = (each.keys for each in state.draft.figures)
    assert (ann["race"], zed["race"], zed["dex"], "dex" in ann) == ("elf", "elf", 17, False)
    assert (len(ann["items"]), len(zed["items"])) == (1, 3)


def test_a_thief_has_its_skills_on_its_sheet_unless_it_is_a_foe_or_in_heavy_armour():
    def skills(hidden=False, **keys):
        facts = replace(member_facts(WarbandMember(Character(level=4, **keys))), hidden=hidden)
        return "".join(note.text for note in entries.notes(facts) if note.heading == "Skills")

    catalogue = default_catalogue()
    hide = catalogue.classes["thief"].skills["hide"][3] + catalogue.races["halfling"].skills["hide"]
    assert f"hide {hide}%" in skills(unit="thief", race="halfling", dex=13)
    assert skills(unit="thief", armour="plate mail").startswith("None")
    assert skills(unit="fighter") == skills(unit="thief", hidden=True) == ""
