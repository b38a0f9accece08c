import random
from dataclasses import replace
from itertools import product

import pytest

from game.ai import instinct, levels
from game.battle.orders import Forfeit
from game.battle.view import View
from game.match import library
from game.match.setup import Match
from tests.ai.arena import fight, figure, scenario, wall_with_door
from tests.sweeps import sweep

KINDS = [
    ("fighter", {"level": 2}),
    ("cleric", {"level": 3}),
    ("magic-user", {"level": 5}),
    ("thief", {}),
    ("bandit", {"weapons": ["short bow"], "ammo": 4}),
    ("man-at-arms", {}),
    ("kobold", {}),
    ("orc", {"leader": True}),
    ("ogre", {"span": 2}),
    ("skeleton", {}),
]


def test_instinct_beats_random_in_a_mirrored_battle():
    units = ["fighter", "orc", "thief", "magic-user", "man-at-arms", "orc"]
    a, b = ([figure(f"{unit} {x} {y}", unit, [x, 2 + y]) for y, unit in enumerate(units)] for x in (5, 18))
    mirrored, wins = scenario(a, b), 0
    for seed in range(20):
        clever, foolish = "AB" if seed % 2 else "BA"
        battle = Match(mirrored, seed, {foolish: "random"}).start()
        battle.advance()
        wins += battle.clock.winners == (clever,)
    assert wins >= 16  # a true rate of 90% does this well in 19 samples of 20


@pytest.mark.parametrize("rules", library.RULE_SETS)
def test_a_refused_order_is_noticed_though_the_battle_goes_on(rules, refusals, monkeypatch):
    wrong = Forfeit("Nobody")
    mistaken = levels.AI_LEVELS["instinct"]._replace(think=lambda *_: [wrong], play=lambda *_: wrong)
    monkeypatch.setitem(levels.AI_LEVELS, "instinct", mistaken)
    assert fight([figure("One", "orc", [1, 1])], [figure("Two", "orc", [9, 1])], rules=rules).clock.round > 1
    assert set(refusals) == {(wrong, "There is nobody called Nobody.")}


BATTLES = list(product(["goons", "ambush", "wights", "minds"], levels.AI_LEVELS, library.RULE_SETS))
# A warlord takes seconds over each of these.
SLOW = set(product(["ambush", "wights"], ["warlord"], library.RULE_SETS)) - {("ambush", "warlord", "classic")}


@pytest.mark.parametrize(
    ("name", "level", "rules"), sweep([each for each in BATTLES if each not in SLOW], BATTLES)
)
def test_a_scenario_is_played_out_with_no_order_refused(name, level, rules, refusals):
    staged = replace(library.load(name), rules=rules)
    battle = Match(staged, 1, {staged.forces[0].name: level}).start()
    battle.advance()
    assert battle.clock.winners
    assert refusals == []


@pytest.mark.parametrize("seed", range(16))
def test_through_a_door_no_order_is_refused_and_someone_wins(seed, refusals):
    chance = random.Random(seed)

    def side(x):
        kinds = enumerate(chance.choices(KINDS, k=4))
        return [figure(f"{x} {y}", unit, [x, 2 * y], hero=False, **more) for y, (unit, more) in kinds]

    rules, wall = list(library.RULE_SETS)[seed % 2], wall_with_door(8, seed % 9, 9)
    battle = Match(scenario(side(2), side(12), ["." * 16] * 9, wall, rules), seed).start()
    battle.advance(40)
    assert battle.over
    assert refusals == []


def test_a_mind_is_handed_only_its_own_sides_view(monkeypatch):
    seen = set()

    def spy(view, thinker):
        seen.add((type(view), view.side, thinker.side))
        return instinct.think(view, thinker)

    monkeypatch.setitem(levels.AI_LEVELS, "instinct", levels.AI_LEVELS["instinct"]._replace(think=spy))
    Match(scenario([figure("One", "orc", [1, 1])], [figure("Two", "orc", [9, 1])])).start().advance(1)
    assert seen == {(View, "A", "A"), (View, "B", "B")}
