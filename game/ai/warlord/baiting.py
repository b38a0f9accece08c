"""Giving an opening on purpose. The blow that takes it, though at +4, is one that a friend is spared."""

from statistics import fmean

from game.ai.tactics.situation import Orders
from game.ai.veteran import attack_value, doorways, melee_position
from game.ai.veteran.threat import RIDER, Veteran, on_d20
from game.battle.figure import Figure
from game.battle.orders import Go
from game.board.geometry import MELEE_RANGE, Arc, arc
from game.board.layout import Square
from game.board.sight import nothing_between
from game.rules import reach
from game.rules.attack import Attack, to_hit

_STEP = 15  # feet that it weighs up
_TRIED = 8  # squares
_STILL_STANDING = 0.85  # the chance that a foe lives to strike in its own segment
_WORKS_ROUND = 1  # to hit, since one who is left to itself may find a flank
_TRIFLE = 0.01  # of its own harm in a round


def draw_a_blow(me: Veteran, foes: list[Figure]) -> Orders:
    """`foes` could strike it, and have yet to strike anyone."""
    gains = {foe.name: _gain(me, foe) for foe in foes}
    least = _TRIFLE * me.arms(me.figure)
    marks = [foe for foe in foes if gains[foe.name] > least and not _let_it_pass(me, foe)]
    if not marks or doorways.post(me):
        return []
    walks = melee_position.places(me, min(_STEP, me.view.rules.pace(me.figure)))
    tempting = [at for at in walks if walks[at] and any(_tempts(me, foe, at) for foe in marks)]
    best: Orders = []
    for at in sorted(tempting, key=walks.__getitem__)[:_TRIED]:
        names = takers(me, at)
        if names and (gain := fmean(gains.get(name, 0) for name in names)) > least:
            foe = me.view.figure(max(names, key=lambda name: gains.get(name, 0)))
            why = f"It gives {foe.name} an opening, to draw the blow off {_victim(me, foe).name}."
            best, least = [Go(me.name, to=at, why=why, baits=foe.name)], gain
    return best


def _let_it_pass(me: Veteran, foe: Figure) -> bool:
    """Was anyone's last deed to tempt this foe, who still has the blow? To try again would only pester."""
    return any(me.view.plan(each).baited == foe.name for each in me.view.own)


def _tempts(me: Veteran, foe: Figure, at: Square) -> bool:
    """Is the square out of its range, or behind it? This is far cheaper than finding the way there."""
    behind = arc(foe.position.facing, reach.bearing_from(me.view, foe, me.figure, at)) is Arc.REAR
    return behind or not reach.in_melee_range(me.view, me.figure, foe, at)


def takers(me: Veteran, at: Square) -> tuple[str, ...]:
    """Those to whom a move there would first give an opening. Only one is taken in a segment."""
    steps = me.view.rules.itinerary(me.view, Go(me.name, to=at))
    return next((step.provokes for step in steps if step.provokes), ())


def _gain(me: Veteran, foe: Figure) -> float:
    victim, weapon = _victim(me, foe), foe.gear.in_hand
    gain = _STILL_STANDING * _peril(me, Attack(foe, victim, weapon))
    gain -= _peril(me, Attack(foe, me.figure, weapon, opening=True))
    return min(0, gain) if victim is me.figure else gain


def _victim(me: Veteran, foe: Figure) -> Figure:
    """The foe's orders are secret, so it is taken to strike where it would do most harm."""
    near = [me.figure, *(each for each in me.comrades if _a_step_from_a_blow(me, foe, each))]
    return max(near, key=lambda each: _peril(me, Attack(foe, each, foe.gear.in_hand)))


def _a_step_from_a_blow(me: Veteran, foe: Figure, friend: Figure) -> bool:
    if foe.gap_to(friend) > MELEE_RANGE:
        return False
    may_step = bool(foe.rate) and foe.steady and nothing_between(me.view.board, foe.at, friend.at)
    return may_step or reach.could_strike(me.view, foe, friend)


def _peril(me: Veteran, attack: Attack) -> float:
    """What the side stands to lose by one blow: a share of the figure, and any spell that it is casting."""
    friend, wound = attack.target, attack_value.mean_wound(attack)
    if not wound:
        return 0
    chance = on_d20(to_hit(me.view, attack).needed - _WORKS_ROUND * (not attack.opening))
    share = 1 / attack_value.hits_to_fell(friend, wound + RIDER * bool(attack.weapon.rider))
    return chance * (share * me.value(friend) + me.magic(friend) * friend.status.casting)
