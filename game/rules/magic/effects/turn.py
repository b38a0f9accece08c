"""Turning undead. One d20 is read against each kind, and the weakest go first."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod
from operator import attrgetter

from game.battle import events
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.ruleset import Forecast, Odds
from game.battle.state import BattleState
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Effect, Spell
from game.content.notation import Roll
from game.rules import mutations
from game.rules.exchange import Exchange
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import condition_name_text, duration_text
from game.rules.magic.effects.condition import impose
from game.rules.magic.forecast import MAX_NAMED, MAX_ROWS
from game.rules.magic.targets import weakest_first
from game.rules.odds import on_d20, totals
from game.rules.reach import sees
from game.rules.turning_table import turning_entry, turning_roll

_STARRED_NUMBER = Roll(1, 6, 6)
_TURNED_VALUE = 0.7  # as a share of the value of destroying the undead
_A_DAY = 1440  # rounds
_VERBS = {"turned": "Turn", "destroyed": "Destroy", "commanded": "Command"}


class TurnEffect(EffectKind):
    name = "turn"
    rolls_dice = leaves_condition = needs_area = True
    spell_kind = "turning"

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle, cleric = exchange.battle, aim.caster
        if not (undead := undead_in_sight(battle, aim)):
            return
        roll = battle.dice.roll(cleric.name, "effect", 20, _why(aim, undead))
        for kind, one in {each.profile.unit: each for each in undead}.items():
            entry = turning_entry(aim.level, one.profile)
            result = "unmoved" if roll < roll_needed(aim, one) else _result(aim, effect, entry)
            battle.emit(events.TurnUndeadRolled(cleric.name, kind, roll, entry, result))
        if not (affected := [each for each in undead if roll >= roll_needed(aim, each)]):
            if aim.spell.at_will:  # one failure ends its attempts
                mutations.use_up_spell(battle, cleric, aim.spell)
            return
        dice = number_dice(aim, effect, affected)
        faces = battle.dice.faces(cleric.name, "effect", dice, RollReason("rolls for how many are turned"))
        number, strongest = sum(faces) + dice.plus, str(affected[-1].profile.hit_dice)
        battle.emit(events.QuotaRolled(cleric.name, strongest, number, dice.sides, faces, dice.plus))
        most = {
            row: mutations.roll_total(battle, cleric.name, d, "the most of one kind")
            for row, d in _limits(affected).items()
        }
        for each in _within_limits(affected, most)[:number]:
            if "D" not in turning_entry(aim.level, each.profile):
                impose(exchange, aim, effect, each)
            elif _commands(aim, effect):
                impose(exchange, aim, Effect(self.name, condition=effect.if_evil, rounds=_A_DAY), each)
            else:
                exchange.slay(each, cleric, "destroyed")

    def can_defeat(self, effect: Effect, level: int, foe: Profile) -> bool:
        return turning_entry(level, foe) != "-"

    def forecast(self, state: BattleState, card: Forecast, aim: Aim, effect: Effect) -> bool:
        """Distant undead have odds too, since they may come near before the turning lands."""
        cleric = aim.caster
        known = weakest_first(replace(aim, targets=tuple(state.foes(cleric))))
        near, standing = undead_in_sight(state, aim), [each for each in known if not each.fleeing]
        far = sorted((each for each in standing if each not in near), key=cleric.gap_to)
        listed = [*sorted(near, key=attrgetter("name")), *far]
        coming = [each for each in standing if each in near or each in listed[:MAX_ROWS]]
        for undead in listed[:MAX_ROWS]:
            entry = turning_entry(aim.level, undead.profile)
            needs = f"needs {entry}" if entry.isdigit() else "beyond its power" if entry == "-" else "no roll"
            chance = _chance_to_turn(aim, effect, undead, near if undead in near else coming)
            label = f"{_VERBS[_result(aim, effect, entry)]} {undead.name}"
            working = needs if undead in near else f"{needs}, once in range and in sight"
            card.odds.append(Odds(label, chance, working))
        if more := listed[MAX_ROWS : len(near)][:MAX_NAMED]:
            card.notes.append(f"It also catches {', '.join(each.name for each in more)}.")
        if len({row.chance for row in card.odds}) > len({each.profile.unit for each in listed[:MAX_ROWS]}):
            note = f"A {effect.dice} says how many it takes, so those further back have less chance."
            card.notes.append(note)
        if not listed:
            card.notes.append("It would take nobody now.")
        if len(coming) > len(near) and aim.spell.area:
            within = f"within {aim.spell.area.feet} ft and in sight"
            card.assumes.append(f"that those out of range come {within} before it is used")
        return True

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        total = 0.0
        for each in undead_in_sight(ai.view, aim)[: int(effect.dice.mean)]:
            if not ai.is_past_turning(aim.spell, each):
                share = 1 if "D" in turning_entry(aim.level, each.profile) else _TURNED_VALUE
                total += float(on_d20(roll_needed(aim, each))) * each.health.hp * share
        return total

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        return "It held up its holy symbol, to turn the undead."

    def describe(self, effect: Effect, spell: Spell) -> str:
        turned = f"{condition_name_text(effect)} for {duration_text(effect)}"
        evil = " An evil user commands those that it would destroy." if effect.if_evil else ""
        return f"Up to {effect.dice} undead are {turned}, or else destroyed.{evil}"


def _why(aim: Aim, undead: list[Figure]) -> RollReason | None:
    """A player is asked for the die only if it decides something, and is told the easiest such roll."""
    in_doubt = [each for each in undead if 1 < roll_needed(aim, each) <= 20]
    easiest = min(in_doubt, key=lambda each: roll_needed(aim, each), default=None)
    return RollReason("tries to turn", easiest.name, roll_needed(aim, easiest)) if easiest else None


def _commands(aim: Aim, effect: Effect) -> bool:
    return bool(effect.if_evil) and "evil" in aim.caster.profile.traits


def _result(aim: Aim, effect: Effect, entry: str) -> str:
    return "turned" if "D" not in entry else "commanded" if _commands(aim, effect) else "destroyed"


def _limits(undead: list[Figure]) -> dict[str, Roll]:
    """The dice for how many can be taken, for those rows of the table that have their own."""
    rows = {each.profile.turned_as for each in undead}
    return {row: dice for row, dice in default_catalogue().tables.turning_limits.items() if row in rows}


def _within_limits(undead: list[Figure], most: Mapping[str, int]) -> list[Figure]:
    seen, kept = Counter[str](), []
    for each in undead:
        seen[row := each.profile.turned_as or ""] += 1
        if seen[row] <= most.get(row, len(undead)):
            kept.append(each)
    return kept


def roll_needed(aim: Aim, undead: Figure) -> int:
    return turning_roll(aim.level, undead.profile)


def undead_in_sight(state: BattleState, aim: Aim) -> list[Figure]:
    """The undead that could see the cleric at `aim.at`. In a forecast it may have yet to walk there."""
    standing = (each for each in weakest_first(aim) if not each.fleeing)
    if aim.spell.aim != "self" or aim.at == aim.caster.at:
        return [each for each in standing if sees(state, each, aim.caster)]
    return [each for each in standing if sees(state, aim.caster, each, aim.at)]


def number_dice(aim: Aim, effect: Effect, undead: list[Figure]) -> Roll:
    return _STARRED_NUMBER if turning_entry(aim.level, undead[0].profile) == "D*" else effect.dice


def _chance_to_turn(aim: Aim, effect: Effect, target: Figure, undead: list[Figure]) -> Fraction:
    """`undead` are all those in sight of the cleric, the weakest first."""
    needs = {each: roll_needed(aim, each) for each in undead}
    chance = Fraction(0)
    for roll in range(needs.get(target, 21), 21):
        affected = [each for each, needed in needs.items() if roll >= needed]
        numbers, limits = totals(number_dice(aim, effect, affected)), _limits(affected)
        for rolls in product(*map(totals, limits.values())):
            kept = _within_limits(affected, {row: n for row, (n, _) in zip(limits, rolls, strict=True)})
            if target in kept:
                enough = sum((each for number, each in numbers if number > kept.index(target)), Fraction(0))
                chance += enough * prod(each for _, each in rolls) / 20
    return chance
