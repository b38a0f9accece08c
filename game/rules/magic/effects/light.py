"""Light: it shows its area on a dark map, and can be put on a foe's eyes."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from game.battle.figure import Figure
from game.battle.ruleset import Forecast, Odds
from game.battle.state import BattleState
from game.content.catalogue.records import Effect, Spell
from game.rules.exchange import Exchange
from game.rules.magic import zones
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import condition_name_text, duration_text
from game.rules.magic.effects.condition import impose
from game.rules.magic.targets import reaches, rolls_save, save_needed, works_on
from game.rules.odds import on_d20

_LIGHTING_VALUE = 4  # hit points, for ground that is dark or for a foe's darkness


class LightEffect(EffectKind):
    name = "light"
    hostile = False
    aimed_at = "ground"
    leaves_condition = needs_area = True

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle, mark = exchange.battle, aim.aimed_figure
        zone = zones.new_zone(battle, aim, replace(effect, condition=None))
        zone.lit, zone.barrier = True, False
        if mark and not mark.opposes(aim.caster):
            zone.follows = mark.name
        elif mark and reaches(battle, aim, effect, mark) and not rolls_save(exchange, aim, mark):
            zone.follows = mark.name
            impose(exchange, aim, effect, mark)
        exchange.defer_last(partial(zones.create, exchange, zone))

    def forecast(self, state: BattleState, card: Forecast, aim: Aim, effect: Effect) -> bool:
        if (foe := _dazzled(aim, effect)) and not aim.obstacle:
            needed = save_needed(foe, aim.spell)
            chance = Fraction(1) - on_d20(needed)
            card.odds.append(Odds(f"{foe.name} {condition_name_text(effect)}", chance, f"saves on {needed}"))
        return False

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        view, fog, area = ai.view, ai.view.fog_info, set(aim.area)
        if foe := _dazzled(aim, effect):
            return ai.gain(effect.condition, foe) * (1 - ai.save_chance(aim, foe)) * ai.reach_chance(aim, foe)
        theirs = {each.name for each in view.foes(ai.caster)}
        ends = any(zone.by in theirs for zone in zones.cancelled_by(view, effect, aim.area))
        hidden = fog and 2 * sum(square in fog.in_sight for square in area) < len(area)
        lit = any(zone.lit and aim.at in zone.area for zone in view.zones)
        return _LIGHTING_VALUE * bool(ends or (hidden and not lit))

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        if aim.aimed_figure and aim.aimed_figure.opposes(ai.caster):
            return f"It {action} on the eyes of {aim.aimed_figure.name}."
        return f"It {action} to see by."

    def describe(self, effect: Effect, spell: Spell) -> str:
        return (
            f"Lights its area for {duration_text(effect)}. Aimed at a friend, it goes with that friend. "
            f"A foe at whom it is aimed must save, or carry it and be {condition_name_text(effect)}."
        )


def _dazzled(aim: Aim, effect: Effect) -> Figure | None:
    foe = aim.aimed_figure
    return foe if foe and foe.opposes(aim.caster) and works_on(aim.spell, effect, foe.profile) else None
