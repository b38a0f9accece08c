"""The editor's files, and the notices of what an edit drops."""

import shutil

import pygame
import pytest

from game.content.files.folders import SCENARIOS, user_folder
from game.window.gui.dialogs import MessageBox
from game.window.screens.editor.scene import EditorScene
from tests.support import SAMPLES
from tests.window.screens.editor.test_editor import MILL, Author
from tests.window.screens.saves.test_saving import another

FAULTS = SAMPLES / "faults"


@pytest.fixture
def author(player):
    return Author(player)


@pytest.fixture
def mill(author):
    path = user_folder("scenarios") / "mill.toml"
    path.parent.mkdir()
    path.write_text(MILL)
    author.drop(path)
    return path


def paint(author, x=0):
    author.player.key("4")
    author.drag((x + 0.5, 0.5))


def drafted(author):
    paint(author)
    author.player.frames(15, 0.1)
    author.editor.file_actions.recovery_writer.wait()


def by_the_command(player, path):
    player.navigator.edit_file(path)


def by_a_drop(player, path):
    player.post(pygame.DROPFILE, file=str(path))


def by_the_list(player, path):
    player.press("Play a skirmish")
    player.press("Edit")


def from_inside(player, path):
    player.press("Scenario editor")
    player.frames(2)
    player.press("Cancel")
    by_a_drop(player, path)


@pytest.mark.parametrize("way_in", [by_the_command, by_a_drop, by_the_list, from_inside])
def test_a_files_own_draft_is_offered_at_once_by_every_way_in(player, author, mill, way_in):
    drafted(author)
    other = Author(another(player))  # whose draft is later, and of another scenario
    drafted(other)
    for each in (author, other):
        each.editor.file_actions.recovery_writer.release()  # as the system does when a process is killed
    later = another(player)
    way_in(later, mill)
    later.frames(3)
    assert "The Mill" in later.scene.text
    later.press("Recover it")
    later.post(pygame.KEYDOWN, key=pygame.K_s, mod=pygame.KMOD_LCTRL, unicode="")
    assert mill.read_text() == MILL.replace("..........T.", "~.........T.")


def test_the_draft_of_an_editor_that_is_still_open_is_not_offered(player, author, mill):
    drafted(author)
    later = another(player)
    by_the_command(later, mill)
    later.frames(3)
    assert isinstance(later.scene, EditorScene)


def test_an_outside_version_that_is_replaced_outlasts_any_number_of_saves(player, author, mill):
    outside = f"{MILL}# Added by hand.\n"
    paint(author)
    mill.write_text(outside)
    author.ctrl("s")
    player.press("Replace it")
    assert "mill.toml.kept-1.bak" in player.ui.notice
    for x in range(1, 9):
        author.drop(mill)
        paint(author, x)
        author.ctrl("s")
    assert mill.with_name("mill.toml.kept-1.bak").read_text() == outside
    assert len(list(mill.parent.iterdir())) == 8  # the file, its last backup, five earlier ones, and that one


def test_saving_as_asks_before_it_replaces_and_says_what_is_there(player, author, mill):
    band = mill.with_name("band.toml")
    shutil.copy(SAMPLES / "company.warband.toml", band)
    before = band.read_bytes()
    player.press("Save as")
    player.type("band")
    player.key(pygame.K_RETURN)
    assert "is not a scenario" in player.scene.text
    player.press("Save as")
    player.key(pygame.K_RETURN)
    assert (band.read_bytes(), mill.with_name("band-2.toml").read_text()) == (before, MILL)


@pytest.mark.parametrize(
    ("name", "fault"), [("Why?", "Leave out"), ("A: gate", "Leave out"), ("con", "device")]
)
def test_saving_as_refuses_a_name_that_windows_would(player, author, mill, name, fault):
    player.press("Save as")
    player.type(name)
    player.key(pygame.K_RETURN)
    assert fault in player.scene.fault and list(mill.parent.iterdir()) == [mill]


def test_a_read_only_file_is_asked_about(player, author, mill):
    mill.chmod(0o444)
    paint(author)
    author.ctrl("s")
    assert isinstance(player.scene, MessageBox) and "read-only" in player.scene.text
    assert mill.read_text() == MILL


def test_an_assumed_encoding_is_told_in_the_editor_and_in_the_list(player, author):
    user_folder("scenarios").mkdir()
    author.drop(shutil.copy(FAULTS / "cp1251.toml", user_folder("scenarios")))
    later = another(player)
    later.press("Play a skirmish")
    assert "Èâàí" in player.ui.notice and "Èâàí" in later.ui.notice


def test_cutting_the_map_names_what_went_with_it(player, author):
    author.drop(FAULTS / "cut-goal.toml")
    player.press("Scenario")
    player.point(player.ui.pixels(player.spot("Surprise").rect).center)
    for _ in range(12):
        player.post(pygame.MOUSEWHEEL, y=-1, x=0)
    player.press("Cut a column")  # the last of them, which is the east's
    assert "part of the ground in Red's goal “hold”" in player.ui.notice
    player.press("Cut a column")
    assert player.ui.notice.startswith("Removed: Og; Red's goal “hold”.")
    player.press("Cut a column")  # the cuts are undone as one, so the notice covers them all
    assert player.ui.notice.startswith("Removed: Og; Red's goal “hold”; 1 wall edge.")


def test_a_goal_follows_its_figure_and_goes_with_it(player, author):
    author.drop(FAULTS / "shifting-goal.toml")
    author.drag((7.5, 1.5))
    player.key(pygame.K_DELETE)
    assert list(author.draft.goals) == [{"goal": "slay", "who": "Orc 1"}]
    assert "Orc 2 is now called Orc 1" in player.ui.notice
    author.drag((7.5, 3.5))
    author.ctrl("x")
    assert (list(author.draft.goals), "Red's goal “slay Orc 1”" in player.ui.notice) == ([], True)
    author.ctrl("v")
    author.drag((2.5, 0.5))
    assert list(author.draft.goals) == [{"goal": "slay", "who": "Orc 2"}]
    assert [piece.keys.get("hp") for piece in author.draft.sides[1].figures] == [None, 20]


def test_figures_bring_their_definitions_to_another_scenario(player, author):
    author.drop(SAMPLES / "own-content.toml")
    wanted = [author.editor.state.recruit(piece.keys) for piece in author.draft.figures]
    author.ctrl("a")
    author.ctrl("c")
    author.ctrl("n")
    author.ctrl("v")
    author.drag((12.5, 7.5))
    assert "Definitions that came too" in player.ui.notice
    assert [author.editor.state.recruit(piece.keys) for piece in author.draft.figures] == wanted


def test_erasing_a_wall_needs_no_notice_but_losing_a_door_does(player, author):
    author.drop(FAULTS / "cut-goal.toml")
    player.key("b", "9")
    author.drag((4, 0), (4, 1))
    assert (len(author.draft.layout.walls), player.ui.notice) == (4, "")
    for material in "97":
        player.key(material)
        author.drag((4, 2), (4, 3))
        assert player.ui.notice.startswith("Removed: 1 door.")
        author.ctrl("z")
        player.ui.notify("")


def test_a_long_notice_keeps_off_the_editors_panels(player, author, monkeypatch):
    author.drop(SCENARIOS / "sixteen.toml")
    author.ctrl("a")
    player.key(pygame.K_DELETE)
    panels, panel = [], player.ui.panel
    monkeypatch.setattr(player.ui, "panel", lambda rect, *a, **k: panels.append(rect) or panel(rect, *a, **k))
    player.frames()
    assert "and 32 more" in player.ui.notice
    assert author.editor.camera.viewport.contains(player.ui.pixels(panels[-1]))


def test_escape_puts_the_tool_down_and_then_leaves_but_asks_about_unsaved_work(author, mill):
    player, editor = author.player, author.editor
    paint(author)
    player.key(pygame.K_ESCAPE)
    assert player.scene is editor
    player.key(pygame.K_ESCAPE)
    assert player.scene.title == "Save your work?"
    player.key("d")
    assert editor not in player.context.scenes


@pytest.mark.parametrize(("typed", "name"), [("My fight", "My fight"), ("untitled-2", "Untitled")])
def test_a_scenario_with_no_name_takes_its_files(player, typed, name):
    player.key("e")
    player.press("Save")
    player.type(typed)
    player.key(pygame.K_RETURN)
    assert f'name = "{name}"' in player.scene.state.document.path.read_text(encoding="utf-8")
