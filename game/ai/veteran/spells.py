"""Spells, weighed as `instinct` weighs them but with each foe counted by its danger."""

from statistics import fmean

from game.ai.tactics import casting, positioning, spell_aims
from game.ai.tactics.situation import Orders
from game.ai.tactics.spell_value import worth
from game.ai.veteran.threat import Veteran
from game.battle.components import SEGMENTS, PendingPotions
from game.battle.figure import Figure
from game.content.catalogue.records import Spell
from game.rules import magic
from game.rules.magic import Aim

_UNDER_BLOWS = 0.65  # the chance to finish a spell, for each foe upon it
_A_SEGMENT = 0.04  # what a spell loses for each that it takes
_SPENT = 0.3  # hit points, so that nothing is used up for a trifle


def _may_use(me: Veteran, spell: Spell) -> bool:
    if spell.kind != "spell":
        return not (spell.onset.count and me.view.get(me.figure, PendingPotions))
    if spell.time >= SEGMENTS and not me.view.clock.declaring:
        return False
    return me.figure.health.interrupted_in != me.view.clock.round


def _a_hit_point(me: Veteran, figure: Figure) -> float:
    return (
        me.prize(figure) / (max(0, figure.health.hp) + 2) if figure.opposes(me.figure) else me.frailty(figure)
    )


def _weigh(me: Veteran, aim: Aim) -> float:
    gain = worth(me, aim) - _SPENT
    if gain <= 0:
        return 0
    harmful = magic.is_harmful(aim.spell)
    touched = [each for each in aim.targets if each.able and each.opposes(me.figure) == harmful]
    touched = touched or (me.foes[:3] if harmful else [me.figure])
    gain *= fmean([_a_hit_point(me, each) for each in touched], [max(1, each.health.hp) for each in touched])
    if aim.spell.kind == "spell":
        gain *= _UNDER_BLOWS ** sum(not foe.status.spent for foe in me.assailants)
    return gain * (1 - _A_SEGMENT * min(SEGMENTS, aim.spell.time))


def best_aim(me: Veteran, only: str | None = None) -> tuple[float, Aim | None]:
    spells = {each.name: each for each in me.view.spells(me.figure) if only in (None, each.name)}
    usable = (spell for spell in spells.values() if only or _may_use(me, spell))
    options = ((_weigh(me, aim), aim) for spell in usable for aim in spell_aims.candidates(me, spell))
    return max((each for each in options if each[0] > 0), key=lambda each: each[0], default=(0, None))


def cast(me: Veteran, aim: Aim) -> Orders:
    spell = aim.spell
    if spell.aim == "friend" and magic.aim(me.view, me.figure, spell, [*aim.targets], None).obstacle:
        return casting.cast(me)  # it must walk over first
    stays = me.committed or spell.aim == "friend"
    return [casting.order_for(me, aim), *(([] if stays else positioning.fall_back(me)) or me.stopping())]
