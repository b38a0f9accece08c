"""Random input, thrown at every scene. `MONKEY_SEEDS=100` throws much more."""

import multiprocessing
import os
import time
from functools import partial
from pathlib import Path
from random import Random

import pygame
import pytest

from game.content.files.writing import UserFile
from game.generator import skirmish
from game.window.export.background_export import BackgroundExport
from game.window.gui.file_dialog import FileDialog
from game.window.screens.campaign_editor import campaign_odds
from tests.sweeps import sweep
from tests.window.conftest import SIZE, IdleImageCache
from tests.window.files_to_drop import EVERY_KIND
from tests.window.player import Player, resize_window
from tests.window.random_input import throw
from tests.window.ways_in import BUSY_WAYS_IN, WAYS_IN, close, drop

EVERY_WAY_IN = WAYS_IN | BUSY_WAYS_IN
THROWS = sweep(24, 120)  # at the scene itself
VISITS = sweep(3, 12)  # at most, since each needs a new game
THROWS_ELSEWHERE = sweep(3, 12)  # in a row, at whatever the scene has led to


@pytest.fixture
def confined(home, monkeypatch):
    """No file outside the test's own folder is offered or changed, and no long work is begun."""
    monkeypatch.setattr(campaign_odds, "CAMPAIGNS_IN_A_RUN", 0)
    monkeypatch.setattr(BackgroundExport, "_made_here", export_until_cancelled)
    monkeypatch.setattr(skirmish, "generate", partial(skirmish.generate, effort=2))
    monkeypatch.setattr(Path, "home", lambda: home)
    go, choose = FileDialog._open_folder, FileDialog._choose
    monkeypatch.setattr(
        FileDialog, "_open_folder", lambda self, to: go(self, to if home in to.parents else home)
    )
    monkeypatch.setattr(FileDialog, "_choose", lambda self, path: home in path.parents and choose(self, path))
    outside = []

    def only_at_home(change):
        def guarded(file, *how, **more):
            if home.resolve() in file.path.resolve().parents:
                return change(file, *how, **more)
            return outside.append(file.path)

        return guarded

    monkeypatch.setattr(UserFile, "write", only_at_home(UserFile.write))
    monkeypatch.setattr(UserFile, "delete", only_at_home(UserFile.delete))
    yield
    assert not outside


def export_until_cancelled(export):
    while True:
        export._report(0.5)
        time.sleep(0.01)


def visit(player, chance, most):
    """Throw until the top scene has had `most`, or is left. Returns how many it had.

    Other scenes get no more throws than it does. One that only covers it is closed with Esc.
    """
    scene, here, elsewhere = player.scene, 0, 0
    while here < most and player.scene is scene:
        throw(player, chance, staying=here < THROWS / 2)
        here += 1
        for _ in range(min(THROWS_ELSEWHERE, here - elsewhere)):
            if player.scene is not scene:
                throw(player, chance)
                elsewhere += 1
        for _ in range(3):
            if player.scene is not scene and scene in player.context.scenes:
                player.key(pygame.K_ESCAPE)
    return here


def has_a_button(player):
    # The editor has none in the middle of a stroke, and a curtain has none at first.
    player.post(pygame.MOUSEBUTTONUP, pos=player.ui.pointer, button=pygame.BUTTON_LEFT)
    for _ in range(200):
        player.frames(seconds=0.1)
        if any(spot.button for spot in player.ui.hotspots):
            return True
    return False


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", 1))))
@pytest.mark.parametrize("scene", EVERY_WAY_IN)
def test_random_input_breaks_no_scene(player, confined, home, monkeypatch, scene, seed):
    chance, left, others = Random(f"{scene} {seed}"), THROWS, set(multiprocessing.active_children())
    for number in range(VISITS):
        if number:
            monkeypatch.setenv("TELLING_BLOW_HOME", str(home / f"visit{number}"))
            pygame.event.clear()
            player = Player(resize_window(SIZE), IdleImageCache())
            player.frames()
        try:
            EVERY_WAY_IN[scene](player)
            assert type(player.scene).__name__ == scene.split()[0]
            left -= visit(player, chance, left)
            assert scene in BUSY_WAYS_IN or has_a_button(player)
        finally:
            close(player)
        if not left:
            break
    for child in set(multiprocessing.active_children()) - others:
        child.join(30)
        assert not child.is_alive()


@pytest.mark.parametrize("scene", sweep(["SheetEditorScene", "RenameDialog", "RefitDialog"], EVERY_WAY_IN))
def test_files_of_every_kind_are_dropped_on_it_one_after_another(player, confined, scene):
    EVERY_WAY_IN[scene](player)
    for write in Random(scene).sample(EVERY_KIND, len(EVERY_KIND)):
        drop(write)(player)
        assert scene in BUSY_WAYS_IN or has_a_button(player)
    close(player)
