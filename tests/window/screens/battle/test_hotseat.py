from dataclasses import replace

import pygame
import pytest

from game.battle.viewers import Spectator
from game.window.screens.battle.curtain import Curtain
from game.window.screens.battle.scene import BattleScene
from game.window.screens.result.scene import ResultScene
from tests.saves.helpers import named_path
from tests.support import man, scenario
from tests.window.proofreading import faults_at_every_scale

PLAYERS = {"Blue": "Ann", "Red": "Ben", "Green": "Cat", "Gold": "Dov"}
GATHER = "Everyone may look"


def table(sides=2, rules="revised", hp=50, **options):
    places = [(4, 4), (5, 4), (4, 5), (5, 5)]
    forces = [
        {"name": side, "control": "human", "figures": [man(f"{side} man", at, "long sword", "dagger", hp=hp)]}
        for side, at in zip(list(PLAYERS)[:sides], places, strict=False)
    ]
    return scenario(forces, rules=rules, options=options)


def commit(player):
    player.wait()
    player.key(" ")


def watching(player):
    """Whether the screen has turned to the room's view, and says so."""
    scene = player.scene
    return scene.playback.viewer is Spectator.ROOM and scene.banner.text == GATHER


@pytest.mark.parametrize("rules", ["revised", "classic"])
@pytest.mark.parametrize("sides", [2, 4])
def test_a_round_has_one_handover_for_each_player_and_is_then_watched_together(player, sides, rules):
    player.begin(table(sides, rules), players=PLAYERS)
    for _ in range(3):
        for name in list(PLAYERS.values())[:sides]:
            assert player.take_seat() == f"{name}, take the seat"
            commit(player)
        assert watching(player)
    player.curtain()
    assert player.host.battle.clock.round == 4


def test_a_player_sees_their_own_scores_and_plans_before_giving_up_the_seat(player):
    player.begin(table())
    player.take_seat()
    player.press("Roll")
    player.wait()
    assert [each.who for each in player.logged("initiative")] == ["Blue man"]
    assert [mark.who for mark in player.playback.marks] == ["Blue man"]
    player.click((1, 1))
    assert player.go("Blue man").to == (1, 1)
    player.press("Done")
    assert player.take_seat() == "Red, take the seat"
    assert not player.logged("initiative")


def test_no_frame_of_the_next_players_is_drawn_before_the_curtain(player, monkeypatch):
    shown, draw, frame = [], BattleScene.draw, Curtain.frame
    monkeypatch.setattr(
        BattleScene, "draw", lambda s, *a, **k: (shown.append(s.playback.viewer), draw(s, *a, **k))
    )
    monkeypatch.setattr(Curtain, "frame", lambda s, t: (shown.append("curtain"), frame(s, t)))
    player.begin(table())
    for _ in range(2):
        for _ in range(2):
            player.take_seat()
            commit(player)
    runs = [each for each, last in zip(shown, [None, *shown], strict=False) if each != last]
    assert runs == ["curtain", "Blue", "curtain", "Red", Spectator.ROOM] * 2


def test_either_player_can_stop_the_round_and_change_an_order_behind_the_curtain(player):
    player.begin(table(), speed=1, players=PLAYERS)
    for _ in range(2):
        player.take_seat()
        commit(player)
    player.frames(6, 0.1)
    player.key(" ")
    player.wait()
    segment = player.view.clock.segment
    assert not player.selection.view.own
    for name, side, to in (("Ben", "Red", (9, 9)), ("Ann", "Blue", (1, 1))):
        player.press(f"Change orders: {name}")
        assert player.take_seat() == f"{name}, take the seat"
        player.click(f"{side} man")
        player.click(to)
        assert player.go(f"{side} man").to == to
        player.press("Done")
        assert watching(player)
        player.adopt()
        assert player.playback.waiting
        assert player.view.clock.segment == segment


@pytest.mark.parametrize("setting", [table(open_table=True), table(rules="balanced")])
def test_with_nothing_secret_there_is_no_curtain(player, setting):
    player.begin(setting)
    seated = []
    while player.host.battle.clock.round < 3:
        assert isinstance(player.scene, BattleScene)
        if player.scene.playback.waiting:
            seated.append(player.scene.playback.viewer)
            player.key(pygame.K_RETURN if setting.rules == "balanced" else " ")
        player.frames()
    assert set(seated) == {"Blue", "Red"}


@pytest.mark.parametrize("rules", ["revised", "classic", "balanced"])
def test_under_fog_nothing_is_watched_together_and_each_player_gets_a_recap(player, rules):
    player.begin(table(rules=rules, hp=9, fog=True), speed=2)
    recaps = set()
    for _ in range(20_000):
        scene = player.scene
        if isinstance(scene, ResultScene):
            break
        if isinstance(scene, Curtain):
            assert scene.title != GATHER
            player.key(" ")
        elif scene.playback.recapping:
            recaps.add(scene.playback.viewer)
        elif scene.playback.waiting:
            player.battle, player.playback = scene, scene.playback
            player.click("Red man" if scene.playback.viewer == "Blue" else "Blue man")
            player.key(*" " * (rules != "balanced"))
        player.frames(seconds=0.2)
    assert isinstance(player.scene, ResultScene)
    assert recaps == {"Blue", "Red"}
    logged = len(player.host.battle.events)
    assert player.host.history.watched == {"Blue": logged, "Red": logged}


def test_a_recap_shows_nothing_of_the_round_to_come(player, monkeypatch):
    player.begin(table(fog=True), speed=1)
    for foe in ("Red man", "Blue man"):
        player.take_seat()
        player.wait()
        player.click(foe)
        player.key(" ")
    player.curtain()
    player.point((0, 0))
    written, text = [], player.ui.text
    monkeypatch.setattr(player.ui, "text", lambda s, *a, **k: (written.append(s), text(s, *a, **k))[1])
    player.take_seat()
    assert player.playback.recapping
    assert "Nobody selected" in written
    assert not [each for each in written if each.startswith("Their segments")]


def concede(player):
    player.key(pygame.K_ESCAPE)
    player.press("Concede")
    player.press("Really")


@pytest.mark.parametrize("rules", ["revised", "classic", "balanced"])
@pytest.mark.parametrize("fog", [False, True])
def test_after_a_concession_the_winner_is_asked_for_no_orders(player, rules, fog):
    player.begin(table(rules=rules, fog=fog))
    if player.host.curtained:
        player.take_seat()
    player.wait()
    loser, called = player.playback.viewer, set()
    concede(player)
    for _ in range(200):
        if isinstance(player.scene, Curtain):
            called.add(player.scene.title)
            player.key(" ")
        player.frames(seconds=0.2)
        if isinstance(player.scene, ResultScene):
            break
    assert isinstance(player.scene, ResultScene)
    assert f"{loser}, take the seat" not in called


def test_the_others_still_give_orders_when_one_of_three_concedes(player):
    player.begin(table(3))
    player.take_seat()
    concede(player)
    assert player.take_seat() == "Red, take the seat"
    assert player.playback.takes_orders


def test_the_room_sees_all_four_sides(player):
    player.begin("four-ways", speed=0)
    for _ in range(4):
        player.take_seat()
        commit(player)
    assert watching(player)
    camera, actors = player.scene.camera, player.scene.playback.stage.actors
    assert all(camera.viewport.collidepoint(camera.pixel(each.chest)) for each in actors.values())


@pytest.mark.parametrize("control", ["human", "instinct"])
def test_a_foes_temperament_is_told_only_if_the_ai_plays_it(player, control):
    player.begin(table(open_table=True), controls={"Red": control})
    about = player.view.figure("Red man").profile.temperament.about
    assert (about in player.hover("Red man")) == (control != "human")


def test_a_solo_player_can_take_back_the_round(player):
    setting = table()
    setting = replace(setting, forces=(setting.forces[0], replace(setting.forces[1], control="instinct")))
    player.begin(setting, take_back=True)
    while player.view.figure("Blue man").health.hp == 50:
        before = player.view.clock.round, player.view.figure("Red man").health.hp
        player.play_on()
    player.key(pygame.K_ESCAPE)
    player.press("Take back the round")
    player.press("Really")
    player.adopt()
    assert (player.view.clock.round, player.view.figure("Red man").health.hp) == before
    assert player.playback.stage.actors["Blue man"].hp == 50
    assert player.playback.history.match.seed != 1


def test_the_curtain_has_a_menu_that_saves_and_leaves_without_lifting_it(player):
    player.begin(table(), players=PLAYERS)
    player.take_seat()
    commit(player)
    assert player.curtain() == "Ben, take the seat"
    curtain = player.scene
    player.key(pygame.K_ESCAPE, "s")
    player.type("Ночь")
    player.key(pygame.K_RETURN)
    assert player.scene is curtain
    assert named_path("Ночь").exists()
    player.key(pygame.K_ESCAPE)
    assert not faults_at_every_scale(player)
    player.key(pygame.K_ESCAPE)
    assert player.scene is curtain
    player.key(pygame.K_ESCAPE)
    player.press("Choose another battle")
    assert player.session is None


def test_once_it_is_over_an_order_is_refused_for_that_reason(player):
    player.begin(table(open_table=True))
    concede(player)
    player.wait()
    assert player.playback.order_refusal == "The battle is over."
