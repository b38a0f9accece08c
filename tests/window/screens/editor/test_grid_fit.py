from pathlib import Path
from zipfile import ZipFile

import pygame
import pytest
from PIL import Image, ImageDraw

from game.content.files.folders import user_folder
from game.editing.campaign.copy_into_folder import add_scenario
from game.editing.campaign.document import CampaignDocument
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.recovery import ScenarioWriter
from game.saves.save_and_load import read_save, save_bytes
from game.window.art.image_cache import ImageCache
from game.window.art.mat import create_mat
from game.window.gui.dialogs import MessageBox
from game.window.screens.editor.grid_fit.line_finder import find_grid
from game.window.screens.editor.scene import EditorScene
from tests.window.screens.editor.test_editor import Author
from tests.window.screens.editor.test_importing import shown, until

SIDE, LEFT, TOP = 23.7, 31, 17  # of the picture's squares, of which there are 20 by 12 inside a margin


def corner(x, y):
    return LEFT + SIDE * x, TOP + SIDE * y


def drawn(lines):
    """Its last square is red."""
    image = Image.new("RGB", (540, 330), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((*map(round, corner(19, 11)), *(round(n) - 1 for n in corner(20, 12))), "red")
    for n in range(21 * lines):
        pen.line((*corner(n, 0), *corner(n, 12)), "black")
        pen.line((*corner(0, min(n, 12)), *corner(20, min(n, 12))), "black")
    return image


class Fitter(Author):
    def open(self, path, lines=False):
        drawn(lines).save(path)
        self.drop(path)
        self.wait()

    def wait(self):
        self.dialog = self.player.scene
        until(self.player, lambda: not self.dialog.is_working)

    @property
    def grid(self):
        return self.dialog.input.fitting.grid

    def sweep(self, start, end):
        self.player.drag(*(tuple(map(round, self.dialog.input.view.pixel(each))) for each in (start, end)))

    def enter(self, label, number):
        self.player.press(f"Choose {label}")
        self.player.type(str(number))
        self.player.key(pygame.K_RETURN)

    def accept(self):
        self.player.key(pygame.K_RETURN)
        until(self.player, lambda: isinstance(self.player.scene, EditorScene))

    def fit_again(self):
        self.player.press("Scenario")
        self.player.press("Fit the grid")
        self.wait()


@pytest.fixture
def fitter(player):
    return Fitter(player)


@pytest.fixture
def manor(fitter, tmp_path):
    """Imported with no margin, and open in the editor."""
    fitter.open(tmp_path / "manor.png", lines=True)
    fitter.player.key("c")
    fitter.sweep(corner(0, 0), corner(20, 12))
    fitter.accept()
    return fitter.editor.state.document


def test_a_rough_drag_and_a_pull_fit_the_far_corner(player, fitter, tmp_path):
    fitter.open(source := tmp_path / "manor.png")
    before = source.read_bytes()
    fitter.sweep(corner(0, 0), corner(4.08, 2))
    player.key("4")
    assert 0.25 < (fitter.grid.corner_near(corner(20, 12))[0] - corner(20, 12)[0]) / SIDE < 0.5
    player.key("p")
    fitter.sweep(fitter.grid.corner_near(corner(20, 12)), corner(20, 12))
    player.key("c")
    fitter.sweep(corner(0.2, -0.2), corner(19.8, 12.2))
    fitter.accept()
    document = ScenarioDocument.open(user_folder("scenarios") / "manor.toml")
    layout = document.draft.layout
    assert (layout.width, layout.height) == (20, 12) and source.read_bytes() == before
    screen = shown(create_mat(layout, document.picture, ImageCache(False, None)), 40, (200 - 760, 200 - 440))
    red = [(x, y) for x in range(150, 236) for y in range(150, 236) if screen.get_at((x, y)).g < 60]
    assert min(red) == pytest.approx((200, 200), abs=3)


def test_the_pictures_lines_give_the_first_guess_and_correct_a_drag(player, fitter, tmp_path):
    fitter.open(tmp_path / "manor.png", lines=True)
    assert fitter.grid.corner_near(corner(20, 12)) == pytest.approx(corner(20, 12), abs=1)
    fitter.sweep(corner(1.1, 0.9), corner(5.3, 5))
    assert fitter.dialog.input.fitting.count == 4
    player.key("2")
    assert fitter.grid.square == pytest.approx((2 * SIDE, 2 * SIDE), abs=0.1)
    assert fitter.grid.corner_near(corner(19, 11)) == pytest.approx(corner(19, 11), abs=1)


@pytest.mark.parametrize("image", [drawn(False), Image.effect_noise((400, 300), 60), Image.new("L", (9, 9))])
def test_no_lines_are_found_where_there_are_none(image):
    assert find_grid(image, image.size) is None


def test_a_grid_is_fitted_by_keys_alone(player, fitter, tmp_path):
    fitter.open(tmp_path / "manor.png")
    player.key("2", " ", " ", *[pygame.K_RIGHT] * 12, " ")
    side = 12 * 5 / fitter.dialog.input.view.scale / 2
    assert (*fitter.grid.square, *fitter.grid.anchor) == pytest.approx((side, side, 270, 165))
    player.key("d", "d", "w", "]")
    assert fitter.grid.anchor == pytest.approx((270 + side / 50, 165 - side / 100))
    assert side < fitter.grid.square[0] < side * 1.001
    fitter.ctrl("z")
    assert fitter.grid.square[0] == pytest.approx(side)


def test_numbers_are_typed_and_an_impossible_grid_is_refused(player, fitter, tmp_path):
    fitter.open(tmp_path / "manor 18x11.png")
    assert fitter.grid.map_size == (18, 11)
    fitter.enter("Pixels a square", "1.5")
    player.key(pygame.K_RETURN)
    assert "the limit is 300" in player.ui.notice and player.scene is fitter.dialog
    for label, number in (("Pixels a square", "23,7"), ("Left edge", LEFT), ("Top edge", TOP)):
        fitter.enter(label, number)
    assert fitter.grid.pixel((20, 12)) == pytest.approx(corner(20, 12))
    player.key(pygame.K_ESCAPE)
    assert player.scene is fitter.editor and not user_folder("scenarios").exists()


def test_a_picture_that_is_cut_short_is_refused(player, fitter, tmp_path):
    drawn(True).save(path := tmp_path / "manor.png")
    path.write_bytes(path.read_bytes()[:400])
    fitter.drop(path)
    until(player, lambda: isinstance(player.scene, MessageBox))
    assert "cut short" in player.scene.text


def test_walls_are_traced_at_once_and_shift_rubs_them_out(player, fitter, manor):
    fitter.drag((2.1, 1.9), (5.9, 2.2))
    assert fitter.draft.layout.walls == {((x, 1), (x, 2)) for x in range(2, 6)}
    player.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT, unicode="")
    fitter.drag((3, 2), (5, 2))
    assert fitter.draft.layout.walls == {((x, 1), (x, 2)) for x in (2, 5)} and not player.ui.notice


def test_work_keeps_its_place_on_the_picture_when_the_fit_changes(player, fitter, manor):
    fitter.drag((18, 11), (20, 11))
    player.key("f")
    fitter.drag((19.5, 11.5))
    before = fitter.draft
    fitter.fit_again()
    fitter.accept()
    assert fitter.draft is before
    fitter.fit_again()
    player.key("c")
    fitter.sweep(corner(5, 2), corner(10, 6))  # which leaves the work out, so the map reaches on to it
    fitter.accept()
    layout = fitter.draft.layout
    assert (layout.width, layout.height, fitter.places) == (15, 10, [(14, 9)])
    assert layout.walls == {((x, 8), (x, 9)) for x in (13, 14)}
    assert manor.picture.area[:2] == pytest.approx((-5 - LEFT / SIDE, -2 - TOP / SIDE), abs=0.05)
    fitter.ctrl("z")
    assert fitter.draft is before


def test_a_new_fit_survives_a_crash_and_a_save_elsewhere(player, fitter, manor, tmp_path):
    fitter.fit_again()
    player.key("d", "s")
    fitter.accept()
    fitter.editor.file_actions.keep_work_now()
    fitter.editor.file_actions.recovery_writer.release()
    recovered = ScenarioWriter.recover(*ScenarioWriter.abandoned())
    assert recovered.picture == manor.picture != ScenarioDocument.open(manor.path).picture
    recovered.save(elsewhere := tmp_path / "other" / "a.toml")
    moved = ScenarioDocument.open(elsewhere).picture
    assert moved.area == manor.picture.area and Path(moved.path).parent == elsewhere.parent
    assert Path(moved.path).read_bytes() == Path(manor.picture.path).read_bytes()


def test_a_traced_wall_blocks_and_the_fit_goes_into_a_save_and_a_campaign(player, fitter, manor, tmp_path):
    fitter.drag((10, 0), (10, 12))
    player.key("f")
    fitter.drag((9.5, 5.5))
    player.press("Side Foes")
    fitter.drag((10.5, 5.5))
    fitter.ctrl("s")
    player.key(pygame.K_F9)
    player.adopt()
    player.play_on()
    assert not player.logged("attack")
    (save := tmp_path / "a.tbsave").write_bytes(save_bytes(player.context.scenes.battle))
    (folder := tmp_path / "tale").mkdir()
    battle = f'[battles.manor]\nscenario = "{add_scenario(manor.path, folder)}"'
    (folder / "campaign.toml").write_text(battle)
    (zipped := tmp_path / "a.zip").write_bytes(
        CampaignDocument.open(folder / "campaign.toml").bundle().to_zip()
    )
    with ZipFile(zipped) as archive:
        assert archive.read("manor.png") == Path(manor.picture.path).read_bytes()
    saved = read_save(save).match.scenario.picture
    assert saved.area == manor.picture.area
    assert Path(saved.path).read_bytes() == Path(manor.picture.path).read_bytes()
