"""The few ways of aiming a spell that are worth weighing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from game.ai.tactics import predict_movement
from game.ai.tactics.situation import LOOKED_AT, Situation
from game.ai.tactics.spell_value import SpellAppraiser
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.board.geometry import DIAGONAL, DIRECTIONS, SQUARE, direction, distance
from game.board.layout import Square
from game.board.sight import no_wall_between
from game.content.catalogue.records import Area, Spell
from game.rules import magic
from game.rules.magic import Aim

_CONSIDERED = 4  # figures
_THREATENED_WITHIN = 60  # feet
_BEHIND_A_DOOR = 30  # feet


def candidates(me: Situation, spell: Spell) -> Iterator[Aim]:
    aimed_at = [each.aimed_at for each in magic.kinds_of(spell)]
    if "magic" in aimed_at:
        return _at_magic(me, spell)
    if "wounds" in aimed_at and spell.aim == "friend":
        return _at_the_hurt(me, spell)
    if magic.is_harmful(spell):
        return _at_foes(me, spell)
    return _at_friends(me, spell) if "wounds" in aimed_at or _time_for_a_boon(me, spell) else iter(())


def _at_magic(me: Situation, spell: Spell) -> Iterator[Aim]:
    def troubles(figure: Figure) -> bool:
        return any(
            (e.level or e.zone) and SpellAppraiser(me).relief(figure, e) > 0
            for e in figure.status.afflictions
        )

    troubling = (each for each in me.view.figures if each.fighting and troubles(each))
    for figure in islice(troubling, _CONSIDERED):
        yield magic.aim(me.view, me.figure, spell, [figure] if me.sees(figure) else [], figure.at)


def _at_the_hurt(me: Situation, spell: Spell) -> Iterator[Aim]:
    view, caster = me.view, me.figure
    walk = view.rules.pace(caster) if caster.steady and not me.assailants else 0
    if magic.aim(view, caster, spell, [caster], None).obstacle:
        return
    for friend in (caster, *view.friends(caster)):
        if friend.health.hp < friend.health.full and caster.gap_to(friend) <= walk and me.sees(friend):
            yield Aim(caster, spell, friend.at, (friend,))  # it will walk over


def _time_for_a_boon(me: Situation, spell: Spell) -> bool:
    """A fight is at hand, but not so near that it would be upon them before a slow spell was done."""
    figure, foes = me.figure, [foe for foe in me.foes[:LOOKED_AT] if foe.able and not foe.fleeing]
    astir = [foe for foe in foes if not foe.lurking]
    if spell.time > SEGMENTS:
        return not astir
    if spell.time == SEGMENTS and any(figure.gap_to(f) <= SEGMENTS * me.view.rules.pace(f) for f in astir):
        return False
    return any(
        figure.gap_to(foe) <= _BEHIND_A_DOOR
        or ((not foe.gear.in_hand.melee or figure.gap_to(foe) <= _THREATENED_WITHIN) and me.sees(foe))
        or (spell.time == SEGMENTS and me.sees(foe))
        for foe in foes
    )


def _at_friends(me: Situation, spell: Spell) -> Iterator[Aim]:
    view, caster = me.view, me.figure
    near = [] if spell.aim == "self" else sorted(view.friends(caster), key=caster.gap_to)
    for friend in (caster, *near[: 1 if spell.area else _CONSIDERED]):
        yield magic.aim(view, caster, spell, [friend], None)


def _at_foes(me: Situation, spell: Spell) -> Iterator[Aim]:
    view, caster, area = me.view, me.figure, spell.area
    if not me.in_sight:
        return
    feet = area.feet if area and spell.aim == "self" else spell.reach(caster.profile.casting_level)
    foes = me.in_sight
    if spell.silences:
        foes = [foe for foe in foes if foe.profile.caster]
    open_to_it = (foe for foe in foes if caster.gap_to(foe) <= feet and magic.can_affect(spell, foe))
    marks = list(islice(open_to_it, _CONSIDERED))
    if marks and spell.aim == "self":
        yield magic.aim(view, caster, spell, [caster], None)
    elif area and area.shape in ("burst", "square"):
        exposed = _exposed(me, spell) if marks else []
        for foe in marks:
            yield from _around(me, spell, area, foe, exposed)
    else:
        plain = feet and not area and not view.zones and spell.aim == "foes"  # nothing could be in its way
        for foe in marks:
            yield Aim(caster, spell, foe.at, (foe,)) if plain else magic.aim(view, caster, spell, [foe], None)
        if spell.most > 1:
            marks.sort(key=lambda foe: -foe.health.hp)
        for count in range(2, min(spell.most, len(marks)) + 1):
            if magic.close_together(spell, marks[:count]):
                yield magic.aim(view, caster, spell, marks[:count], None)


def _exposed(me: Situation, spell: Spell) -> list[Square]:
    """Where those of its own team stand whom the spell would not spare."""
    if all(effect.whom != "all" for effect in spell.effects):
        return []
    return [each.at for each in (me.figure, *me.view.friends(me.figure)) if magic.can_affect(spell, each)]


def _around(me: Situation, spell: Spell, area: Area, foe: Figure, exposed: list[Square]) -> Iterator[Aim]:
    """Centred behind a foe, the edge of an area takes it and spares whoever it is fighting."""
    view, caster = me.view, me.figure
    anchor = predict_movement.place_of(me, foe, spell)
    radius = area.feet if area.shape == "burst" else (area.feet - SQUARE) // 2
    dx, dy = DIRECTIONS[direction(caster.at, anchor if anchor != caster.at else foe.at)]
    furthest = int(radius / (DIAGONAL if dx and dy and area.shape == "burst" else SQUARE))
    friends = [at for at in exposed if distance(anchor, at) <= 2 * radius]
    offsets = [(dx * back, dy * back) for back in (0, furthest // 2, furthest)]
    if friends and furthest > 1:  # a step to one side lets the edge come nearer to a friend
        x, y = dx * (furthest - 1), dy * (furthest - 1)
        offsets[2:2] = [(x + dy, y - dx), (x - dy, y + dx)]
    for x, y in dict.fromkeys(offsets):
        middle = (anchor[0] + x, anchor[1] + y)
        # This is far cheaper than laying the area out.
        if view.board.solid(middle) or any(
            distance(middle, at) <= radius and no_wall_between(view.board, middle, at) for at in friends
        ):
            continue
        aim = magic.aim(view, caster, spell, [], middle)
        # Aimed at a figure it follows that figure, which matters if it clings or cannot be aimed again.
        follows = middle == anchor and (me.committed or any(effect.clings for effect in spell.effects))
        yield predict_movement.when_it_lands(me, replace(aim, mark=foe) if follows else aim)
