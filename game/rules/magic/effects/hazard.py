"""A zone that harms: a wall of flame, a deadly cloud or a trap. `magic/zone_harm.py` does the harm."""

from dataclasses import replace
from functools import partial
from math import inf

from game.battle.figure import Figure
from game.battle.ruleset import Forecast
from game.battle.state import BattleState
from game.board.layout import Square
from game.board.line_of_sight import ray
from game.content.catalogue.checks.validation import Faults
from game.content.catalogue.records import Effect, Spell
from game.content.phrases import listed, some_listed
from game.rules.exchange import Exchange
from game.rules.magic import heat, zone_harm, zones
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind, kind_of
from game.rules.magic.effect_phrases import duration_text
from game.rules.magic.targets import can_affect
from game.rules.reach import foes_in_range, nearest

_CROSSING_SHARE = 0.4  # of the harm to a foe whose straight way it lies across; it may go round
_DRIFT_ROUNDS = 3  # for which its path must be clear of friends
_WHEN = {
    "each round": "once in each round in which a figure is in it",
    "on entry": "whenever a figure steps into it",
    "once": "when a figure first steps into it, and is then gone",
}


class HazardEffect(EffectKind):
    name = "hazard"
    hostile = False  # the effects that it carries are
    aimed_at = "ground"
    lasts = needs_area = True

    def faults(self, effect: Effect, spell: Spell) -> Faults:
        yield from super().faults(effect, spell)
        if not spell.zone_effects:
            yield ("kind",), 'it does nothing. Give another effect of the spell `in_zone = "anyone"`.'

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        zone = zones.new_zone(exchange.battle, aim, effect)
        zone.harms = zone.barrier = True
        zone_harm.on_laying(exchange, zone)
        exchange.defer_last(partial(zones.create, exchange, zone))

    def forecast(self, state: BattleState, card: Forecast, aim: Aim, effect: Effect) -> bool:
        hot = heat.Heat(state.board, effect, aim.area, zones.heading_of(aim))
        if names := [each.name for each in state.figures if each.fighting and hot.felt_by(each)]:
            card.notes.append(f"Its heat would reach {some_listed(names)}.")
        return False

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        """The other effects count the foes in it now. This adds those who would have to cross it."""
        view, area = ai.view, set(aim.area)
        if any(zone.harms and not area.isdisjoint(zone.squares) for zone in view.zones):
            return -inf
        ours = [ai.caster, *view.friends(ai.caster)]
        path = zones.drift_path(view.board, aim.area, zones.heading_of(aim), effect.zone.drift, _DRIFT_ROUNDS)
        if any(can_affect(aim.spell, f) and not path.isdisjoint(f.squares) for f in ours):
            return -inf
        hot = heat.Heat(view.board, effect, aim.area, zones.heading_of(aim))
        if any(hot.felt_by(each) for each in ours):
            return -inf

        def must_cross(foe: Figure) -> bool:
            prey = nearest(foe, ours)
            walks = foe.rate and not foe.fights_at_range and not (effect.low and foe.can_fly)
            line: set[Square] = set(ray(foe.at, prey.at)) if prey and walks else set()
            return foe not in aim.targets and not foes_in_range(view, foe) and not area.isdisjoint(line)

        crossing = tuple(foe for foe in view.foes(ai.caster) if foe.able and must_cross(foe))
        if effect.rounds <= 1 and not effect.rounds_per_level:
            crossing = ()
        later = replace(aim, targets=crossing[: 1 if effect.zone.strikes == "once" else None])
        return _CROSSING_SHARE * sum(kind_of(e).ai_value(ai, later, e) for e in aim.spell.zone_effects)

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        return f"It {action} where its foes are or must pass, and no friend is."

    def describe(self, effect: Effect, spell: Spell) -> str:
        bands = listed(f"{dice} within {feet} ft" for feet, dice in sorted(effect.zone.heat.items()))
        hot = f" At the end of each round its heat does {bands}, on the far side." if bands else ""
        return f"Stays on the mat for {duration_text(effect)}. It works {_WHEN[effect.zone.strikes]}.{hot}"
