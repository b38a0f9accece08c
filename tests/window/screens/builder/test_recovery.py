"""A bug in the builder loses nothing."""

from functools import partial

import pygame
import pytest

from game.content.scenario.warband import warband_folder
from game.editing.warband import member
from game.editing.warband.recovery import WarbandWriter
from game.window.screens.sheet import edits
from tests.window.screens.sheet.test_sheet import BY_HAND, press, write


def break_for_thieves(monkeypatch, module, name, unit_of):
    real = getattr(module, name)

    def faulty(first, *rest):
        if unit_of(first) == "thief":
            raise KeyError("a bug")
        return real(first, *rest)

    monkeypatch.setattr(module, name, faulty)


def crash(player):
    player.app.run_guarded(partial(write, player, "Choose class", "thief"))
    player.frames()
    assert player.app.crash_count == 1


@pytest.fixture
def builder(player):
    player.press("Figure builder")
    write(player, "Name this figure", "Hild")
    return player.scene


@pytest.mark.parametrize(
    "bug",
    [(member, "FigureFactory", lambda form: form.unit), (edits, "member_facts", lambda x: x.form.unit)],
    ids=["in a change", "in drawing"],
)
def test_going_back_finds_the_warband_as_it_was(player, builder, monkeypatch, bug):
    before = builder.member.form
    break_for_thieves(monkeypatch, *bug)
    crash(player)
    player.press("Go back")
    assert player.scene is builder and builder.member.form == before


def test_the_next_builder_recovers_the_work_and_saves_it_in_its_own_file(player, monkeypatch):
    warband_folder().mkdir(exist_ok=True)
    (path := warband_folder() / "odd.toml").write_text(BY_HAND)
    press(player, "Figure builder", "Open", "Odd")
    write(player, "Choose gold", "13")
    player.key(pygame.K_INSERT)
    player.type("war dog")
    player.key(pygame.K_RETURN)
    forms = [each.form for each in player.scene.draft.members]
    break_for_thieves(monkeypatch, edits, "member_facts", lambda each: each.form.unit)
    crash(player)
    press(player, "Main menu", "Figure builder", "Recover it")
    assert [each.form for each in player.scene.draft.members] == forms
    press(player, "Save", "Back")
    assert all(text in path.read_text() for text in ("# ours", "gold = 13", "war dog"))
    assert not WarbandWriter.abandoned()


def test_work_that_is_discarded_is_not_offered(player, builder):
    press(player, "Back", "Discard")
    assert player.scene is player.menu and not WarbandWriter.abandoned()


def test_a_damaged_recovery_file_is_reported_and_kept(player, builder):
    player.navigator.show_main_menu()
    (file,) = WarbandWriter.abandoned()
    file.write_text("{")
    player.frames()
    press(player, "Figure builder", "Recover it")
    assert "damaged" in player.scene.text and file.exists()
