"""Companies in camp, and the player's way round its screen."""

import pygame

from game.campaign import belongings, hiring, shop
from game.campaign.run import change_character
from game.campaign.state import Absence, Rank
from tests.campaign import helpers
from tests.window.screens.campaign import companies


def stash(run, *names):
    belongings.put_in_stash(run, *(belongings.new_belonging(run, name) for name in names))


def crowded_camp():
    """Sixteen members, a grave, a full stash, and three jobs with long texts."""
    run = companies.after_a_death().run
    state, run.state.gold = run.state, 10**5
    while len(state.members) < 16:
        state.chapter += 1
        state.applicants = hiring.new_applicants(run)
        for each in [x for x in state.applicants if x.rank is Rank.HIRELING][: 16 - len(state.members)]:
            hiring.hire(run, each)
    state.applicants = hiring.new_applicants(run)
    stash(run, "long sword +1", "scroll of web", *shop.plain_wares()[::2])
    job = state.jobs[0].model_copy(update={"text": ["Hold the loft until morning, whatever comes. " * 9] * 2})
    state.jobs = [
        job.model_copy(update={"id": key, "title": f"The Bear-shirts of the Silent {key}"})
        for key in ("loft", "yard", "lane")
    ]
    change_character(run.member(helpers.OSK), conditions=["diseased"], hp="3/12")
    ela = run.member(helpers.ELA)
    ela.absence, ela.back_on = Absence.TRAINING, state.day + 5
    return companies.saved(run)


def enter(player, run=None, **choices):
    companies.load(player, companies.saved(run, **choices))
    return player.scene.save


def middle(player, label):
    return player.ui.pixels(player.spot(label).rect).center


def carry(player, label, to):
    """Press on one button, and move to another without letting go."""
    start, end = middle(player, label), middle(player, to)
    player.point(start)
    player.post(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
    player.point(end)


def let_go(player):
    player.post(pygame.MOUSEBUTTONUP, pos=player.ui.pointer, button=pygame.BUTTON_LEFT)
    player.frames()


def gear(save, owner):
    return helpers.names(belongings.held_by(companies.on_disk(save).run, owner))
