"""The few ways of aiming a spell that are worth evaluating."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, takewhile

from game.ai.tactics import caster_position, predict_movement
from game.ai.tactics.situation import MAX_TARGETS, Situation
from game.ai.tactics.spell_value import SpellAppraiser
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.board.geometry import DIAGONAL, DIRECTIONS, SQUARE, direction, distance, gap
from game.board.layout import Square
from game.board.line_of_sight import in_sight, no_wall_between, ray
from game.content.catalogue.records import Area, Spell
from game.rules import magic
from game.rules.dying import lingering
from game.rules.magic import Aim
from game.rules.magic.aiming import flames

_MAX_TARGETS = 4
_SEEN_THREAT_RANGE = 60  # feet
_UNSEEN_THREAT_RANGE = 30  # feet


def candidates(me: Situation, spell: Spell) -> Iterator[Aim]:
    aimed_at = [each.aimed_at for each in magic.kinds_of(spell)]
    if "magic" in aimed_at:
        return _at_magic(me, spell)
    if spell.from_fire:
        fires = sorted(flames(me.view), key=lambda at: distance(me.figure.at, at))[:_MAX_TARGETS]
        return (magic.aim(me.view, me.figure, spell, [], at) for at in fires)
    if "ground" in aimed_at:
        return _at_ground(me, spell)
    if "wounds" in aimed_at and spell.aim == "friend":
        return _at_wounded(me, spell)
    if spell.kind == "flask":
        return _flask_aims(me, spell)
    if "conditions" in aimed_at and spell.aim == "friend":
        if spell.time > SEGMENTS and not _is_time_to_buff(me, spell):
            return iter(())
        also_guards = None in aimed_at and _is_time_to_buff(me, spell)
        return chain(_at_wounded(me, spell), _at_friends(me, spell) if also_guards else ())
    if magic.is_harmful(spell):
        return _at_foes(me, spell)
    return _at_friends(me, spell) if "wounds" in aimed_at or _is_time_to_buff(me, spell) else iter(())


def _at_magic(me: Situation, spell: Spell) -> Iterator[Aim]:
    def is_worth_dispelling(figure: Figure) -> bool:
        magical = (each for each in figure.status.afflictions if each.level or each.zone)
        return any(SpellAppraiser(me).relief(figure, each) > 0 for each in magical)

    targets = (each for each in me.view.figures if each.fighting and is_worth_dispelling(each))
    for figure in islice(targets, _MAX_TARGETS):
        yield magic.aim(me.view, me.figure, spell, [figure] if me.sees(figure) else [], figure.at)


def _at_ground(me: Situation, spell: Spell) -> Iterator[Aim]:
    view, caster = me.view, me.figure
    if spell.time > SEGMENTS and not _is_time_to_buff(me, spell):
        return
    effect = next(each for each in spell.effects if magic.kind_of(each).aimed_at == "ground")
    points = magic.kind_of(effect).ai_points(SpellAppraiser(me), spell, effect)
    foes = (me.foes if spell.time > SEGMENTS else me.in_sight)[:_MAX_TARGETS]
    if spell.aim != "area":
        yield from [magic.aim(view, caster, spell, [caster], None)] if foes or points else ()
        return
    reach = spell.reach(caster.profile.level_for(spell))
    for point in dict.fromkeys(_between(me, foes, reach) if points is None else points):
        yield magic.aim(view, caster, spell, [], point)
    if magic.is_harmful(spell):
        yield from _at_foes(me, spell)
    elif spell.save:  # it does something more to a foe at whom it is aimed
        yield from (magic.aim(view, caster, spell, [foe], None) for foe in foes)


def _between(me: Situation, foes: list[Figure], reach: int) -> Iterator[Square]:
    """On the line to each foe: half-way, as far as the spell reaches, and just in front of the caster."""
    here, board = me.figure.at, me.view.board
    for foe in foes:
        line = takewhile(lambda at: gap(here, at) <= reach and in_sight(board, here, at), ray(here, foe.at))
        if squares := [at for at in line if at not in me.figure.squares and not board.solid(at)]:
            yield from (squares[len(squares) // 2], squares[-1], squares[0])


def _at_wounded(me: Situation, spell: Spell) -> Iterator[Aim]:
    view, caster = me.view, me.figure
    walk = view.rules.pace(caster) if caster.steady and not me.assailants else 0
    if magic.aim(view, caster, spell, [caster], None).obstacle:
        return
    for friend in (caster, *view.friends(caster)):
        ailing = friend.health.hp < friend.health.full or friend.status.afflictions
        if ailing and caster.gap_to(friend) <= walk and me.sees(friend):
            yield Aim(caster, spell, friend.at, (friend,))  # it will walk over


def _is_time_to_buff(me: Situation, spell: Spell) -> bool:
    """True if a fight is near, but will not begin before a slow spell is finished."""
    figure, foes = me.figure, [foe for foe in me.foes[:MAX_TARGETS] if foe.able and not foe.fleeing]
    active = [foe for foe in foes if not foe.in_lair]
    if spell.time > SEGMENTS:
        return not active
    if spell.time == SEGMENTS and any(figure.gap_to(f) <= SEGMENTS * me.view.rules.pace(f) for f in active):
        return False
    if caster_position.waits_for_troops(me) and any(map(me.sees, active)):
        return True  # it has nothing else to do
    return any(
        figure.gap_to(foe) <= _UNSEEN_THREAT_RANGE
        or ((not foe.gear.in_hand.melee or figure.gap_to(foe) <= _SEEN_THREAT_RANGE) and me.sees(foe))
        or (spell.time == SEGMENTS and me.sees(foe))
        for foe in foes
    )


def _at_friends(me: Situation, spell: Spell) -> Iterator[Aim]:
    view, caster = me.view, me.figure
    near = [] if spell.aim == "self" else sorted(view.friends(caster), key=caster.gap_to)
    for friend in (caster, *near[: 1 if spell.area else _MAX_TARGETS]):
        yield magic.aim(view, caster, spell, [friend], None)


def _at_foes(me: Situation, spell: Spell) -> Iterator[Aim]:
    view, caster, area = me.view, me.figure, spell.area
    if not (foes := me.in_sight):
        return
    feet = area.feet if area and spell.aim == "self" else spell.reach(caster.profile.level_for(spell))
    if spell.silences:
        foes = [foe for foe in foes if foe.profile.caster]
    in_range = (foe for foe in foes if caster.gap_to(foe) <= feet and magic.can_affect(spell, foe))
    targets = list(islice(in_range, _MAX_TARGETS))
    if targets and spell.aim == "self":
        yield magic.aim(view, caster, spell, [caster], None)
    elif area and area.shape in ("burst", "square", "ring"):
        exposed = _exposed_squares(me, spell) if targets else []
        for foe in targets:
            yield from _around(me, spell, area, foe, exposed)
    else:
        clear = feet and not area and not view.zones and spell.aim == "foes"  # nothing could be in its way
        for foe in targets:
            yield Aim(caster, spell, foe.at, (foe,)) if clear else magic.aim(view, caster, spell, [foe], None)
        if spell.most > 1:
            targets.sort(key=lambda foe: -foe.health.hp)
        for count in range(2, min(spell.most, len(targets)) + 1):
            if magic.close_together(spell, targets[:count]):
                yield magic.aim(view, caster, spell, targets[:count], None)


def _flask_aims(me: Situation, spell: Spell) -> Iterator[Aim]:
    """At each foe, or if a friend stands beside it, at the ground behind it."""
    view, thrower = me.view, me.figure
    fallen = (each for each in lingering(view) if each.opposes(thrower) and magic.can_target(spell, each))
    near = (each for each in (*fallen, *me.in_sight) if thrower.gap_to(each) <= spell.range)
    for foe in islice((each for each in near if magic.can_affect(spell, each)), _MAX_TARGETS):
        yield (aim := magic.aim(view, thrower, spell, [foe], None))
        if aim.friends and not me.orders_bind:
            beside = {at for square in foe.squares for at in view.board.steps(square)} - set(foe.squares)
            clear = (at for at in beside if all(distance(at, each.at) > DIAGONAL for each in aim.friends))
            for at in sorted(clear, key=lambda at: (-distance(at, aim.friends[0].at), at))[:2]:
                yield magic.aim(view, thrower, spell, [], at)


def _exposed_squares(me: Situation, spell: Spell) -> list[Square]:
    """The squares of the friends that the spell would harm."""
    if all(effect.whom != "all" for effect in spell.effects):
        return []
    return [each.at for each in (me.figure, *me.view.friends(me.figure)) if magic.can_affect(spell, each)]


def _around(me: Situation, spell: Spell, area: Area, foe: Figure, exposed: list[Square]) -> Iterator[Aim]:
    """An area centred behind a foe catches it at the edge, and misses the friends that it is fighting."""
    view, caster = me.view, me.figure
    anchor = predict_movement.predicted_square(me, foe, spell)
    radius = (area.feet - SQUARE) // 2 if area.shape == "square" else area.feet
    dx, dy = DIRECTIONS[direction(caster.at, anchor if anchor != caster.at else foe.at)]
    furthest = int(radius / (DIAGONAL if dx and dy and area.shape != "square" else SQUARE))
    friends = [at for at in exposed if distance(anchor, at) <= 2 * radius]
    offsets = [(dx * back, dy * back) for back in (0, furthest // 2, furthest)]
    if friends and furthest > 1:  # a step to one side lets the edge come nearer to a friend
        x, y = dx * (furthest - 1), dy * (furthest - 1)
        offsets[2:2] = [(x + dy, y - dx), (x - dy, y + dx)]
    safe_to_follow = me.orders_bind and not predict_movement.may_come_near(me, foe, spell, exposed, radius)
    for x, y in dict.fromkeys(offsets):
        centre = (anchor[0] + x, anchor[1] + y)
        # This check is far cheaper than computing the area.
        in_radius = (at for at in friends if distance(centre, at) <= radius)
        if view.board.solid(centre) or any(no_wall_between(view.board, centre, at) for at in in_radius):
            continue
        aim = magic.aim(view, caster, spell, [], centre)
        # Aimed at a figure it follows that figure, which matters if it clings or cannot be aimed again.
        follows = centre == anchor and (safe_to_follow or any(effect.clings for effect in spell.effects))
        yield predict_movement.predicted_aim(me, replace(aim, aimed_figure=foe) if follows else aim)
