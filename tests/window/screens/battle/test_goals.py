import pygame
import pytest

from game.battle.viewers import Spectator
from game.window.screens.battle.hud.goals import goal_lines
from game.window.screens.replay.timeline import Timeline
from game.window.screens.result.scene import ResultScene
from tests.support import field, man, scenario

RULES = ("revised", "classic", "balanced")
HOLD = {"goal": "hold", "from": [1, 1], "to": [3, 3], "rounds": 3, "place": "the bridge"}


def setting(*goals, **keys):
    """A wall keeps the sides apart, and nobody of Red's is on the table at first."""
    sides = [
        {"name": "Blue", "goals": goals, "figures": [man("Ann", [2, 1]), man("Bo", [0, 4], arrives=2)]},
        {"name": "Red", "figures": [man("Chief", [11, 2], arrives=3)]},
    ]
    return scenario(sides, rows=field(12, 6), walls=[[[8, 0], [8, 6]]], **keys)


def panel(playhead):
    return [line.text for line in goal_lines(playhead)]


def go_on(player):
    player.key(pygame.K_RETURN if player.view.rules.by_turns else " ")


def play_to(player, round):
    for _ in range(40):
        if player.playback.round >= round or player.playback.over:
            return
        go_on(player)
        player.wait()
    raise AssertionError("the round never came")


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("rules", RULES)
def test_the_count_the_reinforcements_and_the_reason_are_shown(player, rules, fog):
    player.begin(setting(HOLD, rules=rules), options={"fog": fog})
    theirs = [] if fog else ["1 reinforcement in round 3"]
    assert panel(player.playback) == ["Hold the bridge: 0 of 3 rounds", "1 reinforcement in round 2", *theirs]
    play_to(player, 2)
    assert panel(player.playback) == ["Hold the bridge: 1 of 3 rounds", *theirs]
    assert (player.battle.banner.title, player.battle.banner.text) == ("Reinforcements", "Bo joins Blue")
    player.click("Bo")
    assert player.selection.selected == ["Bo"]
    play_to(player, 9)
    player.frames(30, 0.2)
    assert isinstance(player.scene, ResultScene)
    assert player.scene.summary == "Won by Blue in round 3: Blue held the bridge for 3 rounds."
    timeline = Timeline(player.host.history, Spectator.REFEREE)
    timeline.seek(timeline.rounds[-1].start)
    assert panel(timeline) == ["Hold the bridge: 2 of 3 rounds", "1 reinforcement in round 3"]
    player.press("Watch the replay")
    player.frames(20)
    assert panel(player.scene.replay.timeline)[0].startswith("Hold the bridge")


@pytest.mark.parametrize("rules", RULES)
def test_a_figure_is_sent_off_by_its_goals_edge(player, rules):
    player.begin(setting({"goal": "escape", "edge": "west", "who": "Ann"}, rules=rules))
    player.click("Ann")
    player.press("Leave" if rules == "balanced" else "More")
    player.press("Escape by the west edge")
    player.wait()
    play_to(player, 2)
    assert [each.why for each in player.logged("end")] == ["Ann escaped by the west edge"]


@pytest.mark.parametrize("rules", RULES)
def test_at_a_shared_screen_a_player_is_called_once_their_figures_have_come(player, rules):
    player.begin(setting(rules=rules), controls={"Red": "human"}, options={"fog": True})
    called = []
    while "Red, take the seat" not in called and len(called) < 12:
        called.append(player.take_seat())
        player.wait()
        for _ in range(0 if "Red" in called[-1] else 4):
            if player.scene is player.battle:
                go_on(player)
                player.frames(10, 0.2)
    assert (called[-1], player.playback.round) == ("Red, take the seat", 3)
    assert [figure.name for figure in player.view.own] == ["Chief"]


@pytest.mark.parametrize(
    ("goal", "limit", "shown"),
    [(HOLD, 10, True), (HOLD, 11, False), ({"goal": "last", "rounds": 8}, 8, False)],
)
def test_a_round_limit_is_shown_once_it_is_near(player, goal, limit, shown):
    player.begin(setting(goal, max_rounds=limit))
    assert (f"Time runs out after round {limit}" in panel(player.playback)) is shown
