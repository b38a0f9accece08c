"""Where a caster stands: behind its troops until they are engaged, and where its spells would work."""

from itertools import islice

from game.ai.tactics import melee, positioning
from game.ai.tactics.situation import JAM_ROUNDS, Orders, Situation, quiet_for
from game.ai.tactics.spell_value import SpellAppraiser, aim_value
from game.battle.components import SEGMENTS
from game.battle.orders import Go
from game.board.geometry import gap
from game.board.layout import Square
from game.board.line_of_sight import ray
from game.content.catalogue.records import Spell
from game.rules import magic, reach

_MAX_STEP, _MAX_WALK = 30, 90  # feet
_EXPOSED_SEGMENTS = 3  # between its step and its spell, unless orders bind
_MAX_SQUARES, _MAX_FOES = 24, 2
_LATER_FACTOR = 0.7  # for a spell that must wait until its caster has moved
_MIN_VALUE = 2.0  # hit points


def waits_for_troops(me: Situation) -> bool:
    """For a caster that also fights. One that has only to heal or to bless goes in with the rest."""
    spells = me.view.spells(me.figure)
    if not spells or me.close_foes or me.temperament.keeps_back:
        return False
    leads = me.figure.profile.leader
    if not any(each.kind == "spell" and _is_worth_keeping(each, leads) for each in spells):
        return False
    if not me.front_rank or me.goal_foes or quiet_for(me.view, JAM_ROUNDS):
        return False
    troops = [each for each in me.front_rank if not each.profile.caster]
    if leads and len(troops) > 1 and any(map(_is_slow_conjuring, spells)):
        return True  # it could never finish that in melee
    return bool(troops) and not any(reach.foes_in_range(me.view, each) for each in me.front_rank)


def _is_slow_conjuring(spell: Spell) -> bool:
    is_slow = spell.kind == "spell" and spell.time == SEGMENTS
    return is_slow and any(each.aimed_at == "ground" for each in magic.kinds_of(spell))


def _is_worth_keeping(spell: Spell, leads: bool) -> bool:
    heals = any(each.aimed_at == "wounds" for each in magic.kinds_of(spell))
    return _is_slow_conjuring(spell) or (leads and not heals)


def step_for_conjuring(me: Situation, spells: list[Spell]) -> Orders:
    """Go within range of a place that a slow spell needs, such as where a corpse lies."""
    view, figure = me.view, me.figure
    for spell in () if me.close_foes else filter(_is_slow_conjuring, spells):
        effect = next(each for each in spell.effects if magic.kind_of(each).aimed_at == "ground")
        feet = spell.reach(figure.profile.level_for(spell))
        for point in magic.kind_of(effect).ai_points(SpellAppraiser(me), spell, effect) or ():
            near = (at for at in positioning.safe_squares(me, _MAX_WALK) if gap(at, point) <= feet)
            for at in islice((at for at in near if _is_left_alone(me, at)), 1):
                if at != figure.at and aim_value(me, magic.aim(view, figure, spell, [], point, at)) > 0:
                    go = Go(me.name, to=at, wary=True, why="It is moving to where it can cast.")
                    return [melee.strike_any(me), *me.move(go)]
    return []


def may_need_a_step(spell: Spell) -> bool:
    return is_cone(spell) or _is_slow_conjuring(spell)


def is_cone(spell: Spell) -> bool:
    return bool(spell.area and spell.area.shape == "cone")


def step_for_cone(me: Situation, spells: list[Spell], value_here: float) -> Orders:
    """Go to a safe square from which a cone would do more than any spell could from here."""
    view, figure = me.view, me.figure
    cones = [each for each in spells if is_cone(each)]
    if not cones or me.close_foes or not (me.temperament.keeps_back and figure.steady and figure.rate):
        return []
    friends = {at for each in view.friends(figure) for at in each.squares}
    for caster, act in view.casting_friends(figure) if me.orders_bind else ():
        if magic.spell_of(view, caster, act).aim == "area":
            return []  # it might walk into that
    for spell in cones:
        assert spell.area
        feet = spell.area.at_level(figure.profile.level_for(spell)).feet
        near = (foe for foe in me.in_sight if figure.gap_to(foe) <= feet + _MAX_STEP)
        for foe in islice((foe for foe in near if magic.can_affect(spell, foe)), _MAX_FOES):
            squares = positioning.safe_squares(me, _MAX_STEP)
            in_range = (at for at in squares if reach.gap_from(view, figure, foe, at) < feet)
            clear = (at for at in in_range if friends.isdisjoint(ray(at, foe.at)) and _is_left_alone(me, at))
            for at in islice(clear, _MAX_SQUARES):
                value = aim_value(me, magic.aim(view, figure, spell, [foe], None, at))
                if at != figure.at and _LATER_FACTOR * value > max(value_here, _MIN_VALUE):
                    why = f"It is moving to where {spell.name} would catch no friend."
                    return [melee.strike_any(me), Go(me.name, to=at, wary=True, why=why)]
    return []


def _is_left_alone(me: Situation, at: Square) -> bool:
    """Whether every active foe that could get to the square in time is busy in melee."""
    view, segments = me.view, SEGMENTS if me.orders_bind else _EXPOSED_SEGMENTS
    near = (f for f in me.in_sight if reach.gap_from(view, me.figure, f, at) < segments * view.rules.pace(f))
    return all(me.threat_rank(foe) or reach.engaged_with(view, foe) for foe in near)
