"""The systems that give orders to every figure that has `AiControl`: one for each shape of round."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress

from game.ai import levels, veteran
from game.ai.levels import Level, level_of
from game.ai.tactics import conceding
from game.ai.warlord import keep_plan, search
from game.ai.warlord.observation import Observation, observe
from game.ai.warlord.rollout import give_all
from game.ai.warlord.search import Answer
from game.battle.battle import Battle
from game.battle.components import AiControl, Phase
from game.battle.figure import Figure
from game.battle.orders import Order, Refused
from game.battle.ruleset import RuleSet
from game.battle.systems import System
from game.battle.view import View
from game.battle.viewers import view_of
from game.rules import lairs
from game.rules.attack import is_surprised
from game.rules.balanced.turns import has_order, may_play

_IN_ROLLOUTS = Level(keep_plan.think, veteran.play)  # a warlord, without what would make its trials slow
# Answers that were worked out ahead of time. They depend on the picture alone, so any battle may use them.
forethought = deque[tuple[Observation, Answer]](maxlen=8)


class AiSystem(System, ABC):
    phases = (Phase.DECLARE, Phase.PLAN)

    def __init__(self, imagined: bool = False) -> None:
        """In an imagined battle nobody looks ahead, and a figure that has acted is asked nothing more."""
        self._imagined = imagined

    @abstractmethod
    def choosing_sides(self, battle: Battle) -> Sequence[str]:
        """Those that make, in the next step, a choice for which a warlord would look ahead."""

    @abstractmethod
    def may_be_ordered(self, view: View) -> Sequence[Figure]: ...

    @abstractmethod
    def advice(self, level: Level, view: View, figure: Figure) -> tuple[Order, ...]:
        """The orders that a level would give this figure now."""

    def questions(self, battle: Battle) -> list[Observation]:
        """What each warlord must think about before the next step. No order given meanwhile changes that."""
        sides = [
            each for each in self.choosing_sides(battle) if level_of(battle.sides[each].control).looks_ahead
        ]
        views = [view_of(battle, side) for side in sides]
        return [observe(view, battle.scenario.catalogue) for view in views if self._has_a_choice(view)]

    def _has_a_choice(self, view: View) -> bool:
        awake = [
            each for each in self.may_be_ordered(view) if each.able and not (each.lurking or each.fleeing)
        ]
        return bool(awake and view.foes(awake[0]) and search.effort(view.rules, search.crowd(view)))

    def _look_ahead(self, battle: Battle) -> list[Order]:
        return [] if self._imagined else [order for each in self.questions(battle) for order in _answer(each)]


class SegmentAiSystem(AiSystem):
    """It gives orders at declaration and, unless orders bind, again before every segment."""

    def choosing_sides(self, battle: Battle) -> Sequence[str]:
        return list(battle.sides) if battle.clock.phase is Phase.DECLARE and battle.clock.round else ()

    def may_be_ordered(self, view: View) -> Sequence[Figure]:
        return view.own

    def advice(self, level: Level, view: View, figure: Figure) -> tuple[Order, ...]:
        return tuple(levels.think(level, view, figure))

    def process(self, battle: Battle) -> None:
        if battle.clock.declaring:
            changes = self._look_ahead(battle)
            self._order_everyone(battle, declaring=True)
            give_all(battle, changes)
            if battle.rules.adjudicates and battle.clock.round > conceding.PATIENCE:
                conceding.concede_if_hopeless(battle)
        elif not battle.rules.binding:
            self._order_everyone(battle, declaring=False)

    def _order_everyone(self, battle: Battle, declaring: bool) -> None:
        lairs.rouse(battle)
        by_side: dict[str, tuple[Level, View]] = {}
        for figure, control in self._to_be_asked(battle, declaring):
            if (side := figure.identity.side) not in by_side:
                level = level_of(control.level)
                by_side[side] = (
                    _IN_ROLLOUTS if self._imagined and level.looks_ahead else level,
                    view_of(battle, side),
                )
            level, view = by_side[side]
            if orders := levels.think(level, view, figure):
                give_all(battle, orders)

    def _to_be_asked(self, battle: Battle, declaring: bool) -> list[tuple[Figure, AiControl]]:
        """Spells are declared first, so that friends can allow for them. Those who keep back choose last."""
        first, between, last = [], [], []
        surprise, binding = battle.clock.round == 0, battle.rules.binding
        skips_the_spent = self._imagined and not battle.objectives
        for pair in battle.fighting(AiControl):
            figure, _ = pair
            status, temperament = figure.status, figure.profile.temperament
            if status.helpless or figure.lurking or (skips_the_spent and status.spent):
                continue
            if surprise and is_surprised(battle, figure):
                continue
            if declaring and battle.plan(figure).early:
                continue  # handed over after its die was rolled, so its declaration stands
            if declaring and battle.spells(figure):
                first.append(pair)
            elif temperament.keeps_back or (temperament.shoots and binding):
                last.append(pair)
            else:
                between.append(pair)
        return first + between + last


class TurnAiSystem(AiSystem):
    """It gives one order at a time, to a figure of the side whose turn it is."""

    def choosing_sides(self, battle: Battle) -> Sequence[str]:
        clock = battle.clock
        return [clock.turn_of] if clock.phase is Phase.PLAN and clock.turn_of and not clock.playing else ()

    def may_be_ordered(self, view: View) -> Sequence[Figure]:
        return may_play(view)

    def advice(self, level: Level, view: View, figure: Figure) -> tuple[Order, ...]:
        return (levels.play(level, view, [figure]),)

    def process(self, battle: Battle) -> None:
        chosen = self._look_ahead(battle)
        lairs.rouse(battle)
        give_all(battle, chosen)
        if chosen and battle.clock.playing:
            return
        figures = may_play(battle)
        if battle.clock.playing or battle.attended:
            figures = [each for each in figures if each.able and not battle.played_by_hand(each)]
        if figures and not (battle.clock.playing and has_order(battle, figures[0])):
            view = view_of(battle, figures[0].side)
            with suppress(Refused):  # a mistake ends the figure's turn
                battle.give(levels.play(level_of(battle.sides[view.side].control), view, figures))


def ai_system(rules: RuleSet | type[RuleSet], imagined: bool = False) -> AiSystem:
    return (TurnAiSystem if rules.by_turns else SegmentAiSystem)(imagined)


def questions(battle: Battle) -> list[Observation]:
    return ai_system(battle.rules).questions(battle)


def deliberate(picture: Observation, wanted: Callable[[], bool] = lambda: True) -> Answer:
    return search.deliberate(picture, ai_system(picture.rules, imagined=True), wanted)


def foreseen(picture: Observation) -> Answer | None:
    return next((answer for asked, answer in forethought if asked == picture), None)


def _answer(picture: Observation) -> Answer:
    known = foreseen(picture)
    return deliberate(picture) if known is None else known
