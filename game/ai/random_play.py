"""The `random` level: any legal order, by whim. It is the floor that other minds are measured from."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from game.battle.figure import Figure
from game.battle.orders import Act, Answer, Forfeit, Go, GuardMind, Lasting, Order, Reply, Verb
from game.battle.view import View
from game.content.catalogue.psionics import modes

T = TypeVar("T")
WHY = "It acts at random."
_TRIES = 4
_CHANGES_ONCE_IN = 12  # segments
_WANDER = 6  # squares


def think(view: View, figure: Figure) -> Iterator[Order]:
    def any_of(choices: Sequence[T]) -> T:
        return choices[view.whim(figure, len(choices))]

    foes, name = view.foes(figure), figure.name
    if not foes or not (view.clock.declaring or view.whim(figure, _CHANGES_ONCE_IN) == 0):
        return
    yield Answer(name, any_of((Reply.STRIKE, Reply.FOLLOW, Reply.DECLINE)), Lasting.ROUND)
    foe, spells = any_of(foes).name, view.spells(figure)
    acts = [
        Act(name, verb, (foe,), weapon.title, why=WHY) for weapon in figure.profile.weapons for verb in Verb
    ]
    acts += [
        Act(name, Verb.CAST, () if spell.aim == "friend" else (foe,), spell.name, why=WHY) for spell in spells
    ]
    if figure.profile.psionic:
        acts += [Act(name, Verb.PSIONIC, (foe,), mode, why=WHY) for mode in modes().attacks.things]
        if view.clock.declaring:
            yield GuardMind(name, any_of(list(modes().defences.things)))
    legal = [act for act in acts if not view.refusal(act)]
    if legal:
        yield any_of(legal)
    for _ in range(_TRIES):
        x, y = (each + any_of(range(-_WANDER, _WANDER + 1)) for each in figure.at)
        go = any_of((Go(name, target=foe, why=WHY), Go(name, to=(x, y), why=WHY)))
        if not view.refusal(go):
            yield go
            return


def play(view: View, figures: Sequence[Figure]) -> Order:
    figure = figures[view.whim(figures[0], len(figures))]
    name, foes = figure.name, view.foes(figure)
    x, y = (each + view.whim(figure, 2 * _WANDER + 1) - _WANDER for each in figure.at)
    orders: list[Act | Go] = [Go(name, to=(x, y), why=WHY), *(Act(name, verb, why=WHY) for verb in Verb)]
    if foes:
        orders.append(Go(name, target=foes[view.whim(figure, len(foes))].name, why=WHY))
    legal = [order for order in orders if not view.refusal(order)]
    return legal[view.whim(figure, len(legal))] if legal else Forfeit(name)
