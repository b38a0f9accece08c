"""A group keeps together and in order, and nobody walks on unasked past a foe that has just been sighted."""

import pytest

from game.battle.components import Fate, Question
from game.battle.orders import Go
from game.battle.viewers import view_of
from game.match.setup import Match
from game.rules.mutations import retire
from game.rules.player_paths import with_way
from game.saves.save_and_load import read_save
from game.window.screens.battle.session import BattleSession
from tests.saves.helpers import write_save
from tests.support import door, field, mage, man, scenario
from tests.window.screens.battle.test_paths import begin, order, place, play_round
from tests.window.screens.battle.test_questions import cast

FOG = {"options": {"fog": True}}
# A corridor that turns a corner, and then has a door to a room.
ROOM = [
    "#" * 12,
    "#####......#",
    "#..........#",
    "#.###......#",
    "#.##########",
    "#.##########",
    "#.##########",
]
DOORS = [door((5, 2), (5, 3))]
ORC = man("Orc", (10, 1), move=0, hp=500, build="high-high-low")
FILE = [man("Hild", (1, 3)), man("Maud", (1, 4)), man("Fenn", (1, 5))]


def squares(player, *names):
    return [player.view.figure(name).at for name in names]


def send_file_in(player, rules="revised"):
    begin(player, FILE, [ORC], ROOM, rules, FOG, doors=DOORS)
    player.key("e")
    player.click((9, 2))
    player.play_on()


def test_a_sighting_stops_play_and_one_key_halts_everyone_even_after_a_save(player, tmp_path):
    send_file_in(player)
    asked = "Sighted: Orc.\nIf you play on, Fenn, Hild and Maud will keep moving."
    assert player.battle.prompt.text == asked
    write_save(tmp_path / "seen.tbsave", player.host.history)
    player.navigator.show_main_menu()
    BattleSession(player.context, read_save(tmp_path / "seen.tbsave")).open_saved()
    player.adopt()
    assert player.battle.prompt.text == asked
    player.key("y")
    assert player.playback.takes_orders
    play_round(player)
    assert all(x < 5 for x, _ in squares(player, "Hild", "Maud", "Fenn"))


def test_a_foe_that_is_seen_again_is_asked_about_only_if_it_is_now_on_the_way(player):
    begin(player, [man("Hild", (1, 3), move=3)], [ORC], ROOM, settings=FOG, doors=DOORS)
    order(player, "Hild", (6, 2))
    player.play_on()
    play_round(player)
    assert squares(player, "Hild") == [(6, 2)]
    for orc_at, asked in (((10, 1), Question.DECLARE), ((6, 3), Question.SIGHTED)):
        order(player, "Hild", (1, 6))
        play_round(player)
        place(player, "Orc", orc_at)
        order(player, "Hild", (6, 2))
        player.play_on()
        assert player.playback.decision.question is asked


def test_under_classic_a_move_toward_a_sighted_foe_stops(player):
    send_file_in(player, "classic")
    assert all(x < 5 for x, _ in squares(player, "Hild", "Maud", "Fenn"))
    assert "Hild stops at the sight of Orc." in [each.why for each in player.logged("skipped")]


def test_with_two_players_a_move_toward_a_sighted_foe_stops():
    sides = [{"name": "Blue", "figures": FILE[:1]}, {"name": "Red", "figures": [ORC]}]
    read = scenario([side | {"control": "human"} for side in sides], ROOM, doors=DOORS)
    battle = Match(read, 1, **FOG).start()
    battle.advance()
    battle.give(with_way(view_of(battle, "Blue"), Go("Hild", (9, 2))))
    while battle.clock.round < 2:
        for side in battle.sides:
            battle.ready(side)
        battle.step()
    assert battle.figure("Hild").at == (4, 2)


def test_under_balanced_a_figure_that_sights_a_foe_keeps_its_other_attacks(player):
    hild = man("Hild", (4, 2), build="low-low-high")
    begin(player, [hild], [ORC], ROOM, "balanced", FOG, doors=DOORS)
    order(player, "Hild", (9, 2))
    player.wait()
    assert player.view.board.open_doors == {0}
    assert (squares(player, "Hild"), player.view.clock.playing) == ([(4, 2)], "Hild")
    player.key(" ")
    assert "press Enter to end" in player.ui.notice


def send_group_under_fog(player, name, goal, foes_from):
    """Foes west of the column `foes_from` are removed, so that nothing interrupts the move."""
    player.begin(name, 5, **FOG)
    player.by_rounds()
    battle = player.host.battle
    for foe in battle.foes(battle.figure(player.view.own[0].name))[:]:
        if foe.at[0] < foes_from:
            retire(battle, foe, Fate.FLED)
    player.key("w", "e")
    player.frames(5, 1)
    player.click(goal)
    player.key("y")
    play_round(player)


@pytest.mark.parametrize("goal", [(10, 4), (7, 5)])
def test_nobody_is_left_behind_when_unexplored_squares_turn_out_to_be_rock(player, goal):
    send_group_under_fog(player, "barrow", goal, foes_from=16)
    assert all(abs(f.at[0] - goal[0]) <= 4 and abs(f.at[1] - goal[1]) <= 1 for f in player.view.own)


@pytest.mark.parametrize("goal", [(9, 8), (13, 8), (10, 7), (6, 9), (6, 8)])
def test_a_group_does_not_split_between_two_unexplored_passages(player, goal):
    send_group_under_fog(player, "barrow", goal, foes_from=16)
    rows = [figure.at[1] for figure in player.view.own]
    assert all(y <= 6 for y in rows) or all(y >= 9 for y in rows)  # the north passage, or the south one


def test_a_group_sent_into_solid_rock_does_not_scatter_to_look_for_a_way_in(player):
    send_group_under_fog(player, "warren", (12, 1), foes_from=23)
    columns = [figure.at[0] for figure in player.view.own]
    assert min(columns) > 6 and max(columns) - min(columns) <= 5


def test_a_file_stays_in_order_round_a_corner(player):
    begin(player, FILE, [ORC], ROOM, doors=DOORS)
    player.key("e")
    player.click((3.8, 2))
    play_round(player)
    assert squares(player, "Hild", "Maud", "Fenn") == [(4, 2), (3, 2), (2, 2)]


def test_a_group_attack_leaves_out_a_wizard_who_would_have_to_walk_up(player):
    begin(player, [man("Hild", (2, 3)), mage("Mage", (1, 4), "sleep")], [ORC], field(12, 7))
    player.key("e")
    player.click("Orc")
    assert player.go("Hild") and not player.go("Mage") and not player.act("Mage")
    assert player.ui.notice.startswith("Mage keeps back")
    order(player, "Mage", "Orc")
    assert player.go("Mage").target == "Orc"


def test_a_spell_aimed_out_of_sight_still_warns_of_a_friend_on_its_way_there(player):
    begin(player, [man("Hild", (4, 2)), mage("Mage", (2, 2), "sleep")], [ORC], ROOM, doors=DOORS)
    order(player, "Hild", (8, 2))
    cast(player, "sleep", (9, 2))
    assert "out of sight" in player.question and "Hild's path enters the area" in player.question


@pytest.mark.parametrize(("odo_at", "joins"), [((8, 5), True), ((0, 6), False)])
def test_one_who_always_takes_the_nearest_joins_a_fight_close_by(player, odo_at, joins):
    red = [man("Imp", (5, 1), move=0), man("Orc", (7, 5), move=0, hp=500)]
    begin(player, [man("Hild", (4, 1), hp=500), man("Odo", odo_at, hp=500)], red, field(12, 7))
    order(player, "Hild", "Imp")
    retire(player.host.battle, player.host.battle.figure("Imp"), Fate.FLED)
    while player.playback.decision.question is not Question.GONE:
        player.play_on()
    player.press("Always do that")
    player.wait()
    assert player.view.clock.round == 2
    assert (player.go("Hild") and player.go("Hild").target) == ("Orc" if joins else None)
    assert ("Hild" in player.battle.prompt.text) != joins


def test_a_door_is_opened_by_the_one_who_was_sent_to_open_it(player):
    begin(player, [man("Hild", (3, 2)), man("Orrin", (4, 2))], [ORC], ROOM, doors=DOORS)
    order(player, "Orrin", (4.5, 2))
    order(player, "Hild", (7, 2))
    play_round(player)
    assert [each.who for each in player.logged("door")] == ["Orrin"]
