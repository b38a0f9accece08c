"""A condition, such as sleep or haste, put on each figure that does not save."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from game.battle import events
from game.battle.battle import Battle
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.content.catalogue.levels import hit_die
from game.content.catalogue.records import Condition, Effect, Spell, table_row
from game.content.notation import Roll
from game.rules import morale, mutations
from game.rules.exchange import Exchange
from game.rules.inventory import transfers
from game.rules.magic import quotas, zones
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import condition_name_text, duration_text, whom_text
from game.rules.magic.survival_roll import SHOCK, survives
from game.rules.magic.targets import (
    is_open_to,
    recipients,
    resists,
    rolls_save,
)


class ConditionEffect(EffectKind):
    name = "condition"
    leaves_condition = picks_figures = True

    def needs_dice(self, effect: Effect) -> bool:
        counts = effect.condition and effect.condition.counts
        return bool(counts) and not (effect.by_level or effect.per_level or effect.points)

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle = exchange.battle
        targets = [each for each in recipients(battle, aim, effect) if is_open_to(battle, aim, effect, each)]
        for target in quotas.rolled(battle, aim, effect, targets):
            if resists(battle, aim, effect, target):
                continue
            if not rolls_save(exchange, aim, target):
                self.take_hold(exchange, aim, effect, target)
            elif effect.if_saved:
                impose(exchange, aim, replace(effect, condition=effect.if_saved), target)

    def take_hold(self, exchange: Exchange, aim: Aim, effect: Effect, target: Figure) -> None:
        if survives(exchange.battle, effect, target):
            impose(exchange, aim, effect, target)
            if effect.drops:
                exchange.defer_last(partial(_may_drop, exchange.battle, effect, target))
        else:
            exchange.slay(target, aim.caster, SHOCK)

    def chance(self, aim: Aim, effect: Effect, target: Figure, saves: Fraction) -> Fraction:
        return (1 - saves) * quotas.chance(aim, effect, target)

    def gain(self, ai: Appraiser, effect: Effect, figure: Figure) -> float:
        return ai.gain(effect.condition, figure)

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        harm = benefit = 0.0
        for figure in quotas.likely(aim, effect, ai.affected(aim, effect)):
            if figure.opposes(ai.caster):
                saves = ai.save_chance(aim, figure)
                gain = self.gain(ai, effect, figure) * (1 - saves)
                if effect.if_saved:
                    gain += ai.gain(effect.if_saved, figure) * saves
                harm += gain * ai.reach_chance(aim, figure)
            else:
                benefit += self.gain(ai, effect, figure)
        # Help to friends is worth at most half of what there is left to fight.
        return harm + min(benefit, ai.opposition() / 2)

    def describe(self, effect: Effect, spell: Spell) -> str:
        whom, condition = whom_text(effect, spell), condition_name_text(effect)
        less = f", less {effect.drops_less} for each hit die" if effect.drops_less else ""
        odds = f" {effect.drops} times in 100{less}" if effect.drops < 100 or less else ""
        drops = f" A victim drops what it holds{odds}." if effect.drops else ""
        return f"Leaves {whom} {condition} for {duration_text(effect)}.{drops}"


def _may_drop(battle: Battle, effect: Effect, figure: Figure) -> None:
    chance = effect.drops - effect.drops_less * figure.profile.hit_dice.dice
    if chance <= 0 or not (figure.fighting and transfers.held_things(battle, figure)):
        return
    if chance < 100:
        roll = battle.dice.roll(
            figure.name, "effect", 100, RollReason("tries to keep its grip", needs=chance + 1)
        )
        result, needs = "lets go" if roll <= chance else "holds on", f"over {chance}"
        battle.emit(events.EffectRolled(figure.name, "tries to keep its grip", result, 100, (roll,), needs))
        if roll > chance:
            return
    transfers.drop_held(battle, figure)


def impose(exchange: Exchange, aim: Aim, effect: Effect, target: Figure) -> None:
    """Put an effect's condition on a figure that has not saved."""
    battle, caster, condition, profile = exchange.battle, aim.caster, effect.condition, target.profile
    if not condition:
        return
    lasts, side, by = zones.roll_duration(battle, aim, effect, target.name), caster.side, caster.name
    if not condition.counts:
        amount = 0
    elif effect.by_level:
        amount = table_row(effect.by_level, profile.martial_level)
    else:
        dice = next(
            (effect.by_class[each] for each in profile.class_names if each in effect.by_class), effect.dice
        )
        amount = (
            mutations.roll_total(battle, caster.name, dice, "the spell's strength")
            + effect.points
            + effect.per_level * aim.level
        )
        amount = min(amount, effect.most or amount)
    level = (
        0 if aim.spell.kind in ("turning", "flask") else aim.level
    )  # what is not magic cannot be dispelled

    def apply() -> None:
        if not target.fighting:  # another spell of this segment has made it a statue
            return
        # A brief condition costs the next round's action, if this round's is already made.
        late = condition.brief and (target.status.spent or target.status.attacks > 0)
        had = target.count("levels") if condition.counts == "levels" else 0
        mutations.add_condition(
            battle, target, condition, lasts.rounds + late, level=level, by=by, amount=amount, rolled=lasts
        )
        if condition.counts == "levels":
            has_dice_to_spare = effect.by_level and effect.dice.count
            die = effect.dice if has_dice_to_spare else hit_die(target.profile)
            lend_hit_dice(battle, target, condition, die, target.count("levels") - had)
        if condition.charmed:
            mutations.change_side(battle, target, side)
        if condition.flees and target.able:
            morale.force_retreat(battle, target)

    exchange.defer_last(apply)


def lend_hit_dice(battle: Battle, figure: Figure, condition: Condition, dice: Roll, levels: int) -> None:
    """Each level that a condition gives brings a hit die."""
    given = next((each for each in figure.status.afflictions if each.condition == condition), None)
    points = sum(mutations.roll_total(battle, figure.name, dice, "extra hit points") for _ in range(levels))
    if given and points:
        given.lent += points
        mutations.lend_hit_points(battle, figure, points)
