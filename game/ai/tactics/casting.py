"""The orders for a spell, a wand, a potion or a power, and the reason to give for them."""

from game.ai.tactics import melee, positioning, spell_choice
from game.ai.tactics.situation import Orders, Situation
from game.ai.tactics.spell_value import SpellAppraiser, worth
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.rules import magic
from game.rules.magic import Aim

_DEEDS = {"spell": "cast", "wand": "used its", "potion": "drank its", "ability": "used", "turning": "used"}


def cast(me: Situation) -> Orders:
    if not me.view.spells(me.figure) or not (aim := spell_choice.best_aim(me)):
        return []
    stands = me.view.rules.casters_stand and aim.spell.kind == "spell"
    if aim.spell.aim == "friend" and magic.aim(me.view, me.figure, aim.spell, [*aim.targets], None).obstacle:
        friend = aim.targets[0].name
        going = me.moving(Go(me.name, target=friend, wary=True, why=f"It is going to the aid of {friend}."))
        return [melee.guard(me) if stands else order_for(me, aim), *going] if going else []
    # A step would take a touch out of reach, and one that cannot aim again must not spoil its aim.
    stays = stands or me.committed or aim.spell.aim == "friend"
    return [order_for(me, aim), *(([] if stays else positioning.fall_back(me)) or me.stopping())]


def aim_of(me: Situation, caster: Figure, act: Act) -> Aim | None:
    """Where its own spell, or a friend's, would go now."""
    targets = [each for name in act.targets if (each := me.view.figure(name)).fighting]
    if not targets and not act.to:
        return None
    return magic.aim(me.view, caster, magic.spell_of(me.view, caster, act), targets, act.to)


def still_good(me: Situation, act: Act) -> bool:
    """Would its spell, if it landed now, do some good and catch no friend?"""
    aim = aim_of(me, me.figure, act)
    return bool(aim and (aim.spell.aim == "friend" or _is_boon(aim) or worth(me, aim) > 0))


def worth_finishing(me: Situation) -> bool:
    """A spell that takes many rounds is given up once a foe is astir."""
    act = me.plan.act
    if not act or act.verb is not Verb.CAST:  # its player gave the spell up before handing it over
        return False
    slow = magic.spell_of(me.view, me.figure, act).time > SEGMENTS
    return not slow or all(foe.lurking or not foe.able for foe in me.foes)


def _is_boon(aim: Aim) -> bool:
    return not magic.is_harmful(aim.spell) and all(
        each.aimed_at != "magic" for each in magic.kinds_of(aim.spell)
    )


def order_for(me: Situation, aim: Aim) -> Act:
    why = _why(me, aim)
    if me.assailants and aim.spell.kind == "spell" and me.desperate:
        why += " It risked that in melee, " + (
            "being badly hurt." if me.badly_hurt else "with no guard left."
        )
    if aim.area and not aim.mark:
        return Act(me.name, Verb.CAST, (), aim.spell.name, aim.at, why=why)
    targets = (aim.mark,) if aim.mark else aim.targets
    return Act(me.name, Verb.CAST, tuple(each.name for each in targets), aim.spell.name, why=why)


def _why(me: Situation, aim: Aim) -> str:
    spell, appraiser = aim.spell, SpellAppraiser(me)
    deed = f"{_DEEDS[spell.kind]} {spell.name}"
    for kind in magic.kinds_of(spell):
        if reason := kind.ai_reason(appraiser, aim, deed):
            return reason
    touched = dict.fromkeys(each for effect in spell.effects for each in appraiser.affected(aim, effect))
    if _is_boon(aim) or spell.aim == "self":
        others = [each for each in touched if each is not me.figure and not each.opposes(me.figure)]
        if others:
            return f"It {deed} to help {_count(others, 'friends')} in the fight."
        return f"It felt threatened, and {deed}."
    foes = _count([each for each in touched if each.able and each.opposes(me.figure)], "foes")
    if aim.area:
        return f"It aimed {spell.name} to catch {foes} and no friend."
    return f"It {deed} at {foes}, where it would do most harm."


def _count(figures: list[Figure], plural: str) -> str:
    return figures[0].name if len(figures) == 1 else f"{len(figures)} {plural}"
