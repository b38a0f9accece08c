"""The second window and the turned screen: their input, their sound, and how they follow the battle."""

from dataclasses import replace

import pygame
import pytest

from game.battle.orders import Act, Task, Verb
from game.content.scenario.scenario import parse_scenario
from game.match import referee
from game.match.library import VOCABULARY
from game.match.party_side import party_side
from game.match.referee import sides as side_rulings
from game.match.setup import Match
from game.window import display
from game.window.gui import text_rendering
from game.window.screens.battle.real_dice.prompt import DicePrompt
from tests.support import door, field, man, scenario
from tests.window.screens.battle.players_table import F7, NORMAL, Table, on_display, pixels
from tests.window.stage.dungeons import GUARDHOUSE, dungeon, send


def duel(**keys):
    """Zed is behind a wall."""
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (4, 4))]},
        {"name": "Red", "control": "instinct", "figures": [man("Yew", (5, 4)), man("Zed", (14, 4))]},
    ]
    return scenario(sides, field(18, 10), [[(8, 0), (8, 10)]], **keys)


@pytest.fixture
def table(player):
    table = Table()
    table.begin(duel(), referee=True)
    return table


def test_closing_the_players_window_leaves_the_game_and_closing_the_main_one_ends_it(table):
    table.open_window()
    assert table.players.window_is_open and table.seen == {"Ash", "Yew"}
    table.post_in_window(pygame.WINDOWCLOSE)
    assert table.context.running and not table.players.window_is_open
    table.open_window()
    table.press("Players' window")
    table.press("Close the window")
    assert not table.players.window_is_open
    table.post(pygame.WINDOWCLOSE, window=display.main_window())
    assert not table.context.running


def test_its_mouse_and_keys_move_its_own_camera_and_never_reach_the_referee(table):
    table.open_window()
    own, referees = table.in_window.camera, table.battle.camera
    framed, before = own.square, (referees.square, referees.centre, table.ui.pointer, table.playback.revision)
    for key in (pygame.K_SPACE, pygame.K_ESCAPE, F7, pygame.K_F1, pygame.K_EQUALS):
        table.post_in_window(pygame.KEYDOWN, key=key, mod=0)
    table.post_in_window(pygame.MOUSEMOTION, pos=table.pixel("Yew"), rel=(5, 5), buttons=(0, 0, 0))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        table.post_in_window(kind, pos=table.pixel("Yew"), button=1)
    table.post_in_window(pygame.MOUSEWHEEL, x=0, y=1)
    assert before == (referees.square, referees.centre, table.ui.pointer, table.playback.revision)
    assert table.scene is table.battle and own.square > framed
    table.post_in_window(pygame.KEYDOWN, key=pygame.K_w, mod=0)
    assert own.square == framed


def test_it_shows_a_card_in_a_replay_and_in_the_menus_and_follows_a_new_battle(table):
    table.open_window()
    table.play_on()
    battle = pixels(table.window.get_surface())
    table.navigator.show_replay(table.playback.history)
    table.frames()
    card = pixels(table.window.get_surface())
    table.navigator.show_main_menu()
    table.frames()
    assert pixels(table.window.get_surface()) == card != battle
    table.begin(duel())
    assert pixels(table.window.get_surface()) == card  # this battle has no referee
    table.begin(dungeon(), referee=True)
    assert table.seen == {"Hild", "Pip", "Maud"}


def test_it_follows_a_take_back_a_changed_side_and_the_choice_of_party(table):
    table.open_window()
    while table.party.stage.actors["Ash"].hp == 50:
        table.play_on()
    table.host.continue_with(
        table.playback.history.branched_at(table.playback.history.round_starts[0], table.host.match)
    )
    table.wait()
    assert table.party.stage.actors["Ash"].hp == 50
    table.playback.apply_ruling(
        lambda battle: side_rulings.change_side(table.host.match, battle, ["Zed"], "Blue")
    )
    table.wait()
    assert {row.name: row.gauge.text for row in table.in_window.roster.friends}["Zed"] == "50 of 50"
    table.press("Players' window")
    table.press("Red")
    table.frames()
    assert table.seen == {"Ash", "Yew"} and [row.gauge.text for row in table.in_window.roster.foes] == [
        "unhurt"
    ]


def test_without_fog_a_window_that_opens_late_has_the_ground_that_was_explored(player):
    walls, doors = [[[9, 1], [9, 2]], [[9, 3], [9, 4]]], [door([9, 2], [9, 3])]
    explored = []
    for opens_late in (False, True):
        table = Table()
        table.begin(dungeon(walls=walls, doors=doors), referee=True)
        opens_late or table.open_window()
        for to in ((14, 1), (1, 1)):
            send(table, Task.WALK, to=to)
            table.wait()
        opens_late and table.open_window()
        explored.append(table.party.stage.fog.explored)
    assert explored[0] == explored[1] and (10, 1) in explored[0] - table.party.stage.fog.in_sight
    assert (18, 1) not in explored[0]


def test_each_sound_is_played_once(player):
    heard = []
    for has_window in (False, True):
        table = Table()
        table.begin(duel(rules="classic"), speed=NORMAL, referee=True)
        has_window and table.open_window()
        table.sounds.clear()
        table.playback.play_on()
        table.wait()
        heard.append([name for name, *_ in table.sounds if name in ("dice", "hit", "swish", "clash")])
    assert heard[0] == heard[1] and len(heard[0]) > 1


def test_the_window_goes_on_under_a_dialog(player):
    table = Table()
    table.begin(duel(rules="classic"), speed=NORMAL, referee=True)
    table.open_window()
    table.playback.play_on()
    table.frames(2)
    table.key(pygame.K_ESCAPE)
    assert table.party.stage.busy and table.scene is not table.battle
    table.frames(3, seconds=1)
    assert not table.party.stage.busy


def test_the_turned_screen_never_has_a_frame_of_the_referees(table, monkeypatch):
    """The referee's screen is painted in one colour, to be found wherever it shows."""
    colour, shown, draw = (255, 0, 255), [], table.battle.draw

    def flip():
        shown.append(pygame.mask.from_threshold(display.surface(), colour, (1, 1, 1)).count())

    monkeypatch.setattr(table.battle, "draw", lambda *a, **k: (draw(*a, **k), table.ui.screen.fill(colour)))
    monkeypatch.setattr(display, "flip", flip)
    table.key(F7)
    table.play_on()
    table.key(pygame.K_F11, pygame.K_F11)
    table.post(pygame.QUIT)
    assert len(shown) > 5 and not any(shown)
    table.key(F7)
    assert shown[-1]


def test_while_it_is_turned_only_space_reaches_the_battle_and_a_notice_waits(table):
    table.context.settings.reduced_motion = True
    table.press("Turn the screen")
    table.frames()
    picture, revision, selected = on_display(), table.playback.revision, list(table.selection.selected)
    table.ui.notify("Zed is behind the wall.")
    table.key(*"aeimxz", pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_TAB, pygame.K_BACKSPACE)
    table.key(pygame.K_F1, pygame.K_F2, pygame.K_F6, pygame.K_F10)
    table.click("Yew")
    table.press("Turn the screen")
    table.frames(2, seconds=5)
    assert (table.scene, table.playback.revision, table.selection.selected) == (
        table.battle,
        revision,
        selected,
    )
    assert on_display() == picture and table.ui.notice
    table.play_on()
    assert table.view.clock.rolled or table.view.clock.round > 1
    assert table.players.turned_screen.is_turned


def test_a_battle_without_a_referee_cannot_be_turned(player):
    player.begin(duel())
    player.key(F7)
    assert not player.app.players.turned_screen.is_turned


def test_the_party_is_the_side_of_the_heroes_and_not_the_one_in_lairs():
    guardhouse = parse_scenario(GUARDHOUSE, "test", VOCABULARY)
    reversed_sides = replace(guardhouse, forces=guardhouse.forces[::-1])
    both = {"Party": "human", "Garrison": "human"}
    assert party_side(Match(reversed_sides, controls=both, referee=True)).name == "Party"
    assert (
        party_side(Match(guardhouse, controls=both | {"Party": "veteran"}, referee=True)).name == "Garrison"
    )


def asked_for_a_die(table):
    while not isinstance(table.scene, DicePrompt):
        table.frames(seconds=0.1)
    table.frames()
    return table.scene


def test_the_players_type_their_dice_on_the_turned_screen_and_are_not_told_what_they_need(
    player, monkeypatch
):
    table, written = Table(), []
    table.begin(duel(rules="classic"), referee=True, own_dice=("Blue",))
    table.playback.give(Act("Ash", Verb.STRIKE, ("Yew",)))
    draw = text_rendering.draw

    def record(screen, text, *rest):
        written.extend([text] * (screen is display.surface()))
        return draw(screen, text, *rest)

    table.key(F7)
    monkeypatch.setattr(text_rendering, "draw", record)
    table.key(" ")
    for face in ("6", "20", "8"):
        question = asked_for_a_die(table).words.question
        assert ("needs 11" in question) == (face == "20")
        assert table.players.follower.party_dice[1].question == question.replace(", needs 11", "")
        table.type(face)
        table.key(pygame.K_F1)
        table.press("Done")
    table.wait()
    assert "Ash attacks Yew: d20?" in written and not [each for each in written if "needs" in each]
    assert table.party.stage.actors["Yew"].hp == 42 and table.players.turned_screen.is_turned


def test_a_foes_real_dice_wait_until_the_screen_is_turned_back(player):
    table = Table()
    table.begin(duel(), referee=True, own_dice=("Red",))
    table.key(F7)
    table.playback.play_on()
    prompt = asked_for_a_die(table)
    table.type("3")
    table.key(pygame.K_END)
    assert table.scene is prompt and not prompt.form.box.text
    table.key(F7)
    table.type("3")
    assert prompt.form.boxes[0].text == "3"


def test_it_follows_an_undo(table):
    table.open_window()
    table.rule(referee.move, name="Zed", to=(1, 1))
    assert "Zed" in table.seen
    table.key(pygame.K_BACKSPACE)
    table.wait()
    assert "Zed" not in table.party.stage.actors
