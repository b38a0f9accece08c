"""Weighing spells: where each could be aimed without catching a friend, and what it would be worth."""

from collections.abc import Iterator
from itertools import islice

from game.ai.situation import Situation
from game.battle.figure import Figure
from game.board.geometry import DIAGONAL, DIRECTIONS, SQUARE, distance
from game.board.layout import Square
from game.board.sight import no_wall_between
from game.content.records import Effect, Spell
from game.rules import magic
from game.rules.magic import Aim
from game.rules.odds import on_d20

_CONSIDERED = 4  # foes
_LOOKED_AT = 20
_THREATENED_WITHIN = 40  # feet
# Every worth and price is in hit points.
_WARD_WORTH = 2.0
_PRICE_A_LEVEL = 0.5
_AREA_PRICE_A_LEVEL = 3.0  # while a bigger crowd may yet be caught


def best_aim(me: Situation, only: str | None = None) -> Aim | None:
    spells = {each.name: each for each in me.view.counsel(me.figure).spells if only in (None, each.name)}
    options = [
        (gain - _price(me, aim), aim)
        for spell in spells.values()
        for aim in _aims(me, spell)
        if (gain := worth(me, aim)) > 0
    ]
    profit, best = max(options, key=lambda option: option[0], default=(0, None))
    return best if profit > 0 or me.desperate else None


def worth(me: Situation, aim: Aim) -> float:
    if aim.obstacle or aim.friends:
        return 0
    return sum(_effect_worth(me, aim, effect) for effect in aim.spell.effects)


def victims(me: Situation, aim: Aim) -> list[Figure]:
    return [
        each
        for each in aim.targets
        if each.able
        and each.opposes(me.figure)
        and magic.can_affect(aim.spell, each)
        and not magic.stopped(me.view, aim, each)
    ]


def _price(me: Situation, aim: Aim) -> float:
    wasteful = aim.area and len(aim.targets) == 1 and len(me.foes) > 2
    return min(aim.spell.lists.values(), default=1) * (_AREA_PRICE_A_LEVEL if wasteful else _PRICE_A_LEVEL)


def _aims(me: Situation, spell: Spell) -> Iterator[Aim]:
    view, caster = me.view, me.figure
    if spell.aim == "self":
        yield magic.aim(view, caster, spell, [caster], None)
    elif spell.aim == "friend":
        walk = view.rules.pace(caster) if caster.steady and not me.assailants else 0
        for friend in (caster, *view.friends(caster)):
            if friend.health.hp < friend.health.full and caster.gap_to(friend) <= walk and me.sees(friend):
                yield Aim(caster, spell, friend.at, (friend,))  # it will walk over
    else:
        reach = spell.reach(caster.profile.casting_level)
        in_range = (foe for foe in me.foes[:_LOOKED_AT] if foe.able and caster.gap_to(foe) <= reach)
        for foe in islice(filter(me.sees, in_range), _CONSIDERED):
            if spell.area and spell.area.shape == "burst":
                yield from _bursts(me, spell, foe, spell.area.feet)
            else:
                yield magic.aim(view, caster, spell, [foe], None)


def _bursts(me: Situation, spell: Spell, foe: Figure, radius: int) -> Iterator[Aim]:
    """Centred behind a foe, the edge of a burst takes it and spares whoever it is fighting."""
    view, caster = me.view, me.figure
    dx, dy = DIRECTIONS[caster.bearing_to(foe)]
    furthest = int(radius / (DIAGONAL if dx and dy else SQUARE))
    near = (each for each in (caster, *view.friends(caster)) if distance(foe.at, each.at) <= 2 * radius)
    friends = [each.at for each in near if magic.can_affect(spell, each)]

    def catches_a_friend(middle: Square) -> bool:  # far cheaper than laying the area out
        return any(
            distance(middle, at) <= radius and no_wall_between(view.board, middle, at) for at in friends
        )

    for back in sorted({0, furthest // 2, furthest}):
        middle = (foe.at[0] + dx * back, foe.at[1] + dy * back)
        if not view.board.solid(middle) and not catches_a_friend(middle):
            yield magic.aim(view, caster, spell, [] if back else [foe], middle)


def _effect_worth(me: Situation, aim: Aim, effect: Effect) -> float:
    mean = effect.dice.mean * effect.times(aim.level)
    if effect.kind == "heal":
        health = aim.targets[0].health
        return min(mean, health.full - health.hp) if 2 * health.hp <= health.full else 0
    if aim.spell.aim in ("self", "friend"):
        already = any(each.condition == effect.condition for each in aim.targets[0].status.afflictions)
        return _WARD_WORTH if not already and _threatened(me) else 0
    foes = victims(me, aim)
    if effect.kind == "condition":
        if effect.quota:
            foes = list(magic.within_quota(effect, magic.weakest_first(aim), lambda b: round(b.number.mean)))
        return sum(foe.health.hp for foe in foes)
    return sum(min(foe.health.hp, mean * (1 - _saved(aim.spell, foe))) for foe in foes)


def _saved(spell: Spell, foe: Figure) -> float:
    """The share of the damage that its saving throw takes off, on average."""
    if not spell.save:
        return 0
    return float(on_d20(magic.save_needed(foe))) * (0.5 if spell.save == "half" else 1)


def _threatened(me: Situation) -> bool:
    return any(
        not me.urgency(foe)
        and (not foe.gear.in_hand.melee or me.figure.gap_to(foe) <= _THREATENED_WITHIN)
        and me.sees(foe)
        for foe in me.foes[:_LOOKED_AT]
    )
