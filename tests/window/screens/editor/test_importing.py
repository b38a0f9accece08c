import math
import time
from dataclasses import replace

import pygame
import pytest
from PIL import Image

from game.board.layout import Door, Ground, Layout
from game.content.files.folders import user_folder
from game.content.importers.detect_format import read_foreign_map
from game.content.scenario.map_picture import MapPicture
from game.editing.map_import import write_imported
from game.match import library
from game.window.art.image_cache import ImageCache
from game.window.art.mat import WholeMapJob, create_mat
from game.window.art.mat.own_picture_jobs import PictureSource, WholePictureJob
from game.window.gui.dialogs import MessageBox
from game.window.gui.file_dialog import FileDialog
from game.window.screens.editor.import_actions import import_map
from game.window.stage.camera import ZOOMS
from tests.content.importers.foreign_maps import BLUE, RED, encoded, layer, tile_sheet, tmj, uvtt, written
from tests.support import man
from tests.support import scenario as scenario_of

ROOM = Layout(("....",) * 3, "dungeon")


def until(player, done):
    for _ in range(2000):
        player.frames()
        if done():
            return player.frames()
        time.sleep(0.005)
    raise AssertionError("it never happened")


def shown(mat, square, origin):
    screen = pygame.Surface((400, 400))
    assert mat.draw(screen, origin, square, screen.get_rect())
    return screen


@pytest.mark.parametrize("square", ZOOMS[::4])
def test_59_squares_on_4096_pixels_stay_aligned_to_the_far_corner(player, tmp_path, square):
    picture = Image.new("RGB", (4096, 139), BLUE)
    picture.paste(RED, (round(4096 * 58 / 59), 0, 4096, 139))
    found = read_foreign_map(uvtt(tmp_path, (59, 2), walls=[[(58, 0), (58, 2)]], picture=encoded(picture)))
    write_imported(found, tmp_path / "a.toml")
    scenario = library.load(str(tmp_path / "a.toml"))
    assert ((57, 1), (58, 1)) in scenario.layout.walls
    mat = create_mat(scenario.layout, scenario.picture, ImageCache(False, None))
    screen = shown(mat, square, (200 - 58 * square, 0))
    reds = [x for x in range(190, 206) if (c := screen.get_at((x, square // 2))).r > c.b]
    assert abs(reds[0] - 200) <= 1


def test_the_walls_show_until_the_picture_arrives(player, tmp_path):
    Image.new("RGB", (9, 9), BLUE).save(path := tmp_path / "a.png")
    mat = create_mat(
        Layout(("#.",), "dungeon"), MapPicture(str(path), (0, 0, 2, 1)), player.context.image_cache
    )
    screen = pygame.Surface((80, 40))
    assert not mat.draw(screen, (0, 0), 40, screen.get_rect())
    assert 0 < screen.get_at((20, 20)).r < 100 < screen.get_at((60, 20)).r


def test_a_picture_covers_only_its_area(player, tmp_path):
    Image.new("RGB", (9, 9), BLUE).save(path := tmp_path / "a.png")
    screen = shown(create_mat(ROOM, MapPicture(str(path), (1, 1, 2, 9)), ImageCache(False, None)), 40, (0, 0))
    squares = [(x, y) for x in range(4) for y in range(3)]
    blue = [(x, y) for x, y in squares if math.dist(screen.get_at((40 * x + 20, 40 * y + 20))[:3], BLUE) < 40]
    assert blue == [(1, 1), (1, 2), (2, 1), (2, 2)]


@pytest.mark.parametrize(("data", "word"), [(None, "missing"), (b"\x89PNG\r\n\x1a\n...", "damaged")])
def test_a_bad_picture_gives_the_painted_mat(player, tmp_path, data, word):
    picture, image_cache, said = (
        MapPicture(str(tmp_path / "a.png"), (0, 0, 4, 3)),
        ImageCache(False, None),
        [],
    )
    if data:
        (tmp_path / "a.png").write_bytes(data)
    mats = create_mat(ROOM, picture, image_cache, said.append), create_mat(ROOM, None, image_cache)
    assert len({pygame.image.tobytes(shown(mat, 16, (20, 20)), "RGB") for mat in mats}) == 1
    assert len(said) == 1 and word in said[0] and "a.png" in said[0]
    assert (
        WholePictureJob(ROOM, PictureSource.of(picture), 8).paint().size == WholeMapJob(ROOM, 8).paint().size
    )


def test_an_open_door_hides_the_one_in_the_picture(player, tmp_path):
    mat, middles = create_mat(ROOM, MapPicture("a.png", (0, 0, 4, 3)), ImageCache(False, None)), set()
    for openness in (0, 1):
        (screen := pygame.Surface((200, 200))).fill(BLUE)
        mat.draw_door(screen, (0, 0), 64, Door((1, 1), (2, 1)), openness)
        middles.add(screen.get_at((90, 64))[:3])
    assert len(middles - {BLUE}) == 2


def test_clicking_tiles_and_layers_makes_walls(player, tmp_path):
    source, opened = tmj(tmp_path, [layer("Floor", [1, 2, 3, 2, 1, 3]), layer("Trees", [0] * 5 + [4])]), []
    taken = written(user_folder("scenarios") / "keep.toml", "mine")
    import_map(player.context, source, opened.append)
    dialog = player.scene
    until(player, lambda: dialog.preview)
    left, middle, right = (tuple(dialog.preview.pixel((x + 0.5, 0.5))) for x in range(3))
    player.drag(left, middle)
    assert dialog.imported.layout.rows == ("##.", "##.")
    player.drag(left, left)
    player.point(right)
    player.press("Trees")
    player.key(pygame.K_RETURN)
    until(player, lambda: opened)
    assert library.load(str(opened[0])).layout.rows == (".#.", "#.#")
    assert player.scene is player.menu and taken.read_text() == "mine"


def test_a_dropped_pdf_is_called_one(player, tmp_path):
    Image.new("RGB", (9, 9)).save(path := tmp_path / "crypt.jpg", "PDF")
    player.post(pygame.DROPFILE, file=str(path))
    until(player, lambda: isinstance(player.scene, MessageBox))
    assert "a PDF document" in player.scene.text and "as a PNG" in player.scene.text


def test_a_long_report_is_read_to_its_end_by_keys(player, tmp_path, monkeypatch):
    pictures = [tmp_path / ("a-folder-with-a-long-name/" * 3) / f"mat-{n}.png" for n in range(12)]
    for path in pictures:
        tile_sheet(path.parent, path.name)
    layers = [{"type": "imagelayer", "image": str(path)} for path in pictures]
    import_map(player.context, tmj(tmp_path / "maps", layers), pytest.fail)
    until(player, lambda: player.scene.preview)
    shown, text = [], player.ui.text
    monkeypatch.setattr(player.ui, "text", lambda line, *a, **k: shown.append(line) or text(line, *a, **k))
    player.frames()
    assert "mat-0.png" in "".join(shown) and "mat-11.png" not in "".join(shown)
    player.key(*[pygame.K_PAGEDOWN] * 12)
    assert "mat-11.png" in "".join(shown)


def test_a_refusal_is_shown_and_cancel_writes_nothing(player, tmp_path):
    import_map(player.context, tmj(tmp_path, [], orientation="hexagonal"), pytest.fail)
    until(player, lambda: isinstance(player.scene, MessageBox))
    assert "hexagonal" in player.scene.text
    player.press("Close")
    import_map(player.context, uvtt(tmp_path), pytest.fail)
    until(player, lambda: player.scene.preview)
    player.key(pygame.K_ESCAPE)
    assert player.scene is player.menu and not user_folder("scenarios").exists()


def browse(player, folder, name=None):
    for each in ("b.TOML", "c.txt", ".hidden.toml", "inner/deep.toml"):
        written(folder / each, "")
    chosen = []
    FileDialog(player.context, "Open", folder, (".toml",), chosen.append, name).show()
    player.frames()
    return chosen


def test_opening_by_mouse(player, tmp_path):
    chosen = browse(player, tmp_path)
    labels = {spot.button.label for spot in player.ui.hotspots if spot.button}
    assert {"b.TOML", "inner/"} <= labels and not {"c.txt", ".hidden.toml"} & labels
    for label in ("inner", "Up a folder", "inner", "deep"):
        player.press(label)
    assert chosen == [tmp_path / "inner/deep.toml"] and player.scene is player.menu


def test_opening_by_keys(player, tmp_path):
    chosen = browse(player, tmp_path)
    player.key(
        pygame.K_DOWN, pygame.K_RETURN, pygame.K_BACKSPACE, pygame.K_DOWN, pygame.K_DOWN, pygame.K_RETURN
    )
    assert chosen == [tmp_path / "b.TOML"]
    chosen = browse(player, tmp_path)
    player.type("inner/deep")
    player.key(pygame.K_RETURN)
    assert "no such file" in player.scene.fault
    player.type(".toml")
    player.key(pygame.K_RETURN)
    assert chosen == [tmp_path / "inner/deep.toml"]


def test_a_name_to_save_under_can_be_taken_or_typed(player, tmp_path):
    chosen = browse(player, tmp_path, "deep")
    player.press("inner")
    player.key(pygame.K_END)
    player.type("er")
    player.key(pygame.K_RETURN)
    assert chosen == [tmp_path / "inner/deeper.toml"]
    chosen = browse(player, tmp_path, "b.TOML")
    player.key(pygame.K_RETURN)
    assert chosen == [tmp_path / "b.TOML"] and player.scene is player.menu


def test_in_battle_the_walls_and_the_rim_of_hindering_ground_are_marked_over_a_picture(player, tmp_path):
    Image.new("RGB", (90, 50), BLUE).save(tmp_path / "a.png")
    open_, road, water, rock = Ground.OPEN, Ground.ROAD, Ground.WATER, Ground.ROCK
    rows = (open_ * 9, *[open_ * 2 + water + road + open_ + rock * 3 + open_] * 3, open_ * 9)
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (0, 0))]},
        {"name": "Red", "figures": [man("Yew", (0, 4))]},
    ]
    picture = MapPicture(str(tmp_path / "a.png"), (0, 0, 9, 5))
    layout = Layout(rows, walls=frozenset({((3, 0), (4, 0))}))
    player.context.image_cache = ImageCache(False, None)
    player.begin(replace(scenario_of(sides), layout=layout, picture=picture))
    player.battle.renderer.draw_ground()

    def marked(x, y):
        middle = pygame.Rect(0, 0, 16, 16).move_to(center=player.pixel((x, y)))
        return len(set(pygame.image.tobytes(player.ui.screen.subsurface(middle), "RGB")[::3])) > 2

    assert [x for x in range(1, 9) if marked(x, 2)] == [2]
    bare, wall, cliff = (player.ui.screen.get_at(player.pixel(at)) for at in ((2.5, 0), (3.5, 0), (4.53, 2)))
    assert min(wall.r, cliff.r) > bare.r + 40
