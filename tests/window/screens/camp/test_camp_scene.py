"""The camp's screen, apart from its gear."""

from dataclasses import replace

import pygame
import pytest

from game.campaign import hiring, job_danger, sensible
from game.campaign.job_danger import DangerEstimate
from game.campaign.run import change_character
from game.content.files.errors import bad_input
from game.content.files.writing import UserFile
from game.window.art.camp import DEPTH, FIRE_Y, CampJob
from game.window.art.miniatures.outfit_data import costume
from game.window.screens.camp.jobs_page import danger_sentence, danger_title
from game.window.screens.camp.member_summary import outfit_for
from tests.campaign import helpers
from tests.campaign.helpers import ELA, HILD, OSK, TANSY, new_run
from tests.window.proofreading import proofread, view_at
from tests.window.screens.camp.camps import crowded_camp, enter, stash
from tests.window.screens.campaign import companies
from tests.window.screens.campaign.companies import name_of, on_disk, words

ENTER, ESCAPE = pygame.K_RETURN, pygame.K_ESCAPE


def hurt(run, member_id, hp):
    change_character(run.member(member_id), hp=hp)
    return run


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), 125), ((1280, 1024), 70)])
def test_every_page_and_dialog_fits_with_a_full_company(player, size, scale):
    companies.load(player, crowded_camp())
    view_at(player, size, scale)
    faults = {}
    for keys in ("j", "c]", "g", "h", "t", "m", "\x1br", "\x1bl", "\x1bcx", "\x1b\x1b"):
        player.key(*keys)
        faults[keys] = proofread(player)[0]
    player.press("Roll of honour")
    assert "Tansy" in words(player)
    assert not any(faults.values()), faults


def test_making_ready_shows_its_plan_works_it_out_once_and_then_points_to_the_march(player, monkeypatch):
    stash(run := new_run(), "plate mail")
    save = enter(player, run)
    assert player.spot("Make ready").button.main and "Making ready may lower it." in words(player)
    player.key(" ")
    assert "takes the plate mail." in words(player)
    assert save.run.state.stash
    expected = save.run.after(lambda run: sensible.do_sensible(run, "yard")).state
    monkeypatch.delattr(sensible, "do_sensible")
    player.key(ENTER)
    assert (name_of(player), on_disk(save).run.state) == ("CampScene", expected)
    assert player.ui.notice.startswith("All went as planned.")
    assert player.spot("March").button.main


def test_the_plan_names_those_who_may_leave_and_those_who_cannot_train(player):
    run = hurt(new_run(), HILD, "1/18")
    henchman = hiring.hire(run, run.state.applicants[0])
    change_character(run.member(OSK), xp=3500)
    run.state.gold = -1
    enter(player, run)
    player.key(" ")
    assert f"You could lose {henchman.name}." in words(player)
    assert "the time to train Osk." in words(player)


def test_the_plan_does_not_give_away_the_temples_roll(player, monkeypatch):
    run = companies.after_a_death().run
    run.state.gold, run.state.seed = 1000, 2
    save = enter(player, run)
    monkeypatch.setattr("game.campaign.temple.raising_chance", lambda dead: 1)
    player.key(" ")
    assert "the temple brings back Tansy" in words(player)
    assert "If every roll goes well" in words(player)
    player.key(ENTER)
    assert "fails to bring back Tansy" in words(player)
    assert save.run.state.dead


def test_rest_asks_before_a_job_expires_and_then_the_news_is_told(player):
    save = enter(player)
    player.key("r", "1")
    assert (save.run.state.day, name_of(player)) == (2, "CampScene")
    player.key("r", "1")
    assert "too late" in player.scene.text
    assert save.run.state.day == 2
    player.key(ENTER)
    player.frames()
    assert "Nobody watched the lane." in words(player)


def test_the_player_chooses_the_job_and_who_goes(player):
    save = enter(player, hurt(new_run(), OSK, "3/12"))
    player.key("2", "m")
    assert "Badly hurt: Osk." in words(player)
    player.press("Ela")
    assert "Only 2 may go" in player.ui.notice
    player.press("Osk")
    assert "room for 1 more" in words(player)
    player.press("Ela")
    player.key(ENTER)
    mission = on_disk(save).run.state.mission
    assert (mission.job, mission.members) == ("lane", [HILD, ELA])


def test_the_danger_is_counted_while_the_camp_is_shown(player, monkeypatch):
    monkeypatch.setattr(job_danger, "BATTLES", job_danger.LEAST_BATTLES)
    enter(player)
    camp = player.scene
    try:
        assert "Weighing the danger" in words(player)
        player.key(pygame.K_F10)
        camp.danger.wait()
        assert not camp.danger.of("yard").finished
        player.key(ESCAPE)
        camp.danger.wait()
        assert f"{camp.danger.of('yard').grade.capitalize()} danger" in words(player)
    finally:
        player.navigator.show_main_menu()


@pytest.mark.parametrize(
    ("wins", "fatal", "sentence"),
    [
        (19, 7, "Wins about 8 in 10; somebody dies in 3 in 10."),
        (23, 1, "Wins about 9 in 10; somebody dies in 1 in 10."),
        (24, 0, "Won every trial battle; nobody died."),
        (0, 24, "Lost every trial battle; somebody always died."),
        (0, 0, "Lost every trial; no partner or henchman died."),
    ],
)
def test_rounding_never_makes_a_chance_into_a_certainty(wins, fatal, sentence):
    assert danger_sentence(DangerEstimate(24, wins, fatal, fatal)) == sentence


def test_a_job_that_kills_nobody_is_not_called_deadly():
    titles = [danger_title(DangerEstimate(24, wins, n, n)) for wins, n in ((0, 0), (0, 24), (24, 0))]
    assert titles == ["Likely to fail", "Deadly danger", "Slight danger"]


def test_learn_is_grey_with_nothing_to_learn(player):
    (run := new_run()).member(TANSY).free_spells = 0
    enter(player, run)
    player.press("Tansy")
    assert "nothing to learn" in player.spot("Learn").button.refusal


def test_a_member_trains_and_is_renamed_made_leader_and_dismissed(player):
    change_character((run := new_run()).member(OSK), xp=3500)
    save = enter(player, run)
    player.press("Osk")
    player.press("Train")
    assert "too late for" in player.scene.text
    player.key(ENTER)
    player.key("o")
    player.press("Rename")
    player.type("hild")
    player.key(ENTER)
    assert "taken" in player.ui.notice
    player.type("a")
    player.key(ENTER, "o")
    player.press("Make leader")
    leader = on_disk(save).run.leader
    assert (leader.id, leader.name, leader.character.level) == (OSK, "hilda", 3)
    player.key("o")
    player.press("Dismiss")
    assert len(save.run.state.members) == 4
    player.press("Dismiss")
    assert [each.id for each in save.run.state.members] == [HILD, TANSY, ELA]


def test_a_spell_is_learned_and_prepared(player):
    stash(run := new_run(), "scroll of shield")
    save = enter(player, run)
    player.press("Tansy")
    player.press("Learn")
    assert "from a scroll: 65 in 100" in words(player)  # by an intelligence of 15
    player.press("Charm person")
    player.press("Sleep")
    player.press("Charm person")
    assert sorted(on_disk(save).run.member(TANSY).prepared) == ["charm person", "magic missile"]


def test_hiring_and_healing_are_paid_for(player):
    save = enter(player, hurt(new_run(), HILD, "15/18"))
    applicant = save.run.state.applicants[-1]
    player.key("h")
    player.press("Hire, ")
    player.key("t")
    player.press("Heal")
    state = on_disk(save).run.state
    assert (state.members[-1].name, state.members[0].character.wounds) == (applicant.character.name, 0)
    assert state.gold == 1000 - applicant.fee - 3 * 20


def test_the_temple_tries_once_to_raise_the_dead(player):
    run = companies.after_a_death().run
    save = enter(player, run)
    player.key("t")
    player.press("Raise")
    assert player.scene.title in ("Tansy lives", "Tansy does not wake")
    player.key(ESCAPE)
    assert not any(label.startswith("Raise") for label in companies.labels(player))
    assert save.run.state.gold == run.state.gold - 1000


def test_only_a_company_that_is_not_iron_can_keep_a_copy(player):
    save = enter(player)
    player.key(ESCAPE)
    player.press("Keep a copy")
    assert len(list(save.path.parent.glob("*.tbcampaign"))) == 2
    enter(player, iron=True)
    player.key(ESCAPE)
    assert all("iron" in player.spot(label).button.refusal for label in ("Keep a copy", "Go back"))


def test_going_back_undoes_the_last_battle(player):
    save = companies.saved()
    battle = save.set_out("yard").start()
    helpers.settle(save.run, battle)
    save.run.state.read = len(save.run.state.journal)
    save.write()
    companies.load(player, save)
    player.key(ESCAPE)
    player.press("Go back")
    player.press("Go back")
    assert (name_of(player), on_disk(save).run.state.results) == ("CampScene", [])
    assert "Drive the thieves out of the yard." in words(player)


def test_a_henchman_hired_late_goes_before_the_hirelings(player):
    save = enter(player)
    henchman, *_, hireling = (each.character.name for each in save.run.state.applicants)
    player.key("h")
    player.press("Hire, ")
    first = next(each for each in player.ui.hotspots if each.button and each.button.id == "hire")
    player.drag(*[player.ui.pixels(first.rect).center] * 2)
    assert [save.run.member(each).name for each in save.run.state.party[4:]] == [henchman, hireling]


def test_a_change_that_cannot_be_saved_stands_and_is_reported(player, monkeypatch):
    save = enter(player)

    def fail(file, data):
        raise bad_input(file.path, "", "the disk is full.")

    monkeypatch.setattr(UserFile, "write", fail)
    player.key("r", "1")
    assert save.run.state.day == 2
    assert player.ui.notice.startswith("The company was not saved.")


def test_a_member_looks_the_same_whichever_variant_a_battle_gives_it(player):
    run = on_disk(enter(player)).run
    outfit = outfit_for(run, run.member(OSK).character)
    assert all(costume(replace(outfit, variant=n)) == costume(outfit) for n in range(4))


def test_the_painting_is_lit_by_its_fire():
    picture = CampJob((640, 360), DEPTH // 2).paint()
    near, far = (picture.get_at((x, FIRE_Y // 2)) for x in (280, 5))
    assert near.r > 2 * far.r
