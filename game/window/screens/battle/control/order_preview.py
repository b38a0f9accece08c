"""What an order would do, worked out only as far as the screen asks."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from game.battle.components import Phase
from game.battle.orders import Act, Go, Verb
from game.battle.ruleset import Forecast, Odds, PlannedStep
from game.battle.view import View
from game.board.layout import Square
from game.rules.magic import Aim, targets_of
from game.rules.segments.timing import pending_act
from game.rules.simple_actions import SIMPLE_ACTIONS
from game.rules.simple_actions.dungeon import DUNGEON_ACTIONS, DungeonAction
from game.window.screens.battle.control import click_orders, order_warnings
from game.window.screens.battle.control.click_orders import Intent


def has_its_targets(view: View, act: Act) -> bool:
    if act.verb is Verb.CAST:
        return len(targets_of(view, act)) == len(act.targets)
    return act.verb in SIMPLE_ACTIONS or all(view.figure(name).fighting for name in act.targets)


@dataclass
class OrderPreview:
    """What an order for one figure would do: its path, its area and its odds."""

    view: View
    intent: Intent
    drawn: bool = False  # it has been drawn before, so its path is cached

    @cached_property
    def steps(self) -> list[PlannedStep]:
        view, intent = self.view, self.intent
        figure = view.figure(intent.who)
        if intent.act and intent.act.verb is Verb.CHARGE:
            return view.rules.planned_steps(view, intent.act)
        act = intent.act or (None if intent.first else pending_act(view, figure))
        return view.rules.planned_steps(view, intent.go, act) if intent.go else []

    @cached_property
    def area(self) -> list[Square]:
        act = self.intent.act
        marks_squares = act and (act.ward or act.verb in (Verb.CAST, Verb.SHOVE))
        return self.forecast.area if marks_squares and self.forecast else []

    @cached_property
    def forecast(self) -> Forecast | None:
        view, intent = self.view, self.intent
        if not intent.act or not has_its_targets(view, intent.act):
            return None
        if action := DUNGEON_ACTIONS.get(intent.act.verb):
            return self._work_forecast(action, intent.act)
        return view.rules.forecast(view, intent.act, self._move)

    def _work_forecast(self, action: DungeonAction, act: Act) -> Forecast:
        view, figure = self.view, self.view.figure(act.who)
        forecast = action.forecast(view, act, self._acts_from(act))
        if not forecast.obstacle and (chance := action.chance(view, figure, act)):
            forecast.odds.append(Odds("Succeeds", Fraction(*chance)))
        return forecast

    @property
    def _move(self) -> Go | None:
        """The new move, or else the present one if an action would leave it in force."""
        go = self.intent.go or self.view.movement(self.view.figure(self.intent.who)).go
        return go if go and (self.intent.go or not go.target) else None

    @cached_property
    def spells_on_path(self) -> list[Aim]:
        path = [step.to for step in self.steps]
        return order_warnings.spells_on_path(self.view, self.view.figure(self.intent.who), path)

    @property
    def _charges(self) -> bool:
        return bool(self.intent.act and self.intent.act.verb is Verb.CHARGE)

    @cached_property
    def path_notes(self) -> list[str]:
        figure, path = self.view.figure(self.intent.who), [step.to for step in self.steps]
        return [] if self._charges else order_warnings.trap_notes(self.view, figure, path)

    @cached_property
    def path_warnings(self) -> list[str]:
        who, go = self.intent.who, self.intent.go
        warnings = list(order_warnings.way_warnings(self.view, go)) if go else []
        for aim in self.spells_on_path:
            warnings.append(f"{who}'s path enters the area of {aim.caster.name}'s {aim.spell.name}.")
        path = [step.to for step in self.steps]
        if self._charges:
            warnings += order_warnings.charge_warnings(self.view, self.view.figure(who), path)
        return [*warnings, *order_warnings.zone_warnings(self.view, self.view.figure(who), path)]

    @cached_property
    def warnings(self) -> list[str]:
        """Why the order may not be what the player meant. It is not given without a question."""
        act = self.intent.act
        of_action = order_warnings.action_warnings(self.view, act, self._acts_from(act)) if act else ()
        figure = self.view.figure(self.intent.who)
        of_spell = order_warnings.concentration_warnings(self.view, figure, bool(act), bool(self.intent.go))
        return [*self.path_warnings, *of_action, *of_spell]

    def _acts_from(self, act: Act) -> Square | None:
        """Where the figure's move ends, if it is to move first."""
        view, steps = self.view, self.steps
        stays = view.clock.phase is Phase.ACT or click_orders.forbids_move(view, view.figure(act.who), act)
        if not self.intent.go and self._move and not stays:
            steps = view.rules.planned_steps(view, self._move, act)
        return steps[-1].to if steps else None
