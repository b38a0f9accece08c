"""Which figures an effect takes when a quota or a budget limits it. The weakest come first."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import prod

from game.battle import events
from game.battle.battle import Battle
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.content.catalogue.limits import MAX_LEVEL
from game.content.catalogue.records import Budget, Effect, Quota
from game.rules.magic.aiming import Aim
from game.rules.magic.targets import band_of, running_costs, weakest_first, within_quota, works_on
from game.rules.odds import totals


def rolled(battle: Battle, aim: Aim, effect: Effect, figures: list[Figure]) -> list[Figure]:
    """Those of `figures` that the effect takes."""
    if not figures or not (effect.quota or effect.budget):
        return figures
    by, numbers = aim.caster.name, aim.quotas or {}
    aim.quotas = numbers

    def number(band: Quota) -> int:
        if band not in numbers:
            dice, faces = (
                band.number,
                battle.dice.faces(by, "effect", band.number, RollReason("rolls for how many it affects")),
            )
            numbers[band] = sum(faces) + dice.plus
            up_to = str(band.up_to) if band.up_to.dice < MAX_LEVEL else ""
            battle.emit(events.QuotaRolled(by, up_to, numbers[band], dice.sides, faces, dice.plus))
        return numbers[band]

    faces: tuple[int, ...] = ()
    if effect.budget and (dice := effect.budget.dice).count:
        faces = battle.dice.faces(by, "effect", dice, RollReason("rolls the spell's strength"))
        battle.emit(events.EffectRolled(by, "rolls the spell's strength", "", dice.sides, faces))
    return _taken(
        aim, effect, figures, number, sum(faces) + (effect.budget.dice.plus if effect.budget else 0)
    )


def likely(aim: Aim, effect: Effect, figures: list[Figure]) -> list[Figure]:
    """Those that it would take with average rolls."""
    if not figures or not (effect.quota or effect.budget):
        return figures
    points = effect.budget.dice.mean if effect.budget else 0
    return _taken(aim, effect, figures, lambda band: round(band.number.mean), points)


def chance(aim: Aim, effect: Effect, target: Figure) -> Fraction:
    """The chance that the target is among those taken."""
    within = _chances_within_quota(aim, effect)[target.name] if effect.quota else Fraction(1)
    if not (budget := effect.budget):
        return within
    if (cost := dict(running_costs(budget, _candidates(aim, effect))).get(target)) is None:
        return Fraction(0)
    return within * sum(p for total, p in totals(budget.dice) if total + _points(budget, aim) >= cost)


def _points(budget: Budget, aim: Aim) -> int:
    return budget.points + budget.per_level * aim.level


def _candidates(aim: Aim, effect: Effect) -> list[Figure]:
    return [each for each in weakest_first(aim, effect) if works_on(aim.spell, effect, each.profile)]


def _taken(
    aim: Aim, effect: Effect, figures: list[Figure], number: Callable[[Quota], int], roll: float
) -> list[Figure]:
    taken = _candidates(aim, effect)
    if not effect.over_level:  # or else its quota is shared with the spell's other effects
        taken = [each for each in taken if each in figures]
    if effect.quota:
        taken = list(within_quota(effect, taken, number))
    if budget := effect.budget:
        taken = [each for each, cost in running_costs(budget, taken) if cost <= roll + _points(budget, aim)]
    return [each for each in taken if each in figures]


def _chances_within_quota(aim: Aim, effect: Effect) -> dict[str, Fraction]:
    figures = _candidates(aim, effect)
    bands = [band for band in effect.quota if any(band_of(effect, each.profile) == band for each in figures)]
    taken: dict[str, Fraction] = defaultdict(Fraction)
    for rolls in product(*(totals(band.number) for band in bands)):
        numbers = {band: total for band, (total, _) in zip(bands, rolls, strict=True)}
        chance = prod((each for _, each in rolls), start=Fraction(1))
        for figure in within_quota(effect, figures, numbers.__getitem__):
            taken[figure.name] += chance
    return taken
