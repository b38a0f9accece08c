"""Saved companies at each stage of the small campaign, and playing on from them."""

import pygame

from game.campaign.save_file import CampaignSave
from game.window.screens.battle.scene import BattleScene
from game.window.screens.campaign.story_scene import StoryScene
from game.window.screens.result.scene import ResultScene
from tests.campaign import helpers
from tests.window.player import INSTANT
from tests.window.proofreading import proofread


def saved(run=None, read=True, **choices):
    run = run or helpers.new_run(**choices)
    run.state.read = len(run.state.journal) if read else run.state.read
    (save := CampaignSave.create(run)).write()
    return save


def on_a_job(**choices):
    (save := saved(**choices)).set_out("yard")
    return save


def after_a_death():
    """The yard is won and Tansy is dead, and the player has yet to be told."""
    run = helpers.new_run()
    run.state.read = len(run.state.journal)
    battle = helpers.begin(run)
    helpers.fell(battle, run.member(helpers.TANSY).name, -10)
    helpers.settle(run, battle)
    return saved(run, read=False)


def ended(won=True, **choices):
    run = helpers.new_run(**choices)
    battle = helpers.begin(run)
    helpers.fell(battle, run.member(helpers.TANSY).name, -10)
    helpers.settle(run, battle)
    save = saved(run)
    battle = save.set_out("loft").start()
    helpers.settle(save.run, battle, won)
    save.run.state.read = len(save.run.state.journal)
    save.write()
    return save


def load(player, save):
    player.context.speed = INSTANT
    player.navigator.load_company(getattr(save, "path", save))
    player.frames(2)


def name_of(player):
    return type(player.scene).__name__


def to_battle(player):
    while name_of(player) in ("MissionBriefingScene", "DeploymentScene"):
        player.key(pygame.K_RETURN)
    if isinstance(player.scene, BattleScene):
        player.adopt()


def hand_to_the_ai(player):
    if not all(player.view.standing_orders(each).delegated for each in player.view.own):
        player.key("e", "i")


def to_result(player):
    to_battle(player)
    while isinstance(player.scene, BattleScene):
        if player.playback.waiting:
            hand_to_the_ai(player)
            player.play_on()
        player.frames(seconds=0.5)


def to_camp(player):
    to_result(player)
    while isinstance(player.scene, (ResultScene, StoryScene)):
        player.key(pygame.K_RETURN)


def on_disk(save):
    return CampaignSave.open(getattr(save, "path", save))


def labels(player):
    return [spot.button.label for spot in player.ui.hotspots if spot.button]


def words(player):
    return " ".join(text for text, _ in proofread(player)[1])
