"""Holding back: from a friend's spell, from webs and clouds, and from a foe that it cannot hurt."""

from collections.abc import Sequence

from game.ai.tactics import casting, melee, positioning
from game.ai.tactics.situation import Orders, Situation, quiet_for
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.board.layout import Square
from game.board.sight import ray
from game.rules import magic, reach
from game.rules.magic import zones
from game.rules.routes import hazards, route

_PATIENCE = 10  # rounds that it will wait for a zone to lift
_TOO_NEAR = 20  # feet


def await_spell(me: Situation, foe: Figure) -> Orders:
    """It stays for a friend's boon. Where orders bind, it also keeps out of the way of a friend's blast."""
    view, figure = me.view, me.figure
    for friend, act in (
        () if me.temperament.mindless or me.temperament.animal else view.casting_friends(figure)
    ):
        if not (aim := casting.aim_of(me, friend, act)):
            continue
        if not magic.is_harmful(aim.spell):
            waits = figure in aim.targets and (not aim.obstacle or aim.spell.aim == "friend")
            # While so slow a spell is cast, nobody should start the fight.
            waits = waits or (aim.spell.time > SEGMENTS and foe.lurking)
        else:
            blind = any(each.whom == "all" for each in aim.spell.effects)
            exposed = me.committed and blind and magic.can_affect(aim.spell, figure)
            waits = exposed and not set(aim.area).isdisjoint(ray(figure.at, foe.at))
        if waits:
            return _stand(me, f"It held its ground for {friend.name}'s {aim.spell.name}.")
    return []


def await_zone(me: Situation, foe: Figure) -> Orders:
    """It waits outside a web or a cloud that lies across its only way, unless that could take all day."""
    view, figure = me.view, me.figure
    if not view.zones or me.temperament.mindless or figure.at in (shunned := hazards(view, figure)):
        return []
    path: Sequence[Square] = route(view, figure, Go(me.name, target=foe.name)) or ()
    entry = next((at for at in path if at in shunned), None)
    for zone in view.zones if entry else ():
        holds_foe = not foe.rate and zones.is_inside(zone, foe) and not quiet_for(view, _PATIENCE)
        passing = zone.until - view.clock.round <= _PATIENCE or holds_foe
        if entry and passing and not set(zone.squares).isdisjoint(reach.squares_of(view, figure, entry)):
            return _stand(me, f"It kept out of the {zone.name}, and let the foe come to it.")
    return []


def _stand(me: Situation, why: str) -> Orders:
    return [Act(me.name, Verb.STRIKE, (), melee.guard(me).using, why=why), *me.stopping()]


def get_clear(me: Situation) -> Orders:
    """Out of a zone that leaves it no action, or a caster no voice."""
    view, figure = me.view, me.figure
    if not (figure.status.afflictions and view.zones):
        return []
    speaks = not me.close and any(spell.kind == "spell" for spell in view.spells(figure))
    for affliction in figure.status.afflictions:
        zone = next((each for each in view.zones if each.id == affliction.zone), None)
        stifled = affliction.condition.idle or (affliction.condition.silent and speaks)
        if zone and stifled and zone.follows != me.name and (to := positioning.outside(me, zone.squares)):
            return me.moving(Go(me.name, to=to, why=f"It is getting out of the {zone.name}."))
    return []


def keep_away(me: Situation) -> Orders:
    """It can hurt nobody. Once caught it parries, since to run would only give the foe a free blow."""
    foe = min(me.foes, key=me.figure.gap_to)
    if me.assailants:
        why = f"Nothing that it has can hurt {me.assailants[0].name}, so it parried."
        parry = Act(me.name, Verb.PARRY, why=why)
        return [] if me.view.refusal(parry) else [parry]
    if foe.able and me.figure.gap_to(foe) <= _TOO_NEAR and (to := positioning.away_from(me, foe)):
        return me.moving(Go(me.name, to=to, why=f"It cannot hurt {foe.name}, so it is keeping away."))
    return []
