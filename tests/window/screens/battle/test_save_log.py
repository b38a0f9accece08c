"""Saving the log as text, and the colours of the log on the screen."""

from dataclasses import replace

import pygame
import pytest

from game.battle.viewers import Spectator
from game.cli import main
from game.content.files.folders import user_folder
from game.match import library
from game.match.history import BattleHistory
from game.match.setup import Match
from game.match.text_log import log_text
from game.window.gui.side_icons import side_colour
from game.window.screens.replay.scene import ReplayScene
from game.window.screens.result.scene import ResultScene
from tests.support import field, fighter, scenario, unit
from tests.window.proofreading import faults_at_every_scale
from tests.window.screens.battle.test_hotseat import commit, concede, table


def save_log(player, name):
    player.post(pygame.KEYDOWN, key=pygame.K_l, mod=pygame.KMOD_CTRL, unicode="")
    player.frames()
    player.type(name)
    player.key(pygame.K_RETURN)
    return user_folder("logs") / f"{name}.txt"


def played(match, rounds=100):
    history = BattleHistory(match.with_ai_only())
    while not history.battle.over and history.battle.clock.round <= rounds:
        history.step()
    return history


@pytest.mark.parametrize("rules", ["revised", "classic", "balanced"])
def test_the_referees_log_is_what_the_run_command_prints(rules, capsys):
    main(["run", "clearing", "--rules", rules, "--seed", "4"])
    history = played(Match(replace(library.load("clearing"), rules=rules), 4))
    assert log_text(history, Spectator.REFEREE).split("\n\n", 1)[1] == capsys.readouterr().out


def behind_a_wall(*lurkers):
    sides = [
        {"name": "Blue", "figures": [fighter("Zoë", (2, 4), 9, "long sword", hp=90)]},
        {"name": "Red", "figures": [unit("orc", "Orc", (3, 4), hp=77), *lurkers]},
    ]
    options = {"fog": True, "hidden_numbers": True}
    return played(Match(scenario(sides, field(18, 10), [[(8, 0), (8, 10)]], options=options), 2), 6)


def test_a_players_log_under_fog_has_no_secret():
    history = behind_a_wall(unit("ogre", "Brute", (12, 2)))
    own, whole = log_text(history, "Blue"), log_text(history, Spectator.REFEREE)
    assert own == log_text(behind_a_wall(), "Blue")
    assert "Zoë rolls initiative" in own and "Orc takes" in own
    for secret in ("Brute", "Orc rolls initiative"):
        assert secret in whole and secret not in own
    assert not [line for line in own.splitlines() if "Orc takes" in line and "hit point" in line]


def test_it_is_saved_from_the_battle_the_result_and_a_replay(player):
    player.begin(table(open_table=True), controls={"Red": "instinct"})
    player.click("Red man")
    player.play_on()
    so_far = save_log(player, "Ночь").read_text(encoding="utf-8")
    assert "Round 1\n" in so_far and "Blue man strikes at Red man" in so_far and "d20[" in so_far
    concede(player)
    player.frames(20, 0.2)
    assert isinstance(player.scene, ResultScene)
    ended = save_log(player, "end").read_text(encoding="utf-8")
    assert ended.startswith(so_far) and "Victory for Red" in ended
    player.press("Watch the replay")
    player.key("1", pygame.K_HOME)
    assert save_log(player, "replay").read_text(encoding="utf-8") == ended


def test_a_file_is_replaced_only_by_consent_and_is_kept(player):
    player.begin("duel")
    (folder := user_folder("logs")).mkdir(parents=True)
    (folder / "notes.txt").write_text("Mine")
    path = save_log(player, "notes")
    assert path.read_text() == "Mine" and not faults_at_every_scale(player)
    player.press("Replace it")
    assert path.read_text(encoding="utf-8").startswith("Telling Blow log")
    assert "Mine" in [each.read_text(encoding="utf-8") for each in folder.iterdir()]
    save_log(player, "notes.txt/inside")
    assert player.scene.title == "The log was not saved"


def drawn_colours(player, monkeypatch, log):
    """Of each name in the log."""
    drawn, text = {}, player.ui.text

    def record(words, *args, **keys):
        if len(args) > 3 and words.endswith(" man") and words[0] != " " and log.rect.collidepoint(args[:2]):
            drawn[words] = args[3]
        return text(words, *args, **keys)

    with monkeypatch.context() as patch:
        patch.setattr(player.ui, "text", record)
        player.key("l")
    return drawn


def test_every_viewer_sees_each_side_in_the_colour_of_its_bases(player, monkeypatch):
    player.begin(table(4, open_table=True))
    while player.host.battle.clock.round < 2:
        commit(player)
        player.wait()
    expected = {f"{side} man": side_colour(i) for i, side in enumerate(("Blue", "Red", "Green", "Gold"))}
    for _ in expected:
        drawn = drawn_colours(player, monkeypatch, player.scene.log)
        assert len(drawn) > 1 and drawn.items() <= expected.items()
        commit(player)
        player.wait()
    player.show(ReplayScene(player.context, player.host.history, Spectator.REFEREE))
    player.frames()
    player.key(pygame.K_END)
    assert drawn_colours(player, monkeypatch, player.scene.replay.log) == expected
