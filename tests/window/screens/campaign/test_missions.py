"""A campaign's battle is kept in the company's file: a kill loses nothing, and nothing is paid twice."""

import pygame
import pytest

from game.battle.battle import Battle
from game.campaign.save_label import saved_campaigns
from game.content.files.errors import bad_input
from game.content.files.writing import UserFile
from game.match.history import BattleHistory
from game.saves import listing
from game.saves.save_and_load import save_bytes
from game.window import launch
from game.window.screens.campaign import mission_saver
from tests.campaign import helpers
from tests.window.screens.campaign.companies import (
    hand_to_the_ai,
    labels,
    load,
    name_of,
    on_a_job,
    on_disk,
    saved,
    to_battle,
    to_camp,
    to_result,
    words,
)


def in_battle(player, **choices):
    load(player, save := on_a_job(**choices))
    to_battle(player)
    return save


def let_it_write(player):
    """No more than the frame loop does by itself."""
    for _ in range(2):
        mission_saver._writer.submit(int).result()
        player.frames()
    mission_saver._writer.submit(int).result()


def is_saved(player, save):
    return on_disk(save).load_battle().battle.snapshot() == player.session.battle.snapshot()


def fail_writes(monkeypatch):
    def write(self, *_):
        raise bad_input(self.path, "", "the disk is full.")

    monkeypatch.setattr(UserFile, "write", write)


def test_a_kill_after_any_write_leads_to_the_same_camp(player, monkeypatch, tmp_path):
    save, versions, write = on_a_job(iron=True), [], UserFile.write

    def recording(file, data, *how, **more):
        versions.extend([data] * (file.path == save.path))
        return write(file, data, *how, **more)

    monkeypatch.setattr(UserFile, "write", recording)
    versions.append(save.path.read_bytes())
    load(player, save)
    to_camp(player)
    expected = on_disk(save).run.state
    assert (len(expected.results), expected.read) == (1, len(expected.journal))
    stages = set()
    for i, data in enumerate([*versions[:3], *versions[3:-3:6], *versions[-3:]]):
        player.navigator.show_main_menu()
        (copy := tmp_path / f"{i}.tbcampaign").write_bytes(data)
        load(player, copy)
        stages.add(name_of(player))
        to_camp(player)
        assert on_disk(copy).run.state == expected
    assert stages == {"MissionBriefingScene", "BattleScene", "StoryScene", "CampScene"}
    assert not listing.saved_battles()


def test_orders_and_dice_are_saved_without_being_asked(player):
    save = in_battle(player)
    let_it_write(player)
    assert is_saved(player, save)
    player.click(player.view.own[0].name)
    player.click((4, 4))
    assert player.go(player.view.own[0].name)
    let_it_write(player)
    assert is_saved(player, save)
    player.play_on()
    let_it_write(player)
    assert is_saved(player, save)


def test_the_battle_is_settled_before_its_result_shows_and_leads_only_on(player):
    load(player, save := on_a_job())
    to_result(player)
    state = on_disk(save).run.state
    assert (state.mission, len(state.results)) == (None, 1)
    assert labels(player)[-4:] == ["Watch the replay", "Look at the field", "Back to camp", "Save the log"]
    player.press("Watch the replay")
    assert player.spot("Take over").button.refusal
    player.key(pygame.K_ESCAPE, pygame.K_ESCAPE, pygame.K_ESCAPE)
    player.press("Back to camp")
    assert "The job is done" in words(player)
    assert on_disk(save).run.state == state


def test_a_battle_that_was_stored_as_over_is_settled_once(player):
    save = on_a_job()
    history = BattleHistory(helpers.missions.mission_match(save.run))
    helpers.finish(history.battle)
    save.store_battle(save.run.state.mission, save_bytes(history))
    for _ in range(2):
        load(player, save)
        assert (name_of(player), on_disk(save).run.state.gold) == ("StoryScene", save.run.state.gold + 150)


def test_a_damaged_battle_can_be_fought_from_the_start(player):
    save = on_a_job(iron=True)
    save.store_battle(save.run.state.mission, b"spoilt")
    load(player, save)
    player.key(pygame.K_ESCAPE)
    assert player.scene is player.menu
    load(player, save)
    player.press("Fight it from the start")
    to_battle(player)
    let_it_write(player)
    assert is_saved(player, save)


@pytest.mark.parametrize("iron", [False, True])
def test_the_menu_cannot_branch_it_and_only_a_forgiving_company_goes_back(player, iron):
    save = in_battle(player, iron=iron)
    player.key(pygame.K_F5, pygame.K_ESCAPE)
    assert labels(player)[1:4] == ["Retreat", "Give up, and go back", "Save and leave"]
    assert labels(player)[4:] == ["How to play", "Reference", "Settings", "Quit the game"]
    player.press("Give up")
    player.key("y")
    state = on_disk(save).run.state
    assert (name_of(player), bool(state.mission)) == (("PauseScene", True) if iron else ("CampScene", False))
    assert (listing.saved_battles(), list(saved_campaigns())) == ({}, [save.path])


def test_leaving_goes_to_the_menu_whose_continue_comes_back(player):
    in_battle(player)
    player.play_on()
    before = player.session.battle.snapshot()
    player.key(pygame.K_ESCAPE)
    player.press("Save and leave")
    assert player.scene is player.menu
    player.key("c")
    assert player.session.battle.snapshot() == before


@pytest.mark.parametrize("how", ["quit", "interrupt"])
def test_quitting_and_ctrl_c_keep_it(player, how):
    save = in_battle(player)
    player.playback.play_on()  # with no frame after it, in which it would save itself
    if how == "quit":
        player.navigator.quit()
    else:
        launch._save_if_consistent(player.app, KeyboardInterrupt())
    assert is_saved(player, save)


def test_a_crash_keeps_the_last_whole_step_and_makes_no_other_save(player, monkeypatch):
    save = in_battle(player)
    hand_to_the_ai(player)
    let_it_write(player)
    health = [each.health.hp for each in player.session.battle.figures]

    def half_a_step(battle):
        battle.figures[0].health.hp -= 1
        raise ZeroDivisionError

    with monkeypatch.context() as patch:
        patch.setattr(Battle, "step", half_a_step)
        player.app.run_guarded(player.play_on)
    player.frames()
    assert save.path.name in " ".join(player.scene.lines)
    player.press("Load the company")
    assert [each.health.hp for each in on_disk(save).load_battle().battle.figures] == health
    assert (name_of(player), listing.saved_battles()) == ("BattleScene", {})


def test_a_full_disk_is_reported_and_the_company_is_saved_once_there_is_room(player, monkeypatch):
    save = in_battle(player)
    with monkeypatch.context() as patch:
        fail_writes(patch)
        to_camp(player)
        assert "the disk is full" in player.ui.notice
        player.post(pygame.QUIT)
        assert (player.scene.title, player.context.running) == ("The company was not saved", True)
        player.key(pygame.K_ESCAPE)
    player.post(pygame.QUIT)
    assert (len(on_disk(save).run.state.results), player.context.running) == (1, False)


def test_a_campaign_that_is_tried_out_leads_back_to_the_editor(player):
    player.key("e")
    editor = player.scene
    player.navigator.show_campaign(helpers.mill())
    player.frames()
    player.key(pygame.K_RETURN, pygame.K_RETURN, pygame.K_ESCAPE)
    player.press("Leave the camp")
    assert player.scene is editor


def test_marching_from_the_camp_leads_to_the_briefing(player):
    load(player, save := saved())
    player.key("m", pygame.K_RETURN)
    assert (name_of(player), on_disk(save).run.state.mission.job) == ("MissionBriefingScene", "yard")


@pytest.mark.parametrize("iron", [False, True])
def test_a_forgiving_company_can_try_a_lost_battle_again_from_its_result(player, iron):
    save = in_battle(player, iron=iron)
    player.key(pygame.K_DELETE, pygame.K_RETURN)
    to_result(player)
    assert player.scene.verdict == "Defeat" and "no foe" not in player.scene.summary
    assert ("Try again" in labels(player)) is not iron
    if not iron:
        player.press("Try again")
        player.key("y")
        assert (name_of(player), on_disk(save).run.state.results) == ("CampScene", [])
