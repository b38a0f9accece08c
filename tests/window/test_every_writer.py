"""Each writer runs, another program replaces all that it wrote, and it runs again. Nothing may be lost."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
import pytest
from PIL import Image

from game.cli import main
from game.content import file_kinds
from game.content.folders import user_folder
from game.content.pictures import Backdrop
from game.content.scenario_form import MemberForm
from game.content.writing import UserFile
from game.match import library
from game.match.progress import noting_progress
from game.match.record import Record
from game.match.saves import shelf
from game.match.saves.contents import read_save, save_bytes
from game.match.saves.rescue import rescue
from game.match.setup import Match
from game.workshop import crew
from game.workshop.draft import Draft
from game.workshop.editing import recovery
from game.workshop.editing.manuscript import Manuscript
from game.workshop.generating import skirmish
from game.workshop.member import Member
from tests.foreign_maps import encoded, uvtt
from tests.window.test_editor import MILL, Author
from tests.window.test_quick import until

ROOT = Path(__file__).parents[2]
WRITERS = {}
OUTSIDE = b"Another program wrote this."


def writer(*modules):
    """Given the player and a folder for inputs, it returns a function that writes."""
    return lambda function: WRITERS.setdefault(function.__name__, (function, modules))


def command(*words):
    return lambda: main([*words, str(user_folder("out.toml"))])


@writer("cli/running")
def run(player, inputs):
    return command("run", "clearing", "--rounds", "0", "--save")


@writer("cli/generating")
def generate(player, inputs):
    return command("generate", "--party", "1", "--level", "1", "--seed", "1", "--force", "-o")


@writer("cli/importing", "workshop/importing")
def import_map(player, inputs):
    source = uvtt(inputs, picture=encoded(Image.new("RGB", (40, 40))))
    return command("import", str(source), "--force", "-o")


@writer("window/saving/keeper", "window/saving/battle_files", "window/saving/opening", "cli/commands")
def autosave_and_quick_save(player, inputs):
    player.begin("clearing")
    return lambda: (player.key(pygame.K_F5), player.app.keeper.secure())


@writer("window/scenes/naming", "match/saves/shelf")
def named_save(player, inputs):
    player.begin("clearing")
    return lambda: player.key(pygame.K_ESCAPE, "s", pygame.K_RETURN)


@writer("match/saves/rescue")
def crash(player, inputs):
    return partial(rescue, ValueError(), Record(Match(library.load("duel"))))


@writer("content/personal")
def settings_and_progress(player, inputs):
    def write():
        player.key(pygame.K_F8)
        with noting_progress() as progress:
            progress.welcomed = True

    return write


@writer("workshop/draft")
def warband(player, inputs):
    return Draft("Wolves", [Member(MemberForm(unit="wolf"))]).save


@writer("workshop/editing/manuscript")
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


@writer("workshop/editing/recovery")
def draft(player, inputs):
    manuscript, drafter = Manuscript(MILL), recovery.Drafter()

    def write():
        manuscript.change("name", manuscript.sheet.with_keys({"name": manuscript.sheet.keys["name"] + "!"}))
        drafter.keep(manuscript)
        drafter.settle()

    return write


@writer("window/scenes/quick")
def kept_skirmish(player, inputs):
    player.press("Quick skirmish")
    quick = player.scene
    player.key(pygame.K_RETURN)
    until(player, lambda: quick.made)
    return partial(quick._keep, quick.made)


def files(home):
    return [each for each in home.rglob("*") if each.is_file() and each.suffix != ".lock"]


@pytest.mark.parametrize("name", WRITERS)
def test_no_writer_loses_what_another_program_has_written(name, player, home, tmp_path, monkeypatch):
    monkeypatch.setattr(skirmish, "make", partial(skirmish.make, effort=2))
    monkeypatch.setattr(crew, "usual_size", lambda: 0)
    write = WRITERS[name][0](player, tmp_path)
    write()
    player.app.settle()
    outside = {path: OUTSIDE + bytes(path) for path in files(home)}
    assert outside
    for path, data in outside.items():
        path.write_bytes(data)
    for _ in range(3):
        write()
        player.app.settle()
    assert set(outside.values()) <= {path.read_bytes() for path in files(home)}


@pytest.mark.parametrize("screen", ["Saved battles", "Figure builder"])
def test_a_file_that_changes_while_its_deletion_is_asked_about_stays(screen, player):
    path = Draft("Wolves", [Member(MemberForm(unit="wolf"))]).save()
    if screen == "Saved battles":
        path = shelf.create("Mine", save_bytes(Record(Match(library.load("duel"))))).path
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
    scenario = replace(library.load("duel"), picture=Backdrop(str(tmp_path / "a.png"), (0, 0, 4, 4)))
    UserFile(save := tmp_path / "a.tbsave", file_kinds.SAVE).write(save_bytes(Record(Match(scenario))))
    unpacked = Path(read_save(save).match.scenario.picture.path)
    unpacked.write_bytes(b"spoilt")
    read_save(save)
    assert unpacked.read_bytes() == (tmp_path / "a.png").read_bytes()


def test_every_module_that_holds_a_file_to_write_is_tested_here():
    tested = {module for _, modules in WRITERS.values() for module in modules}
    tested |= {
        "window/scenes/saves",
        "window/scenes/builder",
        "match/saves/backdrop",
    }  # in the two tests above
    holders = {
        path.relative_to(ROOT / "game").with_suffix("").as_posix()
        for path in (ROOT / "game").rglob("*.py")
        if any(call in path.read_text(encoding="utf-8") for call in ("UserFile(", "UserFile."))
    }
    assert holders <= tested
