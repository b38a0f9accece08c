"""Choosing among spells: the one whose worth is most above its price, if that beats using a weapon."""

from math import inf

from game.ai.tactics import melee, spell_aims
from game.ai.tactics.situation import Situation
from game.ai.tactics.spell_value import worth
from game.battle.components import SEGMENTS, PendingPotions
from game.content.catalogue.records import Spell
from game.rules import magic
from game.rules.magic import Aim

# Every worth and price is in hit points.
_PRICE_A_LEVEL = 0.5
_AREA_PRICE_A_LEVEL = 3.0  # while a bigger crowd may yet be caught
_LEVEL_OF_THE_REST = 2  # a charge, a potion or a breath
_BLOWS_LAND = 0.5


def best_aim(me: Situation, only: str | None = None) -> Aim | None:
    spells = {each.name: each for each in me.view.spells(me.figure) if only in (None, each.name)}
    best, profit = None, -inf
    for spell in spells.values():
        for aim in spell_aims.candidates(me, spell) if only or _may_use(me, spell) else ():
            gain = worth(me, aim)
            if gain > 0 and gain > profit and (net := gain - _price(me, aim)) > profit:
                best, profit = aim, net
    return best if best and (only or profit > _blow_forgone(me)) else None


def _may_use(me: Situation, spell: Spell) -> bool:
    """Only a true spell can be spoiled, so only that is kept out of melee."""
    if spell.kind != "spell":
        return not (spell.onset.count and me.view.get(me.figure, PendingPotions))
    if spell.time >= SEGMENTS and not me.view.clock.declaring:
        return False
    return me.figure.health.interrupted_in != me.view.clock.round and (not me.assailants or me.desperate)


def _price(me: Situation, aim: Aim) -> float:
    if aim.spell.at_will or me.desperate:
        return 0
    wasteful = aim.area and len(aim.targets) == 1 and len(me.foes) > 2 and magic.is_harmful(aim.spell)
    level = min(aim.spell.lists.values(), default=_LEVEL_OF_THE_REST)
    return level * (_AREA_PRICE_A_LEVEL if wasteful else _PRICE_A_LEVEL)


def _blow_forgone(me: Situation) -> float:
    if me.temperament.keeps_back:
        return 0
    if not (foe := next((each for each in me.close if each.able and me.arms_against(each)), None)):
        return 0
    return min(foe.health.hp, _BLOWS_LAND * melee.damage(me, foe, melee.best_weapon(me, foe)))
