"""The exact chance that a spell fells or takes a figure."""

from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import prod

from game.battle.figure import Figure
from game.battle.table import Table
from game.content.records import Effect
from game.rules.attack import Attack
from game.rules.magic import turning, victims
from game.rules.magic.aiming import Aim
from game.rules.odds import on_d20, to_fell, to_hit_at_all, totals


def save_of(aim: Aim, target: Figure) -> int:
    return victims.save_needed(target, aim.spell, len(set(aim.targets)))


def spell_takes(table: Table, aim: Aim, effect: Effect, target: Figure) -> Fraction:
    """The chance that an effect fells this target or, if it does no damage, takes hold."""
    if not victims.works_on(aim.spell, effect, target.profile) or victims.stopped(table, aim, target):
        return Fraction(0)
    lands, saves = Fraction(1), on_d20(save_of(aim, target))
    if aim.spell.must_hit:
        lands = to_hit_at_all(table, Attack(aim.caster, target, aim.caster.profile.weapons[-1]), 1)
        lands /= 1 + target.count("images")
    if effect.kind == "turn":
        return turned(aim, effect, target, turning.confronted(table, aim))
    if effect.kind not in ("damage", "missiles"):
        return lands * (1 - saves) * (_quotas(aim, effect)[target.name] if effect.quota else 1)
    darts = victims.missiles(aim, effect).count(target) if effect.kind == "missiles" else None
    outcomes = [
        chance * weight
        for total, chance in totals(aim.dice(effect, darts), effect.least)
        for saved, weight in ((True, saves), (False, 1 - saves))
        if victims.after_save(aim.spell, total, saved) >= to_fell(target)
    ]
    return lands * sum(outcomes, Fraction(0))


def turned(aim: Aim, effect: Effect, target: Figure, undead: list[Figure]) -> Fraction:
    """`undead` are all that the cleric confronts, the weakest first."""
    needs = {each: turning.roll_needed(aim, each) for each in undead}
    chance = Fraction(0)
    for roll in range(needs.get(target, 21), 21):
        cowed = [each for each, needed in needs.items() if roll >= needed]
        numbers = totals(turning.how_many(aim, effect, cowed))
        chance += sum((each for number, each in numbers if number > cowed.index(target)), Fraction(0)) / 20
    return chance


def _quotas(aim: Aim, effect: Effect) -> dict[str, Fraction]:
    figures = victims.weakest_first(aim)
    bands = [
        band
        for band in effect.quota
        if any(victims.band_of(effect, each.profile) == band for each in figures)
    ]
    taken: dict[str, Fraction] = defaultdict(Fraction)
    for rolls in product(*(totals(band.number) for band in bands)):
        numbers = {band: total for band, (total, _) in zip(bands, rolls, strict=True)}
        chance = prod((each for _, each in rolls), start=Fraction(1))
        for figure in victims.within_quota(effect, figures, numbers.__getitem__):
            taken[figure.name] += chance
    return taken
