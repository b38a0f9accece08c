import itertools
import math
from collections import Counter
from fractions import Fraction

import pytest

from game.battle.orders import Act, Go, Refused, Verb
from game.content.catalogue.builds import Build, BuildNumbers
from game.content.files.errors import BadInput
from game.content.scenario.script import parse_script
from game.match.setup import Match
from game.rules.balanced import chances, movement
from game.rules.balanced.build_numbers import WRITTEN, numbers
from tests.rules.balanced.helpers import Turns, built, prepare
from tests.support import cast, charge, door, field, logged, mage, move, scenario, shoot, strike, unit

HIT, MISS = [6, 6], [1, 1]


def test_the_articles_wizard():
    game = Turns([built("Bob", (0, 0), "high-low-high", "shoot")], [built("R", (9, 0))])
    assert game.battle.rules.build_numbers(game["Bob"]) == BuildNumbers(
        attacks=1, defences=1, dice=2, each_die=0, resistance=2, accuracy=5, evasion=7, power=10
    )
    assert (game["Bob"].health.hp, game["Bob"].profile.build.advantage) == (10, "shoot")


@pytest.mark.parametrize(
    ("build", "attacks", "accuracy", "defences", "evasion", "power"),
    [
        ("low-low-low", 2, 7, 2, 9, 20),
        ("low-med-med", 1, 7, 2, 7, 15),
        ("med-low-high", 2, 5, 1, 7, 10),
        ("med-high-low", 1, 7, 1, 11, 20),
        ("high-med-high", 1, 7, 1, 7, 10),
        ("high-high-med", 1, 9, 1, 9, 15),
    ],
)
def test_one_with_no_attack_or_defence_has_one_at_a_penalty(
    build, attacks, accuracy, defences, evasion, power
):
    own = numbers(Build.parse(build), WRITTEN)
    assert (own.attacks, own.accuracy, own.defences, own.evasion) == (attacks, accuracy, defences, evasion)
    assert own.power == power


@pytest.mark.parametrize(
    ("keys", "build", "advantage"),
    [
        ({"unit": "fighter"}, "med-med-med", "charge"),
        (
            {"unit": "fighter", "level": 5, "armour": "plate", "weapons": ["halberd"]},
            "high-high-high",
            "charge",
        ),
        ({"unit": "fighter", "weapons": ["long bow", "halberd"]}, "low-med-med", "shoot"),
        ({"unit": "thief"}, "low-low-med", "shoot"),
        ({"unit": "magic-user", "level": 5}, "high-low-high", "shoot"),
        ({"unit": "ogre"}, "high-med-low", "charge"),
        ({"unit": "kobold"}, "low-low-high", "charge"),
        ({"unit": "thief", "build": "HIGH-high-low"}, "high-high-low", "shoot"),
        ({"unit": "thief", "advantage": "Charge"}, "low-low-med", "charge"),
    ],
)
def test_gear_and_level_make_a_build(keys, build, advantage):
    (recruit,) = scenario([{"name": "A", "figures": [keys | {"at": (0, 0)}]}]).forces[0].recruits
    assert (recruit.profile.build.name, recruit.profile.build.advantage) == (build, advantage)


@pytest.mark.parametrize(
    ("damage", "faces", "amount"),
    [
        ("low", [5], 1),
        ("low", [3], 0),
        ("low", [6, 6, 1], 9),
        ("med", [2], 1),
        ("med", [6, 2], 10),
        ("high", [2, 3], 1),
        ("high", [6, 1, 6, 2], 11),
    ],
)
def test_sixes_roll_again_and_resistance_comes_off_the_total(damage, faces, amount):
    dice = {"B": {"hit": HIT, "damage": faces}, "R": {"save": MISS}}
    game = Turns([built("B", (0, 0), f"{damage}-low-med")], [built("R", (1, 0), "med-med-low")], dice)
    (injury,) = game.do(strike("B", "R")).log("damage")
    assert (injury.amount, injury.hp, list(injury.faces)) == (amount, 20 - amount, faces)


def test_the_roll_needed_hits_and_one_less_misses():
    game = Turns([built("B", (0, 0))], [built("R", (1, 1))], {"B": {"hit": [3, 3, 3, 4]}})
    attacks = game.do(strike("B"), strike("B")).log("attack")
    assert [(each.roll, each.needed, each.hit) for each in attacks] == [(6, 7, False), (7, 7, True)]


def test_a_defence_is_spent_on_each_hit_and_comes_back_as_its_turn_begins():
    dice = {"B": {"hit": MISS + HIT}, "C": {"hit": HIT * 2, "damage": [5, 5]}, "R": {"save": [3, 4]}}
    blue, red = (
        [built("B", (0, 0)), built("C", (2, 0))],
        [built("R", (1, 0), "med-low-med"), built("S", (9, 9))],
    )
    game = Turns(blue, red, dice).do(strike("B"))
    assert game.pips("R") == (2, 1)
    game.do(strike("B"), "S", strike("C"), strike("C"))
    assert [each.evaded for each in game.log("evasion")] == [True]
    assert (game["R"].health.hp, game.pips("R")) == (15 - 3 - 3, (2, 0))
    assert game.do(prepare("R")).pips("R") == (1, 1)


def test_defences_do_not_come_back_with_the_round():
    game = Turns([built("B", (0, 0))], [built("R", (1, 0))], {"R": {"hit": HIT * 2}, "B": {"save": HIT * 2}})
    game.do("B", strike("R"), strike("R"))
    assert (game.battle.clock.round, game.pips("B")) == (2, (2, 0))


def test_injury_equal_to_its_power_takes_a_figure_out():
    dice = {"B": {"hit": HIT, "damage": [6, 1, 5]}, "R": {"save": MISS}}
    game = Turns([built("B", (0, 0), "high-low-med")], [built("R", (1, 0), "low-low-high", hp=99)], dice)
    assert game.do(strike("B")).log("end")[0].winner == "Blue"


def test_a_blow_needs_base_contact_whatever_the_weapon():
    game = Turns([built("B", (0, 0), weapons=["pike"])], [built("R", (2, 0))])
    with pytest.raises(Refused, match="base contact"):
        game.do(strike("B", "R"))


@pytest.mark.parametrize(
    ("to", "rough", "end"),
    [((9, 0), [], (4, 0)), ((9, 9), [], (2, 2)), ((9, 0), [(1, y) for y in range(12)], (3, 0))],
)
def test_an_attack_buys_a_move_of_four_inches(to, rough, end):
    game = Turns([built("B", (0, 0), move=3)], [built("R", (20, 11))], rows=field(rough=rough))
    assert (game.do(move("B", *to))["B"].at, game.pips("B")[0]) == (end, 1)


def test_a_move_passes_through_friends_but_does_not_end_on_one():
    game = Turns(
        [built("B", (0, 0)), built("C", (2, 0)), built("D", (4, 0))], [built("R", (9, 0))], rows=["." * 12]
    )
    assert game.do(move("B", 6, 0))["B"].at == (3, 0)


def test_a_door_takes_an_attack():
    keys = {"rows": ["." * 9], "doors": [door((1, 0), (1, 1))]}
    game = Turns([built("B", (0, 0))], [built("R", (8, 0))], **keys).do(move("B", 3, 0))
    assert (game["B"].at, len(game.log("door"))) == ((0, 0), 1)
    assert game.do(move("B", 3, 0))["B"].at == (3, 0)


def test_a_figure_can_leave_the_field():
    game = Turns([built("B", (2, 5))], [built("R", (8, 5))]).do(Go("B", leave=True))
    assert game.log("end")[0].winner == "Red"


def test_a_shot_must_be_prepared_and_reaches_anything_in_sight():
    game = Turns([built("B", (0, 0), advantage="shoot")], [built("R", (99, 0))], rows=["." * 100])
    with pytest.raises(Refused, match="prepare"):
        game.do(shoot("B", "R"))
    game.do(prepare("B"))
    with pytest.raises(Refused, match="cannot charge"):
        game.do(charge("B", "R"))
    (shot,) = game.do(shoot("B", "R")).log("attack")
    assert (shot.kind, shot.needed) == ("missile", 7)


def test_a_shot_needs_sight():
    game = Turns([built("B", (0, 0), advantage="shoot")], [built("R", (4, 0))], rows=["..#.."])
    with pytest.raises(Refused, match="out of sight"):
        game.do(prepare("B"), shoot("B", "R"))


def test_a_figure_with_one_attack_shoots_every_other_turn():
    game = Turns(
        [built("B", (0, 0), "high-low-low", "shoot")], [built("R", (9, 0))], {"B": {"hit": MISS * 2}}
    )
    game.do(*[prepare("B"), "R", shoot("B"), "R"] * 2)
    assert [each.round for each in game.log("attack")] == [2, 4]


@pytest.mark.parametrize("other", [move("B", 0, 3), strike("B")])
def test_any_other_action_wastes_the_preparation(other):
    game = Turns([built("B", (0, 0))], [built("R", (1, 0), "low-low-low")]).do(prepare("B"), other, "R")
    assert [each.wasted for each in game.log("prepare")] == [False, True]
    with pytest.raises(Refused, match="prepare"):
        game.do(charge("B", "R"))


def test_ending_the_turn_keeps_the_preparation():
    game = Turns([built("B", (0, 0))], [built("R", (6, 0))]).do(prepare("B"), "B", "R", charge("B", "R"))
    assert (game["B"].at, len(game.log("attack"))) == ((5, 0), 1)


@pytest.mark.parametrize(
    ("foe", "end", "strikes"),
    [((13, 0), (12, 0), 1), ((14, 0), (12, 0), 0), ((9, 9), (8, 8), 1), ((10, 10), (8, 8), 0)],
)
def test_a_charge_runs_twelve_inches_and_may_fall_short(foe, end, strikes):
    game = Turns([built("B", (0, 0))], [built("R", foe)]).do(prepare("B"), charge("B", "R"))
    assert (game["B"].at, len(game.log("attack")), len(game.log("short"))) == (end, strikes, 1 - strikes)


def test_a_charge_does_not_swerve_round_another_foe():
    screen = [built(f"S{y}", (3, y)) for y in (4, 5, 6)]
    game = Turns([built("B", (0, 5))], [built("R", (8, 5)), *screen]).do(prepare("B"), charge("B", "R"))
    assert (game["B"].at, game.log("attack")) == ((2, 5), [])


def test_the_sides_roll_off_once_and_take_turns_until_all_have_played():
    blue, red = [built(name, (0, y)) for y, name in enumerate("ABC")], [built("R", (9, 0))]
    game = Turns(blue, red, {"Blue": {"initiative": [3, 2]}, "Red": {"initiative": [3, 5]}})
    with pytest.raises(Refused, match="turn"):
        game.do("A")
    game.do("R", "C", prepare("A"))
    with pytest.raises(Refused, match="A must finish"):
        game.do("B")
    game.do("A")
    with pytest.raises(Refused, match="has had its turn"):
        game.do("C")
    game.do("B", "R")
    assert [(each.round, each.who) for each in game.log("play")] == [*((1, who) for who in "RCAB"), (2, "R")]
    assert len(game.log("initiative")) == 4


def test_there_are_no_spells_and_no_surprise():
    game = Turns([mage("B", (0, 0), "sleep", under=["mirror image"])], [built("R", (5, 0))], surprise=True)
    assert (game["B"].conditions, game.log("surprise")) == ([], [])
    with pytest.raises(Refused, match="can only strike"):
        game.do(cast("B", "sleep", "R"))


@pytest.mark.parametrize("morale", [False, True])
def test_morale_is_off_unless_it_is_turned_on(morale):
    red = [built("L", (11, 5), "low-low-high", leader=True), built("R", (12, 5), hero=False)]
    dice = {"B": {"hit": HIT, "damage": [6, 6, 5]}, "L": {"save": MISS}}
    dice["Red"] = {"initiative": [1], "morale": ["flee"]}
    game = Turns([built("B", (10, 5))], red, dice, options={"morale": morale}).do(strike("B"), "B", "R", "B")
    assert (len(game.log("morale")), len(game.log("left", "R"))) == (morale, morale)


def test_the_odds_of_a_blow_are_those_of_every_way_that_its_dice_can_fall():
    pairs = [a + b for a, b in itertools.product(range(1, 7), repeat=2)]
    lands = Fraction(sum(each >= 7 for each in pairs), 36) * Fraction(sum(each < 7 for each in pairs), 36)
    game = Turns([built("B", (0, 0), "med-low-med")], [built("R", (1, 0), "low-med-high")])
    odds = {
        each.label: each.chance for each in game.battle.rules.forecast(game.view(), strike("B", "R")).odds
    }
    # d6+3 less 4 injures on a 2 or more. To do 10 it needs a 6 (9), and then a 2 or more (5).
    assert odds["Hit and not evaded"] == lands
    assert (odds["Injure"], odds["Take it out"]) == (lands * Fraction(5, 6), lands * Fraction(5, 36))


def test_the_real_dice_fall_as_the_odds_say():
    seen, trials = Counter(), 600
    for seed in range(trials):
        game = Turns([built("B", (0, 0), "med-low-high")], [built("R", (1, 0), "med-med-low")], seed=seed)
        game.do(strike("B"))
        seen[max(0, (game if game.battle.over else game.do(strike("B")))["R"].health.hp)] += 1
    own, theirs = (numbers(game[name].profile.build, WRITTEN) for name in "BR")
    expected = chances.injuries(own, theirs, 2, 1, 20)
    for least in (1, 4, 8, 15):
        chance = float(sum(expected[least:]))
        count = sum(number for hp, number in seen.items() if 20 - hp >= least)
        assert abs(count - trials * chance) < 3.5 * math.sqrt(trials * chance * (1 - chance))


def scripted(*lines):
    sides = [
        {"name": "Blue", "figures": [built("A", (0, 0)), built("B", (0, 2), advantage="shoot")]},
        {"name": "Red", "figures": [built("R", (8, 0), "low-low-low")]},
    ]
    setting = scenario(sides, rules="balanced")
    orders = ", ".join(f'{{ round = 1, who = "{who}", do = "{do}", target = "R" }}' for who, do in lines)
    text = f"orders = [{orders}]\ndice = {{ Blue = {{ initiative = 6 }}, Red = {{ initiative = 1 }} }}"
    battle = Match(setting, script=parse_script(text, "test", setting)).start()
    battle.advance(1)
    return battle


def test_a_script_gives_an_action_a_line_and_plays_figures_as_it_names_them():
    battle = scripted(("B", "prepare"), ("A", "move"), ("B", "shoot"), ("A", "move"), ("A", "strike"))
    assert [each.who for each in logged(battle, "play")] == ["B", "R", "A"]
    assert [(each.who, each.kind) for each in logged(battle, "attack")] == [("B", "missile")]
    assert (battle.figure("A").at, [each.who for each in logged(battle, "skipped")]) == ((7, 0), ["A"])


def test_a_script_that_breaks_the_rules_is_refused():
    with pytest.raises(BadInput, match=r"order 1 .*prepare"):
        scripted(("B", "shoot"))


def test_the_other_rule_sets_have_no_preparing():
    battle = Match(
        scenario([{"name": n, "figures": [unit("orc", n * 2, (x, 0))]} for x, n in enumerate("AB")])
    ).start()
    battle.advance()
    with pytest.raises(Refused, match="no preparing"):
        battle.give(Act("AA", Verb.PREPARE))


def test_no_blow_falls_on_one_who_has_conceded_since_it_was_ordered():
    green = {"name": "Green", "figures": [built("G", (9, 9))]}
    dice = {"Green": {"initiative": [3]}}
    game = Turns([built("B", (0, 0))], [built("R", (1, 0))], dice, others=[green]).give(strike("B", "R"))
    game.battle.concede("Red")
    game.battle.advance()
    assert (game.log("attack"), game.pips("B")[0], game.battle.clock.playing) == ([], 2, "B")


@pytest.mark.parametrize(("own", "theirs"), [(1, 1), (1, 2), (2, 1), (2, 2)])
def test_a_mirrored_charge_takes_the_mirrored_line_whatever_the_bases(own, theirs):
    def line(x, to, mirrored):
        def across(x, span):
            return 30 - span - x if mirrored else x

        blue = [built("B", (across(x, own), 5), span=own)]
        game = Turns(blue, [built("R", (across(to[0], theirs), to[1]), span=theirs)], rows=field(30, 16))
        return [(across(x, own), y) for x, y in movement.charge(game.battle, game["B"], game["R"]).squares]

    for to in itertools.product((5, 6, 9, 18, 25), (0, 2, 9, 14)):
        assert line(5, to, False) == line(5, to, True), to


def test_no_attack_is_spent_on_a_door_that_a_base_holds_open():
    keys = {"rows": field(9, 4), "doors": [door((2, 0), (2, 3), True)]}
    game = Turns([built("B", (1, 2)), built("Giant", (1, 0), span=2)], [built("R", (8, 0))], **keys)
    with pytest.raises(Refused, match="Giant is in the doorway"):
        game.do(Go("B", door=0, shut=True))


def test_there_are_no_odds_against_one_who_is_out():
    dice = {"B": {"hit": HIT, "damage": [6, 6, 6, 1]}, "R": {"save": MISS}}
    game = Turns([built("B", (0, 0))], [built("R", (1, 0)), built("S", (9, 9))], dice).do(strike("B"))
    card = game.battle.rules.forecast(game.view(), strike("B", "R"))
    assert (card.odds, card.obstacle) == ([], "R is out of the battle.")


def test_the_forecast_knows_that_a_move_wastes_the_preparation():
    game = Turns([built("B", (0, 0), advantage="shoot")], [built("R", (9, 0))]).do(prepare("B"), "B", "R")
    card = game.battle.rules.forecast(game.view(), shoot("B", "R"), move("B", 0, 2))
    assert card.notes[-1] == "It gives up an attack to prepare, and can shoot in its next turn."


def test_the_forecast_of_a_charge_is_from_where_the_move_ends():
    game = Turns([built("B", (0, 0))], [built("R", (16, 0))])
    card = game.battle.rules.forecast(game.view(), charge("B", "R"), move("B", 4, 0))
    assert card.odds and not card.warning
