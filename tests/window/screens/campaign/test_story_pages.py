"""What a campaign tells: its story, a battle's debrief, and its ending."""

import pygame
import pytest

from game.campaign import roster
from game.campaign.state import Rank
from game.content.scenario.character_form import Character
from game.content.scenario.warband import saved_warbands
from game.match.library import EFFECT_CHECKS
from game.window.screens.campaign.parchment import in_pages
from tests.campaign import helpers
from tests.window.proofreading import proofread, view_at
from tests.window.screens.campaign.companies import (
    after_a_death,
    ended,
    labels,
    load,
    name_of,
    on_a_job,
    on_disk,
    saved,
    words,
)


def test_a_long_text_is_told_a_few_sentences_at_a_time():
    assert in_pages(["a" * 200, "b" * 200, "c" * 900, "d"]) == [["a" * 200, "b" * 200], ["c" * 900], ["d"]]


def test_the_dead_come_first_then_the_debrief_then_the_story(player):
    load(player, save := after_a_death())
    state, pages = save.run.state, []
    while name_of(player) == "StoryScene":
        pages.append(words(player))
        player.key(pygame.K_RETURN)
    tansy, hild = state.dead[0].member.name, state.members[0].name
    assert tansy in pages[0] and hild not in pages[0] and "brought the body home" in pages[0]
    assert all(each in pages[1] for each in (hild, tansy, "150 gold", "Can now train", "experience"))
    assert pages[2:] and "The yard is clear." in pages[2] and "Nobody watched the lane." in pages[3]
    assert (name_of(player), on_disk(save).run.state.read) == ("CampScene", len(state.journal))


def test_the_ending_shows_the_survivors_and_keeps_them_as_a_warband(player):
    load(player, save := ended())
    living = [each.name for each in save.run.state.members]
    assert all(each in words(player) for each in ("Paid in full", "2 of 2 battles won", "1 dead", *living))
    player.key("h")
    assert name_of(player) == "RollOfHonourScene"
    player.key(pygame.K_ESCAPE)
    player.press("Keep the survivors")
    player.press("Keep the survivors")
    (warband,) = saved_warbands(EFFECT_CHECKS).values()
    assert [each.name for each in warband.members] == living
    assert {each.gold for each in warband.members} == {save.run.state.gold // len(living)}
    player.key(pygame.K_ESCAPE)
    assert player.scene is player.menu


def test_only_a_company_that_is_not_iron_can_go_back_from_its_ending(player):
    load(player, ended(won=False, iron=True))
    assert "Ashes" in words(player) and "Before the last battle" not in labels(player)
    load(player, save := ended(won=False))
    player.key("b", "y")
    state = on_disk(save).run.state
    assert (name_of(player), state.ending, len(state.results)) == ("CampScene", None, 1)


def a_whole_company_after_a_rout():
    run = helpers.new_run(helpers.mill({'offer = "Drive': 'party = 16\noffer = "Drive'}))
    while len(run.state.members) < 16:
        roster.enlist(run, Character(unit="man-at-arms", name="Ysolt Longshanks"), Rank.HIRELING, "Hired.")
    run.state.read = len(run.state.journal)
    battle = helpers.begin(run)
    for member in run.state.members[1:4]:
        helpers.fell(battle, member.name, -10)
    helpers.settle(run, battle)
    return saved(run, read=False)


SCREENS = {
    "menu": (saved, []),
    "help": (saved, ["m", pygame.K_F1]),
    "list": (saved, ["m"]),
    "founding": (lambda: None, ["m", pygame.K_RETURN, pygame.K_DOWN, pygame.K_DOWN]),
    "founders": (lambda: None, ["m", pygame.K_RETURN, "m", "a"]),
    "briefing": (on_a_job, ["c"]),
    "fallen": (a_whole_company_after_a_rout, ["c"]),
    "debrief": (a_whole_company_after_a_rout, ["c", pygame.K_RETURN]),
    "ending": (ended, ["m", pygame.K_PAGEDOWN, pygame.K_RETURN]),
}


@pytest.mark.parametrize("screen", SCREENS)
def test_each_screen_fits_the_smallest_window(player, screen):
    make, keys = SCREENS[screen]
    make()
    view_at(player, (1280, 720), 125)
    player.key(pygame.K_F1, pygame.K_ESCAPE, *keys)
    assert not proofread(player)[0]
