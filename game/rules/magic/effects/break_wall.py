"""Ending a solid wall that a spell has made, even one that is proof against dispelling."""

from collections.abc import Iterable
from functools import partial

from game.battle.components import Zone
from game.battle.state import BattleState
from game.board.geometry import around, distance
from game.board.layout import Square
from game.content.catalogue.records import Effect, Spell
from game.rules.exchange import Exchange
from game.rules.magic import zones
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind

_OPENING_SHARE = 0.3  # of the hit points that the caster's side has still to fight


class BreakWallEffect(EffectKind):
    name = "break wall"
    hostile = False
    aimed_at = "ground"
    needs_area = True

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        for wall in _walls_touched(exchange.battle, aim):
            exchange.defer(partial(zones.remove, exchange.battle, wall))

    def waste(self, state: BattleState, aim: Aim, effect: Effect) -> str:
        return "" if _walls_touched(state, aim) else "no wall that a spell has made is beside that place"

    def ai_points(self, ai: Appraiser, spell: Spell, effect: Effect) -> Iterable[Square]:
        nearness = partial(distance, ai.caster.at)
        walls = (each for each in ai.view.zones if each.solid)
        return [min(around(min(each.squares, key=nearness), 1), key=nearness) for each in walls]

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        ours = {each.name for each in ai.view.figures if not each.opposes(ai.caster)}
        theirs = any(each.by not in ours for each in _walls_touched(ai.view, aim))
        return _OPENING_SHARE * ai.opposition() * theirs

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        return f"It {action} to open a way to its foes."

    def describe(self, effect: Effect, spell: Spell) -> str:
        return "Ends any solid wall that a spell has made in or beside its area."


def _walls_touched(state: BattleState, aim: Aim) -> list[Zone]:
    return [zone for zone in state.zones if zone.solid and zones.touches(zone, aim.area)]
