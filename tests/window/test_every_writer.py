"""Each writer runs, another program replaces all that it wrote, and it runs again. Nothing may be lost."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
import pytest
from PIL import Image

from game.campaign import resting
from game.campaign.save_file import CampaignSave
from game.cli import main
from game.content.campaign.bundle import CampaignBundle
from game.content.files import file_kinds
from game.content.files.folders import user_folder
from game.content.files.writing import UserFile
from game.content.library.reading import user_library
from game.content.scenario.character_form import Character
from game.content.scenario.map_picture import MapPicture
from game.content.scenario.warband import parse_warband
from game.editing.campaign.copy_into_folder import add_company, add_scenario
from game.editing.campaign.document import CampaignDocument
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.draft import blank_draft
from game.editing.scenario.recovery import ScenarioWriter
from game.editing.scenario.to_library import put_in_library
from game.editing.warband.draft import WarbandDraft
from game.editing.warband.member import WarbandMember
from game.generator import skirmish
from game.match import library
from game.match.history import BattleHistory
from game.match.progress import updating_progress
from game.match.setup import Match
from game.saves import listing
from game.saves.crash_save import handle_crash
from game.saves.save_and_load import read_save, save_bytes
from game.workers import pool
from tests.campaign.helpers import new_run
from tests.content.importers.foreign_maps import encoded, uvtt
from tests.support import ROOT
from tests.window.screens.battle.test_save_log import save_log
from tests.window.screens.campaign import companies
from tests.window.screens.editor.test_editor import MILL, Author
from tests.window.screens.setup.test_quick import until
from tests.window.screens.test_warband_between_battles import finish, keep

WRITERS = {}
OUTSIDE = b"Another program wrote this."


def writer(*modules):
    """Given the player and a folder for inputs, it returns a function that writes."""
    return lambda function: WRITERS.setdefault(function.__name__, (function, modules))


def command(*words):
    return lambda: main([*words, str(user_folder("out.toml"))])


@writer("cli/run_command")
def run(player, inputs):
    return command("run", "clearing", "--rounds", "0", "--save")


@writer("cli/generate_command")
def generate(player, inputs):
    return command("generate", "--party", "1", "--level", "1", "--seed", "1", "--force", "-o")


@writer("cli/import_command", "editing/map_import")
def import_map(player, inputs):
    source = uvtt(inputs, picture=encoded(Image.new("RGB", (40, 40))))
    return command("import", str(source), "--force", "-o")


@writer("window/export/output_file")
def export(player, inputs):
    return lambda: main(["export", "duel", "--pixels", "10", "--force", "-o", str(user_folder("out.png"))])


@writer("window/autosave", "window/navigation", "cli/commands")
def autosave_and_quick_save(player, inputs):
    player.begin("clearing")
    return lambda: (player.key(pygame.K_F5), player.app.saver.autosaver.save_now())


@writer("window/screens/saves/save_as", "saves/listing")
def named_save(player, inputs):
    player.begin("clearing")
    return lambda: player.key(pygame.K_ESCAPE, "s", pygame.K_RETURN)


@writer("window/screens/result/save_log")
def log_as_text(player, inputs):
    player.begin("clearing")

    def write():
        save_log(player, "log")
        with suppress(StopIteration):
            player.press("Replace it")

    return write


@writer("saves/crash_save")
def crash(player, inputs):
    return partial(handle_crash, ValueError(), BattleHistory(Match(library.load("duel"))))


@writer("content/files/user_files")
def settings_and_progress(player, inputs):
    def write():
        player.key(pygame.K_F8)
        with updating_progress() as progress:
            progress.welcomed = True

    return write


@writer("editing/warband/draft")
def warband(player, inputs):
    return WarbandDraft("Wolves", [WarbandMember(Character(unit="wolf"))]).save


@writer("editing/warband/survivors_file", "window/screens/result/keep_survivors")
def survivors(player, inputs):
    finish(player)

    def write():
        keep(player, "Wolves")
        with suppress(StopIteration):
            player.press("Replace it")

    return write


@writer("editing/scenario/document")
def editor(player, inputs):
    author = Author(player)
    player.key("4")

    def write():
        author.drag((0.5 + len(author.squares("~")), 0.5))
        author.ctrl("s")
        player.key(pygame.K_RETURN)
        with suppress(StopIteration):
            player.press("Replace it")

    return write


@writer("editing/edited_file", "editing/campaign/document", "editing/campaign/copy_into_folder")
def campaign_editor(player, inputs):
    document, warband = CampaignDocument(), parse_warband('figures = [{ unit = "wolf" }]', "wolves", {})
    path = document.path_for_copy("Tale")

    def write():
        add_scenario(library.shipped()["duel"], path.parent)
        document.change(
            "company", document.draft.with_added(("companies",), add_company(warband, path.parent))
        )
        document.save(path, confirmed=True)
        document.write_zip(user_folder("tale.zip"), confirmed=True)

    return write


@writer("editing/draft_writer")
def draft(player, inputs):
    document, drafter = ScenarioDocument(MILL), ScenarioWriter()

    def write():
        document.change("name", document.draft.with_keys({"name": document.draft.keys["name"] + "!"}))
        drafter.update(document)
        drafter.wait()

    return write


@writer("window/screens/setup/quick")
def kept_skirmish(player, inputs):
    player.press("Quick skirmish")
    quick = player.scene
    player.key(pygame.K_RETURN)
    until(player, lambda: quick.skirmish)
    return partial(quick._keep, quick.skirmish)


@writer("editing/scenario/to_library", "editing/definitions")
def unit_into_library(player, inputs):
    Image.new("RGB", (8, 8)).save(inputs / "mite.png")
    draft = blank_draft().with_keys({"units": {"mite": {"temperament": "bold", "token": "mite.png"}}})
    return lambda: put_in_library(user_library(library.EFFECT_CHECKS), draft, "mite", inputs)


@writer("cli/embed_command")
def embed(player, inputs):
    for path, text in (
        (user_folder("library") / "mite.toml", '[units.mite]\ntemperament = "bold"'),
        (user_folder("out.toml"), 'figures = [{ unit = "mite" }]'),
    ):
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return command("embed")


@writer("campaign/save_file")
def company(player, inputs):
    companies.load(player, save := companies.on_a_job())
    companies.to_battle(player)
    return lambda: (player.key(pygame.K_F5), save.keep_copy())


@writer("content/campaign/bundle")
def campaign_pictures(player, inputs):
    Image.new("RGB", (8, 8)).save(picture := inputs / "a.png")
    return lambda: CampaignBundle("", "", {}, {"a.png": picture.read_bytes()}).picture_folder


def files(home):
    return [each for each in home.rglob("*") if each.is_file() and each.suffix != ".lock"]


@writer("campaign/save_file", "content/campaign/bundle")
def campaign(player, inputs):
    save = CampaignSave.create(new_run())

    def write():
        save.change(resting.rest)
        save.keep_copy()
        assert CampaignBundle("", "", {}, {"map.png": b"picture"}).picture_folder.is_dir()

    return write


@pytest.mark.parametrize("name", WRITERS)
def test_no_writer_loses_what_another_program_has_written(name, player, home, tmp_path, monkeypatch):
    monkeypatch.setattr(skirmish, "generate", partial(skirmish.generate, effort=2))
    monkeypatch.setattr(pool, "default_pool_size", lambda: 0)
    write = WRITERS[name][0](player, tmp_path)
    write()
    player.app.saver.flush()
    outside = {path: OUTSIDE + bytes(path) for path in files(home)}
    assert outside
    for path, data in outside.items():
        path.write_bytes(data)
    for _ in range(3):
        write()
        player.app.saver.flush()
    assert set(outside.values()) <= {path.read_bytes() for path in files(home)}


@pytest.mark.parametrize("screen", ["Saved battles", "Figure builder", "Campaign"])
def test_a_file_that_changes_while_its_deletion_is_asked_about_stays(screen, player):
    path = WarbandDraft("Wolves", [WarbandMember(Character(unit="wolf"))]).save()
    if screen == "Saved battles":
        path = listing.create("Mine", save_bytes(BattleHistory(Match(library.load("duel"))))).path
        player.press(screen)
        player.press("Delete")
    elif screen == "Campaign":
        path = companies.saved().path
        player.press(screen)
        player.press("Delete")
    else:
        player.press(screen)
        player.scene._offer_to_delete(path, "Wolves")
        player.frames()
    path.write_bytes(OUTSIDE)
    player.press("Delete")
    assert (path.read_bytes(), "changed by another program" in player.ui.notice) == (OUTSIDE, True)


def test_a_spoilt_copy_of_a_saves_picture_is_unpacked_again(tmp_path):
    Image.new("RGB", (40, 40)).save(tmp_path / "a.png")
    scenario = replace(library.load("duel"), picture=MapPicture(str(tmp_path / "a.png"), (0, 0, 4, 4)))
    UserFile(save := tmp_path / "a.tbsave", file_kinds.SAVE).write(save_bytes(BattleHistory(Match(scenario))))
    unpacked = Path(read_save(save).match.scenario.picture.path)
    unpacked.write_bytes(b"spoilt")
    read_save(save)
    assert unpacked.read_bytes() == (tmp_path / "a.png").read_bytes()


def test_every_module_that_holds_a_file_to_write_is_tested_here():
    tested = {module for _, modules in WRITERS.values() for module in modules}
    tested |= {
        "window/screens/saves/scene",
        "window/screens/builder/scene",
        "window/screens/campaign/list_scene",
        "saves/map_picture",
    }  # in the two tests above
    holders = {
        path.relative_to(ROOT / "game").with_suffix("").as_posix()
        for path in (ROOT / "game").rglob("*.py")
        if any(call in path.read_text(encoding="utf-8") for call in ("UserFile(", "UserFile."))
    }
    assert holders <= tested
