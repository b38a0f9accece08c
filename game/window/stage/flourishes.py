"""Things that are only for show: missiles, sparks, spells and floating words. They run inside a cue."""

import math
from random import Random

import esper

from game.battle import events
from game.window.painting.brush import ARCANE, CREAM, SKY, Point
from game.window.stage.components import Actor, Flight, Life, Lightning, Missile, Spark, Wash, Words

FIRE, EMBER, HEALING, DREAM = "#ff7a1c", "#ffe08a", "#7fe08a", "#8f8ff0"
_MOST_PUFFS = 36


def say(actor: Actor, text: str, colour: str = CREAM, big: bool = False) -> None:
    x, y = actor.feet[0], actor.feet[1] - 1.3
    # Words that come close together stack up instead of printing over each other.
    taken = [flight.at(life.spent) for _, (life, flight, _) in esper.get_components(Life, Flight, Words)]
    while any(abs(x - other_x) < 0.9 and abs(y - other_y) < 0.4 for other_x, other_y in taken):
        y -= 0.15
    esper.create_entity(Life(0.9 if big else 1.1), Flight((x, y), (x, y - 0.5)), Words(text, colour, big))


def flight_time(start: Point, end: Point) -> float:
    return min(0.5, 0.1 + math.dist(start, end) / 40)


def missile(kind: str, start: Point, end: Point) -> None:
    arch = math.dist(start, end) * (0.02 if kind == "bolt" else 0.06)
    esper.create_entity(Life(flight_time(start, end)), Flight(start, end, arch), Missile(kind))


def sparks(
    chance: Random, at: Point, colour: str, number: int, far: float, rise: float = 0, lasts: float = 0.45
) -> None:
    for _ in range(number):
        angle, reach = chance.uniform(0, math.tau), far * chance.uniform(0.4, 1)
        end = at[0] + math.cos(angle) * reach, at[1] + math.sin(angle) * reach * 0.7 - rise
        esper.create_entity(
            Life(lasts * chance.uniform(0.7, 1.2)), Flight(at, end), Spark(colour, 0.2, starry=True)
        )


def flash(at: Point, colour: str, size: float, lasts: float, rise: float = 0) -> None:
    esper.create_entity(Life(lasts), Flight(at, (at[0], at[1] - rise)), Spark(colour, size))


def middle(square: tuple[int, int]) -> Point:
    return square[0] + 0.5, square[1] + 0.5


def spell_flies(cast: events.Cast, hand: Point, targets: list[Point]) -> None:
    if cast.show == "darts":
        for i, target in enumerate(targets):
            for colour, size in ((ARCANE, 0.4), ("#ffffff", 0.16)):
                flight = Flight(hand, target, (0.5 + i // 2 * 0.4) * (-1) ** i)
                esper.create_entity(Life(spell_time(cast, hand)), flight, Spark(colour, size, steady=True))
    elif cast.area:
        colour = {"fire": FIRE, "dust": DREAM}.get(cast.show, SKY)
        esper.create_entity(
            Life(spell_time(cast, hand)), Flight(hand, middle(cast.at), 0.3), Spark(colour, 0.35, steady=True)
        )


def spell_time(cast: events.Cast, hand: Point) -> float:
    return 0.05 if cast.show in ("ward", "glow") else 0.15 + flight_time(hand, middle(cast.at))


def spell_lands(chance: Random, cast: events.Cast, targets: list[Point]) -> None:
    puffs = [middle(square) for square in chance.sample(cast.area, min(len(cast.area), _MOST_PUFFS))]
    if cast.show == "fire":
        esper.create_entity(Life(1.0), Wash(cast.area, FIRE))
        for at in puffs:
            flash(
                at,
                chance.choice((FIRE, FIRE, EMBER, "#d8341c")),
                chance.uniform(0.9, 1.4),
                chance.uniform(0.5, 0.9),
                0.6,
            )
        sparks(chance, middle(cast.at), FIRE, 20, 4.5, lasts=0.7)
    elif cast.show == "bolt":
        esper.create_entity(Life(0.8), Wash(cast.area, SKY))
        esper.create_entity(Life(0.55), Lightning(middle(cast.area[0]), middle(cast.area[-1])))
    elif cast.show == "dust":
        esper.create_entity(Life(1.3), Wash(cast.area, DREAM))
        for x, y in puffs:
            sparks(chance, (x, y - 1), DREAM, 1, 0.3, rise=-1, lasts=1.1)
    else:
        colour = {"glow": HEALING, "ward": SKY}.get(cast.show, ARCANE)
        for at in targets:
            flash(at, colour, 0.9, 0.6)
            sparks(chance, at, colour, 8, 0.7, rise=0.5 * (cast.show == "glow"), lasts=0.7)
