"""New figures for the caster's side. What becomes of them is in `rules/summoning.py`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from game.battle import events
from game.battle.battle import Battle
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.ruleset import Forecast
from game.battle.state import BattleState
from game.battle.world import Component
from game.board.layout import Square
from game.content.catalogue.checks.validation import Faults
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Condition, Effect, Spell, Summons
from game.content.phrases import listed, sentences_if, some_listed
from game.rules import mutations, summoning
from game.rules.exchange import Exchange
from game.rules.illusions import TOLD_BONUS, Illusion
from game.rules.magic import zones
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import amount_text, dice_text, duration_text
from game.rules.summoning import MAX_SUMMONED, Summoning

RAISED = Condition("raised")  # on a corpse that has been used
_NO_CORPSE = frozenset({"undead", "construct", "elemental", "plant", "summoned"})
# In hit points.
_VALUE_PER_LEVEL, _VALUE_PER_CORPSE = 5, 6
_DEFAULT_LEVEL = 3  # for a power or an item
_DELAYED_SHARE = 0.6


@dataclass(slots=True)
class Call:
    spell: Spell  # its `cast_at` is the level at which it was cast
    effect: Effect
    at: Square
    round: int  # when it is answered


@dataclass(slots=True)
class PendingSummons(Component):
    """What a figure has called, and that has not yet come."""

    tag = "pending summons"
    calls: list[Call]


class SummonEffect(EffectKind):
    name = "summon"
    hostile = False
    aimed_at = "ground"
    lasts = True

    def faults(self, effect: Effect, spell: Spell) -> Faults:
        yield from super().faults(effect, spell)
        if not (summons := effect.summons) or not summons.units:
            yield ("summons",), 'this is missing. Add it, like `summons = { units = ["wolf"] }`.'
        elif summons.from_corpses and not spell.area:
            yield ("summons", "from_corpses"), "corpses are taken from an area. Give the spell one."
        elif spell.concentration and summons.delay.count:
            yield ("summons", "delay"), "a caster cannot concentrate on what has not come. Remove this key."
        elif summons.unruly and not spell.concentration:
            yield ("summons", "unruly"), "it is held by concentration. Give the spell `concentration = true`."

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle, caster = exchange.battle, aim.caster
        if not (delay := mutations.roll_total(battle, caster.name, _summons(effect).delay, "the wait")):
            exchange.defer_last(partial(_answer, battle, aim, effect))
            return
        pending = battle.get(caster, PendingSummons) or PendingSummons([])
        spell, due = replace(aim.spell, cast_at=aim.level), max(1, battle.clock.round) + delay
        pending.calls.append(Call(spell, effect, aim.at, due))
        battle.add(caster, pending)
        battle.emit(events.Called(caster.name, spell.name, due), secret_of=caster)

    def can_defeat(self, effect: Effect, level: int, foe: Profile) -> bool:
        return True

    def waste(self, state: BattleState, aim: Aim, effect: Effect) -> str:
        if summoning.room_for(state.figures, aim.caster.side) <= 0:
            return f"a side may have only {MAX_SUMMONED} summoned figures at a time"
        return (
            "no corpse lies in its area" if _summons(effect).from_corpses and not _corpses(state, aim) else ""
        )

    def forecast(self, state: BattleState, card: Forecast, aim: Aim, effect: Effect) -> bool:
        if _summons(effect).from_corpses and (corpses := _corpses(state, aim)):
            card.notes.append(f"It would raise {some_listed([each.name for each in corpses])}.")
        return False

    def ai_points(self, ai: Appraiser, spell: Spell, effect: Effect) -> Iterable[Square] | None:
        if not _summons(effect).from_corpses:
            return None
        corpses = sorted(filter(_is_corpse, ai.view.figures), key=ai.caster.gap_to)
        return [*(each.at for each in corpses[:3]), ai.caster.at] if corpses else ()

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        summons, view = _summons(effect), ai.view
        if self.waste(view, aim, effect):
            return 0
        if summons.real < 100 and all(each.profile.temperament.mindless for each in view.foes(ai.caster)):
            return 0
        called = (
            f
            for f in view.friends(ai.caster)
            if f.summoned
            for each in f.status.afflictions
            if each.by == ai.caster.name
        )
        if aim.spell.at_will and any(called):
            return 0  # or the AI would do nothing else
        value: float = _VALUE_PER_LEVEL * (1 + min(aim.spell.lists.values(), default=_DEFAULT_LEVEL))
        if summons.from_corpses:
            value = _VALUE_PER_CORPSE * len(_corpses(view, aim))
        return min(value, ai.opposition()) * (_DELAYED_SHARE if summons.delay.count else 1)

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        # Foes may read this, so it names no spell.
        return "It called for more hands in the fight."

    def describe(self, effect: Effect, spell: Spell) -> str:
        summons = _summons(effect)
        number = amount_text(effect) or "one"
        counted = "Hit dice in all" if summons.by_hit_dice else "How many"
        delay = dice_text(summons.delay)
        sentences = sentences_if(
            (True, f"Brings the {listed(dict.fromkeys(summons.units), 'or')}"),
            (True, f" to its user's side for {duration_text(effect)}. {counted}: {number}."),
            (summons.delay.count, f" They come after {delay} round{'s' * (delay != '1')}."),
            (summons.from_corpses, " Each needs a corpse in the area."),
            (summons.rare, f" Each has {summons.rare_per_level}% a level to be a {summons.rare} instead."),
            (summons.hp_share != 1, f" They have {summons.hp_share:.0%} of their usual hit points."),
            (
                summons.real < 100,
                f" A foe saves on coming close, and again at +{TOLD_BONUS} if told by a friend.",
            ),
            (
                0 < summons.real < 100,
                f" To one who saves they are armour class 10, and do {summons.real}% damage.",
            ),
            (
                not summons.real,
                " One who saves takes no harm from them, and its wounds from them are undone.",
            ),
            (summons.unruly, " If concentration ends, it turns on its summoner."),
            (summons.unruly, f" So it does {summons.unruly} times in 100 in each round after its second."),
        )
        return "".join(sentences)


def bring_due(battle: Battle, caster: Figure, pending: PendingSummons) -> None:
    """They come even if their summoner has fallen."""
    due = [each for each in pending.calls if each.round <= battle.clock.round]
    pending.calls = [each for each in pending.calls if each not in due]
    if not pending.calls:
        battle.remove(caster, PendingSummons)
    for call in () if battle.sides[caster.side].conceded else due:
        _answer(battle, Aim(caster, call.spell, call.at, (), (call.at,)), call.effect)


def _summons(effect: Effect) -> Summons:
    return effect.summons or Summons(())


def _is_corpse(figure: Figure) -> bool:
    dead = figure.is_body and not figure.lingers
    return dead and _NO_CORPSE.isdisjoint(figure.profile.traits) and RAISED not in figure.conditions


def _corpses(state: BattleState, aim: Aim) -> list[Figure]:
    area = set(aim.area)
    return [each for each in state.figures if each.at in area and _is_corpse(each)][: aim.level]


def _answer(battle: Battle, aim: Aim, effect: Effect) -> None:
    summons, by, units = _summons(effect), aim.caster.name, battle.scenario.catalogue.units.entries
    if not (known := [each for each in summons.units if each in units]):
        return
    unit = known[
        battle.dice.roll(by, "effect", len(known), RollReason("rolls for what answers")) - 1
        if known[1:]
        else 0
    ]
    number = mutations.roll_total(battle, by, aim.dice(effect), "how many answer")
    if not effect.dice.count and not effect.per_level:
        number = effect.times(aim.level)
    if summons.by_hit_dice:
        number = max(1, number // max(1, units[unit].hit_dice.dice))
    until = max(1, battle.clock.round) + zones.duration(battle, aim, effect) - 1
    held = Summoning(aim.spell.name, by, until, unruly=summons.unruly)
    level = aim.level if aim.spell.is_magic else 0
    corpses: list[Figure | None] = [*_corpses(battle, aim)] if summons.from_corpses else [None] * number
    for corpse in corpses[:number]:
        rare = summons.rare and battle.dice.roll(by, "effect", 100) <= summons.rare_per_level * aim.level
        kind, near = summons.rare if rare and summons.rare else unit, corpse.at if corpse else aim.at
        figure = summoning.summon(
            battle, held, kind, near, level,
            called=summons.called, hp_share=summons.hp_share,
            secret=Illusion(summons.real) if summons.real < 100 else None,
        )  # fmt: skip
        if not figure:
            battle.emit(events.SpellLapsed(by, aim.spell.name, "there is room for no more"), aim.caster)
            return
        if corpse:
            mutations.add_condition(battle, corpse, RAISED, battle.clock.max_rounds)
