"""A figure goes the way that its player meant."""

import pygame
import pytest

from game.battle.orders import Verb
from game.board.geometry import distance
from game.content.catalogue.catalogue import default_catalogue
from game.rules.mutations import add_condition
from tests.support import IN_SEGMENTS, door, field, man, scenario, unit

RULES = [*IN_SEGMENTS, "balanced"]
# A corridor to a hall, and a long way round to the same hall through a crypt.
TOMB = [
    "##############",
    "#.......#####.",
    "#.##....######",
    "#.###.########",
    "#.###.########",
    "#.###.########",
    "#.......######",
    "#.##....######",
    "##############",
]
HALL_DOOR = door((4, 1), (4, 2))
AWAY = man("Away", (13, 1), move=0)


def begin(player, blue, red, rows, rules="revised", settings=(), **keys):
    sides = [{"name": "Blue", "figures": blue}, {"name": "Red", "figures": red}]
    player.begin(scenario(sides, rows, rules=rules, **keys), **dict(settings))
    if not player.host.curtained:
        player.by_rounds()


def order(player, who, place):
    player.click(player.view.figure(who).at)
    player.click(place)


def play_round(player):
    round = player.view.clock.round
    while player.view.clock.round == round and not player.playback.over:
        if player.view.rules.by_turns and player.playback.decision:
            player.key(pygame.K_RETURN)
            player.wait()
        else:
            player.play_on()


def trodden(player, who):
    return [square for each in player.logged("move") if each.who == who for square in each.path]


def place(player, name, square):
    """Stands in for a move that a foe might make."""
    battle = player.host.battle
    battle.move_figure(battle.figure(name), square)


@pytest.mark.parametrize("rules", RULES)
def test_a_path_goes_past_a_friend_who_stands_at_a_shut_door(player, rules):
    begin(player, [man("Hild", (2, 1)), man("Orrin", (3, 1))], [AWAY], TOMB, rules, doors=[HALL_DOOR])
    order(player, "Hild", (4.2, 1))
    assert not player.question
    player.wait()
    play_round(player)
    assert trodden(player, "Hild") == [(3, 1), (4, 1)]


def test_the_preview_of_a_door_opened_past_friends_gives_the_true_segment(player):
    blue = [man("Hild", (1, 1), move=3), man("Maud", (2, 1)), man("Orrin", (3, 1))]
    begin(player, blue, [AWAY], TOMB, doors=[HALL_DOOR])
    order(player, "Hild", (5, 1))
    steps = player.selection.current_orders(player.view.figure("Hild")).steps
    play_round(player)
    # One segment for the door, and four for 20 ft at 6 ft each.
    assert steps[-1].segment == player.logged("move")[-1].segment == 5


@pytest.mark.parametrize("rules", RULES)
def test_a_click_on_a_door_that_a_friend_stands_at_opens_it_from_this_side(player, rules):
    begin(player, [man("Hild", (2, 1)), man("Orrin", (3, 1))], [AWAY], TOMB, rules, doors=[HALL_DOOR])
    order(player, "Hild", (3.5, 1))
    player.wait()
    play_round(player)
    assert player.view.board.open_doors == {0}
    assert all(y == 1 for _, y in trodden(player, "Hild"))


@pytest.mark.parametrize("rules", RULES)
def test_a_long_detour_is_shown_and_asked_about(player, rules):
    begin(player, [man("Hild", (1, 1))], [man("Orc", (3, 1), move=0, build="high-high-low")], TOMB, rules)
    while not player.playback.decision:
        player.wait()
    order(player, "Hild", (6, 1))
    assert player.question == "Hild's way is a long detour: 72.5 ft, to a place 25 ft off."
    assert player.selection.questioned[0].steps and not player.go("Hild")
    player.key(pygame.K_ESCAPE)
    assert not player.question and not player.go("Hild") and player.scene is player.battle
    player.click((6, 1))
    player.key("y")
    player.wait()
    play_round(player)
    assert (1, 4) in trodden(player, "Hild")


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_move_that_is_blocked_later_stops_and_takes_no_way_round(player, rules):
    begin(player, [man("Hild", (1, 1))], [man("Orc", (7, 2), move=0)], TOMB, rules)
    order(player, "Hild", (6, 1))
    place(player, "Orc", (3, 1))
    play_round(player)
    assert trodden(player, "Hild") == [(2, 1)] and not player.go("Hild")
    assert "way is blocked" in player.logged("skipped")[0].why


def test_a_move_still_steps_round_a_foe_in_the_open(player):
    begin(player, [man("Hild", (1, 4))], [man("Orc", (15, 8), move=0)], field(16, 9))
    order(player, "Hild", (9, 4))
    place(player, "Orc", (5, 4))
    play_round(player)
    assert player.view.figure("Hild").at == (9, 4)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_an_attacker_queues_behind_a_friend_round_after_round(player, rules):
    blue = [man("Hild", (1, 1)), man("Orrin", (2, 1))]
    begin(player, blue, [man("Orc", (3, 1), move=0, hp=500)], TOMB, rules)
    order(player, "Hild", "Orc")
    assert not player.question
    play_round(player)
    player.host.battle.movement(player.view.figure("Hild")).go = None  # so that the rules must repeat it
    play_round(player)
    play_round(player)
    assert player.act("Hild").targets == ("Orc",) and trodden(player, "Hild") == []


@pytest.mark.parametrize("rules", RULES)
def test_a_path_past_a_lair_is_asked_about_but_not_one_up_to_it(player, rules):
    rows = ["#" * 14, "." * 14, "######.#######", "######.#######", "#" * 14]
    begin(player, [man("Hild", (0, 1))], [unit("skeleton", "Bones", (6, 3), lair=True)], rows, rules)
    order(player, "Hild", (12, 1))
    assert player.question == "Hild's way passes the lair of Bones."
    player.click((6, 1))
    assert not player.question


def test_a_path_past_a_sleeper_is_asked_about(player):
    red = [man("Orc", (5, 4), move=0), man("Far", (15, 8), move=0)]
    begin(player, [man("Hild", (0, 4))], red, field(16, 9))
    battle = player.host.battle
    add_condition(battle, battle.figure("Orc"), default_catalogue().conditions["asleep"], 9)
    order(player, "Hild", (10, 4))
    assert player.question == "Hild's way passes Orc, lying helpless."


def test_a_path_past_a_foe_that_was_last_seen_is_asked_about(player):
    rows = ["#" * 14, "." * 14, "." + "#" * 13, "." + "#" * 13, "#" * 14]
    rows[0] = "######.#######"
    fog = {"options": {"fog": True}}
    begin(player, [man("Hild", (5, 1))], [man("Orc", (6, 0), move=0)], rows, settings=fog)
    order(player, "Hild", (0, 3))
    play_round(player)
    player.click((12, 1))
    assert player.question == "Hild's way passes where you last saw Orc."


@pytest.mark.parametrize("rules", RULES)
def test_under_fog_a_known_door_comes_before_unexplored_ground(player, rules):
    # The wall ends out of sight, so as far as the side knows, one could walk round its end.
    rows = [".........", ".........", ".........", "..#......", "..#......", "..#......"]
    walls, doors, fog = [((4, 0), (4, 6))], [door((4, 1), (4, 2))], {"options": {"fog": True}}
    begin(
        player,
        [man("Hild", (1, 3))],
        [man("Orc", (8, 5), move=0)],
        rows,
        rules,
        fog,
        walls=walls,
        doors=doors,
    )
    player.hover((6, 5))
    way = player.selection.previews(player.battle.input.mouse_target(), False)[0].intent.go.way
    assert (3, 1) in way and (4, 1) in way


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_group_takes_one_way_at_one_pace(player, rules):
    # Alone, each would go by the side of the rock that is nearer to it.
    rock = [(x, y) for x in range(5, 10) for y in range(2, 7)]
    blue = [man("Ash", (1, 3), move=6), man("Elm", (1, 4), move=12), man("Oak", (1, 5), move=12)]
    begin(player, blue, [man("Far", (19, 0), move=0)], field(20, 9, rock=rock), rules)
    player.key("e")
    player.click((13, 4))
    play_round(player)
    play_round(player)
    sides = {next(y for x, y in trodden(player, name) if x == 7) < 4 for name in ("Ash", "Elm", "Oak")}
    assert len(sides) == 1
    arrivals = {each.who: 10 * each.round + each.segment for each in player.logged("move")}
    assert arrivals["Elm"] >= arrivals["Ash"] - 1  # at its own pace it would take half the time
    assert [player.view.figure(name).at for name in ("Ash", "Elm", "Oak")] == [(13, 3), (13, 4), (13, 5)]


def test_a_group_ends_on_one_side_of_a_wall_and_its_open_door(player):
    blue = [man(name, (x, 4)) for x, name in enumerate(("Ash", "Elm", "Oak", "Yew", "Fir"))]
    walls, doors = [((8, 0), (8, 9))], [door((8, 4), (8, 5), is_open=True)]
    begin(player, blue, [man("Far", (19, 0), move=0)], field(20, 9), walls=walls, doors=doors)
    player.key("e")
    player.click((8.2, 4))
    squares = {player.go(each["name"]).to for each in blue}
    assert len(squares) == 5 and all(x >= 8 and distance((x, y), (8, 4)) <= 10 for x, y in squares)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
@pytest.mark.parametrize(("weapons", "keys"), [(("spear",), ""), (("long sword", "spear"), "a")])
def test_a_spear_strikes_over_a_friend_from_where_it_stands(player, rules, weapons, keys):
    blue = [man("Orrin", (3, 4), *weapons), man("Hild", (4, 4))]
    begin(player, blue, [man("Orc", (5, 4), move=0, hp=500)], field(12, 9), rules)
    player.click((3, 4))
    player.key(*keys)
    player.click("Orc")
    play_round(player)
    play_round(player)
    blows = [(each.round, each.weapon) for each in player.logged("attack") if each.who == "Orrin"]
    assert blows == [(1, "spear"), (2, "spear")] and trodden(player, "Orrin") == []


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_spear_that_was_closing_stays_once_its_foe_has_come_to_the_front_rank(player, rules):
    blue = [man("Orrin", (3, 4), "spear"), man("Hild", (4, 4))]
    begin(player, blue, [man("Orc", (10, 4), move=0, hp=500)], field(12, 9), rules)
    order(player, "Orrin", "Orc")
    place(player, "Orc", (5, 4))
    play_round(player)
    assert not player.go("Orrin") and player.act("Orrin").verb is Verb.STRIKE
    play_round(player)
    assert trodden(player, "Orrin") == []
    assert any(each.who == "Orrin" for each in player.logged("attack"))


def test_a_swordsman_who_can_get_only_to_the_second_rank_takes_out_his_spear(player):
    blue = [man("Orrin", (1, 2), "long sword", "spear"), man("Hild", (2, 1))]
    begin(player, blue, [man("Orc", (3, 1), move=0, hp=500)], TOMB)
    order(player, "Orrin", "Orc")
    assert not player.question
    assert (player.act("Orrin").using, player.go("Orrin").way[-1]) == ("spear", (1, 1))


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_repeated_attack_takes_out_a_spear_to_reach_over_a_friend(player, rules):
    blue = [man("Orrin", (3, 4), "long sword", "spear"), man("Hild", (0, 0))]
    begin(player, blue, [man("Orc", (5, 4), move=0, hp=500)], field(12, 9), rules)
    order(player, "Orrin", "Orc")
    assert player.act("Orrin").using == "long sword"
    place(player, "Hild", (4, 4))
    play_round(player)
    assert (player.act("Orrin").using, player.go("Orrin"), trodden(player, "Orrin")) == ("spear", None, [])


def test_unexplored_ground_in_place_of_a_known_way_that_a_foe_holds_is_asked_about(player):
    # The side has seen both ends of the lower corridor, and not its middle.
    rows = ["." * 9, ".#######.", ".#######.", "." * 9]
    blue, fog = [man("Hild", (0, 0)), man("Maud", (8, 0))], {"options": {"fog": True}}
    begin(player, blue, [man("Orc", (4, 0), move=0)], rows, settings=fog)
    order(player, "Hild", (8, 2))
    assert "Hild's way crosses unexplored ground, in place of a way that you know." in player.question


def test_a_figure_that_shuns_water_is_not_sent_into_it_unwarned(player):
    blue = [unit("fire elemental", "Flame", (0, 1), span=1)]
    begin(player, blue, [man("Away", (7, 1), move=0)], [".~......"] * 3)
    player.click("Flame")
    assert "Flame will not enter water." in player.hover((1, 1))
