"""A spell that stays on the mat. What a zone does once it is there is in `magic/zones.py`."""

from functools import partial

from game.board import areas
from game.board.geometry import DIRECTIONS
from game.content.catalogue.records import Effect, Spell
from game.rules import saving_throws
from game.rules.exchange import Exchange
from game.rules.magic import zones
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import condition_name_text, duration_text


class ZoneEffect(EffectKind):
    name = "zone"
    leaves_condition = needs_area = True

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle, mark = exchange.battle, aim.aimed_figure if effect.clings else None
        zone = zones.new_zone(battle, aim, effect)
        if mark and aim.spell.area:
            needed = saving_throws.needed(mark, aim.spell.save_as)
            if mark.opposes(aim.caster) and exchange.saves(mark, needed, aim.spell.apparent_name):
                dx, dy = DIRECTIONS[aim.caster.bearing_to(mark)]
                behind = areas.burst(battle.board, (mark.at[0] + dx, mark.at[1] + dy), aim.spell.area.feet)
                zone.squares = tuple(behind) if mark.at in behind else aim.area
            else:
                zone.follows = mark.name
        exchange.defer_last(partial(zones.create, exchange, zone))

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        laid = [zone for zone in ai.view.zones if zone.effect.condition == effect.condition]
        if aim.spell.at_will and any(zone.by == ai.caster.name for zone in laid):
            return 0  # or the AI would cast nothing else
        if ai.would_block_the_way(aim, effect):
            return 0
        total = 0.0
        for foe in ai.affected(aim, effect):
            if not any(zones.is_inside(zone, foe) for zone in laid) and not (effect.low and foe.can_fly):
                saved = ai.save_chance(aim, foe)
                total += (1 - saved) * ai.gain(zones.failed_save_condition(effect, foe), foe)
                total += saved * ai.gain(effect.if_saved, foe) / 2  # it will soon be out
        return total

    def describe(self, effect: Effect, spell: Spell) -> str:
        duration, condition = duration_text(effect), condition_name_text(effect)
        return f"Stays on the mat for {duration}. Whoever it takes is {condition}."
