"""What the players' view tells the party of its own dice, its turn and its fallen."""

import pygame

from game.battle.orders import Act, Verb
from game.match import referee
from game.window.gui import text_rendering
from tests.support import field, man, scenario
from tests.window.screens.battle.players_table import F7, Table
from tests.window.screens.battle.test_players_window import asked_for_a_die, duel


def to_the_blow():
    table = Table()
    table.begin(duel(rules="classic"), referee=True, own_dice=("Blue",))
    table.playback.give(Act("Ash", Verb.STRIKE, ("Yew",)))
    table.key(" ")
    answer(table, "6")
    return table


def answer(table, face):
    asked_for_a_die(table)
    table.type(face)
    table.key(pygame.K_RETURN)


def test_the_second_window_says_how_the_last_die_went(player, monkeypatch):
    table, written, draw = to_the_blow(), [], text_rendering.draw
    table.players.open_window()

    def record(screen, text, *rest):
        written.extend([text] * (screen is table.window.get_surface()))
        return draw(screen, text, *rest)

    monkeypatch.setattr(text_rendering, "draw", record)
    answer(table, "20")
    asked_for_a_die(table)
    assert {"Ash strikes at Yew: hit", "Ash rolls damage to Yew: d8?"} <= set(written)


def test_a_slip_is_corrected_with_the_screen_still_turned(player):
    table = to_the_blow()
    table.key(F7)
    answer(table, "2")
    table.wait()
    table.post(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_CTRL, unicode="")
    assert asked_for_a_die(table).form.box.text == "2" and table.players.turned_screen.is_turned


def test_esc_opens_no_menu_behind_the_turned_screen(player):
    table = to_the_blow()
    table.key(F7)
    prompt = asked_for_a_die(table)
    table.key(pygame.K_ESCAPE)
    assert table.scene is prompt


def apart(**keys):
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (1, 1), hero=True), man("Elm", (1, 2))]},
        {"name": "Red", "control": "instinct", "figures": [man("Yew", (17, 4))]},
    ]
    table = Table()
    table.begin(scenario(sides, field(18, 10), **keys), referee=True)
    table.open_window()
    return table


def test_under_balanced_it_says_when_the_party_is_to_play(player):
    assert apart(rules="balanced").in_window.track.titles[1] == "Blue to play"


def test_the_roster_says_who_is_dying(player):
    table = apart()
    table.rule(referee.set_hit_points, name="Ash", hp=0)
    table.frames(3, seconds=1)
    assert table.in_window.roster.friends[0].gauge.text == "dying, 0"
