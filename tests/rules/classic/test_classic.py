from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from game.battle.orders import Act, Answer, Go, Hold, Refused, Reply, ReplyDuration, Verb
from game.rules.classic.timing import segments
from tests.support import (
    Game,
    cast,
    charge,
    fighter,
    logged,
    mage,
    man,
    move,
    replay,
    rolls,
    shoot,
    strike,
    unit,
)

ROLLS = list(product(range(1, 7), repeat=2))


def classic(blue, red, blue_die=1, red_die=1, dice=None, **keys):
    sides = {"Blue": rolls(blue_die), "Red": rolls(red_die)}
    return Game(blue, red, sides | (dice or {}), rules="classic", **keys)


def race(game):
    """Which came first, Tim's spell or the blow that hit him?"""
    if game.log("spoiled"):
        return "blow"
    (done,), (blow,) = game.log("cast"), game.log("attack")[:1]
    if done.segment != blow.segment:
        return "spell" if done.segment < blow.segment else "blow"
    return "together"


BUGBEAR = unit("bugbear", "Goon", (9, 4), hp=90)  # 30 ft away, at 18 ft a segment
MAN_IN_PLATE = unit("man-at-arms", "Goon", (11, 4), hp=90, weapons=["long sword"])  # 40 ft, at 12


def fireball_against(goon, party, goons):
    game = classic([mage("Tim", (2, 4), "fireball")], [goon], party, goons, {"Goon": rolls(hit=20)})
    return game.give(cast("Tim", "fireball", to=(20, 4)))


@pytest.mark.parametrize(("goon", "table"), [(BUGBEAR, (6, 4, 26)), (MAN_IN_PLATE, (9, 6, 21))])
def test_the_articles_tables_of_a_fireball_against_a_charge(goon, table):
    outcomes = Counter(race(fireball_against(goon, *dice).play(charge("Goon", "Tim"))) for dice in ROLLS)
    assert (outcomes["spell"], outcomes["together"], outcomes["blow"]) == table


@pytest.mark.parametrize(
    ("goon", "words"),
    [
        (
            BUGBEAR,
            "if you win by 3 or more. That is 6 rolls in 36 (17%); 4 are a tie, and on 26",
        ),
        (MAN_IN_PLATE, "if you win by 3 or more, or if they roll 1. That is 9 rolls in 36 (25%); 6 are"),
    ],
)
def test_the_stakes_are_stated_before_the_dice(goon, words):
    game = fireball_against(goon, 1, 1)
    assert f"Tim's fireball beats their charge {words}" in game.battle.rules.initiative_hint(game.view())


def test_the_chance_of_a_spoiled_spell_is_the_chance_that_a_foe_is_first_and_hits():
    game = fireball_against(MAN_IN_PLATE, 1, 1)
    card = game.battle.rules.forecast(game.view(), game.battle.plan(game["Tim"]).act)
    odds = {each.label: each.chance for each in card.odds}
    # A 0-level man needs 11 against no armour, and 9 on the charge.
    assert (odds["Goes off first"], odds["Spoiled"]) == (Fraction(9, 36), Fraction(21, 36) * Fraction(12, 20))


def test_the_sample_in_which_spell_and_charge_land_together():
    battle = replay("goons", "goons")
    assert [(each.who, each.roll, each.score) for each in logged(battle, "initiative")] == [
        ("Goons", 2, 1),
        ("Party", 1, 2),
    ]
    assert [each.segment for each in logged(battle, "cast") + logged(battle, "attack")] == [4, 4]
    assert logged(battle, "attack")[0].hit
    assert not logged(battle, "spoiled")


@pytest.mark.parametrize(("weapon", "factor"), [("dagger", 2), ("two-handed sword", 10)])
@pytest.mark.parametrize(("spell", "time"), [("fireball", 3), ("shield", 1)])
def test_a_weapon_already_upon_a_caster_races_by_its_speed_factor(weapon, factor, spell, time):
    for caster_die, weapon_die in ROLLS:
        game = classic(
            [mage("Tim", (2, 4), spell)],
            [man("Z", (3, 4), weapon)],
            caster_die,
            weapon_die,
            {"Z": rolls(hit=20)},
        )
        game.play(cast("Tim", spell, to=(20, 4)), strike("Z", "Tim"))
        lag = factor if weapon_die == caster_die else abs(factor - weapon_die)
        expected = "blow" if weapon_die > caster_die or lag < time else "together" if lag == time else "spell"
        own, done = caster_die, weapon_die + time - 1  # each acts in the segment of the other's die
        segment = {"blow": min(own, done), "together": done, "spell": max(own, done)}[expected]
        assert (game.when("attack"), bool(game.log("spoiled"))) == ([segment], expected == "blow")


@pytest.mark.parametrize("keys", [{"options": {"speed_factors": False}}, {}])
def test_without_speed_factors_or_with_claws_the_segments_alone_decide(keys):
    foe = man("Z", (3, 4), "two-handed sword") if keys else unit("wolf", "Z", (3, 4))
    # The caster wins by one, begins in segment 3 and would finish in 5. The blow falls in 4.
    game = classic([mage("Tim", (2, 4), "fireball")], [foe], 4, 3, {"Z": rolls(hit=20)}, **keys)
    assert game.play(cast("Tim", "fireball", to=(20, 4)), strike("Z", "Tim")).when("spoiled") == [4]


def test_a_side_acts_in_the_segment_of_the_others_die_and_a_tie_is_simultaneous():
    pair = [man("A", (2, 4), hp=1)], [man("Z", (3, 4), hp=1)]
    hits = {"A": rolls(hit=20), "Z": rolls(hit=20)}
    game = classic(*pair, 5, 2, hits).play(strike("A", "Z"), strike("Z", "A"))
    assert [(each.who, each.segment) for each in game.log("attack")] == [("A", 2)]
    game = classic(*pair, 3, 3, hits).play(strike("A", "Z"), strike("Z", "A"))
    assert (game.when("down"), game.log("end")[0].winner) == ([3, 3], None)


def test_with_more_sides_the_dice_are_dealt_out_in_reverse():
    assert segments({"a": 6, "b": 4, "c": 1}) == {"a": 1, "b": 4, "c": 6}
    assert segments({"a": 5, "b": 5, "c": 2, "d": 1}) == {"a": 1, "b": 1, "c": 5, "d": 5}


def test_declarations_bind_and_nobody_is_asked_again_in_the_round():
    game = classic([man("A", (2, 4))], [man("Z", (3, 4))], 1, 6).give(strike("A", "Z"))
    with pytest.raises(Refused, match="cannot be put off"):
        game.give(Hold("A"))
    with pytest.raises(Refused, match="Declarations bind"):
        game.before(2).give(move("A", 0, 0))
    assert game.go_on().battle.clock.round == 2


def test_the_figure_with_most_at_stake_rolls():
    game = classic([man("A", (2, 2)), mage("Tim", (2, 4), "fireball")], [man("Z", (3, 2))])
    assert (
        game.play(strike("A", "Z"), cast("Tim", "fireball", to=(20, 4))).log("initiative", "Blue")[0].roller
        == "Tim"
    )


def test_a_caster_does_not_move_and_a_spell_past_segment_ten_runs_on():
    priest = unit("cleric", "P", (2, 4), level=7, spells=["cure serious wounds"])
    game = classic([priest], [man("Z", (25, 4))], 1, 6).give(cast("P", "cure serious wounds"))
    with pytest.raises(Refused, match="does not move"):
        game.give(move("P", 0, 0))
    # Seven segments from the sixth: five in this round, and two in the next.
    assert [(each.round, each.segment) for each in game.play().play().log("cast")] == [(2, 2)]


def test_a_wand_takes_its_segments_and_cannot_be_spoiled():
    user = mage("Tim", (2, 4), items=["wand of fire"])
    game = classic([user], [man("Z", (9, 4), "light crossbow")], 1, 4, {"Z": rolls(hit=20)})
    game.play(cast("Tim", "wand of fire", to=(20, 4)), shoot("Z", "Tim"))
    assert (game.when("damage", "Tim"), game.when("cast")) == ([1], [5])


@pytest.mark.parametrize(
    ("weapon", "when"), [("long bow", [1, 10]), ("dart", [1, 4, 10]), ("light crossbow", [4])]
)
def test_quick_missiles_fly_before_initiative_and_at_the_end(weapon, when):
    game = classic([man("A", (2, 4), weapon)], [man("Z", (6, 4))], 1, 4)
    assert game.play(shoot("A", "Z")).when("attack") == when


def test_the_last_shot_is_lost_by_moving_or_being_engaged():
    pair = [man("A", (2, 4), "long bow")], [man("Z", (9, 4))]
    assert classic(*pair).play(shoot("A", "Z"), move("A", 2, 5)).when("attack") == [1]
    assert classic(*pair).play(shoot("A", "Z"), Go("Z", target="A")).when("attack") == [1]


def test_a_bow_shoots_ahead_of_a_charge_that_lands_in_the_first_segment():
    game = classic([man("A", (2, 4), "long bow")], [man("Z", (6, 4), hp=1)], 1, 6, {"A": rolls(hit=20)})
    assert [each.who for each in game.play(shoot("A", "Z"), charge("Z", "A")).log("attack")] == ["A"]


@pytest.mark.parametrize(("blue", "red", "shoots"), [(5, 3, True), (3, 3, True), (2, 3, False)])
def test_a_slow_missile_is_lost_only_to_a_charge_that_lands_before_it(blue, red, shoots):
    game = classic([man("A", (2, 4), "light crossbow")], [man("Z", (6, 4))], blue, red)
    game.play(shoot("A", "Z"), charge("Z", "A"))
    assert (game.when("attack", "Z"), game.when("attack", "A")) == ([blue], [red] * shoots)


def test_a_shot_into_a_melee_finds_its_target_by_chance_and_size():
    blue, red = [man("A", (2, 4), "light crossbow"), man("B", (9, 4))], [unit("ogre", "Z", (10, 4), hp=90)]
    game = classic(blue, red, dice={"A": rolls(pick="B", hit=3)}).give(shoot("A", "Z"))
    odds = game.battle.rules.forecast(game.view(), game.battle.plan(game["A"]).act).odds
    # An ogre is 3 shares and a man 2. A 0-level man needs 16 against the one and 11 against the other.
    assert odds[0].chance == Fraction(3, 5) * Fraction(5, 20)
    assert next(each.chance for each in odds if each.risk) == Fraction(2, 5) * Fraction(10, 20)
    assert [(each.target, each.roll) for each in game.play().log("attack")] == [("B", 3)]


def test_two_routines_strike_first_and_last():
    game = classic([fighter("A", (2, 4), 13)], [unit("ogre", "Z", (3, 4), hp=90)], 1, 4)
    game.play(strike("A", "Z"), strike("Z", "A"))
    assert [(each.who, each.segment) for each in game.log("attack")] == [("A", 1), ("Z", 1), ("A", 10)]


@pytest.mark.parametrize("rules", ["classic", "revised"])
def test_a_zombie_strikes_last(rules):
    game = Game([man("A", (2, 4))], [unit("zombie", "Z", (3, 4))], rules=rules)
    assert game.play(strike("Z", "A")).when("attack") == [10]


def test_closing_is_at_the_move_rate_and_brings_no_blow():
    game = classic([man("A", (2, 4))], [man("Z", (9, 4))], 1, 6).play(strike("A", "Z"), Go("A", target="Z"))
    assert [(each.segment, each.to) for each in game.log("move")] == [(1, (4, 4)), (2, (6, 4)), (3, (8, 4))]
    assert not game.log("attack")
    assert len(game.play().log("attack", "A")) == 1


@pytest.mark.parametrize("go", [Go("A", to=(0, 4), rate=1), Go("A", target="Y", rate=1)])
def test_a_move_costs_the_blow_even_if_its_first_step_comes_later(go):
    game = classic([man("A", (2, 4))], [man("Z", (3, 4), hp=90), man("Y", (2, 0))], 6, 1)
    game.play(strike("A", "Z"), go)
    # Its side's segment is 1. At 1 ft a segment, no step comes before 5.
    assert game.log("move", "A")[0].segment >= 5
    assert not game.log("attack", "A")


def test_to_keep_up_slowly_with_a_foe_in_reach_costs_no_blow():
    game = classic([man("A", (2, 4))], [man("Z", (4, 4), hp=90)], 6, 1)
    game.play(strike("A", "Z"), Go("A", target="Z", rate=1))
    assert [each.segment for each in game.log("attack", "A")] == [1]


def test_the_longer_weapon_strikes_first_when_a_charge_lands():
    game = classic([man("A", (2, 4), "spear")], [man("Z", (12, 4), hp=1)], 1, 6, {"A": rolls(hit=20)})
    # 45 ft at 24 ft a segment is segment 2. The spear's own segment would have been 6.
    game.play(strike("A", "Z"), charge("Z", "A"))
    assert [(each.who, each.segment) for each in game.log("attack")] == [("A", 2)]


def test_fleeing_from_melee_draws_a_free_blow_from_each_foe():
    runner = man("A", (5, 4), shield=True, dex=18)
    game = classic([runner], [man("Y", (6, 4)), man("Z", (6, 5))], 6, 1).play(move("A", 0, 4))
    # 11 against no armour, with neither shield nor dexterity, less 4.
    assert [(each.who, each.needed) for each in game.log("attack", kind="opportunity")] == [
        ("Y", 7),
        ("Z", 7),
    ]


def test_backing_away_draws_none_but_the_foe_may_follow_and_strike():
    pair = [man("A", (8, 4))], [man("Z", (9, 4))]
    game = classic(*pair, 6, 1).play(move("A", 2, 4, backing=True), strike("Z", "A"))
    assert [(each.kind, each.segment) for each in game.log("attack")] == [("melee", 6)]
    assert game.when("move", "A")[-1] == 5  # 30 ft at 6 ft a segment
    stays = Answer("Z", Reply.DECLINE, ReplyDuration.ROUND)
    assert not classic(*pair, 6, 1).play(move("A", 2, 4, backing=True), strike("Z", "A"), stays).log("attack")


@pytest.mark.parametrize(("other", "struck"), [((4, 5), ["Z"]), ((9, 4), [])])
def test_one_whose_foe_is_down_strikes_another_only_if_it_need_not_move(other, struck):
    blue = [man("A", (2, 4)), man("B", (3, 10), "long bow")]
    game = classic(blue, [man("Y", (3, 4), hp=1), man("Z", other)], dice={"B": rolls(hit=20, pick="Y")})
    assert [each.target for each in game.play(strike("A", "Y"), shoot("B", "Y")).log("attack", "A")] == struck


@pytest.mark.parametrize(("faced", "needs"), [("Y", [12, 9]), ("Z", [9, 12])])
def test_a_die_decides_which_of_two_attackers_is_faced(faced, needs):
    game = classic(
        [man("A", (5, 4), shield=True)], [man("Y", (4, 4)), man("Z", (6, 4))], dice={"A": rolls(pick=faced)}
    )
    assert [each.needed for each in game.play(strike("Y", "A"), strike("Z", "A")).log("attack")] == needs


def test_a_lone_attacker_gains_nothing_from_the_rear():
    game = classic([man("A", (5, 4), shield=True, facing="west")], [man("Z", (6, 4))])
    assert game.play(strike("Z", "A")).log("attack")[0].needed == 12


def test_the_stakes_reckon_with_a_bow_on_the_back_and_with_a_set_spear():
    game = classic([mage("Tim", (2, 4), "fireball")], [man("Z", (25, 4), "short sword", "short bow")])
    game.give(cast("Tim", "fireball", "Z"))
    assert "cannot beat their shot" in game.battle.rules.initiative_hint(game.view())
    game = classic([man("A", (2, 4), "spear")], [man("Z", (9, 4))]).give(Act("A", Verb.SET))
    assert "beats their charge on any roll" in game.battle.rules.initiative_hint(game.view())


def test_a_spell_that_finds_no_mark_is_kept_whatever_comes_after():
    game = classic(
        [mage("Tim", (1, 4), "magic missile")],
        [man("Z", (28, 4), "light crossbow")],
        6,
        1,
        {"Z": rolls(hit=20)},
    )
    game.play(cast("Tim", "magic missile", "Z"), shoot("Z", "Tim"))
    assert (game.when("held"), game.when("damage"), game.log("spoiled")) == ([1], [6], [])
    assert len(game.battle.spells(game["Tim"])) == 1


@pytest.mark.parametrize("rules", ["classic", "revised"])
def test_a_wand_takes_its_segments_in_the_surprise_too(rules):
    dice = {"Blue": rolls(surprise=5), "Red": rolls(surprise=2)}
    game = Game(
        [mage("Tim", (2, 4), items=["wand of fire"])], [man("Z", (15, 4))], dice, rules=rules, surprise=True
    )
    assert [
        (each.round, each.segment) for each in game.play(cast("Tim", "wand of fire", "Z")).play().log("cast")
    ] == [(0, 2)]


@pytest.mark.parametrize("orders", [[charge("A", "Z")], [strike("A", "Z"), charge("Z", "A")]])
def test_only_the_first_of_two_routines_comes_with_a_charge(orders):
    game = classic([fighter("A", (2, 4), 13)], [unit("ogre", "Z", (8, 4), hp=90)], 3, 3)
    assert game.play(*orders).when("attack", "A") == [3, 10]


def test_a_blow_with_no_named_target_races_the_caster_in_reach():
    game = classic([mage("Tim", (2, 4), "shield")], [man("Z", (3, 4), "dagger")], 3, 2, {"Z": rolls(hit=20)})
    assert game.play(cast("Tim", "shield"), strike("Z")).when("spoiled") == [2]


def test_an_archer_whose_charger_has_fallen_has_its_last_shot():
    blue = [man("A", (2, 4), "long bow"), man("B", (3, 5))]
    dice = {"A": rolls(hit=1), "B": rolls(hit=20), "Z": rolls(hit=1)}
    game = classic(blue, [man("Z", (6, 4), hp=1), man("Y", (20, 4))], 1, 4, dice)
    assert game.play(shoot("A", "Y"), strike("B", "Z"), charge("Z", "A")).when("attack", "A") == [1, 10]


def test_surprise_comes_first():
    dice = {"Blue": rolls(1, surprise=5), "Red": rolls(1, surprise=2)}
    game = Game([man("A", (2, 4))], [man("Z", (3, 4))], dice, rules="classic", surprise=True)
    game.play(strike("A", "Z")).play(strike("A", "Z"))
    assert [(each.round, each.segment) for each in game.log("attack")] == [(0, 1), (0, 2)]
    assert not game.log("initiative")


@pytest.mark.parametrize("rules", ["classic", "revised"])
def test_a_parry_takes_the_strength_bonus_off_a_blow_and_gives_up_the_attack(rules):
    game = Game([fighter("A", (2, 4), 3, str="18/00")], [man("Z", (3, 4))], rules=rules)
    game.play(Act("A", Verb.PARRY), strike("Z", "A"))
    assert [(each.who, each.needed) for each in game.log("attack")] == [("Z", 11 + 3)]
