"""The campaign screen, and founding a company."""

import pygame
import pytest

from game.campaign import founding
from game.campaign.founder_draft import FounderDraft
from game.campaign.loading import load_campaign
from game.campaign.run import CampRefusal
from game.campaign.save_label import company_folder, saved_campaigns
from game.content.campaign.listing import campaign_folder, shipped_campaigns
from game.content.characters.by_the_book import departures
from game.match import library
from game.match.history import BattleHistory
from game.match.setup import Match
from game.saves import listing
from game.saves.save_and_load import save_bytes
from game.window.art.miniatures.outfit_data import costume
from game.window.screens.camp.member_summary import outfit_for
from tests.campaign import helpers
from tests.window.screens.campaign.companies import ended, labels, name_of, on_disk, saved, words


def founded():
    (path,) = saved_campaigns()
    return on_disk(path).run


def found_for(player, campaign=None):
    player.navigator.show_campaign(campaign or helpers.mill())
    player.frames(2)


def free_company():
    return load_campaign(shipped_campaigns()["free-company"])


def test_four_keys_lead_from_the_menu_to_the_first_camp(player):
    player.key("m", pygame.K_RETURN, pygame.K_RETURN)
    assert "Harrowdale" in words(player)
    player.key(pygame.K_RETURN)
    state = founded().state
    assert (name_of(player), state.name, state.read) == ("CampScene", "The Plain Dealers", 1)


def test_the_founders_look_as_they_will_in_camp(player):
    player.key("m", pygame.K_RETURN)
    chosen = [costume(each.outfit) for each in player.scene.companies[0].facts]
    player.key(pygame.K_RETURN, pygame.K_RETURN)
    run = founded()
    assert chosen == [costume(outfit_for(run, each.character)) for each in run.state.members]


def test_the_choices_are_the_companys(player):
    found_for(player)
    for label in ("Hard", "Iron", "Classic", helpers.mill().companies[0].name):
        player.press(label)
    player.type("{Odd} Lot")
    player.key(pygame.K_RETURN, pygame.K_RETURN)
    state = founded().state
    assert (state.name, state.difficulty, state.iron, state.rules) == ("{Odd} Lot", "hard", True, "classic")


def test_a_free_company_comes_from_the_seed_that_is_typed(player):
    found_for(player, campaign := free_company())
    player.press("Choose the seed")
    player.type("4711")
    player.key(pygame.K_RETURN)
    expected = founding.rolled_company(campaign, 4711)
    assert "4711" in words(player)
    assert [each.name for each in player.scene.companies[0].characters] == [x.name for x in expected.members]


def test_the_players_own_characters_found_the_company(player):
    found_for(player)
    player.key("m", "a")
    assert player.spot("Add one").button.refusal
    for label in ("Choose race", "Dwarf", "Choose class"):
        player.press(label)
    assert {"Fighter/thief", "Thief"} <= set(labels(player)) and "Magic-user" not in labels(player)
    player.press("Fighter/thief")
    rolls = player.scene.draft.rolls
    for label in ("Intelligence", "Wisdom", "Red cloth", "Leader", "Name this figure"):
        player.press(label)
    player.post(pygame.KEYDOWN, key=pygame.K_a, mod=pygame.KMOD_LCTRL, unicode="")
    player.type("Grim Tor")
    player.key(pygame.K_RETURN, pygame.K_RETURN, pygame.K_RETURN)
    run = founded()
    grim = run.leader.character
    assert (len(run.state.members), grim.name, grim.race, grim.unit) == (
        6,
        "Grim Tor",
        "dwarf",
        "fighter/thief",
    )
    assert (grim.intelligence, grim.wisdom, grim.look.cloth) == (rolls["wis"], rolls["int"], "#a8322b")


def test_every_race_and_class_on_offer_is_by_the_book():
    draft, catalogue = FounderDraft(helpers.mill(), 1), helpers.mill().catalogue()
    for name, race in catalogue.races.entries.items():
        for unit in draft.units_allowed(race):
            draft.set_race_and_class(name, unit)
            assert (draft.character.unit, departures(draft.character, catalogue)) == (unit, [])
            assert all(draft.character.scores[x] <= n + race.adjust.get(x, 0) for x, n in draft.rolls.items())


def test_a_swap_that_breaks_a_minimum_is_refused():
    draft = FounderDraft(helpers.mill(), 1, "paladin")
    before = draft.character
    with pytest.raises(CampRefusal, match="needs charisma 17"):
        draft.swap("cha", min(draft.rolls, key=draft.rolls.get))
    assert draft.character == before


def test_continue_is_for_whichever_was_played_last(player):
    def offered():
        player.key("m", pygame.K_ESCAPE)
        return player.spot("Continue").button.label

    name = saved().run.state.name
    assert offered() == f"Continue: {name}"
    listing.create("Mine", save_bytes(BattleHistory(Match(library.load("duel")))))
    assert offered() == "Continue"
    ended()
    assert offered() == "Continue"


def test_a_damaged_save_shows_its_error_and_is_deleted_only_when_confirmed(player):
    company_folder().mkdir(parents=True)
    (path := company_folder() / "spoilt.tbcampaign").write_bytes(b"spoilt")
    player.key("m")
    player.press("spoilt")
    assert "Use another save" in words(player) and player.spot("Continue").button.refusal
    player.key(pygame.K_DELETE, pygame.K_ESCAPE)
    assert path.exists()
    player.key(pygame.K_DELETE)
    player.press("Delete")
    assert not path.exists() and "spoilt" not in words(player)


def test_a_free_companys_best_scores_come_highest_first(player):
    run = helpers.new_run(free_company())
    for name, score in (("Low", 120), ("High", 3400)):
        run.state.name, run.state.score = name, score
        saved(run.copy())
    player.key("m")
    player.press("A Free Company")
    table = words(player).partition("Best scores")[2]
    assert table.index("High") < table.index("3,400") < table.index("Low") < table.index("120")


def test_the_users_own_campaigns_are_listed_and_a_faulty_one_says_why(player):
    campaign_folder().mkdir(parents=True)
    helpers.copy_of_mill(campaign_folder(), {'"loft.toml"': '"lift.toml"'})
    player.key("m")
    player.press("Two Nights at the Mill")
    player.key(pygame.K_RETURN)
    assert 'Did you mean "loft.toml"' in player.scene.text


@pytest.mark.parametrize("kind", ["file", "folder", "zip", "save"])
def test_a_dropped_campaign_or_company_opens(player, tmp_path, kind):
    (tmp_path / "mill.zip").write_bytes(helpers.mill().bundle.to_zip())
    paths = {"file": helpers.MILL / "campaign.toml", "folder": helpers.MILL, "zip": tmp_path / "mill.zip"}
    if kind == "file":  # on the menu, that would go to the editor
        player.key("m")
    player.post(pygame.DROPFILE, file=str(paths.get(kind) or saved(read=False).path))
    assert name_of(player) == ("StoryScene" if kind == "save" else "FoundingScene")


def test_the_campaign_editor_opens_empty_or_on_the_chosen_campaign(player):
    player.key("m")
    player.press("Edit a copy")
    assert name_of(player) == "CampaignEditorScene" and "The Salt Wagon" in words(player)
    player.navigator.show_main_menu()
    player.frames()
    player.key("m")
    player.press("Make one")
    assert name_of(player) == "CampaignEditorScene" and "The Salt Wagon" not in words(player)


def test_a_listed_company_is_read_again_only_when_it_has_been_saved(player):
    save = saved()
    player.key("m")
    entry = player.scene.entries[0]
    player.key(pygame.K_F10, pygame.K_ESCAPE)
    assert player.scene.entries[0] is entry
    save.run.state.day += 1
    save.write()
    player.key(pygame.K_F10, pygame.K_ESCAPE)
    assert "It is day 2." in words(player)
