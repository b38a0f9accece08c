import math
from random import Random

import pygame
import pytest

from game.analysis.duel_table import duel_odds, mean_odds
from game.content.catalogue.builds import Build
from game.content.scenario.warband import saved_warbands, warband_folder
from game.match.library import EFFECT_CHECKS
from game.rules.balanced.build_numbers import TUNED, WRITTEN
from game.window.gui.dialogs import MessageBox
from game.window.screens.builder.duel_table_job import duel_job
from game.window.screens.builder.scene import BuilderScene
from game.window.screens.sheet.choices import unit_notes
from tests.support import SAMPLES
from tests.sweeps import sweep
from tests.window.player import INSTANT

SAMPLE = (SAMPLES / "company.warband.toml").read_text()


@pytest.fixture
def builder(player):
    for card in (WRITTEN, TUNED):
        duel_job(card).work(math.inf)
    press(player, "Figure builder", "Four choices")
    return player.scene


def press(player, *labels):
    for label in labels:
        player.press(label)


def write(player, label, text):
    player.press(label)
    player.type(text)
    player.key(pygame.K_RETURN)


def put_in_user_folder(**files):
    warband_folder().mkdir(exist_ok=True)
    for name, text in files.items():
        (warband_folder() / f"{name}.toml").write_text(text)


def tips(player):
    return [spot.tip for spot in player.ui.hotspots]


def test_the_odds_follow_the_choices_and_the_card(player, builder):
    duel = (
        "A figure with low damage, low resistance, medium skill wins 46.3% of duels "
        "against one with high damage, high resistance, medium skill."
    )
    assert duel not in tips(player)
    press(player, "Damage low", "Resistance low", "Advantage shoot")
    assert builder.member.profile.build == Build("low", "low", "med", "shoot")
    assert duel in tips(player)
    player.press("Tuned")
    assert duel not in tips(player)


def test_the_builders_table_is_the_commands(builder):
    for card in (WRITTEN, TUNED):
        assert tuple(map(tuple, duel_job(card).odds)) == duel_odds(card)
        assert tuple(duel_job(card).mean_odds) == mean_odds(card)


def test_a_click_on_the_heat_map_takes_the_rows_build(player, builder):
    top_row = player.ui.px(1400), player.ui.px(453)
    player.drag(top_row, top_row)
    assert builder.member.profile.build.name == "low-low-low"


def test_dressing_a_figure_leaves_its_build_alone(player, builder):
    press(player, "Choose weapon", "Dagger", "Next armour", "Paint the hair", "Blond hair")
    profile = builder.member.profile
    assert (profile.weapons[0].name, profile.armour, profile.build) == ("dagger", "banded mail", Build())
    assert dict(profile.look)["hair"] == "#dcae4e"


def test_typing_edits_at_the_caret_and_presses_no_button(player, builder):
    player.press("Name this figure")
    player.type("Safn 2ö")
    player.key(pygame.K_LEFT, pygame.K_BACKSPACE, pygame.K_HOME, pygame.K_DELETE)
    player.type("Ж\0")
    player.key(pygame.K_ESCAPE)
    assert player.scene is builder
    assert [member.form.name for member in builder.draft.members] == ["Жafn ö"]
    assert not saved_warbands(EFFECT_CHECKS)
    player.key(pygame.K_INSERT)
    assert len(builder.draft.members) == 2


def test_a_warband_is_made_saved_and_fought_with(player, builder):
    player.context.speed = INSTANT
    write(player, "Name the warband", "Reavers")
    write(player, "Name this figure", "Hild")
    press(player, "Damage high", "Copy", "Add", "Tuned", "Fight with it", "To battle", "Begin")
    player.adopt()
    match = player.battle.match
    assert (player.view.side, match.scenario.rules, match.options["tuned"]) == ("Reavers", "balanced", True)
    assert player.view.figure("Hild 2").profile.build.name == "high-med-med"
    assert [(path.name, len(each.members)) for path, each in saved_warbands(EFFECT_CHECKS).items()] == [
        ("reavers.toml", 3)
    ]


def test_a_party_is_made_for_the_segment_rules(player, builder):
    press(player, "Class and gear", "Choose class", "Magic-user")
    write(player, "Choose level", "3")
    press(player, "Remove web")
    write(player, "Add spells", "stinking")
    press(player, "Done")
    write(player, "Add gear", "wand of fire")
    player.type("dagger")
    player.key(pygame.K_RETURN, pygame.K_ESCAPE)
    press(player, "Dagger", "Start with it in hand", "Dagger", "Magic +1")
    press(player, "Fight with it", "Classic rules", "To battle")
    scenario = player.scene.match.scenario
    (mage,) = scenario.forces[0].recruits
    assert (scenario.rules, mage.profile.title) == ("classic", "Magic-user 3")
    assert [weapon.title for weapon in mage.profile.weapons] == ["dagger +1", "quarterstaff", "fist"]
    assert {each.name for each in mage.spells} == {"magic missile", "sleep", "stinking cloud", "wand of fire"}


def test_a_warband_is_opened_renamed_and_deleted_beside_a_damaged_one(player, builder):
    put_in_user_folder(grey=SAMPLE, broken=SAMPLE.replace('"ogre"', '"orge"'))
    press(player, "Open", "broken.toml")
    assert 'Did you mean "ogre"' in player.scene.text
    player.key(pygame.K_ESCAPE)
    press(player, "Open", "The Grey Company", "Name the warband")
    player.key(pygame.K_END)
    player.type(" II")
    player.press("Save")
    assert [path.stem for path in saved_warbands(EFFECT_CHECKS)] == ["broken", "the-grey-company-ii"]
    press(player, "Open", "Remove The Grey Company II", "Delete")
    assert [path.stem for path in saved_warbands(EFFECT_CHECKS)] == ["broken"]
    assert builder.draft.changed


@pytest.mark.parametrize("way", ["Back", "New", "Open", None])
def test_unsaved_work_is_not_lost_without_a_warning(player, builder, way):
    player.press("Add")
    for answer in ("Cancel", "Save"):
        player.press(way) if way else player.post(pygame.QUIT)
        assert isinstance(player.scene, MessageBox)
        assert player.context.running
        player.press(answer)
    assert [len(each.members) for each in saved_warbands(EFFECT_CHECKS).values()] == [2]
    assert player.context.running == bool(way)


def test_a_failed_save_is_told_and_keeps_the_work(player, builder):
    warband_folder().touch()
    press(player, "Add", "Back", "Save")
    assert "cannot be saved" in player.ui.notice
    assert player.scene is builder
    press(player, "Back", "Discard")
    player.post(pygame.QUIT)
    assert not player.context.running


def test_a_saved_party_takes_a_side_and_goes_along_to_the_next_battle(player):
    put_in_user_folder(grey=SAMPLE)
    press(player, "Play a skirmish", "Send a warband", "The Grey Company")
    assert [force.name for force in player.scene.scenario.forces] == ["Wardens", "The Grey Company"]
    press(player, "Change the warband", "The Coven")
    assert player.scene.scenario == player.scene.files[0].scenario
    press(player, "Send a warband", "The Grey Company", "Play The Grey Company")
    player.key(pygame.K_DOWN, pygame.K_RETURN)
    player.adopt()
    assert player.view.side == player.view.figure("Hild").side == "The Grey Company"


def test_the_wheel_scrolls_a_list_and_turns_a_stepper(player, builder):
    player.point(player.ui.pixels(player.spot("Choose figure").rect).center)
    player.post(pygame.MOUSEWHEEL, x=0, y=1)
    assert builder.member.profile.unit == "illusionist"  # the class after the fighter, by name
    units = list(unit_notes(builder.member.catalogue))
    player.press("Choose figure")
    player.point((640, 360))
    player.post(pygame.MOUSEWHEEL, x=0, y=-200)
    player.press(units[-1].capitalize())
    assert builder.member.profile.unit == units[-1]


@pytest.mark.parametrize("seed", range(2))
def test_random_presses_break_nothing(player, builder, seed):
    chance = Random(seed)
    player.key("12"[seed])
    for _ in range(sweep(80, 200)):
        buttons = [
            s for s in player.ui.hotspots if s.button and s.button.label not in ("Back", "Fight with it")
        ]
        pixel = player.ui.pixels(chance.choice(buttons).rect).center
        player.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=pygame.BUTTON_LEFT)
        if player.ui.focus:
            player.type(chance.choice(['"', " ", "é", "\u200d", "4", "12"]))
        if isinstance(player.scene, BuilderScene):
            assert all(player.ui.area.contains(spot.rect) for spot in player.ui.hotspots)
    builder.draft.save()
    assert saved_warbands(EFFECT_CHECKS)[builder.draft.path].members == builder.draft.warband().members
