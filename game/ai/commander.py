"""The processor that asks a mind for each figure's orders."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from game.ai import conceding, duty, errands, glance, haphazard, instinct, lairs, searching, turns, veteran
from game.ai.warlord import finesse, resolve, search
from game.ai.warlord.imagining import give_all
from game.ai.warlord.picture import Picture, picture_of
from game.ai.warlord.search import Answer
from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.figure import Figure
from game.battle.orders import Order, Refused
from game.battle.ruleset import Rule
from game.battle.view import View
from game.battle.viewers import FogView, view_of
from game.rules.attack import is_surprised
from game.rules.balanced.turns import has_order, may_play

Mind = Callable[[View, Figure], Iterable[Order]]


class Level(NamedTuple):
    think: Mind  # where everyone is given orders for the round
    play: Callable[[View, Sequence[Figure]], Order]  # one action by one of these, where the sides take turns
    looks_ahead: bool = False  # and then changes what those would have it do
    glances: bool = False  # it need not think again where `glance` sees no cause


MINDS = {
    "instinct": Level(instinct.think, turns.play, glances=True),
    "veteran": Level(veteran.think, veteran.play),
    "warlord": Level(finesse.think, veteran.play, looks_ahead=True),
    "random": Level(haphazard.think, haphazard.play),
}
_AS_IMAGINED = Level(resolve.think, veteran.play)  # a warlord, less what would make its trials dear
QUICKER = {"warlord": "veteran"}  # who stands in for a level, where hundreds of battles must be fought
DEFAULT_MIND = "instinct"  # it also plays the figures that a player hands over


def _level(battle: Battle, side: str) -> Level:
    return MINDS.get(battle.sides[side].control) or MINDS[DEFAULT_MIND]


def looks_ahead(battle: Battle, side: str) -> bool:
    return _level(battle, side).looks_ahead


def think(level: Level, view: View, figure: Figure) -> Iterable[Order]:
    """Under fog, every mind searches in the same way, unless a goal gives it somewhere to be."""
    if not view.foes(figure):
        if errand := errands.errand(view, figure):
            return duty.unopposed(view, figure, errand)
        if isinstance(view, FogView):
            return searching.think(view, figure)
    return level.think(view, figure)


def play(level: Level, view: View, figures: Sequence[Figure]) -> Order:
    if not view.foes(figures[0]) and (order := duty.unopposed_turn(view, figures)):
        return order
    if isinstance(view, FogView) and not view.foes(figures[0]):
        return searching.play(view, figures)
    return level.play(view, figures)


def questions(battle: Battle) -> list[Picture]:
    """What each warlord must think about before the next step. No order given meanwhile changes that."""
    clock, by_turns = battle.clock, battle.rules.by_turns
    if by_turns:
        sides = [clock.turn_of] if clock.phase is Phase.PLAN and clock.turn_of and not clock.playing else []
    else:
        sides = list(battle.sides) if clock.phase is Phase.DECLARE and clock.round else []
    if not sides:
        return []
    views = (view_of(battle, side) for side in sides if looks_ahead(battle, side))
    return [picture_of(view, battle.scenario.book) for view in views if _has_a_choice(view)]


def _has_a_choice(view: View) -> bool:
    own = may_play(view) if view.rules.by_turns else view.own
    awake = [figure for figure in own if figure.able and not figure.status.lurking and not figure.fleeing]
    return bool(awake and view.foes(awake[0]) and search.effort(view.rules, search.crowd(view)))


def deliberate(picture: Picture, wanted: Callable[[], bool] = lambda: True) -> Answer:
    return search.deliberate(picture, Commander(imagined=True), wanted)


# Answers that were worked out ahead of time. They depend on the picture alone, so any battle may use them.
forethought = deque[tuple[Picture, Answer]](maxlen=8)


def foreseen(picture: Picture) -> Answer | None:
    return next((answer for asked, answer in forethought if asked == picture), None)


def _answer(picture: Picture) -> Answer:
    known = foreseen(picture)
    return deliberate(picture) if known is None else known


class Commander(Rule):
    """It asks at declaration and, unless orders bind, again before every segment."""

    phases = (Phase.DECLARE, Phase.PLAN)

    def __init__(self, imagined: bool = False) -> None:
        """In an imagined battle nobody looks ahead, and a figure that has acted is asked nothing more."""
        self._imagined = imagined

    def apply(self, battle: Battle) -> None:
        declaring = battle.clock.declaring
        if battle.rules.by_turns:
            self._take_turn(battle, self._look_ahead(battle))
        elif declaring:
            second_thoughts = self._look_ahead(battle)
            self._order_everyone(battle, declaring)
            give_all(battle, second_thoughts)
            if battle.rules.adjudicates and battle.clock.round > conceding.PATIENCE:
                self._concede_if_hopeless(battle)
        elif not battle.rules.binding:
            self._order_everyone(battle, declaring)

    def _concede_if_hopeless(self, battle: Battle) -> None:
        """A team with a player in it is left to that player."""
        attended = {side.team for side in battle.sides.values() if battle.has_player(side.name)}
        unattended = (side for side in battle.sides.values() if side.team not in attended)
        hopeless = {side.team for side in unattended if conceding.is_hopeless(view_of(battle, side.name))}
        for side in battle.sides.values():
            if side.team in hopeless:
                battle.concede(side.name, conceding.WHY)

    def _look_ahead(self, battle: Battle) -> list[Order]:
        return [] if self._imagined else [order for each in questions(battle) for order in _answer(each)]

    def _take_turn(self, battle: Battle, chosen: Sequence[Order]) -> None:
        lairs.rouse(battle)
        give_all(battle, chosen)
        if chosen and battle.clock.playing:
            return
        figures = may_play(battle)
        if battle.clock.playing or battle.attended:
            figures = [each for each in figures if each.able and not battle.played_by_hand(each)]
        if figures and not (battle.clock.playing and has_order(battle, figures[0])):
            view = view_of(battle, figures[0].side)
            with suppress(Refused):  # a slip ends the figure's turn
                battle.give(play(_level(battle, view.side), view, figures))

    def _order_everyone(self, battle: Battle, declaring: bool) -> None:
        lairs.rouse(battle)
        views: dict[str, View] = {}
        for figure in self._to_be_asked(battle, declaring):
            if (side := figure.identity.side) not in views:
                views[side] = view_of(battle, side)
            level = _AS_IMAGINED if self._imagined and looks_ahead(battle, side) else _level(battle, side)
            give_all(battle, think(level, views[side], figure))

    def _to_be_asked(self, battle: Battle, declaring: bool) -> list[Figure]:
        """Spells are declared first, so that friends can allow for them. Those who keep back choose last."""
        first: list[Figure] = []
        between: list[Figure] = []
        last: list[Figure] = []
        surprise, segment, attended = battle.clock.round == 0, battle.clock.segment, battle.attended
        sides = () if declaring or battle.objectives else battle.sides.values()
        glancing = [side.name for side in sides if side.control not in MINDS or MINDS[side.control].glances]
        for figure, plan in battle.plans:
            status = figure.status
            if status.helpless or status.lurking:
                continue
            if self._imagined and status.spent and not battle.objectives:
                continue
            if (attended and battle.played_by_hand(figure)) or (surprise and is_surprised(battle, figure)):
                continue
            if declaring and plan.early:
                continue  # handed over after its die was rolled, so its declaration stands
            if figure.identity.side in glancing:
                known = battle.known_to(figure) if battle.fog else battle
                if (known is battle or known.foes(figure)) and glance.carries_on(
                    known, figure, plan.now, segment
                ):
                    continue
            temperament = figure.profile.temperament
            if declaring and battle.counsel(figure).spells:
                first.append(figure)
            elif temperament.keeps_back or (temperament.shoots and battle.rules.binding):
                last.append(figure)
            else:
                between.append(figure)
        return first + between + last
