import random
from dataclasses import replace
from functools import partial

import pytest

from game.battle import events as ev
from game.battle.orders import Act, Verb
from game.battle.viewers import view_of
from game.match.action_runner import ActionRunner
from game.match.history import BattleHistory
from game.match.referee import rolls
from game.match.setup import Match
from game.saves.save_and_load import read_save
from game.text.dice_questions import dice_name, dice_question
from tests.battle.random_battles import give_random_orders, log_of, random_match
from tests.battle.random_dungeons import dungeon_match
from tests.saves.helpers import write_save
from tests.support import cast, door, field, man, scenario, shoot, unit


def duel(rules="revised", own=("Blue",), blue=(), red=(), **keys):
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (4, 4)), *blue]},
        {"name": "Red", "control": "instinct", "figures": [man("Yew", (5, 4)), *red]},
    ]
    keys = {"surprise": False} | keys
    return ActionRunner(BattleHistory(Match(scenario(sides, rules=rules, **keys), 1, own_dice=own)))


def next_request(runner):
    """Plays on, with no new orders, until a die is wanted."""
    battle = runner.history.battle
    while not battle.over and battle.clock.round <= 3:
        runner.ready([each.side for each in battle.decisions], roll_now=False)
        if request := runner.dice_for_step():
            return request
        runner.history.step()
    return None


def answer(runner, *faces):
    keys = [key for roll in runner.history.dice_request.rolls for key in roll.dice]
    return runner.answer(dict(zip(keys, faces, strict=True)))


def question(request, viewer="Blue"):
    (roll,) = request.rolls
    dice = dice_name(len(roll.dice), roll.sides)
    return dice_question(view_of(request.trial, viewer), roll.roller, roll.side, roll.why, dice)


def logged(runner, kind, **fields):
    events = (each for each in runner.history.battle.events if isinstance(each, kind))
    return [each for each in events if all(getattr(each, key) == value for key, value in fields.items())]


def at_the_blow(**keys):
    runner = duel(**keys)
    next_request(runner)
    answer(runner, 1)
    return runner, next_request(runner)


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_a_blow_asks_for_its_hit_and_then_its_damage(rules):
    runner, request = at_the_blow(rules=rules)
    assert question(request) == "Ash attacks Yew, needs 11: d20?"
    assert question(answer(runner, 11)) == "Ash rolls damage to Yew: d8?"
    assert not logged(runner, ev.Attacked, who="Ash")
    assert answer(runner, 7) is None
    runner.history.step()
    assert [each.roll for each in logged(runner, ev.Attacked, who="Ash")] == [11]
    assert runner.history.battle.figure("Yew").health.hp == 50 - 7


def test_a_miss_asks_for_no_damage():
    runner, _ = at_the_blow()
    assert answer(runner, 10) is None


def test_hidden_numbers_hide_what_is_needed():
    _, request = at_the_blow(options={"hidden_numbers": True})
    assert question(request) == "Ash attacks Yew: d20?"


def test_initiative_is_one_request_for_those_who_are_marked():
    blue = [man(f"Man {i}", (1, i)) for i in range(3)]
    request = next_request(duel(own=("Ash", "Man 2", "Red"), blue=blue))
    assert [roll.roller for roll in request.rolls] == ["Ash", "Man 2", "Yew"]


def test_one_marked_figure_rolls_for_its_side():
    request = next_request(duel("classic", own=("Ash",), surprise=True))
    assert question(request) == "Blue rolls for surprise: d6?"


def test_a_tie_for_the_first_turn_is_rolled_again():
    runner = duel("balanced", own=("Blue", "Red"))
    next_request(runner)
    assert [roll.roller for roll in answer(runner, 3, 3).rolls] == ["Blue", "Red"]
    assert runner.history.dice_request.rolls[0].why.action == "has tied, and rolls again"
    assert answer(runner, 2, 5) is None
    runner.history.step()
    assert runner.history.battle.clock.order == ("Red", "Blue")


def test_under_fog_the_ai_is_never_asked():
    request = next_request(duel(own=("Blue", "Red"), options={"fog": True}))
    assert [roll.roller for roll in request.rolls] == ["Ash"]


def test_a_lock_is_asked_for_and_a_search_is_not():
    thief = unit("thief", "Pip", (2, 2), level=4)
    doors = [door((3, 2), (3, 3), locked=True), door((2, 2), (3, 2), secret=True)]
    sides = [
        {"name": "Blue", "control": "human", "figures": [thief]},
        {"name": "Red", "figures": [man("Yew", (9, 9), lair=True)]},
    ]
    walls = [[(0, 2), (3, 2), (3, 12)]]
    setting = scenario(sides, field(12, 12), walls, doors=doors, rules="classic")
    asked = {}
    for act in (Act("Pip", Verb.SEARCH), Act("Pip", Verb.PICK, to=(3, 2))):
        runner = ActionRunner(BattleHistory(Match(setting, 1, own_dice=("Blue",))))
        runner.history.battle.advance()
        runner.give(act)
        while request := next_request(runner):
            asked.setdefault(act.verb, []).append(request.rolls[0].purpose)
            answer(runner, 1)
        assert logged(runner, ev.Checked)
    assert asked == {Verb.PICK: ["check"]}


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_no_initiative_is_asked_for_while_the_party_explores(rules):
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (1, 1))]},
        {"name": "Red", "figures": [man("Yew", (9, 9))]},
    ]
    doors = [door((3, 2), (3, 3), locked=True)]
    setting = scenario(sides, field(12, 12), [[(3, 0), (3, 12)]], doors=doors, rules=rules, surprise=False)
    runner = ActionRunner(BattleHistory(Match(setting, 1, own_dice=("Blue",))))
    assert next_request(runner) is None
    assert logged(runner, (ev.InitiativeRolled, ev.SideInitiativeRolled))


def questions(runner, order):
    """All that are asked in the round of this order, if every die shows 1."""
    runner.history.battle.advance()
    runner.give(order)
    asked = []
    while (request := next_request(runner)) and runner.history.battle.clock.round == 1:
        asked += [question(request)] * (len(request.rolls) == 1)
        answer(runner, *(1 for roll in request.rolls for _ in roll.dice))
    return asked


def test_a_shot_that_picks_another_in_a_melee_says_so():
    asked = set()
    for name in ("Elm", "Oak", "Fir", "Box", "Bay", "Fig"):  # the pick is a hash of the name
        runner = duel("classic", (name,), [man(name, (5, 10), "long bow")])
        asked |= {each.removeprefix(name) for each in questions(runner, shoot(name, "Yew"))}
    assert {each.split(", needs")[0] for each in asked if "d20" in each} == {
        " shoots at Yew",
        " shoots into the melee, and chance picks Ash",
    }


@pytest.mark.parametrize(
    ("level", "asked"),
    [(1, "Maud tries to turn Bones, needs 10: d20?"), (4, "Maud rolls for how long it lasts on Bones: 3d4?")],
)
def test_turning_asks_for_a_d20_only_if_it_can_fail(level, asked):
    cleric = unit("cleric", "Maud", (10, 9), level=level, hp=50)
    runner = duel("classic", ("Maud",), [cleric], [unit("skeleton", "Bones", (11, 9))])
    said = questions(runner, cast("Maud", "turn undead"))
    assert asked in said
    assert sum("tries to turn" in each for each in said) == (level == 1)


def test_the_last_answer_can_be_withdrawn():
    runner, _ = at_the_blow()
    answer(runner, 19)
    (key,) = (request := runner.ask_again()).rolls[0].dice
    assert (question(request), runner.previous_face(key)) == ("Ash attacks Yew, needs 11: d20?", 19)
    assert runner.ask_again() is None


def test_a_save_keeps_the_rollers_and_a_face_that_is_not_yet_used(tmp_path):
    runner, _ = at_the_blow()
    answer(runner, 17)
    write_save(tmp_path / "a.tbsave", runner.history)
    loaded = ActionRunner(read_save(tmp_path / "a.tbsave"))
    assert question(loaded.dice_for_step()) == "Ash rolls damage to Yew: d8?"
    answer(loaded, 2)
    loaded.history.step()
    assert [each.roll for each in logged(loaded, ev.Attacked, who="Ash")] == [17]


def test_a_save_gives_a_waiting_rulings_face_to_no_other_roll(tmp_path):
    runner = duel(blue=[man("Elm", (1, 1))])
    runner.history.battle.advance()
    runner.rule(partial(rolls.call_for_save, names=["Ash", "Elm"], against="death"))
    answer(runner, 20)
    write_save(tmp_path / "a.tbsave", runner.history)
    loaded = ActionRunner(read_save(tmp_path / "a.tbsave"))
    loaded.rule(partial(rolls.call_for_save, names=["Ash"], against="spell"))
    assert question(loaded.history.dice_request).startswith("Ash saves against spell")


def test_a_concession_ends_the_asking_and_cannot_be_corrected():
    runner, _ = at_the_blow()
    runner.concede("Blue")
    assert not runner.history.dice_request and not runner.history.undo.last_dice()
    assert next_request(runner) is None and runner.history.battle.clock.winners == ("Red",)


def test_an_order_that_needs_a_die_waits_for_it():
    runner = duel(red=[man("Oak", (12, 4))], blue=[man("Elm", (4, 8))])
    battle = runner.history.battle
    battle.advance()
    runner.give(Act("Elm", Verb.CHARGE, ("Oak",)))
    assert [roll.roller for roll in next_request(runner).rolls] == ["Ash"]
    answer(runner, 3)
    runner.history.step()
    runner.give(Act("Elm", Verb.STRIKE, ("Yew",)))
    assert question(runner.history.dice_request) == "Elm rolls for initiative: d6?"
    assert battle.plan(battle.figure("Elm")).act.verb is Verb.CHARGE
    answer(runner, 6)
    assert runner.play_waiting_actions()
    assert [each.roll for each in logged(runner, ev.ActionChanged, who="Elm")] == [6]


def play_with(match, choose):
    """Every side rolls its own. Returns the battle, and the faces that were typed for each purpose."""
    match = replace(match, referee=True, own_dice=tuple(force.name for force in match.scenario.forces))
    runner, typed = ActionRunner(history := BattleHistory(match)), {}
    while not history.battle.over and history.battle.clock.round <= 3:
        give_random_orders(history.battle)
        while request := runner.dice_for_step():
            for roll in request.rolls:
                assert question(replace(request, rolls=[roll]), roll.side).startswith(roll.roller)
            faces = {
                key: (roll, choose(roll, face)) for roll in request.rolls for key, face in roll.dice.items()
            }
            for roll, face in faces.values():
                typed.setdefault(roll.purpose, []).append(face)
            runner.answer({key: face for key, (_, face) in faces.items()})
        history.step()
    return history.battle, typed


def any_match(seed):
    return random_match(seed) if seed % 2 else dungeon_match(seed // 2, fog=seed % 4 == 0)


@pytest.mark.parametrize("seed", range(12))
def test_having_every_die_rolled_changes_nothing(seed):
    battle, _ = play_with(any_match(seed), lambda roll, rolled: rolled)
    plain = replace(any_match(seed), referee=True).start()
    while not plain.over and plain.clock.round <= 3:
        give_random_orders(plain)
        plain.step()
    assert log_of(battle) == log_of(plain)


@pytest.mark.parametrize("seed", range(1, 24, 2))
def test_every_roll_to_hit_is_the_face_that_was_typed(seed):
    rng = random.Random(seed)
    battle, typed = play_with(random_match(seed), lambda roll, _: rng.randint(1, roll.sides))
    rolled = []
    for event in battle.events:
        if isinstance(event, ev.RolledAccuracy):
            rolled += event.faces
        elif isinstance(event, ev.RolledToHit | ev.Shoved | ev.Tripped | ev.ThrownAtGround):
            rolled += [event.roll] * (not getattr(event, "turned_over", False))
    assert rolled == typed.get("hit", [])
