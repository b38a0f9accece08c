"""The campaign editor, driven by mouse and keys."""

import tomllib

import pygame
import pytest

from game.campaign.loading import load_campaign
from game.cli import main
from game.content.campaign.listing import campaign_folder, shipped_campaigns
from game.content.files.folders import user_folder
from game.editing.campaign.document import CampaignDocument
from game.match import library
from game.window import launch
from game.window.screens.campaign_editor.scene import CampaignEditorScene
from game.window.screens.editor.scene import EditorScene
from tests.editing.test_campaign_document import TALE
from tests.window.proofreading import VIEWS, proofread, view_at
from tests.window.screens.setup.test_quick import until

ENTER, ESC, DOWN = pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_DOWN


def ctrl(player, letter):
    player.post(pygame.KEYDOWN, key=ord(letter), mod=pygame.KMOD_LCTRL, unicode="")


def answer(player, text):
    """Type into a list's search or a dialog, and press Enter."""
    player.frames()
    player.post(pygame.TEXTINPUT, text=text)
    player.key(ENTER)


def drop(player, path):
    player.post(pygame.DROPFILE, file=str(path))
    player.frames()


def problems(player, editor):
    player.frames(4, 0.1)
    return [each.text for each in editor.check.problems]


def saved(player, editor):
    ctrl(player, "s")
    return tomllib.loads(editor.state.document.path.read_text(encoding="utf-8"))


@pytest.fixture
def editor(player, tmp_path):
    (tmp_path / "duel.toml").write_bytes(library.shipped()["duel"].read_bytes())
    (tmp_path / "campaign.toml").write_text(TALE, encoding="utf-8")
    drop(player, tmp_path / "campaign.toml")
    return player.scene


def test_a_new_story_is_made_by_keyboard_and_can_be_played(player):
    player.key("e")
    player.press("Campaign")
    editor = player.scene
    assert problems(player, editor) == ["It has no battle yet. Add one."]
    drop(player, library.shipped()["clearing"])
    answer(player, "My Tale")
    player.key("a")
    answer(player, load_title("wights"))
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_e, mod=0, unicode="e"))
    player.post(pygame.TEXTINPUT, text="e")  # the key's own letter is no part of the name
    answer(player, "Fled")
    player.key(pygame.K_UP, "l")
    answer(player, "Fled")
    player.press("Move Fled up")
    assert problems(player, editor) == []
    ctrl(player, "s")
    form = load_campaign(campaign_folder() / "my-tale").form
    assert (form.name, form.start, form.battles["clearing"].won.next) == ("My Tale", ["clearing"], ["wights"])
    last = form.battles["wights"]
    assert (last.won.ending, last.lost.ending) == (["victory"], ["fled", "defeat"])


def load_title(name):
    return library.load(name).name


def test_dragging_links_and_unlinks_and_a_problem_leads_to_its_place(player, editor):
    def middle(label):
        return player.ui.pixels(player.spot(label).rect).center

    ending = middle("Paid")
    player.drag(middle("Link yard missed"), ending)
    assert saved(player, editor)["battles"]["yard"]["missed"] == {"ending": "paid"}
    player.drag(middle("Link loft won"), ending)
    assert problems(player, editor) == [
        "loft, Won: it leads nowhere. Drag from its Won to a battle or an ending."
    ]
    player.key(ESC)
    player.press("loft, Won")
    assert editor.state.page == ("battles", "loft", "won")
    player.key(pygame.K_F9)
    assert (player.scene, player.ui.notice.startswith("Mend this first")) == (editor, True)
    ctrl(player, "z")
    assert problems(player, editor) == []


def test_a_battles_keys_are_set_from_lists(player, editor):
    foe = library.load("duel").forces[1]
    who = foe.recruits[0].name
    player.key(DOWN, pygame.K_F2)
    answer(player, "gate")
    player.press("Add to Escapes")
    answer(player, who)
    player.key(ENTER)
    player.press("The first human side")
    answer(player, foe.name)
    player.press("Add to Offer")
    player.type("Go. ")
    player.key(ESC)
    player.press("Add to Unless")
    answer(player, "hard")
    player.key(ESC)
    player.press("Won")
    player.press("Add to Items")
    answer(player, "dagger +3")
    player.press("Add to Who joins")
    answer(player, "cleric")
    player.press("Choose level")
    answer(player, "2")
    player.key(ESC)
    battle = saved(player, editor)["battles"]["gate"]
    assert (battle["escapes"], battle["side"]) == ({who: f"{who} lives"}, foe.name)
    assert battle["offer"] == [{"unless": "hard", "text": "Go."}]
    assert (battle["won"]["items"], battle["won"]["joins"]) == (
        ["dagger +3"],
        [{"unit": "cleric", "level": 2}],
    )


def test_a_foe_who_may_get_away_is_left_out_later_unless_he_did(player, editor):
    own, foe = (each.recruits[0].name for each in library.load("duel").forces)
    player.key(DOWN)
    player.press("Add to Escapes")
    assert own not in [each.button.label for each in player.ui.hotspots if each.button]
    answer(player, foe)
    player.key(ENTER, DOWN)
    player.press("Add to Left out")
    player.press(foe)
    assert saved(player, editor)["battles"]["loft"]["without"] == [{"who": foe, "unless": f"{foe} lives"}]
    player.key(pygame.K_UP)
    player.press(f"Remove {foe}")
    unset = f'loft, Left out, Unless: nothing sets "{foe} lives". Remove it'
    assert any(each.startswith(unset) for each in problems(player, editor))


def test_your_own_campaign_is_listed_by_its_title(player, editor):
    (campaign_folder() / "tale").mkdir(parents=True)
    (campaign_folder() / "tale" / "campaign.toml").write_text(TALE, encoding="utf-8")
    ctrl(player, "o")
    answer(player, "Two Nights")
    assert editor.state.document.folder == campaign_folder() / "tale"


def test_a_ware_and_a_company_are_copied_from_the_users_own(player, editor):
    for name, text in (
        ("library/charm.toml", '[items."lucky charm"]\nuse = "worn"'),
        ("warbands/band.toml", 'name = "Band"\nfigures = [{ unit = "fighter" }]'),
    ):
        user_folder(name).parent.mkdir(parents=True)
        user_folder(name).write_text(text, encoding="utf-8")
    player.press("Add to Companies")
    answer(player, "Band")
    player.press("Shop")
    player.press("Add to For sale")
    answer(player, "lucky charm")
    player.press("Economy")
    player.press("Wages")
    ctrl(player, "a")
    answer(player, "0.5")
    ctrl(player, "s")
    form = load_campaign(editor.state.document.path).form
    assert (form.companies, form.shop[-1].item, form.economy.wages) == (["band.toml"], "lucky charm", 0.5)


def test_a_definition_is_written_by_hand(player, editor):
    player.press("Definitions")
    player.press("Add to Definitions")
    answer(player, "items")
    answer(player, "pebble")
    player.press("Definition")
    player.type('use = "worn"')
    player.key(ESC)
    assert saved(player, editor)["items"] == {"pebble": {"use": "worn"}}


def test_a_new_scenario_is_drawn_in_the_scenario_editor_which_comes_back(player, editor):
    player.key("a")
    answer(player, "A new scenario")
    answer(player, "The Attic")
    assert isinstance(player.scene, EditorScene)
    assert player.scene.state.document.path == editor.state.document.folder / "the-attic.toml"
    player.press("Leave")
    assert player.scene is editor
    assert [each.partition(":")[0] for each in problems(player, editor)] == ["the-attic.toml"]


def test_a_shipped_campaign_is_saved_as_a_copy_with_all_its_files(player):
    drop(player, path := shipped_campaigns()["long-tithe"])
    before = path.read_text(encoding="utf-8")
    player.press("Next level")
    player.press("Leave")
    player.key(ENTER)
    answer(player, "Mine")
    assert player.scene is player.menu
    copy = campaign_folder() / "mine"
    assert {each.name for each in copy.iterdir()} == {each.name for each in path.parent.iterdir()}
    lines = (copy / "campaign.toml").read_text(encoding="utf-8").splitlines()
    assert set(lines) - set(before.splitlines()) == {'name = "Mine"', "level = 3"}
    assert path.read_text(encoding="utf-8") == before


@pytest.mark.parametrize(("size", "scale"), VIEWS[1:3])
def test_no_text_of_the_shipped_story_is_cut_short(player, size, scale):
    drop(player, shipped_campaigns()["long-tithe"])
    view_at(player, size, scale)
    tower = "battles", "crakes-tower"
    for page in ((), ("economy",), ("shop",), tower, (*tower, "won"), (*tower, "offer", 0)):
        player.scene.state.go_to(page)
        # A card at the edge of the map is clipped, which the proofreader cannot see.
        assert [each for each in proofread(player)[0] if each.startswith("cut short")] == []


def test_work_that_a_crash_left_is_offered_again(player, editor):
    player.press("Next level")
    editor.after_crash()
    player.navigator.show_main_menu()
    drop(player, editor.state.document.path)
    player.press("Recover it")
    assert saved(player, player.scene)["level"] == 2


def test_it_is_shared_as_a_zip(player, editor, tmp_path):
    player.press("Share")
    answer(player, str(tmp_path / "sent"))
    assert load_campaign(tmp_path / "sent.zip").name == "Two Nights"


def test_leaving_a_trial_comes_back_with_the_unsaved_work(player, editor):
    player.press("Next level")
    player.key(pygame.K_F9)
    assert type(player.scene).__name__ == "FoundingScene"
    player.navigator.show_main_menu()  # as the camp's menu does
    assert (player.scene, editor.state.document.unsaved) == (editor, True)


def test_the_ais_run_gives_odds_and_stops_at_a_change(player, editor):
    player.key("r")
    until(player, lambda: editor.side_panel.tally)
    run, tally = editor.side_panel.run, editor.side_panel.tally
    assert tally.fought["yard"] == tally.campaigns
    player.press("Next level")
    assert (run.cancelled, editor.side_panel.tally) == (True, None)


def test_the_edit_command_opens_a_campaign_by_its_id_and_refuses_a_bad_zip(player, monkeypatch, tmp_path):
    monkeypatch.setattr(launch, "launch_editor", lambda path: player.navigator.edit_file(path) or 0)
    (tmp_path / "bad.zip").write_bytes(b"no zip")
    assert main(["edit", str(tmp_path / "bad.zip")]) == 2
    assert main(["edit", "free-company"]) == 0
    assert isinstance(player.scene, CampaignEditorScene)
    assert player.scene.state.draft == CampaignDocument.open(shipped_campaigns()["free-company"]).draft


def test_escape_goes_back_a_page_and_then_leaves(player, editor):
    player.press("Economy")
    player.key(ESC)
    assert player.scene is editor
    player.key(ESC)
    assert editor not in player.context.scenes
