"""The `random` level: any legal order. It is the baseline for measuring the other levels."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from game.battle.figure import Figure
from game.battle.orders import Act, Answer, Forfeit, Go, Order, PsionicDefence, Reply, ReplyDuration, Verb
from game.battle.view import View
from game.content.catalogue.psionics import psionic_modes
from game.rules.simple_actions.dungeon import DUNGEON_ACTIONS

T = TypeVar("T")
_WHY = "It acts at random."
# It explores and retreats as every level does.
_VERBS = [verb for verb in Verb if verb not in (*DUNGEON_ACTIONS, Verb.CARRY, Verb.PUT_DOWN)]
_MOVE_TRIES = 4
_SEGMENTS_PER_CHANGE = 12
_MAX_WANDER = 6  # squares


def think(view: View, figure: Figure) -> Iterator[Order]:
    def pick(choices: Sequence[T]) -> T:
        return choices[view.random_below(figure, len(choices))]

    foes, name = view.foes(figure), figure.name
    if not foes or not (view.clock.declaring or view.random_below(figure, _SEGMENTS_PER_CHANGE) == 0):
        return
    yield Answer(name, pick((Reply.STRIKE, Reply.FOLLOW, Reply.DECLINE)), ReplyDuration.ROUND)
    foe, spells = pick(foes).name, view.spells(figure)
    weapons = figure.profile.weapons
    acts = [Act(name, verb, (foe,), weapon.title, why=_WHY) for weapon in weapons for verb in _VERBS]
    if view.manoeuvres:
        wards = (None, *(friend.name for friend in view.friends(figure)[:1]))
        acts += [Act(name, Verb.STRIKE, why=_WHY, guards=True, ward=ward) for ward in wards]
    for spell in spells:
        acts.append(Act(name, Verb.CAST, () if spell.aim == "friend" else (foe,), spell.name, why=_WHY))
    if figure.profile.psionic:
        acts += [Act(name, Verb.PSIONIC, (foe,), mode, why=_WHY) for mode in psionic_modes().attacks.entries]
        if view.clock.declaring:
            yield PsionicDefence(name, pick(list(psionic_modes().defences.entries)))
    if legal := [act for act in acts if not view.refusal(act)]:
        yield pick(legal)
    for _ in range(_MOVE_TRIES):
        x, y = (each + pick(range(-_MAX_WANDER, _MAX_WANDER + 1)) for each in figure.at)
        go = pick((Go(name, target=foe, why=_WHY), Go(name, to=(x, y), why=_WHY)))
        if not view.refusal(go):
            yield go
            return


def play(view: View, figures: Sequence[Figure]) -> Order:
    figure = figures[view.random_below(figures[0], len(figures))]
    name, foes = figure.name, view.foes(figure)
    x, y = (each + view.random_below(figure, 2 * _MAX_WANDER + 1) - _MAX_WANDER for each in figure.at)
    orders: list[Act | Go] = [Go(name, to=(x, y), why=_WHY), *(Act(name, verb, why=_WHY) for verb in _VERBS)]
    if foes:
        orders.append(Go(name, target=foes[view.random_below(figure, len(foes))].name, why=_WHY))
    legal = [order for order in orders if not view.refusal(order)]
    return legal[view.random_below(figure, len(legal))] if legal else Forfeit(name)
