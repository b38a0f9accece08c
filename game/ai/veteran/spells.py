"""Spells, valued as `instinct` values them but with each foe weighted by its threat."""

from statistics import fmean

from game.ai.tactics import casting, positioning, spell_aims, spell_choice
from game.ai.tactics.caster_position import is_cone
from game.ai.tactics.situation import Orders
from game.ai.tactics.spell_value import aim_value
from game.ai.veteran.threat import VeteranSituation
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.rules import magic
from game.rules.magic import Aim

_FINISH_CHANCE = 0.65  # the chance to finish a spell, for each foe that could still strike the caster
_LOSS_PER_SEGMENT = 0.04  # the share of its value that a spell loses for each segment of casting
_USE_COST = 0.3  # hit points, so that nothing is used up for a tiny gain
_SCROLL_COST = 2.0  # it is gone for good


def _hit_point_value(me: VeteranSituation, figure: Figure) -> float:
    total = me.kill_value(figure) if figure.opposes(me.figure) else me.friend_value(figure)
    return total / (max(0, figure.health.hp) + 2)


def _value(me: VeteranSituation, aim: Aim) -> float:
    gain = aim_value(me, aim) - (_SCROLL_COST if aim.spell.used_as == "scroll" else _USE_COST)
    if gain <= 0:
        return 0
    harmful = magic.is_harmful(aim.spell)
    affected = [each for each in aim.targets if each.able and each.opposes(me.figure) == harmful]
    affected = affected or (me.foes[:3] if harmful else [me.figure])
    gain *= fmean([_hit_point_value(me, f) for f in affected], [max(1, f.health.hp) for f in affected])
    if aim.spell.kind == "spell":
        gain *= _FINISH_CHANCE ** sum(not foe.status.spent for foe in me.assailants)
    return gain * (1 - _LOSS_PER_SEGMENT * min(SEGMENTS, aim.spell.time))


def best_aim(me: VeteranSituation, only: str | None = None) -> tuple[float, Aim | None]:
    aims = (aim for spell in spell_choice.usable_spells(me, only) for aim in spell_aims.candidates(me, spell))
    options = ((_value(me, aim), aim) for aim in aims)
    return max((each for each in options if each[0] > 0), key=lambda each: each[0], default=(0, None))


def cast(me: VeteranSituation, aim: Aim) -> Orders:
    spell = aim.spell
    if spell.aim == "friend" and magic.aim(me.view, me.figure, spell, [*aim.targets], None).obstacle:
        return casting.cast(me)  # it must walk over first
    stays = me.orders_bind or spell.aim == "friend" or is_cone(spell)
    return [casting.order_for(me, aim), *(([] if stays else positioning.fall_back(me)) or me.halt())]
