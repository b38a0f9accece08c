"""Walls, clouds, light, doors and teleporting."""

from dataclasses import replace
from itertools import product

import pytest

from game.battle.components import Fate
from game.battle.orders import Go, Refused
from game.battle.viewers import view_of
from game.board import areas
from game.board.barriers import with_barriers
from game.board.connections import Connections
from game.board.geometry import DIRECTIONS
from game.board.line_of_sight import in_sight
from game.rules import mutations
from game.rules.magic.zones import LULL
from game.rules.reach import sees
from game.rules.rising import rise
from tests.battle.restoring import through_json
from tests.rules.magic.helpers import FAR, after, cleric, damage, under
from tests.support import (
    IN_SEGMENTS,
    Game,
    board,
    cast,
    charge,
    door,
    field,
    mage,
    man,
    move,
    rolls,
    shoot,
    unit,
)

HALL = field(30, 7)
NINTH = {"level": 9}
DOOR = {"walls": [[(10, 0), (10, 12)]], "doors": [door((10, 5), (10, 6), True)]}


def column(x, first, last):
    return [(x, y) for y in range(first, last + 1)]


def squares(game):
    return sorted(game.battle.zones[0].squares)


def test_a_wall_lies_across_the_line_of_aim_and_grows_with_the_level():
    assert squares(after("wall of ice", to=(9, 5), own={"level": 3})) == column(9, 3, 8)
    fog = after("wall of fog", to=(9, 5), own={"level": 1})
    assert squares(fog) == list(product(range(9, 13), range(4, 8)))


@pytest.mark.parametrize("heading", DIRECTIONS)
def test_nothing_slips_through_a_wall_at_any_angle(heading):
    ground, (dx, dy) = board(rows=field(9, 9)), heading
    near, far = (4 - 2 * dx, 4 - 2 * dy), (4 + 3 * dx, 4 + 3 * dy)
    walled = with_barriers(ground, frozenset(areas.wall(ground, near, (4, 4), 120, 0)), frozenset())
    assert not Connections(walled).connected(near, far) and not in_sight(walled, near, far)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
@pytest.mark.parametrize("spell", ["wall of ice", "wall of force"])
def test_a_solid_wall_stops_steps_shots_and_spells(spell, rules):
    red = [man("A", (14, 5), "long bow"), mage("W", (14, 3), "magic missile"), man("B", (14, 1))]
    game = after(spell, to=(9, 5), red=red, rows=HALL, own=NINTH, rules=rules)
    game.battle = game.match.resume(through_json(game.battle.snapshot()))
    game.play(shoot("A", "M"), cast("W", "magic missile", "M"))
    assert not game.log("attack") and not game.log("damage")
    assert "no way" in game.view("Red").refusal(move("B", 2, 1))


@pytest.mark.parametrize(("spell", "seen"), [("wall of ice", False), ("wall of force", True)])
def test_under_fog_only_a_clear_wall_is_seen_through(spell, seen):
    game = after(spell, to=(9, 5), red=[man("A", (10, 5))], rows=HALL, own=NINTH, options={"fog": True})
    view = view_of(game.battle, "Blue")
    assert (game["A"] in view.figures) == seen and view.board.solid((9, 5))


def test_a_team_knows_nothing_of_a_wall_that_it_has_not_seen():
    rows = field(rock=column(20, 0, 11))
    game = after("wall of fire", to=(9, 5), red=[man("A", (25, 5))], rows=rows, options={"fog": True})
    view = view_of(game.battle, "Red")
    assert not view.zones and not [each for each in view.events()[0] if each.name in ("zone", "cast")]


def test_ice_breaks_on_whoever_is_beneath_it_and_leaves_a_gap():
    game = after("wall of ice", to=(9, 5), red=[man("A", (9, 4))], dice={"M": {"damage": [3, 4, 10]}})
    assert damage(game) == [("A", 17)] and (9, 4) not in squares(game)


@pytest.mark.parametrize(
    ("wall", "spell", "ends"),
    [
        ("wall of ice", "dispel magic", True),
        ("wall of ice", "fireball", True),
        ("wall of force", "dispel magic", False),
        ("wall of force", "fireball", False),
    ],
)
def test_what_ends_a_wall(wall, spell, ends):
    game = Game([mage("M", (9, 5), wall, spell)], [FAR])
    game.play(cast("M", wall, to=(15, 5))).play(cast("M", spell, to=(14, 5)))
    assert game.battle.board.solid((15, 5)) != ends


def test_a_wall_that_keeps_the_sides_apart_is_waited_out():
    game = after("wall of force", to=(9, 5), rows=HALL)
    game.battle.rules.ends_stalemates = True
    while game.battle.zones and not game.battle.over:
        game.play()
    assert [(each.round, each.waited) for each in game.log("zone gone")] == [(1 + LULL, True)]
    assert not game.battle.over


@pytest.mark.parametrize("rules", IN_SEGMENTS)
@pytest.mark.parametrize(("kind", "amount"), [("magic-user", 2 * 3 + 9), ("druid", 4 * 3 + 9)])
def test_crossing_a_wall_of_fire_burns_once(kind, amount, rules):
    caster = unit(kind, "M", (5, 5), level=9, spells=["wall of fire"])
    game = Game([caster], [man("A", (14, 5))], {"M": rolls(1, damage=[3] * 4)}, rows=HALL, rules=rules)
    game.play(cast("M", "wall of fire", to=(9, 5))).play().play(move("A", 7, 1)).play()
    assert damage(game) == [("A", amount)]


def test_a_path_goes_round_a_wall_that_harms():
    game = after("wall of fire", to=(9, 5), red=[man("A", (14, 5))], own={"level": 2})
    assert game.play(move("A", 7, 5))["A"].at == (7, 5) and not damage(game)


def test_blades_spare_the_middle_of_their_ring_and_cut_whoever_leaves_it():
    dice = {"M": {"damage": [2] * 8}}
    game = after("blade barrier", to=(10, 5), red=[man("A", (10, 5))], caster=cleric, dice=dice)
    assert not damage(game)
    assert damage(game.play(move("A", 16, 5))) == [("A", 16)]


def test_a_thicket_lets_a_man_go_ten_feet_in_a_turn():
    game = after("plant growth", to=(9, 5), red=[man("A", (10, 5))])
    assert 100 * game.battle.rules.pace(game["A"]) == pytest.approx(10, abs=0.5)


def test_a_glyph_strikes_the_first_foe_and_no_friend():
    corridor = field(30, 7, rock=[(x, y) for x in range(4, 12) for y in (4, 6)])
    sides = {"red": [man("A", (9, 5))], "blue": [man("F", (4, 5))], "dice": {"A": {"save": [1]}}}
    game = after("glyph of warding", to=(6, 5), caster=cleric, rows=corridor, **sides).play()
    assert not damage(game.play(move("F", 6, 5)).play(move("F", 4, 5)))
    assert damage(game.play(move("A", 6, 5))) == [("A", 2 * 5)] and not game.battle.zones


@pytest.mark.parametrize(("runs", "conditions"), [(False, ["tripped"]), (True, ["tripped", "stunned"])])
def test_a_vine_trips_a_walker_and_stuns_a_runner(runs, conditions):
    corridor = field(30, 7, rock=[(x, y) for x in range(4, 14) for y in (4, 6)])
    dice = {"A": {"save": [14]}, "M": {"damage": [4]}}
    game = after("trip", to=(7, 5), red=[man("A", (12, 5))], rows=corridor, dice=dice)
    game.give(charge("A", "M") if runs else move("A", 6, 5)).before(9)
    assert game.log("save", "A")[0].needed == 19 - 4 and under(game, "A") == conditions
    assert game["A"].at == (7, 5) and damage(game) == [("A", 4)] * runs


def test_cloudkill_kills_by_hit_dice_and_drifts_ten_feet_a_round():
    kinds = {"orc": 2, "ogre": 4, "minotaur": 6, "skeleton": 8}
    red = [unit(kind, kind, (7, y), span=1) for kind, y in kinds.items()] + [man("A", (12, 5))]
    game = after("cloudkill", to=(7, 5), red=red, dice={"ogre": {"save": [20]}})
    assert [each.who for each in game.log("down")] == ["orc", "A"]
    assert [(each.who, each.needed) for each in game.log("save")] == [("ogre", 11 + 4)]
    assert {x for x, _ in squares(game)} == {9, 10, 11, 12}


def test_a_plague_stings_each_round_and_scatters_the_weak():
    red = [unit("orc", "O", (24, 5), hp=8), unit("ogre", "G", (24, 8), hp=20)]
    game = Game([unit("druid", "M", (5, 5), level=9, spells=["insect plague"])], red, {"M": rolls(1)})
    game.play(cast("M", "insect plague", to=(24, 5))).play()
    assert game["G"].health.hp == 18 and [each.who for each in game.log("nerve")] == ["O"]


def test_hail_allows_no_save():
    game = after("ice storm", to=(12, 5), red=[man("A", (12, 5))], dice={"M": {"damage": [4] * 3}}).play()
    assert damage(game) == [("A", 3 * 4)] and not game.log("save")


@pytest.mark.parametrize(
    ("spell", "to"),
    [
        ("wall of fog", 9),
        ("fog cloud", 7),
        ("obscurement", 5),
        ("darkness 15 ft radius", 10),
        ("sleet storm", 15),
    ],
)
def test_a_mist_hides_what_is_behind_it(spell, to):
    game = after(spell, to=(to, 5), red=[man("A", (25, 5))])
    assert not sees(game.battle, game["A"], game["M"])


@pytest.mark.parametrize(
    ("kind", "radius", "rounds"), [("cleric", 20, (6 + 5) * 5), ("illusionist", 15, 2 + 3 + 5)]
)
def test_each_class_has_its_own_darkness(kind, radius, rounds):
    game = Game([unit(kind, "M", (5, 5), level=5, spells=["darkness"] * 2)], [FAR], {"M": {"effect": [2, 3]}})
    (zone,) = game.play(cast("M", "darkness", to=(15, 5))).battle.zones
    assert (5 * (max(zone.squares)[0] - 15), zone.until) == (radius, rounds)
    assert len(game.battle.spells(game["M"])) == (1 + (kind == "cleric"))  # a cleric can also turn undead


def test_pyrotechnics_needs_a_fire():
    for light, conditions in ((0, []), (30, ["blinded"])):
        assert (
            under(after("pyrotechnics", to=(25, 5), red=[man("A", (25, 5), light=light)]), "A") == conditions
        )


@pytest.mark.parametrize(("save", "conditions"), [(18, ["blinded"]), (19, [])])
def test_light_on_the_eyes_blinds_unless_the_foe_saves(save, conditions):
    game = after("light", "A", red=[man("A", (15, 5))], dice={"A": {"save": [save]}})
    assert under(game, "A") == conditions and game.battle.zones[0].until == (6 + 5) * 10


def test_light_shows_a_foe_on_a_dark_map():
    game = Game([mage("M", (5, 5), "light")], [man("A", (15, 5))], options={"fog": True})
    game.battle = replace(game.match, scenario=replace(game.match.scenario, dark=True)).start()
    game.battle.advance()
    assert not view_of(game.battle, "Blue").foes(game["M"])
    game.play(cast("M", "light", to=(13, 5)))
    assert view_of(game.battle, "Blue").foes(game["M"]) == [game["A"]]


@pytest.mark.parametrize("order", [1, -1])
def test_light_and_darkness_end_each_other(order):
    spells = ("light", "darkness 15 ft radius")[::order]
    game = Game([mage("M", (5, 5), *spells)], [FAR])
    assert not game.play(cast("M", spells[0], to=(12, 5))).play(cast("M", spells[1], to=(12, 7))).battle.zones


@pytest.mark.parametrize(
    ("kind", "level", "opens"), [("fighter", 9, 0), ("magic-user", 8, 0), ("magic-user", 9, 1)]
)
def test_a_held_door_yields_only_to_a_caster_four_levels_higher(kind, level, opens):
    game = after("hold portal", to=(9, 5), red=[unit(kind, "A", (12, 5), level=level)], **DOOR)
    assert not game.battle.board.open_doors and "no way" in game.view("Red").refusal(move("A", 7, 5))
    if opens:
        assert game.play(Go("A", door=0)).battle.board.open_doors and not game.battle.zones
    else:
        with pytest.raises(Refused, match="holds that door"):
            game.give(Go("A", door=0))


def test_knock_opens_a_held_door():
    game = after("hold portal", to=(9, 5), red=[mage("W", (15, 5), "knock", level=3)], **DOOR)
    assert game.play(cast("W", "knock", to=(10, 5))).battle.board.open_doors and not game.battle.zones


def test_dimension_door_goes_through_rock_and_foes_do_not_learn_where():
    rows = field(rock=column(10, 0, 11))
    game = Game([mage("M", (5, 5), "dimension door")], [man("A", (1, 1))], rows=rows, options={"fog": True})
    game.play(cast("M", "dimension door", to=(20, 5)))
    view = view_of(game.battle, "Red")
    assert game["M"].at == (20, 5) and [each.at for each in view.fog_info.last_seen] in ([], [(5, 5)])
    assert "(20, 5)" not in repr(view.events())


def test_nobody_rises_inside_a_wall():
    game = Game([mage("M", (3, 5), "wall of ice", **NINTH)], [man("A", (9, 5)), FAR])
    mutations.retire(game.battle, game["A"], Fate.DOWN)
    game.play(cast("M", "wall of ice", to=(9, 5)))
    assert game.battle.board.solid((9, 5))
    assert rise(game.battle, game["A"], 1) and not game.battle.board.solid(game["A"].at)
