"""Throwing a flask: the roll to hit, and where it breaks if that misses."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from game.battle import events
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.state import BattleState
from game.board.geometry import DIRECTIONS, gap
from game.board.layout import Square
from game.board.line_of_sight import no_wall_between
from game.content.catalogue.records import NO_DICE, Modifier, Weapon
from game.rules.attack import WORST_AC, Attack, ToHit, matrix_number, to_hit
from game.rules.exchange import Exchange
from game.rules.magic.aiming import Aim, landed_at
from game.rules.odds import on_d20

RANGE_STEP, STEP_PENALTY = 10, 2  # feet, and what each such distance after the first costs


class Landing(NamedTuple):
    chance: Fraction
    aim: Aim  # its `aimed_figure` takes the direct hit


def mark_of(state: BattleState, aim: Aim) -> Figure | None:
    """The figure that the flask is thrown at, or else whoever stands on the square."""
    return aim.aimed_figure or _standing_at(state, aim.at)


def roll_needed(state: BattleState, aim: Aim) -> ToHit:
    """Bare ground has the worst armour class."""
    if (mark := mark_of(state, aim)) and mark.fighting:
        return to_hit(state, _attack(aim, mark))
    thrower = aim.caster
    feet = gap(thrower.at, aim.at, thrower.position.span)
    terms = [("dexterity", thrower.profile.reaction), ("range", _range_bonus(feet))]
    terms = [each for each in (*terms, *((c.name, c.to_hit) for c in thrower.conditions)) if each[1]]
    needed = matrix_number(thrower.profile.to_hit, WORST_AC) - sum(bonus for _, bonus in terms)
    return ToHit(needed, WORST_AC, (), tuple(terms))


def landings(state: BattleState, aim: Aim) -> list[Landing]:
    """Every place where it may break. The first is the hit."""
    mark = mark_of(state, aim)
    hits = on_d20(roll_needed(state, aim).needed) / (1 + (mark.count("images") if mark else 0))
    misses = (_scattered(state, aim, way) for way in range(len(DIRECTIONS)) if hits < 1)
    hit = Landing(hits, landed_at(state, aim, aim.at, mark))
    return [hit, *(Landing((1 - hits) / len(DIRECTIONS), each) for each in misses)]


def throw(exchange: Exchange, aim: Aim) -> Aim:
    """Roll the throw. Returns where the flask breaks."""
    battle, thrower, mark = exchange.battle, aim.caster.name, mark_of(exchange.battle, aim)
    if mark and mark.fighting:
        _, hit = exchange.roll_to_hit(_attack(aim, mark), "flask")
    else:
        needed = roll_needed(battle, aim).needed
        roll = battle.dice.roll(thrower, "hit", 20, RollReason(f"throws the {aim.spell.name}", needs=needed))
        hit = roll >= needed
        battle.emit(events.ThrownAtGround(thrower, aim.spell.name, roll, needed, hit))
    if hit:
        return landed_at(battle, aim, aim.at, mark)
    face = battle.dice.roll(thrower, "effect", len(DIRECTIONS), RollReason("rolls for where the miss lands"))
    battle.emit(events.Scattered(thrower, aim.spell.name, face))
    return _scattered(battle, aim, face - 1)


def _attack(aim: Aim, mark: Figure) -> Attack:
    feet, reach = aim.caster.gap_to(mark), aim.spell.reach(aim.level)
    steps = Modifier("range", to_hit=_range_bonus(feet))
    ranges = (max(reach, ceil(feet)),) * 3
    flask = Weapon(aim.spell.name, NO_DICE, melee=False, ranges=ranges, thrown=True, modifiers=(steps,))
    return Attack(aim.caster, mark, flask, shot=True)


def _range_bonus(feet: float) -> int:
    return -STEP_PENALTY * max(0, ceil(feet / RANGE_STEP) - 1)


def _scattered(state: BattleState, aim: Aim, way: int) -> Aim:
    """A miss lands clear of the mark's base. One that a wall stops breaks there, and only splashes."""
    mark, (dx, dy) = mark_of(state, aim), DIRECTIONS[way]
    base, last = mark.squares if mark and aim.at in mark.squares else (aim.at,), aim.at
    while (square := (last[0] + dx, last[1] + dy)) in base:
        last = square
    if state.board.solid(square) or not no_wall_between(state.board, last, square):
        return landed_at(state, aim, last, None)
    return landed_at(state, aim, square, _standing_at(state, square))


def _standing_at(state: BattleState, square: Square) -> Figure | None:
    figure = state.occupied.get(square)
    return figure if figure and figure.fighting else None
