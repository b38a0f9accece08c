import math
import pickle
import random
from dataclasses import replace
from itertools import cycle

import pytest

from game.ai import system
from game.ai.warlord import search
from game.ai.warlord.evaluation import Evaluator
from game.ai.warlord.options import NO_CHANGE, Option, round_options
from game.ai.warlord.rollout import QuasiRandomDice, Rollouts
from game.analysis import live_odds
from game.battle.components import Identity, Nerve, Phase, Spellbook
from game.battle.orders import Act, Forfeit, Go, Halt, Verb
from game.battle.snapshot import copied
from game.battle.viewers import view_of
from game.match import library
from game.match.setup import Match
from tests.ai import exploits
from tests.ai.arena import figure, logged, post, scenario, wall_with_door
from tests.ai.goal_scenarios import MISSIONS, fought, mission
from tests.battle.restoring import through_json

RULES = ("revised", "classic", "balanced")
ORCS = [figure("Orc", "orc", [4, 4]), figure("Bowman", "bandit", [2, 6])]
PARTY = [figure("Ada", "fighter", [9, 4], level=2), figure("Merl", "magic-user", [12, 6], level=3)]


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    monkeypatch.setattr(
        search, "BUDGETS", {key: each._replace(trials=14) for key, each in search.BUDGETS.items()}
    )
    yield
    system.search_cache.clear()


def match(b=PARTY, seed=1, foe="human", fog=False, **more):
    return Match(scenario(ORCS, b, **more), seed, {"A": "warlord", "B": foe}, {"fog": fog})


def asked(match):
    """The battle as the warlord is first about to think, and what it knows then."""
    battle = match.start()
    while not system.pending_searches(battle):
        battle.ready("B")
        battle.step()
    return battle, system.pending_searches(battle)[0]


@pytest.mark.parametrize("rules", RULES[:2])
def test_it_knows_nothing_of_the_foes_orders(rules):
    battle, before = asked(match(rules=rules))
    battle.give(Act("Merl", Verb.CAST, (), "sleep", (4, 4)))
    battle.give(Go("Ada", to=(9, 9)))
    battle.commit("B")
    battle.ready("B")
    assert system.pending_searches(battle) == [before]


@pytest.mark.parametrize("rules", RULES[:2])
def test_it_knows_nothing_of_the_dice_to_come(rules):
    party = [figure("Ada", "fighter", [9, 4], hp=9)]
    orcs = [figure("Orc", "orc", [4, 4], hp=5)]
    controls = {"A": "warlord", "B": "human"}
    first, second = (asked(Match(scenario(orcs, party, rules=rules), seed, controls))[1] for seed in (1, 2))
    assert first == second


def test_it_knows_nothing_of_the_spells_that_a_foe_has_chosen():
    def facing(*spells):
        return asked(match([figure("Merl", "magic-user", [12, 6], level=3, spells=spells)]))[1]

    assert facing("sleep", "web") == facing("magic missile")


def test_it_counts_off_a_spell_that_it_has_seen_cast():
    def missiles(picture):
        merl = next(each for each in picture.state.figures if each[Identity].name == "Merl")
        return len(merl[Spellbook].spells) if Spellbook in merl else 0

    merl = figure("Merl", "magic-user", [23, 6], level=3, hp=90, spells=["magic missile"])
    posts = [figure("Post", "orc", [14, 6], hp=90, move=0)]
    battle, before = asked(Match(scenario(posts, [merl]), 1, {"A": "warlord", "B": "human"}))
    battle.give(Act("Merl", Verb.CAST, ("Post",), "magic missile"))
    while battle.clock.round == 1 or battle.clock.phase is not Phase.DECLARE:
        battle.ready("B")
        battle.step()
    assert logged(battle, "cast")
    assert missiles(system.pending_searches(battle)[0]) == missiles(before) - 1


@pytest.mark.parametrize("rules", RULES)
def test_under_fog_it_knows_nothing_of_what_is_behind_a_wall(rules):
    def knowing(hidden, beyond):
        rows = ["." * 20 + beyond * 2 + ".."] + ["." * 24] * 10
        return asked(match([*PARTY, hidden], fog=True, rules=rules, rows=rows, extra=wall_with_door(16, 5)))[
            1
        ]

    first = knowing(figure("Lurker", "ogre", [20, 8], move=0), ".")
    assert first == knowing(figure("Lurker", "kobold", [22, 3], move=0), "#")
    assert [each[Identity].name for each in first.state.figures] == ["Ada", "Bowman", "Merl", "Orc"]


@pytest.mark.parametrize("rules", RULES)
def test_thinking_changes_nothing_and_gives_the_same_answer_in_a_worker(rules):
    battle, picture = asked(match(rules=rules))
    state, sent = battle.snapshot(), pickle.loads(pickle.dumps(picture))
    assert system.run_search(picture) == system.run_search(sent)
    assert picture == sent
    assert battle.snapshot() == state


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("rules", RULES)
def test_a_seed_gives_one_battle_even_across_a_save(rules, fog):
    game = match(foe="veteran", rules=rules, fog=fog)
    whole, first = game.start(), game.start()
    whole.advance(3)
    first.advance(1)
    second = game.resume(through_json(first.snapshot()))
    second.events += first.events
    second.advance(3)
    assert second.events == whole.events


@pytest.mark.parametrize("rules", RULES[:2])
def test_a_fleeing_figure_runs_whatever_the_warlord_would_like(rules):
    battle = match(foe="veteran", rules=rules).start()
    battle.set_nerve(battle.figure("Orc"), Nerve.FLEEING)
    battle.advance(1)
    assert not [each for each in logged(battle, "attack", "Orc") if not each.shot]
    assert battle.figure("Orc").at[0] < 4 or not battle.figure("Orc").fighting or logged(battle, "left")


@pytest.mark.parametrize("rules", RULES)
def test_it_does_not_wait_for_a_foe_who_never_comes(rules):
    idler = [figure("Ada", "fighter", [20, 4], hp=60)]
    orc = [figure("Orc", "orc", [4, 4], hp=60, weapons=["spear"])]
    battle = Match(scenario(orc, idler, rules=rules), 1, {"A": "warlord", "B": "human"}).start()
    while battle.clock.round <= 10 and not battle.over:
        battle.ready("B")
        battle.step()
    assert logged(battle, "attack", "Orc")


@pytest.mark.parametrize(("name", "rules", "fog"), list(zip(MISSIONS, cycle(RULES), cycle([False, True]))))
def test_a_battle_with_a_goal_is_fought_to_a_finish(name, rules, fog):
    setting = mission(*MISSIONS[name], rules=rules, max_rounds=100)
    assert fought(setting, 1, controls={"Blue": "warlord"}, options={"fog": fog}).clock.winners


@pytest.mark.parametrize("hp", [-2, -1, 0])
def test_it_can_weigh_a_foe_who_fights_on_with_no_hit_points(hp):
    battle, _ = asked(match([figure("Ada", "troll", [6, 4])]))
    battle.figure("Ada").health.hp = hp
    assert math.isfinite(Evaluator(battle, battle.sides["A"].team).score(battle))


def test_effort_falls_with_numbers_until_it_plays_as_a_veteran(monkeypatch):
    monkeypatch.undo()
    rules = library.RULE_SETS["revised"]()
    efforts = [search.trial_count(rules, figures) for figures in (2, 9, 18, 200)]
    assert efforts[0] == efforts[1] > 2 * efforts[2] > efforts[3] == 0


def test_it_keeps_to_a_wait_that_it_has_thought_out():
    def strayed(planned):
        battle, picture = asked(match([figure("Ada", "fighter", [23, 4], move=0)]))
        wait = Forfeit("Orc"), Halt("Orc"), Act("Orc", Verb.STRIKE, planned=planned)
        system.search_cache.appendleft((picture, wait))
        while battle.clock.segment < 6:
            battle.ready("B")
            battle.step()
        return battle.figure("Orc").at != (4, 4)

    assert strayed(False)
    assert not strayed(True)


def option(*who):
    return Option(frozenset(who), tuple(Go(each) for each in who))


def test_the_race_joins_the_gains_of_different_figures_and_passes_over_the_losses():
    gains = {"a": 0.3, "b": 0.2, "c": -0.2, "d": -0.1}

    def trial(chosen, number):
        return random.Random(number).random() + sum(gains[each] for each in chosen.who)

    assert search.TrialSearch(trial, NO_CHANGE).winner([option(each) for each in "dcba"], 90, True).who == {
        "a",
        "b",
    }
    assert search.TrialSearch(trial, NO_CHANGE).winner([option(each) for each in "dc"], 90, True) == NO_CHANGE


def test_the_race_stops_short_when_its_trials_are_dear_and_still_takes_a_gain():
    def played(dearness):
        trials = []

        def trial(chosen, number):
            trials.append(number)
            return len(chosen.who) / 10

        race = search.TrialSearch(trial, NO_CHANGE, lambda count: count * dearness)
        assert race.winner([option(str(each)) for each in range(40)], 130, True).who
        return len(trials)

    assert played(1 / 40) <= 44 < 100 < played(0)


def test_a_long_chase_by_a_large_figure_is_counted_as_more_work():
    def pursuit(unit, x):
        staged = scenario([figure("It", unit, [x, 4], move=6)], [post("Foe", [22, 4])], rules="classic")
        _, picture = asked(Match(staged, 1, {"A": "warlord", "B": "human"}))
        rollouts = Rollouts(picture, system.ai_system(picture.rules, in_rollout=True))
        rollouts.play_out([Forfeit("It"), Go("It", target="Foe")], 0, 1)
        return rollouts.pursuit_squares

    assert pursuit("orc", 1) > pursuit("orc", 15) > 0
    assert pursuit("hill giant", 1) > 3 * pursuit("orc", 1)


def test_it_never_thinks_of_waiting_for_a_foe_who_has_only_to_last():
    def waits(*goals):
        blue, red, _ = MISSIONS["last"]
        battle = Match(mission(blue, red, goals, rules="classic"), 0, {"Red": "warlord"}).start()
        while not system.pending_searches(battle):
            battle.step()
        orders = (o for each in round_options(view_of(battle, "Red")) for o in each.orders)
        return any("come on" in getattr(each, "why", "") for each in orders)

    assert waits()
    assert not waits({"goal": "last", "rounds": 3})


def test_its_dice_are_fair():
    faces = [QuasiRandomDice(seed, trial).roll("Ada", "hit", 6) for seed in range(200) for trial in range(6)]
    assert all(180 <= faces.count(face) <= 220 for face in range(1, 7))


def test_a_copy_of_a_state_is_equal_and_shares_nothing_that_changes():
    battle = match(foe="veteran").start()
    battle.advance(1)
    state = battle.snapshot()
    copy = copied(state)
    assert copy == state
    match(foe="veteran")._battle(copy).advance()
    assert copy != state == battle.snapshot()


def test_the_editors_odds_have_a_veteran_stand_in():
    read = scenario(ORCS, PARTY)
    read = replace(read, forces=tuple(replace(each, control="warlord") for each in read.forces))
    assert [each.control for each in live_odds._simplified(read).forces] == ["veteran", "veteran"]


@pytest.mark.parametrize(("rules", "tried"), [("classic", True), ("revised", False)])
def test_it_tries_other_targets_for_one_figure_only_where_orders_bind(rules, tried):
    a, b = (
        [figure("Orc", "orc", [8, 4])],
        [figure(name, "fighter", [9, y]) for name, y in (("Ada", 4), ("Bo", 5))],
    )
    _, picture = asked(Match(scenario(a, b, rules=rules), 1, {"A": "warlord", "B": "human"}))
    view = view_of(Rollouts(picture, system.ai_system(picture.rules, in_rollout=True)).battle(), "A")
    acts = [each for option in round_options(view) for each in option.orders if isinstance(each, Act)]
    assert any(act.verb is Verb.STRIKE and act.targets for act in acts) == tried


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_a_lure_does_not_draw_the_quick_ahead_of_the_slow(rules):
    battle = Match(exploits.lure_them_out(rules, bait=(50, 5)), 1, {"A": "human", "B": "human"}).start()
    while not (battle.clock.phase is Phase.DECLARE and battle.clock.round):
        battle.step()
    runners = {name for option in round_options(view_of(battle, "B")) for name in runs_in(option)}
    # The slowest could not cover the 230 ft in a round, even at a charge.
    assert runners.isdisjoint({"B18-0", "B12-0", "B9-0"})


def runs_in(option):
    return [each.who for each in option.orders if isinstance(each, Go) and each.target]
