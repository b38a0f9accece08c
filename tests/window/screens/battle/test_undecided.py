"""What the window says of a stalemate, of a reinforcement that must wait, and of shares of wins."""

from collections import Counter

import pygame
from pygame import FRect

from game.analysis.simulation import Tally
from game.editing.scenario.document import ScenarioDocument
from game.window.gui.win_rate_bar import draw_rates
from game.window.screens.battle.hud.goals import goal_lines
from tests.editing.test_editing import found
from tests.support import SAMPLES, man, scenario

CELLS = ["#######", "#.#...#", "#######"]


def walled_apart(*later):
    blue = {"name": "Blue", "control": "human", "figures": [man("Ash", (1, 1)), *later]}
    return scenario([blue, {"name": "Red", "control": "instinct", "figures": [man("Yew", (5, 1))]}], CELLS)


def test_the_result_says_why_a_stalemate_ended(player):
    player.begin(walled_apart())
    while not player.playback.over:
        player.play_on()
    player.frames(60)
    assert (
        player.scene.summary
        == "Nobody holds the field in round 1: nobody could get at a foe that it could hurt."
    )


def test_a_reinforcement_that_waits_is_in_the_log_and_the_panel(player):
    player.begin(walled_apart(man("Late", (1, 1), arrives=2)))
    while player.view.clock.round < 3:
        player.play_on()
    logged = [str(each.line) for each in player.scene.log.entries]
    assert "Late cannot arrive yet (there is no free square that it could walk to)" in logged
    assert [line.text for line in goal_lines(player.playback)] == ["1 reinforcement waiting for room"]


def test_the_shares_on_a_bar_add_up(player, monkeypatch):
    drawn = []
    monkeypatch.setattr(player.ui, "text", lambda text, *_, **__: drawn.append(text))
    draw_rates(player.ui, FRect(0, 0, 600, 20), walled_apart(), Tally(200, wins=Counter(Blue=91, Red=109)))
    assert drawn == ["46% ±7", "54% ±7"]


def test_the_editor_warns_of_a_foe_that_a_side_cannot_hurt():
    text = (SAMPLES / "faults" / "lair-wight.toml").read_text(encoding="utf-8")
    assert not found(ScenarioDocument(text).draft).problems
    findings = found(
        ScenarioDocument(text.replace('"cleric"', '"thief"').replace('"magic-user"', '"thief"')).draft
    )
    (problem,) = findings.problems
    assert problem.text.startswith("Party has nothing that can hurt Wight 1.")
    assert problem.at == (13, 2) and not problem.blocks_play and findings.scenario


def test_the_result_says_who_gave_up(player):
    player.begin("clearing")
    player.key(pygame.K_ESCAPE)
    player.press("Concede")
    player.press("Really concede")
    player.frames(90)
    assert player.scene.summary == "Won by Bandits in round 1: Heroes gave up."
