"""The orders to use a spell, a wand, a potion or a power, and the reason given for them."""

from game.ai.tactics import caster_position, melee, positioning, spell_choice
from game.ai.tactics.situation import Orders, Situation, weapon_act
from game.ai.tactics.spell_value import SpellAppraiser, aim_value
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.content.catalogue.records import Spell
from game.rules import magic
from game.rules.magic import Aim

_VERBS = {"spell": "cast", "wand": "used its", "potion": "drank its", "ability": "used", "turning": "used"}
_VERBS |= {"scroll": "read its", "flask": "threw its"}


def cast(me: Situation) -> Orders:
    if not me.view.spells(me.figure) or not (aim := spell_choice.best_aim(me)):
        return []
    return _orders_to_cast(me, aim)


def cast_or_step(me: Situation) -> Orders:
    if not me.view.spells(me.figure):
        return []
    aim = spell_choice.best_aim(me)
    return step_to_cast(me, aim) or (_orders_to_cast(me, aim) if aim else [])


def step_to_cast(me: Situation, best: Aim | None) -> Orders:
    """`best` is what it would cast from where it stands."""
    if not any(map(caster_position.may_need_a_step, me.view.spells(me.figure))):
        return []
    if best and caster_position.is_cone(best.spell):
        return []
    spells = spell_choice.usable_spells(me, None)
    if best:
        return caster_position.step_for_cone(me, spells, aim_value(me, best))
    return caster_position.step_for_cone(me, spells, 0) or caster_position.step_for_conjuring(me, spells)


def _orders_to_cast(me: Situation, aim: Aim) -> Orders:
    must_stand = me.view.rules.casters_cannot_move and aim.spell.kind == "spell"
    if aim.spell.aim == "friend" and magic.aim(me.view, me.figure, aim.spell, [*aim.targets], None).obstacle:
        friend = aim.targets[0].name
        move = me.move(Go(me.name, target=friend, wary=True, why=f"It is going to the aid of {friend}."))
        return [melee.strike_any(me) if must_stand else order_for(me, aim), *move] if move else []
    # A step would spoil a touch, a cone, or an aim that binding orders cannot correct.
    stays = must_stand or me.orders_bind or aim.spell.aim == "friend" or caster_position.is_cone(aim.spell)
    return [order_for(me, aim), *(([] if stays else positioning.fall_back(me)) or me.halt())]


def aim_of(me: Situation, caster: Figure, act: Act) -> Aim | None:
    """Where a caster's ordered spell would go now."""
    targets = [each for name in act.targets if (each := me.view.figure(name)).fighting]
    if not targets and not act.to:
        return None
    return magic.aim(me.view, caster, magic.spell_of(me.view, caster, act), targets, act.to)


def still_good(me: Situation, act: Act) -> bool:
    """Would its spell, if it landed now, do some good and catch no friend?"""
    aim = aim_of(me, me.figure, act)
    return bool(aim and (aim.spell.aim == "friend" or _is_buff(aim.spell) or aim_value(me, aim) > 0))


def worth_finishing(me: Situation) -> bool:
    """A spell that takes many rounds is given up once any foe is active."""
    act = me.plan.act
    if not act or act.verb is not Verb.CAST:  # its player gave the spell up before handing it over
        return False
    slow = magic.spell_of(me.view, me.figure, act).time > SEGMENTS
    return not slow or all(foe.in_lair or not foe.able for foe in me.foes)


def _is_buff(spell: Spell) -> bool:
    return not magic.is_harmful(spell) and all(
        each.aimed_at not in ("magic", "ground") for each in magic.kinds_of(spell)
    )


def order_for(me: Situation, aim: Aim) -> Act:
    why = _why(me, aim)
    if me.assailants and aim.spell.kind == "spell" and me.desperate:
        why += f" It risked that in melee, {'being badly hurt' if me.badly_hurt else 'with no guard left'}."
    if aim.area and not aim.aimed_figure:
        return Act(me.name, Verb.CAST, (), aim.spell.name, aim.at, why=why)
    targets = (aim.aimed_figure,) if aim.aimed_figure else aim.targets
    return weapon_act(me.name, Verb.CAST, tuple(each.name for each in targets), aim.spell.name, why)


def _why(me: Situation, aim: Aim) -> str:
    spell, appraiser = aim.spell, SpellAppraiser(me)
    action = f"{_VERBS[spell.used_as]} {spell.name}"
    for kind in magic.kinds_of(spell):
        if reason := kind.ai_reason(appraiser, aim, action):
            return reason
    affected = dict.fromkeys(each for effect in spell.effects for each in appraiser.affected(aim, effect))
    if _is_buff(spell) or spell.aim == "self":
        others = [each for each in affected if each is not me.figure and not each.opposes(me.figure)]
        if others:
            return f"It {action} to help {_name_or_count(others, 'friends')} in the fight."
        return f"It felt threatened, and {action}."
    foes = _name_or_count([each for each in affected if each.able and each.opposes(me.figure)], "foes")
    if aim.area:
        return f"It aimed {spell.name} to catch {foes} and no friend."
    return f"It {action} at {foes}, where it would do most harm."


def _name_or_count(figures: list[Figure], plural: str) -> str:
    return figures[0].name if len(figures) == 1 else f"{len(figures)} {plural}"
