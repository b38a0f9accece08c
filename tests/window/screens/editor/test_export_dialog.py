import json
from pathlib import Path
from threading import Event

import pygame
import pypdfium2 as pdfium
import pytest

from game.content.files.writing import Overwrite
from game.window.export import options, png_file
from game.window.export.background_export import BackgroundExport
from game.window.export.options import ExportFormat, ExportOptions
from game.window.export.output_file import checked_target
from game.window.export.pdf import tile_pages
from game.window.screens.editor.export_dialog import ExportProgress
from tests.window.export.maps import GUARDHOUSE, exported, guardhouse
from tests.window.screens.editor.test_editor import Author


@pytest.fixture
def author(player, monkeypatch, tmp_path):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(options, "USUAL_PIXELS", 10)
    return Author(player)


def export_as(author, name, *keys):
    author.ctrl("e")
    author.player.key(*keys, pygame.K_RETURN)
    author.player.frames()
    author.player.type(name)
    author.player.key(pygame.K_RETURN)


def finish(player):
    if isinstance(player.scene, ExportProgress):
        player.scene.export.join()
    player.frames(2)
    return player.scene.title


def test_an_unsaved_map_with_no_figures_is_exported_as_it_stands_to_the_home_folder(player, author, tmp_path):
    player.key("t")
    author.drag((3.5, 4.5))
    export_as(author, "camp", "2")
    assert finish(player) == "Exported"
    data = json.loads((tmp_path / "camp.dd2vtt").read_text())
    assert [each["position"] for each in data["lights"]] == [{"x": 3.5, "y": 4.5}]
    player.key(pygame.K_ESCAPE)
    assert player.scene is author.editor
    assert author.editor.state.document.unsaved


def test_the_players_copy_replaces_a_file_only_when_asked(player, author, tmp_path):
    (source := tmp_path / "guardhouse.toml").write_text(GUARDHOUSE.read_text())
    (path := tmp_path / "map.png").write_text("mine")
    author.drop(source)
    export_as(author, "map", "p")
    assert (player.scene.title, path.read_text()) == ("Replace that file?", "mine")
    player.press("Replace it")
    assert finish(player) == "Exported"
    assert path.read_bytes() == exported(guardhouse(), players=True).data
    assert (tmp_path / "map.png.kept-1.bak").read_text() == "mine"


def test_a_pdf_is_made_on_the_chosen_paper(player, author, tmp_path, monkeypatch):
    monkeypatch.setattr(tile_pages, "_DOTS", {})
    export_as(author, "camp", "3", "l")
    assert finish(player) == "Exported"
    assert pdfium.PdfDocument(tmp_path / "camp.pdf")[0].get_size() == (8.5 * 72, 11 * 72)


def test_a_draft_with_a_fault_says_why_it_is_not_exported(player, author, tmp_path):
    (source := tmp_path / "a.toml").write_text(GUARDHOUSE.read_text().replace('"hobgoblin"', '"hobnob"'))
    author.drop(source)
    player.press("Export")
    assert "hobnob" in player.scene.text


def test_frames_go_on_during_the_work_and_cancel_leaves_no_file(player, author, monkeypatch, tmp_path):
    go_on, paint = Event(), png_file.paint_squares
    monkeypatch.setattr(
        png_file, "paint_squares", lambda *area, **keys: go_on.wait() and paint(*area, **keys)
    )
    export_as(author, "camp")
    player.frames(3)
    export = player.scene.export
    player.key(pygame.K_ESCAPE)
    go_on.set()
    export.join()
    assert player.scene is author.editor
    assert list(tmp_path.glob("*camp*")) == []


def test_another_process_makes_the_same_file(tmp_path):
    file = checked_target(tmp_path / "a.dd2vtt", guardhouse(), Overwrite.NOTHING)
    chosen = ExportOptions(ExportFormat.UVTT, pixels=10)
    export = BackgroundExport(guardhouse(), chosen, file, Overwrite.NOTHING, in_process=False)
    export.run()
    assert (export.error, export.done) == (None, 1)
    assert file.path.read_bytes() == exported(guardhouse(), ".dd2vtt").data


def test_a_process_that_dies_while_starting_is_an_error(tmp_path, workers_die_at_start):
    file = checked_target(tmp_path / "a.dd2vtt", guardhouse(), Overwrite.NOTHING)
    export = BackgroundExport(guardhouse(), ExportOptions(ExportFormat.UVTT), file, Overwrite.NOTHING, False)
    export.run()
    assert "could not be made" in str(export.error) and not file.path.exists()
