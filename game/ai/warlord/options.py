"""The orders worth trying in place of `veteran`'s, the most promising first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from game.ai import veteran
from game.ai.tactics import (
    casting,
    goal_tasks,
    guarding,
    melee,
    positioning,
    shooting,
    shoving,
    spell_aims,
    tripping,
)
from game.ai.tactics.situation import Situation
from game.ai.tactics.spell_value import aim_value
from game.ai.veteran.approach import pace_setter
from game.ai.veteran.threat import VeteranSituation, is_short_of_time
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Act, FigureOrder, Forfeit, Go, Halt, Order, Verb
from game.battle.view import View
from game.rules import reach
from game.rules.attack import Attack, out_of_reach
from game.rules.balanced.order_checks import foes_in_contact
from game.rules.balanced.turn_budget import advantage_of, budget_of
from game.rules.balanced.turns import playable_figures

_MAX_FOES = 4  # for each figure
_MAX_AIMS = 6
_WHY_PREFIX = "It played the round out in its head, and chose to"
_MAX_FIGURES = 4  # that might take the next turn


class Option(NamedTuple):
    who: frozenset[str]  # the figures whose orders it changes
    orders: tuple[Order, ...]

    def joined(self, other: "Option") -> "Option":
        return Option(self.who | other.who, self.orders + other.orders)


NO_CHANGE = Option(frozenset(), ())
Choice = tuple[str, Sequence[FigureOrder]]  # a description, and one figure's orders


def round_options(view: View) -> list[Option]:
    """Plans in which every figure that can makes the same choice, interleaved with single changes."""
    may_wait = _may_wait(view)
    free = [f for f in view.own if not (f.fleeing or f.in_lair or f.status.spent or f.status.charging)]
    singles: list[list[Option]] = []
    plans: dict[str, list[Option]] = {}
    for figure in free:
        singles.append([])
        me = Situation(view, figure)
        for action, orders in _choices(me, may_wait):
            if _is_new(me, orders) and not view.refusal(orders[0]):
                option = _option(figure, action, orders)
                if me.orders_bind or _is_irreversible(orders):
                    singles[-1].append(option)
                if not (me.plan.act and me.plan.act.verb is Verb.CAST):
                    plans.setdefault(action, []).append(option)
    by_size = sorted(plans.values(), key=len, reverse=True)
    together = [reduce(Option.joined, each) for each in by_size if len(each) > 1]
    return list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(together, *singles)))))


def _is_irreversible(orders: Sequence[FigureOrder]) -> bool:
    """True of a charge, a spell or a wait. One figure's target is better chosen once the dice are known."""
    act = orders[0]
    assert isinstance(act, Act)
    return act.verb in (Verb.CHARGE, Verb.CAST) or not (act.targets or orders[1:])


def _may_wait(view: View) -> bool:
    """Only in round 1, or while it hurts the enemy. A rollout's foe always advances; a real one may not."""
    if is_short_of_time(view):
        return False
    foes = (each for each in view.figures if not view.is_friendly(each.side))
    return view.clock.round == 1 or any(each.health.hurt_in == view.clock.round - 1 for each in foes)


def _option(figure: Figure, action: str, orders: Sequence[FigureOrder]) -> Option:
    explained = (_explained(each, f"{_WHY_PREFIX} {action}.") for each in orders)
    return Option(frozenset([figure.name]), (Forfeit(figure.name), Halt(figure.name), *explained))


def _explained(order: FigureOrder, why: str) -> FigureOrder:
    if isinstance(order, Act) and not order.why:
        return replace(order, why=why, planned=True)
    return replace(order, why=why) if isinstance(order, Go) and not order.why else order


def _is_new(me: Situation, orders: Sequence[FigureOrder]) -> bool:
    act, go = me.plan.act, me.movement.go
    current = [act] if act and act.verb is Verb.CHARGE else [act, go]
    return [_comparison_key(each) for each in current if each] != [_comparison_key(each) for each in orders]


def _comparison_key(order: FigureOrder) -> object:
    if isinstance(order, Act):
        return order.verb, order.targets, order.using, order.to, order.guards, order.ward
    return (order.to, order.target) if isinstance(order, Go) else order


def _choices(me: Situation, may_wait: bool) -> Iterator[Choice]:
    if not me.foes or (me.task and (me.task.urgent or me.task.go)):
        return
    kinds = [
        _spells(me),
        _blows(me),
        _shots(me),
        _manoeuvres(me, may_wait) if me.view.manoeuvres else iter(()),
    ]
    if not me.task:  # it keeps its post
        kinds += [_advances(me), _waits(me) if may_wait else iter(())]
    yield from filter(None, chain.from_iterable(zip_longest(*kinds)))


def _spells(me: Situation) -> Iterator[Choice]:
    """The best aim of each spell, before the second best of any."""
    spells = {each.name: each for each in me.view.spells(me.figure) if each.time <= SEGMENTS}
    ranked = []
    for spell in spells.values():
        valued = [(aim_value(me, aim), aim) for aim in spell_aims.candidates(me, spell)]
        valued.sort(key=lambda each: -each[0])
        ranked += [(gain / (1 + rank), aim) for rank, (gain, aim) in enumerate(valued) if gain > 0]
    for _, aim in sorted(ranked, key=lambda each: -each[0])[:_MAX_AIMS]:
        act = casting.order_for(me, aim)
        yield f"use {act.using} at {act.targets or act.to}", [act]


def _blows(me: Situation) -> Iterator[Choice]:
    for foe in me.close_foes[:_MAX_FOES]:
        reaching = [w for w in me.weapons_against(foe) if reach.within_blow(me.view, me.figure, foe, w)]
        if reaching:
            best = melee.best_weapon(me, foe, reaching)
            yield f"go for {foe.name}", [Act(me.name, Verb.STRIKE, (foe.name,), best.title)]
            quick = min(reaching, key=lambda each: each.factor)
            if foe.profile.caster and quick is not best:
                yield f"be quick against {foe.name}", [Act(me.name, Verb.STRIKE, (foe.name,), quick.title)]


def _manoeuvres(me: Situation, may_wait: bool) -> Iterator[Choice]:
    """It finds out by trial whether they are worth the blow that they replace."""
    shield = guarding.shield_friend(me) if may_wait and not me.task else []
    for action, orders in (("shove a foe", shoving.shove(me)), ("shield a friend", shield)):
        if acts := [each for each in orders if isinstance(each, Act)]:
            yield action, acts
    if me.orders_bind:  # otherwise a trip is better chosen once the dice are known
        for foe in (each for each in me.close_foes[:_MAX_FOES] if tripping.can_trip(me, each)):
            yield f"trip {foe.name}", [Act(me.name, Verb.TRIP, (foe.name,))]


def _shots(me: Situation) -> Iterator[Choice]:
    if not (bow := shooting.bow(me)) or me.view.rules.shot_obstacle(me.view, me.figure):
        return
    targets = (f for f in _targets(me) if not out_of_reach(me.view, Attack(me.figure, f, bow, shot=True)))
    for foe in islice(targets, _MAX_FOES):
        yield f"shoot at {foe.name}", [Act(me.name, Verb.SHOOT, (foe.name,), bow.title)]


def _targets(me: Situation) -> list[Figure]:
    """The nearest foe, then casters and goal foes, and then the rest."""
    foes = me.hurtable_foes
    return foes[:1] + sorted(foes[1:], key=lambda foe: not (foe.profile.caster or foe.name in me.goal_foes))


def _advances(me: Situation) -> Iterator[Choice]:
    """None while the group keeps step: a rollout's foe advances, but one that is luring it would not."""
    if not me.figure.steady or not me.figure.rate or pace_setter(VeteranSituation(me.view, me.figure)):
        return
    for foe in _targets(me)[: 2 if me.assailants or me.temperament.keeps_back else _MAX_FOES]:
        weapon = melee.best_weapon(me, foe)
        if reach.within_blow(me.view, me.figure, foe, weapon):
            continue
        charge = Act(me.name, Verb.CHARGE, (foe.name,), weapon.title)
        if not me.view.refusal(charge):
            yield f"charge {foe.name}", [charge]
        blow = Act(me.name, Verb.STRIKE, () if me.orders_bind else (foe.name,), weapon.title)
        yield f"go for {foe.name}", [blow, Go(me.name, target=foe.name, wary=not me.assailants)]


def _waits(me: Situation) -> Iterator[Choice]:
    guard = replace(melee.strike_any(me), why="")
    if not me.assailants:
        spear = next((each for each in me.melee_weapons if each.sets), None)
        yield "let the foe come on", [Act(me.name, Verb.SET, using=spear.title) if spear else guard]
    steps = [each for each in positioning.fall_back(me) if isinstance(each, Go)]
    if steps and (me.badly_hurt or me.temperament.keeps_back):
        yield "give ground", [guard, *steps]


def turn_options(view: View) -> list[Option]:
    """Which figure plays next, and its first order. `veteran`'s own choice comes first."""
    figures = [each for each in playable_figures(view) if each.able]
    orders: list[Order] = [veteran.play(view, figures)]
    awake = [each for each in figures if not each.in_lair]
    nearest = sorted(awake, key=lambda f: (f.name != orders[0].who, min(map(f.gap_to, view.foes(f)))))
    lists = [list(_first_orders(view, figure)) for figure in nearest[:_MAX_FIGURES]]
    orders += filter(None, chain.from_iterable(zip_longest(*lists)))
    distinct: dict[object, Order] = {}
    for order in orders:
        plain = replace(order, why="") if isinstance(order, Act | Go) else order
        distinct.setdefault(plain, order)
    return [Option(frozenset([each.who]), (each,)) for each in distinct.values()]


def _first_orders(view: View, figure: Figure) -> Iterator[Order]:
    yield veteran.play(view, [figure])
    if goal_tasks.task_for(view, figure):
        return
    name, touching = figure.name, foes_in_contact(view, figure)
    orders: list[Act | Go] = []
    orders += [Act(name, Verb.STRIKE, (f.name,), why=f"{_WHY_PREFIX} strike {f.name}.") for f in touching]
    foes = sorted(view.foes(figure), key=figure.gap_to)[:2]
    if budget_of(figure).prepared:
        verb = advantage_of(figure)
        orders += [Act(name, verb, (foe.name,), why=f"{_WHY_PREFIX} attack {foe.name}.") for foe in foes]
    if not touching:
        orders.append(Act(name, Verb.PREPARE, why=f"{_WHY_PREFIX} make ready."))
        orders += [Go(name, target=foe.name, why=f"{_WHY_PREFIX} go for {foe.name}.") for foe in foes]
    yield from (each for each in orders if not view.refusal(each))
