"""When to cast, and the orders for it."""

from game.ai import footing, spells
from game.ai.situation import Orders, Situation
from game.battle.orders import Act, Go, Verb
from game.rules import magic
from game.rules.magic import Aim


def cast(me: Situation) -> Orders:
    figure = me.figure
    if not me.view.counsel(figure).spells or figure.health.jolted_in == me.view.clock.round:
        return []
    if (me.assailants and not me.desperate) or not (aim := spells.best_aim(me)):
        return []
    if aim.spell.aim == "friend" and figure.gap_to(friend := aim.targets[0]):
        go = Go(me.name, target=friend.name, why=f"It is going to the aid of {friend.name}.")
        return [order_for(me, aim), *me.moving(go)]
    return [order_for(me, aim), *(footing.fall_back(me) or me.stopping())]


def still_good(me: Situation, act: Act) -> bool:
    """Would its spell, if it landed now, do some good and catch no friend?"""
    spell = magic.spell_of(me.view, me.figure, act)
    targets = [each for name in act.targets if (each := me.view.figure(name)).fighting]
    if spell.aim in ("self", "friend"):
        return bool(targets)
    if not targets and not act.to:
        return False
    return spells.worth(me, magic.aim(me.view, me.figure, spell, targets, act.to)) > 0


def order_for(me: Situation, aim: Aim) -> Act:
    why = _why(me, aim)
    if me.assailants and me.desperate:
        why += " It risked that in melee, " + (
            "being badly hurt." if me.badly_hurt else "with no guard left."
        )
    if aim.area:
        return Act(me.name, Verb.CAST, (), aim.spell.name, aim.at, why=why)
    return Act(me.name, Verb.CAST, (aim.targets[0].name,), aim.spell.name, why=why)


def _why(me: Situation, aim: Aim) -> str:
    spell, whom = aim.spell, aim.targets[0]
    if aim.area:
        caught = spells.victims(me, aim)
        count = caught[0].name if len(caught) == 1 else f"{len(caught)} foes"
        return f"It aimed {spell.name} to catch {count} and no friend."
    if whom.opposes(me.figure):
        return f"It cast {spell.name} at {whom.name}, where it would do most harm."
    if any(effect.kind == "heal" for effect in spell.effects):
        return f"{'It' if whom is me.figure else whom.name} was badly hurt, so it cast {spell.name}."
    return f"It felt threatened, and cast {spell.name}."
