"""Dying, binding wounds, and rising again."""

import pytest

from game.battle.components import Life, Timing
from game.battle.orders import Act, Refused, Verb
from game.battle.viewers import view_of
from game.match import referee
from game.match.outcomes import outcomes_of
from game.rules import dying, rising
from game.rules.exchange import Exchange
from tests.battle.restoring import through_json
from tests.support import IN_SEGMENTS, Game, cast, field, mage, man, move, rolls, strike, unit


def bind(who, target):
    return Act(who, Verb.BIND, (target,))


def felled(damage=5, friend=None, hero=True, **keys):
    """Ann, with 2 hit points, is struck down in round 1."""
    blue = [man("Ann", (5, 5), hp=2, hero=hero), friend or man("Bo", (2, 5))]
    dice = {"Foe": rolls(hit=20, damage=damage), "Blue": {"morale": ["hold"]}}
    game = Game(blue, [man("Foe", (6, 5))], dice, **keys)
    return game.play(strike("Foe", "Ann"))


def put_down(game, name, hp):
    game[name].health.hp = hp
    dying.fall(game.battle, game[name])
    return game


def idle(game, rounds=1):
    for _ in range(rounds):
        for figure in game.battle.combatants:
            game.battle.plan(figure).now, game.battle.movement(figure).go = Timing(), None
        game.play()
    return game


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_hero_at_minus_3_bleeds_for_seven_more_rounds(rules):
    game = idle(felled(rules=rules), 8)
    assert [each.round for each in game.log("down") + game.log("dying")] == [1, 1]
    assert [each.hp for each in game.log("bleed")] == [-4, -5, -6, -7, -8, -9, -10]
    assert [(each.round, each.why) for each in game.log("dead")] == [(8, "loss of blood")]


@pytest.mark.parametrize(("hp", "life"), [(0, Life.DYING), (-9, Life.DYING), (-10, Life.DEAD)])
def test_the_limits_of_dying(hp, life):
    game = Game([man("Ann", (5, 5)), man("Bo", (2, 5))], [man("Foe", (9, 5))])
    assert put_down(game, "Ann", hp)["Ann"].life is life


def test_one_who_is_no_hero_is_dead_when_it_falls():
    game = felled(hero=False)
    assert not game.log("dying") and outcomes_of(game.battle)["Ann"].words == "dead: slain by Foe"


def test_poison_kills_outright():
    game = Game([man("Ann", (5, 5)), man("Bo", (2, 5))], [man("Foe", (6, 5))])
    exchange = Exchange(game.battle)
    exchange.slay(game["Ann"], game["Foe"], "poison")
    exchange.settle()
    assert not game.log("dying") and outcomes_of(game.battle)["Ann"].words == "dead: poison (Foe)"


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_friend_must_be_in_contact_to_bind(rules):
    game = felled(rules=rules).play(bind("Bo", "Ann"))
    assert not game.log("bound") and "not near enough" in game.log("held", "Bo")[0].why
    idle(game.play(bind("Bo", "Ann"), move("Bo", 4, 5)), 2)
    assert (game["Ann"].life, game["Ann"].health.hp, game["Ann"].fighting) == (Life.BOUND, -4, False)
    with pytest.raises(Refused, match="already bound"):
        game.give(bind("Bo", "Ann"))
    with pytest.raises(Refused, match="not a friend"):
        game.give(bind("Foe", "Ann"))


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_healing_stops_the_bleeding_and_no_more(rules):
    cleric = unit("cleric", "Bo", (4, 5), spells=["cure light wounds", "bless"], hp=50)
    game = felled(friend=cleric, rules=rules).play(cast("Bo", "cure light wounds", "Ann"))
    idle(game)
    assert (game["Ann"].life, game["Ann"].health.hp) == (Life.BOUND, -3)


def test_a_blast_kills_the_dying_and_counts_them_as_friends():
    game = felled(friend=mage("Bo", (20, 5), "fireball"))
    act = cast("Bo", "fireball", to=(5, 5))
    assert "It would catch your own: Ann." in game.battle.rules.forecast(game.view(), act).notes
    assert game.play(act)["Ann"].life is Life.DEAD


def test_any_new_wound_kills_even_the_bound():
    game = felled(damage=2)
    dying.bind(game.battle, game["Ann"])
    assert game.play(Act("Foe", Verb.FINISH, ("Ann",)))["Ann"].life is Life.DEAD
    assert game["Ann"].health.hp == -8  # a long sword's greatest damage


@pytest.mark.parametrize(("loser", "fate"), [("Foe", "bound"), ("Bo", "dying")])
def test_only_a_side_with_someone_standing_saves_its_dying(loser, fate):
    game = felled()
    referee.set_hit_points(game.battle, loser, 0)
    ann = outcomes_of(game.battle)["Ann"]
    assert game.battle.over and (ann.fate, ann.hit_points, ann.by) == (fate, "−3 of 2", "Foe")


def test_dying_is_saved():
    game = felled()
    game.battle = game.match.resume(through_json(game.battle.snapshot()))
    assert idle(game)["Ann"].health.hp == -4


@pytest.mark.parametrize("rules", IN_SEGMENTS)
@pytest.mark.parametrize("level", ["instinct", "veteran", "warlord", "random"])
def test_every_level_binds_its_dying(rules, level):
    blue = [man("Ann", (5, 5)), man("Bo", (2, 5))]
    game = put_down(Game(blue, [man("Foe", (28, 5))], rules=rules), "Ann", -8)
    game.battle.set_control("Blue", level)
    assert idle(game)["Ann"].life is Life.BOUND


def test_the_last_one_standing_fights_on():
    game = put_down(Game([man("Ann", (5, 5)), man("Bo", (4, 5))], [man("Foe", (3, 5))]), "Ann", -8)
    game.battle.set_control("Blue", "instinct")
    assert idle(game).log("attack", "Bo") and not game.log("bound")


def troll_down(hp, hero=None, **keys):
    red = [unit("troll", "Troll", (6, 5), hp=30, span=1), man("Foe", (28, 10))]
    return put_down(Game([hero or man("Ann", (5, 5))], red, **keys), "Troll", hp)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_troll_rises_when_it_is_above_0(rules):
    game = idle(troll_down(-6, rules=rules), 3)
    assert [(each.round, each.hp) for each in game.log("rise")] == [(3, 3)]
    assert game.play(strike("Troll", "Ann")).log("attack", "Troll")


def test_a_troll_rises_beside_whoever_stands_on_it():
    game = troll_down(-1).play(move("Ann", 6, 5))
    assert game["Troll"].fighting and not game["Troll"].gap_to(game["Ann"]) and game["Troll"].at != (6, 5)


def test_hacking_delays_a_troll_and_fire_ends_it():
    game = troll_down(-1).play(Act("Ann", Verb.FINISH, ("Troll",)))
    assert (game["Troll"].life, game["Troll"].health.hp) == (Life.REGENERATING, -1 - 12)  # d12 to a large foe
    game = troll_down(-1, mage("Ann", (20, 5), "fireball")).play(cast("Ann", "fireball", "Troll"))
    assert outcomes_of(idle(game, 2).battle)["Troll"].words == "dead: fire (Ann)"


def test_a_side_with_only_a_fallen_troll_is_beaten():
    game = troll_down(0)
    referee.set_hit_points(game.battle, "Foe", 0)
    assert game.battle.clock.winners == ("Blue",)


def test_the_dead_can_be_raised():
    game = idle(felled(), 8)
    assert rising.rise(game.battle, game["Ann"], 1) and game["Ann"].able and not game["Ann"].life


def test_a_troll_that_rises_out_of_sight_is_not_seen_to():
    keys = {"rows": field(), "walls": [[(3, 0), (3, 9)]], "options": {"fog": True}}
    game = idle(troll_down(-6, **keys).play(move("Ann", 1, 1)), 3)
    seen = {each.name for each in view_of(game.battle, "Blue").events()[0]}
    assert game["Troll"].fighting and seen.isdisjoint({"rise", "heal"})
