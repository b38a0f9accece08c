from dataclasses import replace

import pytest

from game.battle.components import Fate, FeatureKind, Life, Nerve, Phase, State
from game.battle.dice import Dice
from game.battle.orders import Go, Refused
from game.battle.viewers import Spectator, view_of
from game.content.catalogue.catalogue import default_catalogue
from game.content.dice_expression import DiceExpression
from game.content.scenario.scenario import read_scenario
from game.match import referee
from game.match.library import VOCABULARY
from game.match.referee import conditions, dungeon, life, nerve, revealing, rolls, sheets, sides
from game.match.referee.conditions import ConditionTerms
from game.match.setup import Match
from game.match.survivors import survivors_of
from game.text.narration import narrate
from tests.battle.restoring import through_json
from tests.match.random_rulings import check_rulings
from tests.match.test_referee import webbed
from tests.support import SAMPLES, Game, cast, door, fighter, mage, man, strike, unit
from tests.support import rolls as faces

RULES = ("revised", "classic", "balanced")
FOG, WALL = {"fog": True}, [[(12, 0), (12, 12)]]


@pytest.mark.parametrize("seed", range(1, 13))
def test_random_rulings_leave_a_battle_that_saves_loads_and_plays_on_alike(seed, tmp_path):
    check_rulings(seed, tmp_path)


def two_a_side(dice=None, **keys):
    blue = [fighter("Ash", (1, 1), 3), man("Elm", (1, 5))]
    return Game(blue, [man("Yew", (2, 1), hero=False), man("Oak", (20, 5), hero=False)], dice, **keys)


def told(battle, viewer, since=0):
    return [str(line) for each in view_of(battle, viewer).events(since)[0] if (line := narrate(each))]


# Conditions.


def test_every_condition_can_be_given_played_for_a_round_and_lifted():
    start = two_a_side()
    for name in conditions.every_condition(default_catalogue()):
        start.battle = battle = start.match.resume(state := start.battle.snapshot())
        conditions.give(battle, ["Elm"], name, ConditionTerms(None, 2, "Red"))
        assert name in conditions.liftable(battle, start["Elm"])
        if start.play()["Elm"].status.fate is not Fate.FLED and name in conditions.liftable(
            battle, start["Elm"]
        ):
            conditions.lift(battle, ["Elm"], name)
            assert name not in [each.name for each in start["Elm"].conditions]
        start.battle = start.match.resume(state)


@pytest.mark.parametrize("rules", RULES[:2])
def test_a_condition_lasts_its_rounds_even_if_the_figure_had_it_for_longer(rules):
    game = two_a_side(rules=rules)
    for rounds in (None, 2):
        conditions.give(game.battle, ["Elm"], "held", ConditionTerms(rounds))
    assert [game.play()["Elm"].able for _ in range(2)] == [False, True]


def test_one_who_is_freed_before_the_dice_acts_in_that_round():
    game = two_a_side()
    conditions.give(game.battle, ["Ash"], "petrified", ConditionTerms())
    assert game["Ash"].status.fate is Fate.PETRIFIED
    conditions.lift(game.battle, ["Ash"], "petrified")
    assert game.play(strike("Ash", "Yew")).log("attack", "Ash")


def test_a_charm_a_lure_and_extra_levels_have_their_effects():
    game = two_a_side()
    conditions.give(game.battle, ["Yew"], "charmed", ConditionTerms(1, side="Blue"))
    conditions.give(game.battle, ["Elm"], "entranced", ConditionTerms())
    conditions.give(game.battle, ["Ash"], "heroic", ConditionTerms(amount=2))
    assert (game["Yew"].side, game["Ash"].profile.level) == ("Blue", 5)
    assert 52 <= game["Ash"].health.full <= 70
    game.play()
    assert game["Yew"].side == "Red"
    assert game["Elm"].gap_to(game["Oak"]) == 0


def test_one_who_is_freed_of_a_web_is_not_caught_again_and_the_web_can_be_ended():
    game = webbed()
    conditions.lift(game.battle, ["Z"], "webbed")
    assert game.play()["Z"].able
    conditions.end_zone(game.battle, game.battle.zones[0].id)
    assert not game.battle.zones and not game["Z"].conditions


@pytest.mark.parametrize("rules", RULES)
def test_a_sleep_is_no_defeat_and_lasts_until_the_figure_is_woken(rules):
    game = two_a_side(rules=rules)
    conditions.put_to_sleep(game.battle, ["Yew", "Oak"])
    game.until(lambda clock: (clock.round, clock.phase) == (3, Phase.PLAN))
    assert not (game.battle.over or game["Oak"].able)
    conditions.wake(game.battle, ["Oak"])
    assert (game["Oak"].able, game["Yew"].able) == (True, False)


def test_balanced_refuses_what_it_lacks():
    battle = two_a_side(rules="balanced").battle
    with pytest.raises(Refused, match="no conditions"):
        conditions.give(battle, ["Ash"], "held", ConditionTerms())
    with pytest.raises(Refused, match="no dying"):
        life.start_dying(battle, "Ash")
    with pytest.raises(Refused, match="walked off"):
        nerve.order_retreat(battle, "Blue")


def test_anyone_can_be_made_to_bleed_to_stop_bleeding_and_to_die():
    game = two_a_side()
    life.start_dying(game.battle, "Yew")
    assert game.play().play()["Yew"].health.hp == -1
    life.stop_dying(game.battle, "Yew")
    assert (game.play()["Yew"].health.hp, game["Yew"].life) == (-1, Life.BOUND)
    life.kill(game.battle, "Yew")
    assert game["Yew"].life is Life.DEAD


# Dice.


@pytest.mark.parametrize("rules", RULES)
def test_a_called_save_tells_the_roll_the_need_and_the_result(rules):
    battle = two_a_side({"Ash": faces(save=[13, 14])}, rules=rules).battle
    since = len(battle.events)
    for _ in range(2):
        rolls.call_for_save(battle, ["Ash"], "breath", 2)  # a fighter of level 3 needs 16
    assert told(battle, "Blue", since) == [
        "Ash rolls 13 to save against breath at +2, needing 14: fails",
        "Ash rolls 14 to save against breath at +2, needing 14: saves",
    ]


@pytest.mark.parametrize(
    "typed, shown, least, most",
    [
        ("3d6+2", "3d6+2", 5, 20),
        ("D%", "d100", 1, 100),
        ("2d8 - d4 − 1", "2d8−d4−1", 0, 11),
        ("d4+1x10", "(d4+1)×10", 20, 50),
    ],
)
def test_a_typed_roll(typed, shown, least, most):
    roll = DiceExpression.parse(typed)
    assert str(roll) == shown
    assert roll.total([[1] * each.count for _, each in roll.dice]) == least
    assert roll.total([[each.sides] * each.count for _, each in roll.dice]) == most


@pytest.mark.parametrize(
    "typed",
    ["", "7", "d", "d1", "0d6", "101d6", "d1001", "d6+", "d6 6", "d6x0", "d6+99999", "d٣", "d" + "9" * 50],
)
def test_nonsense_is_refused_and_rolls_nothing(typed):
    battle = two_a_side().battle
    with pytest.raises(Refused, match=r"\.$"):
        rolls.roll_dice(battle, typed)
    assert not any(key.startswith(rolls.ROLLER) for key in battle.dice.counts)


@pytest.mark.parametrize("options", [{}, FOG])
def test_only_the_referee_sees_a_secret_roll(options):
    battle = two_a_side(options=options).battle
    since, dice = len(battle.events), Dice(0)
    first, second = (dice.roll("referee", "effect", 20) for _ in range(2))
    rolls.roll_dice(battle, "d20", secret=True)
    rolls.roll_dice(battle, "d20")
    in_the_open = f"The referee rolls d20: {second} (d20[{second}])"
    assert told(battle, "Blue", since) == [in_the_open]
    assert told(battle, Spectator.REFEREE, since) == [
        f"The referee rolls d20 in secret: {first} (d20[{first}])",
        in_the_open,
    ]


# Morale.


@pytest.mark.parametrize("rules", RULES)
def test_even_a_hero_flees_when_told_to_and_a_surrender_can_be_taken_back(rules):
    game = two_a_side(rules=rules)
    nerve.shake(game.battle, ["Elm"], Nerve.FLEEING)
    nerve.surrender(game.battle, ["Oak"])
    assert game["Oak"].status.fate is Fate.SURRENDERED
    nerve.steady(game.battle, ["Oak"])
    game.until(lambda clock: clock.round == 4)
    assert (game["Elm"].status.fate, game["Oak"].able) == (Fate.FLED, True)


@pytest.mark.parametrize("rules", RULES)
def test_one_who_is_told_to_flee_with_no_way_out_runs_and_does_not_give_up(rules):
    game = two_a_side(rules=rules, walls=[[(0, 0), (30, 0), (30, 12), (0, 12), (0, 0)]])
    nerve.shake(game.battle, ["Yew"], Nerve.FLEEING)
    game.until(lambda clock: clock.round == 4)
    assert game["Yew"].fighting and game["Yew"].gap_to(game["Ash"]) > 30
    nerve.steady(game.battle, ["Yew"])
    assert game["Yew"].steady and not game["Yew"].conditions


def test_a_called_check_is_rolled_once_for_a_side_and_its_result_applies():
    game = two_a_side({"Red": faces(morale=[60, 50])})  # their score is 50
    nerve.call_for_check(game.battle, ["Yew", "Oak"])
    assert {game[name].status.nerve for name in ("Yew", "Oak")} == {Nerve.FALLING_BACK}
    nerve.call_for_check(game.battle, ["Yew", "Oak"])
    assert game["Yew"].steady and game["Oak"].steady


def test_a_side_that_is_ordered_to_retreat_leaves_the_map():
    game = two_a_side()
    nerve.order_retreat(game.battle, "Red")
    game.until(lambda clock: clock.round == 5)
    assert {game[name].status.fate for name in ("Yew", "Oak")} == {Fate.FLED}


# Sides.


@pytest.mark.parametrize("rules", RULES[:2])
def test_one_who_changes_side_is_not_struck_by_its_new_friends_nor_missed_by_its_old(rules):
    red = [man("Yew", (2, 1), hero=False, leader=True), man("Oak", (2, 5), hero=False)]
    game = Game([man("Ash", (1, 1))], red, rules=rules, options={"morale": True}).give(strike("Ash", "Yew"))
    sides.change_side(game.match, game.battle, ["Yew"], "Blue")
    game.play(strike("Yew", "Oak"), Go("Yew", target="Oak")).play()
    assert game.log("attack", "Yew", target="Oak") and not game.log("attack", "Ash", target="Yew")
    assert not game.log("morale")
    assert survivors_of(game.match.scenario, game.battle, "Red").lost == {"Yew": "went over to Blue"}


@pytest.mark.parametrize("rules", RULES)
def test_under_fog_what_it_sees_goes_with_it_and_so_does_its_control(rules):
    red = [man("Yew", (20, 1)), man("Oak", (22, 1))]
    game = Game([man("Ash", (1, 1))], red, rules=rules, walls=WALL, options=FOG)
    game.battle.set_control("Red", "instinct")
    sides.change_side(game.match, game.battle, ["Yew"], "Blue")
    blue = view_of(game.battle, "Blue")
    assert blue.has_figure("Oak") and blue.is_player_controlled(game["Yew"])
    sides.change_side(game.match, game.battle, ["Yew"], "Red")
    assert not (
        blue.has_figure("Oak") or blue.has_figure("Yew") or game.battle.is_player_controlled(game["Yew"])
    )


# Sheets.


def edited(game, name, **keys):
    sheets.edit(game.battle, name, sheets.present_sheet(game.battle, name).model_copy(update=keys))
    return game[name]


def test_an_edited_figure_keeps_its_wounds_place_conditions_and_spent_spells():
    game = Game([mage("Ash", (1, 1), "magic missile", "sleep", hp=20)], [man("Yew", (9, 1))])
    game.play(cast("Ash", "magic missile", "Yew"))
    referee.set_hit_points(game.battle, "Ash", 14)
    conditions.give(game.battle, ["Ash"], "blessed", ConditionTerms(5))
    ash = edited(game, "Ash", level=7, hp=30, dexterity=17, items=["ring of protection +1"])
    assert (ash.health.hp, ash.health.full, ash.at, ash.profile.level) == (24, 30, (1, 1), 7)
    assert (ash.profile.ac, ash.profile.dexterity_ac) == (9, -3)
    assert [each.name for each in (*game.battle.spells(ash), *ash.conditions)] == ["sleep", "blessed"]
    kept = survivors_of(
        game.match.scenario, game.match.resume(through_json(game.battle.snapshot())), "Blue"
    ).members["Ash"]
    assert (kept.level, kept.hp, kept.spells, kept.spent) == (7, "24/30", ["sleep"], ["magic missile"])


def test_a_power_that_is_used_and_arrows_that_are_shot_stay_so():
    game = Game([unit("paladin", "Ash", (1, 1), level=3, weapons=["long bow"])], [man("Yew", (9, 1))])
    spells = game.battle.spells(game["Ash"])
    spells.remove(next(each for each in spells if not each.at_will))
    left, game["Ash"].gear.ammo["long bow"] = [each.name for each in spells], 3
    ash = edited(game, "Ash", weapons=["long bow", "dagger"])
    assert ([each.name for each in game.battle.spells(ash)], ash.gear.ammo["long bow"]) == (left, 3)
    assert "dagger" in [each.name for each in ash.profile.weapons]


def test_a_sheet_that_needs_more_room_than_there_is_is_refused():
    with pytest.raises(Refused, match="Yew is in the way"):
        edited(two_a_side(), "Ash", span=2)


def test_under_balanced_a_new_build_keeps_the_wounds():
    game = two_a_side(rules="balanced")
    referee.set_hit_points(game.battle, "Elm", game["Elm"].health.full - 1)
    elm = edited(game, "Elm", build="high-high-low")
    power = game.battle.rules.build_numbers(elm).power
    assert (elm.profile.build.name, elm.health.hp, elm.health.full) == ("high-high-low", power - 1, power)


# Dungeons.


def guardhouse(fog=True, rules="revised"):
    scenario = replace(read_scenario(SAMPLES / "guardhouse.toml", VOCABULARY), rules=rules)
    battle = Match(scenario, 1, {"Party": "human"}, {"fog": fog}, referee=True).start()
    battle.advance()
    return battle


@pytest.mark.parametrize("fog", [True, False])
def test_what_is_ruled_out_of_a_sides_knowledge_is_not_told_to_it(fog):
    battle = guardhouse(fog)
    since = len(battle.events)
    dungeon.lock_door(battle, 3)  # a secret one
    dungeon.unlock_door(battle, 1)
    dungeon.lock_chest(battle, 0, False)
    dungeon.arm_trap(battle, 0, False)
    if fog:
        dungeon.swing_door(battle, 2, True)
        dungeon.rouse(battle, "bunks")
        conditions.give(battle, ["Orc 1"], "hasted", ConditionTerms())
        rolls.call_for_save(battle, ["Orc 1"], "spell")
        nerve.call_for_check(battle, ["Orc 1"])
        sheets.edit(battle, "Sergeant", sheets.present_sheet(battle, "Sergeant"))
        life.kill(battle, "Orc 2")
    assert view_of(battle, "Party").events(since)[0] == []
    assert len(told(battle, Spectator.REFEREE, since)) >= 4


def test_hidden_numbers_keep_back_the_hit_points_that_are_set():
    battle = two_a_side(options={"hidden_numbers": True}).battle
    referee.set_hit_points(battle, "Yew", 37)
    assert "37" in str(narrate(battle.events[-1])) and "37" not in str(narrate(battle.events[-1], ["Yew"]))


@pytest.mark.parametrize("fog", [True, False])
@pytest.mark.parametrize("key", [(FeatureKind.DOOR, 3), (FeatureKind.TRAP, 0), (FeatureKind.NOTE, 1)])
def test_a_secret_is_revealed_to_one_side_only(fog, key):
    battle = guardhouse(fog)
    revealing.reveal_feature(battle, "Party", *key)
    assert key in view_of(battle, "Party").features and key not in view_of(battle, "Garrison").features


def test_a_revealed_room_is_seen_for_the_round_and_then_stays_mapped():
    game = Game([man("Ash", (1, 1))], [man("Yew", (20, 1))], walls=WALL, options=FOG)
    blue = view_of(game.battle, "Blue")
    revealing.reveal_area(game.battle, "Blue", (20, 5), whole_room=True)
    assert game.before(9) and blue.has_figure("Yew")
    game.play()
    assert not blue.has_figure("Yew") and (25, 9) in blue.fog_info.explored
    revealing.reveal_figures(game.battle, "Blue", ["Yew"])
    assert blue.has_figure("Yew") and (25, 9) not in blue.fog_info.in_sight


@pytest.mark.parametrize("rules", RULES)
def test_a_door_that_the_referee_opens_sets_off_its_trigger(rules):
    battle = guardhouse(rules=rules)
    dungeon.swing_door(battle, 1, True)
    assert 1 in battle.board.open_doors and battle.has_figure("Goblin 1") and battle.figure("Orc 2").able


@pytest.mark.parametrize("options", [{}, FOG])
def test_a_plain_door_can_be_locked_and_a_side_learns_so_by_trying_it(options):
    doors = [door((12, 1), (12, 2))]
    game = Game([man("Ash", (11, 1))], [man("Yew", (20, 9))], walls=WALL, doors=doors, options=options)
    dungeon.lock_door(game.battle, 0)
    assert not view_of(game.battle, "Blue").features
    game.play(Go("Ash", door=0))
    assert view_of(game.battle, "Blue").features[FeatureKind.DOOR, 0].state is State.LOCKED
    dungeon.unlock_door(game.battle, 0)
    assert game.play(Go("Ash", door=0)).battle.board.open_doors == {0}


@pytest.mark.parametrize("rules", RULES)
def test_traps_chests_and_waiting_groups(rules):
    battle = guardhouse(rules=rules)
    referee.move(battle, "Hild", (18, 6))
    dungeon.spring_trap(battle, 1)
    dungeon.spring_trap(battle, 0)
    assert [each.who for each in battle.events if each.name == "trap"] == ["Hild"]
    assert {each.state for each in battle.dungeon.traps} == {State.SPRUNG}
    dungeon.open_chest(battle, 0, "Pip")
    assert "Pip opens the chest: 400 gold and potion of healing" in told(battle, "Party")
    conditions.wake(battle, ["Orc 2"])
    assert [battle.figure(f"Orc {i}").able for i in (2, 3)] == [True, False]
    dungeon.rouse(battle, "bunks")
    dungeon.bring_in(battle, dungeon.reinforcements(battle)["patrol"])
    assert battle.figure("Orc 3").able and battle.figure("Goblin 3").able and not battle.reserves
