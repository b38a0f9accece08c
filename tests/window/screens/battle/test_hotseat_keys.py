"""How many presses of Space a hotseat round takes, and what a press too many does."""

from dataclasses import replace
from itertools import pairwise

import pygame
import pytest

from game.battle.viewers import Spectator
from game.window.screens.battle.curtain import Curtain
from game.window.screens.battle.real_dice.prompt import DicePrompt
from game.window.screens.battle.scene import BattleScene
from tests.support import man, scenario
from tests.window.screens.battle.test_hotseat import PLAYERS, table

_LOOK = 7  # frames of a tenth of a second, for which a player looks at the screen before a press


def presses_in_a_round(player, with_orders):
    """Play on to round 3 as the screen asks, and count the presses of Space in round 2."""
    clock, presses = player.host.battle.clock, 0
    while True:
        player.frames(_LOOK, 0.1)
        scene = player.scene
        if clock.round == 3:
            return presses
        if isinstance(scene, DicePrompt):
            player.key(pygame.K_RETURN)
            continue
        if isinstance(scene, Curtain):
            if not any(spot.button for spot in player.ui.hotspots):
                continue
        elif not scene.playback.waiting:
            continue
        else:
            player.adopt()
            if player.view.rules.by_turns:
                player.key(pygame.K_RETURN)
                continue
            if with_orders and player.view.clock.declaring:
                player.click("Red man" if player.playback.viewer == "Blue" else "Blue man")
        presses += clock.round == 2
        player.key(" ")


@pytest.mark.parametrize(
    ("rules", "options", "expected"),
    [
        ("revised", {}, 4),
        ("revised", {"fog": True}, 4),
        ("revised", {"open_table": True}, 2),
        ("classic", {}, 4),
        ("classic", {"fog": True}, 4),
        ("balanced", {}, 0),
        ("balanced", {"fog": True}, 2),
    ],
)
@pytest.mark.parametrize("with_orders", [True, False])
def test_a_plain_round_for_two_takes_four_presses_at_most(player, rules, options, expected, with_orders):
    player.begin(table(rules=rules, **options), players=PLAYERS)
    assert presses_in_a_round(player, with_orders) == expected


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_real_dice_add_no_press(player, rules):
    player.begin(table(rules=rules), players=PLAYERS, own_dice=("Blue", "Red"))
    assert presses_in_a_round(player, True) == 4


def next_question(player):
    """Play as the screen asks until a die is wanted. Returns the prompt, and the curtains on the way."""
    curtains = []
    while True:
        player.frames(_LOOK, 0.1)
        scene = player.scene
        if isinstance(scene, DicePrompt):
            return scene, curtains
        if isinstance(scene, Curtain) and any(spot.button for spot in player.ui.hotspots):
            curtains.append(scene.title)
            player.key(" ")
        elif isinstance(scene, BattleScene) and scene.playback.waiting:
            player.key(" ")


def melee_with_real_dice(player, own_dice, rules="revised", **options):
    sides = [
        {"name": name, "control": "human", "figures": [man(f"{name} man", (x, 1))]}
        for name, x in (("Blue", 1), ("Red", 2))
    ]
    player.begin(scenario(sides, rules=rules, options=options), players=PLAYERS, own_dice=own_dice)


@pytest.mark.parametrize(("fog", "viewer"), [(False, Spectator.ROOM), (True, "Blue")])
def test_correcting_a_die_lowers_no_curtain_for_those_already_at_the_screen(player, fog, viewer):
    melee_with_real_dice(player, ("Blue",), fog=fog)
    for face in ("1", "2"):  # initiative, and a miss
        next_question(player)
        player.type(face)
        player.key(pygame.K_RETURN)
    while fog and not (isinstance(player.scene, BattleScene) and player.scene.playback.waiting):
        player.frames(seconds=0.1)  # the rest of the round is played behind the curtain
    player.post(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_CTRL, unicode="")
    prompt, curtains = next_question(player)
    assert (prompt.form.box.text, prompt.playback.viewer, curtains) == ("2", viewer, [])


def test_nobody_can_go_back_to_initiative_and_plan_again_once_the_round_is_watched(player):
    melee_with_real_dice(player, ("Blue", "Red"))
    for face in ("1", "5"):
        next_question(player)
        player.type(face)
        player.key(pygame.K_RETURN)
    blow = next_question(player)[0]
    player.key(pygame.K_UP)
    assert blow.playback.viewer is Spectator.ROOM and next_question(player) == (blow, [])


def test_under_fog_whoever_has_the_seat_types_the_initiative_of_both_sides(player):
    melee_with_real_dice(player, ("Blue", "Red"), "classic", fog=True)
    prompt, curtains = next_question(player)
    assert [each.roller for each in prompt.request.rolls] == ["Blue", "Red"]
    assert curtains == ["Ann, take the seat", "Ben, take the seat"]


def doubled(player, key=" "):
    player.key(key)
    player.frames(3, 0.1)
    player.key(key)
    player.frames(_LOOK, 0.1)


@pytest.mark.parametrize("fog", [False, True])
def test_a_doubled_press_neither_ends_a_turn_nor_lifts_the_next_curtain(player, fog):
    player.begin(table(fog=fog), players=PLAYERS)
    player.curtain()
    doubled(player)
    assert player.scene.playback.viewer == "Blue" and player.scene.playback.takes_orders
    doubled(player)
    assert player.scene.title == "Ben, take the seat"


@pytest.mark.parametrize(("setting", "key"), [(table(open_table=True), " "), (table(rules="balanced"), "\r")])
def test_with_no_curtain_a_doubled_press_does_not_end_the_next_players_turn(player, setting, key):
    player.begin(setting)
    player.click((3, 3) if player.playback.viewer == "Blue" else (6, 3))
    if player.question:
        player.key("y")
    player.wait()
    first = player.playback.viewer
    doubled(player, key)
    assert player.scene.playback.viewer != first and player.scene.playback.waiting


def test_a_double_click_on_the_curtain_gives_no_order(player):
    player.begin(table())
    player.curtain()
    button = player.ui.pixels(player.spot("I am ready").rect).center
    player.drag(button, button)
    player.drag(button, button)
    player.adopt()
    assert not player.go("Blue man") and not player.question
    player.drag(button, button)
    assert player.go("Blue man")


def test_done_rolls_the_same_scores_as_a_player_who_looks_at_them(player):
    def scores(look):
        player.begin(table())
        for _ in range(2):
            player.take_seat()
            if look:
                doubled(player, "n")
                assert player.logged("initiative") and player.playback.takes_orders
            player.key(" ")
        assert player.scene.playback.viewer is Spectator.ROOM
        return [(each.who, each.roll) for each in player.host.battle.events if each.name == "initiative"]

    assert len(looked := scores(True)) == 2 and scores(False) == looked


def callers(player, rounds):
    """The players who are called to the seat, and the sides that play, in order."""
    called, played = [], []
    while True:
        player.frames(_LOOK, 0.1)
        scene = player.scene
        if player.host.battle.clock.round > rounds:
            return called, played
        if isinstance(scene, BattleScene) and scene.playback.waiting:
            played.append(scene.playback.viewer)
            player.key(pygame.K_RETURN if scene.playback.view.rules.by_turns else " ")
        elif isinstance(scene, Curtain) and any(spot.button for spot in player.ui.hotspots):
            called.append(scene.title)
            player.key(" ")


def test_under_fog_a_player_with_several_turns_running_is_called_once(player):
    sides = [
        {"name": "Blue", "control": "human", "figures": [man(f"Blue {y}", (1, y)) for y in (1, 2, 3)]},
        {"name": "Red", "control": "human", "figures": [man("Red man", (3, 1))]},
    ]
    player.begin(scenario(sides, rules="balanced", options={"fog": True}))
    called, played = callers(player, 2)
    assert any(one == other for one, other in pairwise(played))
    assert len(called) > 2 and all(one != other for one, other in pairwise(called))


def test_a_player_who_commands_two_allied_sides_is_called_once_for_both(player):
    setting = table(3, fog=True)
    blue, red, green = setting.forces
    setting = replace(setting, forces=(blue, replace(red, team=blue.team), green))
    player.begin(setting, players=PLAYERS | {"Red": "Ann"})
    assert callers(player, 1) == (["Ann, take the seat", "Cat, take the seat"], ["Blue", "Red", "Green"])
