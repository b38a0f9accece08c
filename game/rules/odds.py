"""Exact chances of hitting, killing and being caught by a spell, as fractions."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from game.battle.figure import Figure
from game.battle.table import Table
from game.content.notation import Roll
from game.content.records import Effect
from game.rules import magic
from game.rules.attack import Attack, Harm, harm, slays, to_hit
from game.rules.magic import Aim

Chances = tuple[tuple[int, Fraction], ...]


def on_d20(needed: int) -> Fraction:
    return Fraction(max(0, min(20, 21 - needed)), 20)


@cache
def totals(dice: Roll) -> Chances:
    """Each total of a roll, with its chance."""
    import icepool  # a tenth of a second to import, which the commands with no window can do without

    die = dice.count @ icepool.d(dice.sides) + dice.plus
    return tuple((total, die.probability(total)) for total in die.outcomes())


@cache
def _at_least(hp: int, attacks: tuple[tuple[int, Harm], ...]) -> Fraction:
    import icepool

    dealt = icepool.Die([0])
    for needed, how in attacks:
        hits, damage = int(on_d20(needed) * 20), how.dice.count @ icepool.d(how.dice.sides)
        dealt += icepool.Die([damage.map(how.amount), 0], times=[hits, 20 - hits])
    return Fraction(dealt.probability(">=", hp))


def needs(table: Table, attack: Attack, number: int) -> list[int]:
    """The roll for each of several attacks. A shield counts against only so many."""
    first, shield = to_hit(table, attack), attack.target.profile.shield
    met = shield.blocks - attack.target.gear.blocks if shield and first.shield_used else number
    later = to_hit(table, replace(attack, past_shield=True)).needed if number > met else first.needed
    return [first.needed if i < met else later for i in range(number)]


def to_hit_at_all(table: Table, attack: Attack, number: int) -> Fraction:
    return 1 - prod((1 - on_d20(needed) for needed in needs(table, attack, number)), start=Fraction(1))


def to_kill(table: Table, attack: Attack, number: int) -> Fraction:
    if slays(table, attack):
        return Fraction(1)
    made = attack.attacker.status.attacks
    each = tuple((needed, harm(attack, made + i)) for i, needed in enumerate(needs(table, attack, number)))
    return _at_least(attack.target.health.hp, each)


def spell_takes(table: Table, aim: Aim, effect: Effect, target: Figure) -> Fraction:
    """The chance that an effect fells this target or, if it is a condition, takes hold."""
    if not magic.can_affect(aim.spell, target) or magic.stopped(table, aim, target):
        return Fraction(0)
    saves = on_d20(magic.save_needed(target)) if aim.spell.save else Fraction(0)
    if effect.kind == "condition":
        return (1 - saves) * (_quotas(aim, effect)[target.name] if effect.quota else 1)
    times = (
        magic.missiles(aim, effect).count(target) if effect.kind == "missiles" else effect.times(aim.level)
    )
    dice = Roll(effect.dice.count * times, effect.dice.sides, effect.dice.plus * times)
    outcomes = [
        chance * weight
        for total, chance in totals(dice)
        for saved, weight in ((True, saves), (False, 1 - saves))
        if magic.after_save(aim.spell, total, saved) >= target.health.hp
    ]
    return sum(outcomes, Fraction(0))


def _quotas(aim: Aim, effect: Effect) -> dict[str, Fraction]:
    figures = magic.weakest_first(aim)
    bands = [band for band in effect.quota if any(magic.band_of(effect, each) == band for each in figures)]
    taken: dict[str, Fraction] = defaultdict(Fraction)
    for rolls in product(*(totals(band.number) for band in bands)):
        numbers = {band: total for band, (total, _) in zip(bands, rolls, strict=True)}
        chance = prod((each for _, each in rolls), start=Fraction(1))
        for figure in magic.within_quota(effect, figures, numbers.__getitem__):
            taken[figure.name] += chance
    return taken
