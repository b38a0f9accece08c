"""Giving an opening on purpose. The foe strikes at +4, but that uses up a blow meant for a friend."""

from statistics import fmean

from game.ai.tactics.situation import Orders
from game.ai.veteran import attack_value, doorways, melee_position
from game.ai.veteran.threat import RIDER_DAMAGE, VeteranSituation, hit_chance
from game.battle.figure import Figure
from game.battle.orders import Go
from game.board.geometry import MELEE_RANGE, Arc, arc
from game.board.layout import Square
from game.board.line_of_sight import nothing_between
from game.rules import reach
from game.rules.attack import Attack, to_hit

_MAX_STEP = 15  # feet
_MAX_SQUARES = 8
_SURVIVAL_CHANCE = 0.85  # the chance that a foe lives to strike in its own segment
_FLANK_BONUS = 1  # to hit, since a foe that is left alone may find a flank
_MIN_GAIN = 0.01  # as a share of its own damage in a round


def draw_a_blow(me: VeteranSituation, foes: list[Figure]) -> Orders:
    """`foes` are those that could strike it, and have not struck yet."""
    gains = {foe.name: _gain(me, foe) for foe in foes if not foe.guarding}  # its blow is free
    threshold = _MIN_GAIN * me.weapon_threat(me.figure)
    targets = [foe for foe in foes if gains.get(foe.name, 0) > threshold and not _ignored_bait(me, foe)]
    if not targets or doorways.square_to_hold(me):
        return []
    walks = melee_position.free_squares(me, min(_MAX_STEP, me.view.rules.pace(me.figure)))
    tempting = [at for at in walks if walks[at] and any(_gives_opening(me, foe, at) for foe in targets)]
    best: Orders = []
    for at in sorted(tempting, key=walks.__getitem__)[:_MAX_SQUARES]:
        names = foes_provoked(me, at)
        if names and (gain := fmean(gains.get(name, 0) for name in names)) > threshold:
            foe = me.view.figure(max(names, key=lambda name: gains.get(name, 0)))
            why = f"It gives {foe.name} an opening, to draw the blow off {_likely_target(me, foe).name}."
            best, threshold = [Go(me.name, to=at, why=why, baits=foe.name)], gain
    return best


def _ignored_bait(me: VeteranSituation, foe: Figure) -> bool:
    """Has this foe just ignored an opening given on purpose? Then another would be wasted."""
    return any(me.view.plan(each).baited == foe.name for each in me.view.own)


def _gives_opening(me: VeteranSituation, foe: Figure, at: Square) -> bool:
    """Is the square out of the foe's range, or behind it? This is far cheaper than finding the path."""
    behind = arc(foe.position.facing, reach.bearing_from(me.view, foe, me.figure, at)) is Arc.REAR
    return behind or not reach.in_melee_range(me.view, me.figure, foe, at)


def foes_provoked(me: VeteranSituation, at: Square) -> tuple[str, ...]:
    """The foes to which a move there would first give an opening. Only one is taken in a segment."""
    steps = me.view.rules.planned_steps(me.view, Go(me.name, to=at))
    return next((step.provokes for step in steps if step.provokes), ())


def _gain(me: VeteranSituation, foe: Figure) -> float:
    target, weapon = _likely_target(me, foe), foe.gear.in_hand
    gain = _SURVIVAL_CHANCE * _expected_loss(me, Attack(foe, target, weapon))
    gain -= _expected_loss(me, Attack(foe, me.figure, weapon, opening=True))
    return min(0, gain) if target is me.figure else gain


def _likely_target(me: VeteranSituation, foe: Figure) -> Figure:
    """The foe's orders are secret, so it is assumed to strike where it would do most harm."""
    near = [me.figure, *(each for each in me.active_friends if _could_soon_strike(me, foe, each))]
    return max(near, key=lambda each: _expected_loss(me, Attack(foe, each, foe.gear.in_hand)))


def _could_soon_strike(me: VeteranSituation, foe: Figure, friend: Figure) -> bool:
    if foe.gap_to(friend) > MELEE_RANGE:
        return False
    may_step = bool(foe.rate) and foe.steady and nothing_between(me.view.board, foe.at, friend.at)
    return may_step or reach.could_strike(me.view, foe, friend)


def _expected_loss(me: VeteranSituation, attack: Attack) -> float:
    """The side's expected loss from one blow: a share of the figure, and any spell that it is casting."""
    friend, wound = attack.target, attack_value.mean_wound(attack)
    if not wound:
        return 0
    chance = hit_chance(to_hit(me.view, attack).needed - _FLANK_BONUS * (not attack.opening))
    share = 1 / attack_value.hits_to_fell(friend, wound + RIDER_DAMAGE * bool(attack.weapon.every_rider))
    return chance * (share * me.friend_value(friend) + me.spell_threat(friend) * friend.status.casting)
