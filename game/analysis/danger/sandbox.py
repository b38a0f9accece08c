"""A small battle made from a view, in which every attack misses. It shows which attacks would be made."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from game.battle.battle import Battle
from game.battle.components import DoorState, Health, Movement, Plan, Side, StandingOrders
from game.battle.dice import Dice
from game.battle.events import Attacked
from game.battle.figure import Figure
from game.battle.orders import Fallback, Reply, Verb
from game.battle.snapshot import Snapshot, copied
from game.battle.systems import System
from game.battle.view import View
from game.battle.world import Components
from game.content.catalogue.catalogue import default_catalogue
from game.content.scenario.scenario import Scenario
from game.content.scenario.script import Face
from game.rules.segments.timing import WEAPON_VERBS

KEPT_VERBS = (*WEAPON_VERBS, Verb.PARRY)  # a spell or any other action might put a foe out of the fight
_MISS = -100  # below any roll that could be needed
_HIT_POINTS = 10_000  # a stray shot turns the die over, and so always hits
HitRoll = tuple[str, int]  # who rolls to hit, and which of its rolls it is, from 1


class SampleDice(Dice):
    """Over each batch of `samples` successive samples, each die shows each of its faces equally often."""

    def __init__(self, sample: int, samples: int, hit: HitRoll | None) -> None:
        super().__init__(sample)
        self._samples, self._hit = samples, hit

    def roll_or_word(self, roller: str, purpose: str, sides: int) -> Face:
        key = f"{roller}|{purpose}"
        count = self.counts[key] = self.counts.get(key, 0) + 1
        if purpose == "hit":
            return sides if self._hit == (roller, count) else _MISS
        if purpose == "save":  # the chance of a special attack is counted afterwards
            return sides
        batch, sample = divmod(self.seed, self._samples)
        place = _shuffled(f"{key}|{count}|{batch}", self._samples)[sample]
        return int((place + 0.5) / self._samples * sides) + 1


@lru_cache(maxsize=2000)
def _shuffled(key: str, length: int) -> list[int]:
    return Random(key).sample(range(length), length)


class Sandbox:
    """Holds the mover with its orders, and the others with none. Only `attackers` take an opening."""

    def __init__(
        self, view: View, mover: Figure, attackers: Sequence[Figure], bystanders: Sequence[Figure]
    ) -> None:
        self.view, self.mover, self.attackers = view, mover, [each.name for each in attackers]
        self.size, board = len(attackers) + len(bystanders), view.board
        entities = [
            *(Components.of(Side(side.name, side.team, control="")) for side in view.sides),
            *(Components.of(DoorState(i, i in board.open_doors)) for i in range(len(board.layout.doors))),
            _with_orders(view, mover),
            *(_without_orders(each, Reply.STRIKE) for each in attackers),
            *(_without_orders(each, Reply.DECLINE) for each in bystanders),
            *(Components.of(replace(zone, by=mover.name, follows=None)) for zone in view.zones),
        ]
        self._start = copied(Snapshot(replace(view.clock, planner=None, interrupted=False), entities))
        self._rules = type(view.rules)({**view.rules.chosen, "fog": False})
        self._scenario = Scenario(
            source="", name="", briefing="", rules=view.rules.name, options={}, surprise=False,
            sunlight=view.sunlight, max_rounds=view.clock.max_rounds, layout=board.layout, forces=(),
            catalogue=default_catalogue(),
        )  # fmt: skip

    def battle(self, sample: int = 0, samples: int = 1, hit: HitRoll | None = None) -> Battle:
        """`hit` is the one roll that does not miss."""
        dice = SampleDice(sample, samples, hit)
        return Battle(self._scenario, copied(self._start), self._rules, dice, System())


def attacks_on(battle: Battle, figure: Figure) -> Iterator[Attacked]:
    attacks = (each for each in battle.events if isinstance(each, Attacked) and each.kind != "flask")
    return (each for each in attacks if each.target == figure.name)


def _without_orders(figure: Figure, reply: Reply) -> Components:
    standing = StandingOrders(if_gone=Fallback.HOLD, always=reply)
    health = Health(_HIT_POINTS, _HIT_POINTS)
    return Components.of(*figure.components.values(), health, Plan(), Movement(), standing)


def _with_orders(view: View, figure: Figure) -> Components:
    plan, movement = view.plan(figure), view.movement(figure)
    if any(each.act and each.act.verb not in KEPT_VERBS for each in (plan.now, plan.settled)):
        plan = Plan(die=plan.die)
    under_way = Movement(movement.go, feet=movement.feet, walked_in=movement.walked_in)
    return Components.of(*_without_orders(figure, Reply.DECLINE).values(), plan, under_way)
