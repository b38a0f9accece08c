"""The spells that hurt, help or hinder a figure. The expected numbers are the book's."""

from fractions import Fraction

import pytest

from game.battle.orders import Act, Verb
from tests.rules.magic.helpers import FAR, after, bonuses, cleric, damage, last_round_of, left, under
from tests.support import Game, cast, fighter, mage, man, move, rolls, shoot, strike, unit

Z, NEAR = man("Z", (10, 5)), man("Z", (6, 5))
FAILS = {"Z": rolls(save=1)}


def test_burning_hands_does_a_point_a_level_to_the_three_squares_in_front():
    red = [NEAR, man("Y", (6, 4)), man("Beside", (5, 6)), man("Behind", (7, 5))]
    assert damage(after("burning hands", "Z", red=red)) == [("Y", 5), ("Z", 5)]


@pytest.mark.parametrize(("roll", "done"), [(11, [("Z", 3 + 5)]), (10, [])])
def test_shocking_grasp_needs_a_hit_and_is_spent_either_way(roll, done):
    game = after("shocking grasp", "Z", red=[NEAR], dice={"M": rolls(hit=roll, damage=3)})
    assert (damage(game), left(game)) == (done, [])


def test_lightning_rebounds_from_a_wall_and_strikes_each_figure_once():
    red = [man("Z", (20, 5)), man("Before", (12, 5)), man("Beyond", (23, 5))]
    game = after("lightning bolt", "Z", red=red, walls=[[[22, 0], [22, 12]]])
    assert [who for who, _ in damage(game)] == ["Before", "Z"]


def test_lightning_does_not_rebound_from_the_edge_of_the_map():
    game = after("lightning bolt", "Z", red=[man("Z", (5, 10))])
    assert game.log("cast")[0].path == ((5, 10), (5, 11))


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_a_charmed_person_changes_sides(rules):
    game = after("charm person", "Z", red=[Z], dice=FAILS, rules=rules)
    assert game["Z"].side == "Blue" and game.log("side", "Z", side="Blue")
    assert not game.view().refusal(strike("Z", "X"))


def test_charm_takes_only_persons():
    assert after("charm person", "Z", red=[unit("ogre", "Z", (10, 5))], dice=FAILS).log("immune", "Z")


def test_charming_the_last_foe_wins():
    game = Game([mage("M", (5, 5), "charm person")], [Z], FAILS).play(cast("M", "charm person", "Z"))
    assert game.battle.clock.winners == ("Blue",)


def test_a_blow_meant_for_one_who_has_since_been_charmed_is_not_struck():
    dice = {"M": rolls(1), "B": rolls(6)} | FAILS
    game = Game([mage("M", (5, 5), "charm person"), man("B", (9, 5))], [Z, FAR], dice)
    assert not game.play(cast("M", "charm person", "Z"), strike("B", "Z")).log("attack")


@pytest.mark.parametrize(("level", "chance"), [(5, 50), (7, 60), (3, 46)])
@pytest.mark.parametrize("over", [0, 1])
def test_dispel_magic_may_bring_a_charmed_figure_back(level, chance, over):
    red = [Z, mage("D", (20, 5), "dispel magic", level=level)]
    game = after("charm person", "Z", red=red, dice=FAILS | {"D": rolls(effect=chance + over)})
    assert game.play(cast("D", "dispel magic", "Z"))["Z"].side == ("Blue" if over else "Red")


def test_the_invisible_cannot_be_shot_are_hard_to_strike_and_appear_when_they_attack():
    game = after("invisibility", red=[NEAR, man("Y", (15, 5), "sling")])
    game.play(strike("Z", "M"), shoot("Y", "M"), Act("M", Verb.PARRY))
    assert bonuses(game, "Z") == {"unseen": -4} and not game.log("attack", "Y")
    assert not under(game.play(strike("M", "Z")), "M")


@pytest.mark.parametrize(("pick", "images"), [(1, 3), (2, 2)])
def test_a_hit_may_find_a_mirror_image_and_end_it(pick, images):
    game = after(
        "mirror image", red=[NEAR], dice={"M": rolls(effect=3, hit=1), "Z": rolls(hit=20, effect=pick)}
    )
    game.play(strike("Z", "M"))
    assert (game.log("images")[-1].images, bool(game.log("damage", "M"))) == (images, images == 3)


@pytest.mark.parametrize(
    ("kind", "die", "numbers"), [("fighter", 8, (18, 60, 2, 3)), ("thief", 6, (18, 0, 1, 2))]
)
def test_strength_can_be_cast_before_the_battle(kind, die, numbers):
    strong = unit(kind, "B", (0, 0), str=16, under=["strength"])
    games = (Game([strong], [Z], seed=seed) for seed in range(99))
    own = next(game["B"].profile for game in games if game["B"].count("strength") == die)
    assert (own.strength, own.percentile, own.strength_hit, own.strength_damage) == numbers


def test_strength_takes_ten_rounds_to_cast():
    game = after("strength")
    while not game.log("cast"):
        game.play()
    assert game.log("cast")[0].round in (10, 11) and game["M"].profile.strength > 10


def test_haste_doubles_the_move_and_blows_of_a_friend_a_level():
    blue = [man("B", (9, 5)), man("C", (12, 8))]
    game = after("haste", "B", red=[Z], blue=blue, own={"level": 1})
    assert [game[name].rate for name in "BCZ"] == [24, 12, 12]
    assert len(game.play(strike("B", "Z")).log("attack", "B", round=2)) == 2
    assert last_round_of(game, "B", "hasted") == 3 + 1


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_the_slowed_strike_every_other_round_and_are_easy_to_hit(rules):
    game = after("slow", "Z", red=[Z], blue=[man("B", (9, 5))], rules=rules)
    for _ in range(4):
        game.play(strike("Z", "B"), strike("B", "Z"))
    assert [each.round for each in game.log("attack", "Z")] == [3, 5]
    assert (game["Z"].rate, bonuses(game, "B")) == (6, {"slowed": 4})


def test_slow_cancels_haste():
    game = after("slow", "Z", red=[Z | {"under": ["haste"]}])
    assert (under(game, "Z"), game["Z"].rate) == ([], 12)


def test_bless_passes_over_those_in_melee():
    game = after("bless", "M", caster=cleric, red=[Z], blue=[man("B", (9, 5)), man("C", (4, 4))]).play()
    assert [under(game, name) for name in "BCZ"] == [[], ["blessed"], []]


def test_prayer_helps_friends_and_hinders_foes_and_adds_to_a_blessing():
    blue = [man("B", (9, 5), under=["bless"])]
    game = after("prayer", caster=cleric, red=[Z], blue=blue, dice={"B": rolls(hit=20, damage=4)})
    game.play(strike("B", "Z"), strike("Z", "B"))
    assert (bonuses(game, "B"), bonuses(game, "Z")) == ({"blessed": 1, "favoured": 1}, {"disfavoured": -1})
    assert game.log("damage", "Z")[0].amount == 5 and last_round_of(game, "B", "favoured") == 5


def test_command_costs_one_action_and_does_not_win_the_battle():
    game = Game(
        [cleric("M", (5, 5), "command"), man("B", (7, 5))],
        [NEAR],
        {"M": rolls(1), "B": rolls(6), "Z": rolls(6)},
    )
    game.play(cast("M", "command", "Z"), strike("Z", "M"), strike("B", "Z"))
    assert not game.battle.over and not game.log("attack", "Z") and not game.log("save")
    assert bonuses(game, "B")["prone"] == 4 and game["Z"].able


@pytest.mark.parametrize("foe", [NEAR | {"int": 13}, unit("troll", "Z", (6, 5))])
def test_the_clever_and_the_mighty_may_save_against_command(foe):
    assert after("command", "Z", caster=cleric, red=[foe]).log("save", "Z")


@pytest.mark.parametrize(("caster", "rounds"), [(cleric, 3), (mage, 2)])
def test_protection_from_evil_hinders_the_evil_and_bars_ghouls(caster, rounds):
    red = [unit("ghoul", "G", (6, 5), hp=99), man("Z", (6, 6))]
    game = after(
        "protection from evil", caster=caster, red=red, own={"level": 1}, dice={"G": rolls(hit=[20] * 3)}
    )
    game.play(strike("G", "M"), strike("Z", "M"), Act("M", Verb.PARRY))
    assert (bonuses(game, "G"), bonuses(game, "Z")) == ({"protected": -2}, {})
    assert not game.log("damage", by="G") and last_round_of(game, "M", "protected") == rounds


@pytest.mark.parametrize(
    ("caster", "names", "needed"),
    [(cleric, "Z", 19), (cleric, "ZY", 18), (cleric, "ZYW", 17), (mage, "Z", 20)],
)
def test_hold_person_is_harder_to_resist_the_fewer_it_is_aimed_at(caster, names, needed):
    red = [fighter(name, (10, 3 * i), 1) for i, name in enumerate("ZYW")]
    game = after("hold person", *names, caster=caster, red=red, dice=FAILS)
    assert game.log("save", "Z")[0].needed == needed
    assert last_round_of(game, "Z", "held") == (4 + 5 if caster is cleric else 2 * 5)


def test_a_cleric_holds_three_at_most():
    red = [man(name, (10, i)) for i, name in enumerate("ZYWV")]
    assert "3 foes" in Game([cleric("M", (5, 5), "hold person")], red).view().refusal(
        cast("M", "hold person", *"ZYWV")
    )


def test_cure_serious_wounds_heals_2d8_and_1():
    game = Game([cleric("M", (0, 5), "cure serious wounds")], [Z], {"M": rolls(1, damage=[8, 7])})
    game["M"].health.hp = 1
    assert game.play(cast("M", "cure serious wounds"))["M"].health.hp == 17


def test_the_preview_gives_each_victims_save_and_fate():
    view = Game([cleric("M", (5, 5), "hold person")], [fighter("Z", (10, 5), 5)]).view()
    row = view.rules.forecast(view, cast("M", "hold person", "Z")).odds[0]
    assert (row.label, row.chance, row.breakdown) == ("Z held", Fraction(3, 4), "saves on 16 (25%)")


def backstab(at, **keys):
    thief = unit("thief", "T", at, level=5, **keys)
    return Game([thief], [Z | {"facing": "east"}], {"T": rolls(hit=20, damage=4)}).play(strike("T", "Z"))


def test_an_unseen_thief_stabs_in_the_back():
    game = backstab((9, 5), under=["invisibility"])
    assert (bonuses(game, "T"), damage(game)) == ({"backstab": 4}, [("Z", 12)])
    assert damage(backstab((9, 5))) == damage(backstab((10, 4), under=["invisibility"])) == [("Z", 4)]


def test_a_thief_stabs_the_surprised_in_the_back():
    dice = {"Blue": rolls(surprise=6), "Red": rolls(surprise=1), "T": rolls(hit=20, damage=4)}
    game = Game([unit("thief", "T", (9, 5))], [Z | {"facing": "east"}], dice, surprise=True)
    assert damage(game.play(strike("T", "Z"))) == [("Z", 8)]


def test_a_parry_takes_its_strength_bonus_off_a_blow():
    game = Game([fighter("B", (9, 5), 1, str="18/00")], [Z]).play(Act("B", Verb.PARRY), strike("Z", "B"))
    assert bonuses(game, "Z") == {"parry": -3}


def test_a_hasted_figure_covers_twice_the_ground():
    game = Game([man("B", (0, 5), move=3, under=["haste"])], [FAR]).play(move("B", 29, 5))
    assert game["B"].at == (24, 5)
