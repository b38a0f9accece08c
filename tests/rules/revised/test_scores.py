"""The round and its ten segments: scores, holding, changing one's mind, and shots."""

from dataclasses import replace

import pytest

from game.battle.components import Phase
from game.battle.orders import Delegate, Forfeit, Hold, Refused
from game.content.notation import Roll
from tests.support import Game, cast, fighter, mage, man, move, rolls, shoot, strike, unit

A, Z = man("A", (5, 5), "long sword", "dagger", "pike"), man("Z", (6, 5))
SPEEDS = {
    1: ["fist", "dagger", "dart"],
    2: ["short sword", "club", "hand axe", "hammer", "scimitar", "staff"],
    3: ["long sword", "broadsword", "battle axe", "sling", "bastard sword", "horseman's mace"],
    4: ["light crossbow", "long bow", "short bow", "footman's mace", "morning star", "spear", "glaive"],
    5: ["heavy crossbow", "halberd", "two-handed sword"],
    7: ["pike"],
}


def test_a_round_is_declared_rolled_played_in_ten_segments_and_ended_by_morale():
    game, seen = Game([A], [Z]), []
    game.until(lambda clock: seen.append((clock.phase, clock.segment)) or clock.round == 2)
    segments = [(phase, i) for i in range(1, 11) for phase in (Phase.PLAN, Phase.MOVE, Phase.ACT)]
    assert seen == [(Phase.ROLL, 0), *segments, (Phase.MORALE, 0), (Phase.ROUND_START, 0)]


def test_a_figure_has_one_telling_blow_a_round():
    game = Game([A], [Z], {"A": rolls(1)}).give(strike("A", "Z")).before(5)
    with pytest.raises(Refused, match="already acted"):
        game.give(strike("A", "Z"))
    assert game.play().when("attack", "A") == [4]


@pytest.mark.parametrize(("speed", "weapons"), SPEEDS.items())
def test_weapon_speeds(speed, weapons):
    game = Game([man("A", (5, 5), *weapons)], [Z])
    carried = game["A"].profile.weapons[: len(weapons) - ("fist" in weapons)]
    assert {game.battle.rules.speed(game["A"], each) for each in carried} == {speed}


@pytest.mark.parametrize(
    ("weapon", "dex", "segment"),
    [
        ("long sword", 10, 5),
        ("long sword +1", 10, 4),
        ("long sword +1", 16, 3),
        ("long sword +3", 18, 2),
        ("long sword", 3, 5),
        ("fist", 10, 3),
    ],
)
def test_a_score_is_the_die_and_the_speed_which_magic_and_dexterity_lessen(weapon, dex, segment):
    game = Game([man("A", (5, 5), weapon, dex=dex)], [Z], {"A": rolls(2)})
    assert game.play(strike("A", "Z")).when("attack") == [segment]


@pytest.mark.parametrize(
    ("spell", "dex", "segment"), [("fireball", 10, 5), ("fireball", 17, 3), ("sleep", 18, 2)]
)
def test_a_spells_score_is_the_die_and_the_casting_time(spell, dex, segment):
    game = Game([mage("M", (20, 5), spell, dex=dex)], [Z], {"M": rolls(2)})
    assert game.play(cast("M", spell, "Z")).when("cast") == [segment]


def test_a_score_above_10_lands_in_segment_10():
    assert Game([A], [Z], {"A": rolls(6)}).play(strike("A", "Z", using="pike")).when("attack") == [10]


def with_long_spell(time, dice=None, at=(0, 0)):
    game = Game([mage("M", at, "shield")], [Z], dice)
    spells = game.battle.spells(game["M"])
    spells[0] = replace(spells[0], time=time)
    return game


@pytest.mark.parametrize(("time", "round"), [(10, 1), (20, 2), (25, 3)])
def test_a_spell_of_a_round_or_more_completes_in_segment_10_of_its_last_round(time, round):
    game = with_long_spell(time).play(cast("M", "shield")).play().play()
    assert [(each.round, each.segment) for each in game.log("cast")] == [(round, 10)]


def test_a_long_spell_is_spoiled_in_any_of_its_rounds():
    game = (
        with_long_spell(20, {"Z": rolls(1, 1, hit=[1, 20])}, (5, 5))
        .play(cast("M", "shield"), strike("Z", "M"))
        .play()
    )
    assert [each.round for each in game.log("spoiled")] == [2] and not game.log("cast")


def test_a_caster_can_give_up_a_long_spell_and_then_be_handed_to_the_ai():
    game = with_long_spell(30, at=(5, 5)).play(cast("M", "shield"))
    game.play(strike("M", "Z"), Delegate("M"))
    assert not game["M"].status.casting and not game.log("cast")


def test_a_long_spell_cannot_be_begun_in_the_middle_of_a_round():
    with pytest.raises(Refused, match="whole rounds"):
        with_long_spell(10).before(8).give(cast("M", "shield"))


@pytest.mark.parametrize(("weapon", "shots"), [("long bow", 2), ("dart", 3), ("sling", 1)])
def test_all_of_a_weapons_shots_fly_in_one_segment(weapon, shots):
    when = Game([man("A", (0, 5), weapon)], [Z]).play(shoot("A", "Z")).when("attack")
    assert when == when[:1] * shots


def test_all_natural_attacks_come_in_one_segment():
    game = Game([unit("wolf", "W", (5, 5))], [Z], {"W": rolls(3, hit=[20] * 3)})
    wolf = game["W"]
    wolf.gear.in_hand = replace(wolf.gear.in_hand, routine=(Roll(1, 3), Roll(1, 8)))
    wolf.profile = replace(wolf.profile, weapons=(wolf.gear.in_hand,))
    assert game.view().refusal(strike("W", "Z", spread=(4, 6)))
    game.play(strike("W", "Z"))
    assert [(each.segment, each.sides) for each in game.log("damage")] == [(4, 4), (4, 3), (4, 8)]


def test_a_shooter_must_stand_still_for_its_weapons_speed_to_reload():
    game = Game([man("A", (0, 0), "light crossbow", move=5)], [man("Z", (9, 11))], {"A": rolls(6, 1)})
    game.play(shoot("A", "Z")).play(move("A", 6, 0))
    assert game.when("attack") == [10, 3 + 4 + 1]  # three segments' walk, and four standing


def test_a_heavy_crossbow_shoots_every_other_round():
    game = Game([man("A", (0, 5), "heavy crossbow")], [Z]).play(shoot("A", "Z")).play().play()
    assert [each.round for each in game.log("attack")] == [1, 3]


@pytest.mark.parametrize(
    ("spread", "segments"), [((), [5, 5, 5]), ((6, 9), [6, 9, 9]), ((1, 2, 10), [5, 5, 10])]
)
def test_a_fighters_blows_fall_together_or_are_spread_from_its_score_on(spread, segments):
    game = Game([fighter("A", (5, 5), 3)], [Z], {"A": rolls(2)})
    assert game.play(strike("A", "Z", spread=spread)).when("attack") == segments


@pytest.mark.parametrize(("roll", "inverse"), [(3, 17), (14, 6)])
@pytest.mark.parametrize("unlucky", "BY")
def test_a_miss_strays_to_friend_or_foe_in_the_targets_range_with_20_minus_the_die(roll, inverse, unlucky):
    blue, red = [man("A", (0, 5), "sling"), man("B", (5, 5))], [Z | {"ac": 2}, man("Y", (8, 7))]
    game = Game(blue, red, {"A": rolls(hit=roll, pick=unlucky)}).play(shoot("A", "Z"))
    assert [(each.target, each.kind, each.roll) for each in game.log("attack")] == [
        ("Z", "missile", roll),
        (unlucky, "stray", inverse),
    ]


def test_a_stray_has_the_shooters_bonuses():
    game = Game([man("A", (0, 5), "sling +1", dex=17), man("B", (5, 5))], [Z], {"A": rolls(hit=1)})
    assert game.play(shoot("A", "Z")).log("attack", kind="stray")[0].needed == 11 - 1 - 2


def test_a_shot_does_not_stray_to_the_shooter_or_beyond_melee_range_or_when_it_hits():
    game = Game([man("A", (4, 5), "sling"), man("B", (9, 5))], [Z], {"A": rolls(hit=[1, 20])}, (5, 5))
    game.play(shoot("A", "Z")).play(move("B", 7, 5))
    assert [each.kind for each in game.log("attack", "A")] == ["missile", "missile"]


@pytest.mark.parametrize(("at", "shots"), [((5, 5), 0), ((4, 5), 1)])
def test_base_contact_stops_a_shot_but_melee_range_does_not(at, shots):
    assert len(Game([man("A", at, "sling")], [Z]).play(shoot("A", "Z")).log("attack")) == shots


def test_one_whose_target_is_out_of_range_holds_and_acts_as_soon_as_it_is_in_range():
    game = Game([A], [man("Z", (29, 5))], {"A": rolls(1)}).play(strike("A", "Z"), move("A", 28, 5))
    assert game.when("attack") == [6] == game.when("move")[-1:]  # 110 ft, and a segment stood still


def test_an_action_that_never_comes_in_range_is_lost():
    game = Game([A], [man("Z", (29, 5))]).play(strike("A", "Z"))
    assert not game.log("attack")


def test_anyone_may_hold_until_a_later_segment_but_not_an_earlier_one():
    game = Game([A], [Z], {"A": rolls(1)}).give(strike("A", "Z")).before(3)
    assert game.view().refusal(Hold("A", 2))
    assert game.play(Hold("A", 8)).when("attack") == [8]


def test_a_hold_until_further_orders_ends_with_the_next_order():
    game = Game([A], [Z], {"A": rolls(1)}).give(strike("A", "Z"), Hold("A")).before(7)
    assert game.play(strike("A", "Z")).when("attack") == [7]


def test_an_action_may_be_forfeited():
    assert not Game([A], [Z]).give(strike("A", "Z")).before(2).play(Forfeit("A")).log("attack")


def test_a_new_target_is_free():
    game = Game([A], [Z, man("Y", (6, 6))], {"A": rolls(2)}).give(strike("A", "Z")).before(5)
    assert game.play(strike("A", "Y")).when("attack", target="Y") == [5]


@pytest.mark.parametrize(("weapon", "now", "segment"), [("dagger", 1, 4), ("dagger", 5, 6), ("pike", 1, 10)])
def test_another_weapon_costs_a_segment_and_lands_no_earlier_than_the_next(weapon, now, segment):
    game = Game([A], [Z], {"A": rolls(2)}).give(strike("A", "Z")).before(now)
    assert game.play(strike("A", "Z", using=weapon)).when("attack", weapon=weapon) == [segment]


def test_another_kind_of_action_costs_a_segment():
    game = Game([mage("M", (5, 5), "shield")], [Z], {"M": rolls(3)}).give(strike("M", "Z")).before(1)
    assert game.play(cast("M", "shield")).when("cast") == [3 + 1 + 1]


def test_a_weapon_chosen_at_declaration_is_free():
    assert Game([A], [Z], {"A": rolls(2)}).play(strike("A", "Z", using="dagger")).when("attack") == [3]


def test_there_is_no_time_for_a_change_in_the_last_segment():
    game = Game([A], [Z], {"A": rolls(6)}).give(strike("A", "Z", using="pike")).before(10)
    assert game.view().refusal(strike("A", "Z", using="dagger")) and not game.view().refusal(strike("A", "Z"))
