"""The systems that give orders to every figure that has `AiControl`: one for each shape of round."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from operator import attrgetter

from game.ai import levels, veteran
from game.ai.exploring import party_control, special_orders
from game.ai.give_orders import give_all
from game.ai.levels import DEFAULT_LEVEL, AiLevel, level_of
from game.ai.tactics import averting, conceding, simple_actions
from game.ai.tactics.concentrating import keeps_it_up
from game.ai.warlord import keep_plan, search
from game.ai.warlord.observation import Observation, observe
from game.ai.warlord.search import SearchResult
from game.ai.withdrawal import Withdrawal, free_hands
from game.battle.battle import Battle
from game.battle.components import AiControl, Auras, Phase
from game.battle.figure import Figure
from game.battle.orders import Order, Refused
from game.battle.ruleset import RuleSet
from game.battle.systems import System
from game.battle.view import View
from game.battle.viewers import view_of
from game.content.scenario.scenario import HUMAN
from game.rules import retreat
from game.rules.attack import is_surprised
from game.rules.balanced.turns import has_order, playable_figures
from game.rules.exploring import tasks
from game.rules.magic.concentration import Concentration

_PLAN = Phase.PLAN  # an enum member is slow to look up
_IS_UNCONTROLLED = attrgetter("condition.uncontrolled")
_Controlled = Sequence[tuple[Figure, AiControl]]
_ROLLOUT_LEVEL = AiLevel(keep_plan.think, veteran.play)  # a warlord without its slow segment tactics
# Results from the background search. Each depends only on its observation, so any battle may use it.
search_cache = deque[tuple[Observation, SearchResult]](maxlen=8)


class AiSystem(System, ABC):
    phases = (Phase.DECLARE, Phase.PLAN)

    def __init__(self, in_rollout: bool = False, delegate_level: str = DEFAULT_LEVEL) -> None:
        """In a rollout no side looks ahead, and a figure that has acted gets no more orders."""
        self._in_rollout, self._delegate_level = in_rollout, delegate_level

    def _level_for(self, control: str) -> AiLevel:
        return level_of(self._delegate_level if control == HUMAN else control)

    @abstractmethod
    def choosing_sides(self, battle: Battle) -> Sequence[str]:
        """The sides that make a choice in the next step for which a warlord would look ahead."""

    @abstractmethod
    def orderable_figures(self, view: View) -> Sequence[Figure]: ...

    @abstractmethod
    def advice(self, level: AiLevel, view: View, figure: Figure) -> tuple[Order, ...]:
        """The orders that a level would give this figure now."""

    def pending_searches(self, battle: Battle) -> list[Observation]:
        """What each warlord must search before the next step. No order given meanwhile changes that."""
        if not any(level_of(side.control).looks_ahead for side in battle.sides.values()):
            return []
        sides = () if tasks.is_due(battle) else self.choosing_sides(battle)
        sides = [each for each in sides if not (battle.is_busy(each) or battle.sides[each].retreating)]
        views = [view_of(battle, each) for each in sides if level_of(battle.sides[each].control).looks_ahead]
        return [observe(view, battle.scenario.catalogue) for view in views if self._has_a_choice(view)]

    def _has_a_choice(self, view: View) -> bool:
        awake = [f for f in self.orderable_figures(view) if f.able and not (f.in_lair or f.fleeing)]
        return bool(
            awake and view.foes(awake[0]) and search.trial_count(view.rules, search.battle_size(view))
        )

    def _explore(self, battle: Battle) -> bool:
        """Returns whether a party is about to spend the round on a task. The other orders wait for that."""
        if not battle.clock.playing and not battle.clock.in_surprise:
            party_control.give_tasks(battle)
        return tasks.is_due(battle)

    def _look_ahead(self, battle: Battle) -> list[Order]:
        observations = None if self._in_rollout else self.pending_searches(battle)
        return [order for each in observations for order in _search_result(each)] if observations else []


class SegmentAiSystem(AiSystem):
    """Gives orders at declaration and, unless orders bind, again before every segment."""

    def choosing_sides(self, battle: Battle) -> Sequence[str]:
        clock = battle.clock
        return list(battle.sides) if clock.phase is Phase.DECLARE and not clock.in_surprise else ()

    def orderable_figures(self, view: View) -> Sequence[Figure]:
        return view.own

    def advice(self, level: AiLevel, view: View, figure: Figure) -> tuple[Order, ...]:
        return tuple(levels.think(level, view, figure))

    def process(self, battle: Battle) -> None:
        if battle.clock.phase is not _PLAN:
            if battle.dungeon.parties and self._explore(battle):
                return
            changes = self._look_ahead(battle)
            self._give_orders(battle, battle.fighting(AiControl), declaring=True)
            # The search does not value a simple action, and so would always replace it.
            for order in changes:
                if not simple_actions.has_simple_action(battle, order.who):
                    give_all(battle, [order])
            if battle.rules.ends_stalemates and battle.clock.round > conceding.MIN_ROUNDS:
                conceding.concede_if_hopeless(battle)
        elif not battle.rules.binding_orders and (figures := self._may_reconsider(battle)):
            self._give_orders(battle, figures, declaring=False)

    def _may_reconsider(self, battle: Battle) -> _Controlled:
        """Without those whose orders plainly stand. In most segments that is everyone."""
        everyone = battle.fighting(AiControl)
        if battle.objectives or battle.dungeon.parties or battle.zones or battle.fog:
            return everyone  # these give other reasons to change an order
        plans, figures = battle.plans, []
        name, keeps_orders = "", None
        for pair in everyone:
            figure, control = pair
            if control.level != name:
                name, keeps_orders = control.level, self._level_for(control.level).keeps_orders
            if figure.carrying or not (keeps_orders and keeps_orders(battle, figure, plans[figure.name].now)):
                figures.append(pair)
        return figures

    def _give_orders(self, battle: Battle, figures: _Controlled, declaring: bool) -> None:
        by_side: dict[str, tuple[levels.Think, View]] = {}
        has_auras = declaring and battle.fighting(Auras)
        for figure, control in self._in_asking_order(battle, figures, declaring):
            if (side := figure.side) not in by_side:
                level, view = self._level_for(control.level), view_of(battle, side)
                level = _ROLLOUT_LEVEL if self._in_rollout and level.looks_ahead else level
                usual = levels.thinker(level, view, figure)
                if battle.sides[side].retreating:
                    usual = partial(Withdrawal(view, retreat.entrance(battle, side)).think, usual)
                elif battle.dungeon.parties:
                    usual = partial(special_orders.think, usual)
                by_side[side] = usual, view
            think, view = by_side[side]
            if has_auras:
                give_all(battle, averting.choose(view, figure))
            if figure.carrying and not battle.sides[side].retreating:
                give_all(battle, free_hands(view, figure))
            elif orders := think(view, figure):
                give_all(battle, orders)

    def _in_asking_order(self, battle: Battle, figures: _Controlled, declaring: bool) -> _Controlled:
        """Casters declare first, so that friends can allow for their spells. The rear ranks declare last."""
        first, middle, last = [], [], []
        surprise, binding = battle.clock.in_surprise, battle.rules.binding_orders
        skips_spent = self._in_rollout and not battle.objectives
        concentrating, has_parties = [], bool(battle.dungeon.parties)
        for caster, each in battle.fighting(Concentration):
            if battle.sides[caster.side].retreating:
                continue
            if keeps_it_up(view_of(battle, caster.side), caster, each.spell, battle.clock.round - each.since):
                concentrating.append(caster)
        for pair in figures:
            figure, _ = pair
            status, temperament = figure.status, figure.profile.temperament
            if status.helpless or figure.in_lair or (skips_spent and status.spent) or figure in concentrating:
                continue
            if (surprise and is_surprised(battle, figure)) or (has_parties and battle.is_busy(figure.side)):
                continue
            if status.afflictions and any(map(_IS_UNCONTROLLED, status.afflictions)):
                continue
            if declaring and battle.plans[figure.name].early:
                continue  # handed over after its die was rolled, so its declaration stands
            if declaring and battle.spells(figure):
                first.append(pair)
            elif temperament.keeps_back or (temperament.shoots and binding):
                last.append(pair)
            else:
                middle.append(pair)
        return first + middle + last


class TurnAiSystem(AiSystem):
    """Gives one order at a time, to a figure of the side whose turn it is."""

    def choosing_sides(self, battle: Battle) -> Sequence[str]:
        clock = battle.clock
        return [clock.turn_of] if clock.phase is Phase.PLAN and clock.turn_of and not clock.playing else ()

    def orderable_figures(self, view: View) -> Sequence[Figure]:
        return playable_figures(view)

    def advice(self, level: AiLevel, view: View, figure: Figure) -> tuple[Order, ...]:
        return (levels.play(level, view, [figure]),)

    def process(self, battle: Battle) -> None:
        if battle.dungeon.parties and (self._explore(battle) or battle.is_busy(battle.clock.turn_of or "")):
            return
        chosen = self._look_ahead(battle)
        give_all(battle, chosen)
        if chosen and battle.clock.playing:
            return
        figures = playable_figures(battle)
        if battle.clock.playing or battle.has_any_player:
            figures = [each for each in figures if each.able and not battle.is_player_controlled(each)]
        if figures and not (battle.clock.playing and has_order(battle, figures[0])):
            view = view_of(battle, figures[0].side)
            with suppress(Refused):  # a mistake ends the figure's turn
                runs = (special_orders.run_for_help(view, each) for each in figures if battle.dungeon.groups)
                level = self._level_for(battle.sides[view.side].control)
                battle.give(next(filter(None, runs), None) or levels.play(level, view, figures))


def ai_system(
    rules: RuleSet | type[RuleSet], in_rollout: bool = False, delegate_level: str = DEFAULT_LEVEL
) -> AiSystem:
    return (TurnAiSystem if rules.by_turns else SegmentAiSystem)(in_rollout, delegate_level)


def pending_searches(battle: Battle) -> list[Observation]:
    return ai_system(battle.rules).pending_searches(battle)


def run_search(observation: Observation, is_wanted: Callable[[], bool] = lambda: True) -> SearchResult:
    return search.best_orders(observation, ai_system(observation.rules, in_rollout=True), is_wanted)


def cached_result(observation: Observation) -> SearchResult | None:
    return next((result for searched, result in search_cache if searched == observation), None)


def _search_result(observation: Observation) -> SearchResult:
    cached = cached_result(observation)
    return run_search(observation) if cached is None else cached
