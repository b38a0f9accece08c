"""Choosing the spell whose value most exceeds its cost, if that beats using a weapon."""

from math import inf

from game.ai.tactics import melee, spell_aims
from game.ai.tactics.situation import Situation
from game.ai.tactics.spell_value import aim_value, most_value
from game.battle.components import SEGMENTS, PendingPotions
from game.content.catalogue.records import Spell
from game.rules import magic
from game.rules.magic import Aim

# Values and costs are in hit points.
_COST_PER_LEVEL = 0.5
_AREA_COST_PER_LEVEL = 3.0  # while a larger group may yet be caught
_DEFAULT_LEVEL = 2  # for a wand, a potion or a breath
_FINISH_CHANCE = 0.5  # of a spell in melee, for each foe that could strike its caster
_SCROLL_LEVELS = 2  # added for a scroll, which is gone for good
_BLOW_HIT_CHANCE = 0.5


def best_aim(me: Situation, only: str | None = None) -> Aim | None:
    best, best_net = None, -inf if only else _blow_value(me)
    for spell in usable_spells(me, only):
        # Only a true spell can be spoiled, so only that is not used in melee, unless it needs a touch.
        risky = (
            not only and spell.kind == "spell" and not spell.must_hit and me.assailants and not me.desperate
        )
        for aim in () if risky else spell_aims.candidates(me, spell):
            cost = _cost(me, aim)
            if most_value(aim) - cost <= best_net:
                continue
            gain = aim_value(me, aim)
            if spell.must_hit and spell.kind == "spell" and not (only or me.desperate):
                gain *= _FINISH_CHANCE ** len(me.assailants)
            if gain > 0 and gain - cost > best_net:
                best, best_net = aim, gain - cost
    return best


def usable_spells(me: Situation, only: str | None) -> list[Spell]:
    """One of each spell that it could begin now, or else only the named one, which it has begun."""
    spells = {each.name: each for each in me.view.spells(me.figure)}.values()
    return [each for each in spells if (each.name == only if only else _may_begin(me, each))]


def _may_begin(me: Situation, spell: Spell) -> bool:
    if me.figure.profile.shape and not spell.changes_shape:
        return False
    if spell.kind != "spell":
        return not (spell.onset.count and me.view.get(me.figure, PendingPotions))
    if me.figure.status.afflictions and any(each.witless for each in me.figure.conditions):
        return False
    if spell.time >= SEGMENTS and (not me.view.clock.declaring or _would_be_spoiled(me, spell)):
        return False
    return me.figure.health.interrupted_in != me.view.clock.round


def _would_be_spoiled(me: Situation, spell: Spell) -> bool:
    """For a spell of a whole round, which every foe in reach has time to spoil. A touch must risk that."""
    return bool(me.assailants and not spell.must_hit) or any(
        each.hurts_each_round for each in me.figure.conditions
    )


def _cost(me: Situation, aim: Aim) -> float:
    is_scroll = aim.spell.used_as == "scroll"
    in_need = me.badly_hurt if is_scroll else me.desperate
    if aim.spell.at_will or in_need or aim.spell.kind == "flask":  # a flask's value is net of its cost
        return 0
    wasteful = aim.area and len(aim.targets) == 1 and len(me.foes) > 2 and magic.is_harmful(aim.spell)
    level = aim.spell.level or _DEFAULT_LEVEL
    level += _SCROLL_LEVELS * is_scroll
    return level * (_AREA_COST_PER_LEVEL if wasteful else _COST_PER_LEVEL)


def _blow_value(me: Situation) -> float:
    if me.temperament.keeps_back:
        return 0
    if not (foe := next((each for each in me.close_foes if each.able and me.weapons_against(each)), None)):
        return 0
    return min(foe.health.hp, _BLOW_HIT_CHANCE * melee.mean_damage(me, foe, melee.best_weapon(me, foe)))
