"""A yardstick for speed: about the least that a grid battle on esper can do, with none of our rules.

Three fight six on open ground. Change nothing here that would change its speed.
"""

import random
from collections import deque
from dataclasses import dataclass

import esper
from esper import component_for_entity, get_components

WIDTH, HEIGHT = 24, 16
HEROES, FOES = 3, 6
DIRECTIONS = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
NEIGHBOURS = [
    [(y + dy) * WIDTH + x + dx for dx, dy in DIRECTIONS if 0 <= x + dx < WIDTH and 0 <= y + dy < HEIGHT]
    for y in range(HEIGHT)
    for x in range(WIDTH)
]


@dataclass(slots=True)
class Place:
    x: int
    y: int


@dataclass(slots=True)
class Side:
    number: int


@dataclass(slots=True)
class Health:
    hp: int
    full: int


@dataclass(slots=True)
class Armour:
    ac: int


@dataclass(slots=True)
class Weapon:
    bonus: int
    die: int


@dataclass(slots=True)
class Legs:
    rate: int
    points: int = 0


@dataclass(slots=True)
class Brain:
    target: int = 0
    segment: int = 0
    acted: bool = False


@dataclass(slots=True)
class Nerve:
    score: int
    shaken: bool = False


@dataclass(slots=True)
class Active:
    pass


@dataclass(slots=True)
class Stunned:
    until: int


@dataclass(slots=True, frozen=True)
class Moved:
    tick: int
    who: int
    x: int
    y: int


@dataclass(slots=True, frozen=True)
class Attacked:
    tick: int
    who: int
    target: int
    roll: int
    hit: bool


@dataclass(slots=True, frozen=True)
class Damaged:
    tick: int
    who: int
    amount: int


@dataclass(slots=True, frozen=True)
class Died:
    tick: int
    who: int


class Fight:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.tick = self.figure_rounds = 0
        self.events, self.wounds, self.occupied = [], [], {}
        self.alive = [HEROES, FOES]


class Initiative(esper.Processor):
    def process(self, fight):
        if fight.tick % 10:
            return
        rolls = [fight.dice.randint(0, 5), fight.dice.randint(0, 5)]
        for _, (brain, side, _) in get_components(Brain, Side, Active):
            brain.segment, brain.acted, brain.target = rolls[side.number], False, 0
            fight.figure_rounds += 1


class Targeting(esper.Processor):
    def process(self, fight):
        everyone = get_components(Place, Side, Active)
        for _, (brain, here, side, _) in get_components(Brain, Place, Side, Active):
            if brain.target and esper.has_component(brain.target, Active):
                continue
            foes = (
                (max(abs(there.x - here.x), abs(there.y - here.y)), other)
                for other, (there, theirs, _) in everyone
                if theirs.number != side.number
            )
            brain.target = min(foes, default=(0, 0))[1]


def steps_to_foes(own):
    steps, frontier = [9999] * (WIDTH * HEIGHT), deque()
    for _, (place, side, _) in get_components(Place, Side, Active):
        if side.number != own:
            square = place.y * WIDTH + place.x
            steps[square] = 0
            frontier.append(square)
    neighbours = NEIGHBOURS
    while frontier:
        square = frontier.popleft()
        further = steps[square] + 1
        for neighbour in neighbours[square]:
            if steps[neighbour] > further:
                steps[neighbour] = further
                frontier.append(neighbour)
    return steps


class Movement(esper.Processor):
    def process(self, fight):
        floods = {}
        for who, (brain, here, legs, side, _) in get_components(Brain, Place, Legs, Side, Active):
            if not brain.target or esper.has_component(who, Stunned):
                continue
            there = component_for_entity(brain.target, Place)
            if max(abs(there.x - here.x), abs(there.y - here.y)) <= 1:
                continue
            legs.points += legs.rate
            if legs.points < 10:
                continue
            legs.points -= 10
            if side.number not in floods:
                floods[side.number] = steps_to_foes(side.number)
            best, steps = None, floods[side.number]
            for dx, dy in DIRECTIONS:
                x, y = here.x + dx, here.y + dy
                if 0 <= x < WIDTH and 0 <= y < HEIGHT and (x, y) not in fight.occupied:
                    cost = (x - there.x) ** 2 + (y - there.y) ** 2 + steps[y * WIDTH + x]
                    if best is None or cost < best[0]:
                        best = (cost, x, y)
            if best:
                del fight.occupied[here.x, here.y]
                _, here.x, here.y = best
                fight.occupied[here.x, here.y] = who
                fight.events.append(Moved(fight.tick, who, here.x, here.y))


class Melee(esper.Processor):
    def process(self, fight):
        for who, (brain, here, weapon, _) in get_components(Brain, Place, Weapon, Active):
            if brain.acted or not brain.target or fight.tick % 10 < brain.segment:
                continue
            if esper.has_component(who, Stunned):
                continue
            there = component_for_entity(brain.target, Place)
            if max(abs(there.x - here.x), abs(there.y - here.y)) > 1:
                continue
            brain.acted, roll = True, fight.dice.randint(1, 20)
            hit = roll + weapon.bonus >= component_for_entity(brain.target, Armour).ac
            fight.events.append(Attacked(fight.tick, who, brain.target, roll, hit))
            if hit:
                fight.wounds.append((brain.target, fight.dice.randint(1, weapon.die), roll == 20))


class Damage(esper.Processor):
    def process(self, fight):
        for who, amount, stuns in fight.wounds:
            component_for_entity(who, Health).hp -= amount
            fight.events.append(Damaged(fight.tick, who, amount))
            if stuns:
                esper.add_component(who, Stunned(fight.tick + 5))
        fight.wounds.clear()


class Death(esper.Processor):
    def process(self, fight):
        for who, (health, place, side, _) in get_components(Health, Place, Side, Active):
            if health.hp <= 0:
                esper.remove_component(who, Active)
                del fight.occupied[place.x, place.y]
                fight.alive[side.number] -= 1
                fight.events.append(Died(fight.tick, who))


class Recovery(esper.Processor):
    def process(self, fight):
        for who, stunned in esper.get_component(Stunned):
            if stunned.until <= fight.tick:
                esper.remove_component(who, Stunned)


class Morale(esper.Processor):
    def process(self, fight):
        if fight.tick % 10 == 9:
            for _, (nerve, health, _) in get_components(Nerve, Health, Active):
                if health.hp * 2 < health.full:
                    nerve.shaken = fight.dice.randint(1, 20) > nerve.score
        fight.tick += 1


def play(seed):
    """One battle. Returns its figure-rounds: one figure, still up, for one round."""
    esper.switch_world("yardstick")
    fight = Fight(seed)
    armies = ((HEROES, WIDTH // 2 - 5, 12, 16, 2, 8), (FOES, WIDTH // 2 + 4, 6, 14, 1, 6))
    for side, (count, x, hp, ac, bonus, die) in enumerate(armies):
        for y in range(5, 5 + count):
            body = Place(x, y), Side(side), Health(hp, hp), Armour(ac), Weapon(bonus, die)
            fight.occupied[x, y] = esper.create_entity(*body, Legs(6), Brain(), Nerve(12), Active())
    for processor in (Initiative, Targeting, Movement, Melee, Damage, Death, Recovery, Morale):
        esper.add_processor(processor())
    while min(fight.alive) > 0 and fight.tick < 1000:
        esper.process(fight)
    esper.switch_world("default")
    esper.delete_world("yardstick")
    return fight.figure_rounds
