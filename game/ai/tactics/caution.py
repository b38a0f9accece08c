"""Keeping clear of a friend's spell, of webs and clouds, and of a foe that the figure cannot hurt."""

from game.ai.tactics import casting, melee
from game.ai.tactics.positioning import coolest_square, route_to, square_away_from, square_outside
from game.ai.tactics.situation import Orders, Situation, quiet_for
from game.battle.components import SEGMENTS, Zone
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.board.layout import Square
from game.board.line_of_sight import ray
from game.rules import magic, reach
from game.rules.magic import heat, zones
from game.rules.magic.targets import works_on
from game.rules.magic.zone_harm import dreads
from game.rules.routes import hazards

_MAX_WAIT = 10  # rounds, for a zone to end
_MIN_DISTANCE = 20  # feet


def await_spell(me: Situation, foe: Figure) -> Orders:
    """Wait for a friend's helpful spell and, where orders bind, keep out of a friend's blast."""
    view, figure = me.view, me.figure
    unthinking = me.temperament.mindless or me.temperament.animal
    for friend, act in () if unthinking else view.casting_friends(figure):
        if not (aim := casting.aim_of(me, friend, act)):
            continue
        if not magic.is_harmful(aim.spell):
            waits = figure in aim.targets and (not aim.obstacle or aim.spell.aim == "friend")
            # While so slow a spell is cast, nobody should start the fight.
            waits = waits or (aim.spell.time > SEGMENTS and foe.in_lair)
        else:
            hits_friends = any(each.whom == "all" for each in aim.spell.effects)
            exposed = me.orders_bind and hits_friends and magic.can_affect(aim.spell, figure)
            waits = exposed and not set(aim.area).isdisjoint(ray(figure.at, foe.at))
        if waits:
            return melee.hold_ground(me, f"It held its ground for {friend.name}'s {aim.spell.name}.")
    return []


def await_zone(me: Situation, foe: Figure) -> Orders:
    """Wait outside a web or a cloud that lies across the only path, unless it will last too long."""
    view, figure = me.view, me.figure
    if not view.zones or me.temperament.mindless or figure.at in (hazard_squares := hazards(view, figure)):
        return []
    entry = next((at for at in route_to(me, foe) if at in hazard_squares), None)
    squares = set(reach.squares_of(view, figure, entry)) if entry else set()
    for zone in (each for each in view.zones if not squares.isdisjoint(each.squares)):
        holds_foe = not foe.rate and zones.is_inside(zone, foe) and not quiet_for(view, _MAX_WAIT)
        if holds_foe or dreads(view, figure, zone) or zone.until - view.clock.round <= _MAX_WAIT:
            return melee.hold_ground(me, f"It kept out of the {zone.name}, and let the foe come to it.")
    return []


def leave_zone(me: Situation) -> Orders:
    """Leave a zone that harms the figure or stops it from acting, or a caster from speaking."""
    view, figure = me.view, me.figure
    if view.zones and (orders := _leave_harm(me)):
        return orders
    if not (figure.status.afflictions and view.zones):
        return []
    speaks = not me.close_foes and any(spell.kind == "spell" for spell in view.spells(figure))
    for affliction in figure.status.afflictions:
        zone = next((each for each in view.zones if each.id == affliction.zone), None)
        hindered = affliction.condition.idle or (affliction.condition.silent and speaks)
        if zone and hindered and zone.follows != me.name and (to := square_outside(me, zone.squares)):
            return me.move(Go(me.name, to=to, why=f"It is getting out of the {zone.name}."))
    return []


def _leave_harm(me: Situation) -> Orders:
    """Get out of a zone that harms in each round, or out of the way of one that is drifting."""
    view, figure = me.view, me.figure
    for zone in () if me.temperament.mindless else view.zones:
        if zone.harms and zone.effect.zone.strikes == "each round":
            path = zones.drift_path(view.board, zone.squares, zone.heading, zone.effect.zone.drift, 1)
            exposed = any(works_on(zone.spell, each, figure.profile) for each in zone.spell.zone_effects)
            if exposed and not path.isdisjoint(figure.squares) and (to := square_outside(me, tuple(path))):
                return me.move(Go(me.name, to=to, why=f"It is getting clear of the {zone.name}."))
            if zone.effect.zone.heat and dreads(view, figure, zone) and (orders := _leave_heat(me, zone)):
                return orders
    return []


def _leave_heat(me: Situation, zone: Zone) -> Orders:
    """If it cannot get clear, it goes where the heat is least."""
    view, figure = me.view, me.figure
    if me.close_foes or not heat.Heat.of(view.board, zone).felt_by(figure):
        return []
    fires = [heat.Heat.of(view.board, each) for each in view.zones if each.effect.zone.heat]

    def heat_at(at: Square) -> float:
        squares = reach.squares_of(view, figure, at)
        return sum(max((d.mean for d in map(fire.dice_at, squares) if d), default=0) for fire in fires)

    to = coolest_square(me, heat_at)
    return me.move(Go(me.name, to=to, why=f"It is getting out of the {zone.name}'s heat.")) if to else []


def keep_away(me: Situation) -> Orders:
    """For a figure that can hurt nobody. Once caught it parries, since running would give an opening."""
    foe = min(me.foes, key=me.figure.gap_to)
    if me.assailants:
        why = f"Nothing that it has can hurt {me.assailants[0].name}, so it parried."
        parry = Act(me.name, Verb.PARRY, why=why)
        return [] if me.view.refusal(parry) else [parry]
    if foe.able and me.figure.gap_to(foe) <= _MIN_DISTANCE and (to := square_away_from(me, foe)):
        return me.move(Go(me.name, to=to, why=f"It cannot hurt {foe.name}, so it is keeping away."))
    return []
