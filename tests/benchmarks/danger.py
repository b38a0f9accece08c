"""Checks the card's chance of falling against the engine: `python -m tests.benchmarks.danger [SITUATIONS]`.

Each situation is drawn at random: a map, a figure with a move, a charge or a blow that walks up, some friends
and one to eight foes. The real battle is then played with real dice, under the card's assumption: every foe
goes straight for the figure, with no spells, and has too many hit points to fall first. The figure has fallen
if it ends down or helpless.

A situation gets 300 battles. If the gap is then over 3 points, which is about the noise of so few, it gets
2,500 fresh ones, and those alone count. Situations in which no foe could attack are checked with 20 battles,
and are left out of the mean. The target is a gap of 5 points or less in every situation.

In mid-round the foes here begin with no action, as the track shows, so each pays a segment to take one.
The last line gives the mid-round situations again with an action on the track for each foe, and no such cost.
"""

import sys
import time
from dataclasses import replace
from random import Random
from statistics import mean

from game.analysis.danger import assumed_orders, finish
from game.analysis.danger.falling import danger_of, end_of
from game.analysis.danger.model_choice import model_of
from game.analysis.danger.turn_model import give_next_action
from game.battle.components import Phase, Timing
from game.battle.orders import Act, Forfeit, Go, Reply, Verb
from game.rules.balanced import movement, turns
from game.rules.balanced.turn_budget import budget_of
from game.rules.reach import foes_in_range, melee_weapon
from game.rules.revised import timing
from tests.support import Game, field, rolls, unit

RULES = ("revised", "classic", "balanced")
SITUATIONS, FEW, MANY, RECHECK_OVER, TARGET = 80, 300, 2500, 0.03, 0.05
WIDTH, HEIGHT = 22, 14
FOES = (
    *[
        {"unit": kind}
        for kind in ("kobold", "goblin", "orc", "hobgoblin", "gnoll", "bugbear", "ogre", "wolf")
    ],
    *[{"unit": kind} for kind in ("troll", "minotaur", "brown bear", "ghoul", "wight", "giant spider")],
    *[{"unit": kind} for kind in ("zombie", "skeleton", "hill giant", "giant rat", "wraith")],
    {"unit": "bandit", "weapons": ["long bow", "short sword"]},
    {"unit": "bandit", "weapons": ["light crossbow", "dagger"]},
    {"unit": "bandit", "weapons": ["sling", "club"]},
    {"unit": "fighter", "level": 7, "weapons": ["long sword"]},
    {"unit": "orc", "under": ["bless"]},
)
FIGURES = (
    {"unit": "fighter", "armour": "chain mail", "shield": "large shield", "weapons": ["long sword"]},
    {"unit": "fighter", "armour": "plate mail", "weapons": ["two-handed sword"]},
    {"unit": "thief", "armour": "leather", "dex": 17, "weapons": ["short sword"]},
    {"unit": "cleric", "armour": "banded mail", "shield": "small shield"},
    {"unit": "magic-user", "dex": 16},
    {"unit": "magic-user", "under": ["mirror image"]},
)


class Situation:
    """`orders` is None if the drawn order is not allowed."""

    declared = False  # in mid-round, the foes pay no segment for their change of action

    def __init__(self, rules, seed):
        random, self.rules = Random(f"{rules} {seed}"), rules
        self.game = game = self._set_up(random)
        battle, self.figure = game.battle, game["Hero"]
        for foe in battle.foes(self.figure):
            foe.health.hp = foe.health.full = 1000
        if rules == "balanced":  # a figure with all its power seldom falls in one round
            self.figure.health.hp = random.randint(1, self.figure.health.full // 2)
            for foe in battle.foes(self.figure):
                budget_of(foe).prepared = random.random() < 0.5
        if rules == "revised" and random.random() < 0.3:
            self._stand_guard(random)
        if rules == "revised" and random.random() < 0.25:
            game.before(random.randint(1, 7))
        self.orders = self._draw_orders(random) if self.figure.able else None

    def _set_up(self, random):
        squares = [(x, y) for x in range(0, WIDTH - 1, 2) for y in range(0, HEIGHT - 1, 2)]
        random.shuffle(squares)
        start = squares.pop()
        if random.random() < 0.4:  # it begins in melee
            beside = [at for at in squares if max(abs(at[0] - start[0]), abs(at[1] - start[1])) == 2]
            squares.sort(key=beside[:2].__contains__)
        kinds = random.choices(FOES, k=random.randint(1, 3))
        foes = [random.choice(kinds) for _ in range(random.choice((1, 2, 2, 3, 3, 4, 5, 6, 8)))]
        red = [unit("orc", f"Foe {i}", squares.pop()) | kind for i, kind in enumerate(foes)]
        hero = unit("fighter", "Hero", start, level=random.randint(1, 5), hp=random.randint(3, 20))
        blue = [hero | random.choice(FIGURES)]
        blue += [unit("man-at-arms", f"Friend {i}", squares.pop()) for i in range(random.randint(0, 3))]
        marks = {
            kind: [squares.pop() for _ in range(random.randint(0, 6))] for kind in ("T", "rock", "rough")
        }
        first = {"Blue": rolls(6), "Red": rolls(1)} if self.rules == "balanced" else None
        return Game(blue, red, first, rules=self.rules, rows=field(WIDTH, HEIGHT, **marks))

    def _stand_guard(self, random):
        """Through a round, so that the guard is there for anyone to see."""
        foe = random.choice(self.game.battle.foes(self.figure))
        if not foes_in_range(self.game.battle, foe):
            self.game.play(Act(foe.name, Verb.STRIKE, guards=True))
            self.game.give(*(Forfeit(each.name) for each in self.game.battle.figures if each is not foe))

    def _draw_orders(self, random):
        view, foe = self.game.view(), random.choice(self.game.battle.foes(self.figure)).name
        move = [Go("Hero", (random.randrange(WIDTH), random.randrange(HEIGHT)))]
        others = (
            [Act("Hero", Verb.CHARGE, (foe,))],
            [Act("Hero", Verb.STRIKE, (foe,)), Go("Hero", target=foe)],
        )
        orders = move if self.rules == "balanced" else random.choice([move, move, *others])
        if any(map(view.refusal, orders)):
            return None
        self.steps = view.rules.planned_steps(view, orders[-1], orders[0] if orders[1:] else None)
        return orders if self.steps else None

    def predict(self):
        return finish(danger_of(self.game.view(), self.figure, self.orders, self.steps))

    def simulate(self, seeds):
        start, end = self.game.battle.snapshot(), end_of(self.game.view(), self.figure, self.steps)
        play, falls = self._play_turns if self.rules == "balanced" else self._play_round, 0
        for seed in seeds:
            battle = replace(self.game.match, seed=seed).resume(start)
            figure = battle.figure("Hero")
            play(battle, figure, end)
            falls += not figure.able
        return falls / len(seeds)

    def _play_round(self, battle, figure, end):
        for order in self.orders:
            battle.give(order)
        for friend in (each for each in battle.combatants if not each.opposes(figure)):
            battle.standing_orders(friend).this_round = Reply.DECLINE
        for foe in battle.foes(figure):
            battle.plan(foe).die = 0  # in mid-round, it rolls again
            if model_of(battle.rules).may_attack(battle, foe, figure, end):
                assumed_orders.give_first_allowed(
                    battle, assumed_orders.round_choices(battle, foe, figure, end)
                )
            if self.declared and (plan := battle.plan(foe)).act:
                die = 1 if plan.act.verb is Verb.CHARGE else plan.die
                plan.now = replace(plan.now, ready=1, score=timing.score(battle, foe, plan.act, die))
        while figure.able and battle.clock.phase not in (Phase.MORALE, Phase.OVER):
            for side in battle.sides:
                battle.ready(side)
            battle.step()

    def _play_turns(self, battle, figure, end):
        """The figure plays first, and then the foes, the nearest first."""
        while figure.able and battle.clock.round == 1 and not battle.over:
            playable = turns.playable_figures(battle)
            if figure in playable:
                moving = figure.at != end and next(movement.legs(battle, figure, self.orders[0]), None)
                battle.give(self.orders[0] if moving else Forfeit("Hero"))
            elif playable[0].opposes(figure):
                give_next_action(battle, min(playable, key=figure.gap_to), figure)
            else:
                battle.give(Forfeit(playable[0].name))
            battle.advance()


def situations(rules, number):
    drawn = (Situation(rules, seed) for seed in range(100 * number))
    return zip(range(number), (each for each in drawn if each.orders), strict=False)


def measure(title, numbered):
    """Prints the gaps, and returns the worst."""
    gaps, chances, seconds, idle = [], [], [], 0
    for i, situation in numbered:
        began = time.process_time()
        danger = situation.predict()
        seconds.append(time.process_time() - began)
        found = situation.simulate(range(FEW if danger.attackers else 20))
        if abs(found - danger.falls) > RECHECK_OVER:
            found = situation.simulate(range(FEW, FEW + MANY))
            when = f", in segment {segment}" if (segment := situation.game.battle.clock.segment) else ""
            print(f"  situation {i}{when}: the card says {danger.falls:.1%}, and {MANY} battles {found:.1%}")
        if danger.attackers or found:
            gaps.append(abs(found - danger.falls))
            chances.append(found)
        else:
            idle += 1
    open_ones = sum(0.05 < each < 0.95 for each in chances)
    print(
        f"{title}: {len(gaps)} situations ({open_ones} between 5% and 95%) and {idle} with no attacker; "
        f"mean gap {100 * mean(gaps or [0]):.1f} points, worst {100 * max(gaps, default=0):.1f}; "
        f"a forecast: {1000 * mean(seconds or [0]):.0f} ms, at worst {1000 * max(seconds, default=0):.0f}",
        flush=True,
    )
    return max(gaps, default=0)


def already_declared(number):
    for i, situation in situations("revised", number):
        if situation.game.battle.clock.segment:
            situation.declared, battle = True, situation.game.battle
            for foe in (each for each in battle.foes(situation.figure) if not battle.plan(each).act):
                battle.plan(foe).now = Timing(Act(foe.name, Verb.STRIKE, using=melee_weapon(foe).title), 10)
            yield i, situation


def main(number):
    worst = max(measure(rules, situations(rules, number)) for rules in RULES)
    measure("revised, in mid-round, if the foes had declared their attacks", already_declared(number))
    sys.exit(f"The worst gap is over {100 * TARGET:.0f} points." if worst > TARGET else 0)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else SITUATIONS)
