from random import Random

import pygame
import pytest

from game.board.layout import Door, Light
from game.content.files.folders import SCENARIOS, user_folder
from game.editing.scenario import terrain
from game.editing.scenario.draft import blank_draft
from game.match import library
from game.window.art.mat import Mat
from game.window.screens.battle.scene import BattleScene
from game.window.screens.editor.scene import EditorScene
from game.window.screens.editor.state import Tab
from tests.support import SAMPLES
from tests.sweeps import seeds
from tests.window.conftest import IdleImageCache

MILL = (SAMPLES / "commented.toml").read_text()


class Author:
    """Places are in squares, so (2.5, 3.5) is the middle of one and (2, 3) a corner."""

    def __init__(self, player):
        self.player = player
        player.press("Scenario editor")
        self.editor = player.scene
        player.frames(2)

    @property
    def draft(self):
        return self.editor.state.draft

    @property
    def places(self):
        return [piece.at for piece in self.draft.figures]

    def drag(self, start, end=None):
        pixel = self.editor.camera.pixel
        self.player.drag(pixel(start), pixel(end or start))

    def ctrl(self, key):
        self.player.post(pygame.KEYDOWN, key=ord(key), mod=pygame.KMOD_LCTRL, unicode="")
        self.player.frames()

    def drop(self, path):
        self.player.post(pygame.DROPFILE, file=str(path))
        self.player.frames(4)

    def squares(self, ground):
        rows = self.draft.layout.rows
        return {(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each == ground}


@pytest.fixture
def author(player):
    return Author(player)


@pytest.fixture
def mill(author, tmp_path):
    path = tmp_path / "mill.toml"
    path.write_text(MILL)
    author.drop(path)
    return path


def test_ground_is_laid_by_brush_line_rectangle_and_fill(player, author):
    player.press("Water")
    author.drag((1.5, 1.5), (4.5, 1.5))
    assert author.squares("~") == {(x, 1) for x in range(1, 5)}
    player.key("l", "6")
    author.drag((8.5, 0.5), (8.5, 13.5))
    assert author.squares("#") == {(8, y) for y in range(14)}
    player.key("r", "5")
    author.drag((3.5, 6.5), (2.5, 5.5))
    assert author.squares("T") == {(2, 5), (3, 5), (2, 6), (3, 6)}
    player.key("g", "3")
    author.drag((20.5, 3.5))
    assert author.squares(",") == {(x, y) for x in range(9, 24) for y in range(14)}
    for _ in range(4):
        author.ctrl("z")
    assert author.draft.layout == blank_draft().layout
    author.ctrl("y")
    assert len(author.squares("~")) == 4


def test_a_room_with_a_door_a_low_wall_and_a_light(player, author):
    player.key("r", "7")
    author.drag((2, 2), (5, 4))
    assert len(author.draft.layout.walls) == 2 * (3 + 2)
    player.key("d")
    author.drag((3.5, 2.05))
    assert (author.draft.layout.doors, len(author.draft.layout.walls)) == ((Door((3, 2), (4, 2)),), 9)
    author.drag((3.5, 2.05))
    assert author.draft.layout.doors[0].open
    player.key("8")
    author.drag((5.05, 2.5))
    assert author.draft.layout.low_walls == {((4, 2), (5, 2))}
    player.key("t")
    author.drag((3.5, 3.5))
    assert author.draft.lights == (Light((3, 3), 30),)
    player.key("r", "9")
    author.drag((1, 1), (7, 7))
    assert author.draft.layout == blank_draft().layout


def test_figures_are_placed_in_ranks_moved_copied_mirrored_and_deleted(player, author):
    player.key("f")
    author.drag((2.5, 3.2), (2.5, 5.2))
    assert author.places == [(2, 3), (2, 4), (2, 5)]
    player.key("v")
    author.drag((2.5, 5.3), (4.5, 5.3))
    assert author.places == [(2, 3), (2, 4), (4, 5)]
    author.drag((0.5, 0.5), (6.5, 7.5))
    author.ctrl("c")
    author.ctrl("v")
    player.key("h")
    author.drag((15.5, 8.5))  # the middle of the 3 by 3 that they stand in
    assert author.places[3:] == [(16, 7), (16, 8), (14, 9)]
    player.key(pygame.K_RIGHT)
    assert author.places[3] == (17, 7)
    player.key(pygame.K_DELETE)
    assert len(author.places) == 3


def test_an_area_moves_with_all_that_is_on_it(player, author, mill):
    player.key("a")
    author.drag((0.5, 2.5), (4.5, 5.5))
    author.drag((1.5, 4.5), (1.5, 5.5))
    assert author.places[:2] == [(0, 4), (1, 3)]
    assert author.squares("#") == {(1, 6)}
    assert author.draft.layout.doors == (Door((3, 3), (4, 3)),)


def test_a_problem_is_listed_and_a_click_goes_to_it(player, author, mill):
    player.key("6")
    author.drag((0.5, 3.5))
    player.frames(5)
    player.press("Hob: [0, 3] is inside rock")
    assert [piece.keys["name"] for piece in author.editor.state.selected_figures] == ["Hob"]
    assert author.editor.state.tab is Tab.FIGURE
    player.key(pygame.K_F9)
    assert player.scene is author.editor
    assert "inside rock" in player.ui.notice


def test_one_key_plays_it_and_comes_back_with_nothing_lost(player, author, mill):
    player.key("4")
    author.drag((3.5, 6.5))
    sheet = author.draft
    player.key(pygame.K_F9)
    player.key(pygame.K_RETURN)  # to accept the placing
    assert isinstance(player.scene, BattleScene)
    assert player.scene.match.scenario.layout.ground((3, 6)) == "~"
    player.adopt()
    player.play_on()
    player.key(pygame.K_F9)
    assert (player.scene, author.draft) == (author.editor, sheet)
    author.ctrl("z")
    assert not author.editor.state.document.unsaved
    player.app.saver.flush()
    assert not list(user_folder("saves").rglob("*.tbsave"))  # a trial pushes no real battle off the list


def test_unsaved_work_is_asked_about_and_saved_with_its_comments(player, author, mill):
    player.key("4")
    author.drag((0.5, 0.5))
    player.post(pygame.QUIT)
    assert player.context.running
    player.press("Cancel")
    player.press("Leave")
    player.press("Save")
    assert player.scene is player.menu
    assert mill.read_text() == MILL.replace("..........T.", "~.........T.")


def test_a_change_made_by_another_program_is_not_silently_lost(player, author, mill):
    player.key("4")
    author.drag((0.5, 0.5))
    mill.write_text(f"{MILL}# Added by hand.\n")
    author.ctrl("s")
    assert "Added by hand" in mill.read_text()
    player.press("Replace it")
    assert "Added by hand" in mill.with_name("mill.toml.bak").read_text()


def test_a_pasted_area_stays_selected_so_that_it_can_be_nudged(player, author):
    player.key("4")
    author.drag((2.5, 2.5))
    player.key("a")
    author.drag((1.5, 1.5), (3.5, 3.5))
    author.ctrl("c")
    author.ctrl("v")
    author.drag((10.5, 0.5))  # its top row falls off the map
    assert author.editor.state.area == ((9, 0), (11, 1))
    player.key(pygame.K_DOWN)
    assert author.squares("~") == {(2, 2), (10, 1)}


def test_a_typed_name_takes_the_place_of_the_one_that_is_offered(player, author):
    author.editor.state.tab = Tab.SCENARIO
    player.frames()
    player.press("Name the scenario")
    player.type("The Ford")
    player.key(pygame.K_RETURN)
    author.ctrl("s")
    assert player.scene.typed == "the-ford.toml"
    player.type("crossing")
    player.key(pygame.K_RETURN)
    assert library.load(str(user_folder("scenarios") / "crossing.toml")).name == "The Ford"


def test_a_changed_shipped_scenario_is_saved_among_the_players_own(player, author):
    author.drop(SCENARIOS / "clearing.toml")
    player.key("4")
    author.drag((5.5, 5.5))
    author.ctrl("s")
    player.frames()
    player.key(pygame.K_RETURN)
    if player.scene is not author.editor:
        player.key(pygame.K_RETURN)
    (path,) = user_folder("scenarios").glob("*.toml")
    assert library.load(str(path)).layout.ground((5, 5)) == "~"
    assert library.load(str(SCENARIOS / "clearing.toml")).layout.ground((5, 5)) == "."


def test_work_is_offered_back_after_a_crash(player, author):
    player.key("4")
    author.drag((5.5, 5.5))
    player.frames(15, 0.1)
    author.editor.file_actions.recovery_writer.wait()
    player.navigator.show_main_menu()
    player.frames()
    player.press("Scenario editor")
    player.frames()
    player.press("Recover it")
    assert isinstance(player.scene, EditorScene)
    assert player.scene is not author.editor
    assert player.scene.state.draft.layout.ground((5, 5)) == "~"


def test_a_file_that_cannot_be_opened_is_named_and_the_work_stays(player, author, mill, tmp_path):
    (tmp_path / "bad.toml").write_text("[map\n")
    author.drop(tmp_path / "bad.toml")
    assert "bad.toml" in player.scene.text
    player.press("Close")
    assert author.editor.state.document.path == mill


def test_a_stroke_has_only_the_chunks_near_it_painted_again(player):
    class Counting(IdleImageCache):
        def get(self, job):
            asked.add(job)

    asked, sheet, screen = set(), blank_draft(100, 100), player.ui.screen
    mat = Mat(sheet.layout, Counting())
    mat.draw(screen, (0, 0), 32, screen.get_rect())
    before = set(asked)
    mat.repaint(terrain.paint(sheet, [(14, 14)], "~").layout)
    mat.draw(screen, (0, 0), 32, screen.get_rect())
    assert len(before) == 15
    assert 1 <= len(asked - before) <= 9
    assert all(abs(pygame.Rect(job.area).centerx - 14.5 * 32) < 160 + 6 * 32 for job in asked - before)
    water = screen.get_at((14 * 32 + 16, 14 * 32 + 16))
    assert water.b > water.r + 25  # at once, coarsely


@pytest.mark.parametrize("seed", seeds(2, 4))
def test_any_strokes_with_any_tools_are_undone_to_the_file_that_they_began_with(player, author, mill, seed):
    rng = Random(seed)
    for _ in range(45):
        player.key(
            rng.choice([*"vvaaablrgdtffz123456789hj]", pygame.K_DELETE, pygame.K_LEFT, pygame.K_ESCAPE])
        )
        if rng.random() < 0.3:
            author.ctrl(rng.choice("cxvvazy"))
        start, end = ((rng.uniform(-0.5, 12.5), rng.uniform(-0.5, 7.5)) for _ in range(2))
        author.drag(start, rng.choice([start, end]))
    document = author.editor.state.document
    assert document.text() != MILL
    while document.undo_name:
        author.ctrl("z")
    assert document.text() == MILL
