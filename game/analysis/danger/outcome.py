"""Whether a fight is as good as won, from what one side knows."""

from statistics import fmean

from game.analysis.danger.model_choice import model_of
from game.battle.components import Life
from game.battle.figure import Figure
from game.battle.view import View
from game.content.scenario.goals import GoalKind
from game.rules import reach
from game.rules.dying import lingering

MAX_FOES = 12  # that still fight back; with more, no fight is judged to be over
_SAFE_SHARE = 0.35  # of the side's hit points, that the rest of the fight may be expected to cost
_NOT_ENGAGED = 0.4  # the share of its blows that a figure gets in, if it has yet to come to grips
_POWERS_SHARE = 0.6  # of a figure's hit points
_BAD_LUCK = 1.5  # rounds more than the average, that each foe is allowed for
_MAX_ROUNDS = 6


def is_as_good_as_won(view: View, caution: float = 1) -> bool:
    """With weapons alone. A lower `caution` allows a greater cost."""
    own = [each for each in view.own if each.steady and not each.in_lair]
    foes = [each for each in view.foes(own[0]) if not (each.in_lair or each.beaten)] if own else []
    if not foes or _has_other_stakes(view, own[0]):
        return False
    fighters = [each for each in foes if not each.fleeing]
    if len(fighters) > MAX_FOES or any(each.profile.regenerates for each in fighters):
        return False
    rounds, cost, harm = 0.0, 0.0, model_of(view.rules).mean_harm
    shares = {each: 1 if reach.engaged_with(view, each) else _NOT_ENGAGED for each in own}
    front = sorted(own, key=lambda each: -shares[each])[:MAX_FOES]
    for foe in sorted(fighters, key=lambda each: _hit_points(view, each)):
        if not (dealt := sum(shares[each] * harm(view, each, foe) for each in front)):
            return False
        rounds += _hit_points(view, foe) / dealt
        harms = [harm(view, foe, each) + _powers_harm(foe, each) for each in front]
        cost += (rounds + _BAD_LUCK) * fmean(harms, [shares[each] for each in front])
    allowed = _SAFE_SHARE * sum(each.health.hp for each in own)
    if _has_more_to_come(view):
        allowed = min(allowed, *(each.health.hp / 2 for each in own if shares[each] == max(shares.values())))
    return rounds * caution <= _MAX_ROUNDS and cost * caution <= allowed


def _has_more_to_come(view: View) -> bool:
    """In a dungeon it is not enough to win, since every figure is needed for the next fight."""
    return bool(view.party and view.party.in_dungeon)


def _has_other_stakes(view: View, figure: Figure) -> bool:
    """Whether a dying friend, a reinforcement or a foe's goal could still change things."""
    dying = (each for each in lingering(view) if each.life is Life.DYING and not each.opposes(figure))
    return (
        (_has_more_to_come(view) and any(dying))
        or any(not view.is_friendly(each.side) for each in view.pending_arrivals)
        or any(each.team != view.team and each.goal.aim is not GoalKind.ROUT for each in view.objectives)
    )


def _powers_harm(foe: Figure, figure: Figure) -> float:
    """A rough price for a round of what it can do besides its weapons' damage."""
    profile = foe.profile
    has_more = profile.caster or profile.psionic or profile.auras
    has_more = has_more or any(each.every_rider for each in profile.weapons)
    return _POWERS_SHARE * figure.health.hp if has_more and not foe.turn_budget else 0


def _hit_points(view: View, foe: Figure) -> int:
    """Where numbers are hidden, a foe's wounds are not counted, or the offer would tell of them."""
    return foe.health.full if view.hides_numbers_of(foe.side) else foe.health.hp
