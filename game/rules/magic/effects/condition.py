"""A condition, such as sleep or haste, put on each figure that does not save."""

from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import prod

from game.battle import events
from game.battle.battle import Battle
from game.battle.figure import Figure
from game.content.catalogue.records import Effect, Quota, Spell, table_row
from game.rules import morale, mutations
from game.rules.exchange import Exchange
from game.rules.magic import zones
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import condition_name_text, duration_text, whom_text
from game.rules.magic.targets import (
    band_of,
    is_open_to,
    recipients,
    resists,
    rolls_save,
    weakest_first,
    within_quota,
)
from game.rules.odds import totals


class ConditionEffect(EffectKind):
    name = "condition"
    leaves_condition = picks_figures = True

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle, by, numbers = exchange.battle, aim.caster.name, dict[Quota, int]()

        def number(band: Quota) -> int:
            if band not in numbers:
                dice, faces = band.number, battle.dice.faces(by, "effect", band.number)
                numbers[band] = sum(faces) + dice.plus
                battle.emit(
                    events.QuotaRolled(by, str(band.up_to), numbers[band], dice.sides, faces, dice.plus)
                )
            return numbers[band]

        targets = [each for each in recipients(battle, aim, effect) if is_open_to(battle, aim, effect, each)]
        if effect.quota:
            weakest = [each for each in weakest_first(aim) if each in targets]
            targets = list(within_quota(effect, weakest, number))
        for target in targets:
            if not resists(battle, aim, effect, target) and not rolls_save(exchange, aim, target):
                impose(exchange, aim, effect, target)

    def chance(self, aim: Aim, effect: Effect, target: Figure, saves: Fraction) -> Fraction:
        return (1 - saves) * (_chances_within_quota(aim, effect)[target.name] if effect.quota else 1)

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        figures = ai.affected(aim, effect)
        if effect.quota:
            weakest = [each for each in weakest_first(aim) if each in figures]
            figures = list(within_quota(effect, weakest, lambda band: round(band.number.mean)))
        harm = benefit = 0.0
        for figure in figures:
            if figure.opposes(ai.caster):
                harm += (
                    ai.gain(effect.condition, figure)
                    * (1 - ai.save_chance(aim, figure))
                    * ai.reach_chance(aim, figure)
                )
            else:
                benefit += ai.gain(effect.condition, figure)
        # Help to friends is worth at most half of what there is left to fight.
        return harm + min(benefit, ai.opposition() / 2)

    def describe(self, effect: Effect, spell: Spell) -> str:
        whom, condition = whom_text(effect, spell), condition_name_text(effect)
        return f"Leaves {whom} {condition} for {duration_text(effect)}."


def impose(exchange: Exchange, aim: Aim, effect: Effect, target: Figure) -> None:
    """Put an effect's condition on a figure that has not saved."""
    battle, caster, condition, profile = exchange.battle, aim.caster, effect.condition, target.profile
    if not condition:
        return
    rounds, side, by = zones.duration(battle, aim, effect), caster.side, caster.name
    if not condition.counts:
        amount = 0
    elif effect.by_level:
        amount = table_row(effect.by_level, profile.martial_level)
    else:
        dice = next(
            (effect.by_class[each] for each in profile.class_names if each in effect.by_class), effect.dice
        )
        amount = mutations.roll_total(battle, caster.name, dice)
    level = 0 if aim.spell.kind == "turning" else aim.level  # turning is not magic, so it cannot be dispelled

    def apply() -> None:
        # A brief condition costs the next round's action, if this round's is already made.
        late = condition.brief and (target.status.spent or target.status.attacks > 0)
        had = target.count("levels") if condition.counts == "levels" else 0
        mutations.add_condition(battle, target, condition, rounds + late, level=level, by=by, amount=amount)
        if condition.counts == "levels" and effect.by_level and effect.dice.count:
            _lend_hit_dice(battle, target, effect, target.count("levels") - had)
        if condition.charmed:
            mutations.change_side(battle, target, side)
        if condition.flees and target.able:
            morale.force_retreat(battle, target)

    exchange.defer_last(apply)


def _lend_hit_dice(battle: Battle, figure: Figure, effect: Effect, levels: int) -> None:
    """The effect's dice are rolled for each level that it has given."""
    given = next((each for each in figure.status.afflictions if each.condition == effect.condition), None)
    points = sum(mutations.roll_total(battle, figure.name, effect.dice) for _ in range(levels))
    if given and points:
        given.lent += points
        mutations.lend_hit_points(battle, figure, points)


def _chances_within_quota(aim: Aim, effect: Effect) -> dict[str, Fraction]:
    figures = weakest_first(aim)
    bands = [band for band in effect.quota if any(band_of(effect, each.profile) == band for each in figures)]
    taken: dict[str, Fraction] = defaultdict(Fraction)
    for rolls in product(*(totals(band.number) for band in bands)):
        numbers = {band: total for band, (total, _) in zip(bands, rolls, strict=True)}
        chance = prod((each for _, each in rolls), start=Fraction(1))
        for figure in within_quota(effect, figures, numbers.__getitem__):
            taken[figure.name] += chance
    return taken
